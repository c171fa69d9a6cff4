/* An animal's roles: their names, what the caller settled, and whether they hang together. */
#include <stdio.h>

#include "anim/joints.h"
#include "motion/rig/animal.h"

static bool is_leg_part(lope_part part)
{
    return part == LOPE_PART_BLADE || (part >= LOPE_PART_THIGH && part <= LOPE_PART_TOE);
}

static bool is_list(lope_part part)
{
    return part >= LOPE_PART_SPINE && part <= LOPE_PART_MANE;
}

static bool is_sided(lope_part part)
{
    return is_leg_part(part) || part == LOPE_PART_EAR;
}

/* How many indices the part can have: 0 for one that only bipeds have. */
static int32_t most_of(lope_part part)
{
    if (is_leg_part(part))
        return MOST_PAIRS;
    return is_list(part) ? MOST_CHAIN_JOINTS : part <= LOPE_PART_HEAD || part == LOPE_PART_EAR;
}

lope_role lp_animal_role(lope_part part, int32_t side, int32_t index)
{
    const lope_side sided = side == LEFT ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT;
    return (lope_role){part, is_sided(part) ? sided : LOPE_SIDE_CENTRE, index};
}

bool lp_animal_role_exists(lope_role role)
{
    return (uint32_t)role.part < ALL_PART_COUNT && role.index >= 0 &&
           role.index < most_of(role.part) &&
           role.side == lp_animal_role(role.part, side_of(role), 0).side;
}

const char *lp_animal_kind(int32_t leg_count)
{
    static const char *const kinds[] = {"biped", "biped", "quadruped", "hexapod", "octopod"};
    return kinds[leg_count / SIDE_COUNT];
}

const char *lp_animal_leg_name(int32_t leg_count, int32_t leg)
{
    static const char *const names[] = {"hind_left",    "hind_right",   "middle_left",
                                        "middle_right", "middle2_left", "middle2_right",
                                        "front_left",   "front_right"};
    return names[leg + SIDE_COUNT < leg_count ? leg : MOST_LEGS - SIDE_COUNT + leg % SIDE_COUNT];
}

lp_phrase lp_animal_entry(int32_t leg_count, lope_part part, int32_t side, int32_t index)
{
    lp_phrase phrase;
    const char *key = lp_part_key(part);
    if (is_leg_part(part))
        snprintf(phrase.text, sizeof phrase.text, "roles.legs.%s.%s",
                 lp_animal_leg_name(leg_count, index * SIDE_COUNT + side), key);
    else if (is_list(part))
        snprintf(phrase.text, sizeof phrase.text, "roles.%s[%d]", key, index);
    else if (is_sided(part))
        snprintf(phrase.text, sizeof phrase.text, "roles.%s.%s", key,
                 side == LEFT ? "left" : "right");
    else
        snprintf(phrase.text, sizeof phrase.text, "roles.%s", key);
    return phrase;
}

const lp_joint_list *lp_animal_list(const lp_animal *animal, lope_part part)
{
    const lp_joint_list *const lists[] = {&animal->spine, &animal->neck, &animal->tail,
                                          &animal->mane};
    return lists[part - LOPE_PART_SPINE];
}

int32_t lp_animal_joint(const lope_rig *rig, lope_role role)
{
    const lp_animal *animal = &rig->animal;
    if (!lp_animal_role_exists(role))
        return LOPE_NONE;
    if (is_list(role.part)) {
        const lp_joint_list *list = lp_animal_list(animal, role.part);
        return role.index < list->count ? list->joints[role.index] : LOPE_NONE;
    }
    if (role.part == LOPE_PART_EAR)
        return animal->ears[side_of(role)];
    const int32_t leg = role.index * SIDE_COUNT + side_of(role);
    if (leg >= animal->leg_count)
        return LOPE_NONE;
    const lp_limb limb = leg_as_limb(&animal->legs[leg]);
    const int32_t joints[] = {rig->hips,  rig->chest, rig->head, limb.upper,
                              limb.lower, limb.end,   limb.toe};
    return role.part == LOPE_PART_BLADE ? animal->legs[leg].blade : joints[role.part];
}

