/* The events of one update, kept in order of time. */
#include <string.h>

#include "anim/playback.h"
#include "motion/machine/machine.h"

void lp_machine_report(lope_machine *machine, lope_machine_event event)
{
    lope_machine_event *const events = machine->events;
    int32_t at = machine->event_count;
    for (; at > 0 && events[at - 1].time > event.time; at--)
        if (at < machine->event_capacity)
            events[at] = events[at - 1];
    if (at < machine->event_capacity)
        events[at] = event;
    machine->event_count = mini(machine->event_count + 1, machine->event_capacity);
}

/* Clips that are in step have their footsteps together, and the host wants each once. */
static bool merge(lope_machine *machine, const lope_machine_event *event)
{
    const float together = 1e-5f;
    for (int32_t i = 0; i < machine->event_count; i++) {
        lope_machine_event *const other = &machine->events[i];
        /* Names at one address are of one clip, coming round again. */
        if (other->kind == event->kind && other->layer == event->layer &&
            other->state == event->state && fabsf(other->time - event->time) < together &&
            other->name != event->name && strcmp(other->name, event->name) == 0) {
            other->weight += event->weight;
            return true;
        }
    }
    return false;
}

/* Clip seconds from an unwrapped time to the next pass of a moment of the clip. */
static double distance_to(const lp_graph_motion *motion, double from, double direction, double at)
{
    const double duration = (double)motion->clip->duration;
    if (motion->def.wrap == LOPE_WRAP_CLAMP)
        return fabs(at - from);
    if (motion->def.wrap == LOPE_WRAP_LOOP)
        return lp_lap_at(direction * (at - from), duration).offset;
    return fmin(lp_lap_at(direction * (at - from), 2 * duration).offset,
                lp_lap_at(direction * (-at - from), 2 * duration).offset);
}

void lp_machine_report_clip(lope_machine *machine, const lp_graph_motion *motion, double from,
                            double to, double dt, lope_machine_event event)
{
    const double direction = to > from ? 1 : -1, span = fabs(to - from);
    const int64_t count = lope_clip_events(motion->clip, motion->def.wrap, from, to, machine->fired,
                                           machine->event_capacity);
    double gone = 0;
    for (int32_t i = 0; i < count && i < machine->event_capacity; i++) {
        const lope_event *const passed = &motion->clip->events[machine->fired[i]];
        /* The same event again is a whole lap on, and another at the same time is not. */
        const bool again = i > 0 && (machine->fired[i] - machine->fired[i - 1]) * direction <= 0;
        const double lead = (again ? 1e-9 : -1e-9) * (double)motion->clip->duration;
        gone += lead + distance_to(motion, from + direction * (gone + lead), direction,
                                   (double)passed->time);
        event.name = passed->name;
        event.time = (float)(machine->elapsed + dt * fmin(fmax(gone / span, 0), 1));
        if (!merge(machine, &event))
            lp_machine_report(machine, event);
    }
}

int32_t lope_machine_event_count(const lope_machine *machine)
{
    return machine ? machine->event_count : 0;
}

const lope_machine_event *lope_machine_event_at(const lope_machine *machine, int32_t index)
{
    return machine && index >= 0 && index < machine->event_count ? &machine->events[index] : NULL;
}
