/* Sets the trunk over the hooves: each end at its own height, then bent along the spine. */
#include "motion/horse/horse.h"

/* The trunk as one rigid piece. */
typedef struct carriage {
    vec3 middle;
    quat turn;
} carriage;

/* Metres above the standing height on the body's own ground. */
typedef struct end_heights {
    float croup, withers;
} end_heights;

/* Under each end: from its hooves, which move smoothly over steps, along the lie of the land. */
static end_heights ground_under(const lope_horse *horse, const lp_hoof *hooves, vec3 slope)
{
    const lp_frame *const frame = &horse->frame;
    const lp_hoof *const front = &hooves[frame->leg_count - SIDE_COUNT];
    const vec3 behind = v3_lerp(hooves[LEFT].ground, hooves[RIGHT].ground, 0.5f),
               before = v3_lerp(front[LEFT].ground, front[RIGHT].ground, 0.5f);
    return (end_heights){behind.y + v3_dot(slope, v3_sub(frame->hips, behind)),
                         before.y + v3_dot(slope, v3_sub(frame->shoulders, before))};
}

static vec3 pitched_up(vec3 v, float angle)
{
    const sine_cosine by = sin_cos(angle);
    return v3(v.x, v.y * by.cos + v.z * by.sin, v.z * by.cos - v.y * by.sin);
}

static carriage carry(const lope_horse *horse, end_heights ends, float floor, float rise)
{
    const lp_frame *const frame = &horse->frame;
    const lp_mount *const mount = &horse->state.mount;
    const float *const channels = mount->channels,
                       tilt = arc_tangent(ends.withers - ends.croup, frame->length);
    const float rear = channels[CHANNEL_REAR], tip = channels[CHANNEL_TIP];
    vec3 middle =
        v3_add(v3_lerp(frame->hips, frame->shoulders, 0.5f),
               v3(channels[CHANNEL_SWAY] * frame->size, 0.5f * (ends.croup + ends.withers) + rise,
                  channels[CHANNEL_SHIFT] * frame->size));
    if (rear != 0 || tip != 0) {
        const vec3 half = v3(0, 0, 0.5f * frame->length), reared = pitched_up(half, tilt + rear);
        const vec3 moved = v3_sub(v3_scale(reared, 2), v3_add(pitched_up(half, tilt),
                                                              pitched_up(half, tilt + rear - tip)));
        /* In the air there is nothing to pivot on. */
        middle = v3_add(middle, v3(0, moved.y, horse_is_jumping(horse) ? 0 : moved.z));
    }
    quat turn = quat_about_x(tip - rear - tilt);
    if (mount->bank != 0) {
        const quat bank = quat_about_z(-mount->bank);
        middle =
            v3_add(v3(0, floor, 0), quat_rotate(bank, v3(middle.x, middle.y - floor, middle.z)));
        turn = quat_mul(bank, turn);
    }
    return (carriage){middle, turn};
}

/* How far a leg asks its pivot to come down, so that it reaches the ground. */
static float shortfall(const lp_frame *frame, const lp_leg_frame *leg, vec3 line)
{
    const float apart =
        minf(squared(line.x) + squared(line.z),
             squared(0.75f * leg->longest) + squared(leg->pivot.x - leg->fetlock.x));
    return soft_max(line.y - sqrtf(maxf(squared(leg->longest) - apart, 0)), 0,
                    0.025f * frame->size);
}

/* How far it asks its pivot to go up, so that it need not buckle. */
static float prop(const lp_frame *frame, const lp_leg_frame *leg, vec3 line)
{
    const float least =
        squared(leg->length - 0.55f * leg->limb.sag) - squared(line.x) - squared(line.z);
    return leg->limb.strut ? soft_max(sqrtf(maxf(least, 0)) - line.y, 0, 0.03f * frame->size) : 0;
}

