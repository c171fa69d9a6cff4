#include "motion/steering.h"

#include "base/vector.h"

lp_course lp_course_approach(lp_course *course, lp_course wanted, double acceleration,
                             double turn_response, double dt)
{
    const lp_planar gap = {wanted.velocity.ahead - course->velocity.ahead,
                           wanted.velocity.left - course->velocity.left};
    /* The share of the step that closing the gap would take. */
    const double needed = sqrt(gap.ahead * gap.ahead + gap.left * gap.left) / (acceleration * dt);
    const double closed = needed > 1 ? 1 / needed : 1;
    const double mean_closed = needed > 1 ? closed / 2 : 1 - needed / 2;

    const double turn_gap = wanted.turn_rate - course->turn_rate, decay = turn_response * dt;
    const double remaining = exponential((float)-decay);
    const double mean_remaining = isfinite(decay) ? (1 + remaining) / 2 : 0;

    const lp_course mean = {{course->velocity.ahead + gap.ahead * mean_closed,
                             course->velocity.left + gap.left * mean_closed},
                            wanted.turn_rate - turn_gap * mean_remaining};
    course->velocity.ahead = wanted.velocity.ahead - gap.ahead * (1 - closed);
    course->velocity.left = wanted.velocity.left - gap.left * (1 - closed);
    course->turn_rate = wanted.turn_rate - turn_gap * remaining;
    return mean;
}

static sine_cosine facing(double heading)
{
    return sin_cos(wrap_turns(heading));
}

/* How long the chord of an arc would take at the same speed. */
static double chord_seconds(double half_turn, double dt)
{
    return fabs(half_turn) > 1e-6 ? dt * sine((float)half_turn) / half_turn : dt;
}

void lp_place_advance(lp_place *place, lp_course course, vec3 forward, double dt)
{
    /* An arc's chord points along the heading at its middle. */
    const double half_turn = course.turn_rate * dt / 2;
    const double chord = chord_seconds(half_turn, dt);
    const vec3 ahead = v3_yaw(forward, facing(place->heading + half_turn));
    place->position.x += (course.velocity.ahead * ahead.x + course.velocity.left * ahead.z) * chord;
    place->position.z += (course.velocity.ahead * ahead.z - course.velocity.left * ahead.x) * chord;
    place->heading += 2 * half_turn;
}

lp_course lp_course_between(lp_place from, lp_place to, vec3 forward, double dt)
{
    const double half_turn = (to.heading - from.heading) / 2;
    const double chord = chord_seconds(half_turn, dt);
    const vec3 ahead = v3_yaw(forward, facing(from.heading + half_turn));
    const double x = to.position.x - from.position.x, z = to.position.z - from.position.z;
    return (lp_course){{(x * ahead.x + z * ahead.z) / chord, (x * ahead.z - z * ahead.x) / chord},
                       2 * half_turn / dt};
}

lp_place lp_place_from(lp_place origin, lp_place place)
{
    const sine_cosine yaw = facing(origin.heading);
    const double x = place.position.x - origin.position.x, z = place.position.z - origin.position.z;
    return (lp_place){{yaw.cos * x - yaw.sin * z, place.position.y, yaw.cos * z + yaw.sin * x},
                      place.heading - origin.heading};
}
