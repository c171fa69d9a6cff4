#include "render/batch.h"

static void bind(lp_batch *batch, GLenum target, GLuint *buffer)
{
    if (!batch->array)
        glGenVertexArrays(1, &batch->array);
    if (!*buffer)
        glGenBuffers(1, buffer);
    glBindVertexArray(batch->array);
    glBindBuffer(target, *buffer);
}

void lp_batch_set(lp_batch *batch, lp_attribute attribute, const void *values, int32_t vertex_count)
{
    static const GLint widths[ATTRIBUTE_COUNT] = {3, 3, 2, 4, 4, 4};
    if (!values)
        return;
    bind(batch, GL_ARRAY_BUFFER, &batch->buffers[attribute]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(float) * widths[attribute] * vertex_count,
                 values, GL_DYNAMIC_DRAW);
    glVertexAttribPointer(attribute, widths[attribute], GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(attribute);
    batch->vertex_count = vertex_count;
}

void lp_batch_set_triangles(lp_batch *batch, const uint32_t *indices, int32_t triangle_count)
{
    bind(batch, GL_ELEMENT_ARRAY_BUFFER, &batch->indices);
    batch->index_count = triangle_count * 3;
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof *indices * batch->index_count, indices,
                 GL_STATIC_DRAW);
}

void lp_batch_draw(const lp_batch *batch, int32_t copies)
{
    if (batch->vertex_count == 0)
        return;
    glBindVertexArray(batch->array);
    glVertexAttrib3f(ATTRIBUTE_NORMAL, 0, 0, 0);
    glVertexAttrib2f(ATTRIBUTE_UV, 0, 0);
    glVertexAttrib4f(ATTRIBUTE_COLOUR, 1, 1, 1, 1);
    if (batch->indices)
        glDrawElementsInstanced(GL_TRIANGLES, batch->index_count, GL_UNSIGNED_INT, NULL, copies);
    else
        glDrawArraysInstanced(GL_TRIANGLES, 0, batch->vertex_count, copies);
}

void lp_batch_release(lp_batch *batch)
{
    glDeleteVertexArrays(1, &batch->array);
    glDeleteBuffers(ATTRIBUTE_COUNT, batch->buffers);
    glDeleteBuffers(1, &batch->indices);
    *batch = (lp_batch){0};
}
