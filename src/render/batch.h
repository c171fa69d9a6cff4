/* Triangles on the graphics card. */
#ifndef LP_BATCH_H
#define LP_BATCH_H

#include <epoxy/gl.h>

#include <lope/base.h>

/* The shaders' locations. One that is never set reads as zero, or for colours as white. */
typedef enum lp_attribute {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_UV,
    ATTRIBUTE_COLOUR,
    ATTRIBUTE_SLOTS,
    ATTRIBUTE_WEIGHTS,
    ATTRIBUTE_COUNT
} lp_attribute;

/* Starts zeroed. */
typedef struct lp_batch {
    GLuint array, buffers[ATTRIBUTE_COUNT], indices;
    int32_t vertex_count, index_count;
} lp_batch;

/* Takes packed floats, and ignores NULL. */
void lp_batch_set(lp_batch *batch, lp_attribute attribute, const void *values,
                  int32_t vertex_count);
/* Without this, each three vertices are a triangle. */
void lp_batch_set_triangles(lp_batch *batch, const uint32_t *indices, int32_t triangle_count);
void lp_batch_draw(const lp_batch *batch, int32_t copies);
void lp_batch_release(lp_batch *batch);

#endif
