/* Images, materials, skins and meshes, and the surfaces that put them on nodes. */
#include "anim/layout.h"
#include "base/vector.h"
#include "pack/pack.h"

_Static_assert(sizeof(lope_matrix) == 12 * sizeof(float), "it is read as twelve floats");

void lp_pack_read_image(lope_pack *pack, const lp_chunk *record, lp_pack_item *item)
{
    const lp_chunk bytes = lp_chunk_find(record, "bytes");
    const lp_pack_image image = {lp_chunk_text(record, "type", &pack->arena),
                                 LP_COPY(&pack->arena, uint8_t, bytes.data, (int64_t)bytes.size),
                                 bytes.size};
    if (!image.type || image.size == 0)
        lp_chunk_fault(record, "it needs a type and bytes");
    item->thing = LP_COPY(&pack->arena, lp_pack_image, &image, 1);
}

void lp_pack_read_material(lope_pack *pack, const lp_chunk *record, lp_pack_item *item)
{
    lope_material material = lp_plain_material;
    lp_members_read(record, lp_material_members, &material);
    material.name = item->name;
    const lp_pack_image *const image =
        lp_pack_thing(pack, PACK_IMAGE, pack_reference(pack, record, "image", PACK_IMAGE));
    if (image) {
        material.image = image->bytes;
        material.image_size = image->size;
        material.image_type = image->type;
    }
    item->thing = LP_COPY(&pack->arena, lope_material, &material, 1);
}

static lp_pack_skin make_skin(lope_pack *pack, const lp_chunk *record, const int32_t *joints,
                              const float *inverse_binds, int32_t count)
{
    lp_pack_skin made = {.skin = NULL};
    lope_skin_def_init(&made.def, sizeof made.def);
    made.def.allocator = &pack->allocator;
    made.def.skeleton = pack->skeleton;
    made.def.joints = joints;
    made.def.inverse_binds = (const lope_matrix *)inverse_binds;
    made.def.slot_count = count;
    if (lp_chunk_ok(record))
        lp_chunk_adopt(record, lope_skin_create(&made.def, &made.skin, record->reader->error));
    return made;
}

void lp_pack_read_skin(lope_pack *pack, const lp_chunk *record, lp_pack_item *item)
{
    const int32_t count = lp_chunk_integer_count(record, "joints");
    const int32_t *const joints = lp_chunk_integers(record, "joints", count, 0,
                                                    pack->skeleton->joint_count - 1, &pack->arena);
    const float *const inverse_binds =
        lp_chunk_floats(record, "inverse_binds", 12 * (int64_t)count, &pack->arena);
    const lp_pack_skin skin = make_skin(pack, record, joints, inverse_binds, count);
    item->thing = LP_COPY(&pack->arena, lp_pack_skin, &skin, 1);
}

static const float *optional_floats(const lp_chunk *record, const char *name, int32_t count,
                                    int32_t width)
{
    return chunk_has(record, name)
               ? lp_chunk_floats(record, name, (int64_t)count * width, record->reader->kept)
               : NULL;
}

/* A target may list the vertices that it moves, and then has offsets for only those. */
static const vec3 *read_offsets(const lp_chunk *target, const char *name, int32_t vertex_count)
{
    if (!chunk_has(target, name) || !chunk_has(target, "vertices"))
        return (const vec3 *)optional_floats(target, name, vertex_count, 3);
    lp_arena *const scratch = target->reader->scratch;
    const int32_t count = lp_chunk_integer_count(target, "vertices");
    const int32_t *const moved =
        lp_chunk_integers(target, "vertices", count, 0, vertex_count - 1, scratch);
    const float *const offsets = lp_chunk_floats(target, name, 3 * (int64_t)count, scratch);
    vec3 *const all = moved && offsets ? LP_NEW(target->reader->kept, vec3, vertex_count) : NULL;
    for (ptrdiff_t i = 0; all && i < count; i++)
        all[moved[i]] = v3_load(offsets + 3 * i);
    return all;
}

