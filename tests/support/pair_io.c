#include "support/pair_io.h"

#include <stdio.h>

#include <lope/asset_rig.h>

#include "motion/rider/tack.h"
#include "support/testing.h"

static pair_model models[16];
static int32_t model_count;

pair_model *pair_model_get(const char *name)
{
    for (int32_t i = 0; i < model_count; i++)
        if (strcmp(models[i].name, name) == 0)
            return &models[i];
    if (!strchr(name, ':'))
        require_shared();
    assert_true(model_count < LP_COUNT(models));
    pair_model *const m = &models[model_count++];
    m->name = name;
    char path[1024];
    snprintf(path, sizeof path, "%s%s", strchr(name, ':') ? "" : LOPE_SHARED_DIR "/gltf/", name);
    lope_error error;
    if (lope_asset_load_file(path, NULL, &m->asset, &error) != LOPE_OK ||
        lope_asset_create_rig(m->asset, NULL, &m->rig, &error) != LOPE_OK ||
        lp_posed_create(m->asset, &m->posed, &error) != LOPE_OK)
        fail_msg("%s", error.message);
    return m;
}

int pair_models_release(void **state)
{
    (void)state;
    for (; model_count > 0; model_count--) {
        lp_posed_destroy(models[model_count - 1].posed);
        lope_rig_destroy(models[model_count - 1].rig);
        lope_asset_destroy(models[model_count - 1].asset);
    }
    return 0;
}

lope_rider_def pair_def(const pair *p)
{
    lope_rider_def def;
    lope_rider_def_init(&def, sizeof def);
    def.rig = p->person->rig;
    def.horse = p->horse;
    return def;
}

pair pair_mount(const char *horse, const char *rider, const lope_moves *moves)
{
    pair p = {.steed = pair_model_get(horse), .person = pair_model_get(rider)};
    lope_horse_def horse_def;
    lope_horse_def_init(&horse_def, sizeof horse_def);
    horse_def.rig = p.steed->rig;
    horse_def.moves = moves;
    assert_int_equal(lope_horse_create(&horse_def, &p.horse, NULL), LOPE_OK);
    const lope_rider_def def = pair_def(&p);
    assert_int_equal(lope_rider_create(&def, &p.rider, NULL), LOPE_OK);
    lope_rider_input_init(&p.input, sizeof p.input);
    p.size = p.steed->rig->hip_height / (float)LP_HORSE_HIP_HEIGHT;
    p.tempo = sqrtf(p.size);
    pair_pose(&p);
    return p;
}

void pair_release(pair *p)
{
    lope_rider_destroy(p->rider);
    lope_horse_destroy(p->horse);
}

void pair_pose(pair *p)
{
    lp_posed *const steed = p->steed->posed, *const person = p->person->posed;
    assert_int_equal(lope_horse_pose(p->horse, steed->pose), LOPE_OK);
    assert_int_equal(lope_rider_pose(p->rider, person->pose, steed->pose), LOPE_OK);
    lope_pose_to_model(steed->pose, steed->model, steed->joint_count);
    lope_pose_to_model(person->pose, person->model, person->joint_count);
    const lope_transform transform = lope_rider_transform(p->rider);
    const lope_matrix to_horse = lp_matrix_compose(&transform);
    p->seating = lp_matrix_mul(&p->steed->rig->to_character, &to_horse);
}

void pair_ride(pair *p, float seconds)
{
    for (long frames = lroundf(60 * seconds); frames > 0; frames--) {
        assert_int_equal(lope_horse_update(p->horse, p->tempo / 60), LOPE_OK);
        assert_int_equal(lope_rider_update(p->rider, &p->input, p->tempo / 60), LOPE_OK);
    }
    pair_pose(p);
}

void pair_settle(pair *p, int32_t gait)
{
    assert_int_equal(lope_horse_set_gait(p->horse, gait), LOPE_OK);
    pair_ride(p, 7);
    assert_int_equal(lope_horse_current_gait(p->horse), gait);
}

static vec3 from_horse_model(const pair *p, vec3 point)
{
    return v3_scale(matrix_point(&p->steed->rig->to_character, point), 1 / p->size);
}

vec3 pair_carried(const pair *p, int32_t joint, vec3 point)
{
    lope_matrix inward;
    lp_matrix_invert(&p->person->rig->rest[joint], &inward);
    const vec3 posed = matrix_point(&p->person->posed->model[joint], matrix_point(&inward, point));
    return v3_scale(matrix_point(&p->seating, posed), 1 / p->size);
}

vec3 pair_turned(const pair *p, int32_t joint, vec3 direction)
{
    return v3_unit(v3_sub(pair_carried(p, joint, direction), pair_carried(p, joint, v3(0, 0, 0))));
}

vec3 pair_rider_joint(const pair *p, int32_t joint)
{
    return pair_carried(p, joint, rig_rest_position(p->person->rig, joint));
}

