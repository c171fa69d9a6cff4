#include "io/files.h"

#include <errno.h>
#include <string.h>

#include "base/spelling.h"

enum {
    FIRST_PIPE_CAPACITY = 1 << 16,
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
