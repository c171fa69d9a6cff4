/* A mirrored rig under mirrored orders moves as the mirror image. Everybody sets off with the same
 * foot, so twins are compared once they are under way, half a stride apart. */
#include "motion/seeded/host.h"

enum {
    SETTLING = 420,
    FRAMES = 240
};

static creature ones[2], others[2]; /* Each, and then its twin. */

static int release(void **state)
{
    (void)state;
    for (int32_t i = 0; i < 2; i++) {
        creature_end(&ones[i]);
        creature_end(&others[i]);
    }
    return 0;
}

/* A mane is tossed to one side, as it lies on a real horse. */
static bool is_mane(const figure *f, int32_t joint)
{
    return strncmp(f->names[joint], "mane", 4) == 0;
}

/* The furthest that any flesh is from its twin's mirror image, in percent of hip height. */
static float mismatch(creature twins[2])
{
    float worst = 0;
    if (creature_look(&twins[0]) && creature_look(&twins[1]))
        for (int32_t i = 0; i < twins->figure.point_count; i++)
            if (!is_mane(&twins->figure, twins->figure.point_joints[i]))
                worst = maxf(worst, v3_distance(twins[0].flesh[i], reflected(twins[1].flesh[i])));
    return 100 * worst / twins->size;
}

static float phase_to_go(float from, float to)
{
    return to - from - floorf(to - from);
}

static void order_bipeds(host hosts[2], dice *d)
{
    const vec3 push = v3_scale(roll_vec3(d, 1), ones->tempo), sight = roll_vec3(d, 30 * ones->size);
    const float turn = roll(d, -0.8f, 0.8f), weight = roll(d, 0, 1);
    const bool hit = roll_index(d, 2);
    for (int32_t i = 0; i < 2; i++) {
        hosts[i].wanted.turn = i ? -turn : turn;
        hosts[i].input.look_at = (lope_point){i ? -sight.x : sight.x, sight.y, sight.z};
        hosts[i].input.look_weight = weight;
        if (hit)
            assert_ok(lope_biped_hit(hosts[i].biped, i ? reflected(push) : push));
    }
}

static void bring_into_step(host hosts[2], dice *d)
{
    const wish way = roll_wish(d);
    hosts[0].wanted = way;
    hosts[1].wanted = (wish){way.ahead, -way.left, -way.turn};
    for (int32_t frame = 0; frame < 2 * SETTLING; frame++)
        host_step(&hosts[frame % 2], ones->tempo / 60);
    const float wait =
        phase_to_go(lope_biped_phase(hosts[1].biped), lope_biped_phase(hosts[0].biped) + 0.5f) /
        lope_biped_cadence(hosts[1].biped);
    for (int32_t frame = 0; frame < 60; frame++)
        host_step(&hosts[1], wait / 60);
    const hillside hill = roll_hillside(d);
    for (int32_t i = 0; i < 2; i++) {
        hosts[i].hill = (hillside){i ? -hill.rise_x : hill.rise_x, hill.rise_z};
        hosts[i].input.position = (lope_point){0, 0, 0};
        hosts[i].input.heading = 0;
        hosts[i].input.teleported = true;
    }
}

static void bipeds_mirror(dice *d)
{
    creature_roll_biped(&ones[0], d);
    creature_reflect(&ones[1], &ones[0], d);
    host hosts[2];
    const lope_style style = roll_index(d, 4) ? LOPE_STYLE_PLANTED : LOPE_STYLE_SMOOTH;
    for (int32_t i = 0; i < 2; i++)
        host_begin(&hosts[i], &ones[i], style);
    bring_into_step(hosts, d);
    float worst = 0;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        if (roll_index(d, 60) == 0)
            order_bipeds(hosts, d);
        for (int32_t i = 0; i < 2; i++) {
            host_step(&hosts[i], ones->tempo / 60);
            assert_ok(lope_biped_pose(hosts[i].biped, ones[i].pose));
        }
        worst = maxf(worst, mismatch(ones));
    }
    within("the twins' difference", worst, 2);
    for (int32_t i = 0; i < 2; i++)
        lope_biped_destroy(hosts[i].biped);
}

static lope_side side_for(int32_t twin, bool left)
{
    return left == (twin == 0) ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT;
}

static void order_rides(ride rides[2], dice *d)
{
    const float turn = roll(d, -0.5f, 0.5f) / ones->tempo, aside = roll(d, 0, 0.5f) * ones->size;
    const bool left = roll_index(d, 2), attacking = roll_index(d, 2), steps = roll_index(d, 3) == 0;
    for (int32_t i = 0; i < 2; i++) {
        assert_ok(lope_horse_set_turn_rate(rides[i].horse, i ? -turn : turn));
        assert_ok(lope_horse_set_lead(rides[i].horse, side_for(i, left)));
        if (steps)
            assert_ok(lope_horse_side_step(rides[i].horse, side_for(i, left), aside));
        rides[i].input.attacking = attacking;
        rides[i].input.weapon_side = side_for(i, left);
    }
}

