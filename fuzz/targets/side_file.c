/* The JSON that people edit. An input is read as each kind that it could be: a rig map, a tuning,
 * moves, a state machine, or a glTF file with a scene. */
#include <string.h>

#include <lope/asset_machine.h>
#include <lope/moves_file.h>
#include <lope/tuning_file.h>

#include "fuzz.h"

typedef struct model {
    lope_asset *asset;
    lope_rig *rig;
    lope_pose *pose;
} model;

static lope_asset *load(lp_bytes bytes)
{
    const lope_load_def def = fuzz_load_def();
    lope_asset *asset;
    PROMISE(lope_asset_load_memory(bytes.data, bytes.size, &def, &asset, NULL) == LOPE_OK);
    return asset;
}

static void prepare(model *subject, lp_bytes bytes)
{
    if (subject->asset)
        return;
    subject->asset = load(bytes);
    subject->pose = fuzz_pose(subject->asset->skeleton);
    PROMISE(lope_asset_create_rig(subject->asset, NULL, &subject->rig, NULL) == LOPE_OK);
}

static void as_rig_map(const model *subject)
{
    lope_asset_rig_def def;
    lope_asset_rig_def_init(&def, sizeof def);
    def.map_path = fuzz_path("in.json");
    lope_rig *rig;
    lope_error error = {0};
    if (fuzz_ok(lope_asset_create_rig(subject->asset, &def, &rig, &error), &error))
        fuzz_play_rig(rig, subject->pose, NULL, NULL, NULL);
    lope_rig_destroy(rig);
}

static void as_tuning(const model *biped, lp_bytes input)
{
    lope_tuning *tuning;
    lope_error error = {0};
    PROMISE(lope_tuning_create(NULL, &tuning, NULL) == LOPE_OK);
    if (fuzz_ok(lope_tuning_load_memory(tuning, input.data, input.size, &error), &error)) {
        fuzz_play_rig(biped->rig, biped->pose, tuning, NULL, NULL);
        PROMISE(lope_tuning_save(tuning, fuzz_path("out.json"), NULL) == LOPE_OK);
        PROMISE(fuzz_ok(lope_tuning_load_file(tuning, fuzz_path("out.json"), &error), &error));
    }
    lope_tuning_destroy(tuning);
}

static void as_moves(const model *horse, lp_bytes input)
{
    lope_moves *moves;
    lope_error error = {0};
    PROMISE(lope_moves_create(NULL, &moves, NULL) == LOPE_OK);
    if (fuzz_ok(lope_moves_load_memory(moves, input.data, input.size, &error), &error)) {
        fuzz_play_rig(horse->rig, horse->pose, NULL, moves, NULL);
        PROMISE(lope_moves_save(moves, fuzz_path("out.json"), NULL) == LOPE_OK);
        PROMISE(fuzz_ok(lope_moves_load_file(moves, fuzz_path("out.json"), &error), &error));
    }
    lope_moves_destroy(moves);
}

static void as_machine(void)
{
    lope_asset *const doll = load(fuzz_doll());
    lope_error error = {0};
    if (!fuzz_ok(lope_asset_load_machine(doll, fuzz_path("in.json"), LOPE_NONE, &error), &error)) {
        lope_asset_destroy(doll);
        return;
    }
    const int32_t last = lope_asset_machine_count(doll) - 1;
    PROMISE(lope_asset_save_machine(doll, last, fuzz_path("out.json"), NULL) == LOPE_OK);
    PROMISE(
        fuzz_ok(lope_asset_load_machine(doll, fuzz_path("out.json"), LOPE_NONE, &error), &error));
    fuzz_use_asset(doll);
}

static bool mentions(lp_bytes input, const char *word)
{
    return memmem(input.data, input.size, word, strlen(word));
}

void fuzz_side_file(lp_bytes input)
{
    static model doll, horse;
    prepare(&doll, fuzz_doll());
    prepare(&horse, fuzz_horse());
    fuzz_put("in.json", input);
    const lope_load_def def = fuzz_load_def();
    if (mentions(input, "\"asset\"")) {
        fuzz_use_bytes(input, &def);
    } else if (mentions(input, "\"layers\"")) {
        as_machine();
    } else if (mentions(input, "\"roles\"")) {
        as_rig_map(&doll);
        as_rig_map(&horse);
    } else {
        as_tuning(&doll, input);
        as_moves(&horse, input);
    }
}
