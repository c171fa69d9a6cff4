#include "io/gltf/words.h"

#include <string.h>

const char *const lp_path_names[] = {"translation", "rotation", "scale", "weights", NULL};
const char *const lp_interpolation_names[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};

int32_t lp_path_named(const char *name)
{
    for (int32_t path = 0; lp_path_names[path]; path++)
        if (strcmp(name, lp_path_names[path]) == 0)
            return path;
    return LOPE_NONE;
}
