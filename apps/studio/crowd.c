/* A crowd that walks and runs in rings, animated by lope_crowd_run and skinned on the card. */

#include <lope/asset_rig.h>
#include <lope/crowd.h>

#include "bench/builtin.h"
#include "inside.h"
#include "io/edit.h"
#include "io/system/system.h"
#include "motion/horse/profile.h"

/* In heights of the model; and for a human, m/s. */
static const float spacing = 0.85f, inner_radius = 1.6f, slowest = 1.1f, fastest = 3.6f;

static const uint32_t steady_clips = 3; /* The built-in walk, jog and run. */

typedef struct marcher {
    lope_member member;
    lope_clip_layer layer;
    lope_biped_input input;
    float radius, angle, speed; /* The speed's sign is its way round. */
    double clip_time;
} marcher;

struct studio_crowd {
    lp_arena arena;
    lope_asset *asset;
    lp_posed *posed;
    lope_rig *rig; /* NULL for the scene's model, which plays its clips where it stands. */
    lope_crowd *crowd;
    marcher *marchers;
    lope_matrix *matrices;
    lp_throng throng;
    lp_terrain *floor;
    lp_renderer *renderer;
    float size, reach;
    studio_view view; /* The scene's, to go back to. */
    studio_crowd_figures figures;
};

static void disperse(struct studio_crowd *crowd)
{
    if (!crowd)
        return;
    lp_renderer_destroy(crowd->renderer);
    lp_terrain_destroy(crowd->floor);
    for (int32_t i = 0; i < crowd->throng.count; i++)
        lope_biped_destroy(crowd->marchers[i].member.biped);
    lope_crowd_destroy(crowd->crowd);
    lope_rig_destroy(crowd->rig);
    lp_posed_destroy(crowd->posed);
    lope_asset_destroy(crowd->asset);
    lp_owner_destroy(crowd);
}

static lope_status load_model(studio *app, struct studio_crowd *crowd, studio_crowd_kind kind,
                              lope_error *error)
{
    const lope_asset *const own = app->console->world.asset;
    if (kind == CROWD_SCENE && (own->skin_count == 0 || own->clip_count == 0))
        return LP_BAD_ARGUMENT(error, "a crowd needs a skinned model with clips; open one first");
    LP_TRY(kind == CROWD_SCENE ? lp_asset_copy(own, &crowd->asset, error)
           : kind == CROWD_CLIPS
               ? bench_builtin_create(&crowd->asset, error)
               : lope_asset_load_file("builtin:human", NULL, &crowd->asset, error));
    LP_TRY(kind == CROWD_SCENE ? lp_asset_decode(crowd->asset, error)
                               : lope_asset_create_rig(crowd->asset, NULL, &crowd->rig, error));
    return lp_posed_create(crowd->asset, &crowd->posed, error);
}

/* Finds the first skin that is drawn, its size and its floor. */
static lope_status take_skin(struct studio_crowd *crowd, lope_error *error)
{
    lope_crowd_def def;
    lope_crowd_def_init(&def, sizeof def);
    vec3 low = v3(INFINITY, INFINITY, INFINITY), high = v3_scale(low, -1);
    for (int32_t i = 0; i < crowd->posed->surface_count; i++) {
        const lp_posed_surface *const surface = &crowd->posed->surfaces[i];
        const int32_t skin =
            surface->primitive->influence_count ? surface->source->skin : LOPE_NONE;
        if (skin == LOPE_NONE || (def.skin && skin != crowd->throng.skin))
            continue;
        def.skin = surface->source->exposed.skin;
        crowd->throng.skin = skin;
        crowd->figures.triangle_count += surface->primitive->triangle_count;
        for (int32_t k = 0; k < surface->primitive->vertex_count; k++) {
            low = v3_min(low, surface->positions[k]);
            high = v3_max(high, surface->positions[k]);
        }
    }
    crowd->size = maxf(high.y - low.y, high.z - low.z);
    if (!def.skin || !(crowd->size > 0))
        return LP_BAD_ARGUMENT(error, "a crowd needs a skinned mesh");
    crowd->figures.joint_count = lope_skin_slot_count(def.skin);
    LP_TRY(lp_terrain_create(&(lp_terrain_def){NULL, {0, 0, 1}, low.y, 1, NULL}, &crowd->floor,
                             error));
    return lope_crowd_create(&def, &crowd->crowd, error);
}

/* Metres a second that a baked clip stands for, or 0. */
static float clip_speed(const lope_asset *asset, int32_t clip)
{
    return (float)json_number_value(json_object_get(lp_asset_clip_details(asset, clip), "speed"));
}

static lope_status enlist(const struct studio_crowd *crowd, marcher *one, uint32_t ring,
                          uint32_t index, lope_error *error)
{
    const lope_asset *const asset = crowd->asset;
    const float way = ring % 2 ? -1.0f : 1.0f;
    if (asset->clip_count > 0) {
        const int32_t clip =
            (int32_t)(crowd->rig ? ring % steady_clips : index % (uint32_t)asset->clip_count);
        one->layer = (lope_clip_layer){.clip = lope_asset_clip(asset, clip), .weight = 1};
        one->member = (lope_member){.layers = &one->layer, .layer_count = 1};
        one->clip_time = hashed_share(index, 0) * lope_clip_duration(one->layer.clip);
        one->speed = crowd->rig ? way * clip_speed(asset, clip) : 0;
        return LOPE_OK;
    }
    lope_biped_def def;
    lope_biped_def_init(&def, sizeof def);
    def.rig = crowd->rig;
    lope_biped_input_init(&one->input, sizeof one->input);
    one->member.input = &one->input;
    one->speed = way * lerpf(slowest, fastest, hashed_share(ring, 1));
    one->clip_time = -hashed_share(index, 0); /* They set off at different times. */
    return lope_biped_create(&def, &one->member.biped, error);
}

