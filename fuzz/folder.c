/* The temporary folder, and the fence around it. */
#include <ctype.h>
#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fuzz.h"

enum {
    LONGEST_NAME = 60,
    MOST_FILES = 32
};

bool fuzz_is_fenced;
/* Unity's importer looks for a project above its input, so the folder is inside an empty one. */
static char outer[PATH_MAX], folder[PATH_MAX + 8];

static int remove_below(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about;
    (void)kind;
    return place->level > 0 ? remove(path) : 0;
}

void fuzz_empty_folder(void)
{
    PROMISE(nftw(folder, remove_below, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

static void remove_folder(void)
{
    fuzz_is_fenced = false;
    fuzz_empty_folder();
    rmdir(folder);
    rmdir(outer);
}

const char *fuzz_folder(void)
{
    if (*folder)
        return folder;
    const char *const parent = getenv("TMPDIR");
    char made[PATH_MAX];
    snprintf(made, sizeof made, "%s/lope-fuzz-XXXXXX", parent ? parent : "/tmp");
    PROMISE(mkdtemp(made) && realpath(made, outer));
    snprintf(folder, sizeof folder, "%s/work", outer);
    PROMISE(mkdir(folder, 0700) == 0);
    atexit(remove_folder);
    return folder;
}

const char *fuzz_path(const char *name)
{
    static char path[sizeof folder + LONGEST_NAME + 2];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

void fuzz_put(const char *name, lp_bytes bytes)
{
    FILE *const file = fopen(fuzz_path(name), "wb");
    PROMISE(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
}

/* The first line is the name. */
static void put_named(const uint8_t *at, const uint8_t *end)
{
    char name[LONGEST_NAME + 1] = "_";
    for (size_t length = 0; at < end && *at++ != '\n' && length < LONGEST_NAME; length++)
        name[length] = (char)(isalnum(at[-1]) || (length && strchr(".-", at[-1])) ? at[-1] : '_');
    fuzz_put(name, (lp_bytes){at, (size_t)(end - at)});
}

bool fuzz_put_files(lp_bytes input)
{
    const size_t mark_size = strlen(FUZZ_FILE_MARK);
    if (input.size < mark_size || memcmp(input.data, FUZZ_FILE_MARK, mark_size) != 0)
        return false;
    const uint8_t *at = input.data, *const end = at + input.size;
    for (int32_t count = 0; at && count < MOST_FILES; count++) {
        const uint8_t *const start = at + mark_size;
        at = memmem(start, (size_t)(end - start), FUZZ_FILE_MARK, mark_size);
        put_named(start, at ? at : end);
    }
    return true;
}

/* No link can be made in the folder, so a path's own words tell where it leads. */
static const char *fenced(const char *path)
{
    if (!fuzz_is_fenced)
        return path;
    const size_t length = strlen(outer);
    bool inside = strncmp(path, outer, length) == 0 && (path[length] == '/' || !path[length]);
    for (const char *at = path; (at = strstr(at, "/..")); at++)
        inside = inside && at[3] != '/' && at[3];
    if (!inside)
        fuzz_broken(path, "a path leads out of the folder", 0);
    return path;
}

/* The linker sends these calls here; fuzz.cmake lists them. */
/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses) */
#define FENCE(type, name, parameters, ...)                                                         \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        return __real_##name(__VA_ARGS__);                                                         \
    }

FENCE(int, open, (const char *path, int flags, mode_t mode), fenced(path), flags, mode)
FENCE(int, open64, (const char *path, int flags, mode_t mode), fenced(path), flags, mode)
FENCE(DIR *, opendir, (const char *path), fenced(path))
FENCE(int, mkdir, (const char *path, mode_t mode), fenced(path), mode)
FENCE(int, rmdir, (const char *path), fenced(path))
FENCE(int, unlink, (const char *path), fenced(path))
FENCE(int, rename, (const char *from, const char *to), fenced(from), fenced(to))
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */
