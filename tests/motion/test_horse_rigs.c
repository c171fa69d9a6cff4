/* Made-up animals under made-up orders: whatever their build, their feet stay where they land. */
#include <lope/horse.h>

#include "base/matrix.h"
#include "support/made_up.h"

enum {
    JOINT_CAPACITY = 64,
    LEG_CAPACITY = 8,
    ANIMALS = 36,
    FRAMES = 900
};

typedef struct animal {
    int32_t joint_count, leg_count, bone_count, choice_count;
    int32_t parents[JOINT_CAPACITY], tops[LEG_CAPACITY], feet[LEG_CAPACITY];
    vec3 places[JOINT_CAPACITY];
    quat axes[JOINT_CAPACITY];
    lope_transform rest[JOINT_CAPACITY];
    lope_role_choice choices[3 * LEG_CAPACITY];
    float size;
    lope_skeleton *skeleton;
    lope_rig *rig;
    lope_moves *moves;
    lope_pose *pose;
} animal;

/* At a place in hip heights, with axes that point anywhere. */
static int32_t add_joint(animal *a, dice *d, int32_t parent, vec3 place)
{
    const int32_t joint = a->joint_count++;
    const quat above = parent == LOPE_NONE ? quat_identity() : a->axes[parent];
    a->parents[joint] = parent;
    a->places[joint] = v3_scale(place, a->size);
    a->axes[joint] = roll_quat(d);
    a->rest[joint] = (lope_transform){
        quat_unrotate(
            above, v3_sub(a->places[joint], parent == LOPE_NONE ? v3(0, 0, 0) : a->places[parent])),
        quat_mul(quat_inverse(above), a->axes[joint]), v3(1, 1, 1)};
    return joint;
}

typedef struct build {
    float zigzag, sprawl;
    bool detached;
} build;

static void choose(animal *a, int32_t leg, lope_part part, int32_t joint)
{
    a->choices[a->choice_count++] =
        (lope_role_choice){{part, leg % 2 ? LOPE_SIDE_RIGHT : LOPE_SIDE_LEFT, leg / 2}, joint};
}

static void add_leg(animal *a, dice *d, int32_t leg, int32_t trunk, build b)
{
    const float side = leg % 2 ? -1.0f : 1.0f, z = a->places[trunk].z / a->size;
    int32_t joint = a->tops[leg] = add_joint(a, d, trunk, v3(0.2f * side, 1, z));
    choose(a, leg, LOPE_PART_THIGH, joint);
    for (int32_t i = 1; i < a->bone_count; i++) {
        const float down = (float)i / (float)a->bone_count, arch = b.sprawl * 2 * down * (1 - down);
        joint = add_joint(a, d, joint,
                          v3(side * (0.2f + b.sprawl * down), 1 - down + arch,
                             z + (b.sprawl > 0 ? 0
                                  : i % 2      ? b.zigzag
                                               : -b.zigzag)));
    }
    if (a->bone_count > 1)
        choose(a, leg, LOPE_PART_SHIN, joint);
    a->feet[leg] = add_joint(a, d, b.detached ? 0 : joint, v3(side * (0.2f + b.sprawl), 0, z));
    choose(a, leg, LOPE_PART_FOOT, a->feet[leg]);
}

static void add_walk(animal *a)
{
    static const float alternating[] = {0, 0.5f, 0.5f, 0, 0, 0.5f, 0.5f, 0};
    lope_gait_def walk;
    lope_gait_def_init(&walk, sizeof walk);
    walk.name = "walk";
    walk.touchdowns = alternating;
    walk.leg_count = a->leg_count;
    assert_ok(lope_moves_add_gait(a->moves, &walk, NULL));
}

static void make_animal(animal *a, dice *d, int32_t pairs)
{
    *a = (animal){.leg_count = 2 * pairs,
                  .bone_count = 1 + roll_index(d, 4),
                  .size = expf(roll(d, -3, 2.5f))};
    const build b = {roll_index(d, 3) ? roll(d, 0.03f, 0.12f) : 0, pairs > 2 ? roll(d, 0.6f, 1) : 0,
                     roll_index(d, 3) == 0 && a->bone_count > 1};
    const float length = roll(d, 0.9f, 1.6f);
    int32_t trunk = add_joint(a, d, LOPE_NONE, v3(0, 0, 0));
    for (int32_t pair = 0; pair < pairs; pair++) {
        trunk = add_joint(a, d, trunk, v3(0, 1.05f, length * (float)pair / (float)(pairs - 1)));
        add_leg(a, d, 2 * pair, trunk, b);
        add_leg(a, d, 2 * pair + 1, trunk, b);
    }
    add_joint(a, d, add_joint(a, d, trunk, v3(0, 1.2f, length + 0.2f)), v3(0, 1.5f, length + 0.5f));
    lope_skeleton_def skeleton;
    lope_skeleton_def_init(&skeleton, sizeof skeleton);
    skeleton.joint_count = a->joint_count;
    skeleton.parents = a->parents;
    skeleton.rest = a->rest;
    assert_ok(lope_skeleton_create(&skeleton, &a->skeleton, NULL));
    lope_rig_def rig;
    lope_rig_def_init(&rig, sizeof rig);
    rig.skeleton = a->skeleton;
    rig.choices = a->choices;
    rig.choice_count = a->choice_count;
    rig.forward = v3(0, 0, 1);
    lope_error error;
    if (lope_rig_create(&rig, &a->rig, &error) != LOPE_OK)
        fail_msg("%s", error.message);
    assert_ok(lope_moves_create(NULL, &a->moves, NULL));
    a->pose = rest_pose(a->skeleton);
}

