/* An even scale commutes with every transform, so it can be pushed down the hierarchy: each node's
 * space is stretched by the scale that had gathered above it, and whatever is measured in that
 * space (its children's translations, its mesh, its inverse bind) is stretched to match. */
#include "io/normalise.h"

#include "anim/clip.h"
#include "anim/joints.h"
#include "anim/track.h"
#include "base/matrix.h"
#include "io/files.h"
#include "io/gltf/gltf.h"
#include "io/rewrite.h"

/* Exporters' rounding stays below this. */
static const float scale_tolerance = 1e-3f;

/* Meshes and skins that are used together, which must share one new space. */
typedef struct group {
    int32_t leader;
    double stretch; /* 0 until chosen. */
    bool rigid;     /* Some node places one of the meshes, and so does the turning. */
} group;

typedef struct node_plan {
    double gathered; /* The even scale of its old world transform, in metres. */
    double stretch;  /* Of its space. */
    int32_t rigid_mesh;
    bool skinned, has_children, bone, scale_animated;
} node_plan;

typedef struct normaliser {
    lp_rewriter rewriter;
    lope_asset *asset;
    float unit;
    quat turn;
    node_plan *nodes;
    group *groups; /* Meshes, then skins. */
    lope_matrix *model;
} normaliser;

static double even_part(double volume)
{
    const double scale = cbrt(fabs(volume));
    /* Rounding is not worth rewriting every key below it for. */
    return scale > 1e-12 && scale < 1e12 && fabs(scale - 1) > 1e-6 ? scale : 1;
}

static group *group_of(const normaliser *n, int32_t member)
{
    while (n->groups[member].leader != member)
        member = n->groups[member].leader = n->groups[n->groups[member].leader].leader;
    return &n->groups[member];
}

static int32_t mesh_of(normaliser *n, int32_t node)
{
    return lp_field_index(lp_field_get(lp_field_entry(&n->rewriter.reader, "nodes", node), "mesh"),
                          "meshes");
}

static vec3 rest_scale(const lope_asset *asset, int32_t node)
{
    return block_get_transform(asset->skeleton->rest, node).scale;
}

static void survey_nodes(const normaliser *n)
{
    const lope_skeleton *const skeleton = n->asset->skeleton;
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const lp_link link = skeleton->order[i];
        const vec3 scale = rest_scale(n->asset, link.joint);
        const double above = link.parent == LOPE_NONE ? n->unit : n->nodes[link.parent].gathered;
        n->nodes[link.joint].gathered = above * even_part((double)scale.x * scale.y * scale.z);
        n->nodes[link.joint].rigid_mesh = LOPE_NONE;
        if (link.parent != LOPE_NONE)
            n->nodes[link.parent].has_children = true;
    }
    for (int32_t i = 0; i < n->asset->skin_count; i++)
        for (int32_t slot = 0; slot < n->asset->skins[i].joint_count; slot++)
            for (int32_t at = n->asset->skins[i].joints[slot];
                 at != LOPE_NONE && !n->nodes[at].bone; at = skeleton->parents[at])
                n->nodes[at].bone = true;
    lp_skeleton_rest_model(skeleton, n->model);
}

/* How long a unit of a skin's meshes is at rest. */
static double skin_stretch(const normaliser *n, const lp_asset_skin *skin)
{
    const double stretch =
        n->unit * even_part((double)matrix_determinant(&n->model[skin->joints[0]]) *
                            matrix_determinant(&skin->inverse_binds[0]));
    return fabs(stretch - 1) < 1e-5 ? 1 : stretch;
}

static void form_groups(normaliser *n)
{
    const lope_asset *const asset = n->asset;
    for (int32_t i = 0; i < asset->mesh_count + asset->skin_count; i++)
        n->groups[i].leader = i;
    for (int32_t i = 0; i < asset->surface_count; i++) {
        const lp_surface *const surface = &asset->surfaces[i];
        const int32_t mesh = mesh_of(n, surface->exposed.node);
        if (surface->skin == LOPE_NONE) {
            n->nodes[surface->exposed.node].rigid_mesh = mesh;
        } else if (mesh != LOPE_NONE) {
            n->nodes[surface->exposed.node].skinned = true;
            group_of(n, mesh)->leader = group_of(n, asset->mesh_count + surface->skin)->leader;
        }
    }
    for (int32_t i = 0; i < asset->skin_count; i++)
        group_of(n, asset->mesh_count + i)->stretch = skin_stretch(n, &asset->skins[i]);
}

/* A node that shares a mesh with another of a different size has to keep the difference. */
static void choose_stretches(const normaliser *n)
{
    for (int32_t i = 0; i < n->asset->skeleton->joint_count; i++) {
        node_plan *const node = &n->nodes[i];
        node->stretch = node->gathered;
        if (node->rigid_mesh == LOPE_NONE)
            continue;
        group *const meshes = group_of(n, node->rigid_mesh);
        meshes->rigid = true;
        if (meshes->stretch == 0)
            meshes->stretch = node->gathered;
        node->stretch = meshes->stretch;
    }
}

