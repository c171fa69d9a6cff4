/* The GLSL programs. They light in linear colour, in stage space (see camera.h). */
#ifndef LP_SHADERS_H
#define LP_SHADERS_H

#include <epoxy/gl.h>

#include "io/asset.h"

typedef enum lp_shader {
    SHADER_SHADOW,
    SHADER_SURFACE,
    SHADER_GROUND,
    SHADER_COUNT
} lp_shader;

enum {
    UNIT_COLOUR = 0, /* Texture units. */
    UNIT_SHADOW = 1,
    UNIT_UNDERSIDE = 2,
    UNIT_PALETTES = 3
};

/* `stride` is a throng's, for a program that skins; otherwise 0. */
lope_status lp_shader_create(lp_shader shader, int32_t stride, GLuint *program, lope_error *error);

/* Each sets uniforms of the program in use, and ignores those that it lacks. */
void lp_shader_matrix(GLuint program, const char *name, const float *rows);
void lp_shader_float(GLuint program, const char *name, float value);
void lp_shader_vec3(GLuint program, const char *name, lope_vec3 value);
/* A texture of 0 means none. */
void lp_shader_material(GLuint program, const lp_material *material, GLuint texture);

#endif
