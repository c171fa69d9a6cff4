#include "unity_options.h"

#include <string.h>

#include "io/unity/unity.h"

static struct {
    lope_mirror mirror;
    const char *prefab, *file;
} chosen;

bool cli_choose_unity(const cli_call *call, const cli_unity_options *typed, const char *file)
{
    static const char *const axes[] = {"z", "x"};
    int32_t axis = LOPE_NONE;
    if (!cli_choice(call, "--mirror", typed->mirror, axes, 2, &axis))
        return false;
    chosen.mirror = axis == LOPE_NONE ? LOPE_MIRROR_DEFAULT : axis ? LOPE_MIRROR_X : LOPE_MIRROR_Z;
    chosen.prefab = typed->prefab;
    chosen.file = file;
    return true;
}

lope_mirror cli_mirror(void)
{
    return chosen.mirror;
}

lope_status cli_load_chosen(const char *path, lope_load_def def, lope_asset **asset,
                            lope_error *error)
{
    const bool first = chosen.file && strcmp(path, chosen.file) == 0;
    def.mirror = chosen.mirror;
    def.prefab = first ? chosen.prefab : NULL;
    LP_TRY(lope_asset_load_file(path, &def, asset, error));
    if (def.prefab && !(*asset)->contents)
        lp_warn(&(*asset)->warner, "option-unused",
                "--prefab does nothing to a file that is not Unity's");
    /* Clips from further files have to be mirrored as the model was. */
    if (first && chosen.mirror == LOPE_MIRROR_DEFAULT)
        chosen.mirror = lp_unity_recorded_mirror(*asset);
    return LOPE_OK;
}

static void print_member(const char *before, const json_t *object, const char *key)
{
    const char *const text = json_string_value(json_object_get(object, key));
    if (text) {
        fputs(before, stdout);
        cli_print_text(stdout, text);
    }
}

void cli_print_contents(const json_t *contents)
{
    size_t i;
    const char *type, *before = ": ";
    const json_t *item;
    if (!contents)
        return;
    fputs("Unity", stdout);
    print_member(" ", contents, "editor");
    print_member(", compression ", contents, "compression");
    json_object_foreach(json_object_get(contents, "objects"), type, item)
    {
        printf("%s%lld ", before, (long long)json_integer_value(item));
        cli_print_text(stdout, type);
        before = ", ";
    }
    json_array_foreach(json_object_get(contents, "files"), i, item)
    {
        print_member("\nfile ", item, "name");
        printf(": %lld bytes", (long long)json_integer_value(json_object_get(item, "size")));
    }
    json_array_foreach(json_object_get(contents, "assets"), i, item)
    {
        print_member("\nasset ", item, "path");
        print_member(": ", item, "type");
    }
    json_array_foreach(json_object_get(contents, "prefabs"), i, item)
    {
        fputs("\nprefab \"", stdout);
        cli_print_text(stdout, json_string_value(item));
        putchar('"');
    }
    putchar('\n');
}
