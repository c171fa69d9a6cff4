#include "io/rewrite.h"

#include "base/matrix.h"
#include "io/gltf/words.h"

/* A rest scale this near to 1 is rounding. */
static const float scale_noise = 1e-5f;

typedef struct recipe {
    lp_similarity map;
    lp_quantity quantity;
    bool cubic;
} recipe;

typedef struct lp_replacement {
    recipe recipe;
    const float *values;
    int32_t count, width, accessor;
    lp_view_target target;
    struct lp_replacement *next;
} lp_replacement;

typedef struct lp_reference {
    json_t *owner;
    const char *key;
    lp_replacement *replacement;
    struct lp_reference *next;
} lp_reference;

void lp_rewrite_begin(lp_rewriter *rewriter, lope_asset *asset, lope_error *error)
{
    *rewriter = (lp_rewriter){.reader = {asset, error, LOPE_OK}, .before = lp_storage_usage(asset)};
    rewriter->by_source = LP_NEW(&asset->arena, lp_replacement *, rewriter->before.accessor_count);
    rewriter->last = &rewriter->references;
}

static bool same_map(const lp_similarity *a, const lp_similarity *b)
{
    return a->factor == b->factor && v3_is_zero(v3_sub(a->shift, b->shift)) &&
           a->turn.w == b->turn.w && v3_is_zero(v3_sub(quat_vector(a->turn), quat_vector(b->turn)));
}

/* Without the parts that do nothing to this quantity. */
static lp_similarity acting_part(lp_quantity quantity, lp_similarity map)
{
    if (quantity != QUANTITY_POINT)
        map.shift = v3(0, 0, 0);
    if (quantity == QUANTITY_DIRECTION || quantity == QUANTITY_ROTATION)
        map.factor = 1;
    return map;
}

static bool is_identity(lp_similarity map)
{
    const lp_similarity identity = similarity_scaling(1);
    return same_map(&map, &identity);
}

static vec3 map_offset(const lp_similarity *map, vec3 offset)
{
    const vec3 v = quat_rotate(map->turn, offset);
    /* Out of range, a double has no defined float; infinity is then refused by the decoder. */
    const double parts[] = {v.x * map->factor, v.y * map->factor, v.z * map->factor};
    float out[3];
    for (int32_t i = 0; i < 3; i++)
        out[i] = fabs(parts[i]) < 0x1p127 ? (float)parts[i] : INFINITY;
    return v3_load(out);
}

/* A spline's tangents are differences, so they are neither shifted nor unit length. */
static void map_element(const recipe *how, bool tangent, float *element)
{
    if (how->quantity == QUANTITY_ROTATION) {
        const quat turned = quat_mul(how->map.turn, quat_load(element));
        const quat rotation = how->cubic ? turned : quat_unit(turned);
        memcpy(element, &rotation, sizeof rotation);
        return;
    }
    vec3 v = map_offset(&how->map, v3_load(element));
    if (how->quantity == QUANTITY_DIRECTION)
        v = v3_unit(v);
    else if (!tangent)
        v = v3_add(v, how->map.shift);
    memcpy(element, &v, sizeof v);
}

static void refer(lp_rewriter *rewriter, json_t *owner, const char *key,
                  lp_replacement *replacement)
{
    lp_reference *const reference = LP_NEW(&rewriter->reader.asset->arena, lp_reference, 1);
    if (!reference)
        return;
    *reference = (lp_reference){owner, key, replacement, NULL};
    *rewriter->last = reference;
    rewriter->last = &reference->next;
}

static lp_replacement *replacement_for(lp_rewriter *rewriter, lp_field source, const recipe *how,
                                       lp_view_target target)
{
    const lp_accessor accessor =
        lp_accessor_follow(source, how->quantity == QUANTITY_ROTATION ? 4 : 0);
    if (accessor.width != 3 && accessor.width != 4)
        LP_FAULT(source, "its accessor must be of type VEC3 or VEC4");
    if (!reader_ok(source.reader))
        return NULL;
    lp_replacement **const list = &rewriter->by_source[accessor.index];
    for (lp_replacement *made = *list; made; made = made->next)
        if (made->recipe.quantity == how->quantity && made->recipe.cubic == how->cubic &&
            made->target == target && same_map(&made->recipe.map, &how->map))
            return made;
    float *const values = lp_accessor_floats(source.reader, &accessor);
    for (int32_t i = 0; values && i < accessor.count; i++)
        map_element(how, how->cubic && i % 3 != 1, values + i * accessor.width);
    const lp_replacement fresh = {*how,      values, accessor.count, accessor.width,
                                  LOPE_NONE, target, *list};
    *list = LP_COPY(&source.reader->asset->arena, lp_replacement, &fresh, 1);
    return *list;
}

void lp_rewrite_attribute(lp_rewriter *rewriter, lp_field attributes, const char *name,
                          lp_quantity quantity, lp_similarity map)
{
    const lp_field source = lp_field_get(attributes, name);
    const recipe how = {acting_part(quantity, map), quantity, false};
    if (source.json && !is_identity(how.map))
        refer(rewriter, attributes.json, name,
              replacement_for(rewriter, source, &how, TARGET_VERTICES));
}

