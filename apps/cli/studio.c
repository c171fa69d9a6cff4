/* lope studio: the window. */
#include "apps/studio/studio.h"

#include "scripting.h"

static bool read_size(const cli_call *call, const char *text, studio_options *options)
{
    int used = 0;
    if (!text || (sscanf(text, "%5dx%5d%n", &options->width, &options->height, &used) == 2 &&
                  !text[used] && options->width >= 640 && options->height >= 400 &&
                  options->width <= 16384 && options->height <= 16384))
        return true;
    cli_usage_error(call, "--size: '%s' is not a size from 640x400 to 16384x16384", text);
    return false;
}

static cli_exit run(cli_call *call)
{
    cli_limits limits = {0};
    studio_options chosen = {0};
    const char *size = NULL, *scale_text = NULL;
    const struct poptOption options[] = {
        {"tuning", 0, POPT_ARG_STRING, &chosen.tuning, 0, "a tuning to start from, and to save to",
         "FILE.json"},
        {"size", 0, POPT_ARG_STRING, &size, 0, "of the window (default: 1280x720, times the scale)",
         "WxH"},
        {"scale", 0, POPT_ARG_STRING, &scale_text, 0,
         "of the panels (default: by the screen's density)", "FACTOR"},
        CLI_LIMIT_OPTIONS(limits, "nowhere"),
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, &chosen.file, 0, 1, &status))
        return status;
    double scale = 0;
    if (!read_size(call, size, &chosen) || !cli_number(call, "--scale", scale_text, 0.5, 4, &scale))
        return EXIT_USAGE;
    chosen.scale = (float)scale;
    lope_console *console;
    lope_error error;
    status = cli_open_console(call, &limits, NULL, &console);
    if (status == EXIT_DONE && studio_show(console, &chosen, &error) != LOPE_OK)
        status = cli_fail(&error);
    lope_console_destroy(console);
    return status;
}

const cli_command cli_studio_command = {
    .name = "studio",
    .usage = "[FILE] [options]",
    .summary = "Open a window to see, drive and tune characters",
    .examples = "lope studio\n"
                "lope studio knight.glb --tuning knight.json",
    .run = run,
    .opens_more = true,
};
