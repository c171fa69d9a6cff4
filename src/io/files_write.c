/* Writing files whole or not at all: each under a temporary name first, and then all renamed. */
#include <errno.h>
#include <string.h>

#include "io/folders.h"
#include "io/scratch.h"

enum {
    TEMPORARY_NAME_TRIES = 1000
};

typedef struct staged_file {
    char target[LP_PATH_SIZE];
    char fresh[LP_PATH_SIZE]; /* The new bytes, until they are renamed; else empty. */
    char old[LP_PATH_SIZE];   /* Where the target was set aside, if it was; else empty. */
    bool is_device, replaced;
} staged_file;

typedef struct writing {
    const lp_output *outputs;
    staged_file *staged;
    int32_t count;
    const char **folders; /* Those that are missing, outermost first. */
    int32_t folder_count, folders_made;
    lope_error *error;
    lope_status status;
} writing;

static void note(writing *all, const char *path, const char *action, lp_cause cause)
{
    if (cause)
        all->status = LP_FAIL(all->error, LOPE_ERROR_FILE, "%s: cannot %s: %s", path, action,
                              strerror(cause));
}

static lp_cause write_and_close(lp_file file, lp_bytes bytes, bool to_disk)
{
    lp_cause cause = lp_system_write(file, bytes.data, bytes.size);
    if (!cause && to_disk)
        cause = lp_system_sync(file);
    const lp_cause closing = lp_system_close(file);
    return cause ? cause : closing;
}

/* `number` keeps the many files of one folder from trying the same names. */
static lp_cause create_beside(const char *path, int32_t number, char name[LP_PATH_SIZE],
                              lp_file *file)
{
    const int folder_length = (int)(lp_path_name(path) - path);
    lp_cause cause = EEXIST;
    for (int32_t attempt = 0; attempt < TEMPORARY_NAME_TRIES && cause == EEXIST; attempt++) {
        const int length =
            snprintf(name, LP_PATH_SIZE, "%.*s.lope-%llu-%d-%d.tmp", folder_length, path,
                     (unsigned long long)lp_system_process_id(), number, attempt);
        cause = length < LP_PATH_SIZE ? lp_system_open(name, LP_OPEN_NEW, file) : ENAMETOOLONG;
    }
    if (cause)
        name[0] = '\0';
    return cause;
}

/* A read-only file stays as it is, and a symbolic link stays a link. */
static lp_cause find_target(const char *path, char target[LP_PATH_SIZE])
{
    if (lp_system_facts(path).kind == LP_FILE_ABSENT)
        return snprintf(target, LP_PATH_SIZE, "%s", path) >= LP_PATH_SIZE ? ENAMETOOLONG : 0;
    const lp_cause cause = lp_system_check_writable(path);
    return cause ? cause : lp_system_real_path(path, target);
}

static lp_cause stage(lp_output output, int32_t number, staged_file *staged)
{
    lp_file file;
    lp_cause cause = find_target(output.path, staged->target);
    if (!cause)
        cause = create_beside(staged->target, number, staged->fresh, &file);
    if (cause)
        return cause;
    lp_system_copy_permissions(staged->target, file);
    return write_and_close(file, output.bytes, true);
}

static lp_cause set_aside(staged_file *staged, int32_t number)
{
    lp_file file;
    lp_cause cause = create_beside(staged->target, number, staged->old, &file);
    if (cause)
        return cause;
    lp_system_close(file);
    cause = lp_system_rename(staged->target, staged->old);
    if (cause) {
        lp_system_remove_file(staged->old);
        staged->old[0] = '\0';
    }
    return cause;
}

/* A later rename may yet fail, as on Windows when another program has that file open. So each
 * file but the last can be put back. */
static lp_cause replace(staged_file *staged, int32_t number, bool is_last)
{
    const bool keep = !is_last && lp_system_facts(staged->target).kind != LP_FILE_ABSENT;
    lp_cause cause = keep ? set_aside(staged, number) : 0;
    if (!cause)
        cause = lp_system_rename(staged->fresh, staged->target);
    staged->replaced = !cause;
    return cause;
}

