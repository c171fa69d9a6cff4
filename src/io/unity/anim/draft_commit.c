/* From a draft to a graph, and so into the document. */
#include <stdio.h>
#include <string.h>

#include <lope/asset_machine.h>

#include "base/vector.h"
#include "io/unity/anim/draft.h"
#include "io/unity/anim/fields.h"

typedef struct committer {
    const lp_draft *draft;
    lp_unity_import *import;
    lope_graph *graph;
    lope_error *error;
} committer;

/* The Avatar may name a bone; otherwise it is the Animator's own object, if a clip moves that. */
static int32_t root_joint(const lp_draft *draft)
{
    const lp_unity_value avatar = LP_UNITY_FIELD(draft->stage->avatar, "m_Avatar");
    const lp_unity_value hashes = lp_unity_get(avatar, "m_AvatarSkeleton.data.m_ID");
    const int64_t bone = integer_at(avatar, "m_RootMotionBoneIndex", -1);
    if (bone >= 0 && bone < lp_unity_count(hashes)) {
        const int64_t hash = lp_unity_integer(lp_unity_item(hashes, (int32_t)bone), 0);
        return lp_cast_find(draft->cast, draft->stage, (lp_unity_label){NULL, (uint32_t)hash});
    }
    const lp_draft_motion *const motions = draft->motions.items;
    for (int32_t i = 0; i < draft->motions.count; i++)
        if (motions[i].clip && motions[i].clip->moves_root)
            return draft->stage->root;
    return LOPE_NONE;
}

static void warn_of_baking(const lp_draft *draft, const char *what, const lp_name_list *clips)
{
    lp_warn(&draft->cast->import->asset->warner, "bake-into-pose",
            "controller '%s': Bake Into Pose is not applied to the %s of %s, which will "
            "move the character",
            draft->name, what, clips->text);
}

/* Unity's Bake Into Pose is a setting of each clip, but a graph takes the same from all of them. */
static void choose_root_motion(const lp_draft *draft, lope_graph_def *def)
{
    const lp_draft_motion *const motions = draft->motions.items;
    lp_name_list travel_baked = {0}, turn_baked = {0};
    int32_t count = 0;
    for (int32_t i = 0; i < draft->motions.count; i++) {
        const lp_unity_clip *const clip = motions[i].clip ? motions[i].clip->clip : NULL;
        count += clip != NULL;
        if (clip && flag_at(clip->settings, "m_LoopBlendPositionXZ", false))
            lp_name_list_add(&travel_baked, "'%s'", clip->name);
        if (clip && flag_at(clip->settings, "m_LoopBlendOrientation", false))
            lp_name_list_add(&turn_baked, "'%s'", clip->name);
    }
    const bool turns = turn_baked.count < maxi(count, 1);
    def->root_joint = turns || travel_baked.count < count ? root_joint(draft) : LOPE_NONE;
    def->root_motion = turns ? LOPE_ROOT_TRAVEL_AND_YAW : LOPE_ROOT_TRAVEL;
    if (def->root_joint != LOPE_NONE && travel_baked.count > 0)
        warn_of_baking(draft, "travel", &travel_baked);
    if (def->root_joint != LOPE_NONE && turns && turn_baked.count > 0)
        warn_of_baking(draft, "turning", &turn_baked);
}

static lope_status add_layer(const committer *to, const lp_draft_layer *layer)
{
    lope_graph_layer_def def = layer->def;
    const int32_t count = lp_unity_count(layer->mask);
    float *const weights = LP_NEW(to->import->scratch, float, count ? to->import->node_count : 0);
    if (!weights)
        return LP_NO_MEMORY(to->error);
    for (int32_t i = 0; i < count; i++) {
        const lp_unity_value item = lp_unity_item(layer->mask, i);
        lp_unity_label path = {lp_unity_text(lp_unity_get(item, "m_Path"), NULL),
                               (uint32_t)integer_at(item, "m_PathHash", 0)};
        path.hash = path.text ? lp_unity_hash(0, path.text) : path.hash;
        const int32_t node = lp_cast_find(to->draft->cast, to->draft->stage, path);
        if (node != LOPE_NONE)
            weights[node] = clampf(number_at(item, "m_Weight", 1), 0, 1);
    }
    def.mask = count > 0 ? weights : NULL;
    return lope_graph_add_layer(to->graph, &def, to->error);
}

