/* Plays a model's own walk across a world, with or without a planter. */
#ifndef AUTHORED_WALK_H
#define AUTHORED_WALK_H

#include <stdlib.h>

#include <lope/planter.h>

#include "support/actor_io.h"

typedef struct authored_walk {
    actor *actor;
    const lope_clip *clip;
    int32_t traveller; /* The hips or a joint above them. */
    vec3 travel;       /* Over one loop, which playing takes out. */
    float speed, turn_rate;
    world world;
    stand stand;
    lope_planter *planter;
    lope_planter_input input;
} authored_walk;

static inline vec3 translation_at(const authored_walk *walk, int32_t joint, float seconds)
{
    assert_ok(lope_clip_sample(walk->clip, seconds, walk->actor->pose));
    return lope_pose_get(walk->actor->pose, joint).translation;
}

static inline void find_traveller(authored_walk *walk)
{
    const actor *a = walk->actor;
    for (int32_t joint = a->joints[0][LOPE_PART_HIPS]; joint != LOPE_NONE;
         joint = lope_skeleton_parent(a->skeleton, joint)) {
        const vec3 travel = v3_sub(translation_at(walk, joint, lope_clip_duration(walk->clip)),
                                   translation_at(walk, joint, 0));
        if (v3_length(travel) >= v3_length(walk->travel)) {
            walk->traveller = joint;
            walk->travel = travel;
        }
    }
}

static inline void walk_sample(authored_walk *walk, double time)
{
    const float seconds = lope_clip_wrap(walk->clip, LOPE_WRAP_LOOP, time);
    const vec3 travelled = translation_at(walk, walk->traveller, seconds);
    lope_transform local = lope_pose_get(walk->actor->pose, walk->traveller);
    local.translation = v3_madd(travelled, walk->travel, -seconds / lope_clip_duration(walk->clip));
    assert_ok(lope_pose_set(walk->actor->pose, walk->traveller, &local));
}

static inline int by_value(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The median speed at which the lowest point of either sole goes backward. */
static inline float walk_own_speed(authored_walk *walk)
{
    enum {
        SAMPLES = 60
    };
    const float dt = lope_clip_duration(walk->clip) / SAMPLES;
    snapshot shots[2];
    float speeds[SAMPLES];
    for (int32_t frame = 0; frame <= SAMPLES; frame++) {
        snapshot *now = &shots[frame % 2], *before = &shots[1 - frame % 2];
        walk_sample(walk, dt * (float)frame);
        snapshot_take(now, walk->actor, &(world){0}, &(stand){0});
        float lowest = INFINITY;
        for (int32_t side = 0; frame > 0 && side < 2; side++)
            for (int32_t i = 0; i < walk->actor->soles[side].count; i++)
                if (now->heights[side][i] < lowest) {
                    lowest = now->heights[side][i];
                    speeds[frame - 1] = (before->soles[side][i].z - now->soles[side][i].z) / dt;
                }
    }
    qsort(speeds, SAMPLES, sizeof *speeds, by_value);
    return speeds[SAMPLES / 2];
}

static inline void walk_begin(authored_walk *walk, actor *a, const lope_clip *clip, world w,
                              bool planted)
{
    assert_non_null(clip);
    *walk = (authored_walk){.actor = a, .clip = clip, .world = w};
    find_traveller(walk);
    walk->speed = walk_own_speed(walk);
    lope_planter_input_init(&walk->input, sizeof walk->input);
    lope_planter_def def;
    lope_planter_def_init(&def, sizeof def);
    def.rig = a->rig;
    def.ground = world_ground;
    def.platform = world_platform;
    def.user = &walk->world;
    if (planted)
        assert_ok(lope_planter_create(&def, &walk->planter, NULL));
}

static inline void walk_step(authored_walk *walk, double dt, snapshot *shot)
{
    stand *s = &walk->stand;
    const double midway = s->facing + 0.5 * walk->turn_rate * dt;
    s->x += walk->speed * dt * sin(midway);
    s->z += walk->speed * dt * cos(midway);
    s->facing += walk->turn_rate * dt;
    walk->world.time += dt;
    walk_sample(walk, walk->world.time);
    walk->input.position = stand_position(s, walk->actor, &walk->world);
    walk->input.heading = stand_heading(s, walk->actor, &walk->world);
    if (walk->planter)
        assert_ok(lope_planter_update(walk->planter, &walk->input, (float)dt, walk->actor->pose));
    if (shot)
        snapshot_take(shot, walk->actor, &walk->world, s);
}

/* Over eight of a human's seconds, after two to get going. Ends the walk. */
static inline footwork walk_measure(authored_walk *walk)
{
    enum {
        LEAD_IN = 120,
        FRAMES = 480
    };
    static snapshot frames[FRAMES];
    const float dt = walk->actor->tempo / 60;
    for (int32_t frame = -LEAD_IN; frame < FRAMES; frame++)
        walk_step(walk, dt, frame < 0 ? NULL : &frames[frame]);
    lope_planter_destroy(walk->planter);
    return footwork_measure(frames, FRAMES, walk->actor, dt);
}

#endif
