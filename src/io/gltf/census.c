/* Counts what a document declares, so that one past a limit is refused before it is decoded. */
#include "io/gltf/decode.h"

static const json_t *item(const json_t *list, const json_t *index)
{
    const double number = json_number_value(index);
    return json_is_number(index) && number >= 0 && number < (double)json_array_size(list)
               ? json_array_get(list, (size_t)number)
               : NULL;
}

/* What is malformed counts as nothing, and is left for the decoder to explain. */
static uint64_t elements(const json_t *document, const json_t *reference)
{
    const json_t *const accessor = item(json_object_get(document, "accessors"), reference);
    const double count = json_number_value(json_object_get(accessor, "count"));
    return count > 0 && count <= UINT32_MAX ? (uint64_t)count : 0;
}

static uint64_t vertices_of(const json_t *document, const json_t *mesh)
{
    const json_t *const primitives = json_object_get(mesh, "primitives");
    uint64_t total = 0;
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *const attributes =
            json_object_get(json_array_get(primitives, i), "attributes");
        total += elements(document, json_object_get(attributes, "POSITION"));
    }
    return total;
}

/* By channel, since each gets its own copy of a sampler's keys. */
static uint64_t keys_of(const json_t *document, const json_t *animation)
{
    const json_t *const channels = json_object_get(animation, "channels");
    uint64_t total = 0;
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *const sampler = item(json_object_get(animation, "samplers"),
                                           json_object_get(json_array_get(channels, i), "sampler"));
        total += elements(document, json_object_get(sampler, "input"));
    }
    return total;
}

static void check_list(lp_reader *reader, const char *name, lp_limit limit,
                       uint64_t (*amount_of)(const json_t *document, const json_t *entry))
{
    const lp_field list = lp_field_top(reader, name);
    uint64_t total = amount_of ? 0 : json_array_size(list.json);
    for (size_t i = 0; amount_of && i < json_array_size(list.json); i++)
        total += amount_of(reader->asset->document.json, json_array_get(list.json, i));
    if (reader_ok(reader))
        lp_field_adopt(lp_field_root(reader),
                       lp_limit_check(&reader->asset->limits, limit, total, reader->error));
}

void lp_decode_census(lp_reader *reader)
{
    check_list(reader, "nodes", LIMIT_NODES, NULL);
    check_list(reader, "meshes", LIMIT_VERTICES, vertices_of);
    check_list(reader, "animations", LIMIT_CLIPS, NULL);
    check_list(reader, "animations", LIMIT_KEYS, keys_of);
}
