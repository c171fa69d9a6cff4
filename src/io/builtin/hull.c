#include "io/builtin/hull.h"

#include "base/quaternion.h"

vec3 lp_frame_point(const lp_hull_frame *frame, vec3 local)
{
    const vec3 turned = quat_rotate(quat_about_x(frame->pitch * PER_DEGREE), local);
    return v3_scale(v3_add(frame->origin, turned), MILLIMETRE);
}

vec3 lp_frame_local(const lp_hull_frame *frame, vec3 point)
{
    return quat_unrotate(quat_about_x(frame->pitch * PER_DEGREE),
                         v3_sub(v3_scale(point, 1 / MILLIMETRE), frame->origin));
}

vec3 lp_frame_ahead(const lp_hull_frame *frame)
{
    return quat_z_axis(quat_about_x(frame->pitch * PER_DEGREE));
}

/* The radius of the ellipse through one of the widths, which are two sides apart. */
static float radius_at(const lp_rib *rib, int32_t station)
{
    station = mini(maxi(station, 1), HULL_WIDTHS);
    return rib->widths[station - 1] / sine(LP_TAU * (float)(2 * station) / HULL_SIDES);
}

lp_loop lp_hull_loop(lp_cage *cage, const lp_hull_frame *frame, const lp_rib *rib)
{
    lp_loop loop = {.count = HULL_SIDES};
    for (int32_t i = 0; i < HULL_SIDES; i++) {
        const int32_t side = mini(i, HULL_SIDES - i);
        const sine_cosine way = sin_cos(LP_TAU * (float)i / HULL_SIDES);
        const float radius = (radius_at(rib, side / 2) + radius_at(rib, (side + 1) / 2)) / 2;
        const float down = (1 - way.cos) / 2;
        const vec3 local = v3(radius * way.sin, lerpf(rib->top_y, rib->bottom_y, down),
                              lerpf(rib->top_z, rib->bottom_z, down));
        lp_cage_vertex vertex = {.position = lp_frame_point(frame, local)};
        vertex.weights[rib->joint] = 1;
        lp_cage_hand_over(&vertex, rib->other_joint, rib->other_weight);
        loop.vertices[i] = lp_cage_add_vertex(cage, &vertex);
    }
    return loop;
}

static void close_end(lp_cage *cage, const lp_loop *loop, int32_t way, int32_t material)
{
    if (cage->arena->failed)
        return;
    const int32_t *ring = loop->vertices;
    lp_cage_vertex middle = {0};
    for (int32_t i = 0; i < HULL_SIDES; i++)
        lp_cage_accumulate(&middle, &cage->vertices[ring[i]], 1.0f / HULL_SIDES);
    const int32_t tip = lp_cage_add_vertex(cage, &middle);
    for (int32_t i = 1; i < HULL_SIDES; i += 2)
        lp_cage_add_quad(cage, (lp_quad){{tip, ring[(i - way) % HULL_SIDES], ring[i],
                                          ring[(i + way) % HULL_SIDES]},
                                         material});
}

void lp_hull_cover(lp_cage *cage, const lp_loop *loops, int32_t count, int32_t material)
{
    for (int32_t row = 1; row < count; row++)
        for (int32_t i = 0; i < HULL_SIDES; i++) {
            const int32_t *back = loops[row - 1].vertices, *front = loops[row].vertices;
            const int32_t next = (i + 1) % HULL_SIDES;
            lp_cage_add_quad(cage,
                             (lp_quad){{back[i], front[i], front[next], back[next]}, material});
        }
    close_end(cage, loops, 1, material);
    close_end(cage, loops + count - 1, -1, material);
}