static lope_status form_rings(struct studio_crowd *crowd, int32_t count, lope_error *error)
{
    for (uint32_t ring = 0; crowd->throng.count < count; ring++) {
        const float radius = inner_radius + spacing * (float)ring;
        const int32_t room =
            mini((int32_t)(LP_TAU * radius / (1.3f * spacing)), count - crowd->throng.count);
        crowd->reach = radius * crowd->size;
        for (int32_t i = 0; i < room; i++) {
            const int32_t index = crowd->throng.count++;
            marcher *const one = &crowd->marchers[index];
            one->radius = crowd->reach;
            one->angle = LP_TAU * (float)i / (float)room + (float)ring;
            LP_TRY(enlist(crowd, one, ring, (uint32_t)index, error));
        }
    }
    return LOPE_OK;
}

static lope_status build(studio *app, struct studio_crowd *crowd, studio_crowd_kind kind,
                         int32_t count, lope_error *error)
{
    LP_TRY(load_model(app, crowd, kind, error));
    LP_TRY(take_skin(crowd, error));
    count = mini(count, lp_throng_limit(crowd->asset, crowd->throng.skin));
    crowd->marchers = LP_NEW(&crowd->arena, marcher, count);
    crowd->matrices = LP_NEW(&crowd->arena, lope_matrix,
                             (int64_t)count * throng_stride(crowd->asset, crowd->throng.skin));
    if (crowd->arena.failed)
        return LP_NO_MEMORY(error);
    crowd->throng.matrices = crowd->matrices;
    crowd->figures.count = count;
    crowd->figures.triangle_count *= count;
    LP_TRY(form_rings(crowd, count, error));
    const lp_sights stage = {crowd->posed, NULL, crowd->floor, .throng = &crowd->throng,
                             .hazy = true};
    return lp_renderer_create(&stage, &crowd->renderer, error);
}

bool studio_gather(studio *app, studio_crowd_kind kind, int32_t count)
{
    struct studio_crowd *const crowd = count > 0 ? lp_owner_create(NULL, sizeof *crowd) : NULL;
    lope_error error;
    const lope_status status = crowd       ? build(app, crowd, kind, count, &error)
                               : count > 0 ? LP_NO_MEMORY(&error)
                                           : LOPE_OK;
    if (!studio_check(app, status, &error)) {
        disperse(crowd);
        return false;
    }
    app->view = app->crowd ? app->crowd->view : app->view;
    disperse(app->crowd);
    app->crowd = crowd;
    app->stage->edits++;
    if (crowd) {
        crowd->view = app->view;
        app->view = (studio_view){{0, crowd->size / 2, 0},
                                  .pitch = 24 * LP_DEGREE,
                                  .span = 0.95f * crowd->reach + crowd->size / 2};
        studio_crowd_advance(app, 0);
    }
    return true;
}

static lope_matrix march(marcher *one, float seconds)
{
    one->clip_time += seconds;
    if (one->clip_time > 0)
        one->angle = wrap_angle(one->angle + one->speed * seconds / one->radius);
    const vec3 at = v3_yaw(v3(0, 0, one->radius), sin_cos(one->angle));
    const float heading = one->angle + (one->speed > 0   ? LP_PI / 2
                                        : one->speed < 0 ? -LP_PI / 2
                                                         : 0);
    if (one->layer.clip)
        one->layer.seconds = lope_clip_wrap(one->layer.clip, LOPE_WRAP_LOOP, one->clip_time);
    one->input.position = (lope_point){at.x, 0, at.z};
    one->input.heading = heading;
    return lp_matrix_compose(&(lope_transform){at, quat_about_y(heading), {1, 1, 1}});
}

void studio_crowd_advance(studio *app, float seconds)
{
    struct studio_crowd *const crowd = app->crowd;
    const int32_t count = crowd->throng.count,
                  stride = throng_stride(crowd->asset, crowd->throng.skin);
    for (int32_t i = 0; i < count; i++)
        crowd->matrices[(size_t)(i + 1) * (size_t)stride - 1] = march(&crowd->marchers[i], seconds);
    app->stage->edits += seconds > 0;
    lope_batch_def batch;
    lope_batch_def_init(&batch, sizeof batch);
    batch.members = &crowd->marchers->member;
    batch.member_size = sizeof(lope_member);
    batch.member_stride = sizeof(marcher);
    batch.member_count = count;
    batch.palettes = crowd->matrices;
    batch.palette_stride = stride;
    batch.matrix_count = (size_t)count * (size_t)stride;
    batch.dt = seconds;
    lope_error error;
    const double start = lp_system_seconds();
    if (!studio_check(app, lope_crowd_run(crowd->crowd, &batch, 0, count, 0, &error), &error))
        studio_gather(app, CROWD_CLIPS, 0);
    else
        crowd->figures.seconds = lp_system_seconds() - start;
}

void studio_crowd_draw(studio *app, const lp_camera *camera)
{
    lp_renderer_draw(
        app->crowd->renderer, camera,
        (lp_ground_grid){.cell = lp_grid_cell(maxf(2 * app->crowd->size, app->view.span))});
}

studio_crowd_figures studio_crowd_measure(const studio *app)
{
    return app->crowd ? app->crowd->figures : (studio_crowd_figures){0};
}
