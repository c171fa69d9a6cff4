/* Gaits and actions, checked and made quick to play. */
#ifndef LP_MOVES_H
#define LP_MOVES_H

#include <lope/moves.h>

#include "base/arena.h"
#include "motion/horse/channels.h"

enum {
    MOST_MOVES = 64, /* Of each kind. */
    STRIDE_SAMPLES = 32
};

/* The defs point to the set's own copies. */
typedef struct lp_gait_table {
    lope_gait_def def;
    float samples[STRIDE_SAMPLES][BODY_CHANNELS];
    float means[BODY_CHANNELS];
} lp_gait_table;

typedef struct lp_action_table {
    lope_action_def def;
    const lp_channel *channels; /* Per curve. */
    float duration;
} lp_action_table;

struct lope_moves {
    lp_arena arena;
    const lp_gait_table *gaits[MOST_MOVES];
    const lp_action_table *actions[MOST_MOVES];
    int32_t gait_count, action_count;
};

/* Adds `weight` times the gait's curves at a phase, mirrored or not. */
void lp_gait_table_sample(const lp_gait_table *gait, float phase, bool mirrored, float weight,
                          float channels[BODY_CHANNELS]);

/* The horse's own, in the order of their constants; their seats are apart. */
lope_gait_def lp_own_gait(int32_t gait);
lope_action_def lp_own_action(int32_t action);

#endif
