#include "io/image/image.h"

#include <cgif.h>

#include "base/vector.h"
#include "io/image/palette.h"

/* Choosing colours from a few frames lets the rest stream through, however many there are. */
enum {
    PALETTE_FRAMES = 8
};

typedef struct encoder {
    const lp_gif_def *def;
    lp_arena *arena;
    lp_palette palette;
    lp_image image;
    uint8_t *indices;
    uint8_t *file;
    size_t size, capacity;
} encoder;

static int append(void *user, const uint8_t *bytes, const size_t size)
{
    encoder *const gif = user;
    if (size > gif->capacity - gif->size) {
        const size_t capacity = (gif->size + size) * 2;
        uint8_t *const larger = LP_NEW(gif->arena, uint8_t, (int64_t)capacity);
        if (!larger)
            return -1;
        gif->file = gif->size ? memcpy(larger, gif->file, gif->size) : larger;
        gif->capacity = capacity;
    }
    memcpy(gif->file + gif->size, bytes, size);
    gif->size += size;
    return 0;
}

int32_t lp_gif_draw_count(int32_t frame_count)
{
    return frame_count + mini(frame_count, PALETTE_FRAMES);
}

static lope_status choose_colours(encoder *gif, lope_error *error)
{
    const lp_gif_def *const def = gif->def;
    const int32_t count = mini(def->frame_count, PALETTE_FRAMES);
    for (int32_t i = 0; i < count; i++) {
        const int32_t frame = (int32_t)((int64_t)i * def->frame_count / count);
        LP_TRY(def->draw(def->user, frame, &gif->image, error));
        lp_palette_count(&gif->palette, &gif->image);
    }
    return lp_palette_choose(&gif->palette, gif->arena) ? LOPE_OK : LP_NO_MEMORY(error);
}

/* In hundredths of a second. Rounding the running total keeps the loop's length at any rate. */
static uint16_t delay_of(const lp_gif_def *def, int32_t frame)
{
    const double each = 100 * def->seconds / def->frame_count;
    const double delay = round(each * (frame + 1)) - round(each * frame);
    return (uint16_t)fmin(fmax(delay, 100.0 / LP_GIF_MOST_FPS), UINT16_MAX);
}

static lope_status add_frames(encoder *gif, CGIF *stream, lope_error *error)
{
    for (int32_t i = 0; i < gif->def->frame_count; i++) {
        LP_TRY(gif->def->draw(gif->def->user, i, &gif->image, error));
        lp_palette_map(&gif->palette, &gif->image, i > 0, gif->indices);
        CGIF_FrameConfig frame = {.pImageData = gif->indices,
                                  .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY |
                                              CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                                  .delay = delay_of(gif->def, i)};
        if (cgif_addframe(stream, &frame) != CGIF_OK)
            return LP_NO_MEMORY(error);
    }
    return LOPE_OK;
}

lope_status lp_gif_encode(const lp_gif_def *def, lp_arena *arena, lp_bytes *bytes,
                          lope_error *error)
{
    if (def->frame_count < 1)
        return LP_BAD_ARGUMENT(error, "a GIF needs at least one frame");
    encoder gif = {.def = def, .arena = arena};
    LP_TRY(lp_image_create(def->width, def->height, arena, &gif.image, error));
    gif.indices = LP_NEW(arena, uint8_t, def->width * def->height);
    if (!gif.indices || !lp_palette_begin(&gif.palette, arena))
        return LP_NO_MEMORY(error);
    if (def->colour_count > 0)
        gif.palette.most = mini(def->colour_count, LP_PALETTE_MOST);
    LP_TRY(choose_colours(&gif, error));

    /* cgif's transparent index is one past these, and it does not widen the table to hold that. */
    const uint32_t used = (uint32_t)gif.palette.count, listed = used + ((used & (used - 1)) == 0);
    CGIF_Config config = {.pGlobalPalette = gif.palette.colours[0],
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .width = (uint16_t)def->width,
                          .height = (uint16_t)def->height,
                          .numGlobalPaletteEntries = (uint16_t)listed,
                          .numLoops = CGIF_INFINITE_LOOP,
                          .pWriteFn = append,
                          .pContext = &gif};
    CGIF *const stream = cgif_newgif(&config);
    if (!stream)
        return LP_NO_MEMORY(error);
    const lope_status status = add_frames(&gif, stream, error);
    if (cgif_close(stream) != CGIF_OK && status == LOPE_OK)
        return LP_NO_MEMORY(error);
    *bytes = (lp_bytes){gif.file, gif.size};
    return status;
}
