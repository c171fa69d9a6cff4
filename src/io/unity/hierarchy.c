/* GameObjects as nodes. */
#include <string.h>

#include "base/matrix.h"
#include "base/spelling.h"
#include "io/edit.h"
#include "io/unity/convert.h"

json_t *lp_unity_node_json(const lp_unity_import *import, int32_t node)
{
    return json_array_get(json_object_get(import->asset->document.json, "nodes"), (size_t)node);
}

void lp_unity_set_extra(lope_asset *asset, json_t *object, const char *key, json_t *value)
{
    static const char *const levels[] = {"extras", "lope", "unity"};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        if (!json_object_get(object, levels[i]))
            lp_edit_set(asset, object, levels[i],
                        i == 1 ? json_pack("{si}", "version", 1) : json_object());
        object = json_object_get(object, levels[i]);
    }
    lp_edit_set(asset, object, key, value);
}

const json_t *lp_unity_extra(const json_t *object, const char *key)
{
    const json_t *const ours = json_object_get(json_object_get(object, "extras"), "lope");
    return json_object_get(json_object_get(ours, "unity"), key);
}

static void link_node(lp_unity_import *import, int32_t node, int32_t parent)
{
    lope_asset *const asset = import->asset;
    json_t *const document = asset->document.json;
    if (parent == LOPE_NONE) {
        if (!json_object_get(document, "scenes")) {
            lp_edit_set(asset, document, "scene", json_integer(0));
            lp_edit_append(asset, document, "scenes", json_object());
        }
        lp_edit_append(asset, json_array_get(json_object_get(document, "scenes"), 0), "nodes",
                       json_integer(node));
        return;
    }
    lp_unity_node *const above = &import->nodes[parent];
    *(above->last_child == LOPE_NONE ? &above->first_child
                                     : &import->nodes[above->last_child].next_sibling) = node;
    above->last_child = node;
    lp_edit_append(asset, lp_unity_node_json(import, parent), "children", json_integer(node));
}

int32_t lp_unity_add_node(lp_unity_import *import, const char *name, int32_t parent,
                          const lope_transform *rest)
{
    lp_unity_node *const nodes = lp_arena_grow(import->scratch, import->nodes, import->node_count,
                                               &import->node_capacity, sizeof *nodes);
    if (!nodes || lp_edit_append(import->asset, import->asset->document.json, "nodes",
                                 lp_edit_named_object(name)) == LOPE_NONE)
        return LOPE_NONE;
    const int32_t node = import->node_count++;
    import->nodes = nodes;
    nodes[node] = (lp_unity_node){.name = name,
                                  .parent = parent,
                                  .first_child = LOPE_NONE,
                                  .last_child = LOPE_NONE,
                                  .next_sibling = LOPE_NONE,
                                  .rest = rest ? *rest : transform_identity()};
    lp_edit_set_transform(import->asset, node, &nodes[node].rest);
    link_node(import, node, parent);
    return node;
}

int32_t lp_unity_top_of(const lp_unity_import *import, int32_t node)
{
    while (import->nodes[node].parent != LOPE_NONE)
        node = import->nodes[node].parent;
    return node;
}

int32_t lp_unity_node_of(const lp_unity_object *object)
{
    return object ? record_of(object)->node : LOPE_NONE;
}

const lp_unity_object *lp_unity_component(const lp_unity_node *node, int32_t class_id)
{
    for (int32_t i = 0; i < node->component_count; i++)
        if (node->components[i]->class_id == class_id)
            return node->components[i];
    return NULL;
}

/* A name may hold a slash, and siblings may share a name, so each child that fits is tried. */
static int32_t find_below(const lp_unity_import *import, int32_t root, const char *path,
                          int32_t depth)
{
    const int32_t deepest = 1000;
    for (int32_t child = import->nodes[root].first_child; child != LOPE_NONE && depth < deepest;
         child = import->nodes[child].next_sibling) {
        const char *const end = lp_name_begins_path(path, import->nodes[child].name);
        if (!end)
            continue;
        const int32_t found = *end ? find_below(import, child, end + 1, depth + 1) : child;
        if (found != LOPE_NONE)
            return found;
    }
    return LOPE_NONE;
}

int32_t lp_unity_find_path(const lp_unity_import *import, int32_t root, const char *path)
{
    return *path ? find_below(import, root, path, 0) : root;
}

lope_vec3 lp_unity_vec3(lp_unity_value value, lope_vec3 fallback)
{
    float v[3] = {fallback.x, fallback.y, fallback.z};
    lp_unity_vector(value, v, 3);
    if (all_finite(v, 3))
        return v3_load(v);
    LP_UNITY_FAULT(value, "expected finite numbers");
    return fallback;
}

