/* With folders.c, every call that lope_io makes to the operating system. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX's own switch. */

#include "io/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_PIPE_CAPACITY = 1 << 16,
    TEMPORARY_NAME_TRIES = 1000,
};

static lope_status fail(const char *path, const char *action, int cause, lope_error *error)
{
    return LP_FAIL(error, LOPE_ERROR_FILE, "%s: cannot %s: %s", path, action, strerror(cause));
}

static lope_status read_all(int file, const char *path, lp_arena *arena, lp_bytes *bytes,
                            lope_error *error)
{
    struct stat about;
    if (fstat(file, &about) != 0)
        return fail(path, "read", errno, error);
    /* One spare byte shows the end of a file without growing. A pipe has no size to go by. */
    int64_t capacity = S_ISREG(about.st_mode) ? about.st_size + 1 : FIRST_PIPE_CAPACITY;
    uint8_t *data = LP_NEW(arena, uint8_t, capacity);
    int64_t size = 0;
    while (data) {
        const ssize_t count = read(file, data + size, (size_t)(capacity - size));
        if (count == 0) {
            *bytes = (lp_bytes){data, (size_t)size};
            return LOPE_OK;
        }
        if (count < 0 && errno != EINTR)
            return fail(path, "read", errno, error);
        size += count > 0 ? count : 0;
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
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return fail(path, "read", errno, error);
    const lope_status status = read_all(file, path, arena, bytes, error);
    close(file);
    return status;
}

lope_status lp_file_read_part(const char *path, uint64_t offset, size_t size, uint8_t *bytes,
                              lope_error *error)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    int cause = file < 0 ? errno : 0;
    for (size_t done = 0; done < size && !cause;) {
        const ssize_t count = pread(file, bytes + done, size - done, (off_t)(offset + done));
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            cause = count == 0 ? EIO : errno;
    }
    if (file >= 0)
        close(file);
    return cause ? fail(path, "read", cause, error) : LOPE_OK;
}

/* These return an errno value, or 0. */

static int write_and_close(int file, lp_bytes bytes, bool to_disk)
{
    int cause = 0;
    for (size_t done = 0; done < bytes.size && !cause;) {
        const ssize_t count = write(file, bytes.data + done, bytes.size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            cause = errno;
    }
    /* EINVAL comes from file systems that cannot sync. */
    if (!cause && to_disk && fsync(file) != 0 && errno != EINVAL)
        cause = errno;
    return close(file) != 0 && !cause ? errno : cause;
}

static int create_beside(const char *path, char temporary[PATH_MAX], int *file)
{
    const int folder_length = (int)(lp_path_name(path) - path);
    for (int32_t attempt = 0; attempt < TEMPORARY_NAME_TRIES; attempt++) {
        if (snprintf(temporary, PATH_MAX, "%.*s.lope-%ld-%d.tmp", folder_length, path,
                     (long)getpid(), attempt) >= PATH_MAX)
            return ENAMETOOLONG;
        *file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (*file >= 0)
            return 0;
        if (errno != EEXIST)
            return errno;
    }
    return EEXIST;
}

typedef struct staged_file {
    char temporary[PATH_MAX]; /* Empty if there is nothing to rename. */
    char target[PATH_MAX];
} staged_file;

static int stage(lp_output output, staged_file *staged)
{
    struct stat old;
    const bool exists = stat(output.path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { /* A rename would replace the device or pipe itself. */
        const int file = open(output.path, O_WRONLY | O_CLOEXEC);
        return file < 0 ? errno : write_and_close(file, output.bytes, false);
    }
    if (snprintf(staged->target, PATH_MAX, "%s", output.path) >= PATH_MAX)
        return ENAMETOOLONG;
    /* A read-only file stays as it is, and a symbolic link stays a link. */
    if (exists && (access(output.path, W_OK) != 0 || !realpath(output.path, staged->target)))
        return errno;
    int file = -1;
    const int cause = create_beside(staged->target, staged->temporary, &file);
    if (cause) {
        staged->temporary[0] = 0;
        return cause;
    }
    if (exists)
        (void)fchmod(file, old.st_mode & 0777); /* Some file systems have no modes. */
    return write_and_close(file, output.bytes, true);
}

/* Gives the mask to restore. */
static sigset_t hold_interrupts(void)
{
    const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGXFSZ};
    sigset_t held, before;
    sigemptyset(&held);
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++)
        sigaddset(&held, interrupts[i]);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    return before;
}

static lope_status write_outputs(const lp_output *outputs, staged_file *staged, int32_t count,
                                 lope_error *error)
{
    lope_status status = LOPE_OK;
    for (int32_t i = 0; i < count && status == LOPE_OK; i++) {
        const int cause = stage(outputs[i], &staged[i]);
        if (cause)
            status = fail(outputs[i].path, "write", cause, error);
    }
    for (int32_t i = 0; i < count; i++) {
        if (!staged[i].temporary[0])
            continue;
        if (status == LOPE_OK && rename(staged[i].temporary, staged[i].target) != 0)
            status = fail(outputs[i].path, "write", errno, error);
        if (status != LOPE_OK)
            unlink(staged[i].temporary);
    }
    return status;
}

/* An interrupt waits for the rename or the clean-up, so it leaves no temporary file behind. */
static lope_status write_undisturbed(const lp_output *outputs, staged_file *staged, int32_t count,
                                     lope_error *error)
{
    /* A pipe may wait for ever, so it has to stay interruptible. */
    for (int32_t i = 0; i < count; i++)
        if (lp_file_is_special(outputs[i].path))
            return write_outputs(outputs, staged, count, error);
    const sigset_t before = hold_interrupts();
    const lope_status status = write_outputs(outputs, staged, count, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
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
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool lp_file_is_special(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && !S_ISREG(about.st_mode);
}

bool lp_path_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

const char *lp_path_name(const char *path)
{
    const char *const slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
