/* A take is a stretch of recorded motion: poses, and apart from them the travel. */
#ifndef LP_TAKE_H
#define LP_TAKE_H

#include <lope/clip.h>

#include "io/bake/host.h"

typedef struct lp_take_key {
    float time;
    bool foot_down[MOST_STAGE_LEGS];
    lp_place place; /* From the first key's spot and heading. */
    lope_transform *joints;
} lp_take_key;

typedef struct lp_take {
    const char *motion; /* What it shows, such as "walk". */
    const char *name;
    lp_take_key *keys;
    lope_event *events;
    const lp_fence *fences; /* At the host's times, which are `start` later than the take's. */
    double start;
    int32_t key_count, event_count, joint_count;
    bool loop;
    /* Means over the take as it plays, in metres, seconds and radians. */
    lp_course course;
    double speed;
} lp_take;

typedef struct lp_take_timing {
    double seconds;  /* To record. */
    double interval; /* Between keys; the last may come sooner. */
    double duration; /* That the seconds are to take when played. */
    bool cycle;      /* The motion before and after is the same. */
} lp_take_timing;

/* Records from the host's present on. */
lope_status lp_take_record(lp_take *take, lp_host *host, lp_take_timing timing, lope_error *error);

/* The furthest that a joint ends from where it began, without travel, in hip heights. */
float lp_take_seam(const lp_take *take, const lp_stage *stage);
/* Makes the last pose the first, spreading the difference over the take. */
void lp_take_close(lp_take *take);
/* Of `per_frame` keys a frame, a power of two, keeps the fewest that hold planted feet still. */
void lp_take_thin(lp_take *take, const lp_stage *stage, int32_t per_frame);

static inline float take_duration(const lp_take *take)
{
    return take->keys[take->key_count - 1].time;
}

#endif
