#include "motion/rig/root.h"

#include "anim/joints.h"

static const float NEAR_GROUND = 0.1f; /* In hip heights. */

static int32_t top_above(const lope_rig *rig, int32_t joint)
{
    const int32_t *const parents = rig->skeleton->parents;
    int32_t top = LOPE_NONE;
    for (int32_t above = parents[joint]; above != LOPE_NONE; above = parents[above])
        top = rig->bones[above] ? above : top;
    return top;
}

bool lp_rig_is_top(const lope_rig *rig, int32_t joint)
{
    const int32_t *const parents = rig->skeleton->parents;
    int32_t above = parents[joint];
    while (rig->bones[joint] && above != LOPE_NONE && !rig->bones[above])
        above = parents[above];
    return rig->bones[joint] && above == LOPE_NONE;
}

int32_t lp_rig_find_root(const lope_rig *rig)
{
    const int32_t top = top_above(rig, rig_body(rig));
    if (top == LOPE_NONE)
        return LOPE_NONE;
    const float height = rig_rest_position(rig, top).y;
    const float over_origin = height - matrix_origin(&rig->to_character).y;
    return minf(fabsf(height), fabsf(over_origin)) < NEAR_GROUND * rig->hip_height ? top
                                                                                   : LOPE_NONE;
}
