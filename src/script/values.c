/* From words to values, by a parameter's type. Every refusal says what would do instead. */
#include <stdlib.h>

#include "base/number.h"
#include "base/spelling.h"
#include "io/files.h"
#include "io/text.h"
#include "script/command.h"

enum {
    MOST_LISTED = 12
};

/* Unity's directions, carried through its mirror in Z. */
const char *const lp_axis_words[] = {"up",   "down", "right", "left", "forward",
                                     "back", "x",    "y",     "z",    NULL};
static const vec3 axes[] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, -1},
                            {0, 0, 1}, {1, 0, 0},  {0, 1, 0}, {0, 0, -1}};

/* False and true, by turns. */
static const char *const flag_words[] = {"false", "true", "off", "on", "0", "1", NULL};

bool lp_same_word(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (ascii_lower(*a) != ascii_lower(*b))
            return false;
        if (!*a)
            return true;
    }
}

const char *lp_axis_text(lp_call *call, lope_vec3 axis)
{
    for (int32_t i = 0; i < LP_COUNT(axes); i++)
        if (v3_distance(axis, axes[i]) < 1e-6f)
            return lp_axis_words[i];
    /* Adding zero turns -0 into 0. */
    return lp_format(call, "%g,%g,%g", axis.x + 0.0, axis.y + 0.0, axis.z + 0.0);
}

lope_status lp_refuse_word(lp_call *call, const char *what, const char *text, const lp_words *words)
{
    const char *const nearest = lp_nearest(text, words->items, words->count);
    if (nearest)
        return LP_BAD_ARGUMENT(call->error, "no %s '%.100s'; did you mean '%s'?", what, text,
                               nearest);
    const char *list = words->count ? "choose from " : "there is none to choose from";
    for (int32_t i = 0; i < mini(words->count, MOST_LISTED); i++)
        list = lp_format(call, "%s%s%.60s", list, i ? ", " : "", words->items[i]);
    return LP_BAD_ARGUMENT(call->error, "no %s '%.100s'; %s%s", what, text, list,
                           words->count > MOST_LISTED ? ", ..." : "");
}

lope_status lp_value_words(lp_call *call, const lp_parameter *parameter, lp_words *words)
{
    const char *const *const list = parameter->type == VALUE_AXIS   ? lp_axis_words
                                    : parameter->type == VALUE_FLAG ? flag_words
                                                                    : parameter->words;
    for (int32_t i = 0; list && list[i]; i++)
        lp_words_add(call, words, list[i]);
    for (int32_t i = 0; parameter->type == VALUE_CLIP && call->asset && i < call->asset->clip_count;
         i++) {
        const char *const name = lope_asset_clip_name(call->asset, i);
        lp_words_add(call, words, name ? name : lp_format(call, "%d", i));
    }
    return parameter->list ? parameter->list(call, words) : LOPE_OK;
}

