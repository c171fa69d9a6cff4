#include "motion/biped/anatomy.h"

static bool carries(const lope_rig *rig, int32_t joint, const lp_limb limbs[SIDE_COUNT])
{
    return lp_skeleton_within(rig->skeleton, limbs[LEFT].upper, joint) ||
           lp_skeleton_within(rig->skeleton, limbs[RIGHT].upper, joint);
}

/* Gives handles to the joints from `end` down to just above `base`, spread evenly if there are too
 * many. It stops at one that carries `limbs`, which must not move with this chain. */
static int32_t bind_chain(const lope_rig *rig, int32_t end, int32_t base,
                          const lp_limb limbs[SIDE_COUNT], lp_handle *handles, int32_t most)
{
    const int32_t *const parents = rig->skeleton->parents;
    int32_t length = 0;
    for (int32_t joint = end; joint != LOPE_NONE && joint != base && !carries(rig, joint, limbs);
         joint = parents[joint])
        length++;
    const int32_t count = mini(length, most);
    for (int32_t i = 0; i < count; i++) {
        int32_t joint = end;
        for (int32_t down = count > 1 ? (count - 1 - i) * (length - 1) / (count - 1) : 0; down > 0;
             down--)
            joint = parents[joint];
        handles[i].joint = joint;
    }
    return count;
}

/* The joint above an arm, if it is that arm's alone and long enough to swing it. */
static int32_t find_clavicle(const lope_rig *rig, int32_t side)
{
    const int32_t arm = rig->arms[side].upper, joint = lope_skeleton_parent(rig->skeleton, arm);
    if (joint == LOPE_NONE || !lp_skeleton_within(rig->skeleton, joint, rig->chest) ||
        joint == rig->chest ||
        lp_skeleton_within(rig->skeleton, rig->arms[1 - side].upper, joint) ||
        lp_skeleton_within(rig->skeleton, rig->head, joint))
        return LOPE_NONE;
    return fabsf(rig_rest_position(rig, joint).x) < 0.7f * fabsf(rig_rest_position(rig, arm).x)
               ? joint
               : LOPE_NONE;
}

static void bind_handles(const lope_rig *rig, lp_anatomy *anatomy)
{
    lp_handle *const handles = anatomy->handles;
    for (int32_t i = 0; i < HANDLE_COUNT; i++)
        handles[i] = (lp_handle){.joint = LOPE_NONE};
    handles[HANDLE_HIPS] = (lp_handle){.joint = rig->hips, .placed = true};
    handles[HANDLE_HEAD].joint = rig->head;
    anatomy->spine_count =
        bind_chain(rig, rig->chest, rig->hips, rig->legs, handles + HANDLE_SPINE, MOST_SPINE);
    if (lp_skeleton_within(rig->skeleton, rig->head, rig->chest) && rig->head != rig->chest)
        anatomy->neck_count = bind_chain(rig, rig->skeleton->parents[rig->head], rig->chest,
                                         rig->arms, handles + HANDLE_NECK, MOST_NECK);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_limb *const leg = &rig->legs[side], *const arm = &rig->arms[side];
        handles[HANDLE_THIGH + side].joint = leg->upper;
        handles[HANDLE_SHIN + side].joint = anatomy->has_knees ? leg->lower : LOPE_NONE;
        handles[HANDLE_FOOT + side] = (lp_handle){.joint = leg->end, .placed = leg->detached};
        handles[HANDLE_TOE + side].joint = anatomy->legs[side].sole.bends ? leg->toe : LOPE_NONE;
        handles[HANDLE_UPPER_ARM + side].joint = arm->upper;
        handles[HANDLE_FOREARM + side].joint = arm->lower;
        handles[HANDLE_CLAVICLE + side].joint = find_clavicle(rig, side);
    }
    lp_poser_bind(rig, handles, HANDLE_COUNT, &anatomy->poser);
}

static bool has_knee(const lope_rig *rig, const lp_limb *leg)
{
    if (leg->lower == LOPE_NONE)
        return false;
    const float shortest = 0.05f * rig->hip_height;
    return v3_distance(rig_rest_position(rig, leg->upper), rig_rest_position(rig, leg->lower)) >
               shortest &&
           v3_distance(rig_rest_position(rig, leg->lower), leg->tip) > shortest;
}

/* Returns the knee's flexion at rest. */
static float measure_leg(const lope_rig *rig, int32_t side, bool has_knees, lp_leg_anatomy *leg)
{
    const lp_limb *const limb = &rig->legs[side];
    const vec3 hip = rig_rest_position(rig, limb->upper),
               knee =
                   has_knees ? rig_rest_position(rig, limb->lower) : v3_lerp(hip, limb->tip, 0.5f);
    leg->hip = v3(hip.x, hip.y - rig->hip_height, hip.z);
    leg->bones = bones_measure(hip, knee, limb->tip, v3(1, 0, 0));
    if (!has_knees) {
        leg->bones.upper_unrest = leg->bones.lower_unrest = quat_identity();
        lp_sole_measure(rig, limb->upper, hip, LOPE_NONE, &leg->sole);
        return 0;
    }
    lp_sole_measure(rig, limb->end != LOPE_NONE ? limb->end : limb->lower, limb->tip, limb->toe,
                    &leg->sole);
    return arc_cosine(bones_cos_flexion(&leg->bones, v3_distance(hip, limb->tip)));
}

