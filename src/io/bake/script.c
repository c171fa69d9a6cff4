#include "io/bake/script.h"

#include <stdio.h>
#include <stdlib.h>

#include <lope/moves.h>

#include "base/number.h"
#include "base/spelling.h"
#include "base/vector.h"
#include "io/files.h"

enum {
    MOST_WORDS = 3,
    MOST_CHOICES = 4,
    MOST_COMMANDS = 128,
    COMMAND_SIZE = 128,
    LIST_SIZE = 200
};

typedef struct form {
    const char *name, *arguments;
    int32_t least, most;
    bool biped, animal;
} form;

static const form forms[] = {
    [CUE_SPEED] = {"speed", "M/S", 1, 1, true, true},
    [CUE_TURN_RATE] = {"turn-rate", "DEG/S", 1, 1, true, true},
    [CUE_GAIT] = {"gait", "NAME", 1, 1, true, true},
    [CUE_STRAFE] = {"strafe", "left|right METRES", 2, 2, true, true},
    [CUE_JUMP] = {"jump", "HEIGHT DISTANCE", 2, 2, true, true},
    [CUE_HIT] = {"hit", "DEG STRENGTH", 2, 2, true, false},
    [CUE_ACCELERATE] = {"accelerate", "M/S", 1, 1, false, true},
    [CUE_DECELERATE] = {"decelerate", "M/S", 1, 1, false, true},
    [CUE_LEAD] = {"lead", "left|right|auto", 1, 1, false, true},
    [CUE_TURN] = {"turn", "DEG [BANKING]", 1, 2, false, true},
    [CUE_KICK] = {"kick", "hind|fore [POWER]", 1, 2, false, true},
    [CUE_RIDER] = {"rider", "attack|target|sit on|off, or rider speed X", 2, 2, false, true},
    [CUE_ACTION] = {NULL, "[STRENGTH]", 0, 1, false, true},
};

/* Words of one sort, and those that only the other kind of character has. */
typedef struct lexicon {
    const char *noun;
    lp_word_list own;
    const char *foreign[8];
} lexicon;

void lp_words_list(lp_word_list words, const char *last_joint, char *text, size_t size)
{
    while (words.count > 0 && !words.names[words.count - 1])
        words.count--;
    size_t used = 0;
    text[0] = '\0';
    for (int32_t i = 0; i < words.count && used < size; i++) {
        const char *const joint = used == 0 ? "" : i + 1 < words.count ? ", " : last_joint;
        if (words.names[i])
            used += (size_t)snprintf(text + used, size - used, "%s%s", joint, words.names[i]);
    }
}

static int32_t index_of(const char *word, lp_word_list words)
{
    for (int32_t i = 0; i < words.count; i++)
        if (words.names[i] && lp_same_letters(words.names[i], word, SIZE_MAX))
            return i;
    return LOPE_NONE;
}

static lope_status unknown(const char *word, const lexicon *words, bool animal, lope_error *error)
{
    char listed[LIST_SIZE];
    lp_words_list(words->own, " and ", listed, sizeof listed);
    const char *const owner = animal ? "this animal's" : "a biped's";
    if (index_of(word, (lp_word_list){words->foreign, LP_COUNT(words->foreign)}) != LOPE_NONE)
        return LP_BAD_ARGUMENT(error, "'%s' is a %s %s; %s are %s", word,
                               animal ? "biped's" : "horse's", words->noun, owner, listed);
    const char *const nearest = lp_nearest(word, words->own.names, words->own.count);
    if (nearest)
        return LP_BAD_ARGUMENT(error, "there is no %s '%s'; did you mean '%s'?", words->noun, word,
                               nearest);
    return LP_BAD_ARGUMENT(error, "there is no %s '%s'; %s are %s", words->noun, word, owner,
                           listed);
}

lope_status lp_gait_find(const lp_vocabulary *known, const char *name, int32_t *gait,
                         lope_error *error)
{
    *gait = index_of(name, known->gaits);
    if (*gait != LOPE_NONE)
        return LOPE_OK;
    const lexicon words = {"gait", known->gaits, {"run", "sprint", "trot", "canter", "gallop"}};
    return unknown(name, &words, known->animal, error);
}

