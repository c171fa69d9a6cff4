/* Type trees: how a binary file lays out each of its classes. */
#include <string.h>

#include "io/unity/source.h"

enum {
    FLAG_ARRAY = 1,
    FLAG_ALIGNED = 0x4000,
    FIRST_VERSION_WITH_HASH = 19,
};

/* Names with the top bit set are offsets into this table, which is built into Unity. */
static const char common_names[] =
    "AABB\0AnimationClip\0AnimationCurve\0AnimationState\0Array\0Base\0BitField\0bitset\0bool\0"
    "char\0ColorRGBA\0Component\0data\0deque\0double\0dynamic_array\0FastPropertyName\0first\0"
    "float\0Font\0GameObject\0Generic Mono\0GradientNEW\0GUID\0GUIStyle\0int\0list\0long long\0"
    "map\0Matrix4x4f\0MdFour\0MonoBehaviour\0MonoScript\0m_ByteSize\0m_Curve\0"
    "m_EditorClassIdentifier\0m_EditorHideFlags\0m_Enabled\0m_ExtensionPtr\0m_GameObject\0"
    "m_Index\0m_IsArray\0m_IsStatic\0m_MetaFlag\0m_Name\0m_ObjectHideFlags\0m_PrefabInternal\0"
    "m_PrefabParentObject\0m_Script\0m_StaticEditorFlags\0m_Type\0m_Version\0Object\0pair\0"
    "PPtr<Component>\0PPtr<GameObject>\0PPtr<Material>\0PPtr<MonoBehaviour>\0PPtr<MonoScript>\0"
    "PPtr<Object>\0PPtr<Prefab>\0PPtr<Sprite>\0PPtr<TextAsset>\0PPtr<Texture>\0PPtr<Texture2D>\0"
    "PPtr<Transform>\0Prefab\0Quaternionf\0Rectf\0RectInt\0RectOffset\0second\0set\0short\0size\0"
    "SInt16\0SInt32\0SInt64\0SInt8\0staticvector\0string\0TextAsset\0TextMesh\0Texture\0"
    "Texture2D\0Transform\0TypelessData\0UInt16\0UInt32\0UInt64\0UInt8\0unsigned int\0"
    "unsigned long long\0unsigned short\0vector\0Vector2f\0Vector3f\0Vector4f\0"
    "m_ScriptingClassIdentifier\0Gradient\0Type*\0int2_storage\0int3_storage\0BoundsInt\0"
    "m_CorrespondingSourceObject\0m_PrefabInstance\0m_PrefabAsset\0FileSize\0Hash128\0";

typedef struct row {
    const char *type, *name;
    int32_t depth, size;
    bool array, aligned;
} row;

typedef struct tree {
    lp_unity_store *store;
    const row *rows;
    int32_t count;
    bool damaged;
} tree;

static const char *name_at(lp_unity_store *store, lp_bytes names, uint64_t offset, bool *damaged)
{
    const uint64_t common = offset & INT32_MAX;
    if (offset != common) /* New releases append to the table. */
        return common < sizeof common_names ? common_names + common : "?";
    /* No name is long, and a bound keeps a damaged table from costing much. */
    const size_t left = offset < names.size ? names.size - (size_t)offset : 0;
    const uint8_t *const end =
        left ? memchr(names.data + offset, 0, left < 1024 ? left : 1024) : NULL;
    *damaged |= !end;
    return end ? lp_unity_clean_text(store, names.data + offset,
                                     (size_t)(end - names.data) - offset)
               : "";
}

