/* The picture that a pose is tuned against. */
#include "inside.h"
#include "io/files.h"

static lope_status upload(const char *path, lp_arena *scratch, studio_reference *reference,
                          lope_error *error)
{
    lp_bytes bytes;
    lp_image image;
    LP_TRY(lp_file_read(path, scratch, &bytes, error));
    lope_status status = lp_image_decode(bytes, NULL, scratch, &image, error);
    /* The panels draw without decoding sRGB. */
    if (status == LOPE_OK)
        status = lp_texture_upload(&image, GL_RGBA8, &reference->texture, error);
    if (status != LOPE_OK) {
        lp_error_prefix(error, "%s", path);
        return status;
    }
    reference->width = image.width;
    reference->height = image.height;
    return LOPE_OK;
}

lope_status studio_set_reference(studio *app, const char *path, lope_error *error)
{
    studio_reference fresh = {0};
    lp_arena scratch = lp_arena_make(NULL);
    const lope_status status = path ? upload(path, &scratch, &fresh, error) : LOPE_OK;
    lp_arena_release(scratch);
    if (status == LOPE_OK) {
        glDeleteTextures(1, &app->reference.texture);
        app->reference = fresh;
    }
    return status;
}
