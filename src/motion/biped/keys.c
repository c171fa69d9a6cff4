/* The two styles that play the tuning's key poses, by distance travelled. */
#include "motion/biped/biped.h"

enum {
    KEY_COUNT = 4
};

static lp_limb_angles limb_of(const lp_key *key, int32_t side)
{
    return (lp_limb_angles){key->shoulder[side], key->hip[side], LP_PI - key->knee[side]};
}

/* The walk passes through its neutral key twice, the second time with the sides swapped. */
static lp_limb_angles walk_key(const lp_tuning_values *tuning, int32_t key, int32_t side)
{
    return key == KEY_COUNT - 1 ? limb_of(&tuning->walk[1], 1 - side)
                                : limb_of(&tuning->walk[key], side);
}

static lp_limb_angles mix(lp_limb_angles a, lp_limb_angles b, float t)
{
    return (lp_limb_angles){lerpf(a.shoulder, b.shoulder, t), lerpf(a.hip, b.hip, t),
                            lerpf(a.knee, b.knee, t)};
}

void lp_keys_sample(const lp_tuning_values *tuning, float run, float phase,
                    lp_limb_angles angles[SIDE_COUNT])
{
    /* The one curve of two harmonics through four keys: it has no corners and no favoured key. */
    const sine_cosine at = sin_cos(LP_TAU * phase);
    const float even = 0.5f * at.cos * at.cos, odd = 0.5f * at.sin * at.sin;
    const float weights[KEY_COUNT] = {even + 0.5f * at.cos, odd + 0.5f * at.sin,
                                      even - 0.5f * at.cos, odd - 0.5f * at.sin};
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        lp_limb_angles sum = {0, 0, 0};
        for (int32_t key = 0; key < KEY_COUNT; key++) {
            lp_limb_angles running = limb_of(&tuning->run[key], side);
            /* As written, the pass keys put an arm forward with its own leg. */
            running.shoulder *= key % 2 ? -1.0f : 1.0f;
            const lp_limb_angles angle =
                run < 1 ? mix(walk_key(tuning, key, side), running, run) : running;
            sum.shoulder += weights[key] * angle.shoulder;
            sum.hip += weights[key] * angle.hip;
            sum.knee += weights[key] * angle.knee;
        }
        angles[side] = sum;
    }
}

void lp_keyed_step(lope_biped *biped, vec3 shift, float dt)
{
    lp_biped_state *const state = &biped->state;
    const float distance = v3_length(v3_flat(shift));
    const float cycles =
        distance > 0 ? minf(distance / lp_stride_length(biped, distance / dt), 0.5f) : 0;
    state->gait.phase += phase_from_float(state->pace.backing ? -cycles : cycles);
    state->gait.cadence = cycles / dt;
    state->gait.standing = distance < 0.03f * biped->anatomy.tempo * dt;
}

/* Poses a leg by its angles, with the foot as it lies on the shin. Returns the ankle, from the hip.
 */
static vec3 bend_leg(const lp_anatomy *anatomy, int32_t side, lp_limb_angles angles,
                     lp_bearing *posture)
{
    const lp_bones *const bones = &anatomy->legs[side].bones;
    const float knee = anatomy->has_knees ? maxf(angles.knee, 0) : 0;
    /* A leg of one piece follows the line from hip to ankle. */
    const quat thigh =
        quat_about_x(anatomy->has_knees ? -angles.hip : 0.5f * angles.knee - angles.hip);
    const quat shin = quat_mul(thigh, quat_about_x(knee));
    posture[HANDLE_THIGH + side].turn = quat_mul(thigh, bones->upper_unrest);
    posture[HANDLE_SHIN + side].turn = quat_mul(shin, bones->lower_unrest);
    posture[HANDLE_FOOT + side].turn = posture[HANDLE_TOE + side].turn =
        posture[HANDLE_SHIN + side].turn;
    return v3_add(quat_rotate(thigh, v3(0, -bones->upper, 0)),
                  quat_rotate(shin, v3(0, -bones->lower, 0)));
}

