/* Bends the legs between the hips and the feet. This comes last, so that nothing can slide a
 * planted foot. */
#include "motion/biped/foot.h"

static const float steepest_pitch = 70 * LP_DEGREE;

/* Toes straighten once the ground no longer bends them. */
static float toe_pitch(const lope_biped *biped, const foot *f)
{
    const lp_sole *const sole = &f->anatomy->sole;
    const float swing = f->leg->swing, bent = sole_toe_pitch(sole, f->pitch);
    const float free =
        maxf(f->leg->swinging ? smoothstep(0.05f, 0.4f, swing) * smoothstep(1, 0.8f, swing) : 0,
             biped->state.reactions.flight.value);
    if (free == 0)
        return bent;
    const float floor =
        sole_roll(sole, f->pitch).up + (f->leg->swinging ? swing_clearance(f->leg) : 0);
    const float height =
        minf(v3_dot(v3_sub(f->ankle, f->ground), f->normal) - floor, f->above_floor);
    return lerpf(bent, f->pitch, free * smoothstep(0, sole->toe_length, height));
}

/* The frame of a leg that points this way, with its hinge as near to `sideways` as can be. */
static quat leg_frame(vec3 direction, vec3 sideways)
{
    /* The least turn from hanging straight down, then a twist about the leg. Neither needs to be
     * unit length, so one square root of the caller's serves all. */
    const quat swing = {-direction.z, 0, direction.x, maxf(1 - direction.y, 1e-3f)};
    const quat seen = quat_mul(quat_mul(quat_inverse(swing), quat_from_parts(sideways, 0)), swing);
    return quat_mul(
        swing, (quat){0, -seen.z, 0, sqrtf(squared(seen.x) + squared(seen.z)) + seen.x + 1e-9f});
}

static void bend_leg(const lope_biped *biped, int32_t side, vec3 hip, const foot *f,
                     lp_bearing *posture)
{
    const lp_bones *const bones = &f->anatomy->bones;
    const vec3 line = v3_sub(f->ankle, hip), direction = v3_unit_or(line, v3(0, -1, 0));
    const float cos_knee = 1 - fold_for(bones, v3_length(line)), span = bones_span(bones, cos_knee);
    /* The hinge is steered by the foot and the hips, never by the leg's own nearly straight line.
     */
    const vec3 hinge =
        v3_flat(v3_madd(quat_x_axis(posture[HANDLE_HIPS].turn), quat_x_axis(f->flat), 2));
    const quat lift = {-bones->lower * complement(cos_knee), 0, 0,
                       span + bones->upper + bones->lower * cos_knee};
    const quat thigh = quat_unit(quat_mul(leg_frame(direction, hinge), lift));
    posture[HANDLE_THIGH + side].turn = quat_mul(thigh, bones->upper_unrest);
    posture[HANDLE_SHIN + side].turn =
        quat_mul(thigh, quat_mul(hinge_by_cosine(cos_knee), bones->lower_unrest));
    posture[HANDLE_FOOT + side] =
        (lp_bearing){quat_mul(f->flat, quat_about_x(f->pitch)), v3_madd(hip, direction, span)};
    if (f->anatomy->sole.bends)
        posture[HANDLE_TOE + side].turn = quat_mul(f->flat, quat_about_x(toe_pitch(biped, f)));
}

/* A trailing foot that the leg can no longer reach goes further onto its toes, rather than leave
 * the ground early. The swing lets go of that as it begins. */
static void rise_onto_toes(const lope_biped *biped, vec3 hip, foot *f)
{
    const lp_sole *const sole = &f->anatomy->sole;
    const float duty = biped->state.stride.duty;
    const float share = f->leg->swinging ? smoothstep(0.25f, 0, f->leg->swing)
                                         : smoothstep(0.3f * duty, 0.6f * duty, f->leg->phase);
    const float distance = v3_distance(f->ankle, hip),
                excess = distance - bones_span(&f->anatomy->bones, 1 - least_fold);
    if (share == 0 || excess <= 0)
        return;
    const float room = maxf(steepest_pitch * biped->anatomy.roll - f->pitch, 0);
    const vec3 offset = v3_sub(f->ankle, rolled(f, sole_roll(sole, f->pitch)));
    const float gain =
        distance - v3_distance(v3_add(offset, rolled(f, sole_roll(sole, f->pitch + room))), hip);
    const float size = biped->anatomy.size, behind = v3_dot(v3_sub(hip, f->ankle), f->forward);
    const float usable = smoothstep(0, 0.01f * size, gain) * smoothstep(0, 0.3f * size, behind);
    f->pitch += share * usable * room * excess / maxf(gain, excess);
    f->ankle = v3_add(offset, rolled(f, sole_roll(sole, f->pitch)));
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
        lp_foot_trace(biped, side, heading, &feet[side]);
        state->feet[side] = (lp_foot_pose){feet[side].ankle, feet[side].pitch};
    }
    state->hips_height = biped->anatomy.has_knees
                             ? lp_hips_height(biped, feet, trunk->shift)
                             : lp_hips_over_stiff_legs(biped, feet, trunk->shift);
    const vec3 middle = v3(trunk->shift.x, state->hips_height, trunk->shift.z);
    lp_trunk_place(&biped->anatomy, middle, state->posture);

    lp_limb_angles tuned[SIDE_COUNT] = {{0, 0, 0}, {0, 0, 0}};
    if (biped->keys_tuned)
        tuned_angles(biped, key_phase, tuned);
    for (int32_t side = 0; biped->anatomy.has_knees && side < SIDE_COUNT; side++) {
        const vec3 hip = v3_add(middle, feet[side].hip);
        rise_onto_toes(biped, hip, &feet[side]);
        if (feet[side].leg->swinging) {
            lp_foot_swing(biped, hip, tuned[side], &feet[side]);
            lp_foot_keep_above_ground(biped, &feet[side]);
        }
        bend_leg(biped, side, hip, &feet[side], state->posture);
    }
}
