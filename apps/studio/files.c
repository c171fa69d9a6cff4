/* The files that the studio has open, and watching them for changes. */
#include "io/files.h"

#include <stdlib.h>

#include "inside.h"

/* From behind the runner's right shoulder, with the course ahead. */
static const float course_span = 2.9f, course_yaw = -138 * LP_DEGREE;

/* Zero for a file that is not there. */
static studio_stamp stamp_of(const char *path)
{
    const lp_file_facts facts = path ? lp_system_facts(path) : (lp_file_facts){0};
    return (studio_stamp){facts.stamp, facts.size};
}

static bool same_stamp(studio_stamp a, studio_stamp b)
{
    return a.written == b.written && a.size == b.size;
}

/* `path` may be NULL, or the one that it has. */
static void remember(studio *app, studio_file_kind kind, const char *path, studio_stamp stamp)
{
    char *const copy = path ? strdup(path) : NULL;
    free(app->files[kind].path);
    app->files[kind] = (studio_file){copy, stamp, stamp};
}

void studio_forget_file(studio *app, studio_file_kind kind)
{
    remember(app, kind, NULL, (studio_stamp){0});
    if (kind == FILE_REFERENCE)
        studio_set_reference(app, NULL, NULL);
}

void studio_note_source(studio *app)
{
    const char *const source = app->console->world.asset->warner.source;
    char **const known = &app->stage->source;
    if (*known && strcmp(*known, source) != 0)
        remember(app, FILE_SCENE, source, stamp_of(source));
    free(*known);
    *known = strdup(source);
}

bool studio_file_changed(studio *app, studio_file_kind kind)
{
    studio_file *const file = &app->files[kind];
    const studio_stamp now = stamp_of(file->path);
    const bool settled = same_stamp(now, file->seen) && now.size > 0;
    file->seen = now;
    if (!settled || same_stamp(now, file->read))
        return false;
    file->read = now;
    return true;
}

/* A model that stores no animation shows what it can do: its first clip, or else its gait. */
static void bring_to_life(studio *app)
{
    const lp_console_world *const world = &app->console->world;
    if (world->scene->all.first != LOPE_NONE)
        return;
    if (world->asset->clip_count > 0)
        studio_order(app, WORDS("anim.play", "/"), false);
    else if (world->asset->skin_count > 0)
        json_decref(studio_ask(app, WORDS("character.attach", "/")));
    studio_restage(app);
}

static bool open_scene(studio *app, const char *path)
{
    lope_error error;
    if (!studio_check(app, lope_console_open(app->console, path, &error), &error))
        return false;
    app->selected = LOPE_NONE;
    app->driven = NOBODY;
    studio_restage(app);
    bring_to_life(app);
    lp_history_clear(app->console);
    return true;
}

static bool open_course(studio *app)
{
    static const char *const steps[][MOST_WORDS] = {
        {"scene.add", "builtin:human", "Runner"},
        {"scene.add", "builtin:horse", "Horse", "2.8", "0", "0.6"},
        {"scene.add", "builtin:human", "Rider", "2.8", "0", "0.6"},
        {"biped.drive", "Runner", "0"},
        {"rider.mount", "Rider", "Horse"},
    };
    if (!open_scene(app, "builtin:course"))
        return false;
    /* As questions, so that the stage is set only once. */
    for (int32_t i = 0; i < LP_COUNT(steps); i++)
        json_decref(studio_ask(app, steps[i]));
    lp_history_clear(app->console);
    studio_restage(app);
    return true;
}

bool studio_open(studio *app, const char *path)
{
    if (!(path ? studio_load(app, FILE_SCENE, path) : open_course(app)))
        return false;
    studio_gather(app, CROWD_CLIPS, 0);
    studio_look_from(app, ANGLE_ORBIT);
    studio_frame(app);
    app->paused = false;
    if (!path) {
        studio_forget_file(app, FILE_SCENE);
        app->view.span = course_span;
        app->view.yaw = course_yaw;
    }
    return true;
}

bool studio_load(studio *app, studio_file_kind kind, const char *path)
{
    /* Taken first, so that a change made while it is being read is not missed. */
    const studio_stamp stamp = stamp_of(path);
    lope_error error;
    lp_error_set(&error, LOPE_OK, "Opening %s", path);
    studio_log(app, TONE_PLAIN, error.message);
    const bool loaded = kind == FILE_SCENE ? open_scene(app, path)
                        : kind == FILE_TUNING
                            ? studio_order(app, WORDS("tuning.load", path), false)
                            : studio_check(app, studio_set_reference(app, path, &error), &error);
    if (!loaded)
        return false;
    remember(app, kind, path, stamp);
    app->problem.status = LOPE_OK;
    return true;
}

bool studio_save(studio *app, studio_file_kind kind, const char *path)
{
    const bool saved =
        studio_order(app, WORDS(kind == FILE_SCENE ? "save" : "tuning.save", path), true);
    if (saved)
        remember(app, kind, path, stamp_of(path));
    return saved;
}

static bool take_json(studio *app, const char *path)
{
    json_t *json;
    lope_error error;
    if (!studio_check(app, lp_json_read(path, &json, &error), &error))
        return true;
    const bool model = json_object_get(json, "asset"), rig = json_object_get(json, "roles");
    const bool machine = json_object_get(json, "states") || json_object_get(json, "layers");
    json_decref(json);
    const studio_word owner = studio_node_word(app->driven == NOBODY ? LOPE_NONE : app->driven);
    if (rig || machine)
        studio_order(app, WORDS(rig ? "rig.load" : "machine.load", rig ? owner.text : "/", path),
                     true);
    else if (!model)
        studio_load(app, FILE_TUNING, path);
    return !model;
}

bool studio_take_accessory(studio *app, const char *path)
{
    static const char *const pictures[] = {".png", ".jpg", ".jpeg", ".webp"};
    for (int32_t i = 0; i < LP_COUNT(pictures); i++)
        if (lp_path_has_extension(path, pictures[i])) {
            studio_load(app, FILE_REFERENCE, path);
            return true;
        }
    if (!lp_path_has_extension(path, ".lua"))
        return lp_path_has_extension(path, ".json") && take_json(app, path);
    studio_order(app, WORDS("run", path), true);
    return true;
}
