/* Parts to build figures from. They face +Z, stand on y = 0, and hang from "pelvis" or "chest". */
#ifndef FIGURE_PARTS_H
#define FIGURE_PARTS_H

#include "motion/figure.h"

static const bone_row TRUNK[] = {{"root", NULL, {0, 0, 0}, {0, 0, 0}, 0},
                                 {"pelvis", "root", {0, .96f, 0}, {0, 1, 0}, .13f},
                                 {"spine", "pelvis", {0, 1.1f, 0}, {0, 1.25f, 0}, .12f},
                                 {"chest", "spine", {0, 1.3f, 0}, {0, 1.38f, 0}, .13f},
                                 {"neck", "chest", {0, 1.5f, -.01f}, {0, 1.55f, 0}, .05f},
                                 {"head", "neck", {0, 1.6f, 0}, {0, 1.7f, .02f}, .08f},
                                 {"head_end", "head", {0, 1.8f, 0}, {0, 0, 0}, 0},
                                 {"eye.*", "head", {.03f, 1.68f, .08f}, {.03f, 1.68f, .08f}, .012f},
                                 {0}};

static const bone_row LEGS[] = {{"thigh.*", "pelvis", {.09f, .92f, 0}, {.09f, .55f, 0}, .07f},
                                {"shin.*", "thigh.*", {.09f, .5f, .01f}, {.09f, .14f, 0}, .05f},
                                {"foot.*", "shin.*", {.09f, .09f, -.02f}, {.09f, .03f, .08f}, .04f},
                                {"toe.*", "foot.*", {.09f, .02f, .11f}, {.09f, .02f, .16f}, .03f},
                                {"toe_end.*", "toe.*", {.09f, .02f, .19f}, {0, 0, 0}, 0},
                                {0}};

static const bone_row T_ARMS[] = {
    {"clavicle.*", "chest", {.03f, 1.44f, 0}, {.15f, 1.44f, 0}, .04f},
    {"upper_arm.*", "clavicle.*", {.18f, 1.44f, 0}, {.42f, 1.44f, 0}, .05f},
    {"forearm.*", "upper_arm.*", {.46f, 1.44f, -.01f}, {.7f, 1.44f, 0}, .04f},
    {"hand.*", "forearm.*", {.72f, 1.44f, 0}, {.8f, 1.44f, 0}, .03f},
    {0}};

static const bone_row FINGERS[] = {
    {"thumb1.*", "hand.*", {.75f, 1.43f, .03f}, {.77f, 1.43f, .05f}, .01f},
    {"thumb2.*", "thumb1.*", {.78f, 1.43f, .06f}, {.8f, 1.43f, .08f}, .01f},
    {"index1.*", "hand.*", {.82f, 1.44f, .02f}, {.85f, 1.44f, .02f}, .01f},
    {"index2.*", "index1.*", {.86f, 1.44f, .02f}, {.9f, 1.44f, .02f}, .01f},
    {"pinky1.*", "hand.*", {.81f, 1.44f, -.02f}, {.84f, 1.44f, -.02f}, .01f},
    {"pinky2.*", "pinky1.*", {.84f, 1.44f, -.02f}, {.87f, 1.44f, -.02f}, .01f},
    {0}};

static const bone_row HANGING_ARMS[] = {
    {"upper_arm.*", "chest", {.2f, 1.44f, 0}, {.22f, 1.15f, 0}, .05f},
    {"forearm.*", "upper_arm.*", {.23f, 1.12f, -.02f}, {.24f, .87f, 0}, .04f},
    {"hand.*", "forearm.*", {.24f, .84f, .03f}, {.24f, .7f, .03f}, .03f},
    {0}};

static const bone_row APE_ARMS[] = {
    {"upper_arm.*", "chest", {.25f, 1.44f, 0}, {.3f, .9f, 0}, .07f},
    {"forearm.*", "upper_arm.*", {.33f, .83f, -.02f}, {.38f, .3f, 0}, .06f},
    {"hand.*", "forearm.*", {.4f, .26f, .05f}, {.4f, .12f, .05f}, .05f},
    {0}};

