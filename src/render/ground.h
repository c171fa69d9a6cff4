/* The part of a terrain that is near the camera's focus, with its grid. */
#ifndef LP_GROUND_H
#define LP_GROUND_H

#include "io/terrain.h"
#include "render/batch.h"
#include "render/camera.h"

/* In stage units: where the ground has faded into the backdrop. */
#define LP_GROUND_REACH 7.0f

/* In model units. */
typedef struct lp_ground_grid {
    float cell;
    lope_vec3 shift; /* How far the ground has slid back, under a clip that is in place. */
} lp_ground_grid;

typedef struct lp_ground {
    const lp_terrain *terrain;
    lp_batch batch;
} lp_ground;

/* 1, 2 or 5 times a power of ten, about a quarter of the subject's size. */
float lp_grid_cell(float size);

void lp_ground_init(lp_ground *ground, const lp_terrain *terrain);
void lp_ground_release(lp_ground *ground);
void lp_ground_draw(lp_ground *ground, const lp_camera *camera, lp_ground_grid grid,
                    GLuint program);

#endif
