/* A host that takes a biped along a course. Courses are a human's, and scale with the rig. */
#ifndef OUTING_H
#define OUTING_H

#include <stdio.h>
#include <stdlib.h>

#include <lope/biped.h>

#include "support/actor_io.h"

typedef struct pace_key {
    float time, speed;
} pace_key;

typedef struct course {
    const char *name;
    pace_key paces[6]; /* Joined by straight lines; the last holds. */
    float jitter;      /* Of the speed, seven times a second. */
    float bearing;     /* Degrees from the facing to the travel, to the left. */
    float facing;      /* Degrees, at the start. */
    float turn_rate;   /* Degrees a second. */
    world world;
    /* The limits that docs/api/bipeds.md states as looser than usual. 0 counts as 1. */
    float pop_slack;     /* Multiplies the limit on pops. */
    float cartoon_slack; /* Multiplies every limit for a cartoon. */
    bool no_cartoons;    /* Their feet do not fit this ground at all. */
} course;

typedef struct outing {
    actor *actor;
    course course;
    world world;
    stand stand;
    lope_biped *biped;
    lope_biped_input input;
    float dt; /* A human's 60 Hz. */
    snapshot now;
} outing;

#define UP_TO(speed) .paces = {{0, 0}, {0.2f, 0}, {0.3f + (speed) / 5.0f, (speed)}}

static const float WALK = 1.3f;

static inline course steady(float speed)
{
    return (course){.name = "steady", UP_TO(speed)};
}

static inline double course_speed(const course *c, double time)
{
    int32_t i = 0;
    while (i + 1 < LP_COUNT(c->paces) && c->paces[i + 1].time > 0 && c->paces[i + 1].time <= time)
        i++;
    const pace_key *key = &c->paces[i];
    double speed = key->speed;
    if (i + 1 < LP_COUNT(c->paces) && key[1].time > 0)
        speed += (key[1].speed - key->speed) * (time - key->time) / (key[1].time - key->time);
    return speed + (speed > c->jitter ? c->jitter * sin(14 * EXACT_PI * time) : 0);
}

/* The same path however it is cut into frames. */
static inline void outing_travel(outing *o, double dt)
{
    const double tempo = o->actor->tempo;
    const int32_t steps = (int32_t)ceil(dt * 959);
    for (int32_t i = 0; i < steps; i++) {
        const double step = dt / steps, turn = o->course.turn_rate * LP_DEGREE / tempo * step;
        const double move =
            course_speed(&o->course, (o->world.time + step / 2) / tempo) * tempo * step;
        const double way = o->stand.facing + turn / 2 + o->course.bearing * LP_DEGREE;
        o->stand.x += move * sin(way);
        o->stand.z += move * cos(way);
        o->stand.facing += turn;
        o->world.time += step;
    }
}

static inline void outing_update(outing *o, double dt)
{
    outing_travel(o, dt);
    o->input.position = stand_position(&o->stand, o->actor, &o->world);
    o->input.heading = stand_heading(&o->stand, o->actor, &o->world);
    assert_ok(lope_biped_update(o->biped, &o->input, (float)dt));
}

static inline void outing_step(outing *o, double dt)
{
    outing_update(o, dt);
    assert_ok(lope_biped_pose(o->biped, o->actor->pose));
    snapshot_take(&o->now, o->actor, &o->world, &o->stand);
}

static inline lope_biped_def outing_def(const actor *a)
{
    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = a->rig;
    def.ground = world_ground;
    def.platform = world_platform;
    return def;
}

static inline void outing_begin_with(outing *o, actor *a, course c, lope_biped_def def)
{
    *o = (outing){.actor = a, .course = c, .world = c.world, .dt = a->tempo / 60};
    const double scale = a->size / 0.9;
    o->world.rise *= scale;
    o->world.run *= scale;
    o->world.first_step *= scale;
    o->world.bumps *= scale;
    o->world.drift = v3_scale(o->world.drift, a->tempo);
    o->world.spin /= a->tempo;
    o->stand.facing = c.facing * LP_DEGREE;
    def.user = &o->world;
    assert_ok(lope_biped_create(&def, &o->biped, NULL));
    lope_biped_input_init(&o->input, sizeof o->input);
    outing_step(o, 0);
}

