#include "support/exact.h"

void exact_check(double value, double expected, double tolerance, const char *text,
                 const char *file, int line)
{
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%s is %.9g, not within %g of %.9g\n", text, value, tolerance, expected);
    _fail(file, line);
}

/* Unlike fmax, keeps a NaN. */
static double worse(double a, double b)
{
    return isnan(a) || a > b ? a : b;
}

exact_vec exact_from(lope_vec3 v)
{
    return (exact_vec){v.x, v.y, v.z};
}

lope_vec3 exact_round(exact_vec v)
{
    return (lope_vec3){(float)v.x, (float)v.y, (float)v.z};
}

exact_vec exact_add(exact_vec a, exact_vec b, double s)
{
    return (exact_vec){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

exact_vec exact_cross(exact_vec a, exact_vec b)
{
    return (exact_vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double exact_dot(exact_vec a, exact_vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

exact_vec exact_unit(exact_vec v)
{
    return exact_add((exact_vec){0}, v, 1 / sqrt(exact_dot(v, v)));
}

double exact_distance(exact_vec a, exact_vec b)
{
    const exact_vec gap = exact_add(a, b, -1);
    return sqrt(exact_dot(gap, gap));
}

double exact_angle(exact_vec a, exact_vec b)
{
    return atan2(exact_distance(exact_cross(a, b), (exact_vec){0}), exact_dot(a, b));
}

exact_quat exact_quat_from(lope_quat q)
{
    return (exact_quat){q.x, q.y, q.z, q.w};
}

lope_quat exact_about(exact_vec axis, double angle)
{
    const lope_vec3 v = exact_round(exact_add((exact_vec){0}, exact_unit(axis), sin(angle / 2)));
    return (lope_quat){v.x, v.y, v.z, (float)cos(angle / 2)};
}

static double dot4(exact_quat a, exact_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

exact_quat exact_quat_mul(exact_quat a, exact_quat b)
{
    const exact_vec u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z};
    const exact_vec sum = exact_add(exact_add(exact_cross(u, v), u, b.w), v, a.w);
    return (exact_quat){sum.x, sum.y, sum.z, a.w * b.w - exact_dot(u, v)};
}

exact_quat exact_quat_sum(exact_quat a, double wa, exact_quat b, double wb)
{
    wb = dot4(a, b) < 0 ? -wb : wb;
    return (exact_quat){a.x * wa + b.x * wb, a.y * wa + b.y * wb, a.z * wa + b.z * wb,
                        a.w * wa + b.w * wb};
}

exact_quat exact_quat_unit(exact_quat q)
{
    return exact_quat_sum(q, 1 / sqrt(dot4(q, q)), q, 0);
}

exact_quat exact_slerp(exact_quat a, exact_quat b, double t)
{
    const double arc = 2 * asin(exact_quat_error(a, b) / 4);
    return arc < 1e-7
               ? a
               : exact_quat_sum(a, sin((1 - t) * arc) / sin(arc), b, sin(t * arc) / sin(arc));
}

double exact_quat_error(exact_quat a, exact_quat b)
{
    const exact_quat gap = exact_quat_sum(a, 1, b, -1);
    return 2 * sqrt(dot4(gap, gap));
}

exact_matrix exact_matrix_from(const lope_matrix *m)
{
    exact_matrix result;
    for (int32_t i = 0; i < 12; i++)
        result.m[i / 4][i % 4] = m->rows[i / 4][i % 4];
    return result;
}

exact_matrix exact_compose(lope_transform transform)
{
    const exact_quat q = exact_quat_unit(exact_quat_from(transform.rotation));
    const exact_quat back = {-q.x, -q.y, -q.z, q.w};
    const lope_vec3 s = transform.scale, t = transform.translation;
    const exact_quat axes[3] = {{s.x, 0, 0, 0}, {0, s.y, 0, 0}, {0, 0, s.z, 0}};
    exact_matrix result = {{{0, 0, 0, t.x}, {0, 0, 0, t.y}, {0, 0, 0, t.z}}};
    for (int32_t column = 0; column < 3; column++) {
        const exact_quat turned = exact_quat_mul(exact_quat_mul(q, axes[column]), back);
        result.m[0][column] = turned.x;
        result.m[1][column] = turned.y;
        result.m[2][column] = turned.z;
    }
    return result;
}

exact_matrix exact_mul(exact_matrix a, exact_matrix b)
{
    exact_matrix result = {{{0}}};
    for (int32_t row = 0; row < 3; row++) {
        result.m[row][3] = a.m[row][3];
        for (int32_t column = 0; column < 4; column++)
            for (int32_t k = 0; k < 3; k++)
                result.m[row][column] += a.m[row][k] * b.m[k][column];
    }
    return result;
}

exact_vec exact_direction(exact_matrix m, exact_vec v)
{
    double out[3];
    for (int32_t row = 0; row < 3; row++)
        out[row] = m.m[row][0] * v.x + m.m[row][1] * v.y + m.m[row][2] * v.z;
    return (exact_vec){out[0], out[1], out[2]};
}

exact_vec exact_origin(exact_matrix m)
{
    return (exact_vec){m.m[0][3], m.m[1][3], m.m[2][3]};
}

exact_vec exact_point(exact_matrix m, exact_vec p)
{
    return exact_add(exact_direction(m, p), exact_origin(m), 1);
}

double exact_matrix_error(exact_matrix a, exact_matrix b)
{
    double worst = 0;
    for (int32_t i = 0; i < 12; i++)
        worst = worse(worst, fabs(a.m[i / 4][i % 4] - b.m[i / 4][i % 4]));
    return worst;
}

exact_matrix exact_model(const lope_skeleton *skeleton, const lope_pose *pose, int32_t joint)
{
    exact_matrix result = exact_compose(lope_pose_get(pose, joint));
    while ((joint = lope_skeleton_parent(skeleton, joint)) != LOPE_NONE)
        result = exact_mul(exact_compose(lope_pose_get(pose, joint)), result);
    return result;
}

double exact_transform_error(lope_transform a, lope_transform b)
{
    return worse(worse(exact_distance(exact_from(a.translation), exact_from(b.translation)),
                       exact_distance(exact_from(a.scale), exact_from(b.scale))),
                 exact_quat_error(exact_quat_from(a.rotation), exact_quat_from(b.rotation)));
}

double exact_pose_error(const lope_skeleton *skeleton, const lope_pose *a, const lope_pose *b)
{
    double worst = 0;
    for (int32_t joint = 0; joint < lope_skeleton_joint_count(skeleton); joint++)
        worst =
            worse(worst, exact_transform_error(lope_pose_get(a, joint), lope_pose_get(b, joint)));
    return worst;
}

static double shell_error(exact_matrix a, exact_matrix b, double shell)
{
    const exact_vec axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, zero = {0};
    double worst = exact_distance(exact_origin(a), exact_origin(b));
    for (int32_t axis = 0; axis < 3; axis++) {
        const double length = exact_distance(exact_direction(a, axes[axis]), zero);
        const exact_vec point = exact_add(zero, axes[axis], length > 0 ? shell / length : 0);
        worst = worse(worst, exact_distance(exact_point(a, point), exact_point(b, point)));
    }
    return worst;
}

double exact_clip_error(const lope_skeleton *skeleton, const lope_clip *source,
                        const lope_clip *copy, float seconds, double shell)
{
    lope_pose *a, *b;
    assert_ok(lope_pose_create(skeleton, NULL, &a, NULL));
    assert_ok(lope_pose_create(skeleton, NULL, &b, NULL));
    assert_ok(lope_clip_sample(source, seconds, a));
    assert_ok(lope_clip_sample(copy, seconds, b));
    double worst = 0;
    for (int32_t joint = 0; joint < lope_skeleton_joint_count(skeleton); joint++)
        worst = worse(worst, shell_error(exact_model(skeleton, a, joint),
                                         exact_model(skeleton, b, joint), shell));
    lope_pose_destroy(a);
    lope_pose_destroy(b);
    return worst;
}

/* `part` is -1 for the in-tangent, 0 for the value and 1 for the out-tangent. */
static exact_quat stored(const lope_track *track, int32_t key, int32_t part)
{
    static const int32_t widths[] = {3, 4, 3, 1};
    const int32_t width = widths[track->path];
    const int32_t index = track->interpolation == LOPE_CUBICSPLINE ? 3 * key + 1 + part : key;
    double v[4] = {0};
    for (int32_t i = 0; i < width; i++)
        v[i] = track->values[index * width + i];
    return (exact_quat){v[0], v[1], v[2], v[3]};
}

static exact_quat plus(exact_quat a, exact_quat b, double s)
{
    return (exact_quat){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s, a.w + b.w * s};
}

static exact_quat between_keys(const lope_track *track, int32_t key, double seconds)
{
    const double span = (double)track->times[key + 1] - track->times[key];
    const double t = (seconds - track->times[key]) / span, t2 = t * t, t3 = t2 * t;
    const exact_quat a = stored(track, key, 0), b = stored(track, key + 1, 0), zero = {0};
    if (track->interpolation == LOPE_CUBICSPLINE) {
        const exact_quat ends = plus(plus(zero, a, 2 * t3 - 3 * t2 + 1), b, -2 * t3 + 3 * t2);
        return plus(plus(ends, stored(track, key, 1), span * (t3 - 2 * t2 + t)),
                    stored(track, key + 1, -1), span * (t3 - t2));
    }
    return track->path == LOPE_PATH_ROTATION
               ? exact_slerp(exact_quat_unit(a), exact_quat_unit(b), t)
               : plus(plus(zero, a, 1 - t), b, t);
}

void exact_track(const lope_track *track, double seconds, double value[4])
{
    int32_t key = 0;
    while (key + 1 < track->key_count && track->times[key + 1] <= seconds)
        key++;
    const bool held = key + 1 == track->key_count || seconds < track->times[0] ||
                      track->interpolation == LOPE_STEP;
    exact_quat result = held ? stored(track, key, 0) : between_keys(track, key, seconds);
    if (track->path == LOPE_PATH_ROTATION)
        result = exact_quat_unit(result);
    value[0] = result.x;
    value[1] = result.y;
    value[2] = result.z;
    value[3] = result.w;
}
