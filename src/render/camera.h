/* A camera that looks at a ball. Drawing happens in "stage space", where that ball has its centre
 * at the origin and a radius of 1, so a model looks the same at any scale and in any place. */
#ifndef LP_CAMERA_H
#define LP_CAMERA_H

#include "base/vector.h"

/* What the picture spans on the plane through the focus, in stage units. */
typedef struct lp_window {
    float left, right, bottom, top;
} lp_window;

typedef struct lp_camera {
    vec3 focus;           /* In model space. */
    float radius;         /* In model units. Only what is inside the ball casts a shadow. */
    float distance;       /* From the focus, in stage units; over 1. */
    vec3 right, up, back; /* The camera's axes. */
    lp_window window;
} lp_camera;

/* Stands the camera `yaw` to the left of where `forward` points, and `pitch` above the level. */
void lp_camera_aim(lp_camera *camera, vec3 forward, float yaw, float pitch);
/* Where a point of model space falls on the window's plane, as x and y. */
vec3 lp_camera_project(const lp_camera *camera, vec3 point);
/* The least window of this width over height that holds `window`, with the same centre. */
lp_window lp_window_fit(lp_window window, float aspect);

/* From stage space to OpenGL's clip space, row by row. */
void lp_camera_matrix(const lp_camera *camera, float rows[4][4]);
/* The direction of the sun, which moves with the camera so that every view is well lit. */
vec3 lp_camera_sun(const lp_camera *camera);
/* As lp_camera_matrix, for the ball seen from far off along a unit vector. */
void lp_parallel_matrix(vec3 source, float rows[4][4]);

#endif
