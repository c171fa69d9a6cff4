#include "profile_options.h"

#include <stdlib.h>
#include <string.h>

#include "io/colour.h"

/* A process runs one command, and every model that it loads shares this. */
static lope_horse_profile chosen;
static bool seeded;

const lope_horse_profile *cli_horse_profile(void)
{
    return chosen.size ? &chosen : NULL;
}

bool cli_profile_is_seeded(void)
{
    return seeded;
}

void cli_warn_of_seed(const char *file)
{
    if (seeded && strcmp(file, "builtin:horse") != 0)
        cli_warn(NULL, "profile-unused", "--seed only shapes builtin:horse");
}

static bool read_colour(const cli_call *call, const char *option, const char *text,
                        lope_vec3 *colour)
{
    if (!text || lp_colour_read(text, colour))
        return true;
    cli_usage_error(call, "%s: '%s' is not a colour; write '#b3331a', or 0.7,0.2,0.1 from 0 to 1",
                    option, text);
    return false;
}

static bool read_seed(const cli_call *call, const char *text, uint32_t *seed)
{
    const unsigned long long number = strtoull(text, NULL, 10);
    *seed = (uint32_t)number;
    if (*text && !text[strspn(text, "0123456789")] && number <= UINT32_MAX)
        return true;
    cli_usage_error(call, "--seed: '%s' is not a whole number from 0 to %u", text, UINT32_MAX);
    return false;
}

cli_exit cli_choose_profile(const cli_call *call, const cli_profile_options *typed,
                            const char *command, const char *file)
{
    uint32_t seed = 0;
    lope_horse_profile_init(&chosen, sizeof chosen);
    if (!read_colour(call, "--leather", typed->leather, &chosen.leather) ||
        !read_colour(call, "--cloth", typed->cloth, &chosen.cloth) ||
        (typed->seed && !read_seed(call, typed->seed, &seed)))
        return EXIT_USAGE;
    seeded = typed->seed;
    if (seeded)
        lope_horse_profile_make(&chosen, seed, chosen.leather, chosen.cloth);
    if (strcmp(file, "builtin:horse") == 0)
        return EXIT_DONE;
    if (typed->leather || typed->cloth)
        cli_warn(NULL, "profile-unused", "--leather and --cloth only colour builtin:horse");
    if (strcmp(command, "animate") != 0 && strcmp(command, "convert") != 0)
        cli_warn_of_seed(file);
    return EXIT_DONE;
}
