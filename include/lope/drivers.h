/* What can move a scene's nodes: components, clips, machines, IK constraints and characters.
 *
 *     lope_character_def def;
 *     lope_character_def_init(&def, sizeof def);
 *     lope_driver_id horse;
 *     lope_scene_add_character(scene, lope_scene_find(scene, "Mare"), &def, &horse, &error);
 *     lope_scene_steer(scene, horse, 4, 0.3f);
 *     lope_horse_buck(lope_scene_horse(scene, horse), 1);
 *
 * Each `add` may be given NULL for the new id. Lengths are in the units of the node's parent.
 */
#ifndef LOPE_DRIVERS_H
#define LOPE_DRIVERS_H

#include <lope/machine.h>
#include <lope/rider.h>
#include <lope/scene.h>

typedef enum lope_component_kind {
    LOPE_COMPONENT_ROTATE = 0,    /**< Turns about `axis` at `speed`. */
    LOPE_COMPONENT_HOVER = 1,     /**< Waves along `axis`. */
    LOPE_COMPONENT_BOB = 2,       /**< Hovers, and rocks about `tilt_axis`. */
    LOPE_COMPONENT_SPIN = 3,      /**< Turns, gaining `speed` or losing it by `acceleration`. */
    LOPE_COMPONENT_OSCILLATE = 4, /**< Waves in position, rotation or scale. */
} lope_component_kind;

typedef enum lope_oscillation {
    LOPE_OSCILLATE_POSITION = 0,
    LOPE_OSCILLATE_ROTATION = 1,
    LOPE_OSCILLATE_SCALE = 2, /**< By a share of its size, along `axis`. */
} lope_oscillation;

/** Waves are sines that start at zero. Turns are about the node's own axes, and movement is along
 *  its parent's. Rates are doubles, since a float's rounding comes to a degree in a day. */
typedef struct lope_component_def {
    size_t size;
    /** Radians a second. Default pi/2 for Rotate, and 2 pi for Spin. */
    double speed;
    /** Radians a second squared, > 0. Default pi/2. */
    double acceleration;
    /** Hertz, 0 or more. Default 1, or 0.5 for Bob. */
    double frequency;
    /** Hertz, 0 or more. Default 0.3. */
    double tilt_frequency;
    /** The wave's peak: a length, radians or a share. Default 0.5, 0.3 for Bob, 1 for Oscillate. */
    double amplitude;
    /** Radians at the peak. Default 5 degrees. */
    double tilt_angle;
    /** Any length but zero. Default +Z for Rotate, +Y for Hover and Bob, -Y for Spin, and +X for
     *  Oscillate, which all move as Unity's would. */
    lope_vec3 axis;
    /** Default -X. */
    lope_vec3 tilt_axis;
    lope_component_kind kind;
    lope_oscillation mode;
    /** Default true. If false, a Spin runs down. */
    bool active;
    uint8_t reserved[7]; /**< Leave as it is. */
} lope_component_def;

LOPE_API void lope_component_def_init(lope_component_def *def, size_t size,
                                      lope_component_kind kind);
LOPE_API lope_status lope_scene_add_component(lope_scene *scene, lope_node_id node,
                                              const lope_component_def *def, lope_driver_id *driver,
                                              lope_error *error);
/** Fills a def that has been initialised. */
LOPE_API lope_status lope_scene_get_component(const lope_scene *scene, lope_driver_id driver,
                                              lope_component_def *def);
/** It carries on from the angle or phase that it has reached. The kind cannot change. */
LOPE_API lope_status lope_scene_set_component(lope_scene *scene, lope_driver_id driver,
                                              const lope_component_def *def, lope_error *error);

typedef struct lope_player_def {
    size_t size;
    /** For the scene's skeleton. Must outlive the player. */
    const lope_clip *clip;
    /** Default 1. Negative plays backward, from the end. */
    float speed;
    /** Default LOPE_WRAP_LOOP. */
    lope_wrap wrap;
} lope_player_def;

