/* Scripts with which bash, zsh and fish complete commands, options and their values. */
#include <ctype.h>
#include <string.h>

#include "base/vector.h"
#include "manual.h"

#define BUILT_IN_MODELS "builtin:human builtin:horse builtin:yard"
#define SHELLS "bash zsh fish"

typedef enum value_kind {
    VALUE_NONE,
    VALUE_FREE,
    VALUE_WORD,
    VALUE_FILE,
    VALUE_FOLDER
} value_kind;

/* Words that would crowd the help's left column. A test compares them with what is accepted. */
static const struct {
    const char *option, *words;
} choices[] = {
    {"engine", "godot|unity|unreal"},
    {"gait", "idle|walk|back|auto|run|sprint|trot|canter|gallop"},
    {"isa", "best|portable"},
    {"lead", "auto|left|right"},
    {"omit", "clips|meshes|images|rig|machines"},
    {"style", "planted|smooth|stepped"},
    {"thresholds", "game|natural"},
    {"view", "quarter|side|front|top|orbit"},
};

/* Separated by bars; or NULL. */
static const char *words_of(const struct poptOption *option)
{
    for (int32_t i = 0; i < LP_COUNT(choices); i++)
        if (strcmp(option->longName, choices[i].option) == 0)
            return choices[i].words;
    return islower((unsigned char)option->argDescrip[0]) ? option->argDescrip : NULL;
}

/* By what the help calls the value. */
static value_kind kind_of(const struct poptOption *option)
{
    static const char *const files[] = {"FILE", "OUT", "SOURCE", "GROUND", "SPEC", "."};
    const char *const value = option->argDescrip;
    if (!value)
        return VALUE_NONE;
    if (words_of(option))
        return VALUE_WORD;
    if (strcmp(value, "FOLDER") == 0)
        return VALUE_FOLDER;
    for (int32_t i = 0; i < LP_COUNT(files); i++)
        if (strstr(value, files[i]) && !strstr(value, "..."))
            return VALUE_FILE;
    return VALUE_FREE;
}

static void print_words(const struct poptOption *option)
{
    for (const char *at = words_of(option); *at; at++)
        putchar(*at == '|' ? ' ' : *at);
}

/* For between single quotes. Each letter of `special` gets a backslash. */
static void print_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            putchar('\\');
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*text);
    }
}

static void print_bash_option(const cli_command *command, const struct poptOption *option)
{
    (void)command;
    const value_kind kind = kind_of(option);
    printf("        options+=' --%s'\n", option->longName);
    if (kind == VALUE_NONE)
        return;
    printf("        [[ $before == --%s", option->longName);
    if (option->shortName)
        printf(" || $before == -%c", option->shortName);
    printf(" ]] && words='");
    if (kind == VALUE_WORD)
        print_words(option);
    printf("' paths=%s\n", kind == VALUE_FILE ? "default" : kind == VALUE_FOLDER ? "dirnames" : "");
}

static cli_exit print_bash(cli_commands commands)
{
    /* Bash breaks words at = and :, so the line is read afresh. */
    puts("_lope() {\n"
         "    local line=${COMP_LINE:0:COMP_POINT} typed\n"
         "    read -ra typed <<<\"$line\"\n"
         "    [[ $line == *' ' ]] && typed+=('')\n"
         "    local count=${#typed[@]} options='' words='" BUILT_IN_MODELS "' paths=default\n"
         "    local word=${typed[count - 1]} before=${typed[count - 2]} command=${typed[1]}\n"
         "    [[ $word == --*=* ]] && before=${word%%=*} word=${word#*=}\n"
         "    ((count == 2)) && command=help options='--help --version --man --completion'\n"
         "    case $command in\n"
         "    --completion) words='" SHELLS "' paths= ;;");
    fputs("    help) words='", stdout);
    for (int32_t i = 0; i < commands.count; i++)
        printf("%s%s", i ? " " : "", commands.items[i]->name);
    puts("' paths= ;;");
    cli_exit status = EXIT_DONE;
    for (int32_t i = 0; i < commands.count && status == EXIT_DONE; i++) {
        printf("    %s)\n", commands.items[i]->name);
        status = cli_each_option(commands.items[i], print_bash_option);
        puts("        ;;");
    }
    puts("    esac\n"
         "    [[ $word == -* ]] && words=$options paths=\n"
         "    # The built-in models stay out of the way of files.\n"
         "    [[ $paths && $word != built* ]] && words=\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
         "    [[ $word == *:* && $COMP_WORDBREAKS == *:* ]] && COMPREPLY=(\"${COMPREPLY[@]#*:}\")\n"
         "    [[ -z $paths ]] || compopt -o \"$paths\"\n"
         "}\n"
         "complete -F _lope lope");
    return status;
}

