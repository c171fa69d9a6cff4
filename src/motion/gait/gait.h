/* The gait engine: plans footsteps for any number of legs from a table of phases and duties.
 * It knows where feet go and when. What hangs above them is the animal's business. */
#ifndef LP_GAIT_H
#define LP_GAIT_H

#include "motion/gait/travel.h"

enum {
    MOST_LEGS = 8
};

/* A whole cycle is 2^32, so phases wrap exactly and a touchdown is an overflow. */
typedef uint32_t lp_phase;

static inline float phase_to_float(lp_phase phase)
{
    return (float)(phase >> 8U) * 0x1p-24f;
}
/* For a share of a cycle from -1 to 1. */
static inline lp_phase phase_from_float(float share)
{
    return (lp_phase)(int64_t)(share * 0x1p32f);
}

typedef struct lp_leg_plan {
    const lp_sole *sole;
    lp_phase touchdown; /* If it changes, the leg gets there by longer or shorter swings. */
    float duty;         /* The share of a cycle that it is down. */
    vec3 home;          /* Where it stands, in the body's frame. */
    float yaw;          /* Which way it points, likewise. */
} lp_leg_plan;

/* What the animal asks for now. It may change smoothly from one step to the next. */
typedef struct lp_gait_plan {
    int32_t leg_count;
    float cadence;       /* Cycles a second that the pace calls for. */
    float lead;          /* The share of a stance that a foot spends ahead of its home. */
    float reach;         /* How far behind its home a foot can stay. */
    float longest_swing; /* Seconds: feet do not hang in the air when the pace drops. */
    float quickest;      /* The most cycles a second that hurrying may bring it to. */
    float late_swing;    /* 0 to 0.1: how long a foot lingers behind before it comes through. */
    /* The cycles that a swing may last, to bring a leg to its touchdown. With 0 for both, legs
     * keep the touchdowns that they were seated with. */
    float fewest_cycles, most_cycles;
    bool resting; /* The body has stopped: step only to bring the feet home. */
    bool sparing; /* At rest, a foot that is home lets its turn pass. */
    lp_leg_plan legs[MOST_LEGS];
} lp_gait_plan;

/* An arch over whatever lies between two footholds. */
typedef struct lp_clearance {
    float height;
    float up_by, down_from; /* Shares of the swing. */
} lp_clearance;

typedef struct lp_leg {
    lp_foothold now;        /* Where it is planted, or the spot that it is swinging over. */
    lp_foothold from, goal; /* Where it last left, and where it will land. */
    lp_anchor anchor;
    vec3 wish;  /* The goal, before the ground had its say. */
    vec3 nudge; /* From the wish to the goal, when it was last fitted. */

    lp_clearance clearance, wanted_clearance;
    lp_phase touchdown; /* As it really is. */
    lp_phase lifted_at; /* Of the leg's own cycle, which starts at touchdown. */
    float head_start;   /* The share of its swing that was done by then, if it was retimed. */
    float late_swing;
    float phase, swing; /* Shares of its cycle and of its swing. */
    bool swinging;
    bool uneven; /* An edge is in this step's way, so its goal is fixed early. */
} lp_leg;

typedef struct lp_gait {
    lp_phase phase;
    float cadence; /* As it really is, with any hurrying or settling. */
    float hurry;   /* Cycles a second added so that no foot is left behind. */
    float stirred; /* How far it has moved since it last stood quite still. */
    bool standing;
    lp_leg legs[MOST_LEGS];
} lp_gait;

/* When in a step each leg landed, as a share of it; negative for those that did not. */
typedef struct lp_landings {
    float share[MOST_LEGS];
} lp_landings;

/* Puts every foot where steady travel at this phase would have it. */
void lp_gait_seat(lp_gait *gait, const lp_gait_plan *plan, const lp_travel *travel,
                  const lp_ground_view *view);
/* Call when the origin has moved by `shift`, to leave the feet where they were in the world. */
void lp_gait_rebase(lp_gait *gait, int32_t leg_count, vec3 shift);
void lp_leg_carry(lp_leg *leg, const lp_carry *carry, lope_point origin);
/* Moves feet with the platforms that they are on. */
void lp_gait_ride(lp_gait *gait, int32_t leg_count, const lp_ground_view *view);
/* For a step of a small share of a cycle, after the travel's. */
lp_landings lp_gait_step(lp_gait *gait, const lp_gait_plan *plan, const lp_travel *travel,
                         const lp_ground_view *view, float dt);
/* Makes a leg next land in `cycles`, over 0 and up to 1, without moving its foot. */
void lp_gait_retime(lp_gait *gait, int32_t leg, float cycles);
/* Lines up the legs of a standing gait, to lift in their order as soon as it sets off. */
void lp_gait_line_up(lp_gait *gait, const lp_gait_plan *plan);
/* In the air: runs on to the next touchdown and waits there. */
void lp_gait_coast(lp_gait *gait, const lp_gait_plan *plan, float dt);

#endif
