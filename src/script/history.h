/* Undo and redo. Every edit is a change that is its own inverse: doing it swaps what it holds with
 * what the scene has. A driver that is taken away is only switched off, until it is forgotten. */
#ifndef LP_HISTORY_H
#define LP_HISTORY_H

#include "script/settings.h"

/* A scene and its asset. Commands that add nodes make a new one. */
typedef struct lp_console_world {
    lope_scene *scene;
    const lope_asset *asset;
    lope_asset *own_asset; /* NULL if both are the host's. */
} lp_console_world;

typedef enum lp_change_kind {
    CHANGE_ADD,
    CHANGE_REMOVE,
    CHANGE_COMPONENT,
    CHANGE_PLACE,
    CHANGE_WORLD,
    CHANGE_MORPH,
    CHANGE_SETTINGS,
} lp_change_kind;

typedef struct lp_morph_weight {
    int32_t index;
    float weight;
} lp_morph_weight;

typedef struct lp_change {
    lp_change_kind kind;
    bool resumes; /* Of a world: it carries on from the one that it replaces. */
    lope_driver_id driver;
    lope_node_id node;
    union {
        lope_component_def component;
        lope_transform local;
        lp_console_world world;
        lp_morph_weight morph;
        lp_settings settings;
    };
    /* Filled in by lp_history_do. */
    lope_scene *scene;
    const char *command;
    int64_t step;
} lp_change;

typedef struct lp_history {
    lp_change *changes; /* Oldest first; those from `done` on have been undone. */
    int32_t count, done, capacity;
    int64_t last_step, forgotten_step, saved_step;
    const char *command; /* The one that is running, until its first change. */
} lp_history;

void lp_world_destroy(lp_console_world world);

/* The changes between these two are one step. If it failed, they are taken back. */
void lp_history_begin(lope_console *console, const char *command);
void lp_history_end(lope_console *console, bool failed);
/* Makes the change; a driver to add is in the scene already. Owns what it holds, even on failure.
 */
lope_status lp_history_do(lope_console *console, lp_change change, lope_error *error);
/* Makes one step of the last two, as a slider does while it is dragged. */
void lp_history_join(lp_history *history);
/* Each gives the name of the step's command, or NULL if there is none. */
const char *lp_history_undo(lope_console *console);
const char *lp_history_redo(lope_console *console);
/* Whether the next undo, or else the next redo, would. */
bool lp_history_next_replaces_world(const lp_history *history, bool undo);
void lp_history_clear(lope_console *console);

/* Of the scene; settings are not saved with it. */
void lp_history_mark_saved(lp_history *history);
bool lp_history_unsaved(const lp_history *history);

#endif
