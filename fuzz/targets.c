#include <string.h>

#include "base/vector.h"
#include "fuzz.h"

static const fuzz_target targets[] = {
    {"gltf", fuzz_gltf, SHAPE_GLTF},
    {"unity_text", fuzz_unity, SHAPE_TEXT},
    {"unity_binary", fuzz_unity, SHAPE_BINARY},
    {"bvh", fuzz_bvh, SHAPE_TEXT},
    {"fbx", fuzz_fbx, SHAPE_TEXT},
    {"pack", fuzz_pack, SHAPE_PACK},
    {"console", fuzz_console, SHAPE_TEXT},
    {"side_files", fuzz_side_file, SHAPE_TEXT},
};

bool fuzz_is_replay;
static size_t input_size;

const fuzz_target *fuzz_find(const char *name)
{
    for (int32_t i = 0; i < LP_COUNT(targets); i++)
        if (strcmp(name, targets[i].name) == 0)
            return &targets[i];
    return NULL;
}

void fuzz_run(const fuzz_target *target, lp_bytes input)
{
    /* Before the fence goes up, since these use other files. */
    fuzz_doll();
    fuzz_folder();
    input_size = input.size;
    fuzz_is_fenced = true;
    target->run(input);
    fuzz_is_fenced = false;
    fuzz_empty_folder();
}

/* By the size, which many mutations keep. Binary files grow four bytes at a time. */
bool fuzz_takes(int32_t way, int32_t count)
{
    return fuzz_is_replay || input_size / 4 % (size_t)count == (size_t)way;
}
