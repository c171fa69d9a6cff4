/* From where the ticks have got to, to a bearing for every handle. */
#include "motion/horse/horse.h"

/* The mean of a channel over the gaits that are playing. */
static float mean_of(const lope_horse *horse, lp_body_channel channel)
{
    const lp_horse_stride *const stride = &horse->state.now.stride;
    float sum = 0;
    for (const lp_strand *strand = stride->strands; strand < stride->strands + MOST_STRANDS;
         strand++)
        sum += strand->weight.value * horse->moves->gaits[strand->gait]->means[channel];
    return sum * stride->active.value * stride->vigour.value;
}

/* Scales a channel's motion about its mean. */
static void exaggerate(const lope_horse *horse, float *channels, lp_body_channel channel,
                       float weight, float by)
{
    if (by != 1)
        channels[channel] = lerpf(weight * mean_of(horse, channel), channels[channel], by);
}

static void gather_channels(lope_horse *horse)
{
    const lp_horse_tick *const now = &horse->state.now;
    const lp_horse_stride *const stride = &now->stride;
    float *const channels = horse->state.mount.channels;
    const float weight = horse_is_jumping(horse) ? 1 - lp_leap_share(&now->act) : 1,
                tempo = horse->frame.tempo;
    memset(channels, 0, sizeof horse->state.mount.channels);
    lp_horse_stride_sample(horse, weight, channels);
    /* Any more than this in a gait, and the legs could not reach. */
    const float bob = horse->profile.bob * stride->intensity.value,
                bounded = lerpf(bob, minf(bob, 1.25f), stride->active.value);
    exaggerate(horse, channels, CHANNEL_CROUP, weight, bounded);
    exaggerate(horse, channels, CHANNEL_WITHERS, weight, bounded);
    exaggerate(horse, channels, CHANNEL_NECK, weight, horse->profile.nod);
    channels[CHANNEL_NECK] *= horse->frame.neck_rise;
    channels[CHANNEL_HEAD] *= horse->frame.neck_rise;

    /* The spine follows the curve of the track, and the head looks further round it. */
    const float curve = soft_limit(horse->frame.length * stride->turn.value /
                                       (fabsf(stride->speed.value) + 0.8f * tempo),
                                   0.45f);
    channels[CHANNEL_BEND] += 1.2f * curve;
    channels[CHANNEL_LOOK] += 1.7f * curve - 0.25f * stride->left.value / tempo;
    /* It stretches its neck to speed up, and sits down to stop. */
    const float surge = stride->surge.value / LP_GRAVITY * weight;
    channels[CHANNEL_NECK] -= 0.45f * surge;
    channels[CHANNEL_CROUP] -= 0.2f * squared(minf(surge, 0));
    channels[CHANNEL_WITHERS] -= 0.1f * squared(maxf(surge, 0));
    channels[CHANNEL_SHIFT] += 0.1f * surge;
    for (int32_t i = 0; now->act.begun && i < BODY_CHANNELS; i++)
        channels[i] += now->act.body[i];
    horse->state.mount.bank = stride->bank.value;
    horse->state.mount.acceleration = stride->surge.value;
}

/* The body trails a host that turns too quickly for its feet. */
static void turn_from_host(lope_horse *horse)
{
    const float lag = wrap_angle(horse->state.now.travel.heading - horse->state.now.host_heading);
    if (fabsf(lag) < 1e-6f)
        return;
    const quat turn = quat_about_y(lag);
    for (lp_bearing *bearing = horse->state.posture;
         bearing < horse->state.posture + horse->frame.handle_count; bearing++)
        *bearing =
            (lp_bearing){quat_mul(turn, bearing->turn), quat_rotate(turn, bearing->position)};
}

static lp_rigid_move move_of(const lope_horse *horse, int32_t handle)
{
    const lp_bearing *const bearing = &horse->state.posture[handle];
    return (lp_rigid_move){bearing->turn, horse->frame.handles[handle].rest_position,
                           bearing->position};
}

void lp_horse_solve(lope_horse *horse, float dt)
{
    const lp_frame *const frame = &horse->frame;
    const sine_cosine heading = sin_cos(horse->state.now.travel.heading);
    lp_hoof hooves[MOST_LEGS];
    gather_channels(horse);
    lp_hooves_trace(horse, heading, hooves);
    lp_horse_pose_trunk(horse, hooves, heading);
    lp_horse_pose_neck(horse, heading);
    lp_horse_pose_legs(horse, hooves);
    lp_horse_pose_hair(horse, dt);
    turn_from_host(horse);

    lp_mount *const mount = &horse->state.mount;
    mount->back = move_of(horse, frame->saddle);
    mount->neck = frame->neck.count > 0 ? move_of(horse, frame->neck.first) : mount->back;
    mount->head = frame->head != LOPE_NONE ? move_of(horse, frame->head) : mount->neck;
}
