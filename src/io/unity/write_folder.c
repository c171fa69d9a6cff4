/* The files of an export, each with its .meta. */
#include <inttypes.h>
#include <lzma.h>
#include <stdio.h>
#include <string.h>

#include "io/confine.h"
#include "io/file_name.h"
#include "io/folders.h"
#include "io/unity/model.h"

enum {
    TEXTURE_FILE_ID = 2800000,
    NATIVE_ASSET = 2,
    IMPORTED_ASSET = 3,
};

typedef struct lp_unity_output {
    const char *path; /* Within the folder. */
    lp_bytes bytes;
    const char *guid_line; /* Of a .meta. */
    struct lp_unity_output *next;
} lp_unity_output;

static const char *safe_name(lp_unity_export *export, const char *folder, const char *name,
                             const char *extension)
{
    const char *const safe = lp_file_name_make_safe(&export->arena, name);
    const char *const folded = lp_file_name_fold(&export->arena, safe);
    const char *const unused = lp_unity_unused_name(
        export, lp_arena_format(&export->arena, "file %s%s", folder, extension), folded);
    return lp_arena_format(&export->arena, "%s%s%s", safe, *unused ? unused + strlen(folded) : "",
                           extension);
}

static void add_output(lp_unity_export *export, lp_unity_output output)
{
    output.next = export->outputs;
    export->outputs = LP_COPY(&export->arena, lp_unity_output, &output, 1);
}

/* The GUID depends only on the names of the export and of the file, so writing again keeps it. */
static lp_unity_reference add_meta(lp_unity_export *export, const char *path, const char *importer)
{
    const char *const text = lp_path_join(&export->arena, export->name, path);
    uint64_t fnv = 0xCBF29CE484222325;
    for (const char *at = text; *at; at++)
        fnv = (fnv ^ (uint8_t)*at) * 0x100000001B3;
    lp_unity_reference reference = {0};
    snprintf(reference.guid, sizeof reference.guid, "%016" PRIx64 "%016" PRIx64,
             lzma_crc64((const uint8_t *)text, strlen(text), 0), fnv);
    const char *const line = lp_arena_format(&export->arena, "guid: %s", reference.guid);
    const char *const meta = lp_arena_format(
        &export->arena,
        "fileFormatVersion: 2\n%s\n%s  userData: \n  assetBundleName: \n  assetBundleVariant: \n",
        line, importer);
    add_output(export, (lp_unity_output){lp_arena_format(&export->arena, "%s.meta", path),
                                         {(const uint8_t *)meta, strlen(meta)},
                                         line,
                                         NULL});
    return reference;
}

static lp_unity_reference add_file(lp_unity_export *export, const char *folder, const char *name,
                                   const char *extension, const char *importer, lp_bytes bytes)
{
    if (*folder && lp_unity_unused_name(export, "folder", folder) == folder)
        add_meta(export, folder, "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n");
    const char *const path =
        lp_path_join(&export->arena, folder, safe_name(export, folder, name, extension));
    add_output(export, (lp_unity_output){path, bytes, NULL, NULL});
    return add_meta(export, path, importer);
}

lp_unity_reference lp_unity_export_file(lp_unity_export *export, const char *folder,
                                        const char *name, const char *extension, int64_t main_id,
                                        lp_bytes bytes)
{
    const bool prefab = strcmp(extension, ".prefab") == 0;
    const char *const importer =
        prefab
            ? "PrefabImporter:\n  externalObjects: {}\n"
            : lp_arena_format(
                  &export->arena,
                  "NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: %" PRId64 "\n",
                  main_id);
    lp_unity_reference reference = add_file(export, folder, name, extension, importer, bytes);
    reference.id = main_id;
    reference.type = prefab ? IMPORTED_ASSET : NATIVE_ASSET;
    return reference;
}

lp_unity_reference lp_unity_export_picture(lp_unity_export *export, const char *name,
                                           const char *extension, const char *settings,
                                           lp_bytes bytes)
{
    lp_unity_reference reference = add_file(export, "Textures", name, extension, settings, bytes);
    reference.id = TEXTURE_FILE_ID;
    reference.type = IMPORTED_ASSET;
    return reference;
}

/* A .meta that has our GUID already may hold the user's import settings. */
static bool is_in_place(const char *path, const char *guid_line)
{
    char head[128] = "";
    lp_file_facts facts;
    return guid_line && lp_file_is_plain(path, &facts) &&
           lp_file_read_part(path, 0,
                             facts.size < sizeof head ? (size_t)facts.size : sizeof head - 1,
                             (uint8_t *)head, NULL) == LOPE_OK &&
           strstr(head, guid_line);
}

/* What is in the folder already must not lead a file astray. */
static lope_status check_way(lp_unity_export *export, const char *folder, const char *within)
{
    for (size_t length = 0; within[length] && !export->arena.failed;) {
        length += 1 + strcspn(within + length + 1, "/");
        const char *const path = lp_path_join(
            &export->arena, folder, lp_arena_format(&export->arena, "%.*s", (int)length, within));
        if (!lp_path_is_safe_to_write(path, folder))
            return LP_FAIL(export->error, LOPE_ERROR_FILE,
                           "%s: it is a pipe, a device, or a link that leads out of the folder; "
                           "remove it, or write to another folder",
                           path);
    }
    return LOPE_OK;
}

lope_status lp_unity_write_folder(lp_unity_export *export, const char *folder)
{
    int32_t count = 0;
    for (const lp_unity_output *output = export->outputs; output; output = output->next)
        count++;
    lp_output *const outputs = LP_NEW(&export->arena, lp_output, count);
    count = 0;
    for (const lp_unity_output *output = export->outputs; outputs && output;
         output = output->next) {
        const char *const path = lp_path_join(&export->arena, folder, output->path);
        LP_TRY(check_way(export, folder, output->path));
        const bool exists = lp_system_facts(path).kind != LP_FILE_ABSENT;
        for (const lp_input *input = export->asset->inputs; exists && input; input = input->next)
            if (lp_file_same(path, input->path))
                return LP_FAIL(export->error, LOPE_ERROR_FILE,
                               "%s: the model was read from this file; write to another folder",
                               path);
        if (!is_in_place(path, output->guid_line))
            outputs[count++] = (lp_output){path, output->bytes};
    }
    if (export->arena.failed)
        return LP_NO_MEMORY(export->error);
    return lp_folder_write(folder, outputs, count, &export->arena, export->error);
}
