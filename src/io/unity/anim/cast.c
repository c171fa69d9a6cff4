#include "io/unity/anim/cast.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/edit.h"

typedef struct lp_known_clip {
    lp_unity_clip clip;
    lp_role *roles;
    struct lp_known_clip *next;
} lp_known_clip;

/* The next node below `root`, parents first. */
static int32_t next_below(const lp_unity_node *nodes, int32_t root, int32_t node)
{
    if (nodes[node].first_child != LOPE_NONE)
        return nodes[node].first_child;
    while (node != root && nodes[node].next_sibling == LOPE_NONE)
        node = nodes[node].parent;
    return node == root ? LOPE_NONE : nodes[node].next_sibling;
}

static int compare_paths(const void *a, const void *b)
{
    const lp_hashed_node *const x = a, *const y = b;
    return x->hash != y->hash ? (x->hash > y->hash ? 1 : -1) : x->node - y->node;
}

void lp_hashed_sort(lp_hashed_node *paths, int32_t count)
{
    qsort(paths, (size_t)count, sizeof *paths, compare_paths);
}

int32_t lp_hashed_find(const lp_hashed_node *paths, int32_t count, uint32_t hash)
{
    int32_t low = 0;
    for (int32_t high = count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        if (paths[middle].hash < hash)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && paths[low].hash == hash ? paths[low].node : LOPE_NONE;
}

static void hash_paths(const lp_unity_import *import, lp_clip_stage *stage)
{
    const lp_unity_node *const nodes = import->nodes;
    const json_t *const written = json_object_get(import->asset->document.json, "nodes");
    const int32_t root = stage->root;
    int32_t count = 0;
    for (int32_t node = root; node != LOPE_NONE; node = next_below(nodes, root, node))
        count++;
    lp_hashed_node *const paths = stage->paths = LP_NEW(import->scratch, lp_hashed_node, count);
    lp_hashed_node *const above = LP_NEW(import->scratch, lp_hashed_node, count);
    if (!paths || !above)
        return;
    int32_t depth = 0;
    stage->bare = true;
    for (int32_t node = root; node != LOPE_NONE; node = next_below(nodes, root, node)) {
        while (depth > 0 && above[depth - 1].node != nodes[node].parent)
            depth--;
        const uint32_t prefix = depth > 1 ? lp_unity_hash(above[depth - 1].hash, "/") : 0;
        above[depth] = (lp_hashed_node){depth ? lp_unity_hash(prefix, nodes[node].name) : 0, node};
        paths[stage->path_count++] = above[depth++];
        stage->bare &= !json_object_get(json_array_get(written, (size_t)node), "mesh");
    }
    lp_hashed_sort(paths, count);
}

lp_clip_stage *lp_cast_stage(lp_cast *cast, int32_t root)
{
    lp_unity_import *const import = cast->import;
    lp_clip_stage **place = &cast->stages;
    for (; *place; place = &(*place)->next)
        if (root == LOPE_NONE ? (*place)->stand_in : (*place)->root == root)
            return *place;
    lp_clip_stage *const stage = LP_NEW(import->scratch, lp_clip_stage, 1);
    if (!stage)
        return NULL;
    stage->stand_in = root == LOPE_NONE;
    stage->root = stage->stand_in ? lp_unity_add_node(import, import->name, LOPE_NONE, NULL) : root;
    if (stage->root == LOPE_NONE)
        return NULL;
    const json_t *const written = json_object_get(import->asset->document.json, "nodes");
    if (stage->stand_in)
        lp_edit_set(import->asset, json_array_get(written, (size_t)stage->root), "extras",
                    json_pack("{s{sb}}", "lope", "stand_in", 1));
    const lp_unity_object *const animator =
        lp_unity_component(&import->nodes[stage->root], UNITY_ANIMATOR);
    stage->avatar = lp_unity_peek(LP_UNITY_FIELD(animator, "m_Avatar"));
    hash_paths(import, stage);
    return *place = stage;
}

/* A label's text, from the Avatar if need be; or else a name made of its hash. */
static const char *text_of(const lp_cast *cast, const lp_clip_stage *stage, lp_unity_label label)
{
    const lp_unity_value names = LP_UNITY_FIELD(stage ? stage->avatar : NULL, "m_TOS");
    for (int32_t i = 0; !label.text && i < lp_unity_count(names); i++) {
        lp_unity_value hash, name;
        lp_unity_entry(names, i, &hash, &name);
        if ((uint32_t)lp_unity_integer(hash, 0) == label.hash)
            label.text = lp_unity_text(name, "");
    }
    if (label.text)
        return label.text;
    char made[32];
    snprintf(made, sizeof made, HASH_PREFIX "%u", label.hash);
    const char *const copy = lp_arena_string(cast->import->scratch, made);
    return copy ? copy : "";
}

int32_t lp_cast_find(const lp_cast *cast, const lp_clip_stage *stage, lp_unity_label path)
{
    const int32_t node = lp_hashed_find(stage->paths, stage->path_count, path.hash);
    if (node != LOPE_NONE || !stage->bare)
        return node;
    return lp_unity_find_path(cast->import, stage->root, text_of(cast, stage, path));
}

static int32_t add_path(lp_unity_import *import, int32_t node, const char *path)
{
    for (char *name = lp_arena_string(import->scratch, path); name && node != LOPE_NONE;) {
        char *const slash = strchr(name, '/');
        if (slash)
            *slash = '\0';
        int32_t child = import->nodes[node].first_child;
        while (child != LOPE_NONE && strcmp(import->nodes[child].name, name) != 0)
            child = import->nodes[child].next_sibling;
        node = child != LOPE_NONE ? child : lp_unity_add_node(import, name, node, NULL);
        name = slash ? slash + 1 : NULL;
    }
    return node;
}

static int32_t find_shape(const lp_unity_node *node, lp_unity_label name)
{
    for (int32_t i = 0; i < node->shape_count; i++)
        if (name.text ? strcmp(node->shapes[i].name, name.text) == 0
                      : node->shapes[i].hash == name.hash)
            return i;
    return LOPE_NONE;
}

static int32_t add_shape(const lp_cast *cast, lp_unity_node *node, lp_unity_label name)
{
    static const float full_weight = 100;
    const int32_t count = node->shape_count;
    /* Only this adds shapes to a node without a mesh, so they are ours, with room to spare. */
    lp_unity_shape *shapes = (lp_unity_shape *)node->shapes;
    if ((count & (count - 1)) == 0) {
        shapes = LP_NEW(cast->import->scratch, lp_unity_shape, count ? 2 * (int64_t)count : 1);
        if (!shapes)
            return LOPE_NONE;
        if (count > 0)
            memcpy(shapes, node->shapes, (size_t)count * sizeof *shapes);
    }
    shapes[count] = (lp_unity_shape){text_of(cast, NULL, name), name.hash, count, 1, &full_weight};
    node->shapes = shapes;
    node->target_weights = NULL;
    node->target_count = ++node->shape_count;
    return count;
}

typedef struct shortfall {
    lp_name_list paths, shapes;
} shortfall;

static lp_track_target bind_track(const lp_cast *cast, const lp_clip_stage *stage,
                                  const lp_unity_track *track, shortfall *lacks)
{
    lp_track_target target = {lp_cast_find(cast, stage, track->path), LOPE_NONE};
    if (target.node == LOPE_NONE) {
        const char *const path = text_of(cast, stage, track->path);
        if (!stage->stand_in || !track->path.text)
            lp_name_list_add(&lacks->paths, "'%s'", path);
        if (stage->bare)
            target.node = add_path(cast->import, stage->root, path);
    }
    if (target.node == LOPE_NONE || track->kind != CURVES_WEIGHTS)
        return target;
    lp_unity_node *const node = &cast->import->nodes[target.node];
    target.shape = find_shape(node, track->shape);
    if (target.shape != LOPE_NONE)
        return target;
    if (!stage->stand_in || !track->shape.text)
        lp_name_list_add(&lacks->shapes, "'%s'", text_of(cast, NULL, track->shape));
    if (stage->bare)
        target.shape = add_shape(cast, node, track->shape);
    return target.shape == LOPE_NONE ? (lp_track_target){LOPE_NONE, LOPE_NONE} : target;
}

static void warn_of_shortfall(const lp_cast *cast, const lp_role *role, const shortfall *lacks)
{
    const lp_warner *const warner = &cast->import->asset->warner;
    const char *const root = cast->import->nodes[role->stage->root].name;
    const char *const outcome = role->stage->bare ? "got stand-in nodes" : "are left out";
    if (lacks->paths.count > 0)
        lp_warn(warner, "path-unresolved", "clip '%s': paths unresolved below '%s' %s: %s",
                role->clip->name, root, outcome, lacks->paths.text);
    if (lacks->shapes.count > 0)
        lp_warn(warner, "shape-unresolved", "clip '%s': blend shapes unresolved below '%s' %s: %s",
                role->clip->name, root, outcome, lacks->shapes.text);
}

static void bind_role(lp_cast *cast, lp_role *role)
{
    const lp_unity_clip *const clip = role->clip;
    shortfall lacks = {0};
    int32_t bound = 0;
    for (int32_t i = 0; i < clip->track_count; i++) {
        role->targets[i] = bind_track(cast, role->stage, &clip->tracks[i], &lacks);
        bound += role->targets[i].node != LOPE_NONE;
        role->moves_root |= role->targets[i].node == role->stage->root &&
                            clip->tracks[i].kind != CURVES_SCALE &&
                            clip->tracks[i].kind != CURVES_WEIGHTS;
    }
    warn_of_shortfall(cast, role, &lacks);
    /* A clip that never moved anything is true as a still pose, and one with events still has
     * work to do. Any other would only seem to have been converted. */
    const bool still = clip->track_count + clip->others.count == 0 ||
                       lp_unity_count(LP_UNITY_FIELD(clip->object, "m_Events")) > 0;
    if (bound > 0 || (still && clip->muscle_count == 0))
        role->animation = cast->animation_count++;
    else if (!role->next_of_clip || role->next_of_clip->animation != LOPE_NONE)
        lp_warn(&cast->import->asset->warner, "clip-dropped",
                "clip '%s' is left out, since none of its curves could be converted", clip->name);
}

static lp_known_clip *find_clip(const lp_cast *cast, const lp_unity_object *object)
{
    lp_known_clip *known = cast->clips;
    while (known && known->clip.object != object)
        known = known->next;
    return known;
}

static lp_known_clip *know_clip(lp_cast *cast, const lp_unity_object *object)
{
    lp_known_clip *known = find_clip(cast, object);
    if (known || !(known = LP_NEW(cast->import->scratch, lp_known_clip, 1)))
        return known;
    const lp_unity_clip *const clip = &known->clip;
    const lp_warner *const warner = &cast->import->asset->warner;
    lp_unity_read_clip(object, cast->import->scratch, &known->clip);
    if (!lp_unity_ok(cast->import->store))
        return NULL;
    if (clip->muscle_count > 0)
        lp_warn(warner, "humanoid-clip",
                "clip '%s' is humanoid: its %d muscle curves cannot be converted; set its model's "
                "animation type to Generic in Unity to get bone curves",
                clip->name, clip->muscle_count);
    if (clip->others.count > 0)
        lp_warn(warner, "property-dropped", "clip '%s': glTF has no place for %d of its curves: %s",
                clip->name, clip->others.count, clip->others.text);
    known->next = cast->clips;
    return cast->clips = known;
}

bool lp_cast_has(const lp_cast *cast, const lp_unity_object *object)
{
    const lp_known_clip *const known = find_clip(cast, object);
    return known && known->roles;
}

static void add_role(lp_cast *cast, lp_role *role)
{
    *cast->last_role = role;
    cast->last_role = &role->next;
}

const lp_role *lp_cast_clip(lp_cast *cast, const lp_unity_object *object, lp_clip_stage *stage)
{
    lp_known_clip *const known = object && stage ? know_clip(cast, object) : NULL;
    if (!known)
        return NULL;
    for (const lp_role *role = known->roles; role; role = role->next_of_clip)
        if (role->stage == stage)
            return role;
    lp_arena *const arena = cast->import->scratch;
    lp_role *const role = LP_NEW(arena, lp_role, 1);
    lp_track_target *const targets = LP_NEW(arena, lp_track_target, known->clip.track_count);
    if (!role || !targets)
        return NULL;
    *role = (lp_role){&known->clip, stage, targets, LOPE_NONE, .next_of_clip = known->roles};
    bind_role(cast, role);
    add_role(cast, role);
    return known->roles = role;
}

const lp_role *lp_cast_reference_pose(lp_cast *cast, const lp_role *role)
{
    if (role->reference)
        return role->reference;
    lp_unity_clip *const pose = LP_NEW(cast->import->scratch, lp_unity_clip, 1);
    lp_role *const still = LP_NEW(cast->import->scratch, lp_role, 1);
    if (!pose || !still || !lp_unity_reference_pose(role->clip, cast->import->scratch, pose))
        return NULL;
    *still = (lp_role){pose, role->stage, role->targets, .animation = cast->animation_count++};
    add_role(cast, still);
    return ((lp_role *)role)->reference = still;
}

lp_clip_stage *lp_cast_best_stage(lp_cast *cast, const lp_unity_object *object)
{
    const lp_known_clip *const known = know_clip(cast, object);
    if (!known)
        return NULL;
    lp_clip_stage *best = NULL, *first = NULL;
    int32_t most = 0, named = 0, prefabs = 0;
    for (int32_t i = 0; i < known->clip.track_count; i++)
        named += known->clip.tracks[i].path.hash != 0;
    for (lp_clip_stage *stage = cast->stages; stage; stage = stage->next) {
        int32_t found = 0;
        for (int32_t i = 0; i < known->clip.track_count; i++) {
            const lp_unity_label path = known->clip.tracks[i].path;
            found += path.hash != 0 && lp_cast_find(cast, stage, path) != LOPE_NONE;
        }
        best = found > most ? stage : best;
        most = found > most ? found : most;
        first = first || stage->stand_in ? first : stage;
        prefabs += !stage->stand_in && cast->import->nodes[stage->root].parent == LOPE_NONE;
    }
    /* The empty path fits anything, so it is a fair guess only when there is one prefab. */
    if (named == 0 && prefabs == 1)
        return first;
    return most > 0 && 2 * most >= named ? best : lp_cast_stage(cast, LOPE_NONE);
}
