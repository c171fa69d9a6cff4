/* An animal's frame, measured once from its rig: what its gaits move, and how far each part can. */
#ifndef LP_FRAME_H
#define LP_FRAME_H

#include "motion/gait/gait.h"
#include "motion/gait/poser.h"
#include "motion/horse/jointed.h"

enum {
    STUMP_CORNERS = 6
};

typedef struct lp_leg_frame {
    lp_jointed limb; /* From the top bone to the fetlock. */
    lp_sole sole;
    /* What the whole leg swings from: the top of a shoulder blade, real or imagined, or else the
     * top bone's own joint. */
    vec3 pivot;
    vec3 top, fetlock;
    vec3 pastern; /* From the hoof's joint to the fetlock; zero if they turn as one. */
    vec3 home, moving_home;
    /* With no foot to turn, it stands on the end of its last bone: these, from the fetlock, and
     * their mirror images. */
    vec3 stump[STUMP_CORNERS];
    float length, longest, shortest; /* From the pivot to the fetlock; the first at rest. */
    float fore;                      /* 0 for the hindmost pair, 1 for the foremost. */
    bool upright;                    /* Rather than sprawled. */
    bool swings_blade, has_stump;
    uint32_t name_bit; /* As in lp_channel. */
    /* Handles. */
    int32_t carrier, blade, first_bone, foot, hoof;
} lp_leg_frame;

typedef struct lp_handle_run {
    int32_t first, count;
} lp_handle_run;

typedef struct lp_frame {
    float size;  /* The hip height. */
    float tempo; /* Multiplies the usual horse's speeds and times. */
    int32_t leg_count, handle_count;
    lp_leg_frame legs[MOST_LEGS];
    vec3 hips, shoulders; /* The middles of the end pairs' pivots. */
    float length;         /* Between them, along Z. */
    /* Handles, parents first. The trunk's first is the body. */
    lp_handle_run trunk, neck, tail, mane;
    int32_t head, ears[SIDE_COUNT], saddle;
    float stations[1 +
                   MOST_CHAIN_JOINTS]; /* Of the trunk's: -0.5 at the hips, 0.5 at the shoulders. */
    float neck_rise; /* From 1 for a neck that stands up as a horse's does, to less for a level one.
                      */
    float tail_droop; /* From 1 for a tail that hangs to 0 for one that is level already. */
    lp_handle handles[MOST_HANDLES];
    lp_poser poser;
} lp_frame;

void lp_frame_measure(const lope_rig *rig, lp_frame *frame);

#endif
