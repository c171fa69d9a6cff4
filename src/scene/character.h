/* A biped, a horse or a rider on a branch. It has a skeleton of its own: a frame, which stands the
 * branch upright over the origin, and then the branch's nodes. */
#ifndef LP_CHARACTER_H
#define LP_CHARACTER_H

#include "motion/rig/roles.h"
#include "scene/scene.h"

/* The scene is a biped's host, and so does its travelling and jumping. */
typedef struct lp_walker {
    lp_place place;
    lp_course course;
    double take_off, landing; /* On the scene's clock. */
    double climb;             /* Metres a second, at take-off. */
    float walk_factor;        /* As in lope_biped_input. */
    double cue;               /* When `cue_speed` is asked for; 0 for never. A stop is abrupt. */
    float cue_speed;
} lp_walker;

/* A biped that is shown at one moment of its cycle, and does not move. */
typedef struct lp_pose_lock {
    bool on;
    lope_style style;
    float walk_factor, phase;
} lp_pose_lock;

/* What was settled by hand about a rig. Joints are the scene's. */
typedef struct lp_corrections {
    lope_role_choice choices[MOST_ROLES];
    int32_t count;
    lope_vec3 forward; /* Or zero. */
} lp_corrections;

/* In the scene's space, as of its last update. */
typedef struct lp_foot_place {
    lope_vec3 at, ahead;        /* On the ground below it, and the way that it points. */
    lope_vec3 goal, goal_ahead; /* Where it will land. */
    bool down, planned;         /* Only a swinging foot of the gait engine has a goal. */
} lp_foot_place;

struct lp_character {
    lp_arena arena;
    int32_t node;
    lope_skeleton *skeleton;
    lope_rig *rig;
    lp_corrections corrections;
    lope_pose *pose;
    lope_vec3 origin; /* Of its own model space, in the scene's. */
    lope_ground_fn *ground;
    void *user;
    lope_style style;
    float speed, turn_rate; /* As last steered. */

    lope_biped *biped;
    lp_walker walker;
    lp_pose_lock lock;

    lope_horse *horse;
    const lope_moves *moves;   /* NULL for the usual. */
    lp_character *first_rider; /* One that is off may still be listed. */

    lope_rider *rider;
    lope_rider_input input;
    lp_character *mount, *next_rider;
};

/* character_rig.c: fills in the skeleton, the rig, the pose and the origin. */
lope_status lp_character_survey(const lope_scene *scene, lp_character *character,
                                const lope_rig_def *evidence, lope_error *error);

/* character.c */
void lp_character_destroy(lp_character *character);
lp_scene_driver *lp_character_driver(const lope_scene *scene, const lp_character *character);
/* Whether it, and the horse that it may ride, are on. */
bool lp_character_active(const lope_scene *scene, const lp_character *character);

/* character_motion.c */
void lp_character_start(lp_character *character);
lp_place lp_character_place(const lp_character *character);
/* Puts a biped or a horse on the ground somewhere else. It keeps its pace. */
void lp_character_move(lp_character *character, lp_place place);
/* From its own model space to the scene's. */
lope_matrix lp_character_to_scene(const lope_scene *scene, const lp_character *character);
void lp_character_advance(lope_scene *scene, lp_scene_driver *driver, double until);
void lp_character_apply(lope_scene *scene, lp_scene_driver *driver);
void lp_character_seat(lope_scene *scene, lp_scene_driver *driver);

/* character_lock.c: poses a biped as its lock says. */
lope_status lp_character_pose_locked(lp_character *character, const lope_tuning *tuning,
                                     lope_error *error);

/* character_feet.c: left then right, hindmost pair first. Returns how many; a rider has none. */
int32_t lp_character_feet(const lope_scene *scene, const lp_character *character,
                          lp_foot_place feet[SIDE_COUNT * MOST_PAIRS]);

/* The scene's node for a joint of its own skeleton, which may be LOPE_NONE. */
static inline int32_t character_node(const lope_scene *scene, const lp_character *character,
                                     int32_t joint)
{
    return joint > 0 ? branch_of(scene, character->node).joints[joint - 1] : LOPE_NONE;
}

#endif
