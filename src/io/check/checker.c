#include "io/check/checker.h"

#include "anim/clip.h"
#include "anim/joints.h"
#include "motion/rig/animal.h"

enum {
    MOST_STEPS = 250000
};

/* A sole is the flesh within this share of hip height of the foot's lowest point. */
static const float SOLE_DEPTH = 0.04f;

/* Samples fall on the keys where those are dense, so interpolation is not taken for a fault. */
static lope_status choose_samples(const lp_checker *checker, lp_check *check, lope_error *error)
{
    const lope_clip *clip = checker->clip;
    int32_t gaps = 1;
    check->start = clip->duration;
    for (int32_t i = 0; i < clip->track_count; i++) {
        gaps = maxi(gaps, clip->tracks[i].key_count - 1);
        check->start = minf(check->start, clip->tracks[i].times[0]);
    }
    check->frame = checker->tempo / 60;
    const float length = clip->duration - check->start, wanted = check->frame;
    const float spacing = length / (float)gaps;
    float steps = (float)gaps;
    if (spacing > 4.5f * wanted)
        steps *= roundf(spacing / wanted);
    else if (spacing > 0)
        steps = ceilf(steps / maxf(roundf(wanted / spacing), 1));
    if (!(steps <= MOST_STEPS))
        return LP_FAIL(error, LOPE_ERROR_UNSUPPORTED,
                       "the clip lasts %g s, which is too long to check", (double)length);
    if (!(length > 1e-6f))
        return LP_BAD_DATA(error, "the clip is a single pose, so there is no motion to check");
    check->step_count = (int32_t)steps;
    check->step = length / steps;
    return LOPE_OK;
}

static void add_point(const lope_rig *rig, lp_sole_points *sole, int32_t joint, vec3 at_rest)
{
    lope_matrix inverse;
    lp_matrix_invert(&rig->rest[joint], &inverse);
    sole->points[sole->count++] =
        (lp_sole_point){.joint = joint, .local = matrix_point(&inverse, at_rest)};
}

static void add_flesh_below(const lope_rig *rig, lp_sole_points *sole, int32_t top, bool *carried)
{
    const lope_skeleton *skeleton = rig->skeleton;
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const lp_link link = skeleton->order[i];
        carried[link.joint] = link.joint == top ||
                              (skeleton->parents[link.joint] != LOPE_NONE && carried[link.parent]);
    }
    float floor = INFINITY;
    for (int32_t i = 0; i < rig->flesh_count; i++)
        if (carried[rig->flesh[i].joint])
            floor = minf(floor, rig->flesh[i].position.y);
    for (int32_t i = 0; i < rig->flesh_count; i++)
        if (carried[rig->flesh[i].joint] &&
            rig->flesh[i].position.y < floor + SOLE_DEPTH * rig->hip_height)
            add_point(rig, sole, rig->flesh[i].joint, rig->flesh[i].position);
}

static lope_status find_sole(lp_checker *checker, int32_t index, lope_error *error)
{
    const lope_rig *rig = checker->rig;
    const lp_limb limb =
        rig->animal.leg_count > 0 ? leg_as_limb(&rig->animal.legs[index]) : rig->legs[index];
    const lp_limb *leg = &limb;
    const int32_t joints[] = {leg->end, leg->lower, leg->upper};
    lp_sole_points *sole = &checker->soles[index];
    *sole = (lp_sole_points){.top = leg->upper, .foot = leg->end};
    sole->points = LP_NEW(&checker->check->arena, lp_sole_point, (int64_t)rig->flesh_count + 2);
    bool *carried = LP_NEW(&checker->check->arena, bool, rig->skeleton->joint_count);
    if (!sole->points || !carried)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; sole->count == 0 && i < LP_COUNT(joints); i++)
        if (joints[i] != LOPE_NONE)
            add_flesh_below(rig, sole, joints[i], carried);
    checker->from_flesh = sole->count > 0;
    for (int32_t i = 0; sole->count == 0 && i < LP_COUNT(joints); i++)
        if (joints[i] != LOPE_NONE)
            add_point(rig, sole, joints[i], v3_flat(leg->tip));
    if (!checker->from_flesh && leg->toe != LOPE_NONE)
        add_point(rig, sole, leg->toe, v3_flat(rig_rest_position(rig, leg->toe)));
    return LOPE_OK;
}

