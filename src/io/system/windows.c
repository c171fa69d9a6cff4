#include "io/system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shellapi.h>

enum {
    SHORT_PATH_LENGTH = MAX_PATH - 12, /* The most that a new folder may have. */
    MOST_TRANSFER = 1 << 30,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    RENAME_TRIES = 10,
    RENAME_PAUSE_MS = 50,
};

/* What lifts the limit on a path's length, for a drive and for a server. */
static const wchar_t long_drive[] = L"\\\\?\\", long_server[] = L"\\\\?\\UNC\\";
#define LENGTH(text) (sizeof(text) / sizeof *(text)-1)

static lp_cause last_cause(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
        return EINVAL;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

static lp_cause cause_of(bool succeeded)
{
    return succeeded ? 0 : last_cause();
}

/* These helpers fail as Windows does, leaving the cause to GetLastError. */

static bool refuse(DWORD fault)
{
    SetLastError(fault);
    return false;
}

static bool widen(const char *path, wchar_t wide[LP_PATH_SIZE])
{
    wchar_t typed[LP_PATH_SIZE], full[LP_PATH_SIZE - LENGTH(long_server)];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, typed, LP_PATH_SIZE))
        return false;
    const DWORD length = GetFullPathNameW(typed, LENGTH(full), full, NULL);
    if (length == 0 || length >= LENGTH(full))
        return refuse(length ? ERROR_FILENAME_EXCED_RANGE : ERROR_PATH_NOT_FOUND);
    const bool plain = length < SHORT_PATH_LENGTH || full[2] == L'?' || full[2] == L'.';
    const bool remote = !plain && full[0] == L'\\';
    const wchar_t *const prefix = plain ? L"" : remote ? long_server : long_drive;
    const wchar_t *const rest = remote ? full + 2 : full;
    wmemcpy(wide, prefix, wcslen(prefix));
    wmemcpy(wide + wcslen(prefix), rest, wcslen(rest) + 1);
    return true;
}

static bool narrow(const wchar_t *wide, char text[LP_PATH_SIZE])
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, LP_PATH_SIZE, NULL, NULL) > 0;
}

static HANDLE open_path(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    wchar_t wide[LP_PATH_SIZE];
    return widen(path, wide) ? CreateFileW(wide, access, SHARE_ALL, NULL, disposition, flags, NULL)
                             : INVALID_HANDLE_VALUE;
}

static HANDLE handle_of(lp_file file)
{
    return (HANDLE)file.handle; /* NOLINT(performance-no-int-to-ptr): it was one. */
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32U | low;
}

/* A symbolic link or a junction, but not a file that a cloud drive keeps. */
static bool is_link(HANDLE handle)
{
    FILE_ATTRIBUTE_TAG_INFO tag;
    return GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
           (tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

static lp_file_facts facts_of(HANDLE handle)
{
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &about))
        return (lp_file_facts){.kind = LP_FILE_DEVICE};
    return (lp_file_facts){
        .size = joined(about.nFileSizeHigh, about.nFileSizeLow),
        .device = about.dwVolumeSerialNumber,
        .number = joined(about.nFileIndexHigh, about.nFileIndexLow),
        .stamp = joined(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime),
        .kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? LP_FILE_FOLDER : LP_FILE_PLAIN,
    };
}

/* Such as CON or a pipe, which merely opening may disturb. */
static bool names_device(const char *path)
{
    wchar_t wide[LP_PATH_SIZE];
    return widen(path, wide) && wcsncmp(wide, L"\\\\.\\", 4) == 0;
}

