/* A developer's console for a scene: typed commands, and Lua in a sandbox. Part of the lope_script
 * library, which also links lope_io. docs/commands/console.md lists the commands.
 *
 *     lope_console_def def;
 *     lope_console_def_init(&def, sizeof def);
 *     def.scene = scene;
 *     def.print = show_in_game;
 *     lope_console_create(&def, &console, &error);
 *
 *     if (lope_console_execute(console, "anim.rotate Fan up 90", &error) != LOPE_OK)
 *         show_in_game(NULL, error.message);
 *     lope_console_run_lua(console, "mod.lua", text, size, &error);
 *
 * The host goes on updating the scene, and should ask for it anew after each command.
 * One thread at a time may use a console.
 */
#ifndef LOPE_CONSOLE_H
#define LOPE_CONSOLE_H

#include <lope/asset_scene.h>

typedef struct lope_console lope_console;

/** Takes one line of UTF-8, without its newline. */
typedef void lope_print_fn(void *user, const char *line);

typedef struct lope_console_def {
    size_t size;
    /** The host's own scene, which must outlive the console. Default NULL: the console keeps its
     *  own, which starts empty. */
    lope_scene *scene;
    /** What the host's scene was made from; clips, machines, saving and baking need it. */
    const lope_asset *asset;
    /** The ground, tuning, moves and profile for the characters that it makes; those must
     *  outlive the characters. Default NULL. */
    const lope_character_def *characters;
    /** Default NULL: nothing is printed. */
    lope_print_fn *print;
    lope_warn_fn *warn;
    /** Passed to `print` and `warn`. */
    void *user;
    /** The folders in or below which scripts may read, and write. Default NULL: nowhere. */
    const char *read_folder, *write_folder;
    /** Bytes that Lua may hold, together with what a script makes the console's own scene take.
     *  Default 256 MiB. */
    size_t memory_limit;
    /** For each script; commands count by their work. Default 200 million. */
    uint64_t instruction_limit;
    /** Seconds for each script, since one instruction can be slow. Default 60. */
    float time_limit;
    /** Lets typed commands, but never Lua, use any file. Default false: only as scripts may. */
    bool trust_commands;
    uint8_t reserved[3]; /**< Leave as it is. */
    /** Gives its limits, and nothing else, to each model that is opened. Default NULL. */
    const lope_load_def *load_limits;
} lope_console_def;

LOPE_API void lope_console_def_init(lope_console_def *def, size_t size);
LOPE_API lope_status lope_console_create(const lope_console_def *def, lope_console **console,
                                         lope_error *error);
/** What it added to a host's scene stays there. */
LOPE_API void lope_console_destroy(lope_console *console);

/** Makes any file that lope reads the console's own scene, and forgets what could be undone.
 *  On failure the scene stays as it was. */
LOPE_API lope_status lope_console_open(lope_console *console, const char *path, lope_error *error);
/** These last until the next command or script. The asset may be NULL. */
LOPE_API lope_scene *lope_console_scene(lope_console *console);
LOPE_API const lope_asset *lope_console_asset(const lope_console *console);

/** Runs one line. A command that is refused changes nothing. */
LOPE_API lope_status lope_console_execute(lope_console *console, const char *line,
                                          lope_error *error);
/** Runs Lua source; an error gives `name` and the line. Globals last from one script to the next,
 *  unless one passes a limit, which gives LOPE_ERROR_MEMORY. */
LOPE_API lope_status lope_console_run_lua(lope_console *console, const char *name, const char *text,
                                          size_t size, lope_error *error);
/** Gives `offer` each way to finish the last word of `line`, quoted as need be, and returns the
 *  offset of that word, which an offer replaces. */
LOPE_API size_t lope_console_complete(lope_console *console, const char *line, lope_print_fn *offer,
                                      void *user);

#endif
