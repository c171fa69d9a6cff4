/* Time, and whole scenes: opening, adding to, saving and baking. */

#include "base/spelling.h"
#include "io/edit.h"
#include "io/files.h"
#include "io/gltf/gltf.h"
#include "script/commands/drivers.h"

enum {
    MOST_EVENTS_SAID = 20,
    MOST_EVENTS_GIVEN = 10000
};

/* Lua instructions for a byte of an asset that is copied or saved. */
static const double byte_cost = 0.25;
/* Seconds. What has to tick is stepped in slices, between which a script's limits are checked. */
static const double slice = 1, longest_ticking = 1e5;

static bool has_to_tick(const lope_scene *scene)
{
    LP_EACH_DRIVER(driver, scene)
    {
        if (driver->enabled &&
            (driver->kind == LOPE_DRIVER_MACHINE || driver->kind == LOPE_DRIVER_CHARACTER))
            return true;
    }
    return false;
}

static void give_events(lp_call *call)
{
    const lope_scene *const scene = call->scene;
    for (int32_t i = 0; i < scene->event_count && json_array_size(call->result) < MOST_EVENTS_GIVEN;
         i++) {
        const lope_scene_event *const event = &scene->events[i];
        const int32_t node = lp_driver_find(scene, event->driver, LOPE_DRIVER_NONE)->node;
        const char *const path = lp_node_path(call, node);
        if (json_array_size(call->result) < MOST_EVENTS_SAID)
            lp_say(call, "%.3f s: %s, on %s", event->time, event->name, path);
        else if (json_array_size(call->result) == MOST_EVENTS_SAID)
            lp_say(call, "...");
        lp_give_item(call,
                     json_pack("{sososf}", "name", lp_name_json(event->name), "path",
                               lp_name_json(lp_node_address(call, node)), "time", event->time));
    }
}

static lope_status advance(lp_call *call, double seconds, bool report)
{
    lope_console *const console = call->console;
    const bool ticks = has_to_tick(call->scene);
    if (ticks && seconds > longest_ticking)
        return LP_BAD_ARGUMENT(call->error,
                               "with a character or a machine running, a step may be %g s at most",
                               longest_ticking);
    while (seconds > 0) {
        const int64_t before = call->scene->work;
        if (console->recording) {
            LP_TRY(lp_recording_step(console->recording, &seconds, call->error));
        } else {
            const double step = ticks ? fmin(seconds, slice) : seconds;
            lope_scene_update(call->scene, step);
            seconds -= step;
        }
        console->posed = true;
        if (report)
            give_events(call);
        LP_TRY(
            lp_budget_charge(&console->budget, (double)(call->scene->work - before), call->error));
    }
    return LOPE_OK;
}

static lope_status step(lp_call *call)
{
    LP_TRY(lp_give(call, json_array()));
    return advance(call, call->values[0].number, true);
}

static lope_status tell_time(lp_call *call)
{
    lp_say(call, "%.9g", call->scene->time);
    return lp_give(call, json_real(call->scene->time));
}

static lope_status charge_for_asset(lp_call *call)
{
    LP_TRY(lp_need_asset(call));
    return lp_budget_charge(&call->console->budget, byte_cost * (double)call->asset->arena.bytes,
                            call->error);
}

static lope_status check_replaceable(lp_call *call)
{
    if (!call->console->world.own_asset)
        return LP_FAIL(call->error, LOPE_ERROR_UNSUPPORTED,
                       "only the host can change this scene's nodes");
    return call->console->recording ? LP_FAIL(call->error, LOPE_ERROR_BUSY,
                                              "end the recording first, with bake or record off")
                                    : LOPE_OK;
}

/* Takes the asset. */
static lope_status enter_world(lp_call *call, lope_asset *asset, bool resumes)
{
    lp_change change = {.kind = CHANGE_WORLD, .resumes = resumes};
    LP_TRY(lp_world_make(call->console, asset, &change.world, call->error));
    LP_TRY(lp_history_do(call->console, change, call->error));
    call->scene = call->console->world.scene;
    call->asset = call->console->world.asset;
    return LOPE_OK;
}

