/* One of assimp's meshes as a glTF primitive. It has a vertex for each corner of each face, and
 * assimp's own welding overlooks weights and morphs, so equal ones are joined here. */
#include <string.h>

#include "base/hash.h"
#include "io/assimp/scene.h"
#include "io/unity/srgb.h"

enum {
    MOST_COLUMNS = 5 + AI_MAX_NUMBER_OF_TEXTURECOORDS
};

/* An attribute, for each of assimp's vertices. */
typedef struct column {
    const char *name;
    float *values;
    int32_t width;
} column;

typedef struct part {
    const lp_ai_scene *scene;
    const struct aiMesh *mesh;
    lp_arena *arena;
    lope_matrix geometric;
    lope_transform for_normals;
    column columns[MOST_COLUMNS];
    int32_t column_count;
    lp_ai_influence *influences;
    int32_t influence_count;
    uint32_t *corners; /* Three to a triangle: first assimp's vertices, and then the welded ones. */
    uint32_t *kept;    /* Per welded vertex, assimp's. */
    int32_t corner_count, kept_count;
    float *room; /* For four numbers a vertex. */
} part;

static lope_status list_corners(part *p)
{
    const struct aiMesh *const mesh = p->mesh;
    const bool mirrored = matrix_determinant(&p->geometric) < 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        for (int32_t k = 0; k < 3 && mesh->mFaces[i].mNumIndices == 3; k++) {
            const unsigned vertex = mesh->mFaces[i].mIndices[mirrored ? 2 - k : k];
            if (vertex >= mesh->mNumVertices || !v3_finite(ai_vector(mesh->mVertices[vertex])))
                return LP_BAD_DATA(p->scene->error, "face %u has a corner that is out of range", i);
            p->corners[p->corner_count++] = vertex;
        }
    }
    return LOPE_OK;
}

static vec3 normal_of(const part *p, struct aiVector3D normal)
{
    const vec3 n = v3_mul(ai_vector(normal), p->for_normals.scale);
    return v3_unit_or(v3_finite(n) ? quat_rotate(p->for_normals.rotation, n) : v3(0, 0, 0),
                      v3(0, 1, 0));
}

static float finite_or_zero(float value)
{
    return isfinite(value) ? value : 0;
}

typedef void reader(const part *p, int32_t set, unsigned vertex, float *values);

static void read_position(const part *p, int32_t set, unsigned vertex, float *values)
{
    (void)set;
    const vec3 position = matrix_point(&p->geometric, ai_vector(p->mesh->mVertices[vertex]));
    memcpy(values, &position, sizeof position);
}

static void read_normal(const part *p, int32_t set, unsigned vertex, float *values)
{
    (void)set;
    const vec3 normal = normal_of(p, p->mesh->mNormals[vertex]);
    memcpy(values, &normal, sizeof normal);
}

static void read_tangent(const part *p, int32_t set, unsigned vertex, float *values)
{
    (void)set;
    const vec3 normal = normal_of(p, p->mesh->mNormals[vertex]),
               along = matrix_direction(&p->geometric, ai_vector(p->mesh->mTangents[vertex])),
               across = matrix_direction(&p->geometric, ai_vector(p->mesh->mBitangents[vertex]));
    const vec3 tangent =
        v3_unit_or(v3_finite(along) ? along : v3(0, 0, 0), v3_perpendicular(normal));
    memcpy(values, &tangent, sizeof tangent);
    values[3] = v3_dot(v3_cross(normal, tangent), across) < 0 ? -1 : 1;
}

static void read_colour(const part *p, int32_t set, unsigned vertex, float *values)
{
    const struct aiColor4D c = p->mesh->mColors[set][vertex];
    const float given[4] = {c.r, c.g, c.b, c.a};
    for (int32_t i = 0; i < 4; i++) {
        const float value = clampf(finite_or_zero(given[i]), 0, 1);
        values[i] = i < 3 ? srgb_decode(value) : value;
    }
}

/* Zeros for a set that only the material asks for. */
static void read_uv(const part *p, int32_t set, unsigned vertex, float *values)
{
    const struct aiVector3D *const uvs = p->mesh->mTextureCoords[set];
    values[0] = uvs ? finite_or_zero(uvs[vertex].x) : 0;
    values[1] = uvs ? 1 - finite_or_zero(uvs[vertex].y) : 0;
}

static void add_column(part *p, const char *name, int32_t width, reader *read, int32_t set)
{
    float *const values = LP_NEW(p->arena, float, (int64_t)p->mesh->mNumVertices *width);
    for (unsigned i = 0; values && i < p->mesh->mNumVertices; i++)
        read(p, set, i, values + (int64_t)i * width);
    p->columns[p->column_count++] = (column){name, values, width};
}

