#include "render/figure.h"

#include "render/shaders.h"

/* For a mesh with no colour at all, since glTF's white would vanish against the backdrop. */
static const lp_material clay = {.colour = {0.62f, 0.36f, 0.22f, 1}, .image = LOPE_NONE};
static const lp_material white = {.colour = {1, 1, 1, 1}, .image = LOPE_NONE};

static const lp_material *material_of(const lp_posed *posed, int32_t surface)
{
    const int32_t material = posed->surfaces[surface].primitive->material;
    if (material != LOPE_NONE)
        return &posed->asset->materials[material];
    return posed->surfaces[surface].primitive->colours ? &white : &clay;
}

lope_status lp_texture_upload(const lp_image *image, GLint format, GLuint *texture,
                              lope_error *error)
{
    GLint most;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    if (image->width > most || image->height > most)
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "the driver takes at most %d pixels a side",
                       most);
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return LOPE_OK;
}

static GLuint load_texture(const lope_asset *asset, int32_t index)
{
    lp_arena scratch = lp_arena_like(&asset->arena);
    lp_image image;
    lope_error error;
    GLuint texture = 0;
    if (lp_image_decode(asset->images[index], &asset->limits, &scratch, &image, &error) !=
            LOPE_OK ||
        lp_texture_upload(&image, GL_SRGB8_ALPHA8, &texture, &error) != LOPE_OK)
        lp_warn(&asset->warner, "image-unreadable", "images[%d]: %s; drawing without it", index,
                error.message);
    lp_arena_release(scratch);
    return texture;
}

bool lp_figure_init(lp_drawn_figure *figure, const lp_posed *posed, lp_arena *arena)
{
    const lope_asset *const asset = posed->asset;
    lp_batch *const batches = LP_NEW(arena, lp_batch, posed->surface_count);
    GLuint *const textures = LP_NEW(arena, GLuint, asset->image_count);
    bool *const tried = LP_NEW(arena, bool, asset->image_count);
    bool *const hidden = LP_NEW(arena, bool, posed->surface_count);
    if (!batches || !textures || !tried || !hidden)
        return false;
    *figure = (lp_drawn_figure){
        posed, batches, textures, hidden, posed->surface_count, asset->image_count, 1};
    for (int32_t i = 0; i < posed->surface_count; i++) {
        const lp_primitive *const primitive = posed->surfaces[i].primitive;
        lp_batch_set(&batches[i], ATTRIBUTE_UV, primitive->uvs, primitive->vertex_count);
        lp_batch_set(&batches[i], ATTRIBUTE_COLOUR, primitive->colours, primitive->vertex_count);
        lp_batch_set_triangles(&batches[i], primitive->triangles, primitive->triangle_count);
        const int32_t image = material_of(posed, i)->image;
        /* Loading has already warned of an image that is missing. */
        if (image == LOPE_NONE || tried[image] || asset->images[image].size == 0)
            continue;
        tried[image] = true;
        textures[image] = load_texture(asset, image);
    }
    return true;
}

void lp_figure_release(lp_drawn_figure *figure)
{
    if (!figure->posed)
        return;
    for (int32_t i = 0; i < figure->surface_count; i++)
        lp_batch_release(&figure->batches[i]);
    glDeleteTextures(figure->image_count, figure->textures);
}

void lp_figure_update(lp_drawn_figure *figure)
{
    for (int32_t i = 0; i < figure->surface_count; i++) {
        const lp_posed_surface *const surface = &figure->posed->surfaces[i];
        const int32_t count = surface->primitive->vertex_count;
        lp_batch_set(&figure->batches[i], ATTRIBUTE_POSITION, surface->positions, count);
        lp_batch_set(&figure->batches[i], ATTRIBUTE_NORMAL, surface->normals, count);
    }
}

static void draw_surfaces(const lp_drawn_figure *figure, GLuint program, bool blended)
{
    for (int32_t i = 0; i < figure->surface_count; i++) {
        const lp_material *const material = material_of(figure->posed, i);
        if (material->blended != blended || figure->hidden[i])
            continue;
        lp_shader_material(program, material,
                           material->image == LOPE_NONE ? 0 : figure->textures[material->image]);
        lp_batch_draw(&figure->batches[i], figure->copies);
    }
}

void lp_figure_draw(const lp_drawn_figure *figure, GLuint program)
{
    draw_surfaces(figure, program, false);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_surfaces(figure, program, true);
    glDisable(GL_BLEND);
}
