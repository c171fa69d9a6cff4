/* What lope itself reads of FBX and COLLADA, before assimp is given them. */
#include "fuzz.h"
#include "io/assimp/assimp.h"
#include "io/assimp/collada.h"
#include "io/assimp/fbx_survey.h"

enum {
    MOST_CLIPS = 4
};

static void read_collada(lp_arena *arena, lp_bytes input)
{
    const lp_bytes text = lp_collada_mend(arena, input);
    int32_t count = 0;
    const lp_collada_clip *const clips =
        text.data ? lp_collada_list_clips(arena, text, &count) : NULL;
    for (int32_t i = 0; !arena->failed && i < mini(count, MOST_CLIPS); i++)
        PROMISE(lp_collada_single_out(arena, text, &clips[i]).size == text.size);
}

static void survey_fbx(lope_asset *asset, lp_bytes input, bool binary)
{
    uint8_t *const bytes = LP_COPY(&asset->arena, uint8_t, input.data, (int64_t)input.size);
    if (!bytes)
        return;
    lope_error error = {0};
    lp_fbx_survey survey;
    if (fuzz_ok(lp_fbx_survey_file(asset, bytes, input.size, binary, &survey, &error), &error))
        PROMISE(survey.unit > 0 && matrix_determinant(&survey.axes) != 0);
    json_decref(survey.spans);
}

void fuzz_fbx(lp_bytes input)
{
    const lope_load_def def = fuzz_load_def();
    lope_asset *asset;
    PROMISE(lp_asset_begin(&def, "model", &asset, NULL) == LOPE_OK);
    const lp_assimp_format format = lp_assimp_format_of(input);
    if (format == FORMAT_COLLADA)
        read_collada(&asset->arena, input);
    else
        survey_fbx(asset, input, format == FORMAT_FBX_BINARY);
    lope_asset_destroy(asset);
}