static void free_animal(animal *a)
{
    lope_pose_destroy(a->pose);
    lope_moves_destroy(a->moves);
    lope_rig_destroy(a->rig);
    lope_skeleton_destroy(a->skeleton);
}

static lope_status make_horse(const animal *a, const lope_allocator *allocator,
                              const lope_moves *moves, lope_horse **horse)
{
    lope_horse_def def;
    lope_horse_def_init(&def, sizeof def);
    def.allocator = allocator;
    def.rig = a->rig;
    def.moves = moves;
    return lope_horse_create(&def, horse, NULL);
}

static void order_something(lope_horse *horse, dice *d, float size)
{
    const float tempo = sqrtf(size / 1.3f), x = roll(d, -0.2f, 1.2f), y = roll(d, -1, 1);
    switch (roll_index(d, 10)) {
    case 0:
    case 1:
        lope_horse_set_gait(horse, (int32_t)(5 * fabsf(y) + 0.5f));
        break;
    case 2:
        assert_ok(lope_horse_set_speed(horse, 20 * tempo * x * fabsf(y)));
        break;
    case 3:
        assert_ok(lope_horse_turn(horse, 2 * y, x));
        break;
    case 4:
        assert_ok(lope_horse_set_turn_rate(horse, x > 0.5f ? 5 * y * y * y / tempo : 0));
        break;
    case 5:
        assert_ok(lope_horse_side_step(horse, LOPE_SIDE_LEFT, y * size));
        break;
    case 6:
        lope_horse_perform(horse, (int32_t)(1.99f * (y + 1)), x);
        break;
    case 7:
        lope_horse_jump(horse, 1.5f * x * size, 5 * y * size);
        break;
    default:
        assert_ok(lope_horse_set_speed(horse, 0));
    }
}

/* In hip heights. */
static void find_feet(animal *a, const lope_horse *horse, vec3 feet[LEG_CAPACITY])
{
    lope_matrix model[JOINT_CAPACITY];
    assert_ok(lope_horse_pose(horse, a->pose));
    assert_ok(lope_pose_to_model(a->pose, model, a->joint_count));
    for (int32_t joint = 0; joint < a->joint_count; joint++)
        assert_true(matrix_finite(&model[joint]));
    const lope_point at = lope_horse_position(horse);
    for (int32_t leg = 0; leg < a->leg_count; leg++) {
        const vec3 foot =
            v3_yaw(matrix_origin(&model[a->feet[leg]]), sin_cos(lope_horse_heading(horse)));
        feet[leg] = v3_scale(v3_add(foot, v3((float)at.x, (float)at.y, (float)at.z)), 1 / a->size);
        assert_true(v3_distance(matrix_origin(&model[a->feet[leg]]),
                                matrix_origin(&model[a->tops[leg]])) < 2.5f * a->size);
    }
}

static bool is_down(const lope_horse *horse, int32_t leg)
{
    return lope_horse_hoof_down(horse, leg % 2 ? LOPE_SIDE_RIGHT : LOPE_SIDE_LEFT, leg / 2);
}

