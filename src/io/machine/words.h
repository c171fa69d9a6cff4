/* The words of a machine's JSON. Each list is indexed by its enum, and ends in NULL. */
#ifndef LP_MACHINE_WORDS_H
#define LP_MACHINE_WORDS_H

#include <lope/graph.h>

extern const char *const lp_comparison_words[];
extern const char *const lp_interruption_words[];
/* From LOPE_MOTION_1D, and from LOPE_MOTION_BIPED. */
extern const char *const lp_tree_words[];
extern const char *const lp_gait_words[];

/* The joint at that path below `node`, or else the only one there with the path's last name.
 * LOPE_NONE if there is neither. */
int32_t lp_machine_joint(const lope_skeleton *skeleton, int32_t node, const char *path);

#endif
