/* The conversion in a process of its own, and its way back: a row of pieces, each after its size.
 * First is a JSON label, then the document's views, then the pictures. */
#include "io/assimp/parcel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "io/files.h"
#include "io/scratch.h"
#include "io/system/system.h"
#include "io/text.h"

/* Of processor time. Real files take a hundredth of this. */
enum {
    LEAST_SECONDS = 5,
    BYTES_A_SECOND = 256 << 10,
};

typedef struct delivery {
    lp_parcel *parcel;
    lp_bytes file;
    lope_error *error;
    lope_status status;
    bool arrived;
} delivery;

int32_t lp_parcel_add_picture(lp_parcel *parcel, lp_picture picture)
{
    lp_picture *const pictures =
        lp_arena_grow(&parcel->asset->arena, parcel->pictures, parcel->picture_count,
                      &parcel->picture_capacity, sizeof *pictures);
    if (!pictures)
        return LOPE_NONE;
    parcel->pictures = pictures;
    pictures[parcel->picture_count] = picture;
    return parcel->picture_count++;
}

/* A message may have been cut within a character. */
static json_t *words_of(const char *message)
{
    char clean[3 * sizeof(lope_error)] = "";
    lp_text_repair((const uint8_t *)message, strlen(message), clean);
    return json_string(clean);
}

static void keep_warning(void *warnings, const char *code, const char *message)
{
    json_array_append_new(warnings, json_pack("[so]", code, words_of(message)));
}

static void send_piece(lp_file pipe, lp_bytes piece)
{
    lp_system_write(pipe, &piece.size, sizeof piece.size);
    lp_system_write(pipe, piece.data, piece.size);
}

static void send_label(lp_file pipe, json_t *label)
{
    char *const text = json_dumps(label, JSON_COMPACT);
    send_piece(pipe, (lp_bytes){(const uint8_t *)text, text ? strlen(text) : 0});
    free(text);
}

static json_t *label_of(const lp_parcel *parcel, json_t *warnings)
{
    json_t *const paths = json_array();
    for (int32_t i = 0; i < parcel->picture_count; i++)
        if (json_array_append_new(paths, json_string(parcel->pictures[i].path)) != 0)
            return NULL;
    return json_pack("{so so so sf sb sb}", "warnings", warnings, "pictures", paths, "document",
                     parcel->asset->document.json, "unit", (double)parcel->facts.unit, "spans",
                     parcel->skin_spans_roots, "bone", parcel->facts.begins_with_bone);
}

/* The caller's allocator and callbacks are left alone, and the process ends with all it holds. */
static void send(void *user, lp_file pipe)
{
    const delivery *const d = user;
    json_t *const warnings = json_array();
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    lp_limits_store(&d->parcel->asset->limits, &def);
    lp_parcel made = {.as_is = d->parcel->as_is};
    lope_error error = {LOPE_OK, ""};
    lope_status status = lp_asset_begin(&def, "model", &made.asset, &error);
    if (status == LOPE_OK) {
        made.asset->warner = (lp_warner){keep_warning, warnings, NULL};
        status = lp_assimp_convert(&made, d->file, &error);
    }
    if (status != LOPE_OK) {
        send_label(pipe,
                   json_pack("{si so}", "status", (int)status, "message", words_of(error.message)));
        return;
    }
    send_label(pipe, label_of(&made, warnings));
    for (int32_t i = 0; i < made.asset->document.view_count; i++)
        send_piece(pipe, made.asset->document.views[i]);
    for (int32_t i = 0; i < made.picture_count; i++)
        send_piece(pipe, made.pictures[i].bytes);
}

static bool receive_exactly(lp_file pipe, void *bytes, size_t size)
{
    size_t count = 1;
    for (size_t at = 0; at < size; at += count)
        if (lp_system_read(pipe, (uint8_t *)bytes + at, size - at, &count) != 0 || count == 0)
            return false;
    return true;
}

static bool receive_piece(lp_file pipe, lp_arena *arena, lp_bytes *piece)
{
    if (!receive_exactly(pipe, &piece->size, sizeof piece->size))
        return false;
    uint8_t *const data = LP_NEW(arena, uint8_t, (int64_t)piece->size);
    piece->data = data;
    return data && receive_exactly(pipe, data, piece->size);
}

