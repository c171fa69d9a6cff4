/* builtin:human: a runner 1.75 m tall, in an A pose. */
#include "io/builtin/figure.h"
#include "io/builtin/loft.h"

/* Limbs without a side are the left's. */
enum {
    ROOT,
    HIPS,
    SPINE,
    CHEST,
    RIBS,
    NECK,
    HEAD,
    TAIL1,
    TAIL2,
    TAIL3,
    CLAVICLE,
    ARM,
    FOREARM,
    HAND,
    R_CLAVICLE,
    R_ARM,
    R_FOREARM,
    R_HAND,
    THIGH,
    SHIN,
    FOOT,
    TOES,
    R_THIGH,
    R_SHIN,
    R_FOOT,
    R_TOES,
};

static const lp_figure_joint joints[] = {
    [ROOT] = {"Root", LOPE_NONE, {0, 0, 0}, ROOT},
    [HIPS] = {"Hips", ROOT, {0, 950, 0}, HIPS},
    [SPINE] = {"Spine", HIPS, {0, 1040, -5}, SPINE},
    [CHEST] = {"Chest", SPINE, {0, 1160, -5}, CHEST},
    [RIBS] = {"UpperChest", CHEST, {0, 1290, -12}, RIBS},
    [NECK] = {"Neck", RIBS, {0, 1470, -20}, NECK},
    [HEAD] = {"Head", NECK, {0, 1570, -5}, HEAD},
    [TAIL1] = {"Ponytail1", HEAD, {0, 1700, -100}, TAIL1},
    [TAIL2] = {"Ponytail2", TAIL1, {0, 1660, -165}, TAIL2},
    [TAIL3] = {"Ponytail3", TAIL2, {0, 1580, -178}, TAIL3},
    [CLAVICLE] = {"LeftShoulder", RIBS, {25, 1430, -5}, R_CLAVICLE},
    [ARM] = {"LeftUpperArm", CLAVICLE, {168, 1398, -15}, R_ARM},
    [FOREARM] = {"LeftLowerArm", ARM, {354, 1176, -20}, R_FOREARM},
    [HAND] = {"LeftHand", FOREARM, {515, 984, 5}, R_HAND},
    [R_CLAVICLE] = {"RightShoulder", RIBS, {-25, 1430, -5}, CLAVICLE},
    [R_ARM] = {"RightUpperArm", R_CLAVICLE, {-168, 1398, -15}, ARM},
    [R_FOREARM] = {"RightLowerArm", R_ARM, {-354, 1176, -20}, FOREARM},
    [R_HAND] = {"RightHand", R_FOREARM, {-515, 984, 5}, HAND},
    [THIGH] = {"LeftUpperLeg", HIPS, {88, 900, 0}, R_THIGH},
    [SHIN] = {"LeftLowerLeg", THIGH, {88, 490, 16}, R_SHIN},
    [FOOT] = {"LeftFoot", SHIN, {88, 80, 0}, R_FOOT},
    [TOES] = {"LeftToes", FOOT, {88, 20, 140}, R_TOES},
    [R_THIGH] = {"RightUpperLeg", HIPS, {-88, 900, 0}, THIGH},
    [R_SHIN] = {"RightLowerLeg", R_THIGH, {-88, 490, 16}, SHIN},
    [R_FOOT] = {"RightFoot", R_SHIN, {-88, 80, 0}, FOOT},
    [R_TOES] = {"RightToes", R_FOOT, {-88, 20, 140}, TOES},
};

enum {
    SKIN,
    HAIR,
    EYES,
    LIPS,
    SHIRT,
    SHORTS,
    ACCENT,
    WHITE
};

static const lp_figure_material materials[] = {
    [SKIN] = {"Skin", 0xd9a07c, 0.7f},     [HAIR] = {"Hair", 0x4a2c20, 0.6f},
    [EYES] = {"Eyes", 0x241a18, 0.3f},     [LIPS] = {"Lips", 0xb4524f, 0.6f},
    [SHIRT] = {"Shirt", 0x1f9e9a, 0.9f},   [SHORTS] = {"Shorts", 0x27324d, 0.9f},
    [ACCENT] = {"Accent", 0xf2694b, 0.8f}, [WHITE] = {"White", 0xf3f0e8, 0.8f},
};

/* Rows are: centre; width, front, back; squareness; pitch, roll; joints and weight; material. */

enum {
    TORSO_SIDES = 12,
    SHOULDER_ROW = 9
};

