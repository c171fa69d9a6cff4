/* Rig maps, read and written. docs/rigs.md describes the format. */
#include <stdio.h>

#include "base/vector.h"
#include "io/files.h"
#include "io/rigging.h"

enum {
    MAP_VERSION = 1
};

static const char *const axis_names[] = {"+X", "-X", "+Z", "-Z"};
static const vec3 axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
static const char *const side_keys[SIDE_COUNT] = {"left", "right"};

typedef struct limb_group {
    const char *key;
    lope_part first, last;
} limb_group;

static const limb_group groups[] = {{"legs", LOPE_PART_THIGH, LOPE_PART_TOE},
                                    {"arms", LOPE_PART_UPPER_ARM, LOPE_PART_HAND}};

typedef struct map_reader {
    const lope_skeleton *skeleton;
    const bool *bones;
    const char **names; /* Per node. */
    lp_warner warner;
    lp_rig_map *map;
    lope_error *error;
} map_reader;

static lope_status fail_unknown(lope_error *error, const char *place, const char *what,
                                const char *text, const char *const *known, int32_t count)
{
    const char *nearest = lp_nearest(text, known, count);
    if (nearest)
        return LP_BAD_DATA(error, "%s: there is no %s '%s'; did you mean '%s'?", place, what, text,
                           nearest);
    return LP_BAD_DATA(error,
                       "%s: there is no %s '%s'; `lope rig --json` writes a map to start from",
                       place, what, text);
}

/* A mistyped key would otherwise be an override that silently does nothing. */
static lope_status check_object(json_t *object, const char *place, const char *const *keys,
                                int32_t count, lope_error *error)
{
    if (!json_is_object(object))
        return LP_BAD_DATA(error, "%s must be an object", place);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        int32_t i = 0;
        while (i < count && strcmp(key, keys[i]) != 0)
            i++;
        if (i == count)
            return fail_unknown(error, place, "key", key, keys, count);
    }
    return LOPE_OK;
}

static bool is_named(const map_reader *reader, int32_t node, const char *name)
{
    return reader->names[node] && strcmp(reader->names[node], name) == 0;
}

static lope_status find_by_name(const map_reader *reader, const char *place, const char *name,
                                int32_t *joint)
{
    const int32_t count = lope_skeleton_joint_count(reader->skeleton);
    int32_t twin = LOPE_NONE;
    *joint = LOPE_NONE;
    for (int32_t node = 0; node < count; node++) {
        if (!is_named(reader, node, name))
            continue;
        if (*joint == LOPE_NONE || reader->bones[node] > reader->bones[*joint]) {
            *joint = node;
            twin = LOPE_NONE;
        } else if (reader->bones[node] == reader->bones[*joint]) {
            twin = node;
        }
    }
    if (*joint == LOPE_NONE)
        return fail_unknown(reader->error, place, "joint", name, reader->names, count);
    if (twin != LOPE_NONE)
        return LP_BAD_DATA(reader->error,
                           "%s: nodes %d and %d are both named '%s'; give the number", place,
                           *joint, twin, name);
    return LOPE_OK;
}

static bool is_node_number(const map_reader *reader, const json_t *value)
{
    const double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number == floor(number) &&
           number < lope_skeleton_joint_count(reader->skeleton);
}

static lope_status read_joint(const map_reader *reader, json_t *value, const char *place,
                              int32_t *joint)
{
    static const char *const keys[] = {"node", "name"};
    const json_t *number = value, *name = value;
    if (json_is_object(value)) {
        LP_TRY(check_object(value, place, keys, LP_COUNT(keys), reader->error));
        number = json_object_get(value, "node");
        name = json_object_get(value, "name");
    }
    const char *text = json_string_value(name);
    *joint = is_node_number(reader, number) ? (int32_t)json_number_value(number) : LOPE_NONE;
    if (json_is_null(value) || (*joint != LOPE_NONE && (!text || is_named(reader, *joint, text))))
        return LOPE_OK;
    if (!text)
        return LP_BAD_DATA(reader->error,
                           "%s must be a joint's name, a node number below %d, or null", place,
                           lope_skeleton_joint_count(reader->skeleton));
    /* Names outlast a new export, and numbers do not. */
    LP_TRY(find_by_name(reader, place, text, joint));
    if (json_is_number(number))
        lp_warn(&reader->warner, "rig-map-node",
                "%s: '%s' is node %d, not node %g; went by the name", place, text, *joint,
                json_number_value(number));
    return LOPE_OK;
}