static void bring_into_stride(ride rides[2], dice *d)
{
    const int32_t gait = LOPE_GAIT_WALK + roll_index(d, 5);
    order_rides(rides, d);
    for (int32_t i = 0; i < 2; i++) {
        /* A rider rises with the same diagonal, whichever way the horse turns. */
        rides[i].input.sitting = true;
        assert_ok(lope_horse_set_gait(rides[i].horse, gait));
        ride_on(&rides[i], SETTLING + 180, ones->tempo / 60);
    }
    const float apart = lope_horse_lead(rides[0].horse) == LOPE_SIDE_CENTRE ? 0.5f : 0;
    const float wait =
        phase_to_go(lope_horse_phase(rides[1].horse), lope_horse_phase(rides[0].horse) + apart) *
        lope_horse_stride_cycle(rides[1].horse);
    ride_on(&rides[1], 60, wait / 60);
    const hillside hill = roll_hillside(d);
    for (int32_t i = 0; i < 2; i++) {
        rides[i].hill = (hillside){i ? -hill.rise_x : hill.rise_x, hill.rise_z};
        assert_ok(lope_horse_place(rides[i].horse, (lope_point){0, 0, 0}, 0));
    }
}

static void horses_and_riders_mirror(dice *d)
{
    creature_roll_animal(&ones[0], d);
    creature_reflect(&ones[1], &ones[0], d);
    creature_roll_biped(&others[0], d);
    creature_reflect(&others[1], &others[0], d);
    ride rides[2];
    for (int32_t i = 0; i < 2; i++)
        ride_begin(&rides[i], &ones[i], &others[i]);
    bring_into_stride(rides, d);
    float horses = 0, riders = 0;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        if (roll_index(d, 60) == 0)
            order_rides(rides, d);
        for (int32_t i = 0; i < 2; i++) {
            ride_on(&rides[i], 1, ones->tempo / 60);
            ride_pose(&rides[i], &ones[i], &others[i]);
        }
        horses = maxf(horses, mismatch(ones));
        riders = maxf(riders, mismatch(others));
    }
    within("the horses' difference", horses, 1);
    within("the riders' difference", riders, 1);
    for (int32_t i = 0; i < 2; i++)
        ride_end(&rides[i]);
}

/* Bends every joint at random, and the twin's the other way. */
static void strike_poses(creature twins[2], dice *d)
{
    const bool scaled = twins[1].figure.placing.scale.x < 0;
    for (int32_t joint = 1; joint < twins->figure.count; joint++) {
        const vec3 axis = v3_unit_or(roll_vec3(d, 1), v3(1, 0, 0));
        const float angle = roll(d, 0, 0.5f);
        for (int32_t i = 0; i < 2; i++) {
            lope_transform local = lope_pose_get(twins[i].pose, joint);
            local.rotation =
                i && !scaled ? quat_about(reflected(axis), -angle) : quat_about(axis, angle);
            lope_pose_set(twins[i].pose, joint, &local);
        }
    }
}

static void retargeting_mirrors(dice *d)
{
    void (*const roll_creature)(creature *, dice *) =
        roll_index(d, 2) ? creature_roll_biped : creature_roll_animal;
    roll_creature(&ones[0], d);
    creature_reflect(&ones[1], &ones[0], d);
    roll_creature(&others[0], d);
    creature_reflect(&others[1], &others[0], d);
    lope_retargeter *retargeters[2];
    for (int32_t i = 0; i < 2; i++) {
        lope_retargeter_def def;
        lope_retargeter_def_init(&def, sizeof def);
        def.source = ones[i].figure.rig;
        def.target = others[i].figure.rig;
        assert_ok(lope_retargeter_create(&def, &retargeters[i], NULL));
    }
    float worst = 0;
    for (int32_t pose = 0; pose < 10; pose++) {
        strike_poses(ones, d);
        for (int32_t i = 0; i < 2; i++)
            assert_ok(lope_retargeter_pose(retargeters[i], ones[i].pose, others[i].pose));
        worst = maxf(worst, mismatch(others));
    }
    within("the targets' difference", worst, 0.1);
    for (int32_t i = 0; i < 2; i++)
        lope_retargeter_destroy(retargeters[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {seeded_test(bipeds_mirror, 24),
                                       seeded_test(horses_and_riders_mirror, 16),
                                       seeded_test(retargeting_mirrors, 24)};
    return cmocka_run_group_tests(tests, NULL, release);
}
