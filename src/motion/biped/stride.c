/* The biped's table: how long a stride is, and what shape it must have on these legs.
 * Lengths are in leg sizes and speeds are Froude numbers, so one table serves every size. */
#include "motion/biped/biped.h"

static const float shortest_stride = 0.4f, longest_walk = 1.8f;
static const float sprint_froude = 2.2f; /* Beyond it, cadence takes more of the rise in speed. */
static const float slowest_run = 1.25f;  /* Cycles a second. */
static const float turn_per_cycle = 100 * LP_DEGREE;

/* The direction of travel as the legs see it. */
static vec3 legs_direction(const lp_pace *pace)
{
    const vec3 direction = v3_unit_or(v3(pace->left.value, 0, pace->forward.value), v3(0, 0, 1));
    return pace->legs_yaw.value == 0 ? direction
                                     : v3_unyaw(direction, sin_cos(pace->legs_yaw.value));
}

static float length_for(const lope_biped *biped, float speed, float run, float shortening)
{
    const lp_anatomy *const anatomy = &biped->anatomy;
    const float log_froude = logarithm(maxf(squared(speed) / (LP_GRAVITY * anatomy->size), 1e-6f));
    /* Fitted to published cadences: stride = 2.25 Fr^0.24 walking, and 2.32 Fr^0.40 running. */
    float length = run < 1 ? minf(2.25f * exponential(0.24f * log_froude), longest_walk) : 0;
    if (run > 0) {
        const float law =
            2.32f *
            exponential(0.4f * log_froude - 0.1f * maxf(log_froude - logarithm(sprint_froude), 0));
        length =
            lerpf(length, minf(law, speed * anatomy->tempo / (slowest_run * anatomy->size)), run);
    }
    return maxf(length * shortening * anatomy->stride * biped->tuning.stride, shortest_stride) *
           anatomy->size;
}

float lp_stride_length(const lope_biped *biped, float speed)
{
    const lp_stride *const stride = &biped->state.stride;
    return length_for(biped, speed, stride->run, stride->shortening);
}

/* 0 when neither speed nor heading is changing. */
static float stirring(const lp_pace *pace)
{
    return fabsf(pace->lean_forward.value) + fabsf(pace->lean_left.value) +
           0.1f * fabsf(pace->turn.value);
}

static float duty_for(const lp_anatomy *anatomy, const lp_pace *pace, const lp_stride *stride)
{
    /* At a steady creep the swing keeps its time, and the stance takes the rest. */

    const float steady =
        smoothstep(0.03f, 0, stirring(pace)) * smoothstep(0, 0.1f * anatomy->tempo, stride->speed);
    const float creeping = steady * (1 - 0.5f * anatomy->tempo * stride->speed / stride->length);
    const float walk =
        clampf(maxf(0.648f - 0.15f * stride->froude - 0.34f * (1 - anatomy->stride), creeping),
               0.55f, 0.8f);
    /* A runner's foot can cover only so much ground, however long the stride. */
    const float stance = minf(0.78f + 0.06f * stride->froude, 0.96f) * anatomy->size *
                         anatomy->stride * sqrtf(anatomy->stride) * stride->shortening;
    return lerpf(walk, minf(stance / stride->length, 0.39f), stride->run);
}

static void list_inputs(const lope_biped *biped, float inputs[STRIDE_INPUT_COUNT])
{
    const lp_pace *const pace = &biped->state.pace;
    const float slope = fabsf(pace->slope_x.value) + fabsf(pace->slope_z.value);
    const float listed[STRIDE_INPUT_COUNT] = {pace->forward.value / biped->anatomy.tempo,
                                              pace->left.value / biped->anatomy.tempo,
                                              pace->run.value,
                                              pace->active.value,
                                              pace->legs_yaw.value,
                                              stirring(pace),
                                              pace->slope_x.value,
                                              pace->slope_z.value,
                                              slope * biped->state.travel.heading};
    memcpy(inputs, listed, sizeof listed);
}

