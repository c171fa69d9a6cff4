/* Lua counts its instructions, but not what its library does in C, nor what runs while hooks are
 * off: finalisers, and handlers for an error raised in a hook. Those gaps are closed here. */
#include <lualib.h>

#include "script/lua/lua.h"

/* `pairs` sorts its keys, since their order would differ from run to run. `sort` compares in Lua,
 * where the hook can reach it. */
static const char prelude[] =
    "local charge, show = ...\n"
    "local type, next, rawget, error, select = type, next, rawget, error, select\n"
    "local setmetatable, getmetatable, load, xpcall = setmetatable, getmetatable, load, xpcall\n"
    "local sort, concat, unordered, string_of = table.sort, table.concat, pairs, tostring\n"
    "local create, resume, close = coroutine.create, coroutine.resume, coroutine.close\n"
    "dofile, loadfile, warn, string.dump = nil\n"
    "math.randomseed(0)\n"
    "function _G.load(chunk, name, _, ...) return load(chunk, name, 't', ...) end\n"
    "function _G.setmetatable(t, meta)\n"
    "  if type(meta) == 'table' and rawget(meta, '__gc') ~= nil then\n"
    "    error('__gc is not allowed', 2) end\n"
    "  return setmetatable(t, meta) end\n"
    "function _G.xpcall(f, handler, ...)\n"
    "  return xpcall(f, function(e) if charge() then return handler(e) end return e end, ...) "
    "end\n"
    "local function less(a, b) return a < b end\n"
    "function table.sort(t, order)\n"
    "  return sort(t, order and function(a, b) return (order(a, b)) end or less) end\n"
    "function coroutine.close(co) if charge() then return close(co) end end\n"
    "local function finish(co, ok, ...)\n"
    "  if ok then return ... end\n"
    "  if charge() then close(co) end\n"
    "  error(..., 0) end\n"
    "function coroutine.wrap(f)\n"
    "  local co = create(f)\n"
    "  return function(...) return finish(co, resume(co, ...)) end end\n"
    "local function before(a, b)\n"
    "  if type(a) ~= type(b) then return type(a) < type(b) end\n"
    "  if type(a) == 'boolean' then return b and not a end\n"
    "  return (type(a) == 'number' or type(a) == 'string') and a < b end\n"
    "local function sorted(t)\n"
    "  local step, state, first = unordered(t)\n"
    "  if step ~= next or type(state) ~= 'table' then return step, state, first end\n"
    "  local keys, at = {}, 0\n"
    "  for key in next, state do keys[#keys + 1] = key end\n"
    "  sort(keys, before)\n"
    "  return function()\n"
    "    repeat at = at + 1 until at > #keys or rawget(state, keys[at]) ~= nil\n"
    "    if at <= #keys then return keys[at], rawget(state, keys[at]) end end, state end\n"
    "pairs = sorted\n"
    "local function describe(value, depth)\n"
    "  if type(value) ~= 'table' or getmetatable(value) or depth > 4 then\n"
    "    return string_of(value) end\n"
    "  local parts = {}\n"
    "  for key, item in sorted(value) do\n"
    "    local label = key == #parts + 1 and '' or string_of(key) .. ' = '\n"
    "    parts[#parts + 1] = label .. describe(item, depth + 1) end\n"
    "  return '{' .. concat(parts, ', ') .. '}' end\n"
    "return function(...)\n"
    "  for i = 1, select('#', ...) do show(describe((select(i, ...)), 0)) end end\n";

static int within_budget(lua_State *lua)
{
    lua_pushboolean(lua, lp_budget_spend(&console_of(lua)->budget, 1));
    return 1;
}

static int print(lua_State *lua)
{
    const int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1)
            luaL_addchar(&line, '\t');
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    lp_lua_charge(lua, 100 + (double)lua_rawlen(lua, -1));
    const bool printed = lp_console_print(console_of(lua), lua_tostring(lua, -1));
    return printed ? 0 : luaL_error(lua, "print: not enough memory");
}

/* Arguments of the wrong type cost nothing, since the function itself refuses them. */
static double number_at(lua_State *lua, int index, double fallback)
{
    int is_number;
    const double value = lua_tonumberx(lua, index, &is_number);
    return is_number ? value : fallback;
}

/* A __len can claim any length, and claim another when asked again. */
static double length_cost(lua_State *lua)
{
    if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL)
        luaL_error(lua, "the table library takes no table that has __len");
    return (double)lua_rawlen(lua, 1);
}

