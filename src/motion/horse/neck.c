/* The neck, the head and the ears. */
#include "motion/horse/horse.h"

/* A neck swings mostly from its root. */
static const float root_share = 0.5f;
static const float head_look = 0.3f, uprightness = 0.6f;

static quat up_and_left(float up, float left)
{
    sine_cosine halves[4];
    half_angles(clampf(-up, -LP_PI, LP_PI), clampf(left, -LP_PI, LP_PI), 0, 0, halves);
    return (quat){halves[0].sin * halves[1].cos, halves[0].cos * halves[1].sin,
                  -halves[0].sin * halves[1].sin, halves[0].cos * halves[1].cos};
}

void lp_horse_pose_neck(lope_horse *horse, sine_cosine heading)
{
    const lp_frame *const frame = &horse->frame;
    const float *const channels = horse->state.mount.channels;
    /* It reaches forward to climb, and holds its head up going down. */
    const float up = channels[CHANNEL_NECK] + horse->profile.head_carriage -
                     0.9f * horse_slope(horse, heading).z;
    const float look = channels[CHANNEL_LOOK];
    const int32_t count = frame->neck.count;
    if (count > 0) {
        const float each = (1 - root_share) / (float)count,
                    left = (1 - head_look) * look / (float)count;
        /* It keeps its head more upright than its body in a bank. */
        const quat along =
            quat_mul(up_and_left(up * each, left),
                     slight_turn(0, 0, uprightness * horse->state.mount.bank / (float)count));
        horse_hang(horse, frame->neck.first, up_and_left(up * (root_share + each), left));
        for (int32_t i = 1; i < count; i++)
            horse_hang(horse, frame->neck.first + i, along);
    }
    if (frame->head != LOPE_NONE)
        horse_hang(horse, frame->head,
                   up_and_left(channels[CHANNEL_HEAD] +
                                   (count > 0 ? -0.5f * horse->profile.head_carriage : up),
                               count > 0 ? head_look * look : look));
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const float forward = channels[side == LEFT ? CHANNEL_LEFT_EAR : CHANNEL_RIGHT_EAR];
        /* An ear swivels outward as it lies back. */
        if (frame->ears[side] != LOPE_NONE)
            horse_hang(horse, frame->ears[side],
                       slight_turn(forward, -forward * side_sign(side), 0));
    }
}
