/* How the body moves over the ground, when the clip does not move it. */
#include <stdlib.h>

#include "base/sort.h"
#include "io/check/checker.h"
#include "io/edit.h"

/* Hips that stray further than this share of their height are going somewhere. */
static const float MOST_SWAY = 0.35f;
/* A foot this near to the lowest that any comes is taken to bear weight. */
static const float BEARING_HEIGHT = 0.03f;

typedef struct foot_sample {
    vec3 velocity;
    float height;
} foot_sample;

typedef struct observation {
    float *xs, *zs; /* The velocities of feet that bear weight. */
    int32_t count;
    float sway;
} observation;

static int compare_heights(const void *a, const void *b)
{
    return compare_floats(&((const foot_sample *)a)->height, &((const foot_sample *)b)->height);
}

static lope_status observe(lp_checker *checker, observation *seen, lope_error *error)
{
    lp_check *check = checker->check;
    foot_sample *lower = LP_NEW(&check->arena, foot_sample, check->step_count);
    *seen = (observation){LP_NEW(&check->arena, float, check->step_count),
                          LP_NEW(&check->arena, float, check->step_count), 0, 0};
    if (check->arena.failed)
        return LP_NO_MEMORY(error);
    LP_TRY(lp_checker_sample(checker, 0, error));
    const vec3 start = checker->pelvis;
    for (int32_t i = 0; i < check->step_count; i++) {
        LP_TRY(lp_checker_sample(checker, i + 1, error));
        const lp_sole_point *point = checker->soles[0].lowest;
        for (int32_t leg = 1; leg < check->foot_count; leg++)
            if (checker->soles[leg].lowest->height <= point->height)
                point = checker->soles[leg].lowest;
        lower[i] = (foot_sample){v3_scale(v3_sub(point->place, point->before), 1 / check->step),
                                 maxf(point->height, point->height_before)};
        seen->sway = maxf(seen->sway, v3_length(v3_flat(v3_sub(checker->pelvis, start))));
    }
    qsort(lower, (size_t)check->step_count, sizeof *lower, compare_heights);
    /* Even a sprint has a foot down for a sixth of the time. */
    const float bearing = maxf(maxf(lower[0].height, 0) + BEARING_HEIGHT * checker->size,
                               lower[check->step_count / 6].height);
    for (; seen->count < check->step_count && lower[seen->count].height <= bearing; seen->count++) {
        seen->xs[seen->count] = lower[seen->count].velocity.x;
        seen->zs[seen->count] = lower[seen->count].velocity.z;
    }
    return LOPE_OK;
}

/* The median, since a swinging toe also skims the ground. */
static float median(float *values, int32_t count)
{
    sort_floats(values, (size_t)count);
    return count > 0 ? values[count / 2] : 0;
}

/* One of the eight directions of a locomotion set, if `way` is near it. */
static vec3 compass_direction(vec3 way, vec3 forward)
{
    const float angle = arc_tangent(v3_cross(forward, way).y, v3_dot(forward, way));
    const float point = roundf(angle / (LP_PI / 4)) * (LP_PI / 4);
    return v3_yaw(forward, sin_cos(fabsf(angle - point) < 10 * LP_DEGREE ? point : angle));
}

static lope_status read_stored(const json_t *details, lp_checker *checker, lope_error *error)
{
    const json_t *turn_rate = json_object_get(details, "turn_rate");
    double x, y, z;
    if (json_unpack(json_object_get(details, "velocity"), "[FFF!]", &x, &y, &z) != 0 ||
        !(fabs(x) + fabs(z) < 1e12) || (turn_rate && !json_is_number(turn_rate)) ||
        !(fabs(json_number_value(turn_rate)) < 1e6))
        return LP_BAD_DATA(error, "extras.lope of a clip made in place needs a velocity of three "
                                  "numbers, and a number for any turn_rate");
    checker->velocity = v3((float)x, 0, (float)z);
    checker->turn_rate = (float)json_number_value(turn_rate) * LP_DEGREE;
    return LOPE_OK;
}

lope_status lp_check_travel(const lp_check_def *def, lp_checker *checker, lope_error *error)
{
    lp_check *check = checker->check;
    const json_t *details = lp_asset_clip_details(def->asset, def->clip);
    const json_t *in_place = json_object_get(details, "in_place");
    observation seen = {0};
    /* A clip that says how it travels need not be watched. */
    if (!json_is_boolean(in_place))
        LP_TRY(observe(checker, &seen, error));
    if (json_is_true(in_place)) {
        check->travel = TRAVEL_STORED;
        LP_TRY(read_stored(details, checker, error));
    } else if (json_is_false(in_place) || seen.sway > MOST_SWAY * checker->size) {
        check->travel = TRAVEL_IN_CLIP;
    } else {
        check->travel = TRAVEL_ESTIMATED;
        const vec3 estimate = v3(-median(seen.xs, seen.count), 0, -median(seen.zs, seen.count));
        if (v3_length(estimate) > checker_creep(checker))
            checker->velocity = compass_direction(estimate, checker->rig->forward);
        checker->velocity = v3_scale(checker->velocity, v3_dot(checker->velocity, estimate));
    }
    if (isnan(def->speed))
        return LOPE_OK;
    if (check->travel == TRAVEL_IN_CLIP)
        return LP_BAD_DATA(error,
                           "the clip travels by itself, and --speed is for one made in place");
    check->travel = TRAVEL_GIVEN;
    checker->velocity = v3_scale(v3_unit_or(checker->velocity, checker->rig->forward),
                                 (float)def->speed / checker->rig->unit);
    return LOPE_OK;
}
