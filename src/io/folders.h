/* Listing folders, and writing files into one. */
#ifndef LP_FOLDERS_H
#define LP_FOLDERS_H

#include "io/files.h"

bool lp_file_is_plain(const char *path, lp_file_facts *facts);
bool lp_file_is_folder(const char *path);
/* The absolute path, without links; or NULL. */
const char *lp_folder_resolve(const char *path, lp_arena *arena);

typedef struct lp_listing {
    const char **paths; /* Each begins with the folder's. */
    int32_t count, capacity;
} lp_listing;

/* The plain files in a folder, sorted, and if `deep` those below it. As Unity does, it passes over
 * names that begin with a dot or end in a tilde. It does not follow links to folders. */
lope_status lp_folder_list(const char *folder, bool deep, lp_arena *arena, lp_listing *listing,
                           lope_error *error);

/* Makes the folders that the files need, from `folder` down, and writes all of them or none. */
lope_status lp_folder_write(const char *folder, const lp_output *outputs, int32_t count,
                            lp_arena *arena, lope_error *error);

#endif