void lp_rewrite_inverse_binds(lp_rewriter *rewriter, int32_t skin, const lope_matrix *matrices,
                              int32_t count)
{
    lp_arena *const arena = &rewriter->reader.asset->arena;
    float *const columns = LP_NEW(arena, float, 16 * (int64_t)count);
    for (int64_t i = 0; columns && i < count; i++)
        lp_matrix_store(&matrices[i], columns + 16 * i);
    const lp_replacement fresh = {
        .values = columns, .count = count, .width = 16, .accessor = LOPE_NONE};
    refer(rewriter, lp_field_entry(&rewriter->reader, "skins", skin).json, "inverseBindMatrices",
          LP_COPY(arena, lp_replacement, &fresh, 1));
}

static recipe recipe_for(const lp_node_change *change, lope_path path)
{
    if (path == LOPE_PATH_SCALE)
        return (recipe){similarity_scaling(change->scale), QUANTITY_OFFSET, false};
    const lp_quantity quantity = path == LOPE_PATH_ROTATION ? QUANTITY_ROTATION : QUANTITY_POINT;
    return (recipe){acting_part(quantity, change->move), quantity, false};
}

static void change_rest(lp_rewriter *rewriter, int32_t index, const lp_node_change *change)
{
    if (is_identity(change->move) && change->scale == 1)
        return;
    const lp_field node = lp_field_entry(&rewriter->reader, "nodes", index);
    const lp_similarity scaling = similarity_scaling(change->scale);
    lope_transform rest = lp_node_transform(node);
    rest.translation = v3_add(map_offset(&change->move, rest.translation), change->move.shift);
    rest.rotation = quat_unit(quat_mul(change->move.turn, rest.rotation));
    rest.scale = map_offset(&scaling, rest.scale);
    if (v3_distance(rest.scale, v3(1, 1, 1)) < scale_noise)
        rest.scale = v3(1, 1, 1);
    if (transform_finite(&rest))
        lp_edit_set_transform(rewriter->reader.asset, index, &rest);
    else
        LP_FAULT(node, "its transform would be too large for a float");
}

/* `users` counts the channels of each sampler. */
static void change_channel(lp_rewriter *rewriter, lp_field animation, lp_field channel,
                           const lp_node_change *changes, int32_t *users)
{
    lope_asset *const asset = rewriter->reader.asset;
    const lp_field target = lp_field_get(channel, "target");
    const int32_t node = lp_field_index(lp_field_get(target, "node"), "nodes");
    const int32_t path = lp_path_named(lp_field_string(lp_field_get(target, "path"), ""));
    if (node == LOPE_NONE || path == LOPE_NONE || path == LOPE_PATH_MORPH)
        return;
    recipe how = recipe_for(&changes[node], (lope_path)path);
    if (is_identity(how.map))
        return;
    const int32_t index = (int32_t)json_number_value(lp_field_get(channel, "sampler").json);
    const lp_field sampler = lp_field_item(lp_field_get(animation, "samplers"), index);
    how.cubic = lp_field_choice(lp_field_get(sampler, "interpolation"), lp_interpolation_names) ==
                LOPE_CUBICSPLINE;
    json_t *owner = sampler.json;
    if (users[index]-- > 1) {
        owner = json_deep_copy(owner);
        lp_edit_set(asset, channel.json, "sampler",
                    json_integer(lp_edit_append(asset, animation.json, "samplers", owner)));
    }
    refer(rewriter, owner, "output",
          replacement_for(rewriter, lp_field_get(sampler, "output"), &how, TARGET_NONE));
}

static void change_animation(lp_rewriter *rewriter, lp_field animation,
                             const lp_node_change *changes)
{
    const lp_field channels = lp_field_get(animation, "channels");
    const int32_t sampler_count = lp_field_count(lp_field_get(animation, "samplers"));
    int32_t *const users = LP_NEW(&rewriter->reader.asset->arena, int32_t, sampler_count);
    for (int32_t i = 0; users && i < lp_field_count(channels); i++)
        users[lp_field_integer(lp_field_need(lp_field_item(channels, i), "sampler"), 0,
                               sampler_count - 1, 0)]++;
    for (int32_t i = 0; users && i < lp_field_count(channels); i++)
        change_channel(rewriter, animation, lp_field_item(channels, i), changes, users);
}

void lp_rewrite_nodes(lp_rewriter *rewriter, const lp_node_change *changes)
{
    const int32_t count = lope_skeleton_joint_count(rewriter->reader.asset->skeleton);
    for (int32_t i = 0; i < count && reader_ok(&rewriter->reader); i++)
        change_rest(rewriter, i, &changes[i]);
    const lp_field animations = lp_field_top(&rewriter->reader, "animations");
    for (int32_t i = 0; i < lp_field_count(animations); i++)
        change_animation(rewriter, lp_field_item(animations, i), changes);
}

lope_status lp_rewrite_end(lp_rewriter *rewriter)
{
    lope_asset *const asset = rewriter->reader.asset;
    LP_TRY(reader_status(&rewriter->reader));
    for (const lp_reference *at = rewriter->references; at; at = at->next)
        lp_edit_set(asset, at->owner, at->key, json_null());
    lp_storage_sweep(asset, &rewriter->before);
    for (const lp_reference *at = rewriter->references; at; at = at->next) {
        lp_replacement *const data = at->replacement;
        if (data->accessor == LOPE_NONE)
            data->accessor = lp_edit_add_accessor(asset, data->values, data->count, data->width,
                                                  COMPONENT_FLOAT, data->target);
        lp_edit_set(asset, at->owner, at->key, json_integer(data->accessor));
    }
    return lp_asset_decode(asset, rewriter->reader.error);
}
