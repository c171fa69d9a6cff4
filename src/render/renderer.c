#include "render/renderer.h"

#include "render/depth_map.h"
#include "render/figure.h"
#include "render/shaders.h"

enum {
    SHADOW_SIDE = 1024,
    UNDERSIDE_SIDE = 512
};

static const vec3 backdrop = {0.74f, 0.80f, 0.88f};
/* How far a body fades toward the backdrop, so that its skeleton stands out. */
static const float body_wash = 0.35f;

struct lp_renderer {
    lp_arena arena;
    lp_sights stage;
    GLuint programs[SHADER_COUNT];
    lp_depth_map shadow, underside;
    lp_drawn_figure figure;
    lp_ground ground;
    lp_batch bones, fences, marks;
    lp_palettes palettes;
};

void lp_renderer_show_bones(lp_renderer *renderer, const lp_drawn_bones *bones)
{
    renderer->stage.bones = bones;
    if (bones)
        lp_batch_set(&renderer->bones, ATTRIBUTE_COLOUR, bones->colours, bones->corner_count);
}

bool *lp_renderer_hidden(lp_renderer *renderer)
{
    return renderer->figure.hidden;
}

static lope_status build(lp_renderer *renderer, const lp_sights *stage, lope_error *error)
{
    renderer->stage = *stage;
    const int32_t stride =
        stage->throng ? throng_stride(stage->posed->asset, stage->throng->skin) : 0;
    for (int32_t i = 0; i < SHADER_COUNT; i++)
        LP_TRY(lp_shader_create((lp_shader)i, i == SHADER_GROUND ? 0 : stride,
                                &renderer->programs[i], error));
    renderer->shadow = lp_depth_map_make(SHADOW_SIDE, UNIT_SHADOW, true);
    renderer->underside = lp_depth_map_make(UNDERSIDE_SIDE, UNIT_UNDERSIDE, false);
    lp_ground_init(&renderer->ground, stage->terrain);
    lp_renderer_show_bones(renderer, stage->bones);
    if (stage->fences) {
        const lp_fences *const fences = stage->fences;
        lp_batch_set(&renderer->fences, ATTRIBUTE_POSITION, fences->corners, fences->corner_count);
        lp_batch_set(&renderer->fences, ATTRIBUTE_COLOUR, fences->colours, fences->corner_count);
    }
    const bool made =
        lp_figure_init(&renderer->figure, stage->posed, &renderer->arena) &&
        (!stage->throng || lp_throng_bind(stage->throng, &renderer->figure, &renderer->palettes));
    return made ? LOPE_OK : LP_NO_MEMORY(error);
}

lope_status lp_renderer_create(const lp_sights *stage, lp_renderer **renderer, lope_error *error)
{
    *renderer = lp_owner_create(NULL, sizeof **renderer);
    const lope_status status = *renderer ? build(*renderer, stage, error) : LP_NO_MEMORY(error);
    if (status != LOPE_OK) {
        lp_renderer_destroy(*renderer);
        *renderer = NULL;
    }
    return status;
}

void lp_renderer_destroy(lp_renderer *renderer)
{
    if (!renderer)
        return;
    lp_figure_release(&renderer->figure);
    lp_ground_release(&renderer->ground);
    lp_batch_release(&renderer->bones);
    lp_batch_release(&renderer->fences);
    lp_batch_release(&renderer->marks);
    lp_palettes_release(&renderer->palettes);
    lp_depth_map_release(&renderer->shadow);
    lp_depth_map_release(&renderer->underside);
    for (int32_t i = 0; i < SHADER_COUNT; i++)
        glDeleteProgram(renderer->programs[i]);
    lp_owner_destroy(renderer);
}

