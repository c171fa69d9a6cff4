/* Ways to finish the word at the end of a line. */
#include <stdlib.h>

#include "base/spelling.h"
#include "io/files.h"
#include "script/console.h"

typedef struct completion {
    lp_call *call;
    const char *typed;
    lope_print_fn *offer;
    void *user;
    int32_t count;
} completion;

static bool begins_as_typed(const completion *job, const char *word)
{
    return lp_same_letters(word, job->typed, strlen(job->typed));
}

static void offer_word(completion *job, const char *word)
{
    job->count++;
    char *const quoted = LP_NEW(&job->call->arena, char, 2 * (int64_t)strlen(word) + 3);
    if (!quoted || (*word && !strpbrk(word, " \t\"'=") && strcmp(word, "--") != 0)) {
        job->offer(job->user, word);
        return;
    }
    char *end = quoted;
    *end++ = '"';
    for (; *word; word++) {
        if (*word == '"' || *word == '\\')
            *end++ = '\\';
        *end++ = *word;
    }
    *end = '"';
    job->offer(job->user, quoted);
}

static void offer_words(completion *job, const lp_words *words)
{
    for (int32_t i = 0; i < words->count; i++)
        if (begins_as_typed(job, words->items[i]))
            offer_word(job, words->items[i]);
}

/* Paths go on by one segment at a time. Failing that, a node's own name will do. */
static void offer_nodes(completion *job)
{
    const lope_skeleton *const skeleton = job->call->scene->skeleton;
    for (int32_t node = 0; node < skeleton->joint_count; node++) {
        const char *const path = lp_node_path(job->call, node);
        if (begins_as_typed(job, path) && !strchr(path + strlen(job->typed), '/'))
            offer_word(job, path);
    }
    const bool by_path = job->count > 0;
    for (int32_t node = 0; node < skeleton->joint_count && !by_path; node++)
        if (skeleton->names[node] && begins_as_typed(job, skeleton->names[node]))
            offer_word(job, lp_node_path(job->call, node));
}

typedef struct file_search {
    completion *job;
    const char *folder, *start;
    lp_words found;
} file_search;

/* As in a shell, a hidden file is offered only once its dot is typed. */
static void consider_file(void *user, const char *name)
{
    file_search *const search = user;
    lp_call *const call = search->job->call;
    if (strncmp(name, search->start, strlen(search->start)) != 0 ||
        (name[0] == '.' && !search->start[0]))
        return;
    const char *const path = lp_format(call, "%s%s", search->folder, name);
    lp_words_add(call, &search->found,
                 lp_system_facts(path).kind == LP_FILE_FOLDER ? lp_format(call, "%s/", path)
                                                              : path);
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void offer_files(completion *job)
{
    const char *const start = lp_path_name(job->typed);
    const char *const folder = lp_format(job->call, "%.*s", (int)(start - job->typed), job->typed);
    file_search search = {job, folder, start, {0}};
    lp_system_list(*folder ? folder : ".", consider_file, &search);
    if (search.found.count > 0)
        qsort(search.found.items, (size_t)search.found.count, sizeof(const char *), compare_words);
    offer_words(job, &search.found);
}

/* A list may depend on the values before it. */
static void offer_values(completion *job, int32_t place, const char *const *words)
{
    lp_call *const call = job->call;
    const lp_parameter *const parameters = call->command->parameters;
    const lp_value_type type = parameters[place].type;
    lp_words choices = {0};
    if (type == VALUE_NODE || type == VALUE_BRANCH)
        offer_nodes(job);
    if ((type == VALUE_INPUT || type == VALUE_OUTPUT) && call->console->def.trust_commands)
        offer_files(job);
    for (int32_t i = 0; i < place && parameters[place].list; i++)
        if (!words[i] || lp_value_read(call, &parameters[i], words[i], &call->values[i]) != LOPE_OK)
            return;
    lp_value_words(call, &parameters[place], &choices);
    offer_words(job, &choices);
}

/* Gives where the last word starts. */
static const char *complete_arguments(completion *job, const char *at)
{
    const lp_command *const command = job->call->command;
    const char *words[MOST_PARAMETERS] = {0};
    for (;;) {
        const lp_token token = lp_next_token(job->call, command, &at);
        const int32_t place = lp_token_place(command, token, words);
        if (place == LOPE_NONE || (!token.text && *token.start))
            return token.start;
        if (!*at) {
            job->typed = token.text ? token.text : "";
            offer_values(job, place, words);
            return token.start;
        }
        words[place] = token.text;
    }
}

size_t lope_console_complete(lope_console *console, const char *line, lope_print_fn *offer,
                             void *user)
{
    if (!line || !offer)
        return 0;
    lp_call call = lp_call_begin(console, NULL);
    const char *at = line;
    const lp_token first = lp_next_token(&call, NULL, &at);
    completion job = {&call, first.text ? first.text : "", offer, user, 0};
    const char *start = first.start;
    if (!*at && (first.text || !*start)) {
        lp_words names = {0};
        lp_list_commands(&call, &names);
        offer_words(&job, &names);
    } else if (lp_command_find(&call, job.typed, &call.command) == LOPE_OK) {
        start = complete_arguments(&job, at);
    }
    lp_call_end(&call);
    return (size_t)(start - line);
}
