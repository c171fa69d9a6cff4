#include "render/camera.h"

void lp_camera_aim(lp_camera *camera, vec3 forward, float yaw, float pitch)
{
    const vec3 level = v3_yaw(forward, sin_cos(yaw));
    const sine_cosine tilt = sin_cos(pitch);
    camera->back = v3_madd(v3(0, tilt.sin, 0), level, tilt.cos);
    camera->right = v3_cross(v3(0, 1, 0), level);
    camera->up = v3_cross(camera->back, camera->right);
}

vec3 lp_camera_project(const lp_camera *camera, vec3 point)
{
    const vec3 staged = v3_scale(v3_sub(point, camera->focus), 1 / camera->radius);
    const float depth = maxf(camera->distance - v3_dot(staged, camera->back), 1e-3f);
    return v3_scale(v3(v3_dot(staged, camera->right), v3_dot(staged, camera->up), 0),
                    camera->distance / depth);
}

lp_window lp_window_fit(lp_window window, float aspect)
{
    const float width = window.right - window.left, height = window.top - window.bottom;
    const float wider = maxf(height * aspect - width, 0) / 2;
    const float taller = maxf(width / aspect - height, 0) / 2;
    return (lp_window){window.left - wider, window.right + wider, window.bottom - taller,
                       window.top + taller};
}

static void set_row(float row[4], vec3 axis, float offset)
{
    const float values[4] = {axis.x, axis.y, axis.z, offset};
    memcpy(row, values, sizeof values);
}

/* The window may be off centre, as with a shift lens, so that framing never tilts the view. */
static void set_screen_row(float row[4], const lp_camera *camera, vec3 axis, float low, float high)
{
    const float shift = (high + low) / (high - low);
    set_row(row, v3_madd(v3_scale(axis, 2 * camera->distance / (high - low)), camera->back, shift),
            -shift * camera->distance);
}

void lp_camera_matrix(const lp_camera *camera, float rows[4][4])
{
    const float near = (camera->distance - 1) / 4, far = camera->distance * 8;
    const float gain = (far + near) / (far - near);
    set_screen_row(rows[0], camera, camera->right, camera->window.left, camera->window.right);
    set_screen_row(rows[1], camera, camera->up, camera->window.bottom, camera->window.top);
    set_row(rows[2], v3_scale(camera->back, -gain),
            gain * camera->distance - 2 * far * near / (far - near));
    set_row(rows[3], v3_scale(camera->back, -1), camera->distance);
}

vec3 lp_camera_sun(const lp_camera *camera)
{
    const vec3 toward_camera = v3_cross(camera->right, v3(0, 1, 0));
    return v3_unit(v3_madd(v3_madd(v3(0, 1, 0), camera->right, 0.5f), toward_camera, 0.45f));
}

void lp_parallel_matrix(vec3 source, float rows[4][4])
{
    const float shrink = 0.9f; /* Leaves a border for the blur. */
    const vec3 across = v3_perpendicular(source);
    set_row(rows[0], v3_scale(across, shrink), 0);
    set_row(rows[1], v3_scale(v3_cross(source, across), shrink), 0);
    set_row(rows[2], v3_scale(source, -shrink), 0);
    set_row(rows[3], v3(0, 0, 0), 1);
}
