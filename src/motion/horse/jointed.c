#include "motion/horse/jointed.h"

#include "motion/gait/easing.h"

static const float pillar_bend = 22 * LP_DEGREE, doubtful_bend = 6 * LP_DEGREE,
                   tightest_bend = 150 * LP_DEGREE;
/* The share of its bend that a joint may lose. A hock never straightens. */
static const float straightening = 0.6f;

static void shape_by(const lp_jointed *limb, float flexion, float give, lp_jointed_shape *shape)
{
    float angles[MOST_LEG_BONES];
    sine_cosine halves[MOST_LEG_BONES];
    for (int32_t i = 0; i < MOST_LEG_BONES; i++)
        angles[i] = clampf(limb->flexes[i] * flexion + limb->gives[i] * give, -LP_PI, LP_PI);
    half_angles(angles[0], angles[1], angles[2], angles[3], halves);
    shape->end = limb->axial;
    for (int32_t i = 0; i < limb->bone_count; i++) {
        shape->turns[i] = quat_from_parts(v3_scale(limb->hinge, halves[i].sin), halves[i].cos);
        shape->end = v3_madd(v3_madd(shape->end, limb->bones[i], 1 - 2 * squared(halves[i].sin)),
                             limb->quarter_turned[i], 2 * halves[i].sin * halves[i].cos);
    }
}

static float length_at(const lp_jointed *limb, float flexion, float give)
{
    lp_jointed_shape shape;
    shape_by(limb, flexion, give, &shape);
    return v3_length(shape.end);
}

/* Across the body, unless the leg sprawls: then square to the plane that it bends in. */
static vec3 find_hinge(const vec3 *bones, int32_t count)
{
    vec3 line = v3(0, 0, 0), normal = v3(0, 0, 0);
    for (int32_t i = 0; i < count; i++) {
        const vec3 turn = i > 0 ? v3_cross(v3_unit(bones[i - 1]), v3_unit(bones[i])) : v3(0, 0, 0);
        normal = v3_madd(normal, turn, v3_dot(normal, turn) < 0 ? -1.0f : 1.0f);
        line = v3_add(line, bones[i]);
    }
    line = v3_unit_or(line, v3(0, -1, 0));
    if (v3_length(normal) > 0.3f && fabsf(v3_unit(normal).x) < 0.85f)
        return v3_unit(normal);
    return fabsf(line.x) < 0.4f ? v3(1, 0, 0)
                                : v3_unit_or(v3_cross(line, v3(0, 1, 0)), v3(0, 0, 1));
}

/* Signed, about the hinge; for an upright leg, positive where the joint points forward. */
static void find_bends(const lp_jointed *limb, float bends[MOST_LEG_BONES])
{
    for (int32_t i = 1; i < limb->bone_count; i++)
        bends[i] = arc_tangent(v3_dot(limb->quarter_turned[i - 1], limb->bones[i]),
                               v3_dot(limb->bones[i - 1], limb->bones[i]));
}

/* A joint too straight to show its way zigzags with the one above, or else bends as a horse's. */
static float way_of(const float *bends, int32_t joint, bool front, bool horse)
{
    const float doubt = horse || joint > 1 ? doubtful_bend : 0.2f * doubtful_bend;
    if (fabsf(bends[joint]) > doubt)
        return copysignf(1, bends[joint]);
    if (joint > 1 && fabsf(bends[joint - 1]) > doubtful_bend)
        return -copysignf(1, bends[joint - 1]);
    return front ? 1.0f : -1.0f;
}

typedef struct flexion_range {
    float least, most;
} flexion_range;

static flexion_range share_out(lp_jointed *limb, const float *bends, bool front, bool horse)
{
    const int32_t last = limb->bone_count - 1;
    float greatest = 1e-3f;
    for (int32_t i = 1; i <= last; i++)
        greatest = maxf(greatest, fabsf(bends[i]));
    flexion_range range = {limb->pillar ? 0 : -LP_PI, LP_PI};
    for (int32_t i = 1; i <= last; i++) {
        const float bend = fabsf(bends[i]), way = way_of(bends, i, front, horse);
        const float share = limb->pillar ? (i == last ? 1 : 0.6f) : maxf(bend / greatest, 0.85f);
        const bool gives = limb->pillar && i < last && bend > doubtful_bend;
        limb->flexes[i] = limb->flexes[i - 1] + way * share;
        limb->gives[i] = limb->gives[i - 1] + (gives ? way : 0);
        limb->most_give = gives ? maxf(limb->most_give, minf(0.5f * bend, 0.4f)) : limb->most_give;
        range.least = maxf(range.least, -straightening * bend / share);
        range.most = minf(range.most, maxf(tightest_bend - bend, 0.1f) / share);
    }
    return range;
}

