/* Finds what plays clips, casts those and the clips that nothing plays, and writes them all. */
#include "io/extension.h"
#include "io/unity/anim/draft.h"
#include "io/unity/anim/fields.h"
#include "io/unity/anim/rigging.h"

typedef struct player {
    const lp_role *role;
    lope_wrap wrap;
    bool playing;
    struct player *next;
} player;

typedef struct gatherer {
    lp_cast cast;
    lp_draft *drafts, **last_draft;
    player *players, **last_player;
} gatherer;

static void add_draft(gatherer *all, lp_draft *draft)
{
    if (!draft)
        return;
    *all->last_draft = draft;
    all->last_draft = &draft->next;
}

static void add_player(gatherer *all, const lp_unity_object *component, const lp_unity_object *clip,
                       lp_clip_stage *stage, bool playing)
{
    const lp_role *const role = lp_cast_clip(&all->cast, clip, stage);
    player *const made = LP_NEW(all->cast.import->scratch, player, 1);
    if (!role || role->animation == LOPE_NONE || !made)
        return;
    const int32_t usual = (int32_t)lp_unity_integer(LP_UNITY_FIELD(component, "m_WrapMode"), 0);
    const int32_t mode = role->clip->wrap_mode == WRAP_DEFAULT ? usual : role->clip->wrap_mode;
    *made = (player){role, wrap_of_mode(mode), playing, NULL};
    *all->last_player = made;
    all->last_player = &made->next;
}

static void read_legacy(gatherer *all, const lp_unity_object *component, lp_clip_stage *stage)
{
    const lp_unity_value list = LP_UNITY_FIELD(component, "m_Animations");
    const lp_unity_object *const usual =
        lp_unity_follow(LP_UNITY_FIELD(component, "m_Animation"), UNITY_CLIP);
    add_player(all, component, usual, stage,
               flag_at(lp_unity_fields(component), "m_PlayAutomatically", false) &&
                   flag_at(lp_unity_fields(component), "m_Enabled", false));
    for (int32_t i = 0; i < lp_unity_count(list); i++) {
        const lp_unity_object *const clip = lp_unity_follow(lp_unity_item(list, i), UNITY_CLIP);
        if (clip != usual)
            add_player(all, component, clip, stage, false);
    }
}

static void read_components(gatherer *all, int32_t node)
{
    const lp_unity_node *const about = &all->cast.import->nodes[node];
    const lp_unity_object *const animator = lp_unity_component(about, UNITY_ANIMATOR);
    const lp_unity_object *const legacy = lp_unity_component(about, UNITY_ANIMATION);
    if (!animator && !legacy && about->parent != LOPE_NONE)
        return;
    lp_clip_stage *const stage = lp_cast_stage(&all->cast, node);
    if (stage && legacy)
        read_legacy(all, legacy, stage);
    if (!stage || !animator)
        return;
    lp_draft *const draft = lp_draft_read(
        &all->cast, lp_unity_follow(LP_UNITY_FIELD(animator, "m_Controller"), 0), stage);
    if (draft)
        draft->root_motion = flag_at(lp_unity_fields(animator), "m_ApplyRootMotion", false);
    add_draft(all, draft);
}

static bool is_drafted(const gatherer *all, const lp_unity_object *controller)
{
    for (const lp_draft *draft = all->drafts; draft; draft = draft->next)
        if ((draft->override_count > 0 ? draft->overrides[0] : draft->controller) == controller)
            return true;
    return false;
}

static void read_loose(gatherer *all)
{
    const lp_unity_import *const import = all->cast.import;
    for (int32_t i = 0; i < import->loose_count; i++) {
        const lp_unity_object *const object = import->loose[i];
        if ((object->class_id == UNITY_CONTROLLER ||
             object->class_id == UNITY_OVERRIDE_CONTROLLER) &&
            !is_drafted(all, object))
            add_draft(all, lp_draft_read(&all->cast, object, NULL));
    }
    for (int32_t i = 0; i < import->loose_count; i++) {
        const lp_unity_object *const object = import->loose[i];
        if (object->class_id == UNITY_CLIP && !lp_cast_has(&all->cast, object))
            lp_cast_clip(&all->cast, object, lp_cast_best_stage(&all->cast, object));
    }
}

static lope_status write_all(const gatherer *all)
{
    lp_unity_import *const import = all->cast.import;
    LP_TRY(lp_cast_write(&all->cast));
    for (const player *p = all->players; p; p = p->next)
        lp_extension_add_player(
            import->asset,
            &(lp_stored_player){p->role->stage->root, p->role->animation, p->wrap, 1, p->playing});
    lp_unity_import_rigging(import);
    LP_TRY(lp_unity_status(import->store));
    if (all->drafts)
        LP_TRY(lp_asset_decode(import->asset, import->error));
    for (const lp_draft *draft = all->drafts; draft; draft = draft->next)
        LP_TRY(lp_draft_commit(draft));
    return LOPE_OK;
}

lope_status lp_unity_import_animation(lp_unity_import *import)
{
    gatherer all = {.cast.import = import};
    all.cast.last_role = &all.cast.roles;
    all.last_draft = &all.drafts;
    all.last_player = &all.players;
    const int32_t model_nodes = import->node_count;
    for (int32_t node = 0; node < model_nodes; node++)
        read_components(&all, node);
    read_loose(&all);
    if (import->node_count == 0 && import->loose_count > 0)
        lp_cast_stage(&all.cast, LOPE_NONE);
    LP_TRY(lp_unity_status(import->store));
    return write_all(&all);
}