/* Unreal: twist bones beside the chain, and IK targets that copy the feet and hands. */
static const bone_row UNREAL_EXTRAS[] = {
    {"thigh_twist_01_*", "thigh.*", {.09f, .71f, .005f}, {.09f, .65f, 0}, .07f},
    {"calf_twist_01_*", "shin.*", {.09f, .29f, -.005f}, {.09f, .2f, 0}, .05f},
    {"upperarm_twist_01_*", "upper_arm.*", {.185f, 1.44f, 0}, {.25f, 1.44f, 0}, .05f},
    {"lowerarm_twist_01_*", "forearm.*", {.62f, 1.44f, 0}, {.7f, 1.44f, 0}, .04f},
    {"ik_foot_root", "root", {0, 0, 0}, {0, 0, 0}, 0},
    {"ik_foot_*", "ik_foot_root", {.09f, .09f, -.02f}, {0, 0, 0}, 0},
    {"ik_hand_gun", "root", {-.72f, 1.44f, 0}, {0, 0, 0}, 0},
    {"ik_hand_*", "ik_hand_gun", {.72f, 1.44f, 0}, {0, 0, 0}, 0},
    {0}};

/* Rigify and Daz: each segment is split in two along the chain. */
static const bone_row SPLIT_LIMBS[] = {
    {"thigh.*", "pelvis", {.09f, .92f, 0}, {.09f, .75f, 0}, .07f},
    {"thigh.*.001", "thigh.*", {.09f, .71f, .01f}, {.09f, .55f, 0}, .06f},
    {"shin.*", "thigh.*.001", {.09f, .5f, .02f}, {.09f, .33f, 0}, .05f},
    {"shin.*.001", "shin.*", {.09f, .295f, 0}, {.09f, .14f, 0}, .04f},
    {"foot.*", "shin.*.001", {.09f, .09f, -.02f}, {.09f, .03f, .08f}, .04f},
    {"toe.*", "foot.*", {.09f, .02f, .11f}, {.09f, .02f, .16f}, .03f},
    {"shoulder.*", "chest", {.03f, 1.44f, .03f}, {.15f, 1.44f, 0}, .04f},
    {"upper_arm.*", "shoulder.*", {.18f, 1.44f, 0}, {.3f, 1.44f, 0}, .05f},
    {"upper_arm.*.001", "upper_arm.*", {.32f, 1.44f, -.005f}, {.42f, 1.44f, 0}, .05f},
    {"forearm.*", "upper_arm.*.001", {.46f, 1.44f, -.01f}, {.57f, 1.44f, 0}, .04f},
    {"forearm.*.001", "forearm.*", {.59f, 1.44f, -.005f}, {.7f, 1.44f, 0}, .04f},
    {"hand.*", "forearm.*.001", {.72f, 1.44f, 0}, {.8f, 1.44f, 0}, .03f},
    {0}};

/* Rigify: whole chains of controls that lie exactly on the real ones. */
static const bone_row CONTROL_CHAINS[] = {
    {"ORG-thigh.*", "pelvis", {.09f, .92f, 0}, {0, 0, 0}, 0},
    {"ORG-shin.*", "ORG-thigh.*", {.09f, .5f, .02f}, {0, 0, 0}, 0},
    {"ORG-foot.*", "ORG-shin.*", {.09f, .09f, -.02f}, {0, 0, 0}, 0},
    {"ORG-toe.*", "ORG-foot.*", {.09f, .02f, .11f}, {0, 0, 0}, 0},
    {"MCH-upper_arm.*", "chest", {.18f, 1.44f, 0}, {0, 0, 0}, 0},
    {"MCH-forearm.*", "MCH-upper_arm.*", {.46f, 1.44f, -.01f}, {0, 0, 0}, 0},
    {"MCH-hand.*", "MCH-forearm.*", {.72f, 1.44f, 0}, {0, 0, 0}, 0},
    {0}};

