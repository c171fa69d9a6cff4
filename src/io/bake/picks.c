/* Reads the list that --clips takes. */
#include "io/bake/driver.h"
#include "io/files.h"

enum {
    LIST_SIZE = 320
};

/* Cuts `*rest` at the first `separator`, and returns what came before it, less outer spaces. */
static char *cut(char **rest, char separator)
{
    char *const start = *rest + strspn(*rest, " ");
    char *const found = strchr(start, separator);
    char *end = found ? found : start + strlen(start);
    *rest = found ? found + 1 : NULL;
    while (end > start && end[-1] == ' ')
        end--;
    *end = '\0';
    return start;
}

static lope_status no_such_clip(const lp_set *set, const char *motion, lp_arena *arena,
                                lope_error *error)
{
    const char **const names = LP_NEW(arena, const char *, set->count);
    if (!names)
        return LP_NO_MEMORY(error);
    for (int32_t i = 0; i < set->count; i++)
        names[i] = set->members[i].motion;
    const char *const nearest = lp_nearest(motion, names, set->count);
    if (nearest)
        return LP_BAD_ARGUMENT(error, "the set has no clip '%s'; did you mean '%s'?", motion,
                               nearest);
    char listed[LIST_SIZE];
    lp_words_list((lp_word_list){names, set->count}, " and ", listed, sizeof listed);
    return LP_BAD_ARGUMENT(error, "the set has no clip '%s'; it has %s", motion, listed);
}

static lp_set_member *find(const lp_set *set, const char *motion)
{
    for (int32_t i = 0; i < set->count; i++)
        if (strcmp(set->members[i].motion, motion) == 0)
            return &set->members[i];
    return NULL;
}

static lope_status read_pick(char *item, const lp_set *set, lp_set *picked, lp_arena *arena,
                             lope_error *error)
{
    const char *const motion = cut(&item, '=');
    lp_set_member *const member = find(set, motion);
    if (!member)
        return no_such_clip(set, motion, arena, error);
    if (member->unsuited)
        return LP_BAD_ARGUMENT(error, "%s needs the planted style", motion);
    if (find(picked, motion))
        return LP_BAD_ARGUMENT(error, "--clips has %s twice", motion);
    member->name = item ? cut(&item, ',') : NULL;
    picked->members[picked->count++] = *member;
    return LOPE_OK;
}

lope_status lp_set_pick(const lp_stage *stage, const char *list, lp_set *picked, lope_error *error)
{
    lp_set set;
    LP_TRY(stage->driver->list_set(stage, &set, error));
    *picked = (lp_set){LP_NEW(stage->arena, lp_set_member, set.count), 0};
    char *rest = lp_arena_string(stage->arena, list ? list : "all");
    if (!picked->members || !rest)
        return LP_NO_MEMORY(error);
    bool all = false;
    while (rest) {
        char *const item = cut(&rest, ',');
        if (strcmp(item, "all") == 0)
            all = true;
        else
            LP_TRY(read_pick(item, &set, picked, stage->arena, error));
    }
    if (!all)
        return LOPE_OK;
    picked->count = 0;
    for (int32_t i = 0; i < set.count; i++)
        if (!set.members[i].unsuited)
            picked->members[picked->count++] = set.members[i];
    return LOPE_OK;
}