static double insert_cost(lua_State *lua)
{
    const double length = length_cost(lua);
    return lua_gettop(lua) > 2 ? (length - number_at(lua, 2, length)) / 4 : 0;
}

static double remove_cost(lua_State *lua)
{
    const double length = length_cost(lua);
    return (length - number_at(lua, 2, length)) / 4;
}

static double sort_cost(lua_State *lua)
{
    const double length = length_cost(lua);
    return length * log2(length + 1);
}

static double concat_cost(lua_State *lua)
{
    return number_at(lua, 4, length_cost(lua)) - number_at(lua, 3, 1);
}

static double move_cost(lua_State *lua)
{
    return number_at(lua, 3, 0) - number_at(lua, 2, 0);
}

static double rep_cost(lua_State *lua)
{
    return number_at(lua, 2, 0) / 16;
}

static double collect_cost(lua_State *lua)
{
    return (double)console_of(lua)->budget.lua_bytes / 64;
}

/* `start_at` is the argument that says where to begin, or 0. */
static double search_cost(lua_State *lua, lp_search search, int start_at)
{
    search.subject = lua_tolstring(lua, 1, &search.subject_size);
    search.pattern = lua_tolstring(lua, 2, &search.pattern_size);
    if (!search.subject || !search.pattern)
        return 0;
    const double start = start_at ? number_at(lua, start_at, 1) : 1;
    const double size = (double)search.subject_size;
    search.start = (size_t)fmin(fmax(start < 0 ? size + start : start - 1, 0), size);
    return lp_search_steps(&search, console_of(lua)->budget.instructions_left);
}

static double find_cost(lua_State *lua)
{
    size_t size = 0, at = 0;
    const char *const pattern = lua_tolstring(lua, 2, &size);
    while (at < size && (!pattern[at] || !strchr("^$*+?.([%-", pattern[at])))
        at++;
    const bool plain = lua_toboolean(lua, 4) || at == size;
    return search_cost(lua, (lp_search){.plain = plain, .anchors = !plain, .most_matches = 1}, 3);
}

static double match_cost(lua_State *lua)
{
    return search_cost(lua, (lp_search){.anchors = true, .most_matches = 1}, 3);
}

static double gmatch_cost(lua_State *lua)
{
    return search_cost(lua, (lp_search){.most_matches = INFINITY}, 3);
}

/* The replacement is read through at every match, even where it comes to nothing. */
static double gsub_cost(lua_State *lua)
{
    const lp_search search = {.anchors = true,
                              .most_matches = number_at(lua, 4, INFINITY),
                              .match_cost =
                                  lua_isstring(lua, 3) ? (double)lua_rawlen(lua, 3) / 8 : 0};
    return search_cost(lua, search, 0);
}

typedef struct metered {
    const char *library, *name;
    double (*cost)(lua_State *lua);
} metered;

static const metered meters[] = {
    {"table", "insert", insert_cost},       {"table", "remove", remove_cost},
    {"table", "sort", sort_cost},           {"table", "concat", concat_cost},
    {"table", "move", move_cost},           {"string", "rep", rep_cost},
    {"string", "find", find_cost},          {"string", "match", match_cost},
    {"string", "gmatch", gmatch_cost},      {"string", "gsub", gsub_cost},
    {"_G", "collectgarbage", collect_cost},
};

/* None of these functions has upvalues, so each can run in this one's place. */
static int charge_and_call(lua_State *lua)
{
    const metered *const meter = &meters[lua_tointeger(lua, lua_upvalueindex(2))];
    lp_lua_note_line(lua);
    lp_lua_charge(lua, fmax(meter->cost(lua), 0));
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void lp_lua_open_libraries(lua_State *lua)
{
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
        {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
        {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    for (int32_t i = 0; i < LP_COUNT(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    for (int32_t i = 0; i < LP_COUNT(meters); i++) {
        lua_getglobal(lua, meters[i].library);
        lua_getfield(lua, -1, meters[i].name);
        lua_pushinteger(lua, i);
        lua_pushcclosure(lua, charge_and_call, 2);
        lua_setfield(lua, -2, meters[i].name);
        lua_pop(lua, 1);
    }
    lua_register(lua, "print", print);
    if (luaL_loadbufferx(lua, prelude, sizeof prelude - 1, "=" PRELUDE_NAME, "t") != LUA_OK)
        lua_error(lua);
    lua_pushcfunction(lua, within_budget);
    lua_pushcfunction(lua, print);
    lua_call(lua, 2, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, "show");
}
