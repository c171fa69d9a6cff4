#include "base/matrix.h"
#include "io/builtin/builtin.h"
#include "io/builtin/figure.h"
#include "support/testing.h"

static int load_human(void **state)
{
    return lope_asset_load_file("builtin:human", NULL, (lope_asset **)state, NULL) != LOPE_OK;
}

static int free_human(void **state)
{
    lope_asset_destroy(*state);
    return 0;
}

static vec3 joint_at(const lope_asset *human, const char *name)
{
    lope_pose *pose;
    lope_matrix model[CAGE_MAX_JOINTS];
    const int32_t joint = lope_skeleton_find(human->skeleton, name);
    assert_int_not_equal(joint, LOPE_NONE);
    assert_int_equal(lope_pose_create(human->skeleton, NULL, &pose, NULL), LOPE_OK);
    assert_int_equal(lope_pose_to_model(pose, model, CAGE_MAX_JOINTS), LOPE_OK);
    lope_pose_destroy(pose);
    return matrix_origin(&model[joint]);
}

/* The box around the vertices that are no higher than `ceiling`. */
static void bound(const lope_asset *human, float ceiling, vec3 *low, vec3 *high)
{
    *low = v3(9, 9, 9);
    *high = v3(-9, -9, -9);
    for (int32_t s = 0; s < human->surface_count; s++) {
        const lp_primitive *part = human->surfaces[s].primitive;
        for (int32_t i = 0; i < part->vertex_count; i++)
            if (part->positions[i].y <= ceiling) {
                *low = v3_min(*low, part->positions[i]);
                *high = v3_max(*high, part->positions[i]);
            }
    }
}

static void has_human_proportions(void **state)
{
    vec3 low, high;
    bound(*state, INFINITY, &low, &high);
    assert_true(low.y == 0);
    assert_float_equal(high.y, 1.75f, 0.01f);
    assert_float_equal(low.x, -high.x, 1e-5f);
    const vec3 hip = joint_at(*state, "LeftUpperLeg"), knee = joint_at(*state, "LeftLowerLeg");
    const vec3 ankle = joint_at(*state, "LeftFoot");
    assert_true(hip.x > 0);
    assert_float_equal(hip.y, 0.9f, 1e-3f);
    assert_float_equal(v3_distance(hip, knee), 0.41f, 0.005f);
    assert_float_equal(v3_distance(knee, ankle), 0.41f, 0.005f);
    assert_true(knee.z > maxf(hip.z, ankle.z) + 0.01f);
}

static void soles_are_flat_from_heel_to_toe(void **state)
{
    vec3 low, high;
    bound(*state, 0, &low, &high);
    assert_float_equal(joint_at(*state, "LeftFoot").z - low.z, 0.06f, 0.01f);
    assert_true(high.z > joint_at(*state, "LeftToes").z + 0.04f);
}

static void joints_mirror_their_twins(void **state)
{
    for (int32_t j = 0; j < lp_human.joint_count; j++) {
        const lp_figure_joint *joint = &lp_human.joints[j];
        const vec3 image = v3_mul(joint_at(*state, joint->name), v3(-1, 1, 1));
        assert_true(v3_distance(image, joint_at(*state, lp_human.joints[joint->twin].name)) <
                    1e-6f);
    }
}

static void skin_follows_nearby_joints(void **state)
{
    const lope_asset *human = *state;
    vec3 joints[CAGE_MAX_JOINTS];
    float strongest[CAGE_MAX_JOINTS] = {0};
    for (int32_t j = 0; j < lp_human.joint_count; j++)
        joints[j] = joint_at(human, lp_human.joints[j].name);
    for (int32_t s = 0; s < human->surface_count; s++) {
        const lp_primitive *part = human->surfaces[s].primitive;
        for (int32_t i = 0; i < part->vertex_count * part->influence_count; i++) {
            const int32_t joint = part->slots[i];
            const vec3 position = part->positions[i / part->influence_count];
            strongest[joint] = maxf(strongest[joint], part->weights[i]);
            assert_true(part->weights[i] == 0 || v3_distance(position, joints[joint]) < 0.5f);
        }
    }
    for (int32_t j = 1; j < lp_human.joint_count; j++)
        assert_true(strongest[j] > 0.4f);
}

static int32_t count_edges(const lp_cage *cage, int32_t from, int32_t to)
{
    int32_t count = 0;
    for (int32_t i = 0; i < cage->quad_count; i++)
        for (int32_t k = 0; k < 4; k++)
            count += cage->quads[i].corners[k] == from && cage->quads[i].corners[(k + 1) % 4] == to;
    return count;
}

static void cage_is_closed_and_faces_out(void **state)
{
    (void)state;
    lp_arena arena = lp_arena_make(NULL);
    const lp_cage cage = lp_figure_cage(&lp_human, &arena);
    float volume = 0;
    for (int32_t i = 0; i < cage.quad_count; i++) {
        const int32_t *corners = cage.quads[i].corners;
        vec3 p[4];
        for (int32_t k = 0; k < 4; k++) {
            assert_int_equal(count_edges(&cage, corners[(k + 1) % 4], corners[k]), 1);
            p[k] = cage.vertices[corners[k]].position;
        }
        volume += v3_dot(p[0], v3_cross(v3_sub(p[1], p[3]), p[2])) / 6;
    }
    assert_in_range((int32_t)(volume * 1000), 55, 85); /* Litres. */
    lp_arena_release(arena);
}

static void *allocate_until_spent(void *allowance, size_t size)
{
    return (*(int32_t *)allowance)-- > 0 ? test_malloc(size) : NULL;
}

static void release(void *allowance, void *memory)
{
    (void)allowance;
    test_free(memory);
}

static void survives_each_allocation_failing(void **state)
{
    (void)state;
    int32_t allowance, attempts = 0;
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    def.allocator = &(lope_allocator){allocate_until_spent, release, &allowance};
    lope_status status;
    do {
        lope_asset *human;
        allowance = attempts++;
        status = lp_builtin_load("builtin:human", &def, &human, NULL);
        assert_int_equal(status, human ? LOPE_OK : LOPE_ERROR_MEMORY);
        lope_asset_destroy(human);
    } while (status != LOPE_OK);
    assert_true(attempts > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(has_human_proportions),
        cmocka_unit_test(soles_are_flat_from_heel_to_toe),
        cmocka_unit_test(joints_mirror_their_twins),
        cmocka_unit_test(skin_follows_nearby_joints),
        cmocka_unit_test(cage_is_closed_and_faces_out),
        cmocka_unit_test(survives_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, load_human, free_human);
}