static lope_status add_motion(const committer *to, const lp_draft_motion *motion)
{
    lope_graph_motion_def def = motion->def;
    if (motion->clip)
        def.clip = lope_asset_clip(to->import->asset, motion->clip->animation);
    if (motion->reference)
        def.reference = lope_asset_clip(to->import->asset, motion->reference->animation);
    return lope_graph_add_motion(to->graph, &def, to->error);
}

/* A graph cannot name a layer as a target, so this adds a transition for each way into it. */
static lope_status add_into_layer(const committer *to, const lope_graph_transition_def *source)
{
    const lope_graph_transition_def *const all = to->draft->transitions.items;
    for (int32_t i = 0; i < to->draft->transitions.count; i++) {
        const lope_graph_transition_def *const entry = &all[i];
        if (entry->kind != LOPE_TRANSITION_ENTRY || entry->layer != source->layer ||
            entry->from != LOPE_NONE || entry->to < 0)
            continue;
        lope_graph_transition_def def = *source;
        def.to = entry->to;
        def.condition_count += entry->condition_count;
        lope_condition *const both =
            LP_NEW(to->import->scratch, lope_condition, def.condition_count);
        if (!both)
            return LP_NO_MEMORY(to->error);
        memcpy(both, source->conditions, (size_t)source->condition_count * sizeof *both);
        memcpy(both + source->condition_count, entry->conditions,
               (size_t)entry->condition_count * sizeof *both);
        def.conditions = both;
        LP_TRY(lope_graph_add_transition(to->graph, &def, to->error));
    }
    return LOPE_OK;
}

static lope_status fill_graph(const committer *to)
{
    const lp_draft *const draft = to->draft;
    const lope_graph_transition_def *const transitions = draft->transitions.items;
    for (int32_t i = 0; i < draft->parameters.count; i++)
        LP_TRY(lope_graph_add_parameter(to->graph, draft_parameter(draft, i), to->error));
    for (int32_t i = 0; i < draft->layers.count; i++)
        LP_TRY(add_layer(to, (const lp_draft_layer *)draft->layers.items + i));
    for (int32_t i = 0; i < draft->states.count; i++)
        LP_TRY(lope_graph_add_state(to->graph, &draft_state(draft, i)->def, to->error));
    for (int32_t i = 0; i < draft->motions.count; i++)
        LP_TRY(add_motion(to, (const lp_draft_motion *)draft->motions.items + i));
    for (int32_t i = 0; i < draft->transitions.count; i++)
        LP_TRY(transitions[i].to == TO_LAYER
                   ? add_into_layer(to, &transitions[i])
                   : lope_graph_add_transition(to->graph, &transitions[i], to->error));
    return lope_graph_finish(to->graph, to->error);
}

/* A machine replaces any of its name on its node, so a second gets a number. */
static const char *unused_name(const lp_draft *draft)
{
    const lp_unity_import *const import = draft->cast->import;
    const char *const name = *draft->name ? draft->name : import->name;
    const size_t size = strlen(name) + 16;
    char *const made = LP_NEW(import->scratch, char, (int64_t)size);
    const char *chosen = name;
    int32_t number = 1;
    for (int32_t i = 0; made && i < lope_asset_machine_count(import->asset); i++) {
        if (lope_asset_machine_node(import->asset, i) != draft->stage->root ||
            strcmp(lope_asset_machine_name(import->asset, i), chosen) != 0)
            continue;
        snprintf(made, size, "%s (%d)", name, ++number);
        chosen = made;
        i = -1;
    }
    return chosen;
}

lope_status lp_draft_commit(const lp_draft *draft)
{
    lp_unity_import *const import = draft->cast->import;
    lope_error error;
    committer to = {draft, import, NULL, &error};
    lope_graph_def def;
    lope_graph_def_init(&def, sizeof def);
    def.allocator = &import->scratch->allocator;
    def.skeleton = import->asset->skeleton;
    def.name = unused_name(draft);
    if (draft->root_motion)
        choose_root_motion(draft, &def);
    lope_status status = lope_graph_create(&def, &to.graph, &error);
    if (status == LOPE_OK)
        status = fill_graph(&to);
    if (status == LOPE_OK)
        status = lope_asset_add_machine(import->asset, to.graph, draft->stage->root, &error);
    lope_graph_destroy(to.graph);
    if (status == LOPE_ERROR_MEMORY)
        return LP_NO_MEMORY(import->error);
    if (status != LOPE_OK)
        lp_warn(&import->asset->warner, "controller-dropped", "controller '%s' is left out: %s",
                draft->name, error.message);
    return LOPE_OK;
}
