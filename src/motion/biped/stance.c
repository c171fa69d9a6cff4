/* Fits a stride to the legs that must make it: where the stance lies under the body, how high the
 * hips ride, and how the knee is bent as the foot lands and leaves.
 *
 * It works in the plane of travel. The foot is planted at the origin, x runs along the way, and
 * the hip passes over it at a steady speed. */
#include "motion/biped/biped.h"

typedef struct stance {
    const lp_leg_anatomy *leg;
    const lp_stride *stride;
    float along;      /* The cosine of the way, from where the legs face. */
    float slope;      /* Along the way. */
    sine_cosine tilt; /* The same, as an angle. */
    float aside;      /* From the hip's plane to the foot's. */
} stance;

/* Where the hip can be at one phase, with the knee bent by some angle. It is moved back to the
 * moment of touchdown, so that the circles of different phases can be compared. */
typedef struct circle {
    float x, y, radius;
} circle;

/* `lead` is 1 when the pelvis has swung this hip forward, and -1 when back. */
static circle reach_at(const stance *s, float phase, float lead, float knee)
{
    const lp_roll roll = sole_roll(&s->leg->sole, lp_stride_pitch(s->stride, phase));
    const float forward = s->along * roll.forward, travelled = phase * s->stride->length;
    const float swung = s->along * lead * fabsf(s->leg->hip.x) * s->stride->hip_yaw;
    const float span = bones_span(&s->leg->bones, cosine(knee));
    return (circle){forward * s->tilt.cos - roll.up * s->tilt.sin - swung - travelled,
                    forward * s->tilt.sin + roll.up * s->tilt.cos - s->slope * travelled,
                    sqrtf(maxf(squared(span) - squared(s->aside), 0.5f * squared(span)))};
}

/* Above the ground that is below the hip. */
static float height_on(const stance *s, circle reach, float x)
{
    return reach.y - s->slope * x +
           sqrtf(maxf(squared(reach.radius) - squared(x - reach.x), 0.25f * squared(reach.radius)));
}

static float knee_at(const stance *s, circle reach, float x, float height)
{
    const float span = v3_length(v3(x - reach.x, height + s->slope * x - reach.y, s->aside));
    return arc_cosine(bones_cos_flexion(&s->leg->bones, span));
}

/* Where along the way the hip is highest while both circles hold it. */
static float crossing(circle front, circle back)
{
    const float dx = front.x - back.x, dy = front.y - back.y,
                square = maxf(dx * dx + dy * dy, 1e-8f);
    const float along = 0.5f + (squared(back.radius) - squared(front.radius)) / (2 * square);
    const float across = sqrtf(maxf(squared(back.radius) / square - squared(along), 0));
    return back.x + along * dx - across * dy;
}

/* Keeps the rise and fall within what people do: a walk vaults over the foot, a run sinks onto it,
 * and a faster run bounces less. */
static float bounce_for(const lp_stride *stride, float fitted, float size)
{
    const float sprint = minf(1.9f / sqrtf(maxf(stride->froude, 1)), 1);
    const float least = lerpf(0.0135f * squared(stride->vigour), -0.041f * sprint, stride->run);
    return clampf(fitted, least * size, lerpf(0.0275f, -0.031f * sprint, stride->run) * size);
}

void lp_stance_fit(const lope_biped *biped, vec3 direction, float slope, lp_stride *stride)
{
    const lp_anatomy *const anatomy = &biped->anatomy;
    const lp_leg_anatomy *const leg = &anatomy->legs[anatomy->shorter_leg];
    const float level = 1 / sqrtf(1 + squared(slope)), hip_x = fabsf(leg->hip.x);
    const stance s = {
        leg, stride, direction.z, slope, {slope * level, level}, hip_x - stride->width};
    const float length = maxf(stride->duty * stride->length, 1e-6f), run = stride->run,
                vigour = minf(stride->vigour, 1);
    /* Without a foot to roll on, the knee alone must absorb a landing. */
    const float cushion = run * 40 * (1 - anatomy->stride);

    /* The hips are at one height as this foot lands, as the other lands, and as this one leaves. */
    const float trailing = (lerpf(13, 24, run) + cushion) * LP_DEGREE;
    const circle front = reach_at(&s, 0, 1, (lerpf(12, 22, run) + cushion) * LP_DEGREE);
    const circle leaving = reach_at(&s, stride->duty, -1, trailing);
    const circle shared = stride->duty > 0.5f ? reach_at(&s, 0.5f, -1, trailing) : leaving;
    const circle back =
        height_on(&s, leaving, -0.35f * length) < height_on(&s, shared, -0.35f * length) ? leaving
                                                                                         : shared;
    /* Going down, the foot lands almost under the body, however short the steps. */
    const float descent = smoothstep(0, -0.5f, slope),
                balanced =
                    clampf(-crossing(front, back) / length, lerpf(0.2f, 0.1f, descent), 0.48f);
    stride->lead = lerpf(0.45f, balanced, minf(vigour * (1 + descent), 1));
    float hip = -stride->lead * length;
    const float contact = minf(height_on(&s, front, hip), height_on(&s, back, hip));

    const circle middle = reach_at(&s, 0.5f * stride->duty, 0, lerpf(12, 45, run) * LP_DEGREE);
    const float vault = height_on(&s, middle, hip) - 0.6f * hip_x * stride->hip_roll,
                at_ends = cosine(LP_TAU * stride->duty);
    stride->bounce =
        bounce_for(stride, (vault - contact) / maxf(1 - at_ends, 0.5f), anatomy->size) *
        biped->tuning.bounce;
    stride->height = minf(contact - stride->bounce * at_ends, vault - stride->bounce);
    const float end_height = stride->height + stride->bounce * at_ends;

    /* A walker with reach to spare puts the foot further ahead, rather than land on a bent knee. */
    const float spare =
        sqrtf(maxf(squared(front.radius) - squared(end_height + slope * hip - front.y), 0)) -
        front.x + hip;
    stride->lead += clampf(0.8f * spare / length, 0, 0.08f) * (1 - run) * squared(vigour) *
                    smoothstep(0.15f, 0, fabsf(slope));
    hip = -stride->lead * length;

    const float moment = 0.02f,
                earlier =
                    stride->height + stride->bounce * cosine(LP_TAU * (stride->duty - 2 * moment));
    stride->land_knee = knee_at(&s, front, hip, end_height);
    stride->lift_knee = knee_at(&s, leaving, hip, end_height);
    stride->lift_knee_rate =
        (stride->lift_knee -
         knee_at(&s, reach_at(&s, stride->duty - moment, -1, 0), hip, earlier)) /
        moment;
}
