#include "io/gltf/accessor.h"

#include <string.h>

#include "base/vector.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "glTF data is read in place, which needs a little-endian CPU"
#endif

enum {
    WIDEST = 16,
    LONGEST_STRIDE = 252,
};

static const char *const type_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT2",   "MAT3", "MAT4", NULL};
static const int32_t type_widths[] = {1, 2, 3, 4, 4, 9, 16}, type_rows[] = {1, 2, 3, 4, 2, 3, 4};

size_t lp_component_size(lp_component component)
{
    return component <= COMPONENT_UNSIGNED_BYTE ? 1 : component <= COMPONENT_UNSIGNED_SHORT ? 2 : 4;
}

const char *lp_accessor_type(int32_t width)
{
    return width == WIDEST ? "MAT4" : type_names[width - 1];
}

static bool is_unsigned(lp_component component)
{
    return component == COMPONENT_UNSIGNED_BYTE || component == COMPONENT_UNSIGNED_SHORT ||
           component == COMPONENT_UNSIGNED_INT;
}

static lp_component read_component(lp_field owner)
{
    const lp_field field = lp_field_need(owner, "componentType");
    const int64_t type = lp_field_integer(field, COMPONENT_BYTE, COMPONENT_FLOAT, COMPONENT_FLOAT);
    if (type == COMPONENT_UNSIGNED_INT - 1)
        LP_FAULT(field, "glTF has no signed 32-bit integers");
    return (lp_component)type;
}

/* Each column of a matrix starts on a multiple of four bytes. */
static size_t column_size(const lp_accessor *accessor)
{
    const size_t size = (size_t)accessor->rows * lp_component_size(accessor->dense.component);
    return accessor->rows == accessor->width ? size : (size + 3) & ~(size_t)3;
}

static size_t element_size(const lp_accessor *accessor)
{
    return column_size(accessor) * (size_t)(accessor->width / accessor->rows);
}

/* Finds `count` elements of `size` bytes, from the owner's bufferView and byteOffset. */
static lp_elements locate(lp_field owner, lp_component component, size_t size, int32_t count)
{
    lp_elements elements = {NULL, size, component};
    const lp_document *const document = &owner.reader->asset->document;
    const int32_t view = lp_field_index(lp_field_need(owner, "bufferView"), "bufferViews");
    const lp_field stride =
        lp_field_get(lp_field_entry(owner.reader, "bufferViews", view), "byteStride");
    const int64_t step = lp_field_integer(stride, 0, LONGEST_STRIDE, 0);
    const int64_t offset = lp_field_integer(lp_field_get(owner, "byteOffset"), 0, UINT32_MAX, 0);
    if (step > 0 && step < (int64_t)size)
        LP_FAULT(owner, "its elements take %zu bytes, more than %s", size, stride.path);
    if (!reader_ok(owner.reader))
        return elements;
    elements.stride = step > 0 ? (size_t)step : size;
    const uint64_t end = (uint64_t)offset + (uint64_t)(count - 1) * elements.stride + size;
    const lp_bytes bytes = view < document->view_count ? document->views[view] : (lp_bytes){0};
    if (end > bytes.size)
        LP_FAULT(owner, "%d elements need %llu bytes, but bufferViews[%d] has %zu", count,
                 (unsigned long long)end, view, bytes.size);
    else
        elements.data = bytes.data + offset;
    return elements;
}

static double load(const uint8_t *at, lp_component component)
{
    union {
        int8_t i8;
        uint8_t u8;
        int16_t i16;
        uint16_t u16;
        uint32_t u32;
        float f32;
    } value;
    switch (component) {
    case COMPONENT_BYTE:
        return memcpy(&value, at, 1), value.i8;
    case COMPONENT_UNSIGNED_BYTE:
        return memcpy(&value, at, 1), value.u8;
    case COMPONENT_SHORT:
        return memcpy(&value, at, 2), value.i16;
    case COMPONENT_UNSIGNED_SHORT:
        return memcpy(&value, at, 2), value.u16;
    case COMPONENT_UNSIGNED_INT:
        return memcpy(&value, at, 4), value.u32;
    default:
        return memcpy(&value, at, 4), value.f32;
    }
}

static int64_t sparse_index(const lp_accessor *accessor, int32_t i)
{
    const lp_elements *const indices = &accessor->sparse_indices;
    return (int64_t)load(indices->data + (size_t)i * indices->stride, indices->component);
}

static void open_sparse(lp_field sparse, lp_accessor *accessor)
{
    const int32_t count =
        (int32_t)lp_field_integer(lp_field_need(sparse, "count"), 1, accessor->count, 1);
    const lp_field indices = lp_field_need(sparse, "indices");
    const lp_component type = read_component(indices);
    if (!is_unsigned(type))
        LP_FAULT(indices, "its componentType must be an unsigned integer");
    accessor->sparse_indices = locate(indices, type, lp_component_size(type), count);
    accessor->sparse_values = locate(lp_field_need(sparse, "values"), accessor->dense.component,
                                     element_size(accessor), count);
    if (!reader_ok(sparse.reader) || !accessor->sparse_indices.data)
        return;
    accessor->sparse_count = count;
    for (int32_t i = 0; i < count; i++)
        if (sparse_index(accessor, i) >= accessor->count)
            LP_FAULT(indices, "element %lld does not exist (the accessor has %d)",
                     (long long)sparse_index(accessor, i), accessor->count);
}

