#include "motion/rig/roles.h"

#include <stdio.h>

#include "anim/joints.h"

static const struct {
    const char *name, *group, *key;
} parts[ALL_PART_COUNT] = {
    [LOPE_PART_HIPS] = {"hips", NULL, "hips"},
    [LOPE_PART_CHEST] = {"chest", NULL, "spine_top"},
    [LOPE_PART_HEAD] = {"head", NULL, "head"},
    [LOPE_PART_THIGH] = {"thigh", "legs", "upper"},
    [LOPE_PART_SHIN] = {"shin", "legs", "lower"},
    [LOPE_PART_FOOT] = {"foot", "legs", "foot"},
    [LOPE_PART_TOE] = {"toe", "legs", "toe"},
    [LOPE_PART_UPPER_ARM] = {"upper arm", "arms", "upper"},
    [LOPE_PART_FOREARM] = {"forearm", "arms", "lower"},
    [LOPE_PART_HAND] = {"hand", "arms", "hand"},
    [LOPE_PART_BLADE] = {"shoulder blade", "legs", "blade"},
    [LOPE_PART_SPINE] = {"spine", NULL, "spine"},
    [LOPE_PART_NECK] = {"neck", NULL, "neck"},
    [LOPE_PART_TAIL] = {"tail", NULL, "tail"},
    [LOPE_PART_MANE] = {"mane", NULL, "mane"},
    [LOPE_PART_EAR] = {"ear", NULL, "ears"},
};

/* A foot or a hand may be detached, so neither is here. */
static const struct {
    lope_part part, carrier;
} attachments[] = {
    {LOPE_PART_CHEST, LOPE_PART_HIPS},        {LOPE_PART_HEAD, LOPE_PART_CHEST},
    {LOPE_PART_THIGH, LOPE_PART_HIPS},        {LOPE_PART_SHIN, LOPE_PART_THIGH},
    {LOPE_PART_TOE, LOPE_PART_FOOT},          {LOPE_PART_UPPER_ARM, LOPE_PART_HIPS},
    {LOPE_PART_FOREARM, LOPE_PART_UPPER_ARM},
};

static const char *const side_names[SIDE_COUNT] = {"left", "right"};

const char *lp_part_key(lope_part part)
{
    return parts[part].key;
}

lp_phrase lp_role_entry(lope_part part, int32_t side)
{
    lp_phrase phrase;
    if (part_is_central(part))
        snprintf(phrase.text, sizeof phrase.text, "roles.%s", parts[part].key);
    else
        snprintf(phrase.text, sizeof phrase.text, "roles.%s.%s.%s", parts[part].group,
                 side_names[side], parts[part].key);
    return phrase;
}

lp_phrase lp_role_name(lope_part part, int32_t side)
{
    lp_phrase phrase;
    const bool central = part_is_central(part);
    snprintf(phrase.text, sizeof phrase.text, "%s%s%s", central ? "" : side_names[side],
             central ? "" : " ", parts[part].name);
    return phrase;
}

lp_phrase lp_joint_phrase(const lope_skeleton *skeleton, int32_t joint)
{
    lp_phrase phrase = {"no joint"};
    const char *name = lope_skeleton_name(skeleton, joint);
    if (name && *name && strlen(name) < sizeof phrase.text - sizeof "'' (node 2147483647)")
        snprintf(phrase.text, sizeof phrase.text, "'%s' (node %d)", name, joint);
    else if (joint != LOPE_NONE)
        snprintf(phrase.text, sizeof phrase.text, "node %d", joint);
    return phrase;
}

static bool role_exists(lope_role role)
{
    if ((uint32_t)role.part >= PART_COUNT || role.index != 0)
        return false;
    if (part_is_central(role.part))
        return role.side == LOPE_SIDE_CENTRE;
    return role.side == LOPE_SIDE_LEFT || role.side == LOPE_SIDE_RIGHT;
}

int32_t lope_rig_joint(const lope_rig *rig, lope_role role)
{
    if (rig && rig->animal.leg_count)
        return lp_animal_joint(rig, role);
    if (!rig || !role_exists(role))
        return LOPE_NONE;
    const lp_limb *leg = &rig->legs[side_of(role)], *arm = &rig->arms[side_of(role)];
    const int32_t joints[PART_COUNT] = {rig->hips, rig->chest, rig->head,  leg->upper, leg->lower,
                                        leg->end,  leg->toe,   arm->upper, arm->lower, arm->end};
    return joints[role.part];
}

static lope_status check_choice(const lope_rig_def *def, int32_t index, lope_error *error)
{
    const lope_role_choice *choice = &def->choices[index];
    const lope_part part = choice->role.part;
    if (!role_exists(choice->role))
        return LP_BAD_ARGUMENT(error, "choices[%d] is not a role of a biped", index);
    const lp_phrase entry = lp_role_entry(part, side_of(choice->role));
    if (choice->joint != LOPE_NONE && !skeleton_has_joint(def->skeleton, choice->joint))
        return LP_BAD_ARGUMENT(error, "%s: joint %d does not exist", entry.text, choice->joint);
    if (choice->joint == LOPE_NONE && (part == LOPE_PART_HIPS || part == LOPE_PART_THIGH))
        return LP_BAD_ARGUMENT(error, "%s: a biped cannot do without it; name a joint", entry.text);
    return LOPE_OK;
}

