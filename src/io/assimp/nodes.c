/* The hierarchy. assimp's root is left out, and what it stands for goes into the top nodes. */
#include "io/assimp/scene.h"
#include "io/text.h"

const char *lp_ai_text(const lp_ai_scene *scene, const struct aiString *text)
{
    lp_arena *const arena = &scene->asset->arena;
    return lp_text_clean(arena, lp_arena_format(arena, "%.*s", (int)sizeof text->data, text->data));
}

int32_t lp_ai_find_node(const lp_ai_scene *scene, const char *name)
{
    const json_t *const number = json_object_get(scene->numbers, name);
    return number ? (int32_t)json_integer_value(number) : LOPE_NONE;
}

json_t *lp_ai_node_json(const lp_ai_scene *scene, int32_t node)
{
    return json_array_get(json_object_get(scene->asset->document.json, "nodes"), (size_t)node);
}

static vec3 signs_of(vec3 v)
{
    return v3(v.x < 0 ? -1 : 1, v.y < 0 ? -1 : 1, v.z < 0 ? -1 : 1);
}

/* Negating two axes is half a turn about the third, so one matrix has several readings. */
static lope_transform with_signs(lope_transform t, vec3 signs)
{
    const vec3 flips = v3_mul(signs_of(t.scale), signs);
    if (flips.x + flips.y + flips.z != -1)
        return t;
    t.rotation = quat_mul(t.rotation, quat_from_parts(v3_max(flips, v3(0, 0, 0)), 0));
    t.scale = v3_mul(t.scale, flips);
    return t;
}

/* A scale that has been through a matrix comes back a few digits off. */
static float tidy_scale(float scale)
{
    return fabsf(fabsf(scale) - 1) < 2e-6f ? copysignf(1, scale) : scale;
}

lope_transform lp_ai_place(const lp_ai_scene *scene, int32_t node, lope_transform local)
{
    const lp_ai_node *const about = &scene->nodes[node];
    local = with_signs(local, about->signs);
    local.scale =
        v3(tidy_scale(local.scale.x), tidy_scale(local.scale.y), tidy_scale(local.scale.z));
    if (about->model)
        local = lp_fbx_place(about->model, local);
    if (about->parent == LOPE_NONE) {
        const lope_transform *const up = &scene->upright;
        local = (lope_transform){quat_rotate(up->rotation, v3_mul(local.translation, up->scale)),
                                 quat_mul(up->rotation, local.rotation),
                                 v3_mul(local.scale, up->scale)};
    }
    local.rotation = quat_near(quat_unit(local.rotation), quat_identity());
    return local;
}

static bool is_sheared(const lope_matrix *m)
{
    float most = 0;
    for (int32_t i = 0; i < 3; i++)
        most = maxf(most, fabsf(v3_dot(v3_unit(matrix_column(m, i)),
                                       v3_unit(matrix_column(m, (i + 1) % 3)))));
    return most > 0.01f;
}

static lope_status set_rest(const lp_ai_scene *scene, int32_t index)
{
    lp_ai_node *const node = &scene->nodes[index];
    const lope_matrix matrix = ai_matrix(&node->source->mTransformation);
    const lope_transform local = lp_matrix_decompose(&matrix);
    node->signs = signs_of(node->model ? node->model->scaling : local.scale);
    node->rest = node->saved = lp_ai_place(scene, index, local);
    if (!matrix_finite(&matrix) || !transform_finite(&node->rest))
        return LP_BAD_DATA(scene->error, "node '%s': its transform is not finite", node->name);
    if (is_sheared(&matrix))
        lp_warn(&scene->asset->warner, "shear-dropped",
                "node '%s' is sheared, which a translation, rotation and scale cannot hold",
                node->name);
    node->scaled = v3_distance(local.scale, v3(1, 1, 1)) > 1e-3f;
    lp_edit_set_transform(scene->asset, index, &node->rest);
    return LOPE_OK;
}

static lope_status add_node(lp_ai_scene *scene, const struct aiNode *source,
                            const struct aiNode *named, int32_t parent)
{
    lope_asset *const asset = scene->asset;
    lp_ai_node *const nodes = lp_arena_grow(&asset->arena, scene->nodes, scene->node_count,
                                            &scene->node_capacity, sizeof *nodes);
    if (!nodes)
        return LP_NO_MEMORY(scene->error);
    LP_TRY(
        lp_limit_check(&asset->limits, LIMIT_NODES, (uint64_t)scene->node_count + 1, scene->error));
    scene->nodes = nodes;
    const int32_t index = scene->node_count++;
    const char *const key = lp_ai_text(scene, &source->mName);
    const char *name = lp_ai_text(scene, &named->mName);
    const lp_fbx_model *const model = scene->survey ? lp_fbx_model_of(scene->survey, &name) : NULL;
    scene->parcel->facts.begins_with_bone |= index == 0 && model && model->is_bone;
    if (strstr(name, "$ColladaAutoName$"))
        name = strstr(key, "$ColladaAutoName$") ? "" : key;
    nodes[index] = (lp_ai_node){.source = source, .model = model, .name = name, .parent = parent};
    if (!json_object_get(scene->numbers, key))
        lp_edit_set(asset, scene->numbers, key, json_integer(index));
    if (lp_edit_append(asset, asset->document.json, "nodes",
                       lp_edit_named_object(*name ? name : NULL)) == LOPE_NONE)
        return LP_NO_MEMORY(scene->error);
    lp_edit_hang_node(asset, index, parent);
    return set_rest(scene, index);
}

static lope_status add_children(lp_ai_scene *scene, const struct aiNode *source,
                                const struct aiNode *named, int32_t parent)
{
    named = named->mNumChildren == source->mNumChildren ? named : source;
    for (unsigned i = 0; i < source->mNumChildren; i++) {
        LP_TRY(add_node(scene, source->mChildren[i], named->mChildren[i], parent));
        LP_TRY(
            add_children(scene, source->mChildren[i], named->mChildren[i], scene->node_count - 1));
    }
    return LOPE_OK;
}

lope_status lp_ai_add_nodes(lp_ai_scene *scene)
{
    const struct aiNode *const root = scene->source->mRootNode;
    const lope_matrix space =
        scene->survey ? scene->survey->axes : ai_matrix(&root->mTransformation);
    const float handedness = matrix_determinant(&space) < 0 ? -1 : 1;
    scene->parcel->facts.unit =
        scene->survey ? scene->survey->unit : v3_length(matrix_column(&space, 0));
    if (!(scene->parcel->facts.unit > 1e-12f && scene->parcel->facts.unit < 1e12f))
        return LP_BAD_DATA(scene->error, "no unit is %g m long", (double)scene->parcel->facts.unit);
    if (root->mNumChildren == 0)
        return LP_BAD_DATA(scene->error, "its scene is empty");
    scene->upright = (lope_transform){
        {0, 0, 0}, lp_matrix_turning(&space), v3(handedness, handedness, handedness)};
    json_t *const document = scene->asset->document.json;
    lp_edit_set(scene->asset, document, "scene", json_integer(0));
    lp_edit_append(scene->asset, document, "scenes", json_object());
    return add_children(scene, root, scene->named->mRootNode, LOPE_NONE);
}
