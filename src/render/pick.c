#include "render/pick.h"

#include "io/rigging.h"

typedef struct hit {
    float along;    /* In lengths of the ray's direction; infinite for a miss. */
    int32_t corner; /* The nearest of the three. */
} hit;

/* Möller and Trumbore, 1997. */
static hit meet(vec3 from, vec3 way, vec3 a, vec3 b, vec3 c)
{
    const vec3 ab = v3_sub(b, a), ac = v3_sub(c, a), offset = v3_sub(from, a);
    const vec3 p = v3_cross(way, ac), q = v3_cross(offset, ab);
    const float volume = v3_dot(ab, p);
    const float u = v3_dot(offset, p) / volume, v = v3_dot(way, q) / volume, w = 1 - u - v;
    const float along = v3_dot(ac, q) / volume;
    if (!(u >= 0 && v >= 0 && w >= 0 && along > 0))
        return (hit){INFINITY, 0};
    return (hit){along, w >= maxf(u, v) ? 0 : u >= v ? 1 : 2};
}

int32_t lp_pick(const lp_posed *posed, const bool *hidden, const lp_camera *camera, float x,
                float y)
{
    const vec3 eye = v3_madd(camera->focus, camera->back, camera->distance * camera->radius);
    const vec3 way = v3_madd(v3_madd(v3_scale(camera->back, -camera->distance), camera->right, x),
                             camera->up, y);
    float nearest = INFINITY;
    int32_t joint = LOPE_NONE;
    for (int32_t i = 0; i < posed->surface_count; i++) {
        const lp_posed_surface *const surface = &posed->surfaces[i];
        const vec3 *const points = surface->positions;
        const int32_t count = hidden && hidden[i] ? 0 : surface->primitive->triangle_count;
        for (int32_t k = 0; k < count; k++) {
            const uint32_t *const corners = surface->primitive->triangles + 3 * (size_t)k;
            const hit found =
                meet(eye, way, points[corners[0]], points[corners[1]], points[corners[2]]);
            if (found.along < nearest) {
                nearest = found.along;
                joint =
                    lp_vertex_owner(posed->asset, surface->source, (int32_t)corners[found.corner]);
            }
        }
    }
    return joint;
}
