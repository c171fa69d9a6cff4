/* The studio's hold on a console: its commands, its log and its time. */
#include <stdio.h>
#include <stdlib.h>

#include "inside.h"

static const double longest_frame = 0.25; /* Seconds. A slower machine sees time slowed. */

studio_word studio_node_word(int32_t node)
{
    studio_word word = {"/"};
    if (node != LOPE_NONE)
        snprintf(word.text, sizeof word.text, "#%d", node);
    return word;
}

studio_word studio_number_word(double number)
{
    studio_word word;
    snprintf(word.text, sizeof word.text, "%.9g", number);
    return word;
}

void studio_log(studio *app, studio_tone tone, const char *text)
{
    char *const copy = strdup(text);
    if (!copy)
        return;
    studio_line *const line = &app->log[app->log_count++ % LOG_LINES];
    free(line->text);
    *line = (studio_line){copy, tone};
}

static void print_line(void *user, const char *line)
{
    studio_log(user, TONE_PLAIN, line);
}

static void print_warning(void *user, const char *code, const char *message)
{
    (void)code;
    studio_log(user, TONE_WARNING, message);
}

bool studio_check(studio *app, lope_status status, const lope_error *error)
{
    if (status != LOPE_OK) {
        app->problem = *error;
        app->problem.status = status;
        studio_log(app, TONE_ERROR, error->message);
    }
    return status == LOPE_OK;
}

lope_status studio_create(lope_console *console, studio **made, lope_error *error)
{
    studio *const app = *made = calloc(1, sizeof *app);
    if (!app)
        return LP_NO_MEMORY(error);
    *app = (studio){console,
                    LOPE_NONE,
                    NOBODY,
                    .rate = 1,
                    .view = {.span = 1},
                    .overlays = {.footprints = true, .plans = true, .contacts = true},
                    .stage = calloc(1, sizeof *app->stage),
                    .trail = studio_trail_create()};
    if (!app->stage || !app->trail)
        return LP_NO_MEMORY(error);
    console->def.print = print_line;
    console->def.warn = print_warning;
    console->def.user = console->characters.user = app;
    console->characters.ground = studio_ground;
    console->film = studio_film;
    app->stage->world = -1;
    studio_restage(app);
    return LOPE_OK;
}

void studio_destroy(studio *app)
{
    if (!app)
        return;
    studio_gather(app, CROWD_CLIPS, 0);
    for (int32_t i = 0; i < FILE_KIND_COUNT; i++)
        studio_forget_file(app, (studio_file_kind)i);
    if (app->stage) {
        studio_strike(app);
        lp_canvas_release(&app->stage->canvas);
        free(app->stage->source);
    }
    for (int32_t i = 0; i < LOG_LINES; i++)
        free(app->log[i].text);
    free(app->stage);
    free(app->trail);
    free(app);
}

static lope_status run(studio *app, const char *const words[MOST_WORDS], bool aloud,
                       json_t **answer, lope_error *error)
{
    lp_call call = lp_call_begin(app->console, error);
    call.typed = aloud;
    call.trusted = true;
    const lp_command *command;
    lope_status status = lp_command_find(&call, words[0], &command);
    if (status == LOPE_OK)
        status = lp_call_run(&call, command, words + 1);
    if (answer)
        *answer = status == LOPE_OK ? json_incref(call.result) : NULL;
    lp_call_end(&call);
    return status;
}

json_t *studio_ask(studio *app, const char *const words[MOST_WORDS])
{
    json_t *answer;
    lope_error error;
    run(app, words, false, &answer, &error);
    return answer;
}

bool studio_order(studio *app, const char *const words[MOST_WORDS], bool aloud)
{
    lope_error error;
    const lope_status status = run(app, words, aloud, NULL, &error);
    studio_restage(app);
    /* A key that is pressed during an action is no fault. */
    return status != LOPE_ERROR_BUSY || aloud ? studio_check(app, status, &error) : false;
}

void studio_type(studio *app, const char *line)
{
    static const char camera[] = "Main Camera";
    lope_error error;
    studio_log(app, TONE_TYPED, line);
    /* The view has a node in any scene, but only once it is wanted, so that none is saved unasked.
     */
    if (strstr(line, camera) && app->stage->set.camera == LOPE_NONE && !strstr(line, "node.add"))
        studio_order(app, WORDS("node.add", "/", camera), true);
    if (lope_console_execute(app->console, line, &error) != LOPE_OK)
        studio_log(app, TONE_ERROR, error.message);
    studio_restage(app);
}

/* Steps end on the scene's ticks, so that the chart's samples are even. */
static void step(studio *app, double seconds)
{
    while (seconds > 0) {
        const double now = app->console->world.scene->time;
        const double slice = fmin(next_tick(now, now + 1) - now, seconds);
        if (!studio_order(app, WORDS("step", studio_number_word(slice).text), false)) {
            app->paused = true;
            return;
        }
        seconds -= slice;
        app->unspent += slice;
        if (app->unspent > 0.999 * LP_SCENE_TICK) {
            app->unspent -= LP_SCENE_TICK;
            studio_trail_note(app);
        }
    }
}

void studio_advance(studio *app, double seconds)
{
    seconds = fmin(seconds, longest_frame);
    const double passed = app->paused ? 0 : seconds * app->rate;
    if (app->crowd) {
        studio_crowd_advance(app, (float)passed);
        return;
    }
    step(app, passed);
    studio_follow(app, (float)seconds);
}

int64_t studio_last_step(const studio *app)
{
    return app->console->history.last_step;
}

void studio_join_steps(studio *app)
{
    lp_history_join(&app->console->history);
}

const char *studio_next_step(const studio *app, bool undo)
{
    const lp_history *const history = &app->console->history;
    const int32_t at = history->done - undo;
    return at >= 0 && at < history->count ? history->changes[at].command : NULL;
}

bool studio_scene_unsaved(const studio *app)
{
    return lp_history_unsaved(&app->console->history);
}

bool studio_tuning_unsaved(const studio *app)
{
    return lp_tuning_unsaved(app->console);
}

bool studio_quitting(studio *app)
{
    const bool asked = app->console->quitting;
    app->console->quitting = false;
    return asked;
}

studio_property studio_describe_property(const char *command, const char *name)
{
    const lp_command *found;
    for (int32_t i = 0; (found = lp_command_at(i)); i++) {
        const int32_t at =
            strcmp(found->name, command) == 0 ? lp_parameter_find(found, name) : LOPE_NONE;
        if (at == LOPE_NONE)
            continue;
        const lp_parameter *const parameter = &found->parameters[at];
        return (studio_property){parameter->type == VALUE_AXIS ? lp_axis_words : parameter->words,
                                 parameter->unit, parameter->least, parameter->most};
    }
    return (studio_property){0};
}
