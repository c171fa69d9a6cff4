/* Finds how far out the arms must be held to swing past the body, by trying them. */
#include "motion/biped/anatomy.h"

enum {
    SLICE_COUNT = 8,
    SWING_SAMPLES = 7,
    ARM_SAMPLES = 6
};

/* The trunk and thighs at one height, as a box with rounded corners. */
typedef struct slice {
    float half_width, back, front;
} slice;

typedef struct body {
    float top, slice_height;
    slice slices[SLICE_COUNT];
} body;

typedef struct arm {
    int32_t side;
    vec3 shoulder;
    float upper, lower, thickness; /* `lower` takes in the hand. */
    bool jointed;
} arm;

static bool in_arms(const lope_rig *rig, int32_t joint)
{
    return lp_skeleton_within(rig->skeleton, joint, rig->arms[LEFT].upper) ||
           lp_skeleton_within(rig->skeleton, joint, rig->arms[RIGHT].upper);
}

static body measure_body(const lope_rig *rig, const arm *limb)
{
    /* Upper arms press into the armpit on any body, so start from near the elbow. */
    body shape = {.top = limb->shoulder.y - 0.6f * limb->upper,
                  .slice_height = (0.4f * limb->upper + limb->lower) / SLICE_COUNT};
    for (int32_t i = 0; shape.slice_height > 0 && i < rig->flesh_count; i++) {
        const vec3 point = rig->flesh[i].position;
        const float level = (shape.top - point.y) / shape.slice_height;
        if (!(level > -1 && level < SLICE_COUNT + 1) || in_arms(rig, rig->flesh[i].joint))
            continue;
        /* A coarse mesh has few vertices, so each one counts for the slices beside it too. */
        for (int32_t n = maxi((int32_t)level - 1, 0);
             n <= mini((int32_t)level + 1, SLICE_COUNT - 1); n++) {
            slice *const s = &shape.slices[n];
            const bool first = s->half_width == 0;
            *s = (slice){maxf(s->half_width, fabsf(point.x)),
                         first ? point.z : minf(s->back, point.z),
                         first ? point.z : maxf(s->front, point.z)};
        }
    }
    return shape;
}

static bool touches(const body *shape, vec3 point, float radius)
{
    const float level = (shape->top - point.y) / shape->slice_height;
    if (!(level >= 0 && level < SLICE_COUNT))
        return false;
    const slice *const s = &shape->slices[(int32_t)level];
    const float across = point.x / (s->half_width + radius),
                deep = (2 * point.z - s->back - s->front) / (s->front - s->back + 2 * radius);
    return s->half_width > 0 && fabsf(across) * squared(across) + fabsf(deep) * squared(deep) < 1;
}

static bool swings_clear(const body *shape, const arm *limb, float run, float spread)
{
    for (int32_t i = 0; i < SWING_SAMPLES; i++) {
        const float swing =
            lerpf(20, 35, run) * LP_DEGREE * ((float)(2 * i) / (SWING_SAMPLES - 1) - 1);
        const lp_arm_pose pose = {swing - lerpf(4, 12, run) * LP_DEGREE, spread,
                                  arm_turn_in(run, swing, spread),
                                  lerpf(20, 92, run) * LP_DEGREE + 0.5f * swing};
        const lp_arm_frames frames = arm_frames(&pose, limb->side);
        const quat upper = frames.upper, lower = limb->jointed ? frames.lower : upper;
        const vec3 elbow = v3_add(limb->shoulder, quat_rotate(upper, v3(0, -limb->upper, 0)));
        const vec3 forearm = quat_rotate(lower, v3(0, -limb->lower, 0));
        for (int32_t n = 0; n < ARM_SAMPLES; n++)
            if (touches(shape, v3_madd(elbow, forearm, (float)n / (ARM_SAMPLES - 1)),
                        limb->thickness) ||
                elbow.y + forearm.y < limb->thickness)
                return false;
    }
    return true;
}

float lp_bone_thickness(const lope_rig *rig, int32_t joint, vec3 end)
{
    const vec3 start = rig_rest_position(rig, joint), along = v3_unit(v3_sub(end, start));
    float sum = 0.04f * rig->hip_height, count = 1;
    for (int32_t i = 0; i < rig->flesh_count; i++) {
        if (rig->flesh[i].joint == joint) {
            sum += v3_length(v3_reject(v3_sub(rig->flesh[i].position, start), along));
            count++;
        }
    }
    return sum / count;
}

void lp_arms_fit(const lope_rig *rig, lp_anatomy *anatomy)
{
    /* Any wider and they read as wings, which is worse than brushing a coat. */
    const int32_t widest = anatomy->has_knees ? 33 : 60;
    int32_t degrees[2] = {8, 13}; /* Walking and running. */
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_limb *const roles = &rig->arms[side];
        if (roles->upper == LOPE_NONE)
            continue;
        const lp_bones *const bones = &anatomy->arms[side].bones;
        const arm limb = {side,
                          rig_rest_position(rig, roles->upper),
                          bones->upper,
                          bones->lower * (roles->end != LOPE_NONE ? 1.35f : 1),
                          lp_bone_thickness(rig,
                                            roles->lower != LOPE_NONE ? roles->lower : roles->upper,
                                            roles->tip),
                          roles->lower != LOPE_NONE};
        const body shape = measure_body(rig, &limb);
        for (int32_t run = 0; run < 2; run++)
            while (degrees[run] < widest &&
                   !swings_clear(&shape, &limb, (float)run, (float)degrees[run] * LP_DEGREE))
                degrees[run]++;
    }
    anatomy->walking_spread = (float)degrees[0] * LP_DEGREE;
    anatomy->running_spread = (float)degrees[1] * LP_DEGREE;
}
