#include "motion/gait/sole.h"

#include "anim/joints.h"

/* Only the vertices that are lowest at some pitch matter: one for each step, for foot and toes. */
typedef struct outline {
    lp_roll lowest[ROLL_STEPS]; /* From the joint that moves them. */
    bool any;
} outline;

typedef struct foot_shape {
    outline foot, toes;
    lp_roll toe_joint; /* From the ankle. */
} foot_shape;

static float pitch_at(int32_t step)
{
    return (float)(step - ROLL_FLAT) * ROLL_STEP;
}

static lp_roll pitched(lp_roll point, sine_cosine pitch)
{
    return (lp_roll){point.forward * pitch.cos + point.up * pitch.sin,
                     point.up * pitch.cos - point.forward * pitch.sin};
}

static void add_point(outline *shape, const sine_cosine *pitches, lp_roll point)
{
    for (int32_t step = 0; step < ROLL_STEPS; step++)
        if (!shape->any ||
            pitched(point, pitches[step]).up < pitched(shape->lowest[step], pitches[step]).up)
            shape->lowest[step] = point;
    shape->any = true;
}

/* False if there is no flesh there. */
static bool bound_flesh(const lope_rig *rig, int32_t top, vec3 *low, vec3 *high)
{
    bool any = false;
    for (int32_t i = 0; top != LOPE_NONE && i < rig->flesh_count; i++) {
        if (!lp_skeleton_within(rig->skeleton, rig->flesh[i].joint, top))
            continue;
        *low = any ? v3_min(*low, rig->flesh[i].position) : rig->flesh[i].position;
        *high = any ? v3_max(*high, rig->flesh[i].position) : rig->flesh[i].position;
        any = true;
    }
    return any;
}

typedef struct pitch_table {
    sine_cosine foot[ROLL_STEPS], toes[ROLL_STEPS];
} pitch_table;

/* Where the vertex that bears the weight at step `chosen` lies at step `now`, from the ankle. */
static lp_roll bearing_point(const foot_shape *shape, const pitch_table *pitches, int32_t chosen,
                             int32_t now)
{
    const float joint_height = pitched(shape->toe_joint, pitches->foot[chosen]).up;
    const bool on_toes =
        shape->toes.any &&
        (!shape->foot.any ||
         joint_height + pitched(shape->toes.lowest[chosen], pitches->toes[chosen]).up <
             pitched(shape->foot.lowest[chosen], pitches->foot[chosen]).up);
    if (!on_toes)
        return pitched(shape->foot.lowest[chosen], pitches->foot[now]);
    const lp_roll joint = pitched(shape->toe_joint, pitches->foot[now]),
                  tip = pitched(shape->toes.lowest[chosen], pitches->toes[now]);
    return (lp_roll){joint.forward + tip.forward, joint.up + tip.up};
}

static void roll_out(const foot_shape *shape, const pitch_table *pitches, lp_sole *sole)
{
    for (int32_t step = 0; step < ROLL_STEPS; step++)
        sole->rolls[step] = (lp_roll){0, -bearing_point(shape, pitches, step, step).up};
    for (int32_t way = -1; way <= 1; way += 2) {
        for (int32_t step = ROLL_FLAT + way; step >= 0 && step < ROLL_STEPS; step += way) {
            const float moved = bearing_point(shape, pitches, step, step).forward -
                                bearing_point(shape, pitches, step, step - way).forward;
            sole->rolls[step].forward = sole->rolls[step - way].forward - moved;
        }
    }
}

void lp_sole_measure(const lope_rig *rig, int32_t top, vec3 ankle, int32_t toe, lp_sole *sole)
{
    /* A skeleton with no mesh gets a foot of human proportions. */
    vec3 low = v3(ankle.x - 0.05f * rig->hip_height, 0, ankle.z - 0.06f * rig->hip_height);
    vec3 high = v3(ankle.x + 0.05f * rig->hip_height, 0, ankle.z + 0.2f * rig->hip_height);
    const bool fleshed = bound_flesh(rig, top, &low, &high);
    const vec3 ball = toe == LOPE_NONE ? ankle : rig_rest_position(rig, toe);
    sole->heel = minf(low.z - ankle.z, 0);
    sole->tip = maxf(high.z - ankle.z, 0);
    sole->half_width = 0.5f * (high.x - low.x);
    /* Bending at a joint that is next to the ankle would fold the foot in half. */
    sole->bends = fleshed && toe != LOPE_NONE && ball.z - ankle.z > 0.35f * sole->tip;

    sole->toe_length = maxf(high.z - ball.z, 0.02f * rig->hip_height);

    pitch_table pitches;
    for (int32_t step = 0; step < ROLL_STEPS; step++) {
        pitches.foot[step] = sin_cos(pitch_at(step));
        pitches.toes[step] = sin_cos(sole_toe_pitch(sole, pitch_at(step)));
    }
    foot_shape shape = {.toe_joint = {ball.z - ankle.z, ball.y - ankle.y}};
    if (!fleshed) {
        add_point(&shape.foot, pitches.foot, (lp_roll){sole->heel, -ankle.y});
        add_point(&shape.foot, pitches.foot, (lp_roll){sole->tip, -ankle.y});
    }
    for (int32_t i = 0; fleshed && i < rig->flesh_count; i++) {
        const lp_flesh flesh = rig->flesh[i];
        if (sole->bends && lp_skeleton_within(rig->skeleton, flesh.joint, toe))
            add_point(&shape.toes, pitches.toes,
                      (lp_roll){flesh.position.z - ball.z, flesh.position.y - ball.y});
        else if (lp_skeleton_within(rig->skeleton, flesh.joint, top))
            add_point(&shape.foot, pitches.foot,
                      (lp_roll){flesh.position.z - ankle.z, flesh.position.y - ankle.y});
    }
    roll_out(&shape, &pitches, sole);
}

void lp_sole_point(float height, lp_sole *sole)
{
    *sole = (lp_sole){0};
    for (int32_t step = 0; step < ROLL_STEPS; step++)
        sole->rolls[step].up = height;
}
