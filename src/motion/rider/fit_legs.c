/* Lays each leg against the barrel, and so finds the length of its stirrup. */
#include "motion/rider/rider.h"

static const float thigh_slope = 41 * LP_DEGREE; /* Forward of straight down, from the side. */
static const float heel_drop = 14 * LP_DEGREE, toes_out = 14 * LP_DEGREE;
/* The share of a limb's thickness that is kept clear: flesh gives, and a gap shows. */
static const float firmness = 0.65f;

static float thickness_of(const lope_rider *rider, int32_t joint, vec3 end)
{
    return rider->fit.scale * lp_bone_thickness(rider->rig, joint, end);
}

typedef struct segment {
    vec3 start;
    float length, radius;
    float slope; /* Forward of straight down, from the side. */
    float first; /* The share of its length from which it must be clear. */
} segment;

static bool is_clear(const lp_saddle *saddle, const segment *s, vec3 direction)
{
    for (int32_t i = 0; i <= 4; i++) {
        const float along = s->length * lerpf(s->first, 1, (float)i / 4);
        if (lp_saddle_clearance(saddle, v3_madd(s->start, direction, along)) < firmness * s->radius)
            return false;
    }
    return true;
}

/* Spreads a segment outward, from `degrees`, until it is clear. Returns its direction. */
static vec3 lay_on_barrel(const lp_saddle *saddle, const segment *s, int32_t side, int32_t degrees)
{
    const sine_cosine slope = sin_cos(s->slope);
    for (;; degrees++) {
        const sine_cosine spread = sin_cos((float)degrees * LP_DEGREE);
        const vec3 direction =
            v3(side_sign(side) * spread.sin, -spread.cos * slope.cos, spread.cos * slope.sin);
        if (degrees >= 60 || is_clear(saddle, s, direction))
            return direction;
    }
}

static void fit_stiff_leg(lope_rider *rider, int32_t side, float radius)
{
    lp_leg_fit *const leg = &rider->fit.legs[side];
    const segment whole = {v3_add(rider->fit.hips, leg->hip), rider->fit.hip_height, radius,
                           thigh_slope, 0.9f};
    const vec3 direction = lay_on_barrel(&rider->saddle, &whole, side, 20);
    leg->foot = leg->stirrup = quat_between(v3(0, -1, 0), direction);
    leg->ball = v3(0, -rider->fit.scale * rider->rig->legs[side].tip.y, 0);
    leg->knee = leg->tread = v3_madd(whole.start, direction, whole.length);
}

static void fit_foot(lope_rider *rider, int32_t side, vec3 ankle, vec3 shin)
{
    lp_leg_fit *const leg = &rider->fit.legs[side];
    const lp_sole *const sole = &rider->anatomy.legs[side].sole;
    /* An ankle gives only so far, so the sole of a splayed leg tilts with it. */
    const float splay = arc_sine(shin.x);
    leg->stirrup = quat_mul(quat_about_z(splay - clampf(splay, -0.25f, 0.25f)),
                            quat_about_y(side_sign(side) * toes_out));
    leg->foot = quat_mul(leg->stirrup, quat_about_x(-heel_drop));
    leg->ball = v3_scale(v3(0, -rider->rig->legs[side].tip.y, 0.62f * sole->tip), rider->fit.scale);
    leg->tread = v3_add(ankle, quat_rotate(leg->foot, leg->ball));
}

static void fit_jointed_leg(lope_rider *rider, int32_t side, float thigh_radius)
{
    lp_fit *const fit = &rider->fit;
    lp_leg_fit *const leg = &fit->legs[side];
    const lp_limb *const limb = &rider->rig->legs[side];
    const segment thigh = {v3_add(fit->hips, leg->hip), leg->bones.upper, 0.85f * thigh_radius,
                           thigh_slope, 0.6f};
    leg->knee = v3_madd(thigh.start, lay_on_barrel(&rider->saddle, &thigh, side, 10), thigh.length);
    /* The heel hangs under the hip. */
    const float back = (leg->knee.z - thigh.start.z) / leg->bones.lower - 0.1f;
    const segment shin = {leg->knee, leg->bones.lower, thickness_of(rider, limb->lower, limb->tip),
                          -arc_sine(clampf(back, 0, 0.55f)), 0.25f};
    const vec3 direction = lay_on_barrel(&rider->saddle, &shin, side, -2);
    const vec3 ankle = v3_madd(leg->knee, direction, shin.length),
               line = v3_sub(ankle, thigh.start);
    fit_foot(rider, side, ankle, direction);
    const float longest = 0.96f * (thigh.length + shin.length);
    fit->most_rise = minf(
        fit->most_rise,
        maxf(sqrtf(maxf(squared(longest) - squared(line.x) - squared(line.z), 0)) + line.y, 0));
}

/* From the seat up to the hip joints. */
static float sitting_height(const lope_rider *rider, float thigh_radius)
{
    const lope_rig *const rig = rider->rig;
    /* A trunk may hang below them, but what hangs far below is a coat. */
    float below = 0.09f * rig->hip_height;
    for (const lp_flesh *f = rig->flesh; f < rig->flesh + rig->flesh_count; f++)
        if ((f->joint == rig->hips || f->joint == rider->anatomy.handles[HANDLE_SPINE].joint) &&
            f->position.y > 0.7f * rig->hip_height)
            below = maxf(below, rig->hip_height - f->position.y);
    return clampf(0.9f * thigh_radius, 0.65f * rider->fit.scale * below,
                  0.25f * rider->fit.hip_height);
}

void lp_rider_fit_legs(lope_rider *rider)
{
    const lope_rig *const rig = rider->rig;
    lp_fit *const fit = &rider->fit;
    const bool has_knees = rider->anatomy.has_knees;
    float radius = 0;
    for (const lp_limb *leg = rig->legs; leg < rig->legs + SIDE_COUNT; leg++)
        radius += 0.5f * thickness_of(rider, leg->upper,
                                      has_knees ? rig_rest_position(rig, leg->lower) : leg->tip);
    fit->hips = v3_add(rider->saddle.seat, v3(0, sitting_height(rider, radius), 0));
    fit->most_rise = has_knees ? fit->hip_height : 0;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        lp_leg_fit *const leg = &fit->legs[side];
        leg->bones = rider->anatomy.legs[side].bones;
        leg->bones.upper *= fit->scale;
        leg->bones.lower *= fit->scale;
        leg->hip = v3_scale(rider->anatomy.legs[side].hip, fit->scale);
        leg->leather = v3_unit_or(
            v3_sub(rider->tack.rest[TACK_STIRRUP + side], rider->saddle.bars[side]), v3(0, -1, 0));
        if (has_knees)
            fit_jointed_leg(rider, side, radius);
        else
            fit_stiff_leg(rider, side, radius);
    }
}
