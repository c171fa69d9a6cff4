/* The neck, the head and the ears. */
#include "motion/horse/horse.h"

/* A neck swings mostly from its root. */
static const float root_share = 0.5f;
static const float head_look = 0.3f, uprightness = 0.6f;

/* Two turns at once, each up and then to the left. */
static void up_and_left(const float ups[2], const float lefts[2], quat turns[2])
{
    sine_cosine halves[4];
    half_angles(clampf(-ups[0], -LP_PI, LP_PI), clampf(-ups[1], -LP_PI, LP_PI),
                clampf(lefts[0], -LP_PI, LP_PI), clampf(lefts[1], -LP_PI, LP_PI), halves);
    for (int32_t i = 0; i < 2; i++) {
        const sine_cosine up = halves[i], left = halves[2 + i];
        turns[i] =
            (quat){up.sin * left.cos, up.cos * left.sin, -up.sin * left.sin, up.cos * left.cos};
    }
}

static void pose_ears(lope_horse *horse)
{
    const float *const channels = horse->state.mount.channels;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const float forward = channels[side == LEFT ? CHANNEL_LEFT_EAR : CHANNEL_RIGHT_EAR];
        /* An ear swivels outward as it lies back. */
        if (horse->frame.ears[side] != LOPE_NONE)
            horse_turn(horse, horse->frame.ears[side],
                       slight_turn(forward, -forward * side_sign(side), 0));
    }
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
    const float each = (1 - root_share) / (float)maxi(count, 1),
                left = (1 - head_look) * look / (float)maxi(count, 1);
    const float ups[] = {up * (root_share + each),
                         channels[CHANNEL_HEAD] +
                             (count > 0 ? -0.5f * horse->profile.head_carriage : up)};
    const float lefts[] = {left, count > 0 ? head_look * look : look};
    quat ends[2];
    up_and_left(ups, lefts, ends);
    /* It keeps its head more upright than its body in a bank. */
    const quat along = slight_turn(-up * each, left,
                                   uprightness * horse->state.mount.bank / (float)maxi(count, 1));
    for (int32_t i = 0; i < count; i++)
        horse_hang(horse, frame->neck.first + i, i == 0 ? ends[0] : along);
    if (frame->head != LOPE_NONE)
        horse_hang(horse, frame->head, ends[1]);
    pose_ears(horse);
}
