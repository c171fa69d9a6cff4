#include "support/sketch_io.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

sketch_report reported;

const char sketch_puppet[] =
    "{'scene': 0, 'scenes': [{'nodes': [0, 5]}],"
    "'nodes': ["
    " {'name': 'Armature', 'children': [1, 6, 7], 'translation': [1, 0.5, 2],"
    "  'rotation': [0.6, 0, 0, 0.8], 'scale': [0.01, 0.01, 0.01]},"
    " {'name': 'Hips', 'children': [2], 'translation': [0, 90, 5]},"
    " {'name': 'Helper', 'children': [3], 'matrix': [0,2,0,0, -2,0,0,0, 0,0,2,0, 0,20,0,1]},"
    " {'name': 'Hand', 'children': [4], 'translation': [10, 0, 0]},"
    " {'name': 'Sword', 'mesh': 1, 'translation': [0, 3, 0], 'scale': [5, 5, 5]},"
    " {'name': 'Body', 'mesh': 0, 'skin': 0},"
    " {'name': 'Foot', 'translation': [10, 0, 0]},"
    " {'name': 'Eye', 'camera': 0}],"
    "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.5}}],"
    "'skins': [{'joints': [3, 1, 6], 'inverseBindMatrices': {'f16': ["
    " 0,-0.5,0,0, 0.5,0,0,0, 0,0,0.5,0, -65,0,0,1,  1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-90,0,1,"
    " 1,0,0,0, 0,1,0,0, 0,0,1,0, -10,0,0,1]}}],"
    "'meshes': [{'weights': [0.25], 'primitives': [{'attributes': {"
    "  'POSITION': {'f3': [0,130,0, 20,90,0, 10,0,10]}, 'NORMAL': {'f3': [0,0,1, 1,0,0, "
    "0,0.6,0.8]},"
    "  'JOINTS_0': {'B4': [0,0,0,0, 0,1,0,0, 2,1,0,0]},"
    "  'WEIGHTS_0': {'f4': [1,0,0,0, 0.5,0.5,0,0, 0.75,0.25,0,0]}},"
    "  'targets': [{'POSITION': {'f3': [8,0,0, 0,0,8, 0,0,0]},"
    "               'NORMAL': {'f3': [1,0,0, 0,0,1, 0,0,0]}}]}]},"
    " {'primitives': [{'attributes': {'POSITION': {'f3': [0,0,0, 1,0,0, 0,4,1]}}}]}],"
    "'animations': [{'name': 'Wave', 'samplers': ["
    "  {'input': {'f1': [0, 1]}, 'interpolation': 'CUBICSPLINE',"
    "   'output': {'f3': [0,0,0, 0,90,5, 30,0,0,  0,40,0, 0,80,45, 0,0,0]}},"
    "  {'input': {'f1': [0, 1]}, 'output': {'f4': [0,0,0,1, 0,0.6,0,0.8]}},"
    "  {'input': {'f1': [0, 0.5]}, 'interpolation': 'STEP', 'output': {'f3': [10,0,0, 10,5,0]}},"
    "  {'input': {'f1': [0, 1]}, 'output': {'f1': [0, 1]}},"
    "  {'input': {'f1': [0, 1]}, 'output': {'f3': [1,0.5,2, 1,0.5,3]}}],"
    " 'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}},"
    "  {'sampler': 1, 'target': {'node': 1, 'path': 'rotation'}},"
    "  {'sampler': 1, 'target': {'node': 3, 'path': 'rotation'}},"
    "  {'sampler': 2, 'target': {'node': 3, 'path': 'translation'}},"
    "  {'sampler': 2, 'target': {'node': 6, 'path': 'translation'}},"
    "  {'sampler': 3, 'target': {'node': 5, 'path': 'weights'}},"
    "  {'sampler': 4, 'target': {'node': 0, 'path': 'translation'}}],"
    " 'extras': {'lope': {'version': 1, 'events': [{'time': 0.5, 'name': 'step'}]}}}]}";

void sketch_check_phrase(const char *text, const char *phrase, const char *file, int line)
{
    if (strstr(text, phrase))
        return;
    print_error("\"%s\" does not say \"%s\"\n", text, phrase);
    _fail(file, line);
}

static const char *double_quoted(const char *text)
{
    static char quoted[SKETCH_CAPACITY];
    snprintf(quoted, sizeof quoted, "%s", text);
    for (char *at = quoted; (at = strchr(at, '\''));)
        *at = '"';
    return quoted;
}

