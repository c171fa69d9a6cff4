/* A scene's insides. Nodes are joints here, with LOPE_NONE for the whole scene. */
#ifndef LP_SCENE_H
#define LP_SCENE_H

#include <lope/drivers.h>

#include "anim/joints.h"
#include "anim/paths.h"
#include "base/error.h"
#include "motion/steering.h"

#define LP_TURN 6.283185307179586

/* Characters and machines advance in steps of at most this many seconds. */
#define LP_SCENE_TICK (1.0 / 60)

enum {
    TICK_WORK = 100 /* What one counts as, in nodes visited. */
};

/* Ticks lie on the scene's clock, so they fall alike however the host cuts up the time. */
static inline double next_tick(double now, double until)
{
    const double tick = (floor(now / LP_SCENE_TICK + 1e-4) + 1) * LP_SCENE_TICK;
    return tick > now && tick < until - 1e-4 * LP_SCENE_TICK ? tick : until;
}

/* What a component had reached when it was last changed. */
typedef struct lp_component_state {
    lope_component_def def;
    double since;
    double turns, tilt_turns; /* Of its angle or its waves. */
    double speed;             /* A Spin's. */
} lp_component_state;

typedef struct lp_player lp_player;
typedef struct lp_character lp_character;

typedef struct lp_running_machine {
    lope_machine *machine;
    const lope_graph *graph;
    lope_graph *own_graph; /* This and the rig, if not NULL, go with the machine. */
    lope_rig *own_rig;
    lp_place place; /* Where root motion has taken it, in model units. */
} lp_running_machine;

typedef enum lp_driver_list {
    LIST_SCENE,
    LIST_NODE,
    LIST_COUNT
} lp_driver_list;

typedef struct lp_list_ends {
    int32_t first, last;
} lp_list_ends;

typedef struct lp_scene_driver {
    lope_driver_kind kind; /* LOPE_DRIVER_NONE in a free slot. */
    uint32_t generation;
    int32_t node;
    int32_t previous[LIST_COUNT], next[LIST_COUNT];
    bool enabled;
    union {
        lp_component_state component;
        lope_constraint_def constraint; /* With `upper` and `middle` filled in. */
        lp_running_machine machine;
        lp_player *player;
        lp_character *character;
    };
} lp_scene_driver;

struct lope_scene {
    lp_arena arena;
    const lope_skeleton *skeleton;
    lp_path_index paths;
    /* Joints depth first, so that a branch is a run: `branch_size[j]` of them from `rank[j]`. */
    int32_t *depth_first, *rank, *branch_size;
    lope_pose *placed, *pose, *scratch;
    double time, time_error; /* What rounding has added to the time so far. */
    lp_scene_driver *drivers;
    int32_t driver_capacity, first_free;
    lp_list_ends all, *on_node; /* The whole scene's list is at index -1. */
    lope_scene_event *events;
    int32_t *fired; /* Room for as many of a clip's event numbers. */
    int32_t event_count, event_capacity;
    int64_t work; /* Nodes and drivers visited by updates so far. */
};

/* Visits every driver of the scene, or of one node. The body must not add or remove any. */
#define LP_EACH_IN(driver, scene, list, first)                                                     \
    for (lp_scene_driver * (driver) = driver_at(scene, first); (driver);                           \
         (driver) = driver_at(scene, (driver)->next[list]))
#define LP_EACH_DRIVER(driver, scene) LP_EACH_IN(driver, scene, LIST_SCENE, (scene)->all.first)
#define LP_EACH_ON_NODE(driver, scene, node)                                                       \
    LP_EACH_IN(driver, scene, LIST_NODE, (scene)->on_node[node].first)

static inline lp_scene_driver *driver_at(const lope_scene *scene, int32_t slot)
{
    return slot == LOPE_NONE ? NULL : &scene->drivers[slot];
}

static inline lope_driver_id driver_id(const lope_scene *scene, const lp_scene_driver *driver)
{
    return (lope_driver_id){
        driver ? (uint64_t)driver->generation << 32U | (uint64_t)(driver - scene->drivers + 1) : 0};
}

