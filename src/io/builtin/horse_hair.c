/* The mane, forelock, tail and feathers, lock by lock. */
#include "io/builtin/horse_parts.h"

enum {
    LOCK_KNOTS = 8,
    LOCK_SIDES = 6,
    MANE_LOCKS = 16,
    TAIL_KNOTS = 12,
    TAIL_LOCKS = 10,
    FEATHER_LOCKS = 11
};

/* How full a lock is, from its root to its tip. */
static const float fullness[LOCK_KNOTS] = {0.8f, 1, 1, 0.97f, 0.88f, 0.68f, 0.38f, 0.03f};

typedef struct lock {
    lp_drape_point root, tip;
    float tilt;        /* Raises one edge, so that it laps over the next like a slate. */
    float wave;        /* How far it strays along the axis on the way. */
    float width, lift; /* At its fullest. */
    uint32_t number;   /* Tells it from the others. */
} lock;

/* From -1 to 1, so that no two locks are alike. */
static float quirk(uint32_t number, uint32_t trait)
{
    return 2 * hashed_share(number, trait) - 1;
}

/* Each lock has a shade of its own, and is bleached toward its tip. */
static vec3 shade(vec3 hair, uint32_t number, float along)
{
    const float lighter = 0.035f * quirk(number, 0) + 0.05f * along - 0.02f;
    return v3_madd(hair, v3_add(v3_scale(hair, 0.8f), v3(0.6f, 0.5f, 0.45f)), lighter);
}

/* The mane's joints share each lock by how far up the neck it grows. */
static void swing_from_crest(lp_cage_vertex *vertex, float along, float share)
{
    const float place = clampf((along - 240) / 195, 0, MANE4 - MANE1);
    const int32_t below = mini((int32_t)place, MANE4 - MANE1 - 1);
    const float upper = share * (place - (float)below);
    lp_cage_hand_over(vertex, MANE1 + below, (share - upper) / (1 - upper));
    lp_cage_hand_over(vertex, MANE1 + below + 1, upper);
}

static void comb(const lp_form *form, const lp_hull_frame *axis, const lock *tress, vec3 hair,
                 lp_knot *knots)
{
    for (int32_t i = 0; i < LOCK_KNOTS; i++) {
        const float t = (float)i / (LOCK_KNOTS - 1);
        /* Near the crest a few degrees go a long way. */
        const lp_drape_point at = {
            lerpf(tress->root.along, tress->tip.along, t) + tress->wave * sine(LP_TAU * 0.6f * t),
            lerpf(tress->root.angle, tress->tip.angle, t * (0.55f + 0.45f * t))};
        knots[i] = lp_form_knot(form, axis, at, tress->lift * (i ? 1 - 0.3f * t : 0.4f));
        knots[i].normal = v3_madd(knots[i].normal, lp_frame_ahead(axis), tress->tilt);
        knots[i].vertex.colour = shade(hair, tress->number, t);
        knots[i].width = tress->width * fullness[i];
        knots[i].thickness = 0.26f * knots[i].width;
    }
}

/* It falls to the right, with a shorter fringe on the left. */
static void grow_mane(const lp_form *form, const lope_horse_profile *profile, float side)
{
    for (uint32_t i = 0; i < MANE_LOCKS; i++) {
        const float up = (float)i / (MANE_LOCKS - 1), along = lerpf(90, 845, up);
        const uint32_t number = 2 * i + (side > 0);
        const float length = profile->mane_length * (side < 0 ? 1 : 0.8f) *
                             (1 + 0.15f * quirk(number, 1)) *
                             (0.3f + 0.7f * smoothstep(0, 0.5f, up));
        const lock tress = {{along + 10 * side, -side * 4},
                            {along - (185 + 10 * quirk(number, 4)) * length, side * 82 * length},
                            -0.2f,
                            26 * length,
                            37,
                            17 * (0.6f + 0.4f * smoothstep(0, 0.2f, up)),
                            number};
        lp_knot knots[LOCK_KNOTS];
        comb(form, &NECK_AXIS, &tress, profile->hair, knots);
        for (int32_t k = 1; k < LOCK_KNOTS; k++)
            swing_from_crest(&knots[k].vertex, along, 0.7f * (float)k / (LOCK_KNOTS - 1));
        lp_drape_strand(form->cage, knots, LOCK_KNOTS, LOCK_SIDES, HAIR);
    }
}

static void grow_forelock(const lp_form *form, const lope_horse_profile *profile)
{
    static const lock tresses[] = {
        {{-25, 0}, {200, -10}, 0, 0, 30, 25, 40},
        {{-15, 4}, {160, 28}, 0, 0, 24, 19, 41},
        {{-15, -4}, {170, -36}, 0, 0, 24, 19, 42},
    };
    for (int32_t i = 0; i < LP_COUNT(tresses); i++) {
        lock tress = tresses[i];
        tress.tip.along *= profile->mane_length;
        lp_knot knots[LOCK_KNOTS];
        comb(form, &SKULL_AXIS, &tress, profile->hair, knots);
        for (int32_t k = 1; k < LOCK_KNOTS; k++)
            lp_cage_hand_over(&knots[k].vertex, FORELOCK, 0.6f * (float)k / (LOCK_KNOTS - 1));
        lp_drape_strand(form->cage, knots, LOCK_KNOTS, LOCK_SIDES, HAIR);
    }
}

