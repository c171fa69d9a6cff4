/* Typed lines: words between spaces, quotes around any that hold one, and " -- " for a comment. */
#include "script/console.h"

#include "io/text.h"

static const char spaces[] = " \t\r\n",
                  name_letters[] = "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ";

static bool ends_word(char c)
{
    return !c || strchr(spaces, c);
}

/* Inside double quotes, a backslash protects a quote or another backslash. */
static const char *read_quoted(const char *at, char *text, bool *unclosed)
{
    const char quote = *at++;
    for (; *at && *at != quote; at++) {
        at += quote == '"' && at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        *text++ = *at;
    }
    *unclosed = !*at;
    return *at ? at + 1 : at;
}

lp_token lp_next_token(lp_call *call, const lp_command *command, const char **at)
{
    const char *start = *at + strspn(*at, spaces);
    lp_token token = {.start = start};
    *at = start + strlen(start);
    if (!*start || (strncmp(start, "--", 2) == 0 && ends_word(start[2])))
        return token;
    const size_t letters = strspn(start, name_letters);
    const char *const name = lp_format(call, "%.*s", (int)letters, start);
    if (command && start[letters] == '=' && lp_parameter_find(command, name) != LOPE_NONE) {
        token.name = name;
        token.start = start += letters + 1;
    }
    char *const text = LP_NEW(&call->arena, char, (int64_t)strlen(start) + 1);
    token.text = text;
    if (text && (*start == '"' || *start == '\'')) {
        *at = read_quoted(start, text, &token.unclosed);
    } else if (text) {
        *at = start + strcspn(start, spaces);
        memcpy(text, start, (size_t)(*at - start));
    }
    return token;
}

int32_t lp_token_place(const lp_command *command, lp_token token, const char *const *words)
{
    if (token.name)
        return lp_parameter_find(command, token.name);
    for (int32_t i = 0; i < lp_parameter_count(command); i++)
        if (!words[i])
            return i;
    return LOPE_NONE;
}

static lope_status read_words(lp_call *call, const lp_command *command, const char *at,
                              const char **words)
{
    if (lp_parameter_count(command) > 0 && command->parameters[0].type == VALUE_REST) {
        words[0] = at[strspn(at, spaces)] ? at + strspn(at, spaces) : NULL;
        return LOPE_OK;
    }
    for (lp_token token; (token = lp_next_token(call, command, &at)).text;) {
        const int32_t place = lp_token_place(command, token, words);
        if (token.unclosed)
            return LP_BAD_ARGUMENT(call->error, "the quote before '%.*s' is never closed",
                                   (int)strcspn(token.text, "\r\n"), token.text);
        if (place == LOPE_NONE)
            return LP_BAD_ARGUMENT(call->error,
                                   "'%.100s' is one word too many; write %s, with quotes around a "
                                   "name that has spaces",
                                   token.text, lp_command_usage(call, command));
        if (words[place])
            return LP_BAD_ARGUMENT(call->error, "%s is given twice", token.name);
        words[place] = token.text;
    }
    return LOPE_OK;
}

static lope_status execute(lp_call *call, const char *line)
{
    const lp_bytes text = lp_text_without_mark(text_bytes(line));
    line = (const char *)text.data;
    const lp_token first = lp_next_token(call, NULL, &line);
    const lp_command *command;
    const char *words[MOST_PARAMETERS] = {0};
    if (!first.text)
        return call->arena.failed ? LP_NO_MEMORY(call->error) : LOPE_OK;
    LP_TRY(lp_command_find(call, first.text, &command));
    lope_status status = read_words(call, command, line, words);
    if (status == LOPE_OK)
        status = lp_call_run(call, command, words);
    if (status != LOPE_OK && !command->typed_only)
        lp_error_prefix(call->error, "%s", command->name);
    return status;
}

lope_status lope_console_execute(lope_console *console, const char *line, lope_error *error)
{
    if (!line)
        return LP_BAD_ARGUMENT(error, "the line is NULL");
    lp_call call = lp_call_begin(console, error);
    call.typed = true;
    call.trusted = console->def.trust_commands;
    lope_status status = execute(&call, line);
    if (call.arena.failed && status != LOPE_OK && status != LOPE_ERROR_MEMORY)
        status = LP_NO_MEMORY(error);
    if (status == LOPE_ERROR_ARGUMENT && error) {
        const lope_error cause = *error;
        lp_error_set(error, status, "%s%s", cause.message, lp_text_advice(line));
    }
    lp_call_end(&call);
    return status;
}
