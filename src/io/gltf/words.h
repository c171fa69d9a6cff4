/* glTF's names for the parts of an animation. */
#ifndef LP_GLTF_WORDS_H
#define LP_GLTF_WORDS_H

#include <lope/clip.h>

enum {
    CLIP_DETAILS_VERSION = 1 /* Of an animation's extras.lope. */
};

/* By lope_path and lope_interpolation, and ending in NULL. */
extern const char *const lp_path_names[];
extern const char *const lp_interpolation_names[];

/* A lope_path, or LOPE_NONE. */
int32_t lp_path_named(const char *name);

#endif
