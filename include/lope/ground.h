/* How lope asks its host about the ground. The host owns the world: it answers with a ray cast,
 * a height map or a formula. World units are metres, with +Y up.
 *
 *     static bool hill(void *user, lope_point from, lope_ground *ground)
 *     {
 *         ground->height = 0.2 * from.z;
 *         ground->normal = (lope_vec3){0, 1, -0.2f};
 *         return true;
 *     }
 */
#ifndef LOPE_GROUND_H
#define LOPE_GROUND_H

#include <lope/base.h>

/** A place in the world, in doubles so that motion is the same far from the origin. */
typedef struct lope_point {
    double x, y, z;
} lope_point;

/** Comes filled in as level ground that never moves. Later releases may add fields. */
typedef struct lope_ground {
    double height;
    /** The host's own number for a platform that can move, or 0. */
    uint64_t platform;
    /** Any length. */
    lope_vec3 normal;
} lope_ground;

/** Finds the first ground straight below `from`, or returns false if there is none. */
typedef bool lope_ground_fn(void *user, lope_point from, lope_ground *ground);

/** Says where a platform is now, or returns false if it is gone. Feet on it move with it. */
typedef bool lope_platform_fn(void *user, uint64_t platform, lope_point *position,
                              lope_quat *rotation);

#endif
