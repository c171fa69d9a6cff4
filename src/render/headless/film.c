#include "render/headless/film.h"

#include "render/headless/headless.h"
#include "render/renderer.h"
#include "render/setting.h"
#include "render/sheet.h"

enum {
    STILL_WIDTH = 960,
    STILL_HEIGHT = 720,
    GIF_WIDTH = 640,
    GIF_HEIGHT = 480
};

typedef struct crew {
    const lp_film_def *defs, *def; /* All, and the one being drawn. */
    lp_arena *arena;
    lp_subject subject;
    lp_follow follow;
    lp_terrain *terrain;
    lp_fences fences;
    lp_shot shot;
    vec3 belt;
    float cell;
    lp_sheet sheet; /* A still or a GIF is a sheet of one tile. */
    lp_headless *headless;
    lp_renderer *renderer;
    int32_t drawn, draw_count;
} crew;

static lope_status plan(crew *film, lope_error *error)
{
    const lp_film_def *const def = film->def;
    const lp_setting setting = lp_setting_read(def->asset, def->clip, def->ground);
    LP_TRY(lp_subject_init(&film->subject, def->asset, lope_asset_clip(def->asset, def->clip),
                           setting.ground.forward, def->skeleton, error));
    const float rest_lowest = lp_subject_extent(&film->subject).low.y;
    LP_TRY(lp_follow_survey(&film->follow, &film->subject, film->arena, error));
    LP_TRY(lp_setting_create_terrain(&setting, def->asset, rest_lowest, &film->follow,
                                     &film->terrain, error));
    if (!lp_follow_plan(&film->follow, film->terrain, film->arena))
        return LP_NO_MEMORY(error);
    if (def->fences && !lp_fences_build(def->asset, def->clip, film->arena, &film->fences))
        return LP_NO_MEMORY(error);
    film->belt = setting.belt;
    film->shot = (lp_shot){.view = def->view,
                           .forward = setting.ground.forward,
                           .follow = &film->follow,
                           .start = def->start,
                           .seconds = def->seconds,
                           .frame_count = def->frame_count};
    return lp_shot_plan(&film->shot, &film->subject, film->terrain, error);
}

static lp_sheet arrange(const lp_film_def *def, lp_window window)
{
    const float aspect = (window.right - window.left) / (window.top - window.bottom);
    if (def->kind == FILM_SHEET)
        return lp_sheet_arrange(def->frame_count, aspect, def->width, def->height);
    if (def->width > 0)
        return lp_sheet_arrange(1, aspect, def->width, def->height);
    return def->kind == FILM_GIF ? lp_sheet_arrange(1, aspect, GIF_WIDTH, GIF_HEIGHT)
                                 : lp_sheet_arrange(1, aspect, STILL_WIDTH, STILL_HEIGHT);
}

/* How far the ground has slid back by this frame. */
static vec3 slide_at(const crew *film, int32_t frame)
{
    const lp_film_def *const def = film->def;
    return v3_scale(film->belt, (float)(def->start + def->seconds * frame / def->frame_count));
}

static vec3 travel_at(const crew *film, int32_t frame)
{
    return v3_add(lp_follow_at(&film->follow, lp_shot_time(&film->shot, frame)),
                  slide_at(film, frame));
}

static float grid_cell(const crew *film)
{
    const float cell = lp_grid_cell(film->follow.size > 0 ? film->follow.size : 1);
    const int32_t count = film->def->frame_count;
    const vec3 moved = v3_sub(travel_at(film, count), travel_at(film, 0));
    const float ahead = fabsf(v3_dot(moved, film->shot.forward));
    const float travel = maxf(ahead, v3_length(v3_reject(v3_flat(moved), film->shot.forward)));
    if (film->def->kind != FILM_GIF || travel < cell)
        return cell;
    float longest_step = 0;
    for (int32_t frame = 0; frame < count; frame++)
        if (lp_shot_time(&film->shot, frame + 1) >= lp_shot_time(&film->shot, frame))
            longest_step =
                maxf(longest_step, v3_distance(travel_at(film, frame), travel_at(film, frame + 1)));
    /* A whole number of cells makes the grid loop. With under three frames to a cell, or not quite
     * that where it is fastest, it would seem to run backwards. */
    const float most = minf((float)count / 3, travel / (2.7f * longest_step));
    return travel / maxf(minf(roundf(travel / cell), floorf(most)), 1);
}

