#include "io/bake/host.h"

#include "base/vector.h"
#include "io/bake/driver.h"
#include "io/bake/floor.h"

/* Seconds at a tempo of 1. */
static const double longest_update = 1.0 / 240;
/* Seconds at any tempo. Bounds the work for a speck of a model. */
static const double shortest_update = 1.0 / 2000;

lope_status lp_host_note(lp_host *host, const char *name, double time, lope_error *error)
{
    if (host->moment_count == host->moment_capacity) {
        host->moment_capacity = 2 * host->moment_capacity + 32;
        lp_host_moment *const grown =
            LP_NEW(host->stage->arena, lp_host_moment, host->moment_capacity);
        if (!grown)
            return LP_NO_MEMORY(error);
        for (int32_t i = 0; i < host->moment_count; i++)
            grown[i] = host->moments[i];
        host->moments = grown;
    }
    int32_t place = host->moment_count++;
    for (; place > 0 && host->moments[place - 1].time > time + lp_host_sliver(host); place--)
        host->moments[place] = host->moments[place - 1];
    host->moments[place] = (lp_host_moment){name, time};
    return LOPE_OK;
}

double lp_host_sliver(const lp_host *host)
{
    return 2e-3 * longest_update * host->stage->tempo;
}

void lp_host_cover(lp_host *host, lp_planar velocity, double dt)
{
    const lp_planar gone = {velocity.ahead * dt, velocity.left * dt};
    host->covered.ahead += gone.ahead;
    host->covered.left += gone.left;
    host->path += sqrt(gone.ahead * gone.ahead + gone.left * gone.left);
    host->time += dt;
}

void lp_host_miss_ground(lp_host *host)
{
    if (host->time <= 0 || host->left_ground)
        return;
    host->left_ground = true;
    lp_warn(host->stage->warner, "no-ground",
            "at %.2f s there is no ground below the hips; the character carries on level",
            host->time);
}

lope_status lp_host_out_of_range(const lp_host *host, lope_error *error)
{
    return LP_BAD_DATA(error, "at %.2f s the character is out of the range of numbers", host->time);
}

lope_status lp_host_pose(const lp_host *host, double dt)
{
    LP_TRY(host->stage->driver->pose(host));
    return lp_chains_update(&host->chains, host->place, dt, host->stage->pose);
}

static void time_cycle(lp_host *host, double dt)
{
    const double before = host->phase, phase = host->stage->driver->phase(host);
    host->phase = phase;
    if (phase > before - 0.5)
        return;
    const double start = host->time - dt * phase / (phase + 1 - before);
    host->period = host->cycle_count++ > 0 ? start - host->cycle_start : 0;
    host->cycle_start = start;
}

lope_status lp_host_moved(lp_host *host, double dt, lope_error *error)
{
    if (host->chains.count > 0 && lp_host_pose(host, dt) != LOPE_OK)
        return lp_host_out_of_range(host, error);
    time_cycle(host, dt);
    return LOPE_OK;
}

/* Does all that is due now, and says when the next thing is. */
static lope_status take_cues(lp_host *host, double *next, lope_error *error)
{
    const lp_driver *const driver = host->stage->driver;
    const lp_script *const script = &host->script;
    const double now = host->time + lp_host_sliver(host);
    for (;;) {
        *next = INFINITY;
        if (driver->keep_time)
            LP_TRY(driver->keep_time(host, now, next, error));
        if (host->next_cue == script->cue_count)
            return LOPE_OK;
        const lp_cue *const cue = &script->cues[host->next_cue];
        *next = fmin(*next, cue->time);
        if (cue->time > now)
            return LOPE_OK;
        host->next_cue++;
        const lope_status status = driver->obey(host, cue, error);
        if (status != LOPE_OK) {
            lp_error_prefix(error, "--at '%s'", cue->text);
            return status;
        }
    }
}

/* Equal updates, none too long, that fill a span. */
static int64_t updates_in(const lp_host *host, double span)
{
    const double longest = fmax(longest_update * host->stage->tempo, shortest_update);
    return (int64_t)fmax(ceil(span / longest - 0.05), 1);
}

lope_status lp_host_advance(lp_host *host, double time, lope_error *error)
{
    while (time - host->time > lp_host_sliver(host)) {
        double change;
        LP_TRY(take_cues(host, &change, error));
        const double until = change < time - lp_host_sliver(host) ? change : time;
        const int64_t count = updates_in(host, until - host->time);
        const double dt = (until - host->time) / (double)count;
        for (int64_t i = 0; i < count; i++)
            LP_TRY(host->stage->driver->step(host, dt, error));
        host->time = until;
    }
    return LOPE_OK;
}

void lp_host_back_up(lp_host *host, double seconds)
{
    const int64_t count = updates_in(host, seconds);
    lp_floor_settle(host->stage, &host->place);
    for (int64_t i = 0; i < count; i++) {
        lp_place_advance(&host->place, host->course, host->stage->rig->forward,
                         -seconds / (double)count);
        lp_floor_settle(host->stage, &host->place);
    }
    host->time = -seconds;
}

lope_status lp_host_start(lp_host *host, const lp_stage *stage, const lp_script *script,
                          lope_error *error)
{
    *host = (lp_host){.stage = stage, .script = *script};
    LP_TRY(lp_chains_create(stage, &host->chains, error));
    return stage->driver->start(host, error);
}

void lp_host_finish(lp_host *host)
{
    lp_chains_destroy(&host->chains);
    host->stage->driver->finish(host);
}

double lp_host_period(const lp_host *host)
{
    const lp_driver *const driver = host->stage->driver;
    return host->period > 0 && driver->stepping(host) ? host->period : driver->cycle(host);
}
