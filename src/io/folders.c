#include "io/folders.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "io/scratch.h"

bool lp_file_is_plain(const char *path, lp_file_facts *facts)
{
    *facts = lp_system_facts(path);
    return facts->kind == LP_FILE_PLAIN;
}

bool lp_file_is_folder(const char *path)
{
    return lp_system_facts(path).kind == LP_FILE_FOLDER;
}

const char *lp_folder_resolve(const char *path, lp_arena *arena)
{
    char resolved[LP_PATH_SIZE];
    const lp_cause cause = lp_system_real_path(path, resolved);
    arena->failed |= cause == ENOMEM;
    return cause ? NULL : lp_arena_string(arena, resolved);
}

static void add(lp_listing *listing, const char *path, lp_arena *arena)
{
    const char **const paths =
        lp_arena_grow(arena, listing->paths, listing->count, &listing->capacity, sizeof *paths);
    if (paths) {
        listing->paths = paths;
        paths[listing->count++] = path;
    }
}

typedef struct sorter {
    const char *folder;
    lp_arena *arena;
    lp_listing *files, *folders;
} sorter;

static void sort_entry(void *user, const char *name)
{
    const sorter *const job = user;
    if (job->arena->failed || name[0] == '.' || lp_path_has_extension(name, "~"))
        return;
    const char *const path = lp_path_join(job->arena, job->folder, name);
    if (lp_system_own_facts(path).kind == LP_FILE_FOLDER)
        add(job->folders, path, job->arena);
    else if (lp_system_facts(path).kind == LP_FILE_PLAIN)
        add(job->files, path, job->arena);
}

static lope_status list_one(const char *folder, lp_arena *arena, lp_listing *files,
                            lp_listing *folders, lope_error *error)
{
    const lp_cause cause =
        lp_system_list(folder, sort_entry, &(sorter){folder, arena, files, folders});
    if (cause && cause != ENOMEM)
        return LP_FAIL(error, LOPE_ERROR_FILE, "%s: cannot read: %s", folder, strerror(cause));
    arena->failed |= cause == ENOMEM;
    return arena->failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

lope_status lp_folder_list(const char *folder, bool deep, lp_arena *arena, lp_listing *listing,
                           lope_error *error)
{
    lp_listing folders = {NULL, 0, 0};
    *listing = folders;
    lope_status status = list_one(folder, arena, listing, &folders, error);
    for (int32_t i = 0; deep && i < folders.count; i++) {
        const lope_status below =
            list_one(folders.paths[i], arena, listing, &folders, status == LOPE_OK ? error : NULL);
        status = status == LOPE_OK ? below : status;
    }
    if (listing->count > 0)
        qsort(listing->paths, (size_t)listing->count, sizeof *listing->paths, compare_paths);
    return status;
}
