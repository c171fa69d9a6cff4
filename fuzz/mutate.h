/* Mutations that keep enough of an input's structure to get past its first checks. */
#ifndef FUZZ_MUTATE_H
#define FUZZ_MUTATE_H

#include "fuzz.h"

typedef struct fuzz_buffer {
    uint8_t *data;
    size_t size, capacity;
} fuzz_buffer;

/* libFuzzer's own, which knows the dictionary and the comparisons that were made. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

void mutate_seed(uint32_t seed);
/* From 0 to count - 1; 0 if there are none. */
size_t mutate_roll(size_t count);
/* Puts bytes, which may be the buffer's own, in place of others. False if they do not fit. */
bool mutate_splice(fuzz_buffer *buffer, size_t at, size_t removed, lp_bytes added);

/* Takes the words for mutate_text from a libFuzzer dictionary. */
void mutate_read_words(const char *path);
/* JSON, YAML, BVH or commands. */
void mutate_text(fuzz_buffer *buffer);
void mutate(fuzz_buffer *buffer, fuzz_shape shape);

#endif
