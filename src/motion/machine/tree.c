/* The freeform weights are the gradient bands of Johansen, "Automated Semi-Procedural Animation
 * for Character Locomotion" (2009). */
#include "motion/machine/tree.h"

#include "base/trig.h"
#include "base/vector.h"
#include "motion/machine/parameter.h"

/* Nearer the origin than this, a point has no direction. */
static const double centre_radius = 1e-6;

/* In doubles, whose squares cannot overflow. */
typedef struct point {
    double x, y;
} point;

/* A tree's children, whose weights are to be found. They start at 0. */
typedef struct blend {
    const lope_graph *graph;
    lp_leaf *children;
    int32_t count;
    point at;
} blend;

static point place_of(const blend *b, int32_t child)
{
    const lope_graph_motion_def *const def = &b->graph->motions[b->children[child].motion].def;
    return (point){(double)def->x, (double)def->y};
}

static double dot(point a, point b)
{
    return a.x * b.x + a.y * b.y;
}

static double cross(point a, point b)
{
    return a.x * b.y - a.y * b.x;
}

static double length_of(point a)
{
    return sqrt(dot(a, a));
}

/* From -pi to pi; 0 if either has no direction. */
static double angle_between(point from, point to)
{
    const double from_length = length_of(from), to_length = length_of(to);
    if (from_length < centre_radius || to_length < centre_radius)
        return 0;
    const double lengths = from_length * to_length;
    return (double)arc_tangent((float)(cross(from, to) / lengths),
                               (float)(dot(from, to) / lengths));
}

static void weigh_line(const blend *b)
{
    int32_t below = LOPE_NONE, above = LOPE_NONE;
    for (int32_t i = 0; i < b->count; i++) {
        const double x = place_of(b, i).x;
        if (x <= b->at.x && (below == LOPE_NONE || x >= place_of(b, below).x))
            below = i;
        if (x > b->at.x && (above == LOPE_NONE || x < place_of(b, above).x))
            above = i;
    }
    if (below == LOPE_NONE || above == LOPE_NONE) {
        b->children[maxi(below, above)].weight = 1;
        return;
    }
    const double low = place_of(b, below).x, high = place_of(b, above).x;
    b->children[above].weight = (float)((b->at.x - low) / (high - low));
    b->children[below].weight = 1 - b->children[above].weight;
}

/* The children on either side of the point's direction, and the one at the centre. */
typedef struct sector {
    int32_t before, after, centre;
    double before_angle, after_angle; /* From 0 to a whole turn. */
} sector;

static sector find_sector(const blend *b)
{
    sector s = {LOPE_NONE, LOPE_NONE, LOPE_NONE, INFINITY, INFINITY};
    for (int32_t i = 0; i < b->count; i++) {
        if (length_of(place_of(b, i)) < centre_radius) {
            s.centre = i;
            continue;
        }
        const double angle = angle_between(place_of(b, i), b->at);
        const double behind = angle >= 0 ? angle : angle + (double)LP_TAU;
        if (behind < s.before_angle) {
            s.before = i;
            s.before_angle = behind;
        }
        if ((double)LP_TAU - behind < s.after_angle) {
            s.after = i;
            s.after_angle = (double)LP_TAU - behind;
        }
    }
    return s;
}

static double reach_along(point at, point direction)
{
    return fmax(dot(at, direction) / dot(direction, direction), 0);
}

/* The point as a sum of its two neighbours. What is left goes to the centre, or else to all. */
static void weigh_directions(const blend *b)
{
    const sector s = find_sector(b);
    double reach = 0;
    if (s.before != LOPE_NONE && s.after != LOPE_NONE && length_of(b->at) >= centre_radius) {
        const point first = place_of(b, s.before), second = place_of(b, s.after);
        const double area = cross(first, second);
        double before, after;
        if (area > 1e-4 * length_of(first) * length_of(second)) {
            before = fmax(cross(b->at, second) / area, 0);
            after = fmax(cross(first, b->at) / area, 0);
        } else { /* Half a turn or more apart, they span nothing. */
            const double share = s.before_angle / (s.before_angle + s.after_angle);
            before = (1 - share) * reach_along(b->at, first);
            after = share * reach_along(b->at, second);
        }
        reach = fmin(before + after, 1);
        b->children[s.before].weight += (float)(before / fmax(before + after, 1));
        b->children[s.after].weight += (float)(after / fmax(before + after, 1));
    }
    for (int32_t i = 0; i < b->count; i++)
        if (s.centre == LOPE_NONE || i == s.centre)
            b->children[i].weight += (float)((1 - reach) / (s.centre == i ? 1 : b->count));
}

/* How far `at` is along the way from `own` to `other`. */
static double cartesian_band(point own, point other, point at)
{
    const point way = {other.x - own.x, other.y - own.y};
    return dot(way, way) > 0 ? dot((point){at.x - own.x, at.y - own.y}, way) / dot(way, way) : 0;
}

/* The same in length and angle. The centre lies in every direction, so only length leads from it;
 * and towards it, the angle is the point's own. */
