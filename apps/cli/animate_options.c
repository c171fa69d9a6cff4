#include "animate_options.h"

#include <stdio.h>

#include "base/vector.h"
#include "io/files.h"
#include "io/gltf/gltf.h"
#include "rig_options.h"

/* The options as they were typed. */
typedef struct typed {
    const char *gait, *speed, *turn_rate, *direction, *walk_factor, *seconds, *ground, *name;
    const char *clips, *fps, *style, *engine, *lead, *thresholds, *rider_scale;
    cli_rig_options rig;
    const char **cues;
    int in_place, root_motion, normalise, sidecar;
} typed;

static bool parse(cli_call *call, typed *text, animate_options *options, cli_exit *status)
{
    // clang-format off
    const struct poptOption table[] = {
        {"output", 'o', POPT_ARG_STRING, &options->output, 0, "the model with its new clips", "OUT.glb"},
        {"clips", 0, POPT_ARG_STRING, &text->clips, 0, "which of the set to make, and their names", "CLIP[=NAME],..."},
        {"gait", 0, POPT_ARG_STRING, &text->gait, 0, "make one clip: idle, walk, back or auto; run or sprint; trot, canter or gallop", "GAIT"},
        {"speed", 0, POPT_ARG_STRING, &text->speed, 0, "default: the gait's usual speed for the model's size", "M/S"},
        {"turn-rate", 0, POPT_ARG_STRING, &text->turn_rate, 0, "positive turns left", "DEG/S"},
        {"direction", 0, POPT_ARG_STRING, &text->direction, 0, "travel this far to the left of the way it faces", "DEG"},
        {"walk-factor", 0, POPT_ARG_STRING, &text->walk_factor, 0, "from 0, a run, to 1, a walk", "X"},
        {"lead", 0, POPT_ARG_STRING, &text->lead, 0, "left, right or auto, which takes the inside of a turn", "SIDE"},
        {"thresholds", 0, POPT_ARG_STRING, &text->thresholds, 0, "the speeds at which an animal changes gait: game (default) or natural", "SET"},
        {"seconds", 0, POPT_ARG_STRING, &text->seconds, 0, "default: whole cycles, or until the commands are done", "S"},
        {"ground", 0, POPT_ARG_STRING, &text->ground, 0, "flat, slope:DEG, stairs:RISE,RUN or a model file", "GROUND"},
        {"at", 0, POPT_ARG_ARGV, &text->cues, 0, "speed V, turn-rate D, gait G, strafe left|right M, jump HEIGHT DISTANCE; for a biped, hit DEG STRENGTH; for an animal, rear X, kick hind|fore X, buck X, ACTION X, lead SIDE, turn DEG, accelerate V, decelerate V, rider attack|target|sit on|off, rider speed X; repeatable", "SECONDS:COMMAND"},
        {"name", 0, POPT_ARG_STRING, &text->name, 0, "the one clip's name; default: its gait's", "NAME"},
        {"fps", 0, POPT_ARG_STRING, &text->fps, 0, "default: 30 for the set, 60 for one clip, or 120 for an animal's", "N"},
        {"style", 0, POPT_ARG_STRING, &text->style, 0, "planted (default), smooth or stepped", "STYLE"},
        {"tuning", 0, POPT_ARG_STRING, &options->tuning, 0, "values that shape the gaits; see lope tuning", "FILE.json"},
        {"moves", 0, POPT_ARG_STRING, &options->moves, 0, "more gaits and actions for an animal; see lope moves", "FILE.json"},
        {"rider", 0, POPT_ARG_STRING, &options->rider, 0, "a biped that rides the animal, and joins its file", "FILE"},
        {"rider-rig", 0, POPT_ARG_STRING, &options->def.rider_rig.map_path, 0, "a rig map for the rider", "MAP.json"},
        {"rider-scale", 0, POPT_ARG_STRING, &text->rider_scale, 0, "default: 1, unless that is far too large or small", "X"},
        {"spring", 0, POPT_ARG_ARGV, &options->def.springs, 0, "swing the chain that starts here, such as hair; repeatable", "JOINT"},
        {"in-place", 0, POPT_ARG_NONE, &text->in_place, 0, "leave the travel out, as the set does by default", NULL},
        {"root-motion", 0, POPT_ARG_NONE, &text->root_motion, 0, "put the travel on a root joint, added if need be", NULL},
        {"engine", 0, POPT_ARG_STRING, &text->engine, 0, "follow the conventions of godot, unity or unreal", "ENGINE"},
        {"sidecar", 0, POPT_ARG_NONE, &text->sidecar, 0, "also write speeds and footsteps to OUT.lope.json", NULL},
        {"normalize", 0, POPT_ARG_NONE, &text->normalise, 0, "bring the model to metres, facing +Z, with unit bone scale", NULL},
        CLI_RIG_OPTIONS(&text->rig),
        POPT_TABLEEND};
    // clang-format on
    return cli_parse(call, table, &options->input, 1, 1, status);
}

