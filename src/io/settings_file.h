/* Rig maps, tunings, moves and machines are small, and share one fixed limit. */
#ifndef LP_SETTINGS_FILE_H
#define LP_SETTINGS_FILE_H

#include "io/asset.h"

/* As lp_file_read, into an arena that holds nothing else of any size. */
lope_status lp_settings_read(const char *path, lp_arena *arena, lp_bytes *text, lope_error *error);
/* As lp_json_parse, refusing a key that is given twice. */
lope_status lp_settings_parse(lp_bytes text, json_t **json, lope_error *error);

#endif
