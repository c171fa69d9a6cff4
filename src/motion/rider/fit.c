/* Fits a rider to a horse: its size, how far it can fold, and where its hands and reins go. */
#include "base/error.h"
#include "motion/hold.h"
#include "motion/rider/rider.h"

static const float usual_stature = 1.78f,
                   tallest_sitting = 1.1f; /* Metres; the latter above the hips. */

static float stature_of(const lope_rig *rig)
{
    float top = 0;
    for (int32_t i = 0; i < rig->flesh_count; i++)
        top = maxf(top, rig->flesh[i].position.y);
    return top > rig->hip_height ? top
                                 : rig->hip_height * usual_stature / (float)LP_HUMAN_HIP_HEIGHT;
}

/* Judged by its legs alone, a big-headed figure would dwarf the horse. */
static float scale_to_suit(const lope_rider *rider)
{
    const float by_legs = rider->rig->hip_height / (float)LP_HUMAN_HIP_HEIGHT;
    const float by_trunk = (stature_of(rider->rig) - rider->rig->hip_height) / tallest_sitting;
    const float scale = rider->saddle.size / maxf(by_legs, by_trunk);
    return scale > 0.87f && scale < 1.2f ? 1 : scale;
}

/* Where a point of the rider at rest is when it sits upright. */
static vec3 seated(const lp_fit *fit, vec3 point)
{
    return v3_madd(fit->origin, point, fit->scale);
}

/* Returns the chest's joint, in the rider's own space. */
static vec3 fit_spine(lope_rider *rider)
{
    const lp_anatomy *const anatomy = &rider->anatomy;
    vec3 below = v3(0, anatomy->hip_height, 0);
    for (int32_t i = 0; i <= anatomy->spine_count; i++) {
        const vec3 joint =
            anatomy->handles[i == 0 ? HANDLE_HIPS : HANDLE_SPINE + i - 1].rest_position;
        rider->fit.spine[i] = v3_scale(v3_sub(joint, below), rider->fit.scale);
        below = joint;
    }
    return below;
}

/* Tips the face and the chest forward until either would meet the crest. */
static float fold_limit(const lope_rider *rider, vec3 breast)
{
    const lope_rig *const rig = rider->rig;
    const lp_fit *const fit = &rider->fit;
    vec3 chin = v3_add(rider->anatomy.eyes, v3(0, 0, 0.12f * rig->hip_height));
    for (int32_t i = 0; rig->head != LOPE_NONE && i < rig->flesh_count; i++)
        if (rig->flesh[i].position.z > chin.z &&
            lp_skeleton_within(rig->skeleton, rig->flesh[i].joint, rig->head))
            chin.z = rig->flesh[i].position.z;
    const vec3 points[] = {chin, breast};
    int32_t degrees = 16;
    for (; degrees < 72; degrees += 4) {
        for (int32_t i = 0; i < LP_COUNT(points); i++) {
            const vec3 at =
                v3_add(fit->hips, quat_rotate(quat_about_x((float)(degrees + 4) * LP_DEGREE),
                                              v3_sub(seated(fit, points[i]), fit->hips)));
            if (at.y < lp_saddle_topline(&rider->saddle, at.z) + 0.04f * fit->hip_height)
                return (float)degrees * LP_DEGREE;
        }
    }
    return (float)degrees * LP_DEGREE;
}

/* Elbows by the ribs, and fists a hand apart, just over the withers. */
static void place_hand(const lope_rider *rider, int32_t side, vec3 shoulder, float breast,
                       lp_arm_fit *arm)
{
    const float out = side_sign(side), reach = arm->bones.upper + arm->bones.lower;
    const float middle = rider->saddle.seat.x, breadth = fabsf(shoulder.x - middle);
    const float apart = maxf(0.15f * reach, breadth - (arm->jointed ? 0.25f : -0.2f) * reach);
    vec3 hand = v3_add(shoulder, v3_add(v3_scale(v3(0, -0.97f, 0.16f), arm->bones.upper),
                                        v3_scale(v3(0, -0.34f, 0.86f), arm->bones.lower)));
    hand.x = middle + out * apart;
    hand.z = maxf(hand.z, breast + 0.2f * reach);
    hand.y = maxf(hand.y, lp_saddle_topline(&rider->saddle, hand.z) + 0.12f * reach);
    arm->hand = hand;
    arm->inward = -out * minf(apart, 0.14f * reach);
    /* A stout body, or a big head, is in the way of an arm that keeps close. */
    const float stout = smoothstep(13 * LP_DEGREE, 33 * LP_DEGREE, rider->anatomy.running_spread);
    arm->spread = lerpf(0.2f, 1, stout);
    arm->raised =
        v3_scale(v3_lerp(v3(out * 0.5f, 0.66f, 0.16f), v3(out * 0.8f, 0.3f, 0.35f), stout), reach);
}

