/* Decides what plays each clip in Unity: a machine becomes an Animator's controller, players become
 * a legacy Animation, and clips that have neither get a plain controller. */
#include <stdio.h>
#include <string.h>

#include <lope/asset_machine.h>

#include "base/spelling.h"
#include "io/extension.h"
#include "io/files.h"
#include "io/unity/anim/clip.h"
#include "io/unity/anim/rigging.h"
#include "io/unity/anim/write.h"

typedef struct animator {
    lp_unity_reference controller;
    bool root_motion;
} animator;

typedef struct director {
    lp_unity_export *export;
    lp_clip_shelf shelf;
    int32_t part_count; /* Before any were added for rigs. */
    bool *animated;     /* Per part, as is the next. */
    animator *animators;
} director;

static int32_t machine_part(const lp_unity_export *export, int32_t machine)
{
    const int32_t node = lope_asset_machine_node(export->asset, machine);
    return node == LOPE_NONE ? export->root : node;
}

/* The root has the document's, unless it has its own. */
static const json_t *players_of(const lp_unity_export *export, int32_t part)
{
    const json_t *const own = json_object_get(lp_extension_find(export->asset, part), "players");
    return json_array_size(own) > 0 || part != export->root
               ? own
               : json_object_get(lp_extension_find(export->asset, LOPE_NONE), "players");
}

/* The deepest part that plays clips and holds all that this one drives, or else the root. */
static int32_t root_of_clip(const lp_unity_export *export, int32_t clip)
{
    int32_t best = export->root;
    const int32_t machines = lope_asset_machine_count(export->asset);
    for (int32_t i = 0; i < machines + export->part_count; i++) {
        const int32_t part = i < machines ? machine_part(export, i) : i - machines;
        if ((i < machines || json_array_size(players_of(export, part)) > 0) &&
            lp_part_is_within(export, part, best) && lp_clip_is_within(export, clip, part))
            best = part;
    }
    return best;
}

static void use_graph(director *all, const lope_graph *graph, int32_t part)
{
    const lp_unity_reference controller = lp_write_controller(&all->shelf, graph, part);
    if (!all->animated[part])
        all->animators[part] = (animator){controller, lope_graph_about(graph)->root_joint == part};
    all->animated[part] = true;
}

static lope_status write_machines(director *all)
{
    lp_unity_export *const export = all->export;
    for (int32_t i = 0; i < lope_asset_machine_count(export->asset); i++) {
        lope_graph *graph;
        LP_TRY(lope_asset_create_graph(export->asset, i, &graph, export->error));
        use_graph(all, graph, machine_part(export, i));
        lope_graph_destroy(graph);
    }
    return LOPE_OK;
}

static lp_unity_reference player_clip(director *all, const json_t *player, int32_t part)
{
    const lope_asset *const asset = all->export->asset;
    const json_t *const named = json_object_get(player, "clip");
    const char *const wrap = json_string_value(json_object_get(player, "wrap"));
    const json_t *const speed = json_object_get(player, "speed");
    const json_int_t clip = json_is_string(named)
                                ? lope_asset_find_clip(asset, json_string_value(named))
                                : json_integer_value(named);
    if (!named || clip < 0 || clip >= asset->clip_count)
        return (lp_unity_reference){0};
    lp_clip_use use = lp_clip_usual_use(all->export, (int32_t)clip, part);
    use.legacy = true;
    if (!wrap || strcmp(wrap, lp_wrap_names[LOPE_WRAP_LOOP]) == 0)
        use.wrap_mode = WRAP_LOOP;
    else if (strcmp(wrap, lp_wrap_names[LOPE_WRAP_PING_PONG]) == 0)
        use.wrap_mode = WRAP_PING_PONG;
    else if (use.wrap_mode != WRAP_DEFAULT)
        use.wrap_mode = WRAP_HOLD;
    if (speed && json_number_value(speed) != 1)
        lp_warn(&asset->warner, "speed-dropped",
                "clip '%s' plays at speed 1, since Unity's Animation component stores no other",
                lp_clip_title(all->export, use.clip));
    return lp_shelf_clip(&all->shelf, use);
}

