/* The caller's side of reading: the parcel, its pictures, and then metres. */
#include <string.h>

#include "io/assimp/parcel.h"
#include "io/edit.h"
#include "io/normalise.h"
#include "io/scratch.h"
#include "io/text.h"

static lope_status fetch(lp_parcel *parcel, lp_bytes bytes, const lp_origin *origin,
                         lope_error *error)
{
#ifdef LP_HAVE_ASSIMP
    LP_TRY(lp_parcel_fetch(parcel, bytes, error));
    return lp_parcel_attach_pictures(parcel, origin, error);
#else
    (void)parcel, (void)bytes, (void)origin;
    return LP_FAIL(
        error, LOPE_ERROR_UNSUPPORTED,
        "this build of lope cannot read FBX or COLLADA; build it with LOPE_ASSIMP=ON, or "
        "export the model as glTF");
#endif
}

lope_status lp_assimp_read_as_is(lope_asset *asset, lp_bytes bytes, const lp_origin *origin,
                                 lp_assimp_facts *facts, lope_error *error)
{
    lp_parcel parcel = {.asset = asset, .as_is = true};
    LP_TRY(fetch(&parcel, bytes, origin, error));
    *facts = parcel.facts;
    return lp_asset_decode(asset, error);
}

/* Every clip from Mixamo has the same name, and its file has the real one. */
static void name_clips(lope_asset *asset, const char *stem)
{
    const json_t *const clips = json_object_get(asset->document.json, "animations");
    int32_t renamed = 0;
    for (size_t i = 0; i < json_array_size(clips); i++) {
        json_t *const clip = json_array_get(clips, i);
        const char *const name = json_string_value(json_object_get(clip, "name"));
        if (name && *name && strcmp(name, "mixamo.com") != 0)
            continue;
        lp_edit_set(asset, clip, "name",
                    ++renamed > 1 ? json_sprintf("%s (%d)", stem, renamed) : json_string(stem));
    }
}

lope_status lp_assimp_read(lope_asset *asset, lp_bytes bytes, const lp_origin *origin,
                           lope_error *error)
{
    lp_parcel parcel = {.asset = asset};
    LP_TRY(fetch(&parcel, bytes, origin, error));
    const char *const stem =
        lp_text_clean(&asset->arena, lp_path_stem(&asset->arena, asset->warner.source));
    name_clips(asset, stem);
    if (parcel.skin_spans_roots)
        lp_edit_join_roots(asset, stem);
    LP_TRY(lp_asset_decode(asset, error));
    /* A scale that has to stay is no loss here. */
    const lp_warner warner = asset->warner;
    asset->warner.warn = NULL;
    const lope_status status =
        lp_asset_normalise(asset, parcel.facts.unit, (lope_vec3){0, 0, 1}, error);
    asset->warner = warner;
    return status;
}
