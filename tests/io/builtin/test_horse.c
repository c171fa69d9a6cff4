#include <stdlib.h>
#include <string.h>

#include "base/matrix.h"
#include "io/builtin/horse_parts.h"
#include "support/exact.h"
#include "support/made_up.h"

/* The usual horse, and the finest and the stoutest that a profile allows, in black and white. */
enum {
    USUAL,
    ARAB,
    COB,
    BUILDS
};

static const lope_horse_profile *profile_of(int32_t build, lope_horse_profile *profile)
{
    const float way = build == COB ? 1 : -1;
    lope_horse_profile_init(profile, sizeof *profile);
    profile->stockiness = way;
    profile->hip_height = 1.3f - 0.06f * way;
    profile->neck_length = profile->head_length = 1 + 0.1f * way;
    profile->mane_length = profile->tail_length = 1 + 0.3f * way;
    profile->coat = profile->points = profile->hair = v3(way, way, way);
    return build == USUAL ? NULL : profile;
}

static lope_status load(const lope_horse_profile *profile, const lope_allocator *allocator,
                        lope_asset **horse)
{
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    def.horse_profile = profile;
    def.allocator = allocator;
    return lope_asset_load_file("builtin:horse", &def, horse, NULL);
}

static int load_horses(void **state)
{
    lope_asset **horses = *state = calloc(BUILDS, sizeof(lope_asset *));
    for (int32_t build = 0; horses && build < BUILDS; build++)
        if (load(profile_of(build, &(lope_horse_profile){0}), NULL, &horses[build]) != LOPE_OK)
            return 1;
    return !horses;
}

static int free_horses(void **state)
{
    lope_asset **horses = *state;
    for (int32_t build = 0; build < BUILDS; build++)
        lope_asset_destroy(horses[build]);
    free(horses);
    return 0;
}

static const lope_asset *horse_of(void **state, int32_t build)
{
    return ((lope_asset **)*state)[build];
}

static const lp_primitive *part_of(const lope_asset *horse, int32_t material)
{
    return horse->surfaces[material].primitive;
}

typedef struct turn {
    int32_t joint;
    float degrees; /* About X, which swings a leg back. */
} turn;

static void pose_joints(const lope_asset *horse, const turn *turns, int32_t count,
                        lope_matrix *model)
{
    lope_pose *pose;
    assert_ok(lope_pose_create(horse->skeleton, NULL, &pose, NULL));
    for (int32_t i = 0; i < count; i++) {
        lope_transform local = lope_pose_get(pose, turns[i].joint);
        local.rotation = exact_about((exact_vec){1, 0, 0}, turns[i].degrees * PER_DEGREE);
        assert_ok(lope_pose_set(pose, turns[i].joint, &local));
    }
    assert_ok(lope_pose_to_model(pose, model, HORSE_JOINTS + 1));
    lope_pose_destroy(pose);
}

static vec3 joint_at(const lope_asset *horse, int32_t joint)
{
    lope_matrix model[HORSE_JOINTS + 1];
    pose_joints(horse, NULL, 0, model);
    return matrix_origin(&model[joint]);
}

static float bend_at(const lope_asset *horse, int32_t joint)
{
    const vec3 middle = joint_at(horse, joint);
    const vec3 above = v3_sub(joint_at(horse, joint - 1), middle);
    const vec3 below = v3_sub(middle, joint_at(horse, joint + 1));
    return (atan2f(below.z, below.y) - atan2f(above.z, above.y)) / PER_DEGREE;
}

/* The highest vertex on the middle line, between two places along it. */
static float top_of(const lp_primitive *part, float back, float front)
{
    float top = 0;
    for (int32_t i = 0; i < part->vertex_count; i++) {
        const vec3 p = part->positions[i];
        top = fabsf(p.x) < 0.04f && p.z > back && p.z < front ? maxf(top, p.y) : top;
    }
    return top;
}

static void the_usual_horse_stands_square(void **state)
{
    const lope_asset *horse = horse_of(state, USUAL);
    const vec3 hip = joint_at(horse, THIGH);
    assert_near(hip.y, 1.3, 1e-6);
    assert_near(top_of(part_of(horse, COAT), 0.3f, 0.47f), 1.6, 0.01);
    assert_small(hip.z + joint_at(horse, SCAPULA).z, 1e-6);
    assert_near(bend_at(horse, FORE_CANNON), 2, 0.5);
    assert_near(bend_at(horse, GASKIN), 50, 3);
    assert_near(bend_at(horse, HIND_CANNON), -35, 3);
    assert_near(joint_at(horse, HIND_HOOF).z, hip.z - 0.03, 0.03);
}

static void every_build_has_its_height_and_is_symmetric(void **state)
{
    for (int32_t build = ARAB; build < BUILDS; build++) {
        const lope_asset *horse = horse_of(state, build);
        assert_near(joint_at(horse, THIGH).y, build == COB ? 1.24 : 1.36, 1e-5);
        for (int32_t joint = EAR; joint < FIRST_RIGHT; joint++) {
            const vec3 left = joint_at(horse, joint), right = joint_at(horse, joint + TO_RIGHT);
            assert_true(left.x > 0);
            assert_small(v3_distance(v3_mul(left, v3(-1, 1, 1)), right), 1e-6);
        }
    }
}

