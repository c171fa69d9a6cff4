/* Measures how well a clip's feet hold the ground, and how well it loops. docs/commands/check.md
 * defines each figure. Lengths are shares of hip height, and times are the clip's own. */
#ifndef LP_CHECK_H
#define LP_CHECK_H

#include "io/asset.h"
#include "motion/rig/rig.h"

typedef struct lp_check_def {
    const lope_asset *asset;
    const lope_rig *rig;
    int32_t clip;
    const char *ground; /* As lp_terrain takes it. */
    double speed;       /* Metres a second of the ground under a clip made in place, or NAN. */
} lp_check_def;

/* How it is known that the body moves over the ground. */
typedef enum lp_speed_source {
    TRAVEL_IN_CLIP,
    TRAVEL_GIVEN,
    TRAVEL_STORED,
    TRAVEL_ESTIMATED,
} lp_speed_source;

/* In a loop, `up` is less than `down` for a stance that spans the seam. */
typedef struct lp_stance {
    float down, up;
    bool lands, lifts; /* False where the clip's own start or end cuts it short. */
    float skate, hover;
} lp_stance;

typedef struct lp_foot_report {
    lp_stance *stances;
    int32_t stance_count;
    float *heights; /* Per sample: of the lowest point of the sole. */
    float duty;
} lp_foot_report;

typedef struct lp_measure {
    float value; /* NAN if there was nothing to measure. */
    float limit;
    float time; /* Of the worst moment, or NAN. */
} lp_measure;

typedef enum lp_figure_kind {
    FIGURE_SKATE,
    FIGURE_DRAG,
    FIGURE_PENETRATION,
    FIGURE_HOVER,
    FIGURE_SEAM,
    FIGURE_SEAM_KICK,
    FIGURE_COUNT
} lp_figure_kind;

typedef struct lp_check {
    lp_arena arena;
    float start, step; /* Sample i is at start + i step. */
    int32_t step_count;
    float frame; /* A sixtieth of a second for a person, and longer for a larger rig. */
    lp_speed_source travel;
    float speed; /* Metres a second. */
    bool loops;
    int32_t seam_joint; /* The one that ends furthest from where it began. */
    lp_measure figures[FIGURE_COUNT];
    lp_foot_report feet[SIDE_COUNT * MOST_PAIRS]; /* Left then right, hindmost pair first. */
    int32_t foot_count;
} lp_check;

lope_status lp_check_create(const lp_check_def *def, lp_check **check, lope_error *error);
void lp_check_destroy(lp_check *check);
/* "left", or "hind_left". */
const char *lp_check_foot_name(const lp_check *check, int32_t foot);

static inline float check_time(const lp_check *check, int32_t sample)
{
    return check->start + (float)sample * check->step;
}

#endif
