#include "scripting.h"

#include <math.h>

#include "io/folders.h"
#include "limit_options.h"
#include "profile_options.h"

static const double mebibyte = 1 << 20;

static void print_line(void *user, const char *line)
{
    (void)user;
    cli_print_line(line);
}

static bool is_folder(const cli_call *call, const char *option, const char *path)
{
    if (!path || lp_file_is_folder(path))
        return true;
    cli_usage_error(call, "%s '%s': there is no such folder", option, path);
    return false;
}

cli_exit cli_open_console(const cli_call *call, const cli_limits *limits, const char *file,
                          lope_console **console)
{
    lope_console_def def;
    lope_console_def_init(&def, sizeof def);
    double memory = (double)def.memory_limit / mebibyte;
    double instructions = (double)def.instruction_limit, seconds = def.time_limit;
    *console = NULL;
    if (!cli_number(call, "--max-memory", limits->memory, 1, 1e6, &memory) ||
        !cli_number(call, "--max-instructions", limits->instructions, 1, 1e15, &instructions) ||
        !cli_number(call, "--max-seconds", limits->seconds, 1e-3, 1e9, &seconds) ||
        !is_folder(call, "--allow-read", limits->read_folder) ||
        !is_folder(call, "--allow-write", limits->write_folder))
        return EXIT_USAGE;
    lope_character_def characters;
    lope_character_def_init(&characters, sizeof characters);
    characters.profile = cli_horse_profile();
    def.characters = &characters;
    const lope_load_def loading = cli_load_def();
    def.load_limits = &loading;
    def.print = print_line;
    def.warn = cli_warn;
    def.read_folder = limits->read_folder;
    def.write_folder = limits->write_folder;
    def.memory_limit = (size_t)fmin(memory * mebibyte, (double)(SIZE_MAX / 2));
    def.instruction_limit = (uint64_t)instructions;
    def.time_limit = (float)seconds;
    def.trust_commands = true;
    lope_error error;
    if (lope_console_create(&def, console, &error) == LOPE_OK &&
        (!file || lope_console_open(*console, file, &error) == LOPE_OK))
        return EXIT_DONE;
    lope_console_destroy(*console);
    *console = NULL;
    return cli_fail(&error);
}
