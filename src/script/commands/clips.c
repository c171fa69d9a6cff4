/* Playing clips, and listing and stopping whatever moves. */
#include "io/files.h"
#include "script/commands/drivers.h"

static json_t *clip_json(const lope_asset *asset, int32_t clip)
{
    const char *const name = asset ? lope_asset_clip_name(asset, clip) : NULL;
    return name ? json_string(name) : clip == LOPE_NONE ? json_string("?") : json_integer(clip);
}

json_t *lp_describe_player(lp_call *call, const lp_player *player)
{
    const lope_player_def *const def = lp_player_def(player);
    const int32_t clip = call->asset ? asset_clip_index(call->asset, def->clip) : LOPE_NONE;
    return json_pack("{sssossso}", "kind", "play", "clip", clip_json(call->asset, clip), "wrap",
                     lp_wrap_names[def->wrap], "speed", lp_json_float(def->speed));
}

static lope_status play(lp_call *call)
{
    const lp_value *const values = call->values;
    LP_TRY(lp_need_asset(call));
    lope_player_def def = lp_stored_player_def(call->asset, values[0].index, values[1].index);
    if (!def.clip)
        return LP_BAD_ARGUMENT(call->error, "there is no clip to play; 'lope animate' adds some");
    def.wrap = values[2].text ? (lope_wrap)values[2].index : def.wrap;
    def.speed = values[3].text ? (float)values[3].number : def.speed;
    lope_driver_id driver;
    LP_TRY(lp_drop_drivers(call, values[0].index, LOPE_DRIVER_PLAYER, true));
    LP_TRY(lope_scene_add_player(call->scene, lp_node_of(call, 0), &def, &driver, call->error));
    LP_TRY(lp_keep_driver(call, driver));
    if (lp_player_is_idle(lp_driver_find(call->scene, driver, LOPE_DRIVER_PLAYER)->player))
        lp_say(call, "The clip moves nothing there; \"/\" plays it on the whole scene.");
    return LOPE_OK;
}

static lope_status seek(lp_call *call)
{
    const int32_t node = call->values[0].index;
    const lp_scene_driver *found = lp_driver_above(call->scene, node, LOPE_DRIVER_PLAYER);
    found = found ? found : lp_only_driver_below(call->scene, node, LOPE_DRIVER_PLAYER);
    if (!found)
        return LP_BAD_ARGUMENT(call->error, "no one clip plays on \"%s\"; anim.play starts one",
                               lp_node_path(call, node));
    if (call->values[1].text) {
        lp_player_seek(call->scene, found->player, call->values[1].number);
        call->console->posed = false;
    }
    return lp_give_and_say(call, lp_json_float(lp_player_time(call->scene, found->player)));
}

static lope_status list_clips(lp_call *call)
{
    LP_TRY(lp_need_asset(call));
    LP_TRY(lp_give(call, json_array()));
    for (int32_t i = 0; i < call->asset->clip_count; i++) {
        const char *const name = lope_asset_clip_name(call->asset, i);
        const float duration = lope_clip_duration(lope_asset_clip(call->asset, i));
        lp_say(call, "%d: %s, %g s", i, name ? name : "(no name)", duration);
        lp_give_item(call, json_pack("{soso}", "name", clip_json(call->asset, i), "duration",
                                     lp_json_float(duration)));
    }
    if (call->asset->clip_count == 0)
        lp_say(call, "There are no clips.");
    return LOPE_OK;
}

static lope_status stop(lp_call *call)
{
    const int32_t node = call->values[0].index;
    const int64_t step = call->console->history.last_step;
    LP_TRY(
        lp_drop_drivers(call, node, LOPE_DRIVER_NONE, call->values[1].index || node == LOPE_NONE));
    /* A character is driven from its bones' root, whichever of its nodes was named. */
    if (call->console->history.last_step == step)
        LP_TRY(lp_drop_drivers(call, lp_body_root(call, node), LOPE_DRIVER_CHARACTER, false));
    const bool stopped = call->console->history.last_step != step;
    lp_say(call, "%s: %s", lp_node_path(call, node), stopped ? "stopped" : "nothing to stop");
    return lp_give(call, json_boolean(stopped));
}

static lope_status list(lp_call *call)
{
    LP_TRY(lp_give(call, json_array()));
    LP_EACH_DRIVER(driver, call->scene)
    {
        if (driver->enabled && branch_holds(call->scene, call->values[0].index, driver->node))
            lp_give_item(call, lp_report_driver(call, driver));
    }
    if (json_array_size(call->result) == 0)
        lp_say(call, "Nothing is animated.");
    return LOPE_OK;
}

const lp_command lp_clip_commands[] = {
    {"anim.play", "Plays a clip on a node and those below it, in place of any that they play",
     "Armature Wave", play,
     .parameters = {BRANCH("path"), OF_TYPE(CLIP, "clip", "", ),
                    OF_TYPE(WORD, "wrap", "", .words = lp_wrap_names),
                    NUMBER("speed", "", "times", -1e3, 1e3, )}},
    {"anim.seek", "Moves a playing clip to a time, or gives its time", "Armature 0.5", seek,
     .parameters = {BRANCH("path"), NUMBER("seconds", "", NULL, 0, 1e9, )}},
    {"anim.clips", "Lists the clips", "", .run = list_clips},
    {"anim.stop",
     "Removes all animation from a node, which goes back to its place",
     "Vehicle/Wheel_FL",
     stop,
     {BRANCH("path"), OF_TYPE(FLAG, "below", "false", )},
     .alias = "remove_animations"},
    {"anim.list", "Lists what is animated", "", list,
     .parameters = {OF_TYPE(BRANCH, "path", "/", )}},
    {0},
};
