#include "io/bake/set.h"

#include "base/vector.h"
#include "io/bake/driver.h"

enum {
    MOST_KEYS_A_FRAME = 16,
    LEAST_FRAMES = 2
};

/* At a tempo of 1. */
static const double finest_interval = 1.0 / 240, settling_seconds = 0.3;
/* In hip heights. */
static const float visible_seam = 0.02f;

static int32_t keys_a_frame(const lp_stage *stage)
{
    int32_t count = 1;
    while (stage->style == LOPE_STYLE_PLANTED && count < MOST_KEYS_A_FRAME &&
           count * stage->fps * finest_interval * stage->tempo < 0.9)
        count *= 2;
    return count;
}

/* Records `seconds`, to be played in the nearest whole number of frames. */
static lope_status record_frames(lp_host *host, double seconds, lp_take *take, lope_error *error)
{
    const lp_stage *const stage = host->stage;
    const double frames = fmax(round(seconds * stage->fps), LEAST_FRAMES);
    const lp_take_timing timing = {seconds, seconds / (frames * keys_a_frame(stage)),
                                   frames / stage->fps, take->loop};
    return lp_take_record(take, host, timing, error);
}

static lope_status record_loop(lp_host *host, lp_take *take, lope_error *error)
{
    const double period = lp_host_period(host);
    if (host->period > 0 && host->stage->driver->stepping(host))
        LP_TRY(lp_host_advance(host, host->cycle_start + 2 * period, error));
    LP_TRY(record_frames(host, period, take, error));
    const float seam = lp_take_seam(take, host->stage);
    if (seam > visible_seam && host->stage->style != LOPE_STYLE_STEPPED)
        lp_warn(host->stage->warner, "loop-seam",
                "%s does not repeat exactly; a gap of %.1f%% of hip height is spread over the loop",
                take->motion, 100 * seam);
    if (host->stage->style == LOPE_STYLE_STEPPED)
        memcpy(take->keys[take->key_count - 1].joints, take->keys[0].joints,
               (size_t)take->joint_count * sizeof(lope_transform));
    else
        lp_take_close(take);
    return LOPE_OK;
}

/* The cuts before the last are recorded too, and dropped, so that each is met by the same steps. A
 * flight that the host makes is left to the engine. */
static lope_status record_cuts(lp_host *host, const lp_set_member *member, lp_take *take,
                               lope_error *error)
{
    for (int32_t i = 0; i < member->cut_count; i++)
        LP_TRY(record_frames(host, member->cuts[i], take, error));
    for (int32_t i = 0; i < take->key_count; i++)
        take->keys[i].place.position.y = 0;
    return LOPE_OK;
}

/* Runs to the end of a frame, so that the action keeps its own timing and nothing falls faster. */
static lope_status record_action(lp_host *host, lp_take *take, lope_error *error)
{
    const lp_stage *const stage = host->stage;
    double end;
    LP_TRY(stage->driver->script_end(stage, &host->script, &end, error));
    const double seconds = end - host->script.cues[0].time + settling_seconds * stage->tempo;
    LP_TRY(lp_host_advance(host, host->script.cues[0].time, error));
    return record_frames(host, ceil(seconds * stage->fps) / stage->fps, take, error);
}

lope_status lp_set_record(const lp_stage *stage, const lp_set_member *member, lp_take *take,
                          lope_error *error)
{
    *take = (lp_take){.motion = member->motion, .loop = member->loop};
    lp_cue cue = member->cue;
    lp_script script = member->script;
    script.cues = &cue;
    script.cue_count = member->loop ? 0 : 1;

    lp_host host;
    lope_status status = lp_host_start(&host, stage, &script, error);
    if (status == LOPE_OK && member->loop)
        status = record_loop(&host, take, error);
    else if (status == LOPE_OK && member->cut_count > 0)
        status = record_cuts(&host, member, take, error);
    else if (status == LOPE_OK) {
        /* An action that starts on the move does so where its gait's loop starts. */
        if (stage->driver->stepping(&host) && host.period > 0)
            cue.time = host.cycle_start + 2 * host.period;
        status = record_action(&host, take, error);
    }
    lp_host_finish(&host);
    if (status == LOPE_OK)
        lp_take_thin(take, stage, keys_a_frame(stage));
    return status;
}
