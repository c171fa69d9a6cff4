/* State machines. The graph's own functions check each part against those before it. */
#include "anim/layout.h"
#include "pack/pack.h"

typedef lope_status add_fn(const lope_pack *pack, const lp_chunk *record, lope_graph *graph);

static lope_status add_parameter(const lope_pack *pack, const lp_chunk *record, lope_graph *graph)
{
    (void)pack;
    lope_graph_parameter_def def;
    lope_graph_parameter_def_init(&def, sizeof def);
    lp_members_read(record, lp_parameter_members, &def);
    return lp_chunk_ok(record) ? lope_graph_add_parameter(graph, &def, record->reader->error)
                               : LOPE_OK;
}

static lope_status add_layer(const lope_pack *pack, const lp_chunk *record, lope_graph *graph)
{
    lope_graph_layer_def def;
    lope_graph_layer_def_init(&def, sizeof def);
    lp_members_read(record, lp_layer_members, &def);
    if (chunk_has(record, "mask"))
        def.mask =
            lp_chunk_floats(record, "mask", pack->skeleton->joint_count, record->reader->scratch);
    return lp_chunk_ok(record) ? lope_graph_add_layer(graph, &def, record->reader->error) : LOPE_OK;
}

static lope_status add_state(const lope_pack *pack, const lp_chunk *record, lope_graph *graph)
{
    (void)pack;
    lope_graph_state_def def;
    lope_graph_state_def_init(&def, sizeof def);
    lp_members_read(record, lp_state_members, &def);
    return lp_chunk_ok(record) ? lope_graph_add_state(graph, &def, record->reader->error) : LOPE_OK;
}

/* A graph looks only at the parameters that a motion's kind uses, but tools name them all. */
static void check_parameters(const lp_chunk *record, const lope_graph *graph,
                             const lope_graph_motion_def *def)
{
    const int32_t used[] = {def->x_parameter,         def->y_parameter,
                            def->speed.parameter,     def->strafe.parameter,
                            def->turn_rate.parameter, def->strength.parameter,
                            def->distance.parameter};
    for (size_t i = 0; i < sizeof used / sizeof *used; i++)
        if (used[i] != LOPE_NONE && !lope_graph_parameter(graph, used[i]))
            lp_chunk_fault(record, "parameter %d does not exist", used[i]);
}

static lope_status add_motion(const lope_pack *pack, const lp_chunk *record, lope_graph *graph)
{
    lope_graph_motion_def def;
    lope_graph_motion_def_init(&def, sizeof def);
    lp_members_read(record, lp_motion_members, &def);
    check_parameters(record, graph, &def);
    def.clip = lope_pack_clip(pack, pack_reference(pack, record, "clip", LOPE_PACK_CLIP));
    def.reference = lope_pack_clip(pack, pack_reference(pack, record, "reference", LOPE_PACK_CLIP));
    return lp_chunk_ok(record) ? lope_graph_add_motion(graph, &def, record->reader->error)
                               : LOPE_OK;
}

static lope_status add_transition(const lope_pack *pack, const lp_chunk *record, lope_graph *graph)
{
    (void)pack;
    lope_graph_transition_def def;
    lope_graph_transition_def_init(&def, sizeof def);
    lp_members_read(record, lp_transition_members, &def);
    def.condition_count = lp_chunk_count(record, "condition");
    lope_condition *const conditions =
        LP_NEW(record->reader->scratch, lope_condition, def.condition_count);
    for (lp_chunk condition = chunk_list(record, "condition"); lp_chunk_next(&condition);)
        lp_members_read(&condition, lp_condition_members, &conditions[condition.index]);
    def.conditions = conditions;
    return lp_chunk_ok(record) ? lope_graph_add_transition(graph, &def, record->reader->error)
                               : LOPE_OK;
}

static void add_each(const lope_pack *pack, const lp_chunk *record, const char *name, add_fn *add,
                     lope_graph *graph)
{
    for (lp_chunk part = chunk_list(record, name); lp_chunk_next(&part);)
        lp_chunk_adopt(&part, add(pack, &part, graph));
}

void lp_pack_read_graph(lope_pack *pack, const lp_chunk *record, lp_pack_item *item)
{
    lope_graph_def def;
    lope_graph_def_init(&def, sizeof def);
    def.allocator = &pack->allocator;
    def.skeleton = pack->skeleton;
    lp_members_read(record, lp_graph_members, &def);
    item->node =
        lp_chunk_integer(record, "node", LOPE_NONE, pack->skeleton->joint_count - 1, LOPE_NONE);
    lope_graph *graph = NULL;
    if (lp_chunk_ok(record))
        lp_chunk_adopt(record, lope_graph_create(&def, &graph, record->reader->error));
    add_each(pack, record, "parameter", add_parameter, graph);
    add_each(pack, record, "layer", add_layer, graph);
    add_each(pack, record, "state", add_state, graph);
    add_each(pack, record, "motion", add_motion, graph);
    add_each(pack, record, "transition", add_transition, graph);
    if (lp_chunk_ok(record))
        lp_chunk_adopt(record, lope_graph_finish(graph, record->reader->error));
    item->thing = graph;
}
