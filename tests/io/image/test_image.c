#include "support/testing.h"

#include <stdlib.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#include "base/vector.h"
#include "io/image/palette.h"

enum {
    WIDTH = 48,
    HEIGHT = 32,
    FORMAT_COUNT = 3
};

typedef struct fixture {
    lp_arena arena;
    lp_image ramp;
    lp_bytes png, jpeg, webp;
} fixture;

static lp_bytes keep(fixture *made, const uint8_t *data, size_t size)
{
    return (lp_bytes){LP_COPY(&made->arena, uint8_t, data, (int64_t)size), size};
}

static int set_up(void **state)
{
    fixture *const made = *state = lp_owner_create(NULL, sizeof *made);
    assert_int_equal(lp_image_create(WIDTH, HEIGHT, &made->arena, &made->ramp, NULL), LOPE_OK);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
        made->ramp.pixels[i] = (lp_pixel){i % WIDTH * 5, i / WIDTH * 7, 60, 255};
    assert_int_equal(lp_png_encode(&made->ramp, &made->arena, &made->png, NULL), LOPE_OK);

    const uint8_t *const rgba = (const uint8_t *)made->ramp.pixels;
    uint8_t *file = NULL;
    unsigned long size = 0;
    tjhandle jpeg = tjInitCompress();
    tjCompress2(jpeg, rgba, WIDTH, 0, HEIGHT, TJPF_RGBA, &file, &size, TJSAMP_444, 98, 0);
    made->jpeg = keep(made, file, size);
    tjFree(file);
    tjDestroy(jpeg);
    size = WebPEncodeLosslessRGBA(rgba, WIDTH, HEIGHT, WIDTH * 4, &file);
    made->webp = keep(made, file, size);
    WebPFree(file);
    return 0;
}

static int tear_down(void **state)
{
    lp_owner_destroy(*state);
    return 0;
}

static int32_t difference(lp_pixel a, lp_pixel b)
{
    return maxi(maxi(abs(a.r - b.r), abs(a.g - b.g)), maxi(abs(a.b - b.b), abs(a.a - b.a)));
}

static void each_format_gives_the_picture_back(void **state)
{
    fixture *const made = *state;
    const lp_bytes files[FORMAT_COUNT] = {made->png, made->jpeg, made->webp};
    const int32_t tolerances[FORMAT_COUNT] = {0, 4, 0};
    for (int32_t f = 0; f < FORMAT_COUNT; f++) {
        lp_image image;
        assert_int_equal(lp_image_decode(files[f], NULL, &made->arena, &image, NULL), LOPE_OK);
        assert_int_equal(image.width, WIDTH);
        assert_int_equal(image.height, HEIGHT);
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
            assert_in_range(difference(image.pixels[i], made->ramp.pixels[i]), 0, tolerances[f]);
    }
}

static void files_cut_short_are_refused(void **state)
{
    fixture *const made = *state;
    const lp_bytes files[FORMAT_COUNT] = {made->png, made->jpeg, made->webp};
    const size_t trailer = 16; /* The pixels are whole without it. */
    for (int32_t f = 0; f < FORMAT_COUNT; f++)
        for (size_t size = 0; size < files[f].size - trailer; size++) {
            lp_image image;
            lp_arena scratch = lp_arena_make(NULL);
            const lp_bytes cut = keep(made, files[f].data, size);
            assert_int_not_equal(lp_image_decode(cut, NULL, &scratch, &image, NULL), LOPE_OK);
            lp_arena_release(scratch);
        }
}

static void huge_claimed_size_is_refused_before_allocating(void **state)
{
    fixture *const made = *state;
    uint8_t *const file = LP_COPY(&made->arena, uint8_t, made->jpeg.data, (int64_t)made->jpeg.size);
    size_t frame = 0;
    while (file[frame] != 0xff || file[frame + 1] != 0xc0)
        frame++;
    memset(file + frame + 5, 0x3f, 4); /* The height and width. */
    lp_arena scratch = lp_arena_make(NULL);
    lp_image image;
    lope_error error;
    assert_int_equal(
        lp_image_decode((lp_bytes){file, made->jpeg.size}, NULL, &scratch, &image, &error),
        LOPE_ERROR_MEMORY);
    assert_non_null(strstr(error.message, "262148481 pixels"));
    assert_int_equal(scratch.bytes, 0);
}

static int32_t worst_palette_error(lp_arena *arena, const lp_image *image, lp_palette *palette)
{
    uint8_t indices[WIDTH * HEIGHT];
    assert_true(lp_palette_begin(palette, arena));
    lp_palette_count(palette, image);
    assert_true(lp_palette_choose(palette, arena));
    lp_palette_map(palette, image, false, indices);
    int32_t worst = 0;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        const uint8_t *const c = palette->colours[indices[i]];
        worst = maxi(worst, difference(image->pixels[i], (lp_pixel){c[0], c[1], c[2], 255}));
    }
    return worst;
}

static void palette_keeps_few_colours_and_shares_out_many(void **state)
{
    fixture *const made = *state;
    lp_palette palette;
    lp_pixel few[] = {{0, 0, 0, 255}, {255, 255, 255, 255}, {255, 0, 0, 255}, {0, 0, 0, 255}};
    assert_int_equal(worst_palette_error(&made->arena, &(lp_image){few, 2, 2}, &palette), 0);
    assert_int_equal(palette.count, 3);
    /* 255 colours over a square of 240 by 224 levels leave about 15 levels to each. */
    assert_in_range(worst_palette_error(&made->arena, &made->ramp, &palette), 1, 15);
    assert_int_equal(palette.count, LP_PALETTE_MOST);
}

static lope_status fail_late(void *user, int32_t frame, const lp_image *image, lope_error *error)
{
    memset(image->pixels, frame * 50, sizeof(lp_pixel));
    return --*(int32_t *)user > 0 ? LOPE_OK : LP_BAD_DATA(error, "the last frame failed");
}

static void gif_passes_on_a_frames_failure(void **state)
{
    fixture *const made = *state;
    int32_t calls_left = lp_gif_draw_count(4);
    const lp_gif_def def = {WIDTH, HEIGHT, 4, 0, 1, fail_late, &calls_left};
    lp_bytes file;
    lope_error error;
    assert_int_equal(lp_gif_encode(&def, &made->arena, &file, &error), LOPE_ERROR_DATA);
    assert_string_equal(error.message, "the last frame failed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_the_picture_back),
        cmocka_unit_test(files_cut_short_are_refused),
        cmocka_unit_test(huge_claimed_size_is_refused_before_allocating),
        cmocka_unit_test(palette_keeps_few_colours_and_shares_out_many),
        cmocka_unit_test(gif_passes_on_a_frames_failure),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