static lp_file_facts facts_at(const char *path, DWORD flags)
{
    if (names_device(path))
        return (lp_file_facts){.kind = LP_FILE_DEVICE};
    HANDLE handle = open_path(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
    if (handle == INVALID_HANDLE_VALUE)
        return (lp_file_facts){0};
    lp_file_facts facts = facts_of(handle);
    if (flags && is_link(handle))
        facts.kind = LP_FILE_LINK;
    CloseHandle(handle);
    return facts;
}

lp_file_facts lp_system_facts(const char *path)
{
    return facts_at(path, 0);
}

lp_file_facts lp_system_own_facts(const char *path)
{
    return facts_at(path, FILE_FLAG_OPEN_REPARSE_POINT);
}

static wchar_t *without_prefix(wchar_t *path)
{
    if (wcsncmp(path, long_server, LENGTH(long_server)) == 0) {
        path += LENGTH(long_server) - 2;
        path[0] = L'\\';
        return path;
    }
    return wcsncmp(path, long_drive, LENGTH(long_drive)) == 0 ? path + LENGTH(long_drive) : path;
}

lp_cause lp_system_real_path(const char *path, char real[LP_PATH_SIZE])
{
    HANDLE handle = open_path(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (handle == INVALID_HANDLE_VALUE)
        return last_cause();
    wchar_t wide[LP_PATH_SIZE];
    const DWORD length = GetFinalPathNameByHandleW(handle, wide, LP_PATH_SIZE, 0);
    CloseHandle(handle);
    if (length >= LP_PATH_SIZE)
        return ENAMETOOLONG;
    /* Some drivers, as of RAM disks, cannot tell. */
    if ((length == 0 && !widen(path, wide)) || !narrow(without_prefix(wide), real))
        return last_cause();
    for (char *at = real; (at = strchr(at, '\\')) != NULL;)
        *at = '/';
    return 0;
}

bool lp_system_is_rooted(const char *path)
{
    return strspn(path, LP_PATH_SEPARATORS) > 0 || strchr(path, ':');
}

lp_cause lp_system_check_writable(const char *path)
{
    HANDLE handle = open_path(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    return cause_of(handle != INVALID_HANDLE_VALUE && CloseHandle(handle));
}

lp_cause lp_system_rename(const char *from, const char *to)
{
    wchar_t wide_from[LP_PATH_SIZE], wide_to[LP_PATH_SIZE];
    if (!widen(from, wide_from) || !widen(to, wide_to))
        return last_cause();
    /* Virus scanners and indexers hold a new file for a moment. */
    for (int32_t tries = 1;; tries++) {
        const lp_cause cause = cause_of(
            MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
        if ((cause != EACCES && cause != EBUSY) || tries == RENAME_TRIES)
            return cause;
        Sleep(RENAME_PAUSE_MS);
    }
}

void lp_system_remove_file(const char *path)
{
    wchar_t wide[LP_PATH_SIZE];
    if (widen(path, wide))
        DeleteFileW(wide);
}

lp_cause lp_system_make_folder(const char *path)
{
    wchar_t wide[LP_PATH_SIZE];
    return cause_of(widen(path, wide) && CreateDirectoryW(wide, NULL));
}

void lp_system_remove_folder(const char *path)
{
    wchar_t wide[LP_PATH_SIZE];
    if (widen(path, wide))
        RemoveDirectoryW(wide);
}

lp_cause lp_system_list(const char *folder, void (*take)(void *user, const char *name), void *user)
{
    char text[LP_PATH_SIZE];
    wchar_t pattern[LP_PATH_SIZE];
    if (snprintf(text, sizeof text, "%s/*", folder) >= LP_PATH_SIZE)
        return ENAMETOOLONG;
    WIN32_FIND_DATAW entry;
    HANDLE search = widen(text, pattern) ? FindFirstFileW(pattern, &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) /* An empty drive has not even a "." */
        return cause_of(GetLastError() == ERROR_FILE_NOT_FOUND);
    do {
        if (narrow(entry.cFileName, text) && strcmp(text, ".") != 0 && strcmp(text, "..") != 0)
            take(user, text);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return 0;
}

lp_cause lp_system_open(const char *path, lp_open_mode mode, lp_file *file)
{
    HANDLE handle = open_path(path, mode == LP_OPEN_READ ? GENERIC_READ : GENERIC_WRITE,
                              mode == LP_OPEN_NEW ? CREATE_NEW : OPEN_EXISTING, 0);
    file->handle = (intptr_t)handle;
    const lp_cause cause = cause_of(handle != INVALID_HANDLE_VALUE);
    return cause && mode != LP_OPEN_NEW && lp_system_facts(path).kind == LP_FILE_FOLDER ? EISDIR
                                                                                        : cause;
}

lp_file_facts lp_system_open_facts(lp_file file)
{
    return facts_of(handle_of(file));
}

lp_cause lp_system_seek(lp_file file, uint64_t offset)
{
    const LARGE_INTEGER distance = {.QuadPart = (LONGLONG)offset};
    return cause_of(SetFilePointerEx(handle_of(file), distance, NULL, FILE_BEGIN));
}

static DWORD portion(size_t size)
{
    return size < MOST_TRANSFER ? (DWORD)size : MOST_TRANSFER;
}

lp_cause lp_system_read(lp_file file, void *bytes, size_t size, size_t *count)
{
    DWORD done = 0;
    const lp_cause cause = cause_of(ReadFile(handle_of(file), bytes, portion(size), &done, NULL));
    *count = done;
    return cause == EPIPE ? 0 : cause; /* That is how a pipe ends. */
}

lp_cause lp_system_write(lp_file file, const void *bytes, size_t size)
{
    DWORD count;
    for (size_t done = 0; done < size; done += count)
        if (!WriteFile(handle_of(file), (const char *)bytes + done, portion(size - done), &count,
                       NULL))
            return last_cause();
    return 0;
}

/* A new file inherits its folder's. */
void lp_system_copy_permissions(const char *from, lp_file to)
{
    (void)from;
    (void)to;
}

lp_cause lp_system_sync(lp_file file)
{
    return cause_of(FlushFileBuffers(handle_of(file)) || GetLastError() == ERROR_INVALID_FUNCTION);
}

lp_cause lp_system_close(lp_file file)
{
    return cause_of(CloseHandle(handle_of(file)));
}

double lp_system_seconds(void)
{
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

/* GetThreadTimes moves only 64 times a second. */
double lp_system_thread_seconds(void)
{
    return lp_system_seconds();
}

typedef struct errand {
    void (*work)(void *job);
    void *job;
} errand;

static DWORD WINAPI run_errand(void *user)
{
    const errand *const own = user;
    own->work(own->job);
    return 0;
}

void lp_system_run_pair(void (*work)(void *job), void *first, void *second)
{
    errand other = {work, second};
    HANDLE thread = CreateThread(NULL, 0, run_errand, &other, 0, NULL);
    work(first);
    if (!thread) {
        work(second);
        return;
    }
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

/* The old msvcrt.dll has no locale for each thread, so there the whole process has "C" meanwhile.
 */
bool lp_system_in_c_locale(void (*work)(void *job), void *job)
{
    const int scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    char *const before = _strdup(setlocale(LC_ALL, NULL));
    const bool saved = before != NULL, differs = saved && strcmp(before, "C") != 0;
    if (differs)
        setlocale(LC_ALL, "C");
    if (saved)
        work(job);
    if (differs)
        setlocale(LC_ALL, before);
    free(before);
    if (scope > 0)
        _configthreadlocale(scope);
    return saved;
}

lp_cause lp_system_run_apart(const lp_apart *job)
{
    (void)job;
    return ENOSYS;
}

uint64_t lp_system_process_id(void)
{
    return GetCurrentProcessId();
}

/* Ctrl-C comes on a thread of its own, which takes this before it ends the process. */
static SRWLOCK ending = SRWLOCK_INIT;

static BOOL WINAPI end_when_undisturbed(DWORD event)
{
    (void)event;
    AcquireSRWLockExclusive(&ending);
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

void lp_system_undisturbed(void (*work)(void *job), void *job)
{
    AcquireSRWLockShared(&ending);
    work(job);
    ReleaseSRWLockShared(&ending);
}

static BOOL WINAPI outlast(DWORD event)
{
    return event == CTRL_C_EVENT;
}

void lp_system_outlasting_interrupts(void (*work)(void *job), void *job)
{
    SetConsoleCtrlHandler(outlast, TRUE);
    work(job);
    SetConsoleCtrlHandler(outlast, FALSE);
}

static HANDLE handle_under(FILE *stream)
{
    return handle_of((lp_file){_get_osfhandle(_fileno(stream))});
}

/* _isatty would take NUL for one. */
bool lp_system_is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(handle_under(stream), &mode);
}

/* The pointers, and then their texts, in one block; or NULL. */
static char **narrow_all(wchar_t *const *words, int count)
{
    size_t size = 0;
    for (int i = 0; i < count; i++)
        size += 3 * wcslen(words[i]) + 1;
    char **const texts = calloc(1, ((size_t)count + 1) * sizeof *texts + size);
    if (!texts)
        return NULL;
    char *at = (char *)(texts + count + 1);
    const char *const end = at + size;
    for (int i = 0; i < count; i++) {
        texts[i] = at;
        at += WideCharToMultiByte(CP_UTF8, 0, words[i], -1, at, (int)(end - at), NULL, NULL);
    }
    return texts;
}

/* The terminal outlives the program, so it gets its settings back. */
static int run_in_utf8(int argc, char **argv, int (*run)(int argc, char **argv))
{
    const UINT input_page = GetConsoleCP(), output_page = GetConsoleOutputCP();
    DWORD mode;
    const bool shown = GetConsoleMode(handle_under(stderr), &mode);
    if (shown)
        SetConsoleMode(handle_under(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    const int status = run(argc, argv);
    fflush(NULL);
    SetConsoleCP(input_page);
    SetConsoleOutputCP(output_page);
    if (shown)
        SetConsoleMode(handle_under(stderr), mode);
    return status;
}

int lp_system_run_program(int argc, char **argv, int (*run)(int argc, char **argv))
{
    (void)argv; /* It is in the system's code page, which may lack letters. */
    wchar_t **const words = CommandLineToArgvW(GetCommandLineW(), &argc);
    char **const texts = words ? narrow_all(words, argc) : NULL;
    LocalFree(words);
    if (!texts) {
        fputs("lope: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    /* So that what is piped has the same bytes as on other systems. */
    FILE *const streams[] = {stdin, stdout};
    for (size_t i = 0; i < 2; i++)
        if (!lp_system_is_terminal(streams[i]))
            _setmode(_fileno(streams[i]), _O_BINARY);
    _putenv("POSIXLY_CORRECT="); /* As in posix.c. */
    SetConsoleCtrlHandler(end_when_undisturbed, TRUE);
    const int status = run_in_utf8(argc, texts, run);
    free(texts);
    return status;
}