/* What the legs that bear weight make each end rise by. Usually nothing. */
static end_heights support(const lope_horse *horse, const lp_hoof *hooves, carriage body,
                           float flying)
{
    const lp_frame *const frame = &horse->frame;
    const vec3 middle = v3_lerp(frame->hips, frame->shoulders, 0.5f);
    end_heights down = {0, 0}, up = {0, 0};
    for (int32_t i = 0; i < frame->leg_count; i++) {
        const lp_leg_frame *const leg = &frame->legs[i];
        const float bearing = (1 - hooves[i].free) * (1 - hooves[i].carried);
        if (bearing == 0)
            continue;
        const vec3 line =
            v3_sub(v3_add(body.middle, quat_rotate(body.turn, v3_sub(leg->pivot, middle))),
                   hooves[i].fetlock);
        const float drop = shortfall(frame, leg, line) * squared(bearing) * (1 - flying),
                    rise = prop(frame, leg, line) * bearing;
        down.croup = rounded_max(down.croup, leg->fore < 1 ? drop : 0);
        down.withers = rounded_max(down.withers, leg->fore > 0 ? drop : 0);
        up.croup = rounded_max(up.croup, leg->fore < 1 ? rise : 0);
        up.withers = rounded_max(up.withers, leg->fore > 0 ? rise : 0);
    }
    return (end_heights){up.croup - down.croup, up.withers - down.withers};
}

static void bend_spine(lope_horse *horse, carriage body)
{
    const lp_frame *const frame = &horse->frame;
    const float *const channels = horse->state.mount.channels;
    lp_bearing *const posture = horse->state.posture;
    for (int32_t i = 0; i < frame->trunk.count; i++) {
        const float station = frame->stations[i];
        posture[i].turn =
            quat_mul(body.turn,
                     slight_turn(channels[CHANNEL_ARCH] * station, channels[CHANNEL_BEND] * station,
                                 channels[CHANNEL_ROLL] * (station - 0.5f)));
        posture[i].position =
            i == 0 ? v3(0, 0, 0)
                   : horse_carry(horse, frame->handles[i].anchor, frame->handles[i].rest_position);
    }
    /* Wherever the spine starts, its two ends keep their places. */
    const vec3 ends = v3_lerp(
        horse_carry(horse, frame->legs[0].carrier, frame->hips),
        horse_carry(horse, frame->legs[frame->leg_count - 1].carrier, frame->shoulders), 0.5f);
    for (int32_t i = 0; i < frame->trunk.count; i++)
        posture[i].position = v3_add(posture[i].position, v3_sub(body.middle, ends));
}

void lp_horse_pose_trunk(lope_horse *horse, const lp_hoof *hooves, sine_cosine heading)
{
    const lp_frame *const frame = &horse->frame;
    const float *const channels = horse->state.mount.channels;
    const vec3 slope = horse_slope(horse, heading);
    const end_heights ground = ground_under(horse, hooves, slope);
    const float floor = 0.5f * (ground.croup + ground.withers),
                crouch = 0.3f * v3_dot(slope, slope);
    const bool jumping = horse_is_jumping(horse);
    const float flying = jumping ? lp_leap_freedom(&horse->state.now.act) : 0;
    const float rise = jumping ? lp_leap_rise(horse) - flying * floor : 0;
    const end_heights ends = {ground.croup + (channels[CHANNEL_CROUP] - crouch) * frame->size,
                              ground.withers + (channels[CHANNEL_WITHERS] - crouch) * frame->size};
    carriage body = carry(horse, ends, floor, rise);
    const end_heights held = support(horse, hooves, body, flying);
    if (held.croup != 0 || held.withers != 0)
        body = carry(horse, (end_heights){ends.croup + held.croup, ends.withers + held.withers},
                     floor, rise);
    horse->state.bob = body.middle.y - floor - 0.5f * (frame->hips.y + frame->shoulders.y);
    bend_spine(horse, body);
}
