/* Cubics through a curve's keys that never overshoot them. */
#ifndef LP_CURVE_H
#define LP_CURVE_H

#include <lope/moves.h>

enum {
    JUMP_STAGES = 5
};

typedef struct lp_curve_value {
    float value, rate;
} lp_curve_value;

/* Of a curve that repeats, at a phase from 0 to 1. */
float lp_curve_cycle(const lope_curve *curve, float phase);

/* Of one that plays once, and is level at both ends. With `stages`, which holds the second at which
 * each begins and the last ends, the keys' times count stages. */
lp_curve_value lp_curve_once(const lope_curve *curve, const float stages[JUMP_STAGES + 1],
                             float seconds);

#endif
