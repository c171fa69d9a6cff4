/* Scripts are told by their fields, since a bundle does not keep their GUIDs. */
#include "base/quaternion.h"
#include "base/trig.h"
#include "io/extension.h"
#include "io/unity/anim/fields.h"
#include "io/unity/anim/names.h"
#include "io/unity/anim/rigging.h"

typedef struct rig_reader {
    lp_unity_import *import;
    int32_t node_count; /* Before any were added for offsets. */
    int32_t *rigs;      /* Per node: the one at or above it that has a Rig, or LOPE_NONE. */
    bool *done;         /* Per node: its Rig has been read. */
    bool has_builder;
    lp_name_list dropped, changed;
} rig_reader;

static lp_unity_value script_field(const lp_unity_object *component, const char *field)
{
    return LP_UNITY_FIELD(component->class_id == UNITY_BEHAVIOUR ? component : NULL, field);
}

static bool is_rig(const lp_unity_object *component)
{
    return lp_unity_has(script_field(component, "m_Weight")) &&
           lp_unity_has(script_field(component, "m_Effectors"));
}

static float share(lp_unity_value map, const char *field)
{
    return clampf(number_at(map, field, 1), 0, 1);
}

static float weight_of(const lp_unity_object *component)
{
    const lp_unity_value fields = lp_unity_fields(component);
    return flag_at(fields, "m_Enabled", true) ? share(fields, "m_Weight") : 0;
}

static int32_t node_at(lp_unity_value map, const char *field)
{
    const lp_unity_object *const object = lp_unity_peek(lp_unity_get(map, field));
    return object ? lp_unity_node_of(object) : LOPE_NONE;
}

static bool is_below(const lp_unity_import *import, int32_t node, int32_t above)
{
    if (node == LOPE_NONE || above == LOPE_NONE)
        return false;
    do
        node = import->nodes[node].parent;
    while (node != LOPE_NONE && node != above);
    return node == above;
}

/* Without the shear that uneven scale may add. */
static lope_transform world_of(const lp_unity_import *import, int32_t node)
{
    lope_transform world = import->nodes[node].rest;
    while ((node = import->nodes[node].parent) != LOPE_NONE) {
        const lope_transform *const above = &import->nodes[node].rest;
        world = (lope_transform){
            v3_add(above->translation,
                   quat_rotate(above->rotation, v3_mul(above->scale, world.translation))),
            quat_mul(above->rotation, world.rotation), v3_mul(above->scale, world.scale)};
    }
    return world;
}

/* Where the tip is to keep its distance from the target, it reaches for a new child of that. */
static int32_t offset_target(lp_unity_import *import, lp_unity_value data,
                             const lp_stored_two_bone *ik)
{
    const lope_transform tip = world_of(import, ik->end), target = world_of(import, ik->target);
    const bool shifts = flag_at(data, "m_MaintainTargetPositionOffset", false);
    const bool turns = flag_at(data, "m_MaintainTargetRotationOffset", false);
    const vec3 gap = quat_unrotate(target.rotation, v3_sub(tip.translation, target.translation));
    const vec3 shift = v3(gap.x / target.scale.x, gap.y / target.scale.y, gap.z / target.scale.z);
    const lope_transform offset = {
        shifts && v3_finite(shift) ? shift : v3(0, 0, 0),
        turns ? quat_unit(quat_mul(quat_inverse(target.rotation), tip.rotation)) : quat_identity(),
        v3(1, 1, 1)};
    return shifts || turns ? lp_unity_add_node(import, "Offset", ik->target, &offset) : ik->target;
}

static bool read_two_bone(rig_reader *reader, lp_unity_value data, float weight, const char *name)
{
    const float hint = share(data, "m_HintWeight"), reach = share(data, "m_TargetPositionWeight");
    lp_stored_two_bone ik = {.upper = node_at(data, "m_Root"),
                             .middle = node_at(data, "m_Mid"),
                             .end = node_at(data, "m_Tip"),
                             .target = node_at(data, "m_Target"),
                             .pole = hint > 0 ? node_at(data, "m_Hint") : LOPE_NONE,
                             .weight = weight * reach,
                             .rotation_weight = share(data, "m_TargetRotationWeight")};
    if (ik.target == LOPE_NONE || !is_below(reader->import, ik.middle, ik.upper) ||
        !is_below(reader->import, ik.end, ik.middle))
        return false;
    ik.target = offset_target(reader->import, data, &ik);
    if ((ik.pole != LOPE_NONE && hint < 1) || reach < ik.rotation_weight)
        lp_name_list_add(&reader->changed, "the separate weights of '%s'", name);
    lp_extension_add_two_bone(reader->import->asset, &ik);
    return true;
}

/* X, -X, Y, -Y, Z or -Z. */
static lope_vec3 axis_of(const lp_unity_import *import, lp_unity_value value)
{
    const uint64_t number = (uint64_t)lp_unity_integer(value, 0) % 6;
    float axis[3] = {0};
    axis[number / 2] = number % 2 ? -1 : 1;
    return v3_add(mirror_vector(import->mirror, v3_load(axis)), v3(0, 0, 0));
}

static bool aim_is_plain(lp_unity_value data)
{
    float offset[3] = {0};
    lp_unity_vector(lp_unity_get(data, "m_Offset"), offset, 3);
    return v3_is_zero(v3_load(offset)) && !flag_at(data, "m_MaintainOffset", false) &&
           integer_at(data, "m_WorldUpType", 0) <= 1 &&
           integer_at(data, "m_SourceObjects.m_Length", 1) == 1 &&
           flag_at(data, "m_ConstrainedAxes.x", true) &&
           flag_at(data, "m_ConstrainedAxes.y", true) && flag_at(data, "m_ConstrainedAxes.z", true);
}

