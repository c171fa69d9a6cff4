/* How a rider sits the built-in gaits and actions: curves on the "rider." channels. */
#ifndef LP_SEATS_H
#define LP_SEATS_H

#include <lope/moves.h>

/* For lope_curve tables: LP_CURVE("neck", {0, 0}, {1, 0.5f}). */
#define LP_CURVE(channel, ...)                                                                     \
    {                                                                                              \
        channel, (const lope_curve_key[]){__VA_ARGS__},                                            \
            (int32_t)(sizeof((const lope_curve_key[]){__VA_ARGS__}) / sizeof(lope_curve_key))      \
    }

typedef struct lp_seat {
    const lope_curve *curves;
    int32_t curve_count;
} lp_seat;

lp_seat lp_gait_seat_curves(int32_t gait);
lp_seat lp_action_seat_curves(int32_t action);

#endif
