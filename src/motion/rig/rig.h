/* What analysis leaves for the gaits. Absent joints are LOPE_NONE.
 *
 * Positions are at rest, in character space: metres, +X to the character's left, +Y up, +Z forward.
 * Its origin is on the ground (level with the lowest sole), below the middle of the hip joints. */
#ifndef LP_RIG_H
#define LP_RIG_H

#include <lope/rig.h>

#include "base/arena.h"
#include "base/matrix.h"

/* Metres. Speeds and times are stated for this size, and scale from it. */
#define LP_HUMAN_HIP_HEIGHT 0.9

enum {
    LEFT = 0,
    RIGHT = 1,
    SIDE_COUNT = 2
};

/* +1 for the left, which is +X. */
static inline float side_sign(int32_t side)
{
    return side == LEFT ? 1.0f : -1.0f;
}

typedef struct lp_limb {
    int32_t upper, lower, end; /* Thigh, shin and foot; or upper arm, forearm and hand. */
    int32_t toe;
    bool detached; /* `end` does not hang from `lower`. */
    /* Where the limb ends: at `end`, or if there is none, where its flesh does. */
    lope_vec3 tip;
} lp_limb;

/* A vertex, with the bone that moves it most. */
typedef struct lp_flesh {
    lope_vec3 position;
    int32_t joint;
} lp_flesh;

struct lope_rig {
    lp_arena arena;
    const lope_skeleton *skeleton;
    float unit;
    lope_vec3 forward;
    lope_matrix to_character; /* From model space. */
    lope_matrix *rest;        /* Per joint: from its own space to character space. */
    bool *bones;              /* Per joint. */
    float hip_height;
    /* The hips carry both thighs and the chest. The head may be absent, and so may the arms. */
    int32_t hips, chest, head;
    lp_limb legs[SIDE_COUNT], arms[SIDE_COUNT];
    lp_flesh *flesh; /* Every point given, or none. */
    int32_t flesh_count;
};

static inline vec3 rig_rest_position(const lope_rig *rig, int32_t joint)
{
    return matrix_origin(&rig->rest[joint]);
}

#endif
