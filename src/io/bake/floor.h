/* The terrain, in metres, for a character that moves over it. */
#ifndef LP_FLOOR_H
#define LP_FLOOR_H

#include "io/bake/stage.h"

/* Where there is none, gives level ground for a model whose origin is at the height `base`. */
void lp_floor_find(const lp_stage *stage, lope_point from, double base, lope_ground *ground);

/* Moves a place up or down to stand on the ground near its height. Steps become ramps, so that the
 * travel is smooth. False, with the place unchanged, where there is no ground. */
bool lp_floor_settle(const lp_stage *stage, lp_place *place);

#endif