vec3 pair_horse_joint(const pair *p, const char *name)
{
    const int32_t joint = lope_skeleton_find(p->steed->rig->skeleton, name);
    assert_int_not_equal(joint, LOPE_NONE);
    return from_horse_model(p, matrix_origin(&p->steed->posed->model[joint]));
}

/* From the horse's model space to where things would be with its back at rest. */
static lope_matrix undo_back(const pair *p)
{
    const int32_t joint = p->steed->rig->animal.saddle_joint;
    lope_matrix inward;
    lp_matrix_invert(&p->steed->posed->model[joint], &inward);
    return lp_matrix_mul(&p->steed->rig->rest[joint], &inward);
}

vec3 pair_on_back(const pair *p, vec3 place)
{
    lope_matrix to_model;
    lp_matrix_invert(&p->steed->rig->to_character, &to_model);
    const lope_matrix undo = undo_back(p);
    return v3_scale(matrix_point(&undo, matrix_point(&to_model, v3_scale(place, p->size))),
                    1 / p->size);
}

static vec3 between(const pair *p, const lp_limb limbs[SIDE_COUNT])
{
    return v3_lerp(pair_rider_joint(p, limbs[LEFT].upper), pair_rider_joint(p, limbs[RIGHT].upper),
                   0.5f);
}

vec3 pair_hips(const pair *p)
{
    return between(p, p->person->rig->legs);
}

vec3 pair_rein(const pair *p, int32_t side, float along)
{
    return from_horse_model(
        p, lope_rider_rein_point(p->rider, side == LEFT ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT, along));
}

float pair_lean(const pair *p)
{
    const vec3 trunk = v3_sub(between(p, p->person->rig->arms), pair_hips(p));
    return atan2f(trunk.z, trunk.y) / LP_DEGREE;
}

/* Leaves the vertices as with the back at rest, and those of loose tack as NaN. */
static void skin_surface(const pair *p, const lp_posed_surface *surface, const lope_matrix *undo)
{
    const lp_posed *const posed = p->steed->posed;
    const lp_primitive *const mesh = surface->primitive;
    assert_true(mesh->influence_count > 0);
    const lp_asset_skin *const skin = &posed->asset->skins[surface->source->skin];
    lope_skin_palette(surface->source->exposed.skin, posed->model, posed->joint_count,
                      posed->palette, posed->slot_count);
    for (int32_t slot = 0; slot < skin->joint_count; slot++) {
        posed->palette[slot] = lp_matrix_mul(undo, &posed->palette[slot]);
        if (lp_tack_is_loose(p->steed->rig, skin->joints[slot]))
            posed->palette[slot].rows[2][3] = NAN;
    }
    for (int32_t v = 0; v < mesh->vertex_count; v++) {
        vec3 sum = v3(0, 0, 0);
        for (int32_t i = v * mesh->influence_count; i < (v + 1) * mesh->influence_count; i++)
            if (mesh->weights[i] > 0)
                sum =
                    v3_madd(sum, matrix_point(&posed->palette[mesh->slots[i]], mesh->positions[v]),
                            mesh->weights[i] / p->size);
        surface->positions[v] = sum;
    }
}

void pair_skin(pair *p)
{
    const lope_matrix undo = undo_back(p);
    for (int32_t i = 0; i < p->steed->posed->surface_count; i++)
        skin_surface(p, &p->steed->posed->surfaces[i], &undo);
}

/* How far along `way`, which is square to Z, the line through `from` last meets the horse. */
static float last_hit(const pair *p, vec3 from, vec3 way)
{
    const lp_posed *const posed = p->steed->posed;
    float last = -INFINITY;
    for (const lp_posed_surface *s = posed->surfaces; s < posed->surfaces + posed->surface_count;
         s++) {
        const uint32_t *corners = s->primitive->triangles;
        for (int32_t i = 0; i < s->primitive->triangle_count; i++, corners += 3) {
            const bool ahead = s->positions[corners[0]].z > from.z;
            if (ahead == (s->positions[corners[1]].z > from.z) &&
                ahead == (s->positions[corners[2]].z > from.z))
                continue;
            const vec3 a = v3_sub(s->positions[corners[0]], from),
                       b = v3_sub(s->positions[corners[1]], from),
                       c = v3_sub(s->positions[corners[2]], from);
            const float u = v3_dot(v3_cross(b, c), way), v = v3_dot(v3_cross(c, a), way),
                        w = v3_dot(v3_cross(a, b), way);
            if ((u > 0 && v > 0 && w > 0) || (u < 0 && v < 0 && w < 0))
                last = maxf(last, (u * v3_dot(a, way) + v * v3_dot(b, way) + w * v3_dot(c, way)) /
                                      (u + v + w));
        }
    }
    return last;
}

float pair_depth(const pair *p, vec3 place, int32_t side)
{
    return last_hit(p, pair_on_back(p, place), v3(side_sign(side), 0, 0));
}

float pair_height(const pair *p, vec3 place)
{
    /* Just off the midline, which a symmetrical mesh has edges along. */
    return -last_hit(p, v3_add(pair_on_back(p, place), v3(1e-3f, 0, 0)), v3(0, 1, 0));
}
