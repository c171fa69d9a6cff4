/* An asset's joints and vertices in model space, in one pose at a time. */
#ifndef LP_POSED_H
#define LP_POSED_H

#include "io/asset.h"

typedef struct lp_posed_surface {
    const lp_surface *source;
    const lp_primitive *primitive;
    lope_vec3 *positions;
    lope_vec3 *normals; /* NULL if the primitive has none. */
} lp_posed_surface;

typedef struct lp_posed {
    lp_arena arena;
    const lope_asset *asset;
    lope_pose *pose;
    lope_matrix *model; /* Per joint. */
    lope_matrix *palette;
    lp_posed_surface *surfaces; /* Those that are in the scene and have triangles. */
    int32_t joint_count, slot_count, surface_count;
} lp_posed;

/* Starts at rest. The asset must outlive it. */
lope_status lp_posed_create(const lope_asset *asset, lp_posed **posed, lope_error *error);
void lp_posed_destroy(lp_posed *posed);
/* A NULL clip gives the rest pose. Fails if a vertex or joint overflows. */
lope_status lp_posed_sample(lp_posed *posed, const lope_clip *clip, float seconds,
                            lope_error *error);
/* The same for any pose of the skeleton; false if it overflows. */
bool lp_posed_take(lp_posed *posed, const lope_pose *pose);

#endif
