/* Blend shapes: channels of one frame or several, each frame a morph target. */
#include <math.h>

#include "io/unity/mesh.h"

void lp_unity_shape_weights(const lp_unity_shape *shape, float weight, float *weights)
{
    /* Between two frames it blends them; beyond the ends it carries on the nearest stretch. */
    int32_t upper = 0;
    while (upper + 1 < shape->frame_count && weight > shape->full_weights[upper])
        upper++;
    const float from = upper ? shape->full_weights[upper - 1] : 0;
    const float share = (weight - from) / (shape->full_weights[upper] - from);
    for (int32_t i = 0; i < shape->frame_count; i++)
        weights[shape->first_target + i] = i == upper ? share : i == upper - 1 ? 1 - share : 0;
}

/* False, after a fault, unless the named start and count lie within `size` items. */
static bool read_range(lp_unity_value field, const char *first_name, const char *count_name,
                       int32_t size, int32_t *first, int32_t *count)
{
    const int64_t start = lp_unity_integer(lp_unity_need(field, first_name), 0);
    const int64_t length = lp_unity_integer(lp_unity_need(field, count_name), 0);
    if (start < 0 || length < 0 || start > size || length > size - start)
        LP_UNITY_FAULT(field, "%s and %s reach past the %d that there are", first_name, count_name,
                       size);
    *first = (int32_t)start;
    *count = (int32_t)length;
    return lp_unity_ok(field.object->store);
}

static void add_frame(lp_unity_mesh *mesh, lp_unity_value field, lp_unity_value vertices,
                      const char *name)
{
    lp_unity_frame *const frame = &mesh->frames[mesh->frame_count++];
    *frame =
        (lp_unity_frame){.name = name,
                         .vertices = vertices,
                         .has_normals = lp_unity_integer(lp_unity_get(field, "hasNormals"), 0),
                         .has_tangents = lp_unity_integer(lp_unity_get(field, "hasTangents"), 0)};
    read_range(field, "firstVertex", "vertexCount", lp_unity_count(vertices), &frame->first,
               &frame->count);
}

static void add_shape(lp_unity_mesh *mesh, lp_unity_value channel, lp_unity_value field,
                      const float *full_weights, int32_t size)
{
    lp_unity_store *const store = mesh->object->store;
    int32_t first, count;
    if (!read_range(channel, "frameIndex", "frameCount", size, &first, &count) || count == 0)
        return;
    if (count > size - mesh->frame_count)
        LP_UNITY_FAULT(channel, "it shares its frames with another");
    float *const full = LP_UNITY_NEW(store, float, count);
    if (!full)
        return;
    const char *const name = lp_unity_text(lp_unity_need(channel, "name"), "");
    mesh->shapes[mesh->shape_count++] = (lp_unity_shape){
        name, (uint32_t)lp_unity_integer(lp_unity_get(channel, "nameHash"), lp_unity_hash(0, name)),
        mesh->frame_count, count, full};
    for (int32_t i = 0; i < count; i++) {
        /* Frames may share a weight, or have 0, which would leave nothing to divide by. */
        const float least = i ? full[i - 1] + 1e-3f * fmaxf(full[i - 1], 1) : 1e-3f;
        full[i] = fmaxf(fminf(full_weights[first + i], 1e6f), least);
        add_frame(mesh, lp_unity_item(lp_unity_get(field, "shapes"), first + i),
                  lp_unity_get(field, "vertices"),
                  i + 1 == count ? name
                                 : lp_arena_format(&store->arena, "%s@%g", name, (double)full[i]));
    }
}

void lp_unity_read_shapes(lp_unity_mesh *mesh)
{
    const lp_unity_value field = LP_UNITY_FIELD(mesh->object, "m_Shapes");
    if (lp_unity_is_list(field)) { /* Before Unity 4.3, which was the first to play them. */
        if (lp_unity_count(field) > 0)
            lp_warn(&mesh->object->store->asset->warner, "shapes-dropped",
                    "%s: its blend shapes are from before Unity 4.3, and are left out",
                    lp_unity_describe(mesh->object));
        return;
    }
    const lp_unity_value channels = lp_unity_get(field, "channels");
    int32_t size;
    const float *const full_weights = lp_unity_floats(lp_unity_get(field, "fullWeights"), &size);
    if (size != lp_unity_count(lp_unity_get(field, "shapes")))
        LP_UNITY_FAULT(field, "shapes and fullWeights differ in number");
    mesh->shapes = LP_UNITY_NEW(mesh->object->store, lp_unity_shape, lp_unity_count(channels));
    mesh->frames = LP_UNITY_NEW(mesh->object->store, lp_unity_frame, size);
    for (int32_t i = 0; mesh->shapes && mesh->frames && i < lp_unity_count(channels); i++)
        add_shape(mesh, lp_unity_item(channels, i), field, full_weights, size);
}
