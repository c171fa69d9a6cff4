/* Sets the hips as high as the stride wants them, or as high as leaves both feet in reach. */
#include "motion/biped/foot.h"

/* The ground's height below the body, as the feet feel it. */
static float ground_below(const lp_stride *stride, const foot feet[SIDE_COUNT], vec3 shift)
{
    float sum = 0;
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        sum += feet[side].ground.y + v3_dot(stride->slope, v3_sub(shift, feet[side].ground));
    return 0.5f * sum;
}

/* Where the ankle was as it left the ground, or will be as it lands, in the body's frame of that
 * moment. This becomes exact as the moment nears, so what is built on it joins the stance. */
static vec3 ankle_at_end(const lope_biped *biped, const foot *f, bool landing)
{
    const lp_biped_state *const state = &biped->state;
    const lp_stride *const stride = &state->stride;
    const float phase = landing ? 1 : phase_to_float(f->leg->lifted_at);
    const float cadence =
        state->gait.cadence > 0 ? state->gait.cadence : 1.5f / biped->anatomy.tempo;
    vec3 travel = v3_scale(state->travel.velocity, (phase - f->leg->phase) / cadence);
    travel.y =
        v3_dot(stride->slope, travel) + bounce_at(stride, phase) - bounce_at(stride, f->leg->phase);
    const lp_roll roll = sole_roll(&f->anatomy->sole, lp_stride_pitch(stride, landing ? 0 : phase));
    const vec3 ground =
        v3_unyaw(v3_sub(landing ? f->leg->goal.at : f->leg->from.at, f->leg->now.at), f->heading);
    return v3_sub(v3_add(v3_add(rolled(f, roll), ground), f->lifted), travel);
}

/* How far the hips must sink from `middle` to have this ankle in reach. */
static float sag_to(const foot *f, vec3 ankle, vec3 middle, float fold, float rounding)
{
    const float span = bones_span(&f->anatomy->bones, 1 - fold);
    const vec3 line = v3_sub(ankle, v3_add(middle, f->hip));
    /* Past a lunge, let the foot go rather than sit down. */
    const float lunge = soft_min(v3_length(v3_flat(line)), 0.72f * span, 0.2f * span);
    return soft_max(-line.y - sqrtf(squared(span) - squared(lunge)), 0, rounding);
}

/* A swinging foot lets the hips up slowly after it leaves, and brings them down before it lands. */
static float sag_for(const lope_biped *biped, foot *f, vec3 middle, float rounding)
{
    const float fold = ground_fold(&biped->state.stride), swing = f->leg->swing;
    if (!f->leg->swinging)
        return sag_to(f, f->ankle, middle, fold, rounding);
    float sag = 0;
    if (swing < 0.5f) {
        f->left_from = ankle_at_end(biped, f, false);
        sag += smoothstep(0.5f, 0, swing) * sag_to(f, f->left_from, middle, fold, rounding);
    }
    if (swing > 0.3f) {
        f->lands_at = ankle_at_end(biped, f, true);
        sag += smoothstep(0.3f, 1, swing) * sag_to(f, f->lands_at, middle, fold, rounding);
    }
    return sag;
}

float lp_hips_height(const lope_biped *biped, foot feet[SIDE_COUNT], vec3 shift)
{
    const lp_anatomy *const anatomy = &biped->anatomy;
    const lp_stride *const stride = &biped->state.stride;
    const lp_leg_anatomy *const leg = &anatomy->legs[anatomy->shorter_leg];
    const float stepping = minf(3 * stride->vigour, 1);
    float height = stride->height + bounce_at(stride, phase_to_float(biped->state.gait.phase)) -
                   fabsf(stride->slope.x) * stride->width;
    if (stepping < 1) {
        const float span =
            bones_span(&leg->bones, cosine(anatomy->standing_knee +
                                           4 * LP_DEGREE * biped->state.pace.active.value));
        height = lerpf(sole_roll(&leg->sole, 0).up + 0.998f * span, height, stepping);
    }
    height += ground_below(stride, feet, shift) + shift.y;
    const float rounding =
        lerpf(0.003f, lerpf(0.008f, 0.012f, stride->run), stepping) * anatomy->size;

    const vec3 middle = v3(shift.x, height, shift.z);
    const float left = sag_for(biped, &feet[LEFT], middle, rounding),
                right = sag_for(biped, &feet[RIGHT], middle, rounding);
    return height - soft_max(left, right, minf(left + right, 4 * rounding));
}

/* With no knees: each leg points towards its foothold, and the lower corner carries the body. */
float lp_hips_over_stiff_legs(lope_biped *biped, const foot feet[SIDE_COUNT], vec3 shift)
{
    const lp_stride *const stride = &biped->state.stride;
    lp_bearing *const posture = biped->state.posture;
    const float size = biped->anatomy.size;
    float height = -INFINITY, ground = ground_below(stride, feet, shift);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const foot *const f = &feet[side];
        const vec3 hip = v3_add(shift, f->hip);
        const float pitch = -arc_tangent(quat_unrotate(f->flat, v3_flat(v3_sub(f->ground, hip))).z,
                                         lerpf(0.75f, 0.6f, stride->run) * size);
        const quat turn = quat_mul(f->flat, quat_about_x(pitch));
        const vec3 to_foot = v3_sub(biped->anatomy.handles[HANDLE_FOOT + side].rest_position,
                                    biped->anatomy.handles[HANDLE_THIGH + side].rest_position);
        posture[HANDLE_THIGH + side].turn = turn;
        posture[HANDLE_FOOT + side] = (lp_bearing){turn, v3_add(hip, quat_rotate(turn, to_foot))};
        const float below =
            maxf(ground + v3_dot(stride->slope, f->hip),
                 f->ground.y - v3_dot(f->normal, v3_flat(v3_sub(hip, f->ground))) / f->normal.y);
        height = soft_max(height,
                          below + sole_roll(&f->anatomy->sole, pitch).up / f->normal.y - f->hip.y,
                          0.05f * size * stride->vigour);
    }
    const float cycle =
        cosine(2 * LP_TAU * (phase_to_float(biped->state.gait.phase) - 0.5f * stride->duty));
    height += 0.07f * size * stride->run * biped->tuning.bounce * (1 - cycle);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        posture[HANDLE_FOOT + side].position.y += height - shift.y;
    return height;
}
