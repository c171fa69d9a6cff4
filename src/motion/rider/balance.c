/* The pelvis goes with the saddle, the head stays level, and the spine makes up the difference. */
#include "motion/biped/biped.h"
#include "motion/rider/rider.h"

/* At the top of a rising trot. Lengths are in hip heights. */
static const float posting_rise = 0.075f, posting_swing = 0.075f;
static const float posting_lean = 11 * LP_DEGREE;
static const float most_lean_back = 50 * LP_DEGREE; /* Against the horse. */

/* How far a stride has thrown the saddle up. A jump or a rear carries the rider off bodily. */
static float bounce_of(lope_rider *rider, const lp_ride *ride)
{
    lp_trend *const height = &rider->state.saddle_height;
    const float quick =
        trend_follow(height, matrix_point(&ride->back, rider->saddle.seat).y, ride->trend);
    return quick / (1 + squared(height->slow.rate / (0.3f * rider->tempo)));
}

/* Knees and ankles take up part of each bound, within the room that there is under the seat. */
static float absorbed(float bounce, float rise)
{
    const float share = 0.7f * bounce, room = squared(1.3f * rise);
    return share * room / (room + squared(share) + 1e-12f);
}

static void place_hips(const lope_rider *rider, float post, float bounce, lp_ride *ride)
{
    const lp_fit *const fit = &rider->fit;
    const float asked = maxf(ride->mount->channels[CHANNEL_RIDER_RISE], 0) * fit->hip_height;
    const float rise = asked - absorbed(bounce, asked) + posting_rise * post * fit->hip_height;
    /* Nobody gallops or jumps at the length that they sit at; the hips go back to balance the
     * chest. */
    ride->shortening = 0.5f * minf(asked, fit->most_rise);
    ride->rise = maxf(soft_min(rise, fit->most_rise + ride->shortening, 0.3f * fit->most_rise), 0);
    const float forward = rider->anatomy.has_knees
                              ? posting_swing * post * fit->hip_height - 0.8f * ride->shortening
                              : 0;
    ride->hips = v3_add(fit->hips, v3(0, ride->rise, forward));
}

/* From the vertical, within what the horse's neck and croup leave room for. */
static float lean_of(const lope_rider *rider, const lp_ride *ride, float post)
{
    const lp_mount *const mount = ride->mount;
    const float braced = clampf(0.3f * mount->acceleration / LP_GRAVITY, -0.1f, 0.12f);
    /* A weapon needs room, so an attacker sits up. */
    const float lean =
        mount->channels[CHANNEL_RIDER_LEAN] * (1 - 0.35f * squared(rider->state.attack.value)) +
        posting_lean * post + braced;

    const float most =
        rider->fit.most_fold + ride->rise / rider->fit.hip_height - 0.15f * ride->neck_up;
    const float fold = soft_min(lean - ride->pitch, most, 0.15f);
    return ride->pitch + soft_max(fold, -most_lean_back, 0.15f);
}

void lp_rider_balance(lope_rider *rider, lp_ride *ride)
{
    lp_rider_state *const state = &rider->state;
    const lp_fit *const fit = &rider->fit;
    const lp_mount *const mount = ride->mount;
    const vec3 ahead = quat_z_axis(mount->back.turn), left = quat_x_axis(mount->back.turn);
    const vec3 up = v3_cross(ahead, left);
    ride->back = matrix_from_columns(left, up, ahead, carried(&mount->back, v3(0, 0, 0)));
    const float yaw = arc_tangent(-left.z, left.x), roll = arc_sine(left.y);
    ride->pitch = arc_tangent(-ahead.y, ahead.z * left.x - ahead.x * left.z);
    ride->neck_up = v3_dot(up, quat_z_axis(mount->neck.turn));

    const float post =
        clampf(mount->channels[CHANNEL_RIDER_POST], 0, 1) * (1 - state->sitting.value);
    const float bounce = bounce_of(rider, ride);
    place_hips(rider, post, bounce, ride);

    /* The waist gives as the saddle comes up, which is what sitting to a gait is. */
    const float lean = lean_of(rider, ride, post), jolt = bounce / fit->hip_height;
    const float give = -1.1f * jolt / (1 + squared(8 * jolt));
    const float followed = 0.4f * ride->pitch / (1 + squared(1.3f * ride->pitch));
    const float tilt = rider->anatomy.spine_count > 0 ? followed + 0.75f * lean + give : lean;
    /* The eyes go where the horse's head does, and the weapon's shoulder draws back. */
    const float turn = 0.6f * quat_z_axis(mount->head.turn).x, look = state->look_yaw.value;
    const float sway = clampf(mount->channels[CHANNEL_RIDER_ROLL], -0.5f, 0.5f);
    const lp_attitude hips = {yaw, tilt, roll - sway};
    const lp_attitude chest = {0.5f * yaw + 0.3f * turn + 0.35f * look + 0.2f * state->attack.value,
                               lean + 0.4f * (lean - tilt),
                               -mount->bank - 0.25f * (hips.roll + mount->bank)};
    const float craned = soft_max(state->look_pitch.value, chest.pitch - 45 * LP_DEGREE, 0.2f);
    const lp_attitude head = {turn + look, craned + 0.04f * lean, -0.4f * mount->bank};
    lp_trunk_bend(&rider->anatomy, &(lp_trunk_pose){.hips = hips, .chest = chest, .head = head},
                  state->posture);

    const lp_bearing *below = &state->posture[HANDLE_HIPS];
    ride->chest_joint =
        v3_add(matrix_point(&ride->back, ride->hips), quat_rotate(below->turn, fit->spine[0]));
    state->posture[HANDLE_HIPS].position = to_rider_space(fit, ride->chest_joint);
    for (int32_t i = 0; i < rider->anatomy.spine_count; i++) {
        ride->chest_joint = v3_add(ride->chest_joint, quat_rotate(below->turn, fit->spine[i + 1]));
        below = &state->posture[HANDLE_SPINE + i];
    }
    ride->chest = below->turn;
}
