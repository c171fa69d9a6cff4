/* Any rig under any orders stays finite, and a foot that is down stays where it is. */
#include "anim/joints.h"
#include "motion/seeded/host.h"

enum {
    FRAMES = 900
};

static creature subject, passenger;

static int release(void **state)
{
    (void)state;
    creature_end(&subject);
    creature_end(&passenger);
    return 0;
}

/* Lengths are in percent of hip height. */
typedef struct foot_watch {
    vec3 before[8 * MOST_JOINTS];
    struct stance {
        float slides[FRAMES], heights[FRAMES];
        int32_t count;
    } stances[4];
    float slide, hover, depth, depth_in_flight; /* The worst so far. */
    int32_t steps, slips;                       /* Stances, and those that slid by over 1. */
} foot_watch;

/* As in lope check, its first and last eighths belong to the swing. */
static void end_stance(foot_watch *w, int32_t leg)
{
    struct stance *const stance = &w->stances[leg];
    const int32_t margin = (stance->count + 7) / 8;
    float slide = 0;
    for (int32_t i = margin; i < stance->count - margin; i++) {
        slide += stance->slides[i];
        w->hover = maxf(w->hover, stance->heights[i]);
    }
    w->slide = maxf(w->slide, slide);
    w->slips += slide > 1;
    w->steps += stance->count > 0;
    stance->count = 0;
}

/* A foot may roll, so it slides by as much as the point of its sole that moves least. Returns its
 * height. */
static float watch_foot(foot_watch *w, int32_t leg, bool down, lope_point at, float heading,
                        const hillside *hill)
{
    const figure *const f = &subject.figure;
    const int32_t foot = lope_rig_joint(f->rig, lp_animal_role(LOPE_PART_FOOT, leg % 2, leg / 2));
    float least = INFINITY, lowest = INFINITY;
    for (int32_t i = 0; i < f->point_count; i++) {
        if (f->points[i].y > 0.01f * subject.size ||
            !lp_skeleton_within(f->skeleton, f->point_joints[i], foot))
            continue;
        const vec3 point = v3_add(v3_yaw(subject.flesh[i], sin_cos(heading)),
                                  v3((float)at.x, (float)at.y, (float)at.z));
        least = minf(least, v3_distance(point, w->before[i]));
        lowest =
            minf(lowest, point.y - (float)hillside_height(hill, (lope_point){point.x, 0, point.z}));
        w->before[i] = point;
    }
    assert_true(isfinite(lowest));
    struct stance *const stance = &w->stances[leg];
    if (down) {
        stance->slides[stance->count] = 100 * least / subject.size;
        stance->heights[stance->count++] = 100 * lowest / subject.size;
    } else {
        end_stance(w, leg);
    }
    return 100 * lowest / subject.size;
}

static void judge(foot_watch *w, int32_t slips)
{
    for (int32_t leg = 0; leg < LP_COUNT(w->stances); leg++)
        end_stance(w, leg);
    within("the count of stances that slid", w->slips, slips);
    within("a planted foot's slide", w->slide, 6);
    within("a planted foot's height", w->hover, slips ? 6 : 1.5);
    within("a foot's depth in the ground", w->depth, 0.5);
    within("a foot's depth in the ground, in a jump", w->depth_in_flight, 3);
    within("the shortage of steps", 6 - w->steps, 0);
}

static float roll_frame(dice *d)
{
    return subject.tempo * roll(d, 0.004f, 0.03f);
}

static void order_biped(host *h, dice *d)
{
    const vec3 way = roll_vec3(d, 1);
    switch (roll_index(d, 10)) {
    case 0:
        h->wanted = (wish){0, 0, way.x > 0 ? 2 * way.y : 0};
        break;
    case 1:
        h->climb = h->input.airborne ? h->climb : (3 + way.y) * subject.tempo;
        break;
    case 2:
        assert_ok(lope_biped_hit(h->biped, v3_scale(way, 2 * subject.tempo)));
        break;
    case 3:
        h->input.look_at = (lope_point){9 * way.x, 9 * way.y, 9 * way.z};
        h->input.look_weight = roll(d, -0.5f, 1.5f);
        break;
    case 4:
        h->input.position = (lope_point){9 * way.x, 0, 9 * way.z};
        h->input.heading = 9 * way.y;
        h->input.teleported = true;
        break;
    default:
        h->wanted = roll_wish(d);
    }
}

