#include "render/depth_map.h"

#include "render/camera.h"

lp_depth_map lp_depth_map_make(int32_t side, GLuint unit, bool compared)
{
    lp_depth_map map = {.unit = unit, .side = side};
    glGenTextures(1, &map.texture);
    lp_depth_map_bind(&map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, NULL);
    /* Comparisons can be averaged; depths across an outline cannot. */
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, compared ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, compared ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE,
                    compared ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    GLint target;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glGenFramebuffers(1, &map.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, map.framebuffer);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, map.texture, 0);
    glDrawBuffer(GL_NONE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target);
    return map;
}

void lp_depth_map_release(lp_depth_map *map)
{
    glDeleteFramebuffers(1, &map->framebuffer);
    glDeleteTextures(1, &map->texture);
}

void lp_depth_map_begin(lp_depth_map *map, vec3 source)
{
    lp_parallel_matrix(source, map->matrix);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, map->framebuffer);
    glViewport(0, 0, map->side, map->side);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void lp_depth_map_bind(const lp_depth_map *map)
{
    glActiveTexture(GL_TEXTURE0 + map->unit);
    glBindTexture(GL_TEXTURE_2D, map->texture);
}
