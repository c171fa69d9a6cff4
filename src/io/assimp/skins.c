/* assimp lists each bone's vertices, and glTF each vertex's bones. */
#include "io/assimp/scene.h"

lope_status lp_ai_begin_skin(const lp_ai_scene *scene, int32_t node, lp_arena *arena,
                             lp_ai_skin *skin)
{
    *skin = (lp_ai_skin){.node = node,
                         .slots = LP_NEW(arena, int32_t, scene->node_count),
                         .joints = LP_NEW(arena, int32_t, scene->node_count),
                         .binds = LP_NEW(arena, float, 16 * (int64_t)scene->node_count)};
    return arena->failed ? LP_NO_MEMORY(scene->error) : LOPE_OK;
}

static int32_t slot_of(lp_ai_skin *skin, int32_t joint, lope_matrix bind)
{
    if (skin->slots[joint] == 0) {
        skin->joints[skin->joint_count] = joint;
        lp_matrix_store(&bind, skin->binds + 16 * (int64_t)skin->joint_count);
        skin->slots[joint] = ++skin->joint_count;
    }
    return skin->slots[joint] - 1;
}

/* A weight for a bone that the vertex has already adds to that one's. */
static void insert(lp_ai_influence *list, lp_ai_influence added)
{
    int32_t at = 0;
    while (list[at].weight > 0 && list[at].slot != added.slot)
        at++;
    added.weight += list[at].weight;
    for (; at > 0 && list[at - 1].weight < added.weight; at--)
        list[at] = list[at - 1];
    list[at] = added;
}

static lope_status measure(const lp_ai_scene *scene, const struct aiMesh *mesh, lp_arena *arena,
                           int32_t *width)
{
    int32_t *const counts = LP_NEW(arena, int32_t, mesh->mNumVertices);
    if (!counts)
        return LP_NO_MEMORY(scene->error);
    int32_t most = 1;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        for (unsigned k = 0; k < mesh->mBones[i]->mNumWeights; k++) {
            const struct aiVertexWeight entry = mesh->mBones[i]->mWeights[k];
            if (entry.mVertexId >= mesh->mNumVertices || !(fabsf(entry.mWeight) < 1e20f))
                return LP_BAD_DATA(scene->error, "a weight of its bone %u is out of range", i);
            if (entry.mWeight > 0)
                most = maxi(most, ++counts[entry.mVertexId]);
        }
    }
    *width = (most + 3) / 4 * 4;
    return LOPE_OK;
}

static lope_status add_bone(const lp_ai_scene *scene, const struct aiBone *bone, lp_ai_skin *skin,
                            lp_ai_influence *influences, int32_t width)
{
    const char *name = lp_ai_text(scene, &bone->mName);
    const int32_t joint = lp_ai_find_node(scene, name);
    const lope_matrix bind = ai_matrix(&bone->mOffsetMatrix);
    if (scene->survey)
        lp_fbx_model_of(scene->survey, &name);
    if (!matrix_finite(&bind) || (bone->mNumWeights > 0 && bone->mOffsetMatrix.d4 == 0))
        return LP_BAD_DATA(scene->error, "the bind pose of '%s' is missing or not finite", name);
    if (joint == LOPE_NONE) {
        if (bone->mNumWeights > 0)
            lp_warn(&scene->asset->warner, "bones-missing",
                    "mesh '%s': its bone '%s' is not in the scene, and is left out",
                    scene->nodes[skin->node].name, name);
        return LOPE_OK;
    }
    const int32_t slot = slot_of(skin, joint, bind);
    for (unsigned i = 0; i < bone->mNumWeights; i++)
        if (bone->mWeights[i].mWeight > 0)
            insert(influences + (int64_t)bone->mWeights[i].mVertexId * width,
                   (lp_ai_influence){bone->mWeights[i].mWeight, slot});
    return LOPE_OK;
}

lope_status lp_ai_weigh(const lp_ai_scene *scene, const struct aiMesh *mesh, lp_arena *arena,
                        lp_ai_skin *skin, lp_ai_influence **influences, int32_t *width)
{
    LP_TRY(measure(scene, mesh, arena, width));
    *influences = LP_NEW(arena, lp_ai_influence, (int64_t)mesh->mNumVertices * *width);
    if (!*influences)
        return LP_NO_MEMORY(scene->error);
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        LP_TRY(add_bone(scene, mesh->mBones[i], skin, *influences, *width));
    for (int64_t i = 0; i < mesh->mNumVertices; i++) {
        lp_ai_influence *const list = *influences + i * *width;
        if (list[0].weight == 0) /* No bone moves it, so it stays with its mesh's node. */
            list[0] = (lp_ai_influence){1, slot_of(skin, skin->node, matrix_identity())};
        float sum = 0;
        for (int32_t k = 0; k < *width; k++)
            sum += list[k].weight;
        for (int32_t k = 0; k < *width; k++)
            list[k].weight /= sum;
    }
    if (skin->joint_count > UINT16_MAX)
        return LP_FAIL(scene->error, LOPE_ERROR_UNSUPPORTED, "it has over %d bones", UINT16_MAX);
    return LOPE_OK;
}

static int32_t top_of(const lp_ai_scene *scene, int32_t node)
{
    while (scene->nodes[node].parent != LOPE_NONE)
        node = scene->nodes[node].parent;
    return node;
}

void lp_ai_end_skin(const lp_ai_scene *scene, const lp_ai_skin *skin)
{
    lope_asset *const asset = scene->asset;
    json_t *const json = lp_edit_named_object(scene->nodes[skin->node].name);
    for (int32_t i = 0; i < skin->joint_count; i++) {
        lp_edit_append(asset, json, "joints", json_integer(skin->joints[i]));
        scene->parcel->skin_spans_roots |=
            top_of(scene, skin->joints[i]) != top_of(scene, skin->joints[0]);
    }
    lp_edit_set(asset, json, "inverseBindMatrices",
                json_integer(lp_edit_add_accessor(asset, skin->binds, skin->joint_count, 16,
                                                  COMPONENT_FLOAT, TARGET_NONE)));
    lp_edit_set(asset, lp_ai_node_json(scene, skin->node), "skin",
                json_integer(lp_edit_append(asset, asset->document.json, "skins", json)));
}