static void ride_at_random(animal *a, dice *d, int32_t seed)
{
    lope_horse *horse;
    assert_ok(make_horse(a, NULL, a->moves, &horse));
    vec3 planted[LEG_CAPACITY], feet[LEG_CAPACITY];
    bool down[LEG_CAPACITY] = {false};
    int32_t falls = 0;
    const float tempo = sqrtf(a->size / 1.3f);
    assert_ok(lope_horse_set_gait(horse, LOPE_GAIT_WALK));
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        if (frame > 60 && roll_index(d, 40) == 0)
            order_something(horse, d, a->size);
        assert_ok(lope_horse_update(horse, tempo * roll(d, 0.002f, 0.035f)));
        find_feet(a, horse, feet);
        for (int32_t i = 0; i < lope_horse_hoof_fall_count(horse); i++, falls++)
            down[2 * lope_horse_hoof_fall(horse, i)->pair +
                 (lope_horse_hoof_fall(horse, i)->side == LOPE_SIDE_RIGHT)] = false;
        for (int32_t leg = 0; leg < a->leg_count; leg++) {
            planted[leg] = down[leg] && is_down(horse, leg) ? planted[leg] : feet[leg];
            down[leg] = is_down(horse, leg);
            if (v3_distance(planted[leg], feet[leg]) > 0.01f || feet[leg].y < -0.005f ||
                (down[leg] && feet[leg].y > 0.015f))
                fail_msg("animal %d, frame %d, action %d: foot %d has slid %g, and is at %g", seed,
                         frame, lope_horse_action(horse), leg, v3_distance(planted[leg], feet[leg]),
                         feet[leg].y);
        }
    }
    assert_true(falls > 3 * a->leg_count);
    lope_horse_destroy(horse);
}

static void any_animal_under_any_orders_stays_planted(void **state)
{
    (void)state;
    for (int32_t seed = 0; seed < ANIMALS; seed++) {
        dice d = {(uint64_t)seed + 1};
        animal a;
        make_animal(&a, &d, seed % 6 < 4 ? 2 : seed % 6 - 1);
        if (a.leg_count > 4)
            add_walk(&a);
        ride_at_random(&a, &d, seed);
        free_animal(&a);
    }
}

static void a_right_lead_mirrors_a_left(void **state)
{
    (void)state;
    dice d = {7};
    animal a;
    make_animal(&a, &d, 2);
    const float tempo = sqrtf(a.size / 1.3f);
    vec3 feet[2][LEG_CAPACITY];
    for (int32_t side = 0; side < 2; side++) {
        lope_horse *horse;
        assert_ok(make_horse(&a, NULL, NULL, &horse));
        assert_ok(lope_horse_set_gait(horse, LOPE_GAIT_CANTER));
        assert_ok(lope_horse_set_turn_rate(horse, (side ? -0.4f : 0.4f) / tempo));
        assert_ok(lope_horse_update(horse, 8 * tempo));
        assert_ok(lope_horse_update(horse, (1 - lope_horse_phase(horse)) *
                                               lope_horse_stride_cycle(horse)));
        assert_ok(lope_horse_place(horse, (lope_point){0, 0, 0}, 0));
        assert_ok(lope_horse_update(horse, 0.7f * tempo));
        find_feet(&a, horse, feet[side]);
        lope_horse_destroy(horse);
    }
    for (int32_t leg = 0; leg < 4; leg++)
        assert_true(v3_distance(feet[0][leg], v3_mul(feet[1][leg ^ 1], v3(-1, 1, 1))) < 0.005f);
    free_animal(&a);
}

static void six_legs_need_a_table_for_six(void **state)
{
    (void)state;
    dice d = {3};
    animal a;
    lope_horse *horse;
    make_animal(&a, &d, 3);
    assert_int_equal(make_horse(&a, NULL, a.moves, &horse), LOPE_ERROR_UNSUPPORTED);
    add_walk(&a);
    assert_ok(make_horse(&a, NULL, a.moves, &horse));
    assert_int_equal(lope_horse_set_gait(horse, LOPE_GAIT_TROT), LOPE_ERROR_UNSUPPORTED);
    assert_ok(lope_horse_set_speed(horse, 100));
    assert_int_equal(lope_horse_gait(horse), LOPE_GAIT_WALK);
    lope_horse_destroy(horse);
    free_animal(&a);
}

static void only_creating_allocates_and_failure_leaks_nothing(void **state)
{
    (void)state;
    dice d = {5};
    animal a;
    make_animal(&a, &d, 2);
    lope_horse *horse = NULL;
    tally count = {0};
    const lope_allocator allocator = tally_allocator(&count);
    for (int32_t fail_at = 1; !horse; fail_at++) {
        count = (tally){.fail_at = fail_at};
        const lope_status status = make_horse(&a, &allocator, NULL, &horse);
        assert_int_equal(status, horse ? LOPE_OK : LOPE_ERROR_MEMORY);
        assert_true(horse || count.live == 0);
    }
    const int32_t requests = count.requests;
    assert_ok(lope_horse_jump(horse, a.size, a.size));
    assert_ok(lope_horse_update(horse, 5));
    assert_ok(lope_horse_pose(horse, a.pose));
    assert_int_equal(count.requests, requests);
    lope_horse_destroy(horse);
    assert_int_equal(count.live, 0);
    free_animal(&a);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_animal_under_any_orders_stays_planted),
        cmocka_unit_test(a_right_lead_mirrors_a_left),
        cmocka_unit_test(six_legs_need_a_table_for_six),
        cmocka_unit_test(only_creating_allocates_and_failure_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
