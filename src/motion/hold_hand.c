/* Finds a hand's anatomical axes, the middle of its fist, and its fingers. */
#include "motion/hold.h"

/* The flesh of a branch, in a frame at the wrist. */
typedef struct spread {
    vec3 centre;
    float length; /* Along +Z. */
    float xx, xy, yy;
    int32_t count;
} spread;

typedef struct wrist {
    const lope_rig *rig;
    int32_t joint;
    vec3 position;
    quat frame;
    float radius; /* Flesh beyond this is a prop that came with the model. */
} wrist;

static vec3 from_wrist(const wrist *w, vec3 point)
{
    return quat_unrotate(w->frame, v3_sub(point, w->position));
}

/* Counts only what lies more than `beyond` along the hand. */
static spread measure_flesh(const wrist *w, int32_t top, float beyond)
{
    const lope_rig *const rig = w->rig;
    spread s = {0};
    for (int32_t i = 0; i < rig->flesh_count; i++) {
        const lp_flesh *const flesh = &rig->flesh[i];
        const vec3 p = from_wrist(w, flesh->position);
        if (p.z < beyond || v3_length(p) > w->radius || !rig->bones[flesh->joint] ||
            !lp_skeleton_within(rig->skeleton, flesh->joint, top))
            continue;
        const vec3 step = v3_sub(p, s.centre);
        s.centre = v3_madd(s.centre, step, 1 / (float)++s.count);
        s.xx += step.x * (p.x - s.centre.x);
        s.xy += step.x * (p.y - s.centre.y);
        s.yy += step.y * (p.y - s.centre.y);
        s.length = maxf(s.length, p.z);
    }
    return s;
}

/* Models rest with their thumbs about forward. Where the fingers lie clearly in a row, that row
 * says how far the hand is rolled from there. */
static void roll_to_fingers(wrist *w, float length)
{
    const spread s = measure_flesh(w, w->joint, 0.6f * length);
    const float flatness = sqrtf(squared(s.yy - s.xx) + 4 * squared(s.xy));
    if (flatness > 0.5f * (s.xx + s.yy))
        w->frame = quat_mul(w->frame, quat_about_z(-0.5f * arc_tangent(2 * s.xy, s.yy - s.xx)));
}

/* The digit furthest to the thumb's side, or LOPE_NONE if the hand is a mitten. */
static int32_t find_thumb(const wrist *w)
{
    const lope_skeleton *const skeleton = w->rig->skeleton;
    int32_t thumb = LOPE_NONE, digits = 0;
    float furthest = -INFINITY;
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++) {
        if (skeleton->parents[joint] != w->joint)
            continue;
        const spread digit = measure_flesh(w, joint, -INFINITY);
        const float thumbward = digit.centre.y - 0.5f * digit.centre.z;
        digits += digit.count > 0;
        if (digit.count > 0 && thumbward > furthest) {
            furthest = thumbward;
            thumb = joint;
        }
    }
    return digits >= 2 ? thumb : LOPE_NONE;
}

static bool is_digit(const wrist *w, int32_t joint)
{
    return joint != w->joint && w->rig->bones[joint] &&
           lp_skeleton_within(w->rig->skeleton, joint, w->joint);
}

static void find_knuckles(const wrist *w, float length, int32_t side, lp_arena *arena,
                          lp_hand *hand)
{
    const lope_rig *const rig = w->rig;
    const int32_t thumb = find_thumb(w);
    int32_t count = 0;
    for (int32_t joint = 0; joint < rig->skeleton->joint_count; joint++)
        count += is_digit(w, joint);
    hand->knuckles = LP_NEW(arena, lp_knuckle, count);
    if (!hand->knuckles || thumb == LOPE_NONE)
        return;
    for (int32_t joint = 0; joint < rig->skeleton->joint_count; joint++) {
        if (!is_digit(w, joint))
            continue;
        const bool of_thumb = lp_skeleton_within(rig->skeleton, joint, thumb);
        const bool in_palm = from_wrist(w, rig_rest_position(rig, joint)).z < 0.3f * length;
        if (in_palm && !of_thumb)
            continue;
        /* Fingers close toward the palm, and the thumb across them. */
        const vec3 axis = of_thumb ? v3(1, -0.4f * side_sign(side), 0) : v3(0, -side_sign(side), 0);
        const quat bone = lp_matrix_turning(&rig->rest[joint]);
        hand->knuckles[hand->knuckle_count++] =
            (lp_knuckle){joint, quat_unrotate(bone, quat_rotate(w->frame, v3_unit(axis))),
                         (of_thumb ? 18.0f : 58.0f) * LP_DEGREE};
    }
}

void lp_hold_measure_hand(lope_holder *holder, int32_t side)
{
    const lope_rig *const rig = holder->rig;
    const lp_limb *const arm = &rig->arms[side];
    const vec3 shoulder = rig_rest_position(rig, arm->upper);
    const vec3 along =
        v3_sub(arm->tip, arm->lower == LOPE_NONE ? shoulder : rig_rest_position(rig, arm->lower));
    const float arm_length = v3_distance(shoulder, arm->tip);
    lp_hand *const hand = &holder->hands[side];
    hand->elbow_hinge = lp_reach_rest_hinge(rig, arm, v3(0, 0, -1));
    wrist w = {rig, arm->end, arm->tip, lp_reach_frame(along, v3(0, 0.05f, 1)), 0.7f * arm_length};
    vec3 fist = v3(0, 0, -0.12f * arm_length);
    if (arm->end != LOPE_NONE) {
        const spread flesh = measure_flesh(&w, arm->end, 0);
        const float length = flesh.length > 0 ? flesh.length : 0.33f * arm_length;
        roll_to_fingers(&w, length);
        find_knuckles(&w, length, side, &holder->arena, hand);
        /* Fingers close around a point off the palm; a mitten has its prop through it. */
        const float off_palm = hand->knuckle_count > 0 ? 0.16f * length : 0;
        fist = v3(-side_sign(side) * off_palm, 0, 0.5f * length);
    }
    holder->sockets[side] =
        (lp_socket){reach_last_joint(arm), v3_add(arm->tip, quat_rotate(w.frame, fist)), w.frame};
}
