#include "pack/schema.h"

#include <string.h>

const char *const lp_pack_paths[] = {"translation", "rotation", "scale", "morph", NULL};
const char *const lp_pack_interpolations[] = {"linear", "step", "cubic", NULL};
const char *const lp_pack_root_motions[] = {"travel", "travel_and_yaw", NULL};

static const char *const types[] = {"float", "int", "bool", "trigger", NULL};
static const char *const motions[] = {"clip",
                                      "1d",
                                      "simple_directional",
                                      "freeform_directional",
                                      "freeform_cartesian",
                                      "direct",
                                      "biped",
                                      "horse",
                                      NULL};
static const char *const wraps[] = {"clamp", "loop", "ping_pong", NULL};
static const char *const transitions[] = {"from", "any", "entry", NULL};
static const char *const interruptions[] = {
    "none", "source", "target", "source_then_target", "target_then_source", NULL};
static const char *const comparisons[] = {"==", "!=", ">", "<", ">=", "<=", NULL};
static const char *const parts[] = {"hips", "chest",     "head",    "thigh", "shin",  "foot",
                                    "toe",  "upper_arm", "forearm", "hand",  "blade", "spine",
                                    "neck", "tail",      "mane",    "ear",   NULL};
static const char *const sides[] = {"centre", "left", "right", NULL};
static const char *const species_words[] = {"unknown", "other", "horse", NULL};
static const char *const texture_wraps[] = {"repeat", "clamp", "mirror", NULL};

const lope_material lp_plain_material = {.colour = {1, 1, 1, 1}, .metallic = 1, .roughness = 1};

/* A member is stored under the name that it has in OWNER, the public struct of the moment. */
#define NAMED(name, member, type, words)                                                           \
    {                                                                                              \
        name, MEMBER_##type, offsetof(OWNER, member), sizeof(((OWNER *)0)->member), words          \
    }
#define M(member, type) NAMED(#member, member, type, NULL)
#define WORD(member, words) NAMED(#member, member, WORD, words)

#define OWNER lope_graph_def
const lp_member lp_graph_members[] = {
    M(name, TEXT), M(root_joint, INTEGER), WORD(root_motion, lp_pack_root_motions), {0}};
#undef OWNER

#define OWNER lope_graph_parameter_def
const lp_member lp_parameter_members[] = {M(name, TEXT), M(value, DOUBLE), WORD(type, types), {0}};
#undef OWNER

#define OWNER lope_amount
const lp_member lp_amount_members[] = {M(scale, FLOATS), M(parameter, INTEGER), {0}};
#undef OWNER

#define OWNER lope_graph_layer_def
const lp_member lp_layer_members[] = {M(name, TEXT),        M(weight, AMOUNT), M(sync, INTEGER),
                                      M(sync_timing, FLAG), M(additive, FLAG), {0}};
#undef OWNER

#define OWNER lope_graph_state_def
const lp_member lp_state_members[] = {M(name, TEXT),
                                      M(layer, INTEGER),
                                      M(parent, INTEGER),
                                      M(speed, AMOUNT),
                                      M(cycle_offset, AMOUNT),
                                      M(mirror, AMOUNT),
                                      M(time_parameter, INTEGER),
                                      M(group, FLAG),
                                      M(keep, FLAG),
                                      {0}};
#undef OWNER

#define OWNER lope_graph_motion_def
const lp_member lp_motion_members[] = {M(gait, TEXT),
                                       M(action, TEXT),
                                       WORD(kind, motions),
                                       M(parent, INTEGER),
                                       M(state, INTEGER),
                                       M(layer, INTEGER),
                                       WORD(wrap, wraps),
                                       M(reference_time, FLOATS),
                                       M(x_parameter, INTEGER),
                                       M(y_parameter, INTEGER),
                                       M(x, FLOATS),
                                       M(y, FLOATS),
                                       M(weight, AMOUNT),
                                       M(time_scale, FLOATS),
                                       M(cycle_offset, FLOATS),
                                       M(speed, AMOUNT),
                                       M(strafe, AMOUNT),
                                       M(turn_rate, AMOUNT),
                                       M(strength, AMOUNT),
                                       M(distance, AMOUNT),
                                       M(mirror, FLAG),
                                       M(normalise, FLAG),
                                       {0}};
#undef OWNER

#define OWNER lope_graph_transition_def
const lp_member lp_transition_members[] = {WORD(kind, transitions),
                                           M(layer, INTEGER),
                                           M(from, INTEGER),
                                           M(to, INTEGER),
                                           M(exit_time, FLOATS),
                                           M(duration, FLOATS),
                                           M(offset, FLOATS),
                                           WORD(interruption, interruptions),
                                           M(relative, FLAG),
                                           M(ordered, FLAG),
                                           M(to_self, FLAG),
                                           M(inertial, FLAG),
                                           {0}};