static void fit_arm(lope_rider *rider, const lope_holder *holder, int32_t side, vec3 chest)
{
    const lope_rig *const rig = rider->rig;
    const lp_limb *const limb = &rig->arms[side];
    lp_fit *const fit = &rider->fit;
    lp_arm_fit *const arm = &fit->arms[side];
    arm->shrug = quat_about_z(-side_sign(side) * rider->anatomy.arms[side].shrug);
    arm->bones = rider->anatomy.arms[side].bones;
    vec3 shoulder = v3(0, 1.55f * rig->hip_height, 0);
    if (limb->upper == LOPE_NONE) {
        /* The reins are held where hands would be. */
        arm->bones.upper = arm->bones.lower = 0.33f * fit->hip_height;
    } else {
        shoulder = rig_rest_position(rig, limb->upper);
        arm->jointed =
            limb->lower != LOPE_NONE && minf(arm->bones.upper, arm->bones.lower) >
                                            0.1f * maxf(arm->bones.upper, arm->bones.lower);
        const vec3 elbow = arm->jointed ? rig_rest_position(rig, limb->lower) : shoulder;
        arm->fist = v3_scale(v3_sub(holder->sockets[side].position, elbow), fit->scale);
        const float length = maxf(v3_length(arm->fist), 0.02f * fit->hip_height);
        arm->bones.upper = arm->jointed ? fit->scale * arm->bones.upper : 0.5f * length;
        arm->bones.lower = arm->jointed ? length : 0.5f * length;
    }
    const lp_handle *const clavicle = &rider->anatomy.handles[HANDLE_CLAVICLE + side];
    if (clavicle->joint != LOPE_NONE)
        shoulder = v3_add(clavicle->rest_position,
                          quat_rotate(arm->shrug, v3_sub(shoulder, clavicle->rest_position)));
    arm->shoulder = v3_scale(v3_sub(shoulder, chest), fit->scale);
    arm->rein = v3_unit_or(v3_sub(rider->tack.rest[TACK_REIN + side], rider->saddle.bits[side]),
                           v3(0, 0, -1));
    place_hand(rider, side, seated(fit, shoulder), seated(fit, holder->breast).z, arm);
}

/* How far out the middle of a rein must be, for the parabola through it to miss the neck. */
static float rein_width(const lp_saddle *saddle, vec3 hand)
{
    float width = 0;
    for (int32_t i = 3; i <= 8; i++) {
        const float t = (float)i / 10, share = 4 * t * (1 - t);
        vec3 at = v3_lerp(saddle->bits[LEFT], hand, t);
        at.y -= 0.04f * saddle->size * share;
        width =
            maxf(width, (lp_saddle_neck_width(saddle, at) + 0.04f * saddle->size - at.x) / share);
    }
    return width + 0.5f * (saddle->bits[LEFT].x + hand.x);
}

static void fit_reins(lope_rider *rider)
{
    lp_fit *const fit = &rider->fit;
    const lp_saddle *const saddle = &rider->saddle;
    const vec3 hand = fit->arms[LEFT].hand;
    const float ahead = 0.28f * fit->hip_height;
    const float crest = lp_saddle_topline(saddle, hand.z + ahead) + 0.02f * fit->hip_height;
    fit->crest_slope = clampf((crest - hand.y) / ahead, -0.1f, 1.5f);
    float withers = 0;
    for (int32_t i = 0; i <= 2; i++)
        withers = maxf(withers, lp_saddle_topline(saddle, hand.z + 0.3f * ahead * (float)i));
    fit->lowest_hand = minf(withers + 0.04f * fit->hip_height, hand.y - 0.04f * fit->hip_height);
    fit->neck = v3_lerp(saddle->bits[LEFT], hand, 0.5f);
    fit->neck.x = 0;
    fit->neck_width[0] = rein_width(saddle, hand);
    fit->neck_width[1] = rein_width(saddle, v3(-hand.x - fit->arms[LEFT].inward, hand.y, hand.z));
}

lope_status lp_rider_fit(lope_rider *rider, float scale, const lope_allocator *allocator,
                         lope_error *error)
{
    lp_fit *const fit = &rider->fit;
    fit->scale = scale > 0 ? scale : scale_to_suit(rider);
    fit->hip_height = fit->scale * rider->rig->hip_height;
    if (!(fit->hip_height > 0.01f * rider->saddle.size &&
          fit->hip_height < 20 * rider->saddle.size))
        return LP_BAD_ARGUMENT(error,
                               "at scale %g the rider's hips are %g m high, and the horse's "
                               "back %g m; leave the scale at 0 to fit them",
                               (double)fit->scale, (double)fit->hip_height,
                               (double)rider->saddle.seat.y);
    lope_holder *holder;
    LP_TRY(lope_holder_create(rider->rig, allocator, &holder, error));
    lp_rider_fit_legs(rider);
    fit->origin = v3_sub(fit->hips, v3(0, fit->hip_height, 0));
    const vec3 chest = fit_spine(rider);
    fit->most_fold = fold_limit(rider, holder->breast);
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        fit_arm(rider, holder, side, chest);
    fit_reins(rider);
    lope_holder_destroy(holder);
    return LOPE_OK;
}
