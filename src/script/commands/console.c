/* Commands about the console itself: undo, Lua and help. */

#include "base/spelling.h"
#include "io/files.h"
#include "script/commands/drivers.h"

static lope_status retrace(lp_call *call)
{
    lope_console *const console = call->console;
    const bool undo = call->command->variant;
    if (console->recording && lp_history_next_replaces_world(&console->history, undo))
        return LP_FAIL(call->error, LOPE_ERROR_BUSY,
                       "end the recording first, with bake or record off");
    const char *const name = undo ? lp_history_undo(console) : lp_history_redo(console);
    if (!name)
        return LP_BAD_ARGUMENT(call->error, "there is nothing to %s", call->command->name);
    lp_say(call, "%s %s", undo ? "Undid" : "Redid", name);
    return lp_give(call, json_string(name));
}

static lope_status run_line(lp_call *call)
{
    const char *const code = call->values[0].text;
    return lp_lua_run(call->console, "lua", (lp_bytes){(const uint8_t *)code, strlen(code)}, true,
                      call->error);
}

static lope_status run_file(lp_call *call)
{
    lp_bytes text;
    call->arena.limit = call->console->def.memory_limit;
    LP_TRY(lp_file_read(call->values[0].text, &call->arena, &text, call->error));
    return lp_lua_run(call->console, call->values[0].text, text, false, call->error);
}

static lope_status quit(lp_call *call)
{
    call->console->quitting = true;
    return LOPE_OK;
}

static const char *choices_text(lp_call *call, const lp_parameter *parameter)
{
    const char *text = "";
    for (int32_t i = 0; parameter->words[i]; i++)
        text = lp_format(call, "%s%s%s", text,
                         i == 0                    ? ""
                         : parameter->words[i + 1] ? ", "
                                                   : " or ",
                         parameter->words[i]);
    return text;
}

static const char *type_text(lp_call *call, const lp_parameter *parameter)
{
    static const char *const plain[] = {
        [VALUE_NODE] = "a node's path",
        [VALUE_BRANCH] = "a node's path, or / for the whole scene",
        [VALUE_AXIS] = "up, down, left, right, forward, back, x, y, z, or as in 1,0,1",
        [VALUE_FLAG] = "true or false",
        [VALUE_WORD] = "a name; Tab lists them",
        [VALUE_CLIP] = "a clip's name or number",
        [VALUE_TEXT] = "text",
        [VALUE_REST] = "the rest of the line",
        [VALUE_INPUT] = "a file",
        [VALUE_OUTPUT] = "a .glb or .gltf file",
    };
    if (parameter->type == VALUE_NUMBER)
        return lp_format(call, "%s, from %.15g to %.15g",
                         parameter->unit ? parameter->unit : "a number", parameter->least,
                         parameter->most);
    if (parameter->type == VALUE_OUTPUT && parameter->words)
        return lp_format(call, "a %s file", choices_text(call, parameter));
    return parameter->words ? choices_text(call, parameter) : plain[parameter->type];
}

static void add_line(lp_call *call, const char *line)
{
    lp_say(call, "%s", line);
    lp_give_item(call, json_string(line));
}

static void explain(lp_call *call, const lp_command *command)
{
    add_line(call, lp_command_usage(call, command));
    add_line(call, lp_format(call, "%s.", command->summary));
    for (int32_t i = 0; i < lp_parameter_count(command); i++) {
        const lp_parameter *const parameter = &command->parameters[i];
        const bool usual = parameter->fallback && *parameter->fallback;
        add_line(call, lp_format(call, "  %-16s%s%s%s", parameter->name, type_text(call, parameter),
                                 usual ? "; default " : "", usual ? parameter->fallback : ""));
    }
    add_line(call, lp_format(call, "Example: %s %s", command->name, command->example));
    if (command->alias)
        add_line(call, lp_format(call, "In Lua it is also %s.", command->alias));
}

static lope_status help(lp_call *call)
{
    const char *const topic = call->values[0].text ? call->values[0].text : "";
    const lp_command *command;
    LP_TRY(lp_give(call, json_array()));
    if (lp_command_find(call, topic, &command) == LOPE_OK) {
        explain(call, command);
        return LOPE_OK;
    }
    for (int32_t i = 0; (command = lp_command_at(i)); i++)
        if (lp_same_letters(command->name, topic, strlen(topic)))
            add_line(call, lp_format(call, "%-18s%s", command->name, command->summary));
    if (json_array_size(call->result) == 0)
        return lp_command_find(call, topic, &command);
    lp_say(call, "\n'help COMMAND' explains one. Put quotes around a path that has spaces.");
    return LOPE_OK;
}

const lp_command lp_console_commands[] = {
    {"undo", "Takes back the last edit", "", retrace, .variant = true},
    {"redo", "Makes an edit that was undone again", "", retrace, .variant = false},
    {"lua",
     "Runs a line of Lua, and prints its value",
     "get(\"Hull\").translation[2]",
     run_line,
     {OF_TYPE(REST, "code", NULL, )},
     .typed_only = true},
    {"run", "Runs a Lua script", "mod.lua", run_file,
     .parameters = {OF_TYPE(INPUT, "file", NULL, )}},
    {"help", "Lists the commands, or explains one", "anim.rotate", help,
     .parameters = {OF_TYPE(TEXT, "command", "", .list = lp_list_commands)}},
    {"quit", "Leaves the console", "", quit, .typed_only = true},
    {0},
};
