#include "pack_options.h"

#include <string.h>

#include <lope/moves_file.h>
#include <lope/tuning_file.h>

#include "base/vector.h"
#include "io/files.h"
#include "io/json_parts.h"
#include "io/machine/words.h"
#include "io/scratch.h"
#include "motion/rig/roles.h"
#include "profile_options.h"

bool cli_read_pack_options(const cli_call *call, cli_pack_options *options, bool to_pack)
{
    static const char *const parts[] = {"clips", "meshes", "images", "rig", "machines"};
    const struct {
        bool given;
        const char *name;
    } all[] = {{options->tolerance, "--tolerance"},   {options->omit, "--omit"},
               {options->root_joint, "--root-joint"}, {options->root_yaw, "--root-yaw"},
               {options->tunings, "--tuning"},        {options->moves, "--moves"}};
    for (int32_t i = 0; !to_pack && i < LP_COUNT(all); i++)
        if (all[i].given) {
            cli_usage_error(call, "%s does nothing unless the output is a .lope file", all[i].name);
            return false;
        }
    if (options->root_yaw && !options->root_joint) {
        cli_usage_error(call, "--root-yaw does nothing without --root-joint");
        return false;
    }
    options->read = lp_pack_usual_options();
    options->read.root_motion = options->root_yaw ? LOPE_ROOT_TRAVEL_AND_YAW : LOPE_ROOT_TRAVEL;
    options->read.progress = cli_progress;
    for (const char *const *name = options->omit; name && *name; name++) {
        int32_t part = 0;
        if (!cli_choice(call, "--omit", *name, parts, LP_COUNT(parts), &part))
            return false;
        options->read.omit[part] = true;
    }
    double tolerance = (double)options->read.tolerance;
    const bool read = cli_number(call, "--tolerance", options->tolerance, 0, 1e6, &tolerance);
    options->read.tolerance = (float)tolerance;
    return read;
}

static int32_t length_of(const char *const *list)
{
    int32_t count = 0;
    while (list && list[count])
        count++;
    return count;
}

/* It is named after its file. */
static lope_status load_extra(const char *path, lope_pack_kind kind, lp_arena *arena,
                              lp_pack_extra *extra, lope_error *error)
{
    const lope_allocator allocator = lp_arena_allocator(arena);
    *extra = (lp_pack_extra){kind, lp_path_stem(arena, path), NULL};
    if (lp_json_check_text(extra->name, NULL) != LOPE_OK)
        return LP_BAD_DATA(error, "%s: its name goes in the pack, and must be UTF-8", path);
    if (kind == LOPE_PACK_TUNING) {
        lope_tuning *tuning;
        LP_TRY(lope_tuning_create(&allocator, &tuning, error));
        extra->thing = tuning;
        return lope_tuning_load_file(tuning, path, error);
    }
    lope_moves *moves;
    LP_TRY(lope_moves_create(&allocator, &moves, error));
    extra->thing = moves;
    return lope_moves_load_file(moves, path, error);
}

static lope_status load_extras(const lope_asset *asset, const cli_pack_options *typed,
                               lp_arena *arena, lp_pack_options *options, lope_error *error)
{
    const int32_t tunings = length_of(typed->tunings), count = tunings + length_of(typed->moves);
    lp_pack_extra *const extras = LP_NEW(arena, lp_pack_extra, count + 1);
    if (!extras)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < count; i++) {
        const char *const path = i < tunings ? typed->tunings[i] : typed->moves[i - tunings];
        LP_TRY(load_extra(path, i < tunings ? LOPE_PACK_TUNING : LOPE_PACK_MOVES, arena, &extras[i],
                          error));
        for (int32_t k = 0; k < i; k++)
            if (extras[k].kind == extras[i].kind && strcmp(extras[k].name, extras[i].name) == 0)
                return LP_BAD_DATA(error, "%s: another is already named '%s'; rename one file",
                                   path, extras[i].name);
    }
    options->extras = extras;
    options->extra_count = count;
    if (cli_profile_is_seeded() || strcmp(asset->warner.source, "builtin:horse") == 0)
        extras[options->extra_count++] =
            (lp_pack_extra){LOPE_PACK_HORSE_PROFILE, NULL, cli_horse_profile()};
    return LOPE_OK;
}

