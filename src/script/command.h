/* The one table of commands. Typed lines, Lua, help, completion and panels all go through it:
 * each supplies words, which the parameters' types turn into values before the command runs. */
#ifndef LP_COMMAND_H
#define LP_COMMAND_H

#include <lope/console.h>

#include "io/scene/stored.h"

enum {
    MOST_PARAMETERS = 8,
    PATH_SHOWN = 256, /* Bytes of a node's path that a message holds. */
};

typedef enum lp_value_type {
    VALUE_NODE,   /* `index` is the joint. */
    VALUE_BRANCH, /* The same, or "/" for LOPE_NONE, the whole scene. */
    VALUE_NUMBER,
    VALUE_AXIS, /* An axis word, or "x,y,z". */
    VALUE_FLAG, /* `index` is 0 or 1. */
    VALUE_WORD, /* One of a list; `index` is its place. */
    VALUE_CLIP, /* By name or number. */
    VALUE_TEXT,
    VALUE_REST,  /* Text; on a typed line, all that is left of it. */
    VALUE_INPUT, /* `text` is a file that may be read. */
    VALUE_OUTPUT,
} lp_value_type;

typedef struct lp_value {
    const char *text; /* NULL if it was left out and has no fallback. */
    double number;
    lope_vec3 axis;
    int32_t index;
} lp_value;

typedef struct lp_call lp_call;

/* A list that grows in a call's arena. */
typedef struct lp_words {
    const char **items;
    int32_t count, capacity;
} lp_words;

typedef struct lp_parameter {
    const char *name;
    lp_value_type type;
    /* NULL if it must be given, and "" if it may be left with no value. */
    const char *fallback;
    const char *unit;
    double least, most;
    /* A VALUE_WORD's list ends in NULL, or comes from the values before it. */
    const char *const *words; /* A VALUE_OUTPUT's are its extensions; NULL for a model. */
    lope_status (*list)(lp_call *call, lp_words *words);
    const char *alias;
    size_t field; /* Of a component's property: its offset in lope_component_def. */
} lp_parameter;

typedef struct lp_command {
    const char *name;
    const char *summary;
    const char *example; /* Its arguments. */
    lope_status (*run)(lp_call *call);
    lp_parameter parameters[MOST_PARAMETERS]; /* Up to the first with no name. */
    const char *alias;                        /* A second name in Lua. */
    int32_t variant;                          /* Tells apart commands that share `run`. */
    bool typed_only;                          /* It is not in Lua. */
} lp_command;

struct lp_call {
    lope_console *console;
    lope_scene *scene;
    const lope_asset *asset; /* May be NULL. */
    const lp_command *command;
    lp_value values[MOST_PARAMETERS];
    lp_arena arena;
    json_t *result; /* What Lua and panels get; may stay NULL. */
    lope_error *error;
    bool typed;   /* A person is there to read what it says. */
    bool trusted; /* It may use any file. */
};

/* Each group ends with a command that has no name. */
extern const lp_command lp_component_commands[], lp_clip_commands[], lp_constraint_commands[],
    lp_machine_commands[], lp_character_commands[], lp_biped_commands[], lp_horse_commands[],
    lp_tuning_commands[], lp_rig_commands[], lp_look_commands[], lp_morph_commands[],
    lp_export_commands[], lp_node_commands[], lp_scene_commands[], lp_console_commands[];

/* table.c. NULL past the last. */
const lp_command *lp_command_at(int32_t index);
/* Ignores case. The error suggests the nearest name. */
lope_status lp_command_find(lp_call *call, const char *name, const lp_command **command);
lope_status lp_list_commands(lp_call *call, lp_words *words);
int32_t lp_parameter_count(const lp_command *command);
/* LOPE_NONE if there is none of that name or alias. */
int32_t lp_parameter_find(const lp_command *command, const char *name);
/* As "anim.stop <path>", in the call's arena. */
const char *lp_command_usage(lp_call *call, const lp_command *command);

/* call.c */
lp_call lp_call_begin(lope_console *console, lope_error *error);
/* `words` has one for each parameter, or NULL where it is left out. Its edits are one step of undo,
 * and are taken back if it fails. */
lope_status lp_call_run(lp_call *call, const lp_command *command,
                        const char *const words[MOST_PARAMETERS]);
void lp_call_end(lp_call *call);
/* In the call's arena; empty if that has run out. */
const char *lp_format(lp_call *call, const char *format, ...) LP_PRINTF(2, 3);
/* Prints a line, if the call was typed. */
void lp_say(lp_call *call, const char *format, ...) LP_PRINTF(2, 3);
/* Takes the reference. The second also says it, as a line of JSON. */
lope_status lp_give(lp_call *call, json_t *result);
lope_status lp_give_and_say(lp_call *call, json_t *result);
/* Adds to a result that is a list, and takes the reference. */
void lp_give_item(lp_call *call, json_t *item);
/* The node that a value names; none if it was left out. */
lope_node_id lp_node_of(const lp_call *call, int32_t value);
const char *lp_node_path(lp_call *call, int32_t node);
/* What finds the node again: its path or, where that is shared or cut short, its number. */
const char *lp_node_address(lp_call *call, int32_t node);
void lp_words_add(lp_call *call, lp_words *words, const char *word);
lope_status lp_need_asset(const lp_call *call);
/* Brings the pose up to date with edits. */
lope_status lp_need_pose(lp_call *call);

/* values.c */
extern const char *const lp_axis_words[];
/* Ignores case, and underscores. */
bool lp_same_word(const char *a, const char *b);
lope_status lp_value_read(lp_call *call, const lp_parameter *parameter, const char *text,
                          lp_value *value);
/* What a parameter takes, other than nodes and files; for some types, nothing. */
lope_status lp_value_words(lp_call *call, const lp_parameter *parameter, lp_words *words);
/* A word, or else "x,y,z". */
const char *lp_axis_text(lp_call *call, lope_vec3 axis);
/* Fails with "no <what> '<text>'", and the nearest of the words or else a list of them. */
lope_status lp_refuse_word(lp_call *call, const char *what, const char *text,
                           const lp_words *words);

/* find_node.c */
lope_status lp_node_read(lp_call *call, const char *path, bool whole, int32_t *node);
/* places.c: gives the path to use for a file that a command names. */
lope_status lp_place_file(lp_call *call, const char *text, const lp_parameter *parameter,
                          const char **path);

#define NODE(label)                                                                                \
    {                                                                                              \
        .name = (label), .type = VALUE_NODE                                                        \
    }
#define BRANCH(label)                                                                              \
    {                                                                                              \
        .name = (label), .type = VALUE_BRANCH                                                      \
    }
#define NUMBER(label, usual, units, low, high, ...)                                                \
    {                                                                                              \
        .name = (label), .type = VALUE_NUMBER, .fallback = (usual), .unit = (units),               \
        .least = (low), .most = (high), __VA_ARGS__                                                \
    }
#define LENGTH(label, usual) NUMBER(label, usual, "units", -1e9, 1e9, )
#define OF_TYPE(kind, label, usual, ...)                                                           \
    {                                                                                              \
        .name = (label), .type = VALUE_##kind, .fallback = (usual), __VA_ARGS__                    \
    }

#define RADIANS_PER_DEGREE (LP_TURN / 360)

#endif
