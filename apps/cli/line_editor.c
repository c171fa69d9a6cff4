/* The console's prompt, on libedit. */
#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <string.h>
#include <strings.h>

#include "io/system/system.h"
#include "script/console.h"
#include "scripting.h"

enum {
    HISTORY_LINES = 1000,
    MOST_SHOWN = 100
};

static void keep_offer(void *user, const char *word)
{
    lp_call *const call = user;
    lp_give_item(call, json_string(word));
}

static const char *offer_at(const json_t *offers, size_t index)
{
    return json_string_value(json_array_get(offers, index));
}

static const char *unquoted(const char *word)
{
    return word + (word[0] == '"' || word[0] == '\'');
}

/* How much of the first offer, past its quote, begins them all. */
static size_t shared_length(const json_t *offers)
{
    const char *const first = unquoted(offer_at(offers, 0));
    size_t length = strlen(first);
    for (size_t i = 1; i < json_array_size(offers); i++)
        while (length > 0 && (strncasecmp(first, unquoted(offer_at(offers, i)), length) != 0 ||
                              ((uint8_t)first[length] & 0xC0U) == 0x80U))
            length--;
    return length;
}

static void show(const json_t *offers)
{
    putchar('\n');
    for (size_t i = 0; i < json_array_size(offers) && i < MOST_SHOWN; i++) {
        cli_print_text(stdout, offer_at(offers, i));
        fputs("  ", stdout);
    }
    puts(json_array_size(offers) > MOST_SHOWN ? "..." : "");
}

static unsigned char apply(EditLine *editor, lp_call *call, const char *typed)
{
    const json_t *const offers = call->result;
    if (json_array_size(offers) == 0)
        return CC_REFRESH_BEEP;
    const char *const first = offer_at(offers, 0);
    const size_t length = shared_length(offers);
    if (json_array_size(offers) > 1 && length <= strlen(unquoted(typed))) {
        show(offers);
        return CC_REDISPLAY;
    }
    int characters = 0;
    for (; *typed; typed++)
        characters += ((uint8_t)*typed & 0xC0U) != 0x80U;
    el_deletestr(editor, characters);
    el_insertstr(editor, lp_format(call, "%.*s", (int)(length + (first[0] == '"')), first));
    return CC_REFRESH;
}

static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    lope_console *console;
    el_get(editor, EL_CLIENTDATA, &console);
    const LineInfo *const info = el_line(editor);
    lp_call call = lp_call_begin(console, NULL);
    call.result = json_array();
    const char *const line =
        lp_format(&call, "%.*s", (int)(info->cursor - info->buffer), info->buffer);
    const size_t start = lope_console_complete(console, line, keep_offer, &call);
    const unsigned char outcome = apply(editor, &call, line + start);
    /* A path may go on, so only a command's name is followed by a space. */
    if (outcome == CC_REFRESH && json_array_size(call.result) == 1 && start == strspn(line, " "))
        el_insertstr(editor, " ");
    lp_call_end(&call);
    return outcome;
}

static const char *prompt(EditLine *editor)
{
    lope_console *console;
    el_get(editor, EL_CLIENTDATA, &console);
    return lp_history_unsaved(&console->history) ? "*lope> " : "lope> ";
}

typedef struct typing {
    EditLine *editor;
    const char *line;
} typing;

static void await_line(void *job)
{
    typing *const typed = job;
    int length;
    while (!(typed->line = el_gets(typed->editor, &length)) && length < 0 && errno == EINTR)
        putchar('\n');
}

/* Ctrl-C drops the line that is being typed. While a command runs, it ends the program. */
static const char *read_line(EditLine *editor)
{
    typing typed = {editor, NULL};
    lp_system_outlasting_interrupts(await_line, &typed);
    return typed.line;
}

cli_exit cli_edit_lines(lope_console *console, bool (*take)(void *user, const char *line),
                        void *user)
{
    setlocale(LC_CTYPE, "");
    EditLine *const editor = el_init("lope", stdin, stdout, stderr);
    History *const lines = editor ? history_init() : NULL;
    if (!lines) {
        el_end(editor);
        return cli_fail(&(lope_error){LOPE_ERROR_MEMORY, "cannot set up the terminal"});
    }
    HistEvent event;
    history(lines, &event, H_SETSIZE, HISTORY_LINES);
    history(lines, &event, H_SETUNIQUE, 1);
    el_set(editor, EL_HIST, history, lines);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_PROMPT, prompt);
    el_set(editor, EL_CLIENTDATA, console);
    /* The narrow form of this call leaks its strings. */
    el_wset(editor, EL_ADDFN, L"complete", L"Complete a command or a path", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    const char *line;
    while ((line = read_line(editor))) {
        if (line[strspn(line, " \t\r\n")])
            history(lines, &event, H_ENTER, line);
        if (!take(user, line))
            break;
    }
    if (!line)
        putchar('\n');
    history_end(lines);
    el_end(editor);
    return EXIT_DONE;
}
