#include "io/gltf/vrm.h"

#include <stdio.h>
#include <string.h>

/* Of several bones for one part, the first that the file has is taken. */
static const struct {
    lope_part part;
    const char *bone; /* After "left" or "right", if the part has sides. */
} bones[] = {
    {LOPE_PART_HIPS, "hips"},        {LOPE_PART_CHEST, "upperChest"},
    {LOPE_PART_CHEST, "chest"},      {LOPE_PART_CHEST, "spine"},
    {LOPE_PART_HEAD, "head"},        {LOPE_PART_THIGH, "UpperLeg"},
    {LOPE_PART_SHIN, "LowerLeg"},    {LOPE_PART_FOOT, "Foot"},
    {LOPE_PART_TOE, "Toes"},         {LOPE_PART_UPPER_ARM, "UpperArm"},
    {LOPE_PART_FOREARM, "LowerArm"}, {LOPE_PART_HAND, "Hand"},
};

static const json_t *extension(const lope_asset *asset, const char *name)
{
    return json_object_get(json_object_get(asset->document.json, "extensions"), name);
}

bool lp_vrm_is_avatar(const lope_asset *asset)
{
    return extension(asset, "VRMC_vrm") || extension(asset, "VRM");
}

static const json_t *human_bones(const lope_asset *asset)
{
    static const char *const names[] = {"VRMC_vrm", "VRM", "VRMC_vrm_animation"};
    const json_t *found = NULL;
    for (int32_t i = 0; !found && i < LP_COUNT(names); i++)
        found =
            json_object_get(json_object_get(extension(asset, names[i]), "humanoid"), "humanBones");
    return found;
}

/* 1.0 keys the bones by name; 0.x lists them, some with node -1 for none. */
static int32_t node_of(const json_t *humanoid, const char *name)
{
    const json_t *bone = json_object_get(humanoid, name);
    for (size_t i = 0; !bone && i < json_array_size(humanoid); i++) {
        const char *const listed =
            json_string_value(json_object_get(json_array_get(humanoid, i), "bone"));
        bone = listed && strcmp(listed, name) == 0 ? json_array_get(humanoid, i) : NULL;
    }
    const json_t *const node = json_object_get(bone, "node");
    const double index = json_is_number(node) ? json_number_value(node) : -1;
    return index >= 0 && index <= INT32_MAX ? (int32_t)index : LOPE_NONE;
}

static bool is_open(const lp_rig_map *map, lope_role_choice choice, int32_t given)
{
    for (int32_t i = 0; i < map->choice_count; i++) {
        const lope_role_choice *const other = &map->choices[i];
        if ((other->role.part == choice.role.part && other->role.side == choice.role.side) ||
            (i < given && other->joint == choice.joint))
            return false;
    }
    return choice.joint != LOPE_NONE && map->choice_count < MOST_ROLES;
}

bool lp_vrm_add_roles(const lope_asset *asset, lp_rig_map *map)
{
    static const char *const sides[SIDE_COUNT] = {"left", "right"};
    const json_t *const humanoid = human_bones(asset);
    const int32_t given = map->choice_count;
    if (map->leg_count > SIDE_COUNT)
        return false;
    for (int32_t i = 0; i < LP_COUNT(bones) * SIDE_COUNT; i++) {
        const lope_part part = bones[i / SIDE_COUNT].part;
        const int32_t side = i % SIDE_COUNT;
        char name[32];
        snprintf(name, sizeof name, "%s%s", part_is_central(part) ? "" : sides[side],
                 bones[i / SIDE_COUNT].bone);
        const lope_role_choice choice = {role_of(part, side), node_of(humanoid, name)};
        if (is_open(map, choice, given))
            map->choices[map->choice_count++] = choice;
    }
    return map->choice_count > given;
}