/* How much of a walker's 52 degrees raises this ankle by as much as it does a human's. */
static float roll_share(const lp_sole *sole, float size)
{
    int32_t degrees = 52;
    while (degrees > 15 &&
           sole_roll(sole, (float)degrees * LP_DEGREE).up - sole_roll(sole, 0).up > 0.122f * size)
        degrees--;
    return (float)degrees / 52;
}

static float leg_height(const lp_leg_anatomy *leg)
{
    return leg->bones.upper + leg->bones.lower + sole_roll(&leg->sole, 0).up;
}

static void measure_legs(const lope_rig *rig, lp_anatomy *anatomy)
{
    float length = 0, knee = 0, hip_width = 0, ankle_width = 0, foot_width = 0, lever = 0;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        lp_leg_anatomy *const leg = &anatomy->legs[side];
        knee += 0.5f * measure_leg(rig, side, anatomy->has_knees, leg);
        length += 0.5f * (leg->bones.upper + leg->bones.lower);
        hip_width += 0.5f * fabsf(leg->hip.x);
        ankle_width += 0.5f * fabsf(rig->legs[side].tip.x);
        foot_width += 0.5f * leg->sole.half_width;
        lever += 0.5f * leg->sole.tip;
    }
    const float size = anatomy->has_knees ? minf(rig->hip_height, length / 0.86f) : rig->hip_height;
    anatomy->size = size;
    anatomy->shorter_leg =
        leg_height(&anatomy->legs[RIGHT]) < leg_height(&anatomy->legs[LEFT]) ? RIGHT : LEFT;
    anatomy->tempo = sqrtf(size / (float)LP_HUMAN_HIP_HEIGHT);
    anatomy->standing_knee = clampf(knee, 9 * LP_DEGREE, 22 * LP_DEGREE);
    anatomy->standing_width =
        maxf(clampf(ankle_width, hip_width, 1.3f * hip_width), 1.1f * foot_width);
    anatomy->walking_width =
        minf(maxf(0.66f * hip_width, 1.05f * foot_width), anatomy->standing_width);
    /* Long feet would fling the knee up at a human's pitch; stubs add nothing to the leg's reach.
     */
    anatomy->roll = roll_share(&anatomy->legs[anatomy->shorter_leg].sole, size);
    anatomy->stride = lerpf(0.895f, 1, smoothstep(0.08f, 0.2f, lever / size));
}

static void measure_arm(const lope_rig *rig, const lp_limb *limb, lp_arm_anatomy *arm)
{
    const vec3 shoulder = rig_rest_position(rig, limb->upper);
    const vec3 elbow = limb->lower != LOPE_NONE ? rig_rest_position(rig, limb->lower)
                                                : v3_lerp(shoulder, limb->tip, 0.5f);
    const vec3 upper = v3_unit_or(v3_sub(elbow, shoulder), v3(0, -1, 0)),
               bend = v3_cross(v3_unit(v3_sub(limb->tip, elbow)), upper);
    /* A straight arm bends forward; one that is clearly bent already shows its own hinge. */
    const float shown = 4 * smoothstep(0.2f, 0.5f, v3_length(bend));
    arm->bones = bones_measure(shoulder, elbow, limb->tip,
                               v3_madd(v3_cross(v3(0, 0, 1), upper), bend, shown));
    arm->shrug = 7 * LP_DEGREE * smoothstep(-0.8f, 0, upper.y);
}

void lp_anatomy_measure(const lope_rig *rig, lp_anatomy *anatomy)
{
    anatomy->hip_height = rig->hip_height;
    anatomy->has_knees = has_knee(rig, &rig->legs[LEFT]) && has_knee(rig, &rig->legs[RIGHT]);
    measure_legs(rig, anatomy);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        lp_arm_anatomy *const arm = &anatomy->arms[side];
        arm->bones = bones_measure(v3(0, 0, 0), v3(0, 0, 0), v3(0, 0, 0), v3(1, 0, 0));
        if (rig->arms[side].upper == LOPE_NONE)
            continue;
        measure_arm(rig, &rig->arms[side], arm);
    }
    lp_arms_fit(rig, anatomy);
    anatomy->eyes = rig_rest_position(rig, rig->head != LOPE_NONE ? rig->head : rig->chest);
    bind_handles(rig, anatomy);
}