static void hooves_are_rigid_and_alone_touch_the_ground(void **state)
{
    for (int32_t build = 0; build < BUILDS; build++)
        for (int32_t material = 0; material < HORSE_MATERIALS; material++) {
            const lp_primitive *part = part_of(horse_of(state, build), material);
            int32_t grounded = 0;
            for (int32_t i = 0; i < part->vertex_count; i++) {
                const vec3 p = part->positions[i];
                const int32_t first = i * part->influence_count;
                grounded += p.y == 0;
                assert_true(p.y >= (material == HORN ? 0 : 0.01f));
                if (material != HORN)
                    continue;
                assert_int_equal(part->slots[first],
                                 joint_on(p.z > 0 ? FORE_HOOF : HIND_HOOF, p.x));
                assert_true(part->weights[first] == 1);
            }
            assert_true(material != HORN || grounded >= 4 * 16);
        }
}

static void skin_follows_nearby_joints_on_its_own_side(void **state)
{
    const lope_asset *horse = horse_of(state, USUAL);
    vec3 joints[HORSE_JOINTS];
    float strongest[HORSE_JOINTS] = {0};
    for (int32_t j = 0; j < HORSE_JOINTS; j++)
        joints[j] = joint_at(horse, j);
    for (int32_t material = 0; material < HORSE_MATERIALS; material++) {
        const lp_primitive *part = part_of(horse, material);
        for (int32_t i = 0; i < part->vertex_count * part->influence_count; i++) {
            const vec3 p = part->positions[i / part->influence_count],
                       joint = joints[part->slots[i]];
            strongest[part->slots[i]] = maxf(strongest[part->slots[i]], part->weights[i]);
            assert_true(part->weights[i] < 0.1f || v3_distance(p, joint) < 0.8f);
            assert_true(part->weights[i] < 0.1f || p.x * joint.x >= 0 || fabsf(p.x) < 0.09f);
        }
    }
    for (int32_t j = PELVIS; j < HORSE_JOINTS; j++)
        assert_true(strongest[j] > 0.4f);
}

static void the_saddle_joint_lies_on_the_seat(void **state)
{
    for (int32_t build = 0; build < BUILDS; build++) {
        const lope_asset *horse = horse_of(state, build);
        const lp_primitive *seat = part_of(horse, SEAT);
        const vec3 joint = joint_at(horse, SADDLE);
        assert_near(top_of(seat, joint.z - 0.03f, joint.z + 0.03f), joint.y, 0.005);
        assert_true(top_of(seat, -1, joint.z - 0.15f) > joint.y + 0.08f);
        assert_true(top_of(seat, joint.z + 0.15f, 1) > joint.y + 0.04f);
    }
}

/* A sum over the edges in which each cancels only its own reverse. */
static double open_edges(const lp_primitive *part)
{
    int64_t sum = 0;
    for (int32_t i = 0; i < 3 * part->triangle_count; i++) {
        uint32_t ends[2];
        for (int32_t k = 0; k < 2; k++) {
            uint32_t bits[3];
            memcpy(bits, &part->positions[part->triangles[i / 3 * 3 + (i + k) % 3]], sizeof bits);
            ends[k] = bits[0] * 2654435761u + bits[1] * 40503u + bits[2];
        }
        sum += (int64_t)((hashed_share(ends[0], ends[1]) - hashed_share(ends[1], ends[0])) *
                         (1 << 24));
    }
    return (double)sum;
}

static double litres(const lp_primitive *part, const vec3 *positions)
{
    double volume = 0;
    for (int32_t i = 0; i < 3 * part->triangle_count; i += 3) {
        const uint32_t *c = part->triangles + i;
        volume += v3_dot(positions[c[0]], v3_cross(positions[c[1]], positions[c[2]]));
    }
    return volume * 1000 / 6;
}

static void every_part_is_closed_and_faces_out(void **state)
{
    for (int32_t build = 0; build < BUILDS; build++) {
        const lope_asset *horse = horse_of(state, build);
        /* The blanket's hem is another material. */
        assert_small(open_edges(part_of(horse, CLOTH)) + open_edges(part_of(horse, TRIM)), 0);
        for (int32_t material = 0; material < HORSE_MATERIALS; material++) {
            const lp_primitive *part = part_of(horse, material);
            if (material == CLOTH || material == TRIM)
                continue;
            assert_small(open_edges(part), 0);
            assert_true(litres(part, part->positions) > 0);
        }
    }
}