static void add_columns(part *p, int32_t uv_sets)
{
    const struct aiMesh *const mesh = p->mesh;
    add_column(p, "POSITION", 3, read_position, 0);
    if (mesh->mNormals)
        add_column(p, "NORMAL", 3, read_normal, 0);
    if (mesh->mNormals && mesh->mTangents && mesh->mBitangents)
        add_column(p, "TANGENT", 4, read_tangent, 0);
    for (int32_t i = 0; i < 2 && mesh->mColors[i]; i++)
        add_column(p, i ? "COLOR_1" : "COLOR_0", 4, read_colour, i);
    for (int32_t i = 0;
         i < AI_MAX_NUMBER_OF_TEXTURECOORDS && (i < uv_sets || mesh->mTextureCoords[i]); i++)
        add_column(p, lp_arena_format(p->arena, "TEXCOORD_%d", i), 2, read_uv, i);
}

/* NULL if it is not there, or does not fit the mesh. */
static const struct aiAnimMesh *target_of(const struct aiMesh *mesh, unsigned index)
{
    const struct aiAnimMesh *const target =
        index < mesh->mNumAnimMeshes ? mesh->mAnimMeshes[index] : NULL;
    return target && target->mVertices && target->mNumVertices == mesh->mNumVertices ? target
                                                                                     : NULL;
}

/* The pieces of all that there is to a vertex. False after the last. */
static bool piece_of(const part *p, uint32_t vertex, int32_t index, lp_bytes *piece)
{
    if (index < p->column_count) {
        const column *const c = &p->columns[index];
        *piece = (lp_bytes){(const uint8_t *)(c->values + (int64_t)vertex * c->width),
                            (size_t)c->width * sizeof(float)};
    } else if (index == p->column_count && p->influences) {
        *piece = (lp_bytes){(const uint8_t *)(p->influences + (int64_t)vertex * p->influence_count),
                            (size_t)p->influence_count * sizeof *p->influences};
    } else {
        const struct aiAnimMesh *const target =
            target_of(p->mesh, (unsigned)(index - p->column_count - 1));
        *piece = target ? (lp_bytes){(const uint8_t *)&target->mVertices[vertex], sizeof(vec3)}
                        : (lp_bytes){(const uint8_t *)"", 0};
    }
    return index <= p->column_count + (int64_t)p->mesh->mNumAnimMeshes;
}

static bool are_equal(const part *p, uint32_t a, uint32_t b)
{
    lp_bytes first, second;
    for (int32_t i = 0; piece_of(p, a, i, &first) && piece_of(p, b, i, &second); i++)
        if (memcmp(first.data, second.data, first.size) != 0)
            return false;
    return true;
}

static void weld(part *p)
{
    const size_t size = 2 * (size_t)p->mesh->mNumVertices + 1;
    uint32_t *const table = LP_NEW(p->arena, uint32_t, (int64_t)size); /* Numbers plus one. */
    for (int32_t i = 0; table && i < p->corner_count; i++) {
        uint64_t hash = HASH_START;
        lp_bytes piece;
        for (int32_t k = 0; piece_of(p, p->corners[i], k, &piece); k++)
            hash = hash_bytes(hash, piece.data, piece.size);
        size_t at = (size_t)(hash % size);
        while (table[at] && !are_equal(p, p->kept[table[at] - 1], p->corners[i]))
            at = (at + 1) % size;
        if (!table[at]) {
            p->kept[p->kept_count++] = p->corners[i];
            table[at] = (uint32_t)p->kept_count;
        }
        p->corners[i] = table[at] - 1;
    }
}

static void store(const part *p, json_t *attributes, const char *name, int32_t width,
                  lp_component type)
{
    lope_asset *const asset = p->scene->asset;
    const int32_t accessor =
        lp_edit_add_accessor(asset, p->room, p->kept_count, width, type, TARGET_VERTICES);
    lp_edit_set(asset, attributes, name, json_integer(accessor));
}

static void store_influences(const part *p, json_t *attributes, int32_t set)
{
    const lp_ai_influence *const first = p->influences + 4 * (int64_t)set;
    for (int64_t i = 0; i < 4 * (int64_t)p->kept_count; i++) {
        const uint16_t slot =
            (uint16_t)first[(int64_t)p->kept[i / 4] * p->influence_count + i % 4].slot;
        memcpy((uint8_t *)p->room + (size_t)i * sizeof slot, &slot, sizeof slot);
    }
    store(p, attributes, lp_arena_format(p->arena, "JOINTS_%d", set), 4, COMPONENT_UNSIGNED_SHORT);
    for (int64_t i = 0; i < 4 * (int64_t)p->kept_count; i++)
        p->room[i] = first[(int64_t)p->kept[i / 4] * p->influence_count + i % 4].weight;
    store(p, attributes, lp_arena_format(p->arena, "WEIGHTS_%d", set), 4, COMPONENT_FLOAT);
}

static json_t *make_attributes(const part *p)
{
    json_t *const attributes = json_object();
    for (const column *c = p->columns; c < p->columns + p->column_count; c++) {
        for (int64_t i = 0; i < p->kept_count; i++)
            memcpy(p->room + i * c->width, c->values + (int64_t)p->kept[i] * c->width,
                   (size_t)c->width * sizeof(float));
        store(p, attributes, c->name, c->width, COMPONENT_FLOAT);
    }
    for (int32_t set = 0; set < p->influence_count / 4; set++)
        store_influences(p, attributes, set);
    return attributes;
}

