#include "render/headless/headless.h"

#include <epoxy/egl.h>

#include "render/canvas.h"

struct lp_headless {
    lp_arena arena;
    EGLDisplay display;
    EGLContext context; /* Owns the canvas. */
    lp_canvas canvas;
};

static lope_status unavailable(lope_error *error, const char *cause)
{
    return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                   "cannot draw: %s; install Mesa (on Debian: libegl1 libegl-mesa0 libopengl0 "
                   "libgl1-mesa-dri), which needs no display or graphics card",
                   cause);
}

static lope_status open_context(lp_headless *headless, lope_error *error)
{
    if (!epoxy_has_egl())
        return unavailable(error, "there is no EGL library");
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        return unavailable(error, "no EGL driver works without a display");
    headless->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!headless->display || !eglInitialize(headless->display, NULL, NULL))
        return unavailable(error, "the EGL driver did not start");
    /* A core profile is the default from version 3.2 on. */
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    if (eglBindAPI(EGL_OPENGL_API))
        headless->context =
            eglCreateContext(headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!headless->context ||
        !eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context))
        return unavailable(error, "the EGL driver does not offer OpenGL 3.3");
    return LOPE_OK;
}

static lope_status build(lp_headless *headless, int32_t width, int32_t height, lope_error *error)
{
    LP_TRY(open_context(headless, error));
    return lp_canvas_init(&headless->canvas, width, height, error);
}

lope_status lp_headless_create(int32_t width, int32_t height, lp_headless **headless,
                               lope_error *error)
{
    *headless = lp_owner_create(NULL, sizeof **headless);
    const lope_status status =
        *headless ? build(*headless, width, height, error) : LP_NO_MEMORY(error);
    if (status != LOPE_OK) {
        lp_headless_destroy(*headless);
        *headless = NULL;
    }
    return status;
}

void lp_headless_destroy(lp_headless *headless)
{
    if (headless && headless->context) {
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(headless->display, headless->context);
    }
    /* The display is not terminated: it is the process's, and other contexts may be using it. */
    lp_owner_destroy(headless);
}

lope_status lp_headless_read(const lp_headless *headless, const lp_image *image, int32_t x,
                             int32_t y, lope_error *error)
{
    lp_canvas_resolve(&headless->canvas);
    return lp_canvas_read(&headless->canvas, image, x, y, error);
}