static void build_leaf(const row *from, lp_unity_type *type)
{
    static const char *const signed_names[] = {"int",    "short",  "long long", "SInt8",
                                               "SInt16", "SInt32", "SInt64"};
    const int32_t size = from->size;
    type->fixed = true;
    type->size = size > 0 ? (uint64_t)size : 0;
    type->kind = size == 1 || size == 2 || size == 4 || size == 8 ? KIND_UNSIGNED : KIND_MAP;
    if ((size == 4 || size == 8) && strcmp(from->type, size == 4 ? "float" : "double") == 0)
        type->kind = KIND_REAL;
    for (size_t i = 0; i < sizeof signed_names / sizeof *signed_names; i++)
        if (type->kind == KIND_UNSIGNED && strcmp(from->type, signed_names[i]) == 0)
            type->kind = KIND_SIGNED;
}

static void lay_out(lp_unity_type *type, lp_unity_type *fields)
{
    type->kind = KIND_MAP;
    type->fixed = true;
    for (int32_t i = 0; i < type->field_count; i++) {
        fields[i].offset = type->size;
        type->size += fields[i].size;
        type->fixed = type->fixed && fields[i].fixed && !fields[i].aligned;
    }
}

/* Returns the row after its last descendant. */
static int32_t build(tree *t, int32_t index, lp_unity_type *type)
{
    const row *const from = &t->rows[index];
    int32_t count = 0, end = index + 1;
    for (; end < t->count && t->rows[end].depth > from->depth; end++)
        count += t->rows[end].depth == from->depth + 1;
    lp_unity_type *const fields = LP_UNITY_NEW(t->store, lp_unity_type, count);
    t->damaged |= !fields || (from->array && count != 2);
    for (int32_t i = 0, at = index + 1; i < count && !t->damaged; i++)
        at = build(t, at, &fields[i]);
    if (t->damaged)
        return end;
    *type = (lp_unity_type){.fields = fields, .field_count = count};
    if (from->array)
        *type =
            (lp_unity_type){.fields = fields + 1, .field_count = 1, .kind = KIND_LIST, .size = 4};
    else if (count == 1 && t->rows[index + 1].array) /* Vectors, maps and strings wrap an array. */
        *type = fields[0];
    else if (count == 0)
        build_leaf(from, type);
    else
        lay_out(type, fields);
    if (type->kind == KIND_LIST && strcmp(from->type, "string") == 0 && type->fields->fixed &&
        type->fields->size == 1 && !type->fields->aligned)
        type->kind = KIND_TEXT;
    type->type = from->type;
    type->name = from->name;
    type->aligned |= from->aligned;
    return end;
}

const lp_unity_type *lp_unity_take_type_tree(lp_unity_cursor *cursor, lp_unity_store *store,
                                             uint64_t version)
{
    const size_t start = cursor->at, row_size = version >= FIRST_VERSION_WITH_HASH ? 32 : 24;
    const int32_t count = lp_unity_take_count(cursor, row_size);
    const int32_t names_size = lp_unity_take_count(cursor, 1);
    const uint8_t *const table = lp_unity_take(cursor, (uint64_t)count * row_size);
    const lp_bytes names = {lp_unity_take(cursor, (uint64_t)names_size), (size_t)names_size};
    row *const rows = cursor->spent ? NULL : LP_UNITY_NEW(store, row, count);
    tree t = {store, rows, count, !rows || count == 0};
    for (int32_t i = 0; i < count && !t.damaged; i++) {
        const uint8_t *const at = table + (size_t)i * row_size;
        rows[i] = (row){name_at(store, names, little_endian(at + 4, 4), &t.damaged),
                        name_at(store, names, little_endian(at + 8, 4), &t.damaged),
                        at[2],
                        (int32_t)little_endian(at + 12, 4),
                        at[3] & FLAG_ARRAY,
                        little_endian(at + 20, 4) & FLAG_ALIGNED};
        t.damaged |= i ? rows[i].depth == 0 || rows[i].depth > rows[i - 1].depth + 1 : at[2] != 0;
    }
    lp_unity_type *const type = LP_UNITY_NEW(store, lp_unity_type, 1);
    if (type && !t.damaged)
        build(&t, 0, type);
    if (type && !t.damaged)
        return type;
    cursor->at = start;
    cursor->spent = true;
    return NULL;
}
