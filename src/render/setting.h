/* Which way a subject faces and what it stands on. */
#ifndef LP_SETTING_H
#define LP_SETTING_H

#include "io/terrain.h"
#include "render/follow.h"

typedef struct lp_setting {
    lp_terrain_def ground; /* Its level is NAN until it is known. */
    lope_vec3 belt;        /* Model units a second that a straight clip in place stands for. */
    bool from_clip;        /* The spec is the one that the clip recorded. */
    bool baked;            /* lope made the clip. */
} lp_setting;

/* Takes what the clip recorded when it was made, and else the rig's forward, or +Z.
 * A `spec` that is not NULL replaces the recorded one. `clip` may be LOPE_NONE. */
lp_setting lp_setting_read(const lope_asset *asset, int32_t clip, const char *spec);
/* A recorded ground that cannot be had gives a warning, and a flat one. */
lope_status lp_setting_create_terrain(const lp_setting *setting, const lope_asset *asset,
                                      float rest_lowest, const lp_follow *follow,
                                      lp_terrain **terrain, lope_error *error);

#endif