void lp_stride_refresh(lope_biped *biped)
{
    float inputs[STRIDE_INPUT_COUNT], change = 0;
    list_inputs(biped, inputs);
    for (int32_t i = 0; i < STRIDE_INPUT_COUNT; i++)
        change += fabsf(inputs[i] - biped->state.stride.shaped_for[i]);
    /* The last of the way to a standstill counts too, so that the idle is always the same. */
    if (change > 2e-4f || (change > 0 && biped->state.gait.standing))
        lp_stride_shape(biped);
}

void lp_stride_shape(lope_biped *biped)
{
    const lp_anatomy *const anatomy = &biped->anatomy;
    const lp_tuning_values *const tuning = &biped->tuning;
    const lp_pace *const pace = &biped->state.pace;
    lp_stride *const stride = &biped->state.stride;
    const float run =
        clampf(1.004f * pace->run.value - 0.002f, 0, 1); /* So that the easing ends. */
    list_inputs(biped, stride->shaped_for);
    stride->run = run;
    stride->speed = sqrtf(squared(pace->forward.value) + squared(pace->left.value));
    stride->froude = squared(stride->speed) / (LP_GRAVITY * anatomy->size);
    /* The direction means nothing at a standstill, and swings round when travel reverses. */
    const float moving = smoothstep(0, 0.5f * anatomy->tempo, stride->speed);
    const vec3 direction = v3_lerp(v3(0, 0, 1), legs_direction(pace), moving);
    const float sideways = squared(direction.x);
    stride->forwards = smoothstep(-0.6f, 0.6f, direction.z);
    stride->slope = v3(pace->slope_x.value, 0, pace->slope_z.value);
    if (!v3_is_zero(stride->slope))
        stride->slope = v3_unyaw(stride->slope, sin_cos(biped->state.travel.heading));
    const float uphill = v3_dot(stride->slope, v3(pace->left.value, 0, pace->forward.value)) /
                         maxf(stride->speed, 0.5f * anatomy->tempo);
    const float steepness = v3_dot(stride->slope, stride->slope);
    stride->shortening = lerpf(0.8f, 1, stride->forwards) * (1 - 0.4f * sideways) /
                         (1 + 2 * steepness + 0.8f * squared(minf(uphill, 0)) * run);
    stride->length = length_for(biped, stride->speed, run, stride->shortening);
    stride->duty = duty_for(anatomy, pace, stride);
    stride->vigour = minf(stride->length / (1.45f * anatomy->size), 1.15f) * moving;

    const float rolling = minf(stride->vigour, 1) * anatomy->roll * LP_DEGREE;
    const float heel_first =
        lerpf(-19, lerpf(-10, 10, smoothstep(2, 5, stride->froude)), run) / (1 + 6 * steepness);
    stride->land_pitch = lerpf(24, heel_first, stride->forwards) * rolling;
    stride->lift_pitch =
        lerpf(lerpf(-9, 12, run), lerpf(52, 62, run) + 25 * minf(uphill, 0.4f), stride->forwards) *
        rolling;
    const float walking_knee = lerpf(42, 62, minf(stride->vigour, 1)),
                running_knee = clampf(62 + 34 * sqrtf(stride->froude), 62, 128);
    stride->swing_knee = lerpf(walking_knee, running_knee, run) * lerpf(0.8f, 1, stride->forwards) *
                         LP_DEGREE * tuning->step_height;
    stride->hip_yaw = lerpf(5.5f, 4.5f, run) * LP_DEGREE * stride->vigour * tuning->twist;
    stride->hip_roll = lerpf(3, 3.5f, run) * LP_DEGREE * pace->active.value *
                       lerpf(0.5f, 1, moving) * tuning->sway;
    const float narrow = lerpf(anatomy->standing_width, anatomy->walking_width * tuning->step_width,
                               minf(stride->vigour, 1) * stride->forwards);
    /* Stepping sideways, the feet must not cross. */
    stride->width = narrow + moving * (0.03f * anatomy->size * fabsf(direction.x) +
                                       0.2f * stride->length * squared(sideways));
    if (biped->style == LOPE_STYLE_PLANTED && anatomy->has_knees)
        lp_stance_fit(biped, direction, uphill, stride);
    else
        stride->lead = 0.5f;
}