static const lp_section torso[] = {
    {{0, 892, -6}, 164, 82, 122, 0.25f, 0, 0, HIPS, HIPS, 0, SHORTS},
    {{0, 945, -6}, 156, 88, 112, 0.2f, 0, 0, HIPS, HIPS, 0, SHORTS},
    {{0, 992, -2}, 140, 86, 92, 0.2f, 0, 0, HIPS, SPINE, 0.1f, SHORTS},
    {{0, 984, -2}, 153, 96, 104, 0.2f, 0, 0, HIPS, SPINE, 0.1f, SHIRT},
    {{0, 1014, 0}, 143, 92, 92, 0.2f, 0, 0, HIPS, SPINE, 0.3f, SHIRT},
    {{0, 1100, 4}, 117, 82, 72, 0.15f, 0, 0, SPINE, CHEST, 0.15f, SHIRT},
    {{0, 1185, 2}, 128, 88, 84, 0.2f, 0, 0, SPINE, CHEST, 0.8f, SHIRT},
    {{0, 1262, -2}, 140, 128, 92, 0.25f, 0, 0, CHEST, RIBS, 0.45f, SHIRT},
    {{0, 1308, -6}, 143, 128, 94, 0.25f, 0, 0, CHEST, RIBS, 0.9f, SHIRT},
    [SHOULDER_ROW] = {{0, 1372, -12}, 150, 92, 88, 0.25f, 0, 0, RIBS, RIBS, 0, SHIRT},
    {{0, 1432, -18}, 140, 62, 70, 0.1f, 6, 0, RIBS, RIBS, 0, SHIRT},
    {{0, 1465, -14}, 72, 66, 60, 0, 16, 0, RIBS, NECK, 0.1f, SHIRT},
    {{0, 1473, -14}, 62, 60, 55, 0, 16, 0, RIBS, NECK, 0.2f, WHITE},
    {{0, 1474, -14}, 51, 51, 48, 0, 16, 0, RIBS, NECK, 0.35f, SKIN},
    {{0, 1515, -8}, 44, 45, 46, 0, 12, 0, NECK, HEAD, 0.15f, SKIN},
    {{0, 1585, -4}, 49, 48, 54, 0, 10, 0, NECK, HEAD, 0.9f, SKIN},
};

static const lp_section leg[] = {
    {{90, 795, 2}, 80, 88, 92, 0, 0, 8, HIPS, THIGH, 0.88f, SHORTS},
    {{90, 740, 5}, 77, 88, 86, 0, 0, 3, THIGH, THIGH, 0, SHORTS},
    {{90, 716, 6}, 75, 86, 83, 0, 0, 3, THIGH, THIGH, 0, SHORTS},
    {{90, 704, 6}, 75, 85, 82, 0, 0, 3, THIGH, THIGH, 0, WHITE},
    {{90, 708, 6}, 68, 78, 75, 0, 0, 3, THIGH, THIGH, 0, WHITE},
    {{90, 605, 12}, 63, 70, 63, 0, 0, 0, THIGH, THIGH, 0, SKIN},
    {{88, 528, 15}, 50, 54, 50, 0, 0, 0, THIGH, SHIN, 0.1f, SKIN},
    {{88, 490, 16}, 48, 56, 46, 0, 0, 0, THIGH, SHIN, 0.5f, SKIN},
    {{88, 450, 13}, 45, 45, 49, 0, 0, 0, THIGH, SHIN, 0.92f, SKIN},
    {{90, 360, 6}, 55, 45, 68, 0, 0, 0, SHIN, SHIN, 0, SKIN},
    {{89, 255, 3}, 39, 37, 44, 0, 0, 0, SHIN, SHIN, 0, SKIN},
    {{88, 160, 1}, 28, 31, 31, 0, 0, 0, SHIN, SHIN, 0, SKIN},
    {{88, 158, 1}, 32, 35, 35, 0, 0, 0, SHIN, SHIN, 0, WHITE},
    {{88, 112, 1}, 29, 34, 33, 0, 0, 0, SHIN, FOOT, 0.2f, WHITE},
    {{88, 60, 2}, 30, 42, 38, 0, 0, 0, SHIN, FOOT, 1, WHITE},
};

