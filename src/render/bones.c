#include "render/bones.h"

#include "anim/joints.h"
#include "base/matrix.h"

enum {
    SPINDLE_CORNERS = 24,
    JOINT_CORNERS = 2 * SPINDLE_CORNERS
};

static const float left_colour[4] = {0.95f, 0.22f, 0.02f, 1};
static const float right_colour[4] = {0.02f, 0.25f, 0.90f, 1};
static const float centre_colour[4] = {0.10f, 0.11f, 0.14f, 1};

static vec3 place_of(const lp_drawn_bones *bones, int32_t joint)
{
    return matrix_origin(&bones->posed->model[joint]);
}

static void choose_joints(lp_drawn_bones *bones)
{
    const lope_asset *const asset = bones->posed->asset;
    for (int32_t i = 0; i < bones->posed->joint_count; i++)
        bones->shown[i] = asset->skin_count == 0;
    for (int32_t i = 0; i < asset->skin_count; i++)
        for (int32_t k = 0; k < asset->skins[i].joint_count; k++)
            bones->shown[asset->skins[i].joints[k]] = true;
}

static bool is_within(const lp_drawn_bones *bones, int32_t joint, int32_t top)
{
    return top == LOPE_NONE || lp_skeleton_within(bones->posed->asset->skeleton, joint, top);
}

void lp_bones_fit(lp_drawn_bones *bones, int32_t top, vec3 forward)
{
    vec3 low = v3(INFINITY, INFINITY, INFINITY), high = v3_scale(low, -1);
    for (int32_t i = 0; i < bones->posed->joint_count; i++)
        if (bones->shown[i] && is_within(bones, i, top)) {
            low = v3_min(low, place_of(bones, i));
            high = v3_max(high, place_of(bones, i));
        }
    const float size = v3_distance(low, high);
    bones->thickness = 0.008f * (size > 0 && isfinite(size) ? size : 1);
    const vec3 middle = v3_lerp(low, high, 0.5f), left = v3_cross(v3(0, 1, 0), forward);
    bones->corner_count = 0;
    for (int32_t i = 0; i < bones->posed->joint_count; i++) {
        if (!bones->shown[i])
            continue;
        const float aside = v3_dot(v3_sub(place_of(bones, i), middle), left) / bones->thickness;
        const float *const colour = aside > 1    ? left_colour
                                    : aside < -1 ? right_colour
                                                 : centre_colour;
        const int32_t count = is_within(bones, i, top) ? JOINT_CORNERS : 0;
        for (int32_t k = 0; k < count; k++)
            memcpy(bones->colours[bones->corner_count + k], colour, sizeof left_colour);
        bones->corner_count += JOINT_CORNERS;
    }
}

static lope_status build(lp_drawn_bones *bones, const lp_posed *posed, vec3 forward,
                         lope_error *error)
{
    const int64_t most = (int64_t)posed->joint_count * JOINT_CORNERS;
    bones->posed = posed;
    bones->arena.limit = posed->arena.limit;
    bones->shown = LP_NEW(&bones->arena, bool, posed->joint_count);
    bones->corners = LP_NEW(&bones->arena, vec3, most);
    bones->colours = lp_arena_array(&bones->arena, most, sizeof *bones->colours);
    if (bones->arena.failed || most > INT32_MAX)
        return LP_NO_MEMORY(error);
    choose_joints(bones);
    lp_bones_fit(bones, LOPE_NONE, forward);
    lp_bones_update(bones);
    return LOPE_OK;
}

lope_status lp_bones_create(const lp_posed *posed, vec3 forward, lp_drawn_bones **bones,
                            lope_error *error)
{
    lp_drawn_bones *const made = lp_owner_create(&posed->arena.allocator, sizeof *made);
    const lope_status status = made ? build(made, posed, forward, error) : LP_NO_MEMORY(error);
    *bones = lp_owner_keep(made, status);
    return status;
}

void lp_bones_destroy(lp_drawn_bones *bones)
{
    lp_owner_destroy(bones);
}

/* An octahedron from tip to tip, widest at `waist` of the way. `hint` sets its roll. */
static vec3 *add_spindle(vec3 *corner, vec3 from, vec3 to, float waist, float width, vec3 hint)
{
    const vec3 axis = v3_unit(v3_sub(to, from)), middle = v3_lerp(from, to, waist);
    vec3 spoke = v3_scale(v3_unit_or(v3_reject(hint, axis), v3_perpendicular(axis)), width);
    for (int32_t side = 0; side < 4; side++) {
        const vec3 next = v3_cross(axis, spoke);
        const vec3 a = v3_add(middle, spoke), b = v3_add(middle, next);
        const vec3 pair[] = {from, b, a, to, a, b};
        memcpy(corner, pair, sizeof pair);
        corner += LP_COUNT(pair);
        spoke = next;
    }
    return corner;
}

static int32_t shown_parent(const lp_drawn_bones *bones, int32_t joint)
{
    do
        joint = lope_skeleton_parent(bones->posed->asset->skeleton, joint);
    while (joint != LOPE_NONE && !bones->shown[joint]);
    return joint;
}

void lp_bones_update(lp_drawn_bones *bones)
{
    vec3 *corner = bones->corners;
    for (int32_t i = 0; i < bones->posed->joint_count; i++) {
        if (!bones->shown[i])
            continue;
        const int32_t parent = shown_parent(bones, i), start = parent == LOPE_NONE ? i : parent;
        const vec3 from = place_of(bones, start), to = place_of(bones, i);
        const float length = v3_distance(from, to);
        /* Bones seldom lie along a diagonal of their own axes. */
        const vec3 roll = matrix_direction(&bones->posed->model[start], v3(1, 0.1f, 1));
        corner = add_spindle(corner, from, to, 0.2f, minf(0.12f * length, bones->thickness), roll);
        const float bead =
            bones->thickness * (length > 0 && length < 3 * bones->thickness ? 0.3f : 0.7f);
        corner = add_spindle(corner, v3_sub(to, v3(0, bead, 0)), v3_add(to, v3(0, bead, 0)), 0.5f,
                             bead, v3(1, 0, 0));
    }
}
