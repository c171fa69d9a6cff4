/* What assimp cannot take in sound COLLADA, mended beforehand; and its clips, which assimp passes
 * over. */
#ifndef LP_COLLADA_H
#define LP_COLLADA_H

#include "io/asset.h"

typedef struct lp_collada_clip {
    const char *name;
    double start, end; /* Seconds; both 0 unless it gives them. */
    lp_bytes members;  /* The text that lists its animations. */
} lp_collada_clip;

/* A copy that assimp can read; empty if memory ran out. */
lp_bytes lp_collada_mend(lp_arena *arena, lp_bytes text);
lp_collada_clip *lp_collada_list_clips(lp_arena *arena, lp_bytes text, int32_t *count);
/* A copy in which only that clip's animations move anything. */
lp_bytes lp_collada_single_out(lp_arena *arena, lp_bytes text, const lp_collada_clip *clip);

#endif