int32_t lp_rig_list_roles(const lope_rig *rig, lope_role_choice *choices)
{
    int32_t count = 0;
    for (int32_t i = 0; !rig->animal.leg_count && i < PART_COUNT * SIDE_COUNT; i++)
        if (i % SIDE_COUNT == LEFT || !part_is_central((lope_part)(i / SIDE_COUNT)))
            choices[count++].role = role_of((lope_part)(i / SIDE_COUNT), i % SIDE_COUNT);
    for (int32_t i = 0; rig->animal.leg_count && i < ALL_PART_COUNT; i++) {
        const lope_part part = (lope_part)i;
        int32_t indices = is_leg_part(part) ? rig->animal.leg_count / SIDE_COUNT : most_of(part);
        if (is_list(part))
            indices = maxi(lp_animal_list(&rig->animal, part)->count, 1);
        for (int32_t index = 0; index < indices; index++)
            for (int32_t side = 0; side <= is_sided(part); side++)
                choices[count++].role = lp_animal_role(part, side, index);
    }
    for (int32_t i = 0; i < count; i++)
        choices[i].joint = lope_rig_joint(rig, choices[i].role);
    return count;
}

void lp_rig_settle(const lope_rig *rig, lope_role_choice *choices, lope_rig_def *def)
{
    def->choices = choices;
    def->choice_count = lp_rig_list_roles(rig, choices);
    def->leg_count = lope_rig_leg_count(rig);
    def->species = lope_rig_species(rig);
}

static lp_phrase entry_of(int32_t leg_count, lope_role role)
{
    return lp_animal_entry(leg_count, role.part, side_of(role), role.index);
}

lope_status lp_animal_choices_read(const lope_rig_def *def, lp_choices *choices, lope_error *error)
{
    choices->least_pairs = 2;
    for (int32_t i = 0; i < def->choice_count; i++) {
        const lope_role role = def->choices[i].role;
        if (!lp_animal_role_exists(role) ||
            (is_leg_part(role.part) && def->leg_count && role.index >= def->leg_count / SIDE_COUNT))
            return LP_BAD_ARGUMENT(error, "choices[%d] is not a role of such an animal", i);
        if (is_leg_part(role.part))
            choices->least_pairs = maxi(choices->least_pairs, role.index + 1);
    }
    for (int32_t i = 0; i < def->choice_count; i++) {
        const lope_role role = def->choices[i].role;
        const int32_t joint = def->choices[i].joint;
        const lp_phrase entry =
            entry_of(maxi(def->leg_count, choices->least_pairs * SIDE_COUNT), role);
        int32_t *slot = &choices->animal[role.part][side_of(role)][role.index];
        if (joint != LOPE_NONE && !skeleton_has_joint(def->skeleton, joint))
            return LP_BAD_ARGUMENT(error, "%s: joint %d does not exist", entry.text, joint);
        if (joint == LOPE_NONE && (role.part == LOPE_PART_HIPS || role.part == LOPE_PART_THIGH))
            return LP_BAD_ARGUMENT(error, "%s: an animal cannot do without it; name a joint",
                                   entry.text);
        if (*slot != UNSETTLED)
            return LP_BAD_ARGUMENT(error, "%s is chosen twice", entry.text);
        *slot = joint;
    }
    return LOPE_OK;
}

bool lp_joint_list_chosen(const lp_choices *choices, lope_part part, lp_joint_list *list)
{
    bool chosen = false;
    *list = (lp_joint_list){0};
    for (int32_t i = 0; i < MOST_CHAIN_JOINTS; i++) {
        const int32_t joint = choices->animal[part][LEFT][i];
        chosen |= joint != UNSETTLED;
        if (joint >= 0)
            list->joints[list->count++] = joint;
    }
    return chosen;
}

/* The role that this one must hang from. It is the same role if there is none. */
static lope_role carrier_of(const lope_rig *rig, lope_role role)
{
    lope_role carrier = role;
    if (role.part == LOPE_PART_SHIN || role.part == LOPE_PART_TOE)
        carrier.part = (lope_part)(role.part - 1);
    else if (role.part == LOPE_PART_THIGH &&
             rig->animal.legs[role.index * SIDE_COUNT + side_of(role)].blade != LOPE_NONE)
        carrier.part = LOPE_PART_BLADE;
    else if (role.part == LOPE_PART_NECK || role.part == LOPE_PART_TAIL)
        carrier.index = maxi(role.index - 1, 0);
    else if (role.part == LOPE_PART_HEAD && rig->animal.neck.count)
        carrier = lp_animal_role(LOPE_PART_NECK, LEFT, rig->animal.neck.count - 1);
    return carrier;
}

