/* Looking things up in the table of commands. */

#include "base/spelling.h"
#include "io/files.h"
#include "script/command.h"

static const lp_command *const groups[] = {
    lp_component_commands, lp_clip_commands,      lp_morph_commands,   lp_constraint_commands,
    lp_machine_commands,   lp_character_commands, lp_biped_commands,   lp_horse_commands,
    lp_look_commands,      lp_tuning_commands,    lp_rig_commands,     lp_node_commands,
    lp_scene_commands,     lp_export_commands,    lp_console_commands,
};

const lp_command *lp_command_at(int32_t index)
{
    for (int32_t group = 0; group < LP_COUNT(groups); group++)
        for (const lp_command *command = groups[group]; command->name; command++)
            if (index-- == 0)
                return command;
    return NULL;
}

lope_status lp_list_commands(lp_call *call, lp_words *words)
{
    for (int32_t i = 0; lp_command_at(i); i++)
        lp_words_add(call, words, lp_command_at(i)->name);
    return LOPE_OK;
}

lope_status lp_command_find(lp_call *call, const char *name, const lp_command **command)
{
    for (int32_t i = 0; (*command = lp_command_at(i)); i++)
        if (lp_same_letters(name, (*command)->name, SIZE_MAX))
            return LOPE_OK;
    lp_words names = {0};
    lp_list_commands(call, &names);
    const char *const nearest = lp_nearest(name, names.items, names.count);
    return nearest ? LP_BAD_ARGUMENT(call->error, "no command '%.100s'; did you mean '%s'?", name,
                                     nearest)
                   : LP_BAD_ARGUMENT(call->error, "no command '%.100s'; 'help' lists them", name);
}

int32_t lp_parameter_count(const lp_command *command)
{
    int32_t count = 0;
    while (count < MOST_PARAMETERS && command->parameters[count].name)
        count++;
    return count;
}

int32_t lp_parameter_find(const lp_command *command, const char *name)
{
    for (int32_t i = 0; i < lp_parameter_count(command); i++) {
        const lp_parameter *const parameter = &command->parameters[i];
        if (lp_same_word(name, parameter->name) ||
            (parameter->alias && lp_same_word(name, parameter->alias)))
            return i;
    }
    return LOPE_NONE;
}

const char *lp_command_usage(lp_call *call, const lp_command *command)
{
    const char *usage = command->name;
    for (int32_t i = 0; i < lp_parameter_count(command); i++) {
        const lp_parameter *const parameter = &command->parameters[i];
        usage =
            lp_format(call, parameter->fallback ? "%s [%s]" : "%s <%s>", usage, parameter->name);
    }
    return usage;
}
