#include "io/builtin/builtin.h"

#include <string.h>

#include "io/builtin/course.h"
#include "io/builtin/horse.h"
#include "io/builtin/yard.h"
#include "io/files.h"

enum {
    HUMAN,
    HORSE,
    YARD,
    COURSE
};

static const char *const names[] = {[HUMAN] = "builtin:human",
                                    [HORSE] = "builtin:horse",
                                    [YARD] = "builtin:yard",
                                    [COURSE] = "builtin:course"};

static lope_status build(int32_t index, const lope_load_def *def, lope_asset **asset,
                         lope_error *error)
{
    LP_TRY(lp_asset_begin(def, names[index], asset, error));
    lope_status status = index == YARD     ? lp_yard_write(*asset, error)
                         : index == COURSE ? lp_course_write(*asset, error)
                         : index == HORSE
                             ? lp_horse_write(def ? def->horse_profile : NULL, *asset, error)
                             : lp_figure_write(&lp_human, *asset, error);
    if (status == LOPE_OK)
        status = lp_asset_decode(*asset, error);
    if (status != LOPE_OK) {
        lope_asset_destroy(*asset);
        *asset = NULL;
    }
    return status;
}

lope_status lp_builtin_load(const char *name, const lope_load_def *def, lope_asset **asset,
                            lope_error *error)
{
    *asset = NULL;
    for (int32_t i = 0; i < LP_COUNT(names); i++)
        if (strcmp(name, names[i]) == 0)
            return build(i, def, asset, error);
    const char *nearest = lp_nearest(name, names, LP_COUNT(names));
    return LP_FAIL(error, LOPE_ERROR_FILE, "%s: no such built-in model; did you mean '%s'?", name,
                   nearest ? nearest : names[0]);
}
