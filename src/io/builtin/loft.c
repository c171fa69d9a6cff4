#include "io/builtin/loft.h"

#include "base/quaternion.h"

#define CAP_BULGE 0.3f /* Of a section's least radius. */

vec3 lp_loft_point(const lp_loft *loft, vec3 local)
{
    const vec3 turned = quat_rotate(quat_about_z(loft->roll * PER_DEGREE),
                                    quat_rotate(quat_about_y(loft->yaw * PER_DEGREE), local));
    return v3_scale(v3_add(loft->origin, turned), MILLIMETRE);
}

static vec3 tilt(const lp_section *section, vec3 offset)
{
    return quat_rotate(quat_about_z(section->roll * PER_DEGREE),
                       quat_rotate(quat_about_x(section->pitch * PER_DEGREE), offset));
}

static int32_t add_point(lp_cage *cage, const lp_loft *loft, const lp_section *section, vec3 offset)
{
    lp_cage_vertex vertex = {
        .position = lp_loft_point(loft, v3_add(section->centre, tilt(section, offset)))};
    vertex.weights[section->joint] += 1 - section->other_weight;
    vertex.weights[section->other_joint] += section->other_weight;
    return lp_cage_add_vertex(cage, &vertex);
}

static lp_loop add_loop(lp_cage *cage, const lp_loft *loft, int32_t index)
{
    const lp_section *section = &loft->sections[index];
    const float step = LP_TAU / (float)loft->sides;
    const float unshrink = 4 / (3 + cosine(step));
    lp_loop loop = {.count = loft->sides};
    for (int32_t i = 0; i < loop.count; i++) {
        const sine_cosine way = sin_cos(step * (float)i);
        const float to_box = 1 / maxf(fabsf(way.sin), fabsf(way.cos));
        const vec3 offset = v3(way.sin * section->width, 0,
                               way.cos * (way.cos > 0 ? section->front : section->back));
        loop.vertices[i] =
            add_point(cage, loft, section,
                      v3_scale(offset, unshrink * lerpf(1, to_box, section->squareness)));
    }
    return loop;
}

/* Whether the sections follow each other along their own +Y, which decides the winding. */
static bool rises(const lp_loft *loft)
{
    const lp_section *first = loft->sections, *second = first + 1;
    return v3_dot(v3_sub(second->centre, first->centre), tilt(first, v3(0, 1, 0))) > 0;
}

static int32_t around(const lp_loop *loop, int32_t side)
{
    return loop->vertices[(side + loop->count) % loop->count];
}

static void bridge(lp_cage *cage, const lp_loft *loft, const lp_loop *from, const lp_loop *to,
                   int32_t material)
{
    const int32_t way = rises(loft) ? 1 : -1;
    for (int32_t i = 0; i < loft->sides; i++)
        lp_cage_add_quad(cage, (lp_quad){{around(from, i), around(from, i + way),
                                          around(to, i + way), around(to, i)},
                                         material});
}

static void cap(lp_cage *cage, const lp_loft *loft, const lp_loop *loop, int32_t index)
{
    const lp_section *section = &loft->sections[index];
    const int32_t way = rises(loft) == (index > 0) ? 1 : -1;
    const float bulge = CAP_BULGE * minf(section->width, minf(section->front, section->back));
    const int32_t tip = add_point(cage, loft, section, v3(0, bulge * (float)way, 0));
    for (int32_t i = 0; i < loft->sides; i += 2)
        lp_cage_add_quad(cage, (lp_quad){{tip, around(loop, i), around(loop, i + way),
                                          around(loop, i + 2 * way)},
                                         section->material});
}

/* Goes on from the first section's loop to the far end. `loops` may be NULL. */
static void extend(lp_cage *cage, const lp_loft *loft, lp_loop loop, lp_loop *loops)
{
    for (int32_t i = 1; i < loft->section_count; i++) {
        const lp_loop next = add_loop(cage, loft, i);
        bridge(cage, loft, &loop, &next, loft->sections[i].material);
        loop = next;
        if (loops)
            loops[i] = next;
    }
    cap(cage, loft, &loop, loft->section_count - 1);
}

void lp_loft_closed(lp_cage *cage, const lp_loft *loft)
{
    const lp_loop first = add_loop(cage, loft, 0);
    cap(cage, loft, &first, 0);
    extend(cage, loft, first, NULL);
}

void lp_loft_trunk(lp_cage *cage, const lp_loft *loft, lp_loop *loops)
{
    loops[0] = add_loop(cage, loft, 0);
    extend(cage, loft, loops[0], loops);
}

/* Renumbers a rim, in either direction, so that it meets `loop` with the least twist. */
static lp_loop untwist(const lp_cage *cage, const lp_loop *rim, const lp_loop *loop)
{
    lp_loop best = *rim;
    float least = INFINITY;
    for (int32_t attempt = 0; attempt < 2 * rim->count; attempt++) {
        lp_loop turned = *rim;
        float stretch = 0;
        for (int32_t i = 0; i < rim->count; i++) {
            turned.vertices[i] = around(rim, attempt / 2 + (attempt % 2 ? -i : i));
            stretch += squared(v3_distance(cage->vertices[turned.vertices[i]].position,
                                           cage->vertices[loop->vertices[i]].position));
        }
        if (stretch < least) {
            least = stretch;
            best = turned;
        }
    }
    return best;
}

void lp_loft_branch(lp_cage *cage, const lp_loft *loft, const lp_loop *rim)
{
    const lp_loop first = add_loop(cage, loft, 0);
    if (cage->arena->failed)
        return;
    const lp_loop start = untwist(cage, rim, &first);
    bridge(cage, loft, &start, &first, loft->sections[0].material);
    extend(cage, loft, first, NULL);
}

lp_loop lp_loft_socket(lp_cage *cage, const lp_loop *loop, int32_t side)
{
    return lp_loft_window(cage, loop - 1, 2, side - 1, 2);
}

lp_loop lp_loft_window(lp_cage *cage, const lp_loop *loop, int32_t length, int32_t side,
                       int32_t breadth)
{
    for (int32_t i = 1; i < length; i++)
        for (int32_t k = 1; k < breadth; k++)
            lp_cage_cut(cage, around(loop + i, side + k));
    lp_loop rim = {.count = 2 * (length + breadth)};
    int32_t *there = rim.vertices, *back = there + length + breadth;
    for (int32_t k = 0; k < breadth; k++) {
        there[k] = around(loop, side + k);
        back[k] = around(loop + length, side + breadth - k);
    }
    for (int32_t i = 0; i < length; i++) {
        there[breadth + i] = around(loop + i, side + breadth);
        back[breadth + i] = around(loop + length - i, side);
    }
    return rim;
}

lp_loop lp_loft_fork(lp_cage *cage, const lp_loop *end, vec3 crotch, int32_t joint)
{
    lp_cage_vertex vertex = {.position = v3_scale(crotch, MILLIMETRE)};
    vertex.weights[joint] = 1;
    lp_loop rim = *end;
    rim.count = end->count / 2 + 2;
    rim.vertices[rim.count - 1] = lp_cage_add_vertex(cage, &vertex);
    return rim;
}
