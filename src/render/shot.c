#include "render/shot.h"

enum {
    STILL_SAMPLES = 48
};

/* In radii. A long lens, so that near and far limbs can be compared. */
static const float lens_distance = 7;
static const float margin = 0.07f, steepest_pitch = 65 * LP_DEGREE;

#define VIEW_ANGLES(id, name, yaw, pitch) {(yaw)*LP_DEGREE, (pitch)*LP_DEGREE},
static const struct {
    float yaw, pitch;
} angles[VIEW_COUNT] = {LP_VIEWS(VIEW_ANGLES)};

typedef struct moment {
    float time, yaw;
} moment;

float lp_shot_time(const lp_shot *shot, int32_t frame)
{
    const double time = shot->start + shot->seconds * frame / shot->frame_count;
    const double duration = shot->follow->duration;
    if (duration <= 0)
        return 0;
    return (float)(time > duration * (1 + 1e-6) ? fmod(time, duration) : time);
}

/* A still is framed for the whole clip too, so that stills of one clip can be compared. */
static int32_t moment_count(const lp_shot *shot)
{
    const bool still = shot->frame_count == 1 && shot->follow->duration > 0;
    return shot->frame_count + (still ? STILL_SAMPLES + 1 : 0);
}

static moment moment_at(const lp_shot *shot, int32_t index)
{
    const float yaw = angles[shot->view].yaw;
    if (index >= shot->frame_count)
        return (moment){shot->follow->duration * (float)(index - 1) / STILL_SAMPLES, yaw};
    const float turns = shot->view == VIEW_ORBIT ? (float)index / (float)shot->frame_count : 0;
    return (moment){lp_shot_time(shot, index), yaw + turns * LP_TAU};
}

lp_camera lp_shot_camera(const lp_shot *shot, int32_t frame)
{
    const moment now = moment_at(shot, frame);
    lp_camera camera = {.focus = v3_add(lp_follow_at(shot->follow, now.time), shot->offset),
                        .radius = shot->radius,
                        .distance = lens_distance,
                        .window = shot->window};
    lp_camera_aim(&camera, shot->forward, now.yaw, shot->pitch);
    return camera;
}

/* Finds a ball that holds the subject throughout, and the ground under it. */
static lope_status enclose(lp_shot *shot, lp_subject *subject, lope_error *error)
{
    vec3 low = v3(0, 0, 0), high = low;
    for (int32_t i = 0; i < moment_count(shot); i++) {
        const float time = moment_at(shot, i).time;
        LP_TRY(lp_subject_seek(subject, time, error));
        const lp_bounds extent = lp_subject_extent(subject);
        const vec3 spot = lp_follow_at(shot->follow, time);
        low = v3_min(low, v3_sub(extent.low, spot));
        high = v3_max(high, v3_sub(extent.high, spot));
    }
    shot->offset = v3_lerp(low, high, 0.5f);
    shot->radius = v3_distance(low, high) / 2;
    if (!isfinite(shot->radius))
        return LP_BAD_DATA(error, "%s: the model is too large to draw; check its scales",
                           subject->posed->asset->warner.source);
    shot->radius = shot->radius > 0 ? shot->radius : 1;
    return LOPE_OK;
}

/* The steepest that the ground rises toward the camera, which must look over it. */
static float steepest_rise(const lp_shot *shot, const lp_terrain *terrain)
{
    float steepest = 0;
    for (int32_t i = 0; i < moment_count(shot); i++) {
        const moment now = moment_at(shot, i);
        const vec3 spot = lp_follow_at(shot->follow, now.time);
        const vec3 toward = v3_yaw(shot->forward, sin_cos(now.yaw));
        for (int32_t radii = 2; radii <= (int32_t)lens_distance; radii++) {
            const float away = (float)radii * shot->radius;
            const vec3 at = v3_madd(spot, toward, away);
            double height;
            if (lp_terrain_height(terrain, at.x, at.y + away, at.z, &height, NULL))
                steepest = maxf(steepest, arc_tangent((float)height - spot.y, away));
        }
    }
    return steepest;
}

static void include(lp_window *window, const lp_camera *camera, vec3 point)
{
    const vec3 seen = lp_camera_project(camera, point);
    *window = (lp_window){minf(window->left, seen.x), maxf(window->right, seen.x),
                          minf(window->bottom, seen.y), maxf(window->top, seen.y)};
}

static lope_status fit_window(lp_shot *shot, lp_subject *subject, lope_error *error)
{
    lp_window window = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (int32_t i = 0; i < moment_count(shot); i++) {
        const float time = moment_at(shot, i).time;
        const lp_camera camera = lp_shot_camera(shot, i);
        LP_TRY(lp_subject_seek(subject, time, error));
        include(&window, &camera, lp_follow_at(shot->follow, time));
        lp_points points;
        for (int32_t part = 0; (points = lp_subject_part(subject, part)).items; part++)
            for (int32_t k = 0; k < points.count; k++)
                include(&window, &camera, points.items[k]);
    }
    const float pad =
        margin * maxf(maxf(window.right - window.left, window.top - window.bottom), 0.1f);
    shot->window = (lp_window){window.left - pad, window.right + pad, window.bottom - 1.3f * pad,
                               window.top + pad};
    return LOPE_OK;
}

lope_status lp_shot_plan(lp_shot *shot, lp_subject *subject, const lp_terrain *terrain,
                         lope_error *error)
{
    LP_TRY(enclose(shot, subject, error));
    const float pitch = angles[shot->view].pitch;
    shot->pitch = maxf(pitch, minf(pitch + steepest_rise(shot, terrain), steepest_pitch));
    return fit_window(shot, subject, error);
}
