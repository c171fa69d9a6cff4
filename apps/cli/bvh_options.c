#include "bvh_options.h"

#include <string.h>

#include "io/bvh/bvh.h"
#include "io/files.h"

static struct {
    double unit;
    lope_up_axis up;
} chosen;

static bool is_bvh(const char *file)
{
    uint8_t head[32];
    return file && !lp_file_is_special(file) &&
           lp_file_read_part(file, 0, sizeof head, head, NULL) == LOPE_OK &&
           lp_bvh_claims((lp_bytes){head, sizeof head});
}

static const char **model_unit(const struct poptOption *options)
{
    for (; options && options->longName; options++)
        if (strcmp(options->longName, "unit") == 0)
            return options->arg;
    return NULL;
}

static bool read_unit(const cli_call *call, const char *option, const char *text)
{
    return cli_number(call, option, text, 1e-9, 1e3, &chosen.unit);
}

bool cli_choose_bvh(const cli_call *call, const cli_bvh_options *typed, const char *file,
                    const struct poptOption *options)
{
    const char **const unit = model_unit(options);
    if (unit && *unit && is_bvh(file)) {
        if (!read_unit(call, "--unit", *unit))
            return false;
        *unit = NULL;
    }
    int32_t axis = LOPE_NONE;
    if (!cli_choice(call, "--bvh-up", typed->up, lp_up_axis_words, LOPE_UP_MINUS_X, &axis))
        return false;
    chosen.up = axis == LOPE_NONE ? LOPE_UP_GUESS : (lope_up_axis)(LOPE_UP_Y + axis);
    return read_unit(call, "--bvh-unit", typed->unit);
}

void cli_apply_bvh(lope_load_def *def)
{
    def->bvh_unit = (float)chosen.unit;
    def->bvh_up = chosen.up;
}
