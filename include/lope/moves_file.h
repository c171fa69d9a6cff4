/* Gaits and actions as JSON, with angles in degrees. Part of the lope_io library.
 *
 *     {"version": 1, "actions": {"nod": {"curves": {"neck": [[0, 0], [0.5, -40], [1.2, 0]]}}}}
 *
 *     lope_moves_create(NULL, &moves, &error);
 *     if (lope_moves_load_file(moves, "nod.json", &error) != LOPE_OK)
 *         fprintf(stderr, "%s\n", error.message);
 */
#ifndef LOPE_MOVES_FILE_H
#define LOPE_MOVES_FILE_H

#include <lope/moves.h>

/** Adds the file's gaits and actions, in place of any of the same names. On failure, the set holds
 *  what it did before. */
LOPE_API lope_status lope_moves_load_file(lope_moves *moves, const char *path, lope_error *error);
LOPE_API lope_status lope_moves_load_memory(lope_moves *moves, const void *text, size_t size,
                                            lope_error *error);
/** Writes every gait and action, to six figures. On failure, a file already there is untouched. */
LOPE_API lope_status lope_moves_save(const lope_moves *moves, const char *path, lope_error *error);

/** Another name for the same call. */
#define lope_moves_load lope_moves_load_file

#endif