/* From heel to toe, so "front" is down and "back" is up. */
static const lp_section shoe[] = {
    {{88, 50, -49}, 24, 26, 40, 0.3f, 90, 0, FOOT, FOOT, 0, ACCENT},
    {{88, 46, -30}, 38, 28, 54, 0.45f, 90, 0, FOOT, FOOT, 0, ACCENT},
    {{88, 42, 8}, 39, 26, 44, 0.45f, 90, 0, FOOT, FOOT, 0, ACCENT},
    {{88, 38, 44}, 40, 24, 68, 0.25f, 90, 0, FOOT, FOOT, 0, ACCENT},
    {{89, 30, 105}, 46, 18, 42, 0.25f, 90, 0, FOOT, TOES, 0, ACCENT},
    {{89, 26, 140}, 46, 14, 32, 0.3f, 90, 0, FOOT, TOES, 0.5f, ACCENT},
    {{87, 26, 172}, 40, 13, 26, 0.3f, 90, 0, FOOT, TOES, 1, ACCENT},
    {{85, 26, 197}, 24, 10, 16, 0.2f, 90, 0, TOES, TOES, 0, ACCENT},
};

/* It dips under the floor, and is pressed flat there. */
static const lp_section sole[] = {
    {{88, 12, -57}, 25, 18, 20, 0.6f, 90, 0, FOOT, FOOT, 0, WHITE},
    {{88, 12, -38}, 42, 17, 20, 0.8f, 90, 0, FOOT, FOOT, 0, WHITE},
    {{88, 12, 35}, 41, 17, 17, 0.8f, 90, 0, FOOT, FOOT, 0, WHITE},
    {{89, 10, 112}, 50, 15, 14, 0.8f, 90, 0, FOOT, TOES, 0, WHITE},
    {{89, 10, 140}, 50, 15, 12, 0.8f, 90, 0, FOOT, TOES, 0.5f, WHITE},
    {{87, 10, 172}, 45, 14, 12, 0.8f, 90, 0, FOOT, TOES, 1, WHITE},
    {{85, 11, 205}, 27, 12, 12, 0.6f, 90, 0, TOES, TOES, 0, WHITE},
};

/* The arm and its fingers hang from the shoulder, palm to -X, and are then raised. */
#define ARM_ROLL 40

static const lp_section arm[] = {
    {{-3, -28, 0}, 47, 51, 51, 0, 0, 18, CLAVICLE, ARM, 0.95f, SHIRT},
    {{0, -88, 0}, 46, 50, 50, 0, 0, 5, ARM, ARM, 0, SHIRT},
    {{0, -134, -1}, 45, 49, 49, 0, 0, 0, ARM, ARM, 0, SHIRT},
    {{0, -147, -1}, 45, 49, 49, 0, 0, 0, ARM, ARM, 0, WHITE},
    {{0, -143, -1}, 37, 42, 42, 0, 0, 0, ARM, ARM, 0, WHITE},
    {{0, -205, -3}, 36, 41, 40, 0, 0, 0, ARM, ARM, 0, SKIN},
    {{0, -260, -5}, 32, 32, 34, 0, 0, 0, ARM, FOREARM, 0.08f, SKIN},
    {{0, -290, -5}, 32, 30, 37, 0, 0, 0, ARM, FOREARM, 0.5f, SKIN},
    {{0, -320, -2}, 33, 34, 35, 0, 0, 0, ARM, FOREARM, 0.92f, SKIN},
    {{0, -370, 3}, 34, 38, 36, 0, 0, 0, FOREARM, FOREARM, 0, SKIN},
    {{0, -495, 15}, 20, 26, 26, 0, 0, 0, FOREARM, FOREARM, 0, SKIN},
    {{0, -540, 20}, 16, 23, 23, 0.1f, 0, 0, FOREARM, HAND, 0.5f, SKIN},
    {{-1, -575, 23}, 19, 39, 35, 0.4f, 0, 0, HAND, HAND, 0, SKIN},
    {{0, -622, 25}, 14, 41, 39, 0.6f, 0, -10, HAND, HAND, 0, SKIN},
};

/* The middle finger; the others are copies, moved. */
static const lp_section finger[] = {
    {{1, -606, 0}, 11, 10, 10, 0, 0, 0, HAND, HAND, 0, SKIN},
    {{0, -636, 0}, 11, 10, 10, 0, 0, -22, HAND, HAND, 0, SKIN},
    {{-22, -668, 0}, 10, 10, 10, 0, 0, -65, HAND, HAND, 0, SKIN},
    {{-52, -666, 0}, 8, 8, 8, 0, 0, -110, HAND, HAND, 0, SKIN},
};
static const vec3 knuckles[] = {{-1, 3, 54}, {0, 0, 35}, {-1, 3, 16}, {-2, 12, -3}};