static void a_biped_stays_planted(dice *d)
{
    static foot_watch watch;
    watch = (foot_watch){0};
    creature_roll_biped(&subject, d);
    host h;
    host_begin(&h, &subject, LOPE_STYLE_PLANTED);
    h.hill = roll_hillside(d);
    h.wanted = roll_wish(d);
    float since_jump = 1;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        if (frame > 200 && roll_index(d, 50) == 0)
            order_biped(&h, d);
        const bool teleported = h.input.teleported;
        const float dt = roll_frame(d);
        host_step(&h, dt);
        since_jump = h.input.airborne ? 0 : since_jump + dt / subject.tempo;
        assert_ok(lope_biped_pose(h.biped, subject.pose));
        if (!creature_look(&subject))
            break;
        for (int32_t i = 0; i < lope_biped_footstep_count(h.biped); i++)
            end_stance(&watch, lope_biped_footstep(h.biped, i)->side == LOPE_SIDE_RIGHT);
        float *const depth = h.input.airborne ? &watch.depth_in_flight : &watch.depth;
        for (int32_t leg = 0; leg < SIDE_COUNT; leg++) {
            /* After a jump, the feet take a moment to come down from where they were. */
            const bool down = lope_biped_foot_down(h.biped, LOPE_SIDE_LEFT + leg) && !teleported &&
                              since_jump > 0.2f;
            *depth = maxf(
                *depth, -watch_foot(&watch, leg, down, h.input.position, h.input.heading, &h.hill));
        }
    }
    judge(&watch, 2); /* See the limits in docs/api/bipeds.md. */
    lope_biped_destroy(h.biped);
}

/* Mostly modest, but now and then of any size at all. */
static float roll_wild(dice *d)
{
    const float value = roll(d, -3, 3);
    return roll_index(d, 8) ? value : roll_index(d, 4) ? value * expf(roll(d, -40, 80)) : 0;
}

static lope_tuning *roll_tuning(dice *d)
{
    lope_tuning *tuning;
    assert_ok(lope_tuning_create(NULL, &tuning, NULL));
    for (int32_t i = 0; i < lope_tuning_parameter_count(); i++) {
        const lope_parameter *const p = lope_tuning_parameter(i);
        const float values[] = {p->low, p->high, p->usual, roll(d, p->low, p->high)};
        assert_ok(lope_tuning_set(tuning, i, values[roll_index(d, LP_COUNT(values))]));
    }
    return tuning;
}

/* What is out of range may be refused, so no status is checked. */
static void a_biped_stays_finite_whatever_the_host_does(dice *d)
{
    creature_roll_biped(&subject, d);
    host h;
    host_begin(&h, &subject, (lope_style)roll_index(d, 3));
    lope_tuning *const tuning = roll_tuning(d);
    lope_biped_tune(h.biped, tuning);
    lope_tuning_destroy(tuning);
    for (int32_t frame = 0; frame < 200 && creature_look(&subject); frame++) {
        float n[12];
        for (int32_t i = 0; i < LP_COUNT(n); i++)
            n[i] = roll_wild(d);
        lope_biped_input input = h.input;
        input.position.x += 0.05 * n[0];
        input.position.y = 0.05 * n[1];
        input.position.z += 0.05 * n[2];
        input.look_at = (lope_point){n[3], n[4], n[5]};
        input.heading = n[6];
        input.walk_factor = input.look_weight = n[7];
        input.airborne = n[8] > 2;
        if (lope_biped_update(h.biped, &input, 0.02f * fabsf(n[9])) == LOPE_OK)
            h.input = input;
        if (frame % 20 == 0)
            lope_biped_hit(h.biped, v3(n[10], n[11], n[0]));
        if (frame % 20 == 10)
            lope_biped_prepare_jump(h.biped, fabsf(n[10]), fabsf(n[11]));
        assert_ok(lope_biped_pose(h.biped, subject.pose));
    }
    lope_biped_destroy(h.biped);
}

