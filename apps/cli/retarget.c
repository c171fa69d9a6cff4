/* lope retarget: another character's clips, adapted to this one. */
#include <lope/retarget.h>

#include "anim/clip.h"
#include "anim/joints.h"
#include "anim/track.h"
#include "base/vector.h"
#include "cli.h"
#include "io/bind.h"
#include "io/edit.h"
#include "io/files.h"
#include "io/gltf/gltf.h"
#include "io/rigging.h"
#include "motion/rig/roles.h"
#include "rig_options.h"

typedef struct job {
    cli_rigged model, source;
    lope_retargeter *retargeter;
    const char *const *chosen; /* Ends with NULL. NULL for every clip. */
    double fps;
} job;

/* What still holds of a clip's extras.lope, with its rates scaled. */
static json_t *adapt_details(const job *j, const json_t *details)
{
    static const char *const kept[] = {"loop", "in_place", "turn_rate"};
    lope_asset *const asset = j->model.asset;
    json_t *const adapted = json_object();
    for (int32_t i = 0; i < LP_COUNT(kept); i++)
        if (json_object_get(details, kept[i]))
            lp_edit_set(asset, adapted, kept[i], json_deep_copy(json_object_get(details, kept[i])));
    double x, y, z;
    if (json_unpack(json_object_get(details, "velocity"), "[FFF!]", &x, &y, &z) != 0 ||
        !(fabs(x) + fabs(y) + fabs(z) < 1e9))
        return adapted;
    const lope_transform second = {{(float)x, (float)y, (float)z}, {0, 0, 0, 1}, {1, 1, 1}};
    const vec3 v = lope_retargeter_motion(j->retargeter, &second).translation;
    lp_edit_set(asset, adapted, "velocity", lp_json_floats((const float[]){v.x, v.y, v.z}, 3));
    lp_edit_set(asset, adapted, "speed", lp_json_float(v3_length(v3_flat(v)) * j->model.rig->unit));
    return adapted;
}

/* Exporters key the scale of every bone, with rounding noise: that is no loss. */
static bool rescales(const lope_skeleton *skeleton, const lope_track *track)
{
    const vec3 rest = block_get_vec3(skeleton->rest, track->target, ROW_SCALE);
    for (int32_t key = 0; key < track->key_count; key++) {
        float scale[4];
        lp_track_evaluate(track, track->times[key], scale);
        if (v3_distance(v3_load(scale), rest) > 0.005f * v3_length(rest))
            return true;
    }
    return false;
}

static lope_status warn_of_losses(const lope_asset *source, const lp_asset_clip *from,
                                  lope_error *error)
{
    const lope_skeleton *const skeleton = source->skeleton;
    const char *const name = from->name ? from->name : "";
    lp_arena scratch = lp_arena_make(&source->arena.allocator);
    int32_t count, scaled = LOPE_NONE;
    const lope_track *const tracks = lp_clip_all_tracks(from->clip, &scratch, &count);
    const lope_status status = scratch.failed ? LP_NO_MEMORY(error) : LOPE_OK;
    for (int32_t i = 0; status == LOPE_OK && scaled == LOPE_NONE && i < count; i++)
        if (tracks[i].path == LOPE_PATH_SCALE && rescales(skeleton, &tracks[i]))
            scaled = tracks[i].target;
    lp_arena_release(scratch);
    if (scaled != LOPE_NONE)
        lp_warn(&source->warner, "retarget-scale", "'%s' also scales %s; scale keys are left out",
                name, lp_joint_phrase(skeleton, scaled).text);
    bool morphs = false;
    for (int32_t i = 0; i < from->clip->track_count; i++)
        morphs = morphs || from->clip->tracks[i].path == LOPE_PATH_MORPH;
    if (morphs)
        lp_warn(&source->warner, "retarget-morphs",
                "'%s' also moves morph targets, which have no roles and are left out", name);
    return status;
}

/* A copy that holds its second keys from the start. It goes with the arena. */
static lope_status without_first_keys(const lope_clip *clip, lp_arena *arena, lope_clip **copy,
                                      lope_error *error)
{
    const lope_allocator allocator = lp_arena_allocator(arena);
    lope_clip_def def;
    lope_clip_def_init(&def, sizeof def);
    lope_track *const tracks = lp_clip_all_tracks(clip, arena, &def.track_count);
    for (int32_t i = 0; !arena->failed && i < def.track_count; i++)
        if (tracks[i].key_count > 2) {
            tracks[i].key_count--;
            tracks[i].times++;
            tracks[i].values +=
                (ptrdiff_t)track_values_per_key(&tracks[i]) * track_width(tracks[i].path);
        }
    def.allocator = &allocator;
    def.skeleton = clip->skeleton;
    def.tracks = tracks;
    def.events = clip->events;
    def.event_count = clip->event_count;
    return arena->failed ? LP_NO_MEMORY(error) : lope_clip_create(&def, copy, error);
}

