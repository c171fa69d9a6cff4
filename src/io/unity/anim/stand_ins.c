#include "io/unity/anim/stand_ins.h"

#include <stdlib.h>
#include <string.h>

#include <lope/asset_machine.h>

#include "anim/layout.h"
#include "io/edit.h"
#include "io/unity/anim/cast.h"

enum {
    LONGEST_PATH = 64
};

typedef struct placer {
    lope_asset *clips;
    const lope_asset *model;
    lp_arena arena;
    lp_hashed_node *wanted; /* The stand-ins, but for their root, in order of hash. */
    int32_t wanted_count, root;
    int32_t *twins;   /* Per node of the model: the clips' node that is it, or LOPE_NONE. */
    int32_t *parents; /* Per node of the clips, with room for those to be added. */
} placer;

static bool read_hash(const char *name, uint32_t *hash)
{
    if (!name || strncmp(name, HASH_PREFIX, strlen(HASH_PREFIX)) != 0)
        return false;
    *hash = (uint32_t)strtoul(name + strlen(HASH_PREFIX), NULL, 10);
    return true;
}

/* Of the path to `node` from `anchor`, which may be LOPE_NONE. False if it is not below that. */
static bool hash_path(const lope_skeleton *skeleton, int32_t anchor, int32_t node, uint32_t *hash)
{
    int32_t chain[LONGEST_PATH], length = 0;
    for (; node != anchor; node = skeleton->parents[node]) {
        if (node == LOPE_NONE || length == LONGEST_PATH)
            return false;
        chain[length++] = node;
    }
    for (*hash = 0; length-- > 0;) {
        const char *const name = lope_skeleton_name(skeleton, chain[length]);
        *hash = lp_unity_hash(lp_unity_hash(*hash, name ? name : ""), length > 0 ? "/" : "");
    }
    return true;
}

static void gather_wanted(placer *p)
{
    const lope_skeleton *const skeleton = p->clips->skeleton;
    for (int32_t node = 0; node < skeleton->joint_count; node++) {
        uint32_t hash;
        if (node == p->root || !hash_path(skeleton, p->root, node, &hash))
            continue;
        read_hash(lope_skeleton_name(skeleton, node), &hash);
        p->wanted[p->wanted_count++] = (lp_hashed_node){hash, node};
    }
    lp_hashed_sort(p->wanted, p->wanted_count);
}

static int32_t stand_in_for(const placer *p, int32_t anchor, int32_t node)
{
    uint32_t hash;
    return node != anchor && hash_path(p->model->skeleton, anchor, node, &hash)
               ? lp_hashed_find(p->wanted, p->wanted_count, hash)
               : LOPE_NONE;
}

/* LOPE_NONE stands above the model's roots. False if no path fits anywhere. */
static bool choose_anchor(placer *p, int32_t *anchor)
{
    const lope_skeleton *const skeleton = p->model->skeleton;
    int32_t *const votes = LP_NEW(&p->arena, int32_t, skeleton->joint_count + 1);
    if (!votes)
        return false;
    for (int32_t node = 0; node < skeleton->joint_count; node++)
        for (int32_t above = node, up = 0; above != LOPE_NONE && up < LONGEST_PATH; up++) {
            above = skeleton->parents[above];
            votes[above + 1] += stand_in_for(p, above, node) != LOPE_NONE;
        }
    *anchor = LOPE_NONE;
    for (int32_t node = 0; node < skeleton->joint_count; node++)
        *anchor = votes[node + 1] > votes[*anchor + 1] ? node : *anchor;
    if (p->wanted_count > 0 || skeleton->root_count != 1)
        return votes[*anchor + 1] > 0;
    /* Only the empty path is keyed. */
    for (*anchor = 0; skeleton->parents[*anchor] != LOPE_NONE;)
        *anchor = skeleton->parents[*anchor];
    return true;
}

static json_t *target_names(const lope_asset *asset, int32_t node)
{
    const json_t *const mesh = json_object_get(document_item(asset, "nodes", node), "mesh");
    const int32_t index = mesh ? (int32_t)json_number_value(mesh) : LOPE_NONE;
    return json_object_get(json_object_get(document_item(asset, "meshes", index), "extras"),
                           "targetNames");
}

