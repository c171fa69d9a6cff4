/* The public way to write a pack. */
#include <math.h>

#include <lope/asset_pack.h>

#include "base/def.h"
#include "io/pack/pack.h"
#include "motion/horse/profile.h"

LP_NO_TAIL_PADDING(lope_asset_pack_def, omit_machines);

void lope_asset_pack_def_init(lope_asset_pack_def *def, size_t size)
{
    const lope_asset_pack_def defaults = {.tolerance = -1, .root_joint = LOPE_NONE};
    def_write(def, size, &defaults, sizeof defaults);
}

static lope_status read_options(const lope_asset *asset, const lope_asset_pack_def *def,
                                lp_pack_options *options, lope_error *error)
{
    *options = (lp_pack_options){.tolerance = def->tolerance,
                                 .chosen = def->clips,
                                 .root_joint = def->root_joint,
                                 .root_motion = def->root_motion,
                                 .omit = {[PART_MESHES] = def->omit_meshes,
                                          [PART_IMAGES] = def->omit_images,
                                          [PART_RIG] = def->omit_rig,
                                          [PART_MACHINES] = def->omit_machines}};
    if (!LP_READ_DEF(lope_asset_rig_def, options->rig, def->rig) && def->rig)
        return LP_UNINITIALISED(error, lope_asset_rig_def);
    if (!isfinite(def->tolerance) || !(options->rig.unit >= 0 && isfinite(options->rig.unit)))
        return LP_BAD_ARGUMENT(error, "the tolerance must be finite, and the unit 0 or more");
    if (def->root_joint < LOPE_NONE ||
        def->root_joint >= lope_skeleton_joint_count(asset->skeleton))
        return LP_BAD_ARGUMENT(error, "root_joint: joint %d does not exist", def->root_joint);
    if ((uint32_t)def->root_motion > LOPE_ROOT_TRAVEL_AND_YAW)
        return LP_BAD_ARGUMENT(error, "root_motion is not a lope_root_motion");
    return LOPE_OK;
}

lope_status lope_asset_save_pack(const lope_asset *asset, const lope_asset_pack_def *def,
                                 const char *path, lope_error *error)
{
    if (!asset || !path)
        return LP_BAD_ARGUMENT(error, "saving needs an asset and a path");
    lope_asset_pack_def full;
    if (!LP_READ_DEF(lope_asset_pack_def, full, def) && def)
        return LP_UNINITIALISED(error, lope_asset_pack_def);
    lp_pack_options options;
    LP_TRY(read_options(asset, &full, &options, error));
    lope_horse_profile profile;
    LP_TRY(lp_horse_profile_read(full.profile, &profile, error));

    lp_pack_extra extras[3];
    options.extras = extras;
    if (full.tuning)
        extras[options.extra_count++] = (lp_pack_extra){LOPE_PACK_TUNING, NULL, full.tuning};
    if (full.moves)
        extras[options.extra_count++] = (lp_pack_extra){LOPE_PACK_MOVES, NULL, full.moves};
    if (full.profile)
        extras[options.extra_count++] = (lp_pack_extra){LOPE_PACK_HORSE_PROFILE, NULL, &profile};
    return lp_pack_save(asset, path, &options, NULL, error);
}
