/* Mutations of text that change whole numbers, words, members and lines, and so mostly leave it
 * well-formed, whatever its language. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/vector.h"
#include "mutate.h"

enum {
    MOST_WORDS = 4096,
    LONGEST_WORD = 64,
    TRIES = 400 /* To land on a certain kind of thing. */
};

typedef struct span {
    size_t at, size;
} span;

typedef bool starts_fn(const fuzz_buffer *text, size_t at);

static char words[MOST_WORDS][LONGEST_WORD];
static size_t word_count;

static const char *const numbers[] = {"0",          "-1",          "1",
                                      "2",          "3",           "0.5",
                                      "-0.0",       "255",         "256",
                                      "65535",      "65536",       "1000000",
                                      "2147483647", "-2147483648", "1e-45",
                                      "1e-20",      "1e-7",        "1e4",
                                      "1e9",        "4294967295",  "1e19",
                                      "-1e30",      "3.4e38",      "-3.4e38",
                                      "1e308",      "1e-320",      "9223372036854775807"};
static const char *const oddities[] = {"null",    "true",        "false",  "[]",        "{}",
                                       "[[]]",    "[0]",         "[{}]",   "[0,0,0]",   "\"\"",
                                       "\"/\"",   "\"a/b\"",     "NaN",    "-Infinity", "\"../a\"",
                                       "\"é%s\"", "\"\\u0000\"", "\"\\n\""};

void mutate_read_words(const char *path)
{
    FILE *const file = fopen(path, "r");
    while (file && word_count < MOST_WORDS && fscanf(file, " \"%63[^\"]\"", words[word_count]) == 1)
        word_count++;
    if (file)
        fclose(file);
}

static lp_bytes bytes_of(const char *text)
{
    return (lp_bytes){(const uint8_t *)text, strlen(text)};
}

static bool is_one_of(const fuzz_buffer *text, size_t at, const char *marks)
{
    return at < text->size && text->data[at] && strchr(marks, text->data[at]);
}

static bool in_word(const fuzz_buffer *text, size_t at)
{
    return at < text->size && (isalnum(text->data[at]) || is_one_of(text, at, "_.+-"));
}

static bool starts_word(const fuzz_buffer *text, size_t at)
{
    return in_word(text, at) && !in_word(text, at - 1);
}

static bool starts_number(const fuzz_buffer *text, size_t at)
{
    return starts_word(text, at) && is_one_of(text, at + (text->data[at] == '-'), "0123456789");
}

static bool starts_value(const fuzz_buffer *text, size_t at)
{
    return !is_one_of(text, at, " \n,]}") &&
           is_one_of(text, at - 1 - is_one_of(text, at - 1, " "), ":[");
}

static bool starts_item(const fuzz_buffer *text, size_t at)
{
    return is_one_of(text, at - 1, "[{,") && !is_one_of(text, at, "]}");
}

static bool starts_map(const fuzz_buffer *text, size_t at)
{
    return is_one_of(text, at - 1, "{");
}

static bool starts_line(const fuzz_buffer *text, size_t at)
{
    return at == 0 || text->data[at - 1] == '\n';
}

/* From some place where such a thing starts, up to one of `ends` that is in no bracket. With no
 * `ends`, a word. Empty if none was found. */
static span pick(const fuzz_buffer *text, starts_fn *starts, const char *ends)
{
    size_t at = 0;
    int32_t tries = TRIES;
    do
        at = mutate_roll(text->size);
    while (!starts(text, at) && --tries);
    size_t end = at;
    for (int32_t depth = 0; tries && end < text->size; end++) {
        if (ends ? depth <= 0 && is_one_of(text, end, ends) : !in_word(text, end))
            break;
        depth += is_one_of(text, end, "[{") - is_one_of(text, end, "]}");
    }
    return (span){at, end - at};
}

static lp_bytes contents(const fuzz_buffer *text, span part)
{
    return (lp_bytes){text->data + part.at, part.size};
}

static span pick_value(const fuzz_buffer *text)
{
    return pick(text, starts_value, ",]}\n");
}

static lp_bytes some_value(const fuzz_buffer *text)
{
    const size_t choice = mutate_roll(4);
    return choice == 0   ? bytes_of(numbers[mutate_roll(LP_COUNT(numbers))])
           : choice == 1 ? bytes_of(oddities[mutate_roll(LP_COUNT(oddities))])
                         : contents(text, pick_value(text));
}

static bool replace(fuzz_buffer *text, span old, lp_bytes with)
{
    return old.size && mutate_splice(text, old.at, old.size, with);
}

static bool change_number(fuzz_buffer *text)
{
    const span old = pick(text, starts_number, NULL);
    const size_t choice = mutate_roll(4);
    if (choice == 0)
        return replace(text, old, contents(text, pick(text, starts_number, NULL)));
    if (choice > 1)
        return replace(text, old, bytes_of(numbers[mutate_roll(LP_COUNT(numbers))]));
    char digits[40] = "";
    memcpy(digits, text->data + old.at, old.size < 30 ? old.size : 30);
    snprintf(digits, sizeof digits, "%.10g", strtod(digits, NULL) + (double)mutate_roll(9) - 4);
    return replace(text, old, bytes_of(digits));
}

static bool change_word(fuzz_buffer *text)
{
    const span old = pick(text, starts_word, NULL);
    return replace(text, old,
                   mutate_roll(2) ? bytes_of(words[mutate_roll(word_count)])
                                  : contents(text, pick(text, starts_word, NULL)));
}

static bool change_value(fuzz_buffer *text)
{
    const span old = pick_value(text);
    return replace(text, old, some_value(text));
}

static bool add_member(fuzz_buffer *text)
{
    const size_t at = pick(text, starts_map, "}").at;
    const lp_bytes value = some_value(text);
    char member[1024];
    snprintf(member, sizeof member, "\"%s\": %.*s%s", words[mutate_roll(word_count)],
             (int)value.size, (const char *)value.data, is_one_of(text, at, "}") ? "" : ", ");
    return starts_map(text, at) && mutate_splice(text, at, 0, bytes_of(member));
}

/* Removes, repeats or copies elsewhere an item or a line, with the mark that separates it. */
static bool rearrange(fuzz_buffer *text, starts_fn *starts, const char *ends)
{
    const char separator[] = {ends[0], '\0'};
    span part = pick(text, starts, ends);
    if (mutate_roll(3) == 0 && part.size) {
        if (is_one_of(text, part.at + part.size, separator))
            part.size++;
        else if (is_one_of(text, part.at - 1, separator))
            part = (span){part.at - 1, part.size + 1};
        return replace(text, part, (lp_bytes){0});
    }
    const span before = mutate_roll(2) ? part : pick(text, starts, ends);
    return part.size && before.size && mutate_splice(text, before.at, 0, contents(text, part)) &&
           mutate_splice(text, before.at + part.size, 0, bytes_of(separator));
}

static bool rearrange_items(fuzz_buffer *text)
{
    return rearrange(text, starts_item, ",]}");
}

static bool rearrange_lines(fuzz_buffer *text)
{
    return rearrange(text, starts_line, "\n");
}

void mutate_text(fuzz_buffer *buffer)
{
    static bool (*const ways[])(fuzz_buffer *) = {
        change_number, change_number, change_number,   change_number,   change_word,
        change_value,  add_member,    rearrange_items, rearrange_items, rearrange_lines};
    for (int32_t tries = 0; buffer->size > 0 && tries < 4; tries++)
        if (ways[mutate_roll(LP_COUNT(ways))](buffer))
            return;
}
