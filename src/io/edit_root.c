/* Adds a root joint without moving anything. */
#include "anim/joints.h"
#include "base/matrix.h"
#include "io/files.h"
#include "io/rewrite.h"

typedef struct root_plan {
    int32_t node, parent;
    bool *children; /* Per node: it moves from the parent to the root. */
    bool *below;    /* Those, and their descendants. */
    lope_matrix *model;
    lp_similarity frame; /* From the parent's space to the root's. */
} root_plan;

static int32_t common_ancestor(const lope_skeleton *skeleton, const int32_t *tops, int32_t count)
{
    int32_t ancestor = skeleton->parents[tops[0]];
    for (int32_t i = 1; i < count; i++)
        while (ancestor != LOPE_NONE &&
               !lp_skeleton_within(skeleton, skeleton->parents[tops[i]], ancestor))
            ancestor = skeleton->parents[ancestor];
    return ancestor;
}

/* Only an even scale can move from a parent into its children's transforms. */
static lp_similarity choose_frame(const lope_matrix *parent)
{
    lope_matrix inverse;
    if (!lp_matrix_invert(parent, &inverse))
        return similarity_scaling(1);
    const float factor = cbrtf(matrix_determinant(parent));
    const lope_transform even = {matrix_origin(parent), lp_matrix_turning(parent),
                                 v3(factor, factor, factor)};
    const lope_matrix rebuilt = lp_matrix_compose(&even);
    for (int32_t c = 0; c < 3; c++)
        if (v3_distance(matrix_column(parent, c), matrix_column(&rebuilt, c)) >
            1e-3f * fabsf(factor))
            return (lp_similarity){quat_identity(), 1, v3_scale(matrix_origin(&inverse), -1)};
    return (lp_similarity){even.rotation, fabsf(factor - 1) < 1e-6f ? 1 : factor, even.translation};
}

static lope_transform root_transform(const root_plan *plan)
{
    const float scale = (float)(1 / plan->frame.factor);
    const quat rotation = quat_inverse(plan->frame.turn);
    return (lope_transform){quat_rotate(rotation, v3_scale(plan->frame.shift, -scale)), rotation,
                            v3(scale, scale, scale)};
}

static void make_plan(const lope_skeleton *skeleton, const int32_t *tops, int32_t count,
                      root_plan *plan)
{
    plan->parent = common_ancestor(skeleton, tops, count);
    for (int32_t i = 0; i < count; i++) {
        int32_t child = tops[i];
        while (skeleton->parents[child] != plan->parent)
            child = skeleton->parents[child];
        plan->children[child] = plan->below[child] = true;
    }
    lp_mark_descendants(skeleton, plan->below);
    lp_skeleton_rest_model(skeleton, plan->model);
    plan->frame = plan->parent == LOPE_NONE ? similarity_scaling(1)
                                            : choose_frame(&plan->model[plan->parent]);
}

/* Puts the root in place of its children, in a node's or a scene's list. */
static void take_place(lope_asset *asset, json_t *owner, const char *key, const root_plan *plan)
{
    json_t *const list = json_object_get(owner, key);
    const size_t count = json_array_size(list);
    for (size_t i = count; i-- > 0;)
        if (plan->children[(int32_t)json_number_value(json_array_get(list, i))])
            json_array_remove(list, i);
    if (json_array_size(list) < count)
        lp_edit_append(asset, owner, key, json_integer(plan->node));
}

static void insert_node(lp_reader *reader, json_t *root, const root_plan *plan)
{
    lope_asset *const asset = reader->asset;
    for (int32_t i = 0; i < plan->node; i++)
        if (plan->children[i])
            lp_edit_append(asset, root, "children", json_integer(i));
    lp_edit_append(asset, asset->document.json, "nodes", root);
    const lope_transform rest = root_transform(plan);
    lp_edit_set_transform(asset, plan->node, &rest);
    take_place(asset, lp_field_entry(reader, "nodes", plan->parent).json, "children", plan);
    const lp_field scenes = lp_field_top(reader, "scenes");
    for (int32_t i = 0; plan->parent == LOPE_NONE && i < lp_field_count(scenes); i++)
        take_place(asset, lp_field_item(scenes, i).json, "nodes", plan);
}

