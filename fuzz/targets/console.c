/* Typed lines or, if the input starts with "--", a Lua script. Both are held to the temporary
 * folder, which has the scene as doll.lope, and horse.gltf. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "script/console.h"

enum {
    MOST_LINES = 20
};

static lope_console *open_console(void)
{
    const lope_load_def limits = fuzz_load_def();
    lope_console_def def;
    lope_console_def_init(&def, sizeof def);
    def.load_limits = &limits;
    def.print = fuzz_read_line;
    def.warn = fuzz_hear;
    def.read_folder = def.write_folder = fuzz_folder();
    def.memory_limit = FUZZ_MEMORY_LIMIT;
    def.instruction_limit = 1500000;
    def.time_limit = 1e6f; /* So that a run does not depend on the clock. */
    lope_console *console;
    PROMISE(lope_console_create(&def, &console, NULL) == LOPE_OK);
    return console;
}

/* The fence does not see into Lua's own library, so no input runs unless all that could reach a
 * file or a program from there is gone. */
static void check_sandbox(void)
{
    static const char script[] =
        "assert(not (io or os or package or debug or require or dofile or loadfile))";
    static bool checked;
    if (checked)
        return;
    lope_console *const console = open_console();
    PROMISE(lope_console_run_lua(console, NULL, script, sizeof script - 1, NULL) == LOPE_OK);
    lope_console_destroy(console);
    checked = true;
}

/* A person may ask for hours of work, so a line that is not a script gets a script's budget. */
static void type_line(lope_console *console, const char *line)
{
    if (strncmp(line, "lua ", 4) != 0 && strncmp(line, "run ", 4) != 0)
        lp_budget_start(&console->budget);
    lope_error error = {0};
    if (!fuzz_ok(lope_console_execute(console, line, &error), &error))
        PROMISE(lope_console_complete(console, line, fuzz_read_line, NULL) <= strlen(line));
    lp_budget_stop(&console->budget);
}

static void type_lines(lope_console *console, lp_bytes input)
{
    char *const text = strndup((const char *)input.data, input.size), *rest = text;
    for (int32_t i = 0; i < MOST_LINES && rest; i++)
        type_line(console, strsep(&rest, "\n"));
    free(text);
}

void fuzz_console(lp_bytes input)
{
    check_sandbox();
    fuzz_put("horse.gltf", fuzz_horse());
    fuzz_put("doll.lope", fuzz_doll());
    lope_console *const console = open_console();
    lope_error error = {0};
    PROMISE(lope_console_open(console, fuzz_path("doll.lope"), NULL) == LOPE_OK);
    if (input.size >= 2 && memcmp(input.data, "--", 2) == 0)
        fuzz_ok(lope_console_run_lua(console, NULL, (const char *)input.data, input.size, &error),
                &error);
    else
        type_lines(console, input);
    PROMISE(lope_scene_update(lope_console_scene(console), 0.1) == LOPE_OK);
    lope_console_destroy(console);
}
