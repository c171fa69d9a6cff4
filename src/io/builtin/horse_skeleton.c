/* The usual horse's joints: 1.6 m at the withers, standing square. */
#include "io/builtin/horse_parts.h"

_Static_assert(HORSE_JOINTS <= CAGE_MAX_JOINTS, "a cage's vertices have too few weights");

static const struct {
    const char *name, *right_name;
    int32_t parent;
    vec3 position;
} joints[FIRST_RIGHT] = {
    [ROOT] = {"root", NULL, LOPE_NONE, {0, 0, 0}},
    [PELVIS] = {"pelvis", NULL, ROOT, {0, 1440, -400}},
    [SPINE1] = {"spine1", NULL, PELVIS, {0, 1420, -220}},
    [SPINE2] = {"spine2", NULL, SPINE1, {0, 1390, 0}},
    [CHEST] = {"chest", NULL, SPINE2, {0, 1360, 380}},
    [NECK1] = {"neck1", NULL, CHEST, {0, 1370, 690}},
    [NECK2] = {"neck2", NULL, NECK1, {0, 1520, 845}},
    [NECK3] = {"neck3", NULL, NECK2, {0, 1685, 970}},
    [NECK4] = {"neck4", NULL, NECK3, {0, 1825, 1095}},
    [HEAD] = {"head", NULL, NECK4, {0, 1890, 1245}},
    [TAIL1] = {"tail1", NULL, PELVIS, {0, 1480, -720}},
    [TAIL2] = {"tail2", NULL, TAIL1, {0, 1425, -875}},
    [TAIL3] = {"tail3", NULL, TAIL2, {0, 1250, -955}},
    [TAIL4] = {"tail4", NULL, TAIL3, {0, 1030, -975}},
    [TAIL5] = {"tail5", NULL, TAIL4, {0, 800, -970}},
    [MANE1] = {"mane1", NULL, NECK1, {0, 1700, 665}},
    [MANE2] = {"mane2", NULL, NECK2, {0, 1840, 800}},
    [MANE3] = {"mane3", NULL, NECK3, {0, 1945, 965}},
    [MANE4] = {"mane4", NULL, NECK4, {0, 1998, 1135}},
    [FORELOCK] = {"forelock", NULL, HEAD, {0, 1990, 1305}},
    [SADDLE] = {"saddle", NULL, SPINE2, {0, 1575, 130}},
    [EAR] = {"ear.L", "ear.R", HEAD, {58, 1945, 1298}},
    [SCAPULA] = {"scapula.L", "scapula.R", CHEST, {110, 1450, 570}},
    [HUMERUS] = {"humerus.L", "humerus.R", SCAPULA, {150, 1160, 770}},
    [FOREARM] = {"forearm.L", "forearm.R", HUMERUS, {145, 930, 580}},
    [FORE_CANNON] = {"fore_cannon.L", "fore_cannon.R", FOREARM, {130, 480, 588}},
    [FORE_PASTERN] = {"fore_pastern.L", "fore_pastern.R", FORE_CANNON, {125, 165, 582.5f}},
    [FORE_HOOF] = {"fore_hoof.L", "fore_hoof.R", FORE_PASTERN, {125, 60, 642}},
    [THIGH] = {"thigh.L", "thigh.R", PELVIS, {150, 1300, -570}},
    [GASKIN] = {"gaskin.L", "gaskin.R", THIGH, {165, 950, -435}},
    [HIND_CANNON] = {"hind_cannon.L", "hind_cannon.R", GASKIN, {140, 560, -665}},
    [HIND_PASTERN] = {"hind_pastern.L", "hind_pastern.R", HIND_CANNON, {135, 170, -650}},
    [HIND_HOOF] = {"hind_hoof.L", "hind_hoof.R", HIND_PASTERN, {135, 62, -597}},
    [STIRRUP_LEATHER] = {"stirrup_leather.L", "stirrup_leather.R", SADDLE, {165, 1480, 250}},
    [STIRRUP] = {"stirrup.L", "stirrup.R", STIRRUP_LEATHER, {345, 900, 230}},
    [BIT] = {"bit.L", "bit.R", HEAD, {72, 1492, 1508}},
    [REIN] = {"rein.L", "rein.R", SADDLE, {60, 1690, 440}},
    [REIN_SLACK] = {"rein_slack.L", "rein_slack.R", SADDLE, {215, 1470, 975}},
};

lp_figure_joint lp_horse_joint(int32_t joint)
{
    const bool right = joint >= FIRST_RIGHT;
    const int32_t left = right ? joint - TO_RIGHT : joint;
    const float side = right ? -1 : 1;
    return (lp_figure_joint){right ? joints[left].right_name : joints[left].name,
                             joint_on(joints[left].parent, side),
                             v3_mul(joints[left].position, v3(side, 1, 1)), joint_on(left, -side)};
}
