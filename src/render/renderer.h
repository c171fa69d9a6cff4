/* Draws a posed asset on its ground, into whatever framebuffer and viewport are current.
 * Every call needs the same OpenGL 3.3 context; the framebuffer should be sRGB, with depth. */
#ifndef LP_RENDERER_H
#define LP_RENDERER_H

#include "render/bones.h"
#include "render/fences.h"
#include "render/ground.h"
#include "render/marks.h"
#include "render/throng.h"

typedef struct lp_renderer lp_renderer;

/* All of these must outlive the renderer, which reads them at each draw. */
typedef struct lp_sights {
    const lp_posed *posed;
    const lp_drawn_bones *bones; /* NULL hides the skeleton. */
    const lp_terrain *terrain;
    const lp_fences *fences; /* Or NULL, as are the next two. */
    const lp_marks *marks;
    const lp_throng *throng; /* Is drawn in place of the pose, and of all but the ground. */
    bool hazy;               /* Meshes fade into the distance, as the ground does. */
} lp_sights;

lope_status lp_renderer_create(const lp_sights *stage, lp_renderer **renderer, lope_error *error);
void lp_renderer_destroy(lp_renderer *renderer);
/* In place of the stage's. */
void lp_renderer_show_bones(lp_renderer *renderer, const lp_drawn_bones *bones);
/* Per posed surface, to read or write. */
bool *lp_renderer_hidden(lp_renderer *renderer);
/* Widens the camera's window to the viewport's shape. */
void lp_renderer_draw(lp_renderer *renderer, const lp_camera *camera, lp_ground_grid grid);

#endif