static lope_status read_roles(const map_reader *reader, json_t *object, lope_part first,
                              lope_part last, int32_t side)
{
    for (lope_part part = first; part <= last; part++) {
        json_t *value = json_is_null(object) ? object : json_object_get(object, lp_part_key(part));
        if (!value)
            continue;
        lope_role_choice *choice = &reader->map->choices[reader->map->choice_count++];
        choice->role = role_of(part, side);
        LP_TRY(read_joint(reader, value, lp_role_entry(part, side).text, &choice->joint));
    }
    return LOPE_OK;
}

/* Null, for a limb or for both, stands for null in each of their roles. */
static lope_status read_limbs(const map_reader *reader, json_t *limbs, const limb_group *group)
{
    const char *keys[PART_COUNT] = {"chain", "foot_follows_lower"};
    int32_t key_count = 2;
    for (lope_part part = group->first; part <= group->last; part++)
        keys[key_count++] = lp_part_key(part);
    lp_phrase place;
    snprintf(place.text, sizeof place.text, "roles.%s", group->key);
    if (!json_is_null(limbs))
        LP_TRY(check_object(limbs, place.text, side_keys, SIDE_COUNT, reader->error));
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        json_t *limb = json_is_null(limbs) ? limbs : json_object_get(limbs, side_keys[side]);
        snprintf(place.text, sizeof place.text, "roles.%s.%s", group->key, side_keys[side]);
        if (limb && !json_is_null(limb))
            LP_TRY(check_object(limb, place.text, keys, key_count, reader->error));
        LP_TRY(read_roles(reader, limb, group->first, group->last, side));
    }
    return LOPE_OK;
}

static lope_status read_body(const map_reader *reader, json_t *roles)
{
    static const char *const keys[] = {"hips", "spine_top", "head", "legs", "arms"};
    LP_TRY(check_object(roles, "roles", keys, LP_COUNT(keys), reader->error));
    LP_TRY(read_roles(reader, roles, LOPE_PART_HIPS, LOPE_PART_HEAD, LEFT));
    for (int32_t i = 0; i < LP_COUNT(groups); i++)
        if (json_object_get(roles, groups[i].key))
            LP_TRY(read_limbs(reader, json_object_get(roles, groups[i].key), &groups[i]));
    return LOPE_OK;
}

static lope_status read_forward(json_t *value, vec3 *forward, lope_error *error)
{
    double x = 0, y = 0, z = 0;
    for (int32_t i = 0; json_is_string(value) && i < LP_COUNT(axes); i++)
        if (strcmp(json_string_value(value), axis_names[i]) == 0)
            *forward = axes[i];
    if (json_unpack(value, "[FFF!]", &x, &y, &z) == 0 && y == 0 && hypot(x, z) > 0)
        *forward = v3((float)(x / hypot(x, z)), 0, (float)(z / hypot(x, z)));
    if (v3_is_zero(*forward))
        return LP_BAD_DATA(error, "forward must be \"+X\", \"-X\", \"+Z\", \"-Z\" or a level "
                                  "direction such as [1, 0, 1]");
    return LOPE_OK;
}

static lope_status read_map(const map_reader *reader, json_t *json)
{
    static const char *const keys[] = {"version", "kind",       "species", "forward",
                                       "unit",    "hip_height", "roles"};
    const json_t *version = json_object_get(json, "version"), *kind = json_object_get(json, "kind");
    const json_t *unit = json_object_get(json, "unit");
    if (version && json_number_value(version) != MAP_VERSION)
        return LP_FAIL(reader->error, LOPE_ERROR_UNSUPPORTED,
                       "version must be the number %d; a later one needs a newer lope",
                       MAP_VERSION);
    LP_TRY(check_object(json, "the rig map", keys, LP_COUNT(keys), reader->error));
    if (kind && (!json_is_string(kind) || strcmp(json_string_value(kind), "biped") != 0))
        return LP_FAIL(reader->error, LOPE_ERROR_UNSUPPORTED,
                       "kind must be \"biped\": lope handles only bipeds so far");
    if (unit && !(json_number_value(unit) >= 1e-9 && json_number_value(unit) <= 1e9))
        return LP_BAD_DATA(reader->error,
                           "unit must be the metres in one model unit, such as 0.01");
    reader->map->unit = (float)json_number_value(unit);
    if (json_object_get(json, "forward"))
        LP_TRY(
            read_forward(json_object_get(json, "forward"), &reader->map->forward, reader->error));
    json_t *roles = json_object_get(json, "roles");
    return roles ? read_body(reader, roles) : LOPE_OK;
}

