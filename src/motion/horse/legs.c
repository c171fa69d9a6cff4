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
    const vec3 lowest = lp_hoof_roll(leg, hoof), off = v3_sub(hoof->fetlock, lowest);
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

/* One leg on its way through the stages. */
typedef struct hanging {
    quat trunk, blade;
    vec3 pivot, top;
    vec3 line, direction; /* From the top to the fetlock. */
    lp_jointed_shape shape;
} hanging;

static void place_hoof(const lope_horse *horse, int32_t index, hanging *leg, lp_hoof *hoof)
{
    const lp_leg_frame *const frame = &horse->frame.legs[index];
    leg->trunk = horse->state.posture[frame->carrier].turn;
    leg->pivot = horse_carry(horse, frame->carrier, frame->pivot);
    if (horse->state.now.gait.legs[index].swinging)
        swing(horse, index, leg->pivot, hoof);
    if (hoof->carried > 0)
        carry(horse, index, leg->pivot, leg->trunk, hoof);
}

static void place_top(const lp_leg_frame *frame, const lp_hoof *hoof, hanging *leg)
{
    leg->top = leg->pivot;
    leg->blade = leg->trunk;
    if (frame->swings_blade) {
        leg->blade = blade_turn(frame, leg->pivot, leg->trunk, hoof->fetlock);
        leg->top = v3_add(leg->pivot, quat_rotate(leg->blade, v3_sub(frame->top, frame->pivot)));
    }
    leg->line = v3_sub(hoof->fetlock, leg->top);
    leg->direction = v3_unit_or(leg->line, v3(0, -1, 0));
}

static void flex(const lp_leg_frame *frame, const lp_hoof *hoof, hanging *leg)
{
    const float folded =
        (hoof->lift + 0.02f) * frame->length * squared(hoof->arch) * (1 - hoof->carried);
    lp_jointed_flex(&frame->limb, v3_dot(leg->line, leg->direction), hoof->free, folded,
                    &leg->shape);
}

/* Points the flexed limb at its hoof, and slides its top to make up the length. */
static void aim(const lp_leg_frame *frame, const lp_hoof *hoof, const hanging *leg,
                lp_bearing *posture)
{
    const float length = v3_length(leg->shape.end);
    const vec3 slide = v3_madd(leg->line, leg->direction, -length);
    const quat twisted = quat_mul(slight_turn(0, 0.5f * hoof->yaw, 0), leg->trunk);
    const vec3 from = quat_rotate(twisted, leg->shape.end);
    const quat least_turn =
        quat_from_parts(v3_cross(from, leg->direction), length + v3_dot(from, leg->direction));
    posture[frame->first_bone] =
        (lp_bearing){quat_unit(quat_mul(least_turn, twisted)), v3_add(leg->top, slide)};
    if (frame->blade != LOPE_NONE)
        posture[frame->blade] = (lp_bearing){leg->blade, v3_add(leg->pivot, slide)};
}

static void turn_lower_bones(const lp_leg_frame *frame, const lp_hoof *hoof, const hanging *leg,
                             lp_bearing *posture)
{
    for (int32_t i = 1; i < frame->limb.bone_count; i++)
        posture[frame->first_bone + i].turn =
            quat_mul(posture[frame->first_bone].turn, leg->shape.turns[i]);
    if (frame->hoof != LOPE_NONE)
        posture[frame->hoof].turn = hoof->sole_turn;
    if (frame->foot != LOPE_NONE)
        posture[frame->foot] = (lp_bearing){
            frame->hoof != LOPE_NONE ? hoof->pastern_turn : hoof->sole_turn, hoof->fetlock};
}

/* A leaning stump would put a corner into the ground, so it is raised onto that corner. This
 * changes the lean a little, hence the second round. */
static void rock_on_stump(const lp_leg_frame *frame, lp_hoof *hoof, hanging *leg,
                          lp_bearing *posture)
{
    const vec3 planned = hoof->fetlock;
    for (int32_t round = 0; round < 2; round++) {
        vec3 up = quat_unrotate(posture[frame->first_bone + frame->limb.bone_count - 1].turn,
                                hoof->normal);
        up.x = -fabsf(up.x);
        float depth = 0;
        for (int32_t i = 0; i < STUMP_CORNERS; i++)
            depth = maxf(depth, -v3_dot(up, frame->stump[i]) - frame->fetlock.y);
        hoof->fetlock = v3_madd(planned, hoof->normal, depth);
        place_top(frame, hoof, leg);
        flex(frame, hoof, leg);
        aim(frame, hoof, leg, posture);
        turn_lower_bones(frame, hoof, leg, posture);
    }
}

/* Stage by stage, not leg by leg: each is a chain of roots and divisions, and a CPU can overlap
 * those of different legs only if they come close together. */
void lp_horse_pose_legs(lope_horse *horse, lp_hoof *hooves)
{
    const lp_leg_frame *const frames = horse->frame.legs;
    const int32_t count = horse->frame.leg_count;
    hanging legs[MOST_LEGS];
    for (int32_t i = 0; i < count; i++)
        place_hoof(horse, i, &legs[i], &hooves[i]);
    for (int32_t i = 0; i < count; i++)
        place_top(&frames[i], &hooves[i], &legs[i]);
    for (int32_t i = 0; i < count; i++)
        flex(&frames[i], &hooves[i], &legs[i]);
    for (int32_t i = 0; i < count; i++)
        aim(&frames[i], &hooves[i], &legs[i], horse->state.posture);
    for (int32_t i = 0; i < count; i++)
        turn_lower_bones(&frames[i], &hooves[i], &legs[i], horse->state.posture);
    for (int32_t i = 0; i < count; i++)
        if (frames[i].has_stump)
            rock_on_stump(&frames[i], &hooves[i], &legs[i], horse->state.posture);
}