static bool may_share(lope_part a, lope_part b)
{
    return (a <= LOPE_PART_CHEST || a == LOPE_PART_SPINE) &&
           (b <= LOPE_PART_CHEST || b == LOPE_PART_SPINE) && a != b;
}

static lope_status check_role(const lope_rig *rig, const lope_role_choice *roles, int32_t at,
                              lope_error *error)
{
    const int32_t leg_count = rig->animal.leg_count, joint = roles[at].joint;
    const lp_phrase entry = entry_of(leg_count, roles[at].role);
    const lope_role carrier = carrier_of(rig, roles[at].role);
    const int32_t top = lope_rig_joint(rig, carrier);
    if (top == LOPE_NONE || !lp_skeleton_within(rig->skeleton, joint, top))
        return LP_BAD_DATA(error, "%s, %s, must hang from %s, which is %s", entry.text,
                           lp_joint_phrase(rig->skeleton, joint).text,
                           entry_of(leg_count, carrier).text,
                           lp_joint_phrase(rig->skeleton, top).text);
    for (int32_t i = 0; i < at; i++)
        if (roles[i].joint == joint && !may_share(roles[i].role.part, roles[at].role.part))
            return LP_BAD_DATA(error, "%s cannot be both %s and %s",
                               lp_joint_phrase(rig->skeleton, joint).text,
                               entry_of(leg_count, roles[i].role).text, entry.text);
    return LOPE_OK;
}

static lope_status check_leg(const lp_analysis *analysis, int32_t index, lope_error *error)
{
    const lp_animal *animal = &analysis->rig->animal;
    const lp_survey *survey = &analysis->survey;
    const lp_animal_leg *leg = &animal->legs[index];
    const char *name = lp_animal_leg_name(animal->leg_count, index);
    const int32_t lower =
        analysis->choices.animal[LOPE_PART_SHIN][index % SIDE_COUNT][index / SIDE_COUNT];
    if (lower >= 0 && lower != leg_as_limb(leg).lower)
        return LP_BAD_DATA(error,
                           "roles.legs.%s.lower, %s, must lie between its upper and its foot", name,
                           lp_joint_phrase(analysis->rig->skeleton, lower).text);
    for (int32_t other = 0; other < index; other++)
        if (survey_related(survey, leg->bones[0], animal->legs[other].bones[0]))
            return LP_BAD_DATA(error, "roles.legs.%s and roles.legs.%s share joints", name,
                               lp_animal_leg_name(animal->leg_count, other));
    if (index % SIDE_COUNT == RIGHT && leg->tip.x >= leg[-1].tip.x)
        return LP_BAD_DATA(
            error, "roles.legs.%s is on the model's left; swap the sides, or check forward", name);
    if (index >= SIDE_COUNT && leg_top(survey, leg).z + leg->tip.z <
                                   leg_top(survey, leg - SIDE_COUNT).z + leg[-SIDE_COUNT].tip.z)
        return LP_BAD_DATA(error,
                           "roles.legs.%s is behind roles.legs.%s; left and right are the animal's "
                           "own, so check the sides and forward",
                           name, lp_animal_leg_name(animal->leg_count, index - SIDE_COUNT));
    return LOPE_OK;
}

lope_status lp_animal_check(const lp_analysis *analysis, lope_error *error)
{
    const lope_rig *rig = analysis->rig;
    lope_role_choice roles[MOST_ROLES];
    const int32_t count = lp_rig_list_roles(rig, roles);
    for (int32_t i = 0; i < count; i++)
        if (roles[i].joint != LOPE_NONE)
            LP_TRY(check_role(rig, roles, i, error));
    for (int32_t i = 0; i < rig->animal.leg_count; i++)
        LP_TRY(check_leg(analysis, i, error));
    return LOPE_OK;
}
