/* Wrapping and events. Each is a function of time alone, so steps of any size agree. */
#include "anim/playback.h"

#include "anim/clip.h"
#include "base/vector.h"

/* Few enough that a count of events over all of them fits in 64 bits. */
static const double most_laps = 1e9;

lp_lap lp_lap_at(double time, double period)
{
    if (time >= 0 && time < period)
        return (lp_lap){0, time};
    /* A period has a float's few bits, so this product and difference are all but exact. */
    double index = floor(time / period), offset = time - index * period;
    if (offset < 0) {
        index--;
        offset += period;
    }
    if (!(offset >= 0 && offset < period)) {
        index++;
        offset = 0;
    }
    return (lp_lap){(int64_t)(index < -most_laps  ? -most_laps
                              : index > most_laps ? most_laps
                                                  : index),
                    offset};
}

static bool repeats(const lope_clip *clip, lope_wrap wrap)
{
    return clip->duration > 0 && (wrap == LOPE_WRAP_LOOP || wrap == LOPE_WRAP_PING_PONG);
}

static double period_of(const lope_clip *clip, lope_wrap wrap)
{
    return (double)clip->duration * (wrap == LOPE_WRAP_PING_PONG ? 2 : 1);
}

float lope_clip_wrap(const lope_clip *clip, lope_wrap wrap, double time)
{
    if (!clip)
        return 0;
    const double duration = (double)clip->duration;
    if (!repeats(clip, wrap) || !isfinite(time))
        return time > 0 ? (float)fmin(time, duration) : 0;
    const double offset = lp_lap_at(time, period_of(clip, wrap)).offset;
    return (float)(offset <= duration ? offset : 2 * duration - offset);
}

int32_t lope_clip_event_count(const lope_clip *clip)
{
    return clip ? clip->event_count : 0;
}

const lope_event *lope_clip_event(const lope_clip *clip, int32_t index)
{
    return clip && index >= 0 && index < clip->event_count ? &clip->events[index] : NULL;
}

/* How many events lie before `seconds`, or with `inclusive` at it too. */
static int32_t events_before(const lope_clip *clip, double seconds, bool inclusive)
{
    int32_t low = 0, high = clip->event_count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        const double time = (double)clip->events[middle].time;
        if (time < seconds || (inclusive && time == seconds))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Every pass of an event, over all time, has a serial number. One period holds each event once,
 * and then for ping-pong those that are not at either end, in reverse. */
typedef struct passes {
    int32_t per_period;
    int32_t before_end; /* Events that are not at the very end. */
} passes;

static passes passes_of(const lope_clip *clip, lope_wrap wrap)
{
    passes result = {clip->event_count, events_before(clip, (double)clip->duration, false)};
    if (wrap == LOPE_WRAP_PING_PONG && repeats(clip, wrap))
        result.per_period += result.before_end - events_before(clip, 0, true);
    return result;
}

/* The serial number of the first pass that is still to come at `time`. */
static int64_t next_pass(const lope_clip *clip, lope_wrap wrap, passes all, double time)
{
    const double duration = (double)clip->duration;
    if (!repeats(clip, wrap))
        return time >= duration && time > 0 ? clip->event_count : events_before(clip, time, false);
    const lp_lap lap = lp_lap_at(time, period_of(clip, wrap));
    const int64_t earlier = lap.index * all.per_period;
    if (lap.offset <= duration)
        return earlier + events_before(clip, lap.offset, false);
    return earlier + clip->event_count + all.before_end -
           events_before(clip, 2 * duration - lap.offset, true);
}

int64_t lope_clip_events(const lope_clip *clip, lope_wrap wrap, double from, double to,
                         int32_t *fired, int32_t capacity)
{
    if (!clip || clip->event_count == 0 || !isfinite(from) || !isfinite(to))
        return 0;
    const passes all = passes_of(clip, wrap);
    const int64_t first = next_pass(clip, wrap, all, from), last = next_pass(clip, wrap, all, to);
    const int64_t count = last > first ? last - first : first - last;
    for (int32_t i = 0; fired && i < capacity && i < count; i++) {
        const int64_t serial = last > first ? first + i : first - 1 - i;
        const int32_t slot = (int32_t)((serial % all.per_period + all.per_period) % all.per_period);
        fired[i] =
            slot < clip->event_count ? slot : all.before_end - 1 - (slot - clip->event_count);
    }
    return count;
}