/* VRoid: cloth chains from the hips and from the thighs, and long hair on both sides. */
static const bone_row SKIRT_AND_HAIR[] = {
    {"Sec_*_SkirtSide0", "pelvis", {.15f, .98f, 0}, {.18f, .6f, 0}, .02f},
    {"Sec_*_SkirtSide1", "Sec_*_SkirtSide0", {.2f, .58f, 0}, {.24f, .2f, 0}, .02f},
    {"Sec_*_SkirtSide2", "Sec_*_SkirtSide1", {.25f, .18f, 0}, {.26f, .08f, 0}, .02f},
    {"Sec_*_SkirtBack0", "thigh.*", {.08f, .85f, -.12f}, {.1f, .5f, -.16f}, .02f},
    {"Sec_*_SkirtBack1", "Sec_*_SkirtBack0", {.1f, .5f, -.17f}, {.12f, .16f, -.2f}, .02f},
    {"Sec_*_SkirtBack2", "Sec_*_SkirtBack1", {.12f, .15f, -.22f}, {.12f, .08f, -.22f}, .02f},
    {"Sec_*_Hair0", "head", {.11f, 1.74f, -.03f}, {.2f, 1.5f, -.05f}, .03f},
    {"Sec_*_Hair1", "Sec_*_Hair0", {.22f, 1.48f, -.05f}, {.28f, 1.25f, -.05f}, .03f},
    {"Sec_*_Hair2", "Sec_*_Hair1", {.3f, 1.22f, -.05f}, {.32f, 1, -.05f}, .03f},
    {"Sec_Hair_Front", "head", {0, 1.78f, .06f}, {0, 1.68f, .1f}, .03f},
    {"Sec_*_Bust1", "chest", {.06f, 1.33f, .06f}, {.07f, 1.33f, .1f}, .04f},
    {"Sec_*_Bust2", "Sec_*_Bust1", {.08f, 1.33f, .13f}, {0, 0, 0}, 0},
    {0}};

static const bone_row WINGS_AND_TAIL[] = {
    {"wing1.*", "chest", {.1f, 1.4f, -.12f}, {.45f, 1.6f, -.3f}, .03f},
    {"wing2.*", "wing1.*", {.5f, 1.62f, -.32f}, {.9f, 1.7f, -.4f}, .03f},
    {"wing3.*", "wing2.*", {.95f, 1.7f, -.42f}, {1.3f, 1.1f, -.45f}, .03f},
    {"tail1", "pelvis", {0, .92f, -.12f}, {0, .55f, -.3f}, .04f},
    {"tail2", "tail1", {0, .52f, -.32f}, {0, .15f, -.45f}, .04f},
    {"tail3", "tail2", {0, .12f, -.48f}, {0, .02f, -.7f}, .03f},
    {0}};

/* Motion capture: a joint for each side of the pelvis, in the middle of the body. */
static const bone_row LEGS_ON_HIP_BONES[] = {
    {"*HipJoint", "pelvis", {0, .96f, 0}, {0, 0, 0}, 0},
    {"thigh.*", "*HipJoint", {.09f, .87f, .03f}, {.2f, .55f, 0}, .07f},
    {"shin.*", "thigh.*", {.22f, .5f, .03f}, {.33f, .14f, 0}, .05f},
    {"foot.*", "shin.*", {.36f, .09f, .03f}, {.36f, .03f, .12f}, .04f},
    {"toe.*", "foot.*", {.37f, .03f, .15f}, {.37f, .02f, .2f}, .03f},
    {0}};

/* Blender IK rigs: the feet hang from the root, and only markers end the shins. */
static const bone_row DETACHED_LEGS[] = {
    {"thigh.*", "pelvis", {.09f, .92f, 0}, {.09f, .55f, 0}, .07f},
    {"shin.*", "thigh.*", {.09f, .5f, .03f}, {.09f, .14f, 0}, .05f},
    {"shin.*_end", "shin.*", {.09f, .09f, -.02f}, {0, 0, 0}, 0},
    {"foot.*", "root", {.09f, .09f, -.02f}, {.09f, .03f, .08f}, .04f},
    {"toe.*", "foot.*", {.09f, .02f, .11f}, {.09f, .02f, .16f}, .03f},
    {"pole.*", "root", {.09f, .5f, .6f}, {0, 0, 0}, 0},
    {0}};

