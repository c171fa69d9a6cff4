/* What makes one horse unlike another: its build, its coat, its tack and its way of going.
 *
 *     lope_horse_profile profile;
 *     lope_horse_profile_init(&profile, sizeof profile);
 *     lope_horse_profile_make(&profile, 12345, leather, cloth);
 */
#ifndef LOPE_HORSE_PROFILE_H
#define LOPE_HORSE_PROFILE_H

#include <lope/base.h>

typedef struct lope_horse_profile {
    size_t size;
    /** The way of going. Each multiplies what the gait says, from 0.5 to 1.5. Default 1. */
    float stride, knee_action, bob, nod;
    /** Radians by which the neck and the tail are carried higher, -0.5 to 0.5. Default 0. */
    float head_carriage, tail_carriage;
} lope_horse_profile;

/** The usual horse. */
LOPE_API void lope_horse_profile_init(lope_horse_profile *profile, size_t size);
/** Fills a profile that has been initialised. A seed gives the same horse on every machine. */
LOPE_API lope_status lope_horse_profile_make(lope_horse_profile *profile, uint32_t seed,
                                             lope_vec3 leather, lope_vec3 cloth);

#endif
