#include "render/shaders.h"

#include "base/vector.h"

/* GLSL is written as a macro's argument, which spares each line its quotes. */
#define GLSL(...) #__VA_ARGS__ "\n"

/* clang-format off */
static const char unskinned_source[] = GLSL(
    mat4x3 skin()
    {
        return mat4x3(1);
    }
);

static const char skinned_source[] = GLSL(
    layout(location = 4) in vec4 in_slots;
    layout(location = 5) in vec4 in_weights;
    uniform samplerBuffer palettes;
    uniform int stride;

    /* Its columns are a matrix's rows. */
    mat3x4 rows(int slot)
    {
        int at = 3 * (gl_InstanceID * stride + slot);
        return mat3x4(texelFetch(palettes, at), texelFetch(palettes, at + 1),
                      texelFetch(palettes, at + 2));
    }

    mat4x3 skin()
    {
        mat3x4 sum = rows(int(in_slots.x)) * in_weights.x + rows(int(in_slots.y)) * in_weights.y +
                     rows(int(in_slots.z)) * in_weights.z + rows(int(in_slots.w)) * in_weights.w;
        return transpose(mat4(sum / dot(in_weights, vec4(1))) * rows(stride - 1));
    }
);

static const char vertex_source[] = GLSL(
    layout(location = 0) in vec3 in_position;
    layout(location = 1) in vec3 in_normal;
    layout(location = 2) in vec2 in_uv;
    layout(location = 3) in vec4 in_colour;
    uniform mat4 to_clip;
    uniform vec3 focus;
    uniform float radius;
    centroid out vec3 normal;
    centroid out vec2 uv;
    centroid out vec4 colour;
    out vec3 position;

    void main()
    {
        mat4x3 moved = skin();
        position = (moved * vec4(in_position, 1) - focus) / radius;
        normal = moved * vec4(in_normal, 0) * (1 / length(moved[0]));
        uv = in_uv;
        colour = in_colour;
        gl_Position = to_clip * vec4(position, 1);
    }
);

static const char fragment_common[] = GLSL(
    centroid in vec3 normal;
    centroid in vec2 uv;
    centroid in vec4 colour;
    in vec3 position;
    out vec4 result;
    uniform mat4 to_sun;
    uniform vec3 eye, sun, backdrop;
    uniform sampler2D colour_map;
    uniform sampler2DShadow shadow_map;
    uniform vec4 tint;
    uniform float cutoff, reach;
    uniform bool textured, blended, unlit;

    vec4 base_colour()
    {
        return tint * colour * (textured ? texture(colour_map, uv) : vec4(1));
    }

    /* Always toward the eye, whatever the winding. */
    vec3 face_normal()
    {
        return normalize(cross(dFdx(position), dFdy(position)));
    }

    float haze()
    {
        return smoothstep(0.2 * reach, reach, length(position));
    }

    /* How far a place on a depth map is from its edge, where what it shows must fade out. */
    float inland(vec2 at)
    {
        return 1 - smoothstep(0.46, 0.49, max(abs(at.x - 0.5), abs(at.y - 0.5)));
    }

    /* Nine filtered taps under a tent. What lies beyond the ball is compared at its far side. */
    float sunlight(vec3 point)
    {
        vec3 at = (to_sun * vec4(point, 1)).xyz * 0.5 + 0.5;
        if (inland(at.xy) == 0)
            return 1.0;
        vec2 texel = 1.5 / vec2(textureSize(shadow_map, 0));
        float sum = 0;
        for (int y = -1; y <= 1; y++)
            for (int x = -1; x <= 1; x++)
                sum += float((2 - abs(x)) * (2 - abs(y))) *
                       textureLod(shadow_map, vec3(at.xy + vec2(x, y) * texel, min(at.z, 1)), 0);
        return mix(1, sum / 16, inland(at.xy));
    }
);

static const char shadow_source[] = GLSL(
    void main()
    {
        if (base_colour().a < (blended ? 0.5 : cutoff))
            discard;
    }
);

static const char surface_source[] = GLSL(
    uniform float wash;

    vec3 shade(vec3 albedo, vec3 face)
    {
        vec3 n = dot(normal, normal) > 1e-8 ? normalize(normal) : face;
        n = dot(n, face) < -0.1 ? -n : n;
        vec3 view = normalize(eye - position);
        /* The offset keeps a surface out of its own shadow. */
        float lit = sunlight(position + n * 0.012 + sun * 0.008);
        float key = max(dot(n, sun), 0) * mix(0.15, 1, lit);
        vec3 sky = mix(vec3(0.20, 0.19, 0.19), vec3(0.36, 0.39, 0.45), n.y * 0.5 + 0.5);
        float facing = clamp(dot(n, view), 0, 1);
        float gloss = pow(max(dot(n, normalize(sun + view)), 0), 36) * key * 0.05;
        vec3 rim = backdrop * pow(1 - facing, 4) * 0.04;
        vec3 light = sky + vec3(0.80, 0.75, 0.66) * key + 0.20 * facing;
        vec3 shaded = albedo * light + gloss + rim;
        /* Bright colours roll off instead of clipping. */
        return min(shaded, 0.7) + 0.3 * tanh(max(shaded - 0.7, 0) / 0.3);
    }

    void main()
    {
        vec4 base = base_colour();
        vec3 face = face_normal();
        if (base.a < (blended ? 0.02 : cutoff))
            discard;
        vec3 shaded = unlit ? base.rgb : shade(base.rgb, face);
        result = vec4(mix(shaded, backdrop, max(wash, haze())), blended ? base.a : 1);
    }
);

