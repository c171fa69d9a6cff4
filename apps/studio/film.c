/* export.picture: the view as a PNG, or the next seconds of it as a GIF. */
#include "inside.h"
#include "io/files.h"

enum {
    GIF_FPS = 25,
    GIF_SIDE = 560, /* The longer one. */
};

typedef struct reel {
    studio *app;
    lp_canvas canvas;
    lp_image *frames;
} reel;

static lope_status shoot(reel *film, lp_arena *arena, lp_image *image, lope_error *error)
{
    LP_TRY(lp_image_create(film->canvas.width, film->canvas.height, arena, image, error));
    LP_TRY(studio_paint(film->app, &film->canvas, error));
    return lp_canvas_read(&film->canvas, image, 0, 0, error);
}

static lope_status replay(void *user, int32_t frame, const lp_image *image, lope_error *error)
{
    const reel *const film = user;
    (void)error;
    memcpy(image->pixels, film->frames[frame].pixels,
           (size_t)(image->width * image->height) * sizeof(lp_pixel));
    return LOPE_OK;
}

/* The frames are kept, since the encoder asks for some twice and a scene cannot go back. */
static lope_status make_gif(reel *film, lp_call *call, double seconds, lp_bytes *file)
{
    studio *const app = film->app;
    const int32_t count = (int32_t)round(seconds * GIF_FPS);
    film->frames = LP_NEW(&call->arena, lp_image, count);
    lope_status status = film->frames ? LOPE_OK : LP_NO_MEMORY(call->error);
    const bool paused = app->paused;
    app->paused = false;
    for (int32_t i = 0; status == LOPE_OK && i < count; i++) {
        status = shoot(film, &call->arena, &film->frames[i], call->error);
        studio_advance(app, 1.0 / GIF_FPS);
    }
    app->paused = paused;
    LP_TRY(status);
    const lp_gif_def gif = {
        film->canvas.width, film->canvas.height, count, .seconds = (double)count / GIF_FPS,
        .draw = replay,     .user = film};
    return lp_gif_encode(&gif, &call->arena, file, call->error);
}

static lope_status make_png(reel *film, lp_call *call, lp_bytes *file)
{
    lp_image image;
    LP_TRY(shoot(film, &call->arena, &image, call->error));
    return lp_png_encode(&image, &call->arena, file, call->error);
}

lope_status studio_film(lp_call *call, const char *path, double seconds)
{
    reel film = {.app = call->console->def.user};
    const lp_canvas *const view = &film.app->stage->canvas;
    const int32_t side = maxi(maxi(view->width, view->height), 1);
    const int32_t wanted = seconds > 0 ? mini(side, GIF_SIDE) : side;
    studio_restage(film.app);
    lp_bytes file;
    lope_status status = lp_canvas_init(&film.canvas, maxi(view->width * wanted / side, 1),
                                        maxi(view->height * wanted / side, 1), call->error);
    if (status == LOPE_OK)
        status = seconds > 0 ? make_gif(&film, call, seconds, &file) : make_png(&film, call, &file);
    lp_canvas_release(&film.canvas);
    return status == LOPE_OK ? lp_file_write(path, file, call->error) : status;
}
