/* lope console: commands from a terminal or a pipe. */
#include "script/console.h"

#include <errno.h>
#include <stdlib.h>

#include "io/system/system.h"
#include "scripting.h"

typedef struct session {
    lope_console *console;
    int64_t line; /* On a pipe; 0 at a terminal. */
    bool failed;
} session;

static void complain(session *work, lope_error *error)
{
    if (work->line > 0)
        lp_error_prefix(error, "line %lld", (long long)work->line);
    fflush(stdout);
    cli_fail(error);
    work->failed = true;
}

static bool take_line(void *user, const char *line)
{
    session *const work = user;
    lope_error error;
    if (lope_console_execute(work->console, line, &error) != LOPE_OK)
        complain(work, &error);
    /* Another program may be waiting for the answer. */
    return fflush(stdout) == 0 && !work->console->quitting;
}

/* A carriage return alone ends a line too. */
static bool take_lines(session *work, char *text)
{
    for (char *end; (end = strchr(text, '\r')) && end[1] != '\n'; text = end + 1, work->line++) {
        *end = '\0';
        if (!take_line(work, text))
            return false;
    }
    return take_line(work, text);
}

/* As POSIX's getline, which Windows lacks. Gives 0 at the end, or if memory ran out. */
static size_t read_line(const char *prompt, char **line, size_t *capacity)
{
    fputs(prompt, stdout);
    fflush(stdout);
    size_t length = 0;
    for (int letter = 0; letter != '\n' && (letter = getchar()) != EOF;) {
        if (length + 2 > *capacity) {
            char *const larger = realloc(*line, *capacity = 2 * length + BUFSIZ);
            if (!larger)
                return 0;
            *line = larger;
        }
        (*line)[length++] = (char)letter;
        (*line)[length] = '\0';
    }
    return length;
}

static cli_exit read_lines(session *work, const char *prompt)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *line = NULL;
    size_t capacity = 0;
    bool more = true;
    for (size_t length; more && (length = read_line(prompt, &line, &capacity)) > 0;) {
        const bool marked = work->line++ == 0 && strncmp(line, byte_order_mark, 3) == 0;
        if (strlen(line) == length) {
            more = take_lines(work, line + (marked ? 3 : 0));
        } else {
            complain(work, &(lope_error){LOPE_ERROR_DATA, "it holds a zero byte; if the text is "
                                                          "UTF-16, save it as UTF-8"});
            more = false;
        }
    }
    free(line);
    if (more && !feof(stdin) && errno == ENOMEM)
        return cli_fail(&(lope_error){LOPE_ERROR_MEMORY, "out of memory for a line of input"});
    if (ferror(stdin))
        return cli_fail(&(lope_error){LOPE_ERROR_FILE, "cannot read the standard input"});
    return work->failed ? EXIT_FAILED : EXIT_DONE;
}

static cli_exit read_terminal(session *work)
{
#ifdef CLI_HAVE_LINE_EDITOR
    puts("'help' lists the commands, Tab completes, and 'quit' or Ctrl-D leaves.");
    return cli_edit_lines(work->console, take_line, work);
#else
    puts("'help' lists the commands, and 'quit' leaves.");
    return read_lines(work, "lope> ");
#endif
}

static cli_exit run(cli_call *call)
{
    cli_limits limits = {0};
    const char *file = NULL;
    const struct poptOption options[] = {CLI_LIMIT_OPTIONS(limits, "nowhere"), POPT_TABLEEND};
    cli_exit status;
    if (!cli_parse(call, options, &file, 0, 1, &status))
        return status;
    session work = {0};
    status = cli_open_console(call, &limits, file, &work.console);
    if (status == EXIT_DONE && lp_system_is_terminal(stdin) && lp_system_is_terminal(stdout)) {
        status = read_terminal(&work);
    } else if (status == EXIT_DONE) {
        status = read_lines(&work, "");
    }
    lope_console_destroy(work.console);
    return status;
}

const cli_command cli_console_command = {
    .name = "console",
    .usage = "[FILE] [options]",
    .summary = "Animate a scene with typed commands",
    .examples = "lope console builtin:yard\n"
                "echo 'anim.rotate Wheel_FL right 360' | lope console builtin:yard",
    .run = run,
    .opens_more = true,
};
