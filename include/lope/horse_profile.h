/* What makes one horse unlike another: its build, its coat, its tack and its way of going.
 * A controller reads the way of going; lope_load_def hands the rest to "builtin:horse".
 *
 *     lope_horse_profile profile;
 *     lope_horse_profile_init(&profile, sizeof profile);
 *     lope_horse_profile_make(&profile, 12345, leather, cloth);
 *     profile.blaze = 0;
 *
 * Colours are red, green and blue in sRGB, each from 0 to 1.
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

    /** Metres from the ground to the hip joint, 0.5 to 2. Default 1.3, with withers at 1.6. */
    float hip_height;
    /** From -1, a fine Arab with a dished face, to 1, a cob with feathered legs. Default 0. */
    float stockiness;
    /** Each multiplies the usual length, from 0.9 to 1.1. Default 1. */
    float neck_length, head_length;
    /** Each multiplies the usual length of the hair, from 0.7 to 1.3. Default 1. */
    float mane_length, tail_length;

    /** The body; the lower legs and the ears' tips; the mane and tail. Default a bay. */
    lope_vec3 coat, points, hair;
    /** How strongly the coat is dappled, and a dun's stripe marks the back, 0 to 1. Default 0. */
    float dapples, dorsal_stripe;
    /** White on the face: 0 is none, 0.2 a star, 0.5 a stripe and 1 a broad blaze. Default 0.6. */
    float blaze;
    /** White on the left fore, right fore, left hind and right hind: 0 is none, 0.5 covers the
     *  fetlock and 1 reaches the knee. Default 0.5 behind. */
    float socks[4];

    /** The saddle, bridle and reins; the blanket. Default brown and blue. */
    lope_vec3 leather, cloth;
} lope_horse_profile;

/** The usual horse. */
LOPE_API void lope_horse_profile_init(lope_horse_profile *profile, size_t size);
/** Fills a profile that has been initialised. A seed gives the same horse on every machine.
 *  Colours are clamped; one that is not finite is refused, and the profile left as it was. */
LOPE_API lope_status lope_horse_profile_make(lope_horse_profile *profile, uint32_t seed,
                                             lope_vec3 leather, lope_vec3 cloth);

#endif