static void undo(const staged_file *staged)
{
    if (staged->fresh[0] && !staged->replaced)
        lp_system_remove_file(staged->fresh);
    if (staged->old[0])
        lp_system_rename(staged->old, staged->target);
    else if (staged->replaced)
        lp_system_remove_file(staged->target);
}

static void make_folders(writing *all)
{
    while (all->status == LOPE_OK && all->folders_made < all->folder_count) {
        const char *const folder = all->folders[all->folders_made];
        if (!lp_file_is_folder(folder))
            note(all, folder, "make the folder", lp_system_make_folder(folder));
        all->folders_made += all->status == LOPE_OK;
    }
}

static void write_plain_files(void *job)
{
    writing *const all = job;
    make_folders(all);
    for (int32_t i = 0; i < all->count && all->status == LOPE_OK; i++)
        if (!all->staged[i].is_device)
            note(all, all->outputs[i].path, "write", stage(all->outputs[i], i, &all->staged[i]));
    for (int32_t i = 0; i < all->count && all->status == LOPE_OK; i++)
        if (!all->staged[i].is_device)
            note(all, all->outputs[i].path, "write",
                 replace(&all->staged[i], i, i == all->count - 1));
    for (int32_t i = all->count - 1; i >= 0; i--) {
        if (all->status != LOPE_OK)
            undo(&all->staged[i]);
        else if (all->staged[i].old[0])
            lp_system_remove_file(all->staged[i].old);
    }
    while (all->status != LOPE_OK && all->folders_made > 0)
        lp_system_remove_folder(all->folders[--all->folders_made]);
}

static lp_cause write_device(lp_output output)
{
    lp_file file;
    const lp_cause cause = lp_system_open(output.path, LP_OPEN_DEVICE, &file);
    return cause ? cause : write_and_close(file, output.bytes, false);
}

/* A rename would replace a device or pipe itself, and a pipe may wait for ever. So those go first
 * and can be interrupted. For the rest, an interrupt waits until all is renamed or cleared away. */
static lope_status write_all(writing all)
{
    for (int32_t i = 0; i < all.count && all.status == LOPE_OK; i++) {
        all.staged[i].is_device = lp_file_is_special(all.outputs[i].path);
        if (all.staged[i].is_device)
            note(&all, all.outputs[i].path, "write", write_device(all.outputs[i]));
    }
    if (all.status == LOPE_OK)
        lp_system_undisturbed(write_plain_files, &all);
    return all.status;
}

lope_status lp_file_write(const char *path, lp_bytes bytes, lope_error *error)
{
    const lp_output output = {path, bytes};
    staged_file staged = {0};
    return write_all((writing){.outputs = &output, .staged = &staged, .count = 1, .error = error});
}

lope_status lp_file_write_pair(lp_output first, lp_output second, lope_error *error)
{
    const lp_output outputs[] = {first, second};
    staged_file staged[2] = {0};
    return write_all((writing){.outputs = outputs, .staged = staged, .count = 2, .error = error});
}

/* A folder may be listed more than once. */
static void want_folder(writing *all, const char *folder, int32_t *capacity, lp_arena *arena)
{
    if (lp_file_is_folder(folder))
        return;
    const char **const folders =
        lp_arena_grow(arena, all->folders, all->folder_count, capacity, sizeof *folders);
    if (folders) {
        all->folders = folders;
        folders[all->folder_count++] = folder;
    }
}

lope_status lp_folder_write(const char *folder, const lp_output *outputs, int32_t count,
                            lp_arena *arena, lope_error *error)
{
    writing all = {.outputs = outputs, .count = count, .error = error};
    all.staged = LP_NEW(arena, staged_file, count);
    int32_t capacity = 0;
    want_folder(&all, folder, &capacity, arena);
    for (int32_t i = 0; i < count; i++) {
        const char *const path = outputs[i].path;
        for (const char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/')) != NULL;)
            want_folder(&all, lp_arena_format(arena, "%.*s", (int)(slash - path), path), &capacity,
                        arena);
    }
    return arena->failed ? LP_NO_MEMORY(error) : write_all(all);
}
