/* lope check: whether a clip's feet hold the ground, and whether it loops. */
#include <stdio.h>
#include <string.h>

#include "base/vector.h"
#include "check_chart.h"
#include "io/edit.h"
#include "io/files.h"
#include "io/json_parts.h"
#include "io/terrain.h"
#include "motion/rig/roles.h"
#include "rig_options.h"

static const struct {
    const char *key, *unit;
} figures[FIGURE_COUNT] = {
    [FIGURE_SKATE] = {"skate", "hip height"},
    [FIGURE_DRAG] = {"drag", "travel"},
    [FIGURE_PENETRATION] = {"penetration", "hip height"},
    [FIGURE_HOVER] = {"hover", "hip height"},
    [FIGURE_SEAM] = {"seam", "hip height"},
    [FIGURE_SEAM_KICK] = {"seam_kick", "hip height"},
};

static const struct {
    const char *key, *text;
} travels[] = {
    [TRAVEL_IN_CLIP] = {"clip", "It travels at %.3g m/s."},
    [TRAVEL_GIVEN] = {"given", "It is made in place, and checked at %.3g m/s as given."},
    [TRAVEL_STORED] = {"stored", "It is made in place for %.3g m/s, which the file says."},
    [TRAVEL_ESTIMATED] =
        {"estimated",
         "It is made in place; its feet suggest %.3g m/s (--speed overrides this estimate)."},
};

static json_t *number_or_null(float value)
{
    return isfinite(value) ? lp_json_float(value) : json_null();
}

static json_t *foot_to_json(const lp_foot_report *foot)
{
    json_t *stances = json_array();
    for (int32_t i = 0; stances && i < foot->stance_count; i++) {
        const lp_stance *stance = &foot->stances[i];
        json_t *entry =
            json_pack("{so so so}", "down", number_or_null(stance->lands ? stance->down : NAN),
                      "up", number_or_null(stance->lifts ? stance->up : NAN), "skate_percent",
                      number_or_null(100 * stance->skate));
        if (json_array_append_new(stances, entry) != 0) {
            json_decref(stances);
            stances = NULL;
        }
    }
    return json_pack("{so so}", "duty", number_or_null(foot->duty), "stances", stances);
}

static json_t *figures_to_json(const lp_check *check)
{
    json_t *all = json_object();
    for (int32_t i = 0; all && i < FIGURE_COUNT; i++) {
        const lp_measure *figure = &check->figures[i];
        json_t *entry =
            json_pack("{so so sb so}", "percent", number_or_null(100 * figure->value), "limit",
                      json_real(round(1e4 * figure->limit) / 100), "ok",
                      figure->value <= figure->limit, "time", number_or_null(figure->time));
        if (json_object_set_new(all, figures[i].key, entry) != 0) {
            json_decref(all);
            all = NULL;
        }
    }
    return all;
}

static json_t *feet_to_json(const lp_check *check)
{
    json_t *all = json_object();
    for (int32_t leg = 0; all && leg < check->foot_count; leg++) {
        if (json_object_set_new(all, lp_check_foot_name(check, leg),
                                foot_to_json(&check->feet[leg])) != 0) {
            json_decref(all);
            all = NULL;
        }
    }
    return all;
}

static json_t *to_json(const lp_check_def *def, const lp_check *check)
{
    return json_pack("{s{si ss?} so so ss sb so so}", "clip", "index", def->clip, "name",
                     lope_asset_clip_name(def->asset, def->clip), "hip_height",
                     lp_json_float(def->rig->hip_height), "speed", number_or_null(check->speed),
                     "speed_source", travels[check->travel].key, "loops", check->loops, "figures",
                     figures_to_json(check), "feet", feet_to_json(check));
}

static void print_figure(const lp_check_def *def, const lp_check *check, lp_figure_kind kind)
{
    const lp_measure *figure = &check->figures[kind];
    if (isnan(figure->value)) {
        printf("%-12s not measured: no foot ever holds the ground\n", figures[kind].key);
        return;
    }
    const bool over = figure->value > figure->limit;
    printf("%-12s %6.2f%% of %-11s %s %.2g%%", figures[kind].key, 100.0 * figure->value,
           figures[kind].unit, over ? "OVER" : "within", 100.0 * figure->limit);
    if (over && !isnan(figure->time))
        printf(", at %.3f s", (double)figure->time);
    if (over && kind == FIGURE_SEAM)
        printf(", at %s", lp_joint_phrase(def->rig->skeleton, check->seam_joint).text);
    putchar('\n');
}

