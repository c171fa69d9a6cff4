#include "base/matrix.h"

lope_matrix lp_matrix_compose(const lope_transform *transform)
{
    const quat q = transform->rotation;
    const vec3 x = quat_x_axis(q), z = quat_z_axis(q);
    const vec3 y = v3(2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z),
                      2 * (q.y * q.z + q.x * q.w));
    return matrix_from_columns(v3_scale(x, transform->scale.x), v3_scale(y, transform->scale.y),
                               v3_scale(z, transform->scale.z), transform->translation);
}

lope_matrix lp_matrix_mul(const lope_matrix *a, const lope_matrix *b)
{
    return matrix_from_columns(
        matrix_direction(a, matrix_column(b, 0)), matrix_direction(a, matrix_column(b, 1)),
        matrix_direction(a, matrix_column(b, 2)), matrix_point(a, matrix_origin(b)));
}

bool lp_matrix_invert(const lope_matrix *m, lope_matrix *inverse)
{
    const float determinant = matrix_determinant(m);
    if (!isnormal(determinant)) {
        *inverse = matrix_identity();
        return false;
    }
    lope_matrix result;
    for (int32_t i = 0; i < 3; i++) {
        const vec3 cofactors =
            v3_cross(matrix_column(m, (i + 1) % 3), matrix_column(m, (i + 2) % 3));
        const vec3 row = v3_scale(cofactors, 1 / determinant);
        const float values[4] = {row.x, row.y, row.z, -v3_dot(row, matrix_origin(m))};
        memcpy(result.rows[i], values, sizeof values);
    }
    *inverse = result;
    return true;
}

lope_transform lp_matrix_decompose(const lope_matrix *m)
{
    const float handedness = matrix_determinant(m) < 0 ? -1.0f : 1.0f;
    const vec3 x = v3_scale(matrix_column(m, 0), handedness), y = matrix_column(m, 1),
               z = matrix_column(m, 2);
    /* An axis scaled to nothing takes its direction from the others. */
    const vec3 spare = v3_unit_or(v3_cross(y, z), v3_perpendicular(v3_add(y, z)));
    const vec3 unit_x = v3_unit_or(x, spare);
    const vec3 unit_y =
        v3_unit_or(v3_reject(y, unit_x), v3_unit_or(v3_cross(z, unit_x), v3_perpendicular(unit_x)));
    return (lope_transform){matrix_origin(m),
                            quat_from_basis(unit_x, unit_y, v3_cross(unit_x, unit_y)),
                            v3(handedness * v3_length(x), v3_length(y), v3_length(z))};
}

lope_quat lp_matrix_turning(const lope_matrix *m)
{
    const lope_transform parts = lp_matrix_decompose(m);
    /* Mirroring X and then negating everything is half a turn about X. */
    return parts.scale.x < 0 ? quat_mul(parts.rotation, (quat){1, 0, 0, 0}) : parts.rotation;
}

lope_matrix lp_matrix_load(const float columns[16])
{
    return matrix_from_columns(v3_load(columns), v3_load(columns + 4), v3_load(columns + 8),
                               v3_load(columns + 12));
}

void lp_matrix_store(const lope_matrix *m, float columns[16])
{
    for (int32_t column = 0; column < 4; column++) {
        for (int32_t row = 0; row < 3; row++)
            columns[4 * column + row] = m->rows[row][column];
        columns[4 * column + 3] = column == 3 ? 1.0f : 0.0f;
    }
}
