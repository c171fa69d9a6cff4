/* Primitives: their vertices, influences, morph targets and triangles. */
#include <stdio.h>

#include "base/vector.h"
#include "io/gltf/decode.h"

enum {
    MODE_TRIANGLES = 4,
    MODE_TRIANGLE_STRIP = 5,
    MODE_TRIANGLE_FAN = 6,
    SET_SIZE = 4, /* Influences in each JOINTS_n and WEIGHTS_n. */
};

/* Beyond what rounding to bytes explains. */
static const double weight_tolerance = 0.02;

static lp_field numbered(lp_field attributes, const char *semantic, int32_t set)
{
    char name[32];
    snprintf(name, sizeof name, "%s_%d", semantic, set);
    return lp_field_get(attributes, name);
}

static lp_accessor open_attribute(lp_field reference, int32_t width, int32_t vertex_count)
{
    const lp_accessor accessor = lp_accessor_follow(reference, width);
    if (accessor.count != vertex_count)
        LP_FAULT(reference, "accessors[%d] has %d elements, but there are %d positions",
                 accessor.index, accessor.count, vertex_count);
    return accessor;
}

/* For what only affects looks: NULL if it is left out or not finite. */
static float *read_optional(lp_field reference, int32_t width, int32_t vertex_count)
{
    if (!reference.json)
        return NULL;
    const lp_accessor accessor = open_attribute(reference, width, vertex_count);
    float *const values = lp_accessor_floats(reference.reader, &accessor);
    if (!values || all_finite(values, (size_t)vertex_count * (size_t)width))
        return values;
    lp_field_warn(reference, "attribute-ignored", "a value is not finite, so none is used");
    return NULL;
}

static const float *read_uvs(lp_field attributes, const lp_uv_mapping *mapping, int32_t count)
{
    float *const uvs =
        read_optional(numbered(attributes, "TEXCOORD", mapping ? mapping->set : 0), 2, count);
    for (int32_t i = 0; uvs && mapping && i < count; i++) {
        const vec3 uv = v3(uvs[2 * i], uvs[2 * i + 1], 1);
        uvs[2 * i] = v3_dot(v3_load(mapping->rows[0]), uv);
        uvs[2 * i + 1] = v3_dot(v3_load(mapping->rows[1]), uv);
    }
    return uvs;
}

static const float *read_colours(lp_field reference, int32_t count)
{
    if (!reference.json || lp_accessor_follow(reference, 0).width != 3)
        return read_optional(reference, 4, count);
    const float *const rgb = read_optional(reference, 3, count);
    float *const rgba = rgb ? LP_NEW(&reference.reader->asset->arena, float, 4 * count) : NULL;
    for (int32_t i = 0; rgba && i < 4 * count; i++)
        rgba[i] = i % 4 == 3 ? 1 : rgb[i - i / 4];
    return rgba;
}

/* Makes one vertex's weights sum to 1. False if they were far from it. */
static bool balance(int32_t *slots, float *weights, int32_t count)
{
    double sum = 0, size = 0;
    for (int32_t i = 0; i < count; i++) {
        size += fabsf(weights[i]);
        weights[i] = maxf(weights[i], 0);
        sum += weights[i];
    }
    for (int32_t i = 0; i < count; i++) {
        weights[i] = sum > 0 ? (float)(weights[i] / sum) : (float)(i == 0);
        if (weights[i] == 0) /* Exporters leave anything in an unused slot. */
            slots[i] = 0;
    }
    return fabs(sum - 1) <= weight_tolerance && size - sum <= weight_tolerance;
}

