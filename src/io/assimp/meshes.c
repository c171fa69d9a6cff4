/* A node's meshes, which assimp splits by material, as one mesh with its morphs and skin. */
#include "io/assimp/scene.h"
#include "io/files.h"
#include "io/unity/convert.h"

static const struct aiMesh *mesh_of(const lp_ai_scene *scene, const lp_ai_node *node,
                                    unsigned index)
{
    return scene->source->mMeshes[node->source->mMeshes[index]];
}

void lp_ai_morph_weights(const lp_ai_node *node, const float *percents, float *weights)
{
    for (int32_t i = 0; i < node->shape_count; i++)
        if (node->shapes[i].frame_count > 0)
            lp_unity_shape_weights(&node->shapes[i], percents[i], weights);
}

static void shapes_from_survey(const lp_ai_scene *scene, lp_ai_node *node)
{
    int32_t count = 0;
    for (const lp_fbx_channel *channel = node->model->channels; channel; channel = channel->next)
        count++;
    node->shapes = LP_NEW(&scene->asset->arena, lp_unity_shape, count);
    node->percents = LP_NEW(&scene->asset->arena, float, count);
    for (const lp_fbx_channel *channel = node->model->channels;
         channel && node->shapes && node->percents; channel = channel->next) {
        node->percents[node->shape_count] = channel->percent;
        node->shapes[node->shape_count++] = (lp_unity_shape){
            channel->name, 0, node->target_count, channel->shape_count, channel->full_weights};
        node->target_count += channel->shape_count;
    }
}

static void shapes_from_assimp(const lp_ai_scene *scene, lp_ai_node *node)
{
    static const float full = 100;
    const unsigned index = node->source->mMeshes[0];
    const struct aiMesh *const mesh =
        index < scene->named->mNumMeshes ? scene->named->mMeshes[index] : mesh_of(scene, node, 0);
    node->shapes = LP_NEW(&scene->asset->arena, lp_unity_shape, mesh->mNumAnimMeshes);
    node->percents = LP_NEW(&scene->asset->arena, float, mesh->mNumAnimMeshes);
    for (unsigned i = 0; node->shapes && node->percents && i < mesh->mNumAnimMeshes; i++) {
        /* assimp gives 1 for a weight of 0. */
        const float weight = mesh->mAnimMeshes[i]->mWeight;
        node->percents[i] = weight != 1 && fabsf(weight) < 1e4f ? 100 * weight : 0;
        node->shapes[node->shape_count++] = (lp_unity_shape){
            lp_ai_text(scene, &mesh->mAnimMeshes[i]->mName), 0, node->target_count++, 1, &full};
    }
}

/* Names in-betweens as the Unity importer does, so that they go to Unity as they came. */
static void describe_targets(const lp_ai_scene *scene, const lp_ai_node *node, json_t *mesh)
{
    lope_asset *const asset = scene->asset;
    json_t *const extras = json_object(), *const frames = json_object();
    float *const weights = LP_NEW(&asset->arena, float, node->target_count);
    for (const lp_unity_shape *shape = node->shapes; shape < node->shapes + node->shape_count;
         shape++) {
        for (int32_t k = 0; k < shape->frame_count; k++)
            lp_edit_append(asset, extras, "targetNames",
                           json_string(k + 1 == shape->frame_count
                                           ? shape->name
                                           : lp_arena_format(&asset->arena, "%s@%g", shape->name,
                                                             (double)shape->full_weights[k])));
        if (shape->frame_count > 1)
            lp_edit_set(asset, frames, shape->name,
                        lp_json_floats(shape->full_weights, shape->frame_count));
    }
    lp_edit_set(asset, mesh, "extras", extras);
    if (json_object_size(frames) > 0)
        lp_unity_set_extra(asset, mesh, "frames", json_incref(frames));
    json_decref(frames);
    if (weights) {
        lp_ai_morph_weights(node, node->percents, weights);
        lp_edit_set(asset, mesh, "weights", lp_json_floats(weights, node->target_count));
    }
}

static bool is_skinned(const lp_ai_scene *scene, const lp_ai_node *node)
{
    for (unsigned i = 0; i < node->source->mNumMeshes; i++)
        if (mesh_of(scene, node, i)->mNumBones > 0)
            return true;
    return false;
}

