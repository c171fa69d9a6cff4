/* What is being filmed: an asset playing one clip, with or without its skeleton showing. */
#ifndef LP_SUBJECT_H
#define LP_SUBJECT_H

#include "render/bones.h"

typedef struct lp_subject {
    const lope_clip *clip; /* NULL for the rest pose. */
    float duration;
    lp_posed *posed;
    lp_drawn_bones *bones; /* NULL when hidden. */
} lp_subject;

typedef struct lp_points {
    const lope_vec3 *items;
    int32_t count;
} lp_points;

typedef struct lp_bounds {
    lope_vec3 low, high;
    lope_vec3 centre; /* The mean of the points, which swings less than the box does. */
} lp_bounds;

/* Starts at rest. An asset with no mesh always shows its skeleton. Release it either way. */
lope_status lp_subject_init(lp_subject *subject, const lope_asset *asset, const lope_clip *clip,
                            lope_vec3 forward, bool skeleton, lope_error *error);
void lp_subject_release(lp_subject *subject);
lope_status lp_subject_seek(lp_subject *subject, float seconds, lope_error *error);

/* Every point that is drawn, a part at a time; no items once the parts run out. */
lp_points lp_subject_part(const lp_subject *subject, int32_t part);
/* Of the meshes, or of the skeleton if there are none. */
lp_bounds lp_subject_extent(const lp_subject *subject);

#endif
