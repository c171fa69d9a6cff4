/* Rolls a planted foot over its foothold, and carries a lifted one low over the ground. */
#include "motion/biped/foot.h"

static foot foot_over(const lope_biped *biped, int32_t side, sine_cosine heading)
{
    const lp_leg *const leg = &biped->state.gait.legs[side];
    foot f = {.leg = leg,
              .anatomy = &biped->anatomy.legs[side],
              .ground = v3_unyaw(leg->now.at, heading),
              .normal = v3(0, 1, 0),
              .above_floor = INFINITY,
              .heading = heading};
    f.flat = quat_about_y(wrap_angle(leg->now.yaw - biped->state.travel.heading));
    f.hip = quat_rotate(biped->state.posture[HANDLE_HIPS].turn, f.anatomy->hip);
    if (!v3_is_zero(leg->now.slope)) {
        const vec3 slope = v3_unyaw(leg->now.slope, heading);
        f.normal = v3_unit(v3(-slope.x, 1, -slope.z));
        f.flat = quat_mul(quat_between(v3(0, 1, 0), f.normal), f.flat);
    }
    f.forward = quat_z_axis(f.flat);
    return f;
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

/* Near either end of a jump, a foot that is held level may be inside rising ground. */
static float depth_in_floor(const lope_biped *biped, const foot *f)
{
    const lp_reactions *const reactions = &biped->state.reactions;
    const lp_sole *const sole = &f->anatomy->sole;
    const vec3 floor = point_sub(reactions->floor, biped->state.travel.origin);
    const vec3 slope = v3_unyaw(reactions->floor_slope, f->heading);
    /* Ground that is above the host is a wall, or a ledge that it has missed. */
    const float below = minf(floor.y - v3_dot(reactions->floor_slope, floor), 0);
    const float pitch = f->pitch + arc_tangent(v3_dot(slope, f->forward), 1);
    return below + v3_dot(slope, f->ankle) - f->ankle.y +
           sole_roll(sole, pitch).up * sqrtf(1 + v3_dot(slope, slope)) +
           fabsf(v3_dot(slope, quat_x_axis(f->flat))) * sole->half_width;
}

void lp_foot_keep_above_ground(const lope_biped *biped, foot *f)
{
    const lp_reactions *const reactions = &biped->state.reactions;
    float depth = 0;
    if (reactions->airborne && reactions->over_floor) {
        depth = depth_in_floor(biped, f);
        f->above_floor = maxf(-depth, 0);
    } else if (!reactions->airborne && reactions->fading) {
        depth = (sole_roll(&f->anatomy->sole, f->pitch).up -
                 v3_dot(v3_sub(f->ankle, f->ground), f->normal)) /
                f->normal.y;
    }
    if (depth <= 0)
        return;
    f->ankle.y += depth;
    f->lifted.y += depth;
}

void lp_foot_trace(const lope_biped *biped, int32_t side, sine_cosine heading, foot *f)
{
    *f = foot_over(biped, side, heading);
    trace_foot(biped, f);
    add_flight(biped, side, f);
    lp_foot_keep_above_ground(biped, f);
}
