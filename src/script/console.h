/* A console's insides. */
#ifndef LP_CONSOLE_H
#define LP_CONSOLE_H

#include "io/scene/recording.h"
#include "script/budget.h"
#include "script/command.h"
#include "script/history.h"

/* Writes a PNG of the scene, or with `seconds` above 0 a GIF of that much more of it. */
typedef lope_status lp_film_fn(lp_call *call, const char *path, double seconds);

struct lope_console {
    lp_arena arena;
    lope_console_def def;
    lp_limits load_limits;
    lp_console_world world;
    lp_history history;
    lp_recording *recording; /* Or NULL. */
    lp_budget budget;
    struct lua_State *lua;         /* Made when first needed. */
    struct lua_State *thread;      /* The one that called the command that is running, or NULL. */
    lope_character_def characters; /* Always with moves. */
    lope_moves *usual_moves;
    lp_settings settings; /* `characters` points to these, and to the tuning, which follows them. */
    lope_tuning *tuning;
    lp_tuning_values saved_tuning;
    lp_film_fn *film; /* Or NULL. */
    int32_t line;     /* Where the running script was last seen. */
    int64_t world_changes;
    bool posed; /* No edit has come since the scene's last update. */
    bool quitting;
};

/* console.c. The asset takes its memory through the budget. */
lope_status lp_console_load(lope_console *console, const char *path, lope_asset **asset,
                            lope_error *error);
/* What a new character starts from. */
lope_character_def lp_console_characters(const lope_console *console);
/* Takes a decoded asset, even on failure. */
lope_status lp_world_make(const lope_console *console, lope_asset *asset, lp_console_world *world,
                          lope_error *error);
/* A line at a time. */
/* False if memory ran out. */
bool lp_console_print(const lope_console *console, const char *text);

/* line.c: a typed line, as words. */
typedef struct lp_token {
    const char *text;  /* Without its quotes; NULL at the end of the line. */
    const char *name;  /* Of "name=text", or NULL. */
    const char *start; /* Where `text` begins in the line. */
    bool unclosed;
} lp_token;

/* Moves `*at` past it. Only the names of `command`, which may be NULL, count before "=". */
lp_token lp_next_token(lp_call *call, const lp_command *command, const char **at);
/* The parameter that a token is for, when `words` are taken; LOPE_NONE if there is none left. */
int32_t lp_token_place(const lp_command *command, lp_token token, const char *const *words);

/* lua/sandbox.c */
lope_status lp_lua_run(lope_console *console, const char *name, lp_bytes text, bool echo,
                       lope_error *error);
void lp_lua_close(lope_console *console);

#endif
