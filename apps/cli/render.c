/* lope render: a still, a contact sheet or a GIF, drawn with no display. */
#include <stdlib.h>

#include "cli.h"
#include "io/edit.h"
#include "io/files.h"
#include "io/image/image.h"
#include "io/scene/recording.h"
#include "render/headless/film.h"

enum {
    LEAST_SIDE = 16,
    MOST_SIDE = 4096,
    MOST_FILES = 8,
    MOST_TILES = 400,
    MOST_GIF_FRAMES = 3000
};

static const double latest_time = 1e6, default_fps = 25, turntable_seconds = 4;

#define VIEW_NAME(id, name, yaw, pitch) name,
static const char *const view_names[] = {LP_VIEWS(VIEW_NAME)};

/* As typed; NULL where left out. */
typedef struct words {
    const char *files[MOST_FILES], *output, *clip, *time, *seconds, *fps, *view, *sheet, *size,
        *ground, *colours;
    int skeleton, fences;
} words;

typedef struct request {
    lp_film_def film;
    double fps;
} request;

static bool read_size(const cli_call *call, const char *text, lp_film_def *film)
{
    if (!text)
        return true;
    char *end;
    const long width = strtol(text, &end, 10), height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < LEAST_SIDE || width > MOST_SIDE || height < LEAST_SIDE ||
        height > MOST_SIDE) {
        cli_usage_error(call, "--size '%s': write WxH, each from %d to %d, as in 640x480", text,
                        LEAST_SIDE, MOST_SIDE);
        return false;
    }
    film->width = (int32_t)width;
    film->height = (int32_t)height;
    return true;
}

static cli_exit read_kind(const cli_call *call, const words *typed, lp_film_kind *kind)
{
    if (!typed->output)
        return cli_usage_error(call, "say where to write, with -o OUT.png or -o OUT.gif");
    const bool gif = lp_path_has_extension(typed->output, ".gif");
    if (!gif && !lp_path_has_extension(typed->output, ".png"))
        return cli_usage_error(call, "'%s' must end in .png or .gif", typed->output);
    if (gif && typed->sheet)
        return cli_usage_error(call, "--sheet makes a .png, not a .gif");
    if (!gif && typed->files[1])
        return cli_usage_error(call, "only a .gif shows several files; '%s' is one too many",
                               typed->files[1]);
    if (!gif && (typed->fps || typed->colours))
        return cli_usage_error(call, "%s is for a .gif", typed->fps ? "--fps" : "--colors");
    if (!gif && !typed->sheet && typed->seconds)
        return cli_usage_error(call, "--seconds is for a .gif or --sheet; a still takes --time");
    *kind = gif ? FILM_GIF : typed->sheet ? FILM_SHEET : FILM_STILL;
    return EXIT_DONE;
}

static cli_exit read_request(const cli_call *call, const words *typed, request *asked)
{
    lp_film_def *const film = &asked->film;
    *film = (lp_film_def){.ground = typed->ground,
                          .skeleton = typed->skeleton != 0,
                          .fences = typed->fences != 0,
                          .progress = cli_progress};
    asked->fps = default_fps;
    double tiles = 1, colours = 0;
    int32_t view = VIEW_QUARTER;
    if (read_kind(call, typed, &film->kind) != EXIT_DONE || !read_size(call, typed->size, film) ||
        !cli_number(call, "--time", typed->time, 0, latest_time, &film->start) ||
        !cli_number(call, "--seconds", typed->seconds, 1e-3, latest_time, &film->seconds) ||
        !cli_number(call, "--fps", typed->fps, 1, LP_GIF_MOST_FPS, &asked->fps) ||
        !cli_number(call, "--colors", typed->colours, 2, UINT8_MAX, &colours) ||
        !cli_number(call, "--sheet", typed->sheet, 1, MOST_TILES, &tiles) ||
        !cli_choice(call, "--view", typed->view, view_names, VIEW_COUNT, &view))
        return EXIT_USAGE;
    if (tiles != floor(tiles))
        return cli_usage_error(call, "--sheet '%s': give a whole number of frames", typed->sheet);
    film->frame_count = (int32_t)tiles;
    film->colour_count = (int32_t)colours;
    film->view = (lp_view)view;
    return EXIT_DONE;
}

