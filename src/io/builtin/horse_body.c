/* The horse's cage: one skin from the buttocks to the muzzle and down each leg. */
#include "io/builtin/horse_parts.h"

/* A leg grows from a window in the trunk, this many ribs long and sides broad. */
enum {
    HIND_RIB = 2,
    HIND_LENGTH = 4,
    FORE_RIB = 12,
    FORE_LENGTH = 3,
    WINDOW_SIDE = 8,
    WINDOW_BREADTH = 3
};

static const lp_rib trunk[] = {
    {-790, 1400, -802, 1290, {25, 45, 55, 45, 25}, PELVIS, PELVIS, 0},
    {-755, 1478, -790, 1165, {65, 130, 160, 150, 85}, PELVIS, PELVIS, 0},
    {-680, 1535, -762, 1080, {95, 185, 225, 225, 100}, PELVIS, PELVIS, 0},
    {-590, 1572, -640, 1050, {115, 215, 255, 262, 90}, PELVIS, PELVIS, 0},
    {-480, 1592, -540, 1035, {125, 232, 268, 275, 90}, PELVIS, PELVIS, 0},
    {-370, 1588, -440, 1025, {130, 240, 262, 272, 100}, PELVIS, SPINE1, 0.05f},
    {-265, 1568, -335, 985, {120, 225, 250, 250, 130}, PELVIS, SPINE1, 0.35f},
    {-160, 1545, -220, 920, {115, 210, 262, 245, 145}, PELVIS, SPINE1, 0.85f},
    {-40, 1522, -70, 875, {110, 220, 282, 264, 160}, SPINE1, SPINE2, 0.55f},
    {90, 1510, 90, 852, {100, 210, 282, 266, 165}, SPINE2, SPINE2, 0},
    {220, 1522, 250, 848, {75, 188, 260, 250, 155}, SPINE2, CHEST, 0.1f},
    {330, 1566, 380, 855, {48, 160, 232, 224, 140}, SPINE2, CHEST, 0.4f},
    {420, 1604, 470, 858, {42, 145, 218, 215, 120}, SPINE2, CHEST, 0.8f},
    {490, 1612, 570, 870, {45, 150, 222, 232, 100}, CHEST, CHEST, 0},
    {555, 1630, 670, 895, {48, 145, 220, 235, 100}, CHEST, NECK1, 0.05f},
    {620, 1665, 755, 965, {48, 128, 195, 228, 130}, CHEST, NECK1, 0.15f},
    {675, 1720, 825, 1075, {46, 108, 155, 200, 140}, CHEST, NECK1, 0.4f},
    {740, 1785, 878, 1215, {48, 98, 132, 135, 95}, CHEST, NECK1, 0.8f},
    {825, 1860, 935, 1350, {47, 90, 116, 106, 62}, NECK1, NECK2, 0.6f},
    {930, 1932, 1005, 1480, {45, 82, 102, 90, 52}, NECK2, NECK3, 0.5f},
    {1045, 1984, 1075, 1600, {43, 74, 90, 76, 44}, NECK3, NECK4, 0.35f},
    {1160, 2004, 1128, 1682, {40, 70, 80, 66, 38}, NECK4, HEAD, 0.1f},
};

/* In HEAD_FRAME. */
static const lp_rib head[] = {
    {-20, -5, 135, -268, {48, 82, 86, 68, 36}, NECK4, HEAD, 0.6f},
    {60, 18, 165, -296, {60, 97, 104, 90, 46}, HEAD, HEAD, 0},
    {140, 28, 218, -316, {72, 112, 112, 98, 54}, HEAD, HEAD, 0},
    {215, 27, 285, -304, {70, 110, 108, 94, 52}, HEAD, HEAD, 0},
    {300, 18, 350, -258, {52, 88, 96, 78, 42}, HEAD, HEAD, 0},
    {385, 13, 400, -206, {44, 68, 76, 60, 36}, HEAD, HEAD, 0},
    {465, 10, 470, -182, {40, 60, 66, 55, 34}, HEAD, HEAD, 0},
    {530, 10, 525, -170, {44, 63, 65, 56, 36}, HEAD, HEAD, 0},
    {585, 8, 563, -192, {48, 70, 66, 58, 42}, HEAD, HEAD, 0},
    {630, -18, 604, -178, {38, 58, 60, 52, 34}, HEAD, HEAD, 0},
    {660, -70, 642, -132, {16, 30, 36, 30, 16}, HEAD, HEAD, 0},
};

/* Rows are: centre; width, front, back; squareness; pitch, roll; joints and weight; material. */