lp_script lp_script_of(int32_t gait)
{
    return (lp_script){.gait = gait, .speed = -1, .walk_factor = -1};
}

static lope_status find_kind(const lp_vocabulary *known, const char *name, lp_cue *cue,
                             lope_error *error)
{
    const char *names[MOST_COMMANDS] = {0};
    int32_t count = 0;
    for (; count < CUE_ACTION; count++)
        if (known->animal ? forms[count].animal : forms[count].biped)
            names[count] = forms[count].name;
    const int32_t form_index = index_of(name, (lp_word_list){names, count});
    cue->kind = form_index == LOPE_NONE ? CUE_ACTION : (lp_cue_kind)form_index;
    cue->choice = index_of(name, known->actions);
    if (form_index != LOPE_NONE || cue->choice != LOPE_NONE)
        return LOPE_OK;
    for (int32_t i = 0; i < known->actions.count && count < MOST_COMMANDS; i++)
        if (i != LOPE_ACTION_JUMP && i != LOPE_ACTION_KICK_HIND && i != LOPE_ACTION_KICK_FORE)
            names[count++] = known->actions.names[i];
    const lexicon words = {
        "command",
        {names, count},
        {"hit", "rear", "kick", "buck", "lead", "accelerate", "decelerate", "rider"}};
    return unknown(name, &words, known->animal, error);
}

static lope_status read_number(const char *word, const char *what, double low, double high,
                               double *value, lope_error *error)
{
    if (!lp_number_parse(word, value) || *value < low || *value > high)
        return LP_BAD_ARGUMENT(error, "the %s is '%s'; write a number from %g to %g%s", what, word,
                               low, high, lp_number_advice(word));
    return LOPE_OK;
}

static lope_status read_angle(const char *word, const char *what, double most, double *value,
                              lope_error *error)
{
    LP_TRY(read_number(word, what, -most, most, value, error));
    *value *= LP_DEGREE;
    return LOPE_OK;
}

static lope_status read_choice(const char *word, const char *what,
                               const char *const names[MOST_CHOICES], int32_t *choice,
                               lope_error *error)
{
    *choice = index_of(word, (lp_word_list){names, MOST_CHOICES});
    if (*choice != LOPE_NONE)
        return LOPE_OK;
    char listed[LIST_SIZE];
    lp_words_list((lp_word_list){names, MOST_CHOICES}, " or ", listed, sizeof listed);
    return LP_BAD_ARGUMENT(error, "the %s is '%s'; write %s", what, word, listed);
}

/* The controller clamps it, so any number will do. */
static lope_status read_share(const char *word, const char *what, double usual, double *value,
                              lope_error *error)
{
    *value = usual;
    return *word ? read_number(word, what, -1000, 1000, value, error) : LOPE_OK;
}

static lope_status read_strafe(const char *const *words, double *distance, lope_error *error)
{
    int32_t right;
    LP_TRY(read_choice(words[0], "side", (const char *[MOST_CHOICES]){"left", "right"}, &right,
                       error));
    LP_TRY(read_number(words[1], "distance", 0.001, 1000, distance, error));
    *distance *= right ? -1 : 1;
    return LOPE_OK;
}

static lope_status read_kick(const char *const *words, lp_cue *cue, lope_error *error)
{
    int32_t fore;
    LP_TRY(
        read_choice(words[0], "end", (const char *[MOST_CHOICES]){"hind", "fore"}, &fore, error));
    cue->choice = fore ? LOPE_ACTION_KICK_FORE : LOPE_ACTION_KICK_HIND;
    return read_share(words[1], "power", 1, cue->values, error);
}

static lope_status read_rider(const char *const *words, lp_cue *cue, lope_error *error)
{
    static const char *const parts[] = {"attack", "target", "sit", "speed"};
    LP_TRY(read_choice(words[0], "state", parts, &cue->choice, error));
    if (cue->choice == RIDER_SPEED)
        return read_number(words[1], "rider's speed", 0, 1, cue->values, error);
    int32_t off;
    LP_TRY(read_choice(words[1], words[0], (const char *[MOST_CHOICES]){"on", "off"}, &off, error));
    cue->values[0] = !off;
    return LOPE_OK;
}

