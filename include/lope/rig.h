/* A rig says what a skeleton's joints are for: which is the left knee, which way the model faces,
 * where its soles are. It is found once, from the rest pose, the skin and the names together, and
 * never changes. With lope_io, lope_asset_create_rig fills the def from a file.
 *
 *     lope_rig_def def;
 *     lope_rig_def_init(&def, sizeof def);
 *     def.skeleton = skeleton;
 *     def.points = rest_vertices;
 *     def.point_joints = heaviest_joint_of_each;
 *     def.point_count = vertex_count;
 *     lope_rig_create(&def, &rig, &error);
 *     const int32_t knee = lope_rig_joint(rig, (lope_role){LOPE_PART_SHIN, LOPE_SIDE_LEFT, 0});
 */
#ifndef LOPE_RIG_H
#define LOPE_RIG_H

#include <lope/skeleton.h>

typedef struct lope_rig lope_rig;

/** A joint is named for the bone that starts at it: the shin's joint is the knee. */
typedef enum lope_part {
    LOPE_PART_HIPS = 0,
    LOPE_PART_CHEST = 1,
    LOPE_PART_HEAD = 2,
    LOPE_PART_THIGH = 3,
    LOPE_PART_SHIN = 4,
    LOPE_PART_FOOT = 5,
    LOPE_PART_TOE = 6,
    LOPE_PART_UPPER_ARM = 7,
    LOPE_PART_FOREARM = 8,
    LOPE_PART_HAND = 9,
    /* Only animals have these. They have no arms: a foreleg's parts are thigh, shin, foot and toe.
     * The shin is the last bone above the foot, and there may be others between it and the thigh.
     */
    LOPE_PART_BLADE = 10, /**< A shoulder blade, from which a thigh hangs. */
    LOPE_PART_SPINE = 11,
    LOPE_PART_NECK = 12,
    LOPE_PART_TAIL = 13,
    LOPE_PART_MANE = 14,
    LOPE_PART_EAR = 15,
} lope_part;

typedef enum lope_species {
    LOPE_SPECIES_UNKNOWN = 0,
    LOPE_SPECIES_OTHER = 1, /**< An animal, but none of those below. */
    LOPE_SPECIES_HORSE = 2, /**< Or one that is built like it. */
} lope_species;

/** The character's own. */
typedef enum lope_side {
    LOPE_SIDE_CENTRE = 0,
    LOPE_SIDE_LEFT = 1,
    LOPE_SIDE_RIGHT = 2,
} lope_side;

typedef struct lope_role {
    lope_part part;
    lope_side side;
    /** Which pair of limbs, counted from the hindmost; 0 on a biped. Or which joint of a spine,
     *  neck, tail or mane, parents first. */
    int32_t index;
} lope_role;

typedef struct lope_role_choice {
    lope_role role;
    int32_t joint; /**< LOPE_NONE says that the rig lacks this role. */
} lope_role_choice;

typedef struct lope_rig_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *skeleton;
    /** Per joint: false for mere nodes, such as meshes and cameras. Default NULL: all are bones. */
    const bool *bones;
    /** The model's vertices at rest, in model space. Default NULL: judge by the joints alone. */
    const lope_vec3 *points;
    /** Per point: the joint that moves it most. */
    const int32_t *point_joints;
    /** Roles that are settled. The rest are found around them. */
    const lope_role_choice *choices;
    /** Hears of every role that is in doubt. */
    lope_warn_fn *warn;
    void *user;
    int32_t point_count;
    int32_t choice_count;
    /** The level direction that the model faces. Default zero: find it. */
    lope_vec3 forward;
    /** Metres in one model unit, > 0. Default 1. */
    float unit;
    /** 2, 4, 6 or 8. Default 0: find it; choices that a biped could have then make it one. */
    int32_t leg_count;
    /** Of an animal. Default unknown: judge by its names and its build. */
    lope_species species;
} lope_rig_def;

LOPE_API void lope_rig_def_init(lope_rig_def *def, size_t size);
LOPE_API lope_status lope_rig_create(const lope_rig_def *def, lope_rig **rig, lope_error *error);
LOPE_API void lope_rig_destroy(lope_rig *rig);

LOPE_API const lope_skeleton *lope_rig_skeleton(const lope_rig *rig);
/** Metres in one model unit: the scale at which to draw a gait's pose. */
LOPE_API float lope_rig_unit(const lope_rig *rig);
/** LOPE_NONE if the rig lacks the role. */
LOPE_API int32_t lope_rig_joint(const lope_rig *rig, lope_role role);
/** 2, 4, 6 or 8. */
LOPE_API int32_t lope_rig_leg_count(const lope_rig *rig);
/** Unknown for a biped. */
LOPE_API lope_species lope_rig_species(const lope_rig *rig);
/** A level unit vector in model space. */
LOPE_API lope_vec3 lope_rig_forward(const lope_rig *rig);
/** Metres from the lowest sole up to the hindmost thighs' joints, at rest. */
LOPE_API float lope_rig_hip_height(const lope_rig *rig);

#endif
