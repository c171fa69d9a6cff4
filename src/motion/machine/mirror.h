/* Swaps a pose's left and right. Each joint takes its twin's change from rest, reflected in model
 * space, so the bones' own axes do not matter. */
#ifndef LP_MACHINE_MIRROR_H
#define LP_MACHINE_MIRROR_H

#include "anim/layout.h"

typedef struct lp_mirror_joint {
    int32_t twin;                       /* Itself, if it has none. */
    lope_matrix parent, parent_inverse; /* At rest, in model space. */
    lope_quat parent_rotation;
} lp_mirror_joint;

typedef struct lp_mirror {
    lp_mirror_joint *joints;
    lope_vec3 normal; /* Of the plane between the twins. */
} lp_mirror;

/* The plane is found from the joints that are `moved`. Check both arenas for failure. */
lp_mirror lp_mirror_make(const lope_skeleton *skeleton, const bool *moved, lp_arena *arena,
                         lp_arena *scratch);
lope_vec3 lp_mirror_vector(const lp_mirror *mirror, lope_vec3 v);
/* `to` must be another pose. Morphs are copied. */
void lp_mirror_pose(const lp_mirror *mirror, const lope_pose *from, lope_pose *to);
/* Likewise for a clip's `keyed`. */
void lp_mirror_keyed(const lp_mirror *mirror, const lope_skeleton *skeleton, const uint8_t *from,
                     uint8_t *to);

#endif
