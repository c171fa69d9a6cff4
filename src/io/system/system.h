/* Every call that lope_io, lope_script and the tool make to the operating system. posix.c and
 * windows.c each define all of it.
 *
 * Paths are UTF-8. A function that returns lp_cause gives 0, or an errno value. */
#ifndef LP_SYSTEM_H
#define LP_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
#define LP_PATH_SEPARATORS "/\\"
#else
#define LP_PATH_SEPARATORS "/"
#endif

enum {
    LP_PATH_SIZE = 4096
};

typedef int lp_cause;

/* Files by name. */

typedef enum lp_file_kind {
    LP_FILE_ABSENT,
    LP_FILE_PLAIN,
    LP_FILE_FOLDER,
    LP_FILE_LINK,
    LP_FILE_DEVICE, /* Or a pipe. */
} lp_file_kind;

typedef struct lp_file_facts {
    uint64_t size;
    uint64_t device, number; /* Together they tell a file from every other. */
    uint64_t stamp;          /* Changes when the file is written. */
    lp_file_kind kind;
} lp_file_facts;

/* Of what a link leads to. All zero for a file that is not there. */
lp_file_facts lp_system_facts(const char *path);
/* Of a link itself. */
lp_file_facts lp_system_own_facts(const char *path);
/* Absolute, without links, and with forward slashes. */
lp_cause lp_system_real_path(const char *path, char real[LP_PATH_SIZE]);
/* Whether it would mean the same from another working folder, or names a drive. */
bool lp_system_is_rooted(const char *path);
lp_cause lp_system_check_writable(const char *path);
/* Replaces `to` in one step. */
lp_cause lp_system_rename(const char *from, const char *to);
void lp_system_remove_file(const char *path);

lp_cause lp_system_make_folder(const char *path);
/* Only if it is empty. */
void lp_system_remove_folder(const char *path);
/* Gives each name but "." and "..", in no order. */
lp_cause lp_system_list(const char *folder, void (*take)(void *user, const char *name), void *user);

/* Open files. */

typedef struct lp_file {
    intptr_t handle;
} lp_file;

typedef enum lp_open_mode {
    LP_OPEN_READ,
    LP_OPEN_DEVICE, /* For writing to what is there. */
    LP_OPEN_NEW,    /* For writing; EEXIST if the name is taken. */
} lp_open_mode;

lp_cause lp_system_open(const char *path, lp_open_mode mode, lp_file *file);
lp_file_facts lp_system_open_facts(lp_file file);
lp_cause lp_system_seek(lp_file file, uint64_t offset);
/* It may read less than `size`, and reads nothing only at the end. */
lp_cause lp_system_read(lp_file file, void *bytes, size_t size, size_t *count);
lp_cause lp_system_write(lp_file file, const void *bytes, size_t size);
/* Where the file system has them. */
void lp_system_copy_permissions(const char *from, lp_file to);
/* Returns once what was written would outlast a power cut. */
lp_cause lp_system_sync(lp_file file);
lp_cause lp_system_close(lp_file file);

/* Time and threads. */

/* From some moment in the past. It never goes back. */
double lp_system_seconds(void);
/* What this thread has had of a CPU, where the system measures that finely; else as above. */
double lp_system_thread_seconds(void);
/* Does both: at once if a second thread can be had. */
void lp_system_run_pair(void (*work)(void *job), void *first, void *second);
/* During `work`, this thread alone has the "C" locale. False, with nothing done, if memory ran out.
 */
bool lp_system_in_c_locale(void (*work)(void *job), void *job);

/* The process. */

/* Work that may crash, hang or take all memory. `send` runs in a copy of the process, which then
 * ends, and `receive` reads here what it wrote, or as much as it got to write. */
typedef struct lp_apart {
    void (*send)(void *user, lp_file pipe);
    void (*receive)(void *user, lp_file pipe);
    void *user;
    uint64_t memory;  /* Bytes that the copy may add, where the system tells what it has. */
    uint64_t seconds; /* Of processor time. */
} lp_apart;

/* ETIMEDOUT if its time ran out, and ENOSYS where a process cannot be copied. */
lp_cause lp_system_run_apart(const lp_apart *job);

uint64_t lp_system_process_id(void);
/* Ctrl-C, or a request to end, waits until `work` has returned. */
void lp_system_undisturbed(void (*work)(void *job), void *job);
/* During `work`, Ctrl-C does no more than make a read from the terminal fail with EINTR. */
void lp_system_outlasting_interrupts(void (*work)(void *job), void *job);
bool lp_system_is_terminal(FILE *stream);
/* For a program's main alone, since it sets up the whole process: `run` gets UTF-8 arguments and
 * streams, and a write that fails gives an error rather than a signal. */
int lp_system_run_program(int argc, char **argv, int (*run)(int argc, char **argv));

#endif
