#include "motion/gait/footing.h"

#include "base/quaternion.h"

enum {
    EDGE_BISECTIONS = 6,
    OVERHANG_TRIES = 6,
    BRIDGE_SAMPLES = 5
};

/* In leg lengths. */
static const float highest_step = 0.6f, deepest_step = 0.9f, roughness = 0.012f, riser_gap = 0.06f;

/* How far above or below the body's own ground a place this far from it could be walked to. */
static float headroom(const lp_ground_view *view, vec3 near, float step)
{
    return step * view->size + minf(0.7f * v3_length(v3_flat(near)), 1.2f * view->size);
}

static vec3 slope_of(vec3 normal)
{
    normal = v3_finite(normal) ? v3_unit_or(normal, v3(0, 1, 0)) : v3(0, 1, 0);
    return v3_scale(v3_flat(normal), -1 / maxf(normal.y, 0.7f));
}

lp_probe lp_ground_probe(const lp_ground_view *view, vec3 near)
{
    const lp_world *const world = view->world;
    if (!world->ground)
        return (lp_probe){.found = true};
    const lope_point from = point_add(
        view->origin,
        v3(near.x, maxf(near.y + 0.2f * view->size, headroom(view, near, highest_step)), near.z));
    lope_ground ground = {view->origin.y + (double)near.y, 0, {0, 1, 0}};
    if (!world->ground(world->user, from, &ground) ||
        !(ground.height <= from.y && ground.height > from.y - 1e6))
        return (lp_probe){.height = near.y};
    return (lp_probe){(float)(ground.height - view->origin.y), slope_of(ground.normal),
                      ground.platform, true};
}

lp_probe lp_ground_span(const lp_ground_view *view, vec3 near, vec3 aside)
{
    lp_probe one = lp_ground_probe(view, v3_add(near, aside)),
             other = lp_ground_probe(view, v3_sub(near, aside));
    one.height -= v3_dot(one.slope, aside);
    other.height += v3_dot(other.slope, aside);
    return !other.found || (one.found && one.height >= other.height) ? one : other;
}

/* A line along the foot, measured from below the ankle. */
typedef struct foot_line {
    const lp_ground_view *view;
    vec3 at, forward;
    vec3 aside; /* From its middle to its edge. */
} foot_line;

typedef struct spot {
    float along;
    lp_probe ground;
} spot;

static spot spot_at(const foot_line *line, float along)
{
    const vec3 near = v3_madd(line->at, line->forward, along);
    spot result = {along, lp_ground_span(line->view, near, line->aside)};
    /* Over a drop, tread on air rather than tear the leg off. */
    if (!result.ground.found || result.ground.height < -headroom(line->view, near, deepest_step))
        result.ground = (lp_probe){0};
    return result;
}

/* The height that the plane under one spot has at another place. */
static float height_by(const foot_line *line, const spot *known, float along)
{
    return known->ground.height +
           v3_dot(known->ground.slope, line->forward) * (along - known->along);
}

static float misfit(const foot_line *line, const spot *known, const spot *other)
{
    return fabsf(other->ground.height - height_by(line, known, other->along));
}

/* Narrows the two spots onto the edge between them. False if the ground only curves. */
static bool find_edge(const foot_line *line, spot *back, spot *front)
{
    const float tolerance = roughness * line->view->size;
    for (int32_t i = 0; misfit(line, back, front) > tolerance; i++) {
        if (i == EDGE_BISECTIONS)
            return true;
        const spot middle = spot_at(line, 0.5f * (back->along + front->along));
        *(misfit(line, back, &middle) < misfit(line, front, &middle) ? back : front) = middle;
    }
    return false;
}

/* Moves the foot to the side of the edge that most of it is on. Returns the ground there. */
static spot step_off_edge(foot_line *line, const lp_sole *sole, spot back, spot front)
{
    const float length = sole->tip - sole->heel, gap = riser_gap * line->view->size;
    const bool front_higher = front.ground.height > back.ground.height;
    const bool forward = front.along < sole->heel + length * (front_higher ? 0.6f : 0.4f);
    spot side = forward ? front : back;
    const float way = forward ? 1.0f : -1.0f, near_end = forward ? sole->heel : sole->tip,
                far_end = forward ? sole->tip : sole->heel;
    float shift = side.along - near_end;
    if (forward != front_higher) {
        shift += way * gap;
    } else {
        /* On a tread shorter than the foot, hang over the edge to clear the next riser. */
        for (int32_t i = 0; i < OVERHANG_TRIES; i++) {
            const spot beyond = spot_at(line, shift + far_end + way * gap);
            if (beyond.ground.height <
                height_by(line, &side, beyond.along) + roughness * line->view->size)
                break;
            shift -= way * 0.1f * length;
        }
    }
    line->at = v3_madd(line->at, line->forward, shift);
    side.along -= shift;
    /* A foot that spans several treads rests on the highest. */
    const spot ends[] = {spot_at(line, sole->heel), spot_at(line, sole->tip)};
    for (int32_t i = 0; i < LP_COUNT(ends); i++)
        if (ends[i].ground.height >
            height_by(line, &side, ends[i].along) + roughness * line->view->size)
            side = ends[i];
    return side;
}

