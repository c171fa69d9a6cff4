/* Finds when each foot is down, and what it does meanwhile. A foot is down while it is slow: height
 * cannot tell, since a swinging toe skims the ground. */
#include "io/check/checker.h"

/* Shares of the body's speed. */
static const float DOWN_SPEED = 0.4f, STILL_SPEED = 0.08f;
/* Shares of hip height. */
static const float LOW_BAND = 0.01f, TOUCHING = 0.002f, HELD_UP = 0.15f;
static const float TURNED_OVER = 0.5f; /* The cosine of 60 degrees. */

enum {
    SHORTEST_STANCE = 3, /* In steps. */
    GENTLE_STEPS = 3
};

/* What a foot does from one sample to the next. */
typedef struct foot_step {
    float slide; /* Along the ground, of the slowest of its low points. */
    bool down, still;
} foot_step;

/* The movement of a point in one step, with the travel of a clip made in place added. */
static vec3 movement(const lp_checker *checker, vec3 before, vec3 after, vec3 normal)
{
    const vec3 middle = v3_lerp(before, after, 0.5f);
    vec3 carried = v3_add(checker->velocity, v3_cross(v3(0, checker->turn_rate, 0), middle));
    carried.y = -v3_dot(carried, normal) / maxf(normal.y, 0.1f);
    return v3_madd(v3_sub(after, before), carried, checker->check->step);
}

/* An animal that rears or kneels holds a foot still, high up or turned over, but does not stand on
 * it. */
static bool is_held(const lp_checker *checker, const lp_sole_point *lowest)
{
    if (checker->check->foot_count == SIDE_COUNT || lowest->height <= LOW_BAND * checker->size)
        return false;
    lope_matrix from_rest;
    lp_matrix_invert(&checker->rig->rest[lowest->joint], &from_rest);
    const vec3 up =
        matrix_direction(&checker->model[lowest->joint], matrix_direction(&from_rest, v3(0, 1, 0)));
    return lowest->height > HELD_UP * checker->size ||
           v3_dot(v3_unit(up), lowest->normal) < TURNED_OVER;
}

static foot_step measure_step(const lp_checker *checker, const lp_sole_points *sole,
                              float body_move)
{
    float slowest = INFINITY, slide = INFINITY;
    for (const lp_sole_point *point = sole->points; point < sole->points + sole->count; point++) {
        const vec3 move = movement(checker, point->before, point->place, point->normal);
        slowest = minf(slowest, v3_length(move));
        if (point->height <= sole->lowest->height + LOW_BAND * checker->size)
            slide = minf(slide, v3_length(v3_reject(move, point->normal)));
    }
    const float creep = checker_creep(checker) * checker->check->step;
    const bool held = is_held(checker, sole->lowest);
    return (foot_step){slide / checker->size,
                       !held && slowest < maxf(DOWN_SPEED * body_move, creep),
                       slowest < maxf(STILL_SPEED * body_move, creep)};
}

/* Fills the steps and heights. `distance` is how far the body goes. */
static lope_status trace(lp_checker *checker, foot_step *const *steps, float *distance,
                         lope_error *error)
{
    lp_check *check = checker->check;
    for (int32_t i = 0; i <= check->step_count; i++) {
        LP_TRY(lp_checker_sample(checker, i, error));
        const float body_move = v3_length(
            v3_flat(movement(checker, checker->pelvis_before, checker->pelvis, v3(0, 1, 0))));
        *distance += i > 0 ? body_move : 0;
        for (int32_t leg = 0; leg < check->foot_count; leg++) {
            const float height = checker->soles[leg].lowest->height / checker->size;
            check->feet[leg].heights[i] = height;
            figure_raise(&check->figures[FIGURE_PENETRATION], maxf(-height, 0),
                         height < 0 ? check_time(check, i) : NAN);
            if (i > 0)
                steps[leg][i - 1] = measure_step(checker, &checker->soles[leg], body_move);
        }
    }
    return LOPE_OK;
}

/* For a step that is less than one lap outside a loop. */
static int32_t wrapped(const lp_check *check, int32_t i)
{
    const int32_t count = check->step_count;
    return i < 0 ? i + count : (i >= count ? i - count : i);
}

/* Past either end is the other end in a loop, and `beyond` in any other clip. */
static bool is_down(const lp_check *check, const foot_step *steps, int32_t i, bool beyond)
{
    return check->loops || wrapped(check, i) == i ? steps[wrapped(check, i)].down : beyond;
}

/* Steps `first` up to `end`. In a loop they may run on past the last. */
typedef struct span {
    int32_t first, end;
} span;

/* A gentle lift-off or touchdown is slow too. Takes those steps off each end that is not the
 * clip's own, as long as the sole is at least `clearance` high. */