lope_status lp_rebuild_world(lp_call *call, lp_edit_fn *edit, void *user)
{
    lope_asset *copy;
    LP_TRY(check_replaceable(call));
    LP_TRY(charge_for_asset(call));
    LP_TRY(lp_scene_store_drivers(call->asset, call->scene, &copy, call->error));
    lope_status status = edit(call, copy, user);
    if (status == LOPE_OK)
        status = lp_asset_decode(copy, call->error);
    if (status == LOPE_OK)
        return enter_world(call, copy, true);
    lope_asset_destroy(copy);
    return status;
}

static lope_status open_scene(lp_call *call)
{
    lope_asset *asset;
    LP_TRY(check_replaceable(call));
    LP_TRY(lp_console_load(call->console, call->values[0].text, &asset, call->error));
    LP_TRY(enter_world(call, asset, false));
    lp_history_mark_saved(&call->console->history);
    lp_say(call, "%s: %d nodes, %d clips", call->values[0].text, asset->skeleton->joint_count,
           asset->clip_count);
    return LOPE_OK;
}

typedef struct newcomer {
    const lope_asset *model;
    const char *name;
    int32_t node;
} newcomer;

static lope_status import_model(lp_call *call, lope_asset *asset, void *user)
{
    newcomer *const guest = user;
    const lope_skeleton *const skeleton = guest->model->skeleton;
    const lp_value *const at = call->values + 2;
    lope_transform place = transform_identity();
    place.translation = v3((float)at[0].number, (float)at[1].number, (float)at[2].number);
    const int32_t first = call->scene->skeleton->joint_count;
    LP_TRY(lp_edit_import(asset, guest->model, guest->name, true, call->error));
    guest->node =
        lp_edit_append(asset, asset->document.json, "nodes", lp_edit_named_object(guest->name));
    lp_edit_set_transform(asset, guest->node, &place);
    lp_edit_hang_node(asset, guest->node, LOPE_NONE);
    for (int32_t i = 0; i < skeleton->root_count; i++)
        lp_edit_hang_node(asset, first + skeleton->order[i].joint, guest->node);
    return LOPE_OK;
}

/* "props/crate.glb" gives "Crate", and "builtin:horse" gives "Horse". */
static const char *name_from_file(lp_call *call, const char *path)
{
    const char *stem = lp_path_name(path);
    stem = strchr(stem, ':') ? strchr(stem, ':') + 1 : stem;
    const int length = (int)strcspn(stem, ".");
    return length > 0 ? lp_format(call, "%c%.*s", ascii_upper(stem[0]), length - 1, stem + 1)
                      : "Model";
}

static lope_status add_model(lp_call *call)
{
    const char *const path = call->values[0].text;
    newcomer guest = {.name =
                          call->values[1].text ? call->values[1].text : name_from_file(call, path)};
    lope_asset *model;
    LP_TRY(lp_check_node_name(call, LOPE_NONE, guest.name));
    LP_TRY(lp_console_load(call->console, path, &model, call->error));
    guest.model = model;
    const lope_status status = lp_rebuild_world(call, import_model, &guest);
    lope_asset_destroy(model);
    LP_TRY(status);
    lp_say(call, "%s: added", guest.name);
    return lp_give(call, json_string(guest.name));
}

static lope_status save(lp_call *call)
{
    LP_TRY(charge_for_asset(call));
    LP_TRY(lope_asset_save_scene(call->asset, call->scene, call->values[0].text, call->error));
    lp_history_mark_saved(&call->console->history);
    lp_say(call, "Wrote %s", call->values[0].text);
    if (call->scene->time > 0 && lp_scene_usual_seconds(call->scene) > 0)
        lp_say(call, "The time is not saved: once loaded, it starts from 0.");
    return LOPE_OK;
}

static void end_recording(lope_console *console)
{
    lp_recording_destroy(console->recording);
    console->recording = NULL;
}

static lope_status begin_recording(lp_call *call, double fps)
{
    LP_TRY(lp_need_asset(call));
    const double usual = lp_scene_usual_fps(call->scene);
    if (fps > 0 && 2 * fps <= usual)
        lp_warn(&call->asset->warner, "fps-low",
                "%g frames a second may miss what the fastest component does; it needs %g", fps,
                usual);
    lp_recording *recording;
    LP_TRY(lp_recording_create(call->asset, call->scene, fps, &recording, call->error));
    end_recording(call->console);
    call->console->recording = recording;
    return LOPE_OK;
}

