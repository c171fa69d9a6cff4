#include "io/bake/single.h"

#include <math.h>

#include "io/bake/driver.h"

static const double usual_cycles = 6;
/* At a tempo of 1. */
static const double settling_seconds = 3, longest_usual_seconds = 20;
/* In hip heights. */
static const float unseen_seam = 0.005f;

static double steady_seconds(const lp_host *host)
{
    const double tempo = host->stage->tempo, period = lp_host_period(host);
    if (!host->stage->driver->stepping(host))
        return period;
    const double cycles = fmin(usual_cycles, floor(longest_usual_seconds * tempo / period));
    return cycles >= 1 ? cycles * period : longest_usual_seconds * tempo;
}

static lope_status record(lp_host *host, double seconds, lp_take *take, lope_error *error)
{
    const lp_stage *const stage = host->stage;
    const lp_script *const script = &host->script;
    const bool cycle = seconds <= 0 && script->cue_count == 0;
    if (cycle) {
        seconds = steady_seconds(host);
    } else if (seconds <= 0) {
        LP_TRY(stage->driver->script_end(stage, script, &seconds, error));
        seconds += settling_seconds * stage->tempo;
    }
    LP_TRY(lp_take_record(take, host, (lp_take_timing){seconds, 1 / stage->fps, seconds, cycle},
                          error));
    for (int32_t i = host->next_cue; i < script->cue_count; i++)
        lp_warn(stage->warner, "late-command",
                "--at '%s' has no effect, since the clip ends at %g s", script->cues[i].text,
                seconds);
    take->loop = cycle && lp_take_seam(take, stage) < unseen_seam;
    if (take->loop)
        lp_take_close(take);
    return LOPE_OK;
}

lope_status lp_single_record(const lp_stage *stage, const lp_script *script, double seconds,
                             lp_take *take, lope_error *error)
{
    *take = (lp_take){.motion = stage->known.gaits.names[script->gait]};
    lp_host host;
    lope_status status = lp_host_start(&host, stage, script, error);
    if (status == LOPE_OK)
        status = record(&host, seconds, take, error);
    lp_host_finish(&host);
    return status;
}
