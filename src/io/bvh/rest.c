/* The rest pose, which rigs are measured in. */
#include <float.h>

#include "io/bvh/capture.h"

lope_status lp_bvh_choose_rest(lp_bvh_capture *capture, lope_error *error)
{
    lp_bvh_place *const places = LP_NEW(capture->arena, lp_bvh_place, capture->joint_count);
    if (!places)
        return LP_NO_MEMORY(error);
    lp_bvh_place_joints(capture, BVH_ZERO_POSE, places);
    float lowest = FLT_MAX;
    for (int32_t i = 0; i < capture->joint_count; i++) {
        capture->joints[i].rest = lp_bvh_local(&capture->joints[i], BVH_ZERO_POSE);
        lowest = minf(lowest, places[i].position.y);
    }
    if (capture->joints[0].translations)
        capture->joints[0].rest.translation.y -= lowest;
    return LOPE_OK;
}