static bool receive_contents(lp_file pipe, lp_parcel *parcel, const json_t *label)
{
    lope_asset *const asset = parcel->asset;
    json_t *const json = json_object_get(label, "document");
    const json_t *const views = json_object_get(json, "bufferViews"), *const paths =
                                                                          json_object_get(
                                                                              label, "pictures");
    const int32_t count = (int32_t)json_array_size(views);
    lp_bytes *const pieces = LP_NEW(&asset->arena, lp_bytes, count);
    for (int32_t i = 0; i < count; i++)
        if (!pieces || !receive_piece(pipe, &asset->arena, &pieces[i]))
            return false;
    for (size_t i = 0; i < json_array_size(paths); i++) {
        lp_picture picture = {
            .path = lp_arena_string(&asset->arena, json_string_value(json_array_get(paths, i)))};
        if (!picture.path || !receive_piece(pipe, &asset->arena, &picture.bytes))
            return false;
        lp_parcel_add_picture(parcel, picture);
    }
    json_decref(asset->document.json);
    asset->document = (lp_document){json_incref(json), pieces, count, count, 0, 0};
    parcel->facts.unit = (float)json_number_value(json_object_get(label, "unit"));
    parcel->facts.begins_with_bone = json_is_true(json_object_get(label, "bone"));
    parcel->skin_spans_roots = json_is_true(json_object_get(label, "spans"));
    return true;
}

static void pass_on_warnings(const lope_asset *asset, const json_t *warnings)
{
    const char *code, *message;
    for (size_t i = 0; i < json_array_size(warnings); i++)
        if (json_unpack(json_array_get(warnings, i), "[ss]", &code, &message) == 0)
            lp_warn(&asset->warner, code, "%s", message);
}

static void receive(void *user, lp_file pipe)
{
    delivery *const d = user;
    lope_asset *const asset = d->parcel->asset;
    lp_arena arena = lp_arena_like(&asset->arena);
    lp_bytes text;
    const bool labelled = receive_piece(pipe, &arena, &text);
    json_t *label = NULL;
    if (labelled)
        lp_json_parse(text, 0, &label, NULL);
    asset->arena.failed |= arena.failed || (labelled && !label);
    lp_arena_release(arena);
    int status;
    const char *message;
    if (label && json_unpack(label, "{si ss}", "status", &status, "message", &message) == 0) {
        d->status = LP_FAIL(d->error, (lope_status)status, "%s", message);
        d->arrived = true;
    } else if (json_object_get(label, "document")) {
        d->arrived = receive_contents(pipe, d->parcel, label);
        pass_on_warnings(asset, json_object_get(label, "warnings"));
    }
    json_decref(label);
}

lope_status lp_parcel_fetch(lp_parcel *parcel, lp_bytes file, lope_error *error)
{
    const lp_arena *const arena = &parcel->asset->arena;
    delivery d = {parcel, file, error, LOPE_OK, false};
    const lp_apart job = {.send = send,
                          .receive = receive,
                          .user = &d,
                          .memory = arena->meter ? arena->meter->limit : arena->limit,
                          .seconds = LEAST_SECONDS + file.size / BYTES_A_SECOND};
    const lp_cause cause = lp_system_run_apart(&job);
    if (cause == ENOSYS)
        return lp_assimp_convert(parcel, file, error);
    if (arena->failed)
        return LP_NO_MEMORY(error);
    if (d.arrived)
        return d.status;
    if (cause == ETIMEDOUT)
        return LP_BAD_DATA(error,
                           "assimp had not read it after %llu s, so it is probably damaged; export "
                           "it again, or as glTF",
                           (unsigned long long)job.seconds);
    if (cause != 0)
        return LP_FAIL(error, LOPE_ERROR_MEMORY, "cannot start a process to read it: %s",
                       strerror(cause));
    return LP_BAD_DATA(error, "assimp crashed on it, so it is probably damaged; export it again, "
                              "or as glTF");
}
