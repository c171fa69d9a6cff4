#include "render/setting.h"

#include <lope/asset_rig.h>

#include "base/vector.h"
#include "io/edit.h"
#include "io/files.h"

/* A clip whose lowest point is further than this share of the subject's size from the rest pose's
 * was made for another floor. */
static const float same_floor = 0.15f;

static vec3 rig_forward(const lope_asset *asset)
{
    /* Doubts about a rig do not concern a picture, so the search gets a copy with no listener. */
    lope_asset quiet = *asset;
    quiet.warner.warn = NULL;
    lope_rig *rig;
    if (lope_asset_create_rig(&quiet, NULL, &rig, NULL) != LOPE_OK)
        return v3(0, 0, 1);
    const vec3 forward = lope_rig_forward(rig);
    lope_rig_destroy(rig);
    return forward;
}

static float number_or(const json_t *value, float fallback)
{
    const double number = json_number_value(value);
    return json_is_number(value) && fabs(number) < 1e18 ? (float)number : fallback;
}

static vec3 level_vector(const json_t *array)
{
    return v3(number_or(json_array_get(array, 0), 0), 0, number_or(json_array_get(array, 2), 0));
}

static vec3 belt_of(const json_t *details)
{
    const bool slides = json_is_true(json_object_get(details, "in_place")) &&
                        number_or(json_object_get(details, "turn_rate"), 0) == 0;
    return level_vector(slides ? json_object_get(details, "velocity") : NULL);
}

lp_setting lp_setting_read(const lope_asset *asset, int32_t clip, const char *spec)
{
    const json_t *const details = clip == LOPE_NONE ? NULL : lp_asset_clip_details(asset, clip);
    const json_t *const ground = json_object_get(details, "ground");
    const vec3 forward = v3_unit(level_vector(json_object_get(ground, "forward")));
    return (lp_setting){
        .ground = {.spec = spec ? spec : json_string_value(json_object_get(ground, "spec")),
                   .forward = v3_is_zero(forward) ? rig_forward(asset) : forward,
                   .level = number_or(json_object_get(ground, "level"), NAN),
                   .unit = number_or(json_object_get(ground, "unit"), 1),
                   .limits = &asset->limits},
        .belt = belt_of(details),
        .from_clip = !spec,
        .baked = details != NULL};
}

lope_status lp_setting_create_terrain(const lp_setting *setting, const lope_asset *asset,
                                      float rest_lowest, const lp_follow *follow,
                                      lp_terrain **terrain, lope_error *error)
{
    lp_terrain_def def = setting->ground;
    if (isnan(def.level)) {
        const bool elsewhere = !setting->baked && !def.spec &&
                               fabsf(follow->lowest - rest_lowest) > same_floor * follow->size;
        def.level = elsewhere ? follow->lowest : rest_lowest;
    }
    if (!setting->from_clip)
        return lp_terrain_create(&def, terrain, error);
    lope_error fault;
    if (lp_terrain_check_recorded(def.spec, asset->warner.source, &fault) == LOPE_OK &&
        lp_terrain_create(&def, terrain, &fault) == LOPE_OK)
        return LOPE_OK;
    lp_warn(&asset->warner, "ground-missing",
            "the clip's own ground is drawn as flat (%s); name it with --ground", fault.message);
    def.spec = NULL;
    def.unit = 1;
    return lp_terrain_create(&def, terrain, error);
}