static lope_status set_up(crew *film, lope_error *error)
{
    const lp_film_def *const def = film->def;
    LP_TRY(plan(film, error));
    film->sheet = arrange(def, film->shot.window);
    if (film->sheet.tile_width < 1 || film->sheet.tile_height < 1)
        return LP_BAD_ARGUMENT(error, "%d frames do not fit in %dx%d pixels", def->frame_count,
                               def->width, def->height);
    LP_TRY(lp_headless_create(film->sheet.tile_width, film->sheet.tile_height, &film->headless,
                              error));
    film->cell = grid_cell(film);
    const lp_sights stage = {film->subject.posed, film->subject.bones, film->terrain,
                             .fences = film->fences.corner_count > 0 ? &film->fences : NULL};
    return lp_renderer_create(&stage, &film->renderer, error);
}

static void report(const crew *film)
{
    if (film->def->progress)
        film->def->progress("drawing", film->drawn, film->draw_count);
}

static lope_status draw_frame(void *user, int32_t frame, const lp_image *image, lope_error *error)
{
    crew *const film = user;
    const bool tiled = film->def->kind == FILM_SHEET;
    const float time = lp_shot_time(&film->shot, frame);
    LP_TRY(lp_subject_seek(&film->subject, time, error));
    const lp_camera camera = lp_shot_camera(&film->shot, frame);
    lp_renderer_draw(film->renderer, &camera, (lp_ground_grid){film->cell, slide_at(film, frame)});
    const lp_corner corner = lp_sheet_corner(&film->sheet, tiled ? frame : 0);
    LP_TRY(lp_headless_read(film->headless, image, corner.x, corner.y, error));
    if (tiled && film->subject.clip)
        lp_sheet_label(&film->sheet, image, frame, time);
    film->drawn++;
    report(film);
    return LOPE_OK;
}

static lope_status make_png(crew *film, lp_bytes *file, lope_error *error)
{
    lp_image image;
    LP_TRY(lp_image_create(film->sheet.width, film->sheet.height, film->arena, &image, error));
    memset(image.pixels, UINT8_MAX, (size_t)(image.width * image.height) * sizeof(lp_pixel));
    film->draw_count = film->def->frame_count;
    for (int32_t frame = 0; frame < film->def->frame_count; frame++)
        LP_TRY(draw_frame(film, frame, &image, error));
    return lp_png_encode(&image, film->arena, file, error);
}

static void strike(crew *film)
{
    lp_renderer_destroy(film->renderer);
    lp_headless_destroy(film->headless);
    lp_terrain_destroy(film->terrain);
    lp_subject_release(&film->subject);
}

/* Each def has its own context, so only one is set up at a time. */
static lope_status draw_gif_frame(void *user, int32_t frame, const lp_image *image,
                                  lope_error *error)
{
    crew *const film = user;
    const lp_film_def *def = film->defs;
    for (; frame >= def->frame_count; def++)
        frame -= def->frame_count;
    if (def != film->def) {
        strike(film);
        *film = (crew){film->defs, def, film->arena, .drawn = film->drawn,
                       .draw_count = film->draw_count};
        LP_TRY(set_up(film, error));
    }
    return draw_frame(film, frame, image, error);
}

static lope_status make_gif(crew *film, int32_t count, lp_bytes *file, lope_error *error)
{
    lp_gif_def gif = {.width = film->sheet.width,
                      .height = film->sheet.height,
                      .colour_count = film->def->colour_count,
                      .draw = draw_gif_frame,
                      .user = film};
    for (int32_t i = 0; i < count; i++) {
        gif.frame_count += film->defs[i].frame_count;
        gif.seconds += film->defs[i].seconds;
    }
    film->draw_count = lp_gif_draw_count(gif.frame_count);
    return lp_gif_encode(&gif, film->arena, file, error);
}

lope_status lp_film(const lp_film_def *defs, int32_t count, lp_arena *arena, lp_bytes *file,
                    lope_error *error)
{
    crew film = {.defs = defs, .def = defs, .arena = arena};
    lope_status status = set_up(&film, error);
    if (status == LOPE_OK)
        status = defs->kind == FILM_GIF ? make_gif(&film, count, file, error)
                                        : make_png(&film, file, error);
    if (film.drawn < film.draw_count) {
        film.drawn = film.draw_count; /* Clears the progress line before the error is printed. */
        report(&film);
    }
    strike(&film);
    return status;
}
