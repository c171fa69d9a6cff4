/* Profiles, for the code that is handed one. */
#ifndef LP_HORSE_PROFILE_H
#define LP_HORSE_PROFILE_H

#include <lope/horse_profile.h>

#include "base/vector.h"

/* Copies a caller's profile, or the usual one for NULL, with each number clamped to its range.
 * Refuses one that was not initialised or holds a number that is not finite. */
lope_status lp_horse_profile_read(const lope_horse_profile *theirs, lope_horse_profile *full,
                                  lope_error *error);

/* From 0 up to 1, and unrelated for any two keys or seeds. */
static inline float hashed_share(uint32_t seed, uint32_t key)
{
    uint64_t bits = ((uint64_t)seed << 32 | key) + 0x9e3779b97f4a7c15u; /* SplitMix64. */
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return (float)(bits >> 40) / (1 << 24);
}

/* From 0xRRGGBB. */
static inline vec3 colour_from_hex(uint32_t hex)
{
    return v3((float)(hex >> 16 & 0xff) / 255, (float)(hex >> 8 & 0xff) / 255,
              (float)(hex & 0xff) / 255);
}

#endif
