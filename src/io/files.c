#include "io/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/spelling.h"

enum {
    FIRST_PIPE_CAPACITY = 1 << 16,
    TEMPORARY_NAME_TRIES = 1000,
};

static lope_status fail(const char *path, const char *action, lp_cause cause, lope_error *error)
{
    return LP_FAIL(error, LOPE_ERROR_FILE, "%s: cannot %s: %s", path, action, strerror(cause));
}

static lope_status read_all(lp_file file, const char *path, lp_arena *arena, lp_bytes *bytes,
                            lope_error *error)
{
    const lp_file_facts facts = lp_system_open_facts(file);
    /* One spare byte shows the end of a file without growing. A pipe has no size to go by. */
    int64_t capacity = facts.kind == LP_FILE_PLAIN ? (int64_t)facts.size + 1 : FIRST_PIPE_CAPACITY;
    uint8_t *data = LP_NEW(arena, uint8_t, capacity);
    int64_t size = 0;
    while (data) {
        size_t count;
        const lp_cause cause = lp_system_read(file, data + size, (size_t)(capacity - size), &count);
        if (cause)
            return fail(path, "read", cause, error);
        if (count == 0) {
            *bytes = (lp_bytes){data, (size_t)size};
            return LOPE_OK;
        }
        size += (int64_t)count;
        if (size == capacity) {
            capacity *= 2;
            uint8_t *const larger = LP_NEW(arena, uint8_t, capacity);
            data = larger ? memcpy(larger, data, (size_t)size) : NULL;
        }
    }
    return LP_FAIL(error, LOPE_ERROR_MEMORY, "%s: out of memory, or over the memory limit", path);
}

lope_status lp_file_read(const char *path, lp_arena *arena, lp_bytes *bytes, lope_error *error)
{
    lp_file file;
    const lp_cause cause = lp_system_open(path, LP_OPEN_READ, &file);
    if (cause)
        return fail(path, "read", cause, error);
    const lope_status status = read_all(file, path, arena, bytes, error);
    lp_system_close(file);
    return status;
}

lope_status lp_file_read_part(const char *path, uint64_t offset, size_t size, uint8_t *bytes,
                              lope_error *error)
{
    lp_file file;
    lp_cause cause = lp_system_open(path, LP_OPEN_READ, &file);
    if (cause)
        return fail(path, "read", cause, error);
    cause = lp_system_seek(file, offset);
    for (size_t done = 0, count; done < size && !cause; done += count) {
        cause = lp_system_read(file, bytes + done, size - done, &count);
        if (!cause && count == 0)
            cause = EIO;
    }
    lp_system_close(file);
    return cause ? fail(path, "read", cause, error) : LOPE_OK;
}

static lp_cause write_and_close(lp_file file, lp_bytes bytes, bool to_disk)
{
    lp_cause cause = lp_system_write(file, bytes.data, bytes.size);
    if (!cause && to_disk)
        cause = lp_system_sync(file);
    const lp_cause closing = lp_system_close(file);
    return cause ? cause : closing;
}

static lp_cause create_beside(const char *path, char temporary[LP_PATH_SIZE], lp_file *file)
{
    const int folder_length = (int)(lp_path_name(path) - path);
    lp_cause cause = EEXIST;
    for (int32_t attempt = 0; attempt < TEMPORARY_NAME_TRIES && cause == EEXIST; attempt++) {
        if (snprintf(temporary, LP_PATH_SIZE, "%.*s.lope-%llu-%d.tmp", folder_length, path,
                     (unsigned long long)lp_system_process_id(), attempt) >= LP_PATH_SIZE)
            return ENAMETOOLONG;
        cause = lp_system_open(temporary, LP_OPEN_NEW, file);
    }
    return cause;
}

typedef struct staged_file {
    char temporary[LP_PATH_SIZE]; /* Empty if there is nothing to rename. */
    char target[LP_PATH_SIZE];
} staged_file;

