/* Affine matrices, one at a time. The bulk work is in anim/kernels/. */
#ifndef LP_MATRIX_H
#define LP_MATRIX_H

#include "base/quaternion.h"

static inline lope_transform transform_identity(void)
{
    return (lope_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
}

static inline bool transform_finite(const lope_transform *t)
{
    return v3_finite(t->translation) && v3_finite(t->scale) &&
           v3_finite(quat_vector(t->rotation)) && isfinite(t->rotation.w);
}

static inline bool transform_equal(const lope_transform *a, const lope_transform *b)
{
    return v3_is_zero(v3_sub(a->translation, b->translation)) &&
           v3_is_zero(v3_sub(a->scale, b->scale)) && a->rotation.w == b->rotation.w &&
           v3_is_zero(v3_sub(quat_vector(a->rotation), quat_vector(b->rotation)));
}

static inline lope_matrix matrix_from_columns(vec3 x, vec3 y, vec3 z, vec3 origin)
{
    return (lope_matrix){
        {{x.x, y.x, z.x, origin.x}, {x.y, y.y, z.y, origin.y}, {x.z, y.z, z.z, origin.z}}};
}

static inline lope_matrix matrix_identity(void)
{
    return (lope_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

static inline vec3 matrix_column(const lope_matrix *m, int32_t column)
{
    return v3(m->rows[0][column], m->rows[1][column], m->rows[2][column]);
}

static inline vec3 matrix_origin(const lope_matrix *m)
{
    return matrix_column(m, 3);
}

static inline vec3 matrix_direction(const lope_matrix *m, vec3 v)
{
    return v3(v3_dot(v3_load(m->rows[0]), v), v3_dot(v3_load(m->rows[1]), v),
              v3_dot(v3_load(m->rows[2]), v));
}

static inline vec3 matrix_point(const lope_matrix *m, vec3 p)
{
    return v3_add(matrix_direction(m, p), matrix_origin(m));
}

static inline float matrix_determinant(const lope_matrix *m)
{
    return v3_dot(matrix_column(m, 0), v3_cross(matrix_column(m, 1), matrix_column(m, 2)));
}

static inline bool matrix_finite(const lope_matrix *m)
{
    return all_finite(m->rows[0], 4) && all_finite(m->rows[1], 4) && all_finite(m->rows[2], 4);
}

lope_matrix lp_matrix_compose(const lope_transform *transform);
/* b, then a. */
lope_matrix lp_matrix_mul(const lope_matrix *a, const lope_matrix *b);
/* False, with the identity written, for a matrix that flattens space. */
bool lp_matrix_invert(const lope_matrix *m, lope_matrix *inverse);
/* Loses shear. A mirror becomes a negative X scale. */
lope_transform lp_matrix_decompose(const lope_matrix *m);
/* The rotation that carries axes of rotation through `m`; a mirror reverses those. */
lope_quat lp_matrix_turning(const lope_matrix *m);
/* From and to glTF's and OpenGL's sixteen floats, column by column. */
lope_matrix lp_matrix_load(const float columns[16]);
void lp_matrix_store(const lope_matrix *m, float columns[16]);

#endif