/* The newest that lope made. Otherwise the first, except for a plain still, which is at rest. */
static int32_t default_clip(const lope_asset *asset, bool needs_motion)
{
    for (int32_t i = lope_asset_clip_count(asset) - 1; i >= 0; i--)
        if (lp_asset_clip_details(asset, i))
            return i;
    return needs_motion && lope_asset_clip_count(asset) > 0 ? 0 : LOPE_NONE;
}

/* What is left of the clip, or a whole loop from its end on. */
static double default_seconds(const lp_film_def *film)
{
    const lope_clip *const clip = lope_asset_clip(film->asset, film->clip);
    const double duration = clip ? lope_clip_duration(clip) : 0;
    if (duration <= 0)
        return film->view == VIEW_ORBIT ? turntable_seconds : 1 / default_fps;
    /* One stride is too short for a whole turn. */
    if (film->view == VIEW_ORBIT && film->kind == FILM_GIF)
        return duration * ceil(turntable_seconds / duration);
    return film->start < duration ? duration - film->start : duration;
}

static cli_exit choose_frames(const cli_call *call, const words *typed, bool baked, request *asked)
{
    lp_film_def *const film = &asked->film;
    lope_error error;
    film->clip = default_clip(film->asset, film->kind != FILM_STILL || typed->time);
    film->start = baked ? 0 : film->start;
    if (typed->clip && cli_find_clip(film->asset, typed->clip, &film->clip, &error) != LOPE_OK)
        return cli_fail(&error);
    if (film->clip == LOPE_NONE && film->kind != FILM_STILL && film->view != VIEW_ORBIT)
        lp_warn(&film->asset->warner, "no-clips",
                "there are no clips, so nothing moves; 'lope animate' adds some");
    if (!typed->seconds)
        film->seconds = default_seconds(film);
    if (film->kind != FILM_GIF)
        return EXIT_DONE;
    const double most_at_top_speed = floor(film->seconds * LP_GIF_MOST_FPS + 1e-3);
    const double frames = fmax(fmin(round(film->seconds * asked->fps), most_at_top_speed), 1);
    if (frames > MOST_GIF_FRAMES)
        return cli_usage_error(call,
                               "that is %.0f frames, and a GIF holds %d; lower --seconds or --fps",
                               frames, MOST_GIF_FRAMES);
    film->frame_count = (int32_t)frames;
    return EXIT_DONE;
}

/* A model's texture is often called what its picture would be. */
static cli_exit spare_inputs(const lope_asset *asset, const char *output)
{
    for (const lp_input *input = asset->inputs; input; input = input->next)
        if (lp_file_same(input->path, output)) {
            lope_error error;
            lp_error_set(&error, LOPE_ERROR_FILE,
                         "%s: this file is part of %s; choose another name", output,
                         asset->warner.source);
            return cli_fail(&error);
        }
    return EXIT_DONE;
}

/* Leaves `*baked` NULL if the file stores nothing that moves it. */
static lope_status bake_stored(const lope_asset *asset, const lp_film_def *film, lope_asset **baked,
                               lope_error *error)
{
    lope_scene *scene;
    LP_TRY(lope_asset_create_scene(asset, &scene, error));
    lope_scene_bake_def def;
    lope_scene_bake_def_init(&def, sizeof def);
    def.seconds = film->kind == FILM_STILL ? 1 / default_fps : film->seconds;
    lope_status status = LOPE_OK;
    if (lp_scene_usual_seconds(scene) > 0) {
        lope_scene_update(scene, film->start);
        status = lp_scene_bake(asset, scene, &def, baked, error);
    }
    lope_scene_destroy(scene);
    return *baked ? lp_asset_decode(*baked, error) : status;
}

/* A saved scene is drawn as it runs, by way of a clip that starts at --time. */
static bool bake_scene(lope_asset **asset, const lp_film_def *film)
{
    lope_asset *baked = NULL;
    lope_error error;
    if (!lp_extension_find(*asset, LOPE_NONE))
        return false;
    if (bake_stored(*asset, film, &baked, &error) != LOPE_OK) {
        lp_warn(&(*asset)->warner, "scene-ignored", "its scene is not run: %s", error.message);
        lope_asset_destroy(baked);
        return false;
    }
    if (!baked)
        return false;
    lope_asset_destroy(*asset);
    *asset = baked;
    return true;
}

