/* The constraints of Unity's Animation Rigging package, to and from ours. */
#ifndef LP_UNITY_RIGGING_H
#define LP_UNITY_RIGGING_H

#include "io/unity/export.h"

void lp_unity_import_rigging(lp_unity_import *import);

/* `animated` says which parts have an Animator. A constraint belongs to the nearest above it, and
 * if there is none, this marks the root as needing one. */
void lp_unity_animate_rigs(const lp_unity_export *export, bool *animated);
/* Writes the constraints that belong to one of them. */
void lp_unity_export_rigging(lp_unity_export *export, const bool *animated, int32_t owner);

#endif
