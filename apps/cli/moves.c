/* lope moves: an animal's gaits and actions, listed or written out. */
#include <lope/moves_file.h>

#include "cli.h"
#include "motion/horse/moves.h"

static void list(const lope_moves *moves)
{
    printf("%-24s %4s %7s %8s %5s\n", "gait", "legs", "m/s", "stride s", "duty");
    for (int32_t i = 0; i < moves->gait_count; i++) {
        const lope_gait_def *const gait = &moves->gaits[i]->def;
        if (gait->leg_count == 0)
            printf("%-24s %4s %7s %8.3g\n", gait->name, "any", "0", (double)gait->stride_time);
        else
            printf("%-24s %4d %7.3g %8.3g %5.2f%s\n", gait->name, gait->leg_count,
                   (double)gait->speed, (double)gait->stride_time, (double)gait->duty,
                   gait->leads ? "  on either lead" : "");
    }
    printf("\n%-24s %s\n", "action", "seconds");
    for (int32_t i = 0; i < moves->action_count; i++) {
        const lp_action_table *const action = moves->actions[i];
        if (i == LOPE_ACTION_JUMP)
            printf("%-24s %7s\n", action->def.name, "varies");
        else
            printf("%-24s %7.3g%s\n", action->def.name, (double)action->duration,
                   action->def.halts ? "  from a halt" : "");
    }
}

static cli_exit run(cli_call *call)
{
    const char *path = NULL, *output = NULL;
    const struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &output, 0, "write them all as a moves file", "OUT.json"},
        POPT_TABLEEND};
    cli_exit parsed;
    if (!cli_parse(call, options, &path, 0, 1, &parsed))
        return parsed;

    lope_error error;
    lope_moves *moves;
    lope_status status = lope_moves_create(NULL, &moves, &error);
    if (status == LOPE_OK && path)
        status = lope_moves_load_file(moves, path, &error);
    if (status == LOPE_OK && output)
        status = lope_moves_save(moves, output, &error);
    else if (status == LOPE_OK)
        list(moves);
    lope_moves_destroy(moves);
    return status == LOPE_OK ? cli_flush() : cli_fail(&error);
}

const cli_command cli_moves_command = {
    .name = "moves",
    .usage = "[FILE.json] [-o OUT.json]",
    .summary = "List an animal's gaits and actions, or write them to a file",
    .examples = "lope moves\n"
                "lope moves -o all.json\n"
                "lope moves bow.json",
    .run = run,
};
