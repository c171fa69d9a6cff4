/* Each command as a Lua function of the same name. Arguments become words, as if typed. */
#include "io/files.h"
#include "script/lua/lua.h"

static void push_json(lua_State *lua, json_t *json)
{
    luaL_checkstack(lua, 2, NULL);
    if (json_is_array(json) || json_is_object(json)) {
        lua_newtable(lua);
        for (size_t i = 0; i < json_array_size(json); i++) {
            push_json(lua, json_array_get(json, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
        for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
            push_json(lua, json_object_iter_value(at));
            lua_setfield(lua, -2, json_object_iter_key(at));
        }
    } else if (json_is_string(json)) {
        lua_pushstring(lua, json_string_value(json));
    } else if (json_is_integer(json)) {
        lua_pushinteger(lua, json_integer_value(json));
    } else if (json_is_real(json)) {
        lua_pushnumber(lua, json_real_value(json));
    } else {
        lua_pushboolean(lua, json_is_true(json));
    }
}

static int push_result(lua_State *lua)
{
    push_json(lua, lua_touserdata(lua, 1));
    return 1;
}

/* With every digit, and a point whatever the locale. */
static const char *number_word(lp_call *call, lua_State *lua, int index)
{
    const double number = lua_tonumber(lua, index);
    if (lua_isinteger(lua, index))
        return lp_format(call, "%lld", (long long)lua_tointeger(lua, index));
    json_t *const json = json_real(number);
    lp_bytes text = {(const uint8_t *)"nan\n", 4};
    if (isfinite(number) && lp_json_dump(json, 0, &call->arena, &text, NULL) != LOPE_OK)
        call->arena.failed = true;
    json_decref(json);
    return isinf(number) ? "inf"
                         : lp_format(call, "%.*s", (int)text.size - 1, (const char *)text.data);
}

static const char *vector_word(lp_call *call, lua_State *lua, int index)
{
    const char *parts[3];
    for (int32_t i = 0; i < LP_COUNT(parts); i++) {
        parts[i] = lua_rawgeti(lua, index, i + 1) == LUA_TNUMBER ? number_word(call, lua, -1) : "?";
        lua_pop(lua, 1);
    }
    return lp_format(call, "%s,%s,%s", parts[0], parts[1], parts[2]);
}

/* Calls nothing that could raise an error. */
static lope_status read_word(lp_call *call, lua_State *lua, int index, int32_t place,
                             const char **words)
{
    const lp_parameter *const parameter = &call->command->parameters[place];
    const int type = lua_type(lua, index);
    if (type != LUA_TNIL && words[place])
        return LP_BAD_ARGUMENT(call->error, "%s is given twice", parameter->name);
    if (type == LUA_TSTRING && strlen(lua_tostring(lua, index)) == lua_rawlen(lua, index))
        words[place] = lp_format(call, "%.4096s", lua_tostring(lua, index));
    else if (type == LUA_TNUMBER)
        words[place] = number_word(call, lua, index);
    else if (type == LUA_TBOOLEAN)
        words[place] = lua_toboolean(lua, index) ? "true" : "false";
    else if (type == LUA_TTABLE && lua_rawlen(lua, index) == 3)
        words[place] = vector_word(call, lua, lua_absindex(lua, index));
    else if (type != LUA_TNIL)
        return LP_BAD_ARGUMENT(call->error, "%s: that %s will not do; see help(\"%s\")",
                               parameter->name, lua_typename(lua, type), call->command->name);
    return LOPE_OK;
}

static lope_status read_named(lp_call *call, lua_State *lua, int table, const char **words)
{
    const lp_command *const command = call->command;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        const char *const name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?";
        const int32_t place = lp_parameter_find(command, name);
        if (place != LOPE_NONE) {
            LP_TRY(read_word(call, lua, -1, place, words));
            continue;
        }
        lp_words names = {0};
        for (int32_t i = 0; i < lp_parameter_count(command); i++)
            lp_words_add(call, &names, command->parameters[i].name);
        return lp_refuse_word(call, "parameter", name, &names);
    }
    return LOPE_OK;
}

static lope_status call_command(lp_call *call, lua_State *lua)
{
    const char *words[MOST_PARAMETERS] = {0};
    const int top = lua_gettop(lua);
    const bool named = top > 0 && lua_istable(lua, top) && lua_rawlen(lua, top) == 0;
    if (top - named > lp_parameter_count(call->command))
        return LP_BAD_ARGUMENT(call->error, "too many arguments for %s",
                               lp_command_usage(call, call->command));
    for (int i = 1; i <= top - named; i++)
        LP_TRY(read_word(call, lua, i, i - 1, words));
    if (named)
        LP_TRY(read_named(call, lua, top, words));
    lua_State *const outer = call->console->thread;
    call->console->thread = lua;
    const lope_status status = lp_call_run(call, call->command, words);
    call->console->thread = outer;
    return status;
}

/* Its upvalues are the command's number, and the name that the script knows it by. */
static int run_command(lua_State *lua)
{
    lope_error error;
    lp_lua_charge(lua, 1);
    lp_call call = lp_call_begin(console_of(lua), &error);
    call.command = lp_command_at((int32_t)lua_tointeger(lua, lua_upvalueindex(1)));
    const lope_status status = call_command(&call, lua);
    const bool gives = status == LOPE_OK && call.result;
    int pushed = LUA_OK;
    lua_settop(lua, 0);
    if (gives) {
        lua_pushcfunction(lua, push_result);
        lua_pushlightuserdata(lua, call.result);
        pushed = lua_pcall(lua, 1, 1, 0);
    }
    lp_call_end(&call);
    lp_lua_note_line(lua);
    lp_lua_charge(lua, 0);
    if (pushed != LUA_OK)
        return lua_error(lua);
    if (status != LOPE_OK)
        return luaL_error(lua, "%s: %s", lua_tostring(lua, lua_upvalueindex(2)), error.message);
    return gives;
}

/* "anim.rotate" goes into a table called "anim". */
static void define(lua_State *lua, const char *name, int32_t index)
{
    const char *const dot = strchr(name, '.');
    lua_pushglobaltable(lua);
    if (dot)
        luaL_getsubtable(lua, -2, lua_pushlstring(lua, name, (size_t)(dot - name)));
    lua_pushinteger(lua, index);
    lua_pushstring(lua, name);
    lua_pushcclosure(lua, run_command, 2);
    lua_setfield(lua, -2, dot ? dot + 1 : name);
    lua_pop(lua, dot ? 3 : 1);
}

void lp_lua_open_commands(lua_State *lua)
{
    const lp_command *command;
    for (int32_t i = 0; (command = lp_command_at(i)); i++) {
        if (!command->typed_only)
            define(lua, command->name, i);
        if (command->alias)
            define(lua, command->alias, i);
    }
}
