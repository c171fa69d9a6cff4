/* The part of a terrain that is near the camera's focus, with its grid. */
#ifndef LP_GROUND_H
#define LP_GROUND_H

#include "io/terrain.h"
#include "render/batch.h"
#include "render/camera.h"

typedef struct lp_ground {
    const lp_terrain *terrain;
    lp_batch batch;
} lp_ground;

void lp_ground_init(lp_ground *ground, const lp_terrain *terrain);
void lp_ground_release(lp_ground *ground);
/* `cell` is the grid's spacing in model units. */
void lp_ground_draw(lp_ground *ground, const lp_camera *camera, float cell, GLuint program);

#endif