float lp_stride_pitch(const lp_stride *stride, float phase)
{
    const float stance = minf(phase / stride->duty, 1);
    const float rise = (stance - lp_stride_heel_off(stride)) / (1 - lp_stride_heel_off(stride));
    return stride->land_pitch * smoothstep(lerpf(0.2f, 0.28f, stride->run), 0, stance) +
           stride->lift_pitch * squared(maxf(rise, 0));
}

void lp_stride_plan(const lope_biped *biped, lp_gait_plan *plan)
{
    const lp_anatomy *const anatomy = &biped->anatomy;
    const lp_stride *const stride = &biped->state.stride;
    const lp_travel *const travel = &biped->state.travel;
    const lp_pace *const pace = &biped->state.pace;
    const float speed = v3_length(travel->mean_velocity), turn = fabsf(travel->mean_turn_rate),
                tempo = anatomy->tempo;
    const float length = fabsf(speed - stride->speed) < 3e-4f * tempo
                             ? stride->length
                             : lp_stride_length(biped, speed);
    plan->leg_count = SIDE_COUNT;
    plan->resting = speed < 0.03f * tempo && turn < 0.05f / tempo;
    plan->sparing = false;
    plan->fewest_cycles = plan->most_cycles = 0;
    /* Turning on the spot has no distance, so it takes short steps at a walk's rhythm. */
    const float per_cycle = minf(turn_per_cycle, 0.45f * anatomy->size / anatomy->standing_width);
    const float turning = maxf(turn / per_cycle, 0.75f / tempo * smoothstep(0, 0.5f / tempo, turn));
    plan->cadence = maxf(speed / length, minf(turning, 2.6f / tempo));
    plan->quickest = lerpf(1.45f, 1.9f, stride->run) / tempo;
    plan->lead = stride->lead;
    plan->reach = maxf(1.1f * (1 - stride->lead) * stride->duty * stride->length,
                       0.55f * anatomy->size * stride->shortening);

    plan->late_swing = lerpf(0.05f, 0.09f, stride->run) * stride->forwards *
                       squared(anatomy->roll * stride->shortening);

    /* Pulling up from a run, keep a foot down until the other has landed. */
    const float braking = speed < 0.6f * stride->speed
                              ? smoothstep(0.6f * stride->speed, 0.1f * stride->speed, speed)
                              : 0;
    const float stopping = plan->resting ? 1 : braking * smoothstep(0.3f / tempo, 0, turn);
    const float duty =
        lerpf(lerpf(stride->duty, maxf(stride->duty, 0.5f), braking), 0.57f, stopping);
    /* A stop is made with quick steps. */
    plan->longest_swing = lerpf(0.56f, 0.26f, stopping) * tempo;
    /* Leaning in, the feet run wide of the path by as much as the hips run inside it. */
    const float outward = -0.5f * pace->bank.value * biped->tuning.lean * anatomy->size;
    /* The weight is over the middle of the foot when standing, and over the ball going downstairs.
     */
    const float behind = 0.015f * (1 - minf(stride->vigour, 1)) +
                         0.17f * pace->stepping_down.value * minf(2 * stride->vigour, 1);
    const sine_cosine legs_yaw = sin_cos(pace->legs_yaw.value);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const vec3 home = v3(side_sign(side) * stride->width, 0, -behind * anatomy->size);
        plan->legs[side] =
            (lp_leg_plan){&anatomy->legs[side].sole, side == RIGHT ? 0 : 1U << 31U, duty,
                          v3_add(v3_yaw(home, legs_yaw), v3(outward, 0, 0)), pace->legs_yaw.value};
    }
}
