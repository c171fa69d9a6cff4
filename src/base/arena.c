#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

/* For the fuzzer: AddressSanitizer would not see an overrun that stays in an array's padding. */
#ifdef LP_FUZZING
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum {
    ALIGNMENT = 32,
    OVERHEAD = 56 /* Ours and malloc's, for each allocation: small ones are mostly this. */
};

typedef struct lp_allocation {
    struct lp_allocation *older;
} lp_allocation;

static void *system_allocate(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void system_release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

lp_arena lp_arena_make(const lope_allocator *allocator)
{
    const lope_allocator system = {system_allocate, system_release, NULL};
    return (lp_arena){.allocator = allocator ? *allocator : system, .limit = SIZE_MAX / 2};
}

lp_arena lp_arena_like(const lp_arena *other)
{
    return (lp_arena){.allocator = other->allocator, .limit = other->limit, .meter = other->meter};
}

void lp_arena_release(lp_arena arena)
{
    meter_give(arena.meter, arena.bytes);
    while (arena.newest) {
        lp_allocation *const older = arena.newest->older;
        arena.allocator.release(arena.allocator.user, arena.newest);
        meter_give(arena.meter, OVERHEAD);
        arena.newest = older;
    }
}

static bool make_room(lp_arena *arena, uint64_t count, size_t size)
{
    const uint64_t bytes = count <= (UINT64_MAX / 2) / size ? count * size : UINT64_MAX / 2;
    return meter_take(arena->meter, bytes + OVERHEAD) && arena->bytes <= arena->limit &&
           count <= (arena->limit - arena->bytes) / size;
}

void *lp_arena_array(lp_arena *arena, int64_t count, size_t size)
{
    const bool fits = !arena->failed && count >= 0 && make_room(arena, (uint64_t)count, size);
    const size_t bytes = (size_t)count * size;
    lp_allocation *const allocation =
        fits ? arena->allocator.allocate(arena->allocator.user,
                                         bytes + sizeof *allocation + ALIGNMENT)
             : NULL;
    if (!allocation) {
        arena->failed = true;
        return NULL;
    }
    allocation->older = arena->newest;
    arena->newest = allocation;
    arena->bytes += bytes;
    char *const start = (char *)(allocation + 1);
    const size_t padding = -(uintptr_t)start % ALIGNMENT;
    ASAN_POISON_MEMORY_REGION(start, padding);
    ASAN_POISON_MEMORY_REGION(start + padding + bytes, ALIGNMENT - padding);
    return memset(start + padding, 0, bytes);
}

void *lp_arena_copy(lp_arena *arena, const void *items, int64_t count, size_t size)
{
    void *const copy = lp_arena_array(arena, count, size);
    return copy && items ? memcpy(copy, items, (size_t)count * size) : copy;
}

char *lp_arena_string(lp_arena *arena, const char *text)
{
    return text ? LP_COPY(arena, char, text, (int64_t)strlen(text) + 1) : NULL;
}

static void *take_from_arena(void *arena, size_t size)
{
    return lp_arena_array(arena, (int64_t)size, 1);
}

static void leave_to_arena(void *arena, void *memory)
{
    (void)arena;
    (void)memory;
}

lope_allocator lp_arena_allocator(lp_arena *arena)
{
    return (lope_allocator){take_from_arena, leave_to_arena, arena};
}

void *lp_owner_create(const lope_allocator *allocator, size_t size)
{
    lp_arena arena = lp_arena_make(allocator);
    lp_arena *const owner = lp_arena_array(&arena, 1, size);
    if (owner)
        *owner = arena;
    return owner;
}

void lp_owner_destroy(void *owner)
{
    if (owner)
        lp_arena_release(*(lp_arena *)owner);
}
