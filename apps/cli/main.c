/* Finds the command, and answers --help and --version. */
#include <string.h>

#include "base/vector.h"
#include "cli.h"
#include "io/files.h"
#include "manual.h"

/* cli.cmake lists the commands that this build has. */
#define COMMAND(name) extern const cli_command cli_##name##_command;
#include "commands.inc"
#undef COMMAND

static const cli_command *const commands[] = {
#define COMMAND(name) &cli_##name##_command,
#include "commands.inc"
#undef COMMAND
};

static const char introduction[] =
    "Animates rigged characters. FILE is glTF, VRM, FBX, COLLADA, BVH, a .lope pack,\n"
    "or a Unity bundle, asset or project. With no file of your own, try\n"
    "builtin:human, builtin:horse or builtin:yard.\n";

static void print_overview(FILE *stream)
{
    fprintf(stream, "Usage: lope COMMAND FILE [options]\n%s\nCommands:\n", introduction);
    for (int32_t i = 0; i < LP_COUNT(commands); i++)
        fprintf(stream, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nExamples:\n", stream);
    for (int32_t i = 0; i < LP_COUNT(commands); i++)
        fprintf(stream, "  %.*s\n", (int)strcspn(commands[i]->examples, "\n"),
                commands[i]->examples);
    fputs("\n'lope COMMAND --help' shows a command's options; 'lope --version' the version.\n"
          "'lope --man' prints the man page; 'lope --completion SHELL' a script for Tab.\n",
          stream);
}

static cli_exit refuse_command(const char *word)
{
    if (strcmp(word, "render") == 0)
        return cli_fail(&(lope_error){LOPE_ERROR_UNSUPPORTED,
                                      "this build cannot render; configure with -DLOPE_RENDER=ON"});
    if (strcmp(word, "studio") == 0)
        return cli_fail(&(lope_error){LOPE_ERROR_UNSUPPORTED,
                                      "this build has no studio; configure with "
                                      "LOPE_STUDIO, LOPE_RENDER and LOPE_SCRIPT on"});
    if (strcmp(word, "console") == 0 || strcmp(word, "run") == 0)
        return cli_fail(&(lope_error){
            LOPE_ERROR_UNSUPPORTED, "this build has no console; configure with -DLOPE_SCRIPT=ON"});
    const char *names[LP_COUNT(commands) + 2] = {"--help", "--version"};
    for (int32_t i = 0; i < LP_COUNT(commands); i++)
        names[i + 2] = commands[i]->name;
    const char *nearest = lp_nearest(word, names, LP_COUNT(names));
    if (nearest)
        return cli_usage_error(NULL, "unknown command '%s'; did you mean '%s'?", word, nearest);
    return cli_usage_error(NULL, "unknown command '%s'", word);
}

static cli_exit run_command(const char *word, int32_t count, const char *const *arguments)
{
    for (int32_t i = 0; i < LP_COUNT(commands); i++)
        if (strcmp(word, commands[i]->name) == 0)
            return cli_run(commands[i], count, arguments);
    return refuse_command(word);
}

static cli_exit dispatch(int32_t count, const char *const *words)
{
    if (count < 1) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("lope %s\n", lope_version());
        return EXIT_DONE;
    }
    const cli_commands all = {commands, LP_COUNT(commands)};
    if (strcmp(words[0], "--man") == 0)
        return cli_print_man_page(all, introduction);
    if (strcmp(words[0], "--completion") == 0)
        return cli_print_completion(all, count > 1 ? words[1] : NULL);
    if (strcmp(words[0], "--help") != 0 && strcmp(words[0], "-h") != 0 &&
        strcmp(words[0], "help") != 0)
        return run_command(words[0], count - 1, words + 1);
    if (count > 1)
        return run_command(words[1], 1, (const char *const[]){"--help"});
    print_overview(stdout);
    return EXIT_DONE;
}

static int run_program(int argc, char **argv)
{
    const cli_exit status = dispatch(argc - 1, (const char *const *)argv + 1);
    return (int)(status == EXIT_DONE ? cli_flush() : status);
}

int main(int argc, char **argv)
{
    return lp_system_run_program(argc, argv, run_program);
}
