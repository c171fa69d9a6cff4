#include "clip_edits.h"

#include <string.h>

#include "base/vector.h"
#include "io/edit.h"
#include "io/files.h"
#include "io/gltf/words.h"
#include "io/json_parts.h"
#include "io/machine/machine.h"

static bool are_pairs(const cli_call *call, const char *option, const char *const *pairs)
{
    for (; pairs && *pairs; pairs++) {
        const char *const sign = strrchr(*pairs, '=');
        if (!sign || sign == *pairs || !sign[1]) {
            cli_usage_error(call, "%s %s: give two names with '=' between them", option, *pairs);
            return false;
        }
    }
    return true;
}

bool cli_check_clip_edits(const cli_call *call, const cli_clip_edits *edits)
{
    return are_pairs(call, "--replace", edits->replace) &&
           are_pairs(call, "--rename", edits->rename);
}

static json_t *animation_of(const lope_asset *asset, int32_t clip)
{
    return json_array_get(json_object_get(asset->document.json, "animations"), (size_t)clip);
}

/* Finds the clip before the last '=', and gives the text after it. */
static lope_status split_pair(lope_asset *asset, const char *pair, int32_t *clip,
                              const char **after, lope_error *error)
{
    char *const before = lp_arena_string(&asset->arena, pair);
    if (!before)
        return LP_NO_MEMORY(error);
    char *const sign = strrchr(before, '=');
    *sign = '\0';
    *after = sign + 1;
    return cli_find_clip(asset, before, clip, error);
}

/* A game's scripts wait for the old clip's events and know no others, so those carry over, each at
 * the same share of the length. */
static void inherit_details(lope_asset *asset, int32_t old, int32_t fresh)
{
    json_t *const from = json_deep_copy(lp_asset_clip_details(asset, old));
    json_t *const details = json_pack("{si}", "version", CLIP_DETAILS_VERSION);
    json_object_update_new(details, json_deep_copy(lp_asset_clip_details(asset, fresh)));
    json_object_del(details, "kind"); /* Or the next `lope animate` would take it for its own. */
    json_t *const events = json_object_get(from, "events");
    if (events || json_object_get(from, "unity"))
        json_object_del(details, "events");
    const float before = lope_clip_duration(asset->clips[old].clip);
    const float after = lope_clip_duration(asset->clips[fresh].clip);
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *const event = json_array_get(events, i);
        const float share = before > 0 ? (float)number_member(event, "time") / before : 0;
        if (json_is_object(event))
            lp_edit_set(asset, event, "time", lp_json_float(clampf(share, 0, 1) * after));
    }
    static const char *const inherited[] = {"events", "loop", "unity"};
    for (int32_t i = 0; i < LP_COUNT(inherited); i++)
        if (json_object_get(from, inherited[i]))
            lp_edit_set(asset, details, inherited[i],
                        json_incref(json_object_get(from, inherited[i])));
    json_t *const animation = animation_of(asset, fresh);
    if (!json_is_object(json_object_get(animation, "extras")))
        lp_edit_set(asset, animation, "extras", json_object());
    lp_edit_set(asset, json_object_get(animation, "extras"), "lope", details);
    json_decref(from);
}

static void set_name(lope_asset *asset, int32_t clip, json_t *name)
{
    const char *const was = asset->clips[clip].name;
    if (was && lope_asset_find_clip(asset, was) == clip)
        lp_machine_rename_clip(asset, was, name);
    lp_edit_set(asset, animation_of(asset, clip), "name", json_incref(name));
}

static lope_status replace_clip(lope_asset *asset, const char *pair, lope_error *error)
{
    int32_t old, fresh;
    const char *text;
    LP_TRY(split_pair(asset, pair, &old, &text, error));
    LP_TRY(cli_find_clip(asset, text, &fresh, error));
    if (old == fresh)
        return LP_BAD_ARGUMENT(error, "%s: --replace %s names one clip twice", asset->warner.source,
                               pair);
    inherit_details(asset, old, fresh);
    json_t *const name = json_object_get(animation_of(asset, old), "name");
    if (name)
        set_name(asset, fresh, name);
    /* They swap places, so that the old one's number goes on meaning the same. */
    json_t *const animations = json_object_get(asset->document.json, "animations");
    json_t *const leaving = json_incref(animation_of(asset, old));
    json_array_set(animations, (size_t)old, animation_of(asset, fresh));
    json_array_set_new(animations, (size_t)fresh, leaving);
    LP_TRY(lp_edit_remove_clip(asset, fresh, error));
    return lp_asset_decode(asset, error);
}

static bool can_play(const lope_asset *asset, int32_t machine)
{
    lope_graph *graph;
    const lope_status status = lope_asset_create_graph(asset, machine, &graph, NULL);
    lope_graph_destroy(graph);
    return status == LOPE_OK;
}

/* All are found first, so that numbers are those that `lope info` showed. */
static lope_status remove_clips(lope_asset *asset, const char *const *names, lope_error *error)
{
    const int32_t count = asset->clip_count, machine_count = lope_asset_machine_count(asset);
    bool *const goes = LP_NEW(&asset->arena, bool, count);
    bool *const played = LP_NEW(&asset->arena, bool, machine_count);
    if (asset->arena.failed)
        return LP_NO_MEMORY(error);
    for (int32_t clip; *names; names++) {
        LP_TRY(cli_find_clip(asset, *names, &clip, error));
        goes[clip] = true;
    }
    for (int32_t i = 0; i < machine_count; i++)
        played[i] = can_play(asset, i);
    for (int32_t i = count - 1; i >= 0; i--)
        if (goes[i])
            LP_TRY(lp_edit_remove_clip(asset, i, error));
    LP_TRY(lp_asset_decode(asset, error));
    for (int32_t i = 0; i < machine_count; i++)
        if (played[i] && !can_play(asset, i))
            return LP_BAD_ARGUMENT(error,
                                   "%s: the machine \"%.80s\" plays a clip that is to be removed; "
                                   "--replace the clip, or first change it with `lope machine`",
                                   asset->warner.source, lope_asset_machine_name(asset, i));
    return LOPE_OK;
}

static lope_status rename_clip(lope_asset *asset, const char *pair, lope_error *error)
{
    int32_t clip;
    const char *text;
    LP_TRY(split_pair(asset, pair, &clip, &text, error));
    const int32_t holder = lope_asset_find_clip(asset, text);
    if (holder != LOPE_NONE && holder != clip)
        return LP_BAD_ARGUMENT(error, "%s: it has a clip '%s' already; --replace takes its place",
                               asset->warner.source, text);
    json_t *const name = json_string(text);
    if (!name)
        return LP_BAD_ARGUMENT(error, "--rename: a clip's name must be UTF-8");
    set_name(asset, clip, name);
    json_decref(name);
    return lp_asset_decode(asset, error);
}

lope_status cli_edit_clips(lope_asset *asset, const cli_clip_edits *edits, lope_error *error)
{
    for (const char *const *pair = edits->replace; pair && *pair; pair++)
        LP_TRY(replace_clip(asset, *pair, error));
    if (edits->remove)
        LP_TRY(remove_clips(asset, edits->remove, error));
    for (const char *const *pair = edits->rename; pair && *pair; pair++)
        LP_TRY(rename_clip(asset, *pair, error));
    return LOPE_OK;
}