/* A horse that is busy refuses an action, so no status is checked. */
static void order_horse(lope_horse *horse, dice *d, float x, float y)
{
    const float tempo = subject.tempo, size = subject.size;
    switch (roll_index(d, 9)) {
    case 0:
        lope_horse_set_speed(horse, 12 * tempo * x * fabsf(y));
        break;
    case 1:
        lope_horse_turn(horse, 2 * y, x);
        break;
    case 2:
        lope_horse_set_turn_rate(horse, x > 0.5f ? y / tempo : 0);
        break;
    case 3:
        lope_horse_side_step(horse, LOPE_SIDE_LEFT, y * size);
        break;
    case 4:
        lope_horse_perform(horse, roll_index(d, 4), x);
        break;
    case 5:
        lope_horse_jump(horse, x * size, 3 * fabsf(y) * size);
        break;
    case 6:
        lope_horse_set_lead(horse, (lope_side)roll_index(d, 3));
        break;
    default:
        lope_horse_set_gait(horse, roll_index(d, 6));
    }
}

static void order_rider(lope_rider_input *input, dice *d)
{
    const vec3 sight = roll_vec3(d, 20);
    input->look_at = (lope_point){sight.x, sight.y, sight.z};
    input->look_weight = roll(d, 0, 1);
    input->weapon_side = LOPE_SIDE_LEFT + roll_index(d, 2);
    input->attacking = roll_index(d, 2);
    input->sitting = roll_index(d, 2);
}

static void a_ridden_horse_stays_planted(dice *d)
{
    static foot_watch watch;
    watch = (foot_watch){0};
    creature_roll_animal(&subject, d);
    creature_roll_biped(&passenger, d);
    ride r;
    ride_begin(&r, &subject, &passenger);
    r.hill = roll_hillside(d);
    assert_ok(lope_horse_place(r.horse, (lope_point){0, 0, 0}, 0));
    assert_ok(lope_horse_set_gait(r.horse, LOPE_GAIT_WALK));
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        if (frame > 150 && roll_index(d, 50) == 0) {
            const vec3 amounts = roll_vec3(d, 1);
            order_horse(r.horse, d, fabsf(amounts.x), amounts.y);
            order_rider(&r.input, d);
        }
        ride_on(&r, 1, roll_frame(d));
        ride_pose(&r, &subject, &passenger);
        if (!creature_look(&subject) || !creature_look(&passenger))
            break;
        for (int32_t i = 0; i < lope_horse_hoof_fall_count(r.horse); i++) {
            const lope_hoof_fall *const fall = lope_horse_hoof_fall(r.horse, i);
            end_stance(&watch, SIDE_COUNT * fall->pair + (fall->side == LOPE_SIDE_RIGHT));
        }
        for (int32_t leg = 0; leg < 4; leg++) {
            const bool down = lope_horse_hoof_down(r.horse, LOPE_SIDE_LEFT + leg % 2, leg / 2);
            watch.depth =
                maxf(watch.depth, -watch_foot(&watch, leg, down, lope_horse_position(r.horse),
                                              lope_horse_heading(r.horse), &r.hill));
        }
    }
    judge(&watch, 0);
    ride_end(&r);
}

static void a_ridden_horse_stays_finite_whatever_the_host_does(dice *d)
{
    creature_roll_animal(&subject, d);
    creature_roll_biped(&passenger, d);
    ride r;
    ride_begin(&r, &subject, &passenger);
    for (int32_t frame = 0; frame < 100; frame++) {
        float n[7];
        for (int32_t i = 0; i < LP_COUNT(n); i++)
            n[i] = roll_wild(d);
        order_horse(r.horse, d, n[0], n[1]);
        order_rider(&r.input, d);
        r.input.speed = n[2];
        const lope_point at = lope_horse_position(r.horse);
        const float dt = minf(0.05f * fabsf(n[3]), 1);
        if (frame % 40 < 30)
            lope_horse_update(r.horse, dt);
        else
            lope_horse_follow(r.horse, (lope_point){at.x + 0.1 * n[4], 0, at.z + 0.1 * n[5]}, n[6],
                              dt);
        lope_rider_update(r.rider, &r.input, dt);
        ride_pose(&r, &subject, &passenger);
        if (!creature_look(&subject) || !creature_look(&passenger))
            break;
    }
    ride_end(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(a_biped_stays_planted, 24),
        seeded_test(a_biped_stays_finite_whatever_the_host_does, 24),
        seeded_test(a_ridden_horse_stays_planted, 16),
        seeded_test(a_ridden_horse_stays_finite_whatever_the_host_does, 16)};
    return cmocka_run_group_tests(tests, NULL, release);
}
