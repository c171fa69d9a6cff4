/* What a baked character is told to do, and when. Metres, seconds and radians. */
#ifndef LP_SCRIPT_H
#define LP_SCRIPT_H

#include <lope/base.h>

/* The most that may be asked for, as people type it. A rig's size limits speed further. */
#define LP_MOST_SECONDS 3600.0
#define LP_MOST_SPEED 1000.0
#define LP_MOST_TURN_DEGREES 1440.0

typedef struct lp_named_gait {
    const char *name;
    float speed;       /* The usual, at a hip height of 0.9 m. */
    float walk_factor; /* Or LOPE_BY_SPEED. */
    bool backward;
    bool any_speed; /* A change to it keeps the speed as it is. */
} lp_named_gait;

typedef enum lp_cue_kind {
    CUE_SPEED,     /* Speed. */
    CUE_TURN_RATE, /* Rate, to the left. */
    CUE_GAIT,
    CUE_STRAFE, /* Distance, to the left. */
    CUE_JUMP,   /* Height and distance. */
    CUE_HIT,    /* Where it comes from, to the left of ahead; and the speed that it gives. */
} lp_cue_kind;

typedef struct lp_cue {
    const char *text; /* For messages. */
    double time;
    lp_cue_kind kind;
    const lp_named_gait *gait;
    double values[2];
} lp_cue;

typedef struct lp_script {
    const lp_named_gait *gait;
    double speed; /* Negative: the gait's usual one. */
    double turn_rate;
    double direction; /* Of travel, to the left of the gait's own. */
    float walk_factor;
    const lp_cue *cues; /* In order of time. */
    int32_t cue_count;
} lp_script;

/* Steady, straight and at the usual speed. */
lp_script lp_script_of(const lp_named_gait *gait);

/* Both give LOPE_ERROR_ARGUMENT for text that they cannot use. */
lope_status lp_named_gait_find(const char *name, const lp_named_gait **gait, lope_error *error);
/* Reads "SECONDS:COMMAND". The cue keeps `text`. */
lope_status lp_cue_parse(const char *text, lp_cue *cue, lope_error *error);
/* Cues of one time keep their order. */
void lp_cues_sort(lp_cue *cues, int32_t count);

#endif
