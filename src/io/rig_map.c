/* Reads rig maps. docs/formats/rigs.md describes the format. */
#include <stdio.h>

#include "base/spelling.h"
#include "base/vector.h"
#include "io/files.h"
#include "io/rigging.h"
#include "io/settings_file.h"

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
    return reader->names[node] && lp_same_name(reader->names[node], name);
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

/* An absent value leaves the role to be found. */
static lope_status read_animal_role(const map_reader *reader, json_t *value, lope_part part,
                                    int32_t side, int32_t index)
{
    if (!value)
        return LOPE_OK;
    lope_role_choice *choice = &reader->map->choices[reader->map->choice_count++];
    choice->role = lp_animal_role(part, side, index);
    return read_joint(reader, value,
                      lp_animal_entry(reader->map->leg_count, part, side, index).text,
                      &choice->joint);
}

static lope_status read_animal_legs(const map_reader *reader, json_t *legs)
{
    static const char *const keys[] = {
        "upper", "lower", "foot", "toe", "blade", "chain", "foot_follows_lower"};
    static const lope_part parts[] = {LOPE_PART_THIGH, LOPE_PART_SHIN, LOPE_PART_FOOT,
                                      LOPE_PART_TOE, LOPE_PART_BLADE};
    const int32_t count = maxi(reader->map->leg_count, 4);
    const char *names[SIDE_COUNT * MOST_PAIRS];
    for (int32_t i = 0; i < count; i++)
        names[i] = lp_animal_leg_name(count, i);
    LP_TRY(check_object(legs, "roles.legs", names, count, reader->error));
    for (int32_t i = 0; i < count; i++) {
        json_t *leg = json_object_get(legs, names[i]);
        lp_phrase place;
        snprintf(place.text, sizeof place.text, "roles.legs.%s", names[i]);
        if (leg)
            LP_TRY(check_object(leg, place.text, keys, LP_COUNT(keys), reader->error));
        for (int32_t k = 0; k < LP_COUNT(parts); k++) {
            json_t *value = json_object_get(leg, keys[k]);
            if (!value && parts[k] == LOPE_PART_THIGH)
                value = json_array_get(json_object_get(leg, "chain"), 0);
            LP_TRY(read_animal_role(reader, value, parts[k], i % SIDE_COUNT, i / SIDE_COUNT));
        }
    }
    return LOPE_OK;
}

static lope_status read_list(const map_reader *reader, json_t *list, lope_part part)
{
    const size_t count = json_array_size(list);
    if ((!json_is_array(list) && !json_is_null(list)) || count > MOST_CHAIN_JOINTS)
        return LP_BAD_DATA(reader->error, "roles.%s must be a list of at most %d joints",
                           lp_part_key(part), MOST_CHAIN_JOINTS);
    for (size_t i = 0; i < count; i++)
        LP_TRY(read_animal_role(reader, json_array_get(list, i), part, LEFT, (int32_t)i));
    return count ? LOPE_OK : read_animal_role(reader, json_null(), part, LEFT, 0);
}

static lope_status read_animal(const map_reader *reader, json_t *roles)
{
    static const char *const keys[] = {"hips", "spine_top", "head", "legs", "spine",
                                       "neck", "tail",      "mane", "ears"};
    LP_TRY(check_object(roles, "roles", keys, LP_COUNT(keys), reader->error));
    LP_TRY(read_roles(reader, roles, LOPE_PART_HIPS, LOPE_PART_HEAD, LEFT));
    if (json_object_get(roles, "legs"))
        LP_TRY(read_animal_legs(reader, json_object_get(roles, "legs")));
    for (lope_part part = LOPE_PART_SPINE; part <= LOPE_PART_MANE; part++)
        if (json_object_get(roles, lp_part_key(part)))
            LP_TRY(read_list(reader, json_object_get(roles, lp_part_key(part)), part));
    json_t *ears = json_object_get(roles, "ears");
    if (ears && !json_is_null(ears))
        LP_TRY(check_object(ears, "roles.ears", side_keys, SIDE_COUNT, reader->error));
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        LP_TRY(read_animal_role(reader,
                                json_is_null(ears) ? ears : json_object_get(ears, side_keys[side]),
                                LOPE_PART_EAR, side, 0));
    return LOPE_OK;
}

