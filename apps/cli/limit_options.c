#include "limit_options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static struct {
    bool given;
    uint64_t most;
} chosen[LIMIT_COUNT];

/* A whole number, times 1024 for each step of K, M or G; or "none". */
static bool read_amount(const char *text, uint64_t *amount)
{
    static const char multiples[] = "KMG";
    *amount = UINT64_MAX;
    if (strcmp(text, "none") == 0)
        return true;
    char *end;
    const uint64_t number = strtoull(text, &end, 10);
    const char *const multiple = *end ? strchr(multiples, toupper((unsigned char)*end)) : NULL;
    const uint32_t shift = multiple ? 10 * (uint32_t)(multiple - multiples + 1) : 0;
    if (number <= UINT64_MAX >> shift)
        *amount = number << shift;
    return isdigit((unsigned char)*text) && !end[multiple != NULL];
}

static bool choose(const cli_call *call, const char *text)
{
    const char *names[LIMIT_COUNT];
    for (int32_t i = 0; i < LIMIT_COUNT; i++)
        names[i] = lp_limit_name((lp_limit)i);
    const size_t length = strcspn(text, "=");
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    int32_t limit = 0;
    if (!cli_choice(call, "--limit", name, names, LIMIT_COUNT, &limit))
        return false;
    chosen[limit].given = true;
    if (!text[length] || !read_amount(text + length + 1, &chosen[limit].most)) {
        cli_usage_error(call,
                        "--limit %s: give %s=N, with a whole number such as 500 or 4G, or none",
                        text, name);
        return false;
    }
    if (limit == LIMIT_NESTING && chosen[limit].most > LP_DEEPEST_NESTING) {
        cli_usage_error(call, "--limit %s: nesting can go no higher than %d", text,
                        LP_DEEPEST_NESTING);
        return false;
    }
    return true;
}

bool cli_choose_limits(const cli_call *call, const char *const *typed)
{
    for (; typed && *typed; typed++)
        if (!choose(call, *typed))
            return false;
    return true;
}

lope_load_def cli_load_def(void)
{
    lp_limits limits = lp_limits_default();
    for (int32_t i = 0; i < LIMIT_COUNT; i++)
        if (chosen[i].given)
            limits.most[i] = chosen[i].most;
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    lp_limits_store(&limits, &def);
    def.warn = cli_warn;
    return def;
}
