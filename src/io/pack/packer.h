/* The steps that write a pack. A failure to allocate sticks in the writer or the arena. */
#ifndef LP_PACKER_H
#define LP_PACKER_H

#include "io/pack/pack.h"
#include "io/pack/writer.h"

typedef struct lp_packer {
    const lope_asset *asset;
    const lp_pack_options *options;
    lp_writer out;
    lp_arena arena;
    lope_graph **graphs;   /* Per machine of the asset; NULL if it is left out. */
    int32_t *clip_numbers; /* Per clip of the asset: its number in the pack, or LOPE_NONE. */
    float unit;            /* Metres in one of the model's. */
} lp_packer;

/* What a clip is compressed to, in model units. */
typedef struct lp_precision {
    float tolerance, shell;
} lp_precision;

lope_status lp_pack_precision(lp_packer *packer, lp_precision *precision, lope_error *error);
/* Compresses a clip until both its joints and the asset's vertices are within the tolerance.
 * `root`, unless LOPE_NONE, keeps its keys. Gives NULL if only the exact clip will do. */
lope_status lp_pack_fit(const lope_asset *asset, const lope_clip *exact, int32_t root,
                        lp_precision precision, lope_clip **fitted, lope_error *error);

/* The members of a clip's record that say how it moves. */
void lp_pack_put_clip(lp_packer *packer, const lope_clip *clip);
/* Images, materials, skins, meshes and instances. */
void lp_pack_put_model(lp_packer *packer);
void lp_pack_put_graph(lp_packer *packer, int32_t machine);
lope_status lp_pack_put_rig(lp_packer *packer, const lope_rig *rig, lope_error *error);
void lp_pack_put_extra(lp_packer *packer, const lp_pack_extra *extra);

void lp_pack_warn_of_losses(lp_packer *packer);

#endif
