/* A pack's life, and its public getters. */
#include "pack/pack.h"

#include "base/def.h"
#include "base/spelling.h"
#include "base/vector.h"
#include "pack/envelope.h"

LP_NO_TAIL_PADDING(lope_pack_def, reserved);

/* Each refers only to kinds before it, so the order of a file's chunks does not matter. */
static const struct {
    const char *name;
    int32_t kind;
    lp_pack_read_fn *read;
} steps[] = {
    {"clip", LOPE_PACK_CLIP, lp_pack_read_clip},
    {"image", PACK_IMAGE, lp_pack_read_image},
    {"material", LOPE_PACK_MATERIAL, lp_pack_read_material},
    {"skin", PACK_SKIN, lp_pack_read_skin},
    {"mesh", PACK_MESH, lp_pack_read_mesh},
    {"instance", PACK_INSTANCE, lp_pack_read_instance},
    {"rig", LOPE_PACK_RIG, lp_pack_read_rig},
    {"graph", LOPE_PACK_GRAPH, lp_pack_read_graph},
    {"tuning", LOPE_PACK_TUNING, lp_pack_read_tuning},
    {"moves", LOPE_PACK_MOVES, lp_pack_read_moves},
    {"horse_profile", LOPE_PACK_HORSE_PROFILE, lp_pack_read_profile},
};

void lope_pack_def_init(lope_pack_def *def, size_t size)
{
    const lope_pack_def defaults = {.memory_limit = (size_t)2 << 30, .isa = LOPE_ISA_BEST};
    def_write(def, size, &defaults, sizeof defaults);
}

static void read_shelf(lope_pack *pack, const lp_chunk *file, int32_t step)
{
    lp_shelf *const shelf = &pack->shelves[steps[step].kind];
    lp_arena *const scratch = file->reader->scratch;
    shelf->items = LP_NEW(&pack->arena, lp_pack_item, lp_chunk_count(file, steps[step].name));
    for (lp_chunk record = chunk_list(file, steps[step].name); lp_chunk_next(&record);) {
        lp_pack_item *const item = &shelf->items[shelf->count++];
        item->name = lp_chunk_text(&record, "name", &pack->arena);
        steps[step].read(pack, &record, item);
        lp_chunk_ok(&record); /* While the scratch arena can still tell if it ran out. */
        lp_arena_release(*scratch);
        *scratch = lp_arena_make(&pack->allocator);
    }
}

static lope_status fill(lope_pack *pack, const uint8_t *bytes, size_t size,
                        const lope_skeleton *skeleton, lope_error *error)
{
    lp_arena scratch = lp_arena_make(&pack->allocator);
    lp_chunk_reader reader = {bytes, &pack->arena, &scratch, error, LOPE_OK};
    const lp_chunk file = {
        &reader, NULL, "", LOPE_NONE, bytes + ENVELOPE_SIZE, size - ENVELOPE_SIZE};
    pack->copyright = lp_chunk_text(&file, "copyright", &pack->arena);
    lp_pack_read_skeleton(pack, &file, skeleton);
    for (int32_t step = 0; step < LP_COUNT(steps); step++)
        read_shelf(pack, &file, step);
    lp_pack_make_surfaces(pack, &file);
    lp_chunk_ok(&file);
    lp_arena_release(scratch);
    return reader.status;
}

static lope_status load(const uint8_t *bytes, size_t size, const lope_pack_def *def, bool for_tools,
                        lope_pack **pack, lope_error *error)
{
    LP_TRY(lp_envelope_check(bytes, size, error));
    lp_ledger ledger = lp_ledger_make(def->allocator, def->memory_limit);
    lope_pack *const made = lp_ledger_allocator(&ledger).allocate(&ledger, sizeof *made);
    if (!made)
        return LP_NO_MEMORY(error);
    *made = (lope_pack){.ledger = ledger, .isa = def->isa, .for_tools = for_tools};
    made->allocator = lp_ledger_allocator(&made->ledger);
    made->arena = lp_arena_make(&made->allocator);
    const lope_status status = fill(made, bytes, size, def->skeleton, error);
    if (status == LOPE_OK)
        *pack = made;
    else
        lope_pack_destroy(made);
    return status;
}

