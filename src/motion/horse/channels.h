/* What the curves of a gait or an action can move. Lengths are in hip heights. */
#ifndef LP_CHANNELS_H
#define LP_CHANNELS_H

#include <lope/base.h>

/* Each is X(ID, name, is an angle, changes sign in the mirror). */
#define LP_BODY_CHANNELS(X)                                                                        \
    X(CROUP, "croup", false, false)      /* Up. */                                                 \
    X(WITHERS, "withers", false, false)  /* Up. */                                                 \
    X(SHIFT, "shift", false, false)      /* Forward. */                                            \
    X(SWAY, "sway", false, true)         /* To the left. */                                        \
    X(REAR, "rear", true, false)         /* Nose up, about the hips. */                            \
    X(TIP, "tip", true, false)           /* Nose down, about the shoulders. */                     \
    X(ROLL, "roll", true, true)          /* Of the pelvis, left side down. */                      \
    X(ARCH, "arch", true, false)         /* The back rounds, from end to end. */                   \
    X(BEND, "bend", true, true)          /* The spine curves to the left. */                       \
    X(NECK, "neck", true, false)         /* Up, against the trunk. */                              \
    X(HEAD, "head", true, false)         /* Nose up, against the neck. */                          \
    X(LOOK, "look", true, true)          /* Neck and head to the left. */                          \
    X(TAIL, "tail", true, false)         /* Up. */                                                 \
    X(SWISH, "swish", true, true)        /* The tail, to the left. */                              \
    X(LEFT_EAR, "left_ear", true, false) /* Forward. */                                            \
    X(RIGHT_EAR, "right_ear", true, false)                                                         \
    X(RIDER_LEAN, "rider.lean", true, false)    /* The trunk, forward from upright. */             \
    X(RIDER_RISE, "rider.rise", false, false)   /* Out of the saddle. */                           \
    X(RIDER_HANDS, "rider.hands", false, false) /* Forward, up the neck. */                        \
    X(RIDER_POST, "rider.post", false, false)   /* From 0 to 1, the top of a rising trot. */       \
    X(RIDER_LEGS, "rider.legs", true, false)    /* The stirrups, forward. */                       \
    X(RIDER_ROLL, "rider.roll", true, true)     /* The hips, left side down. */

/* For actions only, after the legs' name, as in "front.fold" or "hind_left.step". */
#define LP_LEG_CHANNELS(X)                                                                         \
    X(CARRY, "carry", false, false) /* From 0, stepping or standing, to 1, placed by the next. */  \
    X(REACH, "reach", true, false)  /* Forward, against the trunk. */                              \
    X(FOLD, "fold", false, false)   /* The share of its length by which it shortens. */            \
    X(CURL, "curl", true, false)    /* The hoof, backward against the cannon. */                   \
    X(STEP, "step", false, false)   /* A standing hoof steps forward by this. */

#define LP_BODY_CHANNEL_ID(id, name, angle, sided) CHANNEL_##id,
#define LP_LEG_CHANNEL_ID(id, name, angle, sided) LEG_##id,
typedef enum lp_body_channel {
    LP_BODY_CHANNELS(LP_BODY_CHANNEL_ID) BODY_CHANNELS
} lp_body_channel;
typedef enum lp_leg_channel {
    LP_LEG_CHANNELS(LP_LEG_CHANNEL_ID) LEG_CHANNELS
} lp_leg_channel;

typedef struct lp_channel {
    int32_t index; /* An lp_leg_channel if it has legs, or else an lp_body_channel. */
    /* A bit for each of the hind, middle, second middle and front pairs' left and right. */
    uint32_t legs;
    bool angle;
} lp_channel;

/* False if there is no such channel. */
bool lp_channel_find(const char *name, lp_channel *channel);

#endif