/* A read-only file stays as it is, and a symbolic link stays a link. */
static lp_cause find_target(const char *path, char target[LP_PATH_SIZE])
{
    if (lp_system_facts(path).kind == LP_FILE_ABSENT)
        return snprintf(target, LP_PATH_SIZE, "%s", path) >= LP_PATH_SIZE ? ENAMETOOLONG : 0;
    const lp_cause cause = lp_system_check_writable(path);
    return cause ? cause : lp_system_real_path(path, target);
}

static lp_cause stage(lp_output output, staged_file *staged)
{
    lp_file file;
    lp_cause cause;
    if (lp_file_is_special(output.path)) { /* A rename would replace the device or pipe itself. */
        cause = lp_system_open(output.path, LP_OPEN_DEVICE, &file);
        return cause ? cause : write_and_close(file, output.bytes, false);
    }
    cause = find_target(output.path, staged->target);
    if (!cause)
        cause = create_beside(staged->target, staged->temporary, &file);
    if (cause) {
        staged->temporary[0] = 0;
        return cause;
    }
    lp_system_copy_permissions(staged->target, file);
    return write_and_close(file, output.bytes, true);
}

typedef struct writing {
    const lp_output *outputs;
    staged_file *staged;
    int32_t count;
    lope_error *error;
    lope_status status;
} writing;

static void write_outputs(void *job)
{
    writing *const all = job;
    for (int32_t i = 0; i < all->count && all->status == LOPE_OK; i++) {
        const lp_cause cause = stage(all->outputs[i], &all->staged[i]);
        if (cause)
            all->status = fail(all->outputs[i].path, "write", cause, all->error);
    }
    for (int32_t i = 0; i < all->count; i++) {
        const staged_file *const staged = &all->staged[i];
        if (!staged->temporary[0])
            continue;
        const lp_cause cause =
            all->status == LOPE_OK ? lp_system_rename(staged->temporary, staged->target) : 0;
        if (cause)
            all->status = fail(all->outputs[i].path, "write", cause, all->error);
        if (all->status != LOPE_OK)
            lp_system_remove_file(staged->temporary);
    }
}

/* An interrupt waits for the rename or the clean-up, so it leaves no temporary file behind. */
static lope_status write_undisturbed(const lp_output *outputs, staged_file *staged, int32_t count,
                                     lope_error *error)
{
    writing all = {outputs, staged, count, error, LOPE_OK};
    /* A pipe may wait for ever, so it has to stay interruptible. */
    bool special = false;
    for (int32_t i = 0; i < count; i++)
        special = special || lp_file_is_special(outputs[i].path);
    if (special)
        write_outputs(&all);
    else
        lp_system_undisturbed(write_outputs, &all);
    return all.status;
}

lope_status lp_file_write(const char *path, lp_bytes bytes, lope_error *error)
{
    return write_undisturbed(&(lp_output){path, bytes}, &(staged_file){"", ""}, 1, error);
}

lope_status lp_file_write_pair(lp_output first, lp_output second, lope_error *error)
{
    return write_undisturbed((lp_output[]){first, second}, (staged_file[2]){{"", ""}}, 2, error);
}

lope_status lp_file_write_all(const lp_output *outputs, int32_t count, lp_arena *arena,
                              lope_error *error)
{
    staged_file *const staged = LP_NEW(arena, staged_file, count);
    return staged ? write_undisturbed(outputs, staged, count, error) : LP_NO_MEMORY(error);
}

bool lp_file_same(const char *a, const char *b)
{
    const lp_file_facts first = lp_system_facts(a), second = lp_system_facts(b);
    return first.kind != LP_FILE_ABSENT && first.kind == second.kind &&
           first.device == second.device && first.number == second.number;
}

bool lp_file_is_special(const char *path)
{
    const lp_file_kind kind = lp_system_facts(path).kind;
    return kind != LP_FILE_ABSENT && kind != LP_FILE_PLAIN;
}

bool lp_path_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && lp_same_letters(path + length - tail, extension, SIZE_MAX);
}

const char *lp_path_name(const char *path)
{
    for (const char *slash; (slash = strpbrk(path, LP_PATH_SEPARATORS)) != NULL;)
        path = slash + 1;
    return path;
}
