/* From a name inside a model to one for a file, which every system can hold. */
#ifndef LP_FILE_NAME_H
#define LP_FILE_NAME_H

#include "io/scratch.h"

/* It has no separator, is no device's name on Windows, and is not hidden. "" if memory ran out. */
const char *lp_file_name_make_safe(lp_arena *arena, const char *name);
/* Equal for names that differ only in the case of Latin, Greek or Cyrillic letters, which are one
 * file on Windows and macOS. */
const char *lp_file_name_fold(lp_arena *arena, const char *name);

#endif
