/* Many copies of one skin, each with its own palette, skinned by the graphics card. */
#ifndef LP_THRONG_H
#define LP_THRONG_H

#include "render/figure.h"

typedef struct lp_throng {
    int32_t skin; /* The asset's. Surfaces of any other are left out, and so are morphs. */
    int32_t count;
    /* For each copy in turn: its palette, and then where it stands. */
    const lope_matrix *matrices;
} lp_throng;

typedef struct lp_palettes {
    GLuint buffer, texture;
} lp_palettes;

/* The most copies that the driver has room for. */
int32_t lp_throng_limit(const lope_asset *asset, int32_t skin);
/* Gives the figure its vertices as bound, with their four heaviest joints. False if memory ran out.
 */
bool lp_throng_bind(const lp_throng *throng, lp_drawn_figure *figure, lp_palettes *palettes);
void lp_throng_update(const lp_throng *throng, lp_drawn_figure *figure,
                      const lp_palettes *palettes);
void lp_palettes_release(lp_palettes *palettes);

/* Matrices for each copy. */
static inline int32_t throng_stride(const lope_asset *asset, int32_t skin)
{
    return asset->skins[skin].joint_count + 1;
}

#endif