/* It also lists the clips of this part that nothing else plays. */
static void write_legacy(director *all, int32_t part, const json_t *players)
{
    lp_unity_export *const export = all->export;
    lp_yaml *const yaml = &export->prefab;
    const json_t *const first = json_array_get(players, 0);
    lp_unity_export_component(export, part, UNITY_ANIMATION, "Animation");
    lp_yaml_lines(yaml, "m_Enabled: 1\nserializedVersion: 3\n");
    lp_yaml_reference(yaml, "m_Animation", player_clip(all, first, part));
    lp_yaml_list(yaml, "m_Animations");
    for (size_t i = 0; i < json_array_size(players); i++)
        lp_yaml_reference(yaml, NULL, player_clip(all, json_array_get(players, i), part));
    for (int32_t clip = 0; !all->animated[part] && clip < export->asset->clip_count; clip++) {
        if (lp_shelf_has(&all->shelf, clip) || root_of_clip(export, clip) != part)
            continue;
        lp_clip_use use = lp_clip_usual_use(export, clip, part);
        use.legacy = true;
        lp_yaml_reference(yaml, NULL, lp_shelf_clip(&all->shelf, use));
    }
    lp_yaml_end(yaml);
    lp_yaml_integer(yaml, "m_WrapMode", 0);
    lp_yaml_integer(yaml, "m_PlayAutomatically", !json_is_false(json_object_get(first, "playing")));
    lp_yaml_lines(yaml, "m_AnimatePhysics: 0\nm_CullingType: 0\n");
}

/* Unity allows no dot or slash in a state's name. */
static lope_status add_plain_state(lp_unity_export *export, lope_graph *graph, int32_t clip,
                                   int32_t index)
{
    const char *const title = lp_clip_title(export, clip);
    const size_t size = strlen(title) + 16;
    char *const name = LP_NEW(&export->arena, char, (int64_t)size);
    if (!name)
        return LP_NO_MEMORY(export->error);
    for (int32_t number = 0; number == 0 || lope_graph_find_state(graph, 0, name) != LOPE_NONE;
         number++) {
        snprintf(name, size, number ? "%s %d" : "%s", title, number);
        for (char *mark = strpbrk(name, "./"); mark; mark = strpbrk(mark, "./"))
            *mark = '_';
    }
    lope_graph_state_def state;
    lope_graph_state_def_init(&state, sizeof state);
    state.name = name;
    LP_TRY(lope_graph_add_state(graph, &state, export->error));
    lope_graph_motion_def motion;
    lope_graph_motion_def_init(&motion, sizeof motion);
    motion.clip = export->asset->clips[clip].clip;
    motion.state = index;
    if (lp_clip_usual_use(export, clip, export->root).wrap_mode != WRAP_LOOP)
        motion.wrap = LOPE_WRAP_CLAMP;
    return lope_graph_add_motion(graph, &motion, export->error);
}

/* A state for each clip. It begins in the first, which is the idle if there is one. */
static lope_status fill_plain_graph(director *all, lope_graph *graph, int32_t *count)
{
    lp_unity_export *const export = all->export;
    lope_graph_layer_def layer;
    lope_graph_layer_def_init(&layer, sizeof layer);
    layer.name = "Base Layer";
    LP_TRY(lope_graph_add_layer(graph, &layer, export->error));
    for (int32_t pass = 0; pass < 2; pass++)
        for (int32_t clip = 0; clip < export->asset->clip_count; clip++)
            if (lp_same_letters(lp_clip_title(export, clip), "idle", SIZE_MAX) != pass &&
                !lp_shelf_has(&all->shelf, clip))
                LP_TRY(add_plain_state(export, graph, clip, (*count)++));
    return *count > 0 ? lope_graph_finish(graph, export->error) : LOPE_OK;
}

