#include "render/throng.h"

#include "render/shaders.h"

enum {
    KEPT = 4,
    MATRIX_ROWS = 3
};

int32_t lp_throng_limit(const lope_asset *asset, int32_t skin)
{
    GLint texels;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    return texels / MATRIX_ROWS / throng_stride(asset, skin);
}

/* Both arrays start zeroed. The shader divides by the weights' sum. */
static void keep_heaviest(const lp_primitive *primitive, int32_t vertex, float *slots,
                          float *weights)
{
    const int64_t first = (int64_t)vertex * primitive->influence_count;
    for (int64_t i = first; i < first + primitive->influence_count; i++) {
        int32_t lightest = 0;
        for (int32_t k = 1; k < KEPT; k++)
            lightest = weights[k] < weights[lightest] ? k : lightest;
        if (primitive->weights[i] > weights[lightest]) {
            weights[lightest] = primitive->weights[i];
            slots[lightest] = (float)primitive->slots[i];
        }
    }
}

static bool bind_surface(const lp_primitive *primitive, lp_batch *batch)
{
    const int32_t count = primitive->vertex_count;
    lp_arena scratch = lp_arena_make(NULL);
    float *const slots = LP_NEW(&scratch, float, (int64_t)count *KEPT);
    float *const weights = LP_NEW(&scratch, float, (int64_t)count *KEPT);
    const bool made = slots && weights;
    for (int32_t i = 0; made && i < count; i++)
        keep_heaviest(primitive, i, slots + (size_t)i * KEPT, weights + (size_t)i * KEPT);
    lp_batch_set(batch, ATTRIBUTE_POSITION, primitive->positions, count);
    lp_batch_set(batch, ATTRIBUTE_NORMAL, primitive->normals, count);
    lp_batch_set(batch, ATTRIBUTE_SLOTS, slots, count);
    lp_batch_set(batch, ATTRIBUTE_WEIGHTS, weights, count);
    lp_arena_release(scratch);
    return made;
}

bool lp_throng_bind(const lp_throng *throng, lp_drawn_figure *figure, lp_palettes *palettes)
{
    glGenBuffers(1, &palettes->buffer);
    glGenTextures(1, &palettes->texture);
    for (int32_t i = 0; i < figure->surface_count; i++) {
        const lp_posed_surface *const surface = &figure->posed->surfaces[i];
        figure->hidden[i] =
            surface->source->skin != throng->skin || surface->primitive->influence_count == 0;
        if (!figure->hidden[i] && !bind_surface(surface->primitive, &figure->batches[i]))
            return false;
    }
    return true;
}

void lp_throng_update(const lp_throng *throng, lp_drawn_figure *figure, const lp_palettes *palettes)
{
    const int32_t stride = throng_stride(figure->posed->asset, throng->skin);
    glBindBuffer(GL_TEXTURE_BUFFER, palettes->buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)sizeof(lope_matrix) * stride * throng->count,
                 throng->matrices, GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + UNIT_PALETTES);
    glBindTexture(GL_TEXTURE_BUFFER, palettes->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, palettes->buffer);
    figure->copies = throng->count;
}

void lp_palettes_release(lp_palettes *palettes)
{
    glDeleteTextures(1, &palettes->texture);
    glDeleteBuffers(1, &palettes->buffer);
}