static lope_status parse_map(map_reader *reader, lp_bytes text, lp_arena *scratch)
{
    const int32_t count = lope_skeleton_joint_count(reader->skeleton);
    reader->names = LP_NEW(scratch, const char *, count);
    if (!reader->names)
        return LP_NO_MEMORY(reader->error);
    for (int32_t node = 0; node < count; node++)
        reader->names[node] = lope_skeleton_name(reader->skeleton, node);
    json_t *json = NULL;
    LP_TRY(lp_json_parse(text, JSON_REJECT_DUPLICATES, &json, reader->error));
    const lope_status status = read_map(reader, json);
    json_decref(json);
    return status;
}

lope_status lp_rig_map_read(const char *path, const lope_asset *asset, const bool *bones,
                            lp_rig_map *map, lope_error *error)
{
    map_reader reader = {
        asset->skeleton, bones, NULL, {asset->warner.warn, asset->warner.user, path}, map, error};
    lp_arena scratch = lp_arena_make(&asset->arena.allocator);
    lp_bytes text;
    *map = (lp_rig_map){0};
    lope_status status = lp_file_read(path, &scratch, &text, error);
    if (status == LOPE_OK) {
        status = parse_map(&reader, text, &scratch);
        if (status != LOPE_OK)
            lp_error_prefix(error, "%s", path);
    }
    lp_arena_release(scratch);
    return status;
}

const char *lp_axis_name(lope_vec3 direction)
{
    for (int32_t i = 0; i < LP_COUNT(axes); i++)
        if (v3_is_zero(v3_sub(direction, axes[i])))
            return axis_names[i];
    return NULL;
}

static json_t *joint_to_json(const lope_rig *rig, int32_t joint)
{
    if (joint == LOPE_NONE)
        return json_null();
    return json_pack("{si ss?}", "node", joint, "name", lope_skeleton_name(rig->skeleton, joint));
}

static json_t *arm_to_json(const lope_rig *rig, const lp_limb *arm)
{
    return json_pack("{so so so}", "upper", joint_to_json(rig, arm->upper), "lower",
                     joint_to_json(rig, arm->lower), "hand", joint_to_json(rig, arm->end));
}

static json_t *leg_to_json(const lope_rig *rig, const lp_limb *leg)
{
    const int32_t joints[] = {leg->upper, leg->lower, leg->end, leg->toe};
    json_t *chain = json_array();
    for (int32_t i = 0; chain && i < LP_COUNT(joints); i++)
        if (joints[i] != LOPE_NONE && json_array_append_new(chain, joint_to_json(rig, joints[i]))) {
            json_decref(chain);
            chain = NULL;
        }
    return json_pack("{so so so so so sb}", "upper", joint_to_json(rig, leg->upper), "lower",
                     joint_to_json(rig, leg->lower), "foot", joint_to_json(rig, leg->end), "toe",
                     joint_to_json(rig, leg->toe), "chain", chain, "foot_follows_lower",
                     !leg->detached);
}

json_t *lp_rig_to_json(const lope_rig *rig)
{
    const char *axis = lp_axis_name(rig->forward);
    json_t *forward = axis ? json_string(axis)
                           : lp_json_floats((const float[]){rig->forward.x, 0, rig->forward.z}, 3);
    json_t *roles = json_pack(
        "{so so so s{so so} s{so so}}", "hips", joint_to_json(rig, rig->hips), "spine_top",
        joint_to_json(rig, rig->chest), "head", joint_to_json(rig, rig->head), "legs", "left",
        leg_to_json(rig, &rig->legs[LEFT]), "right", leg_to_json(rig, &rig->legs[RIGHT]), "arms",
        "left", arm_to_json(rig, &rig->arms[LEFT]), "right", arm_to_json(rig, &rig->arms[RIGHT]));
    return json_pack("{si ss sn so so so so}", "version", MAP_VERSION, "kind", "biped", "species",
                     "forward", forward, "unit", lp_json_float(rig->unit), "hip_height",
                     lp_json_float(rig->hip_height), "roles", roles);
}