/* Prints a failure as wrong usage. */
static bool accepted(const cli_call *call, lope_status status, const lope_error *error)
{
    if (status != LOPE_OK)
        cli_usage_error(call, "%s", error->message);
    return status == LOPE_OK;
}

typedef struct given {
    const char *option;
    const void *value;
} given;

static const char *first_given(const given *options, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (options[i].value)
            return options[i].option;
    return NULL;
}

static lope_status check_combination(const typed *text, const animate_options *options,
                                     lope_error *error)
{
    const given for_one_clip[] = {
        {"--speed", text->speed},         {"--turn-rate", text->turn_rate},
        {"--direction", text->direction}, {"--walk-factor", text->walk_factor},
        {"--seconds", text->seconds},     {"--ground", text->ground},
        {"--name", text->name},           {"--at", text->cues},
        {"--lead", text->lead},           {"--thresholds", text->thresholds}};
    const char *const stray = first_given(for_one_clip, LP_COUNT(for_one_clip));
    if (stray && !text->gait)
        return LP_BAD_ARGUMENT(error, "%s describes one clip, so it needs --gait", stray);
    if (text->gait && text->clips)
        return LP_BAD_ARGUMENT(error, "--clips picks from the set, which is made without --gait");
    if (!options->rider && (text->rider_scale || options->def.rider_rig.map_path))
        return LP_BAD_ARGUMENT(error, "--rider-rig and --rider-scale need --rider FILE");
    if (text->in_place && text->root_motion)
        return LP_BAD_ARGUMENT(error, "give --in-place or --root-motion, not both");
    return LOPE_OK;
}

static lope_status choose_paths(const typed *text, lp_arena *arena, animate_options *options,
                                lope_error *error)
{
    const char *const output = options->output;
    if (!output)
        return LP_BAD_ARGUMENT(error, "say where the result goes, with -o OUT.glb");
    if (!lp_gltf_can_write(output))
        return LP_BAD_ARGUMENT(error, "-o %s: the name must end in .glb or .gltf", output);
    if (!text->sidecar)
        return LOPE_OK;
    static const char ending[] = ".lope.json";
    const size_t stem = (size_t)(strrchr(output, '.') - output);
    char *const path = LP_NEW(arena, char, (int64_t)(stem + sizeof ending));
    if (!path)
        return LP_NO_MEMORY(error);
    snprintf(path, stem + sizeof ending, "%.*s%s", (int)stem, output, ending);
    options->sidecar = path;
    const char *const inputs[] = {options->input, options->tuning, text->rig.map,
                                  options->moves, options->rider,  options->def.rider_rig.map_path};
    for (int32_t i = 0; i < LP_COUNT(inputs); i++)
        if (inputs[i] && lp_file_same(inputs[i], path))
            return LP_BAD_ARGUMENT(error, "--sidecar would overwrite %s", inputs[i]);
    return LOPE_OK;
}

