/* Follows the soles and hips through a clip, in model space and model units. */
#ifndef LP_CHECKER_H
#define LP_CHECKER_H

#include "base/matrix.h"
#include "io/check/check.h"
#include "io/terrain.h"

typedef struct lp_sole_point {
    int32_t joint;
    vec3 local;
    vec3 place, before; /* At this sample and the one before. */
    vec3 normal;        /* Of the ground below it. */
    float height, height_before;
} lp_sole_point;

typedef struct lp_sole_points {
    int32_t top, foot; /* Joints. The foot may be LOPE_NONE. */
    lp_sole_point *points;
    int32_t count;
    const lp_sole_point *lowest;
} lp_sole_points;

typedef struct lp_checker {
    const lope_rig *rig;
    const lope_clip *clip;
    lp_check *check;
    lp_terrain *terrain;
    lope_pose *pose;
    lope_matrix *model;
    lp_sole_points soles[SIDE_COUNT * MOST_PAIRS];
    bool from_flesh;            /* Otherwise the soles are guessed from the joints. */
    vec3 pelvis, pelvis_before; /* The middle of the legs' tops. */
    float size;                 /* The hip height. */
    float tempo;                /* Multiplies the times that suit the usual person or horse. */
    /* How a clip made in place is meant to move: units and radians a second. */
    vec3 velocity;
    float turn_rate;
} lp_checker;

/* Also chooses the check's sample times. End the checker whatever this returns. */
lope_status lp_checker_begin(const lp_check_def *def, lp_check *check, lp_checker *checker,
                             lope_error *error);
void lp_checker_end(lp_checker *checker);
/* Poses the skeleton alone. */
lope_status lp_checker_pose(lp_checker *checker, int32_t sample, lope_error *error);
/* The soles too. What was current becomes `before`. */
lope_status lp_checker_sample(lp_checker *checker, int32_t sample, lope_error *error);

/* Each fills its part of the check, in this order. */
lope_status lp_check_travel(const lp_check_def *def, lp_checker *checker, lope_error *error);
lope_status lp_check_seam(lp_checker *checker, lope_error *error);
lope_status lp_check_contact(lp_checker *checker, lope_error *error);

/* Slower than this, in units a second, a foot is still whatever the body does. */
static inline float checker_creep(const lp_checker *checker)
{
    return 0.05f * checker->size / checker->tempo;
}

static inline void figure_raise(lp_measure *figure, float value, float time)
{
    if (isnan(figure->value) || value > figure->value) {
        figure->value = value;
        figure->time = time;
    }
}

#endif