lope_status lp_checker_begin(const lp_check_def *def, lp_check *check, lp_checker *checker,
                             lope_error *error)
{
    const lope_rig *rig = def->rig;
    const bool animal = rig->animal.leg_count > 0;
    const double usual_height = animal ? LP_HORSE_HIP_HEIGHT : LP_HUMAN_HIP_HEIGHT;
    check->foot_count = animal ? rig->animal.leg_count : SIDE_COUNT;
    *checker = (lp_checker){.rig = rig,
                            .clip = lope_asset_clip(def->asset, def->clip),
                            .check = check,
                            .size = rig->hip_height / rig->unit,
                            .tempo = sqrtf(rig->hip_height / (float)usual_height)};
    if (!checker->clip)
        return LP_BAD_ARGUMENT(error, "there is no clip %d", def->clip);
    const float level = -rig->to_character.rows[1][3] / rig->unit;
    LP_TRY(lp_terrain_create(
        &(lp_terrain_def){def->ground, rig->forward, level, rig->unit, &def->asset->limits},
        &checker->terrain, error));
    LP_TRY(lope_pose_create(rig->skeleton, &check->arena.allocator, &checker->pose, error));
    checker->model = LP_NEW(&check->arena, lope_matrix, rig->skeleton->joint_count);
    if (!checker->model)
        return LP_NO_MEMORY(error);
    for (int32_t leg = 0; leg < check->foot_count; leg++)
        LP_TRY(find_sole(checker, leg, error));
    return choose_samples(checker, check, error);
}

void lp_checker_end(lp_checker *checker)
{
    lope_pose_destroy(checker->pose);
    lp_terrain_destroy(checker->terrain);
}

lope_status lp_checker_pose(lp_checker *checker, int32_t sample, lope_error *error)
{
    const lope_rig *rig = checker->rig;
    const float time = check_time(checker->check, sample);
    bool sound =
        lope_clip_sample(checker->clip, time, checker->pose) == LOPE_OK &&
        lope_pose_to_model(checker->pose, checker->model, rig->skeleton->joint_count) == LOPE_OK;
    for (int32_t joint = 0; sound && joint < rig->skeleton->joint_count; joint++)
        sound = matrix_finite(&checker->model[joint]) &&
                v3_length(matrix_origin(&checker->model[joint])) < 1e12f;
    if (!sound)
        return LP_BAD_DATA(error, "at %g s the pose is too large to compute", (double)time);
    checker->pelvis_before = checker->pelvis;
    checker->pelvis = v3(0, 0, 0);
    for (int32_t leg = 0; leg < checker->check->foot_count; leg++)
        checker->pelvis =
            v3_madd(checker->pelvis, matrix_origin(&checker->model[checker->soles[leg].top]),
                    1 / (float)checker->check->foot_count);
    return LOPE_OK;
}

static bool measure_height(const lp_checker *checker, lp_sole_point *point)
{
    const vec3 at = point->place;
    double ground;
    if (!lp_terrain_height(checker->terrain, at.x, at.y + 0.5f * checker->size, at.z, &ground,
                           &point->normal))
        return false;
    point->normal = v3_unit(point->normal);
    point->height = (float)(at.y - ground) * point->normal.y;
    /* A toe that grazes a riser is only that far inside, not a whole step deep. */
    const lp_terrain_shape *shape = lp_terrain_describe(checker->terrain);
    const double past = v3_dot(at, shape->forward) - shape->first_step;
    if (shape->kind == TERRAIN_STAIRS && past >= 0 && point->height < 0) {
        double below;
        const vec3 outside = v3_madd(at, shape->forward, -(float)shape->run);
        if (lp_terrain_height(checker->terrain, outside.x, at.y, outside.z, &below, NULL) &&
            below <= at.y)
            point->height = maxf(point->height, -(float)fmod(past, shape->run));
    }
    return true;
}

lope_status lp_checker_sample(lp_checker *checker, int32_t sample, lope_error *error)
{
    LP_TRY(lp_checker_pose(checker, sample, error));
    for (int32_t leg = 0; leg < checker->check->foot_count; leg++) {
        lp_sole_points *sole = &checker->soles[leg];
        sole->lowest = sole->points;
        for (lp_sole_point *point = sole->points; point < sole->points + sole->count; point++) {
            point->before = point->place;
            point->height_before = point->height;
            point->place = matrix_point(&checker->model[point->joint], point->local);
            if (!measure_height(checker, point))
                return LP_BAD_DATA(error, "at %g s a foot is beyond the edge of the ground",
                                   (double)check_time(checker->check, sample));
            sole->lowest = point->height < sole->lowest->height ? point : sole->lowest;
        }
    }
    return LOPE_OK;
}
