/* Runs scripts within their budget. */
#include "script/lua/lua.h"

#include "io/system/system.h"
#include "io/text.h"

enum {
    DEEPEST_RUN = 8,    /* Scripts. */
    DEEPEST_PLACE = 16, /* Calls. */
    HOOK_INTERVAL = 50  /* Instructions. */
};

static void count_instructions(lua_State *lua, lua_Debug *about);

/* The innermost line that is a script's own. */
static bool find_place(lua_State *lua, lua_Debug *about)
{
    for (int level = 0; level < DEEPEST_PLACE && lua_getstack(lua, level, about); level++)
        if (lua_getinfo(lua, "Sl", about) && about->currentline > 0 && about->source[0] == '@')
            return true;
    return false;
}

void lp_lua_note_line(lua_State *lua)
{
    lua_Debug about;
    if (find_place(lua, &about))
        console_of(lua)->line = about.currentline;
}

void lp_lua_charge(lua_State *lua, double instructions)
{
    lope_error error;
    if (lp_budget_charge(&console_of(lua)->budget, instructions, &error) == LOPE_OK)
        return;
    /* From now on every instruction fails, so catching the error gains nothing. */
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
    lua_pushstring(lua, error.message);
    lua_error(lua);
}

static void count_instructions(lua_State *lua, lua_Debug *about)
{
    (void)about;
    if (!console_of(lua)->budget.overrun)
        lp_lua_note_line(lua);
    lp_lua_charge(lua, HOOK_INTERVAL);
}

static bool has_place(const char *message)
{
    for (const char *at = strchr(message, ':'); at; at = strchr(at + 1, ':')) {
        const size_t digits = strspn(at + 1, "0123456789");
        if (digits > 0 && at[1 + digits] == ':')
            return true;
    }
    return false;
}

/* A message handler. It runs no script code, since hooks are off in it after a limit is passed. */
static int place_message(lua_State *lua)
{
    const char *message = lua_tostring(lua, 1);
    lua_Debug about;
    if (!message)
        message = lua_pushfstring(lua, "the error is a %s", luaL_typename(lua, 1));
    else if (strncmp(message, PRELUDE_NAME ":", sizeof PRELUDE_NAME) == 0 && strchr(message, ' '))
        message = strchr(message, ' ') + 1;
    if (!has_place(message) && find_place(lua, &about))
        lua_pushfstring(lua, "%s:%d: %s", about.short_src, about.currentline, message);
    else
        lua_pushstring(lua, message);
    return 1;
}

typedef struct script {
    const char *name;
    lp_bytes text;
    bool echo;
} script;

/* A byte order mark goes; a "#!" line too, but for its newline. */
static lp_bytes without_preamble(lp_bytes text)
{
    size_t skip = text.size - lp_text_without_mark(text).size;
    if (skip < text.size && text.data[skip] == '#')
        while (skip < text.size && text.data[skip] != '\n')
            skip++;
    return (lp_bytes){text.data + skip, text.size - skip};
}

/* Gives whether it left a chunk on the stack. */
static bool load_expression(lua_State *lua, const char *name, lp_bytes text)
{
    lua_pushliteral(lua, "return ");
    lua_pushlstring(lua, (const char *)text.data, text.size);
    lua_concat(lua, 2);
    size_t size;
    const char *const code = lua_tolstring(lua, -1, &size);
    return luaL_loadbufferx(lua, code, size, name, "t") == LUA_OK;
}

static int run_script(lua_State *lua)
{
    const script *const source = lua_touserdata(lua, 1);
    const char *const name = lua_pushfstring(lua, "@%s", source->name);
    const lp_bytes text = source->echo ? source->text : without_preamble(source->text);
    if (lp_text_is_wide(text))
        return luaL_error(lua, "%s:1: the text is UTF-16; save it as UTF-8", source->name);
    if (text.size > 0 && text.data[0] == LUA_SIGNATURE[0])
        return luaL_error(lua, "%s:1: bytecode is not allowed; give the source", source->name);
    if (!(source->echo && load_expression(lua, name, text)) &&
        luaL_loadbufferx(lua, (const char *)text.data, text.size, name, "t") != LUA_OK)
        return lua_error(lua);
    const int below = lua_gettop(lua) - 1;
    lua_call(lua, 0, source->echo ? LUA_MULTRET : 0);
    if (lua_gettop(lua) > below) {
        luaL_checkstack(lua, 1, NULL);
        lua_getfield(lua, LUA_REGISTRYINDEX, "show");
        lua_insert(lua, below + 1);
        lua_call(lua, lua_gettop(lua) - below - 1, 0);
    }
    return 0;
}

