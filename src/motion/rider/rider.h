/* A rider is fitted to its horse once. Its pose is then a function of the horse's and of a few
 * springs. Lengths are metres in the horse's character space, unless they say otherwise. */
#ifndef LP_RIDER_H
#define LP_RIDER_H

#include <lope/rider.h>

#include "motion/biped/anatomy.h"
#include "motion/gait/easing.h"
#include "motion/rider/saddle.h"
#include "motion/rider/tack.h"

/* A leg as it lies when the rider sits still on a horse at rest. */
typedef struct lp_leg_fit {
    lp_bones bones;
    vec3 hip; /* From the middle of the hips. */
    vec3 knee, tread;
    vec3 ball;    /* From the ankle, with the foot as it was modelled. */
    quat foot;    /* Its turn, which with no knee is the whole leg's. */
    quat stirrup; /* Likewise. */
    vec3 leather; /* The way that the horse's own hangs. */
} lp_leg_fit;

typedef struct lp_arm_fit {
    lp_bones bones; /* The lower one ends in the fist. */
    bool jointed;
    quat shrug;
    vec3 shoulder; /* From the chest's joint. */
    vec3 fist;     /* From the elbow, with the arm as it was modelled. */
    vec3 hand;     /* Where the fist is carried on a horse at rest. */
    float inward;  /* How far it moves to take both reins. */
    vec3 raised;   /* From the shoulder, with a weapon. */
    float spread;  /* How far out the elbow points: 1 is 45 degrees. */
    vec3 rein;     /* The way that the horse's own runs from the bit. */
} lp_arm_fit;

typedef struct lp_fit {
    float scale; /* From the rider's metres. */
    float hip_height;
    vec3 hips;                  /* The middle of them, seated. */
    vec3 origin;                /* Of the rider's character space. */
    vec3 spine[MOST_SPINE + 1]; /* From the middle of the hips to their joint, and on up. */
    float most_rise;
    float most_fold;     /* Forward against the horse, before the head meets its neck. */
    float crest_slope;   /* How much the hands rise as they go forward. */
    float lowest_hand;   /* Any lower, and they would be in the withers. */
    vec3 neck;           /* On the midline, where the reins pass. */
    float neck_width[2]; /* How far out they pass it, from two hands and from one. */
    lp_leg_fit legs[SIDE_COUNT];
    lp_arm_fit arms[SIDE_COUNT];
} lp_fit;

/* A spring that trails what it is given, so that the difference is the quick part of that. */
typedef struct lp_trend {
    lp_eased slow;
    float last;
} lp_trend;

/* All that changes. It holds no pointers, so saving it is a copy. */
typedef struct lp_rider_state {
    uint64_t fingerprint;
    float tension;    /* As asked. */
    lp_eased contact; /* The same, as it shows. */
    lp_eased attack;  /* 1 with the left arm raised, and -1 with the right. */
    lp_eased sitting, look_yaw, look_pitch;
    lp_trend saddle_height, rein_lengths[SIDE_COUNT];
    vec3 bows[SIDE_COUNT];            /* How far the middle of each rein is from straight. */
    lp_bearing posture[HANDLE_COUNT]; /* Positions are in the rider's own character space. */
    lp_bearing tack[TACK_MOVED];
} lp_rider_state;

struct lope_rider {
    lp_arena arena;
    const lope_rig *rig;
    lope_horse *horse;
    float rest_slack;
    float tempo; /* Scales times; 1 on the usual horse. */
    lope_matrix to_horse_model;
    lope_pose *fists;
    lp_anatomy anatomy;
    lp_saddle saddle;
    lp_tack tack;
    lp_fit fit;
    lp_rider_state state;
};

/* One update's working, handed from the trunk to the limbs. */
typedef struct lp_ride {
    const lp_mount *mount;
    lope_matrix back;      /* The mount's, as a matrix. */
    lp_easing trend, slip; /* Their `dt` is negative to start afresh. */
    float pitch;           /* Of the horse's back, nose down. */
    float neck_up;         /* The sine of the neck's angle against the back, from rest. */
    float rise;            /* Out of the saddle. */
    float shortening;      /* Of the stirrups. */
    vec3 hips;             /* As on a horse at rest. */
    vec3 chest_joint;
    quat chest;
} lp_ride;

/* Returns the quick part of `value`. */
static inline float trend_follow(lp_trend *trend, float value, lp_easing by)
{
    if (by.dt < 0)
        trend->slow = (lp_eased){value, 0};
    else if (by.dt > 1e-4f)
        ease_along(&trend->slow, trend->last, value, by);
    else
        ease(&trend->slow, value, by);
    trend->last = value;
    return value - trend->slow.value;
}

static inline vec3 to_rider_space(const lp_fit *fit, vec3 point)
{
    return v3_scale(v3_sub(point, fit->origin), 1 / fit->scale);
}

static inline float slack_for(const lope_rider *rider, float tension)
{
    return maxf(0.01f, rider->rest_slack * (1 - tension));
}

/* fit.c: `scale` is the def's. */
lope_status lp_rider_fit(lope_rider *rider, float scale, const lope_allocator *allocator,
                         lope_error *error);
/* fit_legs.c: also settles how high the hips sit. */
void lp_rider_fit_legs(lope_rider *rider);

/* balance.c, legs.c and reins.c, in the order that they run. */
void lp_rider_balance(lope_rider *rider, lp_ride *ride);
void lp_rider_place_legs(lope_rider *rider, const lp_ride *ride);
void lp_rider_take_reins(lope_rider *rider, const lp_ride *ride);

/* update.c: `dt` is negative to start afresh. */
void lp_rider_step(lope_rider *rider, const lope_rider_input *input, float dt);

#endif
