/* Keeps machines and players pointing at the same clips when one is removed or renamed. */
#include <string.h>

#include "base/spelling.h"
#include "io/extension.h"
#include "io/machine/machine.h"

typedef struct change {
    int32_t clip;    /* The one that is removed, unless `was` is set. */
    const char *was; /* The name that becomes `name`. */
    json_t *name;    /* Or NULL. */
    bool failed;
} change;

/* NULL if the value stays. The removed clip's number becomes its name, which finds its replacement
 * or else gives an error, rather than some other clip. */
static json_t *redirected(change *made, const json_t *value)
{
    if (made->was)
        return json_is_string(value) && lp_same_name(json_string_value(value), made->was)
                   ? json_incref(made->name)
                   : NULL;
    const double number = json_number_value(value);
    if (!json_is_number(value) || number < made->clip || number > INT32_MAX)
        return NULL;
    json_t *const changed = number > made->clip ? json_integer((json_int_t)number - 1)
                            : made->name        ? json_incref(made->name)
                                                : json_string("(a clip that was removed)");
    made->failed |= !changed;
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
static void redirect(change *made, json_t *json, bool clips)
{
    for (size_t i = 0; i < json_array_size(json); i++) {
        json_t *const changed = clips ? redirected(made, json_array_get(json, i)) : NULL;
        if (changed)
            json_array_set_new(json, i, changed);
        redirect(made, json_array_get(json, i), false);
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *const key = json_object_iter_key(at);
        json_t *const changed =
            clips || holds_clips(key) ? redirected(made, json_object_iter_value(at)) : NULL;
        if (changed)
            json_object_iter_set_new(json, at, changed);
        redirect(made, json_object_iter_value(at),
                 !clips && (strcmp(key, "motions") == 0 || strcmp(key, "children") == 0));
    }
}

static void redirect_all(lope_asset *asset, change *made)
{
    redirect(made, json_object_get(lp_extension_find(asset, LOPE_NONE), "machines"), false);
    const size_t node_count = json_array_size(json_object_get(asset->document.json, "nodes"));
    for (int32_t node = LOPE_NONE; node < (int32_t)node_count; node++)
        redirect(made, json_object_get(lp_extension_find(asset, node), "players"), false);
    asset->arena.failed |= made->failed;
}

void lp_machine_forget_clip(lope_asset *asset, int32_t clip)
{
    const json_t *const animation =
        json_array_get(json_object_get(asset->document.json, "animations"), (size_t)clip);
    if (animation)
        redirect_all(asset, &(change){.clip = clip, .name = json_object_get(animation, "name")});
}

void lp_machine_rename_clip(lope_asset *asset, const char *was, json_t *name)
{
    redirect_all(asset, &(change){.was = was, .name = name});
}