/* A B-spline over the tail's joints: `along` is 0 in the croup and 1 at the tip. */
static lp_knot tail_knot(float along)
{
    static const int32_t owners[] = {PELVIS, TAIL1, TAIL2, TAIL3, TAIL4, TAIL5};
    static const float radii[] = {30, 44, 70, 100, 118, 116, 80};
    vec3 points[LP_COUNT(radii)] = {{0, 1490, -640}, [6] = {0, 400, -935}};
    for (int32_t k = 1; k < LP_COUNT(owners); k++)
        points[k] = lp_horse_joint(owners[k]).position;
    const int32_t span = mini((int32_t)(5 * along), 4);
    const float t = 5 * along - (float)span;
    const float shares[] = {squared(1 - t) / 2, 0.5f + t * (1 - t), squared(t) / 2};
    lp_knot knot = {0};
    for (int32_t k = 0; k < LP_COUNT(shares); k++) {
        knot.vertex.position =
            v3_madd(knot.vertex.position, points[span + k], shares[k] * MILLIMETRE);
        knot.width += shares[k] * radii[span + k];
    }
    knot.vertex.weights[owners[span]] = 1 - t;
    knot.vertex.weights[owners[span + 1]] = t;
    const vec3 ahead = v3_lerp(v3_sub(points[span + 1], points[span]),
                               v3_sub(points[span + 2], points[span + 1]), t);
    knot.normal = v3_unit(v3_cross(v3(1, 0, 0), ahead));
    return knot;
}

/* Lock 0 is the core, and the rest wind round it. */
static void grow_tail_lock(lp_cage *cage, vec3 hair, uint32_t number)
{
    lp_knot knots[TAIL_KNOTS];
    const float length = number ? 0.95f + 0.13f * quirk(number, 3) : 1.1f;
    for (int32_t i = 0; i < TAIL_KNOTS; i++) {
        const float t = (float)i / (TAIL_KNOTS - 1);
        lp_knot *knot = &knots[i];
        *knot = tail_knot(minf(t * length, 1));
        knot->vertex.position.z += 0.022f * t * sine(9 * t + 0.8f * quirk(number, 5));
        knot->vertex.position.y -= maxf(t * length - 1, 0) * 1.5f;
        const sine_cosine way =
            sin_cos(LP_TAU * (float)number / TAIL_LOCKS + 0.3f * sine(5 * t + (float)number));
        const float taper = 0.03f + 1 - squared(maxf(t - 0.6f, 0) / 0.4f);
        const vec3 out = v3_madd(v3(0.8f * way.sin, 0, 0), knot->normal, way.cos);
        const float radius = knot->width;
        knot->vertex.position =
            v3_madd(knot->vertex.position, out, number ? 0.72f * radius * MILLIMETRE : 0);
        knot->vertex.colour = shade(hair, number, t);
        knot->normal = out;
        knot->width = radius * taper * (number ? 0.42f : 0.7f);
        knot->thickness = radius * taper * (number ? 0.28f : 0.6f);
    }
    lp_drape_strand(cage, knots, TAIL_KNOTS, LOCK_SIDES, HAIR);
}

/* A cob's long hair, from the fetlock down over the hoof. It stays clear of the ground. */
static void grow_feathers(lp_cage *cage, const lope_horse_profile *profile, int32_t pastern)
{
    const float growth = smoothstep(0.2f, 1, profile->stockiness);
    const vec3 top = v3_add(lp_horse_joint(pastern).position, v3(0, 60, -4));
    const vec3 foot = v3_add(lp_horse_joint(pastern + 1).position, v3(0, 20 - 42 * growth, -10));
    for (uint32_t number = 0; number < FEATHER_LOCKS; number++) {
        const sine_cosine way = sin_cos(LP_TAU * (float)number / FEATHER_LOCKS);
        lp_knot knots[4];
        for (int32_t i = 0; i < LP_COUNT(knots); i++) {
            const float t = (float)i / (LP_COUNT(knots) - 1);
            const vec3 out = v3(way.sin, 0, way.cos * 1.1f);
            const vec3 at =
                v3_madd(v3_lerp(top, foot, t), out, lerpf(22, 60 + 16 * growth, sqrtf(t)));
            lp_knot *knot = &knots[i];
            *knot = (lp_knot){{.position = v3_scale(at, MILLIMETRE)}, out, i && t < 1 ? 26 : 5, 0};
            knot->thickness = 0.35f * knot->width;
            knot->vertex.weights[pastern] = 1;
            lp_cage_hand_over(&knot->vertex, t > 0.5f ? pastern + 1 : pastern - 1,
                              fabsf(1.8f * t - 0.9f));
            knot->vertex.colour = lp_horse_leg_colour(profile, knot->vertex.position);
        }
        lp_drape_strand(cage, knots, LP_COUNT(knots), 4, HAIR);
    }
}

void lp_horse_grow_hair(const lp_form *form, const lope_horse_profile *profile)
{
    static const int32_t pasterns[] = {FORE_PASTERN, FORE_PASTERN + TO_RIGHT, HIND_PASTERN,
                                       HIND_PASTERN + TO_RIGHT};
    grow_mane(form, profile, 1);
    grow_mane(form, profile, -1);
    grow_forelock(form, profile);
    for (uint32_t number = 0; number <= TAIL_LOCKS; number++)
        grow_tail_lock(form->cage, profile->hair, number);
    for (int32_t i = 0; i < LP_COUNT(pasterns) && profile->stockiness > 0.4f; i++)
        grow_feathers(form->cage, profile, pasterns[i]);
}
