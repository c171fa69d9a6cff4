/* Keeps the files that input names inside its folder. Links are followed before each test, so that
 * one cannot lead out. */
#ifndef LP_CONFINE_H
#define LP_CONFINE_H

#include "io/files.h"

/* Whether it exists, and is the folder or below it. A folder of "" is the working one. */
bool lp_path_is_within(const char *path, const char *folder);
/* The same for the folder that holds `file`; or, if that is a link, the one that it leads into. */
bool lp_path_is_beside(const char *path, const char *file);
/* Whether a file or folder whose name lope chose can be written there: nothing has the name yet,
 * or something does that is no pipe or device, and no link out of the folder. */
bool lp_path_is_safe_to_write(const char *path, const char *folder);

#endif
