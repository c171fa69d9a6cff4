/* The console's scene on the graphics card, and the ground that its characters walk on. */
#include "inside.h"

static bool is_ground(const lope_scene *scene, int32_t top, const lp_posed_surface *surface)
{
    return top != LOPE_NONE && branch_holds(scene, top, surface->source->exposed.node);
}

/* Characters walk on the meshes at and below a node called Ground, as they are at rest. */
static bool lay_ground(studio_set *set, const lope_scene *scene)
{
    const lp_posed *const posed = set->posed;
    const int32_t top = lope_scene_joint(scene, lope_scene_find(scene, "Ground"));
    int64_t count = 0;
    for (int32_t i = 0; i < posed->surface_count; i++)
        if (is_ground(scene, top, &posed->surfaces[i]))
            count += posed->surfaces[i].primitive->triangle_count;
    vec3 *const corners = count <= INT32_MAX / 3 ? LP_NEW(&set->arena, vec3, 3 * count) : NULL;
    vec3 *next = corners;
    for (int32_t i = 0; corners && i < posed->surface_count; i++) {
        const lp_posed_surface *const surface = &posed->surfaces[i];
        const int32_t own = is_ground(scene, top, surface) ? surface->primitive->triangle_count : 0;
        for (int32_t k = 0; k < 3 * own; k++)
            *next++ = surface->positions[surface->primitive->triangles[k]];
    }
    return corners && (count == 0 ||
                       lp_terrain_grid_build(&set->ground, corners, (int32_t)count, &set->arena));
}

bool studio_ground(void *user, lope_point from, lope_ground *ground)
{
    const studio_set *const set = &((const studio *)user)->stage->set;
    double height;
    vec3 normal;
    /* With no answer, a character keeps to the level that it started on. */
    if (set->ground.triangle_count == 0)
        return false;
    ground->height = set->level;
    if (lp_terrain_grid_height(&set->ground, from.x, from.y, from.z, &height, &normal) &&
        height > set->level) {
        ground->height = height;
        ground->normal = normal;
    }
    return true;
}

/* The floor is under the lowest of the models, or with a Ground, at the height of 0 at most. */
static void measure(studio_set *set, const lope_scene *scene)
{
    const lp_posed *const posed = set->posed;
    const int32_t top = lope_scene_joint(scene, lope_scene_find(scene, "Ground"));
    float low = INFINITY, high = -INFINITY;
    for (int32_t i = 0; i < posed->surface_count; i++) {
        const lp_posed_surface *const surface = &posed->surfaces[i];
        const int32_t count = is_ground(scene, top, surface) ? 0 : surface->primitive->vertex_count;
        for (int32_t k = 0; k < count; k++) {
            low = minf(low, surface->positions[k].y);
            high = maxf(high, surface->positions[k].y);
        }
    }
    for (int32_t i = 0; posed->surface_count == 0 && i < posed->joint_count; i++) {
        low = minf(low, matrix_origin(&posed->model[i]).y);
        high = maxf(high, matrix_origin(&posed->model[i]).y);
    }
    set->level = low > high ? 0 : top == LOPE_NONE ? low : minf(low, 0);
    set->size = high > low && isfinite(high - low) ? high - low : 1;
}

static lope_status build(studio *app, studio_set *set, lope_error *error)
{
    const lp_console_world *const world = &app->console->world;
    set->camera = lope_scene_joint(world->scene, lope_scene_find(world->scene, "Main Camera"));
    LP_TRY(lp_posed_create(world->asset, &set->posed, error));
    LP_TRY(lp_bones_create(set->posed, v3(0, 0, 1), &set->bones, error));
    LP_EACH_DRIVER(driver, world->scene)
    {
        if (driver->kind == LOPE_DRIVER_CHARACTER)
            lp_bones_fit(set->bones, driver->node, driver->character->rig->forward);
    }
    measure(set, world->scene);
    if (!lay_ground(set, world->scene))
        return LP_NO_MEMORY(error);
    LP_TRY(lp_terrain_create(&(lp_terrain_def){NULL, {0, 0, 1}, set->level, 1, NULL}, &set->floor,
                             error));
    const lp_sights stage = {set->posed, NULL, set->floor, .marks = &app->stage->marks,
                             .hazy = true};
    return lp_renderer_create(&stage, &set->renderer, error);
}

