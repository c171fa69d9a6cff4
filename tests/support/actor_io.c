#include "support/actor_io.h"

#include <stdio.h>
#include <stdlib.h>

#include "anim/joints.h"
#include "motion/rig/rig.h"

const char *const SHARED_BIPEDS[] = {"bipeds/cesium_man.glb",
                                     "bipeds/cool_loops_vrm.glb",
                                     "bipeds/gdquest_mannequiny.glb",
                                     "bipeds/kaykit_knight.glb",
                                     "bipeds/kenney_mini.glb",
                                     "bipeds/kenney_skater.glb",
                                     "bipeds/quaternius_mannequin.gltf",
                                     "bipeds/quaternius_robot.glb",
                                     "bipeds/rigged_figure.gltf",
                                     "bipeds/rocketbox_male.glb",
                                     NULL};

static actor cast[16];
static int32_t cast_count;

static bool is_sole(const lope_rig *rig, const lp_flesh *flesh, int32_t foot, float below)
{
    return flesh->position.y < below && lp_skeleton_within(rig->skeleton, flesh->joint, foot);
}

float sole_find(struct sole *sole, const lope_rig *rig, int32_t foot)
{
    float lowest = INFINITY;
    for (int32_t i = 0; i < rig->flesh_count; i++)
        if (is_sole(rig, &rig->flesh[i], foot, lowest))
            lowest = rig->flesh[i].position.y;
    const float below = lowest + 0.04f * rig->hip_height;
    int32_t total = 0;
    for (int32_t i = 0; i < rig->flesh_count; i++)
        total += is_sole(rig, &rig->flesh[i], foot, below);
    assert_true(total > 0);
    float heel = INFINITY, tip = -INFINITY;
    for (int32_t i = 0, seen = 0; i < rig->flesh_count; i++) {
        const lp_flesh *flesh = &rig->flesh[i];
        /* A dense sole is thinned evenly. */
        if (!is_sole(rig, flesh, foot, below) || seen++ * SOLE_CAPACITY < sole->count * total ||
            sole->count == SOLE_CAPACITY)
            continue;
        heel = minf(heel, flesh->position.z);
        tip = maxf(tip, flesh->position.z);
        lope_matrix inward;
        assert_true(lp_matrix_invert(&rig->rest[flesh->joint], &inward));
        sole->joints[sole->count] = flesh->joint;
        sole->points[sole->count++] = matrix_point(&inward, flesh->position);
    }
    return tip - heel;
}

static void load(actor *a, const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s%s", strchr(name, ':') ? "" : LOPE_SHARED_DIR "/gltf/", name);
    lope_error error;
    if (lope_asset_load_file(path, NULL, &a->asset, &error) != LOPE_OK ||
        lope_asset_create_rig(a->asset, NULL, &a->rig, &error) != LOPE_OK)
        fail_msg("%s", error.message);
    a->skeleton = lope_asset_skeleton(a->asset);
    a->joint_count = lope_skeleton_joint_count(a->skeleton);
    assert_ok(lope_pose_create(a->skeleton, NULL, &a->pose, NULL));
    a->model = calloc((size_t)a->joint_count, sizeof *a->model);
    a->size = lope_rig_hip_height(a->rig);
    a->tempo = sqrtf(a->size / 0.9f);
    a->floor = -matrix_origin(&a->rig->to_character).y;
    for (int32_t side = 0; side < 2; side++) {
        for (lope_part part = 0; part <= LOPE_PART_HAND; part++) {
            const lope_side of = part <= LOPE_PART_HEAD ? LOPE_SIDE_CENTRE : LOPE_SIDE_LEFT + side;
            a->joints[side][part] = lope_rig_joint(a->rig, (lope_role){part, of, 0});
        }
        const int32_t *joints = a->joints[side];
        const int32_t foot =
            joints[LOPE_PART_FOOT] != LOPE_NONE ? joints[LOPE_PART_FOOT] : joints[LOPE_PART_THIGH];
        a->foot_length = maxf(a->foot_length, sole_find(&a->soles[side], a->rig, foot));
    }
    a->knees = a->joints[0][LOPE_PART_SHIN] != LOPE_NONE;
    a->name = name;
}

actor *actor_get(const char *name)
{
    if (!strchr(name, ':'))
        require_shared();
    actor *a = cast;
    while (a < cast + cast_count && strcmp(a->name, name) != 0)
        a++;
    if (a == cast + cast_count) {
        assert_true(cast_count < LP_COUNT(cast));
        load(a, name);
        cast_count++;
    }
    lope_pose_reset(a->pose);
    return a;
}

int actors_release(void **state)
{
    (void)state;
    for (; cast_count > 0; cast_count--) {
        actor *a = &cast[cast_count - 1];
        free(a->model);
        lope_pose_destroy(a->pose);
        lope_rig_destroy(a->rig);
        lope_asset_destroy(a->asset);
        *a = (actor){0};
    }
    return 0;
}

static double height_at(const world *w, double x, double z)
{
    const double steps = w->run > 0 ? fmax(floor((z - w->first_step) / w->run) + 1, 0) : 0;
    return w->slope * z + steps * w->rise + w->bumps * sin(2 * z) * cos(1.5 * x);
}