LOPE_API void lope_player_def_init(lope_player_def *def, size_t size);
/** Plays a clip on a node and those below it, leaving alone what the clip does not move. */
LOPE_API lope_status lope_scene_add_player(lope_scene *scene, lope_node_id node,
                                           const lope_player_def *def, lope_driver_id *driver,
                                           lope_error *error);

/** The scene makes and owns a machine for a graph on its skeleton. Root motion moves `node`. */
LOPE_API lope_status lope_scene_add_machine(lope_scene *scene, lope_node_id node,
                                            const lope_machine_def *def, lope_driver_id *driver,
                                            lope_error *error);
/** For setting parameters and reading states. The scene updates it. */
LOPE_API lope_machine *lope_scene_machine(lope_scene *scene, lope_driver_id driver);

typedef enum lope_constraint_kind {
    LOPE_CONSTRAINT_TWO_BONE = 0, /**< The node reaches the target, as a hand or foot does. */
    LOPE_CONSTRAINT_AIM = 1,      /**< The node points at the target. */
} lope_constraint_kind;

typedef struct lope_constraint_def {
    size_t size;
    lope_node_id target;
    /** The two that bend. Default none: the node's grandparent, and its parent. */
    lope_node_id upper, middle;
    /** What `middle` bends towards. Default none: as it is bent now. */
    lope_node_id pole;
    lope_constraint_kind kind;
    /** 0 to 1. Default 1. */
    float weight;
    /** How far a reaching node takes the target's orientation, 0 to 1. Default 0. */
    float rotation_weight;
    /** For aiming, as in lope_aim_def. */
    float max_angle;
    lope_vec3 forward, up;
} lope_constraint_def;

LOPE_API void lope_constraint_def_init(lope_constraint_def *def, size_t size);
LOPE_API lope_status lope_scene_add_constraint(lope_scene *scene, lope_node_id node,
                                               const lope_constraint_def *def,
                                               lope_driver_id *driver, lope_error *error);

typedef struct lope_character_def {
    size_t size;
    /** Evidence for the rig, about the scene's skeleton; only what concerns the node and those
     *  below it is used. Default NULL: the joints alone. */
    const lope_rig_def *rig;
    /** As in lope_biped_def and lope_horse_def. */
    const lope_tuning *tuning;
    const lope_moves *moves;
    const lope_horse_profile *profile;
    /** Asked in metres, as if the node and those above it were at rest. Default NULL: level. */
    lope_ground_fn *ground;
    void *user;
    /** A horse, for a biped to ride instead of walking. Default none. */
    lope_driver_id mount;
    lope_style style;
    int32_t reserved; /**< Leave as it is. */
} lope_character_def;

LOPE_API void lope_character_def_init(lope_character_def *def, size_t size);
/** Finds the rig at and below a node, and makes it a biped or a horse by the count of its legs. */
LOPE_API lope_status lope_scene_add_character(lope_scene *scene, lope_node_id node,
                                              const lope_character_def *def, lope_driver_id *driver,
                                              lope_error *error);
/** Asks for m/s ahead, and radians a second to the left, up to 25 and 4 either way. */
LOPE_API lope_status lope_scene_steer(lope_scene *scene, lope_driver_id driver, float speed,
                                      float turn_rate);
/** A biped jumps up to 10 metres at the pace that it has. LOPE_ERROR_BUSY during a jump. */
LOPE_API lope_status lope_scene_jump(lope_scene *scene, lope_driver_id driver, float height);
LOPE_API lope_status lope_scene_set_rider_input(lope_scene *scene, lope_driver_id driver,
                                                const lope_rider_input *input);
/** Each is NULL for a character of another sort. The scene updates and destroys them. */
LOPE_API lope_biped *lope_scene_biped(lope_scene *scene, lope_driver_id driver);
LOPE_API lope_horse *lope_scene_horse(lope_scene *scene, lope_driver_id driver);
LOPE_API lope_rider *lope_scene_rider(lope_scene *scene, lope_driver_id driver);

#endif
