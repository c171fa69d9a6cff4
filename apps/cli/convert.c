/* lope convert: a model in, the same model out in another container, with more clips if asked. */
#include "cli.h"
#include "clip_edits.h"
#include "clip_files.h"
#include "io/files.h"
#include "io/gltf/gltf.h"
#include "io/normalise.h"
#include "io/rigging.h"
#include "io/unity/anim/stand_ins.h"
#include "io/unity/anim/write.h"
#include "pack_options.h"
#include "profile_options.h"
#include "rig_options.h"
#include "unity_options.h"

#define MOST_FILES 1024

/* A model in which no rig is found still gets its unit and bone scale. The caller destroys
 * the rig, which is of the model as it was. */
static lope_status normalise(lope_asset *asset, const char *map, float unit, lope_rig **rig,
                             lope_error *error)
{
    lope_asset_rig_def def;
    lope_asset_rig_def_init(&def, sizeof def);
    def.map_path = map;
    def.unit = unit;
    lope_vec3 forward = {0, 0, 1};
    const lope_status status = lope_asset_create_rig(asset, &def, rig, error);
    if (status == LOPE_OK) {
        forward = lope_rig_forward(*rig);
        unit = (*rig)->unit;
    } else if (map || status == LOPE_ERROR_MEMORY) {
        return status;
    } else {
        lp_warn(&asset->warner, "facing-kept",
                "no rig was found, so it keeps its facing; `lope rig` tells why");
    }
    const lope_status done = lp_asset_normalise(asset, unit > 0 ? unit : 1, forward, error);
    if (done != LOPE_OK)
        lp_error_prefix(error, "%s", asset->warner.source);
    return done;
}

/* A .anim file holds one clip. */
static lope_status save_clip(const lope_asset *asset, const char *name, const char *path,
                             lope_error *error)
{
    int32_t clip = 0;
    if (name)
        LP_TRY(cli_find_clip(asset, name, &clip, error));
    else if (asset->clip_count > 1)
        lp_warn(&asset->warner, "clips-dropped",
                "only the first of its %d clips is written; pick another with --clip, or write "
                "them all with --to unity",
                asset->clip_count);
    return lp_unity_save_clip(asset, clip, path, cli_mirror(), error);
}

typedef struct request {
    const char *output, *to;
    const char **clips;
    int normalize, json;
    cli_clip_edits edits;
    cli_rig_options rigging;
    cli_pack_options packing;
    bool to_clip, to_pack;
} request;

static lope_status save(const lope_asset *asset, const request *asked, json_t **pack_report,
                        lope_error *error)
{
    const char *const path = asked->output, *clip = NULL;
    if (lp_unity_is_barren(asset))
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "%s: it holds no model, and no clip or controller that can be converted",
                       asset->warner.source);
    if (asked->to_pack)
        return cli_save_pack(asset, path, &asked->packing, asked->clips, pack_report, error);
    if (asked->to)
        return lope_asset_save_unity(asset, path, cli_mirror(), error);
    for (const char *const *name = asked->clips; name && *name; name++)
        clip = *name;
    if (asked->to_clip)
        return save_clip(asset, clip, path, error);
    lp_pack_warn_of_gltf(asset);
    return lope_asset_save(asset, path, error);
}

static cli_exit check_request(const cli_call *call, request *asked)
{
    static const char *const targets[] = {"unity"};
    const char *const output = asked->output;
    if (!output)
        return cli_usage_error(call, "name the file to write with -o");
    if (!cli_choice(call, "--to", asked->to, targets, 1, &(int32_t){0}) ||
        !cli_check_clip_edits(call, &asked->edits))
        return EXIT_USAGE;
    asked->to_clip = !asked->to && lp_path_has_extension(output, ".anim");
    asked->to_pack = !asked->to && lp_path_has_extension(output, ".lope");
    if (asked->clips && !asked->to_clip && !asked->to_pack)
        return cli_usage_error(call, "--clip does nothing unless the output is a .anim file or a "
                                     "pack; --remove takes one out");
    if (!asked->to && lp_path_has_extension(output, ".bundle"))
        return cli_usage_error(
            call, "%s: only Unity builds bundles; write assets for it with --to unity -o FOLDER",
            output);
    if (!asked->to && !asked->to_clip && !asked->to_pack && !lp_gltf_can_write(output))
        return cli_usage_error(call,
                               "%s: cannot write this format; end the name in .glb or .gltf, for a "
                               "game in .lope, or for Unity in .anim, or give --to unity",
                               output);
    if (!asked->normalize && !asked->to_pack && (asked->rigging.map || asked->rigging.unit))
        return cli_usage_error(call,
                               "%s does nothing without --normalize, or a .lope file to write",
                               asked->rigging.map ? "--rig" : "--unit");
    return cli_read_pack_options(call, &asked->packing, asked->to_pack) ? EXIT_DONE : EXIT_USAGE;
}

