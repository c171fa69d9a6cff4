/* Follows the soles and hips through a clip, in model space and model units. */
#ifndef LP_CHECK_PROBE_H
#define LP_CHECK_PROBE_H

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

typedef struct lp_sole {
    int32_t top, foot; /* Joints. The foot may be LOPE_NONE. */
    lp_sole_point *points;
    int32_t count;
    const lp_sole_point *lowest;
} lp_sole;

typedef struct lp_probe {
    const lope_rig *rig;
    const lope_clip *clip;
    lp_check *check;
    lp_terrain *terrain;
    lope_pose *pose;
    lope_matrix *model;
    lp_sole soles[SIDE_COUNT * MOST_PAIRS];
    bool from_flesh;            /* Otherwise the soles are guessed from the joints. */
    vec3 pelvis, pelvis_before; /* The middle of the legs' tops. */
    float size;                 /* The hip height. */
    float tempo;                /* Multiplies the times that suit the usual person or horse. */
    /* How a clip made in place is meant to move: units and radians a second. */
    vec3 velocity;
    float turn_rate;
} lp_probe;

/* Also chooses the check's sample times. End the probe whatever this returns. */
lope_status lp_probe_begin(const lp_check_def *def, lp_check *check, lp_probe *probe,
                           lope_error *error);
void lp_probe_end(lp_probe *probe);
/* Poses the skeleton alone. */
lope_status lp_probe_pose(lp_probe *probe, int32_t sample, lope_error *error);
/* The soles too. What was current becomes `before`. */
lope_status lp_probe_sample(lp_probe *probe, int32_t sample, lope_error *error);

/* Each fills its part of the check, in this order. */
lope_status lp_check_travel(const lp_check_def *def, lp_probe *probe, lope_error *error);
lope_status lp_check_seam(lp_probe *probe, lope_error *error);
lope_status lp_check_contact(lp_probe *probe, lope_error *error);

/* Slower than this, in units a second, a foot is still whatever the body does. */
static inline float probe_creep(const lp_probe *probe)
{
    return 0.05f * probe->size / probe->tempo;
}

static inline void figure_raise(lp_figure *figure, float value, float time)
{
    if (isnan(figure->value) || value > figure->value) {
        figure->value = value;
        figure->time = time;
    }
}

#endif
