/* Controllers as a build holds them: flat arrays, with hashes for names. Sub-machines are dissolved
 * into pairs of entry and exit selectors, from whose dotted paths the groups are made again. */
#include <stdio.h>
#include <string.h>

#include "io/edit.h"
#include "io/unity/anim/draft.h"
#include "io/unity/anim/fields.h"

enum {
    FIRST_SELECTOR = 30000
};

#define NO_INDEX 0xffffffffU

typedef struct built_reader {
    lp_draft *draft;
    json_t *names; /* By hash, in decimal. */
    lp_unity_value layers, machines;
} built_reader;

typedef struct selector {
    const char *path;
    int32_t group; /* LOPE_NONE for the layer's own. */
    bool entry;
} selector;

typedef struct layer_reader {
    const built_reader *file;
    lp_draft *draft;
    int32_t layer;
    lp_unity_value states, selector_list;
    selector *selectors;
    int32_t selector_count, first_state, state_count;
} layer_reader;

/* Each structure is wrapped in a field named "data". */
static lp_unity_value wrapped(lp_unity_value list, int32_t index)
{
    return lp_unity_need(lp_unity_item(list, index), "data");
}

static uint32_t word(lp_unity_value map, const char *field)
{
    return (uint32_t)integer_at(map, field, 0);
}

static void read_names(built_reader *file)
{
    const lp_unity_value table = LP_UNITY_FIELD(file->draft->controller, "m_TOS");
    for (int32_t i = 0; i < lp_unity_count(table); i++) {
        lp_unity_value hash, name;
        char key[16];
        lp_unity_entry(table, i, &hash, &name);
        snprintf(key, sizeof key, "%u", (uint32_t)lp_unity_integer(hash, 0));
        lp_edit_set(file->draft->cast->import->asset, file->names, key,
                    json_string(lp_unity_text(name, "")));
    }
}

static const char *name_of(const built_reader *file, uint32_t hash)
{
    char made[32];
    snprintf(made, sizeof made, HASH_PREFIX "%u", hash);
    const char *const name =
        json_string_value(json_object_get(file->names, made + strlen(HASH_PREFIX)));
    const char *const copy =
        hash == 0 || hash == NO_INDEX
            ? NULL
            : lp_arena_string(file->draft->cast->import->scratch, name ? name : made);
    return copy ? copy : "";
}

/* Absent if the list is too short. */
static lp_unity_value item_at(lp_unity_value list, uint32_t index)
{
    if (index < (uint32_t)lp_unity_count(list))
        return lp_unity_item(list, (int32_t)index);
    LP_UNITY_FAULT(list, "item %u is needed, but there are %d", index, lp_unity_count(list));
    return lp_unity_fields(NULL);
}

static void read_parameters(const built_reader *file, lp_unity_value controller)
{
    const lp_unity_value list = lp_unity_get(controller, "m_Values.data.m_ValueArray");
    const lp_unity_value defaults = lp_unity_get(controller, "m_DefaultValues.data");
    for (int32_t i = 0; i < lp_unity_count(list); i++) {
        const lp_unity_value item = lp_unity_item(list, i);
        const uint32_t type = word(item, "m_Type"), index = word(item, "m_Index");
        double value = 0;
        if (type == UNITY_FLOAT)
            value = lp_unity_finite(item_at(lp_unity_get(defaults, "m_FloatValues"), index), 0);
        else if (type == UNITY_INT)
            value =
                (double)lp_unity_integer(item_at(lp_unity_get(defaults, "m_IntValues"), index), 0);
        else if (type == UNITY_BOOL || type == UNITY_TRIGGER)
            value =
                lp_unity_integer(item_at(lp_unity_get(defaults, "m_BoolValues"), index), 0) != 0;
        lp_draft_add_parameter(file->draft, name_of(file, word(item, "m_ID")), type, value);
    }
}

