/* Compares a clip's last pose with its first, once its travel is taken out. */
#include "anim/joints.h"
#include "io/check/checker.h"

/* A clip whose ends are nearer than this share of hip height was meant to loop. */
static const float LOOP_GAP = 0.02f;

/* The samples that matter: the first two and the last two. */
enum {
    FIRST,
    SECOND,
    NEXT_TO_LAST,
    LAST,
    END_COUNT
};

typedef struct body_frame {
    vec3 origin; /* On the ground below the hips. */
    float yaw;
} body_frame;

static body_frame frame_of(const lp_checker *checker)
{
    const vec3 at = checker->pelvis;
    /* An animal's length tells its heading better than its width does. */
    const int32_t other = checker->check->foot_count - 1;
    const vec3 across = v3_sub(matrix_origin(&checker->model[checker->soles[0].top]),
                               matrix_origin(&checker->model[checker->soles[other].top]));
    double ground = 0;
    lp_terrain_height(checker->terrain, at.x, at.y, at.z, &ground, NULL);
    return (body_frame){v3(at.x, (float)ground, at.z), arc_tangent(across.x, across.z)};
}

/* A root that stays behind while the hips travel is no part of the body. */
static bool is_body(const lp_checker *checker, int32_t joint)
{
    const lope_rig *rig = checker->rig;
    bool within = lp_skeleton_within(rig->skeleton, joint,
                                     rig->animal.leg_count > 0 ? rig->animal.body : rig->hips);
    for (const lp_sole_points *sole = checker->soles;
         sole < checker->soles + checker->check->foot_count; sole++)
        within = within ||
                 (sole->foot != LOPE_NONE && lp_skeleton_within(rig->skeleton, joint, sole->foot));
    return within && rig->bones[joint];
}

static void compare_ends(const lp_checker *checker, vec3 (*places)[END_COUNT], body_frame first,
                         body_frame last)
{
    lp_check *check = checker->check;
    const float turned = wrap_angle(last.yaw - first.yaw);
    /* Hips that turn a little in a clip made in place are a fault, not a change of heading. */
    if (check->travel != TRAVEL_IN_CLIP && fabsf(turned) < 10 * LP_DEGREE)
        last = first;
    const sine_cosine back = sin_cos(first.yaw - last.yaw);
    const float per_frame = check->frame / check->step;
    for (int32_t joint = 0; joint < checker->rig->skeleton->joint_count; joint++) {
        const vec3 *at = places[joint];
        if (!is_body(checker, joint))
            continue;
        const vec3 end = v3_add(first.origin, v3_yaw(v3_sub(at[LAST], last.origin), back));
        const vec3 arriving = v3_yaw(v3_sub(at[LAST], at[NEXT_TO_LAST]), back);
        const float gap = v3_distance(end, at[FIRST]) / checker->size;
        const float kick = v3_distance(arriving, v3_sub(at[SECOND], at[FIRST])) / checker->size;
        if (!(gap <= check->figures[FIGURE_SEAM].value))
            check->seam_joint = joint;
        figure_raise(&check->figures[FIGURE_SEAM], gap, NAN);
        figure_raise(&check->figures[FIGURE_SEAM_KICK], kick * squared(per_frame), NAN);
    }
    check->loops = check->figures[FIGURE_SEAM].value <= LOOP_GAP;
}

lope_status lp_check_seam(lp_checker *checker, lope_error *error)
{
    lp_check *check = checker->check;
    const int32_t joint_count = checker->rig->skeleton->joint_count;
    const int32_t samples[END_COUNT] = {0, 1, check->step_count - 1, check->step_count};
    body_frame frames[END_COUNT];
    vec3(*places)[END_COUNT] = lp_arena_array(&check->arena, joint_count, sizeof *places);
    if (!places)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < END_COUNT; i++) {
        LP_TRY(lp_checker_pose(checker, samples[i], error));
        frames[i] = frame_of(checker);
        for (int32_t joint = 0; joint < joint_count; joint++)
            places[joint][i] = matrix_origin(&checker->model[joint]);
    }
    compare_ends(checker, places, frames[FIRST], frames[LAST]);
    return LOPE_OK;
}
