/* Runs a target on files, with any compiler: lope_replay TARGET FILE... */
#include <stdio.h>

#include "fuzz.h"
#include "io/files.h"

int main(int count, char **arguments)
{
    const fuzz_target *const target = count > 2 ? fuzz_find(arguments[1]) : NULL;
    if (!target) {
        fputs("Usage: lope_replay TARGET FILE...\n", stderr);
        return 2;
    }
    fuzz_is_replay = true;
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int32_t i = 2; i < count; i++) {
        lp_arena arena = lp_arena_make(NULL);
        lp_bytes input;
        lope_error error;
        puts(arguments[i]);
        PROMISE(fuzz_ok(lp_file_read(arguments[i], &arena, &input, &error), &error));
        fuzz_run(target, input);
        lp_arena_release(arena);
    }
    return 0;
}