double world_clearance(const world *w, vec3 p)
{
    const double above = p.y - height_at(w, p.x, p.z);
    if (above >= 0 || w->run == 0)
        return above / hypot(1, w->slope);
    const double past = (p.z - w->first_step) / w->run, into = past - floor(past);
    const double inside = (w->rise > 0 ? into : 1 - into) * w->run;
    return above > -fabs(w->rise) && past > (w->rise > 0 ? 0 : -1) ? fmax(above, -inside) : above;
}

static lope_point platform_position(const world *w)
{
    return (lope_point){w->origin.x + w->drift.x * w->time, w->origin.y + w->drift.y * w->time,
                        w->origin.z + w->drift.z * w->time};
}

bool world_ground(void *user, lope_point from, lope_ground *ground)
{
    world *w = user;
    w->queries++;
    const lope_point at = platform_position(w);
    const double s = sin(w->spin * w->time), c = cos(w->spin * w->time), e = 1e-4;
    const double x = c * (from.x - at.x) - s * (from.z - at.z),
                 z = s * (from.x - at.x) + c * (from.z - at.z);
    const double height = height_at(w, x, z);
    const double along_x = w->run > 0 ? 0 : (height_at(w, x + e, z) - height) / e,
                 along_z = w->run > 0 ? 0 : (height_at(w, x, z + e) - height) / e;
    ground->height = at.y + height;
    ground->normal = v3((float)(-c * along_x - s * along_z), 1, (float)(s * along_x - c * along_z));
    ground->platform = w->spin != 0 || !v3_is_zero(w->drift);
    return ground->height <= from.y;
}

bool world_platform(void *user, uint64_t platform, lope_point *position, lope_quat *rotation)
{
    const world *w = user;
    *position = platform_position(w);
    *rotation = exact_about((exact_vec){0, 1, 0}, w->spin * w->time);
    return platform == 1;
}

lope_point stand_position(const stand *s, const actor *a, const world *w)
{
    const lope_point at = platform_position(w);
    const double sn = sin(w->spin * w->time), c = cos(w->spin * w->time);
    return (lope_point){at.x + c * s->x + sn * s->z,
                        at.y + height_at(w, s->x, s->z) + s->lift - a->floor,
                        at.z - sn * s->x + c * s->z};
}

static double heading_on_ground(const stand *s, const actor *a)
{
    const vec3 forward = lope_rig_forward(a->rig);
    return s->facing - atan2((double)forward.x, (double)forward.z);
}

float stand_heading(const stand *s, const actor *a, const world *w)
{
    return (float)(heading_on_ground(s, a) + w->spin * w->time);
}

void snapshot_take(snapshot *shot, actor *a, const world *w, const stand *s)
{
    assert_ok(lope_pose_to_model(a->pose, a->model, a->joint_count));
    *shot = (snapshot){
        .host = v3((float)s->x, (float)(height_at(w, s->x, s->z) + s->lift), (float)s->z)};
    const lope_matrix place = lp_matrix_compose(
        &(lope_transform){v3_sub(shot->host, v3(0, a->floor, 0)),
                          exact_about((exact_vec){0, 1, 0}, heading_on_ground(s, a)), v3(1, 1, 1)});
    for (int32_t side = 0; side < 2; side++) {
        for (int32_t part = 0; part < PART_SLOTS; part++) {
            const int32_t joint = a->joints[side][part];
            if (joint == LOPE_NONE)
                continue;
            assert_true(matrix_finite(&a->model[joint]));
            shot->joints[side][part] = matrix_point(&place, matrix_origin(&a->model[joint]));
        }
        const struct sole *sole = &a->soles[side];
        for (int32_t i = 0; i < sole->count; i++) {
            const vec3 p =
                matrix_point(&place, matrix_point(&a->model[sole->joints[i]], sole->points[i]));
            shot->soles[side][i] = p;
            shot->heights[side][i] = (float)world_clearance(w, p);
        }
    }
    const int32_t head = a->joints[0][LOPE_PART_HEAD];
    lope_matrix inward;
    assert_true(lp_matrix_invert(&a->rig->rest[head], &inward));
    const vec3 forward = matrix_direction(&a->model[head], matrix_direction(&inward, v3(0, 0, 1)));
    shot->gaze = v3_unit(matrix_direction(&place, forward));
}

float snapshot_lowest(const snapshot *shot, const actor *a, int32_t side)
{
    float lowest = INFINITY;
    for (int32_t i = 0; i < a->soles[side].count; i++)
        lowest = minf(lowest, shot->heights[side][i]);
    return lowest;
}

float snapshot_knee(const snapshot *shot, int32_t side)
{
    const vec3 *leg = shot->joints[side];
    return (float)exact_angle(exact_from(v3_sub(leg[LOPE_PART_SHIN], leg[LOPE_PART_THIGH])),
                              exact_from(v3_sub(leg[LOPE_PART_FOOT], leg[LOPE_PART_SHIN]))) /
           LP_DEGREE;
}

