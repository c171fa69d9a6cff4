/* The planter works in metres along the world's axes, from an origin that follows the model:
 * the point where the rest pose's floor meets the middle of the character. */
#ifndef LP_PLANTER_H
#define LP_PLANTER_H

#include <lope/planter.h>

#include "motion/gait/easing.h"
#include "motion/gait/footing.h"
#include "motion/reach.h"

enum {
    OUTLINE_CAPACITY = 28
};

/* The vertices of a foot that can be its lowest, at rest in character space. */
typedef struct lp_outline {
    lp_flesh points[OUTLINE_CAPACITY];
    int32_t count;
} lp_outline;

/* A leg as the clip has it. Heights are above the clip's floor. */
typedef struct lp_clip_leg {
    vec3 points[OUTLINE_CAPACITY];
    vec3 hip, ankle;
    vec3 anchor;   /* On the floor, below the middle of the sole. */
    vec3 across;   /* The foot's own left. */
    float lowest;  /* Of the points. */
    float longest; /* From hip to ankle: nearly straight, or straighter if the clip is. */
    int32_t count;
} lp_clip_leg;

/* How a foot differs from the clip's. It stands on a plane through its shifted anchor. */
typedef struct lp_planted_foot {
    lp_clip_leg clip; /* As of the last step. */
    lp_eased shift_x, shift_z, height, yaw;
    vec3 gradient; /* Of the plane: its rise per metre along X and Z. */
    float contact; /* 0 to 1: how surely the clip has the foot down. */
    float press;   /* Contact, eased. */
    float skim;    /* The least height of its sole, which is 0 while down. */
    /* A swing is expected to go as the last did. */
    bool swinging;
    float swung, swing_seconds;
    float landing_lead; /* How far ahead of the body it lands. */
    float nudge;        /* Along the way, to land on one tread. */
    vec3 landing;       /* The anchor's, nudged, on the ground. */
} lp_planted_foot;

/* What both feet share during one step. */
typedef struct lp_planter_scene {
    lp_world world;
    lope_point origin;
    vec3 body;     /* On the host's level. */
    vec3 velocity; /* Level, and relative to the platform. */
    float size;    /* Hip height. */
    float tempo;   /* Seconds in this rig's equivalent of a human's second. */
} lp_planter_scene;

struct lope_planter {
    lp_arena arena;
    const lope_rig *rig;
    lp_outline outlines[SIDE_COUNT];
    float foot_lengths[SIDE_COUNT];
    vec3 knee_hinges[SIDE_COUNT];
    bool stiff; /* A leg has no knee, so only the hips can move. */

    /* From here on is the state that is saved, all but the scene's world. */
    uint64_t fingerprint;
    bool placed;
    lp_planter_scene scene;
    lp_anchor platform;
    lp_planted_foot feet[SIDE_COUNT];
    lp_clip_leg earlier[SIDE_COUNT]; /* The clip's legs an update before the feet's. */
    float earlier_seconds;           /* 0 if there was none. */
    lp_eased pelvis;                 /* Its height, less the clip's. */
    lp_eased weight;
};

typedef struct lp_spot {
    float height;
    vec3 gradient;
    uint64_t platform;
    bool found;
} lp_spot;

void lp_planter_find_outline(const lope_rig *rig, const lp_limb *leg, lp_outline *outline);
void lp_planter_read_leg(const lope_rig *rig, const lope_pose *pose, const lp_limb *leg,
                         const lp_outline *outline, sine_cosine yaw, lp_clip_leg *clip);
/* A weighted sum of three legs. */
void lp_planter_mix_legs(const lp_clip_leg legs[3], vec3 weights, lp_clip_leg *mix);

/* Ground that is missing, or too far up or down to step on, counts as level with the body. */
lp_spot lp_planter_probe(const lp_planter_scene *scene, vec3 at);
/* How far along `way` to move a foot, `length` long and centred on `at`, so that it rests on one
 * tread. Of moves that are about as good, takes the one nearest `before`. */
float lp_planter_fit_tread(const lp_planter_scene *scene, vec3 at, vec3 way, float length,
                           float before);

/* Puts the foot on the ground under the clip's, keeping what it has learnt of the gait. */
void lp_planter_replant(lp_planted_foot *foot, const lp_planter_scene *scene,
                        const lp_clip_leg *clip);
void lp_planter_step_foot(lp_planted_foot *foot, const lp_planter_scene *scene,
                          const lp_clip_leg *clip, float dt);
/* Foresees where a swinging foot will land. */
void lp_planter_aim_foot(lp_planted_foot *foot, const lp_planter_scene *scene, float length);
/* From the clip's foot to the planted one. */
lope_transform lp_planter_foot_move(const lp_planted_foot *foot);

/* The most that the hips can rise from the clip's and still leave the leg at `ankle`. Rather than
 * crouch deeply for a foot that is far out, they let it fall short. */
float lp_planter_reach_ceiling(const lp_clip_leg *clip, vec3 ankle);
/* A foot in the air may trail behind its goal, so it binds the hips less. */
float lp_planter_slack(const lp_planted_foot *foot);
/* `yaw` is from character space to the world's axes. */
void lp_planter_write_pose(const lope_planter *planter, lope_pose *pose, sine_cosine yaw,
                           float weight);

static inline vec3 planter_moved(const lope_transform *move, vec3 point)
{
    return v3_add(quat_rotate(move->rotation, point), move->translation);
}

#endif
