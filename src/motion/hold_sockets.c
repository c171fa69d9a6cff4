/* Makes a holder: where a body's surface is, and so where things hang on it. */
#include "base/error.h"
#include "motion/hold.h"

static bool is_head(const lope_rig *rig, int32_t joint)
{
    return lp_skeleton_within(rig->skeleton, joint, rig->head);
}

static bool is_below_head(const lope_rig *rig, int32_t joint)
{
    return !is_head(rig, joint) &&
           !lp_skeleton_within(rig->skeleton, joint, rig->arms[LEFT].upper) &&
           !lp_skeleton_within(rig->skeleton, joint, rig->arms[RIGHT].upper);
}

/* Goes out from `inside` along a unit direction, as far as any flesh within `radius` of that line,
 * or by `guess` if there is none. */
static vec3 surface(const lope_rig *rig, bool (*counts)(const lope_rig *, int32_t), vec3 inside,
                    vec3 direction, float radius, float guess)
{
    float furthest = 0;
    /* A coarse mesh may have no vertex near the line, so the search widens. */
    for (int32_t widening = 1; widening <= 4 && furthest < 0.5f * guess; widening *= 2) {
        for (int32_t i = 0; i < rig->flesh_count; i++) {
            const vec3 p = v3_sub(rig->flesh[i].position, inside);
            if (v3_length(v3_reject(p, direction)) < radius * (float)widening &&
                counts(rig, rig->flesh[i].joint))
                furthest = maxf(furthest, v3_dot(p, direction));
        }
    }
    return v3_madd(inside, direction, furthest > 0 ? furthest : guess);
}

static vec3 shoulder_or_chest(const lope_rig *rig, int32_t side)
{
    const int32_t upper = rig->arms[side].upper;
    return rig_rest_position(rig, upper == LOPE_NONE ? rig->chest : upper);
}

static void measure_trunk(lope_holder *holder)
{
    const lope_rig *const rig = holder->rig;
    const vec3 neck = v3_lerp(shoulder_or_chest(rig, LEFT), shoulder_or_chest(rig, RIGHT), 0.5f);
    const vec3 pelvis = v3_lerp(rig_rest_position(rig, rig->legs[LEFT].upper),
                                rig_rest_position(rig, rig->legs[RIGHT].upper), 0.5f);
    const vec3 ribs = v3_lerp(neck, pelvis, 0.25f), belt = v3_lerp(pelvis, neck, 0.1f);
    const float trunk = v3_distance(neck, pelvis), radius = 0.2f * trunk;
    holder->breast = surface(rig, is_below_head, ribs, v3(0, 0, 1), radius, 0.25f * trunk);
    holder->breast.y = neck.y;
    holder->sockets[LOPE_SOCKET_BACK] = (lp_socket){
        rig->chest, surface(rig, is_below_head, ribs, v3(0, 0, -1), radius, 0.25f * trunk),
        quat_identity()};
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const vec3 out = v3(side_sign(side), 0, 0);
        holder->sockets[LOPE_SOCKET_LEFT_HIP + side] =
            (lp_socket){rig->hips, surface(rig, is_below_head, belt, out, radius, 0.35f * trunk),
                        quat_identity()};
    }
    const int32_t head = rig->head == LOPE_NONE ? rig->chest : rig->head;
    holder->sockets[LOPE_SOCKET_HEAD] = (lp_socket){
        head,
        surface(rig, is_head, rig_rest_position(rig, head), v3(0, 1, 0), 3 * radius, 0.4f * trunk),
        quat_identity()};
}

static void measure_arms(lope_holder *holder)
{
    const lope_rig *const rig = holder->rig;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const lp_limb *const arm = &rig->arms[side];
        if (arm->upper == LOPE_NONE) {
            holder->sockets[side] = holder->sockets[LOPE_SOCKET_LEFT_HIP + side];
            holder->sockets[side].joint = rig->chest;
            continue;
        }
        lp_hold_measure_hand(holder, side);
        const vec3 fist = holder->sockets[side].position;
        const vec3 elbow = arm->lower == LOPE_NONE ? fist : rig_rest_position(rig, arm->lower);
        holder->reach = maxf(holder->reach, v3_distance(rig_rest_position(rig, arm->upper), elbow) +
                                                v3_distance(elbow, fist));
    }
    if (holder->reach == 0)
        holder->reach = 0.67f * rig->hip_height;
}

lope_status lope_holder_create(const lope_rig *rig, const lope_allocator *allocator,
                               lope_holder **holder, lope_error *error)
{
    *holder = NULL;
    if (!rig)
        return LP_BAD_ARGUMENT(error, "a holder needs a rig");
    LP_TRY(lp_rig_require_biped(rig, "a holder", error));
    lope_holder *const made = lp_owner_create(allocator, sizeof *made);
    if (!made)
        return LP_NO_MEMORY(error);
    made->rig = rig;
    lp_matrix_invert(&rig->to_character, &made->to_model);
    measure_trunk(made);
    measure_arms(made);
    const lope_status status = made->arena.failed ? LP_NO_MEMORY(error) : LOPE_OK;
    *holder = lp_owner_keep(made, status);
    return status;
}

void lope_holder_destroy(lope_holder *holder)
{
    lp_owner_destroy(holder);
}

float lope_holder_reach(const lope_holder *holder)
{
    return holder->reach;
}

lp_socket lp_hold_posed_socket(const lope_holder *holder, const lope_pose *pose, int32_t socket)
{
    const lp_socket *const rest = &holder->sockets[socket];
    const lp_carrier bone = lp_reach_carrier(holder->rig, pose, rest->joint);
    return (lp_socket){rest->joint, matrix_point(&bone.move, rest->position),
                       quat_mul(bone.turn, rest->rotation)};
}

lope_matrix lp_hold_to_model(const lope_holder *holder, vec3 position, quat rotation)
{
    const lope_matrix placed =
        lp_matrix_compose(&(lope_transform){position, quat_unit(rotation), v3(1, 1, 1)});
    return lp_matrix_mul(&holder->to_model, &placed);
}

lope_status lope_holder_socket(const lope_holder *holder, const lope_pose *pose, lope_socket socket,
                               lope_matrix *matrix)
{
    if (pose->skeleton != holder->rig->skeleton || (uint32_t)socket >= SOCKET_COUNT)
        return LOPE_ERROR_ARGUMENT;
    const lp_socket posed = lp_hold_posed_socket(holder, pose, (int32_t)socket);
    *matrix = lp_hold_to_model(holder, posed.position, posed.rotation);
    return LOPE_OK;
}