void studio_strike(studio *app)
{
    studio_set *const set = &app->stage->set;
    lp_renderer_destroy(set->renderer);
    lp_terrain_destroy(set->floor);
    lp_bones_destroy(set->bones);
    lp_posed_destroy(set->posed);
    lp_arena_release(set->arena);
    *set = (studio_set){lp_arena_make(NULL), .size = 1, .camera = LOPE_NONE};
}

void studio_restage(studio *app)
{
    studio_stage *const stage = app->stage;
    stage->edits++;
    if (!app->console->posed) {
        lope_scene_update(app->console->world.scene, 0);
        app->console->posed = true;
    }
    if (stage->world != app->console->world_changes) {
        lope_error error;
        stage->world = app->console->world_changes;
        studio_strike(app);
        studio_trail_clear(app);
        studio_note_source(app);
        studio_check(app, build(app, &stage->set, &error), &error);
    }
    studio_recast(app);
}

void studio_take_pose(studio *app)
{
    const studio_set *const set = &app->stage->set;
    /* A pose that overflows is not drawn. */
    if (set->renderer && !lp_posed_take(set->posed, app->console->world.scene->pose))
        lp_posed_sample(set->posed, NULL, 0, NULL);
}

/* A biped that is held for tuning is shown alone. */
static void isolate(studio *app)
{
    const studio_set *const set = &app->stage->set;
    const lp_character *const driven = studio_find_character(app, app->driven);
    bool *const hidden = lp_renderer_hidden(set->renderer);
    for (int32_t i = 0; i < set->posed->surface_count; i++) {
        const lp_surface *const source = set->posed->surfaces[i].source;
        const int32_t node = source->skin == LOPE_NONE
                                 ? source->exposed.node
                                 : set->posed->asset->skins[source->skin].joints[0];
        hidden[i] = driven && driven->lock.on &&
                    !branch_holds(app->console->world.scene, driven->node, node);
    }
}

lope_status studio_paint(studio *app, const lp_canvas *canvas, lope_error *error)
{
    const studio_set *const set = &app->stage->set;
    const lp_camera camera = studio_camera(app);
    lp_canvas_begin(canvas);
    if (app->crowd) {
        studio_crowd_draw(app, &camera);
    } else if (set->renderer) {
        const bool skeleton = app->overlays.skeleton || set->posed->surface_count == 0;
        studio_take_pose(app);
        if (skeleton)
            lp_bones_update(set->bones);
        isolate(app);
        studio_trail_mark(app, &app->stage->marks);
        lp_renderer_show_bones(set->renderer, skeleton ? set->bones : NULL);
        lp_renderer_draw(
            set->renderer, &camera,
            (lp_ground_grid){.cell = lp_grid_cell(maxf(set->size, 1.2f * app->view.span))});
    } else {
        glClear(GL_COLOR_BUFFER_BIT);
    }
    lp_canvas_resolve(canvas);
    return app->crowd || set->renderer ? LOPE_OK : LP_BAD_DATA(error, "this scene cannot be drawn");
}

static bool same_view(const studio_view *a, const studio_view *b)
{
    return v3_distance(a->focus, b->focus) < 1e-4f * a->span && a->yaw == b->yaw &&
           a->pitch == b->pitch && a->span == b->span && a->angle == b->angle;
}

static bool same_picture(const studio_shown *a, const studio_shown *b)
{
    return a->time == b->time && a->edits == b->edits && a->driven == b->driven &&
           same_view(&a->view, &b->view) &&
           memcmp(&a->overlays, &b->overlays, sizeof a->overlays) == 0;
}

void studio_draw(studio *app, int32_t width, int32_t height)
{
    lp_canvas *const canvas = &app->stage->canvas;
    const studio_shown now = {app->console->world.scene->time, app->stage->edits, app->view,
                              app->overlays, app->driven};
    lope_error error;
    if (canvas->width != width || canvas->height != height) {
        lp_canvas_release(canvas);
        studio_check(app, lp_canvas_init(canvas, width, height, &error), &error);
    } else if (same_picture(&now, &app->stage->shown)) {
        return;
    }
    app->stage->shown = now;
    studio_paint(app, canvas, NULL);
}

void studio_present(const studio *app, int32_t x, int32_t y)
{
    if (app->stage->canvas.drawn)
        lp_canvas_show(&app->stage->canvas, x, y);
}