static void read_targets(const lp_chunk *record, lope_mesh_def *def)
{
    const int32_t count = lp_chunk_count(record, "target");
    if (count != def->target_count)
        lp_chunk_fault(record, "it has %d targets, but its mesh has %d", count, def->target_count);
    lope_morph_target *const targets = LP_NEW(record->reader->kept, lope_morph_target, count);
    for (lp_chunk target = chunk_list(record, "target"); lp_chunk_next(&target);) {
        targets[target.index].positions = read_offsets(&target, "positions", def->vertex_count);
        if (def->normals)
            targets[target.index].normals = read_offsets(&target, "normals", def->vertex_count);
    }
    def->targets = targets;
}

static void read_influences(const lp_chunk *record, lp_pack_primitive *primitive)
{
    lope_mesh_def *const def = &primitive->defs[true];
    *def = primitive->defs[false];
    def->influence_count = lp_chunk_integer(record, "influence_count", 0, MOST_INFLUENCES, 0);
    const int64_t count = (int64_t)def->vertex_count * def->influence_count;
    def->slots = lp_chunk_integers(record, "slots", count, 0, INT32_MAX - 1, record->reader->kept);
    def->weights = lp_chunk_floats(record, "weights", count, record->reader->kept);
    for (int64_t i = 0; def->slots && i < count; i++)
        primitive->slot_count = maxi(primitive->slot_count, def->slots[i] + 1);
}

static void read_primitive(lope_pack *pack, const lp_chunk *record, const lp_pack_mesh *mesh,
                           lp_pack_primitive *primitive)
{
    lope_mesh_def *const def = &primitive->defs[false];
    lope_mesh_def_init(def, sizeof *def);
    const int32_t count = def->vertex_count = lp_chunk_float_count(record, "positions", 3);
    def->isa = pack->isa;
    def->positions = (const vec3 *)optional_floats(record, "positions", count, 3);
    def->normals = (const vec3 *)optional_floats(record, "normals", count, 3);
    def->target_count = mesh->target_count;
    read_targets(record, def);
    read_influences(record, primitive);

    lope_surface *const surface = &primitive->surface;
    surface->uvs = optional_floats(record, "uvs", count, 2);
    surface->colours = optional_floats(record, "colours", count, 4);
    surface->triangle_count = lp_chunk_integer_count(record, "triangles") / 3;
    surface->triangles = (const uint32_t *)lp_chunk_integers(
        record, "triangles", 3 * (int64_t)surface->triangle_count, 0, count - 1, &pack->arena);
    surface->target_names = mesh->target_names;
    surface->morph_count = mesh->target_count;
    surface->primitive = record->index;
    surface->material = pack_reference(pack, record, "material", LOPE_PACK_MATERIAL);
}

void lp_pack_read_mesh(lope_pack *pack, const lp_chunk *record, lp_pack_item *item)
{
    lp_pack_mesh mesh = {.primitive_count = lp_chunk_count(record, "primitive")};
    lp_chunk first = chunk_list(record, "primitive");
    mesh.target_count = lp_chunk_next(&first) ? lp_chunk_count(&first, "target") : 0;
    mesh.target_names = lp_chunk_texts(record, "target_names", mesh.target_count, &pack->arena);
    mesh.primitives = LP_NEW(&pack->arena, lp_pack_primitive, mesh.primitive_count);
    for (lp_chunk part = chunk_list(record, "primitive"); lp_chunk_next(&part);)
        read_primitive(pack, &part, &mesh, &mesh.primitives[part.index]);
    item->thing = LP_COPY(&pack->arena, lp_pack_mesh, &mesh, 1);
}

