/* What a baked character is told to do, and when. Metres, seconds and radians. */
#ifndef LP_SCRIPT_H
#define LP_SCRIPT_H

#include <lope/rig.h>

/* The most that may be asked for, as people type it. A rig's size limits speed further. */
#define LP_MOST_SECONDS 3600.0
#define LP_MOST_SPEED 1000.0
#define LP_MOST_TURN_DEGREES 1440.0

typedef enum lp_cue_kind {
    CUE_SPEED,      /* Speed. */
    CUE_TURN_RATE,  /* Rate, to the left. */
    CUE_GAIT,       /* The gait. */
    CUE_STRAFE,     /* Distance, to the left. */
    CUE_JUMP,       /* Height and distance. */
    CUE_HIT,        /* Where it comes from, to the left of ahead; and the speed that it gives. */
    CUE_ACCELERATE, /* Speed to add. */
    CUE_DECELERATE, /* Speed to take off. */
    CUE_LEAD,       /* The side. */
    CUE_TURN,       /* Angle, to the left; and banking. */
    CUE_KICK,       /* The action, and its strength. */
    CUE_RIDER,      /* The part of its state, and the value. */
    CUE_ACTION,     /* The action, and its strength. */
} lp_cue_kind;

typedef enum lp_rider_cue {
    RIDER_ATTACK,
    RIDER_TARGET,
    RIDER_SIT,
    RIDER_SPEED
} lp_rider_cue;

typedef struct lp_cue {
    const char *text; /* For messages. */
    double time;
    lp_cue_kind kind;
    int32_t choice; /* The gait, side, action or part. */
    double values[2];
} lp_cue;

typedef struct lp_script {
    int32_t gait; /* Of the vocabulary's. */
    double speed; /* Negative: the gait's usual one. */
    double turn_rate;
    double direction;   /* Of a biped's travel, to the left of the gait's own. */
    double walk_factor; /* A biped's. Negative: the gait's own. */
    lope_side lead;     /* An animal's. */
    lope_side aside;    /* An animal steps this way without end. */
    const lp_cue *cues; /* In order of time. */
    int32_t cue_count;
} lp_script;

typedef struct lp_word_list {
    const char *const *names;
    int32_t count;
} lp_word_list;

/* The words that one character understands. */
typedef struct lp_vocabulary {
    bool animal;
    lp_word_list gaits, actions;
} lp_vocabulary;

/* Steady, straight and at the usual speed. */
lp_script lp_script_of(int32_t gait);

/* Both give LOPE_ERROR_ARGUMENT for text that they cannot use, and say what the character can. */
lope_status lp_gait_find(const lp_vocabulary *known, const char *name, int32_t *gait,
                         lope_error *error);
/* Reads "SECONDS:COMMAND". The cue keeps `text`. */
lope_status lp_cue_parse(const lp_vocabulary *known, const char *text, lp_cue *cue,
                         lope_error *error);
/* Cues of one time keep their order. */
void lp_cues_sort(lp_cue *cues, int32_t count);

/* Writes the likes of "a, b and c", cut short if need be. Leaves out names that are NULL. */
void lp_words_list(lp_word_list words, const char *last_joint, char *text, size_t size);

#endif
