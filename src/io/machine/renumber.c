/* Keeps what gives clips by number pointing at the same clips when one is removed. */
#include <string.h>

#include "io/extension.h"
#include "io/machine/machine.h"

typedef struct removal {
    int32_t clip;
    json_t *name; /* Or NULL. */
    bool failed;
} removal;

/* NULL if the number stays. The removed clip's becomes its name, which finds its replacement or
 * else gives an error, rather than some other clip. */
static json_t *renumbered(removal *gone, const json_t *value)
{
    const double number = json_number_value(value);
    if (!json_is_number(value) || number < gone->clip || number > INT32_MAX)
        return NULL;
    json_t *const changed = number > gone->clip ? json_integer((json_int_t)number - 1)
                            : gone->name        ? json_incref(gone->name)
                                                : json_string("(a clip that was removed)");
    gone->failed |= !changed;
    return changed;
}

static bool holds_clips(const char *key)
{
    static const char *const keys[] = {"clip", "reference", "motion"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (strcmp(key, keys[i]) == 0)
            return true;
    return false;
}

/* `clips` says that the items or members of `json` are motions. The parser bounds the depth. */
static void renumber(removal *gone, json_t *json, bool clips)
{
    for (size_t i = 0; i < json_array_size(json); i++) {
        json_t *const changed = clips ? renumbered(gone, json_array_get(json, i)) : NULL;
        if (changed)
            json_array_set_new(json, i, changed);
        renumber(gone, json_array_get(json, i), false);
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *const key = json_object_iter_key(at);
        json_t *const changed =
            clips || holds_clips(key) ? renumbered(gone, json_object_iter_value(at)) : NULL;
        if (changed)
            json_object_iter_set_new(json, at, changed);
        renumber(gone, json_object_iter_value(at),
                 !clips && (strcmp(key, "motions") == 0 || strcmp(key, "children") == 0));
    }
}

void lp_machine_forget_clip(lope_asset *asset, int32_t clip)
{
    const json_t *const animation =
        json_array_get(json_object_get(asset->document.json, "animations"), (size_t)clip);
    removal gone = {clip, json_object_get(animation, "name"), false};
    if (animation)
        renumber(&gone, json_object_get(lp_extension_find(asset, LOPE_NONE), "machines"), false);
    const size_t node_count = json_array_size(json_object_get(asset->document.json, "nodes"));
    for (int32_t node = LOPE_NONE; animation && node < (int32_t)node_count; node++)
        renumber(&gone, json_object_get(lp_extension_find(asset, node), "players"), false);
    asset->arena.failed |= gone.failed;
}
