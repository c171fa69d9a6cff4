/* What reading and writing a scene share. */
#include "io/scene/stored.h"

#include "anim/clip.h"

#include "io/edit.h"

const char *const lp_component_names[] = {"rotate", "hover", "bob", "spin", "oscillate", NULL};
const char *const lp_oscillation_names[] = {"position", "rotation", "scale", NULL};
const char *const lp_constraint_names[] = {"two_bone", "aim", NULL};
const char *const lp_style_names[] = {"planted", "smooth", "stepped", NULL};
const char *const lp_character_names[] = {"biped", "horse", "rider", NULL};

enum {
    ROTATE = 1 << LOPE_COMPONENT_ROTATE,
    BOB = 1 << LOPE_COMPONENT_BOB,
    SPIN = 1 << LOPE_COMPONENT_SPIN,
    OSCILLATE = 1 << LOPE_COMPONENT_OSCILLATE,
    WAVES = 1 << LOPE_COMPONENT_HOVER | BOB | OSCILLATE,
};

#define MEMBER(field) #field, offsetof(lope_component_def, field)

const lp_component_member lp_component_members[] = {
    {MEMBER(mode), MEMBER_MODE, OSCILLATE},
    {MEMBER(axis), MEMBER_AXIS, ROTATE | SPIN | WAVES},
    {MEMBER(speed), MEMBER_NUMBER, ROTATE | SPIN},
    {MEMBER(acceleration), MEMBER_NUMBER, SPIN},
    {MEMBER(active), MEMBER_FLAG, SPIN},
    {MEMBER(amplitude), MEMBER_NUMBER, WAVES},
    {MEMBER(frequency), MEMBER_NUMBER, WAVES},
    {MEMBER(tilt_angle), MEMBER_NUMBER, BOB},
    {MEMBER(tilt_frequency), MEMBER_NUMBER, BOB},
    {MEMBER(tilt_axis), MEMBER_AXIS, BOB},
    {0},
};

static int32_t place_among(const json_t *word, const char *const *names)
{
    for (int32_t i = 0; json_is_string(word) && names[i]; i++)
        if (strcmp(json_string_value(word), names[i]) == 0)
            return i;
    return LOPE_NONE;
}

int32_t lp_stored_kind(const json_t *entry, const char *const *names)
{
    return place_among(json_object_get(entry, "kind"), names);
}

int32_t lp_stored_clip(const lope_asset *asset, const json_t *entry)
{
    const json_t *const clip = json_object_get(entry, "clip");
    const json_int_t number = json_integer_value(clip);
    if (json_is_integer(clip))
        return number >= 0 && number < asset->clip_count ? (int32_t)number : LOPE_NONE;
    return lope_asset_find_clip(asset, json_string_value(clip));
}

/* Among several models, clip 0 may well be another's. */
static int32_t first_clip_below(const lope_asset *asset, int32_t node)
{
    for (int32_t clip = 0; node != LOPE_NONE && clip < asset->clip_count; clip++)
        for (int32_t joint = 0; joint < asset->skeleton->joint_count; joint++)
            if (clip_moves(asset->clips[clip].clip->keyed, joint) &&
                lp_skeleton_within(asset->skeleton, joint, node))
                return clip;
    return 0;
}

lope_player_def lp_stored_player_def(const lope_asset *asset, int32_t node, int32_t clip)
{
    lope_player_def def;
    lope_player_def_init(&def, sizeof def);
    const json_t *const players = json_object_get(lp_extension_find(asset, node), "players");
    const json_t *entry = NULL;
    for (size_t i = 0; !entry && i < json_array_size(players); i++)
        if (clip == LOPE_NONE || clip == lp_stored_clip(asset, json_array_get(players, i)))
            entry = json_array_get(players, i);
    if (entry)
        clip = lp_stored_clip(asset, entry);
    else if (clip == LOPE_NONE)
        clip = first_clip_below(asset, node);
    def.clip = lope_asset_clip(asset, clip);
    const int32_t wrap = place_among(json_object_get(entry, "wrap"), lp_wrap_names);
    if (wrap != LOPE_NONE)
        def.wrap = (lope_wrap)wrap;
    else if (!entry && json_is_false(json_object_get(lp_asset_clip_details(asset, clip), "loop")))
        def.wrap = LOPE_WRAP_CLAMP;
    if (json_is_number(json_object_get(entry, "speed")))
        def.speed = (float)json_number_value(json_object_get(entry, "speed"));
    return def;
}

lope_moves *lp_usual_moves(const lope_asset *asset)
{
    lope_moves *moves = NULL;
    lope_moves_create(&asset->arena.allocator, &moves, NULL);
    return moves;
}

const char *const lp_part_names[] = {"hips", "chest",     "head",    "thigh", "shin",  "foot",
                                     "toe",  "upper_arm", "forearm", "hand",  "blade", "spine",
                                     "neck", "tail",      "mane",    "ear",   NULL};
const char *const lp_side_names[] = {"centre", "left", "right", NULL};
_Static_assert(LP_COUNT(lp_part_names) == ALL_PART_COUNT + 1, "a part has no name");