static void read_influence_set(lp_field attributes, int32_t set, const lp_primitive *primitive,
                               int32_t *slots, float *weights)
{
    const int32_t count = primitive->vertex_count;
    const lp_field weight_field = numbered(attributes, "WEIGHTS", set);
    if (!weight_field.json)
        LP_FAULT(weight_field, "it is missing, though JOINTS_%d is there", set);
    const lp_accessor joints = open_attribute(numbered(attributes, "JOINTS", set), SET_SIZE, count);
    const lp_accessor shares = open_attribute(weight_field, SET_SIZE, count);
    /* As floats, which some exporters write and which hold any real joint number exactly. */
    const float *const numbers = lp_accessor_finite(attributes.reader, &joints);
    const float *const values = lp_accessor_finite(attributes.reader, &shares);
    for (int32_t i = 0; numbers && values && i < count * SET_SIZE; i++) {
        const int64_t at =
            (int64_t)(i / SET_SIZE) * primitive->influence_count + set * SET_SIZE + i % SET_SIZE;
        const bool whole =
            numbers[i] >= 0 && numbers[i] < 0x1p24f && numbers[i] == floorf(numbers[i]);
        if (!whole && values[i] > 0)
            LP_FAULT(numbered(attributes, "JOINTS", set), "vertex %d names joint %g", i / SET_SIZE,
                     (double)numbers[i]);
        slots[at] = whole ? (int32_t)numbers[i] : 0;
        weights[at] = values[i];
    }
}

static void read_influences(lp_field attributes, lp_primitive *primitive, lp_deformer *deformer)
{
    lp_arena *const arena = &attributes.reader->asset->arena;
    int32_t sets = 0;
    while (numbered(attributes, "JOINTS", sets).json)
        sets++;
    if (sets == 0)
        return;
    const int32_t width = primitive->influence_count = sets * SET_SIZE;
    const int64_t total = (int64_t)primitive->vertex_count * width;
    int32_t *const slots = LP_NEW(arena, int32_t, total);
    float *const weights = LP_NEW(arena, float, total);
    for (int32_t set = 0; set < sets && reader_ok(attributes.reader); set++)
        read_influence_set(attributes, set, primitive, slots, weights);
    if (!reader_ok(attributes.reader))
        return;
    int32_t unbalanced = 0;
    for (int64_t at = 0; at < total; at += width)
        unbalanced += !balance(slots + at, weights + at, width);
    for (int64_t at = 0; at < total; at++)
        deformer->slot_count = maxi(deformer->slot_count, slots[at] + 1);
    if (unbalanced > 0)
        lp_field_warn(attributes, "weights-normalized",
                      "the weights of %d vertices do not sum to 1; they are scaled when posing",
                      unbalanced);
    primitive->slots = slots;
    primitive->weights = weights;
}

static void read_targets(lp_field targets, const lp_primitive *primitive, lope_morph_target *out)
{
    for (int32_t i = 0; i < lp_field_count(targets); i++) {
        const lp_field target = lp_field_item(targets, i);
        const lp_field positions = lp_field_get(target, "POSITION");
        if (positions.json) {
            const lp_accessor accessor = open_attribute(positions, 3, primitive->vertex_count);
            out[i].positions = (const vec3 *)lp_accessor_finite(targets.reader, &accessor);
        }
        if (primitive->normals)
            out[i].normals = (const vec3 *)read_optional(lp_field_get(target, "NORMAL"), 3,
                                                         primitive->vertex_count);
    }
}

static const uint32_t *read_indices(lp_field reference, int32_t vertex_count, int32_t *count)
{
    const lp_accessor accessor = lp_accessor_follow(reference, 1);
    const uint32_t *const indices = lp_accessor_integers(reference.reader, &accessor);
    for (int32_t i = 0; indices && i < accessor.count; i++)
        if (indices[i] >= (uint32_t)vertex_count)
            LP_FAULT(reference, "element %d names vertex %u, but there are %d", i, indices[i],
                     vertex_count);
    *count = accessor.count;
    return indices;
}

/* Which index a triangle's corner takes. */
static int32_t corner_index(int32_t mode, int32_t triangle, int32_t corner)
{
    if (mode == MODE_TRIANGLES)
        return 3 * triangle + corner;
    if (mode == MODE_TRIANGLE_FAN)
        return corner == 2 ? 0 : triangle + corner + 1;
    return triangle + (corner > 0 && triangle % 2 ? 3 - corner : corner);
}

