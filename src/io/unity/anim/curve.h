/* One scalar curve, as Unity evaluates it. Text, compressed and built clips all become these. */
#ifndef LP_UNITY_CURVE_H
#define LP_UNITY_CURVE_H

#include "base/arena.h"
#include "base/error.h"

typedef struct lp_curve_key {
    float time, value;
    float in_slope, out_slope;   /* Per second. An infinite one makes its segment a step. */
    float in_weight, out_weight; /* Shares of the segment's time, where `weighted` says so. */
    uint8_t weighted;
} lp_curve_key;

enum {
    WEIGHTED_IN = 1,
    WEIGHTED_OUT = 2
};

/* Unity's numbers. */
typedef enum lp_curve_end {
    CURVE_PING_PONG = 0,
    CURVE_REPEAT = 1,
    CURVE_CLAMP = 2
} lp_curve_end;

/* At least one key. Two keys at one time make a jump. */
typedef struct lp_curve {
    lp_curve_key *keys;
    int32_t count;
    lp_curve_end before, after;
} lp_curve;

/* Which value a curve has at a jump, and which slope at a corner. */
typedef enum lp_side {
    SIDE_BEFORE,
    SIDE_AFTER
} lp_side;

typedef struct lp_curve_point {
    double value, slope;
} lp_curve_point;

/* From the simplest up: each shape can stand in for those before it. */
typedef enum lp_curve_shape {
    SHAPE_CONSTANT,
    SHAPE_STEPS,
    SHAPE_LINES,
    SHAPE_CUBICS,
    SHAPE_WEIGHTED,
} lp_curve_shape;

lope_status lp_curve_check(const lp_curve *curve, lope_error *error);
/* Spells out as keys what a repeating curve does from `start` to `stop`, so that it can clamp. */
lope_status lp_curve_unroll(lp_curve *curve, float start, float stop, lp_arena *arena,
                            lope_error *error);
/* Clamps. A weighted segment gives no slope. */
lp_curve_point lp_curve_at(const lp_curve *curve, double time, lp_side side);
lp_curve_shape lp_curve_shape_of(const lp_curve *curve);
/* Gives each segment the slopes of a straight line. */
void lp_curve_straighten(lp_curve *curve);

#endif