static json_t *make_target(const part *p, const struct aiAnimMesh *target)
{
    const struct aiMesh *const mesh = p->mesh;
    const bool relative = !p->scene->survey && mesh->mMethod == aiMorphingMethod_MORPH_RELATIVE;
    json_t *const json = json_object();
    for (int64_t i = 0; i < p->kept_count; i++) {
        const vec3 base = relative ? v3(0, 0, 0) : ai_vector(mesh->mVertices[p->kept[i]]);
        const vec3 moved = target ? ai_vector(target->mVertices[p->kept[i]]) : base;
        const vec3 delta = matrix_direction(&p->geometric, v3_sub(moved, base));
        memcpy(p->room + 3 * i, &delta, sizeof delta);
    }
    store(p, json, "POSITION", 3, COMPONENT_FLOAT);
    if (relative || !target || !target->mNormals || !mesh->mNormals)
        return json;
    bool turns = false;
    for (int64_t i = 0; i < p->kept_count; i++) {
        const vec3 delta = v3_sub(normal_of(p, target->mNormals[p->kept[i]]),
                                  normal_of(p, mesh->mNormals[p->kept[i]]));
        memcpy(p->room + 3 * i, &delta, sizeof delta);
        turns |= v3_length(delta) > 1e-4f;
    }
    if (turns)
        store(p, json, "NORMAL", 3, COMPONENT_FLOAT);
    return json;
}

static int32_t store_corners(const part *p)
{
    const bool narrow = p->kept_count <= UINT16_MAX;
    for (int32_t i = 0; narrow && i < p->corner_count; i++) {
        const uint16_t corner = (uint16_t)p->corners[i];
        memcpy((uint8_t *)p->corners + (size_t)i * sizeof corner, &corner, sizeof corner);
    }
    return lp_edit_add_accessor(p->scene->asset, p->corners, p->corner_count, 1,
                                narrow ? COMPONENT_UNSIGNED_SHORT : COMPONENT_UNSIGNED_INT,
                                TARGET_INDICES);
}

static lope_status convert(part *p, int32_t target_count, lp_ai_skin *skin, json_t *json)
{
    lope_asset *const asset = p->scene->asset;
    LP_TRY(list_corners(p));
    if (p->corner_count == 0)
        return LOPE_OK;
    if (skin)
        LP_TRY(lp_ai_weigh(p->scene, p->mesh, p->arena, skin, &p->influences, &p->influence_count));
    int32_t uv_sets;
    const int32_t material = lp_ai_add_material(p->scene, p->mesh->mMaterialIndex, &uv_sets);
    add_columns(p, uv_sets);
    if (!p->arena->failed)
        weld(p);
    if (p->arena->failed)
        return LP_NO_MEMORY(p->scene->error);
    json_t *const primitive = json_pack("{so}", "attributes", make_attributes(p));
    lp_edit_set(asset, primitive, "indices", json_integer(store_corners(p)));
    if (material != LOPE_NONE)
        lp_edit_set(asset, primitive, "material", json_integer(material));
    for (int32_t i = 0; i < target_count; i++)
        lp_edit_append(asset, primitive, "targets",
                       make_target(p, target_of(p->mesh, (unsigned)i)));
    lp_edit_append(asset, json, "primitives", primitive);
    return LOPE_OK;
}

lope_status lp_ai_add_primitive(const lp_ai_scene *scene, int32_t node, const struct aiMesh *mesh,
                                lp_ai_skin *skin, json_t *json)
{
    if (!mesh->mVertices || !mesh->mFaces)
        return LOPE_OK;
    if (mesh->mNumFaces > INT32_MAX / 3 || mesh->mNumVertices > INT32_MAX / 4)
        return LP_NO_MEMORY(scene->error);
    const lp_fbx_model *const model = scene->nodes[node].model;
    const lope_transform moved = model ? model->geometric : transform_identity();
    lp_arena arena = lp_arena_like(&scene->asset->arena);
    part p = {.scene = scene,
              .mesh = mesh,
              .arena = &arena,
              .geometric = lp_matrix_compose(&moved),
              .for_normals = {.rotation = moved.rotation,
                              .scale = v3(1 / moved.scale.x, 1 / moved.scale.y, 1 / moved.scale.z)},
              .corners = LP_NEW(&arena, uint32_t, 3 * (int64_t)mesh->mNumFaces),
              .kept = LP_NEW(&arena, uint32_t, mesh->mNumVertices),
              .room = LP_NEW(&arena, float, 4 * (int64_t)mesh->mNumVertices)};
    const lope_status status = p.corners && p.kept && p.room
                                   ? convert(&p, scene->nodes[node].target_count, skin, json)
                                   : LP_NO_MEMORY(scene->error);
    lp_arena_release(arena);
    return status;
}
