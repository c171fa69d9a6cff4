/* Results to stdout; errors, warnings and progress to stderr. */
#include <errno.h>
#include <string.h>

#include "cli.h"
#include "io/system/system.h"

#define PROGRESS_DELAY 0.4    /* Seconds of work before any is shown. */
#define PROGRESS_INTERVAL 0.1 /* Seconds between updates. */

static struct {
    double due; /* 0 between jobs. */
    bool shown;
} progress;

static void erase_progress(void)
{
    if (progress.shown)
        fputs("\r\033[K", stderr);
    progress.shown = false;
}

void cli_progress(const char *what, int64_t done, int64_t total)
{
    if (done >= total) {
        erase_progress();
        progress.due = 0;
        return;
    }
    const double now = lp_system_seconds();
    if (progress.due == 0)
        progress.due = now + PROGRESS_DELAY;
    if (now < progress.due)
        return;
    progress.due = now + PROGRESS_INTERVAL;
    progress.shown = lp_system_is_terminal(stderr);
    if (progress.shown)
        fprintf(stderr, "\r%s: %d%%\033[K", what, (int)(100 * (double)done / (double)total));
}

/* Of the control characters, only those in `allowed` are printed as they are. */
static void print_escaped(FILE *stream, const char *text, const char *allowed)
{
    for (const char *run = text;; text++) {
        const uint8_t byte = (uint8_t)*text;
        if (byte && ((byte >= ' ' && byte != 0x7f) || strchr(allowed, byte)))
            continue;
        fwrite(run, 1, (size_t)(text - run), stream);
        if (!byte)
            return;
        fprintf(stream, "\\x%02x", byte);
        run = text + 1;
    }
}

void cli_print_text(FILE *stream, const char *text)
{
    print_escaped(stream, text, "");
}

void cli_print_line(const char *text)
{
    print_escaped(stdout, text, "\t");
    putchar('\n');
}

static void print_message(const char *prefix, const char *message)
{
    erase_progress();
    fputs(prefix, stderr);
    print_escaped(stderr, message, "\n");
}

cli_exit cli_fail(const lope_error *error)
{
    print_message("lope: ", error->message);
    fputc('\n', stderr);
    return EXIT_FAILED;
}

void cli_warn(void *user, const char *code, const char *message)
{
    (void)user;
    print_message("lope: warning: ", message);
    fprintf(stderr, " [%s]\n", code);
}

cli_exit cli_flush(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_DONE;
    if (errno == EPIPE) /* The reader has had enough, as `head` does. */
        return EXIT_FAILED;
    lope_error error;
    lp_error_set(&error, LOPE_ERROR_FILE, "cannot write the output: %s", strerror(errno));
    return cli_fail(&error);
}

cli_exit cli_print_json(json_t *value)
{
    /* Nine digits give back any float. A failed write shows in cli_flush. */
    const size_t style = JSON_INDENT(2) | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9);
    const bool printed = json_dumpf(value, stdout, style) == 0 || ferror(stdout);
    json_decref(value);
    if (!printed)
        return cli_fail(&(lope_error){LOPE_ERROR_MEMORY,
                                      "cannot put the result into JSON; memory may have run out"});
    putchar('\n');
    return cli_flush();
}
