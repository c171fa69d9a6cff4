#include "io/unity/anim/draft.h"

#include <stdio.h>
#include <string.h>

#include "base/vector.h"
#include "io/unity/anim/fields.h"

/* Shared trees and sub-machines are copied out, so a small file could ask for any number. */
enum {
    MOST_OF_A_KIND = 1 << 14
};

static lp_arena *arena_of(const lp_draft *draft)
{
    return draft->cast->import->scratch;
}

static int32_t push(const lp_draft *draft, lp_draft_list *list, const void *item, size_t size)
{
    if (list->count == MOST_OF_A_KIND)
        LP_UNITY_FAULT(lp_unity_fields(draft->controller),
                       "it has more than %d states, motions or transitions", MOST_OF_A_KIND);
    if (!lp_unity_ok(draft->controller->store))
        return LOPE_NONE;
    if (list->count == list->capacity) {
        const int32_t capacity = maxi(16, 2 * list->capacity);
        void *const items = lp_arena_array(arena_of(draft), capacity, size);
        if (!items)
            return LOPE_NONE;
        if (list->count > 0)
            memcpy(items, list->items, (size_t)list->count * size);
        *list = (lp_draft_list){items, list->count, capacity};
    }
    memcpy((char *)list->items + (size_t)list->count * size, item, size);
    return list->count++;
}

static int32_t find_parameter(const lp_draft *draft, const char *name)
{
    for (int32_t i = 0; name && i < draft->parameters.count; i++)
        if (strcmp(draft_parameter(draft, i)->name, name) == 0)
            return i;
    return LOPE_NONE;
}

void lp_draft_add_parameter(lp_draft *draft, const char *name, int64_t type, double value)
{
    if (!*name || find_parameter(draft, name) != LOPE_NONE ||
        (type != UNITY_FLOAT && type != UNITY_INT && type != UNITY_BOOL && type != UNITY_TRIGGER)) {
        lp_name_list_add(&draft->lost, "parameter '%s' of type %lld", name, (long long)type);
        return;
    }
    lope_graph_parameter_def def;
    lope_graph_parameter_def_init(&def, sizeof def);
    def.name = name;
    def.type = type == UNITY_FLOAT  ? LOPE_PARAMETER_FLOAT
               : type == UNITY_INT  ? LOPE_PARAMETER_INT
               : type == UNITY_BOOL ? LOPE_PARAMETER_BOOL
                                    : LOPE_PARAMETER_TRIGGER;
    def.value = value;
    push(draft, &draft->parameters, &def, sizeof def);
}

int32_t lp_draft_need_parameter(lp_draft *draft, const char *name)
{
    name = *name ? name : "Blend";
    if (find_parameter(draft, name) == LOPE_NONE)
        lp_draft_add_parameter(draft, name, UNITY_FLOAT, 0);
    return find_parameter(draft, name);
}

/* With a number, if that is not 0, and without slashes. */
static const char *made_name(const lp_draft *draft, const char *name, int32_t suffix)
{
    const size_t size = strlen(name) + 32;
    char *const made = LP_NEW(arena_of(draft), char, (int64_t)size);
    if (!made)
        return "";
    snprintf(made, size, suffix ? "%s %d" : "%s", *name ? name : "Unnamed", suffix);
    for (char *slash = strchr(made, '/'); slash; slash = strchr(slash, '/'))
        *slash = '_';
    return made;
}

int32_t lp_draft_add_layer(lp_draft *draft, lp_unity_value source, const char *name, int32_t sync,
                           lp_unity_value mask)
{
    const lp_draft_layer *const others = draft->layers.items;
    lp_draft_layer layer = {.mask = mask};
    lope_graph_layer_def_init(&layer.def, sizeof layer.def);
    layer.def.name = made_name(draft, name, 0);
    for (int32_t i = 0; i < draft->layers.count; i++)
        if (strcmp(others[i].def.name, layer.def.name) == 0)
            layer.def.name = made_name(draft, name, draft->layers.count);
    layer.def.sync = sync;
    layer.def.sync_timing =
        sync != LOPE_NONE && flag_at(source, "m_SyncedLayerAffectsTiming", false);
    layer.def.additive = flag_at(source, "m_BlendingMode", false) ||
                         flag_at(source, "(int&)m_LayerBlendingMode", false) ||
                         flag_at(source, "m_LayerBlendingMode", false);
    /* The first layer stores 0, but plays in full. */
    if (draft->layers.count > 0)
        layer.def.weight.scale = clampf(number_at(source, "m_DefaultWeight", 1), 0, 1);
    return push(draft, &draft->layers, &layer, sizeof layer);
}

