#include "io/bind.h"

#include "anim/clip.h"
#include "anim/joints.h"
#include "anim/paths.h"
#include "io/edit.h"

enum {
    REPORT_VERSION = 1
};

typedef struct binder {
    lope_asset *asset;
    const lope_asset *source;
    lp_warner warner; /* Speaks of the source. */
    lp_arena scratch;
    lope_binding *binding;
    bool *keyed; /* Per source node: some clip moves it, or its morphs. */
    json_t *report;
} binder;

/* From the meshes' extras.targetNames, where exporters put them. */
static const char **morph_names(const lope_asset *asset, lp_arena *arena)
{
    const lope_skeleton *const skeleton = asset->skeleton;
    const json_t *const nodes = json_object_get(asset->document.json, "nodes");
    const json_t *const meshes = json_object_get(asset->document.json, "meshes");
    const char **const names = LP_NEW(arena, const char *, skeleton->morph_count);
    for (int32_t morph = 0, first = 0; names && morph < skeleton->morph_count; morph++) {
        first = skeleton->morph_joints[morph] == skeleton->morph_joints[first] ? first : morph;
        const json_t *const node = json_array_get(nodes, (size_t)skeleton->morph_joints[morph]);
        const json_t *const mesh =
            json_array_get(meshes, (size_t)json_number_value(json_object_get(node, "mesh")));
        const json_t *const list = json_object_get(json_object_get(mesh, "extras"), "targetNames");
        names[morph] = json_string_value(json_array_get(list, (size_t)(morph - first)));
    }
    return names;
}

/* Also counts the keyed morphs that have no counterpart. */
static int32_t mark_keyed(binder *b)
{
    const lope_skeleton *const skeleton = b->source->skeleton;
    int32_t lost = 0;
    for (int32_t c = 0; c < b->source->clip_count; c++)
        for (int32_t joint = 0; joint < skeleton->joint_count; joint++)
            b->keyed[joint] |= clip_moves(b->source->clips[c].clip->keyed, joint);
    for (int32_t morph = 0; morph < skeleton->morph_count; morph++) {
        bool keyed = false;
        for (int32_t c = 0; c < b->source->clip_count; c++)
            keyed |= clip_keys(b->source->clips[c].clip->keyed, morph, LOPE_PATH_MORPH);
        b->keyed[skeleton->morph_joints[morph]] |= keyed;
        lost += keyed && lope_binding_morph(b->binding, morph) == LOPE_NONE;
    }
    return lost;
}

static json_t *path_of(const lope_skeleton *skeleton, int32_t joint)
{
    char path[2048];
    if (joint == LOPE_NONE)
        return json_null();
    lp_path_write(skeleton, joint, path, sizeof path);
    return json_string(path);
}

static void report_node(binder *b, int32_t node)
{
    static const char *const rules[] = {NULL, "exact_path", "last_segment", "ignoring_case"};
    const lope_match *const match = lope_binding_match(b->binding, node);
    const lope_skeleton *const from = b->source->skeleton, *const to = b->asset->skeleton;
    lp_edit_append(b->asset, b->report, "nodes",
                   json_pack("{so ss? so so so}", "path", path_of(from, node), "rule",
                             rules[match->rule], "target", path_of(to, match->joint), "rival",
                             path_of(to, match->rival), "displaced_by",
                             path_of(from, match->displaced_by)));
}

/* Keys for a bone that lies another way, or is of another length, distort the model. */
static bool rests_differently(const binder *b, int32_t node, int32_t target)
{
    const vec3 from = block_get_vec3(b->source->skeleton->rest, node, ROW_TRANSLATION);
    const vec3 to = block_get_vec3(b->asset->skeleton->rest, target, ROW_TRANSLATION);
    return !v3_is_zero(from) && v3_distance(from, to) > 0.3f * v3_length(from);
}

