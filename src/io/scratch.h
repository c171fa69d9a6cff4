/* Text and growing arrays in an arena. A failure sticks in the arena. */
#ifndef LP_SCRATCH_H
#define LP_SCRATCH_H

#include "base/arena.h"
#include "base/error.h"

/* Gives the array, or a larger copy, with room for one more; or NULL. */
void *lp_arena_grow(lp_arena *arena, void *items, int32_t count, int32_t *capacity, size_t size);

/* These give "" if memory ran out. */
const char *lp_arena_format(lp_arena *arena, const char *format, ...) LP_PRINTF(2, 3);
/* A folder of "" is the working one. */
const char *lp_path_join(lp_arena *arena, const char *folder, const char *name);
/* Without folder, extension or a closing slash. */
const char *lp_path_stem(lp_arena *arena, const char *path);

#endif
