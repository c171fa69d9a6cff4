/* The saddle with its blanket, girth and stirrups, and the bridle with its bit and reins. */
#include "io/builtin/horse_parts.h"

enum {
    MOST_KNOTS = 32,
    STRAP_SIDES = 4,
    ROD_SIDES = 6
};

#define STIRRUP_HEIGHT 125.0f
#define BIT_RADIUS 26.0f

static const lp_hull_frame barrel = {{0, 1230, 0}, 0};

static const lp_pad_row blanket[] = {
    {-215, 80, 8, 0},  {-195, 91, 10, 0}, {-150, 97, 10, 0}, {-70, 99, 10, 0},
    {20, 100, 10, 0},  {110, 100, 10, 0}, {200, 101, 10, 0}, {280, 101, 10, 0},
    {350, 100, 10, 0}, {405, 94, 10, 0},  {425, 82, 8, 0},
};

/* Both flaps, with a knee roll in front. */
static const lp_pad_row flaps[] = {
    {-20, 34, 16, 0}, {30, 48, 21, 0},  {55, 68, 21, 0},  {85, 81, 21, 0},
    {135, 88, 21, 0}, {210, 91, 21, 0}, {280, 89, 21, 0}, {320, 84, 30, 0},
    {355, 76, 36, 0}, {385, 62, 28, 0}, {392, 50, 10, 0},
};

static const lp_pad_row seat[] = {
    {-122, 20, 8, 4},    {-120, 25, 20, 22}, {-104, 24, 18, 56}, {-134, 20, 20, 112},
    {-116, 25, 24, 122}, {-72, 30, 25, 90},  {-14, 32, 26, 60},  {60, 30, 27, 43},
    {130, 26, 28, 37},   {195, 27, 28, 37},  {255, 33, 28, 42},  {305, 31, 31, 50},
    {338, 22, 34, 46},   {356, 14, 26, 14},
};

/* A path on the left side, from the top of the body or from another strap. */
typedef struct strap {
    lp_drape_point path[4];
    int32_t count, steps; /* Of the path's points, and of knots from one to the next. */
    float width, lift;
    int32_t material;
} strap;

static const strap girth = {{{250, 84}, {290, 130}, {305, 180}}, 3, 5, 36, 5, TRIM};

static const strap bridle[] = {
    {{{-22, 0}, {-12, 45}, {40, 88}}, 3, 4, 11, 4, LEATHER},               /* Crown. */
    {{{36, 86}, {130, 104}, {280, 110}, {508, 106}}, 4, 5, 9, 3, LEATHER}, /* Cheek. */
    {{{96, 0}, {88, 30}, {66, 62}, {40, 88}}, 4, 3, 9, 4, CLOTH},          /* Browband. */
    {{{405, 0}, {413, 90}, {420, 180}}, 3, 6, 13, 4, LEATHER},             /* Noseband. */
    {{{36, 86}, {95, 140}, {172, 180}}, 3, 5, 6, 3, LEATHER},              /* Throatlatch. */
};

static const lp_drape_point studs[] = {{40, 88}, {414, 108}};

static lp_knot strap_knot(const lp_form *form, const lp_hull_frame *axis, const strap *band,
                          int32_t step, float side)
{
    const int32_t leg = mini(step / band->steps, band->count - 2);
    const float t = (float)(step - leg * band->steps) / (float)band->steps;
    const lp_drape_point *from = &band->path[leg], *to = from + 1;
    const lp_drape_point at = {lerpf(from->along, to->along, t),
                               side * lerpf(from->angle, to->angle, t)};
    lp_knot knot = lp_form_knot(form, axis, at, band->lift);
    knot.width = band->width;
    knot.thickness = 3.5f;
    return knot;
}

