/* Rolls each foot over its foothold or swings it to the next, lowers the hips until both are in
 * reach, and bends the legs to suit. This comes last, so that nothing can slide a planted foot. */
#include "motion/biped/biped.h"
#include "motion/gait/swing.h"

/* 1 - cos(7 degrees). A knee any straighter would snap with every millimetre of reach. */
static const float least_fold = 0.00745f;

typedef struct foot {
    const lp_leg *leg;
    const lp_leg_anatomy *anatomy;
    vec3 ground, normal; /* Below the ankle, in the body's frame. */
    quat flat;           /* The foot's turn if it lay there. */
    vec3 hip;            /* From the middle of the hips. */
    vec3 ankle;
    vec3 lifted; /* What being in the air adds to the ankle. */
    float pitch;
    vec3 left_from, lands_at; /* See ankle_at_end; each is set for its part of the swing. */
    sine_cosine heading;
} foot;

static foot foot_over(const lope_biped *biped, int32_t side, sine_cosine heading)
{
    const lp_leg *const leg = &biped->state.gait.legs[side];
    foot f = {.leg = leg,
              .anatomy = &biped->anatomy.legs[side],
              .ground = v3_unyaw(leg->now.at, heading),
              .normal = v3(0, 1, 0),
              .heading = heading};
    f.flat = quat_about_y(wrap_angle(leg->now.yaw - biped->state.travel.heading));
    f.hip = quat_rotate(biped->state.posture[HANDLE_HIPS].turn, f.anatomy->hip);
    if (!v3_is_zero(leg->now.slope)) {
        const vec3 slope = v3_unyaw(leg->now.slope, heading);
        f.normal = v3_unit(v3(-slope.x, 1, -slope.z));
        f.flat = quat_mul(quat_between(v3(0, 1, 0), f.normal), f.flat);
    }
    return f;
}

static vec3 rolled(const foot *f, lp_roll roll)
{
    return v3_add(f->ground, quat_rotate(f->flat, v3(0, roll.up, roll.forward)));
}

/* The pitch that the foot left the ground with, carried on for a moment at the same rate. */
static float leaving_pitch(const lp_stride *stride, const lp_leg *leg)
{
    const float lifted_at = phase_to_float(leg->lifted_at),
                heel_off = lp_stride_heel_off(stride) * stride->duty;
    const float rising = stride->duty - heel_off,
                risen = clampf((lifted_at - heel_off) / rising, 0, 1);
    const float rate = 2 * stride->lift_pitch * risen / rising * (1 - lifted_at);
    const float fade = squared(squared(squared(1 - leg->swing)));
    return lp_stride_pitch(stride, lifted_at) + rate * leg->swing * fade;
}

/* Sets the ankle on its path. In the swing that is close over the ground; the knee lifts it later.
 */
static void trace_foot(const lope_biped *biped, foot *f)
{
    const lp_stride *const stride = &biped->state.stride;
    const lp_sole *const sole = &f->anatomy->sole;
    if (!f->leg->swinging) {
        /* A standing jump leaves from the toes, and lands on them. */
        const float springing = squared(maxf(biped->state.reactions.throw_arms.value, 0)) *
                                (1 - minf(stride->vigour, 1));
        f->pitch =
            lp_stride_pitch(stride, f->leg->phase) +
            35 * LP_DEGREE * biped->anatomy.roll * springing * (1 - biped->state.pace.active.value);
        f->ankle = rolled(f, sole_roll(sole, f->pitch));
        return;
    }
    const float swing = f->leg->swing, arrival = smoothstep(0, 1, swing),
                leaving = leaving_pitch(stride, f->leg);
    const lp_roll from = sole_roll(sole, leaving), to = sole_roll(sole, stride->land_pitch);
    f->pitch = lerpf(leaving, stride->land_pitch, smoothstep(0.1f, 0.95f, swing));
    f->ankle = rolled(
        f, (lp_roll){lerpf(from.forward, to.forward, arrival), lerpf(from.up, to.up, arrival)});
    f->ankle.y += swing_clearance(f->leg) +
                  lerpf(0.01f, 0.13f, stride->run) * biped->anatomy.size * minf(stride->vigour, 1) *
                      smoothstep(0, 0.2f, swing) * smoothstep(1, 0.55f, swing);
}

