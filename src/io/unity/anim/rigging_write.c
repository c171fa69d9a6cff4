/* Constraints as one Rig under the Animator, with an object for each. */
#include <float.h>
#include <stdio.h>
#include <string.h>

#include "base/quaternion.h"
#include "io/extension.h"
#include "io/unity/anim/rigging.h"
#include "io/unity/anim/write.h"

/* The package's scripts. */
#define RIG_BUILDER_GUID "fff0960ef4ea6e04eac66b4a7fd2189d"
#define RIG_GUID "70b342d8ce5c2fd48b8fa3147d48d1d1"
#define TWO_BONE_GUID "aeda7bfbf984f2a4da5ab4b8967b115d"
#define AIM_GUID "e3c430f382484144e925c097c2d33cfe"

enum {
    SCRIPT_FILE_ID = 11500000,
    AIM_SOURCES = 8
};

static const lope_transform at_parent = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};

static int32_t node_at(const lp_unity_export *export, const json_t *constraint, const char *key)
{
    const json_t *const node = json_object_get(constraint, key);
    const json_int_t index = json_is_integer(node) ? json_integer_value(node) : -1;
    return index >= 0 && index < lope_skeleton_joint_count(export->asset->skeleton) ? (int32_t)index
                                                                                    : LOPE_NONE;
}

/* The node that it turns, or LOPE_NONE if it is of no kind that Unity has. */
static int32_t driven_node(const lp_unity_export *export, const json_t *constraint)
{
    const char *const kind = json_string_value(json_object_get(constraint, "kind"));
    if (!kind || (strcmp(kind, "aim") != 0 && strcmp(kind, "two_bone") != 0))
        return LOPE_NONE;
    return node_at(export, constraint, strcmp(kind, "aim") == 0 ? "node" : "upper");
}

static const json_t *constraints_of(const lp_unity_export *export)
{
    return json_object_get(lp_extension_find(export->asset, LOPE_NONE), "constraints");
}

static int32_t owner_of(const lp_unity_export *export, const json_t *constraint,
                        const bool *animated)
{
    int32_t part = driven_node(export, constraint);
    while (part != LOPE_NONE && part != export->root && !animated[part])
        part = export->parts[part].parent;
    return part;
}

void lp_unity_animate_rigs(const lp_unity_export *export, bool *animated)
{
    const json_t *const constraints = constraints_of(export);
    for (size_t i = 0; i < json_array_size(constraints); i++) {
        const int32_t owner = owner_of(export, json_array_get(constraints, i), animated);
        if (owner != LOPE_NONE)
            animated[owner] = true;
        else
            lp_warn(&export->asset->warner, "constraint-dropped",
                    "constraint %zu is of no kind that Unity has, and is left out", i);
    }
}

/* Only making a scene checks these numbers, and a conversion makes none. */
static float stored_number(const lp_unity_export *export, const json_t *constraint, const char *key,
                           float fallback, float most)
{
    const json_t *const value = json_object_get(constraint, key);
    const double number = json_is_number(value) ? json_number_value(value) : fallback;
    const float kept = (float)fmin(fmax(number, 0), most);
    if (number < 0 || number > most)
        lp_warn(&export->asset->warner, "constraint-changed", "a constraint's %s of %g becomes %g",
                key, number, (double)kept);
    return kept;
}

static int64_t begin_script(lp_unity_export *export, int32_t part, const char *guid)
{
    const int64_t id = lp_unity_export_component(export, part, UNITY_BEHAVIOUR, "MonoBehaviour");
    lp_unity_reference script = {.id = SCRIPT_FILE_ID, .type = 3};
    snprintf(script.guid, sizeof script.guid, "%s", guid);
    lp_yaml_lines(&export->prefab, "m_Enabled: 1\nm_EditorHideFlags: 0\n");
    lp_yaml_reference(&export->prefab, "m_Script", script);
    lp_yaml_text(&export->prefab, "m_Name", "");
    lp_yaml_text(&export->prefab, "m_EditorClassIdentifier", "");
    return id;
}

static void write_node(lp_unity_export *export, const char *field, const json_t *constraint,
                       const char *key)
{
    const int32_t node = node_at(export, constraint, key);
    lp_yaml_local(&export->prefab, field, node == LOPE_NONE ? 0 : export->parts[node].transform);
}

static void write_two_bone(lp_unity_export *export, const json_t *constraint)
{
    lp_yaml *const yaml = &export->prefab;
    write_node(export, "m_Root", constraint, "upper");
    write_node(export, "m_Mid", constraint, "middle");
    write_node(export, "m_Tip", constraint, "end");
    write_node(export, "m_Target", constraint, "target");
    write_node(export, "m_Hint", constraint, "pole");
    lp_yaml_float(yaml, "m_TargetPositionWeight", 1);
    lp_yaml_float(yaml, "m_TargetRotationWeight",
                  stored_number(export, constraint, "rotation_weight", 0, 1));
    lp_yaml_lines(yaml, "m_HintWeight: 1\nm_MaintainTargetPositionOffset: 0\n"
                        "m_MaintainTargetRotationOffset: 0\n");
}

