/* lope rig: what each joint of a model is for. */
#include <stdio.h>

#include "cli.h"
#include "io/rigging.h"
#include "rig_options.h"

static void print_role(const lope_rig *rig, lope_part part, int32_t side)
{
    const int32_t joint = lope_rig_joint(rig, role_of(part, side));
    const bool detached = (part == LOPE_PART_FOOT && rig->legs[side].detached) ||
                          (part == LOPE_PART_HAND && rig->arms[side].detached);
    printf("%-16s %-23s %s%s\n", lp_role_name(part, side).text, lp_role_entry(part, side).text,
           joint == LOPE_NONE ? "none" : lp_joint_phrase(rig->skeleton, joint).text,
           detached ? ", detached" : "");
}

static void print_biped(const lope_rig *rig)
{
    static const lope_part limbs[][2] = {{LOPE_PART_THIGH, LOPE_PART_TOE},
                                         {LOPE_PART_UPPER_ARM, LOPE_PART_HAND}};
    printf("%-16s %-23s %s\n", "Role", "Rig map entry", "Joint");
    for (lope_part part = LOPE_PART_HIPS; part_is_central(part); part++)
        print_role(rig, part, LEFT);
    for (int32_t limb = 0; limb < 2; limb++)
        for (int32_t side = 0; side < SIDE_COUNT; side++)
            for (lope_part part = limbs[limb][0]; part <= limbs[limb][1]; part++)
                print_role(rig, part, side);
}

static void print_line(const lope_rig *rig, const char *entry, int32_t joint, const char *note)
{
    printf("%-31s %s%s\n", entry,
           joint == LOPE_NONE ? "none" : lp_joint_phrase(rig->skeleton, joint).text, note);
}

static void print_part(const lope_rig *rig, lope_part part, int32_t side, int32_t index,
                       const char *note)
{
    print_line(rig, lp_animal_entry(rig->animal.leg_count, part, side, index).text,
               lope_rig_joint(rig, lp_animal_role(part, side, index)), note);
}

static void print_leg(const lope_rig *rig, int32_t side, int32_t pair)
{
    const lp_animal_leg *leg = &rig->animal.legs[pair * SIDE_COUNT + side];
    if (leg->blade != LOPE_NONE)
        print_part(rig, LOPE_PART_BLADE, side, pair, "");
    print_part(rig, LOPE_PART_THIGH, side, pair, "");
    for (int32_t i = 1; i < leg->bone_count - 1; i++)
        print_line(rig, "  then", leg->bones[i], "");
    print_part(rig, LOPE_PART_SHIN, side, pair, "");
    print_part(rig, LOPE_PART_FOOT, side, pair, leg->detached ? ", detached" : "");
    print_part(rig, LOPE_PART_TOE, side, pair, "");
}

static void print_animal(const lope_rig *rig)
{
    printf("%-31s %s\n", "Rig map entry", "Joint");
    for (lope_part part = LOPE_PART_HIPS; part_is_central(part); part++)
        print_part(rig, part, LEFT, 0, "");
    for (int32_t i = 0; i < rig->animal.leg_count; i++)
        print_leg(rig, i % SIDE_COUNT, i / SIDE_COUNT);
    for (lope_part part = LOPE_PART_SPINE; part <= LOPE_PART_MANE; part++)
        for (int32_t i = 0; i < maxi(lp_animal_list(&rig->animal, part)->count, 1); i++)
            print_part(rig, part, LEFT, i, "");
    for (int32_t side = 0; side < SIDE_COUNT; side++)
        print_part(rig, LOPE_PART_EAR, side, 0, "");
}

static void print_rig(const lope_rig *rig)
{
    const char *axis = lp_axis_name(rig->forward);
    const char *kind = rig->animal.horse ? "horse" : lp_animal_kind(rig->animal.leg_count);
    printf("%s %s that faces ", *kind == 'o' ? "An" : "A", kind);
    if (axis)
        printf("%s", axis);
    else
        printf("(%.3f, 0, %.3f)", (double)rig->forward.x, (double)rig->forward.z);
    printf(", with its hips %.3g m above its soles.\n\n", (double)rig->hip_height);
    if (rig->animal.leg_count)
        print_animal(rig);
    else
        print_biped(rig);
}

static cli_exit run(cli_call *call)
{
    const char *file = NULL;
    int json = 0;
    cli_rig_options rigging = {0};
    const struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &json, 0, "print JSON, which is also a rig map", NULL},
        CLI_RIG_OPTIONS(&rigging),
        POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, &file, 1, 1, &status))
        return status;

    cli_rigged model;
    status = cli_load_rigged(call, file, &rigging, &model);
    if (status == EXIT_DONE && json)
        status = cli_print_json(lp_rig_to_json(model.rig));
    else if (status == EXIT_DONE)
        print_rig(model.rig);
    cli_rigged_destroy(&model);
    return status;
}

const cli_command cli_rig_command = {
    .name = "rig",
    .usage = "FILE [--json] [--rig MAP.json] [--unit METRES]",
    .summary = "Show which joints are the hips, legs, arms and head",
    .examples = "lope rig knight.glb\n"
                "lope rig knight.glb --json > knight.rig.json\n"
                "lope rig knight.glb --rig knight.rig.json --unit 0.01",
    .run = run,
};