static double body_litres(const lope_asset *horse, const turn *turns, int32_t count)
{
    const lope_surface *coat = lope_asset_surface(horse, COAT);
    lope_matrix model[HORSE_JOINTS + 1], palette[HORSE_JOINTS];
    pose_joints(horse, turns, count, model);
    assert_ok(lope_skin_palette(coat->skin, model, HORSE_JOINTS + 1, palette, HORSE_JOINTS));
    const lp_primitive *part = part_of(horse, COAT);
    vec3 *moved = test_calloc((size_t)part->vertex_count, sizeof *moved);
    for (int32_t i = 0; i < part->vertex_count * part->influence_count; i++) {
        const int32_t at = i / part->influence_count;
        const exact_vec carried = exact_point(exact_matrix_from(&palette[part->slots[i]]),
                                              exact_from(part->positions[at]));
        moved[at] = v3_madd(moved[at], exact_round(carried), part->weights[i]);
    }
    const double volume = litres(part, moved);
    test_free(moved);
    return volume;
}

static void a_cob_outweighs_a_taller_arab(void **state)
{
    assert_near(body_litres(horse_of(state, USUAL), NULL, 0), 560, 60);
    assert_true(body_litres(horse_of(state, COB), NULL, 0) >
                1.1 * body_litres(horse_of(state, ARAB), NULL, 0));
}

static void the_body_keeps_its_bulk_at_the_ends_of_its_range(void **state)
{
    static const turn tucked[] = {{SCAPULA, -22}, {FOREARM, -80}, {FORE_CANNON, 140},
                                  {THIGH, -60},   {GASKIN, 80},   {HIND_CANNON, -80}};
    static const turn kicking[] = {{THIGH, 100}, {GASKIN, -40}};
    static const turn grazing[] = {{NECK1, 65}, {NECK2, 25}, {NECK3, 12}, {HEAD, -70}};
    const lope_asset *horse = horse_of(state, USUAL);
    const double rest = body_litres(horse, NULL, 0);
    assert_near(body_litres(horse, tucked, LP_COUNT(tucked)) / rest, 1, 0.06);
    assert_near(body_litres(horse, kicking, LP_COUNT(kicking)) / rest, 1, 0.06);
    assert_near(body_litres(horse, grazing, LP_COUNT(grazing)) / rest, 1, 0.06);
}

static void one_sock_whitens_one_leg(void **state)
{
    (void)state;
    lope_horse_profile profile;
    lope_horse_profile_init(&profile, sizeof profile);
    memcpy(profile.socks, (float[]){0, 1, 0, 0}, sizeof profile.socks);
    lope_asset *horse;
    assert_ok(load(&profile, NULL, &horse));
    const lp_primitive *coat = part_of(horse, COAT);
    for (int32_t i = 0; i < coat->vertex_count; i++) {
        const vec3 p = coat->positions[i];
        if (p.y < 0.4f)
            assert_int_equal(coat->colours[4 * i + 2] > 0.5f, p.x < 0 && p.z > 0);
    }
    lope_asset_destroy(horse);
}

static void shading_keeps_colours_in_range(void **state)
{
    for (int32_t build = 0; build < BUILDS; build++)
        for (int32_t material = COAT; material <= EYES; material++) {
            const lp_primitive *part = part_of(horse_of(state, build), material);
            for (int32_t i = 0; i < 4 * part->vertex_count; i++)
                assert_near(part->colours[i], 0.5, 0.5);
        }
}

static void a_bad_profile_is_refused(void **state)
{
    (void)state;
    lope_horse_profile profile = {0};
    lope_asset *horse;
    assert_refused(load(&profile, NULL, &horse));
    lope_horse_profile_init(&profile, sizeof profile);
    profile.stockiness = NAN;
    assert_refused(load(&profile, NULL, &horse));
    assert_null(horse);
}

static void survives_running_out_of_memory(void **state)
{
    (void)state;
    lope_status status = LOPE_ERROR_MEMORY;
    int32_t failures = 0;
    /* Each allocation of the shaping, then a sample of the many that follow. */
    for (int32_t at = 1; status != LOPE_OK; at += at < 30 ? 1 : 37) {
        tally count = {.fail_at = at};
        const lope_allocator allocator = tally_allocator(&count);
        lope_asset *horse;
        status = load(NULL, &allocator, &horse);
        assert_int_equal(status, horse ? LOPE_OK : LOPE_ERROR_MEMORY);
        failures += !horse;
        lope_asset_destroy(horse);
        assert_int_equal(count.live, 0);
    }
    assert_true(failures > 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_horse_stands_square),
        cmocka_unit_test(every_build_has_its_height_and_is_symmetric),
        cmocka_unit_test(hooves_are_rigid_and_alone_touch_the_ground),
        cmocka_unit_test(skin_follows_nearby_joints_on_its_own_side),
        cmocka_unit_test(the_saddle_joint_lies_on_the_seat),
        cmocka_unit_test(every_part_is_closed_and_faces_out),
        cmocka_unit_test(a_cob_outweighs_a_taller_arab),
        cmocka_unit_test(the_body_keeps_its_bulk_at_the_ends_of_its_range),
        cmocka_unit_test(one_sock_whitens_one_leg),
        cmocka_unit_test(shading_keeps_colours_in_range),
        cmocka_unit_test(a_bad_profile_is_refused),
        cmocka_unit_test(survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, load_horses, free_horses);
}