static const lp_section thumb[] = {
    {{-4, -556, 36}, 13, 14, 14, 0, -35, -20, HAND, HAND, 0, SKIN},
    {{-17, -584, 58}, 14, 14, 14, 0, -30, -25, HAND, HAND, 0, SKIN},
    {{-30, -612, 68}, 11, 11, 11, 0, -5, -20, HAND, HAND, 0, SKIN},
    {{-38, -638, 66}, 9, 9, 9, 0, 10, -15, HAND, HAND, 0, SKIN},
};

static const lp_section head[] = {
    {{0, 1531, 46}, 24, 28, 36, 0, 15, 0, HEAD, HEAD, 0, SKIN},
    {{0, 1551, 26}, 53, 61, 56, 0, 15, 0, HEAD, HEAD, 0, SKIN},
    {{0, 1580, 14}, 69, 78, 74, 0.05f, 6, 0, HEAD, HEAD, 0, SKIN},
    {{0, 1615, 6}, 75, 85, 88, 0.1f, 0, 0, HEAD, HEAD, 0, SKIN},
    {{0, 1655, 4}, 76, 87, 92, 0.1f, 0, 0, HEAD, HEAD, 0, SKIN},
    {{0, 1700, 2}, 66, 82, 70, 0.05f, 0, 0, HEAD, HEAD, 0, SKIN},
};

static const lp_section hair[] = {
    {{0, 1632, 6}, 68, 92, 84, 0.05f, -42, 0, HEAD, HEAD, 0, HAIR},
    {{0, 1636, 4}, 82, 105, 102, 0.1f, -40, 0, HEAD, HEAD, 0, HAIR},
    {{0, 1666, -4}, 87, 103, 108, 0.1f, -28, 0, HEAD, HEAD, 0, HAIR},
    {{0, 1711, -8}, 78, 90, 95, 0.05f, -17, 0, HEAD, HEAD, 0, HAIR},
    {{0, 1742, -8}, 40, 50, 52, 0, -10, 0, HEAD, HEAD, 0, HAIR},
};

/* Swept from the parting to the ear. */
static const lp_section fringe[] = {
    {{4, 1719, 70}, 14, 12, 14, 0, 0, 75, HEAD, HEAD, 0, HAIR},
    {{32, 1707, 70}, 25, 20, 22, 0, -10, 55, HEAD, HEAD, 0, HAIR},
    {{60, 1680, 50}, 20, 25, 26, 0, 0, 28, HEAD, HEAD, 0, HAIR},
    {{73, 1645, 28}, 9, 17, 18, 0, 10, 8, HEAD, HEAD, 0, HAIR},
    {{73, 1610, 22}, 3, 4, 4, 0, 0, 0, HEAD, HEAD, 0, HAIR},
};

static const lp_section ponytail[] = {
    {{0, 1690, -82}, 22, 22, 22, 0, 115, 0, HEAD, HEAD, 0, HAIR},
    {{0, 1699, -101}, 22, 22, 22, 0, 112, 0, HEAD, HEAD, 0, ACCENT},
    {{0, 1704, -116}, 20, 20, 20, 0, 105, 0, HEAD, TAIL1, 0.6f, ACCENT},
    {{0, 1705, -122}, 17, 17, 17, 0, 98, 0, TAIL1, TAIL1, 0, HAIR},
    {{0, 1698, -152}, 30, 26, 28, 0, 55, 0, TAIL1, TAIL2, 0.2f, HAIR},
    {{0, 1650, -175}, 37, 29, 31, 0, 12, 0, TAIL1, TAIL2, 0.8f, HAIR},
    {{0, 1585, -178}, 29, 23, 24, 0, -4, 0, TAIL2, TAIL3, 0.5f, HAIR},
    {{0, 1535, -172}, 15, 12, 13, 0, 0, 0, TAIL3, TAIL3, 0, HAIR},
    {{0, 1500, -180}, 3, 3, 3, 0, 15, 0, TAIL3, TAIL3, 0, HAIR},
};

static const lp_section nose[] = {
    {{0, 1595, 91}, 8, 8, 8, 0, 0, 0, HEAD, HEAD, 0, SKIN},
    {{0, 1602, 90}, 13, 18, 9, 0, 0, 0, HEAD, HEAD, 0, SKIN},
    {{0, 1616, 87}, 7, 11, 8, 0, 0, 0, HEAD, HEAD, 0, SKIN},
    {{0, 1636, 84}, 6, 5, 5, 0, 0, 0, HEAD, HEAD, 0, SKIN},
};