static json_t *parse(const char *text)
{
    json_error_t fault;
    json_t *json = json_loads(double_quoted(text), JSON_DECODE_ANY, &fault);
    if (!json)
        fail_msg("the sketch is not JSON: column %d: %s", fault.column, fault.text);
    return json;
}

static void put(sketch_file *file, const void *bytes, size_t size)
{
    assert_true(file->size + size < SKETCH_CAPACITY);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void pad(sketch_file *file, char padding)
{
    while (file->size % 4)
        put(file, &padding, 1);
}

typedef struct packer {
    json_t *accessors, *views;
    sketch_file bin;
} packer;

static const char type_letters[] = "bBhH?If"; /* From componentType 5120. */

static json_t *append(json_t *list, json_t *item)
{
    json_array_append_new(list, item);
    return json_integer((json_int_t)json_array_size(list) - 1);
}

/* A string stands for a float that JSON cannot spell, such as "nan". */
static json_t *pack_view(packer *p, char type, const json_t *values, json_t *stride)
{
    const size_t start = p->bin.size, size = strchr("bB", type) ? 1 : strchr("hH", type) ? 2 : 4;
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        const float real = json_is_string(value) ? strtof(json_string_value(value), NULL)
                                                 : (float)json_number_value(value);
        const json_int_t whole = json_integer_value(value);
        put(&p->bin, type == 'f' ? (const void *)&real : (const void *)&whole, size);
    }
    json_t *view = json_pack("{sisisisO*}", "buffer", 0, "byteOffset", (int)start, "byteLength",
                             (int)(p->bin.size - start), "byteStride", stride);
    pad(&p->bin, 0);
    return append(p->views, view);
}

static json_t *pack_accessor(packer *p, const char *code, const json_t *values)
{
    static const char *const types[] = {"MAT4", "SCALAR", "VEC2", "VEC3", "VEC4"};
    const long width = strtol(code + 1, NULL, 10);
    return append(p->accessors,
                  json_pack("{sosisisssb}", "bufferView", pack_view(p, code[0], values, NULL),
                            "componentType",
                            5120 + (int)(strchr(type_letters, code[0]) - type_letters), "count",
                            (int)((long)json_array_size(values) / width), "type", types[width % 16],
                            "normalized", strchr(code, 'n') != NULL));
}

/* Gives a new reference. */
static json_t *expand(packer *p, json_t *json)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        json_array_set_new(json, i, expand(p, json_array_get(json, i)));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        json_object_iter_set_new(json, at, expand(p, json_object_iter_value(at)));
    const char *code = json_object_iter_key(json_object_iter(json));
    json_t *data = json_object_iter_value(json_object_iter(json));
    if (code && strcmp(code, "accessor") == 0)
        return append(p->accessors, json_incref(data));
    if (!code || !strchr(type_letters, code[0]) || !strchr("1234v", code[1]))
        return json_incref(json);
    return code[1] == 'v' ? pack_view(p, code[0], data, json_object_get(json, "byteStride"))
                          : pack_accessor(p, code, data);
}

sketch_file *sketch_glb(const char *sketch)
{
    static sketch_file file;
    packer p = {.accessors = json_array(), .views = json_array()};
    json_t *json = parse(sketch);
    json_decref(expand(&p, json));
    json_object_update_missing_new(json,
                                   json_pack("{s{ss}soso}", "asset", "version", "2.0", "accessors",
                                             p.accessors, "bufferViews", p.views));
    if (p.bin.size > 0)
        json_object_set_new(json, "buffers", json_pack("[{si}]", "byteLength", (int)p.bin.size));
    char *text = json_dumps(json, JSON_COMPACT);
    const uint32_t text_size = ((uint32_t)strlen(text) + 3) / 4 * 4,
                   bin_size = (uint32_t)p.bin.size;
    file.size = 0;
    put(&file, "glTF", 4);
    put(&file, (uint32_t[]){2, 28 + text_size + bin_size, text_size}, 12);
    put(&file, "JSON", 4);
    put(&file, text, strlen(text));
    pad(&file, ' ');
    put(&file, &bin_size, 4);
    put(&file, "BIN", 4);
    put(&file, p.bin.bytes, bin_size);
    free(text);
    json_decref(json);
    return &file;
}

static void note_warning(void *user, const char *code, const char *message)
{
    sketch_report *report = user;
    const size_t used = strlen(report->warnings);
    snprintf(report->warnings + used, sizeof report->warnings - used, "%s: %s\n", code, message);
}