static cli_exit print_reports(const request *asked, json_t *bindings, json_t *pack)
{
    if (pack && asked->json)
        return cli_print_json(json_pack("{sOsO}", "bindings", bindings, "pack", pack));
    const cli_exit status = cli_print_clip_reports(bindings, asked->json);
    return pack && status == EXIT_DONE ? cli_print_pack_report(asked->output, pack) : status;
}

static cli_exit convert(const char *const *files, request *asked, float unit)
{
    lope_asset *asset;
    lope_error error;
    if (cli_load(files[0], &asset, &error) != LOPE_OK)
        return cli_fail(&error);
    json_t *const bindings = json_array(), *pack = NULL;
    lope_rig *rig = NULL;
    lope_status status = cli_add_clip_files(asset, files + 1, bindings, &error);
    if (status == LOPE_OK)
        status = cli_edit_clips(asset, &asked->edits, &error);
    if (status == LOPE_OK && asked->normalize)
        status = normalise(asset, asked->rigging.map, unit, &rig, &error);
    asked->packing.read.earlier_rig = rig;
    asked->packing.read.rig.map_path = asked->normalize ? NULL : asked->rigging.map;
    asked->packing.read.rig.unit = asked->normalize ? 1 : unit;
    if (status == LOPE_OK)
        status = save(asset, asked, &pack, &error);
    lope_rig_destroy(rig);
    lope_asset_destroy(asset);
    const cli_exit result =
        status == LOPE_OK ? print_reports(asked, bindings, pack) : cli_fail(&error);
    json_decref(bindings);
    json_decref(pack);
    return result;
}

static cli_exit run(cli_call *call)
{
    const char *files[MOST_FILES + 1] = {NULL};
    request asked = {0};
    const struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &asked.output, 0,
         "the file to write: .glb, .gltf, .lope or .anim", "OUT"},
        {"to", 0, POPT_ARG_STRING, &asked.to, 0, "write OUT as a folder of Unity assets", "unity"},
        {"clip", 0, POPT_ARG_ARGV, (void *)&asked.clips, 0,
         "the clip for a .anim file (default: the first), or one of those for a pack", "CLIP"},
        CLI_CLIP_EDIT_OPTIONS(&asked.edits),
        {"normalize", 0, POPT_ARG_NONE, &asked.normalize, 0,
         "bring it to metres, facing +Z, with unit bone scale", NULL},
        {"json", 0, POPT_ARG_NONE, &asked.json, 0,
         "report as JSON how CLIPS matched, and what a pack holds", NULL},
        CLI_RIG_OPTIONS(&asked.rigging),
        CLI_PACK_OPTIONS(&asked.packing),
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, files, 1, MOST_FILES, &status))
        return status;
    double unit = 0;
    if (check_request(call, &asked) != EXIT_DONE ||
        !cli_number(call, "--unit", asked.rigging.unit, 1e-9, 1e9, &unit))
        return EXIT_USAGE;
    if (!asked.to_pack)
        cli_warn_of_seed(files[0]);
    return convert(files, &asked, (float)unit);
}

const cli_command cli_convert_command = {
    .name = "convert",
    .usage = "FILE [CLIPS...] [--to unity] [options] -o OUT",
    .summary = "Write a model as .glb or .gltf, as a pack for a game, or for Unity",
    .examples = "lope convert knight.gltf -o knight.glb\n"
                "lope convert knight.glb walk.glb run.glb -o knight-moving.glb\n"
                "lope convert knight.glb --normalize --unit 0.01 -o knight-metres.glb\n"
                "lope convert knight.glb --tolerance 0.001 --tuning proud.json -o knight.lope\n"
                "lope convert enemy.bundle --mirror x -o enemy.glb\n"
                "lope convert enemy.glb --replace Walk=walk_lope -o enemy.glb\n"
                "lope convert knight.glb --to unity -o Assets/Knight\n"
                "lope convert builtin:human -o human.gltf",
    .run = run,
};
