/* The CLIPS of `lope convert`. */
#ifndef CLI_CLIP_FILES_H
#define CLI_CLIP_FILES_H

#include "cli.h"

/* Binds each file's clips to the asset by bone name, and appends a report on each to `reports`.
 * `paths` ends with NULL. */
lope_status cli_add_clip_files(lope_asset *asset, const char *const *paths, json_t *reports,
                               lope_error *error);
cli_exit cli_print_clip_reports(json_t *reports, bool as_json);

#endif