static lope_status read_arguments(const lp_vocabulary *known, const char *const *words, lp_cue *cue,
                                  lope_error *error)
{
    static const char *const leads[MOST_CHOICES] = {"auto", "left", "right"};
    double *const values = cue->values;
    switch (cue->kind) {
    case CUE_TURN_RATE:
        return read_angle(words[0], "rate", LP_MOST_TURN_DEGREES, values, error);
    case CUE_GAIT:
        return lp_gait_find(known, words[0], &cue->choice, error);
    case CUE_STRAFE:
        return read_strafe(words, values, error);
    case CUE_JUMP:
        LP_TRY(read_number(words[0], "height", known->animal ? 0 : 0.001, 1000, &values[0], error));
        return read_number(words[1], "distance", 0, 1000, &values[1], error);
    case CUE_HIT:
        LP_TRY(read_angle(words[0], "direction", 360, &values[0], error));
        return read_number(words[1], "strength", 0, 10, &values[1], error);
    case CUE_LEAD:
        return read_choice(words[0], "lead", leads, &cue->choice, error);
    case CUE_TURN:
        LP_TRY(read_angle(words[0], "angle", LP_MOST_TURN_DEGREES, &values[0], error));
        return read_share(words[1], "banking", 0, &values[1], error);
    case CUE_KICK:
        return read_kick(words, cue, error);
    case CUE_RIDER:
        return read_rider(words, cue, error);
    case CUE_ACTION:
        return read_share(words[0], "strength", 1, values, error);
    default:
        return read_number(words[0], "speed", 0, LP_MOST_SPEED, values, error);
    }
}

/* Lowers the case, and counts words past the last that it stores. */
static int32_t split(char *text, const char *words[MOST_WORDS])
{
    int32_t count = 0;
    for (char *at = text; *at; at++) {
        *at = (char)(strchr(" \t\r\n", *at) ? 0 : ascii_lower(*at));
        if (*at && (at == text || !at[-1]) && count++ < MOST_WORDS)
            words[count - 1] = at;
    }
    return count;
}

static lope_status parse(const lp_vocabulary *known, const char *text, lp_cue *cue,
                         lope_error *error)
{
    char copy[COMMAND_SIZE];
    const size_t length = strlen(text), colon = strcspn(text, ":");
    const char *words[MOST_WORDS] = {"", "", ""};
    int32_t count = 0;
    if (colon < length && length < sizeof copy) {
        memcpy(copy, text, length + 1);
        copy[colon] = '\0';
        count = split(copy + colon + 1, words);
    }
    if (count == 0)
        return LP_BAD_ARGUMENT(error, "write SECONDS:COMMAND, as in '2:speed 3.5'");
    LP_TRY(read_number(copy, "time", 0, LP_MOST_SECONDS, &cue->time, error));
    LP_TRY(find_kind(known, words[0], cue, error));
    const form *const wanted = &forms[cue->kind];
    if (count < 1 + wanted->least || count > 1 + wanted->most)
        return LP_BAD_ARGUMENT(error, "write %s %s, all in one quoted argument", words[0],
                               wanted->arguments);
    return read_arguments(known, words + 1, cue, error);
}

lope_status lp_cue_parse(const lp_vocabulary *known, const char *text, lp_cue *cue,
                         lope_error *error)
{
    *cue = (lp_cue){.text = text};
    const lope_status status = parse(known, text, cue, error);
    if (status != LOPE_OK)
        lp_error_prefix(error, "--at '%s'", text);
    return status;
}

void lp_cues_sort(lp_cue *cues, int32_t count)
{
    for (int32_t i = 1; i < count; i++) {
        const lp_cue moving = cues[i];
        int32_t place = i;
        for (; place > 0 && cues[place - 1].time > moving.time; place--)
            cues[place] = cues[place - 1];
        cues[place] = moving;
    }
}