static bool is_digits(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

static lope_status read_word(lp_call *call, const lp_parameter *parameter, lp_value *value)
{
    lp_words words = {0};
    LP_TRY(lp_value_words(call, parameter, &words));
    if (words.count == 0)
        return lp_refuse_word(call, parameter->name, value->text, &words);
    for (int32_t i = words.count - 1; i >= 0; i--)
        value->index = lp_same_name(value->text, words.items[i]) ? i : value->index;
    for (int32_t i = 0; i < words.count && value->index == LOPE_NONE; i++)
        value->index = lp_same_word(value->text, words.items[i]) ? i : LOPE_NONE;
    if (value->index == LOPE_NONE && parameter->type == VALUE_CLIP && is_digits(value->text) &&
        strtod(value->text, NULL) < words.count)
        value->index = (int32_t)strtod(value->text, NULL);
    if (value->index == LOPE_NONE)
        return lp_refuse_word(call, parameter->type == VALUE_AXIS ? "axis" : parameter->name,
                              value->text, &words);
    value->text = words.items[value->index];
    return LOPE_OK;
}

/* The nearest word to "-x" is "x", which would turn the wrong way. */
static lope_status refuse_negated_axis(lp_call *call, const char *text)
{
    for (int32_t i = 0; text[0] == '-' && lp_axis_words[i]; i++)
        if (lp_same_word(text + 1, lp_axis_words[i]))
            return LP_BAD_ARGUMENT(call->error, "no axis '%.100s'; did you mean '%s'?", text,
                                   lp_axis_text(call, v3_scale(axes[i], -1)));
    return LOPE_OK;
}

static bool read_decimal(const char *text, size_t length, double *number)
{
    return length > 0 && lp_number_scan(text, length, number) == length && isfinite(*number);
}

/* What "0,5", "9O" or "90deg" was likely meant to be, or NULL. */
static const char *mend_number(lp_call *call, const char *text, double *number)
{
    char mended[32] = "";
    for (size_t i = 0; i + 1 < sizeof mended && text[i]; i++)
        mended[i] = (char)(text[i] == ',' ? '.' : text[i] == 'O' || text[i] == 'o' ? '0' : text[i]);
    const size_t length = strspn(mended, "+-.0123456789");
    return strpbrk(text, "0123456789") && read_decimal(mended, length, number)
               ? lp_format(call, "%.*s", (int)length, mended)
               : NULL;
}

static lope_status read_number(lp_call *call, const lp_parameter *parameter, lp_value *value)
{
    const char *const name = parameter->name, *const text = value->text;
    if (!read_decimal(text, strlen(text), &value->number)) {
        const char *const mended = mend_number(call, text, &value->number);
        const char *const usual =
            parameter->fallback && *parameter->fallback ? parameter->fallback : "1";
        return LP_BAD_ARGUMENT(call->error, "%s: '%.100s' is not a number%s; %s %s%s", name, text,
                               lp_number_advice(text), mended ? "did you mean" : "give one such as",
                               mended ? mended : usual, mended ? "?" : "");
    }
    if (value->number < parameter->least || value->number > parameter->most)
        return LP_BAD_ARGUMENT(call->error,
                               "%s: %.100s is not from %.15g to %.15g; the nearest is %.15g", name,
                               text, parameter->least, parameter->most,
                               fmin(fmax(value->number, parameter->least), parameter->most));
    return LOPE_OK;
}

static lope_status read_vector(lp_call *call, lp_value *value)
{
    double parts[3];
    const char *at = value->text;
    for (int32_t i = 0; i < LP_COUNT(parts); i++) {
        const size_t length = strcspn(at, ",");
        if (!read_decimal(at, length, &parts[i]) || fabs(parts[i]) > 1e9 ||
            (at[length] == ',') != (i < 2))
            return LP_BAD_ARGUMENT(call->error, "'%.100s' is no axis; write a word, or as in 1,0,1",
                                   value->text);
        at += length + (i < 2);
    }
    value->axis = v3_unit(v3((float)parts[0], (float)parts[1], (float)parts[2]));
    return v3_is_zero(value->axis) ? LP_BAD_ARGUMENT(call->error, "an axis cannot be 0,0,0")
                                   : LOPE_OK;
}

lope_status lp_value_read(lp_call *call, const lp_parameter *parameter, const char *text,
                          lp_value *value)
{
    *value = (lp_value){.text = text, .index = LOPE_NONE};
    const bool path = parameter->type == VALUE_INPUT || parameter->type == VALUE_OUTPUT;
    if (!path && parameter->type != VALUE_REST && !lp_text_is_utf8(text_bytes(text)))
        return LP_BAD_ARGUMENT(call->error, "the %s " LP_NOT_UTF8, parameter->name);
    switch (parameter->type) {
    case VALUE_NODE:
    case VALUE_BRANCH:
        return lp_node_read(call, text, parameter->type == VALUE_BRANCH, &value->index);
    case VALUE_NUMBER:
        return read_number(call, parameter, value);
    case VALUE_AXIS:
        if (strchr(text, ','))
            return read_vector(call, value);
        LP_TRY(refuse_negated_axis(call, text));
        LP_TRY(read_word(call, parameter, value));
        value->axis = axes[value->index];
        return LOPE_OK;
    case VALUE_FLAG:
        LP_TRY(read_word(call, parameter, value));
        value->index %= 2;
        return LOPE_OK;
    case VALUE_WORD:
    case VALUE_CLIP:
        return read_word(call, parameter, value);
    case VALUE_INPUT:
    case VALUE_OUTPUT:
        return lp_place_file(call, text, parameter, &value->text);
    default:
        return LOPE_OK;
    }
}
