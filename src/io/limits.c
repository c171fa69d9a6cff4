#include "io/limits.h"

#include <inttypes.h>
#include <stdio.h>

#include "io/asset.h"

#define MEBIBYTE (UINT64_C(1) << 20)

/* Any input may take this much, however small: a blank texture packs down to nothing. */
static const uint64_t free_of_expansion = 256 * MEBIBYTE;

/* The last is what an amount is of, or NULL for bytes. */
#define EACH_LIMIT(X)                                                                              \
    X(LIMIT_FILE_SIZE, "file-size", file_size_limit, 1024 * MEBIBYTE, NULL)                        \
    X(LIMIT_MEMORY, "memory", memory_limit, 2048 * MEBIBYTE, NULL)                                 \
    X(LIMIT_EXPANSION, "expansion", expansion_limit, 500, "times the input")                       \
    X(LIMIT_NESTING, "nesting", nesting_limit, 256, "levels of nesting")                           \
    X(LIMIT_NODES, "nodes", node_limit, 1000000, "nodes")                                          \
    X(LIMIT_VERTICES, "vertices", vertex_limit, 50000000, "vertices")                              \
    X(LIMIT_KEYS, "keys", key_limit, 50000000, "keys")                                             \
    X(LIMIT_CLIPS, "clips", clip_limit, 100000, "clips")                                           \
    X(LIMIT_PIXELS, "pixels", pixel_limit, UINT64_C(8192) * 8192, "pixels")

static const struct {
    const char *name, *field;
    uint64_t usual;
    const char *unit;
} table[LIMIT_COUNT] = {
#define ROW(limit, name, field, usual, unit) [limit] = {name, #field, usual, unit},
    EACH_LIMIT(ROW)
#undef ROW
};

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

const char *lp_limit_name(lp_limit limit)
{
    return table[limit].name;
}

lp_limits lp_limits_default(void)
{
    lp_limits limits;
    for (int32_t i = 0; i < LIMIT_COUNT; i++)
        limits.most[i] = table[i].usual;
    return limits;
}

lp_limits lp_limits_of(const lope_load_def *def)
{
    lp_limits limits;
#define READ(limit, name, field, usual, unit) limits.most[limit] = def->field;
    EACH_LIMIT(READ)
#undef READ
    limits.most[LIMIT_MEMORY] = lesser(limits.most[LIMIT_MEMORY], SIZE_MAX / 2);
    limits.most[LIMIT_NESTING] = lesser(limits.most[LIMIT_NESTING], LP_DEEPEST_NESTING);
    return limits;
}

void lp_limits_store(const lp_limits *limits, lope_load_def *def)
{
#define STORE(limit, name, field, usual, unit)                                                     \
    def->field = (size_t)lesser(limits->most[limit], SIZE_MAX);
    EACH_LIMIT(STORE)
#undef STORE
}

typedef struct figure {
    char text[48];
} figure;

static figure spell(uint64_t amount, const char *unit)
{
    figure spelt;
    if (!unit && amount >= 10 * MEBIBYTE)
        snprintf(spelt.text, sizeof spelt.text, "%" PRIu64 " MiB", (amount - 1) / MEBIBYTE + 1);
    else
        snprintf(spelt.text, sizeof spelt.text, "%" PRIu64 " %s", amount, unit ? unit : "bytes");
    return spelt;
}

static lope_status refuse(const lp_limits *limits, lp_limit limit, const char *fault,
                          lope_error *error)
{
    return LP_FAIL(error, LOPE_ERROR_MEMORY,
                   "%s, and the %s limit is %s; if you trust the file, raise it with --limit %s=N "
                   "(lope_load_def.%s)",
                   fault, table[limit].name, spell(limits->most[limit], table[limit].unit).text,
                   table[limit].name, table[limit].field);
}

lope_status lp_limit_check(const lp_limits *limits, lp_limit limit, uint64_t amount,
                           lope_error *error)
{
    if (amount <= limits->most[limit])
        return LOPE_OK;
    char fault[80];
    snprintf(fault, sizeof fault, "it comes to %s", spell(amount, table[limit].unit).text);
    return refuse(limits, limit, fault, error);
}

static void set_allowance(lope_asset *asset)
{
    const uint64_t ratio = asset->limits.most[LIMIT_EXPANSION];
    const uint64_t memory = asset->limits.most[LIMIT_MEMORY];
    const bool beyond = ratio > 0 && asset->input_size > memory / ratio;
    asset->meter.limit =
        (size_t)(beyond ? memory : lesser(memory, free_of_expansion + asset->input_size * ratio));
}

void lp_meter_start(lope_asset *asset)
{
    asset->meter = (lp_meter){.bytes = asset->arena.bytes};
    asset->arena.meter = &asset->meter;
    set_allowance(asset);
}

static lope_status blame_meter(const lope_asset *asset, lope_error *error)
{
    if (asset->meter.limit == asset->limits.most[LIMIT_MEMORY])
        return refuse(&asset->limits, LIMIT_MEMORY, "it needs more memory", error);
    char fault[160];
    snprintf(fault, sizeof fault, "its %s would unpack to more than %s",
             spell(asset->input_size, NULL).text, spell(asset->meter.limit, NULL).text);
    return refuse(&asset->limits, LIMIT_EXPANSION, fault, error);
}

lope_status lp_meter_stop(lope_asset *asset, lope_status status, lope_error *error)
{
    asset->arena.meter = NULL;
    if (status == LOPE_OK || !asset->meter.refused)
        return status;
    status = blame_meter(asset, error);
    lp_error_prefix(error, "%s", asset->warner.source);
    return status;
}

lope_status lp_meter_input(lope_asset *asset, uint64_t size, lope_error *error)
{
    LP_TRY(lp_limit_check(&asset->limits, LIMIT_FILE_SIZE, size, error));
    if (!asset->meter.refused) { /* Keeps the figures that the refusal went by. */
        asset->input_size += size;
        set_allowance(asset);
    }
    return LOPE_OK;
}

lope_status lp_meter_claim(lope_asset *asset, uint64_t bytes, lope_error *error)
{
    return meter_take(asset->arena.meter, bytes) ? LOPE_OK : blame_meter(asset, error);
}

void lp_meter_refund(lope_asset *asset, uint64_t bytes)
{
    meter_give(asset->arena.meter, bytes);
}
