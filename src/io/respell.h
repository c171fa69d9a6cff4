/* A file's name may change its spelling on the way from one system to another. */
#ifndef LP_RESPELL_H
#define LP_RESPELL_H

#include "base/arena.h"

/* `name`, a path with forward slashes below `folder`, as the disk spells it. A part that is not
 * there may stand for the one entry that differs from it only in ASCII case or in how accents are
 * stored. `folder` is "" or ends in a separator. A failure to allocate sticks in the arena. */
const char *lp_path_respell(lp_arena *arena, const char *folder, const char *name);

#endif
