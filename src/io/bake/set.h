/* The clips of a blend tree. */
#ifndef LP_SET_H
#define LP_SET_H

#include "io/bake/take.h"

enum {
    SET_SIZE = 15
};

/* Gives LOPE_ERROR_ARGUMENT, with the nearest name. */
lope_status lp_set_find(const char *motion, int32_t *member, lope_error *error);
/* The styles that play key poses only go forward and back. */
bool lp_set_suits(int32_t member, lope_style style);
/* The take lasts a whole number of frames. A loop starts as the right foot lands. */
lope_status lp_set_record(const lp_stage *stage, int32_t member, lp_take *take, lope_error *error);

#endif
