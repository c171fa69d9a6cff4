/* The model and the clip that a command line names. */
#include <stdlib.h>
#include <string.h>

#include "bvh_options.h"
#include "cli.h"
#include "io/files.h"
#include "limit_options.h"
#include "profile_options.h"
#include "unity_options.h"

lope_status cli_load(const char *path, lope_asset **asset, lope_error *error)
{
    lope_load_def def = cli_load_def();
    def.horse_profile = cli_horse_profile();
    cli_apply_bvh(&def);
    return cli_load_chosen(path, def, asset, error);
}

static const char *nearest_clip(const lope_asset *asset, const char *text)
{
    const char **names = calloc((size_t)asset->clip_count, sizeof *names);
    if (!names)
        return NULL;
    for (int32_t i = 0; i < asset->clip_count; i++)
        names[i] = lope_asset_clip_name(asset, i);
    const char *nearest = lp_nearest(text, names, asset->clip_count);
    free(names);
    return nearest;
}

lope_status cli_find_clip(const lope_asset *asset, const char *text, int32_t *index,
                          lope_error *error)
{
    const char *file = asset->warner.source;
    *index = lope_asset_find_clip(asset, text);
    if (*index != LOPE_NONE)
        return LOPE_OK;
    if (asset->clip_count == 0)
        return LP_BAD_ARGUMENT(error, "%s: no clip '%s': the model has no clips", file, text);
    const bool numbered = *text && !text[strspn(text, "0123456789")];
    const long number = numbered ? strtol(text, NULL, 10) : 0;
    if (numbered && number < asset->clip_count) {
        *index = (int32_t)number;
        return LOPE_OK;
    }
    const char *nearest = numbered ? NULL : nearest_clip(asset, text);
    if (nearest)
        return LP_BAD_ARGUMENT(error, "%s: no clip '%s'; did you mean '%s'?", file, text, nearest);
    return LP_BAD_ARGUMENT(error, "%s: no clip '%s'; 'lope info' lists them, numbered 0 to %d",
                           file, text, asset->clip_count - 1);
}
