/* Animals made in code, in the manner of the common rigging tools. See figure.h. */
#ifndef ANIMAL_PARTS_H
#define ANIMAL_PARTS_H

#include "motion/figure.h"

/* clang-format off */
static const bone_row HORSE_TRUNK[] = {
    {"root", NULL, {0, 0, 0}, {0, 0, 0}, 0},
    {"pelvis", "root", {0, 1.35f, -.5f}, {0, 1.25f, -.55f}, .22f},
    {"spine_01", "pelvis", {0, 1.35f, -.2f}, {0, 1.2f, -.15f}, .24f},
    {"spine_02", "spine_01", {0, 1.33f, .4f}, {0, 1.2f, .45f}, .24f},
    {"neck_01", "spine_02", {0, 1.4f, .68f}, {0, 1.6f, .85f}, .14f},
    {"neck_02", "neck_01", {0, 1.65f, .9f}, {0, 1.85f, 1.02f}, .1f},
    {"head", "neck_02", {0, 1.9f, 1.08f}, {0, 1.6f, 1.45f}, .1f},
    {"jaw", "head", {0, 1.72f, 1.15f}, {0, 1.55f, 1.38f}, .04f},
    {"ear_*", "head", {.07f, 2, 1.05f}, {.09f, 2.14f, 1.05f}, .02f},
    {"eye_*", "head", {.1f, 1.9f, 1.2f}, {.1f, 1.9f, 1.2f}, .02f},
    {"mane_01", "neck_01", {0, 1.66f, .66f}, {0, 1.7f, .6f}, .04f},
    {"mane_02", "neck_02", {0, 1.88f, .86f}, {0, 1.9f, .8f}, .04f},
    {"tail_01", "pelvis", {0, 1.42f, -.78f}, {0, 1.3f, -.95f}, .05f},
    {"tail_02", "tail_01", {0, 1.28f, -.97f}, {0, .8f, -1.02f}, .07f},
    {"tail_03", "tail_02", {0, .78f, -1.02f}, {0, .3f, -1}, .07f},
    {0}};

static const bone_row TACK[] = {
    {"saddle", "spine_01", {0, 1.6f, .05f}, {0, 1.5f, .2f}, .2f},
    {"stirrup_leather_*", "saddle", {.2f, 1.5f, .1f}, {.3f, 1, .1f}, .02f},
    {"stirrup_*", "stirrup_leather_*", {.32f, .95f, .1f}, {.32f, .82f, .1f}, .05f},
    {"rein_*", "head", {.08f, 1.58f, 1.38f}, {.15f, 1.6f, .4f}, .01f},
    {0}};

static const bone_row UNREAL_LEGS[] = {
    {"thigh_*", "pelvis", {.16f, 1.3f, -.55f}, {.17f, .95f, -.38f}, .09f},
    {"thigh_twist_*", "thigh_*", {.165f, 1.12f, -.465f}, {.17f, 1, -.4f}, .08f},
    {"calf_*", "thigh_*", {.17f, .94f, -.38f}, {.16f, .58f, -.66f}, .06f},
    {"horselink_*", "calf_*", {.16f, .56f, -.68f}, {.16f, .2f, -.66f}, .035f},
    {"foot_*", "horselink_*", {.16f, .17f, -.66f}, {.16f, .1f, -.62f}, .04f},
    {"ball_*", "foot_*", {.16f, .07f, -.61f}, {.16f, .03f, -.58f}, .05f},
    {"clavicle_*", "spine_02", {.1f, 1.45f, .45f}, {.17f, 1.15f, .66f}, .06f},
    {"upperarm_*", "clavicle_*", {.17f, 1.13f, .68f}, {.17f, .92f, .52f}, .07f},
    {"lowerarm_*", "upperarm_*", {.17f, .9f, .5f}, {.15f, .5f, .52f}, .05f},
    {"hand_*", "lowerarm_*", {.15f, .46f, .52f}, {.15f, .2f, .51f}, .035f},
    {"finger_01_*", "hand_*", {.15f, .17f, .51f}, {.15f, .1f, .55f}, .04f},
    {"finger_02_*", "finger_01_*", {.15f, .07f, .56f}, {.15f, .03f, .59f}, .05f},
    {"ik_foot_root", "root", {0, 0, 0}, {0, 0, 0}, 0},
    {"ik_foot_*", "ik_foot_root", {.16f, .17f, -.66f}, {0, 0, 0}, 0},
    {"ik_hand_*", "ik_foot_root", {.15f, .17f, .51f}, {0, 0, 0}, 0},
    {0}};

