/* An animal in a made-up world, and what an onlooker would measure of its legs. Lengths are in hip
 * heights, and times and speeds are the usual horse's, whatever the model's size. */
#ifndef PADDOCK_IO_H
#define PADDOCK_IO_H

#include <lope/horse.h>

#include "motion/rig/rig.h"
#include "support/actor_io.h"

enum {
    LEFT_HIND,
    RIGHT_HIND,
    LEFT_FORE,
    RIGHT_FORE,
    HOOF_COUNT,
    LEG_POINTS = MOST_LEG_BONES + 1
};

typedef struct beast {
    const char *name;
    lope_asset *asset;
    lope_rig *rig;
    lope_pose *pose;
    lope_matrix *model;
    struct sole soles[HOOF_COUNT];
    float size, tempo;
} beast;

/* "builtin:horse", or a path below the sample models' gltf folder. Loaded once. */
beast *beast_get(const char *name);
/* A cmocka group teardown. */
int beasts_release(void **state);
/* The sample quadrupeds, horses first, ending with NULL. */
extern const char *const SHARED_BEASTS[];

/* One frame, in the frame of the ground. */
typedef struct glimpse {
    vec3 joints[HOOF_COUNT][LEG_POINTS]; /* Each bone's, then the foot's, repeated to the end. */
    vec3 soles[HOOF_COUNT][SOLE_CAPACITY];
    float heights[HOOF_COUNT];        /* Of each sole's lowest point. */
    vec3 hips, shoulders, head, tail; /* The shoulders are a point of the trunk. */
    float pitch;                      /* Degrees nose up from rest. */
} glimpse;

/* The worst so far. */
typedef struct faults {
    float skate;   /* The path of the slowest low point, in one stance that the horse reports. */
    float dragged; /* That path wherever one hoof touches the ground, in all. */
    float hover;   /* The lowest point's height, while the horse says that it is down. */
    float penetration;
    float pop;     /* The largest second difference of a leg joint, less 1.5 frames' travel. */
    float buckle;  /* Degrees by which a foreleg that is down bends more than at rest. */
    float stretch; /* Of any bone. */
    float slide;   /* Of a leg's top against the trunk, less what its shoulder blade explains. */
    float pop_time;
    float travel;
} faults;

typedef struct paddock {
    beast *beast;
    world world;
    lope_horse *horse;
    int32_t frames;
    glimpse now, before, earlier;
    float stance_paths[HOOF_COUNT], drags[HOOF_COUNT];
    bool down[HOOF_COUNT];
    faults faults;
} paddock;

/* `def` may be NULL. The world's lengths are the usual horse's, and are scaled to the model. */
void paddock_open(paddock *p, const char *name, world w, const lope_horse_def *def);
void paddock_close(paddock *p);
/* Measures the pose that the horse now has. */
void paddock_look(paddock *p);
/* One frame at 60 Hz. */
void paddock_step(paddock *p);
void paddock_run(paddock *p, float seconds);
/* Steps until the action ends, and returns how long that took. */
float paddock_finish_action(paddock *p);
/* Prints whatever is over the limits of docs/api/horses.md, and returns how many are. */
int32_t paddock_faults(const paddock *p, const char *course);

static inline float paddock_seconds(const paddock *p)
{
    return (float)p->frames / 60;
}

static inline bool paddock_down(const paddock *p, int32_t hoof)
{
    return lope_horse_hoof_down(p->horse, hoof % 2 ? LOPE_SIDE_RIGHT : LOPE_SIDE_LEFT, hoof / 2);
}

/* Degrees at the joint above a leg's last bone, or `above` joints higher. */
float glimpse_bend(const glimpse *g, const beast *b, int32_t hoof, int32_t above);

#endif
