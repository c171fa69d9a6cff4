/* A rig as JSON, which is also a rig map. */
#include "io/files.h"
#include "io/json_parts.h"
#include "io/rigging.h"

static json_t *joint_to_json(const lope_rig *rig, int32_t joint)
{
    if (joint == LOPE_NONE)
        return json_null();
    return json_pack("{si ss?}", "node", joint, "name", lope_skeleton_name(rig->skeleton, joint));
}

static json_t *arm_to_json(const lope_rig *rig, const lp_limb *arm)
{
    return json_pack("{so so so}", "upper", joint_to_json(rig, arm->upper), "lower",
                     joint_to_json(rig, arm->lower), "hand", joint_to_json(rig, arm->end));
}

static json_t *joints_to_json(const lope_rig *rig, const int32_t *joints, int32_t count)
{
    json_t *array = json_array();
    for (int32_t i = 0; array && i < count; i++)
        if (joints[i] != LOPE_NONE && json_array_append_new(array, joint_to_json(rig, joints[i]))) {
            json_decref(array);
            array = NULL;
        }
    return array;
}

static json_t *leg_to_json(const lope_rig *rig, const lp_animal_leg *leg)
{
    int32_t chain[MOST_LEG_BONES + 2], count = 0;
    for (; count < leg->bone_count; count++)
        chain[count] = leg->bones[count];
    const int32_t lower = count > 1 ? chain[count - 1] : LOPE_NONE;
    chain[count++] = leg->foot;
    chain[count++] = leg->toe;
    return json_pack("{so so so so so sb}", "upper", joint_to_json(rig, leg->bones[0]), "lower",
                     joint_to_json(rig, lower), "foot", joint_to_json(rig, leg->foot), "toe",
                     joint_to_json(rig, leg->toe), "chain", joints_to_json(rig, chain, count),
                     "foot_follows_lower", !leg->detached);
}

static json_t *limb_to_json(const lope_rig *rig, const lp_limb *leg)
{
    return leg_to_json(rig, &(lp_animal_leg){.bones = {leg->upper, leg->lower},
                                             .bone_count = 2,
                                             .foot = leg->end,
                                             .toe = leg->toe,
                                             .detached = leg->detached});
}

static json_t *both_sides(json_t *left, json_t *right)
{
    return json_pack("{so so}", "left", left, "right", right);
}

static json_t *with_biped_roles(json_t *roles, const lope_rig *rig)
{
    roles = with_member(
        roles, "legs",
        both_sides(limb_to_json(rig, &rig->legs[LEFT]), limb_to_json(rig, &rig->legs[RIGHT])));
    return with_member(
        roles, "arms",
        both_sides(arm_to_json(rig, &rig->arms[LEFT]), arm_to_json(rig, &rig->arms[RIGHT])));
}

static json_t *with_animal_roles(json_t *roles, const lope_rig *rig)
{
    const lp_animal *animal = &rig->animal;
    json_t *legs = json_object();
    for (int32_t i = 0; i < animal->leg_count; i++)
        legs = with_member(legs, lp_animal_leg_name(animal->leg_count, i),
                           with_member(leg_to_json(rig, &animal->legs[i]), "blade",
                                       joint_to_json(rig, animal->legs[i].blade)));
    roles = with_member(roles, "legs", legs);
    for (lope_part part = LOPE_PART_SPINE; part <= LOPE_PART_MANE; part++) {
        const lp_joint_list *list = lp_animal_list(animal, part);
        roles =
            with_member(roles, lp_part_key(part), joints_to_json(rig, list->joints, list->count));
    }
    return with_member(roles, "ears",
                       both_sides(joint_to_json(rig, animal->ears[LEFT]),
                                  joint_to_json(rig, animal->ears[RIGHT])));
}

json_t *lp_rig_to_json(const lope_rig *rig)
{
    const char *axis = lp_axis_name(rig->forward);
    json_t *forward = axis ? json_string(axis)
                           : lp_json_floats((const float[]){rig->forward.x, 0, rig->forward.z}, 3);
    json_t *roles =
        json_pack("{so so so}", "hips", joint_to_json(rig, rig->hips), "spine_top",
                  joint_to_json(rig, rig->chest), "head", joint_to_json(rig, rig->head));
    roles = rig->animal.leg_count ? with_animal_roles(roles, rig) : with_biped_roles(roles, rig);
    return json_pack("{si ss ss? so so so so}", "version", RIG_MAP_VERSION, "kind",
                     lp_animal_kind(rig->animal.leg_count), "species",
                     rig->animal.horse ? "horse" : NULL, "forward", forward, "unit",
                     lp_json_float(rig->unit), "hip_height", lp_json_float(rig->hip_height),
                     "roles", roles);
}