static void name_shapes(const placer *p, int32_t node)
{
    json_t *const hashed = target_names(p->clips, p->twins[node]);
    const json_t *const named = target_names(p->model, node);
    for (size_t i = 0; i < json_array_size(hashed); i++) {
        uint32_t hash;
        if (!read_hash(json_string_value(json_array_get(hashed, i)), &hash))
            continue;
        for (size_t j = 0; j < json_array_size(named); j++) {
            const char *const name = json_string_value(json_array_get(named, j));
            if (name && lp_unity_hash(0, name) == hash)
                p->clips->arena.failed |= json_array_set_new(hashed, i, json_string(name)) != 0;
        }
    }
}

/* Gives the node's twin its name and its parent's twin, which is added if need be. */
static void copy_line(placer *p, int32_t node, bool *done)
{
    const lope_skeleton *const skeleton = p->model->skeleton;
    json_t *const document = p->clips->document.json;
    for (; node != LOPE_NONE && !done[node]; node = skeleton->parents[node]) {
        const int32_t parent = skeleton->parents[node];
        const char *const name = lope_skeleton_name(skeleton, node);
        done[node] = true;
        if (parent != LOPE_NONE && p->twins[parent] == LOPE_NONE)
            p->twins[parent] = lp_edit_append(p->clips, document, "nodes", json_object());
        if (p->clips->arena.failed)
            return;
        lp_edit_set(p->clips, document_item(p->clips, "nodes", p->twins[node]), "name",
                    json_string(name ? name : ""));
        p->parents[p->twins[node]] = parent == LOPE_NONE ? LOPE_NONE : p->twins[parent];
        name_shapes(p, node);
    }
}

static void relink(const placer *p)
{
    json_t *const document = p->clips->document.json;
    const int32_t count = (int32_t)json_array_size(json_object_get(document, "nodes"));
    json_object_del(document, "scene");
    json_object_del(document, "scenes");
    for (int32_t node = 0; node < count; node++)
        json_object_del(document_item(p->clips, "nodes", node), "children");
    for (int32_t node = 0; node < count; node++)
        if (p->parents[node] != LOPE_NONE)
            lp_edit_append(p->clips, document_item(p->clips, "nodes", p->parents[node]), "children",
                           json_integer(node));
}

static lope_status place(placer *p, lope_error *error)
{
    const int32_t count = p->model->skeleton->joint_count, own = p->clips->skeleton->joint_count;
    p->wanted = LP_NEW(&p->arena, lp_hashed_node, own);
    p->twins = LP_NEW(&p->arena, int32_t, count);
    p->parents = LP_NEW(&p->arena, int32_t, (int64_t)own + count);
    bool *const taken = LP_NEW(&p->arena, bool, own), *const done = LP_NEW(&p->arena, bool, count);
    if (!p->wanted || !p->twins || !p->parents || !taken || !done)
        return LP_NO_MEMORY(error);
    gather_wanted(p);
    int32_t anchor;
    if (!choose_anchor(p, &anchor))
        return p->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
    memcpy(p->parents, p->clips->skeleton->parents, (size_t)own * sizeof *p->parents);
    for (int32_t node = 0; node < count; node++) {
        const int32_t twin = node == anchor ? p->root : stand_in_for(p, anchor, node);
        p->twins[node] = twin != LOPE_NONE && !taken[twin] ? twin : LOPE_NONE;
        if (twin != LOPE_NONE)
            taken[twin] = true;
    }
    for (int32_t node = 0; node < count; node++)
        if (p->twins[node] != LOPE_NONE)
            copy_line(p, node, done);
    if (p->clips->arena.failed)
        return LP_NO_MEMORY(error);
    relink(p);
    return lp_asset_decode(p->clips, error);
}

static bool is_stand_in_root(const lope_asset *asset, int32_t node)
{
    const json_t *const extras = json_object_get(document_item(asset, "nodes", node), "extras");
    return asset->skeleton->parents[node] == LOPE_NONE &&
           json_is_true(json_object_get(json_object_get(extras, "lope"), "stand_in"));
}

bool lp_unity_is_barren(const lope_asset *asset)
{
    return asset->skeleton->joint_count == 1 && is_stand_in_root(asset, 0) &&
           asset->clip_count == 0 && lope_asset_machine_count(asset) == 0;
}

lope_status lp_unity_place_stand_ins(lope_asset *clips, const lope_asset *model, lope_error *error)
{
    for (int32_t node = 0; node < clips->skeleton->joint_count; node++) {
        if (!is_stand_in_root(clips, node))
            continue;
        placer p = {clips, model, lp_arena_like(&clips->arena), .root = node};
        const lope_status status = place(&p, error);
        lp_arena_release(p.arena);
        return status;
    }
    return LOPE_OK;
}
