/* The steps towards a rest pose. Each changes the joints' `rest`, and only what a channel can. */
#ifndef LP_BVH_REST_H
#define LP_BVH_REST_H

#include "io/bvh/capture.h"
#include "motion/rig/rig.h"

/* Frames spread over the take, in model space. */
typedef struct lp_bvh_sample {
    lp_bvh_place *places;
    int32_t frame;
    float lowest;
    bool upright;  /* Its hips are nearly as high above its lowest joint as they ever are. */
    quat unheaded; /* Turns it about +Y to face as the tallest sample does. */
} lp_bvh_sample;

typedef struct lp_bvh_study {
    lp_bvh_capture *capture;
    lp_bvh_sample *samples;
    int32_t sample_count, tallest;
    lp_bvh_place *places; /* Of the rest pose so far. */
} lp_bvh_study;

/* study.c. A failure to allocate sticks in the capture's arena. */
lp_bvh_study lp_bvh_study_of(lp_bvh_capture *capture);
float lp_bvh_lowest(const lp_bvh_capture *capture, const lp_bvh_place *places);
/* Whether the bones, seen from the hips, lie in the zero pose roughly as they do in motion. */
bool lp_bvh_zero_pose_is_lifelike(const lp_bvh_study *study);
/* Which way is up in the hips' own axes, on average. */
vec3 lp_bvh_usual_up(const lp_bvh_study *study);
/* Over the upright samples in which the joint `low` is within `slack` of its lowest. */
quat lp_bvh_usual_rotation(const lp_bvh_study *study, int32_t joint, int32_t low, float slack);
/* The height of the lowest joint while the body is on the floor. */
float lp_bvh_floor(const lp_bvh_study *study, float size);

/* straighten.c. These keep the study's places current. */
/* A biped, upright on straight legs, as in a T pose or an A pose. */
bool lp_bvh_stands_to_attention(const lp_bvh_study *study, const lope_rig *rig);
void lp_bvh_face_forward(lp_bvh_study *study, const lope_rig *rig);
void lp_bvh_close_legs(lp_bvh_study *study, const lope_rig *rig);
/* From a biped's usual pose to a T pose. */
void lp_bvh_straighten(lp_bvh_study *study, const lope_rig *rig);
/* Turns a joint, with all that hangs from it, in model space. */
void lp_bvh_turn(lp_bvh_study *study, int32_t joint, quat turn);

#endif