static lope_status write_other_clips(director *all)
{
    lp_unity_export *const export = all->export;
    for (int32_t clip = 0; clip < export->asset->clip_count; clip++) {
        const int32_t root =
            lp_shelf_has(&all->shelf, clip) ? LOPE_NONE : root_of_clip(export, clip);
        if (root != LOPE_NONE && all->animated[root])
            lp_shelf_clip(&all->shelf, lp_clip_usual_use(export, clip, root));
    }
    lope_graph_def def;
    lope_graph_def_init(&def, sizeof def);
    def.allocator = &export->arena.allocator;
    def.skeleton = export->asset->skeleton;
    lope_graph *graph;
    int32_t count = 0;
    LP_TRY(lope_graph_create(&def, &graph, export->error));
    const lope_status status = fill_plain_graph(all, graph, &count);
    if (status == LOPE_OK && count > 0)
        use_graph(all, graph, export->root);
    lope_graph_destroy(graph);
    return status;
}

static void write_animator(lp_unity_export *export, int32_t part, const animator *what)
{
    lp_yaml *const yaml = &export->prefab;
    lp_unity_export_component(export, part, UNITY_ANIMATOR, "Animator");
    lp_yaml_lines(yaml, "m_Enabled: 1\nm_Avatar: {fileID: 0}\n");
    lp_yaml_reference(yaml, "m_Controller", what->controller);
    lp_yaml_lines(yaml, "m_CullingMode: 0\nm_UpdateMode: 0\n");
    lp_yaml_integer(yaml, "m_ApplyRootMotion", what->root_motion);
    lp_yaml_lines(yaml, "m_LinearVelocityBlending: 0\n");
    lp_yaml_text(yaml, "m_WarningMessage", "");
    lp_yaml_lines(yaml, "m_HasTransformHierarchy: 1\nm_AllowConstantClipSamplingOptimization: 1\n"
                        "m_KeepAnimatorControllerStateOnDisable: 0\n");
}

lope_status lp_unity_export_animation(lp_unity_export *export)
{
    director all = {export,
                    {export, NULL},
                    export->part_count,
                    LP_NEW(&export->arena, bool, export->part_count),
                    LP_NEW(&export->arena, animator, export->part_count)};
    if (!all.animated || !all.animators)
        return LP_NO_MEMORY(export->error);
    LP_TRY(write_machines(&all));
    for (int32_t part = 0; part < all.part_count; part++)
        if (json_array_size(players_of(export, part)) > 0)
            write_legacy(&all, part, players_of(export, part));
    LP_TRY(write_other_clips(&all));
    lp_unity_animate_rigs(export, all.animated);
    for (int32_t part = 0; part < all.part_count; part++) {
        if (all.animated[part]) {
            write_animator(export, part, &all.animators[part]);
            lp_unity_export_rigging(export, all.animated, part);
        }
    }
    return LOPE_OK;
}

lope_status lp_unity_save_clip(const lope_asset *asset, int32_t clip, const char *path,
                               lope_mirror mirror, lope_error *error)
{
    if (clip < 0 || clip >= asset->clip_count)
        return LP_BAD_DATA(error, "%s: it has no clip to write as %s", asset->warner.source, path);
    lp_unity_export *export;
    LP_TRY(lp_unity_export_create(asset, path, mirror, &export, error));
    const lp_clip_use use = lp_clip_usual_use(export, clip, root_of_clip(export, clip));
    const lp_bytes text =
        lp_write_clip(export, &use, lp_clip_title(export, clip), (lp_unity_reference){0});
    const lope_status status =
        export->arena.failed ? LP_NO_MEMORY(error) : lp_file_write(path, text, error);
    lp_unity_export_destroy(export);
    return status;
}