/* Each bone is split in two, and a chain that moves nothing lies over the hind leg. */
static const bone_row RIGIFY_LEGS[] = {
    {"DEF-pelvis.*", "pelvis", {0, 1.35f, -.5f}, {.15f, 1.4f, -.4f}, .05f},
    {"MCH-thigh_ik.*", "pelvis", {.16f, 1.3f, -.55f}, {0, 0, 0}, 0},
    {"MCH-lower_leg_ik.*", "MCH-thigh_ik.*", {.16f, .94f, -.38f}, {0, 0, 0}, 0},
    {"MCH-hind_foot_ik.*", "MCH-lower_leg_ik.*", {.16f, .17f, -.66f}, {0, 0, 0}, 0},
    {"DEF-thigh.*", "pelvis", {.16f, 1.3f, -.55f}, {.16f, 1.12f, -.46f}, .09f},
    {"DEF-thigh.*.001", "DEF-thigh.*", {.16f, 1.12f, -.465f}, {.16f, .95f, -.4f}, .08f},
    {"DEF-lower_leg.*", "DEF-thigh.*.001", {.16f, .94f, -.38f}, {.16f, .75f, -.53f}, .06f},
    {"DEF-lower_leg.*.001", "DEF-lower_leg.*", {.16f, .75f, -.53f}, {.16f, .58f, -.66f}, .05f},
    {"DEF-hind_foot.*", "DEF-lower_leg.*.001", {.16f, .56f, -.68f}, {.16f, .4f, -.67f}, .035f},
    {"DEF-hind_foot.*.001", "DEF-hind_foot.*", {.16f, .365f, -.67f}, {.16f, .2f, -.66f}, .035f},
    {"DEF-r_toe.*", "DEF-hind_foot.*.001", {.16f, .17f, -.66f}, {.16f, .13f, -.64f}, .04f},
    {"DEF-r_toe.*.001", "DEF-r_toe.*", {.16f, .12f, -.635f}, {.16f, .1f, -.62f}, .04f},
    {"DEF-r_hoof.*", "DEF-r_toe.*.001", {.16f, .07f, -.61f}, {.16f, .03f, -.58f}, .05f},
    {"DEF-shoulder.*", "spine_02", {.1f, 1.45f, .45f}, {.17f, 1.15f, .66f}, .06f},
    {"DEF-upper_arm.*", "DEF-shoulder.*", {.16f, 1.14f, .68f}, {.16f, 1.02f, .6f}, .07f},
    {"DEF-upper_arm.*.001", "DEF-upper_arm.*", {.16f, 1.02f, .59f}, {.16f, .92f, .52f}, .07f},
    {"DEF-forearm.*", "DEF-upper_arm.*.001", {.16f, .9f, .5f}, {.16f, .7f, .51f}, .05f},
    {"DEF-forearm.*.001", "DEF-forearm.*", {.16f, .68f, .51f}, {.16f, .5f, .52f}, .05f},
    {"DEF-forefoot.*", "DEF-forearm.*.001", {.16f, .46f, .52f}, {.16f, .33f, .51f}, .035f},
    {"DEF-forefoot.*.001", "DEF-forefoot.*", {.16f, .315f, .515f}, {.16f, .2f, .51f}, .035f},
    {"DEF-f_toe.*", "DEF-forefoot.*.001", {.16f, .17f, .51f}, {.16f, .1f, .55f}, .04f},
    {"DEF-f_hoof.*", "DEF-f_toe.*", {.16f, .07f, .56f}, {.16f, .03f, .59f}, .05f},
    {0}};

/* Two bones a leg, below sideways offsets, with the hooves as IK targets. */
static const bone_row LOOSE_HOOVES[] = {
    {"BackHip.*", "pelvis", {.05f, 1.3f, -.55f}, {.12f, 1.3f, -.55f}, .05f},
    {"BackUpLeg.*", "BackHip.*", {.17f, 1.3f, -.55f}, {.17f, .7f, -.7f}, .08f},
    {"BackLowLeg.*", "BackUpLeg.*", {.17f, .66f, -.72f}, {.17f, .18f, -.66f}, .04f},
    {"FrontShoulder.*", "spine_02", {.05f, 1.15f, .52f}, {.12f, 1.15f, .52f}, .05f},
    {"FrontUpLeg.*", "FrontShoulder.*", {.17f, 1.15f, .52f}, {.17f, .6f, .55f}, .07f},
    {"FrontLowLeg.*", "FrontUpLeg.*", {.17f, .55f, .56f}, {.17f, .18f, .52f}, .04f},
    {"BackFoot.*", "root", {.17f, .13f, -.66f}, {.17f, .03f, -.6f}, .05f},
    {"FrontFoot.*", "root", {.17f, .13f, .52f}, {.17f, .03f, .58f}, .05f},
    {0}};