/* A take that opens with one frame of T pose would flash it at every start. */
static lope_status retarget_clip(const job *j, int32_t index, lope_clip **clip, lope_error *error)
{
    const lope_asset *const source = j->source.asset;
    lope_clip *from = source->clips[index].clip;
    lp_arena scratch = lp_arena_like(&source->arena);
    lope_status status = LOPE_OK;
    if (json_is_true(json_object_get(lp_asset_clip_details(source, index), "rest_key")))
        status = without_first_keys(from, &scratch, &from, error);
    if (status == LOPE_OK)
        status = lope_retargeter_create_clip(j->retargeter, from, (float)j->fps, clip, error);
    lp_arena_release(scratch);
    return status;
}

static lope_status add_clip(const job *j, int32_t index, lope_error *error)
{
    const lope_asset *const source = j->source.asset;
    const lp_asset_clip *const from = &source->clips[index];
    lope_clip *clip = NULL;
    lope_status status = retarget_clip(j, index, &clip, error);
    json_t *const details = adapt_details(j, lp_asset_clip_details(source, index));
    if (status == LOPE_OK)
        status = lp_asset_append_clip(j->model.asset, from->name, clip, details, error);
    if (status != LOPE_OK)
        lp_error_prefix(error, "%s: clip %d", source->warner.source, index);
    json_decref(details);
    lope_clip_destroy(clip);
    return status == LOPE_OK ? warn_of_losses(source, from, error) : status;
}

static void print_clips(const lope_asset *asset, int32_t first)
{
    for (int32_t i = first; i < asset->clip_count; i++) {
        printf("added clip %d \"", i);
        cli_print_text(stdout, asset->clips[i].name ? asset->clips[i].name : "");
        printf("\": %.3f s\n", (double)lope_clip_duration(asset->clips[i].clip));
    }
}

static lope_status retarget(job *j, const char *output, lope_error *error)
{
    const lope_asset *const source = j->source.asset;
    LP_TRY(lp_asset_refuse_rider(j->model.asset, error));
    lope_retargeter_def def;
    lope_retargeter_def_init(&def, sizeof def);
    def.source = j->source.rig;
    def.target = j->model.rig;
    const lope_status status = lope_retargeter_create(&def, &j->retargeter, error);
    if (status != LOPE_OK) {
        lp_error_prefix(error, "%s to %s", source->warner.source, j->model.asset->warner.source);
        return status;
    }
    if (source->clip_count == 0)
        return LP_BAD_DATA(error, "%s: it has no clips to retarget", source->warner.source);
    const int32_t first = j->model.asset->clip_count;
    for (int32_t i = 0; j->chosen ? j->chosen[i] != NULL : i < source->clip_count; i++) {
        int32_t index = i;
        if (j->chosen)
            LP_TRY(cli_find_clip(source, j->chosen[i], &index, error));
        LP_TRY(add_clip(j, index, error));
    }
    lp_asset_share_inputs(j->model.asset, source);
    LP_TRY(lp_asset_decode(j->model.asset, error));
    LP_TRY(lope_asset_save(j->model.asset, output, error));
    print_clips(j->model.asset, first);
    return LOPE_OK;
}

static cli_exit run(cli_call *call)
{
    const char *file = NULL, *clips = NULL, *output = NULL, *fps = NULL, **chosen = NULL;
    cli_rig_options rigging = {0}, source_rigging = {0};
    const struct poptOption options[] = {
        {"clips", 0, POPT_ARG_STRING, &clips, 0, "the model whose clips to take", "SOURCE"},
        {"clip", 0, POPT_ARG_ARGV, (void *)&chosen, 0,
         "only this one, by name or number; may be repeated", "CLIP"},
        {"output", 'o', POPT_ARG_STRING, &output, 0, "the file to write: .glb or .gltf", "OUT"},
        {"fps", 0, POPT_ARG_STRING, &fps, 0,
         "keys a second; by default as the source, from 30 to 120", "N"},
        CLI_RIG_OPTIONS(&rigging),
        {"clips-rig", 0, POPT_ARG_STRING, &source_rigging.map, 0, "a rig map for SOURCE",
         "MAP.json"},
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, &file, 1, 1, &status))
        return status;
    if (!clips)
        return cli_usage_error(call, "name the model whose clips to take with --clips");
    if (!output)
        return cli_usage_error(call, "name the file to write with -o");
    if (!lp_gltf_can_write(output))
        return cli_usage_error(call, "%s: cannot write this format; end the name in .glb or .gltf",
                               output);
    job j = {.chosen = chosen};
    if (!cli_number(call, "--fps", fps, 1, 1000, &j.fps))
        return EXIT_USAGE;

    lope_error error;
    status = cli_load_rigged(call, file, &rigging, &j.model);
    if (status == EXIT_DONE)
        status = cli_load_rigged(call, clips, &source_rigging, &j.source);
    if (status == EXIT_DONE && retarget(&j, output, &error) != LOPE_OK)
        status = cli_fail(&error);
    lope_retargeter_destroy(j.retargeter);
    cli_rigged_destroy(&j.source);
    cli_rigged_destroy(&j.model);
    return status;
}

const cli_command cli_retarget_command = {
    .name = "retarget",
    .usage = "FILE --clips SOURCE [--clip CLIP]... [options] -o OUT",
    .summary = "Add another character's clips, adapted to this one",
    .examples = "lope retarget knight.glb --clips mannequin.glb -o knight-moving.glb\n"
                "lope retarget builtin:horse --clips pony.glb --clip Gallop -o horse.glb",
    .run = run,
};
