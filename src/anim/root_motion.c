/* Root motion is a rigid move along the ground. The pose keeps whatever is left. */
#include "anim/clip.h"
#include "anim/joints.h"
#include "anim/playback.h"
#include "base/error.h"

/* Turns about +Y, then shifts. In doubles, since loops are composed many times over. */
typedef struct ground_move {
    double x, z;
    double half_sin, half_cos;
} ground_move;

static const ground_move no_move = {0, 0, 0, 1};

/* b, then a. */
static ground_move compose(ground_move a, ground_move b)
{
    const double s = 2 * a.half_sin * a.half_cos, c = 1 - 2 * a.half_sin * a.half_sin;
    return (ground_move){a.x + c * b.x + s * b.z, a.z + c * b.z - s * b.x,
                         a.half_sin * b.half_cos + a.half_cos * b.half_sin,
                         a.half_cos * b.half_cos - a.half_sin * b.half_sin};
}

static ground_move invert(ground_move move)
{
    return compose((ground_move){0, 0, -move.half_sin, move.half_cos},
                   (ground_move){-move.x, -move.z, 0, 1});
}

static ground_move repeat(ground_move move, int64_t times)
{
    ground_move result = no_move;
    move = times < 0 ? invert(move) : move;
    for (times = times < 0 ? -times : times; times > 0; times /= 2) {
        result = times % 2 ? compose(result, move) : result;
        move = compose(move, move);
    }
    return result;
}

static lope_transform to_transform(ground_move move)
{
    return (lope_transform){{(float)move.x, 0, (float)move.z},
                            {0, (float)move.half_sin, 0, (float)move.half_cos},
                            {1, 1, 1}};
}

static lope_transform local_at(const lp_root *root, float seconds)
{
    lope_transform local = root->start;
    float value[4];
    if (root->translation) {
        lp_track_evaluate(root->translation, seconds, value);
        local.translation = v3_load(value);
    }
    if (root->rotation) {
        lp_track_evaluate(root->rotation, seconds, value);
        local.rotation = quat_load(value);
    }
    return local;
}

/* What carries the joint's place on the ground from time 0 to `seconds`. */
static ground_move move_at(const lp_root *root, float seconds)
{
    const lope_transform local = local_at(root, seconds);
    const vec3 start = matrix_point(&root->parent, root->start.translation),
               now = matrix_point(&root->parent, local.translation);
    ground_move move = {(double)now.x, (double)now.z, 0, 1};
    if (root->mode == LOPE_ROOT_TRAVEL_AND_YAW) {
        const quat turn = quat_mul(local.rotation, quat_inverse(root->start.rotation));
        const double y = (double)quat_rotate(root->parent_rotation, quat_vector(turn)).y,
                     w = (double)turn.w;
        const double length = sqrt(y * y + w * w);
        if (length > 1e-6) {
            move.half_sin = y / length;
            move.half_cos = w / length;
        }
    }
    return compose(move, (ground_move){(double)-start.x, (double)-start.z, 0, 1});
}

lope_status lp_root_bind(lope_clip *clip, int32_t joint, lope_root_motion mode, lope_error *error)
{
    const lope_skeleton *const skeleton = clip->skeleton;
    lp_root *const root = &clip->root;
    *root = (lp_root){.joint = joint, .mode = mode};
    if (joint == LOPE_NONE)
        return LOPE_OK;
    if (!skeleton_has_joint(skeleton, joint) || (uint32_t)mode > LOPE_ROOT_TRAVEL_AND_YAW)
        return LP_BAD_ARGUMENT(error, "root_joint %d or root_motion %d does not exist", joint,
                               (int)mode);
    root->parent = lp_joint_matrix(skeleton, skeleton->rest, skeleton->parents[joint], LOPE_NONE);
    if (!lp_matrix_invert(&root->parent, &root->parent_inverse))
        return LP_BAD_DATA(error, "root_joint: the parent of joint %d is scaled to nothing", joint);
    root->parent_rotation = lp_matrix_turning(&root->parent);
    for (int32_t i = 0; i < clip->track_count; i++) {
        const lope_track *const track = &clip->tracks[i];
        if (track->target == joint && track->path == LOPE_PATH_TRANSLATION)
            root->translation = track;
        if (track->target == joint && track->path == LOPE_PATH_ROTATION)
            root->rotation = track;
    }
    root->start = block_get_transform(clip->frames.centres, joint);
    root->start = local_at(root, 0);
    return LOPE_OK;
}

void lp_root_remove(const lp_root *root, float seconds, lp_pose_block *blocks)
{
    const lope_transform undo = to_transform(invert(move_at(root, seconds)));
    const vec3 place =
        matrix_point(&root->parent, block_get_vec3(blocks, root->joint, ROW_TRANSLATION));
    const vec3 in_place = v3_add(quat_rotate(undo.rotation, place), undo.translation);
    const quat turn = quat_from_parts(
        quat_unrotate(root->parent_rotation, quat_vector(undo.rotation)), undo.rotation.w);
    block_set_vec3(blocks, root->joint, ROW_TRANSLATION,
                   matrix_point(&root->parent_inverse, in_place));
    block_set_rotation(blocks, root->joint,
                       quat_mul(turn, block_get_rotation(blocks, root->joint)));
}

lope_transform lope_clip_root_motion(const lope_clip *clip, lope_wrap wrap, double from, double to)
{
    if (!clip)
        return transform_identity();
    const lp_root *const root = &clip->root;
    if (root->joint == LOPE_NONE || clip->duration == 0 || !isfinite(from) || !isfinite(to))
        return transform_identity();
    ground_move end = move_at(root, lope_clip_wrap(clip, wrap, to));
    if (wrap == LOPE_WRAP_LOOP) {
        const double period = (double)clip->duration;
        const int64_t laps = lp_lap_at(to, period).index - lp_lap_at(from, period).index;
        if (laps != 0)
            end = compose(repeat(move_at(root, clip->duration), laps), end);
    }
    return to_transform(compose(invert(move_at(root, lope_clip_wrap(clip, wrap, from))), end));
}
