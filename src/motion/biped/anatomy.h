/* A biped's build, measured once from its rig, in character space. */
#ifndef LP_ANATOMY_H
#define LP_ANATOMY_H

#include "motion/gait/limb.h"
#include "motion/gait/poser.h"
#include "motion/gait/sole.h"

enum {
    MOST_SPINE = 4,
    MOST_NECK = 2
};

/* A limb's handle is its left one plus the side. */
typedef enum lp_biped_handle {
    HANDLE_HIPS = 0,
    HANDLE_THIGH = 1,
    HANDLE_SHIN = HANDLE_THIGH + SIDE_COUNT,
    HANDLE_FOOT = HANDLE_SHIN + SIDE_COUNT,
    HANDLE_TOE = HANDLE_FOOT + SIDE_COUNT,
    HANDLE_UPPER_ARM = HANDLE_TOE + SIDE_COUNT,
    HANDLE_FOREARM = HANDLE_UPPER_ARM + SIDE_COUNT,
    HANDLE_CLAVICLE = HANDLE_FOREARM + SIDE_COUNT,
    HANDLE_HEAD = HANDLE_CLAVICLE + SIDE_COUNT,
    HANDLE_NECK,
    HANDLE_SPINE = HANDLE_NECK + MOST_NECK,
    HANDLE_COUNT = HANDLE_SPINE + MOST_SPINE,
} lp_biped_handle;

typedef struct lp_leg_anatomy {
    vec3 hip; /* From the middle of the hips. */
    lp_bones bones;
    /* With no knee, the whole leg is its foot, and rolls about the hip. */
    lp_sole sole;
} lp_leg_anatomy;

typedef struct lp_arm_anatomy {
    lp_bones bones;
    float shrug; /* How far the collarbone drops when the arm is lowered, in radians. */
} lp_arm_anatomy;

typedef struct lp_anatomy {
    lp_poser poser;
    lp_handle handles[HANDLE_COUNT];
    int32_t spine_count, neck_count;
    lp_leg_anatomy legs[SIDE_COUNT];
    lp_arm_anatomy arms[SIDE_COUNT];
    int32_t shorter_leg; /* The side that strides are fitted to. */
    bool has_knees;
    float hip_height;
    /* The hip height of a human with legs this long; it scales every length of the gait. */
    float size;
    float tempo;                         /* Scales times and speeds; 1 for a human. */
    float standing_knee;                 /* Flexion. */
    float standing_width, walking_width; /* From the midline to a foot. */
    float roll;   /* The share of a human's heel-to-toe pitch that suits these feet. */
    float stride; /* The share of a human's stride that they allow. */
    float walking_spread,
        running_spread; /* The angles out at which swinging arms clear the body. */
    vec3 eyes;
} lp_anatomy;

void lp_anatomy_measure(const lope_rig *rig, lp_anatomy *anatomy);

/* The mean distance of a joint's flesh from the line between it and `end`. */
float lp_bone_thickness(const lope_rig *rig, int32_t joint, vec3 end);

/* Sets the two spreads, once the arms are measured. */
void lp_arms_fit(const lope_rig *rig, lp_anatomy *anatomy);

typedef struct lp_arm_pose {
    float swing, spread, turn_in, elbow;
} lp_arm_pose;

/* A runner's hands come in towards the breastbone, if the body is slim enough to allow it. */
static inline float arm_turn_in(float run, float swing, float spread)
{
    return (lerpf(5, 15, run) * LP_DEGREE + 0.3f * run * swing) *
           smoothstep(30 * LP_DEGREE, 12 * LP_DEGREE, spread);
}

/* In the chest's frame. */
typedef struct lp_arm_frames {
    quat upper, lower;
} lp_arm_frames;

/* Turns in about the bone, spreads, and then swings. */
static inline lp_arm_frames arm_frames(const lp_arm_pose *pose, int32_t side)
{
    sine_cosine half[4];
    half_angles(-pose->swing, -side_sign(side) * pose->turn_in, side_sign(side) * pose->spread,
                -pose->elbow, half);
    const sine_cosine y = half[1], z = half[2];
    const quat hanging = {-z.sin * y.sin, z.cos * y.sin, z.sin * y.cos, z.cos * y.cos};
    const quat upper = quat_mul((quat){half[0].sin, 0, 0, half[0].cos}, hanging);
    return (lp_arm_frames){upper, quat_mul(upper, (quat){half[3].sin, 0, 0, half[3].cos})};
}

/* Curls the fingers of a pose that is at rest: 0 is open and 1 a loose fist. */
void lp_hands_curl(const lope_rig *rig, float curl, lp_pose_block *blocks);

#endif
