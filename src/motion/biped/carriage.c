/* How a living body carries itself: each function here adds one habit to the trunk's pose. */
#include "motion/biped/biped.h"

static const float most_follow_through = 30 * LP_DEGREE;

/* Hips swing with the legs and roll over the stance foot; the chest turns against them. */
static void add_stride(const lope_biped *biped, float key_phase, lp_trunk_pose *trunk)
{
    const lp_stride *const stride = &biped->state.stride;
    const lp_tuning_values *const tuning = &biped->tuning;
    const float run = stride->run, way = 2 * stride->forwards - 1;
    const sine_cosine cycle = sin_cos(LP_TAU * (key_phase - lp_stride_key_offset(stride)));
    const float right_forward = way * (0.97f * cycle.cos - 0.24f * run * cycle.sin);
    const float on_right =
        lerpf(0.93f * cycle.sin - 0.37f * cycle.cos, 0.87f * cycle.sin + 0.5f * cycle.cos, run);
    const float right_loaded =
        lerpf(0.88f * cycle.sin + 0.48f * cycle.cos, 0.68f * cycle.sin + 0.73f * cycle.cos, run);
    const float twist = lerpf(4, 7.5f, run) * LP_DEGREE * stride->vigour * tuning->twist;
    trunk->hips.yaw += stride->hip_yaw * right_forward;
    trunk->chest.yaw -= twist * way * (cycle.cos * lerpf(1, 0.85f, run) - 0.53f * run * cycle.sin);
    trunk->hips.roll -= stride->hip_roll * right_loaded;
    trunk->chest.roll += 0.4f * stride->hip_roll * on_right;
    trunk->shift.x -= lerpf(0.021f, 0.008f, run) * biped->anatomy.size *
                      biped->state.pace.active.value * tuning->sway * on_right;
    if (!biped->anatomy.has_knees) {
        /* With no knee to shorten it, a leg is swung through by waddling. */
        trunk->chest.yaw *= 2.5f;
        trunk->chest.roll += 5 * LP_DEGREE * minf(stride->vigour, 1) * tuning->sway * on_right;
        trunk->head.roll += 0.6f * trunk->chest.roll;
        trunk->shift.x *= 2;
    }
    /* Twice a cycle, the trunk nods into each landing. */
    trunk->chest.pitch +=
        lerpf(0.8f, 1.5f, run) * LP_DEGREE * stride->vigour * 2 * cycle.sin * cycle.cos;
}

static void add_arm_swing(const lope_biped *biped, float key_phase, lp_trunk_pose *trunk)
{
    const lp_stride *const stride = &biped->state.stride;
    const lp_tuning_values *const tuning = &biped->tuning;
    const float run = stride->run, effort = sqrtf(stride->froude);
    const bool planted = biped->style == LOPE_STYLE_PLANTED;
    /* The run's keys are a sprinter's; joggers swing less, and mostly behind the body. */
    const float share =
        planted ? lerpf(0.9f, clampf(0.2f + 0.32f * effort, 0.3f, 1.05f), run) * tuning->arm_swing
                : 1;
    const float centre = planted ? lerpf(-4, -12, run) * LP_DEGREE * minf(stride->vigour, 1) : 0;
    const float way = planted ? lerpf(-0.6f, 1, stride->forwards) : 1;
    const float spread = lerpf(biped->anatomy.walking_spread, biped->anatomy.running_spread, run) +
                         tuning->arm_spread;
    lp_limb_angles keys[SIDE_COUNT];
    lp_keys_sample(tuning, run, key_phase, keys);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const float swing =
            keys[side].shoulder * share * way * minf(stride->vigour, planted ? 1.15f : 1);

        const float elbow =
            lerpf(tuning->walk_elbow * lerpf(0.7f, 1.15f, minf(stride->vigour, 1)) + 0.5f * swing,
                  tuning->run_elbow + 0.42f * swing + 7 * LP_DEGREE, run);
        trunk->arms[side] =
            (lp_arm_pose){centre + swing, spread, arm_turn_in(run, swing, spread), elbow};
    }
}