static cli_exit load(const cli_call *call, const words *typed, const char *file, lope_asset **asset,
                     request *asked)
{
    lope_error error;
    if (cli_load(file, asset, &error) != LOPE_OK)
        return cli_fail(&error);
    const bool baked = !typed->clip && bake_scene(asset, &asked->film);
    asked->film.asset = *asset;
    const cli_exit status = spare_inputs(*asset, typed->output);
    return status == EXIT_DONE ? choose_frames(call, typed, baked, asked) : status;
}

static cli_exit write_film(const cli_call *call, const lp_film_def *films, int32_t count,
                           const char *output)
{
    lp_arena arena = lp_arena_make(NULL);
    lp_bytes bytes;
    lope_error error;
    cli_exit status = EXIT_DONE;
    if (lp_film(films, count, &arena, &bytes, &error) != LOPE_OK)
        status = error.status == LOPE_ERROR_ARGUMENT ? cli_usage_error(call, "%s", error.message)
                                                     : cli_fail(&error);
    else if (lp_file_write(output, bytes, &error) != LOPE_OK)
        status = cli_fail(&error);
    lp_arena_release(arena);
    return status;
}

static cli_exit run(cli_call *call)
{
    words typed = {0};
    const struct poptOption options[] = {
        {"output", 'o', POPT_ARG_STRING, &typed.output, 0, "a .png or .gif to write", "OUT"},
        {"clip", 0, POPT_ARG_STRING, &typed.clip, 0,
         "a clip's name or number (default: a saved scene, or the last that lope made)", "C"},
        {"time", 0, POPT_ARG_STRING, &typed.time, 0, "seconds into the clip (default: 0)", "S"},
        {"seconds", 0, POPT_ARG_STRING, &typed.seconds, 0,
         "how much a GIF or sheet covers (default: the rest of the clip)", "S"},
        {"fps", 0, POPT_ARG_STRING, &typed.fps, 0, "a GIF's frames a second (default: 25)", "N"},
        {"colors", 0, POPT_ARG_STRING, &typed.colours, 0, "fewer make a smaller GIF (default: 255)",
         "N"},
        {"sheet", 0, POPT_ARG_STRING, &typed.sheet, 0, "tile N frames in one PNG", "N"},
        {"view", 0, POPT_ARG_STRING, &typed.view, 0, "quarter (default), side, front, top or orbit",
         "VIEW"},
        {"size", 0, POPT_ARG_STRING, &typed.size, 0, "the whole picture's pixels", "WxH"},
        {"ground", 0, POPT_ARG_STRING, &typed.ground, 0,
         "flat, slope:DEG, stairs:RISE,RUN or a file (default: the clip's own)", "GROUND"},
        {"skeleton", 0, POPT_ARG_NONE, &typed.skeleton, 0, "draw the bones over the body", NULL},
        {"fences", 0, POPT_ARG_NONE, &typed.fences, 0, "draw what an animal's jumps clear", NULL},
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, typed.files, 1, MOST_FILES, &status))
        return status;
    request asked;
    if (read_request(call, &typed, &asked) != EXIT_DONE)
        return EXIT_USAGE;

    lope_asset *assets[MOST_FILES] = {0};
    lp_film_def films[MOST_FILES];
    int32_t count = 0;
    for (; status == EXIT_DONE && count < MOST_FILES && typed.files[count]; count++) {
        request one = asked;
        status = load(call, &typed, typed.files[count], &assets[count], &one);
        films[count] = one.film;
    }
    if (status == EXIT_DONE)
        status = write_film(call, films, count, typed.output);
    while (count > 0)
        lope_asset_destroy(assets[--count]);
    return status;
}

const cli_command cli_render_command = {
    .name = "render",
    .usage = "FILE... [options] -o OUT.png|.gif",
    .summary = "Draw a still, a contact sheet or a GIF; needs no display",
    .examples = "lope render run.glb -o run.gif\n"
                "lope render knight.glb --clip Walk --view side --sheet 8 -o walk.png\n"
                "lope render builtin:human --skeleton --view front -o bones.png",
    .run = run,
};
