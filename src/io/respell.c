#include "io/respell.h"

#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "io/system/system.h"

typedef struct search {
    const char *wanted, *end;
    int32_t matches;
    char found[LP_PATH_SIZE];
} search;

static void consider(void *user, const char *entry)
{
    search *const s = user;
    if (lp_name_ends_path(s->wanted, s->end, entry, true) && s->matches++ == 0)
        snprintf(s->found, sizeof s->found, "%s", entry);
}

static bool exists(const char *path)
{
    return lp_system_own_facts(path).kind != LP_FILE_ABSENT;
}

/* Adds one part to a path that is "" or ends in a separator. False if it is not there. */
static bool extend(char path[LP_PATH_SIZE], const char *part, size_t size)
{
    const size_t length = strlen(path), room = LP_PATH_SIZE - length;
    if (size + 1 >= room)
        return false;
    snprintf(path + length, room, "%.*s", (int)size, part);
    if (exists(path))
        return true;
    path[length] = '\0';
    search s = {part, part + size, 0, ""};
    lp_system_list(length ? path : ".", consider, &s);
    return s.matches == 1 && (size_t)snprintf(path + length, room, "%s", s.found) + 1 < room;
}

const char *lp_path_respell(lp_arena *arena, const char *folder, const char *name)
{
    char path[LP_PATH_SIZE];
    if ((size_t)snprintf(path, sizeof path, "%s", folder) >= sizeof path)
        return name;
    for (const char *part = name;; part++) {
        const size_t size = strcspn(part, "/");
        if (!extend(path, part, size))
            return name;
        part += size;
        if (!*part)
            break;
        memcpy(path + strlen(path), "/", sizeof "/");
    }
    const char *const spelt = lp_arena_string(arena, path + strlen(folder));
    return spelt ? spelt : name;
}
