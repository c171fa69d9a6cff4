/* What the files that write one controller share. */
#ifndef LP_UNITY_WRITE_CONTROLLER_H
#define LP_UNITY_WRITE_CONTROLLER_H

#include "io/unity/anim/names.h"
#include "io/unity/anim/write.h"

/* One of Unity's transitions. One of the graph's may need several. */
typedef struct lp_arrow {
    const lope_graph_transition_def *def;
    lope_transition_kind kind;
    int32_t from;
    uint32_t variant; /* For each float that must differ, a bit: above, or else below. */
    int64_t id;
    struct lp_arrow *next;
} lp_arrow;

typedef struct lp_controller_writer {
    lp_clip_shelf *shelf;
    lp_unity_export *export;
    const lope_graph *graph;
    const char *name;
    int32_t root;
    int32_t state_count, motion_count;
    lp_yaml yaml;
    int64_t *state_ids;
    lp_unity_reference *motions; /* A clip's file, a tree in this one, or null. */
    lp_arrow *arrows;
    lp_name_list lost;
} lp_controller_writer;

/* A fileID from the controller's name and the numbers that tell the object from its like. */
int64_t lp_controller_id(lp_controller_writer *writer, const char *kind, int32_t a, int32_t b);

void lp_arrows_plan(lp_controller_writer *writer);
/* A list of references to those of one owner. */
void lp_arrows_list(lp_controller_writer *writer, const char *key, lope_transition_kind kind,
                    int32_t layer, int32_t from);
void lp_arrows_write(lp_controller_writer *writer);
/* The plain state in which a group, or with LOPE_NONE the layer, begins if no entry holds. */
int32_t lp_default_state(const lp_controller_writer *writer, int32_t layer, int32_t group);

/* Fills in `motions`, adding the clips' files. */
void lp_motions_plan(lp_controller_writer *writer);
void lp_motions_write_trees(lp_controller_writer *writer);
/* A motion's own offset, without that which its clip's file holds. */
float lp_motion_offset(const lp_controller_writer *writer, const lope_graph_motion_def *motion);
/* Unity weighs a direct tree's children only by parameters, so other weights are given one. */
bool lp_motion_needs_parameter(const lp_controller_writer *writer, int32_t motion, char name[32],
                               float *value);
/* What an amount comes to at the start. */
float lp_amount_at_start(const lope_graph *graph, lope_amount amount);
const char *lp_parameter_name(const lope_graph *graph, int32_t parameter);

#endif
