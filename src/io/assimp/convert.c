/* Calling assimp, and the order of a conversion. */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

#include "io/assimp/scene.h"
#include "io/text.h"

/* The one file that assimp can open. Its extension picks the importer. */
typedef struct served {
    const char *name;
    lp_bytes bytes;
} served;

typedef struct stream {
    struct aiFile file;
    lp_bytes bytes;
    size_t at;
} stream;

static size_t read_stream(struct aiFile *file, char *to, size_t size, size_t count)
{
    stream *const s = (stream *)file;
    const size_t left = size ? (s->bytes.size - s->at) / size : 0;
    count = count < left ? count : left;
    if (count > 0)
        memcpy(to, s->bytes.data + s->at, count * size);
    s->at += count * size;
    return count;
}

static size_t tell_stream(struct aiFile *file)
{
    return ((stream *)file)->at;
}

static size_t measure_stream(struct aiFile *file)
{
    return ((stream *)file)->bytes.size;
}

static enum aiReturn seek_stream(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    stream *const s = (stream *)file;
    offset += origin == aiOrigin_CUR ? s->at : origin == aiOrigin_END ? s->bytes.size : 0;
    if (offset > s->bytes.size)
        return aiReturn_FAILURE;
    s->at = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *name, const char *mode)
{
    const served *const only = (const served *)(void *)io->UserData;
    stream *const s = *mode == 'r' && strcmp(name, only->name) == 0 ? malloc(sizeof *s) : NULL;
    if (s)
        *s = (stream){{.ReadProc = read_stream,
                       .TellProc = tell_stream,
                       .FileSizeProc = measure_stream,
                       .SeekProc = seek_stream},
                      only->bytes,
                      0};
    return (struct aiFile *)s;
}

static void close_stream(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    free(file);
}

/* COLLADA's nodes have ids, which differ, and names, and assimp gives only one or the other. */
static const struct aiScene *import(served file, bool names)
{
    struct aiFileIO io = {open_stream, close_stream, (aiUserData)&file};
    struct aiPropertyStore *const settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, names);
    const struct aiScene *const scene =
        aiImportFileExWithProperties(file.name, names ? 0 : aiProcess_Triangulate, &io, settings);
    aiReleasePropertyStore(settings);
    return scene;
}

static lope_status refusal(lope_asset *asset, lope_error *error)
{
    const char *const cause = aiGetErrorString();
    if (strstr(cause, "bad_alloc"))
        return LP_NO_MEMORY(error);
    return LP_BAD_DATA(error, "assimp cannot read it: %.600s", lp_text_clean(&asset->arena, cause));
}

static void report_names(const lp_ai_scene *scene)
{
    for (int32_t i = 0; i < scene->node_count; i++) {
        if (strstr(scene->nodes[i].name, "\xEF\xBF\xBD")) {
            lp_warn(&scene->asset->warner, "name-repaired",
                    "names such as '%s' are not UTF-8, and lose some of their letters",
                    scene->nodes[i].name);
            return;
        }
    }
}

static void report_losses(const lp_ai_scene *scene)
{
    const lp_warner *const warner = &scene->asset->warner;
    if (scene->source->mNumCameras > 0)
        lp_warn(warner, "cameras-dropped", "its cameras (%u) are left out, but for their nodes",
                scene->source->mNumCameras);
    if (scene->source->mNumLights > 0)
        lp_warn(warner, "lights-dropped", "its lights (%u) are left out, but for their nodes",
                scene->source->mNumLights);
    for (const lp_ai_node *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        if (node->model && node->model->ignores_parent_scale && node->parent != LOPE_NONE &&
            scene->nodes[node->parent].scaled) {
            lp_warn(warner, "scale-inherited",
                    "node '%s' now grows with its parent, since glTF has no segment scale "
                    "compensation; so do any like it",
                    node->name);
            break;
        }
    }
}