lp_accessor lp_accessor_describe(lp_reader *reader, int32_t index)
{
    const lp_field field = lp_field_entry(reader, "accessors", index);
    const int32_t type = lp_field_choice(lp_field_need(field, "type"), type_names);
    lp_accessor accessor = {.index = index, .width = type_widths[type], .rows = type_rows[type]};
    accessor.dense.component = read_component(field);
    accessor.count =
        (int32_t)lp_field_integer(lp_field_need(field, "count"), 1, INT32_MAX / WIDEST, 1);
    accessor.normalized = lp_field_bool(lp_field_get(field, "normalized"));
    return accessor;
}

lp_accessor lp_accessor_open(lp_reader *reader, int32_t index)
{
    const lp_field field = lp_field_entry(reader, "accessors", index);
    const lp_field sparse = lp_field_get(field, "sparse");
    lp_accessor accessor = lp_accessor_describe(reader, index);
    if (lp_field_get(field, "bufferView").json)
        accessor.dense =
            locate(field, accessor.dense.component, element_size(&accessor), accessor.count);
    if (sparse.json)
        open_sparse(sparse, &accessor);
    return accessor;
}

lp_accessor lp_accessor_follow(lp_field reference, int32_t width)
{
    const lp_accessor accessor =
        lp_accessor_open(reference.reader, lp_field_index(reference, "accessors"));
    if (width && accessor.width != width)
        LP_FAULT(reference, "accessors[%d] must be of type %s", accessor.index,
                 lp_accessor_type(width));
    return accessor;
}

static double full_scale(const lp_accessor *accessor)
{
    static const double largest[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, 1, UINT32_MAX, 1};
    return accessor->normalized ? largest[accessor->dense.component - COMPONENT_BYTE] : 1;
}

/* Exactly one of the two is given. */
typedef struct destination {
    float *floats;
    uint32_t *integers;
} destination;

static void unpack(const lp_accessor *accessor, const lp_elements *elements, int32_t from,
                   int64_t to, destination out)
{
    const uint8_t *column = elements->data + (size_t)from * elements->stride;
    const size_t size = lp_component_size(elements->component);
    const double scale = full_scale(accessor);
    for (int64_t at = to * accessor->width; at < (to + 1) * accessor->width;
         column += column_size(accessor)) {
        for (int32_t row = 0; row < accessor->rows; row++, at++) {
            const double value = load(column + (size_t)row * size, elements->component);
            if (out.floats)
                out.floats[at] = (float)(scale > 1 ? fmax(value / scale, -1) : value);
            else
                out.integers[at] = (uint32_t)value;
        }
    }
}

static void unpack_all(const lp_accessor *accessor, destination out)
{
    for (int32_t i = 0; accessor->dense.data && i < accessor->count; i++)
        unpack(accessor, &accessor->dense, i, i, out);
    for (int32_t i = 0; i < accessor->sparse_count; i++)
        unpack(accessor, &accessor->sparse_values, i, sparse_index(accessor, i), out);
}

static void *allocate_values(lp_reader *reader, const lp_accessor *accessor)
{
    if (!reader_ok(reader))
        return NULL;
    void *const values = LP_NEW(&reader->asset->arena, uint32_t, accessor->count * accessor->width);
    if (!values)
        lp_field_adopt((lp_field){reader, NULL, "accessors"}, LP_NO_MEMORY(reader->error));
    return values;
}

float *lp_accessor_floats(lp_reader *reader, const lp_accessor *accessor)
{
    float *const values = allocate_values(reader, accessor);
    if (values)
        unpack_all(accessor, (destination){.floats = values});
    return values;
}

uint32_t *lp_accessor_integers(lp_reader *reader, const lp_accessor *accessor)
{
    if (!is_unsigned(accessor->dense.component))
        LP_FAULT(lp_field_entry(reader, "accessors", accessor->index),
                 "it holds indices, so its componentType must be an unsigned integer");
    uint32_t *const values = allocate_values(reader, accessor);
    if (values)
        unpack_all(accessor, (destination){.integers = values});
    return values;
}

float *lp_accessor_finite(lp_reader *reader, const lp_accessor *accessor)
{
    float *const values = lp_accessor_floats(reader, accessor);
    for (int32_t i = 0; values && i < accessor->count * accessor->width; i++) {
        if (!isfinite(values[i])) {
            LP_FAULT(lp_field_entry(reader, "accessors", accessor->index),
                     "element %d is infinite or not a number", i / accessor->width);
            return NULL;
        }
    }
    return values;
}

static json_t *exact_numbers(const float *values, int32_t count, bool whole)
{
    json_t *const array = json_array();
    for (int32_t i = 0; i < count; i++) {
        /* Every digit, since some readers compare a bound with the data as doubles. */
        if (json_array_append_new(array, whole ? json_integer((json_int_t)values[i])
                                               : json_real(values[i])) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

void lp_accessor_bound(lp_reader *reader, int32_t index)
{
    lp_accessor accessor = lp_accessor_open(reader, index);
    accessor.normalized = false; /* Bounds are of the stored values. */
    const float *const values = lp_accessor_finite(reader, &accessor);
    if (!values)
        return;
    float low[WIDEST] = {0}, high[WIDEST] = {0};
    for (int32_t i = 0; i < accessor.count * accessor.width; i++) {
        const int32_t c = i % accessor.width;
        low[c] = i == c ? values[i] : minf(low[c], values[i]);
        high[c] = i == c ? values[i] : maxf(high[c], values[i]);
    }
    json_t *const json = lp_field_entry(reader, "accessors", index).json;
    const bool whole = accessor.dense.component != COMPONENT_FLOAT;
    lp_edit_set(reader->asset, json, "min", exact_numbers(low, accessor.width, whole));
    lp_edit_set(reader->asset, json, "max", exact_numbers(high, accessor.width, whole));
}
