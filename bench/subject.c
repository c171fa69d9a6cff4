#include "bench/subject.h"

#include "anim/clip.h"
#include "anim/kernels.h"
#include "base/matrix.h"
#include "bench/keys.h"

/* Several times what compression may change, as a share of the largest value compared. */
static const float least_allowance = 0.005f;
/* The default tolerance suits a figure up to this size, and grows with a larger one. */
static const float human_size = 2;

reference_joint bench_plain_joint(const lope_pose *pose, int32_t joint)
{
    const lope_transform local = lope_pose_get(pose, joint);
    reference_joint plain;
    _Static_assert(sizeof plain == sizeof local, "both are the same ten floats");
    memcpy(&plain, &local, sizeof plain);
    return plain;
}

static const lp_surface *largest_skinned(const lope_asset *asset)
{
    const lp_surface *best = NULL;
    for (int32_t i = 0; i < asset->surface_count; i++) {
        const lp_surface *const surface = &asset->surfaces[i];
        if (surface->skin != LOPE_NONE && surface->primitive->influence_count > 0 &&
            surface->primitive->vertex_count > (best ? best->primitive->vertex_count : 0))
            best = surface;
    }
    return best;
}

static const bench_clip *enlist(bench_subject *s, int32_t index)
{
    for (int32_t i = 0; i < s->clip_count; i++)
        if (s->clips[i].index == index)
            return &s->clips[i];
    s->clips[s->clip_count] = (bench_clip){
        .index = index, .duration = lope_clip_duration(lope_asset_clip(s->asset, index))};
    return &s->clips[s->clip_count++];
}

static bool choose_clips(bench_subject *s)
{
    const lope_clip *longest = NULL;
    int32_t longest_index = 0;
    for (int32_t i = 0; i < lope_asset_clip_count(s->asset); i++) {
        const lope_clip *const clip = lope_asset_clip(s->asset, i);
        if (clip->track_count == 0)
            continue;
        if (s->clip_count < CLIP_LONGEST)
            enlist(s, i);
        if (!longest || clip->duration > longest->duration) {
            longest = clip;
            longest_index = i;
        }
    }
    if (s->clip_count == 0)
        return false;
    for (int32_t role = 0; role < CLIP_LONGEST; role++)
        s->roles[role] = &s->clips[role % s->clip_count];
    s->roles[CLIP_LONGEST] = enlist(s, longest_index);
    return true;
}

static lope_status make_scratch(bench_subject *s, lope_error *error)
{
    for (int32_t i = 0; i < LP_COUNT(s->poses); i++) {
        LP_TRY(lope_pose_create(lope_asset_skeleton(s->asset), NULL, &s->poses[i], error));
        s->plain_poses[i] = LP_NEW(&s->arena, reference_joint, s->joint_count);
    }
    s->model = LP_NEW(&s->arena, lope_matrix, s->joint_count);
    s->plain_model = LP_NEW(&s->arena, reference_matrix, s->joint_count);
    return s->arena.failed ? LP_NO_MEMORY(error)
                           : lope_pose_to_model(s->poses[0], s->model, s->joint_count);
}

/* The file's order, but for parents that come after their children. */
static void order_joints(const reference_skeleton *plain, bool *placed)
{
    for (int32_t count = 0; count < plain->joint_count;) {
        for (int32_t joint = 0; joint < plain->joint_count; joint++) {
            const int32_t parent = plain->parents[joint];
            if (!placed[joint] && (parent == LOPE_NONE || placed[parent])) {
                placed[joint] = true;
                plain->order[count++] = joint;
            }
        }
    }
}

lope_status bench_bind_at_rest(const lope_skeleton *skeleton, const lope_matrix *rest,
                               lope_matrix *inverses, lp_arena *arena, lope_skin **skin,
                               lope_error *error)
{
    const int32_t count = lope_skeleton_joint_count(skeleton);
    int32_t *const joints = LP_NEW(arena, int32_t, count);
    if (!joints)
        return LP_NO_MEMORY(error);
    for (int32_t joint = 0; joint < count; joint++) {
        joints[joint] = joint;
        lp_matrix_invert(&rest[joint], &inverses[joint]);
    }
    lope_skin_def def;
    lope_skin_def_init(&def, sizeof def);
    def.skeleton = skeleton;
    def.joints = joints;
    def.inverse_binds = inverses;
    def.slot_count = count;
    return lope_skin_create(&def, skin, error);
}

