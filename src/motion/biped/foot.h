/* One foot while a pose is being solved, and the stages that work on it. */
#ifndef LP_FOOT_H
#define LP_FOOT_H

#include "motion/biped/biped.h"
#include "motion/gait/swing.h"

/* 1 - cos(7 degrees). A knee any straighter would snap with every millimetre of reach. */
static const float least_fold = 0.00745f;

typedef struct foot {
    const lp_leg *leg;
    const lp_leg_anatomy *anatomy;
    vec3 ground, normal; /* Below the ankle, in the body's frame. */
    quat flat;           /* The foot's turn if it lay there. */
    vec3 forward;        /* Where its toes would point. */
    vec3 hip;            /* From the middle of the hips. */
    vec3 ankle;
    vec3 lifted; /* What being in the air adds to the ankle. */
    float pitch;
    float above_floor; /* In a jump, the sole's height over the real ground, if that is known. */
    vec3 left_from, lands_at; /* See ankle_at_end; each is set for its part of the swing. */
    sine_cosine heading;
} foot;

static inline vec3 rolled(const foot *f, lp_roll roll)
{
    return v3_madd(v3_madd(f->ground, f->normal, roll.up), f->forward, roll.forward);
}

/* A planted knee keeps more bend in hand when running, and on steep ground. */
static inline float ground_fold(const lp_stride *stride)
{
    const float steep = v3_dot(stride->slope, stride->slope) * minf(3 * stride->vigour, 1);
    return least_fold * (1 + 4 * stride->run + 20 * minf(steep, 0.35f));
}

static inline float bounce_at(const lp_stride *stride, float phase)
{
    return stride->bounce * cosine(2 * LP_TAU * (phase - 0.5f * stride->duty));
}

/* 1 - cos(flexion) for an ankle this far from the hip. Out of reach, it nears 0 without a snap. */
static inline float fold_for(const lp_bones *bones, float span)
{
    const float fold = 1 - bones_cos_flexion(bones, span);
    return fold >= least_fold ? minf(fold, 1.9f) : squared(least_fold) / (2 * least_fold - fold);
}

/* foot_path.c: places the foot over its foothold, or on its way to the next. */
void lp_foot_trace(const lope_biped *biped, int32_t side, sine_cosine heading, foot *f);
/* Raises a foot that a jump, or what is left of one, would take into the ground. */
void lp_foot_keep_above_ground(const lope_biped *biped, foot *f);

/* hips.c: each returns the height of the middle of the hips, which are moved by `shift`. */
float lp_hips_height(const lope_biped *biped, foot feet[SIDE_COUNT], vec3 shift);
/* For legs with no knees, which it poses too. */
float lp_hips_over_stiff_legs(lope_biped *biped, const foot feet[SIDE_COUNT], vec3 shift);

/* foot_swing.c: lifts a swinging foot by folding the knee. `tuned` is added to the usual angles. */
void lp_foot_swing(const lope_biped *biped, vec3 hip, lp_limb_angles tuned, foot *f);

#endif
