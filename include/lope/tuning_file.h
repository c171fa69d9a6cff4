/* Tunings as JSON, with angles in degrees. Part of the lope_io library.
 *
 *     {"version": 1, "planted": {"bounce": 1.3}, "run": {"elbow": 80}}
 *
 *     lope_tuning_create(NULL, &tuning, &error);
 *     if (lope_tuning_load_file(tuning, "bouncy.json", &error) != LOPE_OK)
 *         fprintf(stderr, "%s\n", error.message);
 */
#ifndef LOPE_TUNING_FILE_H
#define LOPE_TUNING_FILE_H

#include <lope/tuning.h>

/** Sets the parameters that the file names, and keeps the rest. On failure, nothing changes. */
LOPE_API lope_status lope_tuning_load_file(lope_tuning *tuning, const char *path,
                                           lope_error *error);
LOPE_API lope_status lope_tuning_load_memory(lope_tuning *tuning, const void *text, size_t size,
                                             lope_error *error);
/** Writes every parameter, so that the file means the same if a later release's usual values
 *  differ. On failure, a file already there is untouched. */
LOPE_API lope_status lope_tuning_save(const lope_tuning *tuning, const char *path,
                                      lope_error *error);

#endif