static const char ground_source[] = GLSL(
    uniform vec3 grid_ahead, grid_across, grid_offset; /* To cells. */
    uniform mat4 to_underside;
    uniform sampler2D underside_map;

    /* Darkens the ground round whatever is close above it, so that a foot that is down can be told
     * from one that hovers even where the foot hides its own shadow. The taps form a spiral. */
    float nearness()
    {
        vec3 at = (to_underside * vec4(position, 1)).xyz * 0.5 + 0.5;
        if (inland(at.xy) == 0)
            return 0.0;
        float sum = 0;
        for (int i = 0; i < 12; i++) {
            float turn = 2.39996 * float(i);
            vec2 offset = vec2(cos(turn), sin(turn)) * (0.002 + 0.0013 * float(i));
            float above = textureLod(underside_map, at.xy + offset, 0).r;
            sum += above < 1 ? 1 - smoothstep(0, 0.035, abs(above - at.z)) : 0;
        }
        return inland(at.xy) * sum / 12;
    }

    /* Lines a pixel wide, which give way to plain ground before they crowd into moire. */
    float grid()
    {
        vec2 at = vec2(dot(position, grid_ahead), dot(position, grid_across)) + grid_offset.xy;
        vec2 pixel = max(fwidth(at), 1e-6);
        vec2 line = clamp(1.1 - abs(fract(at + 0.5) - 0.5) / pixel, 0, 1);
        line *= 1 - smoothstep(0.1, 0.4, pixel);
        return max(line.x, line.y);
    }

    void main()
    {
        vec3 face = face_normal();
        float upward = smoothstep(0.05, 0.15, face.y);
        vec3 albedo = vec3(0.53, 0.59, 0.68) * colour.rgb * (1 - 0.36 * grid() * upward);
        vec3 shaded = albedo * (0.62 + 0.38 * max(face.y, 0) + 0.12 * dot(face.xz, sun.xz));
        shaded *= mix(vec3(0.50, 0.53, 0.60), vec3(1), sunlight(position));
        shaded *= exp(-2.2 * nearness());
        result = vec4(mix(shaded, backdrop, haze()), 1);
    }
);
/* clang-format on */

static void attach(GLuint program, GLenum stage, const char *common, const char *source)
{
    const char *const parts[] = {"#version 330 core\n", common, source};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, LP_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

lope_status lp_shader_create(lp_shader shader, int32_t stride, GLuint *program, lope_error *error)
{
    const char *const sources[SHADER_COUNT] = {shadow_source, surface_source, ground_source};
    *program = glCreateProgram();
    attach(*program, GL_VERTEX_SHADER, stride > 0 ? skinned_source : unskinned_source,
           vertex_source);
    attach(*program, GL_FRAGMENT_SHADER, fragment_common, sources[shader]);
    glLinkProgram(*program);
    GLint linked;
    glGetProgramiv(*program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512] = "";
        glGetProgramInfoLog(*program, sizeof log, NULL, log);
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED, "the OpenGL driver refused a shader: %s",
                       log);
    }
    glUseProgram(*program);
    glUniform1i(glGetUniformLocation(*program, "colour_map"), UNIT_COLOUR);
    glUniform1i(glGetUniformLocation(*program, "shadow_map"), UNIT_SHADOW);
    glUniform1i(glGetUniformLocation(*program, "underside_map"), UNIT_UNDERSIDE);
    glUniform1i(glGetUniformLocation(*program, "palettes"), UNIT_PALETTES);
    glUniform1i(glGetUniformLocation(*program, "stride"), stride);
    return LOPE_OK;
}

void lp_shader_matrix(GLuint program, const char *name, const float *rows)
{
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_TRUE, rows);
}

void lp_shader_float(GLuint program, const char *name, float value)
{
    glUniform1f(glGetUniformLocation(program, name), value);
}

void lp_shader_vec3(GLuint program, const char *name, vec3 value)
{
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

void lp_shader_material(GLuint program, const lp_material *material, GLuint texture)
{
    glUniform4fv(glGetUniformLocation(program, "tint"), 1, material->colour);
    lp_shader_float(program, "cutoff", material->alpha_cutoff);
    glUniform1i(glGetUniformLocation(program, "textured"), texture != 0);
    glUniform1i(glGetUniformLocation(program, "blended"), material->blended);
    glUniform1i(glGetUniformLocation(program, "unlit"), material->unlit);
    glActiveTexture(GL_TEXTURE0 + UNIT_COLOUR);
    glBindTexture(GL_TEXTURE_2D, texture);
    if (!texture)
        return;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, material->wrap[0]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, material->wrap[1]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    material->nearest ? GL_NEAREST : GL_LINEAR);
}
