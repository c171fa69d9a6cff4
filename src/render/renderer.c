#include "render/renderer.h"

#include "render/figure.h"
#include "render/ground.h"
#include "render/shaders.h"

enum {
    SHADOW_SIDE = 1024
};

static const vec3 backdrop = {0.85f, 0.88f, 0.92f};
/* How far a body fades toward the backdrop, so that its skeleton stands out. */
static const float body_wash = 0.35f;

struct lp_renderer {
    lp_arena arena;
    lp_stage stage;
    GLuint programs[SHADER_COUNT];
    GLuint shadow_map, shadow_framebuffer;
    lp_figure figure;
    lp_ground ground;
    lp_batch bones;
};

static void make_shadow_map(lp_renderer *renderer)
{
    static const GLint settings[][2] = {{GL_TEXTURE_MIN_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
                                        {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE},
                                        {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE}};
    glGenTextures(1, &renderer->shadow_map);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, SHADOW_SIDE, SHADOW_SIDE, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    for (int32_t i = 0; i < LP_COUNT(settings); i++)
        glTexParameteri(GL_TEXTURE_2D, (GLenum)settings[i][0], settings[i][1]);
    GLint target;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glGenFramebuffers(1, &renderer->shadow_framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->shadow_framebuffer);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, renderer->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
}

static lope_status build(lp_renderer *renderer, const lp_stage *stage, lope_error *error)
{
    renderer->stage = *stage;
    for (int32_t i = 0; i < SHADER_COUNT; i++)
        LP_TRY(lp_shader_create((lp_shader)i, &renderer->programs[i], error));
    make_shadow_map(renderer);
    lp_ground_init(&renderer->ground, stage->terrain);
    if (stage->bones)
        lp_batch_set(&renderer->bones, ATTRIBUTE_COLOUR, stage->bones->colours,
                     stage->bones->corner_count);
    return lp_figure_init(&renderer->figure, stage->posed, &renderer->arena) ? LOPE_OK
                                                                             : LP_NO_MEMORY(error);
}

lope_status lp_renderer_create(const lp_stage *stage, lp_renderer **renderer, lope_error *error)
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
    glDeleteFramebuffers(1, &renderer->shadow_framebuffer);
    glDeleteTextures(1, &renderer->shadow_map);
    for (int32_t i = 0; i < SHADER_COUNT; i++)
        glDeleteProgram(renderer->programs[i]);
    lp_owner_destroy(renderer);
}

static GLuint use(const lp_renderer *renderer, lp_shader shader, const lp_camera *camera)
{
    const GLuint program = renderer->programs[shader];
    float to_clip[4][4], to_sun[4][4];
    lp_camera_matrix(camera, to_clip);
    lp_camera_sun_matrix(camera, to_sun);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_TRUE,
                       shader == SHADER_SHADOW ? to_sun[0] : to_clip[0]);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_sun"), 1, GL_TRUE, to_sun[0]);
    lp_shader_vec3(program, "focus", camera->focus);
    lp_shader_float(program, "radius", camera->radius);
    lp_shader_vec3(program, "eye", v3_scale(camera->back, camera->distance));
    lp_shader_vec3(program, "sun", lp_camera_sun(camera));
    lp_shader_vec3(program, "backdrop", backdrop);
    return program;
}

static void draw_bones(const lp_renderer *renderer, GLuint program)
{
    static const lp_material plain = {.colour = {1, 1, 1, 1}};
    lp_shader_material(program, &plain, 0);
    lp_shader_float(program, "wash", 0);
    lp_batch_draw(&renderer->bones);
}

/* The ground casts nothing, so it needs no bias and a shadow starts exactly at the foot. */
static void cast_shadows(const lp_renderer *renderer, const lp_camera *camera)
{
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->shadow_framebuffer);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    const GLuint program = use(renderer, SHADER_SHADOW, camera);
    lp_figure_draw(&renderer->figure, program);
    if (renderer->stage.posed->surface_count == 0)
        draw_bones(renderer, program);
}

static void draw_view(lp_renderer *renderer, const lp_camera *camera)
{
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    lp_ground_draw(&renderer->ground, camera, renderer->stage.cell,
                   use(renderer, SHADER_GROUND, camera));
    const GLuint program = use(renderer, SHADER_SURFACE, camera);
    lp_shader_float(program, "wash", renderer->stage.bones ? body_wash : 0);
    lp_figure_draw(&renderer->figure, program);
    if (renderer->stage.bones) {
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_bones(renderer, program);
    }
}

void lp_renderer_draw(lp_renderer *renderer, const lp_camera *camera)
{
    GLint target, viewport[4];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glGetIntegerv(GL_VIEWPORT, viewport);
    lp_camera fitted = *camera;
    fitted.window = lp_window_fit(camera->window, (float)viewport[2] / (float)viewport[3]);

    const lp_bones *const bones = renderer->stage.bones;
    if (bones)
        lp_batch_set(&renderer->bones, ATTRIBUTE_POSITION, bones->corners, bones->corner_count);
    lp_figure_update(&renderer->figure);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    cast_shadows(renderer, &fitted);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    draw_view(renderer, &fitted);
}