static lope_graph_motion_def place_child(const built_reader *file, lp_unity_value node,
                                         int32_t tree, uint32_t child)
{
    const uint32_t kind = LOPE_MOTION_1D + word(node, "m_BlendType");
    lope_graph_motion_def def = lp_draft_motion_of(LOPE_NONE, LOPE_NONE);
    def.parent = tree;
    if (kind == LOPE_MOTION_DIRECT) {
        const lp_unity_value hash =
            item_at(lp_unity_get(node, "m_BlendDirectData.data.m_ChildBlendEventIDArray"), child);
        def.weight.parameter = lp_draft_need_parameter(
            file->draft, name_of(file, (uint32_t)lp_unity_integer(hash, 0)));
    } else if (kind == LOPE_MOTION_1D) {
        def.x = lp_unity_finite(
            item_at(lp_unity_get(node, "m_Blend1dData.data.m_ChildThresholdArray"), child), 0);
    } else {
        const lp_unity_value place =
            item_at(lp_unity_get(node, "m_Blend2dData.data.m_ChildPositionArray"), child);
        def.x = number_at(place, "x", 0);
        def.y = number_at(place, "y", 0);
    }
    return def;
}

static void read_leaf(lp_draft *draft, lp_unity_value node, lope_graph_motion_def def)
{
    const lp_unity_value clips = LP_UNITY_FIELD(draft->controller, "m_AnimationClips");
    const uint32_t clip = word(node, "m_ClipID");
    const float duration = lp_unity_float(lp_unity_get(node, "m_Duration"), 1);
    def.time_scale = duration != 0 ? 1 / duration : 1;
    def.cycle_offset = number_at(node, "m_CycleOffset", 0);
    def.mirror = word(node, "m_Mirror") != 0;
    lp_draft_add_clip(
        draft, def,
        clip == NO_INDEX
            ? NULL
            : lp_unity_follow(lp_draft_override(draft, item_at(clips, clip)), UNITY_CLIP));
}

static void read_node(const built_reader *file, lp_unity_value nodes, uint32_t index,
                      lope_graph_motion_def def, int32_t depth)
{
    const lp_unity_value node = lp_unity_get(item_at(nodes, index), "data");
    const lp_unity_value children = lp_unity_get(node, "m_ChildIndices");
    if (depth == DEEPEST_NESTING)
        LP_UNITY_FAULT(nodes, "a tree holds itself, or they nest more than %d deep", depth);
    if (lp_unity_count(children) == 0) {
        read_leaf(file->draft, node, def);
        return;
    }
    def.normalise = LOPE_MOTION_1D + word(node, "m_BlendType") == LOPE_MOTION_DIRECT &&
                    word(node, "m_BlendDirectData.data.m_NormalizedBlendValues") != 0;
    const int32_t tree = lp_draft_add_tree(file->draft, def, lp_unity_get(node, "m_BlendType"),
                                           name_of(file, word(node, "m_BlendEventID")),
                                           name_of(file, word(node, "m_BlendEventYID")));
    for (int32_t i = 0; i < lp_unity_count(children); i++)
        read_node(file, nodes, (uint32_t)lp_unity_integer(lp_unity_item(children, i), 0),
                  place_child(file, node, tree, (uint32_t)i), depth + 1);
}

/* A state has a motion for each of the layers that share it; `set` says whose. */
static void read_motions(const built_reader *file, lp_unity_value states, int32_t first_state,
                         uint32_t set, int32_t synced_layer)
{
    for (int32_t i = 0; i < lp_unity_count(states); i++) {
        const lp_unity_value state = wrapped(states, i);
        const int64_t tree = lp_unity_integer(
            item_at(lp_unity_get(state, "m_BlendTreeConstantIndexArray"), set), -1);
        if (tree < 0)
            continue;
        const lp_unity_value nodes =
            lp_unity_get(item_at(lp_unity_get(state, "m_BlendTreeConstantArray"), (uint32_t)tree),
                         "data.m_NodeArray");
        if (lp_unity_count(nodes) > 0)
            read_node(file, nodes, 0, lp_draft_motion_of(first_state + i, synced_layer), 0);
    }
}

