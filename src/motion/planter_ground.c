/* Feels out the ground: its height, its slope, and the edges of stairs. */
#include "motion/planter.h"

enum {
    PROFILE_SPANS = 6,
    EDGE_HALVINGS = 7
};

/* Ground is within a step if it is inside a cone about the body. The first is in hip heights. */
static const float tallest_step = 0.5f, steepest_way = 0.8f;
/* In hip heights: what counts as an edge, and the gaps to keep ahead of the toes and behind the
 * heel. */
static const float least_edge = 0.02f, toe_room = 0.085f, heel_room = 0.035f;

lp_spot lp_planter_probe(const lp_planter_scene *scene, vec3 at)
{
    const lp_spot level = {.height = scene->body.y};
    const float range =
        tallest_step * scene->size + steepest_way * v3_length(v3_flat(v3_sub(at, scene->body)));
    const lope_point from = {scene->origin.x + at.x, scene->origin.y + scene->body.y + range,
                             scene->origin.z + at.z};
    lope_ground ground = {.height = scene->origin.y + scene->body.y, .normal = {0, 1, 0}};
    if (!scene->world.ground || !scene->world.ground(scene->world.user, from, &ground) ||
        !(fabs(ground.height - scene->origin.y - scene->body.y) <= range))
        return level;
    const vec3 normal = v3_unit(ground.normal);
    /* A sole does not follow a wall, or a normal that makes no sense. */
    const bool walkable = v3_finite(normal) && normal.y > 0.6f;
    return (lp_spot){(float)(ground.height - scene->origin.y),
                     walkable ? v3_scale(v3_flat(normal), -1 / normal.y) : v3(0, 0, 0),
                     ground.platform, true};
}

/* The ground along a line, as level treads with their slope taken out. */
typedef struct profile {
    float starts[PROFILE_SPANS + 2]; /* Of each tread, and then the end of the last. */
    float levels[PROFILE_SPANS + 1];
    int32_t count;
} profile;

/* The rise from one spot to another that neither's slope explains. */
static float jump_between(const lp_spot *a, const lp_spot *b, vec3 step)
{
    const float rise = b->height - a->height;
    const float by_a = v3_dot(a->gradient, step), by_b = v3_dot(b->gradient, step);
    return rise - clampf(rise, minf(by_a, by_b), maxf(by_a, by_b));
}

static profile find_treads(const lp_planter_scene *scene, vec3 at, vec3 way, float half_width)
{
    const float span = 2 * half_width / PROFILE_SPANS;
    profile treads = {.starts = {-INFINITY}, .count = 1};
    lp_spot behind = lp_planter_probe(scene, v3_madd(at, way, -half_width));
    for (int32_t i = 0; i < PROFILE_SPANS; i++) {
        const float start = (float)i * span - half_width;
        const lp_spot ahead = lp_planter_probe(scene, v3_madd(at, way, start + span));
        const float jump = jump_between(&behind, &ahead, v3_scale(way, span));
        if (fabsf(jump) > least_edge * scene->size) {
            float edge = 0.5f * span, stride = 0.25f * span;
            for (int32_t halving = 0; halving < EDGE_HALVINGS; halving++, stride *= 0.5f) {
                const lp_spot spot = lp_planter_probe(scene, v3_madd(at, way, start + edge));
                const bool past = jump_between(&behind, &spot, v3_scale(way, edge)) / jump > 0.5f;
                edge += past ? -stride : stride;
            }
            treads.starts[treads.count] = start + edge;
            treads.levels[treads.count] = treads.levels[treads.count - 1] + jump;
            treads.count++;
        }
        behind = ahead;
    }
    treads.starts[treads.count] = INFINITY;
    return treads;
}

/* Where on a tread the middle of a foot may be: clear of risers, with its toes on the tread. */
static float nearest_on_tread(const profile *treads, int32_t tread, float length, float size)
{
    const bool riser_behind = tread > 0 && treads->levels[tread - 1] > treads->levels[tread];
    const bool riser_ahead =
        tread + 1 < treads->count && treads->levels[tread + 1] > treads->levels[tread];
    const float first =
        treads->starts[tread] + (riser_behind ? 0.5f * length + heel_room * size : 0.3f * length);
    const float last = treads->starts[tread + 1] - (0.5f * length + toe_room * size);
    if (first > last)
        return riser_ahead ? last : first;
    return clampf(0, first, last);
}

float lp_planter_fit_tread(const lp_planter_scene *scene, vec3 at, vec3 way, float length,
                           float before)
{
    const profile treads = find_treads(scene, at, way, 1.2f * length + heel_room * scene->size);
    float best = 0, least = INFINITY;
    for (int32_t tread = 0; tread < treads.count; tread++) {
        const float move = nearest_on_tread(&treads, tread, length, scene->size);
        const float cost = fabsf(move) + 0.5f * fabsf(move - before);
        if (cost < least) {
            least = cost;
            best = move;
        }
    }
    return clampf(best, -length, length);
}
