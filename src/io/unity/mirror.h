/* Between Unity's left-handed space and glTF's. Each mapping is linear and its own inverse, so it
 * serves both ways, and for slopes as for values. Scale is left alone. */
#ifndef LP_UNITY_MIRROR_H
#define LP_UNITY_MIRROR_H

#include <lope/asset.h>

static inline lope_vec3 mirror_vector(lope_mirror mirror, lope_vec3 v)
{
    return mirror == LOPE_MIRROR_X ? (lope_vec3){-v.x, v.y, v.z} : (lope_vec3){v.x, v.y, -v.z};
}

static inline lope_quat mirror_rotation(lope_mirror mirror, lope_quat q)
{
    return mirror == LOPE_MIRROR_X ? (lope_quat){q.x, -q.y, -q.z, q.w}
                                   : (lope_quat){-q.x, -q.y, q.z, q.w};
}

static inline lope_transform mirror_transform(lope_mirror mirror, lope_transform t)
{
    return (lope_transform){mirror_vector(mirror, t.translation),
                            mirror_rotation(mirror, t.rotation), t.scale};
}

static inline lope_matrix mirror_matrix(lope_mirror mirror, lope_matrix m)
{
    const int32_t axis = mirror == LOPE_MIRROR_X ? 0 : 2;
    for (int32_t row = 0; row < 3; row++)
        for (int32_t column = 0; column < 4; column++)
            if ((row == axis) != (column == axis))
                m.rows[row][column] = -m.rows[row][column];
    return m;
}

#endif
