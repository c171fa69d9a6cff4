/* Muscle and bone, as strokes that raise or sink the smooth skin. */
#include "io/builtin/horse_parts.h"

#define SHADE_PER_MILLIMETRE 0.011f /* Hollows are darker, and bulges catch the light. */

/* On the left side. One with no X goes right through the body, as if drawn on its side view. */
typedef struct stroke {
    vec3 from, to;
    float radius, height;
} stroke;

static const stroke body[] = {
    {{0, 1450, 540}, {0, 1190, 760}, 120, 16},     /* The shoulder blade. */
    {{0, 1520, 660}, {0, 1290, 830}, 85, -11},     /* Where the neck meets it. */
    {{0, 1130, 560}, {0, 1090, 620}, 150, 26},     /* Triceps. */
    {{0, 1260, 420}, {0, 980, 440}, 75, -13},      /* Behind them. */
    {{0, 1200, 660}, {0, 1040, 715}, 60, -9},      /* Before them. */
    {{170, 1160, 820}, {170, 1140, 820}, 120, 12}, /* The point of the shoulder. */
    {{0, 975, 500}, {0, 975, 660}, 50, -10},       /* Above the forearm. */
    {{0, 880, 620}, {0, 760, 610}, 70, 9},         /* The forearm. */
    {{150, 940, 470}, {150, 920, 475}, 70, 16},    /* The point of the elbow. */
    {{0, 370, 574}, {0, 240, 571}, 18, -5},        /* Between cannon and tendon. */
    {{80, 1060, 830}, {75, 1000, 790}, 90, 14},    /* Pectorals, */
    {{1, 1180, 870}, {1, 920, 730}, 45, -16},      /* and the cleft between them. */
    {{0, 1380, 885}, {0, 1690, 1105}, 42, -10},    /* The jugular groove. */
    {{0, 1470, 830}, {0, 1790, 1110}, 75, 9},      /* The muscle above it. */
    {{0, 1640, 740}, {0, 1800, 950}, 80, -6},      /* Under the crest. */
    {{0, 1430, -300}, {0, 1410, -320}, 100, 14},   /* The point of the hip. */
    {{0, 1340, -215}, {0, 1080, -285}, 95, -20},   /* The flank. */
    {{0, 1300, -430}, {0, 1040, -410}, 130, 16},   /* The front of the thigh. */
    {{0, 1440, -500}, {0, 1380, -600}, 150, 12},   /* Gluteals. */
    {{0, 1200, -600}, {0, 1020, -570}, 120, 14},   /* Biceps. */
    {{0, 1330, -700}, {0, 960, -640}, 55, -10},    /* The hamstrings' groove. */
    {{0, 930, -430}, {0, 900, -590}, 55, -9},      /* Above the gaskin. */
    {{0, 840, -530}, {0, 760, -575}, 70, 9},       /* The gaskin. */
    {{0, 730, -670}, {0, 630, -712}, 34, -14},     /* The hollow of the hock. */
    {{0, 440, -683}, {0, 250, -668}, 18, -5},      /* Between cannon and tendon. */
    {{1, 1400, -800}, {1, 1120, -770}, 70, -30},   /* Between the buttocks. */
};

/* In HEAD_FRAME. */
static const stroke head[] = {
    {{0, -190, 200}, {0, -190, 250}, 120, 14}, /* The cheek, */
    {{0, -125, 360}, {0, -215, 372}, 45, -8},  /* its front edge */
    {{0, -110, 50}, {0, -240, 115}, 45, -8},   /* and its back. */
    {{0, -112, 220}, {0, -100, 320}, 28, 5},   /* The facial crest. */
    {{0, -60, 270}, {0, -55, 440}, 40, -5},    /* Beside the nasal bone. */
    {{92, -28, 150}, {85, -22, 195}, 42, 9},   /* The brow, */
    {{80, -20, 105}, {80, -20, 110}, 32, -6},  /* and the hollow above it. */
    {{52, -32, 575}, {50, -42, 615}, 42, 8},   /* The nostril. */
    {{0, -122, 545}, {0, -128, 640}, 20, -5},  /* The parting of the lips. */
    {{1, -285, 220}, {1, -185, 400}, 40, -14}, /* Between the jaws. */
};

static float height_of(const stroke *line, vec3 point)
{
    point.x = line->from.x == 0 ? 0 : fabsf(point.x);
    const vec3 run = v3_sub(line->to, line->from), offset = v3_sub(point, line->from);
    const float along = clampf(v3_dot(offset, run) / v3_dot(run, run), 0, 1);
    return line->height * smoothstep(line->radius, 0, v3_distance(offset, v3_scale(run, along)));
}

static float sum_strokes(const stroke *lines, int32_t count, vec3 point, vec3 normal)
{
    float height = 0;
    for (int32_t i = 0; i < count; i++)
        height += height_of(&lines[i], point) * (lines[i].from.x == 0 ? fabsf(normal.x) : 1);
    return height;
}

void lp_horse_carve(const lp_form *form, const lope_horse_profile *profile)
{
    /* An Arab's face is dished, and a cob's nose is Roman. */
    const stroke nose = {{1, 25, 310}, {1, 15, 380}, 130, 13 * profile->stockiness};
    for (int32_t i = 0; i < form->cage->vertex_count; i++) {
        lp_cage_vertex *vertex = &form->cage->vertices[i];
        const vec3 normal = form->normals[i];
        const vec3 in_body = v3_scale(vertex->position, 1 / MILLIMETRE);
        const vec3 in_head = lp_frame_local(&HEAD_FRAME, vertex->position);
        const float height = sum_strokes(body, LP_COUNT(body), in_body, normal) +
                             sum_strokes(head, LP_COUNT(head), in_head, normal);
        vertex->position =
            v3_madd(vertex->position, normal, (height + height_of(&nose, in_head)) * MILLIMETRE);
        vertex->colour =
            v3_scale(vertex->colour, 1 + SHADE_PER_MILLIMETRE * minf(height, height / 3));
    }
}
