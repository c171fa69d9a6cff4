#include "io/builtin/figure.h"

#include "base/matrix.h"
#include "io/builtin/loft.h"
#include "io/edit.h"
#include "io/json_parts.h"
#include "motion/horse/profile.h"

#define INFLUENCES 4
#define LEAST_WEIGHT 0.01f

/* The vertices of one material, as glTF stores them. */
typedef struct primitive {
    int32_t *numbers; /* Per cage vertex: 1 + its place here, or 0. */
    vec3 *positions, *normals, *colours;
    uint8_t *joints;
    float *weights;
    uint16_t *indices;
    int32_t vertex_count, index_count;
} primitive;

lp_cage lp_figure_cage(const lp_figure *figure, lp_arena *arena)
{
    int32_t twins[CAGE_MAX_JOINTS];
    for (int32_t j = 0; j < figure->joint_count; j++)
        twins[j] = figure->joints[j].twin;
    lp_cage cage = {.arena = arena};
    figure->shape(&cage);
    lp_cage_mirror(&cage, twins, figure->joint_count);
    return cage;
}

/* Subdivided and finished. */
static lp_cage surface_of(const lp_figure *figure, lp_arena *arena)
{
    lp_cage cage = lp_figure_cage(figure, arena);
    lp_cage_subdivide(&cage);
    lp_cage_stand(&cage);
    if (figure->finish && !arena->failed)
        figure->finish(&cage, figure->user);
    return cage;
}

static float linear_channel(float encoded)
{
    return encoded < 0.04045f ? encoded / 12.92f : power((encoded + 0.055f) / 1.055f, 2.4f);
}

vec3 lp_linear_colour(vec3 encoded)
{
    const vec3 linear =
        v3(linear_channel(encoded.x), linear_channel(encoded.y), linear_channel(encoded.z));
    return v3_max(v3_min(linear, v3(1, 1, 1)), v3(0, 0, 0));
}

static void keep_strongest(lp_cage_vertex vertex, uint8_t *joints, float *weights)
{
    float total = 0;
    for (int32_t k = 0; k < INFLUENCES; k++) {
        uint8_t best = 0;
        for (uint8_t j = 1; j < CAGE_MAX_JOINTS; j++)
            best = vertex.weights[j] > vertex.weights[best] ? j : best;
        if (vertex.weights[best] < LEAST_WEIGHT)
            break;
        joints[k] = best;
        weights[k] = vertex.weights[best];
        total += weights[k];
        vertex.weights[best] = 0;
    }
    for (int32_t k = 0; k < INFLUENCES; k++)
        weights[k] /= total;
}

static void add_corner(primitive *part, const lp_cage *cage, const vec3 *normals, int32_t vertex)
{
    if (!part->numbers[vertex]) {
        const int32_t at = part->vertex_count++;
        part->numbers[vertex] = at + 1;
        part->positions[at] = cage->vertices[vertex].position;
        part->normals[at] = normals[vertex];
        part->colours[at] = lp_linear_colour(cage->vertices[vertex].colour);
        keep_strongest(cage->vertices[vertex], part->joints + INFLUENCES * at,
                       part->weights + INFLUENCES * at);
    }
    part->indices[part->index_count++] = (uint16_t)(part->numbers[vertex] - 1);
}

static primitive gather(const lp_cage *cage, const vec3 *normals, int32_t material)
{
    static const int32_t triangles[] = {0, 1, 2, 0, 2, 3};
    lp_arena *arena = cage->arena;
    const int32_t room = cage->vertex_count;
    primitive part = {
        .numbers = LP_NEW(arena, int32_t, room),
        .positions = LP_NEW(arena, vec3, room),
        .normals = LP_NEW(arena, vec3, room),
        .colours = LP_NEW(arena, vec3, room),
        .joints = LP_NEW(arena, uint8_t, (INFLUENCES * room)),
        .weights = LP_NEW(arena, float, (INFLUENCES * room)),
        .indices = LP_NEW(arena, uint16_t, LP_COUNT(triangles) * cage->quad_count),
    };
    for (int32_t i = 0; i < cage->quad_count && !arena->failed; i++)
        for (int32_t k = 0; k < LP_COUNT(triangles) && cage->quads[i].material == material; k++)
            add_corner(&part, cage, normals, cage->quads[i].corners[triangles[k]]);
    return part;
}

/* Every function below gives NULL if memory ran out; json_pack passes that on. */
static json_t *accessor(lope_asset *asset, const void *elements, int32_t count, int32_t width,
                        lp_component component, lp_view_target target)
{
    const int32_t index = lp_edit_add_accessor(asset, elements, count, width, component, target);
    return index == LOPE_NONE ? NULL : json_integer(index);
}

