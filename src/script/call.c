/* Running one command, and what commands use to answer. */
#include <stdarg.h>
#include <stdio.h>

#include "base/number.h"
#include "io/files.h"
#include "script/console.h"

/* In Lua instructions, as is the work that a scene counts. */
static const double call_cost = 500;

lp_call lp_call_begin(lope_console *console, lope_error *error)
{
    return (lp_call){.console = console,
                     .scene = console->world.scene,
                     .asset = console->world.asset,
                     .arena = lp_arena_make(NULL),
                     .error = error};
}

void lp_call_end(lp_call *call)
{
    json_decref(call->result);
    lp_arena_release(call->arena);
}

static lope_status read_values(lp_call *call, const char *const *words)
{
    for (int32_t i = 0; i < lp_parameter_count(call->command); i++) {
        const lp_parameter *const parameter = &call->command->parameters[i];
        call->values[i] = (lp_value){.index = LOPE_NONE};
        if (!words[i] && !parameter->fallback)
            return LP_BAD_ARGUMENT(call->error, "<%s> is missing; write %s", parameter->name,
                                   lp_command_usage(call, call->command));
        if (words[i] || *parameter->fallback)
            LP_TRY(lp_value_read(call, parameter, words[i] ? words[i] : parameter->fallback,
                                 &call->values[i]));
    }
    return call->arena.failed ? LP_NO_MEMORY(call->error) : LOPE_OK;
}

lope_status lp_call_run(lp_call *call, const lp_command *command,
                        const char *const words[MOST_PARAMETERS])
{
    lope_console *const console = call->console;
    call->command = command;
    LP_TRY(lp_budget_charge(&console->budget, call_cost, call->error));
    lp_history_begin(console, command->name);
    lope_status status = read_values(call, words);
    if (status == LOPE_OK)
        status = command->run(call);
    if (call->arena.failed && status != LOPE_ERROR_MEMORY) /* Any other fault follows from it. */
        status = LP_NO_MEMORY(call->error);
    lp_history_end(console, status != LOPE_OK);
    return status;
}

static const char *format_list(lp_call *call, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = lp_vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *const text = LP_NEW(&call->arena, char, (int64_t)length + 1);
    if (!text || length < 0)
        return "";
    lp_vsnprintf(text, (size_t)length + 1, format, arguments);
    lp_budget_spend(&call->console->budget, length);
    return text;
}

const char *lp_format(lp_call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *const text = format_list(call, format, arguments);
    va_end(arguments);
    return text;
}

void lp_say(lp_call *call, const char *format, ...)
{
    if (!call->typed)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *const text = format_list(call, format, arguments);
    call->arena.failed = call->arena.failed || !lp_console_print(call->console, text);
    va_end(arguments);
}

lope_status lp_give(lp_call *call, json_t *result)
{
    json_decref(call->result);
    call->result = result;
    return result ? LOPE_OK : LP_NO_MEMORY(call->error);
}

lope_status lp_give_and_say(lp_call *call, json_t *result)
{
    lp_bytes text;
    LP_TRY(lp_give(call, result));
    if (!call->typed)
        return LOPE_OK;
    LP_TRY(lp_json_dump(result, 0, &call->arena, &text, call->error));
    lp_say(call, "%.*s", (int)text.size - 1, (const char *)text.data);
    return LOPE_OK;
}

void lp_give_item(lp_call *call, json_t *item)
{
    call->arena.failed |= json_array_append_new(call->result, item) != 0;
}

lope_node_id lp_node_of(const lp_call *call, int32_t value)
{
    return call->values[value].text ? lope_scene_node(call->scene, call->values[value].index)
                                    : (lope_node_id){0};
}

const char *lp_node_path(lp_call *call, int32_t node)
{
    char path[PATH_SHOWN];
    lope_scene_path(call->scene, lope_scene_node(call->scene, node), path, sizeof path);
    return lp_format(call, "%s", path);
}

const char *lp_node_address(lp_call *call, int32_t node)
{
    const char *const path = lp_node_path(call, node);
    const bool unique =
        lope_scene_find(call->scene, path).bits == lope_scene_node(call->scene, node).bits;
    return unique ? path : lp_format(call, "#%d", node);
}

void lp_words_add(lp_call *call, lp_words *words, const char *word)
{
    if (words->count == words->capacity) {
        const int32_t capacity = maxi(2 * words->count, 16);
        const char **const items = LP_NEW(&call->arena, const char *, capacity);
        if (!items)
            return;
        if (words->count > 0)
            memcpy(items, words->items, (size_t)words->count * sizeof *items);
        *words = (lp_words){items, words->count, capacity};
    }
    words->items[words->count++] = word;
}

lope_status lp_need_asset(const lp_call *call)
{
    return call->asset ? LOPE_OK
                       : LP_FAIL(call->error, LOPE_ERROR_UNSUPPORTED,
                                 "this scene was not loaded from a file");
}

lope_status lp_need_pose(lp_call *call)
{
    lope_console *const console = call->console;
    /* A host may have edited the scene since the last command, but not during a script. */
    if (console->posed && console->budget.running)
        return LOPE_OK;
    const int64_t before = call->scene->work;
    lope_scene_update(call->scene, 0);
    console->posed = true;
    return lp_budget_charge(&console->budget, (double)(call->scene->work - before), call->error);
}
