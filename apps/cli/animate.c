#include <stdio.h>

#include <lope/moves_file.h>
#include <lope/tuning_file.h>

#include "animate_options.h"
#include "io/files.h"
#include "io/json_parts.h"
#include "io/pack/pack.h"
#include "profile_options.h"

static void print_clips(const json_t *summary)
{
    const json_t *const clips = json_object_get(summary, "clips");
    for (size_t i = 0; i < json_array_size(clips); i++) {
        const json_t *const clip = json_array_get(clips, i);
        printf("%-22s %7.3f s %6.2f m/s", json_string_value(json_object_get(clip, "name")),
               number_member(clip, "duration"), number_member(clip, "speed"));
        if (number_member(clip, "turn_rate") != 0)
            printf("  %.1f deg/s", number_member(clip, "turn_rate"));
        puts(json_is_true(json_object_get(clip, "loop")) ? "  loop" : "");
    }
}

static cli_exit bake_and_save(const cli_call *call, const animate_options *options,
                              lope_asset *asset)
{
    lope_error error;
    json_t *summary;
    lope_status status = lp_bake(asset, &options->def, &summary, &error);
    const bool misused = status == LOPE_ERROR_ARGUMENT;
    if (status == LOPE_OK)
        status = lope_asset_save(asset, options->output, &error);
    if (status == LOPE_OK && options->sidecar)
        status = lp_json_write(options->sidecar, summary, &error);
    if (status == LOPE_OK)
        print_clips(summary);
    json_decref(summary);
    if (misused)
        return cli_usage_error(call, "%s", error.message);
    return status == LOPE_OK ? EXIT_DONE : cli_fail(&error);
}

typedef struct inputs {
    lope_tuning *tuning;
    lope_moves *moves;
    lope_asset *asset, *rider;
} inputs;

static lope_status load(const animate_options *options, inputs *loaded, lope_error *error)
{
    LP_TRY(lope_tuning_create(NULL, &loaded->tuning, error));
    if (options->tuning)
        LP_TRY(lope_tuning_load_file(loaded->tuning, options->tuning, error));
    LP_TRY(lope_moves_create(NULL, &loaded->moves, error));
    if (options->moves)
        LP_TRY(lope_moves_load_file(loaded->moves, options->moves, error));
    LP_TRY(cli_load(options->input, &loaded->asset, error));
    return options->rider ? cli_load(options->rider, &loaded->rider, error) : LOPE_OK;
}

/* What a pack holds stands in for options that were not given. */
static void take_from_pack(const lope_asset *asset, animate_options *options)
{
    const lope_tuning *const tuning = lp_pack_extra_of(asset, LOPE_PACK_TUNING);
    const lope_moves *const moves = lp_pack_extra_of(asset, LOPE_PACK_MOVES);
    const lope_horse_profile *const profile = lp_pack_extra_of(asset, LOPE_PACK_HORSE_PROFILE);
    if (tuning && !options->tuning)
        options->def.tuning = tuning;
    if (moves && !options->moves)
        options->def.breeding.moves = moves;
    if (profile && !cli_profile_is_seeded())
        options->def.breeding.profile = profile;
}

static cli_exit animate(const cli_call *call, animate_options *options)
{
    lope_error error;
    inputs loaded = {0};
    const lope_status status = load(options, &loaded, &error);
    options->def.tuning = loaded.tuning;
    options->def.breeding.moves = loaded.moves;
    options->def.breeding.profile = cli_horse_profile();
    if (status == LOPE_OK)
        take_from_pack(loaded.asset, options);
    options->def.rider = loaded.rider;
    options->def.progress = cli_progress;
    const cli_exit result =
        status == LOPE_OK ? bake_and_save(call, options, loaded.asset) : cli_fail(&error);
    lope_asset_destroy(loaded.rider);
    lope_asset_destroy(loaded.asset);
    lope_moves_destroy(loaded.moves);
    lope_tuning_destroy(loaded.tuning);
    return result;
}

static cli_exit run(cli_call *call)
{
    lp_arena arena = lp_arena_make(NULL);
    animate_options options;
    cli_exit result;
    if (animate_read_options(call, &arena, &options, &result))
        result = animate(call, &options);
    lp_arena_release(arena);
    return result;
}

const cli_command cli_animate_command = {
    .name = "animate",
    .usage = "FILE [--gait GAIT] [options] -o OUT",
    .summary = "Add a set of locomotion clips to a rigged model, or one clip",
    .examples =
        "lope animate knight.glb -o animated.glb\n"
        "lope animate knight.glb --engine godot --root-motion --sidecar -o animated.glb\n"
        "lope animate knight.glb --clips idle,walk=Stroll,run -o animated.glb\n"
        "lope animate builtin:human --gait run -o run.glb\n"
        "lope animate builtin:human --gait walk --ground stairs:0.17,0.28 -o stairs.glb\n"
        "lope animate builtin:human --gait auto --at '1:speed 4' --at '3:jump 0.5 2.5' -o "
        "leap.glb\n"
        "lope animate builtin:horse --gait canter --lead right --at '2:jump 1.2 3.3' -o jump.glb\n"
        "lope animate builtin:horse --seed 7 --rider builtin:human -o mounted.glb",
    .run = run,
};