#undef OWNER

#define OWNER lope_condition
const lp_member lp_condition_members[] = {
    M(parameter, INTEGER), WORD(comparison, comparisons), M(value, DOUBLE), {0}};
#undef OWNER

#define OWNER lope_role_choice
const lp_member lp_role_members[] = {NAMED("part", role.part, WORD, parts),
                                     NAMED("side", role.side, WORD, sides),
                                     NAMED("index", role.index, INTEGER, NULL),
                                     M(joint, INTEGER),
                                     {0}};
#undef OWNER

#define OWNER lope_rig_def
const lp_member lp_rig_members[] = {
    M(forward, FLOATS), M(unit, FLOATS), M(leg_count, INTEGER), WORD(species, species_words), {0}};
#undef OWNER

#define OWNER lope_gait_def
const lp_member lp_gait_members[] = {M(name, TEXT),
                                     M(speed, FLOATS),
                                     M(stride_time, FLOATS),
                                     M(duty, FLOATS),
                                     M(quickening, FLOATS),
                                     M(front_lift, FLOATS),
                                     M(hind_lift, FLOATS),
                                     M(sink, FLOATS),
                                     M(flourish, FLOATS),
                                     M(leads, FLAG),
                                     {0}};
#undef OWNER

#define OWNER lope_action_def
const lp_member lp_action_members[] = {M(name, TEXT), M(halts, FLAG), {0}};
#undef OWNER

#define OWNER lope_horse_profile
const lp_member lp_profile_members[] = {M(stride, FLOATS),        M(knee_action, FLOATS),
                                        M(bob, FLOATS),           M(nod, FLOATS),
                                        M(head_carriage, FLOATS), M(tail_carriage, FLOATS),
                                        M(hip_height, FLOATS),    M(stockiness, FLOATS),
                                        M(neck_length, FLOATS),   M(head_length, FLOATS),
                                        M(mane_length, FLOATS),   M(tail_length, FLOATS),
                                        M(coat, FLOATS),          M(points, FLOATS),
                                        M(hair, FLOATS),          M(dapples, FLOATS),
                                        M(dorsal_stripe, FLOATS), M(blaze, FLOATS),
                                        M(socks, FLOATS),         M(leather, FLOATS),
                                        M(cloth, FLOATS),         {0}};
#undef OWNER

#define OWNER lope_material
const lp_member lp_material_members[] = {M(colour, FLOATS),
                                         M(metallic, FLOATS),
                                         M(roughness, FLOATS),
                                         M(alpha_cutoff, FLOATS),
                                         WORD(wrap_u, texture_wraps),
                                         WORD(wrap_v, texture_wraps),
                                         M(nearest, FLAG),
                                         M(blended, FLAG),
                                         M(unlit, FLAG),
                                         M(double_sided, FLAG),
                                         {0}};
#undef OWNER

_Static_assert(sizeof(lope_wrap) == sizeof(int32_t), "enums are read and written as int32_t");

static void read_member(const lp_chunk *record, const lp_member *member, void *value)
{
    const char *const name = member->name;
    const lp_chunk chunk = lp_chunk_find(record, name);
    if (!chunk.data)
        return;
    switch (member->type) {
    case MEMBER_FLOATS: {
        const float *const floats = lp_chunk_floats(
            record, name, (int64_t)(member->size / sizeof *floats), record->reader->scratch);
        if (floats)
            memcpy(value, floats, member->size);
        break;
    }
    case MEMBER_DOUBLE:
        *(double *)value = lp_chunk_double(record, name, 0);
        break;
    case MEMBER_INTEGER:
        *(int32_t *)value = lp_chunk_integer(record, name, LOPE_NONE, INT32_MAX, 0);
        break;
    case MEMBER_FLAG:
        *(bool *)value = lp_chunk_integer(record, name, 0, 1, 0);
        break;
    case MEMBER_WORD:
        memcpy(value, &(int32_t){lp_chunk_word(record, name, member->words, 0)}, sizeof(int32_t));
        break;
    case MEMBER_TEXT:
        *(const char **)value = lp_chunk_text(record, name, record->reader->scratch);
        break;
    case MEMBER_AMOUNT:
        lp_members_read(&chunk, lp_amount_members, value);
        break;
    }
}

void lp_members_read(const lp_chunk *record, const lp_member *members, void *object)
{
    for (const lp_member *member = members; member->name; member++)
        read_member(record, member, (char *)object + member->offset);
}