static lope_amount driven(const lp_draft *draft, const char *parameter, float otherwise)
{
    const int32_t index = find_parameter(draft, parameter);
    return (lope_amount){index == LOPE_NONE ? otherwise : 1, index};
}

int32_t lp_draft_add_state(lp_draft *draft, lp_unity_value source, const char *name, int32_t layer,
                           int32_t parent, const lp_state_drivers *drivers)
{
    lp_draft_state state = {.object = source.object};
    lope_graph_state_def *const def = &state.def;
    lope_graph_state_def_init(def, sizeof *def);
    def->name = made_name(draft, name, 0);
    def->layer = layer;
    def->parent = parent;
    def->group = !drivers;
    for (int32_t i = draft->states.count - 1; i >= 0 && draft_state(draft, i)->def.layer == layer;
         i--)
        if (draft_state(draft, i)->def.parent == parent &&
            strcmp(draft_state(draft, i)->def.name, def->name) == 0)
            def->name = made_name(draft, name, draft->states.count);
    if (drivers) {
        def->speed =
            (lope_amount){number_at(source, "m_Speed", 1), find_parameter(draft, drivers->speed)};
        def->cycle_offset =
            driven(draft, drivers->cycle_offset, number_at(source, "m_CycleOffset", 0));
        def->mirror = driven(draft, drivers->mirror, flag_at(source, "m_Mirror", false));
        def->time_parameter = find_parameter(draft, drivers->time);
        def->keep = !flag_at(source, "m_WriteDefaultValues", true);
    }
    return push(draft, &draft->states, &state, sizeof state);
}

lope_graph_motion_def lp_draft_motion_of(int32_t state, int32_t layer)
{
    lope_graph_motion_def def;
    lope_graph_motion_def_init(&def, sizeof def);
    def.state = state;
    def.layer = layer;
    return def;
}

int32_t lp_draft_add_tree(lp_draft *draft, lope_graph_motion_def def, lp_unity_value type,
                          const char *x, const char *y)
{
    const int64_t kind = lp_unity_integer(type, 0);
    if (kind < 0 || kind > LOPE_MOTION_DIRECT - LOPE_MOTION_1D) {
        LP_UNITY_FAULT(type, "%lld is not a kind of blend tree", (long long)kind);
        return LOPE_NONE;
    }
    def.kind = (lope_motion_kind)(LOPE_MOTION_1D + kind);
    /* Unity heeds these only on clips. */
    def.time_scale = 1;
    def.cycle_offset = 0;
    def.mirror = false;
    if (def.kind != LOPE_MOTION_DIRECT)
        def.x_parameter = lp_draft_need_parameter(draft, x);
    if (def.kind != LOPE_MOTION_DIRECT && def.kind != LOPE_MOTION_1D)
        def.y_parameter = lp_draft_need_parameter(draft, y);
    const lp_draft_motion motion = {.def = def};
    return push(draft, &draft->motions, &motion, sizeof motion);
}

/* An override may stand in for a clip that is itself missing, or is part of an FBX. */
static bool same_reference(lp_unity_value a, lp_unity_value b)
{
    const lp_unity_object *const object = lp_unity_peek(a);
    if (object || lp_unity_is_null(a))
        return object && object == lp_unity_peek(b);
    const char *const guid = text_at(a, "guid");
    const char *const id = *guid ? "fileID" : "m_PathID";
    return strcmp(guid, text_at(b, "guid")) == 0 && integer_at(a, id, 0) == integer_at(b, id, -1);
}

lp_unity_value lp_draft_override(const lp_draft *draft, lp_unity_value reference)
{
    for (int32_t level = 0; level < draft->override_count; level++) {
        const lp_unity_value pairs = LP_UNITY_FIELD(draft->overrides[level], "m_Clips");
        for (int32_t i = 0; i < lp_unity_count(pairs); i++) {
            const lp_unity_value pair = lp_unity_item(pairs, i);
            if (!lp_unity_is_null(lp_unity_get(pair, "m_OverrideClip")) &&
                same_reference(reference, lp_unity_get(pair, "m_OriginalClip")))
                return lp_unity_get(pair, "m_OverrideClip");
        }
    }
    return reference;
}

