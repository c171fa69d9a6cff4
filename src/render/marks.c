#include "render/marks.h"

#include "base/vector.h"

/* As a share of its length: clear of the ground's own depth. */
static const float lift = 0.03f;

static vec3 rim(const lp_oval *oval, int32_t side, float share)
{
    const vec3 left = v3_unit(v3_cross(v3(0, 1, 0), oval->ahead));
    const sine_cosine at = sin_cos(LP_TAU * (float)side / MARK_SIDES);
    const vec3 centre = v3_add(oval->centre, v3(0, lift * oval->length, 0));
    return v3_madd(v3_madd(centre, oval->ahead, share * at.cos * oval->length / 2), left,
                   share * at.sin * oval->width / 2);
}

void lp_marks_add(lp_marks *marks, const lp_oval *oval)
{
    if (marks->corner_count == LP_COUNT(marks->corners))
        return;
    for (int32_t side = 0; side < MARK_SIDES; side++) {
        const vec3 a = rim(oval, side, oval->hole), b = rim(oval, side, 1);
        const vec3 c = rim(oval, side + 1, 1), d = rim(oval, side + 1, oval->hole);
        const vec3 quad[] = {a, b, c, a, c, d};
        for (int32_t i = 0; i < LP_COUNT(quad); i++) {
            memcpy(marks->colours[marks->corner_count], oval->colour, sizeof oval->colour);
            marks->corners[marks->corner_count++] = quad[i];
        }
    }
}
