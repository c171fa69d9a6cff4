/* Images, materials, skins and meshes, numbered as in the asset; but only the images in use. */
#include "base/vector.h"
#include "io/json_parts.h"
#include "io/pack/packer.h"

static void put_material(lp_writer *out, const lope_material *material, int32_t image)
{
    const size_t begun = lp_put_named(out, "material", material->name);
    lp_put_members(out, lp_material_members, material, &lp_plain_material);
    lp_put_integer(out, "image", image, LOPE_NONE);
    lp_put_end(out, begun);
}

static void put_materials(lp_packer *packer)
{
    const lope_asset *const asset = packer->asset;
    int32_t *const ranks = LP_NEW(&packer->arena, int32_t, asset->image_count); /* From 1. */
    for (int32_t i = 0, count = 0; ranks && i < asset->material_count; i++) {
        const int32_t image =
            packer->options->omit[PART_IMAGES] ? LOPE_NONE : asset->materials[i].image;
        if (image != LOPE_NONE && !ranks[image] && asset->images[image].size > 0) {
            const json_t *const json = document_item(asset, "images", image);
            const size_t begun = lp_put_named(&packer->out, "image", text_member(json, "name"));
            lp_put_text(&packer->out, "type", asset->materials[i].exposed.image_type);
            lp_put_bytes(&packer->out, "bytes", asset->images[image].data,
                         asset->images[image].size);
            lp_put_end(&packer->out, begun);
            ranks[image] = ++count;
        }
        put_material(&packer->out, &asset->materials[i].exposed,
                     image == LOPE_NONE ? LOPE_NONE : ranks[image] - 1);
    }
}

static void put_offsets(lp_writer *out, const char *name, const vec3 *offsets, const int32_t *moved,
                        int32_t count, vec3 *room)
{
    for (int32_t i = 0; offsets && i < count; i++)
        room[i] = offsets[moved[i]];
    lp_put_floats(out, name, offsets ? room : NULL, 3 * (int64_t)count);
}

/* Most targets, such as a smile, move few of the vertices. */
static void put_targets(lp_packer *packer, const lp_primitive *primitive, int32_t target_count)
{
    lp_arena scratch = lp_arena_like(&packer->arena);
    const int32_t most = target_count > 0 ? primitive->vertex_count : 0;
    int32_t *const moved = LP_NEW(&scratch, int32_t, most);
    vec3 *const room = LP_NEW(&scratch, vec3, most);
    for (int32_t i = 0; !scratch.failed && i < target_count; i++) {
        const lope_morph_target target = primitive->targets[i];
        int32_t count = 0;
        for (int32_t vertex = 0; vertex < most; vertex++)
            if ((target.positions && !v3_is_zero(target.positions[vertex])) ||
                (target.normals && !v3_is_zero(target.normals[vertex])))
                moved[count++] = vertex;
        const size_t begun = lp_put_begin(&packer->out, "target");
        lp_put_integers(&packer->out, "vertices", moved, count < most ? count : 0);
        put_offsets(&packer->out, "positions", target.positions, moved, count, room);
        put_offsets(&packer->out, "normals", target.normals, moved, count, room);
        lp_put_end(&packer->out, begun);
    }
    packer->arena.failed |= scratch.failed;
    lp_arena_release(scratch);
}

static void put_primitive(lp_packer *packer, const lp_primitive *primitive, int32_t target_count)
{
    lp_writer *const out = &packer->out;
    const int64_t count = primitive->vertex_count;
    const size_t begun = lp_put_begin(out, "primitive");
    lp_put_floats(out, "positions", primitive->positions, 3 * count);
    lp_put_floats(out, "normals", primitive->normals, 3 * count);
    lp_put_floats(out, "uvs", primitive->uvs, 2 * count);
    lp_put_floats(out, "colours", primitive->colours, 4 * count);
    lp_put_integer(out, "influence_count", primitive->influence_count, 0);
    lp_put_integers(out, "slots", primitive->slots, count * primitive->influence_count);
    lp_put_floats(out, "weights", primitive->weights, count * primitive->influence_count);
    lp_put_integers(out, "triangles", (const int32_t *)primitive->triangles,
                    3 * (int64_t)primitive->triangle_count);
    lp_put_integer(out, "material", primitive->material, LOPE_NONE);
    put_targets(packer, primitive, target_count);
    lp_put_end(out, begun);
}

static void put_mesh(lp_packer *packer, int32_t index)
{
    const lp_asset_mesh *const mesh = &packer->asset->meshes[index];
    const size_t begun = lp_put_named(&packer->out, "mesh", mesh->name);
    lp_put_texts(&packer->out, "target_names", mesh->target_names, mesh->target_count);
    for (int32_t i = 0; i < mesh->primitive_count; i++)
        put_primitive(packer, &mesh->primitives[i], mesh->target_count);
    lp_put_end(&packer->out, begun);
}

static void put_instances(lp_writer *out, const lope_asset *asset)
{
    const lp_surface *surface = asset->surfaces, *const end = surface + asset->surface_count;
    int32_t first_morph = 0;
    for (int32_t node = 0; node < lope_skeleton_joint_count(asset->skeleton); node++) {
        const json_t *const json = document_item(asset, "nodes", node);
        const int32_t mesh = index_member(json, "mesh");
        bool hidden = false;
        for (; surface < end && surface->exposed.node == node; surface++)
            hidden = !surface->in_scene;
        if (mesh == LOPE_NONE)
            continue;
        const size_t begun = lp_put_begin(out, "instance");
        lp_put_integer(out, "node", node, LOPE_NONE);
        lp_put_integer(out, "mesh", mesh, LOPE_NONE);
        lp_put_integer(out, "skin", index_member(json, "skin"), LOPE_NONE);
        lp_put_integer(out, "first_morph", first_morph, 0);
        lp_put_integer(out, "hidden", hidden, 0);
        lp_put_end(out, begun);
        first_morph += asset->meshes[mesh].target_count;
    }
}

void lp_pack_put_model(lp_packer *packer)
{
    const lope_asset *const asset = packer->asset;
    lp_writer *const out = &packer->out;
    put_materials(packer);
    for (int32_t i = 0; i < asset->skin_count; i++) {
        const lp_asset_skin *const skin = &asset->skins[i];
        const size_t begun =
            lp_put_named(out, "skin", text_member(document_item(asset, "skins", i), "name"));
        lp_put_integers(out, "joints", skin->joints, skin->joint_count);
        lp_put_floats(out, "inverse_binds", skin->inverse_binds, 12 * (int64_t)skin->joint_count);
        lp_put_end(out, begun);
    }
    for (int32_t i = 0; i < asset->mesh_count; i++)
        put_mesh(packer, i);
    put_instances(out, asset);
}