/* On both sides, and in one piece if it starts at the top. */
static void lay_strap(const lp_form *form, const lp_hull_frame *axis, const strap *band)
{
    lp_knot knots[MOST_KNOTS] = {0};
    const int32_t count = (band->count - 1) * band->steps + 1;
    const bool joined = band->path[0].angle == 0;
    lp_knot *left = knots + count - joined;
    for (int32_t i = 0; i < count; i++) {
        knots[count - 1 - i] = strap_knot(form, axis, band, i, -1);
        left[i] = strap_knot(form, axis, band, i, 1);
    }
    lp_drape_strand(form->cage, knots, joined ? 2 * count - 1 : count, STRAP_SIDES, band->material);
    if (!joined)
        lp_drape_strand(form->cage, left, count, STRAP_SIDES, band->material);
}

static lp_knot rigid_knot(int32_t joint, vec3 position, vec3 normal, float width, float thickness)
{
    lp_knot knot = {{.position = v3_scale(position, MILLIMETRE)}, normal, width, thickness};
    knot.vertex.weights[joint] = 1;
    return knot;
}

static vec3 joint_at(int32_t joint)
{
    return lp_horse_joint(joint).position;
}

static void lay_saddle(const lp_form *form)
{
    lp_cage *cage = form->cage;
    lp_drape_pad(form, &barrel, &(lp_pad){blanket, LP_COUNT(blanket), 24, CLOTH, TRIM});
    lp_drape_pad(form, &barrel, &(lp_pad){flaps, LP_COUNT(flaps), 22, LEATHER, LEATHER});
    const int32_t first = cage->vertex_count;
    lp_drape_pad(form, &barrel, &(lp_pad){seat, LP_COUNT(seat), 16, SEAT, SEAT});
    for (int32_t i = first; i < cage->vertex_count; i++)
        lp_cage_hand_over(&cage->vertices[i], SADDLE, 1);
}

static void forge_stirrup(lp_cage *cage, int32_t stirrup)
{
    lp_knot arch[11];
    const vec3 tread = joint_at(stirrup);
    for (int32_t i = 0; i < LP_COUNT(arch); i++) {
        const sine_cosine way = sin_cos(LP_TAU / 2 * (float)i / (LP_COUNT(arch) - 1));
        const vec3 offset = v3(62 * way.cos, (STIRRUP_HEIGHT + 8) * way.sin - 8, 0);
        arch[i] = rigid_knot(stirrup, v3_add(tread, offset), v3(0, 0, 1), 5, 10 - 4 * way.sin);
    }
    lp_drape_strand(cage, arch, LP_COUNT(arch), ROD_SIDES, STEEL);
    const lp_knot plate[] = {
        rigid_knot(stirrup, v3_add(tread, v3(-66, -5, 0)), v3(0, 1, 0), 22, 5),
        rigid_knot(stirrup, v3_add(tread, v3(66, -5, 0)), v3(0, 1, 0), 22, 5),
    };
    lp_drape_strand(cage, plate, LP_COUNT(plate), STRAP_SIDES, STEEL);
}

/* Over the flap, then straight down to the iron. */
static void hang_stirrup(const lp_form *form, float side)
{
    const int32_t bar = joint_on(STIRRUP_LEATHER, side), stirrup = joint_on(STIRRUP, side);
    const vec3 top = joint_at(bar), eye = v3_add(joint_at(stirrup), v3(0, STIRRUP_HEIGHT - 6, 0));
    lp_knot knots[6];
    for (int32_t i = 0; i < LP_COUNT(knots) - 1; i++) {
        const lp_drape_point at = {top.z - 3 * (float)i, side * (26 + 13.5f * (float)i)};
        const lp_knot over = lp_form_knot(form, &barrel, at, i ? 27 + 2 * (float)i : 22);
        const vec3 position = v3_scale(over.vertex.position, 1 / MILLIMETRE);
        knots[i] = rigid_knot(bar, position, over.normal, 14, 3);
        lp_cage_hand_over(&knots[i].vertex, stirrup,
                          clampf((top.y - position.y) / (top.y - eye.y), 0, 1));
    }
    knots[LP_COUNT(knots) - 1] = rigid_knot(stirrup, eye, v3(side, 0, 0), 14, 5);
    lp_drape_strand(form->cage, knots, LP_COUNT(knots), STRAP_SIDES, SEAT);
    forge_stirrup(form->cage, stirrup);
}