static const lp_section ear[] = {
    {{74, 1596, 4}, 4, 6, 6, 0, 0, 0, HEAD, HEAD, 0, SKIN},
    {{78, 1612, 0}, 7, 12, 13, 0, -12, 0, HEAD, HEAD, 0, SKIN},
    {{81, 1634, -4}, 6, 12, 12, 0, -12, 0, HEAD, HEAD, 0, SKIN},
};

static const lp_section eye[] = {
    {{32, 1627, 84}, 6, 4, 4, 0, 0, 0, HEAD, HEAD, 0, EYES},
    {{32, 1635, 85}, 9, 5, 5, 0, 0, 0, HEAD, HEAD, 0, EYES},
    {{32, 1643, 84}, 6, 4, 4, 0, 0, 0, HEAD, HEAD, 0, EYES},
};

static const lp_section brow[] = {
    {{17, 1659, 90}, 3, 2, 2, 0, 0, 90, HEAD, HEAD, 0, HAIR},
    {{35, 1664, 85}, 3.5f, 3, 3, 0, 0, 90, HEAD, HEAD, 0, HAIR},
    {{52, 1658, 73}, 1.5f, 2, 2, 0, 0, 90, HEAD, HEAD, 0, HAIR},
};

static const lp_section mouth[] = {
    {{0, 1571, 89}, 5, 4, 4, 0, 0, 90, HEAD, HEAD, 0, LIPS},
    {{11, 1572, 88}, 4, 4, 4, 0, 0, 90, HEAD, HEAD, 0, LIPS},
    {{23, 1578, 87}, 1.5f, 2, 2, 0, 0, 90, HEAD, HEAD, 0, LIPS},
};

static const lp_loft separate_parts[] = {
    {LP_SECTIONS(shoe), .sides = 8},     {LP_SECTIONS(sole), .sides = 8},
    {LP_SECTIONS(head), .sides = 12},    {LP_SECTIONS(hair), .sides = 12},
    {LP_SECTIONS(ponytail), .sides = 4}, {LP_SECTIONS(fringe), .sides = 4},
    {LP_SECTIONS(nose), .sides = 4},     {LP_SECTIONS(ear), .sides = 4},
    {LP_SECTIONS(eye), .sides = 4},      {LP_SECTIONS(brow), .sides = 4},
    {LP_SECTIONS(mouth), .sides = 4},
};

static void shape_arm(lp_cage *cage, const lp_loop *socket)
{
    const lp_loft limb = {LP_SECTIONS(arm), 8, joints[ARM].position, ARM_ROLL};
    lp_loft_branch(cage, &limb, socket);
    lp_loft_closed(cage, &(lp_loft){LP_SECTIONS(thumb), 4, limb.origin, ARM_ROLL});
    for (int32_t i = 0; i < LP_COUNT(knuckles); i++) {
        const vec3 origin = v3_scale(lp_loft_point(&limb, knuckles[i]), 1 / MILLIMETRE);
        lp_loft_closed(cage, &(lp_loft){LP_SECTIONS(finger), 4, origin, ARM_ROLL});
    }
}

static void shape(lp_cage *cage)
{
    lp_loop loops[LP_COUNT(torso)];
    lp_loft_trunk(cage, &(lp_loft){LP_SECTIONS(torso), .sides = TORSO_SIDES}, loops);
    const lp_loop shoulder = lp_loft_socket(cage, &loops[SHOULDER_ROW], TORSO_SIDES / 4);
    const lp_loop hip = lp_loft_fork(cage, &loops[0], v3(0, 808, -8), HIPS);

    /* Before the limbs are there, so that only the torso takes the paint. */
    lp_cage_paint(cage, v3(0.14f, 1.42f, -0.015f), 0.15f, CLAVICLE, 0.9f);
    lp_cage_paint(cage, v3(0.18f, 1.39f, -0.015f), 0.13f, ARM, 0.35f);
    lp_cage_paint(cage, v3(0.10f, 0.81f, 0), 0.22f, THIGH, 0.85f);

    shape_arm(cage, &shoulder);
    lp_loft_branch(cage, &(lp_loft){LP_SECTIONS(leg), .sides = 8}, &hip);
    for (int32_t i = 0; i < LP_COUNT(separate_parts); i++)
        lp_loft_closed(cage, &separate_parts[i]);
}

const lp_figure lp_human = {"Human", joints, materials, LP_COUNT(joints), LP_COUNT(materials),
                            shape,   NULL,   NULL};
