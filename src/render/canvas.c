#include "render/canvas.h"

#include "base/vector.h"

enum {
    MOST_SAMPLES = 8
};

static void attach(const lp_canvas *canvas, GLenum attachment, GLenum format, GLint samples,
                   GLuint buffer)
{
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, canvas->width,
                                     canvas->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static GLuint add_framebuffer(const lp_canvas *canvas, GLint samples, GLuint buffer)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(canvas, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, samples, buffer);
    return framebuffer;
}

lope_status lp_canvas_init(lp_canvas *canvas, int32_t width, int32_t height, lope_error *error)
{
    GLint samples;
    glGetIntegerv(GL_MAX_SAMPLES, &samples);
    samples = mini(samples, MOST_SAMPLES);
    *canvas = (lp_canvas){.width = width, .height = height};
    glGenRenderbuffers(LP_COUNT(canvas->buffers), canvas->buffers);
    canvas->resolved = add_framebuffer(canvas, 0, canvas->buffers[0]);
    canvas->drawn = add_framebuffer(canvas, samples, canvas->buffers[1]);
    attach(canvas, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, canvas->buffers[2]);
    lp_canvas_begin(canvas);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "the OpenGL driver cannot draw %dx%d pixels; ask for fewer", width, height);
    return LOPE_OK;
}

void lp_canvas_release(lp_canvas *canvas)
{
    if (!canvas->drawn)
        return;
    glDeleteFramebuffers(1, &canvas->drawn);
    glDeleteFramebuffers(1, &canvas->resolved);
    glDeleteRenderbuffers(LP_COUNT(canvas->buffers), canvas->buffers);
    *canvas = (lp_canvas){0};
}

void lp_canvas_begin(const lp_canvas *canvas)
{
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->drawn);
    glViewport(0, 0, canvas->width, canvas->height);
}

static void copy(const lp_canvas *canvas, GLuint from, GLuint to, int32_t x, int32_t y)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, canvas->width, canvas->height, x, y, x + canvas->width,
                      y + canvas->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void lp_canvas_resolve(const lp_canvas *canvas)
{
    copy(canvas, canvas->drawn, canvas->resolved, 0, 0);
}

lope_status lp_canvas_read(const lp_canvas *canvas, const lp_image *image, int32_t x, int32_t y,
                           lope_error *error)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->resolved);
    for (int32_t row = 0; row < canvas->height; row++)
        glReadPixels(0, canvas->height - 1 - row, canvas->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     image->pixels + (y + row) * image->width + x);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->drawn);
    const GLenum fault = glGetError();
    if (fault != GL_NO_ERROR)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "drawing failed with OpenGL error 0x%04x%s",
                       fault, fault == GL_OUT_OF_MEMORY ? " (out of memory)" : "");
    return LOPE_OK;
}

void lp_canvas_show(const lp_canvas *canvas, int32_t x, int32_t y)
{
    /* The pixels are already encoded. */
    glDisable(GL_FRAMEBUFFER_SRGB);
    copy(canvas, canvas->resolved, 0, x, y);
}
