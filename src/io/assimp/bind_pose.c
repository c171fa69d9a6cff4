/* An FBX file's nodes stand as they did at whichever frame it was saved, often in mid-stride. Rigs
 * are found from the rest pose, so the bones are put back where they were when they were bound. */
#include "io/assimp/scene.h"

typedef struct place {
    lope_matrix world;
    /* From the mesh's space, as the nearest bone of the skin at or above it has that. */
    lope_matrix from_mesh;
    bool in_skin, below_other_skin;
} place;

static lope_matrix world_of(const lp_ai_scene *scene, int32_t node)
{
    lope_matrix world = matrix_identity();
    for (; node != LOPE_NONE; node = scene->nodes[node].parent) {
        const lope_matrix local = lp_matrix_compose(&scene->nodes[node].rest);
        world = lp_matrix_mul(&local, &world);
    }
    return world;
}

static bool is_unmirrored(vec3 scale)
{
    return scale.x > 0 && scale.y > 0 && scale.z > 0;
}

static bool is_close(const lope_transform *a, const lope_transform *b)
{
    const float reach = v3_length(a->translation);
    return v3_distance(a->translation, b->translation) <= 1e-3f * reach + 1e-6f &&
           v3_distance(a->scale, b->scale) <= 1e-3f * v3_length(a->scale) &&
           quat_angle(quat_mul(quat_inverse(a->rotation), b->rotation)) < 2e-3f;
}

static void move_bone(const lp_ai_scene *scene, int32_t index, const place *above,
                      const lope_matrix *bind)
{
    lp_ai_node *const node = &scene->nodes[index];
    lope_matrix to_parent, from_bone;
    if (!lp_matrix_invert(&above->world, &to_parent) || !lp_matrix_invert(bind, &from_bone))
        return;
    const lope_matrix world = lp_matrix_mul(&above->from_mesh, &from_bone);
    const lope_matrix local = lp_matrix_mul(&to_parent, &world);
    lope_transform bound = lp_matrix_decompose(&local);
    node->bound = true;
    if (!transform_finite(&bound) || !is_unmirrored(bound.scale) ||
        !is_unmirrored(node->rest.scale) || is_close(&node->rest, &bound))
        return;
    if (v3_distance(bound.scale, node->rest.scale) <= 1e-3f * v3_length(bound.scale))
        bound.scale = node->rest.scale;
    node->rest = bound;
    lp_edit_set_transform(scene->asset, index, &bound);
}

void lp_ai_take_bind_pose(const lp_ai_scene *scene, const lp_ai_skin *skin, lp_arena *arena)
{
    const lope_transform unmoved = transform_identity();
    place *const places = LP_NEW(arena, place, scene->node_count);
    const place outside = {matrix_identity(), world_of(scene, skin->node), false, false};
    for (int32_t i = 0; places && i < scene->node_count; i++) {
        const lp_ai_node *const node = &scene->nodes[i];
        const place *const above = node->parent == LOPE_NONE ? &outside : &places[node->parent];
        const lope_matrix bind =
            skin->slots[i] ? lp_matrix_load(skin->binds + 16 * (int64_t)(skin->slots[i] - 1))
                           : matrix_identity();
        /* The identity is what exporters write for a bone that was never bound. */
        const lope_transform parts = lp_matrix_decompose(&bind);
        const bool known = !transform_equal(&parts, &unmoved);
        places[i] = *above;
        places[i].below_other_skin |= node->bound;
        if (known && !node->bound && (above->in_skin || !above->below_other_skin))
            move_bone(scene, i, above, &bind);
        const lope_matrix local = lp_matrix_compose(&node->rest);
        places[i].world = lp_matrix_mul(&above->world, &local);
        places[i].in_skin |= known;
        if (known)
            places[i].from_mesh = lp_matrix_mul(&places[i].world, &bind);
    }
}
