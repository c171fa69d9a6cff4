/* Cuts a branch out of the scene as a model of its own, and finds its rig. */
#include "base/def.h"
#include "scene/character.h"

static int32_t own_joint(const lope_scene *scene, int32_t top, int32_t node)
{
    return 1 + scene->rank[node] - branch_of(scene, top).first_rank;
}

static lope_status cut_skeleton(const lope_scene *scene, lp_character *character, lp_arena *scratch,
                                lope_error *error)
{
    const lope_skeleton *const whole = scene->skeleton;
    const int32_t top = character->node;
    const lp_branch branch = branch_of(scene, top);
    int32_t *const parents = LP_NEW(scratch, int32_t, branch.count + 1);
    lope_transform *const rest = LP_NEW(scratch, lope_transform, branch.count + 1);
    const char **const names = LP_NEW(scratch, const char *, branch.count + 1);
    if (scratch->failed)
        return LP_NO_MEMORY(error);
    const lope_matrix frame = lp_rest_frame(scene, top);
    const lope_matrix world = lp_joint_matrix(whole, whole->rest, top, LOPE_NONE);
    character->origin = v3_flat(matrix_origin(&world));
    parents[0] = LOPE_NONE;
    rest[0] = lp_matrix_decompose(&frame);
    rest[0].translation = v3_sub(rest[0].translation, character->origin);
    for (int32_t i = 0; i < branch.count; i++) {
        const int32_t node = branch.joints[i], parent = whole->parents[node];
        parents[i + 1] = node == top || parent == LOPE_NONE ? 0 : own_joint(scene, top, parent);
        rest[i + 1] = block_get_transform(whole->rest, node);
        names[i + 1] = whole->names[node];
    }
    lope_skeleton_def def;
    lope_skeleton_def_init(&def, sizeof def);
    def.allocator = &scene->arena.allocator;
    def.joint_count = branch.count + 1;
    def.parents = parents;
    def.rest = rest;
    def.names = names;
    return lope_skeleton_create(&def, &character->skeleton, error);
}

static bool is_own(const lope_scene *scene, const lp_character *character, int32_t node)
{
    return skeleton_has_joint(scene->skeleton, node) && branch_holds(scene, character->node, node);
}

static void cut_points(const lope_scene *scene, const lp_character *character, lp_arena *scratch,
                       lope_rig_def *def)
{
    vec3 *const points = LP_NEW(scratch, vec3, def->point_count);
    int32_t *const owners = LP_NEW(scratch, int32_t, def->point_count);
    int32_t count = 0;
    for (int32_t i = 0; i < def->point_count && !scratch->failed; i++)
        if (is_own(scene, character, def->point_joints[i])) {
            points[count] = v3_sub(def->points[i], character->origin);
            owners[count++] = own_joint(scene, character->node, def->point_joints[i]);
        }
    def->points = points;
    def->point_joints = owners;
    def->point_count = count;
}

static void cut_roles(const lope_scene *scene, const lp_character *character, lp_arena *scratch,
                      lope_rig_def *def)
{
    const lp_branch branch = branch_of(scene, character->node);
    bool *const bones = LP_NEW(scratch, bool, branch.count + 1);
    lope_role_choice *const choices = LP_NEW(scratch, lope_role_choice, def->choice_count);
    if (scratch->failed)
        return;
    for (int32_t i = 0; i < branch.count; i++)
        bones[i + 1] = !def->bones || def->bones[branch.joints[i]];
    int32_t count = 0;
    for (const lope_role_choice *at = def->choices; at && at < def->choices + def->choice_count;
         at++)
        if (at->joint == LOPE_NONE)
            choices[count++] = *at;
        else if (is_own(scene, character, at->joint))
            choices[count++] =
                (lope_role_choice){at->role, own_joint(scene, character->node, at->joint)};
    def->bones = bones;
    def->choices = choices;
    def->choice_count = count;
}

static void keep_corrections(const lope_rig_def *def, lp_corrections *kept)
{
    kept->count = def->choices ? mini(def->choice_count, MOST_ROLES) : 0;
    kept->forward = def->forward;
    for (int32_t i = 0; i < kept->count; i++)
        kept->choices[i] = def->choices[i];
}

static lope_status survey(const lope_scene *scene, lp_character *character, lope_rig_def *def,
                          lp_arena *scratch, lope_error *error)
{
    keep_corrections(def, &character->corrections);
    LP_TRY(cut_skeleton(scene, character, scratch, error));
    cut_points(scene, character, scratch, def);
    cut_roles(scene, character, scratch, def);
    if (scratch->failed)
        return LP_NO_MEMORY(error);
    def->skeleton = character->skeleton;
    def->allocator = &scene->arena.allocator;
    LP_TRY(lope_rig_create(def, &character->rig, error));
    return lope_pose_create(character->skeleton, def->allocator, &character->pose, error);
}

lope_status lp_character_survey(const lope_scene *scene, lp_character *character,
                                const lope_rig_def *evidence, lope_error *error)
{
    lope_rig_def def;
    if (!LP_READ_DEF(lope_rig_def, def, evidence) && evidence)
        return LP_UNINITIALISED(error, lope_rig_def);
    if (def.choice_count < 0 || def.point_count < 0 ||
        (def.point_count > 0 && (!def.points || !def.point_joints)))
        return LP_BAD_ARGUMENT(error, "rig: it needs an array for each count");
    lp_arena scratch = lp_arena_make(&scene->arena.allocator);
    const lope_status status = survey(scene, character, &def, &scratch, error);
    lp_arena_release(scratch);
    return status;
}
