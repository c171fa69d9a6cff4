/* Rest poses have flat, stiff hands, and nobody moves like that. */
#include "motion/biped/anatomy.h"

enum {
    FEWEST_FINGERS = 2
};

static const float fist_angle = 62 * LP_DEGREE; /* At each knuckle. */

typedef struct hand {
    const lope_rig *rig;
    int32_t wrist;
    vec3 along, palm;
    float length; /* From the wrist to the farthest joint. */
} hand;

static vec3 from_wrist(const hand *h, int32_t joint)
{
    return v3_sub(rig_rest_position(h->rig, joint), rig_rest_position(h->rig, h->wrist));
}

static bool in_hand(const hand *h, int32_t joint)
{
    return joint != h->wrist && h->rig->bones[joint] &&
           lp_skeleton_within(h->rig->skeleton, joint, h->wrist);
}

static int32_t first_child(const hand *h, int32_t joint)
{
    for (int32_t child = 0; child < h->rig->skeleton->joint_count; child++)
        if (h->rig->skeleton->parents[child] == joint && h->rig->bones[child])
            return child;
    return LOPE_NONE;
}

/* The bone that starts at a joint, or for a fingertip the one that ends there. */
static vec3 direction_of(const hand *h, int32_t joint)
{
    const int32_t child = first_child(h, joint);
    const int32_t from = child != LOPE_NONE ? joint : h->rig->skeleton->parents[joint];
    return v3_unit(v3_sub(from_wrist(h, child != LOPE_NONE ? child : joint), from_wrist(h, from)));
}

typedef enum digit {
    DIGIT_NONE,
    DIGIT_FINGER,
    DIGIT_THUMB
} digit;

/* A thumb leaves the hand at an angle. A lone joint is a socket for props, and one near the wrist
 * is a bone of the palm. */
static digit digit_of(const hand *h, int32_t joint)
{
    const int32_t *const parents = h->rig->skeleton->parents;
    int32_t base = joint;
    while (parents[base] != h->wrist)
        base = parents[base];
    if (first_child(h, base) == LOPE_NONE)
        return DIGIT_NONE;
    if (v3_dot(direction_of(h, base), h->along) < 0.85f)
        return DIGIT_THUMB;
    return v3_dot(from_wrist(h, joint), h->along) > 0.42f * h->length ? DIGIT_FINGER : DIGIT_NONE;
}

static quat curl_of(const hand *h, int32_t joint, digit kind, float curl)
{
    const vec3 direction = direction_of(h, joint);
    /* Each joint of the thumb takes a share of the way onto the curled forefinger. */
    if (kind == DIGIT_THUMB)
        return quat_nlerp(quat_identity(),
                          quat_between(direction, v3_unit(v3_madd(h->along, h->palm, 0.7f))),
                          0.5f * curl);
    /* Fingers that were modelled curled need that much less. */
    const float already = maxf(v3_dot(direction, h->palm), 0);
    return quat_about(v3_unit(v3_cross(h->along, h->palm)), curl * fist_angle * (1 - already));
}

static void curl_hand(const lope_rig *rig, int32_t side, float curl, lp_pose_block *blocks)
{
    const lp_limb *const arm = &rig->arms[side];
    if (arm->end == LOPE_NONE || arm->lower == LOPE_NONE)
        return;
    hand h = {rig, arm->end, v3(0, 0, 0), v3(0, 0, 0), 0};
    int32_t count = 0;
    for (int32_t joint = 0; joint < rig->skeleton->joint_count; joint++) {
        if (in_hand(&h, joint) && v3_length(from_wrist(&h, joint)) > h.length) {
            h.length = v3_length(from_wrist(&h, joint));
            h.along = v3_unit(from_wrist(&h, joint));
        }
        count += in_hand(&h, joint);
    }
    /* Palms face down in a T pose, and the body in an A pose. */
    h.palm = v3_unit(v3_reject(v3(-side_sign(side), -1, 0), h.along));
    for (int32_t joint = 0; count > FEWEST_FINGERS && joint < rig->skeleton->joint_count; joint++) {
        const digit kind = in_hand(&h, joint) ? digit_of(&h, joint) : DIGIT_NONE;
        if (kind != DIGIT_NONE)
            lp_poser_bend(rig, joint, curl_of(&h, joint, kind, curl), blocks);
    }
}

void lp_hands_curl(const lope_rig *rig, float curl, lp_pose_block *blocks)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        curl_hand(rig, side, curl, blocks);
}