static void judge_kind(const lope_rig_def *def, lp_choices *choices)
{
    bool names_limb = false;
    choices->is_animal = def->leg_count > SIDE_COUNT;
    for (int32_t i = 0; i < def->choice_count; i++) {
        const lope_role role = def->choices[i].role;
        choices->is_animal |=
            def->leg_count == 0 && !role_exists(role) && lp_animal_role_exists(role);
        names_limb |= !part_is_central(role.part);
    }
    choices->is_biped = !choices->is_animal && (def->leg_count == SIDE_COUNT || names_limb);
    choices->leg_count = def->leg_count;
    choices->species = def->species;
}

static lope_status read_biped_choices(const lope_rig_def *def, lp_choices *choices,
                                      lope_error *error)
{
    for (int32_t part = 0; part < PART_COUNT; part++)
        choices->joints[part][LEFT] = choices->joints[part][RIGHT] = UNSETTLED;
    for (int32_t i = 0; i < def->choice_count; i++) {
        LP_TRY(check_choice(def, i, error));
        const lope_role role = def->choices[i].role;
        int32_t *joint = &choices->joints[role.part][side_of(role)];
        if (*joint != UNSETTLED)
            return LP_BAD_ARGUMENT(error, "%s is chosen twice",
                                   lp_role_entry(role.part, side_of(role)).text);
        *joint = def->choices[i].joint;
    }
    return LOPE_OK;
}

lope_status lp_choices_read(const lope_rig_def *def, lp_choices *choices, lope_error *error)
{
    judge_kind(def, choices);
    for (int32_t part = 0; part < ALL_PART_COUNT; part++)
        for (int32_t i = 0; i < MOST_CHAIN_JOINTS; i++)
            choices->animal[part][LEFT][i] = choices->animal[part][RIGHT][i] = UNSETTLED;
    if (!choices->is_animal)
        LP_TRY(read_biped_choices(def, choices, error));
    return choices->is_biped ? LOPE_OK : lp_animal_choices_read(def, choices, error);
}

static lope_status check_distinct(const lope_rig *rig, lope_error *error)
{
    for (int32_t a = 0; a < PART_COUNT * SIDE_COUNT; a++) {
        const lope_part part = (lope_part)(a / SIDE_COUNT);
        const int32_t joint = lope_rig_joint(rig, role_of(part, a % SIDE_COUNT));
        for (int32_t b = 0; joint != LOPE_NONE && b < a; b++) {
            const lope_part other = (lope_part)(b / SIDE_COUNT);
            /* In a rig with no spine the hips are the chest as well. */
            const bool may_share =
                part <= LOPE_PART_CHEST || (part_is_central(part) && part == other);
            if (!may_share && joint == lope_rig_joint(rig, role_of(other, b % SIDE_COUNT)))
                return LP_BAD_DATA(error, "%s cannot be both %s and %s",
                                   lp_joint_phrase(rig->skeleton, joint).text,
                                   lp_role_entry(other, b % SIDE_COUNT).text,
                                   lp_role_entry(part, a % SIDE_COUNT).text);
        }
    }
    return LOPE_OK;
}

static lope_status check_honoured(const lope_rig *rig, const lp_choices *choices, lope_error *error)
{
    for (lope_part part = LOPE_PART_FOREARM; part <= LOPE_PART_HAND; part++)
        for (int32_t side = 0; side < SIDE_COUNT; side++)
            if (choices->joints[part][side] >= 0 && rig->arms[side].upper == LOPE_NONE)
                return LP_BAD_DATA(error, "%s: no arm leads to %s; set %s to a joint too",
                                   lp_role_entry(part, side).text,
                                   lp_joint_phrase(rig->skeleton, choices->joints[part][side]).text,
                                   lp_role_entry(LOPE_PART_UPPER_ARM, side).text);
    return LOPE_OK;
}

lope_status lp_roles_check(const lope_rig *rig, const lp_choices *choices, lope_error *error)
{
    LP_TRY(check_honoured(rig, choices, error));
    LP_TRY(check_distinct(rig, error));
    for (int32_t i = 0; i < LP_COUNT(attachments) * SIDE_COUNT; i++) {
        const int32_t side = i % SIDE_COUNT;
        const lope_part part = attachments[i / SIDE_COUNT].part;
        const lope_part carrier = attachments[i / SIDE_COUNT].carrier;
        const int32_t joint = lope_rig_joint(rig, role_of(part, side));
        const int32_t top = lope_rig_joint(rig, role_of(carrier, side));
        if (joint == LOPE_NONE ||
            (top != LOPE_NONE && lp_skeleton_within(rig->skeleton, joint, top)))
            continue;
        return LP_BAD_DATA(
            error, "%s, %s, must hang from %s, which is %s", lp_role_entry(part, side).text,
            lp_joint_phrase(rig->skeleton, joint).text, lp_role_entry(carrier, side).text,
            lp_joint_phrase(rig->skeleton, top).text);
    }
    return LOPE_OK;
}

void lp_warn_of_rival(const lp_warner *warner, const lope_skeleton *skeleton, lope_part part,
                      int32_t side, int32_t taken, int32_t rival)
{
    lp_warn(
        warner, "rig-unsure",
        "unsure of the %s: took %s, but %s fits nearly as well; to settle it, set %s in a rig map",
        lp_role_name(part, side).text, lp_joint_phrase(skeleton, taken).text,
        lp_joint_phrase(skeleton, rival).text, lp_role_entry(part, side).text);
}
