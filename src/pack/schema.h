/* The names under which a pack stores enums and the members of structs. Reading and writing share
 * them. They are released: add to them, and never change one. */
#ifndef LP_PACK_SCHEMA_H
#define LP_PACK_SCHEMA_H

#include <lope/pack.h>

#include "pack/chunk.h"

enum {
    MOST_FRAMES = 1 << 23,
    MOST_LEVEL_BITS = 24,
    MOST_INFLUENCES = 1024,
};

typedef enum lp_member_type {
    MEMBER_FLOATS,
    MEMBER_DOUBLE,
    MEMBER_INTEGER, /* LOPE_NONE or more. */
    MEMBER_FLAG,
    MEMBER_WORD,
    MEMBER_TEXT,
    MEMBER_AMOUNT,
} lp_member_type;

/* A list of these ends with one that has no name. */
typedef struct lp_member {
    const char *name;
    lp_member_type type;
    size_t offset, size;
    const char *const *words;
} lp_member;

extern const lp_member lp_graph_members[], lp_parameter_members[], lp_layer_members[],
    lp_state_members[], lp_motion_members[], lp_transition_members[], lp_condition_members[],
    lp_amount_members[], lp_role_members[], lp_rig_members[], lp_gait_members[],
    lp_action_members[], lp_profile_members[], lp_material_members[];

/* Each is indexed by its enum, and ends in NULL. */
extern const char *const lp_pack_paths[], *const lp_pack_interpolations[],
                                              *const lp_pack_root_motions[];

/* What a material's record may leave out. */
extern const lope_material lp_plain_material;

/* Leaves as they are the members that the record lacks. Text goes in the scratch arena. */
void lp_members_read(const lp_chunk *record, const lp_member *members, void *object);

#endif
