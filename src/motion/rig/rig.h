/* What analysis leaves for the gaits. Absent joints are LOPE_NONE.
 *
 * Positions are at rest, in character space: metres, +X to the character's left, +Y up, +Z forward.
 * Its origin is on the ground (level with the lowest sole), below the middle of the legs' tops. */
#ifndef LP_RIG_H
#define LP_RIG_H

#include <lope/rig.h>

#include "base/arena.h"
#include "base/matrix.h"

/* Metres. Speeds and times are stated for this size, and scale from it. */
#define LP_HUMAN_HIP_HEIGHT 0.9
#define LP_HORSE_HIP_HEIGHT 1.3

enum {
    LEFT = 0,
    RIGHT = 1,
    SIDE_COUNT = 2,
    MOST_PAIRS = 4,
    MOST_LEG_BONES = 4,
    MOST_CHAIN_JOINTS = 8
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

/* A leg of an animal that has four or more. */
typedef struct lp_animal_leg {
    int32_t blade; /* A shoulder blade that swings the rest; not a mere sideways offset. */
    /* Each hangs from the one before. The first is the upper, and the last, if it is another, the
     * lower: a horse's cannon. */
    int32_t bones[MOST_LEG_BONES], bone_count;
    int32_t foot, toe; /* A horse's pastern and hoof. The toe hangs from the foot. */
    bool detached;     /* `foot` does not hang from the last bone. */
    lope_vec3 tip;     /* Where the last bone ends: at `foot`, or else where its flesh does. */
} lp_animal_leg;

/* Parents come first. Of a longer chain, only some joints are listed. */
typedef struct lp_joint_list {
    int32_t joints[MOST_CHAIN_JOINTS], count;
} lp_joint_list;

typedef struct lp_animal {
    int32_t leg_count;                           /* 0 on a biped. */
    lp_animal_leg legs[SIDE_COUNT * MOST_PAIRS]; /* Left then right, hindmost pair first. */
    bool horse;                                  /* Or something built like one. */
    int32_t body;         /* The lowest joint that carries every leg, the spine, neck and tail. */
    lp_joint_list spine;  /* The trunk's other bones, which need not form one chain. */
    int32_t saddle_joint; /* The body, or the one of those that most moves the back's middle. */
    lp_joint_list neck;   /* A chain, without the head. */
    lp_joint_list tail;   /* A chain. */
    lp_joint_list mane;   /* Locks that each hang from the neck or the head. */
    int32_t ears[SIDE_COUNT];
} lp_animal;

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
    /* The hips carry both thighs and the chest. The head may be absent, and so may the arms.
     * An animal's hips carry its hindmost legs, and need not carry its chest. */
    int32_t hips, chest, head;
    lp_limb legs[SIDE_COUNT], arms[SIDE_COUNT];
    lp_animal animal; /* If it has legs, `legs` and `arms` are all absent. */
    lp_flesh *flesh;  /* Every point given, or none. */
    int32_t flesh_count;
};

/* From the model's origin to the character's, in the model's axes, in metres. */
static inline vec3 rig_origin_offset(const lope_rig *rig)
{
    lope_matrix to_model;
    lp_matrix_invert(&rig->to_character, &to_model);
    return v3_scale(matrix_origin(&to_model), rig->unit);
}

/* `what` is the subject of the message: "a planter". */
lope_status lp_rig_require_biped(const lope_rig *rig, const char *what, lope_error *error);

static inline int32_t rig_bone_count(const lope_rig *rig)
{
    int32_t count = 0;
    for (int32_t joint = 0; joint < lope_skeleton_joint_count(rig->skeleton); joint++)
        count += rig->bones[joint];
    return count;
}

/* The joint that carries the trunk and the legs. */
static inline int32_t rig_body(const lope_rig *rig)
{
    return rig->animal.leg_count > 0 ? rig->animal.body : rig->hips;
}

static inline vec3 rig_rest_position(const lope_rig *rig, int32_t joint)
{
    return matrix_origin(&rig->rest[joint]);
}

/* From the space of a joint's parent to character space, at rest. */
static inline const lope_matrix *rig_parent_rest(const lope_rig *rig, int32_t joint)
{
    const int32_t parent = lope_skeleton_parent(rig->skeleton, joint);
    return parent == LOPE_NONE ? &rig->to_character : &rig->rest[parent];
}

#endif
