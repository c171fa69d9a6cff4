/* Skins, and the surfaces that bind them to primitives. */
#include "base/matrix.h"
#include "io/gltf/decode.h"

static lope_skin *create_skin(lp_decoder *decoder, lp_field place, const lp_asset_skin *skin)
{
    lope_skin_def def;
    lope_skin_def_init(&def, sizeof def);
    def.allocator = &decoder->allocator;
    def.skeleton = decoder->asset->skeleton;
    def.joints = skin->joints;
    def.inverse_binds = skin->inverse_binds;
    def.slot_count = skin->joint_count;
    lope_skin *made = NULL;
    if (reader_ok(place.reader))
        lp_field_adopt(place, lope_skin_create(&def, &made, place.reader->error));
    return made;
}

static const lope_matrix *read_inverse_binds(lp_field reference, int32_t count)
{
    const float *columns = NULL;
    if (reference.json) {
        const lp_accessor accessor = lp_accessor_follow(reference, 16);
        if (accessor.count < count)
            LP_FAULT(reference, "there are %d matrices for %d joints", accessor.count, count);
        columns = lp_accessor_finite(reference.reader, &accessor);
    }
    lope_matrix *const matrices = LP_NEW(&reference.reader->asset->arena, lope_matrix, count);
    for (int32_t i = 0; matrices && i < count; i++)
        matrices[i] = columns ? lp_matrix_load(columns + 16 * i) : matrix_identity();
    return matrices;
}

static void clear_marks(const lp_decoder *decoder)
{
    memset(decoder->marks, 0, (size_t)decoder->node_count * sizeof *decoder->marks);
}

/* `skeleton` is only a hint, and exporters often get it wrong. */
static void check_skeleton(const lp_decoder *decoder, lp_field field, const lp_asset_skin *skin)
{
    const lp_field hint = lp_field_get(field, "skeleton");
    if (!hint.json)
        return;
    const double root = json_number_value(hint.json);
    clear_marks(decoder);
    if (json_is_number(hint.json) && root >= 0 && root < decoder->node_count)
        decoder->marks[(int32_t)root] = true;
    lp_mark_descendants(decoder->asset->skeleton, decoder->marks);
    for (int32_t i = 0; i < skin->joint_count; i++) {
        if (!decoder->marks[skin->joints[i]]) {
            lp_field_warn(hint, "skeleton-dropped",
                          "it is not above every joint, so it is ignored and will not be saved");
            json_object_del(field.json, "skeleton");
            return;
        }
    }
}

static void read_skin(lp_decoder *decoder, int32_t index)
{
    const lp_field field = lp_field_entry(&decoder->reader, "skins", index);
    const lp_field list = lp_field_need(field, "joints");
    const int32_t count = lp_field_count(list);
    if (count == 0)
        LP_FAULT(list, "it is empty");
    int32_t *const joints = LP_NEW(decoder->arena, int32_t, count);
    for (int32_t i = 0; joints && i < count; i++)
        joints[i] = lp_field_index(lp_field_item(list, i), "nodes");
    lp_asset_skin *const skin = &decoder->asset->skins[index];
    *skin = (lp_asset_skin){
        joints, read_inverse_binds(lp_field_get(field, "inverseBindMatrices"), count), count};
    decoder->skins[index] = create_skin(decoder, field, skin);
    if (joints && reader_ok(field.reader))
        check_skeleton(decoder, field, skin);
}

void lp_decode_skins(lp_decoder *decoder)
{
    lope_asset *const asset = decoder->asset;
    asset->skin_count = lp_field_count(lp_field_top(&decoder->reader, "skins"));
    asset->skins = LP_NEW(decoder->arena, lp_asset_skin, asset->skin_count);
    decoder->skins = LP_NEW(decoder->arena, lope_skin *, asset->skin_count);
    for (int32_t i = 0; i < asset->skin_count && reader_ok(&decoder->reader); i++)
        read_skin(decoder, i);
}

