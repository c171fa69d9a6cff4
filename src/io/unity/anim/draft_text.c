/* Controllers as the editor saves them: objects that refer to one another. Files keep orphans, so
 * only what can be reached from the controller is read. */
#include "io/unity/anim/draft.h"
#include "io/unity/anim/fields.h"

typedef struct layer_reader {
    lp_draft *draft;
    const lp_unity_object *top;
    int32_t layer, first_state;
} layer_reader;

static void read_parameters(lp_draft *draft)
{
    const lp_unity_value list = LP_UNITY_FIELD(draft->controller, "m_AnimatorParameters");
    for (int32_t i = 0; i < lp_unity_count(list); i++) {
        const lp_unity_value item = lp_unity_item(list, i);
        const int64_t type = lp_unity_integer(lp_unity_need(item, "m_Type"), 0);
        const double value = type == UNITY_FLOAT ? number_at(item, "m_DefaultFloat", 0)
                             : type == UNITY_INT ? (double)integer_at(item, "m_DefaultInt", 0)
                                                 : flag_at(item, "m_DefaultBool", false);
        lp_draft_add_parameter(draft, text_at(item, "m_Name"), type, value);
    }
}

static lope_graph_motion_def read_child(lp_draft *draft, lp_unity_value child, int32_t tree,
                                        int64_t kind)
{
    lope_graph_motion_def def = lp_draft_motion_of(LOPE_NONE, LOPE_NONE);
    def.parent = tree;
    if (kind == LOPE_MOTION_DIRECT) {
        def.weight.parameter =
            lp_draft_need_parameter(draft, text_at(child, "m_DirectBlendParameter"));
    } else if (kind == LOPE_MOTION_1D) {
        def.x = number_at(child, "m_Threshold", 0);
    } else {
        def.x = number_at(child, "m_Position.x", 0);
        def.y = number_at(child, "m_Position.y", 0);
    }
    def.time_scale = number_at(child, "m_TimeScale", 1);
    def.cycle_offset = number_at(child, "m_CycleOffset", 0);
    def.mirror = flag_at(child, "m_Mirror", false);
    return def;
}

static void read_motion(lp_draft *draft, lp_unity_value reference, lope_graph_motion_def def,
                        int32_t depth)
{
    reference = lp_draft_override(draft, reference);
    const lp_unity_object *const tree = lp_unity_peek(reference);
    if (!tree || tree->class_id != UNITY_BLEND_TREE) {
        lp_draft_add_clip(draft, def, lp_unity_follow(reference, UNITY_CLIP));
        return;
    }
    const lp_unity_value fields = lp_unity_fields(tree), type = lp_unity_get(fields, "m_BlendType");
    const lp_unity_value children = lp_unity_get(fields, "m_Childs");
    if (depth == DEEPEST_NESTING)
        LP_UNITY_FAULT(fields, "it holds itself, or trees nest more than %d deep", depth);
    if (lp_unity_count(children) == 0) {
        lp_draft_add_clip(draft, def, NULL);
        return;
    }
    const int64_t kind = LOPE_MOTION_1D + (lp_unity_integer(type, 0) & 7);
    def.normalise = kind == LOPE_MOTION_DIRECT && flag_at(fields, "m_NormalizedBlendValues", false);
    const int32_t index = lp_draft_add_tree(draft, def, type, text_at(fields, "m_BlendParameter"),
                                            text_at(fields, "m_BlendParameterY"));
    for (int32_t i = 0; i < lp_unity_count(children); i++) {
        const lp_unity_value child = lp_unity_item(children, i);
        read_motion(draft, lp_unity_get(child, "m_Motion"), read_child(draft, child, index, kind),
                    depth + 1);
    }
}

/* Among one layer's states and groups. */
static int32_t find_state(const lp_draft *draft, int32_t layer, const lp_unity_object *object)
{
    for (int32_t i = draft->states.count - 1; object && i >= 0; i--)
        if (draft_state(draft, i)->object == object && draft_state(draft, i)->def.layer == layer)
            return i;
    return LOPE_NONE;
}

static const char *driver(lp_unity_value state, const char *active, const char *name)
{
    return integer_at(state, active, 0) ? text_at(state, name) : NULL;
}

static void note_scripts(lp_draft *draft, const lp_unity_object *object)
{
    if (lp_unity_count(LP_UNITY_FIELD(object, "m_StateMachineBehaviours")) > 0)
        lp_name_list_add(&draft->lost, "the scripts on '%s'", lp_unity_name(object));
}

