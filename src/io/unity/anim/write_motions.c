/* A graph's motions, as references to clips and as BlendTree objects. */
#include <stdio.h>

#include "base/vector.h"
#include "io/unity/anim/clip.h"
#include "io/unity/anim/write_controller.h"

float lp_amount_at_start(const lope_graph *graph, lope_amount amount)
{
    const lope_graph_parameter_def *const parameter = lope_graph_parameter(graph, amount.parameter);
    return parameter ? amount.scale * (float)parameter->value : amount.scale;
}

const char *lp_parameter_name(const lope_graph *graph, int32_t parameter)
{
    return parameter == LOPE_NONE ? "" : lope_graph_parameter(graph, parameter)->name;
}

static bool is_tree(const lope_graph_motion_def *motion)
{
    return motion->kind >= LOPE_MOTION_1D && motion->kind <= LOPE_MOTION_DIRECT;
}

static lp_unity_reference plan_clip(lp_controller_writer *writer,
                                    const lope_graph_motion_def *motion)
{
    const lope_asset *const asset = writer->export->asset;
    lp_clip_use use = {.clip = asset_clip_index(asset, motion->clip),
                       .root = writer->root,
                       .wrap_mode = motion->wrap == LOPE_WRAP_CLAMP ? WRAP_DEFAULT : WRAP_LOOP,
                       .reference = asset_clip_index(asset, motion->reference),
                       .reference_time = motion->reference_time};
    if (use.clip == LOPE_NONE)
        return (lp_unity_reference){0};
    if (use.reference == LOPE_NONE && use.reference_time != 0)
        use.reference = use.clip;
    if (motion->wrap == LOPE_WRAP_PING_PONG)
        lp_name_list_add(&writer->lost, "the ping-pong of '%s', which loops",
                         lp_clip_title(writer->export, use.clip));
    return lp_shelf_clip(writer->shelf, use);
}

void lp_motions_plan(lp_controller_writer *writer)
{
    for (int32_t i = 0; i < writer->motion_count; i++) {
        const lope_graph_motion_def *const motion = lope_graph_motion(writer->graph, i);
        if (motion->kind == LOPE_MOTION_CLIP)
            writer->motions[i] = plan_clip(writer, motion);
        else if (is_tree(motion))
            writer->motions[i].id = lp_controller_id(writer, "tree", i, 0);
        else
            lp_name_list_add(&writer->lost, "its procedural gaits (bake them with lope animate)");
        if (is_tree(motion) && motion->parent != LOPE_NONE &&
            (motion->time_scale != 1 || motion->cycle_offset != 0 || motion->mirror))
            lp_name_list_add(&writer->lost, "the timing and mirroring of nested trees");
        if (motion->layer != LOPE_NONE &&
            (motion->time_scale != 1 || motion->mirror || lp_motion_offset(writer, motion) != 0))
            lp_name_list_add(&writer->lost, "the timing and mirroring of synced motions");
    }
}

float lp_motion_offset(const lp_controller_writer *writer, const lope_graph_motion_def *motion)
{
    const lope_asset *const asset = writer->export->asset;
    return motion->cycle_offset -
           lp_clip_kept_setting(asset, asset_clip_index(asset, motion->clip), "m_CycleOffset", 0);
}

bool lp_motion_needs_parameter(const lp_controller_writer *writer, int32_t motion, char name[32],
                               float *value)
{
    const lope_graph_motion_def *const def = lope_graph_motion(writer->graph, motion);
    if (def->parent == LOPE_NONE ||
        lope_graph_motion(writer->graph, def->parent)->kind != LOPE_MOTION_DIRECT ||
        (def->weight.parameter != LOPE_NONE && def->weight.scale == 1))
        return false;
    int32_t number = motion;
    do
        snprintf(name, 32, "Weight %d", number += writer->motion_count);
    while (lope_graph_find_parameter(writer->graph, name) != LOPE_NONE);
    *value = lp_amount_at_start(writer->graph, def->weight);
    return true;
}

