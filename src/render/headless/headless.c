#include "render/headless/headless.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include "base/vector.h"

enum {
    MOST_SAMPLES = 8
};

struct lp_headless {
    lp_arena arena;
    EGLDisplay display;
    EGLContext context; /* Owns the framebuffers. */
    GLuint drawn, resolved;
    lp_image upside_down;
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

static void attach(GLenum attachment, GLenum format, GLint samples, const lp_image *size)
{
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size->width, size->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static GLuint add_framebuffer(GLint samples, const lp_image *size)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, samples, size);
    return framebuffer;
}

static lope_status build(lp_headless *headless, int32_t width, int32_t height, lope_error *error)
{
    LP_TRY(lp_image_create(width, height, &headless->arena, &headless->upside_down, error));
    LP_TRY(open_context(headless, error));
    GLint samples;
    glGetIntegerv(GL_MAX_SAMPLES, &samples);
    samples = mini(samples, MOST_SAMPLES);
    headless->resolved = add_framebuffer(0, &headless->upside_down);
    headless->drawn = add_framebuffer(samples, &headless->upside_down);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, &headless->upside_down);
    glViewport(0, 0, width, height);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "the OpenGL driver cannot draw %dx%d pixels; ask for fewer", width, height);
    return LOPE_OK;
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
    const int32_t width = headless->upside_down.width, height = headless->upside_down.height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, headless->resolved);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, headless->resolved);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, headless->upside_down.pixels);
    glBindFramebuffer(GL_FRAMEBUFFER, headless->drawn);
    const GLenum fault = glGetError();
    if (fault != GL_NO_ERROR)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "drawing failed with OpenGL error 0x%04x%s",
                       fault, fault == GL_OUT_OF_MEMORY ? " (out of memory)" : "");
    for (int32_t row = 0; row < height; row++)
        memcpy(image->pixels + (y + row) * image->width + x,
               headless->upside_down.pixels + (height - 1 - row) * width,
               (size_t)width * sizeof(lp_pixel));
    return LOPE_OK;
}
