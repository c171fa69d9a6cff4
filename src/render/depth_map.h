/* How far away the subject is, seen from far off in one direction. */
#ifndef LP_DEPTH_MAP_H
#define LP_DEPTH_MAP_H

#include <epoxy/gl.h>

#include <lope/base.h>

typedef struct lp_depth_map {
    GLuint texture, framebuffer, unit;
    int32_t side;
    float matrix[4][4]; /* From stage space, row by row. */
} lp_depth_map;

/* A map that is `compared` is read through a shadow sampler. */
lp_depth_map lp_depth_map_make(int32_t side, GLuint unit, bool compared);
void lp_depth_map_release(lp_depth_map *map);
/* Clears it and makes it the target of drawing. `source` points to the viewer. */
void lp_depth_map_begin(lp_depth_map *map, lope_vec3 source);
/* Lets shaders read it. */
void lp_depth_map_bind(const lp_depth_map *map);

#endif
