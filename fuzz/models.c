/* Small models for the targets whose input is not one. */
#include "fuzz.h"
#include "io/files.h"

static lp_arena *kept(void)
{
    static lp_arena arena;
    if (!arena.limit)
        arena = lp_arena_make(NULL);
    return &arena;
}

lp_bytes fuzz_doll(void)
{
    static lp_bytes bytes;
    if (!bytes.data)
        PROMISE(lp_file_read(FUZZ_DOLL, kept(), &bytes, NULL) == LOPE_OK);
    return bytes;
}

lp_bytes fuzz_horse(void)
{
    static lp_bytes bytes;
    if (bytes.data)
        return bytes;
    lope_asset *horse;
    PROMISE(lope_asset_load_file("builtin:horse", NULL, &horse, NULL) == LOPE_OK);
    json_t *const nodes = json_object_get(horse->document.json, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_object_del(json_array_get(nodes, i), "mesh");
        json_object_del(json_array_get(nodes, i), "skin");
    }
    json_t *const bare = json_pack("{s{ss} sO}", "asset", "version", "2.0", "nodes", nodes);
    PROMISE(lp_json_dump(bare, JSON_COMPACT, kept(), &bytes, NULL) == LOPE_OK);
    json_decref(bare);
    lope_asset_destroy(horse);
    return bytes;
}
