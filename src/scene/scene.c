/* A scene's life, and its nodes. */
#include "scene/scene.h"

#include <stdlib.h>

#include "base/def.h"

LP_NO_TAIL_PADDING(lope_scene_def, reserved);

void lope_scene_def_init(lope_scene_def *def, size_t size)
{
    const lope_scene_def defaults = {.event_capacity = 256};
    def_write(def, size, &defaults, sizeof defaults);
}

static void sort_depth_first(lope_scene *scene)
{
    const lope_skeleton *const skeleton = scene->skeleton;
    for (int32_t i = skeleton->joint_count - 1; i >= 0; i--) {
        const lp_link link = skeleton->order[i];
        scene->branch_size[link.joint]++;
        if (link.parent != LOPE_NONE)
            scene->branch_size[link.parent] += scene->branch_size[link.joint];
    }
    /* Siblings are neighbours in the skeleton's order. */
    int32_t parent = LOPE_NONE, next = 0;
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const lp_link link = skeleton->order[i];
        if (link.parent != parent) {
            parent = link.parent;
            next = scene->rank[parent] + 1;
        }
        scene->rank[link.joint] = next;
        scene->depth_first[next] = link.joint;
        next += scene->branch_size[link.joint];
    }
}

static lope_status fill(lope_scene *scene, const lope_scene_def *def, lope_error *error)
{
    lp_arena *const arena = &scene->arena;
    const int32_t count = def->skeleton->joint_count;
    scene->skeleton = def->skeleton;
    scene->first_free = scene->all.first = scene->all.last = LOPE_NONE;
    scene->event_capacity = def->event_capacity;
    scene->events = LP_NEW(arena, lope_scene_event, def->event_capacity);
    scene->fired = LP_NEW(arena, int32_t, def->event_capacity);
    scene->paths = lp_path_index_make(def->skeleton, arena);
    scene->depth_first = LP_NEW(arena, int32_t, count);
    scene->rank = LP_NEW(arena, int32_t, count);
    scene->branch_size = LP_NEW(arena, int32_t, count);
    lp_list_ends *const lists = LP_NEW(arena, lp_list_ends, (int64_t)count + 1);
    if (arena->failed)
        return LP_NO_MEMORY(error);
    scene->on_node = lists + 1;
    for (int32_t node = LOPE_NONE; node < count; node++)
        scene->on_node[node] = scene->all;
    sort_depth_first(scene);
    LP_TRY(lope_pose_create(def->skeleton, def->allocator, &scene->placed, error));
    LP_TRY(lope_pose_create(def->skeleton, def->allocator, &scene->scratch, error));
    return lope_pose_create(def->skeleton, def->allocator, &scene->pose, error);
}

lope_status lope_scene_create(const lope_scene_def *def, lope_scene **scene, lope_error *error)
{
    lope_scene_def full;
    *scene = NULL;
    if (!LP_READ_DEF(lope_scene_def, full, def))
        return LP_UNINITIALISED(error, lope_scene_def);
    if (!full.skeleton || full.event_capacity < 0)
        return LP_BAD_ARGUMENT(error, "a scene needs a skeleton, and room for 0 or more events");
    lope_scene *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    if (status == LOPE_OK)
        *scene = made;
    else
        lope_scene_destroy(made);
    return status;
}

void lope_scene_destroy(lope_scene *scene)
{
    if (!scene)
        return;
    lp_drivers_release(scene);
    lope_pose_destroy(scene->placed);
    lope_pose_destroy(scene->scratch);
    lope_pose_destroy(scene->pose);
    lp_owner_destroy(scene);
}

/* The hash of the path is what tells a node of another scene. */
lope_node_id lope_scene_node(const lope_scene *scene, int32_t joint)
{
    if (joint == LOPE_NONE)
        return (lope_node_id){UINT64_MAX};
    if (!skeleton_has_joint(scene->skeleton, joint))
        return (lope_node_id){0};
    return (lope_node_id){(uint64_t)scene->paths.hashes[joint] << 32U | ((uint64_t)joint + 1)};
}

bool lp_scene_resolve(const lope_scene *scene, lope_node_id id, int32_t *node)
{
    const uint32_t number = (uint32_t)id.bits;
    *node = number >= 1 && number <= (uint32_t)scene->skeleton->joint_count ? (int32_t)number - 1
                                                                            : LOPE_NONE;
    if (lope_scene_node(scene, *node).bits == id.bits)
        return true;
    *node = LOPE_NONE;
    return false;
}

lope_status lp_scene_need_node(const lope_scene *scene, lope_node_id id, const char *argument,
                               bool whole, int32_t *node, lope_error *error)
{
    if (!lp_scene_resolve(scene, id, node))
        return LP_BAD_ARGUMENT(error, "%s: it is not a node of this scene", argument);
    if (*node == LOPE_NONE && !whole)
        return LP_BAD_ARGUMENT(error, "%s: it must be one node, not the whole scene", argument);
    return LOPE_OK;
}

int32_t lope_scene_joint(const lope_scene *scene, lope_node_id node)
{
    int32_t joint;
    lp_scene_resolve(scene, node, &joint);
    return joint;
}

lp_path_match lp_scene_match(const lope_scene *scene, const char *path)
{
    if (strcmp(path, "/") == 0)
        return (lp_path_match){PATH_EXACT, LOPE_NONE, LOPE_NONE, 0};
    if (path[0] == '#' && path[1] && !path[1 + strspn(path + 1, "0123456789")]) {
        const long long number = strtoll(path + 1, NULL, 10);
        if (number < scene->skeleton->joint_count)
            return (lp_path_match){PATH_EXACT, (int32_t)number, LOPE_NONE, 0};
    }
    return lp_path_find(&scene->paths, path + (path[0] == '/'));
}

lope_node_id lope_scene_find(const lope_scene *scene, const char *path)
{
    const lp_path_match match = path ? lp_scene_match(scene, path) : (lp_path_match){0};
    return match.rule && match.rival == LOPE_NONE ? lope_scene_node(scene, match.joint)
                                                  : (lope_node_id){0};
}

size_t lope_scene_path(const lope_scene *scene, lope_node_id node, char *text, size_t size)
{
    int32_t joint;
    if (!lp_scene_resolve(scene, node, &joint) || joint != LOPE_NONE)
        return lp_path_write(scene->skeleton, joint, text, size);
    if (size > 0)
        text[0] = '\0';
    if (size > 1)
        memcpy(text, "/", sizeof "/");
    return 1;
}

lope_status lope_scene_place(lope_scene *scene, lope_node_id node, const lope_transform *local)
{
    return local ? lope_pose_set(scene->placed, lope_scene_joint(scene, node), local)
                 : LOPE_ERROR_ARGUMENT;
}

double lope_scene_time(const lope_scene *scene)
{
    return scene->time;
}

const lope_pose *lope_scene_pose(const lope_scene *scene)
{
    return scene->pose;
}
