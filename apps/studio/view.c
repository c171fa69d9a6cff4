/* The camera: where the user has put it, and what the scene's "Main Camera" adds to that. */
#include "inside.h"
#include "render/pick.h"

/* In spans: the ball that casts shadows. In balls: the distance of a usual lens, and of a long one,
 * which lets near and far limbs be compared. */
static const float ball = 2.2f, usual_lens = 1.6f, long_lens = 6;
static const float turn_per_height = 3.5f, zoom_per_step = 0.88f, steepest = 89.9f * LP_DEGREE;
static const float catching_up = 6; /* 1/s. */
static const int32_t most_joints_followed = 256;

lp_camera studio_camera(const studio *app)
{
    const studio_view *const view = &app->view;
    const lope_scene *const scene = app->console->world.scene;
    const int32_t node = app->crowd ? LOPE_NONE : app->stage->set.camera;
    lp_camera camera = {view->focus, ball * view->span,
                        view->angle == ANGLE_ORBIT ? usual_lens : long_lens,
                        .window = {-1e-3f, 1e-3f, -1 / ball, 1 / ball}};
    lp_camera_aim(&camera, v3(0, 0, 1), view->yaw, view->pitch);
    if (node == LOPE_NONE)
        return camera;
    const lope_transform rest = block_get_transform(scene->skeleton->rest, node);
    const lope_transform now = lope_pose_get(scene->pose, node);
    const quat turn = quat_mul(now.rotation, quat_inverse(rest.rotation));
    camera.focus = v3_add(camera.focus, v3_sub(now.translation, rest.translation));
    camera.right = quat_rotate(turn, camera.right);
    camera.up = quat_rotate(turn, camera.up);
    camera.back = quat_rotate(turn, camera.back);
    return camera;
}

static vec3 hips_of(studio_stance stance)
{
    return v3_add(stance.at, v3(0, stance.size, 0));
}

/* What follow keeps in view: the driven character, or else the middle of the first skin, which
 * a clip may carry away. Not finite if there is neither. */
static vec3 followed(const studio *app)
{
    const lp_console_world *const world = &app->console->world;
    const lp_character *const driven = studio_find_character(app, app->driven);
    if (driven)
        return hips_of(studio_stance_of(app, driven));
    if (world->asset->skin_count == 0)
        return v3(NAN, NAN, NAN);
    const lp_asset_skin *const skin = &world->asset->skins[0];
    const int32_t count = mini(skin->joint_count, most_joints_followed);
    vec3 middle = v3(0, 0, 0);
    for (int32_t i = 0; i < count; i++) {
        const lope_matrix joint = lp_joint_matrix(
            world->scene->skeleton, world->scene->pose->blocks, skin->joints[i], LOPE_NONE);
        middle = v3_madd(middle, matrix_origin(&joint), 1 / (float)count);
    }
    return middle;
}

void studio_follow(studio *app, float seconds)
{
    studio_view *const view = &app->view;
    const vec3 target = followed(app);
    if (!v3_finite(target))
        return;
    if (!view->follow) {
        view->lag = v3_sub(view->focus, target);
        return;
    }
    /* It keeps up exactly on the level, but smooths stairs and jumps. */
    view->lag.y = view->focus.y - target.y;
    view->lag = v3_scale(view->lag, expf(-catching_up * seconds));
    view->focus = v3_add(target, view->lag);
}

void studio_orbit(studio *app, float x, float y)
{
    studio_view *const view = &app->view;
    view->yaw = wrap_angle(view->yaw - turn_per_height * x);
    view->pitch = clampf(view->pitch - turn_per_height * y, 0, steepest);
    view->angle = ANGLE_ORBIT;
}

void studio_pan(studio *app, float x, float y)
{
    const lp_camera camera = studio_camera(app);
    studio_view *const view = &app->view;
    view->focus = v3_madd(v3_madd(view->focus, camera.right, -2 * view->span * x), camera.up,
                          -2 * view->span * y);
    view->follow = false;
}