static int set_up(lua_State *lua)
{
    lp_lua_open_libraries(lua);
    lp_lua_open_commands(lua);
    return 0;
}

void lp_lua_close(lope_console *console)
{
    if (console->lua)
        lua_close(console->lua);
    console->lua = NULL;
}

static lope_status open_state(lope_console *console, lope_error *error)
{
    lua_State *const lua = console->lua = lua_newstate(lp_budget_lua_allocate, &console->budget);
    if (!lua)
        return LP_NO_MEMORY(error);
    *(lope_console **)lua_getextraspace(lua) = console;
    lua_pushcfunction(lua, set_up);
    if (lua_pcall(lua, 0, 0, 0) != LUA_OK) {
        lp_lua_close(console);
        return LP_NO_MEMORY(error);
    }
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, HOOK_INTERVAL);
    return LOPE_OK;
}

static lope_status run_protected(lope_console *console, lua_State *lua, script *source,
                                 lope_error *error)
{
    lp_budget *const budget = &console->budget;
    const int top = lua_gettop(lua);
    console->line = 1;
    lua_pushcfunction(lua, place_message);
    lua_pushcfunction(lua, run_script);
    lua_pushlightuserdata(lua, source);
    const int outcome = lua_pcall(lua, 1, 0, top + 1);
    const char *const message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    if (!budget->overrun && outcome != LUA_OK &&
        (outcome == LUA_ERRMEM || strstr(message, "not enough memory")))
        budget->overrun = OVERRUN_MEMORY;
    lope_status status = budget->overrun ? lp_budget_charge(budget, 0, error) : LOPE_OK;
    if (status != LOPE_OK)
        lp_error_prefix(error, "%s:%d", source->name, console->line);
    else if (outcome != LUA_OK)
        status = LP_BAD_DATA(error, "%s", message);
    lua_settop(lua, top);
    return status;
}

typedef struct outermost {
    lope_console *console;
    script *source;
    lope_error *error;
    lope_status status;
} outermost;

static void run_outermost(void *job)
{
    outermost *const run = job;
    run->status = run_protected(run->console, run->console->lua, run->source, run->error);
}

/* One script runs another, on the same budget. */
static lope_status run_nested(lope_console *console, script *source, lope_error *error)
{
    if (console->budget.nesting == DEEPEST_RUN)
        return LP_BAD_DATA(error, "scripts may run one another only %d deep", DEEPEST_RUN);
    console->budget.nesting++;
    const lope_status status = run_protected(console, console->thread, source, error);
    console->budget.nesting--;
    return status;
}

lope_status lp_lua_run(lope_console *console, const char *name, lp_bytes text, bool echo,
                       lope_error *error)
{
    script source = {name, text, echo};
    if (console->thread)
        return run_nested(console, &source, error);
    if (console->budget.running)
        return LP_FAIL(error, LOPE_ERROR_BUSY, "a script is running already");
    if (!console->lua)
        LP_TRY(open_state(console, error));
    console->posed = false;
    lp_budget_start(&console->budget);
    /* Lua prints numbers, sorts strings and tells letters by the locale. */
    outermost run = {console, &source, error, LOPE_OK};
    const bool ran = lp_system_in_c_locale(run_outermost, &run);
    /* A coroutine that died in the hook would run without one from then on. */
    if (console->budget.overrun)
        lp_lua_close(console);
    lp_budget_stop(&console->budget);
    return ran ? run.status : LP_NO_MEMORY(error);
}
