/* Figures made in code, in the manner of the common rigging tools, for the tests of rigs. */
#ifndef FIGURE_H
#define FIGURE_H

#include <stdio.h>

#include "base/matrix.h"
#include "motion/rig/roles.h"
#include "support/testing.h"

enum {
    MOST_JOINTS = 160
};

/* A bone whose name holds '*' stands for a left one, at `at`, and its mirror image. */
typedef struct bone_row {
    const char *name, *parent;
    vec3 at;
    /* Its flesh is a box round itself and `to`, this much wider; none if that is 0. */
    vec3 to;
    float girth;
} bone_row;

typedef struct figure {
    char names[MOST_JOINTS][48];
    int32_t parents[MOST_JOINTS];
    vec3 positions[MOST_JOINTS];
    vec3 points[8 * MOST_JOINTS];
    int32_t point_joints[8 * MOST_JOINTS];
    int32_t count, point_count;

    /* How it is presented. Joint 0 is a mere node that carries `placing`. */
    lope_transform placing;
    enum {
        NAMED,
        NAMELESS,
        SHUFFLED
    } naming;
    bool bare;
    lope_rig_def def;

    lope_skeleton *skeleton;
    lope_rig *rig;
    lope_error error;
    char warnings[4096];
} figure;

static inline int32_t random_below(uint32_t *seed, int32_t limit)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (int32_t)((*seed >> 8U) % (uint32_t)limit);
}

static inline void sided(char name[48], const char *pattern, int32_t side)
{
    snprintf(name, 48, "%s", pattern);
    char *star = strchr(name, '*');
    if (star)
        *star = side == LEFT ? 'L' : 'R';
}

static inline int32_t figure_find(const figure *f, const char *pattern, int32_t side)
{
    char name[48];
    if (!pattern)
        return LOPE_NONE;
    sided(name, pattern, side);
    for (int32_t joint = 0; joint < f->count; joint++)
        if (strcmp(f->names[joint], name) == 0)
            return joint;
    fail_msg("the figure has no %s", name);
    return LOPE_NONE;
}

static inline void figure_add_bone(figure *f, const bone_row *row, int32_t side)
{
    const vec3 mirror = v3(side == LEFT ? 1 : -1, 1, 1);
    const vec3 margin = v3(row->girth, row->girth, row->girth);
    const vec3 low = v3_sub(v3_min(row->at, row->to), margin);
    const vec3 high = v3_add(v3_max(row->at, row->to), margin);
    assert_true(f->count < MOST_JOINTS);
    f->parents[f->count] = row->parent ? figure_find(f, row->parent, side) : 0;
    f->positions[f->count] = v3_mul(row->at, mirror);
    sided(f->names[f->count], row->name, side);
    for (int32_t corner = 0; row->girth > 0 && corner < 8; corner++) {
        const vec3 point = v3(corner & 1 ? low.x : high.x, maxf(corner & 2 ? low.y : high.y, 0),
                              corner & 4 ? low.z : high.z);
        f->points[f->point_count] = v3_mul(point, mirror);
        f->point_joints[f->point_count++] = f->count;
    }
    f->count++;
}

/* The rows end with an empty one. Accepts NULL. */
static inline void figure_add(figure *f, const bone_row *rows)
{
    for (; rows && rows->name; rows++)
        for (int32_t side = 0; side < (strchr(rows->name, '*') ? SIDE_COUNT : 1); side++)
            figure_add_bone(f, rows, side);
}

static inline vec3 figure_bent(const figure *f, vec3 point, int32_t joint, int32_t pivot, quat turn)
{
    while (joint != LOPE_NONE && joint != pivot)
        joint = f->parents[joint];
    const vec3 centre = f->positions[pivot];
    return joint == pivot ? v3_add(centre, quat_rotate(turn, v3_sub(point, centre))) : point;
}

/* Turns all that hangs from `pivot`. */
static inline void figure_bend(figure *f, int32_t pivot, quat turn)
{
    for (int32_t joint = 0; joint < f->count; joint++)
        f->positions[joint] = figure_bent(f, f->positions[joint], joint, pivot, turn);
    for (int32_t i = 0; i < f->point_count; i++)
        f->points[i] = figure_bent(f, f->points[i], f->point_joints[i], pivot, turn);
}

static inline void figure_hear(void *user, const char *code, const char *message)
{
    figure *f = user;
    const size_t used = strlen(f->warnings);
    snprintf(f->warnings + used, sizeof f->warnings - used, "[%s] %s\n", code, message);
}

static inline void figure_begin(figure *f)
{
    *f = (figure){.parents = {LOPE_NONE}, .count = 1, .placing = transform_identity()};
    lope_rig_def_init(&f->def, sizeof f->def);
}

static inline void figure_end(figure *f)
{
    lope_rig_destroy(f->rig);
    lope_skeleton_destroy(f->skeleton);
    f->rig = NULL;
    f->skeleton = NULL;
    f->warnings[0] = 0;
}

static inline void figure_make_skeleton(figure *f)
{
    lope_transform rest[MOST_JOINTS] = {f->placing};
    const char *names[MOST_JOINTS] = {NULL};
    for (int32_t joint = 1; joint < f->count; joint++) {
        rest[joint] = transform_identity();
        rest[joint].translation = v3_sub(f->positions[joint], f->positions[f->parents[joint]]);
        names[joint] = f->names[joint];
    }
    uint32_t seed = 7;
    for (int32_t joint = 2; f->naming == SHUFFLED && joint < f->count; joint++) {
        const int32_t other = 1 + random_below(&seed, joint);
        names[joint] = names[other];
        names[other] = f->names[joint];
    }
    lope_skeleton_def def;
    lope_skeleton_def_init(&def, sizeof def);
    def.joint_count = f->count;
    def.parents = f->parents;
    def.rest = rest;
    def.names = f->naming == NAMELESS ? NULL : names;
    assert_int_equal(lope_skeleton_create(&def, &f->skeleton, NULL), LOPE_OK);
}

/* May be called again, after a change. */
static inline lope_status figure_analyse(figure *f)
{
    figure_end(f);
    figure_make_skeleton(f);
    const lope_matrix placing = lp_matrix_compose(&f->placing);
    vec3 points[8 * MOST_JOINTS];
    bool bones[MOST_JOINTS];
    for (int32_t i = 0; i < f->point_count; i++)
        points[i] = matrix_point(&placing, f->points[i]);
    for (int32_t joint = 0; joint < f->count; joint++)
        bones[joint] = joint > 0;
    lope_rig_def def = f->def;
    def.skeleton = f->skeleton;
    def.bones = bones;
    def.points = points;
    def.point_joints = f->point_joints;
    def.point_count = f->bare ? 0 : f->point_count;
    def.warn = figure_hear;
    def.user = f;
    return lope_rig_create(&def, &f->rig, &f->error);
}

#endif