float snapshot_gap(const snapshot *one, const snapshot *other, const actor *a)
{
    float gap = 0;
    for (int32_t side = 0; side < 2; side++) {
        for (int32_t part = 0; part < PART_SLOTS; part++)
            gap = maxf(gap, v3_distance(one->joints[side][part], other->joints[side][part]));
        for (int32_t i = 0; i < a->soles[side].count; i++)
            gap = maxf(gap, v3_distance(one->soles[side][i], other->soles[side][i]));
    }
    return 100 * gap / a->size;
}

/* What one foot does from a frame to the next, in metres. */
typedef struct footfall {
    float slide, lowest;
    bool touching, down, still;
} footfall;

static footfall watch_foot(const snapshot *from, const snapshot *to, const actor *a, int32_t side,
                           float dt)
{
    footfall f = {.slide = INFINITY, .lowest = snapshot_lowest(to, a, side)};
    float slowest = INFINITY;
    for (int32_t i = 0; i < a->soles[side].count; i++) {
        const vec3 step = v3_sub(to->soles[side][i], from->soles[side][i]);
        const float rise = to->heights[side][i] - from->heights[side][i];
        slowest = minf(slowest, v3_length(step));
        if (to->heights[side][i] <= f.lowest + 0.01f * a->size)
            f.slide = minf(f.slide, maxf(sqrtf(maxf(v3_dot(step, step) - squared(rise), 0)),
                                         0.5f * v3_length(v3_flat(step))));
    }
    const float pace = v3_length(v3_flat(v3_sub(to->host, from->host)));
    const float creep = 0.05f * a->size / a->tempo * dt;
    f.touching = maxf(f.lowest, snapshot_lowest(from, a, side)) < 0.002f * a->size;
    f.down = slowest < maxf(0.4f * pace, creep);
    f.still = slowest < maxf(0.08f * pace, creep);
    return f;
}

/* Returns the stances in one foot's falls, and adds them to the measure, in metres. */
static int32_t judge_stances(footfall *falls, int32_t count, footwork *work)
{
    for (int32_t i = 1; i + 1 < count; i++)
        falls[i].down |= falls[i - 1].down && falls[i + 1].down;
    int32_t stances = 0;
    for (int32_t next = 0; next < count; next++) {
        int32_t start = next;
        while (next < count && falls[next].down)
            next++;
        /* A gentle lift-off or touchdown is slow too, but belongs to the swing. */
        int32_t end = next;
        for (int32_t trim = 0; trim < 3; trim++) {
            start += start < end && !falls[start].still;
            end -= start < end && !falls[end - 1].still;
        }
        if (end - start < 3)
            continue;
        const int32_t margin = (end - start + 7) / 8;
        float skate = 0;
        for (int32_t i = start + margin; i < end - margin; i++) {
            skate += falls[i].slide;
            work->hover = maxf(work->hover, falls[i].lowest);
        }
        work->skate = maxf(work->skate, skate);
        work->duty += 0.5f * (float)(end - start) / (float)count;
        stances++;
    }
    return stances;
}

static void find_pop(const snapshot *frames, int32_t count, int32_t side, footwork *work)
{
    for (int32_t i = 1; i + 1 < count; i++)
        for (int32_t part = LOPE_PART_THIGH; part <= LOPE_PART_TOE; part++) {
            const vec3 between =
                v3_lerp(frames[i - 1].joints[side][part], frames[i + 1].joints[side][part], 0.5f);
            const float pop = 2 * v3_distance(between, frames[i].joints[side][part]);
            if (pop > work->pop) {
                work->pop = pop;
                work->pop_frame = i;
                work->pop_part = part;
            }
        }
}

footwork footwork_measure(const snapshot *frames, int32_t count, const actor *a, float dt)
{
    footwork work = {.stances = INT32_MAX};
    footfall *falls = calloc((size_t)count, sizeof *falls);
    float travel = 0;
    for (int32_t i = 1; i < count; i++) {
        const float move = v3_length(v3_flat(v3_sub(frames[i].host, frames[i - 1].host)));
        travel += move;
        work.pace = maxf(work.pace, move);
    }
    for (int32_t side = 0; side < 2; side++) {
        float dragged = 0;
        for (int32_t i = 0; i + 1 < count; i++) {
            falls[i] = watch_foot(&frames[i], &frames[i + 1], a, side, dt);
            work.penetration = maxf(work.penetration, -falls[i].lowest);
            dragged += falls[i].touching ? falls[i].slide : 0;
        }
        work.dragged = maxf(work.dragged, 100 * dragged / maxf(travel, a->size));
        const int32_t stances = judge_stances(falls, count - 1, &work);
        work.stances = mini(work.stances, stances);
        find_pop(frames, count, side, &work);
    }
    free(falls);
    const float percent = 100 / a->size, frames_per_step = a->tempo / 60 / dt;
    work.skate *= percent;
    work.hover *= percent;
    work.penetration *= percent;
    work.pop *= percent * squared(frames_per_step);
    work.pace *= percent * frames_per_step;
    return work;
}
