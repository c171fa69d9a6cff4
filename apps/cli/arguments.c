/* A command's arguments: reading them, explaining them and refusing them. */
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/vector.h"
#include "bvh_options.h"
#include "cli.h"
#include "io/files.h"
#include "limit_options.h"
#include "profile_options.h"
#include "unity_options.h"

struct cli_call {
    const cli_command *command;
    const char **words; /* The program's name first, as popt expects. */
    int32_t word_count;
    lp_arena arena;
    cli_option_fn *take_option; /* Stands in for the help, if it is set. */
};

/* What poptGetNextOpt returns: KEY_TEXT + i is the command's option i. */
enum {
    KEY_HELP = 1 << 16,
    KEY_TEXT
};

static cli_exit out_of_memory(void)
{
    return cli_fail(&(lope_error){LOPE_ERROR_MEMORY, "out of memory"});
}

static cli_exit call_command(const cli_command *command, int32_t count,
                             const char *const *arguments, cli_option_fn *take_option)
{
    cli_call call = {command, NULL, count + 1, lp_arena_make(NULL), take_option};
    call.words = LP_NEW(&call.arena, const char *, count + 2);
    if (!call.words)
        return out_of_memory();
    char program[64];
    snprintf(program, sizeof program, "lope %s", command->name);
    call.words[0] = program;
    memcpy(call.words + 1, arguments, (size_t)count * sizeof *arguments);
    const cli_exit status = command->run(&call);
    lp_arena_release(call.arena);
    return status;
}

cli_exit cli_run(const cli_command *command, int32_t count, const char *const *arguments)
{
    return call_command(command, count, arguments, NULL);
}

cli_exit cli_each_option(const cli_command *command, cli_option_fn *take)
{
    return call_command(command, 1, (const char *const[]){"--help"}, take);
}

cli_exit cli_usage_error(const cli_call *call, const char *format, ...)
{
    lope_error error = {LOPE_ERROR_ARGUMENT, ""};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    cli_fail(&error);
    if (call)
        fprintf(stderr, "Usage: %s %s\n", call->words[0], call->command->usage);
    fprintf(stderr, "Try '%s --help'.\n", call ? call->words[0] : "lope");
    return EXIT_USAGE;
}

static int32_t option_count(const struct poptOption *options)
{
    int32_t count = 0;
    while (options && (options[count].longName || options[count].shortName || options[count].arg))
        count++;
    return count;
}

static bool takes_text(const struct poptOption *option)
{
    const uint32_t kind = option->argInfo & POPT_ARG_MASK;
    return option->arg && (kind == POPT_ARG_STRING || kind == POPT_ARG_ARGV);
}

/* Adds --help. Text comes back through store_text, since popt leaks a repeated option's. */
static struct poptOption *make_table(cli_call *call, const struct poptOption *options)
{
    const int32_t count = option_count(options);
    struct poptOption *table = LP_NEW(&call->arena, struct poptOption, count + 2);
    if (!table)
        return NULL;
    for (int32_t i = 0; i < count; i++) {
        table[i] = options[i];
        if (!takes_text(&options[i]))
            continue;
        table[i].argInfo = (options[i].argInfo & ~POPT_ARG_MASK) | POPT_ARG_STRING;
        table[i].arg = NULL;
        table[i].val = KEY_TEXT + i;
    }
    table[count] =
        (struct poptOption){"help", 'h', POPT_ARG_NONE, NULL, KEY_HELP, "show this help", NULL};
    return table;
}

/* Takes `text`, which popt allocated. */
static void store_text(cli_call *call, const struct poptOption *option, char *text)
{
    const char *kept = lp_arena_string(&call->arena, text);
    call->arena.failed |= !text;
    free(text);
    if ((option->argInfo & POPT_ARG_MASK) == POPT_ARG_STRING) {
        *(const char **)option->arg = kept;
        return;
    }
    const char ***list = option->arg;
    if (!*list)
        *list = LP_NEW(&call->arena, const char *, call->word_count);
    const char **end = *list;
    while (end && *end)
        end++;
    if (end)
        *end = kept;
}

static cli_exit print_help(const cli_command *command, poptContext context)
{
    printf("%s\n\n", command->summary);
    poptSetOtherOptionHelp(context, command->usage);
    poptPrintHelp(context, stdout, 0);
    puts("\nExamples:");
    for (const char *line = command->examples; *line; line += *line == '\n') {
        const size_t length = strcspn(line, "\n");
        printf("  %.*s\n", (int)length, line);
        line += length;
    }
    return EXIT_DONE;
}

/* make_table has hidden which options are lists, so it gives only --help. */
static cli_exit list_options(const cli_call *call, const struct poptOption *options,
                             const struct poptOption *table)
{
    const int32_t count = option_count(options);
    for (int32_t i = 0; i <= count; i++)
        call->take_option(call->command, i < count ? &options[i] : &table[i]);
    return EXIT_DONE;
}

static const char *nearest_option(cli_call *call, const struct poptOption *table, const char *word)
{
    const int32_t count = option_count(table);
    const char **names = LP_NEW(&call->arena, const char *, count);
    char *name = lp_arena_string(&call->arena, word + strspn(word, "-"));
    if (!names || !name)
        return NULL;
    name[strcspn(name, "=")] = '\0';
    for (int32_t i = 0; i < count; i++)
        names[i] = table[i].longName;
    return lp_nearest(name, names, count);
}

