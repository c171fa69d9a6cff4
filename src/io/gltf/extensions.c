/* Which extensions a file may depend on. */
#include <string.h>

#include "base/vector.h"
#include "io/gltf/gltf.h"

/* Both lists hold the beginnings of names. */
static const char *const spaceless[] = {"KHR_mesh_quantization",
                                        "KHR_materials_",
                                        "EXT_materials_",
                                        "KHR_texture_",
                                        "EXT_texture_",
                                        "MSFT_texture_",
                                        "KHR_lights_",
                                        "EXT_lights_",
                                        "KHR_technique",
                                        "KHR_xmp",
                                        NULL};
/* The rest of those that are read, or that leave the nodes' geometry alone. */
static const char *const acceptable[] = {EXTENSION_DRACO,         EXTENSION_MESHOPT,
                                         EXTENSION_MESHOPT_KHR,   "VRM",
                                         "KHR_animation_pointer", NULL};

static bool begins_with_any(const char *name, const char *const *beginnings)
{
    while (*beginnings && strncmp(name, *beginnings, strlen(*beginnings)) != 0)
        beginnings++;
    return *beginnings;
}

bool lp_gltf_extension_is_spaceless(const char *name)
{
    return begins_with_any(name, spaceless);
}

/* An extension's own files, such as sounds or shaders, cannot be embedded unknowingly. */
static const char *find_linked_file(json_t *json)
{
    const char *found = json_string_value(json_object_get(json, "uri"));
    if (found && strncmp(found, "data:", strlen("data:")) == 0)
        found = NULL;
    for (size_t i = 0; !found && i < json_array_size(json); i++)
        found = find_linked_file(json_array_get(json, i));
    for (void *at = json_object_iter(json); !found && at; at = json_object_iter_next(json, at))
        found = find_linked_file(json_object_iter_value(at));
    return found;
}

void lp_gltf_check_extensions(lp_reader *reader)
{
    const lp_field required = lp_field_top(reader, "extensionsRequired");
    for (int32_t i = 0; i < lp_field_count(required); i++) {
        const lp_field item = lp_field_item(required, i);
        const char *const name = lp_field_string(item, "");
        if (!begins_with_any(name, spaceless) && !begins_with_any(name, acceptable))
            lp_field_fail(item, LOPE_ERROR_UNSUPPORTED,
                          "the file needs %.100s, which lope cannot read; export it without", name);
    }
    const lp_field used = lp_field_top(reader, "extensionsUsed");
    for (int32_t i = 0; i < lp_field_count(used); i++)
        if (strcmp(lp_field_string(lp_field_item(used, i), ""), "EXT_mesh_gpu_instancing") == 0)
            lp_field_warn(used, "instances-ignored",
                          "EXT_mesh_gpu_instancing is kept, but each mesh is posed only once");
    const lp_field extensions = lp_field_top(reader, "extensions");
    const char *const file = find_linked_file(extensions.json);
    if (file)
        lp_field_warn(extensions, "file-not-embedded",
                      "\"%.200s\" stays a separate file; keep it beside any saved copy", file);
}

void lp_gltf_drop_extension(json_t *object, const char *name)
{
    json_t *const extensions = json_object_get(object, "extensions");
    if (json_object_del(extensions, name) == 0 && json_object_size(extensions) == 0)
        json_object_del(object, "extensions");
}

void lp_gltf_undeclare_extension(lope_asset *asset, const char *name)
{
    const char *const lists[] = {"extensionsUsed", "extensionsRequired"};
    for (int32_t i = 0; i < LP_COUNT(lists); i++) {
        json_t *const list = json_object_get(asset->document.json, lists[i]);
        for (size_t at = json_array_size(list); at-- > 0;) {
            const char *const text = json_string_value(json_array_get(list, at));
            if (text && strcmp(text, name) == 0)
                json_array_remove(list, at);
        }
    }
}
