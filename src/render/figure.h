/* An asset's meshes and textures on the graphics card. */
#ifndef LP_RENDER_FIGURE_H
#define LP_RENDER_FIGURE_H

#include "io/image/image.h"
#include "io/posed.h"
#include "render/batch.h"

typedef struct lp_drawn_figure {
    const lp_posed *posed;
    lp_batch *batches;                  /* Per posed surface. */
    GLuint *textures;                   /* Per image; 0 if unused or unreadable. */
    bool *hidden;                       /* Per posed surface. */
    int32_t surface_count, image_count; /* So that it can be released after the asset. */
    int32_t copies;
} lp_drawn_figure;

/* With mipmaps. `format` is OpenGL's internal one. */
lope_status lp_texture_upload(const lp_image *image, GLint format, GLuint *texture,
                              lope_error *error);

/* False if memory ran out. An unreadable texture is left out, with the asset's warning function
 * told. Release it either way. */
bool lp_figure_init(lp_drawn_figure *figure, const lp_posed *posed, lp_arena *arena);
void lp_figure_release(lp_drawn_figure *figure);
/* Takes up the pose as it now is. */
void lp_figure_update(lp_drawn_figure *figure);
/* Opaque surfaces first, then blended ones. */
void lp_figure_draw(const lp_drawn_figure *figure, GLuint program);

#endif
