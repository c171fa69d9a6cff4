/* lope.1, in roff. */
#include <string.h>

#include "manual.h"

/* One line, in which nothing is taken for a request or turned into a typographer's mark. */
static void print_text(const char *text, size_t length)
{
    fputs("\\&", stdout);
    for (const char *at = text; at < text + length; at++) {
        const char *const escape = *at == '\\'   ? "\\e"
                                   : *at == '-'  ? "\\-"
                                   : *at == '\'' ? "\\(aq"
                                                 : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*at);
    }
}

static void print_between(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    print_text(text, strlen(text));
    fputs(after, stdout);
}

static void print_lines(const char *text)
{
    for (const char *line = text; *line; line += *line == '\n') {
        const size_t length = strcspn(line, "\n");
        print_text(line, length);
        putchar('\n');
        line += length;
    }
}

static void print_option(const cli_command *command, const struct poptOption *option)
{
    (void)command;
    if (option->shortName == 'h')
        return;
    puts(".TP");
    if (option->shortName)
        printf("\\fB\\-%c\\fR, ", option->shortName);
    print_between("\\fB\\-\\-", option->longName, "\\fR");
    if (option->argDescrip)
        print_between(" \\fI", option->argDescrip, "\\fR");
    print_between("\n", option->descrip, "\n");
}

static cli_exit print_command(const cli_command *command)
{
    printf(".SS %s\n.B lope %s\n", command->name, command->name);
    print_lines(command->usage);
    print_between(".PP\n", command->summary, ".\n");
    const cli_exit status = cli_each_option(command, print_option);
    puts(".PP\nExamples:\n.RS 4\n.EX");
    print_lines(command->examples);
    puts(".EE\n.RE");
    return status;
}

cli_exit cli_print_man_page(cli_commands commands, const char *introduction)
{
    printf(".TH LOPE 1 \"\" \"lope %s\" \"User Commands\"\n", lope_version());
    puts(".SH NAME\nlope \\- animate, convert and draw rigged characters\n"
         ".SH SYNOPSIS\n.B lope\n.I COMMAND FILE\n.RI [ options ]\n.br\n"
         ".B lope\n.RI [ COMMAND ]\n.B \\-\\-help\n.br\n"
         ".B lope\n.BR \\-\\-version \" | \" \\-\\-man \" | \" \\-\\-completion\n"
         ".BR bash | zsh | fish\n"
         ".SH DESCRIPTION");
    print_lines(introduction);
    puts(".PP\nResults go to standard output, and errors and warnings to standard error.\n"
         "A file is written whole or not at all, and may be the one that was read.\n"
         ".SH COMMANDS");
    cli_exit status = EXIT_DONE;
    for (int32_t i = 0; i < commands.count && status == EXIT_DONE; i++)
        status = print_command(commands.items[i]);
    puts(".SH EXIT STATUS\n"
         ".TP\n.B 0\nDone, perhaps with warnings.\n"
         ".TP\n.B 1\nBad input or a failure: a damaged file, an unknown clip, a full disk.\n"
         ".TP\n.B 2\nWrong usage: an unknown command or option, or a value out of range.\n"
         ".SH SEE ALSO\nThe guides and references in\n.I share/doc/lope\n"
         "under the prefix where lope is installed.");
    return status;
}
