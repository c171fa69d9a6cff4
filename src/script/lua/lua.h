/* The parts of the Lua sandbox. Lua's errors are long jumps, so nothing here holds memory of its
 * own across a call that can raise one. */
#ifndef LP_LUA_H
#define LP_LUA_H

#include <lauxlib.h>
#include <lua.h>

#include "script/console.h"

#define PRELUDE_NAME "sandbox"

static inline lope_console *console_of(lua_State *lua)
{
    return *(lope_console **)lua_getextraspace(lua);
}

/* sandbox.c: raises an error once the script has passed a limit. */
void lp_lua_charge(lua_State *lua, double instructions);
/* Lua gives no place for a failure to allocate, so the last line noted has to do. */
void lp_lua_note_line(lua_State *lua);
/* libraries.c: the standard libraries, less what reaches outside or escapes the limits. */
void lp_lua_open_libraries(lua_State *lua);
/* bindings.c: a function for each command. */
void lp_lua_open_commands(lua_State *lua);

typedef struct lp_search {
    const char *subject, *pattern;
    size_t subject_size, pattern_size, start;
    bool plain, anchors;
    double most_matches, match_cost;
} lp_search;

/* patterns.c: about how many steps Lua's matcher would take; it stops counting past `most`. */
double lp_search_steps(const lp_search *search, double most);

#endif
