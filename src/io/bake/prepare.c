#include "io/bake/prepare.h"

#include <stdio.h>

#include "base/matrix.h"
#include "io/edit.h"
#include "io/normalise.h"
#include "motion/rig/roles.h"
#include "motion/rig/root.h"

/* What a rig knows, kept across edits that replace its skeleton. Finding it afresh could give
 * other roles, and would read the rig map's unit and facing into a model that has lost them. */
typedef struct findings {
    lope_rig_def def;
    lope_role_choice choices[MOST_ROLES];
    bool *bones; /* With room for a root. */
    int32_t *tops;
    int32_t top_count;
} findings;

static void keep_flesh(const lope_rig *rig, bool normalise, lp_arena *arena, lope_rig_def *def)
{
    vec3 *const points = LP_NEW(arena, vec3, rig->flesh_count);
    int32_t *const owners = LP_NEW(arena, int32_t, rig->flesh_count);
    lope_matrix to_model;
    lp_matrix_invert(&rig->to_character, &to_model);
    /* Character space is normalised model space but for its origin. */
    const vec3 origin = matrix_origin(&rig->to_character);
    for (int32_t i = 0; points && owners && i < rig->flesh_count; i++) {
        const vec3 point = rig->flesh[i].position;
        points[i] = normalise ? v3_sub(point, origin) : matrix_point(&to_model, point);
        owners[i] = rig->flesh[i].joint;
    }
    def->points = points;
    def->point_joints = owners;
    def->point_count = rig->flesh_count;
    def->forward = normalise ? v3(0, 0, 1) : rig->forward;
    def->unit = normalise ? 1 : rig->unit;
}

static lope_status keep_findings(const lope_rig *rig, bool normalise, lp_arena *arena,
                                 findings *found, lope_error *error)
{
    const int32_t count = lope_skeleton_joint_count(rig->skeleton);
    lope_rig_def_init(&found->def, sizeof found->def);
    lp_rig_settle(rig, found->choices, &found->def);
    keep_flesh(rig, normalise, arena, &found->def);
    found->def.bones = found->bones = LP_NEW(arena, bool, count + 1);
    found->tops = LP_NEW(arena, int32_t, count);
    if (arena->failed)
        return LP_NO_MEMORY(error);
    for (int32_t joint = 0; joint < count; joint++) {
        found->bones[joint] = rig->bones[joint];
        if (lp_rig_is_top(rig, joint))
            found->tops[found->top_count++] = joint;
    }
    return LOPE_OK;
}

/* An engine moves the character by one joint, so that must carry every bone. */
static int32_t find_sole_root(const lope_rig *rig)
{
    const int32_t root = lp_rig_find_root(rig);
    for (int32_t joint = 0; joint < lope_skeleton_joint_count(rig->skeleton); joint++)
        if (joint != root && lp_rig_is_top(rig, joint))
            return LOPE_NONE;
    return root;
}

/* Engines tell bones apart by name. */
static lope_status add_root(lope_asset *asset, findings *found, int32_t *root, lope_error *error)
{
    char name[32] = "root";
    for (int32_t i = 1; lope_skeleton_find(asset->skeleton, name) != LOPE_NONE; i++)
        snprintf(name, sizeof name, "root_lope%.0d", i > 1 ? i : 0);
    LP_TRY(lp_edit_add_root(asset, name, found->tops, found->top_count, root, error));
    found->bones[*root] = true;
    return LOPE_OK;
}

lope_status lp_prepare_model(lope_asset *asset, const lp_bake_def *def, lp_arena *arena,
                             lope_rig **rig, int32_t *root, lope_error *error)
{
    LP_TRY(lope_asset_create_rig(asset, &def->rig, rig, error));
    const bool rooted = def->travel == TRAVEL_ON_ROOT || def->engine == ENGINE_UNREAL;
    *root = rooted ? find_sole_root(*rig) : LOPE_NONE;
    const bool lacks_root = rooted && *root == LOPE_NONE;
    if (!lacks_root && !def->normalise)
        return LOPE_OK;

    findings found = {0};
    LP_TRY(keep_findings(*rig, def->normalise, arena, &found, error));
    const float unit = (*rig)->unit;
    const vec3 forward = (*rig)->forward;
    lope_rig_destroy(*rig);
    *rig = NULL;
    if (def->normalise)
        LP_TRY(lp_asset_normalise(asset, unit, forward, error));
    if (lacks_root)
        LP_TRY(add_root(asset, &found, root, error));
    found.def.skeleton = asset->skeleton;
    return lope_rig_create(&found.def, rig, error);
}
