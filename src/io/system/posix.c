/* NOLINTBEGIN(bugprone-reserved-identifier): the system's own switches. */
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
/* NOLINTEND(bugprone-reserved-identifier) */

#include "io/system/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= LP_PATH_SIZE, "realpath writes up to PATH_MAX bytes");

static lp_cause cause_of(int result)
{
    return result < 0 ? errno : 0;
}

static lp_file_facts facts_of(int result, const struct stat *about)
{
    if (result != 0)
        return (lp_file_facts){0};
    return (lp_file_facts){
        .size = (uint64_t)about->st_size,
        .device = about->st_dev,
        .number = about->st_ino,
        .stamp = (uint64_t)about->st_mtim.tv_sec * 1000000000U + (uint64_t)about->st_mtim.tv_nsec,
        .kind = S_ISREG(about->st_mode)   ? LP_FILE_PLAIN
                : S_ISDIR(about->st_mode) ? LP_FILE_FOLDER
                : S_ISLNK(about->st_mode) ? LP_FILE_LINK
                                          : LP_FILE_DEVICE,
    };
}

lp_file_facts lp_system_facts(const char *path)
{
    struct stat about;
    return facts_of(stat(path, &about), &about);
}

lp_file_facts lp_system_own_facts(const char *path)
{
    struct stat about;
    return facts_of(lstat(path, &about), &about);
}

lp_cause lp_system_real_path(const char *path, char real[LP_PATH_SIZE])
{
    return realpath(path, real) ? 0 : errno;
}

bool lp_system_is_rooted(const char *path)
{
    return path[0] == '/';
}

lp_cause lp_system_check_writable(const char *path)
{
    return cause_of(access(path, W_OK));
}

lp_cause lp_system_rename(const char *from, const char *to)
{
    return cause_of(rename(from, to));
}

void lp_system_remove_file(const char *path)
{
    unlink(path);
}

lp_cause lp_system_make_folder(const char *path)
{
    return cause_of(mkdir(path, 0777));
}

void lp_system_remove_folder(const char *path)
{
    rmdir(path);
}

lp_cause lp_system_list(const char *folder, void (*take)(void *user, const char *name), void *user)
{
    DIR *const directory = opendir(folder);
    if (!directory)
        return errno;
    for (const struct dirent *entry; (entry = readdir(directory)) != NULL;)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            take(user, entry->d_name);
    closedir(directory);
    return 0;
}

lp_cause lp_system_open(const char *path, lp_open_mode mode, lp_file *file)
{
    static const int flags[] = {[LP_OPEN_READ] = O_RDONLY,
                                [LP_OPEN_DEVICE] = O_WRONLY,
                                [LP_OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL};
    file->handle = open(path, flags[mode] | O_CLOEXEC, 0666);
    return cause_of((int)file->handle);
}

lp_file_facts lp_system_open_facts(lp_file file)
{
    struct stat about;
    return facts_of(fstat((int)file.handle, &about), &about);
}

lp_cause lp_system_seek(lp_file file, uint64_t offset)
{
    return lseek((int)file.handle, (off_t)offset, SEEK_SET) < 0 ? errno : 0;
}

lp_cause lp_system_read(lp_file file, void *bytes, size_t size, size_t *count)
{
    ssize_t result;
    do
        result = read((int)file.handle, bytes, size);
    while (result < 0 && errno == EINTR);
    *count = result < 0 ? 0 : (size_t)result;
    return result < 0 ? errno : 0;
}

lp_cause lp_system_write(lp_file file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write((int)file.handle, (const char *)bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

void lp_system_copy_permissions(const char *from, lp_file to)
{
    struct stat about;
    if (stat(from, &about) == 0)
        (void)fchmod((int)to.handle, about.st_mode & 0777);
}

lp_cause lp_system_sync(lp_file file)
{
    const lp_cause cause = cause_of(fsync((int)file.handle));
    return cause == EINVAL ? 0 : cause; /* That file system cannot sync. */
}

lp_cause lp_system_close(lp_file file)
{
    return cause_of(close((int)file.handle));
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double lp_system_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double lp_system_thread_seconds(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

typedef struct errand {
    void (*work)(void *job);
    void *job;
} errand;

static void *run_errand(void *user)
{
    const errand *const own = user;
    own->work(own->job);
    return NULL;
}

void lp_system_run_pair(void (*work)(void *job), void *first, void *second)
{
    errand other = {work, second};
    pthread_t thread;
    const bool started = pthread_create(&thread, NULL, run_errand, &other) == 0;
    work(first);
    if (started)
        pthread_join(thread, NULL);
    else
        work(second);
}

bool lp_system_in_c_locale(void (*work)(void *job), void *job)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    locale_t before = uselocale(plain);
    work(job);
    uselocale(before);
    freelocale(plain);
    return true;
}

static void lower_limit(int resource, uint64_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur) {
        limit.rlim_cur = (rlim_t)most;
        setrlimit(resource, &limit);
    }
}

/* 0 if the system does not say. */
static uint64_t address_space(void)
{
    char text[32] = "";
    const int file = open("/proc/self/statm", O_RDONLY);
    const bool known = file >= 0 && read(file, text, sizeof text - 1) > 0;
    if (file >= 0)
        close(file);
    return known ? strtoull(text, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

/* The host's crash reporter, locale and terminal are not for the copy. */
static void confine_copy(const lp_apart *job, int kept)
{
    const int endings[] = {SIGSEGV, SIGBUS,  SIGFPE,  SIGILL, SIGABRT, SIGTRAP,
                           SIGXCPU, SIGALRM, SIGPIPE, SIGINT, SIGTERM};
    const uint64_t patience = 60; /* By the clock, for one that waits on a lock. */
    sigset_t none;
    sigemptyset(&none);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        signal(endings[i], SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
    alarm((unsigned)(patience * job->seconds));
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, job->seconds);
    const uint64_t used = address_space();
    if (used > 0)
        lower_limit(RLIMIT_AS, used + job->memory);
    uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (stream != kept)
            close(stream);
}

lp_cause lp_system_run_apart(const lp_apart *job)
{
    int ends[2], status = 0;
    if (pipe(ends) != 0)
        return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    const pid_t copy = fork();
    const lp_cause cause = cause_of(copy);
    if (copy == 0) {
        close(ends[0]);
        confine_copy(job, ends[1]);
        job->send(job->user, (lp_file){ends[1]});
        _exit(0);
    }
    close(ends[1]);
    if (cause == 0)
        job->receive(job->user, (lp_file){ends[0]});
    close(ends[0]); /* This ends a copy that has more to write. */
    while (cause == 0 && waitpid(copy, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM)
               ? ETIMEDOUT
               : cause;
}

uint64_t lp_system_process_id(void)
{
    return (uint64_t)getpid();
}

void lp_system_undisturbed(void (*work)(void *job), void *job)
{
    const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ};
    sigset_t held, before;
    sigemptyset(&held);
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++)
        sigaddset(&held, interrupts[i]);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    work(job);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void do_nothing(int number)
{
    (void)number;
}

void lp_system_outlasting_interrupts(void (*work)(void *job), void *job)
{
    struct sigaction before;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = do_nothing}, &before);
    work(job);
    sigaction(SIGINT, &before, NULL);
}

bool lp_system_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

int lp_system_run_program(int argc, char **argv, int (*run)(int argc, char **argv))
{
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    /* It would make popt take every option after FILE for another file. */
    unsetenv("POSIXLY_CORRECT");
    return run(argc, argv);
}
