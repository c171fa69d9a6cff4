#include "io/bvh/capture.h"

lope_transform lp_bvh_local(const lp_bvh_joint *joint, int32_t frame)
{
    if (frame == BVH_REST_POSE)
        return joint->rest;
    const bool moving = frame != BVH_ZERO_POSE;
    return (lope_transform){moving && joint->translations ? joint->translations[frame]
                                                          : joint->offset,
                            moving && joint->rotations ? joint->rotations[frame] : quat_identity(),
                            moving && joint->scales ? joint->scales[frame] : v3(1, 1, 1)};
}

void lp_bvh_place_joints(const lp_bvh_capture *capture, int32_t frame, lp_bvh_place *places)
{
    for (int32_t i = 0; i < capture->joint_count; i++) {
        const int32_t parent = capture->joints[i].parent;
        const lope_transform local = lp_bvh_local(&capture->joints[i], frame);
        const lp_bvh_place above =
            parent == LOPE_NONE ? (lp_bvh_place){v3(0, 0, 0), quat_identity()} : places[parent];
        places[i].position = v3_add(above.position, quat_rotate(above.rotation, local.translation));
        places[i].rotation = quat_mul(above.rotation, local.rotation);
    }
}