static const bone_row STIFF_LEGS[] = {{"leg.*", "pelvis", {.09f, .92f, 0}, {.09f, .05f, 0}, .06f},
                                      {0}};

static const bone_row FOUR_LEGGED[] = {
    {"pelvis", NULL, {0, .95f, 0}, {0, .95f, .4f}, .15f},
    {"chest", "pelvis", {0, .98f, .9f}, {0, .98f, .5f}, .17f},
    {"head", "chest", {0, 1.35f, 1.3f}, {0, 1.3f, 1.5f}, .1f},
    {"upper_arm.*", "chest", {.1f, .9f, 1}, {.1f, .5f, 1}, .06f},
    {"forearm.*", "upper_arm.*", {.1f, .48f, 1}, {.1f, .12f, 1}, .04f},
    {"hand.*", "forearm.*", {.1f, .08f, 1}, {.1f, .03f, 1.06f}, .04f},
    {0}};

static const struct {
    const char *name;
    const bone_row *parts[4];
} STYLES[] = {
    {"plain", {LEGS, T_ARMS}},
    {"fingers", {LEGS, T_ARMS, FINGERS}},
    {"hanging arms", {LEGS, HANGING_ARMS}},
    {"ape", {LEGS, APE_ARMS}},
    {"Unreal", {LEGS, T_ARMS, FINGERS, UNREAL_EXTRAS}},
    {"Rigify", {CONTROL_CHAINS, SPLIT_LIMBS, FINGERS}},
    {"Daz", {SPLIT_LIMBS}},
    {"VRoid", {LEGS, T_ARMS, FINGERS, SKIRT_AND_HAIR}},
    {"demon", {WINGS_AND_TAIL, LEGS, T_ARMS}},
    {"motion capture", {LEGS_ON_HIP_BONES, T_ARMS}},
    {"detached feet", {DETACHED_LEGS, T_ARMS}},
};

/* A whole figure by itself. */
static const bone_row PLAIN_HORSE[] = {
    {"pelvis", NULL, {0, 1.4f, -.45f}, {0, 1.3f, -.3f}, .22f},
    {"spine", "pelvis", {0, 1.39f, 0}, {0, 1.2f, .2f}, .25f},
    {"chest", "spine", {0, 1.36f, .4f}, {0, 1.2f, .55f}, .22f},
    {"neck", "chest", {0, 1.4f, .7f}, {0, 1.75f, 1.05f}, .1f},
    {"head", "neck", {0, 1.88f, 1.22f}, {0, 1.55f, 1.5f}, .08f},
    {"tail", "pelvis", {0, 1.46f, -.75f}, {0, 1.2f, -.92f}, .04f},
    {"tail_end", "tail", {0, 1.1f, -.96f}, {0, .7f, -.96f}, .04f},
    {"thigh.*", "pelvis", {.15f, 1.3f, -.57f}, {.16f, 1, -.45f}, .1f},
    {"gaskin.*", "thigh.*", {.16f, .95f, -.44f}, {.14f, .6f, -.65f}, .06f},
    {"hind_cannon.*", "gaskin.*", {.14f, .56f, -.66f}, {.14f, .2f, -.65f}, .04f},
    {"hind_hoof.*", "hind_cannon.*", {.14f, .12f, -.63f}, {.14f, .04f, -.59f}, .05f},
    {"humerus.*", "chest", {.15f, 1.2f, .72f}, {.15f, .95f, .6f}, .08f},
    {"forearm.*", "humerus.*", {.14f, .93f, .58f}, {.13f, .5f, .59f}, .05f},
    {"fore_cannon.*", "forearm.*", {.13f, .48f, .6f}, {.13f, .2f, .58f}, .04f},
    {"fore_hoof.*", "fore_cannon.*", {.13f, .12f, .6f}, {.13f, .04f, .64f}, .05f},
    {0}};

#endif