static void add_lean(const lope_biped *biped, lp_trunk_pose *trunk)
{
    const lp_stride *const stride = &biped->state.stride;
    const lp_pace *const pace = &biped->state.pace;
    const float amount = biped->tuning.lean;
    const float ahead = pace->forward.value / maxf(stride->speed, 0.5f * biped->anatomy.tempo);
    const float into_speed =
        lerpf(2.5f * stride->vigour, minf(6.5f + 1.5f * stride->froude, 16), stride->run) *
        LP_DEGREE * (0.7f * ahead + 0.3f);
    const float uphill =
        (stride->slope.z > 0 ? 0.42f : -0.08f) * stride->slope.z * pace->active.value;
    const float pitch = amount * (into_speed + uphill + 0.7f * pace->lean_forward.value);
    const float roll = -amount * pace->bank.value, sidling = -amount * pace->lean_left.value;
    trunk->hips.pitch += 0.6f * pitch;
    trunk->chest.pitch += pitch;
    trunk->head.pitch += 0.55f * pitch;
    trunk->hips.roll += 0.8f * roll;
    trunk->chest.roll += 0.9f * roll + 0.6f * sidling;
    trunk->head.roll += 0.45f * roll;
    trunk->shift.x -= 0.5f * roll * biped->anatomy.size;
    /* The outer leg is both further out and hung from the higher hip. */
    trunk->shift.y -= 0.6f * roll * roll * biped->anatomy.size +
                      0.8f * soft_max(roll, -roll, 0.04f) * fabsf(biped->anatomy.legs[LEFT].hip.x);
    /* Eyes lead into a turn, and the chest follows. */
    const float glance = clampf(0.2f * biped->anatomy.tempo * pace->turn.value, -0.5f, 0.5f);
    trunk->head.yaw += glance;
    trunk->chest.yaw += 0.3f * glance;
    if (biped->style == LOPE_STYLE_PLANTED) {
        trunk->hips.yaw += 0.85f * pace->legs_yaw.value;
        trunk->chest.yaw += 0.3f * pace->legs_yaw.value;
    }
}

/* Two breaths and one shift of weight each way, in the idle's period. */
static void add_idle(const lope_biped *biped, lp_trunk_pose *trunk)
{
    const float still = 1 - clampf(biped->state.pace.active.value, 0, 1);
    if (still == 0)
        return;
    const sine_cosine cycle = sin_cos(LP_TAU * biped->state.pace.idle_phase);
    const float breath = still * 2 * cycle.sin * cycle.cos;
    /* Flattened, so that the weight dwells on each foot. */
    const float on_left =
        still * cycle.sin * (1.5f - 0.5f * squared(cycle.sin)) * biped->tuning.sway;
    const float standing =
        biped->style == LOPE_STYLE_PLANTED && biped->anatomy.has_knees ? 1.0f : 0.0f;
    trunk->shift.x += 0.022f * biped->anatomy.size * on_left * standing;
    trunk->shift.y -= 0.003f * biped->anatomy.size * squared(on_left);
    trunk->hips.roll += 1.8f * LP_DEGREE * on_left * standing;
    trunk->chest.roll += -0.7f * LP_DEGREE * on_left;
    trunk->chest.pitch -= 1.1f * LP_DEGREE * breath;
    trunk->head.yaw += 2.5f * LP_DEGREE * still * cycle.cos;
    trunk->shoulder_drop -= 0.2f * breath;
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        trunk->arms[side].spread += (0.8f * breath + 1.2f * side_sign(side) * on_left) * LP_DEGREE;
}

