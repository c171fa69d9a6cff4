#include "render/fences.h"

#include "base/vector.h"
#include "io/edit.h"

enum {
    MOST_FENCES = 256,
    POLE_COUNT = 3,
    STRIPE_COUNT = 7,
    BOX_CORNERS = 36,
    FENCE_BOXES = POLE_COUNT * STRIPE_COUNT + 2 * 2
};

static const float white[4] = {0.85f, 0.85f, 0.82f, 1}, red[4] = {0.55f, 0.04f, 0.03f, 1};
/* Half of each, as shares of the fence's width. */
static const float pole_thickness = 0.015f, post_thickness = 0.018f, foot_length = 0.1f;

typedef struct fence {
    vec3 place, ahead;
    float height, width;
} fence;

/* Across, up and ahead of the fence's place. */
static void add_box(lp_fences *fences, const fence *at, vec3 centre, vec3 half, const float *colour)
{
    static const uint8_t quads[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    static const uint8_t triangles[] = {0, 1, 2, 0, 2, 3};
    const vec3 across = v3_cross(v3(0, 1, 0), at->ahead);
    for (int32_t i = 0; i < BOX_CORNERS; i++) {
        const uint32_t corner = quads[i / 6][triangles[i % 6]];
        vec3 point = v3_madd(at->place, across, centre.x + (corner & 1U ? half.x : -half.x));
        point.y += centre.y + (corner & 2U ? half.y : -half.y);
        point = v3_madd(point, at->ahead, centre.z + (corner & 4U ? half.z : -half.z));
        memcpy(fences->colours[fences->corner_count], colour, sizeof white);
        fences->corners[fences->corner_count++] = point;
    }
}

static void add_fence(lp_fences *fences, const fence *at)
{
    const float pole = pole_thickness * at->width, post = post_thickness * at->width;
    const float stripe = at->width / STRIPE_COUNT, post_height = at->height + 6 * pole;
    for (int32_t row = 1; row <= POLE_COUNT; row++)
        for (int32_t i = 0; i < STRIPE_COUNT; i++)
            add_box(fences, at,
                    v3(((float)i + 0.5f) * stripe - at->width / 2,
                       at->height * (float)row / POLE_COUNT - pole, 0),
                    v3(stripe / 2, pole, pole), (i + row) % 2 ? white : red);
    for (int32_t side = -1; side <= 1; side += 2) {
        const float x = (float)side * (at->width / 2 + post);
        add_box(fences, at, v3(x, post_height / 2, 0), v3(post, post_height / 2, post), white);
        add_box(fences, at, v3(x, pole / 2, 0), v3(pole, pole / 2, foot_length * at->width), white);
    }
}

static bool read_fence(json_t *json, fence *read)
{
    double n[8];
    if (json_unpack(json, "{s[FFF]s[FFF]sFsF}", "position", &n[0], &n[1], &n[2], "forward", &n[3],
                    &n[4], &n[5], "height", &n[6], "width", &n[7]) != 0)
        return false;
    for (int32_t i = 0; i < LP_COUNT(n); i++)
        if (!(fabs(n[i]) < 1e12))
            return false;
    *read = (fence){v3((float)n[0], (float)n[1], (float)n[2]),
                    v3_unit(v3((float)n[3], 0, (float)n[5])), (float)n[6], (float)n[7]};
    return true;
}

bool lp_fences_build(const lope_asset *asset, int32_t clip, lp_arena *arena, lp_fences *fences)
{
    const json_t *const details = clip == LOPE_NONE ? NULL : lp_asset_clip_details(asset, clip);
    const json_t *const list = json_object_get(details, "fences");
    const int32_t count = (int32_t)fmin((double)json_array_size(list), MOST_FENCES);
    const int32_t most = count * FENCE_BOXES * BOX_CORNERS;
    *fences = (lp_fences){LP_NEW(arena, vec3, most), lp_arena_array(arena, most, sizeof white), 0};
    if (!fences->corners || !fences->colours)
        return false;
    for (int32_t i = 0; i < count; i++) {
        fence read;
        if (read_fence(json_array_get(list, (size_t)i), &read))
            add_fence(fences, &read);
    }
    return true;
}
