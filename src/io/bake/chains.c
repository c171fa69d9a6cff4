#include "io/bake/chains.h"

#include "anim/joints.h"
#include "io/files.h"

/* Down from `first`, for as long as the bones do not branch. */
static int32_t end_of_chain(const lope_rig *rig, int32_t first)
{
    for (int32_t last = first;;) {
        int32_t child = LOPE_NONE, children = 0;
        for (int32_t joint = 0; joint < rig->skeleton->joint_count; joint++) {
            if (rig->skeleton->parents[joint] == last && rig->bones[joint]) {
                child = joint;
                children++;
            }
        }
        if (children != 1)
            return last;
        last = child;
    }
}

static bool moves_leg(const lope_skeleton *skeleton, const lp_stage_leg *leg, int32_t joint)
{
    const int32_t parts[] = {leg->top, leg->knee, leg->foot, leg->last};
    for (int32_t i = 0; i < LP_COUNT(parts); i++)
        if (parts[i] != LOPE_NONE && lp_skeleton_within(skeleton, parts[i], joint))
            return true;
    return false;
}

static lope_status create_one(const lp_stage *stage, const char *name, lope_spring **spring,
                              lope_error *error)
{
    const lope_rig *const rig = stage->rig;
    const lope_skeleton *const skeleton = rig->skeleton;
    const int32_t first = lope_skeleton_find(skeleton, name);
    if (first == LOPE_NONE) {
        const char *const nearest =
            lp_nearest(name, (const char *const *)skeleton->names, skeleton->joint_count);
        return nearest
                   ? LP_BAD_ARGUMENT(error, "there is no such joint; did you mean \"%s\"?", nearest)
                   : LP_BAD_ARGUMENT(error,
                                     "there is no such joint; `lope info --json` lists them");
    }
    for (int32_t i = 0; i < stage->leg_count; i++)
        if (moves_leg(skeleton, &stage->legs[i], first))
            return LP_BAD_ARGUMENT(error, "it moves a leg, so the feet would slide");
    lope_spring_def def;
    lope_spring_def_init(&def, sizeof def);
    def.skeleton = skeleton;
    def.first = first;
    def.last = end_of_chain(rig, first);
    def.unit = rig->unit;
    def.frequency /= (float)stage->tempo;
    return lope_spring_create(&def, spring, error);
}

lope_status lp_chains_create(const lp_stage *stage, lp_chains *chains, lope_error *error)
{
    int32_t wanted = 0;
    *chains = (lp_chains){NULL, 0};
    if (!stage->chain_names)
        return LOPE_OK;
    while (stage->chain_names[wanted])
        wanted++;
    chains->springs = LP_NEW(stage->arena, lope_spring *, wanted);
    if (!chains->springs)
        return LP_NO_MEMORY(error);
    for (; chains->count < wanted; chains->count++) {
        const char *const name = stage->chain_names[chains->count];
        const lope_status status = create_one(stage, name, &chains->springs[chains->count], error);
        if (status != LOPE_OK) {
            lp_error_prefix(error, "--spring %s", name);
            return status;
        }
    }
    return LOPE_OK;
}

void lp_chains_destroy(lp_chains *chains)
{
    while (chains->count > 0)
        lope_spring_destroy(chains->springs[--chains->count]);
}

lope_status lp_chains_update(const lp_chains *chains, lp_place place, double dt, lope_pose *pose)
{
    lope_spring_input input;
    lope_spring_input_init(&input, sizeof input);
    input.position = place.position;
    input.heading = wrap_turns(place.heading);
    for (int32_t i = 0; i < chains->count; i++)
        LP_TRY(lope_spring_update(chains->springs[i], &input, (float)dt, pose));
    return LOPE_OK;
}
