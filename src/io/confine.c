#include "io/confine.h"

#include <string.h>

bool lp_path_is_within(const char *path, const char *folder)
{
    char real[LP_PATH_SIZE], real_folder[LP_PATH_SIZE];
    if (lp_system_real_path(path, real) || lp_system_real_path(*folder ? folder : ".", real_folder))
        return false;
    const size_t length = strlen(real_folder);
    return strncmp(real, real_folder, length) == 0 &&
           (real_folder[length - 1] == '/' || real[length] == '/' || !real[length]);
}

static bool is_in_folder_of(const char *path, const char *file)
{
    char folder[LP_PATH_SIZE];
    const int length = (int)(lp_path_name(file) - file);
    return snprintf(folder, sizeof folder, "%.*s", length, file) == length &&
           length < LP_PATH_SIZE && lp_path_is_within(path, folder);
}

bool lp_path_is_beside(const char *path, const char *file)
{
    char real[LP_PATH_SIZE];
    return is_in_folder_of(path, file) ||
           (!lp_system_real_path(file, real) && is_in_folder_of(path, real));
}

bool lp_path_is_safe_to_write(const char *path, const char *folder)
{
    return lp_system_facts(path).kind != LP_FILE_DEVICE &&
           (lp_system_own_facts(path).kind != LP_FILE_LINK || lp_path_is_within(path, folder));
}
