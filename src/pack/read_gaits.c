/* What the gaits need: rigs, tunings, moves and horse profiles. */
#include "anim/layout.h"
#include "motion/horse/profile.h"
#include "pack/pack.h"

_Static_assert(sizeof(lope_curve_key) == 2 * sizeof(float), "it is read as two floats");

static const bool *read_bones(const lp_chunk *record, int32_t joint_count, lp_arena *arena)
{
    const int32_t count = lp_chunk_integer_count(record, "bones");
    const int32_t *const listed =
        lp_chunk_integers(record, "bones", count, 0, joint_count - 1, record->reader->scratch);
    bool *const bones = LP_NEW(arena, bool, joint_count);
    for (int32_t i = 0; listed && bones && i < count; i++)
        bones[listed[i]] = true;
    return bones;
}

/* Every role is settled, so a later release finds the same ones; only the measuring is redone. */
void lp_pack_read_rig(lope_pack *pack, const lp_chunk *record, lp_pack_item *item)
{
    lp_arena *const arena = pack->for_tools ? &pack->arena : record->reader->scratch;
    const int32_t joint_count = pack->skeleton->joint_count;
    lope_rig_def def;
    lope_rig_def_init(&def, sizeof def);
    def.allocator = &pack->allocator;
    def.skeleton = pack->skeleton;
    lp_members_read(record, lp_rig_members, &def);
    def.bones = read_bones(record, joint_count, arena);
    def.point_count = lp_chunk_float_count(record, "points", 3);
    def.points =
        (const vec3 *)lp_chunk_floats(record, "points", 3 * (int64_t)def.point_count, arena);
    def.point_joints =
        lp_chunk_integers(record, "point_joints", def.point_count, 0, joint_count - 1, arena);
    def.choice_count = lp_chunk_count(record, "role");
    lope_role_choice *const choices = LP_NEW(arena, lope_role_choice, def.choice_count);
    for (lp_chunk role = chunk_list(record, "role"); lp_chunk_next(&role);)
        lp_members_read(&role, lp_role_members, &choices[role.index]);
    def.choices = choices;
    lope_rig *rig = NULL;
    if (lp_chunk_ok(record))
        lp_chunk_adopt(record, lope_rig_create(&def, &rig, record->reader->error));
    item->thing = rig;
    item->found = pack->for_tools ? LP_COPY(arena, lope_rig_def, &def, 1) : NULL;
}

void lp_pack_read_tuning(lope_pack *pack, const lp_chunk *record, lp_pack_item *item)
{
    const lp_chunk values = lp_chunk_find(record, "values");
    lope_tuning *tuning = NULL;
    if (lp_chunk_ok(record))
        lp_chunk_adopt(record,
                       lope_tuning_create(&pack->allocator, &tuning, record->reader->error));
    for (int32_t i = 0; i < lope_tuning_parameter_count() && lp_chunk_ok(record); i++) {
        const lope_parameter *const about = lope_tuning_parameter(i);
        const float value = lp_chunk_float(&values, about->name, about->usual);
        if (lope_tuning_set(tuning, i, value) != LOPE_OK)
            lp_chunk_fault(&values, "%s is %g, and must be from %g to %g", about->name,
                           (double)value, (double)about->low, (double)about->high);
    }
    item->thing = tuning;
}

static const lope_curve *read_curves(const lp_chunk *record, int32_t *count)
{
    lp_arena *const scratch = record->reader->scratch;
    *count = lp_chunk_count(record, "curve");
    lope_curve *const curves = LP_NEW(scratch, lope_curve, *count);
    for (lp_chunk part = chunk_list(record, "curve"); lp_chunk_next(&part);) {
        lope_curve *const curve = &curves[part.index];
        curve->channel = lp_chunk_text(&part, "channel", scratch);
        curve->key_count = lp_chunk_float_count(&part, "keys", 2);
        curve->keys = (const lope_curve_key *)lp_chunk_floats(
            &part, "keys", 2 * (int64_t)curve->key_count, scratch);
    }
    return curves;
}

static void read_gait(const lp_chunk *record, lope_moves *moves)
{
    lope_gait_def def;
    lope_gait_def_init(&def, sizeof def);
    lp_members_read(record, lp_gait_members, &def);
    def.leg_count = lp_chunk_float_count(record, "touchdowns", 1);
    def.touchdowns = lp_chunk_floats(record, "touchdowns", def.leg_count, record->reader->scratch);
    def.curves = read_curves(record, &def.curve_count);
    if (lp_chunk_ok(record))
        lp_chunk_adopt(record, lope_moves_add_gait(moves, &def, record->reader->error));
}

static void read_action(const lp_chunk *record, lope_moves *moves)
{
    lope_action_def def;
    lope_action_def_init(&def, sizeof def);
    lp_members_read(record, lp_action_members, &def);
    def.curves = read_curves(record, &def.curve_count);
    if (lp_chunk_ok(record))
        lp_chunk_adopt(record, lope_moves_add_action(moves, &def, record->reader->error));
}

void lp_pack_read_moves(lope_pack *pack, const lp_chunk *record, lp_pack_item *item)
{
    lope_moves *moves = NULL;
    if (lp_chunk_ok(record))
        lp_chunk_adopt(record, lope_moves_create(&pack->allocator, &moves, record->reader->error));
    for (lp_chunk gait = chunk_list(record, "gait"); lp_chunk_next(&gait);)
        read_gait(&gait, moves);
    for (lp_chunk action = chunk_list(record, "action"); lp_chunk_next(&action);)
        read_action(&action, moves);
    item->thing = moves;
}

void lp_pack_read_profile(lope_pack *pack, const lp_chunk *record, lp_pack_item *item)
{
    lope_horse_profile stored;
    lope_horse_profile_init(&stored, sizeof stored);
    lp_members_read(record, lp_profile_members, &stored);
    lope_horse_profile *const profile = LP_NEW(&pack->arena, lope_horse_profile, 1);
    if (lp_chunk_ok(record))
        lp_chunk_adopt(record, lp_horse_profile_read(&stored, profile, record->reader->error));
    item->thing = profile;
}
