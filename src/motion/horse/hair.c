/* The tail and the mane trail what carries them, on springs. */
#include "motion/horse/horse.h"

static const float most_lag = 30 * LP_DEGREE;
static const float stiffness = 19, damping = 0.5f; /* The former in radians a second. */

/* Writes how far each stage is behind the one before. */
static void trail(lp_hair *hair, float root, const lp_swaying *by, float lags[HAIR_STAGES])
{
    float from = hair->root, to = root;
    hair->root = root;
    for (int32_t i = 0; i < HAIR_STAGES; i++) {
        lp_eased *const stage = &hair->stages[i];
        const float before = stage->value;
        if (by)
            sway_along(stage, from, to, by);
        else
            stage->value += to - from;
        lags[i] = soft_limit(stage->value - to, most_lag);
        from = before;
        to = stage->value;
    }
}

static void pose_tail(lope_horse *horse, const lp_swaying *by)
{
    lp_horse_state *const state = &horse->state;
    const lp_frame *const frame = &horse->frame;
    const int32_t count = frame->tail.count;
    const vec3 dock = horse_carry(horse, frame->legs[0].carrier, frame->hips);
    const float *const channels = state->mount.channels;
    /* It keeps hanging as the trunk rears up. */
    const float lift = (channels[CHANNEL_TAIL] + horse->profile.tail_carriage) * frame->tail_droop +
                       0.7f * channels[CHANNEL_REAR];
    const float dock_height =
        state->bob / frame->size + 0.5f * (channels[CHANNEL_CROUP] - channels[CHANNEL_WITHERS] -
                                           channels[CHANNEL_REAR] + channels[CHANNEL_TIP]);
    /* It streams out of a turn, and hangs down in a bank. */
    const float swish =
        channels[CHANNEL_SWISH] - 0.2f * state->now.stride.turn.value * frame->tempo;
    float rises[HAIR_STAGES], swings[HAIR_STAGES];
    trail(&state->tail_lift, 0.5f * lift + 2.2f * soft_limit(dock_height, 0.4f), by, rises);
    /* The hocks are in the way of a tail that trails too far down. */
    for (int32_t i = 0; i < HAIR_STAGES; i++)
        rises[i] = rises[i] < 0 ? soft_limit(rises[i], 0.05f + 0.2f * maxf(lift, 0) +
                                                           0.3f * (1 - frame->tail_droop))
                                : rises[i];
    trail(&state->tail_swing, swish + 1.5f * dock.x / frame->size, by, swings);
    for (int32_t i = 0; i < count; i++) {
        /* The lift is mostly at the root, and each stage bends its own third. */
        const int32_t stage = i * HAIR_STAGES / count;
        const float lagging =
            minf((float)HAIR_STAGES / (float)count, 1) * (i == 0 && count > 2 ? 0.4f : 1);
        const float share = 2 * (float)(count - i) / (float)(count * (count + 1));
        const float aside = swish * share + swings[stage] * lagging;
        horse_turn(horse, frame->tail.first + i,
                   slight_turn(lift * share + rises[stage] * lagging,
                               -aside * (1 - frame->tail_droop), aside * frame->tail_droop));
    }
}

static void pose_mane(lope_horse *horse, const lp_swaying *by)
{
    lp_horse_state *const state = &horse->state;
    const lp_frame *const frame = &horse->frame;
    const float wind = 0.3f * smoothstep(1, 12, state->now.stride.speed.value / frame->tempo);
    float lags[HAIR_STAGES];
    trail(&state->mane,
          2.5f * state->bob / frame->size + 1.2f * state->mount.channels[CHANNEL_NECK], by, lags);
    for (int32_t i = 0; i < frame->mane.count; i++) {
        const float lag = lags[i * HAIR_STAGES / frame->mane.count];
        horse_turn(horse, frame->mane.first + i, slight_turn(0.5f * lag - wind, 0, 0.7f * lag));
    }
}

void lp_horse_pose_hair(lope_horse *horse, float dt)
{
    const lp_swaying swaying = swaying_for(stiffness / horse->frame.tempo, damping, dt);
    pose_tail(horse, dt > 0 ? &swaying : NULL);
    pose_mane(horse, dt > 0 ? &swaying : NULL);
}
