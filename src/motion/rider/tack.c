#include "motion/rider/tack.h"

#include "motion/reach.h"

enum {
    CARRIER_BACK = TACK_MOVED,
    CARRIER_HEAD,
    CARRIER_OTHER
};

static const char *const names[TACK_COUNT] = {
    "stirrup_leather.L", "stirrup_leather.R", "stirrup.L", "stirrup.R", "rein.L", "rein.R",
    "rein_slack.L",      "rein_slack.R",      "bit.L",     "bit.R",     "saddle"};

static bool is_named(const lope_rig *rig, int32_t joint, int32_t piece)
{
    const char *const name = lope_skeleton_name(rig->skeleton, joint);
    return name && rig->bones[joint] && strcmp(name, names[piece]) == 0;
}

int32_t lp_tack_find(const lope_rig *rig, int32_t piece)
{
    for (int32_t joint = 0; joint < rig->skeleton->joint_count; joint++)
        if (is_named(rig, joint, piece))
            return joint;
    return LOPE_NONE;
}

bool lp_tack_is_loose(const lope_rig *rig, int32_t joint)
{
    for (int32_t piece = 0; piece < TACK_MOVED; piece++)
        if (is_named(rig, joint, piece))
            return true;
    return false;
}

static int32_t carrier_of(const lope_rig *rig, const int32_t joints[TACK_COUNT], int32_t parent)
{
    if (parent == joints[TACK_SADDLE] && rig->skeleton->parents[parent] == rig->animal.saddle_joint)
        return CARRIER_BACK;
    for (int32_t piece = 0; piece < TACK_MOVED; piece++)
        if (joints[piece] == parent)
            return piece;
    if (parent == rig->animal.saddle_joint)
        return CARRIER_BACK;
    return parent == rig->head ? CARRIER_HEAD : CARRIER_OTHER;
}

static lp_tack_joint bind_piece(const lope_rig *rig, const int32_t joints[TACK_COUNT],
                                int32_t piece)
{
    const int32_t joint = joints[piece], parent = rig->skeleton->parents[joint];
    const quat turning = lp_matrix_turning(&rig->rest[parent]);
    lp_tack_joint bound = {.piece = piece,
                           .joint = joint,
                           .parent = parent,
                           .carrier = carrier_of(rig, joints, parent),
                           .into_parent = quat_inverse(turning),
                           .at_rest =
                               quat_mul(turning, block_get_rotation(rig->skeleton->rest, joint))};
    lp_matrix_invert(&rig->rest[parent], &bound.parent_inverse);
    return bound;
}

void lp_tack_bind(const lope_rig *rig, lp_tack *tack)
{
    int32_t joints[TACK_COUNT];
    for (int32_t piece = 0; piece < TACK_COUNT; piece++)
        joints[piece] = lp_tack_find(rig, piece);
    *tack = (lp_tack){0};
    for (int32_t i = 0; i < rig->skeleton->joint_count; i++) {
        const int32_t joint = rig->skeleton->order[i].joint;
        for (int32_t piece = 0; piece < TACK_MOVED; piece++) {
            if (joints[piece] != joint || rig->skeleton->parents[joint] == LOPE_NONE)
                continue;
            tack->rest[piece] = rig_rest_position(rig, joint);
            tack->joints[tack->count++] = bind_piece(rig, joints, piece);
        }
    }
}

/* Reading the pose is slow, so it is kept for tack that hangs from an unusual joint. */
static lp_rigid_move move_in_pose(const lope_rig *rig, const lope_pose *pose, int32_t joint)
{
    const lp_carrier carrier = lp_reach_carrier(rig, pose, joint);
    return (lp_rigid_move){carrier.turn, v3(0, 0, 0), matrix_origin(&carrier.move)};
}

void lp_tack_apply(const lope_rig *rig, const lp_tack *tack, const lp_mount *mount,
                   const lp_bearing bearings[TACK_MOVED], lope_pose *pose)
{
    for (const lp_tack_joint *j = tack->joints; j < tack->joints + tack->count; j++) {
        lp_rigid_move other;
        const lp_rigid_move *above = j->carrier == CARRIER_HEAD   ? &mount->head
                                     : j->carrier == CARRIER_BACK ? &mount->back
                                                                  : &other;
        if (j->carrier == CARRIER_OTHER)
            other = move_in_pose(rig, pose, j->parent);
        else if (j->carrier < TACK_MOVED)
            other = (lp_rigid_move){bearings[j->carrier].turn, tack->rest[j->carrier],
                                    bearings[j->carrier].position};
        const lp_bearing *const own = &bearings[j->piece];
        block_set_rotation(pose->blocks, j->joint,
                           quat_mul(quat_mul(j->into_parent, quat_inverse(above->turn)),
                                    quat_mul(own->turn, j->at_rest)));
        block_set_vec3(pose->blocks, j->joint, ROW_TRANSLATION,
                       matrix_point(&j->parent_inverse, uncarried(above, own->position)));
    }
}