static void read_reference_pose(lp_draft *draft, lp_draft_motion *motion)
{
    const lp_unity_clip *const clip = motion->clip->clip;
    const lp_draft_layer *const layers = draft->layers.items;
    if (lp_unity_count(lp_unity_get(clip->settings, "m_ValueArrayReferencePose")) > 0 &&
        layers[draft->layers.count - 1].def.additive) {
        motion->reference = lp_cast_reference_pose(draft->cast, motion->clip);
        if (!motion->reference)
            lp_name_list_add(&draft->lost, "the additive reference pose of '%s'", clip->name);
    }
    if (!flag_at(clip->settings, "m_HasAdditiveReferencePose", false))
        return;
    const lp_unity_value pose = lp_unity_get(clip->settings, "m_AdditiveReferencePoseClip");
    motion->reference = lp_cast_clip(draft->cast, lp_unity_follow(pose, UNITY_CLIP), draft->stage);
    if (motion->reference)
        motion->def.reference_time =
            maxf(0, number_at(clip->settings, "m_AdditiveReferencePoseTime", 0));
}

void lp_draft_add_clip(lp_draft *draft, lope_graph_motion_def def, const lp_unity_object *clip)
{
    if (clip && !draft->stage)
        draft->stage = lp_cast_best_stage(draft->cast, clip);
    lp_draft_motion motion = {.def = def, .clip = lp_cast_clip(draft->cast, clip, draft->stage)};
    if (def.time_scale == 0 || !isfinite(def.time_scale))
        motion.def.time_scale = 1;
    if (motion.clip && motion.clip->animation != LOPE_NONE) {
        motion.def.wrap = wrap_of_mode(motion.clip->clip->wrap_mode);
        motion.def.cycle_offset += number_at(motion.clip->clip->settings, "m_CycleOffset", 0);
        read_reference_pose(draft, &motion);
    } else if (def.parent == LOPE_NONE) {
        return;
    }
    push(draft, &draft->motions, &motion, sizeof motion);
}

lp_draft_transition lp_draft_begin_transition(lp_draft *draft, lope_transition_kind kind,
                                              int32_t layer, int32_t from, int32_t most_conditions)
{
    lp_draft_transition transition = {.conditions =
                                          LP_NEW(arena_of(draft), lope_condition, most_conditions)};
    lope_graph_transition_def_init(&transition.def, sizeof transition.def);
    transition.def.conditions = transition.conditions;
    transition.def.kind = kind;
    transition.def.layer = layer;
    transition.def.from = from;
    return transition;
}

void lp_draft_add_condition(lp_draft *draft, lp_draft_transition *transition, const char *parameter,
                            lp_unity_value mode, lp_unity_value threshold)
{
    static const lope_comparison comparisons[] = {
        [MODE_IF] = LOPE_NOT_EQUAL, [MODE_IF_NOT] = LOPE_EQUAL, [MODE_GREATER] = LOPE_GREATER,
        [MODE_LESS] = LOPE_LESS,    [MODE_EQUALS] = LOPE_EQUAL, [MODE_NOT_EQUAL] = LOPE_NOT_EQUAL};
    const int64_t code = lp_unity_integer(mode, 0);
    const int32_t index = find_parameter(draft, parameter);
    const bool known = code >= MODE_IF && code <= MODE_NOT_EQUAL && code != MODE_LESS + 1;
    if (!known || index == LOPE_NONE || !transition->conditions) {
        lp_name_list_add(&draft->lost,
                         known ? "transitions on the missing parameter '%s'"
                               : "transitions that test '%s' in an unknown way",
                         parameter);
        transition->never = true;
        return;
    }
    lope_condition condition = {index, comparisons[code],
                                code > MODE_IF_NOT ? lp_unity_finite(threshold, 0) : 0};
    /* A parameter's type can be changed under its conditions, leaving a bool tested as a number. */
    if (draft_parameter(draft, index)->type >= LOPE_PARAMETER_BOOL) {
        const bool if_true = condition_holds(condition, 1),
                   if_false = condition_holds(condition, 0);
        transition->never |= !if_true && !if_false;
        if (if_true == if_false)
            return;
        condition = (lope_condition){index, LOPE_EQUAL, if_true};
    }
    transition->conditions[transition->def.condition_count++] = condition;
}