static void add_state(const layer_reader *reader, const lp_unity_object *object, int32_t group)
{
    const lp_unity_value fields = lp_unity_fields(object);
    const lp_state_drivers drivers = {
        driver(fields, "m_SpeedParameterActive", "m_SpeedParameter"),
        driver(fields, "m_CycleOffsetParameterActive", "m_CycleOffsetParameter"),
        driver(fields, "m_MirrorParameterActive", "m_MirrorParameter"),
        driver(fields, "m_TimeParameterActive", "m_TimeParameter")};
    lp_draft_add_state(reader->draft, fields, lp_unity_name(object), reader->layer, group,
                       &drivers);
    note_scripts(reader->draft, object);
}

/* A state machine, and those that hold it. */
typedef struct lineage {
    const lp_unity_object *machine;
    const struct lineage *outer;
} lineage;

static bool is_among(const lp_unity_object *machine, const lineage *line)
{
    while (line && line->machine != machine)
        line = line->outer;
    return line != NULL;
}

static void add_states(const layer_reader *reader, const lineage *line, int32_t group,
                       int32_t depth)
{
    lp_draft *const draft = reader->draft;
    const lp_unity_object *const machine = line->machine;
    const lp_unity_value states = LP_UNITY_FIELD(machine, "m_ChildStates");
    const lp_unity_value groups = LP_UNITY_FIELD(machine, "m_ChildStateMachines");
    if (depth == DEEPEST_NESTING)
        LP_UNITY_FAULT(groups, "state machines nest more than %d deep", depth);
    note_scripts(draft, machine);
    for (int32_t i = 0; i < lp_unity_count(states); i++) {
        const lp_unity_object *const state =
            lp_unity_follow(lp_unity_get(lp_unity_item(states, i), "m_State"), UNITY_STATE);
        if (state && find_state(draft, reader->layer, state) == LOPE_NONE)
            add_state(reader, state, group);
    }
    for (int32_t i = 0; i < lp_unity_count(groups); i++) {
        const lp_unity_object *const child = lp_unity_follow(
            lp_unity_get(lp_unity_item(groups, i), "m_StateMachine"), UNITY_STATE_MACHINE);
        if (is_among(child, line))
            LP_UNITY_FAULT(groups, "the state machine holds itself");
        else if (child && find_state(draft, reader->layer, child) == LOPE_NONE)
            add_states(reader, &(lineage){child, line},
                       lp_draft_add_state(draft, lp_unity_fields(child), lp_unity_name(child),
                                          reader->layer, group, NULL),
                       depth + 1);
    }
}

static void read_transition(const layer_reader *reader, const lp_unity_object *object,
                            lope_transition_kind kind, int32_t from)
{
    lp_draft *const draft = reader->draft;
    const lp_unity_value fields = lp_unity_fields(object);
    const lp_unity_value conditions = lp_unity_get(fields, "m_Conditions");
    const lp_unity_object *target = lp_unity_peek(lp_unity_get(fields, "m_DstState"));
    target = target ? target : lp_unity_peek(lp_unity_get(fields, "m_DstStateMachine"));
    const int32_t to = target == reader->top ? TO_LAYER : find_state(draft, reader->layer, target);
    const bool exits = kind == LOPE_TRANSITION_FROM && flag_at(fields, "m_IsExit", false);
    if (to == LOPE_NONE && !exits) {
        lp_name_list_add(&draft->lost, "transitions that lead nowhere");
        return;
    }
    lp_draft_transition transition =
        lp_draft_begin_transition(draft, kind, reader->layer, from, lp_unity_count(conditions));
    for (int32_t i = 0; i < lp_unity_count(conditions); i++) {
        const lp_unity_value item = lp_unity_item(conditions, i);
        lp_draft_add_condition(draft, &transition, text_at(item, "m_ConditionEvent"),
                               lp_unity_need(item, "m_ConditionMode"),
                               lp_unity_get(item, "m_EventTreshold"));
    }
    lp_draft_end_transition(draft, &transition, fields, exits ? LOPE_NONE : to);
}

static void read_transitions(const layer_reader *reader, lp_unity_value list,
                             lope_transition_kind kind, int32_t from)
{
    bool solo = false;
    for (int32_t i = 0; i < lp_unity_count(list); i++)
        solo |= flag_at(lp_unity_fields(lp_unity_peek(lp_unity_item(list, i))), "m_Solo", false);
    for (int32_t i = 0; i < lp_unity_count(list); i++) {
        const lp_unity_object *const object = lp_unity_follow(lp_unity_item(list, i), 0);
        if (object && !flag_at(lp_unity_fields(object), "m_Mute", false) &&
            flag_at(lp_unity_fields(object), "m_Solo", false) == solo)
            read_transition(reader, object, kind, from);
    }
}