/* The thighs hang from the spine, and the collarbones from the neck. */
static const bone_row MAX_BIPED_DOG[] = {
    {"Bip01", NULL, {0, .55f, -.3f}, {0, 0, 0}, 0},
    {"Bip01 Pelvis", "Bip01", {0, .55f, -.3f}, {0, .52f, -.33f}, .09f},
    {"Bip01 Spine", "Bip01 Pelvis", {0, .56f, -.22f}, {0, .52f, -.05f}, .1f},
    {"Bip01 Spine1", "Bip01 Spine", {0, .56f, .05f}, {0, .48f, .25f}, .12f},
    {"Bip01 Neck", "Bip01 Spine1", {0, .57f, .32f}, {0, .6f, .38f}, .07f},
    {"Bip01 Neck1", "Bip01 Neck", {0, .61f, .41f}, {0, .64f, .46f}, .06f},
    {"Bip01 Head", "Bip01 Neck1", {0, .66f, .49f}, {0, .63f, .66f}, .06f},
    {"Bip01 HeadNub", "Bip01 Head", {0, .65f, .72f}, {0, 0, 0}, 0},
    {"Bip01 Tail", "Bip01 Pelvis", {0, .56f, -.42f}, {0, .5f, -.55f}, .03f},
    {"Bip01 Tail1", "Bip01 Tail", {0, .49f, -.57f}, {0, .4f, -.7f}, .03f},
    {"Bip01 * Thigh", "Bip01 Spine", {.07f, .52f, -.32f}, {.07f, .36f, -.25f}, .05f},
    {"Bip01 * Calf", "Bip01 * Thigh", {.07f, .35f, -.24f}, {.07f, .2f, -.38f}, .03f},
    {"Bip01 * HorseLink", "Bip01 * Calf", {.07f, .18f, -.4f}, {.07f, .06f, -.38f}, .02f},
    {"Bip01 * Foot", "Bip01 * HorseLink", {.07f, .045f, -.38f}, {.07f, .02f, -.33f}, .025f},
    {"Bip01 * Toe0", "Bip01 * Foot", {.055f, .02f, -.32f}, {.055f, .01f, -.29f}, .012f},
    {"Bip01 * Toe1", "Bip01 * Foot", {.085f, .02f, -.32f}, {.085f, .01f, -.29f}, .012f},
    {"Bip01 * Clavicle", "Bip01 Neck", {.03f, .58f, .24f}, {.07f, .47f, .32f}, .03f},
    {"Bip01 * UpperArm", "Bip01 * Clavicle", {.08f, .45f, .33f}, {.08f, .33f, .27f}, .04f},
    {"Bip01 * Forearm", "Bip01 * UpperArm", {.08f, .31f, .26f}, {.08f, .1f, .28f}, .025f},
    {"Bip01 * Hand", "Bip01 * Forearm", {.08f, .075f, .28f}, {.08f, .03f, .3f}, .02f},
    {"Bip01 * Finger0", "Bip01 * Hand", {.08f, .025f, .305f}, {.08f, .01f, .35f}, .02f},
    {0}};

