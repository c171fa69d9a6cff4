/* A rider's lean is from the true vertical, so one that stays upright already rocks against the
 * horse's pitch. Lengths are in the rider's own hip heights. */
#include "motion/horse/seats.h"

#include "base/vector.h"

#define DEGREES(angle) ((angle)*LP_DEGREE)

static const lope_curve idle[] = {
    LP_CURVE("rider.lean", {0, DEGREES(0.5f)}, {0.5f, DEGREES(-0.5f)}),
};

/* Each hip drops as the hind leg under it swings, and the barrel pushes the legs along. */
static const lope_curve walk[] = {
    LP_CURVE("rider.lean", {0.1f, DEGREES(2)}, {0.35f, DEGREES(-1)}, {0.6f, DEGREES(2)},
             {0.85f, DEGREES(-1)}),
    LP_CURVE("rider.roll", {0.3f, DEGREES(-3)}, {0.8f, DEGREES(3)}),
};

/* Down for one diagonal's stance, which throws the rider up for the other's. */
static const lope_curve trot[] = {
    LP_CURVE("rider.lean", {0, DEGREES(2)}),
    LP_CURVE("rider.post", {0.14f, 0}, {0.26f, 0}, {0.7f, 1}),
};

/* The shoulders are furthest back as the lead fore takes the weight. */
static const lope_curve canter[] = {
    LP_CURVE("rider.lean", {0.1f, DEGREES(9)}, {0.6f, DEGREES(1)}),
    LP_CURVE("rider.hands", {0, 0.02f}),
};

static const lope_curve gallop[] = {
    LP_CURVE("rider.lean", {0.1f, DEGREES(42)}, {0.6f, DEGREES(38)}),
    LP_CURVE("rider.rise", {0, 0.09f}),
    LP_CURVE("rider.hands", {0, 0.2f}),
};

/* A light seat, with the legs behind the girth. */
static const lope_curve back[] = {
    LP_CURVE("rider.lean", {0, DEGREES(5)}),
    LP_CURVE("rider.hands", {0, -0.04f}),
    LP_CURVE("rider.legs", {0, DEGREES(-7)}),
    LP_CURVE("rider.roll", {0.3f, DEGREES(-1.5f)}, {0.8f, DEGREES(1.5f)}),
};

/* Up to the neck, giving the reins: a pull would bring the horse over. */
static const lope_curve rear[] = {
    LP_CURVE("rider.lean", {0, 0}, {0.45f, DEGREES(12)}, {1, DEGREES(0)}, {1.6f, DEGREES(0)},
             {2, DEGREES(9)}, {2.2f, 0}),
    LP_CURVE("rider.rise", {0, 0}, {0.3f, 0}, {0.9f, 0.04f}, {1.6f, 0.04f}, {2.2f, 0}),
    LP_CURVE("rider.hands", {0, 0}, {0.2f, 0}, {0.9f, 0.3f}, {1.6f, 0.3f}, {2.2f, 0}),
};

/* Back, and braced against the stirrups. */
static const lope_curve kick_hind[] = {
    LP_CURVE("rider.lean", {0, 0}, {0.3f, DEGREES(-9)}, {0.55f, DEGREES(-14)}, {0.9f, 0}),
    LP_CURVE("rider.legs", {0, 0}, {0.5f, DEGREES(10)}, {0.9f, 0}),
};

static const lope_curve kick_fore[] = {
    LP_CURVE("rider.lean", {0, 0}, {0.4f, DEGREES(9)}, {0.8f, 0}),
    LP_CURVE("rider.hands", {0, 0}, {0.4f, 0.04f}, {0.8f, 0}),
};

static const lope_curve buck[] = {
    LP_CURVE("rider.lean", {0, 0}, {0.2f, DEGREES(5)}, {0.6f, DEGREES(-16)}, {0.92f, DEGREES(5)},
             {1.1f, 0}),
    LP_CURVE("rider.rise", {0, 0}, {0.4f, 0}, {0.68f, 0.04f}, {0.95f, 0}, {1.1f, 0}),
    LP_CURVE("rider.legs", {0, 0}, {0.6f, DEGREES(12)}, {1.1f, 0}),
};

/* Folds as the hinds push, releases over the top, and opens again to land. */
static const lope_curve jump[] = {
    LP_CURVE("rider.lean", {0, 0}, {1, DEGREES(16)}, {2, DEGREES(34)}, {2.5f, DEGREES(58)},
             {3.1f, DEGREES(36)}, {4, DEGREES(24)}, {5, 0}),
    LP_CURVE("rider.rise", {0, 0}, {1, 0.04f}, {2.3f, 0.12f}, {3.2f, 0.09f}, {4, 0.05f}, {5, 0}),
    LP_CURVE("rider.hands", {0, 0}, {1, 0.14f}, {2.3f, 0.3f}, {3.3f, 0.12f}, {5, 0}),
    LP_CURVE("rider.legs", {0, 0}, {2.3f, 0}, {3.3f, DEGREES(7)}, {5, 0}),
};

#define SEAT(curves)                                                                               \
    {                                                                                              \
        curves, LP_COUNT(curves)                                                                   \
    }

static lp_seat seat_among(const lp_seat *seats, int32_t count, int32_t index)
{
    return index >= 0 && index < count ? seats[index] : (lp_seat){NULL, 0};
}

lp_seat lp_gait_seat_curves(int32_t gait)
{
    static const lp_seat seats[] = {
        [LOPE_GAIT_IDLE] = SEAT(idle),     [LOPE_GAIT_WALK] = SEAT(walk),
        [LOPE_GAIT_TROT] = SEAT(trot),     [LOPE_GAIT_CANTER] = SEAT(canter),
        [LOPE_GAIT_GALLOP] = SEAT(gallop), [LOPE_GAIT_BACK] = SEAT(back),
    };
    return seat_among(seats, LP_COUNT(seats), gait);
}

lp_seat lp_action_seat_curves(int32_t action)
{
    static const lp_seat seats[] = {
        [LOPE_ACTION_REAR] = SEAT(rear),           [LOPE_ACTION_KICK_HIND] = SEAT(kick_hind),
        [LOPE_ACTION_KICK_FORE] = SEAT(kick_fore), [LOPE_ACTION_BUCK] = SEAT(buck),
        [LOPE_ACTION_JUMP] = SEAT(jump),
    };
    return seat_among(seats, LP_COUNT(seats), action);
}
