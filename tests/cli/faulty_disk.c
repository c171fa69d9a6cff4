/* Preloaded into the tool by test_failed_writes.py. Of the calls that change the disk, the one that
 * FAULT_AT counts to meets FAULT_SIGNAL, or without that a full disk. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for syscall. */

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool fails(void)
{
    static long calls;
    const char *const at = getenv("FAULT_AT"), *const number = getenv("FAULT_SIGNAL");
    if (!at || ++calls != strtol(at, NULL, 10))
        return false;
    static const char notice[] = "fault\n";
    syscall(SYS_write, STDERR_FILENO, notice, sizeof notice - 1);
    if (number)
        kill(getpid(), (int)strtol(number, NULL, 10)); /* To any thread, as from a terminal. */
    errno = ENOSPC;
    return !number;
}

static bool is_output(int file)
{
    struct stat about;
    return file > STDERR_FILENO && fstat(file, &about) == 0 && S_ISREG(about.st_mode) &&
           (fcntl(file, F_GETFL) & O_ACCMODE) == O_WRONLY;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved. */

/* The fault comes half way. */
ssize_t write(int file, const void *bytes, size_t size)
{
    if (!is_output(file))
        return syscall(SYS_write, file, bytes, size);
    const size_t half = size / 2;
    if (syscall(SYS_write, file, bytes, half) != (long)half || fails())
        return -1;
    const long rest = syscall(SYS_write, file, (const char *)bytes + half, size - half);
    return rest < 0 ? rest : (ssize_t)half + rest;
}

int fsync(int file)
{
    (void)file;
    return fails() ? -1 : 0;
}

int rename(const char *from, const char *to)
{
    return fails() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int mkdir(const char *path, mode_t mode)
{
    return fails() ? -1 : mkdirat(AT_FDCWD, path, mode);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
