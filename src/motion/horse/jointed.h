/* A limb of up to four bones, whose joints flex together in one plane, each the way that its rest
 * pose shows. One number, the flexion, sets its length. */
#ifndef LP_JOINTED_H
#define LP_JOINTED_H

#include "base/quaternion.h"
#include "motion/rig/rig.h"

enum {
    FLEXION_STEPS = 24
};

typedef struct lp_jointed {
    int32_t bone_count;
    /* Its last joint is straight, as a horse's carpus is, and must stay so under weight. */
    bool pillar;
    bool strut; /* A pillar that would sooner hold the trunk up than bend. */
    vec3 hinge;
    vec3 axial; /* The part of the limb that lies along the hinge. */
    vec3 bones[MOST_LEG_BONES], quarter_turned[MOST_LEG_BONES]; /* The rest of each. */
    /* How far each bone turns about the hinge for a radian of flexion, and of give. */
    float flexes[MOST_LEG_BONES], gives[MOST_LEG_BONES];
    float length;             /* At rest. */
    float straightest, range; /* The longest that flexion makes it, and how much shorter it gets. */
    float flexions[FLEXION_STEPS + 1]; /* By the square root of the share of that range. */
    /* A pillar gives at its other joints. */
    float give_per_metre, most_give;
    float sag;     /* By how much a pillar may be pressed before it does bend. */
    float yield;   /* The share of any shortening that its joints take up, rather than its top. */
    float stretch; /* How much longer than at rest it can be. */
} lp_jointed;

typedef struct lp_jointed_shape {
    quat turns[MOST_LEG_BONES]; /* From rest, with the first bone unturned. */
    vec3 end;                   /* From the top. */
} lp_jointed_shape;

void lp_jointed_measure(const lope_rig *rig, const lp_animal_leg *leg, bool front,
                        lp_jointed *limb);

/* Flexes it to about `length`; the caller makes up the difference by sliding its top.
 * `free` is 0 while it bears weight, and 1 when it does not. A pillar shortens by `folded` at
 * least, which lets it begin to bend before it must. */
void lp_jointed_flex(const lp_jointed *limb, float length, float free, float folded,
                     lp_jointed_shape *shape);

#endif