/* CAT numbers its bones, and hangs both ends of the animal from hubs. */
static const bone_row CAT_LIZARD[] = {
    {"Hub001", NULL, {0, .22f, -.25f}, {0, .2f, -.3f}, .08f},
    {"Spine1", "Hub001", {0, .22f, -.1f}, {0, .2f, .1f}, .09f},
    {"Hub002", "Spine1", {0, .22f, .22f}, {0, .2f, .28f}, .08f},
    {"Spine2", "Hub002", {0, .24f, .38f}, {0, .26f, .45f}, .05f},
    {"Hub003", "Spine2", {0, .28f, .5f}, {0, .27f, .66f}, .06f},
    {"Tail1", "Hub001", {0, .2f, -.4f}, {0, .12f, -.7f}, .04f},
    {"Tail2", "Tail1", {0, .1f, -.72f}, {0, .02f, -1.1f}, .02f},
    {"Base*Leg1", "Hub001", {.06f, .2f, -.28f}, {.24f, .2f, -.22f}, .03f},
    {"Base*Leg2", "Base*Leg1", {.26f, .2f, -.21f}, {.29f, .05f, -.3f}, .025f},
    {"Base*LegAnkle", "Base*Leg2", {.3f, .03f, -.31f}, {.33f, .01f, -.22f}, .02f},
    {"Base*Arm1", "Hub002", {.06f, .2f, .26f}, {.22f, .19f, .2f}, .03f},
    {"Base*Arm2", "Base*Arm1", {.24f, .19f, .19f}, {.26f, .05f, .27f}, .025f},
    {"Base*ArmPalm", "Base*Arm2", {.26f, .03f, .28f}, {.27f, .01f, .36f}, .02f},
    {0}};

/* Malbers puts the side first, and a centre of gravity above the pelvis. */
static const bone_row MALBERS_LEGS[] = {
    {"* Thigh", "pelvis", {.16f, 1.3f, -.55f}, {.17f, .95f, -.38f}, .09f},
    {"* Calf", "* Thigh", {.17f, .94f, -.38f}, {.16f, .58f, -.66f}, .06f},
    {"* HorseLink", "* Calf", {.16f, .56f, -.68f}, {.16f, .2f, -.66f}, .035f},
    {"* Foot", "* HorseLink", {.16f, .17f, -.66f}, {.16f, .03f, -.6f}, .045f},
    {"* Clavicle", "neck_01", {.04f, 1.42f, .5f}, {.17f, 1.15f, .66f}, .06f},
    {"* UpperArm", "* Clavicle", {.17f, 1.13f, .68f}, {.17f, .92f, .52f}, .07f},
    {"* Forearm", "* UpperArm", {.17f, .9f, .5f}, {.15f, .5f, .52f}, .05f},
    {"* Hand", "* Forearm", {.15f, .46f, .52f}, {.15f, .2f, .51f}, .035f},
    {"* Finger0", "* Hand", {.15f, .17f, .51f}, {.15f, .03f, .57f}, .045f},
    {0}};

/* Knees above the body, and no feet. */
static const bone_row INSECT[] = {
    {"thorax", NULL, {0, .3f, 0}, {0, .3f, .05f}, .14f},
    {"head", "thorax", {0, .34f, .25f}, {0, .36f, .4f}, .09f},
    {"antenna_*", "head", {.04f, .44f, .42f}, {.15f, .6f, .6f}, .01f},
    {"abdomen", "thorax", {0, .3f, -.22f}, {0, .26f, -.55f}, .13f},
    {"coxa_a_*", "thorax", {.08f, .25f, -.1f}, {.14f, .25f, -.12f}, .02f},
    {"femur_a_*", "coxa_a_*", {.15f, .25f, -.13f}, {.38f, .45f, -.3f}, .02f},
    {"tibia_a_*", "femur_a_*", {.4f, .46f, -.32f}, {.6f, .015f, -.55f}, .015f},
    {"coxa_b_*", "thorax", {.08f, .25f, 0}, {.14f, .25f, 0}, .02f},
    {"femur_b_*", "coxa_b_*", {.15f, .25f, 0}, {.42f, .45f, -.04f}, .02f},
    {"tibia_b_*", "femur_b_*", {.44f, .46f, -.05f}, {.72f, .015f, -.1f}, .015f},
    {"coxa_d_*", "thorax", {.08f, .25f, .12f}, {.14f, .25f, .14f}, .02f},
    {"femur_d_*", "coxa_d_*", {.15f, .25f, .15f}, {.34f, .43f, .32f}, .02f},
    {"tibia_d_*", "femur_d_*", {.35f, .44f, .34f}, {.5f, .015f, .6f}, .015f},
    {0}};

static const bone_row FOURTH_PAIR[] = {
    {"femur_c_*", "thorax", {.12f, .25f, .06f}, {.4f, .45f, .13f}, .02f},
    {"tibia_c_*", "femur_c_*", {.42f, .46f, .14f}, {.68f, .015f, .26f}, .015f},
    {0}};
/* clang-format on */

#endif