static void print_footfalls(const lp_foot_report *foot, const char *side)
{
    int32_t printed = 0;
    printf("The %s foot is down %.0f%% of the time", side, 100.0 * foot->duty);
    for (int32_t i = 0; i < foot->stance_count; i++)
        if (foot->stances[i].lands)
            printf("%s%.3f", printed++ ? ", " : ", and lands at ", (double)foot->stances[i].down);
    puts(printed ? " s." : ", and never lands.");
}

/* A clip that is marked to play once has no seam to fault. */
static lp_figure_kind figures_that_count(const lp_check_def *def)
{
    const json_t *const loop =
        json_object_get(lp_asset_clip_details(def->asset, def->clip), "loop");
    return json_is_false(loop) ? FIGURE_SEAM : FIGURE_COUNT;
}

static void print_report(const lp_check_def *def, const lp_check *check, const char *title)
{
    printf("%s lasts %.3f s and %s.\n", title, (double)check->step * check->step_count,
           check->loops ? "loops" : "does not loop");
    printf(travels[check->travel].text, (double)check->speed);
    puts("\n");
    for (lp_figure_kind kind = 0; kind < figures_that_count(def); kind++)
        print_figure(def, check, kind);
    putchar('\n');
    for (int32_t leg = 0; leg < check->foot_count; leg++)
        print_footfalls(&check->feet[leg], lp_check_foot_name(check, leg));
}

static lope_status pick_clip(const lope_asset *asset, const char *text, int32_t *clip,
                             lope_error *error)
{
    *clip = lope_asset_clip_count(asset) - 1;
    if (text)
        return cli_find_clip(asset, text, clip, error);
    return *clip >= 0 ? LOPE_OK
                      : LP_BAD_DATA(error, "%s: there are no clips to check", asset->warner.source);
}

static const char *baked_ground(const lp_check_def *def)
{
    const json_t *const ground =
        json_object_get(lp_asset_clip_details(def->asset, def->clip), "ground");
    return json_string_value(json_object_get(ground, "spec"));
}

typedef struct clip_title {
    char text[256];
} clip_title;

static clip_title title_of(const lp_check_def *def)
{
    const char *const name = lope_asset_clip_name(def->asset, def->clip);
    clip_title title;
    if (name && *name)
        snprintf(title.text, sizeof title.text, "%s", name);
    else
        snprintf(title.text, sizeof title.text, "Clip %d", def->clip);
    return title;
}

static cli_exit measure(const cli_call *call, lp_check_def def, lp_check **check)
{
    lope_error error;
    *check = NULL;
    if (!def.ground) {
        def.ground = baked_ground(&def);
        if (lp_terrain_check_recorded(def.ground, def.asset->warner.source, &error) != LOPE_OK) {
            lp_error_prefix(&error, "%s: name the clip's ground with --ground",
                            def.asset->warner.source);
            return cli_fail(&error);
        }
    }
    if (lp_check_create(&def, check, &error) == LOPE_OK)
        return EXIT_DONE;
    return error.status == LOPE_ERROR_ARGUMENT ? cli_usage_error(call, "%s", error.message)
                                               : cli_fail(&error);
}

static cli_exit report(const cli_call *call, const lp_check_def *def, const char *chart, bool json)
{
    const clip_title title = title_of(def);
    lp_check *check;
    lope_error error;
    cli_exit status = measure(call, *def, &check);
    if (!check)
        return status;
    if (chart && cli_write_chart(check, title.text, chart, &error) != LOPE_OK)
        status = cli_fail(&error);
    else if (json)
        status = cli_print_json(to_json(def, check));
    else
        print_report(def, check, title.text);
    lp_check_destroy(check);
    return status;
}