static void add_reactions(const lope_biped *biped, lp_trunk_pose *trunk)
{
    const lp_reactions *const reactions = &biped->state.reactions;
    const float size = biped->anatomy.size, crouch = lp_reactions_crouch(biped),
                depth = -crouch / size;
    /* A crouch sends the hips back and the chest over the feet. */
    trunk->shift = v3_add(trunk->shift, v3(0, crouch, 0.3f * crouch));
    trunk->hips.pitch += 1.1f * depth;
    trunk->chest.pitch += 1.9f * depth + 0.12f * reactions->tuck.value;
    trunk->head.pitch += 0.6f * depth;

    const float reel_x = reactions->reel_x.value / size, reel_z = reactions->reel_z.value / size;
    const float reel = sqrtf(squared(reel_x) + squared(reel_z));
    trunk->shift = v3_madd(trunk->shift, v3(0.5f * reel_x, -0.25f * reel, 0.5f * reel_z), size);
    trunk->hips.pitch += 0.7f * reel_z;
    trunk->hips.roll -= 0.5f * reel_x;
    trunk->chest.pitch += 2.4f * reel_z;
    trunk->chest.roll -= 2.1f * reel_x;
    trunk->head.pitch += 2.4f * reel_z;
    trunk->head.roll -= 2.1f * reel_x;

    const float flight = reactions->flight.value,
                thrown = reactions->throw_arms.value * (1 - 0.7f * biped->state.stride.run);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        lp_arm_pose *const arm = &trunk->arms[side];
        arm->swing += 42 * LP_DEGREE * thrown + 1.2f * reel_z + 0.8f * depth;
        arm->spread += 24 * LP_DEGREE * flight + 1.5f * reel + 0.4f * depth;
        arm->elbow +=
            (50 * LP_DEGREE * flight + 2.5f * reel + depth) * (1 - biped->state.stride.run);
    }
}

/* A target takes the head over from its habits. */
static void add_gaze(const lp_reactions *reactions, lp_trunk_pose *trunk)
{
    const float habit = 1 - reactions->looking.value;
    trunk->head.yaw = habit * trunk->head.yaw + reactions->look_yaw.value;
    trunk->head.pitch = habit * trunk->head.pitch + reactions->look_pitch.value;
    trunk->chest.yaw += 0.3f * reactions->look_yaw.value;
    trunk->chest.pitch += 0.15f * reactions->look_pitch.value;
}

/* How far a loose part trails what carries it. */
static float lag_of(lp_trailed *trailed, float value, lp_easing easing)
{
    if (easing.dt > 0) {
        ease_along(&trailed->spring, trailed->value, value, easing);
        trailed->value = value;
    }
    return trailed->spring.value - trailed->value;
}

static void add_follow_through(lope_biped *biped, float dt, lp_trunk_pose *trunk)
{
    lp_biped_state *const state = &biped->state;
    const lp_easing easing = easing_for(22 / biped->anatomy.tempo, dt);
    const float amount = biped->tuning.follow_through, most = most_follow_through;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        lp_arm_pose *const arm = &trunk->arms[side];
        const float lag = lag_of(&state->shoulders[side], arm->swing, easing);
        arm->elbow = soft_max(arm->elbow + clampf(0.45f * amount * lag, -most, most), 3 * LP_DEGREE,
                              10 * LP_DEGREE);
    }
    trunk->head.pitch += clampf(
        0.7f * amount * lag_of(&state->chest_pitch, trunk->chest.pitch, easing), -most, most);
    trunk->head.roll +=
        clampf(0.7f * amount * lag_of(&state->chest_roll, trunk->chest.roll, easing), -most, most);
}

lp_trunk_pose lp_carriage_pose(lope_biped *biped, float key_phase, float dt)
{
    lp_trunk_pose trunk = {.shoulder_drop = 1};
    add_arm_swing(biped, key_phase, &trunk);
    add_stride(biped, key_phase, &trunk);
    add_lean(biped, &trunk);
    add_idle(biped, &trunk);
    add_gaze(&biped->state.reactions, &trunk);
    add_reactions(biped, &trunk);
    add_follow_through(biped, dt, &trunk);
    /* A leg of one piece cannot make up for a tilted pelvis. */
    if (!biped->anatomy.has_knees)
        trunk.hips.roll = trunk.hips.pitch = 0;
    return trunk;
}