lope_load_def sketch_load_def(void)
{
    lope_load_def def;
    lope_load_def_init(&def, sizeof def);
    def.warn = note_warning;
    def.user = &reported;
    memset(&reported, 0, sizeof reported);
    return def;
}

lope_status sketch_try(const char *sketch, lope_asset **asset)
{
    const lope_load_def def = sketch_load_def();
    const sketch_file *file = sketch_glb(sketch);
    return lope_asset_load_memory(file->bytes, file->size, &def, asset, &reported.error);
}

lope_asset *sketch_load(const char *sketch)
{
    lope_asset *asset;
    if (sketch_try(sketch, &asset) != LOPE_OK)
        fail_msg("%s", reported.error.message);
    return asset;
}

void sketch_refused(const char *sketch, lope_status status, const char *phrase)
{
    lope_asset *asset;
    const lope_status got = sketch_try(sketch, &asset);
    assert_says(reported.error.message, phrase);
    assert_int_equal(got, status);
    assert_null(asset);
}

void put_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void put_text(const char *path, const char *text)
{
    put_bytes(path, double_quoted(text), strlen(text));
}

sketch_file *get_bytes(const char *path)
{
    static sketch_file content;
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    content.size = fread(content.bytes, 1, SKETCH_CAPACITY - 1, file);
    content.bytes[content.size] = 0;
    assert_true(feof(file));
    fclose(file);
    return &content;
}

lope_asset *load_path(const char *path)
{
    const lope_load_def def = sketch_load_def();
    lope_asset *asset;
    if (lope_asset_load_file(path, &def, &asset, &reported.error) != LOPE_OK)
        fail_msg("%s", reported.error.message);
    return asset;
}

lope_asset *save_and_reload(lope_asset *asset, const char *path)
{
    if (lope_asset_save(asset, path, &reported.error) != LOPE_OK)
        fail_msg("%s", reported.error.message);
    lope_asset_destroy(asset);
    return load_path(path);
}

json_t *json_at(const lope_asset *asset, const char *path)
{
    json_t *json = asset->document.json;
    while (*path) {
        const size_t length = strcspn(path, "/");
        json = json_is_array(json) ? json_array_get(json, strtoul(path, NULL, 10))
                                   : json_object_getn(json, path, length);
        path += length + (path[length] == '/');
    }
    return json;
}

void assert_json(const lope_asset *asset, const char *path, const char *expected)
{
    json_t *wanted = parse(expected);
    if (!json_equal(json_at(asset, path), wanted))
        fail_msg("%s is %s, not %s", path, json_dumps(json_at(asset, path), JSON_ENCODE_ANY),
                 expected);
    json_decref(wanted);
}

static void deform(const lp_surface *surface, lope_pose *pose, posed_sketch *posed)
{
    lope_matrix palette[SKETCH_NODES];
    float morphs[SKETCH_NODES];
    assert_ok(lope_skin_palette(surface->exposed.skin, posed->world, SKETCH_NODES, palette,
                                SKETCH_NODES));
    for (int32_t i = 0; i < surface->exposed.morph_count; i++)
        morphs[i] = lope_pose_morphs(pose)[surface->exposed.first_morph + i];
    lope_deform_def job;
    lope_deform_def_init(&job, sizeof job);
    job.palette = palette;
    job.slot_count = lope_skin_slot_count(surface->exposed.skin);
    job.morphs = morphs;
    job.morph_count = surface->exposed.morph_count;
    job.positions = posed->positions;
    job.normals = surface->primitive->normals ? posed->normals : NULL;
    job.vertex_count = SKETCH_VERTICES;
    assert_ok(lope_mesh_deform(surface->exposed.mesh, &job));
}

posed_sketch pose_sketch(const lope_asset *asset, int32_t clip, float seconds, int32_t surface)
{
    posed_sketch posed = {0};
    lope_pose *pose = rest_pose(lope_asset_skeleton(asset));
    if (clip != LOPE_NONE)
        assert_ok(lope_clip_sample(lope_asset_clip(asset, clip), seconds, pose));
    assert_ok(lope_pose_to_model(pose, posed.world, SKETCH_NODES));
    assert_true(surface < lope_asset_surface_count(asset));
    if (surface != LOPE_NONE)
        deform(&asset->surfaces[surface], pose, &posed);
    lope_pose_destroy(pose);
    return posed;
}

lope_vec3 node_at(const lope_asset *asset, int32_t clip, float seconds, int32_t node)
{
    const posed_sketch posed = pose_sketch(asset, clip, seconds, LOPE_NONE);
    return exact_round(exact_origin(exact_matrix_from(&posed.world[node])));
}