static void fit_stud(const lp_form *form, lp_drape_point at, float side)
{
    lp_knot knots[3];
    for (int32_t i = 0; i < LP_COUNT(knots); i++) {
        knots[i] = lp_form_knot(form, &SKULL_AXIS, (lp_drape_point){at.along, side * at.angle},
                                6 + 3.5f * (float)i);
        knots[i].normal = v3(0, 1, 0);
        knots[i].width = knots[i].thickness = i < 2 ? 11 : 5;
    }
    lp_drape_strand(form->cage, knots, LP_COUNT(knots), 8, STEEL);
}

/* The ring goes with the head, which leaves the bit's joint free to aim the rein. */
static void forge_bit_ring(lp_cage *cage, float side)
{
    lp_knot ring[13];
    const vec3 centre = v3_add(joint_at(joint_on(BIT, side)), v3(0, 0, BIT_RADIUS));
    for (int32_t i = 0; i < LP_COUNT(ring); i++) {
        const sine_cosine way = sin_cos(LP_TAU * (float)i / (LP_COUNT(ring) - 1));
        const vec3 position = v3_madd(centre, v3(0, way.sin, -way.cos), BIT_RADIUS);
        ring[i] = rigid_knot(HEAD, position, v3(side, 0, 0), 4, 4);
    }
    lp_drape_strand(cage, ring, LP_COUNT(ring), STRAP_SIDES, STEEL);
}

/* Each knot lies at the mean of its joints, so the rein is straight whenever they are in line. */
static lp_knot rein_knot(float side, float along)
{
    const float bend = 0.5f; /* How much of each half curves round the slack. */
    const float ends =
        fabsf(along) > bend ? fabsf(along) : (squared(along) + squared(bend)) / (2 * bend);
    const int32_t joints[] = {BIT, REIN_SLACK, REIN};
    const float shares[] = {(ends - along) / 2, 1 - ends, (ends + along) / 2};
    lp_knot knot = {.normal = v3(side, 0, 0), .width = 8, .thickness = 3};
    for (int32_t k = 0; k < LP_COUNT(joints); k++) {
        const int32_t joint = joint_on(joints[k], side);
        knot.vertex.position =
            v3_madd(knot.vertex.position, joint_at(joint), shares[k] * MILLIMETRE);
        knot.vertex.weights[joint] = shares[k];
    }
    return knot;
}

/* One strap, from the left of the bit through both hands to the right. */
static void run_reins(lp_cage *cage)
{
    enum {
        SPAN = 13
    };
    lp_knot knots[2 * SPAN + 1];
    for (int32_t i = 0; i < SPAN; i++) {
        const float along = 2 * (float)i / (SPAN - 1) - 1;
        knots[i] = rein_knot(1, along);
        knots[2 * SPAN - i] = rein_knot(-1, along);
    }
    const vec3 bight = v3_add(v3_mul(joint_at(REIN), v3(0, 1, 1)), v3(0, -6, -35));
    knots[SPAN] = rigid_knot(REIN, bight, v3(0, 0, -1), 8, 3);
    lp_cage_hand_over(&knots[SPAN].vertex, joint_on(REIN, -1), 0.5f);
    lp_drape_strand(cage, knots, LP_COUNT(knots), STRAP_SIDES, LEATHER);
}

static void tack_side(const lp_form *form, float side)
{
    hang_stirrup(form, side);
    for (int32_t i = 0; i < LP_COUNT(studs); i++)
        fit_stud(form, studs[i], side);
    forge_bit_ring(form->cage, side);
}

void lp_horse_tack_up(const lp_form *form)
{
    lay_saddle(form);
    lay_strap(form, &barrel, &girth);
    for (int32_t i = 0; i < LP_COUNT(bridle); i++)
        lay_strap(form, &SKULL_AXIS, &bridle[i]);
    tack_side(form, 1);
    tack_side(form, -1);
    run_reins(form->cage);
}