/* The nearest of X, -X, Y, -Y, Z and -Z, or LOPE_NONE for no direction. */
static int32_t axis_number(const lp_unity_export *export, const json_t *list, vec3 fallback)
{
    float given[3] = {fallback.x, fallback.y, fallback.z};
    for (size_t i = 0; i < 3 && json_array_size(list) == 3; i++)
        given[i] = (float)json_number_value(json_array_get(list, i));
    if (v3_is_zero(v3_load(given)))
        return LOPE_NONE;
    const vec3 v = mirror_vector(export->mirror, v3_unit(v3_load(given)));
    const float along[6] = {v.x, -v.x, v.y, -v.y, v.z, -v.z};
    int32_t best = 0;
    for (int32_t i = 1; i < 6; i++)
        best = along[i] > along[best] ? i : best;
    if (along[best] < 0.9999F)
        lp_warn(&export->asset->warner, "constraint-changed",
                "an aim constraint's axis becomes the nearest of X, Y and Z");
    return best;
}

static void write_aim(lp_unity_export *export, const json_t *constraint)
{
    lp_yaml *const yaml = &export->prefab;
    const int32_t aim = axis_number(export, json_object_get(constraint, "forward"), v3(0, 0, 1));
    const int32_t up = axis_number(export, json_object_get(constraint, "up"), v3(0, 0, 0));
    const float limit =
        minf(180, stored_number(export, constraint, "max_angle", LP_PI, FLT_MAX) / LP_DEGREE);
    write_node(export, "m_ConstrainedObject", constraint, "node");
    lp_yaml_map(yaml, "m_SourceObjects");
    lp_yaml_integer(yaml, "m_Length", 1);
    for (int32_t i = 0; i < AIM_SOURCES; i++) {
        char key[24];
        snprintf(key, sizeof key, "m_Item%d", i);
        lp_yaml_map(yaml, key);
        write_node(export, "transform", i == 0 ? constraint : NULL, "target");
        lp_yaml_integer(yaml, "weight", i == 0);
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
    lp_yaml_lines(yaml, "m_Offset: {x: 0, y: 0, z: 0}\n");
    lp_yaml_float(yaml, "m_MinLimit", -limit);
    lp_yaml_float(yaml, "m_MaxLimit", limit);
    lp_yaml_integer(yaml, "m_AimAxis", maxi(aim, 0));
    lp_yaml_integer(yaml, "m_UpAxis", up != LOPE_NONE ? up : aim / 2 == 1 ? 4 : 2);
    lp_yaml_integer(yaml, "m_WorldUpType", up != LOPE_NONE);
    lp_yaml_lines(yaml, "m_WorldUpObject: {fileID: 0}\nm_WorldUpAxis: 2\nm_MaintainOffset: 0\n");
    lp_yaml_map(yaml, "m_ConstrainedAxes");
    lp_yaml_lines(yaml, "x: 1\ny: 1\nz: 1\n");
    lp_yaml_end(yaml);
}

static void write_constraint(lp_unity_export *export, int32_t rig, const json_t *constraint,
                             size_t index)
{
    const bool aims = strcmp(json_string_value(json_object_get(constraint, "kind")), "aim") == 0;
    char made[48];
    snprintf(made, sizeof made, "%zu %s", index + 1, aims ? "Aim" : "Two Bone IK");
    const char *const name = lp_arena_string(&export->arena, made);
    const int32_t part = name ? lp_unity_export_part(export, name, rig, &at_parent) : LOPE_NONE;
    if (part == LOPE_NONE)
        return;
    begin_script(export, part, aims ? AIM_GUID : TWO_BONE_GUID);
    lp_yaml_float(&export->prefab, "m_Weight", stored_number(export, constraint, "weight", 1, 1));
    lp_yaml_map(&export->prefab, "m_Data");
    (aims ? write_aim : write_two_bone)(export, constraint);
    lp_yaml_end(&export->prefab);
}

static int32_t write_rig(lp_unity_export *export, int32_t owner)
{
    lp_yaml *const yaml = &export->prefab;
    const int32_t part = lp_unity_export_part(export, "Rig", owner, &at_parent);
    if (part == LOPE_NONE)
        return part;
    const int64_t rig = begin_script(export, part, RIG_GUID);
    lp_yaml_lines(yaml, "m_Weight: 1\nm_Effectors: []\n");
    begin_script(export, owner, RIG_BUILDER_GUID);
    lp_yaml_list(yaml, "m_RigLayers");
    lp_yaml_map(yaml, NULL);
    lp_yaml_local(yaml, "m_Rig", rig);
    lp_yaml_integer(yaml, "m_Active", 1);
    lp_yaml_end(yaml);
    lp_yaml_end(yaml);
    lp_yaml_lines(yaml, "m_Effectors: []\n");
    return part;
}

void lp_unity_export_rigging(lp_unity_export *export, const bool *animated, int32_t owner)
{
    const json_t *const constraints = constraints_of(export);
    int32_t rig = LOPE_NONE;
    for (size_t i = 0; i < json_array_size(constraints); i++) {
        const json_t *const constraint = json_array_get(constraints, i);
        if (owner_of(export, constraint, animated) != owner)
            continue;
        rig = rig == LOPE_NONE ? write_rig(export, owner) : rig;
        if (rig != LOPE_NONE)
            write_constraint(export, rig, constraint, i);
    }
}
