/* Which files a script may use: those in or below the folders that its host names. */

#include "io/confine.h"
#include "script/console.h"

static bool climbs(const char *path)
{
    for (const char *at = path; (at = strstr(at, "..")); at += 2)
        if ((at == path || strchr(LP_PATH_SEPARATORS, at[-1])) && strchr(LP_PATH_SEPARATORS, at[2]))
            return true;
    return false;
}

static bool has_one_of(const char *path, const char *const *extensions)
{
    while (*extensions && !lp_path_has_extension(path, *extensions))
        extensions++;
    return *extensions;
}

lope_status lp_place_file(lp_call *call, const char *text, const lp_parameter *parameter,
                          const char **path)
{
    const bool writing = parameter->type == VALUE_OUTPUT;
    if (writing && parameter->words && !has_one_of(text, parameter->words))
        return LP_BAD_ARGUMENT(call->error, "%.200s: the name must end in %s%s%s", text,
                               parameter->words[0], parameter->words[1] ? " or " : "",
                               parameter->words[1] ? parameter->words[1] : "");
    const lope_console_def *const def = &call->console->def;
    const char *const folder = writing ? def->write_folder : def->read_folder;
    const char *const verb = writing ? "write" : "read";
    *path = text;
    if (call->trusted || (!writing && strncmp(text, "builtin:", strlen("builtin:")) == 0))
        return LOPE_OK;
    if (!folder)
        return LP_FAIL(call->error, LOPE_ERROR_FILE,
                       "%.200s: scripts may not %s files, unless a folder is allowed (--allow-%s)",
                       text, verb, verb);
    /* A .gltf would bring a second file with it. */
    if (writing && !parameter->words && !lp_path_has_extension(text, ".glb"))
        return LP_FAIL(call->error, LOPE_ERROR_FILE, "%.200s: scripts may write only .glb files",
                       text);
    *path = lp_format(call, "%s/%s", folder, text);
    const bool exists = lp_system_own_facts(*path).kind != LP_FILE_ABSENT;
    const char *const parent = lp_format(call, "%.*s", (int)(lp_path_name(*path) - *path), *path);
    if (lp_system_is_rooted(text) || climbs(text) ||
        !lp_path_is_within(exists ? *path : parent, folder))
        return LP_FAIL(call->error, LOPE_ERROR_FILE,
                       "%.200s: scripts may %s only in %.400s; give a path from there, in a folder "
                       "that exists",
                       text, verb, folder);
    /* A pipe or a device could keep the script waiting for ever. */
    if (lp_system_facts(*path).kind == LP_FILE_DEVICE)
        return LP_FAIL(call->error, LOPE_ERROR_FILE, "%.200s: it is not a plain file", text);
    return LOPE_OK;
}
