#include "bench/builtin.h"

#include "base/vector.h"
#include "io/bake/bake.h"

typedef struct take {
    const char *name;
    double speed, seconds;
    const char *cues[4];
} take;

static const take takes[] = {
    {"walk", 1.4, 1.3, {NULL}},
    {"jog", 3, 0.8, {NULL}},
    {"run", 5, 0.7, {NULL}},
    {"tour", 1.4, 15, {"3:speed 4", "6:turn-rate 40", "10:speed 1", NULL}},
};

static lope_status bake(lope_asset *asset, const take *t, lope_error *error)
{
    lp_bake_def def = {.gait = "auto",
                       .script = lp_script_of(LOPE_NONE),
                       .cues = t->cues,
                       .name = t->name,
                       .seconds = t->seconds,
                       .fps = 30,
                       .travel = TRAVEL_NONE,
                       .engine = ENGINE_ANY};
    def.script.speed = t->speed;
    lope_asset_rig_def_init(&def.rig, sizeof def.rig);
    lope_asset_rig_def_init(&def.rider_rig, sizeof def.rider_rig);
    json_t *summary;
    const lope_status status = lp_bake(asset, &def, &summary, error);
    json_decref(summary);
    return status;
}

lope_status bench_builtin_create(lope_asset **asset, lope_error *error)
{
    lope_status status = lope_asset_load_file("builtin:human", NULL, asset, error);
    for (int32_t i = 0; status == LOPE_OK && i < LP_COUNT(takes); i++)
        status = bake(*asset, &takes[i], error);
    if (status != LOPE_OK) {
        lope_asset_destroy(*asset);
        *asset = NULL;
    }
    return status;
}
