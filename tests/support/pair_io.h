/* A horse with a rider, and what an onlooker would measure of them from their poses alone.
 * Places are in the horse's character space, and lengths are as on the usual horse. */
#ifndef PAIR_IO_H
#define PAIR_IO_H

#include <lope/rider.h>

#include "io/posed.h"
#include "motion/rig/rig.h"

typedef struct pair_model {
    const char *name;
    lope_asset *asset;
    lope_rig *rig;
    lp_posed *posed;
} pair_model;

/* "builtin:horse", or a path below the sample models' gltf folder. Loaded once. */
pair_model *pair_model_get(const char *name);
/* A cmocka group teardown. */
int pair_models_release(void **state);

typedef struct pair {
    pair_model *steed, *person;
    lope_horse *horse;
    lope_rider *rider;
    lope_rider_input input;
    float size, tempo;   /* Lengths and times are the usual horse's times these. */
    lope_matrix seating; /* From the rider's model space. */
} pair;

/* `moves` may be NULL. */
pair pair_mount(const char *horse, const char *rider, const lope_moves *moves);
lope_rider_def pair_def(const pair *p);
void pair_release(pair *p);
/* Goes on for some of the usual horse's seconds, at 60 Hz, and poses both. */
void pair_ride(pair *p, float seconds);
void pair_settle(pair *p, int32_t gait);
void pair_pose(pair *p);

vec3 pair_rider_joint(const pair *p, int32_t joint);
vec3 pair_horse_joint(const pair *p, const char *name);
/* Where the rider's joint has taken a point, or a direction, of its character space at rest. */
vec3 pair_carried(const pair *p, int32_t joint, vec3 point);
vec3 pair_turned(const pair *p, int32_t joint, vec3 direction);
/* Where a place would be if the horse's back were at rest. */
vec3 pair_on_back(const pair *p, vec3 place);
vec3 pair_hips(const pair *p);
vec3 pair_rein(const pair *p, int32_t side, float along);
/* Degrees forward from the vertical, of the line from the hips to the shoulders. */
float pair_lean(const pair *p);

/* Skins the horse, for the next two. They ignore its stirrups and reins. */
void pair_skin(pair *p);
/* How far a place would have to go, out to this side, to leave the horse; negative if clear. */
float pair_depth(const pair *p, vec3 place, int32_t side);
/* How far a place is above the horse, square to its back. */
float pair_height(const pair *p, vec3 place);

#endif
