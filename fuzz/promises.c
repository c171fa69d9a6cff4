/* What holds for every input, sound or not. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz.h"
#include "io/files.h"

void fuzz_broken(const char *what, const char *file, int32_t line)
{
    fuzz_is_fenced = false;
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, what);
    abort();
}

static void check_message(const char *message)
{
    PROMISE(*message);
    if (lp_json_check_text(message, NULL) != LOPE_OK)
        fuzz_broken(message, "a message is not UTF-8", 0);
}

bool fuzz_ok(lope_status status, const lope_error *error)
{
    if (status == LOPE_OK)
        return true;
    PROMISE(error->status == status);
    check_message(error->message);
    if (fuzz_is_replay)
        printf("    %s\n", error->message);
    return false;
}

void fuzz_hear(void *user, const char *code, const char *message)
{
    (void)user;
    check_message(code);
    check_message(message);
}

void fuzz_read_line(void *user, const char *line)
{
    (void)user;
    for (; *line; line++)
        PROMISE(*line != '\n');
}

lope_load_def fuzz_load_def(void)
{
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    def.warn = fuzz_hear;
    def.memory_limit = FUZZ_MEMORY_LIMIT;
    def.node_limit = 2000;
    def.vertex_limit = def.key_limit = 20000;
    def.clip_limit = 100;
    def.pixel_limit = 1 << 16;
    return def;
}
