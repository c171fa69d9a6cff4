/* Reads a leg from the clip's pose. */
#include "motion/planter.h"

/* The share of full reach beyond which a knee snaps. */
static const float nearly_straight = 0.992f;

enum {
    PITCHES = 25,
    ROLLS = 5,
    DIRECTIONS = PITCHES * ROLLS
};

/* Down, as a foot sees it when it is pitched and rolled. */
static vec3 way_down(int32_t direction)
{
    static const float rolls[ROLLS] = {-0.5f, -0.15f, 0, 0.15f, 0.5f};
    const int32_t pitch_index = direction / ROLLS - PITCHES / 2;
    const sine_cosine pitch = sin_cos((float)pitch_index * 8 * LP_DEGREE);
    return v3_unit(v3(rolls[direction % ROLLS], -pitch.cos, pitch.sin));
}

static bool is_toe(const lope_rig *rig, const lp_limb *leg, int32_t joint)
{
    return leg->toe != LOPE_NONE && lp_skeleton_within(rig->skeleton, joint, leg->toe);
}

/* For one way down: the lowest vertex, and how far below the outline so far it is. */
typedef struct extreme {
    const lp_flesh *lowest;
    vec3 down;
    float missed;
} extreme;

/* Adds the vertices that matter most, of the toes or of the rest, since those bend apart. */
static void outline_part(const lope_rig *rig, const lp_limb *leg, bool toes, int32_t capacity,
                         lp_outline *outline)
{
    extreme extremes[DIRECTIONS];
    for (int32_t d = 0; d < DIRECTIONS; d++)
        extremes[d] = (extreme){NULL, way_down(d), INFINITY};
    for (const lp_flesh *flesh = rig->flesh; flesh != rig->flesh + rig->flesh_count; flesh++) {
        if (!lp_skeleton_within(rig->skeleton, flesh->joint, reach_last_joint(leg)) ||
            is_toe(rig, leg, flesh->joint) != toes)
            continue;
        for (extreme *e = extremes; e < extremes + DIRECTIONS; e++)
            if (!e->lowest || v3_dot(v3_sub(flesh->position, e->lowest->position), e->down) > 0)
                e->lowest = flesh;
    }
    const extreme *worst = &extremes[DIRECTIONS / 2];
    while (worst->lowest && worst->missed > 5e-4f * rig->hip_height && outline->count < capacity) {
        const lp_flesh added = outline->points[outline->count++] = *worst->lowest;
        for (extreme *e = extremes; e < extremes + DIRECTIONS; e++) {
            /* A foot spends most of its time near flat. */
            const float gap = v3_dot(v3_sub(e->lowest->position, added.position), e->down);
            e->missed = minf(e->missed, gap * (0.2f + squared(e->down.y)));
        }
        for (const extreme *e = extremes; e < extremes + DIRECTIONS; e++)
            worst = e->missed > worst->missed ? e : worst;
    }
}

void lp_planter_find_outline(const lope_rig *rig, const lp_limb *leg, lp_outline *outline)
{
    const int32_t foot = reach_last_joint(leg);
    if (rig->flesh_count > 0) {
        outline_part(rig, leg, true, OUTLINE_CAPACITY / 2, outline);
        outline_part(rig, leg, false, OUTLINE_CAPACITY, outline);
    }
    if (outline->count > 0)
        return;
    /* With no flesh to go by, a foot of human proportions. */
    const vec3 below = v3_flat(leg->tip);
    outline->points[0] = (lp_flesh){v3_madd(below, v3(0, 0, -0.07f), rig->hip_height), foot};
    outline->points[1] = (lp_flesh){v3_madd(below, v3(0, 0, 0.16f), rig->hip_height), foot};
    outline->count = 2;
}

static void find_lowest(lp_clip_leg *clip)
{
    clip->lowest = INFINITY;
    for (int32_t i = 0; i < clip->count; i++)
        clip->lowest = minf(clip->lowest, clip->points[i].y);
}

void lp_planter_read_leg(const lope_rig *rig, const lope_pose *pose, const lp_limb *leg,
                         const lp_outline *outline, sine_cosine yaw, lp_clip_leg *clip)
{
    const int32_t last = reach_last_joint(leg);
    const lp_carrier foot = lp_reach_carrier(rig, pose, last);
    lp_carrier bone = foot;
    vec3 low = outline->points[0].position, high = low;
    for (int32_t i = 0, joint = last; i < outline->count; i++) {
        const lp_flesh *const point = &outline->points[i];
        if (point->joint != joint) {
            joint = point->joint;
            bone = lp_reach_carrier(rig, pose, joint);
        }
        clip->points[i] = v3_yaw(matrix_point(&bone.move, point->position), yaw);
        low = v3_min(low, point->position);
        high = v3_max(high, point->position);
    }
    clip->count = outline->count;
    find_lowest(clip);
    const vec3 middle = v3_flat(v3_lerp(low, high, 0.5f));
    clip->anchor = v3_flat(v3_yaw(matrix_point(&foot.move, middle), yaw));
    clip->across = v3_yaw(quat_rotate(foot.turn, v3(1, 0, 0)), yaw);
    clip->hip = v3_yaw(lp_reach_position(rig, pose, leg->upper), yaw);
    clip->ankle = v3_yaw(matrix_point(&foot.move, leg->tip), yaw);
    const vec3 knee =
        leg->lower == LOPE_NONE ? clip->hip : v3_yaw(lp_reach_position(rig, pose, leg->lower), yaw);
    const float reach = v3_distance(clip->hip, knee) + v3_distance(knee, clip->ankle);
    clip->longest = maxf(v3_distance(clip->hip, clip->ankle), nearly_straight * reach);
}

static vec3 mix_points(vec3 a, vec3 b, vec3 c, vec3 weights)
{
    return v3_madd(v3_madd(v3_scale(a, weights.x), b, weights.y), c, weights.z);
}

void lp_planter_mix_legs(const lp_clip_leg legs[3], vec3 weights, lp_clip_leg *mix)
{
    const lp_clip_leg *const a = &legs[0], *const b = &legs[1], *const c = &legs[2];
    mix->count = c->count;
    for (int32_t i = 0; i < c->count; i++)
        mix->points[i] = mix_points(a->points[i], b->points[i], c->points[i], weights);
    find_lowest(mix);
    mix->hip = mix_points(a->hip, b->hip, c->hip, weights);
    mix->ankle = mix_points(a->ankle, b->ankle, c->ankle, weights);
    mix->anchor = mix_points(a->anchor, b->anchor, c->anchor, weights);
    mix->across = mix_points(a->across, b->across, c->across, weights);
    mix->longest = v3_dot(v3(a->longest, b->longest, c->longest), weights);
}
