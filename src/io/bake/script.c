#include "io/bake/script.h"

#include <ctype.h>
#include <stdlib.h>

#include <lope/biped.h>

#include "base/vector.h"
#include "io/files.h"

enum {
    MOST_WORDS = 3,
    COMMAND_SIZE = 128
};

static const lp_named_gait gaits[] = {
    {.name = "idle", .speed = 0, .walk_factor = LOPE_BY_SPEED},
    {.name = "walk", .speed = 1.3f, .walk_factor = 1},
    {.name = "run", .speed = 3.5f, .walk_factor = 0},
    {.name = "sprint", .speed = 7, .walk_factor = 0},
    {.name = "back", .speed = 1, .walk_factor = LOPE_BY_SPEED, .backward = true},
    {.name = "auto", .speed = 1.3f, .walk_factor = LOPE_BY_SPEED, .any_speed = true},
};

typedef struct form {
    const char *name, *arguments;
    int32_t argument_count;
} form;

static const form forms[] = {
    [CUE_SPEED] = {"speed", "M/S", 1},
    [CUE_TURN_RATE] = {"turn-rate", "DEG/S", 1},
    [CUE_GAIT] = {"gait", "NAME", 1},
    [CUE_STRAFE] = {"strafe", "left|right METRES", 2},
    [CUE_JUMP] = {"jump", "HEIGHT DISTANCE", 2},
    [CUE_HIT] = {"hit", "DEG STRENGTH", 2},
};

typedef struct vocabulary {
    const char *noun, *listed;
    const char *for_horses[3];
} vocabulary;

static lope_status find_word(const char *word, const char *const *names, int32_t count,
                             const vocabulary *words, int32_t *index, lope_error *error)
{
    for (*index = 0; *index < count; ++*index)
        if (strcmp(names[*index], word) == 0)
            return LOPE_OK;
    for (int32_t i = 0; i < LP_COUNT(words->for_horses); i++)
        if (strcmp(words->for_horses[i], word) == 0)
            return LP_BAD_ARGUMENT(error, "'%s' is a horse's %s; a biped's are %s", word,
                                   words->noun, words->listed);
    const char *const nearest = lp_nearest(word, names, count);
    if (nearest)
        return LP_BAD_ARGUMENT(error, "there is no %s '%s'; did you mean '%s'?", words->noun, word,
                               nearest);
    return LP_BAD_ARGUMENT(error, "there is no %s '%s'; a biped's are %s", words->noun, word,
                           words->listed);
}

lope_status lp_named_gait_find(const char *name, const lp_named_gait **gait, lope_error *error)
{
    static const vocabulary words = {
        "gait", "idle, walk, run, sprint, back and auto", {"trot", "canter", "gallop"}};
    const char *names[LP_COUNT(gaits)];
    for (int32_t i = 0; i < LP_COUNT(gaits); i++)
        names[i] = gaits[i].name;
    int32_t index;
    LP_TRY(find_word(name, names, LP_COUNT(gaits), &words, &index, error));
    *gait = &gaits[index];
    return LOPE_OK;
}

lp_script lp_script_of(const lp_named_gait *gait)
{
    return (lp_script){.gait = gait, .speed = -1, .walk_factor = gait->walk_factor};
}

static lope_status find_kind(const char *name, lp_cue_kind *kind, lope_error *error)
{
    static const vocabulary words = {
        "command", "speed, turn-rate, gait, strafe, jump and hit", {"rear", "kick", "buck"}};
    const char *names[LP_COUNT(forms)];
    for (int32_t i = 0; i < LP_COUNT(forms); i++)
        names[i] = forms[i].name;
    int32_t index;
    LP_TRY(find_word(name, names, LP_COUNT(forms), &words, &index, error));
    *kind = (lp_cue_kind)index;
    return LOPE_OK;
}

static lope_status read_number(const char *word, const char *what, double low, double high,
                               double *value, lope_error *error)
{
    char *end;
    *value = strtod(word, &end);
    if (end == word || end[strspn(end, " \t")] || !(*value >= low && *value <= high))
        return LP_BAD_ARGUMENT(error, "the %s is '%s'; write a number from %g to %g", what, word,
                               low, high);
    return LOPE_OK;
}

static lope_status read_angle(const char *word, const char *what, double most, double *value,
                              lope_error *error)
{
    LP_TRY(read_number(word, what, -most, most, value, error));
    *value *= LP_DEGREE;
    return LOPE_OK;
}

static lope_status read_strafe(const char *const *words, double *distance, lope_error *error)
{
    const bool right = strcmp(words[0], "right") == 0;
    if (!right && strcmp(words[0], "left") != 0)
        return LP_BAD_ARGUMENT(error, "the side is '%s'; write left or right", words[0]);
    LP_TRY(read_number(words[1], "distance", 0.001, 1000, distance, error));
    *distance *= right ? -1 : 1;
    return LOPE_OK;
}

static lope_status read_arguments(const char *const *words, lp_cue *cue, lope_error *error)
{
    double *const values = cue->values;
    switch (cue->kind) {
    case CUE_SPEED:
        return read_number(words[0], "speed", 0, LP_MOST_SPEED, values, error);
    case CUE_TURN_RATE:
        return read_angle(words[0], "rate", LP_MOST_TURN_DEGREES, values, error);
    case CUE_GAIT:
        return lp_named_gait_find(words[0], &cue->gait, error);
    case CUE_STRAFE:
        return read_strafe(words, values, error);
    case CUE_JUMP:
        LP_TRY(read_number(words[0], "height", 0.001, 1000, &values[0], error));
        return read_number(words[1], "distance", 0, 1000, &values[1], error);
    default:
        LP_TRY(read_angle(words[0], "direction", 360, &values[0], error));
        return read_number(words[1], "strength", 0, 10, &values[1], error);
    }
}

/* Lowers the case, and counts words past the last that it stores. */
static int32_t split(char *text, const char *words[MOST_WORDS])
{
    int32_t count = 0;
    for (char *at = text; *at; at++) {
        const int letter = (unsigned char)*at;
        *at = (char)(isspace(letter) ? 0 : tolower(letter));
        if (*at && (at == text || !at[-1]) && count++ < MOST_WORDS)
            words[count - 1] = at;
    }
    return count;
}

static lope_status parse(const char *text, lp_cue *cue, lope_error *error)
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
    LP_TRY(find_kind(words[0], &cue->kind, error));
    const form *const wanted = &forms[cue->kind];
    if (count != 1 + wanted->argument_count)
        return LP_BAD_ARGUMENT(error, "write %s %s, all in one quoted argument", wanted->name,
                               wanted->arguments);
    return read_arguments(words + 1, cue, error);
}

lope_status lp_cue_parse(const char *text, lp_cue *cue, lope_error *error)
{
    *cue = (lp_cue){.text = text};
    const lope_status status = parse(text, cue, error);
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
