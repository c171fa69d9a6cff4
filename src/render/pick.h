/* Finds what lies under the pointer. */
#ifndef LP_PICK_H
#define LP_PICK_H

#include "io/posed.h"
#include "render/camera.h"

/* The joint that most moves the nearest triangle seen at x, y on the camera's window, or LOPE_NONE.
 * `hidden` is per surface, and may be NULL. */
int32_t lp_pick(const lp_posed *posed, const bool *hidden, const lp_camera *camera, float x,
                float y);

#endif
