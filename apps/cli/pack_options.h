/* What `lope convert` does for a .lope file. */
#ifndef CLI_PACK_OPTIONS_H
#define CLI_PACK_OPTIONS_H

#include "cli.h"
#include "io/pack/pack.h"

typedef struct cli_pack_options {
    const char *tolerance, *root_joint;
    const char **omit, **tunings, **moves;
    int root_yaw;
    lp_pack_options read; /* Filled by cli_read_pack_options. */
} cli_pack_options;

/* Rows for a table of options. */
/* clang-format off */
#define CLI_PACK_OPTIONS(options)                                                                  \
    {"tolerance", 0, POPT_ARG_STRING, &(options)->tolerance, 0,                                    \
     "how far a point of a pack may stray; 0 keeps every key (default: 0.0005 on a human)",        \
     "METRES"},                                                                                    \
    {"omit", 0, POPT_ARG_ARGV, (void *)&(options)->omit, 0,                                        \
     "leave clips, meshes, images, rig or machines out of a pack; repeatable", "PART"},            \
    {"root-joint", 0, POPT_ARG_STRING, &(options)->root_joint, 0,                                  \
     "a pack's clips give this joint's travel as root motion", "PATH"},                            \
    {"root-yaw", 0, POPT_ARG_NONE, &(options)->root_yaw, 0, "and its turning too", NULL},          \
    {"tuning", 0, POPT_ARG_ARGV, (void *)&(options)->tunings, 0,                                   \
     "put a tuning in a pack; repeatable", "FILE.json"},                                           \
    {"moves", 0, POPT_ARG_ARGV, (void *)&(options)->moves, 0,                                      \
     "put an animal's moves in a pack; repeatable", "FILE.json"}
/* clang-format on */

/* Returns false after printing a usage error, as for any of them without `to_pack`. */
bool cli_read_pack_options(const cli_call *call, cli_pack_options *options, bool to_pack);
/* `clips` ends with NULL, or is NULL for all. The caller owns the report. */
lope_status cli_save_pack(const lope_asset *asset, const char *path,
                          const cli_pack_options *options, const char *const *clips,
                          json_t **report, lope_error *error);
cli_exit cli_print_pack_report(const char *path, const json_t *report);

/* For `lope info`: what the asset's pack holds besides. NULL if it is from no pack. */
json_t *cli_pack_json(const lope_asset *asset);
void cli_print_pack(const lope_asset *asset);

#endif
