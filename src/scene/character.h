/* A biped, a horse or a rider on a branch. It has a skeleton of its own: a frame, which stands the
 * branch upright over the origin, and then the branch's nodes. */
#ifndef LP_CHARACTER_H
#define LP_CHARACTER_H

#include "scene/scene.h"

/* The scene is a biped's host, and so does its travelling and jumping. */
typedef struct lp_walker {
    lp_place place;
    lp_course course;
    double take_off, landing; /* On the scene's clock. */
    double climb;             /* Metres a second, at take-off. */
} lp_walker;

struct lp_character {
    lp_arena arena;
    int32_t node;
    lope_skeleton *skeleton;
    lope_rig *rig;
    lope_pose *pose;
    lope_vec3 origin; /* Of its own model space, in the scene's. */
    lope_ground_fn *ground;
    void *user;
    lope_style style;
    float speed, turn_rate; /* As last steered. */

    lope_biped *biped;
    lp_walker walker;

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
void lp_character_advance(lope_scene *scene, lp_scene_driver *driver, double until);
void lp_character_apply(lope_scene *scene, lp_scene_driver *driver);
void lp_character_seat(lope_scene *scene, lp_scene_driver *driver);

#endif