/* The innermost of the first `count` selectors' machines that holds what is at `path`. */
static const selector *holder_of(const layer_reader *reader, int32_t count, const char *path)
{
    const selector *best = NULL;
    for (const selector *other = reader->selectors; other < reader->selectors + count; other++) {
        const size_t length = strlen(other->path);
        if (strncmp(other->path, path, length) == 0 && path[length] == '.' &&
            (!best || length > strlen(best->path)))
            best = other;
    }
    return best;
}

static void read_groups(layer_reader *reader)
{
    for (int32_t i = 0; i < lp_unity_count(reader->selector_list); i++) {
        const lp_unity_value source = wrapped(reader->selector_list, i);
        selector *const made = &reader->selectors[reader->selector_count++];
        *made = (selector){name_of(reader->file, word(source, "m_FullPathID")), LOPE_NONE,
                           word(source, "m_IsEntry") != 0 || word(source, "m_isEntry") != 0};
        const selector *twin = reader->selectors;
        while (strcmp(twin->path, made->path) != 0)
            twin++;
        const selector *const holder = holder_of(reader, i, made->path);
        if (twin != made)
            made->group = twin->group;
        else if (i > 0)
            made->group = lp_draft_add_state(
                reader->draft, source, made->path + (holder ? strlen(holder->path) + 1 : 0),
                reader->layer, holder ? holder->group : LOPE_NONE, NULL);
    }
}

static void read_state(const layer_reader *reader, lp_unity_value state)
{
    const built_reader *const file = reader->file;
    const selector *const holder =
        holder_of(reader, reader->selector_count, name_of(file, word(state, "m_FullPathID")));
    const lp_state_drivers drivers = {name_of(file, word(state, "m_SpeedParamID")),
                                      name_of(file, word(state, "m_CycleOffsetParamID")),
                                      name_of(file, word(state, "m_MirrorParamID")),
                                      name_of(file, word(state, "m_TimeParamID"))};
    lp_draft_add_state(reader->draft, state, name_of(file, word(state, "m_NameID")), reader->layer,
                       holder ? holder->group : LOPE_NONE, &drivers);
}

/* False if it leads nowhere. */
static bool find_target(const layer_reader *reader, uint32_t destination, int32_t *to)
{
    if (destination < (uint32_t)reader->state_count) {
        *to = reader->first_state + (int32_t)destination;
        return true;
    }
    if (destination - FIRST_SELECTOR >= (uint32_t)reader->selector_count)
        return false;
    const selector *const target = &reader->selectors[destination - FIRST_SELECTOR];
    *to = !target->entry ? LOPE_NONE : target->group == LOPE_NONE ? TO_LAYER : target->group;
    return true;
}

/* An exit selector ends by entering the machine around it, which a group does unasked. */
static bool is_fallback(const lp_draft *draft, const lope_graph_transition_def *def, int32_t to)
{
    if (def->kind != LOPE_TRANSITION_FROM || def->condition_count > 0)
        return false;
    const lope_graph_state_def *const from = &draft_state(draft, def->from)->def;
    return from->group && to == (from->parent == LOPE_NONE ? TO_LAYER : from->parent);
}

static void read_transitions(const layer_reader *reader, lp_unity_value list,
                             lope_transition_kind kind, int32_t from)
{
    for (int32_t i = 0; i < lp_unity_count(list); i++) {
        const lp_unity_value source = wrapped(list, i);
        const lp_unity_value conditions = lp_unity_get(source, "m_ConditionConstantArray");
        const int64_t destination =
            integer_at(source, "m_DestinationState", integer_at(source, "m_Destination", NO_INDEX));
        lp_draft_transition transition = lp_draft_begin_transition(
            reader->draft, kind, reader->layer, from, lp_unity_count(conditions));
        for (int32_t c = 0; c < lp_unity_count(conditions); c++) {
            const lp_unity_value item = wrapped(conditions, c);
            lp_draft_add_condition(
                reader->draft, &transition, name_of(reader->file, word(item, "m_EventID")),
                lp_unity_need(item, "m_ConditionMode"), lp_unity_get(item, "m_EventThreshold"));
        }
        int32_t to;
        if (!find_target(reader, (uint32_t)destination, &to)) {
            if (kind != LOPE_TRANSITION_ENTRY)
                lp_name_list_add(&reader->draft->lost, "transitions that lead nowhere");
        } else if (!is_fallback(reader->draft, &transition.def, to)) {
            lp_draft_end_transition(reader->draft, &transition, source, to);
        }
    }
}