static cli_exit refuse_option(cli_call *call, const struct poptOption *table, const char *word,
                              int fault)
{
    if (fault == POPT_ERROR_NOARG)
        return cli_usage_error(call, "%s needs a value", word);
    if (fault != POPT_ERROR_BADOPT)
        return cli_usage_error(call, "%s: %s", word, poptStrerror(fault));
    const char *nearest = nearest_option(call, table, word);
    if (nearest)
        return cli_usage_error(call, "unknown option '%s'; did you mean '--%s'?", word, nearest);
    return cli_usage_error(call, "unknown option '%s'", word);
}

static cli_exit read_files(cli_call *call, poptContext context, const char **files, int32_t least,
                           int32_t most)
{
    int32_t count = 0;
    for (const char *word; (word = poptGetArg(context));) {
        if (count == most)
            return cli_usage_error(call, "unexpected argument '%s'", word);
        files[count++] = lp_arena_string(&call->arena, word);
    }
    if (count < least)
        return cli_usage_error(call, "a FILE is missing: name a model, or try builtin:human");
    return call->arena.failed ? out_of_memory() : EXIT_DONE;
}

static bool parse(cli_call *call, const struct poptOption *options, const char **files,
                  int32_t least, int32_t most, cli_exit *status)
{
    const struct poptOption *table = make_table(call, options);
    errno = 0; /* Nothing else shows that popt has no room for the FILEs. */
    poptContext context =
        table ? poptGetContext(NULL, call->word_count, call->words, table, POPT_CONTEXT_NO_EXEC)
              : NULL;
    if (!context || errno == ENOMEM) {
        poptFreeContext(context);
        *status = out_of_memory();
        return false;
    }
    int key;
    while ((key = poptGetNextOpt(context)) >= 0 && key != KEY_HELP)
        if (key >= KEY_TEXT)
            store_text(call, &options[key - KEY_TEXT], poptGetOptArg(context));
    if (call->take_option)
        *status = list_options(call, options, table);
    else if (key == KEY_HELP)
        *status = print_help(call->command, context);
    else if (key < -1)
        *status = refuse_option(call, table, poptBadOption(context, POPT_BADOPTION_NOALIAS), key);
    else
        *status = read_files(call, context, files, least, most);
    poptFreeContext(context);
    return key != KEY_HELP && *status == EXIT_DONE;
}

bool cli_parse(cli_call *call, const struct poptOption *options, const char **files, int32_t least,
               int32_t most, cli_exit *status)
{
    if (least == 0 && !call->command->opens_more)
        return parse(call, options, files, least, most, status);
    cli_profile_options typed = {0};
    cli_unity_options unity = {0};
    cli_bvh_options bvh = {0};
    const char **limits = NULL;
    const struct poptOption shared[] = {CLI_UNITY_OPTIONS(&unity), CLI_BVH_OPTIONS(&bvh),
                                        CLI_PROFILE_OPTIONS(&typed), CLI_LOAD_LIMIT_OPTION(&limits),
                                        POPT_TABLEEND};
    const int32_t count = option_count(options);
    struct poptOption *all = LP_NEW(&call->arena, struct poptOption, count + LP_COUNT(shared));
    if (!all) {
        *status = out_of_memory();
        return false;
    }
    for (int32_t i = 0; i < count + LP_COUNT(shared); i++)
        all[i] = i < count ? options[i] : shared[i - count];
    if (!parse(call, all, files, least, most, status))
        return false;
    if (!cli_choose_unity(call, &unity, files[0]) || !cli_choose_limits(call, limits) ||
        !cli_choose_bvh(call, &bvh, files[0], options)) {
        *status = EXIT_USAGE;
        return false;
    }
    *status = cli_choose_profile(call, &typed, call->command->name,
                                 call->command->opens_more ? "builtin:horse" : files[0]);
    return *status == EXIT_DONE;
}

/* Callers may name an option with or without its dashes. */
static const char *dashes(const char *option)
{
    return option[0] == '-' ? "" : "--";
}

bool cli_number(const cli_call *call, const char *option, const char *text, double low, double high,
                double *value)
{
    if (!text)
        return true;
    double number;
    if (!lp_number_parse(text, &number)) {
        cli_usage_error(call, "%s%s: '%s' is not a number%s", dashes(option), option, text,
                        lp_number_advice(text));
        return false;
    }
    if (number < low || number > high) {
        cli_usage_error(call, "%s%s: %s is out of range; give %g to %g", dashes(option), option,
                        text, low, high);
        return false;
    }
    *value = number;
    return true;
}

bool cli_choice(const cli_call *call, const char *option, const char *text,
                const char *const *choices, int32_t count, int32_t *index)
{
    if (!text)
        return true;
    char list[512] = "";
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(text, choices[i]) == 0) {
            *index = i;
            return true;
        }
        const size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : "", choices[i]);
    }
    const char *nearest = lp_nearest(text, choices, count);
    if (nearest)
        cli_usage_error(call, "%s%s: '%s' is not one of %s; did you mean '%s'?", dashes(option),
                        option, text, list, nearest);
    else
        cli_usage_error(call, "%s%s: '%s' is not one of %s", dashes(option), option, text, list);
    return false;
}