static lope_status judge_matches(binder *b, lope_error *error)
{
    const int32_t lost_morphs = mark_keyed(b);
    int32_t keyed = 0, matched = 0, ambiguous = 0, unlike = 0;
    for (int32_t node = 0; node < b->source->skeleton->joint_count; node++) {
        const lope_match *const match = lope_binding_match(b->binding, node);
        if (!b->keyed[node])
            continue;
        report_node(b, node);
        keyed++;
        matched += match->joint != LOPE_NONE;
        ambiguous += match->rival != LOPE_NONE;
        unlike += match->joint != LOPE_NONE && rests_differently(b, node, match->joint);
    }
    if (matched == 0)
        return LP_BAD_DATA(error,
                           "its clips move %d nodes, and %s has none of their names; `lope "
                           "retarget` goes by the joints' roles instead",
                           keyed, b->asset->warner.source);
    if (matched < keyed)
        lp_warn(&b->warner, "bind-unmatched",
                "%d of the %d nodes that its clips move match none in %s; their keys are left out",
                keyed - matched, keyed, b->asset->warner.source);
    if (ambiguous > 0)
        lp_warn(&b->warner, "bind-ambiguous",
                "%d of its nodes match several in %s equally well; each drives the first",
                ambiguous, b->asset->warner.source);
    if (lost_morphs > 0)
        lp_warn(&b->warner, "bind-morphs",
                "%d of the morph targets that its clips move match none in %s, and are left out",
                lost_morphs, b->asset->warner.source);
    if (3 * unlike > matched)
        lp_warn(
            &b->warner, "bind-rest-differs",
            "%d of the %d matched nodes have other axes or lengths in %s, which these keys will "
            "distort; `lope retarget` adapts them",
            unlike, matched, b->asset->warner.source);
    return LOPE_OK;
}

static bool has_keys(const lope_clip *clip)
{
    for (int32_t i = 0; i < clip_keyed_size(clip->skeleton); i++)
        if (clip->keyed[i])
            return true;
    return false;
}

static lope_status bind_clip(binder *b, int32_t index, lope_error *error)
{
    const lp_asset_clip *const from = &b->source->clips[index];
    lope_clip *clip;
    LP_TRY(lope_binding_create_clip(b->binding, from->clip, &clip, error));
    const bool kept = has_keys(clip);
    const lope_status status =
        kept ? lp_asset_append_clip(b->asset, from->name, clip,
                                    lp_asset_clip_details(b->source, index), error)
             : LOPE_OK;
    lope_clip_destroy(clip);
    if (!kept)
        lp_warn(&b->warner, "bind-empty",
                "clip %d, '%s', moves no node that matches, and is left out", index,
                from->name ? from->name : "");
    return status;
}

static lope_status bind_all(binder *b, lope_error *error)
{
    if (b->source->clip_count == 0)
        return LP_BAD_DATA(error, "it has no clips to add");
    lope_binding_def def;
    lope_binding_def_init(&def, sizeof def);
    def.allocator = &b->asset->arena.allocator;
    def.source = b->source->skeleton;
    def.target = b->asset->skeleton;
    def.source_morph_names = morph_names(b->source, &b->scratch);
    def.target_morph_names = morph_names(b->asset, &b->scratch);
    b->keyed = LP_NEW(&b->scratch, bool, def.source->joint_count);
    if (b->scratch.failed || !b->report)
        return LP_NO_MEMORY(error);
    LP_TRY(lope_binding_create(&def, &b->binding, error));
    LP_TRY(judge_matches(b, error));
    const int32_t first = b->asset->clip_count;
    for (int32_t i = 0; i < b->source->clip_count; i++)
        LP_TRY(bind_clip(b, i, error));
    LP_TRY(lp_asset_decode(b->asset, error));
    lp_edit_set(b->asset, b->report, "clips", json_array());
    for (int32_t i = first; i < b->asset->clip_count; i++)
        lp_edit_append(b->asset, b->report, "clips",
                       json_pack("{si ss?}", "index", i, "name", b->asset->clips[i].name));
    lp_asset_share_inputs(b->asset, b->source);
    return b->asset->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

void lp_asset_share_inputs(lope_asset *asset, const lope_asset *source)
{
    for (const lp_input *input = source->inputs; input; input = input->next) {
        lp_input *const copy = LP_NEW(&asset->arena, lp_input, 1);
        const char *const path = lp_arena_string(&asset->arena, input->path);
        if (asset->arena.failed)
            return;
        *copy = (lp_input){path, asset->inputs};
        asset->inputs = copy;
    }
}

lope_status lp_asset_bind_clips(lope_asset *asset, const lope_asset *source, json_t **report,
                                lope_error *error)
{
    binder b = {.asset = asset,
                .source = source,
                .warner = {asset->warner.warn, asset->warner.user, source->warner.source},
                .scratch = lp_arena_like(&asset->arena),
                .report = json_pack("{si}", "version", REPORT_VERSION)};
    const lope_status status = bind_all(&b, error);
    if (status != LOPE_OK)
        lp_error_prefix(error, "%s", source->warner.source);
    if (report)
        *report = status == LOPE_OK ? json_incref(b.report) : NULL;
    json_decref(b.report);
    lope_binding_destroy(b.binding);
    lp_arena_release(b.scratch);
    return status;
}
