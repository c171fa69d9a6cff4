/* Passes all of one body's state to another, through its saved bytes. Each is false, with nothing
 * changed, if `to` is NULL, the two rigs differ, or memory ran out. */
#ifndef LP_HAND_OVER_H
#define LP_HAND_OVER_H

#include <lope/rider.h>

#include "base/arena.h"

static inline bool biped_hand_over(const lope_biped *from, lope_biped *to, lp_arena *scratch)
{
    const size_t size = lope_biped_state_size(from);
    void *const state = lp_arena_array(scratch, 1, size);
    return to && lope_biped_save(from, state, size) == LOPE_OK &&
           lope_biped_restore(to, state, size) == LOPE_OK;
}

static inline bool horse_hand_over(const lope_horse *from, lope_horse *to, lp_arena *scratch)
{
    const size_t size = lope_horse_state_size(from);
    void *const state = lp_arena_array(scratch, 1, size);
    return to && lope_horse_save(from, state, size) == LOPE_OK &&
           lope_horse_restore(to, state, size) == LOPE_OK;
}

static inline bool rider_hand_over(const lope_rider *from, lope_rider *to, lp_arena *scratch)
{
    const size_t size = lope_rider_state_size(from);
    void *const state = lp_arena_array(scratch, 1, size);
    return to && lope_rider_save(from, state, size) == LOPE_OK &&
           lope_rider_restore(to, state, size) == LOPE_OK;
}

#endif