void lp_pack_read_instance(lope_pack *pack, const lp_chunk *record, lp_pack_item *item)
{
    const lope_skeleton *const skeleton = pack->skeleton;
    lp_pack_instance instance;
    instance.node = lp_chunk_index(record, "node", skeleton->joint_count);
    instance.mesh = lp_chunk_index(record, "mesh", pack_count(pack, PACK_MESH));
    instance.skin = pack_reference(pack, record, "skin", PACK_SKIN);
    instance.first_morph = lp_chunk_integer(record, "first_morph", 0, skeleton->morph_count, 0);
    instance.hidden = lp_chunk_integer(record, "hidden", 0, 1, 0);
    if (!lp_chunk_ok(record))
        return;
    const lp_pack_instance *const last = lp_pack_thing(pack, PACK_INSTANCE, record->index - 1);
    if (last && last->node >= instance.node)
        lp_chunk_fault(record, "node %d comes after node %d", instance.node, last->node);
    const lp_pack_mesh *const mesh = lp_pack_thing(pack, PACK_MESH, instance.mesh);
    bool owned = mesh->target_count <= skeleton->morph_count - instance.first_morph;
    for (int32_t i = 0; owned && i < mesh->target_count; i++)
        owned = skeleton->morph_joints[instance.first_morph + i] == instance.node;
    if (!owned)
        lp_chunk_fault(record, "node %d lacks a morph for each of its mesh's %d targets",
                       instance.node, mesh->target_count);
    item->thing = LP_COPY(&pack->arena, lp_pack_instance, &instance, 1);
}

static void add_surface(lope_pack *pack, const lp_chunk *record, const lp_pack_instance *instance,
                        lp_pack_primitive *primitive)
{
    const lp_pack_skin *const skin = lp_pack_thing(pack, PACK_SKIN, instance->skin);
    const bool skinned = skin && primitive->defs[true].influence_count > 0;
    if (skinned && primitive->slot_count > skin->def.slot_count)
        lp_chunk_fault(record, "primitive %d is weighted to slot %d, but the skin has %d",
                       primitive->surface.primitive, primitive->slot_count - 1,
                       skin->def.slot_count);
    lope_mesh_def def = primitive->defs[skinned];
    def.allocator = &pack->allocator;
    if (!primitive->meshes[skinned] && lp_chunk_ok(record))
        lp_chunk_adopt(record,
                       lope_mesh_create(&def, &primitive->meshes[skinned], record->reader->error));
    lope_surface surface = primitive->surface;
    surface.mesh = primitive->meshes[skinned];
    surface.skin = skinned ? skin->skin : make_skin(pack, record, &instance->node, NULL, 1).skin;
    surface.vertices = &primitive->defs[skinned];
    surface.node = instance->node;
    surface.first_morph = instance->first_morph;
    surface.hidden = instance->hidden;
    lp_shelf *const shelf = &pack->shelves[LOPE_PACK_SURFACE];
    shelf->items[shelf->count++] =
        (lp_pack_item){.name = pack->skeleton->names[instance->node],
                       .thing = LP_COPY(&pack->arena, lope_surface, &surface, 1)};
}

void lp_pack_make_surfaces(lope_pack *pack, const lp_chunk *file)
{
    int64_t most = 0;
    for (int32_t i = 0; lp_chunk_ok(file) && i < pack_count(pack, PACK_INSTANCE); i++) {
        const lp_pack_instance *const instance = lp_pack_thing(pack, PACK_INSTANCE, i);
        most +=
            ((const lp_pack_mesh *)lp_pack_thing(pack, PACK_MESH, instance->mesh))->primitive_count;
    }
    pack->shelves[LOPE_PACK_SURFACE].items =
        LP_NEW(&pack->arena, lp_pack_item, most <= INT32_MAX ? most : -1);
    for (lp_chunk record = chunk_list(file, "instance"); lp_chunk_next(&record);) {
        const lp_pack_instance *const instance = lp_pack_thing(pack, PACK_INSTANCE, record.index);
        const lp_pack_mesh *const mesh = lp_pack_thing(pack, PACK_MESH, instance->mesh);
        for (int32_t i = 0; i < mesh->primitive_count && lp_chunk_ok(&record); i++)
            if (mesh->primitives[i].defs[false].vertex_count > 0)
                add_surface(pack, &record, instance, &mesh->primitives[i]);
    }
}
