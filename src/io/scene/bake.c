/* Baking in one go, and how long and how finely to do it. */
#include "base/def.h"
#include "io/scene/recording.h"

LP_NO_TAIL_PADDING(lope_scene_bake_def, fps);

enum {
    LEAST_FPS = 30,
    KEYS_PER_TURN = 4,  /* Players take the short way round between keys. */
    KEYS_PER_WAVE = 24, /* Straight lines between these stay within 1% of a sine. */
    LONGEST_LOOP = 20,
    UNENDING_SECONDS = 4, /* For what has no period. */
};

void lope_scene_bake_def_init(lope_scene_bake_def *def, size_t size)
{
    const lope_scene_bake_def defaults = {.name = "Scene"};
    def_write(def, size, &defaults, sizeof defaults);
}

static bool is_turning(const lope_component_def *def)
{
    return def->kind == LOPE_COMPONENT_ROTATE || def->kind == LOPE_COMPONENT_SPIN;
}

/* Hertz; 0 for each that a driver lacks. */
typedef struct rhythm {
    double main, tilt;
} rhythm;

static rhythm rhythm_of(const lp_scene_driver *driver)
{
    if (driver->enabled && driver->kind == LOPE_DRIVER_COMPONENT) {
        const lope_component_def *const def = &driver->component.def;
        return (rhythm){is_turning(def) ? fabs(def->speed) / LP_TURN : def->frequency,
                        def->kind == LOPE_COMPONENT_BOB ? def->tilt_frequency : 0};
    }
    if (!driver->enabled || driver->kind != LOPE_DRIVER_PLAYER)
        return (rhythm){0, 0};
    const lope_player_def *const def = lp_player_def(driver->player);
    const double period =
        lope_clip_duration(def->clip) * (def->wrap == LOPE_WRAP_PING_PONG ? 2 : 1);
    return (rhythm){period > 0 ? fabsf(def->speed) / period : 0, 0};
}

static double fps_for(const lp_scene_driver *driver)
{
    if (driver->kind != LOPE_DRIVER_COMPONENT)
        return 0;
    const rhythm beat = rhythm_of(driver);
    const lope_component_def *const def = &driver->component.def;
    if (is_turning(def))
        return KEYS_PER_TURN * beat.main;
    /* A wide swing is also a fast turn. */
    const bool swings =
        def->kind == LOPE_COMPONENT_OSCILLATE && def->mode == LOPE_OSCILLATE_ROTATION;
    return fmax(KEYS_PER_WAVE, swings ? KEYS_PER_TURN * fabs(def->amplitude) : 0) *
           fmax(beat.main, beat.tilt);
}

double lp_scene_usual_fps(const lope_scene *scene)
{
    double fps = LEAST_FPS;
    LP_EACH_DRIVER(driver, scene)
    {
        fps = fmax(fps, LEAST_FPS * ceil(fps_for(driver) / LEAST_FPS - 1e-6));
    }
    return fmin(fps, LP_MOST_BAKED_FPS);
}

static bool comes_round(const lope_scene *scene, double seconds)
{
    LP_EACH_DRIVER(driver, scene)
    {
        const rhythm beat = rhythm_of(driver);
        if (fabs(remainder(beat.main * seconds, 1)) > 1e-3 ||
            fabs(remainder(beat.tilt * seconds, 1)) > 1e-3)
            return false;
    }
    return true;
}

/* The time that a driver needs to show what it does, apart from its rhythm. */
static double settling_seconds(const lp_scene_driver *driver)
{
    if (driver->kind == LOPE_DRIVER_MACHINE || driver->kind == LOPE_DRIVER_CHARACTER)
        return UNENDING_SECONDS;
    const lope_component_def *const def = &driver->component.def;
    return driver->kind == LOPE_DRIVER_COMPONENT && def->kind == LOPE_COMPONENT_SPIN
               ? fabs(def->speed) / def->acceleration
               : 0;
}

double lp_scene_usual_seconds(const lope_scene *scene)
{
    double period = 0, least = 0;
    bool any = false;
    LP_EACH_DRIVER(driver, scene)
    {
        const rhythm beat = rhythm_of(driver);
        period = fmax(period, beat.main > 0 ? 1 / beat.main : 0);
        period = fmax(period, beat.tilt > 0 ? 1 / beat.tilt : 0);
        least = fmax(least, driver->enabled ? settling_seconds(driver) : 0);
        any = any || driver->enabled;
    }
    if (period < 0.01)
        return any ? fmin(fmax(least, 1), LONGEST_LOOP) : 0;
    for (int32_t laps = 1; laps * period <= LONGEST_LOOP; laps++)
        if (laps * period >= least - 1e-6 && comes_round(scene, laps * period))
            return laps * period;
    return fmin(fmax(period, least), LONGEST_LOOP);
}

lope_status lp_scene_bake(const lope_asset *asset, lope_scene *scene,
                          const lope_scene_bake_def *def, lope_asset **copy, lope_error *error)
{
    lp_recording *recording;
    *copy = NULL;
    if (!(def->seconds >= 0))
        return LP_BAD_ARGUMENT(error, "seconds: it must be 0 or more");
    LP_TRY(lp_recording_create(asset, scene, def->fps, &recording, error));
    lope_status status = LOPE_OK;
    double left = def->seconds > 0 ? def->seconds : fmax(lp_scene_usual_seconds(scene), 0.1);
    while (left > 0 && status == LOPE_OK)
        status = lp_recording_step(recording, &left, error);
    if (status == LOPE_OK)
        status = lp_recording_store(recording, def->name, copy, error);
    lp_recording_destroy(recording);
    return status;
}

lope_status lope_asset_bake_scene(const lope_asset *asset, lope_scene *scene,
                                  const lope_scene_bake_def *def, const char *path,
                                  lope_error *error)
{
    lope_scene_bake_def full;
    if (!LP_READ_DEF(lope_scene_bake_def, full, def) && def)
        return LP_UNINITIALISED(error, lope_scene_bake_def);
    lope_asset *copy;
    LP_TRY(lp_scene_bake(asset, scene, &full, &copy, error));
    const lope_status status = lope_asset_save(copy, path, error);
    lope_asset_destroy(copy);
    return status;
}
