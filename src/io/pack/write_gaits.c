/* Rigs, tunings, moves and horse profiles. Every value is written, usual or not, so that a pack
 * moves the same if a later release's usual values differ. */
#include "io/pack/packer.h"
#include "io/rigging.h"
#include "motion/horse/moves.h"

lope_status lp_pack_put_rig(lp_packer *packer, const lope_rig *rig, lope_error *error)
{
    lp_writer *const out = &packer->out;
    const int32_t joint_count = lope_skeleton_joint_count(rig->skeleton);
    const lope_rig_def *const packed = lp_pack_rig_of(packer->asset);
    lope_rig_def def;
    if (packed)
        def = *packed;
    else
        LP_TRY(lp_asset_rig_evidence(packer->asset, &packer->arena, &def, error));
    lope_role_choice choices[MOST_ROLES];
    lp_rig_settle(rig, choices, &def);
    def.forward = rig->forward;
    def.unit = rig->unit;
    int32_t *const bones = LP_NEW(&packer->arena, int32_t, joint_count), bone_count = 0;
    for (int32_t joint = 0; bones && joint < joint_count; joint++)
        if (rig->bones[joint])
            bones[bone_count++] = joint;

    const size_t begun = lp_put_begin(out, "rig");
    lp_put_members(out, lp_rig_members, &def, NULL);
    for (int32_t i = 0; i < def.choice_count; i++) {
        const size_t role = lp_put_begin(out, "role");
        lp_put_members(out, lp_role_members, &choices[i], NULL);
        lp_put_end(out, role);
    }
    lp_put_integers(out, "bones", bones, bone_count);
    lp_put_floats(out, "points", def.points, 3 * (int64_t)def.point_count);
    lp_put_integers(out, "point_joints", def.point_joints, def.point_count);
    lp_put_end(out, begun);
    return LOPE_OK;
}

static void put_tuning(lp_writer *out, const lope_tuning *tuning)
{
    const size_t begun = lp_put_begin(out, "values");
    for (int32_t i = 0; i < lope_tuning_parameter_count(); i++)
        lp_put_float(out, lope_tuning_parameter(i)->name, lope_tuning_get(tuning, i));
    lp_put_end(out, begun);
}

static void put_curves(lp_writer *out, const lope_curve *curves, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const size_t begun = lp_put_begin(out, "curve");
        lp_put_text(out, "channel", curves[i].channel);
        lp_put_floats(out, "keys", curves[i].keys, 2 * (int64_t)curves[i].key_count);
        lp_put_end(out, begun);
    }
}

static void put_moves(lp_writer *out, const lope_moves *moves)
{
    for (int32_t i = 0; i < moves->gait_count; i++) {
        const lope_gait_def *const gait = &moves->gaits[i]->def;
        const size_t begun = lp_put_begin(out, "gait");
        lp_put_members(out, lp_gait_members, gait, NULL);
        lp_put_floats(out, "touchdowns", gait->touchdowns, gait->leg_count);
        put_curves(out, gait->curves, gait->curve_count);
        lp_put_end(out, begun);
    }
    for (int32_t i = 0; i < moves->action_count; i++) {
        const lope_action_def *const action = &moves->actions[i]->def;
        const size_t begun = lp_put_begin(out, "action");
        lp_put_members(out, lp_action_members, action, NULL);
        put_curves(out, action->curves, action->curve_count);
        lp_put_end(out, begun);
    }
}

void lp_pack_put_extra(lp_packer *packer, const lp_pack_extra *extra)
{
    lp_writer *const out = &packer->out;
    const bool tuning = extra->kind == LOPE_PACK_TUNING, moves = extra->kind == LOPE_PACK_MOVES;
    const size_t begun = lp_put_named(out,
                                      tuning  ? "tuning"
                                      : moves ? "moves"
                                              : "horse_profile",
                                      extra->name);
    if (tuning)
        put_tuning(out, extra->thing);
    else if (moves)
        put_moves(out, extra->thing);
    else
        lp_put_members(out, lp_profile_members, extra->thing, NULL);
    lp_put_end(out, begun);
}