static lope_status add_primitives(const lp_ai_scene *scene, int32_t index, json_t *json)
{
    const lp_ai_node *const node = &scene->nodes[index];
    lp_arena arena = lp_arena_like(&scene->asset->arena);
    lp_ai_skin skin = {0};
    const bool skinned = is_skinned(scene, node);
    lope_status status = skinned ? lp_ai_begin_skin(scene, index, &arena, &skin) : LOPE_OK;
    for (unsigned i = 0; i < node->source->mNumMeshes && status == LOPE_OK; i++)
        status = lp_ai_add_primitive(scene, index, mesh_of(scene, node, i), skinned ? &skin : NULL,
                                     json);
    if (status == LOPE_OK && skin.joint_count > 0)
        lp_ai_end_skin(scene, &skin);
    /* Without clips, the pose that it was saved in is all that it has to show. */
    if (status == LOPE_OK && skin.joint_count > 0 && scene->survey && !scene->parcel->as_is &&
        scene->source->mNumAnimations > 0)
        lp_ai_take_bind_pose(scene, &skin, &arena);
    scene->asset->arena.failed |= arena.failed;
    lp_arena_release(arena);
    return status;
}

/* Equal for nodes that can share a mesh; NULL for one that needs its own. */
static const char *sharing_key(const lp_ai_scene *scene, const lp_ai_node *node)
{
    const lope_transform unmoved = transform_identity();
    if (is_skinned(scene, node) || node->source->mNumMeshes > 64 ||
        (node->model && !transform_equal(&node->model->geometric, &unmoved)))
        return NULL;
    const char *key = "";
    for (unsigned i = 0; i < node->source->mNumMeshes; i++)
        key = lp_arena_format(&scene->asset->arena, "%s %u", key, node->source->mMeshes[i]);
    return key;
}

static lope_status make_mesh(const lp_ai_scene *scene, int32_t index, json_t **number)
{
    lope_asset *const asset = scene->asset;
    const lp_ai_node *const node = &scene->nodes[index];
    json_t *const json = lp_edit_named_object(*node->name ? node->name : NULL);
    const lope_status status = add_primitives(scene, index, json);
    if (status != LOPE_OK || !json_object_get(json, "primitives")) {
        json_decref(json);
        return status;
    }
    if (node->target_count > 0)
        describe_targets(scene, node, json);
    *number = json_integer(lp_edit_append(asset, asset->document.json, "meshes", json));
    return LOPE_OK;
}

static lope_status add_mesh(const lp_ai_scene *scene, int32_t index, json_t *shared)
{
    lp_ai_node *const node = &scene->nodes[index];
    for (unsigned i = 0; i < node->source->mNumMeshes; i++)
        if (node->source->mMeshes[i] >= scene->source->mNumMeshes)
            return LP_BAD_DATA(scene->error, "it does not exist");
    if (node->model)
        shapes_from_survey(scene, node);
    else
        shapes_from_assimp(scene, node);
    const char *const key = sharing_key(scene, node);
    json_t *number = key ? json_incref(json_object_get(shared, key)) : NULL;
    if (!number)
        LP_TRY(make_mesh(scene, index, &number));
    if (number && key)
        lp_edit_set(scene->asset, shared, key, json_incref(number));
    if (number)
        lp_edit_set(scene->asset, lp_ai_node_json(scene, index), "mesh", number);
    else
        node->shape_count = node->target_count = 0;
    return scene->asset->arena.failed ? LP_NO_MEMORY(scene->error) : LOPE_OK;
}

static void report_lines(const lp_ai_scene *scene)
{
    long long count = 0;
    for (unsigned i = 0; i < scene->source->mNumMeshes; i++)
        for (unsigned k = 0; k < scene->source->mMeshes[i]->mNumFaces; k++)
            count += scene->source->mMeshes[i]->mFaces[k].mNumIndices != 3;
    if (count > 0)
        lp_warn(&scene->asset->warner, "geometry-dropped",
                "its points and lines (%lld) are left out", count);
}

lope_status lp_ai_add_meshes(const lp_ai_scene *scene)
{
    json_t *const shared = json_object();
    lope_status status = LOPE_OK;
    for (int32_t i = 0; i < scene->node_count && status == LOPE_OK; i++) {
        status = scene->nodes[i].source->mNumMeshes > 0 ? add_mesh(scene, i, shared) : LOPE_OK;
        if (status != LOPE_OK)
            lp_error_prefix(scene->error, "mesh '%s'", scene->nodes[i].name);
    }
    json_decref(shared);
    report_lines(scene);
    return status;
}