lope_transform lp_unity_transform(lope_mirror mirror, lp_unity_value position,
                                  lp_unity_value rotation, lp_unity_value scale)
{
    float q[4] = {0, 0, 0, 1};
    lp_unity_vector(rotation, q, 4);
    if (!all_finite(q, 4))
        LP_UNITY_FAULT(rotation, "expected finite numbers");
    const quat turn = quat_load(q);
    /* One that is of unit length already keeps its digits. */
    return mirror_transform(
        mirror, (lope_transform){lp_unity_vec3(position, v3(0, 0, 0)),
                                 fabsf(quat_dot(turn, turn) - 1) < 1e-6f ? turn : quat_unit(turn),
                                 lp_unity_vec3(scale, v3(1, 1, 1))});
}

static void take_components(lp_unity_import *import, int32_t node,
                            const lp_unity_object *game_object)
{
    const lp_unity_value list = LP_UNITY_FIELD(game_object, "m_Component");
    const int32_t listed = lp_unity_count(list);
    const lp_unity_object **const components =
        LP_UNITY_NEW(import->store, const lp_unity_object *, listed);
    int32_t count = 0;
    for (int32_t i = 0; components && i < listed; i++) {
        lp_unity_value entry = lp_unity_item(list, i);
        if (lp_unity_is_map(entry)) /* Its one field has had several names. */
            entry = lp_unity_item(entry, lp_unity_count(entry) - 1);
        const lp_unity_object *const component = lp_unity_follow(entry, 0);
        if (!component)
            continue;
        components[count++] = component;
        if (!lp_unity_is_transform(component))
            record_of(component)->node = node;
    }
    import->nodes[node].components = components;
    import->nodes[node].component_count = count;
    record_of(game_object)->node = node;
    if (!lp_unity_integer(LP_UNITY_FIELD(game_object, "m_IsActive"), 1))
        lp_unity_set_extra(import->asset, lp_unity_node_json(import, node), "active", json_false());
}

/* A node whose children are being added. */
typedef struct visit {
    lp_unity_value children;
    int32_t node, next;
    int32_t bones_end; /* Nodes from node + 1 up to this were rebuilt from its Avatar. */
} visit;

/* An optimised model keeps its meshes and exposed bones as children of its root, by name. */
static int32_t rebuilt_bone(const lp_unity_import *import, const visit *parent, const char *name)
{
    for (int32_t i = parent->node + 1; i < parent->bones_end; i++)
        if (!import->nodes[i].components && strcmp(import->nodes[i].name, name) == 0)
            return i;
    return LOPE_NONE;
}

static visit enter(lp_unity_import *import, const lp_unity_object *transform, const visit *parent)
{
    const lp_unity_value fields = lp_unity_fields(transform);
    const lp_unity_object *const game_object =
        lp_unity_follow(lp_unity_need(fields, "m_GameObject"), UNITY_GAME_OBJECT);
    if (!game_object)
        return (visit){.node = LOPE_NONE};
    const char *const name = lp_unity_name(game_object);
    const lope_transform rest = lp_unity_transform(
        import->mirror, lp_unity_need(fields, "m_LocalPosition"),
        lp_unity_need(fields, "m_LocalRotation"), lp_unity_need(fields, "m_LocalScale"));
    int32_t node = rebuilt_bone(import, parent, name);
    if (node == LOPE_NONE && lp_unity_ok(import->store))
        node = lp_unity_add_node(import, name, parent->node, &rest);
    if (node == LOPE_NONE)
        return (visit){.node = LOPE_NONE};
    record_of(transform)->node = node;
    take_components(import, node, game_object);
    const bool newest = node == import->node_count - 1;
    lp_unity_rebuild_bones(import, node);
    return (visit){lp_unity_get(fields, "m_Children"), node, 0, newest ? import->node_count : 0};
}

static bool is_at_or_above(const lp_unity_import *import, int32_t above, int32_t node)
{
    while (node > above) /* A parent is added before its children. */
        node = import->nodes[node].parent;
    return node == above;
}

void lp_unity_add_tree(lp_unity_import *import, const lp_unity_object *root)
{
    int32_t depth = 0, capacity = 0;
    visit *stack = NULL;
    visit next = enter(import, root, &(visit){.node = LOPE_NONE});
    for (;;) {
        if (next.node != LOPE_NONE) {
            stack = lp_arena_grow(import->scratch, stack, depth, &capacity, sizeof *stack);
            if (!stack)
                return;
            stack[depth++] = next;
        }
        while (depth > 0 && stack[depth - 1].next >= lp_unity_count(stack[depth - 1].children))
            depth--;
        if (depth == 0)
            return;
        visit *const top = &stack[depth - 1];
        const lp_unity_value entry = lp_unity_item(top->children, top->next++);
        const lp_unity_object *const child = lp_unity_follow(entry, 0);
        const bool transform = child && lp_unity_is_transform(child);
        const bool fresh = transform && lp_unity_node_of(child) == LOPE_NONE;
        if (transform && !fresh && is_at_or_above(import, lp_unity_node_of(child), top->node))
            LP_UNITY_FAULT(entry, "the child is also above it, so the hierarchy has a cycle");
        next = fresh ? enter(import, child, top) : (visit){.node = LOPE_NONE};
    }
}