static void mark_default_scene(lp_decoder *decoder)
{
    const lp_field scenes = lp_field_top(&decoder->reader, "scenes");
    const int32_t chosen =
        maxi(lp_field_index(lp_field_top(&decoder->reader, "scene"), "scenes"), 0);
    for (int32_t i = 0; i < decoder->node_count; i++)
        decoder->marks[i] = lp_field_count(scenes) == 0;
    for (int32_t scene = 0; scene < lp_field_count(scenes); scene++) {
        const lp_field roots = lp_field_get(lp_field_item(scenes, scene), "nodes");
        for (int32_t i = 0; i < lp_field_count(roots); i++) {
            const int32_t root = lp_field_index(lp_field_item(roots, i), "nodes");
            if (root != LOPE_NONE && scene == chosen)
                decoder->marks[root] = true;
        }
    }
    lp_mark_descendants(decoder->asset->skeleton, decoder->marks);
}

static void share_mesh(lp_decoder *decoder, lp_field place, lp_surface *surface,
                       lp_deformer *deformer)
{
    const bool skinned = surface->skin != LOPE_NONE;
    lope_mesh_def *const def = &deformer->defs[skinned];
    if (!deformer->meshes[skinned] && reader_ok(place.reader)) {
        const lp_primitive *const primitive = surface->primitive;
        lope_mesh_def_init(def, sizeof *def);
        def->vertex_count = primitive->vertex_count;
        def->positions = primitive->positions;
        def->normals = primitive->normals;
        def->influence_count = skinned ? primitive->influence_count : 0;
        def->slots = skinned ? primitive->slots : NULL;
        def->weights = skinned ? primitive->weights : NULL;
        def->target_count = surface->exposed.morph_count;
        def->targets = deformer->targets;
        lope_mesh_def owned = *def;
        owned.allocator = &decoder->allocator;
        lp_field_adopt(place,
                       lope_mesh_create(&owned, &deformer->meshes[skinned], place.reader->error));
    }
    surface->exposed.mesh = deformer->meshes[skinned];
    surface->exposed.vertices = def;
}

static void add_surface(lp_decoder *decoder, int32_t node, int32_t index)
{
    lope_asset *const asset = decoder->asset;
    const lp_field field = lp_field_entry(&decoder->reader, "nodes", node);
    const int32_t skin = lp_field_index(lp_field_get(field, "skin"), "skins");
    const lp_node *const about = &decoder->nodes[node];
    const lp_primitive *const primitive = &asset->meshes[about->mesh].primitives[index];
    lp_deformer *const deformer = &decoder->deformers[about->mesh][index];
    if (primitive->vertex_count == 0)
        return;
    lp_surface *const surface = &asset->surfaces[asset->surface_count++];
    *surface = (lp_surface){{.uvs = primitive->uvs,
                             .colours = primitive->colours,
                             .triangles = primitive->triangles,
                             .target_names = asset->meshes[about->mesh].target_names,
                             .triangle_count = primitive->triangle_count,
                             .node = node,
                             .primitive = index,
                             .first_morph = about->first_morph,
                             .morph_count = about->morph_count,
                             .material = primitive->material,
                             .hidden = !decoder->marks[node]},
                            primitive,
                            primitive->influence_count > 0 ? skin : LOPE_NONE,
                            decoder->marks[node]};
    if (surface->skin != LOPE_NONE && deformer->slot_count > asset->skins[skin].joint_count)
        LP_FAULT(field, "meshes[%d].primitives[%d] is weighted to joint %d, but skins[%d] has %d",
                 about->mesh, index, deformer->slot_count - 1, skin,
                 asset->skins[skin].joint_count);
    share_mesh(decoder, field, surface, deformer);
    surface->exposed.skin = surface->skin != LOPE_NONE
                                ? decoder->skins[skin]
                                : create_skin(decoder, field, &(lp_asset_skin){&node, NULL, 1});
}

static int32_t primitive_count(const lp_decoder *decoder, int32_t node)
{
    const int32_t mesh = decoder->nodes[node].mesh;
    return mesh == LOPE_NONE ? 0 : decoder->asset->meshes[mesh].primitive_count;
}

void lp_decode_surfaces(lp_decoder *decoder)
{
    lope_asset *const asset = decoder->asset;
    if (!reader_ok(&decoder->reader))
        return;
    mark_default_scene(decoder);
    int64_t most = 0;
    for (int32_t node = 0; node < decoder->node_count; node++)
        most += primitive_count(decoder, node);
    asset->surfaces = LP_NEW(decoder->arena, lp_surface, most);
    asset->surface_count = 0;
    for (int32_t node = 0; node < decoder->node_count; node++)
        for (int32_t i = 0; i < primitive_count(decoder, node) && reader_ok(&decoder->reader); i++)
            add_surface(decoder, node, i);
}