static void add_flight(const lope_biped *biped, int32_t side, foot *f)
{
    const lp_reactions *const reactions = &biped->state.reactions;
    const float size = biped->anatomy.size, tuck = reactions->tuck.value;
    /* One knee comes higher, since nobody jumps symmetrically. */
    f->lifted = v3_scale(side == RIGHT ? v3(0, 0.26f, 0.03f) : v3(0, 0.19f, -0.08f),
                         tuck * size * (1 - 0.5f * biped->state.stride.run));
    f->pitch += 24 * LP_DEGREE * tuck;
    if (reactions->fading) {
        const lp_residue *const residue = &reactions->feet[side];
        f->lifted = v3_add(f->lifted, v3(residue->x.value, residue->y.value, residue->z.value));
        f->pitch += residue->pitch.value;
    }
    f->ankle = v3_add(f->ankle, f->lifted);
}

/* The ground's height below the body, as the feet feel it. */
static float ground_below(const lp_stride *stride, const foot feet[SIDE_COUNT], vec3 shift)
{
    float sum = 0;
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        sum += feet[side].ground.y + v3_dot(stride->slope, v3_sub(shift, feet[side].ground));
    return 0.5f * sum;
}

/* A planted knee keeps more bend in hand when running, and on steep ground. */
static float ground_fold(const lp_stride *stride)
{
    const float steep = v3_dot(stride->slope, stride->slope) * minf(3 * stride->vigour, 1);
    return least_fold * (1 + 4 * stride->run + 20 * minf(steep, 0.35f));
}