/* Gives the draft's number for the machine's first state. */
static int32_t read_states(const built_reader *file, lp_unity_value machine, int32_t layer)
{
    layer_reader reader = {file, file->draft, layer, lp_unity_get(machine, "m_StateConstantArray"),
                           .selector_list = lp_unity_get(machine, "m_SelectorStateConstantArray")};
    reader.selectors =
        LP_NEW(file->draft->cast->import->scratch, selector, lp_unity_count(reader.selector_list));
    if (!reader.selectors)
        return 0;
    read_groups(&reader);
    reader.first_state = file->draft->states.count;
    for (; reader.state_count < lp_unity_count(reader.states); reader.state_count++)
        read_state(&reader, wrapped(reader.states, reader.state_count));
    read_transitions(&reader, lp_unity_get(machine, "m_AnyStateTransitionConstantArray"),
                     LOPE_TRANSITION_ANY, LOPE_NONE);
    for (int32_t i = 0; i < lp_unity_count(reader.selector_list); i++)
        if (reader.selectors[i].entry || reader.selectors[i].group != LOPE_NONE)
            read_transitions(
                &reader,
                lp_unity_get(wrapped(reader.selector_list, i), "m_TransitionConstantArray"),
                reader.selectors[i].entry ? LOPE_TRANSITION_ENTRY : LOPE_TRANSITION_FROM,
                reader.selectors[i].group);
    for (int32_t i = 0; i < lp_unity_count(reader.states); i++)
        read_transitions(&reader,
                         lp_unity_get(wrapped(reader.states, i), "m_TransitionConstantArray"),
                         LOPE_TRANSITION_FROM, reader.first_state + i);
    return reader.first_state;
}

static uint32_t motion_set(lp_unity_value layer)
{
    return word(layer, "m_StateMachineSynchronizedLayerIndex") |
           word(layer, "m_StateMachineMotionSetIndex");
}

static void read_layer(const built_reader *file, int32_t index, int32_t *first_states)
{
    const lp_unity_value layer = wrapped(file->layers, index);
    const uint32_t shared = word(layer, "m_StateMachineIndex");
    const lp_unity_value machine = lp_unity_get(item_at(file->machines, shared), "data");
    /* A machine follows only an earlier layer, so a later one's states are copied instead. */
    int32_t sync = LOPE_NONE;
    for (int32_t i = 0; i < index && motion_set(layer) > 0; i++)
        if (word(wrapped(file->layers, i), "m_StateMachineIndex") == shared &&
            motion_set(wrapped(file->layers, i)) == 0)
            sync = i;
    lp_draft_add_layer(file->draft, layer, name_of(file, word(layer, "m_Binding")), sync,
                       lp_unity_get(layer, "m_SkeletonMask.data.m_Data"));
    first_states[index] =
        sync == LOPE_NONE ? read_states(file, machine, index) : first_states[sync];
    read_motions(file, lp_unity_get(machine, "m_StateConstantArray"), first_states[index],
                 motion_set(layer), sync == LOPE_NONE ? LOPE_NONE : index);
}

void lp_draft_read_built(lp_draft *draft)
{
    const lp_unity_value controller =
        lp_unity_need(lp_unity_fields(draft->controller), "m_Controller");
    built_reader file = {draft, json_object(), lp_unity_get(controller, "m_LayerArray"),
                         lp_unity_get(controller, "m_StateMachineArray")};
    read_names(&file);
    read_parameters(&file, controller);
    int32_t *const first_states =
        LP_NEW(draft->cast->import->scratch, int32_t, lp_unity_count(file.layers));
    for (int32_t i = 0; first_states && i < lp_unity_count(file.layers); i++)
        read_layer(&file, i, first_states);
    if (lp_unity_count(LP_UNITY_FIELD(draft->controller, "m_StateMachineBehaviours")) > 0)
        lp_name_list_add(&draft->lost, "the scripts on its states");
    json_decref(file.names);
}
