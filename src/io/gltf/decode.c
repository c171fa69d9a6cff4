#include "io/gltf/decode.h"

/* Even those that lope has no use for, since saving passes them on. */
static void check_accessors(lp_reader *reader)
{
    const lp_field accessors = lp_field_top(reader, "accessors");
    for (int32_t i = 0; i < lp_field_count(accessors); i++)
        lp_accessor_open(reader, i);
}

lope_status lp_asset_decode(lope_asset *asset, lope_error *error)
{
    lp_decoder decoder = {.reader = {asset, error, LOPE_OK},
                          .asset = asset,
                          .arena = &asset->arena,
                          .allocator = lp_arena_allocator(&asset->arena)};
    if (asset->arena.meter) /* The limits are on input, and not on what edits add to it. */
        lp_decode_census(&decoder.reader);
    check_accessors(&decoder.reader);
    lp_decode_materials(&decoder);
    lp_decode_meshes(&decoder);
    lp_decode_nodes(&decoder);
    lp_decode_skins(&decoder);
    lp_decode_surfaces(&decoder);
    lp_decode_animations(&decoder);
    asset->decoded = true;
    if (!reader_ok(&decoder.reader)) /* Leave nothing half made in reach. */
        asset->material_count = asset->image_count = asset->mesh_count = asset->skin_count =
            asset->surface_count = asset->clip_count = 0;
    return decoder.reader.status;
}
