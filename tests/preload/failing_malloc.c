/* Preloaded into the tool, so that one chosen call to malloc fails, whichever library makes it.
 *
 *     FAIL_AT=N       the Nth request fails; without it, each request from a new place is listed
 *     FAIL_REPORT=FD  gets that list, or the callers of the one that failed; and at exit, how many
 *                     blocks were never freed
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT. */

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

enum {
    MOST_FRAMES = 16,
    TELLING_FRAMES = 3, /* Enough to see past an arena's own functions. */
    PLACE_SLOTS = 1 << 18
};

static struct {
    bool armed, busy;
    long requests, fail_at, held;
    int report;
    uintptr_t program_base, program_start, program_end;
    uint64_t places[PLACE_SLOTS];
} shim;

static void report(const char *word, long number)
{
    char line[64];
    const int length = snprintf(line, sizeof line, "%s %ld\n", word, number);
    if (write(shim.report, line, (size_t)length) != length)
        abort();
}

static bool is_new(uint64_t place)
{
    size_t slot = (size_t)(place >> 32) % PLACE_SLOTS;
    while (shim.places[slot] && shim.places[slot] != place)
        slot = (slot + 1) % PLACE_SLOTS;
    const bool fresh = !shim.places[slot];
    shim.places[slot] = place;
    return fresh;
}

static bool is_in_program(const void *code)
{
    return (uintptr_t)code >= shim.program_start && (uintptr_t)code < shim.program_end;
}

/* A request has two places: its innermost callers in the program, and those in a library. */
static void list_if_new(void)
{
    void *frames[MOST_FRAMES];
    const int count = backtrace(frames, MOST_FRAMES);
    uint64_t places[2] = {1, 2};
    int wanted[2] = {2 * TELLING_FRAMES, TELLING_FRAMES};
    for (int i = 0; i < count && wanted[1] > 0; i++) {
        const bool own = is_in_program(frames[i]);
        if (wanted[own]-- > 0)
            places[own] = (places[own] ^ (uintptr_t)frames[i]) * 0x9E3779B97F4A7C15U;
    }
    const bool new_in_library = is_new(places[0]);
    if (is_new(places[1]) || new_in_library)
        report("place", shim.requests);
}

static void list_callers(void)
{
    void *frames[MOST_FRAMES];
    const int count = backtrace(frames, MOST_FRAMES);
    for (int i = 0; i < count; i++)
        if (is_in_program(frames[i]))
            report("caller", (long)((uintptr_t)frames[i] - 1 - shim.program_base));
}

static bool refuses(void)
{
    if (!shim.armed || shim.busy)
        return false;
    shim.requests++;
    shim.busy = true;
    if (!shim.fail_at)
        list_if_new();
    else if (shim.requests == shim.fail_at)
        list_callers();
    shim.busy = false;
    if (shim.requests == shim.fail_at)
        errno = ENOMEM;
    return shim.requests == shim.fail_at;
}

static struct {
    void *(*malloc)(size_t);
    void *(*calloc)(size_t, size_t);
    void *(*realloc)(void *, size_t);
    void (*free)(void *);
} next;

/* All at the first request, since later dlsym may have an error message to free. ISO C has no cast
 * from its result to a function. */
static void find_next(void)
{
    if (next.malloc)
        return;
    *(void **)&next.free = dlsym(RTLD_NEXT, "free");
    *(void **)&next.realloc = dlsym(RTLD_NEXT, "realloc");
    *(void **)&next.calloc = dlsym(RTLD_NEXT, "calloc");
    *(void **)&next.malloc = dlsym(RTLD_NEXT, "malloc");
}

static void *counted(void *memory)
{
    shim.held += memory != NULL;
    return memory;
}

EXPORTED void *malloc(size_t size)
{
    find_next();
    return refuses() ? NULL : counted(next.malloc(size));
}

EXPORTED void *calloc(size_t nmemb, size_t size)
{
    find_next();
    return refuses() ? NULL : counted(next.calloc(nmemb, size));
}

EXPORTED void *realloc(void *ptr, size_t size)
{
    find_next();
    if (size > 0 && refuses())
        return NULL;
    shim.held += (ptr == NULL) - (size == 0);
    return next.realloc(ptr, size);
}

EXPORTED void free(void *ptr)
{
    find_next();
    shim.held -= ptr != NULL;
    next.free(ptr);
}

/* The program comes first. */
static int measure_program(struct dl_phdr_info *info, size_t size, void *user)
{
    (void)size;
    (void)user;
    for (int i = 0; i < info->dlpi_phnum; i++) {
        if (info->dlpi_phdr[i].p_type == PT_LOAD && (info->dlpi_phdr[i].p_flags & PF_X)) {
            shim.program_base = info->dlpi_addr;
            shim.program_start = info->dlpi_addr + info->dlpi_phdr[i].p_vaddr;
            shim.program_end = shim.program_start + info->dlpi_phdr[i].p_memsz;
        }
    }
    return 1;
}

static long setting(const char *name, long fallback)
{
    const char *const text = getenv(name);
    return text ? strtol(text, NULL, 10) : fallback;
}

static void call_if_there(const char *name)
{
    void (*function)(void);
    *(void **)&function = dlsym(RTLD_DEFAULT, name);
    if (function)
        function();
}

/* The first backtrace loads it. Seen through this library, what the loader keeps looks a leak. */
static void load_unwinder(void)
{
    void *frame;
    call_if_there("__lsan_disable");
    backtrace(&frame, 1);
    call_if_there("__lsan_enable");
}

/* Runs after the other libraries have set themselves up. */
__attribute__((constructor)) static void arm(void)
{
    load_unwinder();
    dl_iterate_phdr(measure_program, NULL);
    shim.fail_at = setting("FAIL_AT", 0);
    shim.report = (int)setting("FAIL_REPORT", STDERR_FILENO);
    shim.armed = true;
}

__attribute__((destructor)) static void disarm(void)
{
    shim.armed = false;
    report("held", shim.held);
}