static lope_status add_listed_clip(const lp_ai_scene *scene, served file,
                                   const lp_collada_clip *clip)
{
    lp_arena arena = lp_arena_like(&scene->asset->arena);
    file.bytes = lp_collada_single_out(&arena, file.bytes, clip);
    const struct aiScene *const alone = arena.failed ? NULL : import(file, false);
    const lope_status status = alone          ? lp_ai_add_clips(scene, alone, clip)
                               : arena.failed ? LP_NO_MEMORY(scene->error)
                                              : refusal(scene->asset, scene->error);
    if (alone && alone->mNumAnimations == 0)
        lp_warn(&scene->asset->warner, "clip-dropped", "clip '%s' moves nothing, and is left out",
                clip->name);
    aiReleaseImport(alone);
    lp_arena_release(arena);
    return status;
}

static lope_status add_clips(const lp_ai_scene *scene, served file)
{
    int32_t count = 0;
    const lp_collada_clip *const clips =
        lp_assimp_format_of(file.bytes) == FORMAT_COLLADA
            ? lp_collada_list_clips(&scene->asset->arena, file.bytes, &count)
            : NULL;
    for (int32_t i = 0; i < count; i++)
        LP_TRY(add_listed_clip(scene, file, &clips[i]));
    return count > 0 ? LOPE_OK : lp_ai_add_clips(scene, scene->source, NULL);
}

static lope_status build(lp_ai_scene *scene, served file)
{
    lp_arena *const arena = &scene->asset->arena;
    scene->materials = LP_NEW(arena, int32_t, scene->source->mNumMaterials);
    if (!scene->materials || !scene->numbers)
        return LP_NO_MEMORY(scene->error);
    LP_TRY(lp_ai_add_nodes(scene));
    LP_TRY(lp_ai_add_meshes(scene));
    LP_TRY(add_clips(scene, file));
    report_names(scene);
    report_losses(scene);
    for (int32_t i = 0; i < scene->parcel->picture_count; i++) {
        lp_bytes *const bytes = &scene->parcel->pictures[i].bytes;
        bytes->size = bytes->data ? bytes->size : 0;
        bytes->data = LP_COPY(arena, uint8_t, bytes->data, (int64_t)bytes->size);
    }
    return arena->failed ? LP_NO_MEMORY(scene->error) : LOPE_OK;
}

static lope_status convert(lp_parcel *parcel, served file, const lp_fbx_survey *survey,
                           lope_error *error)
{
    const struct aiScene *const source = import(file, false);
    if (!source)
        return refusal(parcel->asset, error);
    const struct aiScene *const named = survey ? NULL : import(file, true);
    lp_ai_scene scene = {.asset = parcel->asset,
                         .parcel = parcel,
                         .error = error,
                         .source = source,
                         .named = named && named->mRootNode ? named : source,
                         .survey = survey,
                         .numbers = json_object()};
    const lope_status status =
        source->mRootNode ? build(&scene, file) : LP_BAD_DATA(error, "it has no scene");
    json_decref(scene.numbers);
    aiReleaseImport(named);
    aiReleaseImport(source);
    return status;
}

lope_status lp_assimp_convert(lp_parcel *parcel, lp_bytes file, lope_error *error)
{
    const lp_assimp_format format = lp_assimp_format_of(file);
    if (format == FORMAT_COLLADA_ZIPPED)
        return convert(parcel, (served){"model.zae", file}, NULL, error);
    if (format != FORMAT_FBX_BINARY)
        LP_TRY(lp_text_open(&file, error));
    if (format == FORMAT_COLLADA) {
        file = lp_collada_mend(&parcel->asset->arena, file);
        return file.data ? convert(parcel, (served){"model.dae", file}, NULL, error)
                         : LP_NO_MEMORY(error);
    }
    uint8_t *const bytes = LP_COPY(&parcel->asset->arena, uint8_t, file.data, (int64_t)file.size);
    if (!bytes)
        return LP_NO_MEMORY(error);
    lp_fbx_survey survey;
    lope_status status = lp_fbx_survey_file(parcel->asset, bytes, file.size,
                                            format == FORMAT_FBX_BINARY, &survey, error);
    if (status == LOPE_OK)
        status = convert(parcel, (served){"model.fbx", {bytes, file.size}}, &survey, error);
    json_decref(survey.spans);
    return status;
}
