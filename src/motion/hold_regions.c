/* Masks for the parts of a body. */
#include "base/error.h"
#include "motion/hold.h"

static bool carries(const lope_rig *rig, int32_t top, int32_t joint)
{
    return joint != LOPE_NONE && lp_skeleton_within(rig->skeleton, joint, top);
}

static bool carries_leg(const lope_rig *rig, int32_t top)
{
    return carries(rig, top, rig->legs[LEFT].upper) || carries(rig, top, rig->legs[LEFT].end) ||
           carries(rig, top, rig->legs[RIGHT].upper) || carries(rig, top, rig->legs[RIGHT].end);
}

static bool carries_more_than_an_arm(const lope_rig *rig, int32_t top)
{
    return carries_leg(rig, top) || carries(rig, top, rig->chest) || carries(rig, top, rig->head) ||
           (carries(rig, top, rig->arms[LEFT].upper) && carries(rig, top, rig->arms[RIGHT].upper));
}

/* Sets the largest branch around `joint` that is not too much. */
static lope_status set_around(lope_mask *mask, const lope_rig *rig, int32_t joint,
                              bool (*too_much)(const lope_rig *, int32_t), float weight)
{
    int32_t top = LOPE_NONE;
    for (; joint != LOPE_NONE && !too_much(rig, joint); joint = rig->skeleton->parents[joint])
        top = joint;
    return top == LOPE_NONE ? LOPE_OK : lope_mask_set_branch(mask, top, weight);
}

lope_status lope_mask_set_region(lope_mask *mask, const lope_rig *rig, lope_region region,
                                 float weight)
{
    if (!rig || mask->skeleton != rig->skeleton || (uint32_t)region > LOPE_REGION_RIGHT_ARM ||
        !(weight >= 0 && weight <= 1))
        return LOPE_ERROR_ARGUMENT;
    LP_TRY(lp_rig_require_biped(rig, "a region", NULL));
    if (region != LOPE_REGION_UPPER_BODY) {
        const lp_limb *const arm = &rig->arms[region == LOPE_REGION_LEFT_ARM ? LEFT : RIGHT];
        LP_TRY(set_around(mask, rig, arm->upper, carries_more_than_an_arm, weight));
        return set_around(mask, rig, arm->end, carries_more_than_an_arm, weight);
    }
    /* These are usually one branch, but hands may be detached, and a chest may carry the legs. */
    const int32_t parts[] = {
        rig->chest,          rig->head,           rig->arms[LEFT].upper, rig->arms[RIGHT].upper,
        rig->arms[LEFT].end, rig->arms[RIGHT].end};
    for (int32_t i = 0; i < LP_COUNT(parts); i++)
        LP_TRY(set_around(mask, rig, parts[i], carries_leg, weight));
    return LOPE_OK;
}
