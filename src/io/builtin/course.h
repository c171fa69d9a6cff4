/* builtin:course: a slope, stairs and a jump, for the studio's characters. */
#ifndef LP_COURSE_H
#define LP_COURSE_H

#include "io/asset.h"

/* Fills an asset's empty document. */
lope_status lp_course_write(lope_asset *asset, lope_error *error);

#endif
