/* The eyes, nostrils and mouth, which are finer than the skin's own vertices. */
#include "io/builtin/horse_parts.h"

enum {
    FEATURE_KNOTS = 7
};

/* A spindle that lies on the skin, and bows to one side by `bow`. */
typedef struct feature {
    lp_drape_point from, to, bow;
    float width, thickness, lift;
    uint32_t colour; /* 0 for that of the skin, in shadow. */
    int32_t material;
} feature;

static const feature features[] = {
    {{160, 75}, {212, 58}, {0, 0}, 19, 12, -2, 0x1a100c, EYES},      /* The eye, */
    {{178, 64}, {186, 61}, {0, 0}, 3.5f, 2, 9, 0xf4f0e8, EYES},      /* its glint */
    {{152, 78}, {220, 56}, {-9, -10}, 4.5f, 5, 2, 0x2a201c, COAT},   /* and its lid. */
    {{566, 42}, {622, 52}, {0, 6}, 14, 3, 1, 0x120e0d, COAT},        /* The nostril */
    {{552, 46}, {630, 62}, {10, -26}, 6, 6, 1, 0, COAT},             /* and its wing. */
    {{525, 110}, {644, 178}, {12, -22}, 2.5f, 2, 0, 0x120e0d, COAT}, /* The mouth. */
};

static void add_feature(const lp_form *form, const feature *part, float side)
{
    lp_knot knots[FEATURE_KNOTS];
    for (int32_t i = 0; i < FEATURE_KNOTS; i++) {
        const sine_cosine way = sin_cos(LP_TAU / 2 * (float)i / (FEATURE_KNOTS - 1));
        const float t = (1 - way.cos) / 2, girth = maxf(way.sin, 0.1f);
        const float bow = 4 * t * (1 - t);
        const lp_drape_point at = {
            lerpf(part->from.along, part->to.along, t) + bow * part->bow.along,
            side * (lerpf(part->from.angle, part->to.angle, t) + bow * part->bow.angle)};
        lp_knot *knot = &knots[i];
        *knot = lp_form_knot(form, &SKULL_AXIS, at, part->lift);
        knot->width = part->width * girth;
        knot->thickness = part->thickness * girth;
        knot->vertex.colour =
            part->colour ? colour_from_hex(part->colour) : v3_scale(knot->vertex.colour, 0.92f);
    }
    lp_drape_strand(form->cage, knots, FEATURE_KNOTS, 6, part->material);
}

void lp_horse_add_face(const lp_form *form)
{
    for (int32_t i = 0; i < LP_COUNT(features); i++) {
        add_feature(form, &features[i], 1);
        add_feature(form, &features[i], -1);
    }
}
