/* Hangs each leg between the trunk and its hoof. This comes last, so that nothing can slide a
 * planted hoof. A swing is shaped along the leg, as a length and a direction from its pivot: a
 * path along the ground would overreach at speed. */
#include "motion/horse/horse.h"

static const float blade_share = 0.6f, most_blade_swing = 26 * LP_DEGREE;

static void swing(const lope_horse *horse, int32_t index, vec3 pivot, lp_hoof *hoof)
{
    const lp_leg_frame *const leg = &horse->frame.legs[index];
    const float progress = horse->state.now.gait.legs[index].swing, soft = 0.06f * leg->length;
    vec3 line = v3_sub(hoof->fetlock, pivot);
    const float height = -v3_dot(line, hoof->normal), to_ground = v3_length(line);
    const float edge = smoothstep(0, 0.06f, progress) * smoothstep(1, 0.94f, progress);
    const float farthest =
        lerpf(leg->longest + soft, leg->length + 0.7f * leg->limb.stretch, hoof->free);
    const float reaching = lerpf(to_ground, soft_min(to_ground, farthest, soft), edge);
    if (!leg->upright) {
        /* Shortening would not raise a leg that sprawls. */
        hoof->fetlock = v3_madd(v3_madd(pivot, v3_unit(line), reaching), hoof->normal,
                                hoof->lift * leg->length * hoof->arch);
        return;
    }
    const float folded =
        maxf(soft_min(height, leg->length, soft) - hoof->lift * leg->length, leg->shortest);
    line = v3_madd(line, quat_z_axis(hoof->flat),
                   v3_dot(line, quat_z_axis(hoof->flat)) * horse->state.now.stride.flourish *
                       hoof->free);
    hoof->fetlock =
        v3_madd(pivot, v3_unit(line), lerpf(reaching, minf(folded, reaching), hoof->arch));
}

/* An action takes the leg, and places it against the trunk. */
static void carry(const lope_horse *horse, int32_t index, vec3 pivot, quat trunk, lp_hoof *hoof)
{
    const lp_leg_frame *const leg = &horse->frame.legs[index];
    const float *const channels = horse->state.now.act.legs[index], taken = hoof->carried;
    const vec3 line =
        v3_scale(v3_sub(leg->fetlock, leg->pivot),
                 soft_max(minf(1 - channels[LEG_FOLD], 1.05f), leg->shortest / leg->length, 0.05f));
    const vec3 held =
        v3_add(pivot, quat_rotate(quat_mul(trunk, quat_about_x(-channels[LEG_REACH])), line));
    const vec3 forward = quat_z_axis(trunk), from = hoof->fetlock;
    const float pitch = clampf(
        channels[LEG_CURL] - channels[LEG_REACH] - arc_tangent(forward.y, forward.z), -1, 2.05f);
    hoof->pitch = lerpf(hoof->pitch, pitch, taken);
    hoof->pastern = lerpf(hoof->pastern, pitch, taken);
    hoof->free = lerpf(hoof->free, 1, taken);

    /* It is up before it is away, and it never goes under the ground. */
    const float apart = v3_length(v3_flat(v3_sub(held, from))), across = taken * taken;
    hoof->fetlock = v3(lerpf(from.x, held.x, across), lerpf(from.y, held.y, taken),
                       lerpf(from.z, held.z, across));
    const vec3 lowest = lp_hoof_fetlock(leg, hoof), off = v3_sub(hoof->fetlock, lowest);
    const float slope_rise = -(off.x * hoof->normal.x + off.z * hoof->normal.z) / hoof->normal.y;
    const float clearance = taken * (2 - taken) * soft_limit(0.5f * apart, 0.06f * leg->length);
    /* However high the fence, the leg must not fold through itself. */
    const float obstacle = horse_is_jumping(horse) ? minf(taken * lp_leap_floor(horse, leg),
                                                          pivot.y - lowest.y - 0.6f * leg->shortest)
                                                   : 0;
    hoof->fetlock.y = soft_max(hoof->fetlock.y, lowest.y + slope_rise + maxf(clearance, obstacle),
                               0.04f * leg->length * taken + 1e-6f);
}

/* The blade follows a share of the leg's swing. */
static quat blade_turn(const lp_leg_frame *leg, vec3 pivot, quat trunk, vec3 fetlock)
{
    const vec3 rest = v3_sub(leg->fetlock, leg->pivot),
               now = quat_unrotate(trunk, v3_sub(fetlock, pivot));
    /* Over the length at rest, so that a leg folded close does not throw it about. */
    const float swung = (rest.y * now.z - rest.z * now.y) / squared(leg->length);
    return quat_mul(trunk,
                    slight_turn(soft_limit(1.25f * blade_share * swung, most_blade_swing), 0, 0));
}

void lp_horse_pose_leg(lope_horse *horse, int32_t index, lp_hoof *hoof)
{
    const lp_leg_frame *const leg = &horse->frame.legs[index];
    lp_bearing *const posture = horse->state.posture;
    const quat trunk = posture[leg->carrier].turn;
    const vec3 pivot = horse_carry(horse, leg->carrier, leg->pivot);
    if (horse->state.now.gait.legs[index].swinging)
        swing(horse, index, pivot, hoof);
    if (hoof->carried > 0)
        carry(horse, index, pivot, trunk, hoof);

    const quat blade = leg->swings_blade ? blade_turn(leg, pivot, trunk, hoof->fetlock) : trunk;
    const vec3 top =
        leg->swings_blade ? v3_add(pivot, quat_rotate(blade, v3_sub(leg->top, leg->pivot))) : pivot;
    const vec3 line = v3_sub(hoof->fetlock, top), direction = v3_unit_or(line, v3(0, -1, 0));
    const float folded =
        (hoof->lift + 0.02f) * leg->length * squared(hoof->arch) * (1 - hoof->carried);
    lp_jointed_shape shape;
    lp_jointed_flex(&leg->limb, v3_dot(line, direction), hoof->free, folded, &shape);
    const float length = maxf(v3_length(shape.end), 1e-9f);
    const vec3 slide = v3_madd(line, direction, -length);

    const quat twisted = quat_mul(slight_turn(0, 0.5f * hoof->yaw, 0), trunk);
    const quat aim = quat_mul(
        twisted, quat_between(v3_scale(shape.end, 1 / length), quat_unrotate(twisted, direction)));
    for (int32_t i = 0; i < leg->limb.bone_count; i++)
        posture[leg->first_bone + i].turn = i == 0 ? aim : quat_mul(aim, shape.turns[i]);
    posture[leg->first_bone].position = v3_add(top, slide);
    if (leg->blade != LOPE_NONE)
        posture[leg->blade] = (lp_bearing){blade, v3_add(pivot, slide)};
    const quat sole = quat_mul(hoof->flat, quat_about_x(hoof->pitch));
    if (leg->hoof != LOPE_NONE)
        posture[leg->hoof].turn = sole;
    if (leg->foot != LOPE_NONE)
        posture[leg->foot] = (lp_bearing){
            leg->hoof != LOPE_NONE ? quat_mul(hoof->flat, quat_about_x(hoof->pastern)) : sole,
            hoof->fetlock};
}