static void print_zsh_option(const cli_command *command, const struct poptOption *option)
{
    (void)command;
    const value_kind kind = kind_of(option);
    const bool repeats = (option->argInfo & POPT_ARG_MASK) == POPT_ARG_ARGV;
    const char *const joiner = kind == VALUE_NONE ? "" : "=";
    if (option->shortName)
        printf("            {-%c,--%s%s}'[", option->shortName, option->longName, joiner);
    else
        printf("            '%s--%s%s[", repeats ? "*" : "", option->longName, joiner);
    print_quoted(option->descrip, "\\[]");
    putchar(']');
    if (kind != VALUE_NONE) {
        putchar(':');
        print_quoted(option->argDescrip, "\\:");
        putchar(':');
    }
    if (kind == VALUE_WORD) {
        putchar('(');
        print_words(option);
        putchar(')');
    }
    printf("%s' \\\n", kind == VALUE_FILE ? "_files" : kind == VALUE_FOLDER ? "_files -/" : "");
}

static cli_exit print_zsh(cli_commands commands)
{
    puts("#compdef lope\n"
         "_lope_models() {\n"
         "    [[ $PREFIX == built* ]] && compadd " BUILT_IN_MODELS "\n"
         "    _files\n"
         "}\n"
         "_lope() {\n"
         "    local -a commands=(");
    for (int32_t i = 0; i < commands.count; i++) {
        printf("        '%s:", commands.items[i]->name);
        print_quoted(commands.items[i]->summary, "\\");
        puts("'");
    }
    puts("    )\n"
         "    if ((CURRENT == 2)); then\n"
         "        [[ $PREFIX == -* ]] && commands=(--help --version --man --completion)\n"
         "        _describe command commands\n"
         "        return\n"
         "    fi\n"
         "    shift words\n"
         "    ((CURRENT--))\n"
         "    case $words[1] in\n"
         "    --completion) compadd " SHELLS " ;;\n"
         "    help) _describe command commands ;;");
    cli_exit status = EXIT_DONE;
    for (int32_t i = 0; i < commands.count && status == EXIT_DONE; i++) {
        printf("    %s)\n        _arguments -S \\\n", commands.items[i]->name);
        status = cli_each_option(commands.items[i], print_zsh_option);
        puts("            '*:file:_lope_models'\n        ;;");
    }
    puts("    esac\n"
         "}\n"
         "# Either zsh has loaded this from $fpath, or it is being sourced.\n"
         "if [[ $funcstack[1] == _lope ]]; then _lope \"$@\"; else compdef _lope lope; fi");
    return status;
}

static void print_fish_option(const cli_command *command, const struct poptOption *option)
{
    static const char *const values[] = {
        [VALUE_NONE] = "",
        [VALUE_FREE] = " -x",
        [VALUE_WORD] = " -x -a '",
        [VALUE_FILE] = " -r -F",
        [VALUE_FOLDER] = " -x -a '(__fish_complete_directories)'",
    };
    const value_kind kind = kind_of(option);
    printf("complete -c lope -n '__lope_is %s' -l %s", command->name, option->longName);
    if (option->shortName)
        printf(" -s %c", option->shortName);
    fputs(values[kind], stdout);
    if (kind == VALUE_WORD) {
        print_words(option);
        putchar('\'');
    }
    fputs(" -d '", stdout);
    print_quoted(option->descrip, "\\");
    puts("'");
}

static cli_exit print_fish(cli_commands commands)
{
    puts("function __lope_is\n"
         "    set -l typed (commandline -opc)\n"
         "    contains -- \"$typed[2]\" $argv\n"
         "end\n"
         "complete -c lope -n '__lope_is \"\"' -f -l help -l version -l man\n"
         "complete -c lope -n '__lope_is \"\"' -x -l completion -a '" SHELLS "'\n"
         "complete -c lope -n 'string match -q \"built*\" -- (commandline -ct)' "
         "-a '" BUILT_IN_MODELS "'");
    cli_exit status = EXIT_DONE;
    for (int32_t i = 0; i < commands.count && status == EXIT_DONE; i++) {
        printf("complete -c lope -n '__lope_is \"\" help' -f -a %s -d '", commands.items[i]->name);
        print_quoted(commands.items[i]->summary, "\\");
        puts("'");
        status = cli_each_option(commands.items[i], print_fish_option);
    }
    return status;
}

cli_exit cli_print_completion(cli_commands commands, const char *shell)
{
    static const char *const names[] = {"bash", "zsh", "fish"};
    static cli_exit (*const printers[])(cli_commands) = {print_bash, print_zsh, print_fish};
    int32_t index = 0;
    if (!shell)
        return cli_usage_error(NULL, "--completion needs a shell: bash, zsh or fish");
    return cli_choice(NULL, "--completion", shell, names, LP_COUNT(names), &index)
               ? printers[index](commands)
               : EXIT_USAGE;
}
