/* Animation maths in double precision, from the textbook formulas and sharing no code with the
 * library, for tests to compare against. */
#ifndef EXACT_H
#define EXACT_H

#include <math.h>

#include <lope/clip.h>

#include "support/testing.h"

#define EXACT_PI 3.141592653589793

/* Fails on NaN too. */
#define assert_near(value, expected, tolerance)                                                    \
    exact_check((value), (expected), (tolerance), #value, __FILE__, __LINE__)
#define assert_small(value, tolerance) assert_near(value, 0, tolerance)
#define assert_ok(status) assert_int_equal(status, LOPE_OK)
#define assert_refused(status) assert_int_equal(status, LOPE_ERROR_ARGUMENT)

void exact_check(double value, double expected, double tolerance, const char *text,
                 const char *file, int line);

typedef struct exact_vec {
    double x, y, z;
} exact_vec;

typedef struct exact_quat {
    double x, y, z, w;
} exact_quat;

typedef struct exact_matrix {
    double m[3][4];
} exact_matrix;

exact_vec exact_from(lope_vec3 v);
lope_vec3 exact_round(exact_vec v);
/* a + b s */
exact_vec exact_add(exact_vec a, exact_vec b, double s);
exact_vec exact_cross(exact_vec a, exact_vec b);
exact_vec exact_unit(exact_vec v);
double exact_dot(exact_vec a, exact_vec b);
double exact_distance(exact_vec a, exact_vec b);
double exact_angle(exact_vec a, exact_vec b);

exact_quat exact_quat_from(lope_quat q);
lope_quat exact_about(exact_vec axis, double angle);
exact_quat exact_quat_mul(exact_quat a, exact_quat b);
/* a wa + b wb, with b on a's side of the sphere. Not normalised. */
exact_quat exact_quat_sum(exact_quat a, double wa, exact_quat b, double wb);
exact_quat exact_quat_unit(exact_quat q);
exact_quat exact_slerp(exact_quat a, exact_quat b, double t);
/* Radians between two rotations; a wrong length counts as error too. */
double exact_quat_error(exact_quat a, exact_quat b);

exact_matrix exact_matrix_from(const lope_matrix *m);
exact_matrix exact_compose(lope_transform transform);
exact_matrix exact_mul(exact_matrix a, exact_matrix b);
exact_vec exact_direction(exact_matrix m, exact_vec v);
exact_vec exact_point(exact_matrix m, exact_vec p);
exact_vec exact_origin(exact_matrix m);
/* The largest difference of any element. */
double exact_matrix_error(exact_matrix a, exact_matrix b);

exact_matrix exact_model(const lope_skeleton *skeleton, const lope_pose *pose, int32_t joint);
/* The largest difference between local transforms. */
double exact_transform_error(lope_transform a, lope_transform b);
double exact_pose_error(const lope_skeleton *skeleton, const lope_pose *a, const lope_pose *b);
/* The largest model-space distance between two clips at one time, over the joints and the points
 * `shell` from them along each axis. */
double exact_clip_error(const lope_skeleton *skeleton, const lope_clip *source,
                        const lope_clip *copy, float seconds, double shell);

/* As the glTF specification defines it. */
void exact_track(const lope_track *track, double seconds, double value[4]);

#endif
