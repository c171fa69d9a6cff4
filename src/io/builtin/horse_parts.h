/* What the files of builtin:horse share. All of them shape the usual horse, in millimetres and
 * degrees; horse_build.c then stretches it to the profile's build. */
#ifndef LP_HORSE_PARTS_H
#define LP_HORSE_PARTS_H

#include "io/builtin/drape.h"
#include "io/builtin/figure.h"
#include "motion/horse/profile.h"

/* Parents come first. Those from EAR on are the left's, and the right's follow in the same order.
 */
enum {
    ROOT,
    PELVIS,
    SPINE1,
    SPINE2,
    CHEST,
    NECK1,
    NECK2,
    NECK3,
    NECK4,
    HEAD,
    TAIL1,
    TAIL2,
    TAIL3,
    TAIL4,
    TAIL5,
    MANE1,
    MANE2,
    MANE3,
    MANE4,
    FORELOCK,
    SADDLE,
    EAR,
    SCAPULA,
    HUMERUS,
    FOREARM,
    FORE_CANNON,
    FORE_PASTERN,
    FORE_HOOF,
    THIGH,
    GASKIN,
    HIND_CANNON,
    HIND_PASTERN,
    HIND_HOOF,
    STIRRUP_LEATHER,
    STIRRUP,
    BIT,
    REIN,
    REIN_SLACK,
    FIRST_RIGHT,
    TO_RIGHT = FIRST_RIGHT - EAR,
    HORSE_JOINTS = FIRST_RIGHT + TO_RIGHT
};

enum {
    COAT,
    HORN,
    HAIR,
    EYES,
    LEATHER,
    SEAT,
    CLOTH,
    TRIM,
    STEEL,
    HORSE_MATERIALS
};

/* From the poll, with +Z down the face and +Y out of the forehead. */
#define HEAD_FRAME ((lp_hull_frame){{0, 1985, 1290}, 52})
/* The same, moved into the middle of the head. */
#define SKULL_AXIS ((lp_hull_frame){{0, 1927, 1215}, 52})
#define NECK_AXIS ((lp_hull_frame){{0, 1400, 560}, -35})

/* `side` is 1 for the left and -1 for the right. */
static inline int32_t joint_on(int32_t joint, float side)
{
    return side < 0 && joint >= EAR ? joint + TO_RIGHT : joint;
}

lp_figure_joint lp_horse_joint(int32_t joint);
/* The left half of the body, with its ear and hooves. */
void lp_horse_shape(lp_cage *cage);

/* These work on the smooth body, in this order. */
void lp_horse_loosen_skin(lp_cage *cage);
void lp_horse_paint(const lp_form *form, const lope_horse_profile *profile);
void lp_horse_carve(const lp_form *form, const lope_horse_profile *profile);
void lp_horse_add_face(const lp_form *form);
void lp_horse_grow_hair(const lp_form *form, const lope_horse_profile *profile);
void lp_horse_tack_up(const lp_form *form);
void lp_horse_build_surface(const lope_horse_profile *profile, lp_cage *cage);

void lp_horse_build_joints(const lope_horse_profile *profile, lp_figure_joint *joints);
/* At a point in metres. Above the legs it is the plain coat. */
vec3 lp_horse_leg_colour(const lope_horse_profile *profile, vec3 point);

#endif
