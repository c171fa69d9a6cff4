#include <stdio.h>

#include <lope/tuning_file.h>

#include "base/trig.h"
#include "cli.h"

static void list(const lope_tuning *tuning)
{
    printf("%-34s %7s  %-15s %s\n", "parameter", "value", "range", "effect");
    for (int32_t i = 0; i < lope_tuning_parameter_count(); i++) {
        const lope_parameter *const parameter = lope_tuning_parameter(i);
        const double unit = parameter->angle ? LP_DEGREE : 1;
        char range[48];
        snprintf(range, sizeof range, "%.4g to %.4g%s", parameter->low / unit,
                 parameter->high / unit, parameter->angle ? " deg" : "");
        printf("%-34s %7.5g  %-15s %s\n", parameter->name, lope_tuning_get(tuning, i) / unit, range,
               parameter->help);
    }
}

static cli_exit run(cli_call *call)
{
    const char *path = NULL, *output = NULL;
    const struct poptOption options[] = {{"output", 'o', POPT_ARG_STRING, &output, 0,
                                          "write every value as a tuning file", "OUT.json"},
                                         POPT_TABLEEND};
    cli_exit parsed;
    if (!cli_parse(call, options, &path, 0, 1, &parsed))
        return parsed;

    lope_error error;
    lope_tuning *tuning;
    lope_status status = lope_tuning_create(NULL, &tuning, &error);
    if (status == LOPE_OK && path)
        status = lope_tuning_load_file(tuning, path, &error);
    if (status == LOPE_OK && output)
        status = lope_tuning_save(tuning, output, &error);
    else if (status == LOPE_OK)
        list(tuning);
    lope_tuning_destroy(tuning);
    return status == LOPE_OK ? EXIT_DONE : cli_fail(&error);
}

const cli_command cli_tuning_command = {
    .name = "tuning",
    .usage = "[FILE.json] [-o OUT.json]",
    .summary = "List the numbers that shape the gaits, or write them to a file",
    .examples = "lope tuning\n"
                "lope tuning -o mine.json\n"
                "lope tuning bouncy.json -o complete.json",
    .run = run,
};
