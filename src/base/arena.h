/* Everything that one object owns, released together. */
#ifndef LP_ARENA_H
#define LP_ARENA_H

#include <lope/base.h>

/* A limit that several arenas share. */
typedef struct lp_meter {
    size_t bytes, limit;
    bool refused; /* Sticks. */
} lp_meter;

/* These two accept NULL, which allows anything. */
static inline bool meter_take(lp_meter *meter, uint64_t bytes)
{
    if (!meter)
        return true;
    const bool fits = meter->bytes <= meter->limit && bytes <= meter->limit - meter->bytes;
    meter->bytes += fits ? (size_t)bytes : 0;
    meter->refused |= !fits;
    return fits;
}

static inline void meter_give(lp_meter *meter, uint64_t bytes)
{
    if (meter)
        meter->bytes -= bytes < meter->bytes ? (size_t)bytes : meter->bytes;
}

typedef struct lp_arena {
    lope_allocator allocator;
    struct lp_allocation *newest;
    size_t bytes;
    size_t limit;
    lp_meter *meter; /* Or NULL. */
    bool failed;     /* Sticks, so that a run of allocations needs one check. */
} lp_arena;

lp_arena lp_arena_make(const lope_allocator *allocator);
/* An empty one with the other's allocator, limit and meter. */
lp_arena lp_arena_like(const lp_arena *other);
/* Takes the arena by value, since it usually lives inside its own first allocation. */
void lp_arena_release(lp_arena arena);

/* Zeroed and aligned for any vector load; NULL only on failure, even for a count of 0. */
void *lp_arena_array(lp_arena *arena, int64_t count, size_t size);
void *lp_arena_copy(lp_arena *arena, const void *items, int64_t count, size_t size);
/* NULL stays NULL. */
char *lp_arena_string(lp_arena *arena, const char *text);
/* What is made with this needs no destroying: it goes with the arena, which must not move. */
lope_allocator lp_arena_allocator(lp_arena *arena);

#define LP_NEW(arena, type, count) ((type *)lp_arena_array((arena), (count), sizeof(type)))
#define LP_COPY(arena, type, items, count)                                                         \
    ((type *)lp_arena_copy((arena), (items), (count), sizeof(type)))

/* Makes a zeroed object whose first member is the arena that holds it. */
void *lp_owner_create(const lope_allocator *allocator, size_t size);
/* Accepts NULL. */
void lp_owner_destroy(void *owner);

/* Ends a create function: gives the object back if it was built, and destroys it otherwise. */
static inline void *lp_owner_keep(void *owner, lope_status status)
{
    if (status == LOPE_OK)
        return owner;
    lp_owner_destroy(owner);
    return NULL;
}

#endif
