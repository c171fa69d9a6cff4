/* VRM avatars (0.x and 1.0) and VRM animations are glTF with an extension that names their bones.
 */
#ifndef LP_VRM_H
#define LP_VRM_H

#include "io/rigging.h"

bool lp_vrm_is_avatar(const lope_asset *asset);
/* Adds the humanoid's roles to a map, but for the roles and nodes that it has settled already.
 * False if that adds nothing. */
bool lp_vrm_add_roles(const lope_asset *asset, lp_rig_map *map);

#endif
