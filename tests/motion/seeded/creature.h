/* Figures of random build, a little lopsided as real models are, and where their flesh goes. */
#ifndef CREATURE_H
#define CREATURE_H

#include <lope/lope.h>

#include "motion/animal_parts.h"
#include "motion/figure_parts.h"
#include "support/seeded.h"

typedef struct creature {
    figure figure;
    lope_pose *pose;
    float size, tempo; /* Hip height; and times and speeds are the usual build's times this. */
    vec3 flesh[8 * MOST_JOINTS]; /* As last seen, in model space. */
} creature;

typedef struct proportions {
    float legs, trunk, width, depth, size;
    vec3 lopsided; /* What a point gains for each metre that it is to the left. */
} proportions;

static inline vec3 reshaped(vec3 p, const proportions *by)
{
    const float hips = 0.92f, low = minf(p.y, hips);
    p = v3(p.x * by->width, low * by->legs + (p.y - low) * by->trunk, p.z * by->depth);
    /* Neither the soles nor the hip joints move, so it still stands level and faces +Z. */
    return v3_scale(v3_madd(p, by->lopsided, p.x * 4 * (low / hips) * (1 - low / hips)), by->size);
}

static inline void creature_reshape(creature *c, dice *d)
{
    figure *const f = &c->figure;
    proportions by;
    by.legs = roll(d, 0.7f, 1.25f);
    by.trunk = roll(d, 0.8f, 1.2f);
    by.width = roll(d, 0.85f, 1.3f);
    by.depth = roll(d, 0.85f, 1.15f);
    by.size = expf(roll(d, -1, 1));
    by.lopsided = roll_vec3(d, 0.04f);
    for (int32_t joint = 0; joint < f->count; joint++)
        f->positions[joint] = reshaped(f->positions[joint], &by);
    for (int32_t i = 0; i < f->point_count; i++)
        f->points[i] = reshaped(f->points[i], &by);
}

static inline void creature_end(creature *c)
{
    lope_pose_destroy(c->pose);
    c->pose = NULL;
    figure_end(&c->figure);
}

static inline void creature_rig(creature *c)
{
    if (figure_analyse(&c->figure) != LOPE_OK)
        fail_msg("%s", c->figure.error.message);
    const lope_rig *const rig = c->figure.rig;
    c->pose = rest_pose(c->figure.skeleton);
    c->size = rig->hip_height;
    c->tempo =
        sqrtf(c->size / (float)(rig->animal.leg_count ? LP_HORSE_HIP_HEIGHT : LP_HUMAN_HIP_HEIGHT));
}

static inline void creature_roll_biped(creature *c, dice *d)
{
    creature_end(c);
    figure_begin(&c->figure);
    figure_add(&c->figure, TRUNK);
    const int32_t style = roll_index(d, LP_COUNT(STYLES));
    for (int32_t i = 0; i < LP_COUNT(STYLES[style].parts); i++)
        figure_add(&c->figure, STYLES[style].parts[i]);
    creature_reshape(c, d);
    creature_rig(c);
    assert_int_equal(lope_rig_leg_count(c->figure.rig), 2);
}

static inline void creature_roll_animal(creature *c, dice *d)
{
    const bone_row *const builds[][3] = {{HORSE_TRUNK, UNREAL_LEGS, TACK},
                                         {HORSE_TRUNK, RIGIFY_LEGS},
                                         {HORSE_TRUNK, LOOSE_HOOVES},
                                         {PLAIN_HORSE},
                                         {MAX_BIPED_DOG}};
    creature_end(c);
    figure_begin(&c->figure);
    const int32_t build = roll_index(d, LP_COUNT(builds));
    for (int32_t i = 0; i < LP_COUNT(builds[build]); i++)
        figure_add(&c->figure, builds[build][i]);
    creature_reshape(c, d);
    creature_rig(c);
    assert_int_equal(lope_rig_leg_count(c->figure.rig), 4);
}

static inline vec3 reflected(vec3 v)
{
    return v3(-v.x, v.y, v.z);
}

static inline bool are_left_and_right(const char *left, const char *right)
{
    for (; *left && *left == *right; left++)
        right++;
    return *left == 'L' && *right == 'R' && strcmp(left + 1, right + 1) == 0;
}

/* Its mirror image, point for point: under a node of scale -1, or modelled the other way round. */
static inline void creature_reflect(creature *twin, const creature *c, dice *d)
{
    creature_end(twin);
    figure *const f = &twin->figure;
    *f = c->figure;
    f->rig = NULL;
    f->skeleton = NULL;
    if (roll_index(d, 2)) {
        f->placing.scale.x = -1;
    } else {
        for (int32_t joint = 0; joint < f->count; joint++) {
            f->positions[joint] = reflected(f->positions[joint]);
            if (joint > 0 && are_left_and_right(f->names[joint - 1], f->names[joint])) {
                memcpy(f->names[joint - 1], c->figure.names[joint], sizeof f->names[joint]);
                memcpy(f->names[joint], c->figure.names[joint - 1], sizeof f->names[joint]);
            }
        }
        for (int32_t i = 0; i < f->point_count; i++)
            f->points[i] = reflected(f->points[i]);
    }
    creature_rig(twin);
}

/* Takes in its pose. False if any of it is not finite. */
static inline bool creature_look(creature *c)
{
    const figure *const f = &c->figure;
    lope_matrix model[MOST_JOINTS];
    assert_ok(lope_pose_to_model(c->pose, model, MOST_JOINTS));
    bool finite = true;
    for (int32_t joint = 0; joint < f->count; joint++)
        finite = finite && matrix_finite(&model[joint]);
    for (int32_t i = 0; i < f->point_count; i++) {
        const int32_t joint = f->point_joints[i];
        c->flesh[i] = matrix_point(&model[joint], v3_sub(f->points[i], f->positions[joint]));
    }
    return within("the count of poses that are not finite", !finite, 0);
}

/* A plane through the origin. */
typedef struct hillside {
    double rise_x, rise_z;
} hillside;

static inline hillside roll_hillside(dice *d)
{
    const vec3 rise = roll_vec3(d, roll_index(d, 2) ? 0.2f : 0);
    return (hillside){rise.x, rise.z};
}

static inline double hillside_height(const hillside *hill, lope_point at)
{
    return hill->rise_x * at.x + hill->rise_z * at.z;
}

static inline bool hillside_ground(void *user, lope_point from, lope_ground *ground)
{
    const hillside *const hill = user;
    ground->height = hillside_height(hill, from);
    ground->normal = v3((float)-hill->rise_x, 1, (float)-hill->rise_z);
    return true;
}

#endif
