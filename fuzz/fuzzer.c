/* libFuzzer's entry points. It ignores --target=NAME, which picks what to fuzz. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "mutate.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned int seed);

static const fuzz_target *target;

/* Takes the place of libc's, from which Lua seeds its tables. */
__attribute__((visibility("default"))) time_t time(time_t *timer)
{
    return timer ? *timer = 0 : 0;
}

static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    json_object_seed(1); /* Or its tables, and so a seeded run, would differ each time. */
    for (int32_t i = 1; i < *count; i++) {
        const char *const argument = (*arguments)[i], *value;
        if ((value = after(argument, "--target=")))
            target = fuzz_find(value);
        else if ((value = after(argument, "-dict=")))
            mutate_read_words(value);
        fuzz_is_replay |= strcmp(argument, "--replay") == 0;
    }
    if (target)
        return 0;
    fputs("name a target with --target=NAME; fuzz/README.md lists them\n", stderr);
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run(target, (lp_bytes){data, size});
    return 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is written through the buffer. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned int seed)
{
    fuzz_buffer buffer = {data, size, capacity};
    mutate_seed(seed);
    mutate(&buffer, target->shape);
    return buffer.size;
}
