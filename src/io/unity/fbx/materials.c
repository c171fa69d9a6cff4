/* The model's materials, or the project's that take their places. */
#include <stdio.h>
#include <string.h>

#include "io/edit.h"
#include "io/text.h"
#include "io/unity/fbx/fbx.h"
#include "io/unity/model.h"

enum {
    NAMED_BY_TEXTURE = 0,
    NAMED_BY_MODEL_TOO = 2,
    MAIN_MATERIAL_ID = 2100000,
    NATIVE_ASSET = 2,
};

static lp_unity_reference reference_to(int64_t id, const char *guid)
{
    lp_unity_reference reference = {.id = id, .type = NATIVE_ASSET};
    snprintf(reference.guid, sizeof reference.guid, "%.*s",
             (int)strspn(guid, "0123456789abcdefABCDEF"), guid);
    return *reference.guid ? reference : (lp_unity_reference){0};
}

static lp_unity_reference remapped(const lp_unity_fbx *fbx, const char *name)
{
    const lp_unity_value list = lp_unity_get(fbx->settings, "externalObjects");
    for (int32_t i = 0; i < lp_unity_count(list); i++) {
        const lp_unity_value entry = lp_unity_item(list, i);
        if (strcmp(lp_unity_text(lp_unity_get(entry, "first.name"), ""), name) == 0 &&
            strstr(lp_unity_text(lp_unity_get(entry, "first.type"), ""), "Material"))
            return reference_to(lp_unity_id_of(lp_unity_get(entry, "second")),
                                lp_unity_text(lp_unity_get(entry, "second.guid"), ""));
    }
    return (lp_unity_reference){0};
}

/* Before 2017.3, and still on request, each is a file of the project that is found by name. */
static lp_unity_reference extracted(const lp_unity_fbx *fbx, int32_t index, const char *name)
{
    lp_arena *const arena = &fbx->store->arena;
    const int64_t naming = lp_unity_integer(lp_unity_fbx_setting(fbx, "materialName"), 0);
    if (lp_unity_integer(lp_unity_fbx_setting(fbx, "materialLocation"), 0) != 0)
        return (lp_unity_reference){0};
    if (naming == NAMED_BY_TEXTURE)
        name =
            name_or(document_item(fbx->model, "images", fbx->model->materials[index].image), name);
    else if (naming == NAMED_BY_MODEL_TOO)
        name = lp_arena_format(arena, "%s-%s", lp_path_stem(arena, fbx->place->source.path), name);
    const lp_unity_place *const place =
        lp_unity_fbx_neighbour(fbx, lp_arena_format(arena, "%s.mat", name));
    return reference_to(MAIN_MATERIAL_ID,
                        place ? lp_unity_meta_value(fbx->store, place->source.path, "guid") : "");
}

const lp_unity_reference *lp_unity_fbx_write_materials(lp_unity_fbx *fbx, lp_yaml *yaml)
{
    lp_unity_reference *const references =
        LP_UNITY_NEW(fbx->store, lp_unity_reference, fbx->model->material_count);
    const bool wanted =
        lp_unity_integer(lp_unity_fbx_setting(fbx, "materialImportMode"),
                         lp_unity_integer(lp_unity_fbx_setting(fbx, "importMaterials"), 1));
    for (int32_t i = 0; references && wanted && i < fbx->model->material_count; i++) {
        const char *const name = name_or(document_item(fbx->model, "materials", i), "No Name");
        const int64_t id = lp_unity_fbx_id(fbx, UNITY_MATERIAL, "Material", name, name);
        lp_yaml_object(yaml, UNITY_MATERIAL, id, "Material");
        lp_yaml_text(yaml, "m_Name", name);
        lp_yaml_integer(yaml, "material", i);
        references[i] = remapped(fbx, name);
        if (references[i].id == 0)
            references[i] = extracted(fbx, i, name);
        if (references[i].id == 0)
            references[i].id = id;
    }
    return references;
}

/* All come at once, so that they go on sharing their textures. */
static void import_materials(lp_unity_fbx *fbx)
{
    lp_unity_store *const store = fbx->store;
    const char *code, *message;
    fbx->materials = LP_UNITY_NEW(store, int32_t, fbx->model->material_count);
    if (fbx->materials)
        lp_unity_adopt(
            store, lp_edit_import_materials(
                       store->asset, fbx->model,
                       lp_text_clean(&store->arena, lp_path_stem(&store->arena, fbx->place->name)),
                       fbx->materials, store->error));
    for (size_t i = 0; i < json_array_size(fbx->held_warnings); i++)
        if (json_unpack(json_array_get(fbx->held_warnings, i), "[ss]", &code, &message) == 0)
            lp_warn(&store->asset->warner, code, "%s", message);
}

int32_t lp_unity_fbx_add_material(const lp_unity_object *object)
{
    lp_unity_fbx *const fbx = object->file->fbx;
    const int64_t index = lp_unity_integer(LP_UNITY_FIELD(object, "material"), 0);
    if (!fbx->materials)
        import_materials(fbx);
    return fbx->materials && lp_unity_ok(fbx->store) ? fbx->materials[index] : LOPE_NONE;
}