static lope_status find_named(const lope_asset *asset, const char *root, const char *const *clips,
                              lp_arena *arena, lp_pack_options *options, lope_error *error)
{
    options->root_joint = root ? lp_machine_joint(asset->skeleton, LOPE_NONE, root) : LOPE_NONE;
    if (root && options->root_joint == LOPE_NONE)
        return LP_BAD_ARGUMENT(error,
                               "%s: no one node has the name or path '%s'; 'lope info --json' "
                               "lists them",
                               asset->warner.source, root);
    bool *const chosen = LP_NEW(arena, bool, asset->clip_count);
    if (!chosen)
        return LP_NO_MEMORY(error);
    options->chosen = clips ? chosen : NULL;
    for (; clips && *clips; clips++) {
        int32_t clip;
        LP_TRY(cli_find_clip(asset, *clips, &clip, error));
        chosen[clip] = true;
    }
    return LOPE_OK;
}

lope_status cli_save_pack(const lope_asset *asset, const char *path,
                          const cli_pack_options *options, const char *const *clips,
                          json_t **report, lope_error *error)
{
    lp_arena arena = lp_arena_make(NULL);
    lp_pack_options full = options->read;
    lope_status status = find_named(asset, options->root_joint, clips, &arena, &full, error);
    if (status == LOPE_OK)
        status = load_extras(asset, options, &arena, &full, error);
    if (status == LOPE_OK)
        status = lp_pack_save(asset, path, &full, report, error);
    lp_arena_release(arena);
    return status;
}

cli_exit cli_print_pack_report(const char *path, const json_t *report)
{
    const json_t *const clips = json_object_get(report, "clips");
    const char *const rig = json_string_value(json_object_get(report, "rig"));
    double worst = 0;
    for (size_t i = 0; i < json_array_size(clips); i++) {
        const json_t *const clip = json_array_get(clips, i);
        const char *const name = json_string_value(json_object_get(clip, "name"));
        printf("%10.1f kB %8.3f mm  ", number_member(clip, "bytes") / 1e3,
               number_member(clip, "error") * 1e3);
        cli_print_text(stdout, name ? name : "(no name)");
        if (number_member(clip, "keyed_tracks") > 0)
            printf(" (tracks with keys: %.0f)", number_member(clip, "keyed_tracks"));
        putchar('\n');
        worst = fmax(worst, number_member(clip, "error"));
    }
    cli_print_text(stdout, path);
    printf(": %.0f bytes", number_member(report, "bytes"));
    const char *before = " (", *part;
    json_t *size;
    json_object_foreach(json_object_get(report, "parts"), part, size)
    {
        if (json_number_value(size) > 0)
            printf("%s%s %.1f kB", before, part, json_number_value(size) / 1e3);
        before = ", ";
    }
    printf("), %s rig\n", rig ? rig : "no");
    if (json_array_size(clips) > 0)
        printf("largest error in model space: %.3f mm, of %.3g mm allowed\n", worst * 1e3,
               number_member(report, "tolerance") * 1e3);
    return cli_flush();
}

static json_t *names_json(const lope_pack *pack, lope_pack_kind kind)
{
    json_t *const names = json_array();
    for (int32_t i = 0; i < lope_pack_count(pack, kind); i++)
        json_array_append_new(names, json_pack("s?", lope_pack_name(pack, kind, i)));
    return names;
}

static const char *rig_kind(const lope_pack *pack)
{
    const lope_rig *const rig = lope_pack_rig(pack, 0);
    return rig ? lp_animal_kind(rig->animal.leg_count) : NULL;
}

json_t *cli_pack_json(const lope_asset *asset)
{
    const lope_pack *const pack = asset->pack;
    return pack ? json_pack("{ss?sososb}", "rig", rig_kind(pack), "tunings",
                            names_json(pack, LOPE_PACK_TUNING), "moves",
                            names_json(pack, LOPE_PACK_MOVES), "horse_profile",
                            lope_pack_horse_profile(pack, 0) != NULL)
                : NULL;
}

void cli_print_pack(const lope_asset *asset)
{
    const lope_pack *const pack = asset->pack;
    if (!pack)
        return;
    printf("pack: %s rig", rig_kind(pack) ? rig_kind(pack) : "no");
    for (lope_pack_kind kind = LOPE_PACK_TUNING; kind <= LOPE_PACK_MOVES; kind++)
        for (int32_t i = 0; i < lope_pack_count(pack, kind); i++) {
            const char *const name = lope_pack_name(pack, kind, i);
            fputs(kind == LOPE_PACK_TUNING ? ", tuning \"" : ", moves \"", stdout);
            cli_print_text(stdout, name ? name : "");
            putchar('"');
        }
    puts(lope_pack_horse_profile(pack, 0) ? ", a horse profile" : "");
}
