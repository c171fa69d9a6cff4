/* glTF, as text or GLB. */
#include <string.h>

#include "fuzz.h"

/* Every file that the model names holds the model's own bytes. */
static bool serve(void *user, const char *path, const void **bytes, size_t *size)
{
    const lp_bytes *const input = user;
    PROMISE(*path != '/' && strncmp(path, "../", 3) != 0 && !strstr(path, "/../"));
    *bytes = input->data;
    *size = input->size;
    return true;
}

void fuzz_gltf(lp_bytes input)
{
    lope_load_def def = fuzz_load_def();
    def.open = serve;
    def.user = &input;
    fuzz_use_bytes(input, &def);
}