static void write_child(lp_controller_writer *writer, int32_t index)
{
    lp_yaml *const yaml = &writer->yaml;
    const lope_graph_motion_def *const child = lope_graph_motion(writer->graph, index);
    char made[32];
    float value;
    const bool fixed = lp_motion_needs_parameter(writer, index, made, &value);
    if (fixed && child->weight.parameter != LOPE_NONE)
        lp_name_list_add(&writer->lost, "scaled weights in direct trees, which are fixed");
    lp_yaml_map(yaml, NULL);
    lp_yaml_integer(yaml, "serializedVersion", 2);
    lp_yaml_reference(yaml, "m_Motion", writer->motions[index]);
    lp_yaml_float(yaml, "m_Threshold", child->x);
    lp_yaml_vector(yaml, "m_Position", "xy", (const float[]){child->x, child->y});
    lp_yaml_float(yaml, "m_TimeScale", child->time_scale);
    lp_yaml_float(yaml, "m_CycleOffset", lp_motion_offset(writer, child));
    lp_yaml_text(yaml, "m_DirectBlendParameter",
                 fixed ? made : lp_parameter_name(writer->graph, child->weight.parameter));
    lp_yaml_integer(yaml, "m_Mirror", child->mirror);
    lp_yaml_end(yaml);
}

/* In order of place for a 1D tree, as Unity needs them. Gives how many. */
static int32_t gather_children(const lp_controller_writer *writer, int32_t tree, int32_t *children)
{
    const bool sorted = lope_graph_motion(writer->graph, tree)->kind == LOPE_MOTION_1D;
    int32_t count = 0;
    for (int32_t i = tree + 1; i < writer->motion_count; i++) {
        const lope_graph_motion_def *const child = lope_graph_motion(writer->graph, i);
        if (child->parent != tree)
            continue;
        int32_t at = count++;
        for (; sorted && at > 0 && lope_graph_motion(writer->graph, children[at - 1])->x > child->x;
             at--)
            children[at] = children[at - 1];
        children[at] = i;
    }
    return count;
}

static void write_tree(lp_controller_writer *writer, int32_t index, int32_t *children)
{
    lp_yaml *const yaml = &writer->yaml;
    const lope_graph *const graph = writer->graph;
    const lope_graph_motion_def *const tree = lope_graph_motion(graph, index);
    const int32_t count = gather_children(writer, index, children);
    const bool line = tree->kind == LOPE_MOTION_1D && count > 0;
    lp_yaml_object(yaml, UNITY_BLEND_TREE, writer->motions[index].id, "BlendTree");
    lp_yaml_preamble(yaml, 1);
    lp_yaml_text(yaml, "m_Name", "Blend Tree");
    lp_yaml_list(yaml, "m_Childs");
    for (int32_t i = 0; i < count; i++)
        write_child(writer, children[i]);
    lp_yaml_end(yaml);
    lp_yaml_text(yaml, "m_BlendParameter", lp_parameter_name(graph, tree->x_parameter));
    lp_yaml_text(yaml, "m_BlendParameterY", lp_parameter_name(graph, tree->y_parameter));
    lp_yaml_float(yaml, "m_MinThreshold", line ? lope_graph_motion(graph, children[0])->x : 0);
    lp_yaml_float(yaml, "m_MaxThreshold",
                  line ? lope_graph_motion(graph, children[count - 1])->x : 1);
    lp_yaml_integer(yaml, "m_UseAutomaticThresholds", 0);
    lp_yaml_integer(yaml, "m_NormalizedBlendValues", tree->normalise);
    lp_yaml_integer(yaml, "m_BlendType", tree->kind - LOPE_MOTION_1D);
}

void lp_motions_write_trees(lp_controller_writer *writer)
{
    int32_t *const children = LP_NEW(&writer->export->arena, int32_t, writer->motion_count);
    for (int32_t i = 0; children && i < writer->motion_count; i++)
        if (is_tree(lope_graph_motion(writer->graph, i)))
            write_tree(writer, i, children);
}
