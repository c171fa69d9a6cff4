/* The skeleton as triangles: a spindle for each bone and a bead for each joint, coloured by side.
 * It shows the joints of skins, or every node if there is no skin. */
#ifndef LP_BONES_H
#define LP_BONES_H

#include "io/posed.h"

typedef struct lp_drawn_bones {
    lp_arena arena;
    const lp_posed *posed;
    bool *shown;        /* Per joint. */
    float thickness;    /* Model units. */
    lope_vec3 *corners; /* Three a triangle, in model space. */
    float (*colours)[4];
    int32_t corner_count;
} lp_drawn_bones;

/* `posed` must be at rest, and outlive the bones. */
lope_status lp_bones_create(const lp_posed *posed, lope_vec3 forward, lp_drawn_bones **bones,
                            lope_error *error);
void lp_bones_destroy(lp_drawn_bones *bones);
/* Colours one model among several by its own sides, and sizes all the bones for it. At rest only.
 */
void lp_bones_fit(lp_drawn_bones *bones, int32_t top, lope_vec3 forward);
/* Takes up the pose as it now is. */
void lp_bones_update(lp_drawn_bones *bones);

#endif