/* Expects the rest pose in `model`. */
static lope_status bind(bench_subject *s, lope_error *error)
{
    const int32_t count = s->joint_count;
    lope_matrix *const inverses = LP_NEW(&s->arena, lope_matrix, count);
    bool *const placed = LP_NEW(&s->arena, bool, count);
    s->plain =
        (reference_skeleton){LP_NEW(&s->arena, int32_t, count), LP_NEW(&s->arena, int32_t, count),
                             LP_NEW(&s->arena, reference_matrix, count), count};
    if (s->arena.failed)
        return LP_NO_MEMORY(error);
    const lope_skeleton *const skeleton = lope_asset_skeleton(s->asset);
    LP_TRY(bench_bind_at_rest(skeleton, s->model, inverses, &s->arena, &s->skin, error));
    for (int32_t joint = 0; joint < count; joint++) {
        s->plain.parents[joint] = lope_skeleton_parent(skeleton, joint);
        lp_matrix_store(&inverses[joint], s->plain.inverse_binds[joint].m);
    }
    order_joints(&s->plain, placed);
    return LOPE_OK;
}

static float rest_size(const bench_subject *s)
{
    vec3 low = matrix_origin(&s->model[0]), high = low;
    for (int32_t joint = 1; joint < s->joint_count; joint++) {
        low = v3_min(low, matrix_origin(&s->model[joint]));
        high = v3_max(high, matrix_origin(&s->model[joint]));
    }
    return maxf(high.x - low.x, maxf(high.y - low.y, high.z - low.z));
}

static lope_status fill(bench_subject *s, lope_error *error)
{
    s->joint_count = lope_skeleton_joint_count(lope_asset_skeleton(s->asset));
    s->surface = largest_skinned(s->asset);
    if (!s->surface)
        return LP_BAD_DATA(error, "it has no skinned mesh; bench needs one, and a clip");
    if (!choose_clips(s))
        return LP_BAD_DATA(error, "it has no clip that moves; add one with `lope animate`");
    LP_TRY(make_scratch(s, error));
    LP_TRY(bind(s, error));
    /* Without a rig, only the workloads that need one are lost. */
    if (lope_asset_create_rig(s->asset, NULL, &s->rig, error) == LOPE_ERROR_MEMORY)
        return LOPE_ERROR_MEMORY;
    lope_compress_def def;
    lope_compress_def_init(&def, sizeof def);
    const float scale = maxf(1, rest_size(s) / human_size);
    def.tolerance *= scale;
    def.shell *= scale;
    s->allowed_difference = least_allowance;
    for (bench_clip *clip = s->clips; clip < s->clips + s->clip_count; clip++) {
        const lope_clip *const exact = lope_asset_clip(s->asset, clip->index);
        LP_TRY(lope_clip_compress(exact, &def, &clip->packed, error));
        LP_TRY(bench_copy_keys(s, clip, error));
        s->allowed_difference =
            maxf(s->allowed_difference, least_allowance + bench_linear_error(exact));
    }
    return LOPE_OK;
}

lope_status bench_subject_create(lope_asset *asset, lope_isa isa, bench_subject **subject,
                                 lope_error *error)
{
    *subject = lp_owner_create(NULL, sizeof **subject);
    if (!*subject)
        return LP_NO_MEMORY(error);
    (*subject)->asset = asset;
    (*subject)->isa = isa;
    asset->skeleton->kernels = lp_kernels_choose(isa);
    const lope_status status = fill(*subject, error);
    if (status != LOPE_OK) {
        bench_subject_destroy(*subject);
        *subject = NULL;
    }
    return status;
}

void bench_subject_destroy(bench_subject *subject)
{
    if (!subject)
        return;
    for (int32_t i = 0; i < subject->clip_count; i++)
        lope_clip_destroy(subject->clips[i].packed);
    for (int32_t i = 0; i < LP_COUNT(subject->poses); i++)
        lope_pose_destroy(subject->poses[i]);
    lope_skin_destroy(subject->skin);
    lope_rig_destroy(subject->rig);
    lp_owner_destroy(subject);
}
