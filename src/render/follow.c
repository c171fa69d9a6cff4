#include "render/follow.h"

#include "base/vector.h"

enum {
    SAMPLES_PER_SECOND = 30,
    MOST_SAMPLES = 1800
};

/* Seconds; enough to hide anything as quick as a stride. */
static const double smoothing = 0.45;
/* A clip that stays within this share of the subject's size, as a fall does, is in place. */
static const float in_place = 0.6f;

lope_status lp_follow_survey(lp_follow *follow, lp_subject *subject, lp_arena *arena,
                             lope_error *error)
{
    const float steps = clampf(ceilf(subject->duration * SAMPLES_PER_SECOND), 1, MOST_SAMPLES);
    *follow = (lp_follow){.count = (int32_t)steps + 1, subject->duration, .lowest = INFINITY};
    follow->extents = LP_NEW(arena, lp_bounds, follow->count);
    if (!follow->extents)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < follow->count; i++) {
        LP_TRY(lp_subject_seek(subject, subject->duration * ((float)i / steps), error));
        follow->extents[i] = lp_subject_extent(subject);
        const vec3 sides = v3_sub(follow->extents[i].high, follow->extents[i].low);
        follow->size += maxf(sides.x, maxf(sides.y, sides.z)) / (float)follow->count;
        follow->lowest = minf(follow->lowest, follow->extents[i].low.y);
    }
    return LOPE_OK;
}

static vec3 ground_under(const lp_bounds *extent, const lp_terrain *terrain)
{
    const vec3 centre = extent->centre;
    double height;
    if (!lp_terrain_height(terrain, centre.x, centre.y, centre.z, &height, NULL))
        height = extent->low.y;
    return v3(centre.x, (float)height, centre.z);
}

/* A line fitted under a bell curve. Unlike a plain average, it does not lag at the clip's ends. */
static vec3 smoothed(const vec3 *points, int32_t count, int32_t at, double width)
{
    const int32_t span = (int32_t)fmin(ceil(4 * width), count);
    double total = 0, first = 0, second = 0;
    vec3 sum = v3(0, 0, 0), moment = sum;
    for (int32_t i = maxi(at - span, 0); i < mini(at + span + 1, count); i++) {
        const double gap = i - at, weight = exp(-0.5 * gap * gap / (width * width));
        const vec3 offset = v3_sub(points[i], points[at]);
        total += weight;
        first += weight * gap;
        second += weight * gap * gap;
        sum = v3_madd(sum, offset, (float)weight);
        moment = v3_madd(moment, offset, (float)(weight * gap));
    }
    const double determinant = total * second - first * first;
    return v3_add(points[at], v3_madd(v3_scale(sum, (float)(second / determinant)), moment,
                                      (float)(-first / determinant)));
}

static void travel(lp_follow *follow, const vec3 *spots)
{
    const int32_t last = follow->count - 1;
    const double width = fmax(smoothing * last / fmax(follow->duration, 1e-3), 0.5);
    for (int32_t i = 0; i <= last; i++)
        follow->path[i] = smoothed(spots, follow->count, i, width);
    /* Ends with the subject where it began in the picture, so that a loop has no jolt. */
    const vec3 drift =
        v3_flat(v3_sub(v3_sub(spots[last], follow->path[last]), v3_sub(spots[0], follow->path[0])));
    for (int32_t i = 0; i <= last; i++)
        follow->path[i] = v3_madd(follow->path[i], drift, (float)i / (float)last - 0.5f);
}

bool lp_follow_plan(lp_follow *follow, const lp_terrain *terrain, lp_arena *arena)
{
    vec3 *const spots = LP_NEW(arena, vec3, follow->count);
    follow->path = LP_NEW(arena, vec3, follow->count);
    if (!spots || !follow->path)
        return false;
    vec3 low = ground_under(&follow->extents[0], terrain), high = low;
    for (int32_t i = 0; i < follow->count; i++) {
        spots[i] = ground_under(&follow->extents[i], terrain);
        low = v3_min(low, spots[i]);
        high = v3_max(high, spots[i]);
    }
    if (v3_distance(low, high) > in_place * follow->size) {
        travel(follow, spots);
        return true;
    }
    for (int32_t i = 0; i < follow->count; i++)
        follow->path[i] = v3_lerp(low, high, 0.5f);
    return true;
}

vec3 lp_follow_at(const lp_follow *follow, float seconds)
{
    const float share = follow->duration > 0 ? clampf(seconds / follow->duration, 0, 1) : 0;
    const float at = share * (float)(follow->count - 1);
    const int32_t before = mini((int32_t)at, follow->count - 2);
    return v3_lerp(follow->path[before], follow->path[before + 1], at - (float)before);
}
