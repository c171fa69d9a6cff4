/* Which gait goes with a speed. */
#include "motion/horse/horse.h"

/* Metres a second, at the usual size. */
static const float slack = 0.35f, least_backing = 0.05f, least_jumping_canter = 2.6f;

static int32_t band(lope_thresholds thresholds, float speed)
{
    static const float starts[][4] = {[LOPE_THRESHOLDS_GAME] = {0.5f, 3, 5.5f, 8},
                                      [LOPE_THRESHOLDS_NATURAL] = {0.1f, 2.1f, 5, 8}};
    /* A rig's size is measured, so a speed that is on a threshold may be a rounding to either side.
     */
    const float *const from = starts[thresholds], rounding = 1e-4f;
    if (speed > from[3] + rounding)
        return LOPE_GAIT_GALLOP;
    speed += rounding;
    return speed >= from[2]   ? LOPE_GAIT_CANTER
           : speed >= from[1] ? LOPE_GAIT_TROT
           : speed >= from[0] ? LOPE_GAIT_WALK
                              : LOPE_GAIT_IDLE;
}

/* An animal that lacks a gait makes do with a slower one. Every animal has a walk. */
static int32_t suited(const lope_horse *horse, int32_t gait)
{
    if (gait == LOPE_GAIT_BACK && !horse_has_gait(horse, gait))
        return LOPE_GAIT_WALK;
    while (!horse_has_gait(horse, gait))
        gait--;
    return gait;
}

int32_t lp_horse_gait_at(const lope_horse *horse, lope_thresholds thresholds, float speed)
{
    return suited(horse, speed < 0 ? LOPE_GAIT_BACK : band(thresholds, speed / horse->frame.tempo));
}

int32_t lp_horse_gait_near(const lope_horse *horse, lope_thresholds thresholds, float speed,
                           int32_t before)
{
    speed /= horse->frame.tempo;
    if (speed < (before == LOPE_GAIT_BACK ? -0.2f : -1) * least_backing)
        return suited(horse, LOPE_GAIT_BACK);
    /* The slack must not reach below a standstill. */
    const float above = minf(slack, 3 * speed);
    const int32_t slowest = band(thresholds, speed - slack),
                  fastest = band(thresholds, speed + above);
    return suited(horse, before > LOPE_GAIT_GALLOP ? band(thresholds, speed)
                                                   : mini(maxi(before, slowest), fastest));
}

static int32_t gait_on_the_way(const lope_horse *horse, int32_t before, float speed)
{
    const lp_orders *const orders = &horse->state.now.orders;
    const int32_t natural = lp_horse_gait_near(horse, LOPE_THRESHOLDS_NATURAL, speed, before);
    if (orders->gait == LOPE_GAIT_IDLE || lp_horse_is_halted(horse) || speed * orders->speed < 0)
        return natural;
    const float gap = fabsf(speed - orders->speed);
    if (before == orders->gait ||
        gap < maxf(0.3f * fabsf(orders->speed), slack * horse->frame.tempo) || orders->speed < 0)
        return orders->gait;
    if (orders->gait > LOPE_GAIT_GALLOP)
        return natural;
    /* It passes through only the gaits between. */
    return speed < orders->speed ? mini(natural, orders->gait) : maxi(natural, orders->gait);
}

int32_t lp_horse_choose_gait(const lope_horse *horse)
{
    const lp_horse_tick *const now = &horse->state.now;
    const int32_t before = now->stride.strands[now->stride.newest].gait;
    const float speed = now->travel.velocity.z;
    if (horse_is_jumping(horse))
        return before;
    if (now->act.action == LOPE_ACTION_JUMP && !now->drive.following) {
        const int32_t natural = lp_horse_gait_near(horse, LOPE_THRESHOLDS_NATURAL, speed, before);
        return maxi(natural, speed > least_jumping_canter * horse->frame.tempo
                                 ? suited(horse, LOPE_GAIT_CANTER)
                                 : LOPE_GAIT_WALK);
    }
    const int32_t gait =
        now->drive.following ? now->orders.gait : gait_on_the_way(horse, before, speed);
    /* The last steps of backing up are still diagonal. */
    if (gait == LOPE_GAIT_IDLE)
        return before == LOPE_GAIT_BACK && now->stride.resting && !now->gait.standing
                   ? before
                   : LOPE_GAIT_WALK;
    return gait;
}
