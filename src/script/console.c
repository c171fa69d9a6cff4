/* A console's life. */
#include "script/console.h"

#include <stdlib.h>

#include "base/def.h"

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the size of the pointer is what is meant. */
LP_NO_TAIL_PADDING(lope_console_def, load_limits);

void lope_console_def_init(lope_console_def *def, size_t size)
{
    const lope_console_def defaults = {
        .memory_limit = (size_t)256 << 20, .instruction_limit = 200000000, .time_limit = 60};
    def_write(def, size, &defaults, sizeof defaults);
}

lope_character_def lp_console_characters(const lope_console *console)
{
    lope_character_def def = console->characters;
    /* A host's scene outlives the console's own moves. */
    def.moves = def.moves == console->usual_moves ? NULL : def.moves;
    return def;
}

lope_status lp_world_make(const lope_console *console, lope_asset *asset, lp_console_world *world,
                          lope_error *error)
{
    *world = (lp_console_world){NULL, asset, asset};
    const lope_character_def characters = lp_console_characters(console);
    const lope_status status = lp_scene_load(asset, &characters, &world->scene, error);
    if (status != LOPE_OK) {
        lope_asset_destroy(asset);
        *world = (lp_console_world){0};
    }
    return status;
}

static lope_status load(lope_console *console, const char *path, lope_asset **asset,
                        lope_error *error)
{
    static const char empty[] = "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{}]}";
    const lope_allocator allocator = lp_budget_allocator(&console->budget);
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    if (path)
        lp_limits_store(&console->load_limits, &def);
    def.allocator = &allocator;
    def.warn = console->def.warn;
    def.user = console->def.user;
    def.horse_profile = console->characters.profile;
    return path ? lope_asset_load_file(path, &def, asset, error)
                : lope_asset_load_memory(empty, sizeof empty - 1, &def, asset, error);
}

lope_status lp_console_load(lope_console *console, const char *path, lope_asset **asset,
                            lope_error *error)
{
    return path ? load(console, path, asset, error) : LP_BAD_ARGUMENT(error, "the path is NULL");
}

static lope_status fill(lope_console *console, const lope_console_def *def, lope_error *error)
{
    console->def = *def;
    console->def.read_folder = lp_arena_string(&console->arena, def->read_folder);
    console->def.write_folder = lp_arena_string(&console->arena, def->write_folder);
    console->budget.limits = &console->def;
    console->history.command = "";
    console->world = (lp_console_world){def->scene, def->asset, NULL};
    if (console->arena.failed)
        return LP_NO_MEMORY(error);
    if (!LP_READ_DEF(lope_character_def, console->characters, def->characters) && def->characters)
        return LP_UNINITIALISED(error, lope_character_def);
    lope_load_def loading;
    if (!LP_READ_DEF(lope_load_def, loading, def->load_limits) && def->load_limits)
        return LP_UNINITIALISED(error, lope_load_def);
    console->load_limits = lp_limits_of(&loading);
    LP_TRY(lope_moves_create(NULL, &console->usual_moves, error));
    if (!console->characters.moves)
        console->characters.moves = console->usual_moves;
    console->characters.mount = (lope_driver_id){0};
    console->characters.rig = NULL;
    LP_TRY(lp_settings_start(console, error));
    if (def->scene)
        return LOPE_OK;
    lope_asset *asset;
    LP_TRY(load(console, NULL, &asset, error));
    return lp_world_make(console, asset, &console->world, error);
}

lope_status lope_console_create(const lope_console_def *def, lope_console **console,
                                lope_error *error)
{
    lope_console_def full;
    *console = NULL;
    if (!LP_READ_DEF(lope_console_def, full, def))
        return LP_UNINITIALISED(error, lope_console_def);
    if (full.asset && (!full.scene || full.scene->skeleton != full.asset->skeleton))
        return LP_BAD_ARGUMENT(error, "asset: it must come with a scene that was made from it");
    if (!(full.time_limit > 0))
        return LP_BAD_ARGUMENT(error, "time_limit: it must be above 0");
    lope_console *const made = lp_owner_create(NULL, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    if (status == LOPE_OK)
        *console = made;
    else
        lope_console_destroy(made);
    return status;
}

static void leave_world(lope_console *console)
{
    lp_recording_destroy(console->recording);
    console->recording = NULL;
    lp_history_clear(console);
    lp_world_destroy(console->world);
}

void lope_console_destroy(lope_console *console)
{
    if (!console)
        return;
    lp_lua_close(console);
    leave_world(console);
    lope_moves_destroy(console->usual_moves);
    lope_tuning_destroy(console->tuning);
    lp_owner_destroy(console);
}

lope_status lope_console_open(lope_console *console, const char *path, lope_error *error)
{
    lope_asset *asset;
    lp_console_world world;
    LP_TRY(lp_console_load(console, path, &asset, error));
    LP_TRY(lp_world_make(console, asset, &world, error));
    leave_world(console);
    console->world = world;
    console->world_changes++;
    return LOPE_OK;
}

lope_scene *lope_console_scene(lope_console *console)
{
    return console->world.scene;
}

const lope_asset *lope_console_asset(const lope_console *console)
{
    return console->world.asset;
}

bool lp_console_print(const lope_console *console, const char *text)
{
    char *const copy = console->def.print ? strdup(text) : NULL;
    if (!copy)
        return !console->def.print;
    for (char *line = copy, *end; line; line = end ? end + 1 : NULL) {
        end = strchr(line, '\n');
        if (end)
            *end = '\0';
        console->def.print(console->def.user, line);
    }
    free(copy);
    return true;
}

lope_status lope_console_run_lua(lope_console *console, const char *name, const char *text,
                                 size_t size, lope_error *error)
{
    if (!text && size > 0)
        return LP_BAD_ARGUMENT(error, "the text is NULL");
    return lp_lua_run(console, name ? name : "script",
                      (lp_bytes){(const uint8_t *)(text ? text : ""), size}, false, error);
}
