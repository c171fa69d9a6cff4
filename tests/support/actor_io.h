/* A rigged model in a made-up world, and what an onlooker would measure of its feet.
 * Soles are the feet's own lowest vertices at rest. Whichever way the model was made, it faces +Z
 * at a `facing` of 0. */
#ifndef ACTOR_IO_H
#define ACTOR_IO_H

#include <lope/asset_rig.h>
#include <lope/ground.h>

#include "base/matrix.h"
#include "support/made_up.h"

enum {
    SOLE_CAPACITY = 96,
    PART_SLOTS = LOPE_PART_HAND + 1
};

typedef struct actor {
    const char *name;
    lope_asset *asset;
    const lope_skeleton *skeleton;
    lope_rig *rig;
    lope_pose *pose;
    lope_matrix *model;
    int32_t joint_count;
    int32_t joints[2][PART_SLOTS]; /* Left, then right; the trunk's are in both. */
    struct sole {
        int32_t count, joints[SOLE_CAPACITY];
        vec3 points[SOLE_CAPACITY]; /* In their joints' spaces. */
    } soles[2];
    float size;  /* Hip height. */
    float tempo; /* Times and speeds are a human's times this. */
    float floor; /* The height of the soles at rest. */
    float foot_length;
    bool knees;
} actor;

/* Fills an empty sole from the flesh below a joint, and returns its length. */
float sole_find(struct sole *sole, const lope_rig *rig, int32_t foot);

/* "builtin:human", or a path below the sample models' gltf folder. Loaded once, and put at rest. */
actor *actor_get(const char *name);
/* A cmocka group teardown. */
int actors_release(void **state);
/* The sample bipeds, ending with NULL. */
extern const char *const SHARED_BIPEDS[];

/* Lengths are in metres. The ground rises toward +Z, and the whole of it may be a platform. */
typedef struct world {
    lope_point origin;
    double slope; /* Rise per metre. */
    double rise, run, first_step;
    double bumps; /* The height of rolling ground. */
    vec3 drift;   /* The platform's velocity... */
    double spin;  /* ...and turn about +Y, a second. */
    double time;
    int64_t queries;
} world;

/* Of a point in the ground's frame. One just inside a riser is not a whole step deep. */
double world_clearance(const world *w, vec3 p);

/* Callbacks; `user` is the world. */
bool world_ground(void *user, lope_point from, lope_ground *ground);
bool world_platform(void *user, uint64_t platform, lope_point *position, lope_quat *rotation);

/* Where the host has the actor, in the frame of the ground. */
typedef struct stand {
    double x, z, facing;
    double lift; /* Above the ground. */
} stand;

lope_point stand_position(const stand *s, const actor *a, const world *w);
float stand_heading(const stand *s, const actor *a, const world *w);

/* One frame of the actor's pose, in the frame of the ground. */
typedef struct snapshot {
    vec3 joints[2][PART_SLOTS];
    vec3 soles[2][SOLE_CAPACITY];
    float heights[2][SOLE_CAPACITY]; /* Negative inside the ground. */
    vec3 gaze;                       /* What the head has made of the model's forward. */
    vec3 host;
} snapshot;

void snapshot_take(snapshot *shot, actor *a, const world *w, const stand *s);
float snapshot_lowest(const snapshot *shot, const actor *a, int32_t side);
/* Degrees of flexion. */
float snapshot_knee(const snapshot *shot, int32_t side);
/* The furthest apart that a joint or a sole point is in the two, in percent of hip height. */
float snapshot_gap(const snapshot *one, const snapshot *other, const actor *a);

/* Lengths are in percent of hip height, and frames are a human's at 60 Hz. */
typedef struct footwork {
    float skate;       /* The worst path of the slowest low point, over most of one stance. */
    float dragged;     /* That path wherever it touches the ground, in percent of the travel. */
    float hover;       /* The highest that a foot's lowest point is in those stances. */
    float penetration; /* The deepest sole point. */
    float pop;         /* The largest second difference of a leg joint. */
    int32_t pop_frame, pop_part;
    float pace; /* The host's longest move in a frame. */
    float duty;
    int32_t stances; /* Of the foot with fewer. */
} footwork;

/* A foot is down while its slowest point is much slower than the body: no engine is asked. */
footwork footwork_measure(const snapshot *frames, int32_t count, const actor *a, float dt);

#endif
