/* What a holder measures of a rig. All is at rest, in character space. */
#ifndef LP_HOLD_H
#define LP_HOLD_H

#include <lope/hold.h>

#include "motion/reach.h"

enum {
    SOCKET_COUNT = LOPE_SOCKET_HEAD + 1
};

_Static_assert((int)LOPE_SOCKET_LEFT_HAND == LEFT && (int)LOPE_SOCKET_RIGHT_HAND == RIGHT,
               "a side is the index of its hand's socket");

typedef struct lp_socket {
    int32_t joint;
    vec3 position;
    quat rotation;
} lp_socket;

typedef struct lp_knuckle {
    int32_t joint;
    vec3 axis;   /* In the joint's own space. */
    float angle; /* Around a handle. */
} lp_knuckle;

typedef struct lp_hand {
    vec3 elbow_hinge;
    lp_knuckle *knuckles;
    int32_t knuckle_count;
} lp_hand;

struct lope_holder {
    lp_arena arena;
    const lope_rig *rig;
    lope_matrix to_model;
    float reach;
    vec3 breast; /* The front of the chest, at shoulder height. */
    lp_socket sockets[SOCKET_COUNT];
    lp_hand hands[SIDE_COUNT];
};

/* Fills in the hand and its socket. The rig must have the arm. */
void lp_hold_measure_hand(lope_holder *holder, int32_t side);
/* The socket where the pose has it, still in character space. */
lp_socket lp_hold_posed_socket(const lope_holder *holder, const lope_pose *pose, int32_t socket);
lope_matrix lp_hold_to_model(const lope_holder *holder, vec3 position, quat rotation);

#endif