static bool read_aim(rig_reader *reader, lp_unity_value data, float weight, const char *name)
{
    const lp_unity_value source = lp_unity_get(data, "m_SourceObjects.m_Item0");
    const float limit = number_at(data, "m_MaxLimit", 180);
    lp_stored_aim aim = {.node = node_at(data, "m_ConstrainedObject"),
                         .target = node_at(source, "transform"),
                         .forward = axis_of(reader->import, lp_unity_get(data, "m_AimAxis")),
                         .weight = weight * share(source, "weight"),
                         .max_angle = clampf(limit, 0, 180) * LP_DEGREE};
    const lope_vec3 up = axis_of(reader->import, lp_unity_get(data, "m_UpAxis"));
    if (flag_at(data, "m_WorldUpType", false) && v3_dot(up, aim.forward) == 0)
        aim.up = up;
    if (aim.node == LOPE_NONE || aim.target == LOPE_NONE || aim.node == aim.target)
        return false;
    if (!aim_is_plain(data))
        lp_name_list_add(&reader->changed, "the offsets, locked axes or other targets of '%s'",
                         name);
    lp_extension_add_aim(reader->import->asset, &aim);
    return true;
}

static void read_constraint(rig_reader *reader, const lp_unity_object *component, const char *name,
                            float rig_weight)
{
    const lp_unity_value data = script_field(component, "m_Data");
    if (!lp_unity_is_map(data) || !lp_unity_has(script_field(component, "m_Weight")))
        return;
    const float weight = rig_weight * weight_of(component);
    const bool converted =
        lp_unity_has(lp_unity_get(data, "m_Mid"))
            ? read_two_bone(reader, data, weight, name)
            : lp_unity_has(lp_unity_get(data, "m_AimAxis")) && read_aim(reader, data, weight, name);
    if (!converted)
        lp_name_list_add(&reader->dropped, "'%s'", name);
}

/* With LOPE_NONE, reads the constraints that are under no Rig. */
static void read_rig(rig_reader *reader, int32_t rig, float weight)
{
    const lp_unity_import *const import = reader->import;
    if (rig != LOPE_NONE) {
        if (reader->done[rig] || reader->rigs[rig] != rig)
            return;
        reader->done[rig] = true;
        for (int32_t i = 0; i < import->nodes[rig].component_count; i++)
            if (is_rig(import->nodes[rig].components[i]))
                weight *= weight_of(import->nodes[rig].components[i]);
    }
    for (int32_t node = 0; node < reader->node_count; node++)
        for (int32_t i = 0; reader->rigs[node] == rig && i < import->nodes[node].component_count;
             i++)
            read_constraint(reader, import->nodes[node].components[i], import->nodes[node].name,
                            weight);
}

static void read_builder(rig_reader *reader, const lp_unity_object *component)
{
    const lp_unity_value layers = script_field(component, "m_RigLayers");
    reader->has_builder |= lp_unity_is_list(layers);
    for (int32_t i = 0; lp_unity_is_list(layers) && i < lp_unity_count(layers); i++) {
        const lp_unity_value layer = lp_unity_item(layers, i);
        /* Early releases of the package left out the prefix. */
        const bool prefixed = lp_unity_has(lp_unity_get(layer, "m_Rig"));
        const int32_t rig = node_at(layer, prefixed ? "m_Rig" : "rig");
        if (rig != LOPE_NONE)
            read_rig(reader, rig,
                     flag_at(layer, prefixed ? "m_Active" : "active", true) ? weight_of(component)
                                                                            : 0);
    }
}

void lp_unity_import_rigging(lp_unity_import *import)
{
    rig_reader reader = {import, import->node_count,
                         LP_NEW(import->scratch, int32_t, import->node_count),
                         .done = LP_NEW(import->scratch, bool, import->node_count)};
    if (!reader.rigs || !reader.done)
        return;
    for (int32_t node = 0; node < reader.node_count; node++) {
        const int32_t parent = import->nodes[node].parent;
        reader.rigs[node] = parent == LOPE_NONE ? LOPE_NONE : reader.rigs[parent];
        for (int32_t i = 0; i < import->nodes[node].component_count; i++)
            reader.rigs[node] =
                is_rig(import->nodes[node].components[i]) ? node : reader.rigs[node];
    }
    for (int32_t node = 0; node < reader.node_count; node++)
        for (int32_t i = 0; i < import->nodes[node].component_count; i++)
            read_builder(&reader, import->nodes[node].components[i]);
    /* Unity runs only the rigs that a builder lists. Without one, this is part of a larger whole.
     */
    for (int32_t node = 0; node < reader.node_count; node++)
        read_rig(&reader, node, reader.has_builder ? 0 : 1);
    read_rig(&reader, LOPE_NONE, reader.has_builder ? 0 : 1);
    if (reader.dropped.count > 0)
        lp_warn(
            &import->asset->warner, "constraint-dropped",
            "%d rig constraints are left out, being incomplete, or neither two-bone nor aim: %s",
            reader.dropped.count, reader.dropped.text);
    if (reader.changed.count > 0)
        lp_warn(&import->asset->warner, "constraint-changed", "rig constraints lose %s",
                reader.changed.text);
}