static void place_body(lope_biped *biped, vec3 middle, const vec3 ankles[SIDE_COUNT])
{
    lp_bearing *const posture = biped->state.posture;
    lp_trunk_place(&biped->anatomy, middle, posture);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const vec3 hip =
            v3_add(middle, quat_rotate(posture[HANDLE_HIPS].turn, biped->anatomy.legs[side].hip));
        posture[HANDLE_FOOT + side].position = v3_add(hip, ankles[side]);
    }
}

static void solve_stepped(lope_biped *biped)
{
    const lp_tuning_values *const tuning = &biped->tuning;
    const int32_t key = (int32_t)(biped->state.gait.phase >> 30U);
    const float run = biped->state.pace.run.value;
    lp_trunk_pose trunk = {0};
    vec3 ankles[SIDE_COUNT];
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_limb_angles angles =
            mix(walk_key(tuning, key, side), limb_of(&tuning->run[key], side), run);
        trunk.arms[side] =
            (lp_arm_pose){angles.shoulder, biped->anatomy.walking_spread + tuning->arm_spread, 0,
                          lerpf(tuning->walk_elbow, tuning->run_elbow, run)};
        ankles[side] = bend_leg(&biped->anatomy, side, angles, biped->state.posture);
    }
    lp_trunk_apply(&biped->anatomy, &trunk, biped->state.posture);
    place_body(biped, v3(0, biped->anatomy.hip_height, 0), ankles);
}

/* Lets the ankle give, so that a low foot lies flat. Returns how high the ankle must then be. */
static float relax_foot(const lp_anatomy *anatomy, int32_t side, lp_limb_angles angles,
                        lp_bearing *posture)
{
    const lp_sole *const sole = &anatomy->legs[side].sole;
    const float shin = maxf(angles.knee, 0) - angles.hip;
    const float pitch = shin - soft_min(soft_max(shin, -8 * LP_DEGREE, 0.1f), 24 * LP_DEGREE, 0.3f);
    posture[HANDLE_FOOT + side].turn = quat_about_x(pitch);
    posture[HANDLE_TOE + side].turn = quat_about_x(sole_toe_pitch(sole, pitch));
    return sole_roll(sole, pitch).up;
}

static void solve_smooth(lope_biped *biped, float dt)
{
    const lp_anatomy *const anatomy = &biped->anatomy;
    lp_biped_state *const state = &biped->state;
    const float phase = phase_to_float(state->gait.phase), run = state->stride.run;
    const float vigour = minf(state->stride.vigour, 1);
    const lp_limb_angles standing = {0, 0.5f * anatomy->standing_knee, anatomy->standing_knee};
    const lp_trunk_pose trunk = lp_carriage_pose(biped, phase, dt);
    lp_trunk_apply(anatomy, &trunk, state->posture);
    lp_limb_angles angles[SIDE_COUNT];
    lp_keys_sample(&biped->tuning, run, phase, angles);
    vec3 ankles[SIDE_COUNT];
    /* A runner flies through the reach keys. Otherwise the lower sole carries the body. */
    float height = run * anatomy->hip_height * (0.93f + 0.07f * squared(cosine(LP_TAU * phase)));
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_limb_angles leg = mix(standing, angles[side], vigour);
        ankles[side] = bend_leg(anatomy, side, leg, state->posture);
        const float hip = anatomy->has_knees
                              ? relax_foot(anatomy, side, leg, state->posture) - ankles[side].y
                              : sole_roll(&anatomy->legs[side].sole, 0.5f * leg.knee - leg.hip).up;
        height = soft_max(
            height, hip - quat_rotate(state->posture[HANDLE_HIPS].turn, anatomy->legs[side].hip).y,
            0.02f * anatomy->size * vigour);
    }
    place_body(biped, v3(0, height, 0), ankles);
}

void lp_keyed_solve(lope_biped *biped, float dt)
{
    if (biped->style == LOPE_STYLE_STEPPED)
        solve_stepped(biped);
    else
        solve_smooth(biped, dt);
}
