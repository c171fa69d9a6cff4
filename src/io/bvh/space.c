/* BVH states neither its unit nor which way is up. Both are guessed unless the caller knows. */
#include <float.h>

#include "io/bvh/bvh.h"
#include "io/bvh/capture.h"

enum {
    SAMPLED_FRAMES = 64
};

/* Metres along an adult's bones, from a toe to a fingertip. */
static const float ADULT_REACH = 2.35f;

const char *const lp_up_axis_words[] = {"y", "z", "x", "-y", "-z", "-x"};

typedef struct unit {
    float metres;
    const char *name;
} unit;

/* The longest way along bones between two ends. It is the same in every pose, so that all the takes
 * of one skeleton get one unit. `below` is a zero for each joint. */
static float longest_reach(const lp_bvh_capture *capture, float *below)
{
    float between_ends = 0, from_root = 0;
    for (int32_t i = capture->joint_count - 1; i >= 0; i--) {
        const int32_t parent = capture->joints[i].parent;
        if (parent == LOPE_NONE)
            continue;
        const float branch = below[i] + v3_length(capture->joints[i].offset);
        if (below[parent] > 0 && branch > 0)
            between_ends = maxf(between_ends, below[parent] + branch);
        below[parent] = maxf(below[parent], branch);
        from_root = maxf(from_root, branch);
    }
    return between_ends > 0 ? between_ends : from_root;
}

static unit likeliest_unit(float reach)
{
    static const unit units[] = {
        {1, "metres"},       {0.1f, "decimetres"},   {0.0254f / 0.45f, "the CMU database's units"},
        {0.0254f, "inches"}, {0.01f, "centimetres"}, {0.001f, "millimetres"}};
    int32_t best = 0;
    while (best + 1 < LP_COUNT(units) &&
           reach * sqrtf(units[best].metres * units[best + 1].metres) > ADULT_REACH)
        best++;
    return units[best];
}

typedef struct stature {
    vec3 gap; /* From zero to the body's least coordinate. */
    vec3 extent;
    float top; /* From zero to its greatest Y. */
} stature;

static stature stature_of(const lp_bvh_capture *capture, int32_t frame, lp_bvh_place *places)
{
    lp_bvh_place_joints(capture, frame, places);
    vec3 low = v3(FLT_MAX, FLT_MAX, FLT_MAX), high = v3_scale(low, -1);
    for (int32_t i = capture->hips; i < capture->joint_count; i++) {
        low = v3_min(low, places[i].position);
        high = v3_max(high, places[i].position);
    }
    return (stature){v3_max(low, v3_scale(low, -1)), v3_sub(high, low), fabsf(high.y)};
}

static stature mean_stature(const lp_bvh_capture *capture, lp_bvh_place *places)
{
    const int32_t count = mini(capture->frame_count, SAMPLED_FRAMES);
    stature mean = {{0, 0, 0}, {0, 0, 0}, 0};
    for (int32_t sample = 0; sample < count; sample++) {
        const stature one =
            stature_of(capture, (int32_t)((int64_t)sample * capture->frame_count / count), places);
        mean.gap = v3_madd(mean.gap, one.gap, 1 / (float)count);
        mean.extent = v3_madd(mean.extent, one.extent, 1 / (float)count);
        mean.top += one.top / (float)count;
    }
    return mean;
}

/* A body is on the floor in most frames, and the floor is nearly always at zero. Failing that, a
 * body is tall, unless it has lain down. Y is the custom, so Z needs a clear lead. */
static lope_up_axis likeliest_up(const lp_bvh_capture *capture, float reach, lp_bvh_place *places)
{
    const stature zero = stature_of(capture, BVH_ZERO_POSE, places);
    const stature usual = capture->frame_count ? mean_stature(capture, places) : zero;
    const float near = 0.05f * reach;
    const bool floor_y = usual.gap.y < near && usual.extent.y > near;
    const bool floor_z = usual.gap.z < near && usual.extent.z > near;
    /* Blender exports an armature in its own axes, which may leave it wholly under the floor. */
    if (!floor_z && usual.top < 2 * near && usual.extent.y > usual.extent.z)
        return LOPE_UP_MINUS_Y;
    if (floor_y != floor_z && maxf(usual.gap.y, usual.gap.z) > 2 * near)
        return floor_z ? LOPE_UP_Z : LOPE_UP_Y;
    return usual.extent.z > 1.5f * usual.extent.y && (floor_z || zero.extent.z > zero.extent.y)
               ? LOPE_UP_Z
               : LOPE_UP_Y;
}

/* By the least turn that takes `up` to +Y; about X, for -Y. */
static vec3 upright(vec3 v, lope_up_axis up)
{
    switch (up) {
    case LOPE_UP_Z:
        return v3(v.x, v.z, -v.y);
    case LOPE_UP_X:
        return v3(-v.y, v.x, v.z);
    case LOPE_UP_MINUS_Y:
        return v3(v.x, -v.y, -v.z);
    case LOPE_UP_MINUS_Z:
        return v3(v.x, -v.z, v.y);
    case LOPE_UP_MINUS_X:
        return v3(v.y, -v.x, v.z);
    default:
        return v;
    }
}

/* Every joint's axes are turned, so that the zero pose still has no rotation in it. */
static void convert_joint(lp_bvh_joint *joint, int32_t frame_count, float metres, lope_up_axis up)
{
    joint->offset = v3_scale(upright(joint->offset, up), metres);
    for (int32_t i = 0; joint->translations && i < frame_count; i++)
        joint->translations[i] = v3_scale(upright(joint->translations[i], up), metres);
    for (int32_t i = 0; joint->rotations && i < frame_count; i++)
        joint->rotations[i] =
            quat_from_parts(upright(quat_vector(joint->rotations[i]), up), joint->rotations[i].w);
    for (int32_t i = 0; joint->scales && i < frame_count; i++)
        joint->scales[i] = v3_mul(upright(joint->scales[i], up), upright(v3(1, 1, 1), up));
}

lope_status lp_bvh_convert_space(lp_bvh_capture *capture, const lope_load_def *def,
                                 lope_error *error)
{
    float *const below = LP_NEW(capture->arena, float, capture->joint_count);
    lp_bvh_place *const places = LP_NEW(capture->arena, lp_bvh_place, capture->joint_count);
    if (capture->arena->failed)
        return LP_NO_MEMORY(error);
    const float reach = longest_reach(capture, below);
    const unit guess = likeliest_unit(reach);
    if (def->bvh_unit == 0)
        lp_warn(capture->warner, "bvh-unit",
                "BVH states no unit; by the skeleton's size it is in %s (--bvh-unit %g)",
                guess.name, (double)guess.metres);
    const lope_up_axis up =
        def->bvh_up == LOPE_UP_GUESS ? likeliest_up(capture, reach, places) : def->bvh_up;
    if (def->bvh_up == LOPE_UP_GUESS && up != LOPE_UP_Y)
        lp_warn(capture->warner, "bvh-up",
                "BVH states no up axis; by how the body stands it is %s (--bvh-up %s)",
                lp_up_axis_words[up - LOPE_UP_Y], lp_up_axis_words[up - LOPE_UP_Y]);
    for (int32_t i = 0; i < capture->joint_count; i++)
        convert_joint(&capture->joints[i], capture->frame_count,
                      def->bvh_unit > 0 ? def->bvh_unit : guess.metres, up);
    return LOPE_OK;
}