static double polar_band(point own, point other, point at)
{
    const double angle_weight = 2;
    const double own_length = length_of(own), other_length = length_of(other);
    const double mean = 0.5 * (own_length + other_length);
    if (mean < centre_radius)
        return 0;
    const bool from_centre = own_length < centre_radius;
    const double to_at = angle_between(from_centre ? other : own, at);
    const double to_other = from_centre || other_length < centre_radius ? (from_centre ? 0 : to_at)
                                                                        : angle_between(own, other);
    const point way = {(other_length - own_length) / mean, angle_weight * to_other};
    const point gone = {(length_of(at) - own_length) / mean, angle_weight * to_at};
    return cartesian_band((point){0, 0}, way, gone);
}

/* Reaches 1 opposite a child, where its angle changes sign and its weight would otherwise jump.
 * With children all round, their own bands get there first. */
static double turned_away(point own, point at)
{
    return fmax(4 * fabs(angle_between(own, at)) / (double)LP_PI - 3, 0);
}

static void weigh_bands(const blend *b, bool polar)
{
    for (int32_t i = 0; i < b->count; i++) {
        const point own = place_of(b, i);
        double furthest = polar ? turned_away(own, b->at) : 0;
        for (int32_t j = 0; j < b->count && furthest < 1; j++)
            if (j != i)
                furthest = fmax(furthest, polar ? polar_band(own, place_of(b, j), b->at)
                                                : cartesian_band(own, place_of(b, j), b->at));
        b->children[i].weight = (float)fmax(1 - furthest, 0);
    }
}

static void normalise(const blend *b, bool or_share_equally)
{
    float total = 0;
    for (int32_t i = 0; i < b->count; i++)
        total += b->children[i].weight;
    for (int32_t i = 0; i < b->count; i++)
        b->children[i].weight = total > 0          ? b->children[i].weight / total
                                : or_share_equally ? 1 / (float)b->count
                                                   : 0;
}

static void weigh(blend *b, const lope_graph_motion_def *tree, const double *values)
{
    if (tree->kind == LOPE_MOTION_DIRECT) {
        for (int32_t i = 0; i < b->count; i++)
            b->children[i].weight =
                maxf(amount_of(b->graph->motions[b->children[i].motion].def.weight, values), 0);
        if (tree->normalise)
            normalise(b, false);
        return;
    }
    b->at.x = values[tree->x_parameter];
    if (tree->kind == LOPE_MOTION_1D) {
        weigh_line(b);
        return;
    }
    b->at.y = values[tree->y_parameter];
    if (tree->kind == LOPE_MOTION_SIMPLE_DIRECTIONAL)
        weigh_directions(b);
    else
        weigh_bands(b, tree->kind == LOPE_MOTION_FREEFORM_DIRECTIONAL);
    normalise(b, true);
}

static lp_leaf descend(const lope_graph *graph, lp_leaf parent, int32_t motion, float weight)
{
    const float most = 1e6f;
    const lope_graph_motion_def *const def = &graph->motions[motion].def;
    const bool backward = def->time_scale < 0;
    return (lp_leaf){motion,
                     minf(parent.weight * weight, most),
                     backward ? -parent.direction : parent.direction,
                     (backward ? 1 - parent.shift : parent.shift) +
                         clampf(def->cycle_offset, -most, most),
                     clampf(parent.stretch / fabsf(def->time_scale), 1 / most, most),
                     parent.mirror != def->mirror};
}

/* The array is a queue: trees are taken from its front, and their children join its end. */
int32_t lp_tree_leaves(const lope_graph *graph, int32_t motion, const double *values,
                       lp_leaf *leaves)
{
    if (motion == LOPE_NONE)
        return 0;
    leaves[0] = descend(graph, (lp_leaf){.weight = 1, .direction = 1, .stretch = 1}, motion, 1);
    int32_t count = 0;
    for (int32_t next = 0, end = 1; next < end; next++) {
        const lp_leaf leaf = leaves[next];
        const lp_graph_motion *const tree = &graph->motions[leaf.motion];
        if (leaf.weight > 0 && !motion_is_tree(tree->def.kind))
            leaves[count++] = leaf;
        if (leaf.weight <= 0 || tree->child_count == 0)
            continue;
        blend b = {graph, leaves + end, 0, {0, 0}};
        for (int32_t i = tree->children.first; i != LOPE_NONE; i = graph->motions[i].next)
            b.children[b.count++] = (lp_leaf){.motion = i};
        weigh(&b, &tree->def, values);
        for (int32_t i = 0; i < b.count; i++)
            b.children[i] = descend(graph, leaf, b.children[i].motion, b.children[i].weight);
        end += b.count;
    }
    return count;
}

double lp_tree_length(const lope_graph *graph, const lp_leaf *leaves, int32_t count)
{
    double sum = 0, weight = 0;
    for (int32_t i = 0; i < count; i++) {
        const lope_clip *const clip = graph->motions[leaves[i].motion].clip;
        if (!clip || clip->duration <= 0)
            continue;
        sum += (double)leaves[i].weight * (double)clip->duration * (double)leaves[i].stretch;
        weight += (double)leaves[i].weight;
    }
    return weight > 0 ? fmax(sum / weight, 1e-6) : 1;
}
