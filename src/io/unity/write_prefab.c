/* The prefab's GameObjects, and the order of an export. */
#include "io/folders.h"
#include "io/unity/convert.h"
#include "io/unity/model.h"

enum {
    PREFAB_FILE_ID = 100100000
};

static void write_game_object(lp_unity_export *export, int32_t index)
{
    lp_yaml *const yaml = &export->prefab;
    const lp_unity_part *const part = &export->parts[index];
    lp_yaml_object(yaml, UNITY_GAME_OBJECT, part->game_object, "GameObject");
    lp_yaml_preamble(yaml, 0);
    lp_yaml_integer(yaml, "serializedVersion", 6);
    lp_yaml_list(yaml, "m_Component");
    const lp_unity_attachment first = {part->transform, part->components};
    for (const lp_unity_attachment *component = &first; component; component = component->next) {
        lp_yaml_map(yaml, NULL);
        lp_yaml_local(yaml, "component", component->id);
        lp_yaml_end(yaml);
    }
    lp_yaml_end(yaml);
    lp_yaml_integer(yaml, "m_Layer", 0);
    lp_yaml_text(yaml, "m_Name", part->name);
    lp_yaml_lines(
        yaml,
        "m_TagString: Untagged\nm_Icon: {fileID: 0}\nm_NavMeshLayer: 0\nm_StaticEditorFlags: 0\n");
    lp_yaml_integer(
        yaml, "m_IsActive",
        !json_is_false(lp_unity_extra(document_item(export->asset, "nodes", index), "active")));
}

typedef struct family {
    int32_t first_child, next_sibling, order; /* The first two are one more than a part, or 0. */
} family;

static void write_transform(lp_unity_export *export, int32_t index, family *families)
{
    lp_yaml *const yaml = &export->prefab;
    const lp_unity_part *const part = &export->parts[index];
    const lope_transform t = mirror_transform(export->mirror, part->rest);
    lp_yaml_object(yaml, UNITY_TRANSFORM, part->transform, "Transform");
    lp_yaml_preamble(yaml, 0);
    lp_yaml_local(yaml, "m_GameObject", part->game_object);
    lp_yaml_vector(yaml, "m_LocalRotation", "xyzw",
                   (float[]){t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w});
    lp_unity_write_vec3(yaml, "m_LocalPosition", t.translation);
    lp_unity_write_vec3(yaml, "m_LocalScale", t.scale);
    lp_yaml_list(yaml, "m_Children");
    for (int32_t child = families[index].first_child; child;
         child = families[child - 1].next_sibling)
        lp_yaml_local(yaml, NULL, export->parts[child - 1].transform);
    lp_yaml_end(yaml);
    lp_yaml_local(yaml, "m_Father",
                  part->parent == LOPE_NONE ? 0 : export->parts[part->parent].transform);
    lp_yaml_integer(yaml, "m_RootOrder", families[index].order);
    lp_yaml_lines(yaml, "m_LocalEulerAnglesHint: {x: 0, y: 0, z: 0}\n");
}

static void write_hierarchy(lp_unity_export *export)
{
    family *const families = LP_NEW(&export->arena, family, export->part_count);
    if (!families)
        return;
    for (int32_t i = export->part_count - 1; i >= 0; i--) {
        if (export->parts[i].parent != LOPE_NONE) {
            families[i].next_sibling = families[export->parts[i].parent].first_child;
            families[export->parts[i].parent].first_child = i + 1;
        }
    }
    for (int32_t i = 0; i < export->part_count; i++) {
        if (families[i].next_sibling)
            families[families[i].next_sibling - 1].order = families[i].order + 1;
        write_game_object(export, i);
        write_transform(export, i, families);
    }
}

static void report_dropped(const lope_asset *asset)
{
    const json_t *const lights =
        json_object_get(json_object_get(asset->document.json, "extensions"), "KHR_lights_punctual");
    if (lights || document_item(asset, "cameras", 0))
        lp_warn(&asset->warner, "components-dropped", "its cameras and lights are left out");
}

static lope_status write_all(lp_unity_export *export, const char *folder)
{
    report_dropped(export->asset);
    LP_TRY(lp_unity_write_renderers(export));
    LP_TRY(lp_unity_export_animation(export));
    write_hierarchy(export);
    lp_unity_export_file(export, "", export->name, ".prefab", PREFAB_FILE_ID,
                         lp_yaml_finish(&export->prefab));
    return lp_unity_write_folder(export, folder);
}

lope_status lope_asset_save_unity(const lope_asset *asset, const char *folder, lope_mirror mirror,
                                  lope_error *error)
{
    if (!asset || !folder || !*folder || (unsigned)mirror > LOPE_MIRROR_X)
        return LP_BAD_ARGUMENT(error, "saving needs an asset, a folder and a lope_mirror");
    /* The name of "." is that of the folder it stands for. */
    lp_arena arena = lp_arena_like(&asset->arena);
    const char *const resolved =
        *lp_path_stem(&arena, folder) == '.' ? lp_folder_resolve(folder, &arena) : NULL;
    lp_unity_export *export = NULL;
    lope_status status = arena.failed ? LP_NO_MEMORY(error)
                                      : lp_unity_export_create(asset, resolved ? resolved : folder,
                                                               mirror, &export, error);
    lp_arena_release(arena);
    if (status == LOPE_OK)
        status = write_all(export, folder);
    lp_unity_export_destroy(export);
    return status;
}
