/* Writes a model as a pack (<lope/pack.h>), as `lope convert` does. Part of the lope_io library.
 *
 *     lope_asset_pack_def def;
 *     lope_asset_pack_def_init(&def, sizeof def);
 *     def.tolerance = 0.001f;
 *     lope_asset_save_pack(asset, &def, "knight.lope", &error);
 */
#ifndef LOPE_ASSET_PACK_H
#define LOPE_ASSET_PACK_H

#include <lope/asset_rig.h>
#include <lope/pack.h>

typedef struct lope_asset_pack_def {
    size_t size;
    /** Default NULL: the rig that is found, or none if the model is no character. */
    const lope_asset_rig_def *rig;
    /** Per clip: whether to pack it. Default NULL: all. */
    const bool *clips;
    /** Each becomes the first of its kind, with no name. Default NULL. */
    const lope_tuning *tuning;
    const lope_moves *moves;
    const lope_horse_profile *profile;
    /** Metres that a point may stray; 0 keeps every key. Default -1: to suit the model's size. */
    float tolerance;
    /** For every clip, as in lope_clip_def. Default LOPE_NONE. */
    int32_t root_joint;
    lope_root_motion root_motion;
    bool omit_meshes, omit_images, omit_rig, omit_machines;
} lope_asset_pack_def;

LOPE_API void lope_asset_pack_def_init(lope_asset_pack_def *def, size_t size);
/** The asset's warning function hears of what is dropped. On failure, a file already there is
 *  untouched. `def` may be NULL. */
LOPE_API lope_status lope_asset_save_pack(const lope_asset *asset, const lope_asset_pack_def *def,
                                          const char *path, lope_error *error);

#endif