/* A node and all below it. */
typedef struct lp_branch {
    const int32_t *joints;
    int32_t first_rank, count;
} lp_branch;

static inline lp_branch branch_of(const lope_scene *scene, int32_t node)
{
    const int32_t first = node == LOPE_NONE ? 0 : scene->rank[node];
    return (lp_branch){scene->depth_first + first, first,
                       node == LOPE_NONE ? scene->skeleton->joint_count : scene->branch_size[node]};
}

static inline bool branch_holds(const lope_scene *scene, int32_t top, int32_t node)
{
    return top == LOPE_NONE || (node != LOPE_NONE && scene->rank[node] >= scene->rank[top] &&
                                scene->rank[node] < scene->rank[top] + scene->branch_size[top]);
}

/* The place in a branch of the next node that hangs from none of the others. */
static inline int32_t next_top(const lope_scene *scene, lp_branch branch, int32_t at)
{
    return at + scene->branch_size[branch.joints[at]];
}

/* scene.c */
bool lp_scene_resolve(const lope_scene *scene, lope_node_id id, int32_t *node);
/* The same, as an error that names the argument. `whole` allows the whole scene. */
lope_status lp_scene_need_node(const lope_scene *scene, lope_node_id id, const char *argument,
                               bool whole, int32_t *node, lope_error *error);
lp_path_match lp_scene_match(const lope_scene *scene, const char *path);

/* drivers.c. Pointers to drivers last until the next is added. */
/* NULL unless the id is good and, if `kind` is not LOPE_DRIVER_NONE, of that kind. */
lp_scene_driver *lp_driver_find(const lope_scene *scene, lope_driver_id id, lope_driver_kind kind);
/* Takes a driver with its kind, node and contents set, and owns the contents even on failure. */
lope_status lp_driver_add(lope_scene *scene, lp_scene_driver driver, lope_driver_id *id,
                          lope_error *error);
void lp_drivers_release(lope_scene *scene);

/* resume.c. Takes the time, the placements and the drivers' progress from a scene that has the same
 * nodes, but for some at the end. On each node, drivers of a kind pair up in order. */
void lp_scene_resume(lope_scene *scene, const lope_scene *old);
void lp_player_resume(lp_player *player, const lp_player *old);

/* update.c */
void lp_scene_emit(lope_scene *scene, const lp_scene_driver *driver, const char *name, double time);

/* carry.c: travel, for what moves a whole branch. */
lope_matrix lp_place_matrix(lp_place place, double unit);
/* From the space of a node's parent to the scene's, at rest. */
lope_matrix lp_rest_frame(const lope_scene *scene, int32_t node);
/* Moves a posed branch by `travel`, which is in the scene's space as it is at rest. */
void lp_carry_branch(lope_scene *scene, int32_t node, const lope_matrix *travel);
/* From where a node rests to where it has been placed, in its parent's space. */
lope_matrix lp_node_placement(const lope_scene *scene, int32_t node);
/* Puts `motion` before a posed node's own transform. */
void lp_move_node(lope_scene *scene, int32_t node, const lope_matrix *motion);

/* Each kind of driver: moving on from the scene's time to `until`, and posing. */
void lp_component_apply(lope_scene *scene, lp_scene_driver *driver);
void lp_constraint_apply(lope_scene *scene, lp_scene_driver *driver);
void lp_player_advance(lope_scene *scene, lp_scene_driver *driver, double until);
void lp_player_apply(lope_scene *scene, lp_scene_driver *driver);
const lope_player_def *lp_player_def(const lp_player *player);
/* Seconds into its clip. */
float lp_player_time(const lope_scene *scene, const lp_player *player);
/* A player with no speed stays there. */
void lp_player_seek(const lope_scene *scene, lp_player *player, double seconds);
/* Whether its clip moves nothing on its branch. */
bool lp_player_is_idle(const lp_player *player);
void lp_running_machine_release(lp_running_machine *running);
void lp_running_machine_advance(lope_scene *scene, lp_scene_driver *driver, double until);
void lp_running_machine_apply(lope_scene *scene, lp_scene_driver *driver);

#endif
