/* A pattern such as ".-.-.-.-x" can keep Lua's matcher busy for years, where no hook can stop it.
 * So each search is first tried here, by the rules of the Lua manual, counting the steps. Whatever
 * Lua would refuse as malformed simply ends the count. */
#include <ctype.h>

#include "script/lua/lua.h"

enum {
    MOST_CAPTURES = 32,
    DEEPEST = 220, /* Lua gives up sooner. */
};

static const size_t no_match = SIZE_MAX;

typedef struct capture {
    size_t start, end; /* The end is `no_match` while it is open. */
} capture;

typedef struct trial {
    const lp_search *search;
    double steps, most;
    bool over;
    int32_t depth, capture_count;
    capture captures[MOST_CAPTURES];
} trial;

static bool in_class(uint8_t c, uint8_t letter)
{
    static const char letters[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *const found = letter ? strchr(letters, tolower(letter)) : NULL;
    if (tolower(letter) == 'z') /* Left over from Lua 5.1. */
        return (c == 0) == (letter == 'z');
    return found ? (tests[found - letters](c) != 0) == (islower(letter) != 0) : c == letter;
}

/* From after the "[" to before the "]". */
static bool in_set(uint8_t c, const uint8_t *at, const uint8_t *end)
{
    const bool negated = *at == '^';
    bool found = false;
    for (at += negated; at < end && !found; at++)
        if (*at == '%') {
            found = in_class(c, *++at);
        } else if (at[1] == '-' && at + 2 < end) {
            found = c >= at[0] && c <= at[2];
            at += 2;
        } else {
            found = c == *at;
        }
    return found != negated;
}

/* Where the character, class or set at `item` ends. */
static size_t end_of_item(trial *t, size_t item)
{
    const char *const pattern = t->search->pattern;
    const size_t size = t->search->pattern_size;
    size_t end = item + 1 + (pattern[item] == '%');
    if (pattern[item] == '[') {
        end += pattern[end] == '^';
        do
            end += end < size && pattern[end] == '%' ? 2 : 1;
        while (end < size && pattern[end] != ']');
        end++;
    }
    t->steps += (double)(end - item) / 4;
    t->over |= end > size;
    return end;
}

static bool fits(trial *t, size_t at, size_t item, size_t end)
{
    const uint8_t *const pattern = (const uint8_t *)t->search->pattern;
    t->steps += (double)(end - item) / 4;
    t->over |= t->steps > t->most;
    if (at >= t->search->subject_size || t->over)
        return false;
    const uint8_t c = (uint8_t)t->search->subject[at];
    if (pattern[item] == '[')
        return in_set(c, pattern + item + 1, pattern + end - 1);
    return pattern[item] == '%' ? in_class(c, pattern[item + 1])
                                : pattern[item] == '.' || pattern[item] == c;
}

static size_t match(trial *t, size_t at, size_t item);

static size_t match_repeated(trial *t, size_t at, size_t item, size_t end)
{
    const char mark = t->search->pattern[end];
    if (mark == '-') {
        size_t found;
        while ((found = match(t, at, end + 1)) == no_match && fits(t, at, item, end))
            at++;
        return found;
    }
    size_t count = 0;
    while (fits(t, at + count, item, end))
        count++;
    for (size_t tried = count + 1; tried-- > (mark == '+') && !t->over;) {
        const size_t found = match(t, at + tried, end + 1);
        if (found != no_match)
            return found;
    }
    return no_match;
}

static size_t match_capture(trial *t, size_t at, size_t item)
{
    const bool opens = t->search->pattern[item] == '(';
    int32_t open = t->capture_count - 1;
    while (open >= 0 && t->captures[open].end != no_match)
        open--;
    t->over |= opens ? t->capture_count == MOST_CAPTURES : open < 0;
    if (t->over)
        return no_match;
    /* A position capture is nothing that "%1" could match. */
    const bool position = opens && t->search->pattern[item + 1] == ')';
    if (opens)
        t->captures[t->capture_count++] = position ? (capture){1, 0} : (capture){at, no_match};
    else
        t->captures[open].end = at;
    const size_t found = match(t, at, item + 1 + position);
    if (opens)
        t->capture_count--;
    else
        t->captures[open].end = no_match;
    return found;
}

/* These three give the place in the subject after the item, or `no_match`. */

static size_t skip_balanced(trial *t, size_t at, size_t item)
{
    const lp_search *const search = t->search;
    t->over |= item + 4 > search->pattern_size;
    if (t->over || at >= search->subject_size || search->subject[at] != search->pattern[item + 2])
        return no_match;
    for (int64_t depth = 1; ++at < search->subject_size; t->steps += 0.25) {
        const char c = search->subject[at];
        depth += c == search->pattern[item + 3] ? -1 : c == search->pattern[item + 2];
        if (depth == 0)
            return at + 1;
    }
    return no_match;
}

static size_t skip_frontier(trial *t, size_t at, size_t set, size_t end)
{
    const uint8_t *const pattern = (const uint8_t *)t->search->pattern;
    const uint8_t *const subject = (const uint8_t *)t->search->subject;
    return !t->over && !in_set(at ? subject[at - 1] : 0, pattern + set + 1, pattern + end - 1) &&
                   in_set(subject[at], pattern + set + 1, pattern + end - 1)
               ? at
               : no_match;
}

static size_t skip_copy(trial *t, size_t at, int32_t index)
{
    const lp_search *const search = t->search;
    t->over |= index < 0 || index >= t->capture_count || t->captures[index].end == no_match;
    if (t->over || t->captures[index].end < t->captures[index].start)
        return no_match;
    const size_t start = t->captures[index].start, length = t->captures[index].end - start;
    t->steps += (double)length / 32;
    return length <= search->subject_size - at &&
                   memcmp(search->subject + start, search->subject + at, length) == 0
               ? at + length
               : no_match;
}

/* Passes one item that offers no choice. False, changing nothing, if the item does offer one. */
static bool pass_item(trial *t, size_t *at, size_t *item)
{
    const char *const text = t->search->pattern + *item;
    const char escaped = (char)(text[0] == '%' ? text[1] : 0);
    if (text[0] == '(' || text[0] == ')')
        return false;
    if (text[0] == '$' && *item + 1 == t->search->pattern_size) {
        *at = *at == t->search->subject_size ? *at : no_match;
        *item += 1;
    } else if (escaped == 'b') {
        *at = skip_balanced(t, *at, *item);
        *item += 4;
    } else if (escaped == 'f') {
        t->over |= text[2] != '[';
        const size_t set = *item + 2;
        *item = t->over ? set : end_of_item(t, set);
        *at = skip_frontier(t, *at, set, *item);
    } else if (isdigit((uint8_t)escaped)) {
        *at = skip_copy(t, *at, escaped - '1');
        *item += 2;
    } else {
        const size_t end = end_of_item(t, *item);
        const char mark = (char)(t->over ? 0 : t->search->pattern[end]);
        const bool repeats = mark && strchr("*+-?", mark), fit = fits(t, *at, *item, end);
        if (repeats && fit)
            return false;
        *at = fit ? *at + 1 : repeats && mark != '+' ? *at : no_match;
        *item = end + repeats;
    }
    return true;
}

static size_t match_here(trial *t, size_t at, size_t item)
{
    const lp_search *const search = t->search;
    while (!t->over && at != no_match && item < search->pattern_size) {
        t->over |= ++t->steps > t->most;
        if (pass_item(t, &at, &item))
            continue;
        if (search->pattern[item] == '(' || search->pattern[item] == ')')
            return match_capture(t, at, item);
        const size_t end = end_of_item(t, item);
        if (search->pattern[end] != '?')
            return match_repeated(t, at, item, end);
        const size_t found = match(t, at + 1, end + 1);
        if (found != no_match)
            return found;
        item = end + 1;
    }
    return t->over ? no_match : at;
}

static size_t match(trial *t, size_t at, size_t item)
{
    t->over |= ++t->steps > t->most || t->depth > DEEPEST;
    t->depth++;
    const size_t found = match_here(t, at, item);
    t->depth--;
    return found;
}

static size_t match_plainly(trial *t, size_t at)
{
    const lp_search *const search = t->search;
    size_t length = 0;
    while (length < search->pattern_size && at + length < search->subject_size &&
           search->subject[at + length] == search->pattern[length])
        length++;
    t->steps += (double)(length + 1) / 8;
    t->over |= t->steps > t->most;
    return length == search->pattern_size ? at + length : no_match;
}

double lp_search_steps(const lp_search *search, double most)
{
    trial t = {.search = search, .most = most};
    const bool anchored = search->anchors && search->pattern[0] == '^';
    size_t last = no_match;
    double matches = 0;
    for (size_t at = search->start;
         at <= search->subject_size && matches < search->most_matches && !t.over;) {
        const size_t end = search->plain ? match_plainly(&t, at) : match(&t, at, anchored);
        if (end != no_match && end != last) {
            matches++;
            t.steps += search->match_cost;
            at = last = end;
        } else {
            at++;
        }
        if (anchored)
            break;
    }
    return t.steps;
}
