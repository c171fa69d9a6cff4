/* The tuning that all of a console's bipeds share. */
#include <lope/tuning_file.h>

#include "io/files.h"
#include "script/commands/drivers.h"

static float per_typed_unit(const lope_parameter *parameter)
{
    return parameter->angle ? LP_DEGREE : 1;
}

/* Rounded, since a value in degrees has been through radians. */
static double typed_value(const lope_parameter *parameter, float value)
{
    return round(value / per_typed_unit(parameter) * 1e3) / 1e3;
}

static lope_status list_parameters(lp_call *call, lp_words *words)
{
    for (int32_t i = 0; i < lope_tuning_parameter_count(); i++)
        lp_words_add(call, words, lope_tuning_parameter(i)->name);
    return LOPE_OK;
}

/* Commands edit the console's tuning in place, and end with this, which makes a change of it. */
static lope_status commit(lp_call *call)
{
    lp_change change = {.kind = CHANGE_SETTINGS, .settings = call->console->settings};
    change.settings.tuning = lp_tuning_resolve(call->console->tuning);
    lp_tuning_assign(call->console->tuning, &call->console->settings.tuning);
    return lp_history_do(call->console, change, call->error);
}

/* "run.reach_right.left_knee" gives "run.reach_left.right_knee". A parameter that names no side,
 * or that belongs to the walk's neutral key, has no twin: that key is mirrored as it plays. */
static int32_t twin_of(lp_call *call, int32_t index)
{
    const char *twin = "", *at = lope_tuning_parameter(index)->name;
    int32_t sides = 0;
    while (*at) {
        const int length = maxi((int32_t)strcspn(at, "._"), 1);
        const bool left = strncmp(at, "left", 4) == 0, right = strncmp(at, "right", 5) == 0;
        twin = left || right ? lp_format(call, "%s%s", twin, left ? "right" : "left")
                             : lp_format(call, "%s%.*s", twin, length, at);
        sides += left || right;
        at += length;
    }
    return sides == 2 ? lope_tuning_find(twin) : LOPE_NONE;
}

static void copy_to_twin(lp_call *call, int32_t index)
{
    lope_tuning *const tuning = call->console->tuning;
    const int32_t twin = twin_of(call, index);
    if (twin != LOPE_NONE)
        lope_tuning_set(tuning, twin, lope_tuning_get(tuning, index));
}

static lope_status set(lp_call *call)
{
    const int32_t index = call->values[0].index;
    const lope_parameter *const parameter = lope_tuning_parameter(index);
    const lp_parameter range = NUMBER("value", NULL, NULL, typed_value(parameter, parameter->low),
                                      typed_value(parameter, parameter->high), );
    lp_value value;
    LP_TRY(lp_value_read(call, &range, call->values[1].text, &value));
    lope_tuning_set(call->console->tuning, index, (float)value.number * per_typed_unit(parameter));
    if (call->values[2].index)
        copy_to_twin(call, index);
    lp_say(call, "%s = %g", parameter->name, value.number);
    return commit(call);
}

static bool is_in_group(const char *name, const char *group)
{
    const size_t length = group ? strlen(group) : 0;
    return !group || (strncmp(name, group, length) == 0 && (!name[length] || name[length] == '.'));
}

typedef void visit_fn(lp_call *call, int32_t index);

static lope_status visit_group(lp_call *call, visit_fn *visit)
{
    const char *const group = call->values[0].text;
    bool found = false;
    for (int32_t i = 0; i < lope_tuning_parameter_count(); i++)
        if (is_in_group(lope_tuning_parameter(i)->name, group)) {
            visit(call, i);
            found = true;
        }
    return found ? LOPE_OK
                 : LP_BAD_ARGUMENT(call->error,
                                   "no parameter or group '%.100s'; tuning.get lists them", group);
}

static void report(lp_call *call, int32_t index)
{
    const lope_parameter *const parameter = lope_tuning_parameter(index);
    const double value = typed_value(parameter, lope_tuning_get(call->console->tuning, index));
    lp_say(call, "%s = %g", parameter->name, value);
    call->arena.failed |= json_object_set_new(call->result, parameter->name, json_real(value)) != 0;
}

static lope_status get(lp_call *call)
{
    LP_TRY(lp_give(call, json_object()));
    return visit_group(call, report);
}

static void restore(lp_call *call, int32_t index)
{
    lope_tuning_set(call->console->tuning, index, lope_tuning_parameter(index)->usual);
}

static lope_status reset(lp_call *call)
{
    LP_TRY(visit_group(call, restore));
    return commit(call);
}

static lope_status mirror(lp_call *call)
{
    LP_TRY(visit_group(call, copy_to_twin));
    return commit(call);
}

/* What the file leaves out takes its usual value, as with --tuning. */
static lope_status load(lp_call *call)
{
    lope_console *const console = call->console;
    const lp_tuning_values usual = lp_tuning_resolve(NULL);
    lp_tuning_assign(console->tuning, &usual);
    const lope_status status =
        lope_tuning_load_file(console->tuning, call->values[0].text, call->error);
    if (status != LOPE_OK) {
        lp_tuning_assign(console->tuning, &console->settings.tuning);
        return status;
    }
    LP_TRY(commit(call));
    console->saved_tuning = console->settings.tuning;
    lp_say(call, "Read %s", call->values[0].text);
    return LOPE_OK;
}

static lope_status save(lp_call *call)
{
    lope_console *const console = call->console;
    LP_TRY(lope_tuning_save(console->tuning, call->values[0].text, call->error));
    console->saved_tuning = console->settings.tuning;
    lp_say(call, "Wrote %s", call->values[0].text);
    return LOPE_OK;
}

static const char *const key_groups[] = {"run.reach_right",
                                         "run.pass_left",
                                         "run.reach_left",
                                         "run.pass_right",
                                         "walk.stride_right",
                                         "walk.stride_left",
                                         NULL};

#define GROUP OF_TYPE(TEXT, "group", "", .list = list_parameters)

const lp_command lp_tuning_commands[] = {
    {"tuning.set", "Changes a parameter of every biped's gait; angles are degrees",
     "run.reach_right.left_knee 110 mirror=true", set,
     .parameters = {OF_TYPE(WORD, "parameter", NULL, .list = list_parameters),
                    OF_TYPE(TEXT, "value", NULL, ), OF_TYPE(FLAG, "mirror", "false", )}},
    {"tuning.get", "Gives the parameters, or one group of them", "planted", get,
     .parameters = {GROUP}},
    {"tuning.mirror", "Copies a key pose to its opposite, with the sides swapped", "run.pass_left",
     mirror, .parameters = {OF_TYPE(WORD, "key", NULL, .words = key_groups)}},
    {"tuning.reset", "Restores the usual values, or one group of them", "run.pass_left", reset,
     .parameters = {GROUP}},
    {"tuning.save", "Writes the tuning, for --tuning and lope_tuning_load_file", "mine.json", save,
     .parameters = {OF_TYPE(OUTPUT, "file", NULL, .words = lp_json_extension)}},
    {"tuning.load", "Reads a tuning", "mine.json", load,
     .parameters = {OF_TYPE(INPUT, "file", NULL, )}},
    {0},
};