static lp_similarity group_map(const normaliser *n, int32_t member)
{
    const group *const shared = group_of(n, member);
    return (lp_similarity){shared->rigid ? quat_identity() : n->turn,
                           shared->stretch > 0 ? shared->stretch : n->unit,
                           {0, 0, 0}};
}

static void rewrite_primitive(lp_rewriter *rewriter, lp_field primitive, lp_similarity map)
{
    const lp_field attributes = lp_field_get(primitive, "attributes");
    lp_rewrite_attribute(rewriter, attributes, "POSITION", QUANTITY_POINT, map);
    lp_rewrite_attribute(rewriter, attributes, "NORMAL", QUANTITY_DIRECTION, map);
    lp_rewrite_attribute(rewriter, attributes, "TANGENT", QUANTITY_DIRECTION, map);
    const lp_similarity turn = {map.turn, 1, {0, 0, 0}};
    const lp_field targets = lp_field_get(primitive, "targets");
    for (int32_t i = 0; i < lp_field_count(targets); i++) {
        const lp_field target = lp_field_item(targets, i);
        lp_rewrite_attribute(rewriter, target, "POSITION", QUANTITY_OFFSET, map);
        lp_rewrite_attribute(rewriter, target, "NORMAL", QUANTITY_OFFSET, turn);
        lp_rewrite_attribute(rewriter, target, "TANGENT", QUANTITY_OFFSET, turn);
    }
}

static void rewrite_meshes(normaliser *n)
{
    for (int32_t mesh = 0; mesh < n->asset->mesh_count; mesh++) {
        const lp_field list =
            lp_field_get(lp_field_entry(&n->rewriter.reader, "meshes", mesh), "primitives");
        for (int32_t i = 0; i < lp_field_count(list); i++)
            rewrite_primitive(&n->rewriter, lp_field_item(list, i), group_map(n, mesh));
    }
}

static void rewrite_skin(normaliser *n, int32_t index)
{
    const lp_asset_skin *const skin = &n->asset->skins[index];
    const lp_similarity map = group_map(n, n->asset->mesh_count + index);
    const lope_matrix unturn =
        lp_matrix_compose(&(lope_transform){{0, 0, 0}, quat_inverse(map.turn), {1, 1, 1}});
    lope_matrix *const binds = LP_NEW(&n->asset->arena, lope_matrix, skin->joint_count);
    for (int32_t slot = 0; binds && slot < skin->joint_count; slot++) {
        const double stretch = n->nodes[skin->joints[slot]].stretch;
        binds[slot] = lp_matrix_mul(&skin->inverse_binds[slot], &unturn);
        for (int32_t i = 0; i < 12; i++)
            binds[slot].rows[i / 4][i % 4] *= (float)(i % 4 == 3 ? stretch : stretch / map.factor);
    }
    lp_rewrite_inverse_binds(&n->rewriter, index, binds, skin->joint_count);
}

static void rewrite_nodes(normaliser *n)
{
    const lope_skeleton *const skeleton = n->asset->skeleton;
    lp_node_change *const changes = LP_NEW(&n->asset->arena, lp_node_change, skeleton->joint_count);
    for (int32_t i = 0; changes && i < skeleton->joint_count; i++) {
        const node_plan *const node = &n->nodes[i];
        const int32_t parent = skeleton->parents[i];
        const double above = parent == LOPE_NONE ? n->unit : n->nodes[parent].stretch;
        changes[i] = (lp_node_change){similarity_scaling(above), above / node->stretch};
        /* A skinned mesh ignores its node's transform, and validators warn if it has one. */
        const bool inert =
            node->skinned && node->rigid_mesh == LOPE_NONE && !node->has_children && !node->bone;
        if (parent == LOPE_NONE && !inert)
            changes[i].move.turn = n->turn;
    }
    lp_rewrite_nodes(&n->rewriter, changes);
}

static void scale_number(normaliser *n, lp_field owner, const char *key, double factor)
{
    const lp_field number = lp_field_get(owner, key);
    if (number.json && factor != 1)
        lp_edit_set(n->asset, owner.json, key, json_real(lp_field_float(number, 0) * factor));
}

/* These lengths are in world units, whatever their nodes' scale. */
static void scale_cameras_and_lights(normaliser *n)
{
    static const char *const lengths[] = {"znear", "zfar", "xmag", "ymag"};
    const lp_field root = lp_field_root(&n->rewriter.reader);
    const lp_field cameras = lp_field_get(root, "cameras");
    for (int32_t i = 0; i < lp_field_count(cameras); i++) {
        for (int32_t k = 0; k < LP_COUNT(lengths); k++) {
            scale_number(n, lp_field_get(lp_field_item(cameras, i), "perspective"), lengths[k],
                         n->unit);
            scale_number(n, lp_field_get(lp_field_item(cameras, i), "orthographic"), lengths[k],
                         n->unit);
        }
    }
    const lp_field lights = lp_field_get(lp_field_extension(root, "KHR_lights_punctual"), "lights");
    for (int32_t i = 0; i < lp_field_count(lights); i++)
        scale_number(n, lp_field_item(lights, i), "range", n->unit);
}