lope_status lp_pack_load_for_tools(const void *bytes, size_t size, const lope_pack_def *def,
                                   lope_pack **pack, lope_error *error)
{
    *pack = NULL;
    return load(bytes, size, def, true, pack, error);
}

lope_status lope_pack_load(const void *bytes, size_t size, const lope_pack_def *def,
                           lope_pack **pack, lope_error *error)
{
    lope_pack_def full;
    if (pack)
        *pack = NULL;
    if (!pack || (!bytes && size > 0))
        return LP_BAD_ARGUMENT(error, "a pack needs bytes, and somewhere to be put");
    if (!LP_READ_DEF(lope_pack_def, full, def) && def)
        return LP_UNINITIALISED(error, lope_pack_def);
    const lope_status status = load(bytes, size, &full, false, pack, error);
    if (status != LOPE_OK)
        lp_error_prefix(error, "%s", full.name ? full.name : "pack");
    return status;
}

void lope_pack_destroy(lope_pack *pack)
{
    if (pack)
        lp_ledger_release(pack->ledger);
}

size_t lope_pack_memory(const lope_pack *pack)
{
    return pack->ledger.bytes;
}

int32_t lope_pack_count(const lope_pack *pack, lope_pack_kind kind)
{
    return (uint32_t)kind < PUBLIC_KIND_COUNT ? pack->shelves[kind].count : 0;
}

const char *lope_pack_name(const lope_pack *pack, lope_pack_kind kind, int32_t index)
{
    const bool exists = index >= 0 && index < lope_pack_count(pack, kind);
    return exists ? pack->shelves[kind].items[index].name : NULL;
}

int32_t lope_pack_find(const lope_pack *pack, lope_pack_kind kind, const char *name)
{
    for (int32_t i = 0; name && i < lope_pack_count(pack, kind); i++) {
        const char *const other = pack->shelves[kind].items[i].name;
        if (other && lp_same_name(other, name))
            return i;
    }
    return LOPE_NONE;
}

const void *lp_pack_thing(const lope_pack *pack, int32_t kind, int32_t index)
{
    const lp_shelf *const shelf = &pack->shelves[kind];
    return index >= 0 && index < shelf->count ? shelf->items[index].thing : NULL;
}

const lope_skeleton *lope_pack_skeleton(const lope_pack *pack)
{
    return pack->skeleton;
}

const lope_clip *lope_pack_clip(const lope_pack *pack, int32_t index)
{
    return lp_pack_thing(pack, LOPE_PACK_CLIP, index);
}

const lope_rig *lope_pack_rig(const lope_pack *pack, int32_t index)
{
    return lp_pack_thing(pack, LOPE_PACK_RIG, index);
}

const lope_graph *lope_pack_graph(const lope_pack *pack, int32_t index)
{
    return lp_pack_thing(pack, LOPE_PACK_GRAPH, index);
}

const lope_tuning *lope_pack_tuning(const lope_pack *pack, int32_t index)
{
    return lp_pack_thing(pack, LOPE_PACK_TUNING, index);
}

const lope_moves *lope_pack_moves(const lope_pack *pack, int32_t index)
{
    return lp_pack_thing(pack, LOPE_PACK_MOVES, index);
}

const lope_horse_profile *lope_pack_horse_profile(const lope_pack *pack, int32_t index)
{
    return lp_pack_thing(pack, LOPE_PACK_HORSE_PROFILE, index);
}

const lope_surface *lope_pack_surface_at(const lope_pack *pack, int32_t index)
{
    return lp_pack_thing(pack, LOPE_PACK_SURFACE, index);
}

const lope_material *lope_pack_material_at(const lope_pack *pack, int32_t index)
{
    return lp_pack_thing(pack, LOPE_PACK_MATERIAL, index);
}