static bool read_shared(const cli_call *call, const typed *text, lp_bake_def *def)
{
    static const char *const styles[] = {"planted", "smooth", "stepped"};
    static const char *const engines[] = {"godot", "unity", "unreal"};
    static const char *const presets[] = {"game", "natural"};
    int32_t thresholds = LOPE_THRESHOLDS_GAME, style = LOPE_STYLE_PLANTED, engine = ENGINE_ANY;
    double unit = 0, rider_scale = 0;
    const bool sound =
        cli_choice(call, "--style", text->style, styles, LP_COUNT(styles), &style) &&
        cli_choice(call, "--engine", text->engine, engines, LP_COUNT(engines), &engine) &&
        cli_choice(call, "--thresholds", text->thresholds, presets, LP_COUNT(presets),
                   &thresholds) &&
        cli_number(call, "--rider-scale", text->rider_scale, 1e-4, 1e4, &rider_scale) &&
        cli_number(call, "--fps", text->fps, 1, 2000, &def->fps) &&
        cli_number(call, "--unit", text->rig.unit, 1e-6, 1e6, &unit);
    def->rider_scale = (float)rider_scale;
    def->clips = text->clips;
    def->breeding.thresholds = (lope_thresholds)thresholds;
    def->style = (lope_style)style;
    def->engine = (lp_engine)engine;
    def->rig.map_path = text->rig.map;
    def->rig.unit = (float)unit;
    def->normalise = text->normalise;
    def->travel = text->gait && !text->in_place ? TRAVEL_ON_TOPS : TRAVEL_NONE;
    if (text->root_motion)
        def->travel = TRAVEL_ON_ROOT;
    return sound;
}

static bool read_script(const cli_call *call, const typed *text, lp_bake_def *def)
{
    static const char *const leads[] = {"auto", "left", "right"};
    lp_script *const script = &def->script;
    *script = lp_script_of(LOPE_NONE);
    int32_t lead = LOPE_SIDE_CENTRE;
    const bool sound =
        cli_number(call, "--speed", text->speed, 0, LP_MOST_SPEED, &script->speed) &&
        cli_number(call, "--turn-rate", text->turn_rate, -LP_MOST_TURN_DEGREES,
                   LP_MOST_TURN_DEGREES, &script->turn_rate) &&
        cli_number(call, "--direction", text->direction, -360, 360, &script->direction) &&
        cli_number(call, "--walk-factor", text->walk_factor, 0, 1, &script->walk_factor) &&
        cli_number(call, "--seconds", text->seconds, 0.01, LP_MOST_SECONDS, &def->seconds) &&
        cli_choice(call, "--lead", text->lead, leads, LP_COUNT(leads), &lead);
    script->turn_rate *= LP_DEGREE;
    script->direction *= LP_DEGREE;
    script->lead = (lope_side)lead;
    def->gait = text->gait;
    def->cues = text->cues;
    def->name = text->name;
    def->ground = text->ground;
    return sound;
}

/* Which kind of character the model is will not be known until it has been loaded. */
static void note_kinds(const typed *text, animate_options *options)
{
    lp_bake_def *const def = &options->def;
    const given for_bipeds[] = {{"--style", def->style == LOPE_STYLE_PLANTED ? NULL : text->style},
                                {"--tuning", options->tuning},
                                {"--direction", text->direction},
                                {"--walk-factor", text->walk_factor}};
    const given for_animals[] = {{"--lead", text->lead},
                                 {"--thresholds", text->thresholds},
                                 {"--moves", options->moves},
                                 {"--rider", options->rider}};
    def->biped_option = first_given(for_bipeds, LP_COUNT(for_bipeds));
    def->animal_option = first_given(for_animals, LP_COUNT(for_animals));
}

bool animate_read_options(cli_call *call, lp_arena *arena, animate_options *options,
                          cli_exit *status)
{
    *options = (animate_options){0};
    lope_asset_rig_def_init(&options->def.rig, sizeof options->def.rig);
    lope_asset_rig_def_init(&options->def.rider_rig, sizeof options->def.rider_rig);
    typed text = {0};
    if (!parse(call, &text, options, status))
        return false;
    *status = EXIT_USAGE;
    lope_error error;
    const bool sound = accepted(call, check_combination(&text, options, &error), &error) &&
                       accepted(call, choose_paths(&text, arena, options, &error), &error) &&
                       read_shared(call, &text, &options->def) &&
                       read_script(call, &text, &options->def);
    note_kinds(&text, options);
    return sound;
}