static void read_triangles(lp_field field, lp_primitive *primitive)
{
    const int32_t mode = (int32_t)lp_field_integer(lp_field_get(field, "mode"), 0,
                                                   MODE_TRIANGLE_FAN, MODE_TRIANGLES);
    const lp_field reference = lp_field_get(field, "indices");
    int32_t count = primitive->vertex_count;
    const uint32_t *const indices = reference.json ? read_indices(reference, count, &count) : NULL;
    if (mode < MODE_TRIANGLES || !reader_ok(field.reader))
        return;
    primitive->triangle_count = mode == MODE_TRIANGLES ? count / 3 : maxi(count - 2, 0);
    if (mode == MODE_TRIANGLES && indices) {
        primitive->triangles = indices;
        return;
    }
    uint32_t *const corners =
        LP_NEW(&field.reader->asset->arena, uint32_t, 3 * primitive->triangle_count);
    for (int32_t i = 0; corners && i < 3 * primitive->triangle_count; i++) {
        const int32_t at = corner_index(mode, i / 3, i % 3);
        corners[i] = indices ? indices[at] : (uint32_t)at;
    }
    primitive->triangles = corners;
}

static void read_primitive(const lp_decoder *decoder, lp_field field, lp_primitive *primitive,
                           lp_deformer *deformer)
{
    const lp_field attributes = lp_field_need(field, "attributes");
    const lp_field position = lp_field_get(attributes, "POSITION");
    primitive->material = lp_field_index(lp_field_get(field, "material"), "materials");
    if (!position.json) {
        lp_field_warn(field, "primitive-ignored", "it has no positions");
        return;
    }
    const lp_accessor positions = lp_accessor_follow(position, 3);
    const int32_t count = primitive->vertex_count = positions.count;
    primitive->positions = (const vec3 *)lp_accessor_finite(field.reader, &positions);
    primitive->normals = (const vec3 *)read_optional(lp_field_get(attributes, "NORMAL"), 3, count);
    primitive->uvs = read_uvs(
        attributes,
        primitive->material == LOPE_NONE ? NULL : &decoder->uv_mappings[primitive->material],
        count);
    primitive->colours = read_colours(lp_field_get(attributes, "COLOR_0"), count);
    read_influences(attributes, primitive, deformer);
    read_targets(lp_field_get(field, "targets"), primitive, deformer->targets);
    read_triangles(field, primitive);
}

/* Where Blender and three.js keep them. */
static const char *const *read_target_names(lp_field mesh, int32_t count)
{
    lp_arena *const arena = &mesh.reader->asset->arena;
    const json_t *const listed =
        json_object_get(json_object_get(mesh.json, "extras"), "targetNames");
    const char **const names = listed ? LP_NEW(arena, const char *, count) : NULL;
    for (int32_t i = 0; names && i < count; i++)
        names[i] = lp_arena_string(arena, json_string_value(json_array_get(listed, (size_t)i)));
    return names;
}

static void read_mesh(lp_decoder *decoder, int32_t index)
{
    lp_asset_mesh *const mesh = &decoder->asset->meshes[index];
    const lp_field field = lp_field_entry(&decoder->reader, "meshes", index);
    const lp_field primitives = lp_field_need(field, "primitives");
    mesh->name = copy_name(field);
    mesh->primitive_count = lp_field_count(primitives);
    mesh->primitives = LP_NEW(decoder->arena, lp_primitive, mesh->primitive_count);
    lp_deformer *const deformers = LP_NEW(decoder->arena, lp_deformer, mesh->primitive_count);
    decoder->deformers[index] = deformers;
    for (int32_t i = 0; i < mesh->primitive_count; i++)
        mesh->target_count =
            maxi(mesh->target_count,
                 lp_field_count(lp_field_get(lp_field_item(primitives, i), "targets")));
    mesh->target_names = read_target_names(field, mesh->target_count);
    for (int32_t i = 0; i < mesh->primitive_count && reader_ok(field.reader); i++) {
        deformers[i].targets = LP_NEW(decoder->arena, lope_morph_target, mesh->target_count);
        mesh->primitives[i].targets = deformers[i].targets;
        if (deformers[i].targets)
            read_primitive(decoder, lp_field_item(primitives, i), &mesh->primitives[i],
                           &deformers[i]);
    }
}

void lp_decode_meshes(lp_decoder *decoder)
{
    lope_asset *const asset = decoder->asset;
    asset->mesh_count = lp_field_count(lp_field_top(&decoder->reader, "meshes"));
    asset->meshes = LP_NEW(decoder->arena, lp_asset_mesh, asset->mesh_count);
    decoder->deformers = LP_NEW(decoder->arena, lp_deformer *, asset->mesh_count);
    for (int32_t i = 0; i < asset->mesh_count && reader_ok(&decoder->reader); i++)
        read_mesh(decoder, i);
}