/* The slot of the skin's joint that is nearest below the root, or LOPE_NONE. */
static int32_t highest_slot(const lope_skeleton *skeleton, const lp_asset_skin *skin,
                            const root_plan *plan)
{
    int32_t best = LOPE_NONE;
    for (int32_t slot = 0; slot < skin->joint_count; slot++)
        if (plan->below[skin->joints[slot]] &&
            (best == LOPE_NONE ||
             lp_skeleton_within(skeleton, skin->joints[best], skin->joints[slot])))
            best = slot;
    return best;
}

/* The root is bound where it stands at rest, as seen from the joint in `slot`. */
static lope_matrix root_inverse_bind(const lp_asset_skin *skin, int32_t slot, const root_plan *plan)
{
    const lope_transform rest = root_transform(plan);
    lope_matrix world = lp_matrix_compose(&rest), inverse;
    if (plan->parent != LOPE_NONE)
        world = lp_matrix_mul(&plan->model[plan->parent], &world);
    lp_matrix_invert(&world, &inverse);
    const lope_matrix palette =
        lp_matrix_mul(&plan->model[skin->joints[slot]], &skin->inverse_binds[slot]);
    return lp_matrix_mul(&inverse, &palette);
}

static void join_skin(lp_rewriter *rewriter, int32_t index, const root_plan *plan)
{
    lope_asset *const asset = rewriter->reader.asset;
    const lp_asset_skin *const skin = &asset->skins[index];
    const int32_t slot = highest_slot(asset->skeleton, skin, plan);
    lope_matrix *const binds = LP_NEW(&asset->arena, lope_matrix, skin->joint_count + 1);
    if (slot == LOPE_NONE || !binds)
        return;
    memcpy(binds, skin->inverse_binds, (size_t)skin->joint_count * sizeof *binds);
    binds[skin->joint_count] = root_inverse_bind(skin, slot, plan);
    lp_rewrite_inverse_binds(rewriter, index, binds, skin->joint_count + 1);
    const lp_field field = lp_field_entry(&rewriter->reader, "skins", index);
    lp_edit_append(asset, field.json, "joints", json_integer(plan->node));
    const int32_t hint = lp_field_index(lp_field_get(field, "skeleton"), "nodes");
    if (hint != LOPE_NONE && plan->below[hint])
        lp_edit_set(asset, field.json, "skeleton", json_integer(plan->node));
}

static lope_status check_tops(const lope_asset *asset, const int32_t *tops, int32_t count,
                              lope_error *error)
{
    if (!asset->skeleton || (size_t)asset->skeleton->joint_count !=
                                json_array_size(json_object_get(asset->document.json, "nodes")))
        return LP_BAD_ARGUMENT(error, "decode the asset before adding a root");
    if (count < 1)
        return LP_BAD_ARGUMENT(error, "a root needs a joint to go above");
    for (int32_t i = 0; i < count; i++)
        if (!skeleton_has_joint(asset->skeleton, tops[i]))
            return LP_BAD_ARGUMENT(error, "tops[%d]: node %d does not exist", i, tops[i]);
    return LOPE_OK;
}

lope_status lp_edit_add_root(lope_asset *asset, const char *name, const int32_t *tops,
                             int32_t top_count, int32_t *node, lope_error *error)
{
    LP_TRY(check_tops(asset, tops, top_count, error));
    LP_TRY(lp_json_check_text(name, error));
    const int32_t count = asset->skeleton->joint_count;
    root_plan plan = {.node = count};
    plan.children = LP_NEW(&asset->arena, bool, count);
    plan.below = LP_NEW(&asset->arena, bool, count);
    plan.model = LP_NEW(&asset->arena, lope_matrix, count);
    lp_node_change *const changes = LP_NEW(&asset->arena, lp_node_change, count);
    if (asset->arena.failed)
        return LP_NO_MEMORY(error);
    make_plan(asset->skeleton, tops, top_count, &plan);
    for (int32_t i = 0; i < count; i++) {
        const lp_similarity move = plan.children[i] ? plan.frame : similarity_scaling(1);
        changes[i] = (lp_node_change){move, move.factor};
    }

    lp_rewriter rewriter;
    lp_rewrite_begin(&rewriter, asset, error);
    lp_rewrite_nodes(&rewriter, changes);
    insert_node(&rewriter.reader, lp_edit_named_object(name), &plan);
    for (int32_t i = 0; i < asset->skin_count; i++)
        join_skin(&rewriter, i, &plan);
    *node = plan.node;
    return lp_rewrite_end(&rewriter);
}