static inline void outing_begin(outing *o, actor *a, course c)
{
    outing_begin_with(o, a, c, outing_def(a));
}

static inline void outing_end(outing *o)
{
    lope_biped_destroy(o->biped);
}

static inline void outing_run(outing *o, int32_t frames)
{
    while (frames-- > 0)
        outing_step(o, o->dt);
}

enum {
    REEL_FRAMES = 480
};

/* Valid until the next call. `each` may be NULL, or acts before every frame. */
static inline const snapshot *outing_film(outing *o, int32_t frames,
                                          void (*each)(outing *, int32_t frame))
{
    static snapshot reel[REEL_FRAMES];
    assert_true(frames <= REEL_FRAMES);
    for (int32_t frame = 0; frame < frames; frame++) {
        if (each)
            each(o, frame);
        outing_step(o, o->dt);
        reel[frame] = o->now;
    }
    return reel;
}

/* It has no knees, or feet over a third as long as its hips are high. */
static inline bool is_cartoon(const actor *a)
{
    return !a->knees || a->foot_length > 0.34f * a->size;
}

/* Prints a figure that is over its limit, so that one run shows every fault. Returns 1 if so. */
static inline int32_t over(const outing *o, const char *what, double value, double limit)
{
    limit *= is_cartoon(o->actor) ? fmax(o->course.cartoon_slack, 1) : 1;
    if (value <= limit)
        return 0;
    print_message("%s, %s: %s is %.3g, over %.3g\n", o->course.name, o->actor->name, what, value,
                  limit);
    return 1;
}

/* What holds in every manoeuvre. A leg of one piece cannot hold a foot still. */
static inline int32_t contact_faults(const outing *o, const snapshot *reel, int32_t frames)
{
    const footwork work = footwork_measure(reel, frames, o->actor, o->dt);
    const int32_t faults = over(o, "penetration", work.penetration, 0.5);
    if (!o->actor->knees)
        return faults;
    static const char *const joints[] = {"hip", "knee", "ankle", "toe"};
    char pop[64];
    snprintf(pop, sizeof pop, "pop of the %s in frame %d",
             joints[maxi(work.pop_part - LOPE_PART_THIGH, 0)], work.pop_frame);
    return faults + over(o, "skate", work.skate, 1) + over(o, "hover", work.hover, 1.5) +
           over(o, "dragging", work.dragged, 4) +
           over(o, pop, work.pop, 1.5 * fmax(6, 0.6 * work.pace) * fmax(o->course.pop_slack, 1)) +
           over(o, "feet that never stood", work.stances == 0, 0);
}

/* Returns the number of faults. */
typedef int32_t trial_fn(actor *a, const course *c);

typedef struct trial {
    trial_fn *run;
    course course; /* Its name is the test's. */
} trial;

static inline void try_on_human(void **state)
{
    const trial *t = *state;
    assert_int_equal(t->run(actor_get("builtin:human"), &t->course), 0);
}

static inline void try_on_samples(void **state)
{
    const trial *t = *state;
    int32_t faults = 0;
    for (const char *const *name = SHARED_BIPEDS; *name; name++)
        if (!t->course.no_cartoons || !is_cartoon(actor_get(*name)))
            faults += t->run(actor_get(*name), &t->course);
    assert_int_equal(faults, 0);
}

/* Makes two tests of each trial: one on builtin:human, and one on all the sample bipeds. */
static inline int run_trials(trial *trials, int32_t count)
{
    int failed = 0;
    for (int32_t i = 0; i < count; i++) {
        char on_samples[128];
        snprintf(on_samples, sizeof on_samples, "%s (samples)", trials[i].course.name);
        const struct CMUnitTest tests[] = {
            {trials[i].course.name, try_on_human, NULL, NULL, &trials[i]},
            {on_samples, try_on_samples, NULL, NULL, &trials[i]}};
        failed += _cmocka_run_group_tests(trials[i].course.name, tests, 2, NULL, NULL);
    }
    actors_release(NULL);
    return failed > 0;
}

#endif