static GLuint use(const lp_renderer *renderer, lp_shader shader, const lp_camera *camera)
{
    const GLuint program = renderer->programs[shader];
    float to_clip[4][4];
    lp_camera_matrix(camera, to_clip);
    glUseProgram(program);
    lp_shader_matrix(program, "to_clip", to_clip[0]);
    lp_shader_matrix(program, "to_sun", renderer->shadow.matrix[0]);
    lp_shader_matrix(program, "to_underside", renderer->underside.matrix[0]);
    lp_shader_vec3(program, "focus", camera->focus);
    lp_shader_float(program, "radius", camera->radius);
    lp_shader_vec3(program, "eye", v3_scale(camera->back, camera->distance));
    lp_shader_vec3(program, "sun", lp_camera_sun(camera));
    lp_shader_vec3(program, "backdrop", backdrop);
    lp_shader_float(program, "reach", renderer->stage.hazy ? LP_GROUND_REACH : 1e6f);
    return program;
}

static void draw_plain(const lp_batch *batch, GLuint program)
{
    static const lp_material plain = {.colour = {1, 1, 1, 1}};
    lp_shader_material(program, &plain, 0);
    lp_shader_float(program, "wash", 0);
    lp_batch_draw(batch, 1);
}

static void draw_marks(lp_batch *batch, const lp_marks *marks, GLuint program)
{
    static const lp_material paint = {.colour = {1, 1, 1, 1}, .blended = true, .unlit = true};
    lp_batch_set(batch, ATTRIBUTE_POSITION, marks->corners, marks->corner_count);
    lp_batch_set(batch, ATTRIBUTE_COLOUR, marks->colours, marks->corner_count);
    lp_shader_material(program, &paint, 0);
    lp_shader_float(program, "wash", 0);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    lp_batch_draw(batch, 1);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

/* The ground casts nothing, so it needs no bias and a shadow starts exactly at the foot. */
static void cast(lp_renderer *renderer, const lp_camera *camera, lp_depth_map *map, vec3 source)
{
    lp_depth_map_begin(map, source);
    const GLuint program = use(renderer, SHADER_SHADOW, camera);
    lp_shader_matrix(program, "to_clip", map->matrix[0]);
    lp_figure_draw(&renderer->figure, program);
    if (renderer->stage.fences)
        draw_plain(&renderer->fences, program);
    if (renderer->stage.posed->surface_count == 0)
        draw_plain(&renderer->bones, program);
}

static void draw_view(lp_renderer *renderer, const lp_camera *camera, lp_ground_grid grid)
{
    lp_depth_map_bind(&renderer->shadow);
    lp_depth_map_bind(&renderer->underside);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    lp_ground_draw(&renderer->ground, camera, grid, use(renderer, SHADER_GROUND, camera));
    const GLuint program = use(renderer, SHADER_SURFACE, camera);
    lp_shader_float(program, "wash", renderer->stage.bones ? body_wash : 0);
    lp_figure_draw(&renderer->figure, program);
    if (renderer->stage.fences)
        draw_plain(&renderer->fences, program);
    if (renderer->stage.marks)
        draw_marks(&renderer->marks, renderer->stage.marks, program);
    if (renderer->stage.bones) {
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_plain(&renderer->bones, program);
    }
}

void lp_renderer_draw(lp_renderer *renderer, const lp_camera *camera, lp_ground_grid grid)
{
    GLint target, viewport[4];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glGetIntegerv(GL_VIEWPORT, viewport);
    lp_camera fitted = *camera;
    fitted.window = lp_window_fit(camera->window, (float)viewport[2] / (float)viewport[3]);

    const lp_drawn_bones *const bones = renderer->stage.bones;
    if (bones)
        lp_batch_set(&renderer->bones, ATTRIBUTE_POSITION, bones->corners, bones->corner_count);
    if (renderer->stage.throng)
        lp_throng_update(renderer->stage.throng, &renderer->figure, &renderer->palettes);
    else
        lp_figure_update(&renderer->figure);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    cast(renderer, &fitted, &renderer->shadow, lp_camera_sun(&fitted));
    /* Feet in a throng are too small for a second pass to be worth its cost. */
    if (renderer->stage.throng)
        lp_depth_map_begin(&renderer->underside, v3(0, -1, 0));
    else
        cast(renderer, &fitted, &renderer->underside, v3(0, -1, 0));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    draw_view(renderer, &fitted, grid);
}