static void turn_vector(normaliser *n, lp_field owner, const char *key, float factor)
{
    const lp_field field = lp_field_get(owner, key);
    float values[3] = {0, 0, 0};
    lp_field_floats(field, values, 3);
    const vec3 v = v3_scale(quat_rotate(n->turn, v3_load(values)), factor);
    if (field.json && v3_finite(v))
        lp_edit_set(n->asset, owner.json, key, lp_json_floats((float[]){v.x, v.y, v.z}, 3));
}

/* The parts of extras.lope that `lope animate` writes in model space. */
static void rewrite_clip_details(normaliser *n)
{
    for (int32_t i = 0; i < n->asset->clip_count; i++) {
        if (!lp_asset_clip_details(n->asset, i))
            continue;
        const lp_field animation = lp_field_entry(&n->rewriter.reader, "animations", i);
        const lp_field details = lp_field_get(lp_field_get(animation, "extras"), "lope");
        const lp_field ground = lp_field_get(details, "ground");
        turn_vector(n, details, "velocity", n->unit);
        turn_vector(n, ground, "forward", 1);
        scale_number(n, ground, "level", n->unit);
        scale_number(n, ground, "unit", 1.0 / n->unit);
    }
}

static bool is_unit(vec3 scale)
{
    return v3_distance(scale, v3(1, 1, 1)) < scale_tolerance;
}

static void find_animated_scale(const normaliser *n, const lope_clip *clip)
{
    for (int32_t i = 0; i < n->asset->skeleton->joint_count; i++)
        n->nodes[i].scale_animated |= !is_unit(block_get_transform(clip->frames.centres, i).scale);
    for (int32_t i = 0; i < clip->track_count; i++) {
        const lope_track *const track = &clip->tracks[i];
        for (int32_t key = 0; track->path == LOPE_PATH_SCALE && key < track->key_count; key++) {
            float value[4];
            lp_track_evaluate(track, track->times[key], value);
            n->nodes[track->target].scale_animated |= !is_unit(v3_load(value));
        }
    }
}

static void warn_of_scale(const normaliser *n, bool animated, const char *cause)
{
    int32_t count = 0, first = LOPE_NONE;
    for (int32_t i = n->asset->skeleton->joint_count - 1; i >= 0; i--) {
        const bool at_rest = !is_unit(rest_scale(n->asset, i));
        if (n->nodes[i].bone && (animated ? n->nodes[i].scale_animated && !at_rest : at_rest)) {
            first = i;
            count++;
        }
    }
    const char *const name = lope_skeleton_name(n->asset->skeleton, first);
    if (count > 0)
        lp_warn(&n->asset->warner, "scale-kept",
                "nodes[%d] \"%s\" keeps a scale that is %s (bones like it: %d)", first,
                name ? name : "", cause, count);
}

static void warn_of_extensions(const lope_asset *asset)
{
    const json_t *const used = json_object_get(asset->document.json, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *const name = json_string_value(json_array_get(used, i));
        if (name && !lp_gltf_extension_is_spaceless(name))
            lp_warn(&asset->warner, "extension-unchanged",
                    "any lengths and directions in %.100s are left as they were", name);
    }
}

static quat turn_to_front(vec3 forward)
{
    const vec3 flat = v3_unit(v3_flat(forward));
    /* Two forms of the half angle; each loses precision where the other does not. */
    return quat_unit(flat.z >= 0 ? (quat){0, -flat.x, 0, 1 + flat.z}
                                 : (quat){0, 1 - flat.z, 0, -flat.x});
}

lope_status lp_asset_normalise(lope_asset *asset, float unit, lope_vec3 forward, lope_error *error)
{
    if (!isnormal(unit) || unit < 0 || !v3_finite(forward) || v3_is_zero(v3_unit(v3_flat(forward))))
        return LP_BAD_ARGUMENT(error, "the unit must be above 0, and forward must not be vertical");
    normaliser n = {.asset = asset, .unit = unit, .turn = turn_to_front(forward)};
    n.nodes = LP_NEW(&asset->arena, node_plan, asset->skeleton->joint_count);
    n.model = LP_NEW(&asset->arena, lope_matrix, asset->skeleton->joint_count);
    n.groups = LP_NEW(&asset->arena, group, asset->mesh_count + asset->skin_count);
    lp_rewrite_begin(&n.rewriter, asset, error);
    LP_TRY(reader_status(&n.rewriter.reader));
    survey_nodes(&n);
    form_groups(&n);
    choose_stretches(&n);

    rewrite_meshes(&n);
    for (int32_t i = 0; i < asset->skin_count; i++)
        rewrite_skin(&n, i);
    rewrite_nodes(&n);
    scale_cameras_and_lights(&n);
    rewrite_clip_details(&n);
    LP_TRY(lp_rewrite_end(&n.rewriter));

    for (int32_t i = 0; i < asset->clip_count; i++)
        find_animated_scale(&n, asset->clips[i].clip);
    warn_of_scale(&n, false, "uneven, mirrored, or needed by a shared mesh");
    warn_of_scale(&n, true, "animated");
    warn_of_extensions(asset);
    return LOPE_OK;
}