static void read_machine_transitions(const layer_reader *reader, const lp_unity_object *machine,
                                     int32_t group)
{
    lp_draft *const draft = reader->draft;
    const lp_unity_value fields = lp_unity_fields(machine);
    /* Wherever they are stored, these apply to the whole layer. */
    read_transitions(reader, lp_unity_get(fields, "m_AnyStateTransitions"), LOPE_TRANSITION_ANY,
                     LOPE_NONE);
    read_transitions(reader, lp_unity_get(fields, "m_EntryTransitions"), LOPE_TRANSITION_ENTRY,
                     group);
    const int32_t usual =
        find_state(draft, reader->layer, lp_unity_peek(lp_unity_get(fields, "m_DefaultState")));
    lp_draft_transition entry =
        lp_draft_begin_transition(draft, LOPE_TRANSITION_ENTRY, reader->layer, group, 0);
    if (usual != LOPE_NONE)
        lp_draft_end_transition(draft, &entry, fields, usual);
    const lp_unity_value exits = lp_unity_get(fields, "m_StateMachineTransitions");
    for (int32_t i = 0; i < lp_unity_count(exits); i++) {
        lp_unity_value child, list;
        lp_unity_entry(exits, i, &child, &list);
        const int32_t from = find_state(draft, reader->layer, lp_unity_peek(child));
        if (from != LOPE_NONE)
            read_transitions(reader, list, LOPE_TRANSITION_FROM, from);
    }
}

/* A synced layer has motions of its own, and the others play their states'. */
static void read_states(const layer_reader *reader, bool with_motions)
{
    lp_draft *const draft = reader->draft;
    add_states(reader, &(lineage){reader->top, NULL}, LOPE_NONE, 0);
    read_machine_transitions(reader, reader->top, LOPE_NONE);
    for (int32_t i = reader->first_state; i < draft->states.count; i++) {
        const lp_unity_object *const object = draft_state(draft, i)->object;
        if (draft_state(draft, i)->def.group) {
            read_machine_transitions(reader, object, i);
            continue;
        }
        if (with_motions)
            read_motion(draft, LP_UNITY_FIELD(object, "m_Motion"), lp_draft_motion_of(i, LOPE_NONE),
                        0);
        read_transitions(reader, LP_UNITY_FIELD(object, "m_Transitions"), LOPE_TRANSITION_FROM, i);
    }
}

static void read_layer(lp_draft *draft, lp_unity_value layers, int32_t index)
{
    const lp_unity_value layer = lp_unity_item(layers, index);
    const int64_t named = integer_at(layer, "m_SyncedLayerIndex", -1);
    const bool synced = named >= 0 && named < lp_unity_count(layers) && named != index;
    /* A machine follows only an earlier layer, so a later one's states are copied instead. */
    const int32_t sync = synced && named < index ? (int32_t)named : LOPE_NONE;
    const lp_unity_object *const mask = lp_unity_follow(lp_unity_get(layer, "m_Mask"), UNITY_MASK);
    lp_draft_add_layer(draft, layer, text_at(layer, "m_Name"), sync,
                       LP_UNITY_FIELD(mask, "m_Elements"));
    if (sync == LOPE_NONE) {
        const lp_unity_value owner = synced ? lp_unity_item(layers, (int32_t)named) : layer;
        const layer_reader reader = {
            draft, lp_unity_follow(lp_unity_get(owner, "m_StateMachine"), UNITY_STATE_MACHINE),
            index, draft->states.count};
        if (reader.top)
            read_states(&reader, !synced);
    }
    const lp_unity_value motions = lp_unity_get(layer, "m_Motions");
    for (int32_t i = 0; synced && i < lp_unity_count(motions); i++) {
        const lp_unity_value pair = lp_unity_item(motions, i);
        const int32_t state = find_state(draft, sync == LOPE_NONE ? index : sync,
                                         lp_unity_peek(lp_unity_get(pair, "m_State")));
        if (state != LOPE_NONE)
            read_motion(draft, lp_unity_get(pair, "m_Motion"),
                        lp_draft_motion_of(state, sync == LOPE_NONE ? LOPE_NONE : index), 0);
    }
}

void lp_draft_read_text(lp_draft *draft)
{
    read_parameters(draft);
    const lp_unity_value layers = LP_UNITY_FIELD(draft->controller, "m_AnimatorLayers");
    for (int32_t i = 0; i < lp_unity_count(layers); i++)
        read_layer(draft, layers, i);
}