static void tabulate(lp_jointed *limb, flexion_range range)
{
    enum {
        SEARCH_STEPS = 64,
        BISECTIONS = 20
    };
    /* Keep to the part of the range where more flexion is always shorter. */
    const float step = (range.most - range.least) / SEARCH_STEPS;
    while (range.least + step < range.most &&
           length_at(limb, range.least + step, 0) > length_at(limb, range.least, 0) &&
           !limb->pillar)
        range.least += step;
    while (range.most - step > range.least &&
           length_at(limb, range.most - step, 0) < length_at(limb, range.most, 0))
        range.most -= step;
    limb->straightest = length_at(limb, range.least, 0);
    limb->range = maxf(limb->straightest - length_at(limb, range.most, 0), 1e-4f * limb->length);
    limb->flexions[0] = range.least;
    for (int32_t i = 1; i <= FLEXION_STEPS; i++) {
        const float wanted = limb->straightest - limb->range * squared((float)i / FLEXION_STEPS);
        flexion_range within = range;
        for (int32_t k = 0; k < BISECTIONS; k++) {
            limb->flexions[i] = 0.5f * (within.least + within.most);
            *(length_at(limb, limb->flexions[i], 0) > wanted ? &within.least : &within.most) =
                limb->flexions[i];
        }
    }
}

void lp_jointed_measure(const lope_rig *rig, const lp_animal_leg *leg, bool front, lp_jointed *limb)
{
    const int32_t count = limb->bone_count = leg->bone_count;
    for (int32_t i = 0; i < count; i++)
        limb->bones[i] =
            v3_sub(i + 1 < count ? rig_rest_position(rig, leg->bones[i + 1]) : leg->tip,
                   rig_rest_position(rig, leg->bones[i]));
    limb->hinge = find_hinge(limb->bones, count);
    for (int32_t i = 0; i < count; i++) {
        limb->axial = v3_madd(limb->axial, limb->hinge, v3_dot(limb->bones[i], limb->hinge));
        limb->bones[i] = v3_reject(limb->bones[i], limb->hinge);
        limb->quarter_turned[i] = v3_cross(limb->hinge, limb->bones[i]);
    }
    float bends[MOST_LEG_BONES] = {0};
    find_bends(limb, bends);
    limb->length = maxf(length_at(limb, 0, 0), 1e-3f * rig->hip_height);
    limb->pillar = fabsf(bends[count - 1]) < (front || count < 3 ? pillar_bend : doubtful_bend);
    tabulate(limb, share_out(limb, bends, front, rig->animal.horse));

    const float extended = length_at(limb, 0, -limb->most_give),
                given = extended - length_at(limb, 0, limb->most_give);
    limb->give_per_metre = given > 1e-3f * limb->length ? 2 * limb->most_give / given : 0;
    /* A horse's hind leg of two bones lacks the stifle that would take half of it. */
    limb->yield = rig->animal.horse && count == 2 ? 0.6f : 1;
    limb->strut = limb->pillar && (rig->animal.horse || count == 1);
    limb->sag = (limb->strut ? 0.175f : 0.03f) * rig->hip_height;
    limb->stretch = maxf(
        (limb->pillar ? lerpf(limb->length, extended, 0.7f) : limb->straightest) - limb->length, 0);
}

static float flexion_for(const lp_jointed *limb, float shortening)
{
    const float place =
        minf(sqrtf(shortening / limb->range) * FLEXION_STEPS, FLEXION_STEPS - 0.001f);
    const int32_t at = (int32_t)place;
    return lerpf(limb->flexions[at], limb->flexions[at + 1], place - (float)at);
}

void lp_jointed_flex(const lp_jointed *limb, float length, float free, float folded,
                     lp_jointed_shape *shape)
{
    const float excess = limb->straightest - length, gentle = 0.02f * limb->length;
    if (!limb->pillar) {
        const float spared =
            (1 - limb->yield) *
            soft_limit(soft_max(limb->length - length - gentle, 0, gentle), 0.25f * limb->length);
        shape_by(limb,
                 flexion_for(limb, soft_min(soft_max(excess - spared, 0, gentle), limb->range,
                                            minf(gentle, limb->range))),
                 0, shape);
        return;
    }
    /* Near straight a millimetre is several degrees, so the first of it is let go by. */
    const float pressed = lerpf(maxf(excess - limb->sag, 0), maxf(excess, 0), free);
    const float shortening = soft_min(rounded_max(squared(pressed) / (pressed + gentle), folded),
                                      limb->range, minf(gentle, limb->range));
    const float give =
        limb->give_per_metre > 0
            ? soft_limit(0.8f * (excess - shortening) * limb->give_per_metre, limb->most_give)
            : 0;
    shape_by(limb, flexion_for(limb, maxf(shortening, 0)), give, shape);
}