void studio_zoom(studio *app, float steps)
{
    const float size = app->stage->set.size;
    app->view.span = clampf(app->view.span * powf(zoom_per_step, steps), 1e-3f * size, 1e3f * size);
}

void studio_look_from(studio *app, studio_angle angle)
{
    /* Degrees round from the front toward the left, and above the level. */
    static const float yaws[] = {-52, -90, 0, -90}, pitches[] = {14, 3, 3, 89.9f};
    const lp_character *const driven = app->crowd ? NULL : studio_find_character(app, app->driven);
    const vec3 ahead = driven ? studio_stance_of(app, driven).ahead : v3(0, 0, 1);
    app->view.angle = angle;
    app->view.yaw = arc_tangent(ahead.x, ahead.z) + yaws[angle] * LP_DEGREE;
    app->view.pitch = pitches[angle] * LP_DEGREE;
}

typedef struct box {
    vec3 low, high;
} box;

static box bounds_of(const studio *app, int32_t top)
{
    const lope_scene *const scene = app->console->world.scene;
    const lp_posed *const posed = app->stage->set.posed;
    box bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int32_t i = 0; i < posed->surface_count; i++) {
        const lp_posed_surface *const surface = &posed->surfaces[i];
        const bool within = branch_holds(scene, top, surface->source->exposed.node);
        for (int32_t k = 0; within && k < surface->primitive->vertex_count; k++)
            bounds = (box){v3_min(bounds.low, surface->positions[k]),
                           v3_max(bounds.high, surface->positions[k])};
    }
    const lp_branch branch = branch_of(scene, top);
    const bool meshless = bounds.low.x > bounds.high.x;
    for (int32_t i = 0; meshless && i < branch.count; i++) {
        const vec3 at = matrix_origin(&posed->model[branch.joints[i]]);
        bounds = (box){v3_min(bounds.low, at), v3_max(bounds.high, at)};
    }
    return bounds;
}

void studio_frame(studio *app)
{
    studio_view *const view = &app->view;
    const studio_character owner = studio_character_of(app, app->selected);
    const bool unchosen = app->selected == LOPE_NONE || owner.kind != KIND_NONE;
    const lp_character *const driven = unchosen ? studio_find_character(app, app->driven) : NULL;
    if (app->crowd || !app->stage->set.renderer)
        return;
    view->follow = driven || (unchosen && app->console->world.asset->skin_count == 1);
    view->lag = v3(0, 0, 0);
    if (driven) {
        const studio_stance stance = studio_stance_of(app, driven);
        view->focus = hips_of(stance);
        view->span = (driven->horse ? 1.6f : 1.45f) * stance.size;
        return;
    }
    studio_take_pose(app);
    const box bounds = bounds_of(app, app->selected);
    const float size = v3_distance(bounds.low, bounds.high);
    if (!isfinite(size))
        return;
    view->focus = v3_lerp(bounds.low, bounds.high, 0.5f);
    view->span = size > 0 ? 0.62f * size : 0.2f * app->stage->set.size;
}

int32_t studio_pick(studio *app, float x, float y)
{
    const studio_set *const set = &app->stage->set;
    const lp_camera camera = studio_camera(app);
    if (app->crowd || !set->renderer)
        return LOPE_NONE;
    return lp_pick(set->posed, lp_renderer_hidden(set->renderer), &camera, 2 * x / ball,
                   2 * y / ball);
}

bool studio_project(const studio *app, int32_t node, float *x, float *y)
{
    const studio_set *const set = &app->stage->set;
    if (app->crowd || !set->renderer || node < 0 || node >= set->posed->joint_count)
        return false;
    const lp_camera camera = studio_camera(app);
    const vec3 at = matrix_origin(&set->posed->model[node]), seen = lp_camera_project(&camera, at);
    *x = seen.x * ball / 2;
    *y = seen.y * ball / 2;
    return v3_dot(v3_sub(at, camera.focus), camera.back) < camera.distance * camera.radius;
}
