#include "io/bvh/words.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "io/text.h"

/* Far beyond any capture, and small enough that sums of squares stay finite as floats. */
static const double LARGEST_NUMBER = 1e12;

/* Old exporters end a file with NULs or a Ctrl-Z. */
static bool is_space(char c)
{
    return (unsigned char)c <= ' ';
}

static bool is_mark(char c)
{
    return c == '{' || c == '}' || c == ':';
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

lp_bvh_words lp_bvh_words_of(lp_bytes text, lope_error *error)
{
    const char *const start = (const char *)text.data;
    lp_bvh_words words = {start, start + text.size, start, 0, 1, error};
    lp_bvh_next(&words);
    return words;
}

void lp_bvh_next(lp_bvh_words *words)
{
    const char *at = words->at;
    for (; at < words->end && is_space(*at); at++)
        if (*at == '\n' || (*at == '\r' && (at + 1 == words->end || at[1] != '\n')))
            words->line += words->line < INT32_MAX;
    words->word = at;
    if (at < words->end && is_mark(*at))
        at++;
    else
        while (at < words->end && !is_space(*at) && !is_mark(*at))
            at++;
    words->size = (size_t)(at - words->word);
    words->at = at;
}

bool lp_bvh_is(const lp_bvh_words *words, const char *keyword)
{
    if (words->size != strlen(keyword))
        return false;
    for (size_t i = 0; i < words->size; i++) {
        const char c = words->word[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != keyword[i])
            return false;
    }
    return true;
}

bool lp_bvh_take(lp_bvh_words *words, const char *keyword)
{
    if (!lp_bvh_is(words, keyword))
        return false;
    lp_bvh_next(words);
    return true;
}

static bool opens_block(const char *at, const char *end)
{
    return *at == '{' && (at + 1 == end || is_space(at[1]));
}

lp_bytes lp_bvh_take_name(lp_bvh_words *words)
{
    const char *first = words->at, *last = first;
    while (last < words->end && !is_line_end(*last) && !opens_block(last, words->end))
        last++;
    words->at = last;
    lp_bvh_next(words);
    while (first < last && is_space(*first))
        first++;
    while (last > first && is_space(last[-1]))
        last--;
    return (lp_bytes){(const uint8_t *)first, (size_t)(last - first)};
}

lope_status lp_bvh_expected(const lp_bvh_words *words, const char *what)
{
    if (words->size == 0)
        return LP_BAD_DATA(words->error, "line %d: the file is cut short, where %s was expected",
                           words->line, what);
    char word[40] = "";
    memcpy(word, words->word, words->size < sizeof word ? words->size : sizeof word - 1);
    if (!lp_text_is_utf8(text_bytes(word)))
        return LP_BAD_DATA(words->error, "line %d: expected %s, not bytes that are no UTF-8 text",
                           words->line, what);
    return LP_BAD_DATA(words->error, "line %d: expected %s, not '%s'%s%s", words->line, what, word,
                       lp_number_advice(word), lp_text_advice(word));
}

static bool is_number(const lp_bvh_words *words, double *value)
{
    return words->size > 0 && lp_number_scan(words->word, words->size, value) == words->size;
}

lope_status lp_bvh_take_number(lp_bvh_words *words, double *value)
{
    if (!is_number(words, value))
        return lp_bvh_expected(words, "a number");
    if (fabs(*value) > LARGEST_NUMBER)
        return lp_bvh_expected(words, "a number below 1e12");
    lp_bvh_next(words);
    return LOPE_OK;
}

lope_status lp_bvh_take_count(lp_bvh_words *words, int32_t most, const char *what, int32_t *count)
{
    double value = 0;
    if (!is_number(words, &value) || value < 0 || value > most || value != floor(value))
        return lp_bvh_expected(words, what);
    *count = (int32_t)value;
    lp_bvh_next(words);
    return LOPE_OK;
}