static void print_verdict(const lp_check_def *def, const lp_check *check)
{
    const clip_title title = title_of(def);
    cli_print_text(stdout, title.text);
    printf("%*s", maxi(24 - (int32_t)strlen(title.text), 1), "");
    int32_t faults = 0;
    for (lp_figure_kind kind = 0; kind < figures_that_count(def); kind++) {
        const lp_measure *const figure = &check->figures[kind];
        if (figure->value > figure->limit)
            printf("%s%s %.2f%%", faults++ ? ", " : "OVER: ", figures[kind].key,
                   100.0 * figure->value);
    }
    const bool held = !isnan(check->figures[FIGURE_SKATE].value);
    printf("%s%s\n", held || !faults ? "" : "; ",
           !held    ? "no foot ever holds the ground"
           : faults ? ""
                    : "ok");
}

static cli_exit report_all(const cli_call *call, lp_check_def def, bool json)
{
    json_t *reports = json_array();
    cli_exit status = EXIT_DONE;
    for (def.clip = 0; status == EXIT_DONE && def.clip < def.asset->clip_count; def.clip++) {
        lp_check *check = NULL;
        /* A held pose has nothing to measure, and must not keep the other clips from it. */
        if (lope_clip_duration(lope_asset_clip(def.asset, def.clip)) > 0)
            status = measure(call, def, &check);
        if (check && json)
            reports = with_item(reports, to_json(&def, check));
        else if (check)
            print_verdict(&def, check);
        lp_check_destroy(check);
    }
    if (status == EXIT_DONE && json)
        status = cli_print_json(json_pack("{sO}", "clips", reports));
    json_decref(reports);
    return status;
}

static cli_exit run(cli_call *call)
{
    const char *file = NULL, *clip = NULL, *chart = NULL, *speed = NULL;
    int json = 0, all = 0;
    cli_rig_options rigging = {0};
    lp_check_def def = {.speed = NAN};
    const struct poptOption options[] = {
        {"clip", 0, POPT_ARG_STRING, &clip, 0, "by name, or number from 0; default the last", "C"},
        {"all", 0, POPT_ARG_NONE, &all, 0, "every clip, with a line for each", NULL},
        {"json", 0, POPT_ARG_NONE, &json, 0, "print JSON", NULL},
        {"chart", 0, POPT_ARG_STRING, &chart, 0, "draw the footfalls", "OUT.png"},
        {"speed", 0, POPT_ARG_STRING, &speed, 0, "of the ground under a clip made in place", "M/S"},
        {"ground", 0, POPT_ARG_STRING, &def.ground, 0,
         "flat, slope:DEG, stairs:RISE,RUN or a file; default the clip's own", "SPEC"},
        CLI_RIG_OPTIONS(&rigging),
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, &file, 1, 1, &status))
        return status;
    if (!cli_number(call, "--speed", speed, 0, 1e4, &def.speed))
        return EXIT_USAGE;
    if (all && (clip || chart))
        return cli_usage_error(call, "%s is for one clip, so it cannot go with --all",
                               clip ? "--clip" : "--chart");
    if (chart && !lp_path_has_extension(chart, ".png"))
        return cli_usage_error(call, "%s: a chart is a PNG; end the name in .png", chart);

    cli_rigged model;
    lope_error error;
    status = cli_load_rigged(call, file, &rigging, &model);
    def.asset = model.asset;
    def.rig = model.rig;
    if (status == EXIT_DONE && pick_clip(model.asset, clip, &def.clip, &error) != LOPE_OK)
        status = cli_fail(&error);
    if (status == EXIT_DONE)
        status = all ? report_all(call, def, json) : report(call, &def, chart, json);
    cli_rigged_destroy(&model);
    return status;
}

const cli_command cli_check_command = {
    .name = "check",
    .usage = "FILE [--clip C | --all] [options]",
    .summary = "Measure a clip's foot skate, ground penetration and loop seam",
    .examples = "lope check knight.glb --clip Walk\n"
                "lope check knight.glb --all\n"
                "lope check knight.glb --clip Run --speed 3.5 --chart run.png\n"
                "lope check climb.glb --ground slope:15 --json",
    .run = run,
};