/* Rests heel and toe on ground that bends between them, or the sole on a crest. */
static void bridge(const foot_line *line, const lp_sole *sole, lp_foothold *hold)
{
    spot spots[BRIDGE_SAMPLES];
    for (int32_t i = 0; i < BRIDGE_SAMPLES; i++)
        spots[i] = spot_at(line, lerpf(sole->heel, sole->tip, (float)i / (BRIDGE_SAMPLES - 1)));
    const float rise = clampf((spots[BRIDGE_SAMPLES - 1].ground.height - spots[0].ground.height) /
                                  maxf(sole->tip - sole->heel, 1e-6f),
                              -1, 1);
    const vec3 across = v3_reject(spots[BRIDGE_SAMPLES / 2].ground.slope, line->forward);
    hold->slope = v3_madd(across, line->forward, rise);
    hold->at.y = -INFINITY;
    for (const spot *s = spots; s < spots + BRIDGE_SAMPLES; s++) {
        const float twist = fabsf(v3_dot(v3_sub(s->ground.slope, across), line->aside));
        hold->at.y = maxf(hold->at.y, s->ground.height + twist - rise * s->along);
    }
}

uint64_t lp_ground_fit(const lp_ground_view *view, const lp_sole *sole, lp_foothold *hold,
                       bool *on_edge)
{
    *on_edge = false;
    if (!view->world->ground) {
        hold->at.y = 0;
        hold->slope = v3(0, 0, 0);
        return 0;
    }
    const float gap = riser_gap * view->size;
    const sine_cosine yaw = sin_cos(hold->yaw);
    foot_line line = {view, hold->at, v3_yaw(v3(0, 0, 1), yaw),
                      v3_yaw(v3(sole->half_width, 0, 0), yaw)};
    spot back = spot_at(&line, sole->heel - gap), front = spot_at(&line, sole->tip + gap);
    const bool plane = misfit(&line, &back, &front) < 1e-4f * view->size;
    *on_edge = !plane && find_edge(&line, &back, &front);
    const spot ground = *on_edge ? step_off_edge(&line, sole, back, front) : back;
    hold->at = v3(line.at.x, height_by(&line, &ground, 0), line.at.z);
    hold->slope = ground.ground.slope;
    if (!plane && !*on_edge)
        bridge(&line, sole, hold);
    return ground.ground.platform;
}

static bool locate(const lp_world *world, lp_anchor *anchor)
{
    if (anchor->platform != 0 && world->platform &&
        world->platform(world->user, anchor->platform, &anchor->position, &anchor->rotation) &&
        isfinite(anchor->position.x + anchor->position.y + anchor->position.z)) {
        anchor->rotation = quat_unit(anchor->rotation);
        return true;
    }
    *anchor = (lp_anchor){0};
    return false;
}

void lp_anchor_attach(lp_anchor *anchor, const lp_world *world, uint64_t platform)
{
    if (anchor->platform == platform)
        return;
    *anchor = (lp_anchor){.platform = platform, .rotation = quat_identity()};
    locate(world, anchor);
}

bool lp_anchor_follow(lp_anchor *anchor, const lp_world *world, lp_carry *carry)
{
    if (anchor->platform == 0)
        return false;
    const lp_anchor before = *anchor;
    if (!locate(world, anchor))
        return false;
    const quat turn =
        quat_near(quat_mul(anchor->rotation, quat_inverse(before.rotation)), quat_identity());
    *carry = (lp_carry){before.position, anchor->position, turn, 2 * arc_tangent(turn.y, turn.w)};
    return true;
}

lope_point lp_carry_point(const lp_carry *carry, lope_point point)
{
    /* Only the small change from turning goes through floats. */
    const vec3 axis = quat_vector(carry->turn),
               twice = v3_scale(v3_cross(axis, point_sub(point, carry->from)), 2);
    const lope_point shifted = {point.x + (carry->to.x - carry->from.x),
                                point.y + (carry->to.y - carry->from.y),
                                point.z + (carry->to.z - carry->from.z)};
    return point_add(shifted, v3_madd(v3_cross(axis, twice), twice, carry->turn.w));
}

void lp_carry_foothold(const lp_carry *carry, lope_point origin, lp_foothold *hold)
{
    hold->at = point_sub(lp_carry_point(carry, point_add(origin, hold->at)), origin);
    hold->slope = slope_of(quat_rotate(carry->turn, v3(-hold->slope.x, 1, -hold->slope.z)));
    hold->yaw = wrap_angle(hold->yaw + carry->yaw);
}
