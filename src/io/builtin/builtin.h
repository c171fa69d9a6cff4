/* Models that are made in code, and so need no file. */
#ifndef LP_BUILTIN_H
#define LP_BUILTIN_H

#include "io/asset.h"

/* `name` is the whole path, such as "builtin:human". The error suggests the nearest name. */
lope_status lp_builtin_load(const char *name, const lope_load_def *def, lope_asset **asset,
                            lope_error *error);

#endif
