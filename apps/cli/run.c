/* lope run: a Lua script on a scene. */
#include "io/files.h"
#include "scripting.h"

enum {
    LARGEST_SCRIPT = 64 << 20
};

static const char *folder_of(const char *path, lp_arena *arena)
{
    const int64_t length = lp_path_name(path) - path;
    char *const folder = length > 0 ? lp_arena_string(arena, path) : NULL;
    if (folder)
        folder[length > 1 ? length - 1 : 1] = '\0';
    return length > 0 ? folder : ".";
}

static cli_exit run_script(const cli_call *call, cli_limits limits, const char *script,
                           const char *file, lp_arena *arena)
{
    lope_error error;
    lp_bytes text;
    lope_console *console;
    if (lp_file_read(script, arena, &text, &error) != LOPE_OK)
        return cli_fail(&error);
    if (!limits.read_folder && !lp_file_is_special(script))
        limits.read_folder = folder_of(script, arena);
    cli_exit status = cli_open_console(call, &limits, file, &console);
    if (status == EXIT_DONE && lope_console_run_lua(console, script, (const char *)text.data,
                                                    text.size, &error) != LOPE_OK) {
        fflush(stdout);
        status = cli_fail(&error);
    }
    lope_console_destroy(console);
    return status;
}

static cli_exit run(cli_call *call)
{
    cli_limits limits = {0};
    const char *files[2] = {NULL, NULL};
    const struct poptOption options[] = {CLI_LIMIT_OPTIONS(limits, "the script's folder"),
                                         POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, files, 1, 2, &status))
        return status;
    lp_arena arena = lp_arena_make(NULL);
    arena.limit = LARGEST_SCRIPT;
    status = run_script(call, limits, files[0], files[1], &arena);
    lp_arena_release(arena);
    return status;
}

const cli_command cli_run_command = {
    .name = "run",
    .usage = "SCRIPT.lua [FILE] [options]",
    .summary = "Run a Lua script on a scene, in a sandbox",
    .examples = "lope run mod.lua builtin:yard\n"
                "lope run mod.lua tank.glb --allow-write out",
    .run = run,
    .opens_more = true,
};