static void read_timing(lope_graph_transition_def *def, lp_unity_value source)
{
    const int64_t interruption = integer_at(source, "m_InterruptionSource", 0);
    if (flag_at(source, "m_HasExitTime", false))
        def->exit_time = maxf(0, number_at(source, "m_ExitTime", 0));
    def->duration = maxf(0, number_at(source, "m_TransitionDuration", 0));
    def->offset = number_at(source, "m_TransitionOffset", 0);
    def->relative = !flag_at(source, "m_HasFixedDuration", false);
    def->ordered = flag_at(source, "m_OrderedInterruption", true);
    def->to_self =
        def->kind == LOPE_TRANSITION_ANY && flag_at(source, "m_CanTransitionToSelf", true);
    if (interruption > 0 && interruption <= LOPE_INTERRUPT_TARGET_THEN_SOURCE)
        def->interruption = (lope_interruption)interruption;
}

void lp_draft_end_transition(lp_draft *draft, lp_draft_transition *transition,
                             lp_unity_value source, int32_t to)
{
    lope_graph_transition_def *const def = &transition->def;
    if (!lp_unity_ok(draft->controller->store))
        return;
    def->to = to;
    if (def->kind == LOPE_TRANSITION_ANY ||
        (def->kind == LOPE_TRANSITION_FROM && !draft_state(draft, def->from)->def.group)) {
        read_timing(def, source);
        /* Unity ignores these too. */
        transition->never |= def->condition_count == 0 && def->exit_time < 0;
    }
    if (!transition->never)
        push(draft, &draft->transitions, def, sizeof *def);
}

static bool is_from_unity_4(const lp_unity_object *controller)
{
    const lp_unity_value layers = LP_UNITY_FIELD(controller, "m_AnimatorLayers");
    const lp_unity_object *const machine =
        lp_unity_count(layers) > 0
            ? lp_unity_peek(lp_unity_get(lp_unity_item(layers, 0), "m_StateMachine"))
            : NULL;
    return lp_unity_has(LP_UNITY_FIELD(machine, "m_OrderedTransitions"));
}

lp_draft *lp_draft_read(lp_cast *cast, const lp_unity_object *controller, lp_clip_stage *stage)
{
    const lp_warner *const warner = &cast->import->asset->warner;
    lp_draft *const draft = controller ? LP_NEW(cast->import->scratch, lp_draft, 1) : NULL;
    if (!draft || !lp_unity_ok(controller->store))
        return NULL;
    *draft = (lp_draft){.cast = cast, .stage = stage, .name = lp_unity_name(controller)};
    while (controller && controller->class_id == UNITY_OVERRIDE_CONTROLLER &&
           draft->override_count < DEEPEST_NESTING) {
        draft->overrides[draft->override_count++] = controller;
        controller = lp_unity_follow(LP_UNITY_FIELD(controller, "m_Controller"), 0);
    }
    if (controller && controller->class_id == UNITY_OVERRIDE_CONTROLLER) {
        LP_UNITY_FAULT(LP_UNITY_FIELD(controller, "m_Controller"),
                       "it overrides itself, or overrides nest more than %d deep", DEEPEST_NESTING);
        return NULL;
    }
    const char *const fault = !controller || controller->class_id != UNITY_CONTROLLER
                                  ? "it does not lead to an Animator controller"
                              : is_from_unity_4(controller)
                                  ? "it is from Unity 4; save it again in a later release"
                                  : NULL;
    if (fault) {
        lp_warn(warner, "controller-dropped", "controller '%s' is left out: %s", draft->name,
                fault);
        return NULL;
    }
    draft->controller = controller;
    if (lp_unity_has(LP_UNITY_FIELD(controller, "m_AnimatorLayers")))
        lp_draft_read_text(draft);
    else
        lp_draft_read_built(draft);
    if (!draft->stage)
        draft->stage = lp_cast_stage(cast, LOPE_NONE);
    if (draft->lost.count > 0)
        lp_warn(warner, "controller-part-dropped", "controller '%s' loses %s", draft->name,
                draft->lost.text);
    return draft->stage ? draft : NULL;
}
