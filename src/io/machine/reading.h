/* What the parts of the reader share. As with any field, the first fault sticks. */
#ifndef LP_MACHINE_READING_H
#define LP_MACHINE_READING_H

#include "io/gltf/field.h"
#include "io/machine/machine.h"
#include "motion/machine/graph.h"

typedef struct lp_machine_reader {
    lp_reader fields;
    lp_arena scratch;
    lope_graph *graph;
    int32_t node;
    int32_t layer; /* The one being read. */
} lp_machine_reader;

/* Adds a def to the graph, unless there has been a fault. A refusal is laid at the field. */
#define LP_ADD(reader, field, kind, def)                                                           \
    do {                                                                                           \
        if (reader_ok(&(reader)->fields))                                                          \
            lp_field_adopt((field),                                                                \
                           lope_graph_add_##kind((reader)->graph, (def), (reader)->fields.error)); \
    } while (0)

/* A fault unless it is an object whose members are all in `keys`, which spaces separate. */
void lp_read_members(lp_field object, const char *keys);
/* Its place in a list that ends in NULL. */
int32_t lp_read_word(lp_field field, const char *const *words, int32_t fallback);
bool lp_read_flag(lp_field field, bool fallback);
float lp_read_at_least_zero(lp_field field, float fallback);
/* True and false are 1 and 0. */
double lp_read_value(lp_field field);

/* Each gives LOPE_NONE or NULL if the field is left out. */
int32_t lp_read_parameter(lp_machine_reader *reader, lp_field field);
int32_t lp_read_layer(lp_machine_reader *reader, lp_field field);
int32_t lp_read_joint(lp_machine_reader *reader, lp_field field);
const lope_clip *lp_read_clip(lp_machine_reader *reader, lp_field field);
/* A name or a path, as seen from a group of the layer being read. Faults are laid at `place`. */
int32_t lp_read_state(lp_machine_reader *reader, lp_field place, const char *text, int32_t group);
lope_amount lp_read_amount(lp_machine_reader *reader, lp_field field, lope_amount fallback);

/* read_motion.c: what the layer being read plays in a state. */
void lp_read_motion(lp_machine_reader *reader, lp_field field, int32_t state);

#endif
