/* How a foot rolls from heel to toe over its own sole, without slipping or sinking.
 * Pitch is 0 for a flat foot, and positive with the heel up. */
#ifndef LP_SOLE_H
#define LP_SOLE_H

#include "base/vector.h"
#include "motion/rig/rig.h"

enum {
    ROLL_STEPS = 91,
    ROLL_FLAT = 30
};
#define ROLL_STEP (2 * LP_DEGREE)

/* Where the ankle is, from the spot on the ground that it stands over when flat. */
typedef struct lp_roll {
    float forward, up;
} lp_roll;

typedef struct lp_sole {
    lp_roll rolls[ROLL_STEPS];
    float heel, tip; /* The foot's ends along Z, from the ankle. */
    float half_width, toe_length;
    bool bends; /* At a toe joint. */
} lp_sole;

/* Measures the flesh that hangs from `top`, which turns about `ankle`. `toe` may be LOPE_NONE. */
void lp_sole_measure(const lope_rig *rig, int32_t top, vec3 ankle, int32_t toe, lp_sole *sole);

/* For a leg that ends in no foot, at this height. */
void lp_sole_point(float height, lp_sole *sole);

static inline lp_roll sole_roll(const lp_sole *sole, float pitch)
{
    const float place = clampf(pitch * (1 / ROLL_STEP) + ROLL_FLAT, 0, ROLL_STEPS - 1.001f);
    const lp_roll *const at = &sole->rolls[(int32_t)place];
    const float t = place - (float)(int32_t)place;
    return (lp_roll){lerpf(at[0].forward, at[1].forward, t), lerpf(at[0].up, at[1].up, t)};
}

/* The toes lie flat as the heel first rises, then follow it onto their tips. */
static inline float sole_toe_pitch(const lp_sole *sole, float pitch)
{
    const float most_bend = 32 * LP_DEGREE, begin = 0.5f * most_bend;
    if (!sole->bends || pitch <= 0)
        return pitch;
    if (pitch > begin + most_bend)
        return pitch - most_bend;
    return squared(maxf(pitch - begin, 0)) / (2 * most_bend);
}

#endif