static const lp_section foreleg[] = {
    {{150, 925, 595}, 80, 120, 125, 0, -14, 24, HUMERUS, FOREARM, 0.45f, COAT},
    {{146, 835, 590}, 68, 98, 90, 0, -6, 8, HUMERUS, FOREARM, 0.95f, COAT},
    {{140, 720, 588}, 60, 79, 70, 0, 0, 0, FOREARM, FOREARM, 0, COAT},
    {{133, 590, 588}, 44, 51, 49, 0, 0, 0, FOREARM, FOREARM, 0, COAT},
    {{130, 525, 588}, 50, 52, 50, 0.1f, 0, 0, FOREARM, FORE_CANNON, 0.1f, COAT},
    {{130, 480, 588}, 55, 59, 59, 0.15f, 0, 0, FOREARM, FORE_CANNON, 0.5f, COAT},
    {{130, 435, 588}, 48, 52, 47, 0.15f, 0, 0, FOREARM, FORE_CANNON, 0.92f, COAT},
    {{128, 385, 586}, 33, 38, 43, 0.1f, 0, 0, FORE_CANNON, FORE_CANNON, 0, COAT},
    {{126, 235, 583}, 31, 36, 42, 0.1f, 0, 0, FORE_CANNON, FORE_CANNON, 0, COAT},
    {{125, 188, 582}, 44, 44, 52, 0, -5, 0, FORE_CANNON, FORE_PASTERN, 0.2f, COAT},
    {{125, 155, 586}, 48, 48, 59, 0, -20, 0, FORE_CANNON, FORE_PASTERN, 0.7f, COAT},
    {{125, 115, 611}, 38, 41, 41, 0, -28, 0, FORE_PASTERN, FORE_PASTERN, 0, COAT},
    {{125, 82, 631}, 50, 52, 53, 0, -20, 0, FORE_PASTERN, FORE_HOOF, 0.7f, COAT},
    {{125, 64, 639}, 58, 60, 62, 0, -18, 0, FORE_HOOF, FORE_HOOF, 0, COAT},
};

static const lp_section hind_leg[] = {
    {{165, 1000, -545}, 108, 205, 200, 0.1f, 0, 20, THIGH, GASKIN, 0.1f, COAT},
    {{165, 910, -545}, 88, 165, 160, 0.05f, 8, 8, THIGH, GASKIN, 0.55f, COAT},
    {{160, 815, -572}, 70, 108, 112, 0, 14, 0, THIGH, GASKIN, 0.95f, COAT},
    {{149, 715, -622}, 52, 74, 83, 0, 16, 0, GASKIN, GASKIN, 0, COAT},
    {{142, 640, -660}, 43, 62, 84, 0, 12, 0, GASKIN, HIND_CANNON, 0.1f, COAT},
    {{140, 580, -672}, 53, 70, 110, 0, 16, 0, GASKIN, HIND_CANNON, 0.5f, COAT},
    {{140, 530, -672}, 52, 60, 68, 0.1f, 8, 0, GASKIN, HIND_CANNON, 0.92f, COAT},
    {{138, 455, -670}, 37, 44, 50, 0.1f, 0, 0, HIND_CANNON, HIND_CANNON, 0, COAT},
    {{136, 245, -655}, 32, 38, 44, 0.1f, 0, 0, HIND_CANNON, HIND_CANNON, 0, COAT},
    {{135, 194, -651}, 45, 45, 54, 0, -5, 0, HIND_CANNON, HIND_PASTERN, 0.2f, COAT},
    {{135, 160, -647}, 49, 49, 60, 0, -18, 0, HIND_CANNON, HIND_PASTERN, 0.7f, COAT},
    {{135, 118, -624}, 39, 42, 42, 0, -26, 0, HIND_PASTERN, HIND_PASTERN, 0, COAT},
    {{135, 84, -607}, 49, 52, 53, 0, -20, 0, HIND_PASTERN, HIND_HOOF, 0.7f, COAT},
    {{135, 66, -600}, 57, 60, 62, 0, -18, 0, HIND_HOOF, HIND_HOOF, 0, COAT},
};

/* Under the coffin joint. It dips under the floor, and is pressed flat there. */
static const lp_section hoof[] = {
    {{0, 74, -7}, 52, 54, 56, 0, -18, 0, FORE_HOOF, FORE_HOOF, 0, HORN},
    {{0, 45, 8}, 60, 63, 64, 0.05f, -12, 0, FORE_HOOF, FORE_HOOF, 0, HORN},
    {{0, 2, 26}, 68, 78, 68, 0.05f, 0, 0, FORE_HOOF, FORE_HOOF, 0, HORN},
    {{0, -14, 26}, 66, 76, 64, 0.05f, 0, 0, FORE_HOOF, FORE_HOOF, 0, HORN},
};