static lope_status record(lp_call *call)
{
    if (call->values[0].index)
        return begin_recording(call, call->values[1].number);
    end_recording(call->console);
    return LOPE_OK;
}

static lope_status write_recording(lp_call *call, double seconds)
{
    lp_recording *const recording = call->console->recording;
    const char *const path = call->values[0].text, *const name = call->values[2].text;
    lope_asset *copy;
    LP_TRY(advance(call, seconds, false));
    LP_TRY(lp_recording_store(recording, name, &copy, call->error));
    const lope_status status = lope_asset_save(copy, path, call->error);
    lope_asset_destroy(copy);
    if (status == LOPE_OK)
        lp_say(call, "Wrote %s, with the clip %s: %g s at %g frames a second", path, name,
               lp_recording_seconds(recording), lp_recording_fps(recording));
    return status;
}

/* Before the scene is moved on, since that cannot be taken back. */
static lope_status check_bake(lp_call *call)
{
    const char *const path = call->values[0].text;
    if (!lp_gltf_can_write(path))
        return LP_BAD_ARGUMENT(call->error, "%s: the name must end in .glb or .gltf", path);
    if (lope_asset_find_clip(call->asset, call->values[2].text) != LOPE_NONE)
        return LP_BAD_ARGUMENT(call->error, "a clip is called %s already; give name=ANOTHER",
                               call->values[2].text);
    if (call->console->recording && call->values[3].text)
        return LP_BAD_ARGUMENT(call->error, "a recording's fps is set by record");
    if (!call->console->recording && lp_scene_usual_seconds(call->scene) == 0)
        return LP_BAD_ARGUMENT(call->error, "nothing is animated, so there is nothing to bake");
    return LOPE_OK;
}

static lope_status bake(lp_call *call)
{
    const bool was_recording = call->console->recording;
    double seconds = call->values[1].number;
    LP_TRY(charge_for_asset(call));
    LP_TRY(check_bake(call));
    if (!was_recording) {
        seconds = call->values[1].text ? seconds : lp_scene_usual_seconds(call->scene);
        LP_TRY(begin_recording(call, call->values[3].number));
    }
    const lope_status status = write_recording(call, seconds);
    if (status == LOPE_OK || !was_recording)
        end_recording(call->console);
    return status;
}

#define FPS NUMBER("fps", "", "frames a second", 1, LP_MOST_BAKED_FPS, )

const lp_command lp_scene_commands[] = {
    {"step", "Moves time on, and gives the events that pass", "0.25", step,
     .parameters = {NUMBER("seconds", NULL, NULL, 0, 1e9, )}},
    {"time", "Gives the seconds that have passed", "", .run = tell_time},
    {"scene.open", "Replaces the scene with a file's", "builtin:yard", open_scene,
     .parameters = {OF_TYPE(INPUT, "file", NULL, )}},
    {"scene.add", "Adds a file's model and clips to the scene, under a new node",
     "builtin:human Human 0 0 5", add_model,
     .parameters = {OF_TYPE(INPUT, "file", NULL, ), OF_TYPE(TEXT, "name", "", ), LENGTH("x", "0"),
                    LENGTH("y", "0"), LENGTH("z", "0")}},
    {"save", "Writes the scene, with all that animates it", "yard.glb", save,
     .parameters = {OF_TYPE(OUTPUT, "file", NULL, )}},
    {"record", "Starts keeping what each step does, for bake; or drops it", "on", record,
     .parameters = {OF_TYPE(FLAG, "on", "true", ), FPS}},
    {"bake", "Steps on, and writes the scene with that, and any recording, as a plain clip",
     "baked.glb 2", bake,
     .parameters = {OF_TYPE(OUTPUT, "file", NULL, ), NUMBER("seconds", "", NULL, 0.01, 3600, ),
                    OF_TYPE(TEXT, "name", "Scene", ), FPS}},
    {0},
};