/* With no kind, the names of the legs tell: the fewest that have them all. */
static int32_t legs_named(const json_t *legs)
{
    int32_t most = 0;
    for (int32_t count = 4; count <= SIDE_COUNT * MOST_PAIRS; count += SIDE_COUNT)
        for (int32_t i = count == 4 ? 0 : count - 4; i < (count == 4 ? 4 : count - SIDE_COUNT); i++)
            if (json_object_get(legs, lp_animal_leg_name(count, i)))
                most = count;
    return most;
}

static bool has_animal_part(const json_t *roles)
{
    for (lope_part part = LOPE_PART_SPINE; part <= LOPE_PART_EAR; part++)
        if (json_object_get(roles, lp_part_key(part)))
            return true;
    return false;
}

static lope_status read_kind(const json_t *json, lp_rig_map *map, lope_error *error)
{
    const json_t *kind = json_object_get(json, "kind"), *species = json_object_get(json, "species");
    if (!kind)
        map->leg_count = legs_named(json_object_get(json_object_get(json, "roles"), "legs"));
    for (int32_t count = 2; json_is_string(kind) && count <= SIDE_COUNT * MOST_PAIRS; count += 2)
        if (strcmp(json_string_value(kind), lp_animal_kind(count)) == 0)
            map->leg_count = count;
    if (kind && map->leg_count == 0)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "kind must be \"biped\", \"quadruped\", \"hexapod\" or \"octopod\"");
    const bool horse = json_is_string(species) && strcmp(json_string_value(species), "horse") == 0;
    if (species)
        map->species = horse ? LOPE_SPECIES_HORSE : LOPE_SPECIES_OTHER;
    return LOPE_OK;
}

static lope_status read_forward(json_t *value, vec3 *forward, lope_error *error)
{
    double x = 0, y = 0, z = 0;
    for (int32_t i = 0; json_is_string(value) && i < LP_COUNT(axes); i++)
        if (strcmp(json_string_value(value), axis_names[i]) == 0)
            *forward = axes[i];
    if (json_unpack(value, "[FFF!]", &x, &y, &z) == 0 && y == 0 && hypot(x, z) > 0) {
        /* What lope wrote is of unit length already, and must keep its bits. */
        const double length = fabs(hypot(x, z) - 1) < 1e-6 ? 1 : hypot(x, z);
        *forward = v3((float)(x / length), 0, (float)(z / length));
    }
    if (v3_is_zero(*forward))
        return LP_BAD_DATA(error, "forward must be \"+X\", \"-X\", \"+Z\", \"-Z\" or a level "
                                  "direction such as [1, 0, 1]");
    return LOPE_OK;
}

static lope_status read_map(const map_reader *reader, json_t *json)
{
    static const char *const keys[] = {"version", "kind",       "species", "forward",
                                       "unit",    "hip_height", "roles"};
    const json_t *version = json_object_get(json, "version");
    const json_t *unit = json_object_get(json, "unit");
    if (version && json_number_value(version) != RIG_MAP_VERSION)
        return LP_FAIL(reader->error, LOPE_ERROR_UNSUPPORTED,
                       "version must be the number %d; a later one needs a newer lope",
                       RIG_MAP_VERSION);
    LP_TRY(check_object(json, "the rig map", keys, LP_COUNT(keys), reader->error));
    LP_TRY(read_kind(json, reader->map, reader->error));
    if (unit && !(json_number_value(unit) >= 1e-9 && json_number_value(unit) <= 1e9))
        return LP_BAD_DATA(reader->error,
                           "unit must be the metres in one model unit, such as 0.01");
    reader->map->unit = (float)json_number_value(unit);
    if (json_object_get(json, "forward"))
        LP_TRY(
            read_forward(json_object_get(json, "forward"), &reader->map->forward, reader->error));
    json_t *roles = json_object_get(json, "roles");
    if (roles &&
        (reader->map->leg_count ? reader->map->leg_count > SIDE_COUNT : has_animal_part(roles)))
        return read_animal(reader, roles);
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
    LP_TRY(lp_settings_parse(text, &json, reader->error));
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
    lope_status status = lp_settings_read(path, &scratch, &text, error);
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
