/* Where the camera stands for each frame, with one lens that holds the subject in all of them. */
#ifndef LP_SHOT_H
#define LP_SHOT_H

#include "render/camera.h"
#include "render/follow.h"

/* One table makes the enum, the names and the angles: degrees round from the subject's front
 * toward its left, and degrees above the level. */
#define LP_VIEWS(X)                                                                                \
    X(VIEW_QUARTER, "quarter", -52, 13)                                                            \
    X(VIEW_SIDE, "side", -90, 8)                                                                   \
    X(VIEW_FRONT, "front", 0, 8)                                                                   \
    X(VIEW_TOP, "top", -90, 90)                                                                    \
    X(VIEW_ORBIT, "orbit", -52, 13)

#define LP_VIEW_ENUM(id, name, yaw, pitch) id,
typedef enum lp_view {
    LP_VIEWS(LP_VIEW_ENUM) VIEW_COUNT
} lp_view;

typedef struct lp_shot {
    lp_view view;
    vec3 forward;
    const lp_follow *follow;
    double start, seconds; /* The frames divide this span evenly, and leave out its end. */
    int32_t frame_count;
    /* lp_shot_plan fills in the rest. */
    vec3 offset; /* Of the focus from the followed path. */
    float radius, pitch;
    lp_window window;
} lp_shot;

lope_status lp_shot_plan(lp_shot *shot, lp_subject *subject, const lp_terrain *terrain,
                         lope_error *error);
/* Within the clip, which loops. */
float lp_shot_time(const lp_shot *shot, int32_t frame);
lp_camera lp_shot_camera(const lp_shot *shot, int32_t frame);

#endif