static float bounce_at(const lp_stride *stride, float phase)
{
    return stride->bounce * cosine(2 * LP_TAU * (phase - 0.5f * stride->duty));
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

static float hips_height(const lope_biped *biped, foot feet[SIDE_COUNT], vec3 shift)
{
    const lp_anatomy *const anatomy = &biped->anatomy;
    const lp_stride *const stride = &biped->state.stride;
    const lp_leg_anatomy *const leg = &anatomy->legs[LEFT];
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

/* 1 - cos(flexion) for an ankle this far from the hip. Out of reach, it nears 0 without a snap. */
static float fold_for(const lp_bones *bones, float span)
{
    const float fold = 1 - bones_cos_flexion(bones, span);
    return fold >= least_fold ? minf(fold, 1.9f) : squared(least_fold) / (2 * least_fold - fold);
}

static float knee_at_end(const lope_biped *biped, const foot *f, vec3 hip, bool landing)
{
    const lp_stride *const stride = &biped->state.stride;
    const float fold =
        fold_for(&f->anatomy->bones, v3_distance(landing ? f->lands_at : f->left_from, hip));
    const float nearness = landing ? f->leg->swing : 1 - f->leg->swing;
    /* If that is out of reach, the hips will have come down by then. */
    const float allowed =
        lerpf(maxf(fold, ground_fold(stride)), fold, smoothstep(0.9f, 1, nearness));
    return lerpf(landing ? stride->land_knee : stride->lift_knee, arc_cosine(1 - allowed),
                 smoothstep(0.6f, 0.95f, nearness));
}

/* A walker's knee folds early and a runner's late. Both are at their straightest just before
 * landing, and already giving as the foot comes down. */
static float swinging_knee(const lope_biped *biped, const foot *f, vec3 hip)
{
    const lp_stride *const stride = &biped->state.stride;
    const float run = stride->run, swing = f->leg->swing, climb = maxf(stride->slope.z, 0);
    const float peak_at = lerpf(0.35f, 0.45f, run), straightest_at = lerpf(0.92f, 0.9f, run);
    const float peak = maxf(stride->swing_knee + 35 * LP_DEGREE * climb,
                            maxf(stride->land_knee, stride->lift_knee) + 8 * LP_DEGREE) +
                       25 * LP_DEGREE * biped->state.reactions.tuck.value;
    const float end = knee_at_end(biped, f, hip, swing >= peak_at);
    if (swing < peak_at) {
        const float t = swing / peak_at, room = maxf(peak - end, 0);
        /* A leg that was left behind, and is straighter than planned, was not folding yet. */
        const float as_planned = smoothstep(-20 * LP_DEGREE, 0, end - stride->lift_knee);
        const float slope =
            clampf(as_planned * stride->lift_knee_rate * (1 - stride->duty) * peak_at, -0.8f * room,
                   2 * room);
        return lerpf(end, peak, smoothstep(0, 1, t)) + slope * t * squared(1 - t);
    }
    const float give =
        lerpf(0.3f, 0.45f, run) * minf(end, 24 * LP_DEGREE) * minf(stride->vigour, 1);
    if (swing > straightest_at)
        return end - give + give * squared((swing - straightest_at) / (1 - straightest_at));
    /* A runner carries the fold through, until the knee is well ahead. */
    const float t = (swing - peak_at) / (straightest_at - peak_at);
    return lerpf(peak, end - give, smoothstep(0, 1, t * lerpf(1, 0.6f + 0.4f * t, run)));
}

/* A step too tall for the leg is clipped, since an ankle that passed the hip would flip the leg. */
static vec3 below_hip(vec3 line, const lp_bones *bones, float share, float middle)
{
    const float length = bones->upper + bones->lower;
    line.y = lerpf(line.y, soft_min(line.y, -share * length, 0.1f * length), minf(4 * middle, 1));
    return line;
}

/* Folds the knee through the swing, by drawing the ankle in towards the hip. */
static void shape_swing(const lope_biped *biped, vec3 hip, lp_limb_angles tuned, foot *f)
{
    const lp_stride *const stride = &biped->state.stride;
    const lp_bones *const bones = &f->anatomy->bones;
    const float swing = f->leg->swing, size = biped->anatomy.size, middle = hump(0.5f, swing);
    vec3 line = below_hip(v3_sub(f->ankle, hip), bones, 0.27f, middle);
    const float span = maxf(v3_length(line), 1e-6f);
    const float knee = clampf(swinging_knee(biped, f, hip) + tuned.knee * middle, 0, 2.6f);
    line = v3_scale(line, bones_span(bones, cosine(knee)) / span);
    if (biped->keys_tuned)
        line = quat_rotate(quat_about_x((0.5f * tuned.knee - tuned.hip) * middle), line);
    const vec3 traced = f->ankle;
    f->ankle = v3_add(hip, line);

    /* In mid-swing the foot hangs from the shin. */
    const vec3 seen = quat_unrotate(f->flat, line);
    const float shin = 0.5f * knee - arc_tangent(seen.z, -seen.y);
    const float hanging = smoothstep(0, 0.3f, swing) * smoothstep(1, 0.6f, swing) *
                          lerpf(0.6f, 1, minf(stride->vigour, 1));
    f->pitch = lerpf(f->pitch,
                     (shin + lerpf(-6, 10, stride->run) * LP_DEGREE) * squared(biped->anatomy.roll),
                     hanging);

    /* Among steps the sole keeps to the path that was surveyed, and the knee only lifts it. */
    if (f->leg->clearance.height > 0) {
        vec3 above = rolled(f, sole_roll(&f->anatomy->sole, f->pitch));
        above = v3_add(above, f->lifted);
        above.y =
            lerpf(traced.y, f->ankle.y, smoothstep(0, 0.2f, swing) * smoothstep(1, 0.8f, swing));
        f->ankle = v3_lerp(f->ankle, above, smoothstep(0, 0.03f * size, f->leg->clearance.height));
    }

    const float margin = 0.012f * size * smoothstep(0, 0.15f, swing) * smoothstep(1, 0.7f, swing);
    const float needed =
        sole_roll(&f->anatomy->sole, f->pitch).up + margin + swing_clearance(f->leg) * f->normal.y;
    f->ankle =
        v3_madd(f->ankle, f->normal,
                soft_max(needed - v3_dot(v3_sub(f->ankle, f->ground), f->normal), 0, 2 * margin));
    f->ankle = v3_add(hip, below_hip(v3_sub(f->ankle, hip), bones, 0.13f, middle));
}

static void bend_leg(const lope_biped *biped, int32_t side, vec3 hip, const foot *f,
                     lp_bearing *posture)
{
    const lp_bones *const bones = &f->anatomy->bones;
    const vec3 line = v3_sub(f->ankle, hip), direction = v3_unit_or(line, v3(0, -1, 0));
    const float cos_knee = 1 - fold_for(bones, v3_length(line)), span = bones_span(bones, cos_knee);
    /* The hinge is steered by the foot and the hips, never by the leg's own nearly straight line.
     */
    const vec3 hinge = v3_madd(quat_rotate(f->flat, v3(2, 0, 0)),
                               quat_rotate(posture[HANDLE_HIPS].turn, v3(1, 0, 0)), 1);
    const quat lift = quat_unit((quat){-bones->lower * complement(cos_knee), 0, 0,
                                       span + bones->upper + bones->lower * cos_knee});
    const quat thigh = quat_mul(bone_frame(direction, v3_flat(hinge)), lift);
    posture[HANDLE_THIGH + side].turn = quat_mul(thigh, bones->upper_unrest);
    posture[HANDLE_SHIN + side].turn =
        quat_mul(quat_mul(thigh, hinge_by_cosine(cos_knee)), bones->lower_unrest);
    posture[HANDLE_FOOT + side] =
        (lp_bearing){quat_mul(f->flat, quat_about_x(f->pitch)), v3_madd(hip, direction, span)};
    if (biped->anatomy.handles[HANDLE_TOE + side].joint == LOPE_NONE)
        return;
    /* Toes straighten once the ground no longer bends them. */
    const float free = f->leg->swinging ? smoothstep(0.05f, 0.4f, f->leg->swing) *
                                              smoothstep(1, 0.8f, f->leg->swing)
                                        : 0;
    const float height = v3_dot(v3_sub(f->ankle, f->ground), f->normal) -
                         sole_roll(&f->anatomy->sole, f->pitch).up -
                         (f->leg->swinging ? swing_clearance(f->leg) : 0);
    const float room = smoothstep(0, f->anatomy->sole.toe_length, height) *
                       maxf(free, biped->state.reactions.flight.value);
    posture[HANDLE_TOE + side].turn = quat_mul(
        f->flat, quat_about_x(lerpf(sole_toe_pitch(&f->anatomy->sole, f->pitch), f->pitch, room)));
}

/* With no knees: each leg points towards its foothold, and the lower corner carries the body. */
static float swing_stiff_legs(lope_biped *biped, const foot feet[SIDE_COUNT], vec3 shift)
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

/* How the tuning's legs differ from the usual ones, which the planted swing already embodies. */
static void tuned_angles(const lope_biped *biped, float key_phase, lp_limb_angles tuned[SIDE_COUNT])
{
    lp_limb_angles usual[SIDE_COUNT];
    lp_keys_sample(&biped->tuning, biped->state.stride.run, key_phase, tuned);
    lp_keys_sample(&biped->usual, biped->state.stride.run, key_phase, usual);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        tuned[side].hip = (tuned[side].hip - usual[side].hip) * biped->state.stride.vigour;
        tuned[side].knee = (tuned[side].knee - usual[side].knee) * biped->state.stride.vigour;
    }
}

void lp_legs_solve(lope_biped *biped, const lp_trunk_pose *trunk, float key_phase)
{
    lp_biped_state *const state = &biped->state;
    const sine_cosine heading = sin_cos(state->travel.heading);
    foot feet[SIDE_COUNT];
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        feet[side] = foot_over(biped, side, heading);
        trace_foot(biped, &feet[side]);
        add_flight(biped, side, &feet[side]);
        state->feet[side] = (lp_foot_pose){feet[side].ankle, feet[side].pitch};
    }
    state->hips_height = biped->anatomy.has_knees ? hips_height(biped, feet, trunk->shift)
                                                  : swing_stiff_legs(biped, feet, trunk->shift);
    const vec3 middle = v3(trunk->shift.x, state->hips_height, trunk->shift.z);
    lp_trunk_place(&biped->anatomy, middle, state->posture);

    lp_limb_angles tuned[SIDE_COUNT] = {{0, 0, 0}, {0, 0, 0}};
    if (biped->keys_tuned)
        tuned_angles(biped, key_phase, tuned);
    for (int32_t side = 0; biped->anatomy.has_knees && side < SIDE_COUNT; side++) {
        const vec3 hip = v3_add(middle, feet[side].hip);
        if (feet[side].leg->swinging)
            shape_swing(biped, hip, tuned[side], &feet[side]);
        bend_leg(biped, side, hip, &feet[side], state->posture);
    }
}
