#include "io/builtin/props.h"

#include "base/matrix.h"
#include "io/builtin/figure.h"
#include "io/edit.h"
#include "motion/horse/profile.h"

enum {
    CORNERS_PER_SIDE = 12 /* A quad, and a triangle of each end. */
};

typedef struct soup {
    vec3 *positions, *normals, *colours;
    int32_t count;
} soup;

/* `reach` is 0 on the axis and 1 at the rim; `end` is 0 or 1. */
static vec3 point_on(const lp_prop_part *part, int32_t corner, float reach, float end)
{
    const float step = LP_TAU / (float)part->sides;
    const sine_cosine around = sin_cos(step * ((float)corner + 0.5f));
    const float radius = reach * lerpf(1, part->taper, end) / (2 * cosine(step / 2));
    float unit[3];
    unit[part->axis] = end - 0.5f;
    unit[(part->axis + 1) % 3] = radius * around.cos;
    unit[(part->axis + 2) % 3] = radius * around.sin;
    return v3_add(part->centre, v3_mul(v3_load(unit), part->size));
}

static void add_triangle(soup *mesh, const lp_prop_part *part, vec3 a, vec3 b, vec3 c)
{
    const vec3 corners[] = {a, b, c};
    for (int32_t i = 0; i < LP_COUNT(corners); i++) {
        mesh->positions[mesh->count] = corners[i];
        mesh->normals[mesh->count] = v3_unit(v3_cross(v3_sub(b, a), v3_sub(c, a)));
        mesh->colours[mesh->count++] = lp_linear_colour(colour_from_hex(part->colour));
    }
}

static void add_part(soup *mesh, const lp_prop_part *part)
{
    for (int32_t side = 0; side < part->sides; side++) {
        const int32_t next = (side + 1) % part->sides;
        const vec3 a = point_on(part, side, 1, 0), b = point_on(part, next, 1, 0),
                   c = point_on(part, next, 1, 1), d = point_on(part, side, 1, 1);
        add_triangle(mesh, part, a, b, c);
        add_triangle(mesh, part, a, c, d);
        add_triangle(mesh, part, point_on(part, 0, 0, 0), b, a);
        add_triangle(mesh, part, point_on(part, 0, 0, 1), d, c);
    }
}

static int32_t add_vectors(lope_asset *asset, const vec3 *vectors, int32_t count)
{
    return lp_edit_add_accessor(asset, vectors, count, 3, COMPONENT_FLOAT, TARGET_VERTICES);
}

/* Appends a mesh with vertex colours and material 0. Returns its index, or LOPE_NONE. */
static int32_t add_mesh(lope_asset *asset, const char *name, const lp_prop_part *parts,
                        int32_t count)
{
    int32_t room = 0;
    for (int32_t i = 0; i < count; i++)
        room += CORNERS_PER_SIDE * parts[i].sides;
    lp_arena *const arena = &asset->arena;
    soup mesh = {LP_NEW(arena, vec3, room), LP_NEW(arena, vec3, room), LP_NEW(arena, vec3, room),
                 0};
    if (arena->failed)
        return LOPE_NONE;
    for (int32_t i = 0; i < count; i++)
        add_part(&mesh, &parts[i]);
    const int32_t positions = add_vectors(asset, mesh.positions, room);
    const int32_t normals = add_vectors(asset, mesh.normals, room);
    const int32_t colours = add_vectors(asset, mesh.colours, room);
    return lp_edit_append(asset, asset->document.json, "meshes",
                          json_pack("{s:s, s:[{s:{s:i, s:i, s:i}, s:i}]}", "name", name,
                                    "primitives", "attributes", "POSITION", positions, "NORMAL",
                                    normals, "COLOR_0", colours, "material", 0));
}

static int32_t parent_of(const lp_prop *props, int32_t index)
{
    int32_t parent = index - 1;
    while (parent >= 0 && props[parent].depth >= props[index].depth)
        parent--;
    return parent;
}

static void add_node(lope_asset *asset, const lp_prop *props, int32_t index)
{
    const lp_prop *const item = &props[index];
    json_t *const node = lp_edit_named_object(item->name);
    if (item->parts)
        lp_edit_set(asset, node, "mesh",
                    json_integer(add_mesh(asset, item->name, item->parts, item->part_count)));
    else if (strcmp(item->name, "Main Camera") == 0)
        lp_edit_set(asset, node, "camera", json_integer(0));
    if (lp_edit_append(asset, asset->document.json, "nodes", node) == LOPE_NONE)
        return;
    const lope_transform rest = {item->position, quat_about_y(item->yaw * LP_DEGREE), v3(1, 1, 1)};
    lp_edit_set_transform(asset, index, &rest);
    lp_edit_hang_node(asset, index, parent_of(props, index));
}

lope_status lp_props_write(lope_asset *asset, const lp_prop *props, int32_t count,
                           lope_error *error)
{
    json_t *const members = json_pack(
        "{s:i, s:[{}], s:[{s:s, s:{s:f, s:f}}], s:[{s:s, s:{s:i, s:f}}]}", "scene", 0, "scenes",
        "cameras", "type", "perspective", "perspective", "yfov", 0.8, "znear", 0.1, "materials",
        "name", "Paint", "pbrMetallicRoughness", "metallicFactor", 0, "roughnessFactor", 0.8);
    if (json_object_update_new(asset->document.json, members) != 0)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < count; i++)
        add_node(asset, props, i);
    return asset->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}