/* Its front is behind its centre, which hollows it. */
static const lp_section ear[] = {
    {{-14, -45, -14}, 26, 24, 26, 0, 0, 0, HEAD, HEAD, 0, COAT},
    {{0, 15, 2}, 28, 20, 28, 0, 0, 0, HEAD, EAR, 0.7f, COAT},
    {{0, 55, 22}, 37, -22, 48, 0, 0, 0, EAR, EAR, 0, COAT},
    {{0, 100, 26}, 34, -20, 42, 0, 0, 0, EAR, EAR, 0, COAT},
    {{-4, 140, 26}, 16, -6, 18, 0, 0, 0, EAR, EAR, 0, COAT},
    {{-10, 168, 30}, 3, 1, 3, 0, 0, 0, EAR, EAR, 0, COAT},
};

static void shape_hoof(lp_cage *cage, int32_t joint)
{
    lp_section sections[LP_COUNT(hoof)];
    for (int32_t i = 0; i < LP_COUNT(hoof); i++) {
        sections[i] = hoof[i];
        sections[i].joint = joint;
    }
    const vec3 origin = v3_flat(lp_horse_joint(joint).position);
    lp_loft_closed(cage, &(lp_loft){LP_SECTIONS(sections), .sides = 8, .origin = origin});
}

static void shape_leg(lp_cage *cage, const lp_loop *rib, int32_t length, lp_loft leg)
{
    const lp_loop rim = lp_loft_window(cage, rib, length, WINDOW_SIDE, WINDOW_BREADTH);
    leg.sides = rim.count;
    lp_loft_branch(cage, &leg, &rim);
    shape_hoof(cage, leg.sections[leg.section_count - 1].joint);
}

/* The shoulder and the thigh lie under the trunk's skin. */
static void weigh_trunk(lp_cage *cage)
{
    lp_cage_paint(cage, v3(0.22f, 1.30f, 0.66f), 0.34f, SCAPULA, 0.9f);
    lp_cage_paint(cage, v3(0.21f, 1.02f, 0.66f), 0.28f, HUMERUS, 0.95f);
    lp_cage_paint(cage, v3(0.26f, 1.05f, -0.56f), 0.46f, THIGH, 1);
}

/* The hamstrings run from buttock to hock, so the back of the leg shortens all along its length
 * instead of creasing behind the stifle. */
static void weigh_hamstrings(lp_cage *cage)
{
    for (int32_t i = 0; i < cage->vertex_count; i++) {
        lp_cage_vertex *vertex = &cage->vertices[i];
        const vec3 p = vertex->position;
        const float share = 0.85f * smoothstep(-0.52f, -0.7f, p.z) * smoothstep(0.62f, 0.72f, p.y) *
                            smoothstep(1.35f, 1.2f, p.y) * smoothstep(0, 0.09f, p.x);
        const float down = clampf((1.3f - p.y) / 0.68f, 0, 1);
        lp_cage_vertex muscle = {0};
        muscle.weights[PELVIS] = 1;
        lp_cage_hand_over(&muscle, THIGH, 0.3f + 0.4f * down);
        lp_cage_hand_over(&muscle, GASKIN, down);
        for (int32_t j = 0; j < HORSE_JOINTS; j++)
            vertex->weights[j] = lerpf(vertex->weights[j], muscle.weights[j], share);
    }
}

void lp_horse_shape(lp_cage *cage)
{
    lp_loop loops[LP_COUNT(trunk) + LP_COUNT(head)];
    for (int32_t i = 0; i < LP_COUNT(trunk); i++)
        loops[i] = lp_hull_loop(cage, &(lp_hull_frame){0}, &trunk[i]);
    for (int32_t i = 0; i < LP_COUNT(head); i++)
        loops[LP_COUNT(trunk) + i] = lp_hull_loop(cage, &HEAD_FRAME, &head[i]);
    lp_hull_cover(cage, loops, LP_COUNT(loops), COAT);
    weigh_trunk(cage);
    shape_leg(cage, &loops[FORE_RIB], FORE_LENGTH, (lp_loft){LP_SECTIONS(foreleg)});
    shape_leg(cage, &loops[HIND_RIB], HIND_LENGTH, (lp_loft){LP_SECTIONS(hind_leg)});
    weigh_hamstrings(cage);
    lp_loft_closed(cage, &(lp_loft){LP_SECTIONS(ear), 8, lp_horse_joint(EAR).position, -13, 48});
}

/* Where legs and neck leave the trunk. Lower joints stay crisp, and the head rigid. */
static float looseness(vec3 point)
{
    return smoothstep(0.72f, 0.92f, point.y) * smoothstep(1.05f, 0.9f, point.z);
}

void lp_horse_loosen_skin(lp_cage *cage)
{
    lp_cage_blur_weights(cage, 8, looseness);
}
