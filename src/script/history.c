#include <stdlib.h>

#include "script/console.h"

enum {
    MOST_STEPS = 256,
    MOST_WORLDS = 8, /* Each holds a whole model. */
};

void lp_world_destroy(lp_console_world world)
{
    if (!world.own_asset)
        return;
    lope_scene_destroy(world.scene);
    lope_asset_destroy(world.own_asset);
}

static void swap(lope_console *console, lp_change *change)
{
    lope_scene *const scene = change->scene;
    const lp_change held = *change;
    console->posed = false;
    if (change->kind == CHANGE_COMPONENT) {
        lope_scene_get_component(scene, change->driver, &change->component);
        lope_scene_set_component(scene, change->driver, &held.component, NULL);
    } else if (change->kind == CHANGE_PLACE) {
        change->local = lope_pose_get(scene->placed, lope_scene_joint(scene, change->node));
        lope_scene_place(scene, change->node, &held.local);
    } else if (change->kind == CHANGE_WORLD) {
        if (change->resumes)
            lp_scene_resume(held.world.scene, console->world.scene);
        change->world = console->world;
        console->world = held.world;
        console->world_changes++;
    } else if (change->kind == CHANGE_MORPH) {
        change->morph.weight = scene->placed->morphs[held.morph.index];
        scene->placed->morphs[held.morph.index] = held.morph.weight;
    } else if (change->kind == CHANGE_SETTINGS) {
        change->settings = console->settings;
        lp_settings_apply(console, &held.settings);
    } else {
        lope_scene_enable(scene, change->driver, !lope_scene_enabled(scene, change->driver));
    }
}

/* Lets go of what only this change could have brought back. */
static void forget(const lp_change *change, bool done)
{
    if (change->kind == CHANGE_WORLD)
        lp_world_destroy(change->world);
    else if (change->kind == (done ? CHANGE_REMOVE : CHANGE_ADD))
        lope_scene_remove(change->scene, change->driver);
}

static void forget_undone(lp_history *history)
{
    while (history->count > history->done)
        forget(&history->changes[--history->count], false);
}

/* The last step to change the scene, among the first `count` changes. */
static int64_t scene_step(const lp_history *history, int32_t count)
{
    while (count > 0 && history->changes[count - 1].kind == CHANGE_SETTINGS)
        count--;
    return count > 0 ? history->changes[count - 1].step : history->forgotten_step;
}

static void forget_oldest(lp_history *history, int32_t count)
{
    if (count == 0)
        return;
    history->forgotten_step = scene_step(history, count);
    for (int32_t i = 0; i < count; i++)
        forget(&history->changes[i], true);
    history->count -= count;
    history->done -= count;
    memmove(history->changes, history->changes + count,
            (size_t)history->count * sizeof *history->changes);
}

static void trim(lp_history *history)
{
    int32_t steps = 0, worlds = 0, first = history->done;
    for (; first > 0; first--) {
        const lp_change *const change = &history->changes[first - 1];
        const bool new_step = first == history->done || change->step != change[1].step;
        if (new_step && (steps++ == MOST_STEPS || worlds >= MOST_WORLDS))
            break;
        worlds += change->kind == CHANGE_WORLD;
    }
    forget_oldest(history, first);
}

void lp_history_begin(lope_console *console, const char *command)
{
    console->history.command = command;
}

void lp_history_end(lope_console *console, bool failed)
{
    lp_history *const history = &console->history;
    const bool changed = !history->command;
    history->command = ""; /* So a command that ran others has no step of its own. */
    if (changed && failed) {
        lp_history_undo(console);
        forget_undone(history);
    } else if (changed) {
        trim(history);
    }
}

static bool make_room(lp_history *history)
{
    if (history->count < history->capacity)
        return true;
    const int32_t capacity = maxi(2 * history->capacity, 64);
    lp_change *const changes = realloc(history->changes, (size_t)capacity * sizeof *changes);
    if (changes) {
        history->changes = changes;
        history->capacity = capacity;
    }
    return changes;
}

lope_status lp_history_do(lope_console *console, lp_change change, lope_error *error)
{
    lp_history *const history = &console->history;
    change.scene = console->world.scene;
    forget_undone(history);
    if (!make_room(history)) {
        forget(&change, false);
        return LP_NO_MEMORY(error);
    }
    change.command =
        history->command ? history->command : history->changes[history->done - 1].command;
    history->last_step += history->command != NULL;
    history->command = NULL;
    change.step = history->last_step;
    console->posed = false;
    if (change.kind != CHANGE_ADD)
        swap(console, &change);
    history->changes[history->count++] = change;
    history->done = history->count;
    return LOPE_OK;
}

void lp_history_join(lp_history *history)
{
    int32_t steps = 0;
    int64_t step = 0;
    for (int32_t i = history->done; i-- > 0;) {
        steps += history->changes[i].step != step;
        step = history->changes[i].step;
        if (steps > 2)
            break;
        history->changes[i].step = history->changes[history->done - 1].step;
    }
}

const char *lp_history_undo(lope_console *console)
{
    lp_history *const history = &console->history;
    if (history->done == 0)
        return NULL;
    const lp_change *const last = &history->changes[history->done - 1];
    while (history->done > 0 && history->changes[history->done - 1].step == last->step)
        swap(console, &history->changes[--history->done]);
    return last->command;
}

const char *lp_history_redo(lope_console *console)
{
    lp_history *const history = &console->history;
    if (history->done == history->count)
        return NULL;
    const lp_change *const first = &history->changes[history->done];
    while (history->done < history->count && history->changes[history->done].step == first->step)
        swap(console, &history->changes[history->done++]);
    return first->command;
}

bool lp_history_next_replaces_world(const lp_history *history, bool undo)
{
    const int32_t first = history->done - undo;
    for (int32_t i = first;
         i >= 0 && i < history->count && history->changes[i].step == history->changes[first].step;
         i += undo ? -1 : 1)
        if (history->changes[i].kind == CHANGE_WORLD)
            return true;
    return false;
}

void lp_history_clear(lope_console *console)
{
    lp_history *const history = &console->history;
    forget_undone(history);
    forget_oldest(history, history->count);
    free(history->changes);
    *history = (lp_history){.command = ""};
}

void lp_history_mark_saved(lp_history *history)
{
    history->saved_step = scene_step(history, history->done);
}

bool lp_history_unsaved(const lp_history *history)
{
    return history->saved_step != scene_step(history, history->done);
}
