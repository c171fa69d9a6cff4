/* Makes .lope packs from assets, and assets from packs. src/pack is what a game loads them with. */
#ifndef LP_IO_PACK_H
#define LP_IO_PACK_H

#include <lope/asset_rig.h>

#include "io/asset.h"
#include "pack/pack.h"

typedef enum lp_pack_part {
    PART_CLIPS,
    PART_MESHES,
    PART_IMAGES,
    PART_RIG,
    PART_MACHINES,
    PACK_PART_COUNT
} lp_pack_part;

/* A tuning, a set of moves or a horse profile. */
typedef struct lp_pack_extra {
    lope_pack_kind kind;
    const char *name;
    const void *thing;
} lp_pack_extra;

typedef struct lp_pack_options {
    /* Metres. 0 keeps every key, and a negative one suits the model's size. */
    float tolerance;
    lope_asset_rig_def rig;
    /* If the asset has been normalised, the rig that it had before, in place of `rig`; or NULL. */
    const lope_rig *earlier_rig;
    const bool *chosen; /* Per clip, or NULL for all. */
    int32_t root_joint; /* For every clip; or LOPE_NONE. */
    lope_root_motion root_motion;
    bool omit[PACK_PART_COUNT];
    /* They come before those of the pack that the asset is from, and replace their namesakes. */
    const lp_pack_extra *extras;
    int32_t extra_count;
    void (*progress)(const char *what, int64_t done, int64_t total); /* Or NULL. */
} lp_pack_options;

lp_pack_options lp_pack_usual_options(void);
/* The asset's typed view must be current, and it hears of all that is dropped.
 * `report`, if not NULL, gets what docs/formats/packs.md describes; the caller owns it. */
lope_status lp_pack_save(const lope_asset *asset, const char *path, const lp_pack_options *options,
                         json_t **report, lope_error *error);

/* Fills an empty asset's document, decodes it, and leaves the pack with it. */
lope_status lp_pack_import(lope_asset *asset, lp_bytes bytes, lope_error *error);
/* Appends one of the pack's clips to the document. Per node, `has_mesh` says if it has morphs. */
lope_status lp_pack_import_clip(lope_asset *asset, const lp_pack_item *item, const bool *has_mesh,
                                lope_error *error);
void lp_pack_import_model(lope_asset *asset, const lope_pack *pack, bool *has_mesh);

/* What the rig of the asset's pack was made from. NULL if there is none, or if edits have changed
 * the skeleton since. */
const lope_rig_def *lp_pack_rig_of(const lope_asset *asset);
/* The first of its kind in the asset's pack, or NULL. */
const void *lp_pack_extra_of(const lope_asset *asset, lope_pack_kind kind);
/* Warns of what the asset's pack holds and a glTF file cannot. */
void lp_pack_warn_of_gltf(const lope_asset *asset);

#endif
