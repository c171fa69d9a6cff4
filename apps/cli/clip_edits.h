/* The options of `lope convert` that replace, rename and remove clips. */
#ifndef CLI_CLIP_EDITS_H
#define CLI_CLIP_EDITS_H

#include "cli.h"

/* Each list ends with NULL, or is NULL. */
typedef struct cli_clip_edits {
    const char **replace, **remove, **rename;
} cli_clip_edits;

// clang-format off
#define CLI_CLIP_EDIT_OPTIONS(edits) \
    {"replace", 0, POPT_ARG_ARGV, (void *)&(edits)->replace, 0, \
     "the clip NEW takes OLD's place, name and events; repeatable", "OLD=NEW"}, \
    {"remove", 0, POPT_ARG_ARGV, (void *)&(edits)->remove, 0, \
     "take a clip out; repeatable", "CLIP"}, \
    {"rename", 0, POPT_ARG_ARGV, (void *)&(edits)->rename, 0, \
     "give a clip another name; repeatable", "CLIP=NAME"}
// clang-format on

/* False after printing a usage error. */
bool cli_check_clip_edits(const cli_call *call, const cli_clip_edits *edits);
/* Replaces, then removes, then renames. */
lope_status cli_edit_clips(lope_asset *asset, const cli_clip_edits *edits, lope_error *error);

#endif
