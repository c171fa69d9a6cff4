/* A scene is a skeleton's joints as nodes with slash paths, and the drivers that move them.
 * With lope_io, <lope/asset_scene.h> makes one from a file, and saves or bakes it.
 *
 *     lope_scene_def def;
 *     lope_scene_def_init(&def, sizeof def);
 *     def.skeleton = skeleton;
 *     lope_scene_create(&def, &scene, &error);
 *
 *     lope_component_def spin;
 *     lope_component_def_init(&spin, sizeof spin, LOPE_COMPONENT_ROTATE);
 *     spin.axis = (lope_vec3){1, 0, 0};
 *     lope_scene_add_component(scene, lope_scene_find(scene, "Cart/Wheel"), &spin, NULL, &error);
 *
 *     lope_scene_update(scene, dt);
 *     lope_pose_to_model(lope_scene_pose(scene), matrices, joint_count);
 *
 * An update starts from where the nodes are placed. It applies characters, machines, clips,
 * components, riders' seats and then constraints, each kind in the order added, and does not
 * allocate. A call with a stale id gives LOPE_ERROR_ARGUMENT, zero or NULL, and changes nothing.
 * <lope/drivers.h> adds the drivers.
 */
#ifndef LOPE_SCENE_H
#define LOPE_SCENE_H

#include <lope/pose.h>

typedef struct lope_scene lope_scene;

/** Zero is none. An id also holds in any scene where that joint has the same number and path. */
typedef struct lope_node_id {
    uint64_t bits;
} lope_node_id;

/** Zero is none. An id goes stale when its driver is removed. */
typedef struct lope_driver_id {
    uint64_t bits;
} lope_driver_id;

typedef struct lope_scene_def {
    size_t size;
    const lope_allocator *allocator;
    /** Must outlive the scene. */
    const lope_skeleton *skeleton;
    /** The most events that one update reports; later ones are dropped. Default 256. */
    int32_t event_capacity;
    int32_t reserved; /**< Leave as it is. */
} lope_scene_def;

LOPE_API void lope_scene_def_init(lope_scene_def *def, size_t size);
LOPE_API lope_status lope_scene_create(const lope_scene_def *def, lope_scene **scene,
                                       lope_error *error);
LOPE_API void lope_scene_destroy(lope_scene *scene);

/** By exact path, then last segment, then ignoring case; "#12" is joint 12, and "/" the whole
 *  scene. None if no node matches, or two match as well. Keep the id rather than the path. */
LOPE_API lope_node_id lope_scene_find(const lope_scene *scene, const char *path);
/** LOPE_NONE gives the whole scene, which takes clips, machines and characters only. */
LOPE_API lope_node_id lope_scene_node(const lope_scene *scene, int32_t joint);
/** LOPE_NONE for the whole scene, and for an id that is not this scene's. */
LOPE_API int32_t lope_scene_joint(const lope_scene *scene, lope_node_id node);
/** Gives the path's length, as snprintf does. A path that does not fit loses its start. */
LOPE_API size_t lope_scene_path(const lope_scene *scene, lope_node_id node, char *text,
                                size_t size);
/** Sets the local transform that drivers start from, in place of the rest pose. */
LOPE_API lope_status lope_scene_place(lope_scene *scene, lope_node_id node,
                                      const lope_transform *local);

/** Moves on by `dt` seconds, 0 or more, and poses every node. Components and clips are functions
 *  of the time alone, so the size of the steps does not matter and nothing drifts. */
LOPE_API lope_status lope_scene_update(lope_scene *scene, double dt);
LOPE_API double lope_scene_time(const lope_scene *scene);
/** As of the last update. It lives as long as the scene. */
LOPE_API const lope_pose *lope_scene_pose(const lope_scene *scene);

/** The scene owns these until it is next changed, and later releases may add fields. */
typedef struct lope_scene_event {
    const char *name; /**< A clip's event, or a character's footstep. */
    lope_driver_id driver;
    double time; /**< The scene's. */
} lope_scene_event;

/** What happened during the last update, in order. */
LOPE_API int32_t lope_scene_event_count(const lope_scene *scene);
LOPE_API const lope_scene_event *lope_scene_event_at(const lope_scene *scene, int32_t index);

typedef enum lope_driver_kind {
    LOPE_DRIVER_NONE = 0,
    LOPE_DRIVER_COMPONENT = 1,
    LOPE_DRIVER_PLAYER = 2,
    LOPE_DRIVER_MACHINE = 3,
    LOPE_DRIVER_CONSTRAINT = 4,
    LOPE_DRIVER_CHARACTER = 5,
} lope_driver_kind;

/** The driver added after `after`, or the first if that is none: on `node`, or on any if that is
 *  none. */
LOPE_API lope_driver_id lope_scene_next_driver(const lope_scene *scene, lope_node_id node,
                                               lope_driver_id after);
LOPE_API lope_driver_kind lope_scene_driver_kind(const lope_scene *scene, lope_driver_id driver);
LOPE_API lope_node_id lope_scene_driver_node(const lope_scene *scene, lope_driver_id driver);
/** A driver that is off moves nothing. Components and clips keep time; the rest wait. */
LOPE_API lope_status lope_scene_enable(lope_scene *scene, lope_driver_id driver, bool enabled);
LOPE_API bool lope_scene_enabled(const lope_scene *scene, lope_driver_id driver);
/** A horse takes its rider's driver with it. */
LOPE_API lope_status lope_scene_remove(lope_scene *scene, lope_driver_id driver);

#endif