static span without_gentle_ends(const lp_check *check, const lp_foot_report *foot,
                                const foot_step *steps, span slow, float clearance)
{
    const bool lands = !is_down(check, steps, slow.first - 1, true),
               lifts = !is_down(check, steps, slow.end, true);
    for (int32_t round = 0; round < GENTLE_STEPS && slow.first < slow.end; round++) {
        const int32_t first = wrapped(check, slow.first), last = wrapped(check, slow.end - 1);
        slow.first += lands && !steps[first].still && foot->heights[first] >= clearance;
        slow.end -= lifts && !steps[last].still && foot->heights[last + 1] >= clearance;
    }
    return slow;
}

static void add_stance(lp_check *check, lp_foot_report *foot, const foot_step *steps, span slow)
{
    const int32_t count = check->step_count;
    span firm = without_gentle_ends(check, foot, steps, slow, -INFINITY);
    span stood = without_gentle_ends(check, foot, steps, slow, TOUCHING);
    const bool brief = firm.end - firm.first < SHORTEST_STANCE;
    if (brief &&
        (float)(stood.end - stood.first) * check->step < 0.99f * SHORTEST_STANCE * check->frame)
        return;
    firm = brief ? stood : firm;
    lp_stance *stance = &foot->stances[foot->stance_count++];
    *stance = (lp_stance){.down = check_time(check, wrapped(check, stood.first)),
                          .up = check_time(check, wrapped(check, stood.end - 1) + 1),
                          .lands = !is_down(check, steps, slow.first - 1, true),
                          .lifts = !is_down(check, steps, slow.end, true)};
    const int32_t length = firm.end - firm.first,
                  margin = length < SHORTEST_STANCE ? 0 : (length + 7) / 8;
    for (int32_t i = firm.first + margin; i < firm.end - margin; i++) {
        stance->skate += steps[wrapped(check, i)].slide;
        stance->hover = maxf(stance->hover, foot->heights[wrapped(check, i)]);
    }
    foot->duty += (float)(stood.end - stood.first) / (float)count;
    figure_raise(&check->figures[FIGURE_SKATE], stance->skate, stance->down);
    figure_raise(&check->figures[FIGURE_HOVER], stance->hover, stance->down);
}

static void list_stances(lp_check *check, lp_foot_report *foot, foot_step *steps)
{
    /* One quick step does not end a stance. */
    for (int32_t i = 0; i < check->step_count; i++)
        steps[i].down |= is_down(check, steps, i - 1, false) && is_down(check, steps, i + 1, false);
    int32_t down_count = 0;
    for (int32_t first = 0; first < check->step_count; first++) {
        down_count += steps[first].down;
        if (!steps[first].down || is_down(check, steps, first - 1, false))
            continue;
        span slow = {first, first + 1};
        while (is_down(check, steps, slow.end, false))
            slow.end++;
        add_stance(check, foot, steps, slow);
    }
    if (down_count == check->step_count && check->loops)
        add_stance(check, foot, steps, (span){0, down_count});
}

/* A foot that slides fast never counts as down, so this catches what skate cannot. */
static float dragged_length(const lp_check *check, const lp_foot_report *foot,
                            const foot_step *steps)
{
    float length = 0;
    for (int32_t i = 0; i < check->step_count; i++)
        if (maxf(foot->heights[i], foot->heights[i + 1]) < TOUCHING)
            length += steps[i].slide;
    return length;
}

lope_status lp_check_contact(lp_checker *checker, lope_error *error)
{
    lp_check *check = checker->check;
    foot_step *steps[LP_COUNT(check->feet)];
    for (int32_t leg = 0; leg < check->foot_count; leg++) {
        steps[leg] = LP_NEW(&check->arena, foot_step, check->step_count);
        check->feet[leg].heights = LP_NEW(&check->arena, float, check->step_count + 1);
        check->feet[leg].stances = LP_NEW(&check->arena, lp_stance, check->step_count / 2 + 1);
    }
    if (check->arena.failed)
        return LP_NO_MEMORY(error);
    float distance = 0;
    LP_TRY(trace(checker, steps, &distance, error));
    const float speed = check->travel == TRAVEL_IN_CLIP
                            ? distance / (check->step * (float)check->step_count)
                            : v3_length(checker->velocity);
    check->speed = speed * checker->rig->unit;
    for (int32_t leg = 0; leg < check->foot_count; leg++) {
        lp_foot_report *foot = &check->feet[leg];
        list_stances(check, foot, steps[leg]);
        figure_raise(&check->figures[FIGURE_DRAG],
                     dragged_length(check, foot, steps[leg]) / maxf(distance / checker->size, 1),
                     NAN);
    }
    return LOPE_OK;
}