static json_t *primitive_json(lope_asset *asset, const primitive *part, int32_t material,
                              bool painted)
{
    /* One statement each, so that the accessors' order does not depend on the compiler. */
    const int32_t count = part->vertex_count;
    json_t *positions =
        accessor(asset, part->positions, count, 3, COMPONENT_FLOAT, TARGET_VERTICES);
    json_t *normals = accessor(asset, part->normals, count, 3, COMPONENT_FLOAT, TARGET_VERTICES);
    json_t *joints =
        accessor(asset, part->joints, count, INFLUENCES, COMPONENT_UNSIGNED_BYTE, TARGET_VERTICES);
    json_t *weights =
        accessor(asset, part->weights, count, INFLUENCES, COMPONENT_FLOAT, TARGET_VERTICES);
    json_t *indices = accessor(asset, part->indices, part->index_count, 1, COMPONENT_UNSIGNED_SHORT,
                               TARGET_INDICES);
    json_t *colours =
        painted ? accessor(asset, part->colours, count, 3, COMPONENT_FLOAT, TARGET_VERTICES) : NULL;
    return json_pack(painted ? "{s:{s:o, s:o, s:o, s:o, s:o}, s:o, s:i}"
                             : "{s:{s:o, s:o, s:o, s:o, s:o*}, s:o, s:i}",
                     "attributes", "POSITION", positions, "NORMAL", normals, "JOINTS_0", joints,
                     "WEIGHTS_0", weights, "COLOR_0", colours, "indices", indices, "material",
                     material);
}

static json_t *mesh_json(const lp_figure *figure, lope_asset *asset)
{
    lp_arena scratch = lp_arena_like(&asset->arena);
    const lp_cage cage = surface_of(figure, &scratch);
    const vec3 *normals = lp_cage_normals(&cage);
    json_t *primitives = json_array();
    for (int32_t material = 0; material < figure->material_count; material++) {
        const primitive part = gather(&cage, normals, material);
        const bool painted = figure->materials[material].colour == FIGURE_PAINTED;
        primitives = with_item(
            primitives, scratch.failed ? NULL : primitive_json(asset, &part, material, painted));
    }
    lp_arena_release(scratch);
    return json_pack("{s:s, s:o}", "name", figure->name, "primitives", primitives);
}

static json_t *materials_json(const lp_figure *figure)
{
    json_t *list = json_array();
    for (int32_t i = 0; i < figure->material_count; i++) {
        const lp_figure_material *material = &figure->materials[i];
        const vec3 colour = material->colour == FIGURE_PAINTED
                                ? v3(1, 1, 1)
                                : lp_linear_colour(colour_from_hex(material->colour));
        list =
            with_item(list, json_pack("{s:s, s:{s:[f,f,f,i], s:i, s:f}}", "name", material->name,
                                      "pbrMetallicRoughness", "baseColorFactor", (double)colour.x,
                                      (double)colour.y, (double)colour.z, 1, "metallicFactor", 0,
                                      "roughnessFactor", (double)material->roughness));
    }
    return list;
}

static json_t *joint_json(const lp_figure *figure, int32_t index)
{
    const lp_figure_joint *joint = &figure->joints[index];
    const vec3 parent = index ? figure->joints[joint->parent].position : v3(0, 0, 0);
    const vec3 offset = v3_scale(v3_sub(joint->position, parent), MILLIMETRE);
    json_t *node = json_pack("{s:s, s:[f,f,f]}", "name", joint->name, "translation",
                             (double)offset.x, (double)offset.y, (double)offset.z);
    json_t *children = json_array();
    for (int32_t j = 0; j < figure->joint_count; j++)
        if (figure->joints[j].parent == index)
            children = with_item(children, json_integer(j));
    const bool leaf = children && json_array_size(children) == 0;
    const bool whole = leaf || json_object_set(node, "children", children) == 0;
    json_decref(children);
    if (whole)
        return node;
    json_decref(node);
    return NULL;
}

/* The joints, then the node of the mesh. */
static json_t *nodes_json(const lp_figure *figure)
{
    json_t *list = json_array();
    for (int32_t j = 0; j < figure->joint_count; j++)
        list = with_item(list, joint_json(figure, j));
    return with_item(list,
                     json_pack("{s:s, s:i, s:i}", "name", figure->name, "mesh", 0, "skin", 0));
}

static json_t *skin_json(const lp_figure *figure, lope_asset *asset)
{
    float inverse_binds[CAGE_MAX_JOINTS][16];
    json_t *joints = json_array();
    for (int32_t j = 0; j < figure->joint_count; j++) {
        const lope_matrix inverse =
            matrix_from_columns(v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1),
                                v3_scale(figure->joints[j].position, -MILLIMETRE));
        lp_matrix_store(&inverse, inverse_binds[j]);
        joints = with_item(joints, json_integer(j));
    }
    return json_pack(
        "{s:s, s:i, s:o, s:o}", "name", "Armature", "skeleton", 0, "joints", joints,
        "inverseBindMatrices",
        accessor(asset, inverse_binds, figure->joint_count, 16, COMPONENT_FLOAT, TARGET_NONE));
}

lope_status lp_figure_write(const lp_figure *figure, lope_asset *asset, lope_error *error)
{
    json_t *mesh = mesh_json(figure, asset);
    json_t *members =
        json_pack("{s:i, s:[{s:[i,i]}], s:o, s:[o], s:[o], s:o}", "scene", 0, "scenes", "nodes", 0,
                  figure->joint_count, "nodes", nodes_json(figure), "skins",
                  skin_json(figure, asset), "meshes", mesh, "materials", materials_json(figure));
    return json_object_update_new(asset->document.json, members) == 0 ? LOPE_OK
                                                                      : LP_NO_MEMORY(error);
}
