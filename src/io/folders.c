#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX's own switch. */

#include "io/folders.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/scratch.h"

bool lp_file_is_plain(const char *path, lp_file_facts *facts)
{
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode))
        return false;
    *facts = (lp_file_facts){(uint64_t)about.st_size, about.st_dev, about.st_ino};
    return true;
}

bool lp_file_is_folder(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

const char *lp_folder_resolve(const char *path, lp_arena *arena)
{
    char resolved[PATH_MAX];
    return lp_arena_string(arena, realpath(path, resolved));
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

static lope_status list_one(const char *folder, lp_arena *arena, lp_listing *files,
                            lp_listing *folders, lope_error *error)
{
    DIR *const directory = opendir(folder);
    if (!directory)
        return LP_FAIL(error, LOPE_ERROR_FILE, "%s: cannot read: %s", folder, strerror(errno));
    for (const struct dirent *entry; !arena->failed && (entry = readdir(directory)) != NULL;) {
        if (entry->d_name[0] == '.' || lp_path_has_extension(entry->d_name, "~"))
            continue;
        const char *const path = lp_path_join(arena, folder, entry->d_name);
        struct stat about;
        lp_file_facts facts;
        if (lstat(path, &about) == 0 && S_ISDIR(about.st_mode))
            add(folders, path, arena);
        else if (lp_file_is_plain(path, &facts))
            add(files, path, arena);
    }
    closedir(directory);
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

static lope_status make_folder(const char *path, lp_listing *made, lp_arena *arena,
                               lope_error *error)
{
    if (lp_file_is_folder(path))
        return LOPE_OK;
    add(made, path, arena);
    if (arena->failed)
        return LP_NO_MEMORY(error);
    if (mkdir(path, 0777) == 0)
        return LOPE_OK;
    made->count--;
    return LP_FAIL(error, LOPE_ERROR_FILE, "%s: cannot make the folder: %s", path, strerror(errno));
}

lope_status lp_folder_write(const char *folder, const lp_output *outputs, int32_t count,
                            lp_arena *arena, lope_error *error)
{
    lp_listing made = {NULL, 0, 0};
    lope_status status = make_folder(folder, &made, arena, error);
    for (int32_t i = 0; i < count; i++) {
        const char *const path = outputs[i].path;
        for (const char *slash = path + strlen(folder);
             status == LOPE_OK && (slash = strchr(slash + 1, '/')) != NULL;)
            status = make_folder(lp_arena_format(arena, "%.*s", (int)(slash - path), path), &made,
                                 arena, error);
    }
    if (status == LOPE_OK)
        status = lp_file_write_all(outputs, count, arena, error);
    while (status != LOPE_OK && made.count > 0)
        rmdir(made.paths[--made.count]);
    return status;
}
