/* From takes to the tracks of clips. */
#ifndef LP_TRACKS_H
#define LP_TRACKS_H

#include "io/bake/take.h"

/* Whether each of a joint's translation and rotation is keyed. Gaits leave scale alone. */
typedef struct lp_keyed {
    bool paths[LOPE_PATH_ROTATION + 1];
} lp_keyed;

/* Marks, per joint, what the take moves from rest. */
void lp_tracks_mark(const lp_take *take, const lp_stage *stage, lp_keyed *keyed);
/* The tracks live in the stage's arena. Those that never change have only two keys. */
lope_status lp_tracks_build(const lp_take *take, const lp_stage *stage, const lp_keyed *keyed,
                            lope_track **tracks, int32_t *count, lope_error *error);

#endif
