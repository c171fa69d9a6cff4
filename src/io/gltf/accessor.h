/* One reader for every accessor, hiding strides, sparse storage and quantisation. */
#ifndef LP_GLTF_ACCESSOR_H
#define LP_GLTF_ACCESSOR_H

#include "io/edit.h"
#include "io/gltf/field.h"

typedef struct lp_elements {
    const uint8_t *data; /* NULL stands for zeros. */
    size_t stride;
    lp_component component;
} lp_elements;

/* An accessor whose every byte is known to lie inside its bufferView. */
typedef struct lp_accessor {
    lp_elements dense, sparse_indices, sparse_values;
    int32_t index, count, sparse_count;
    int32_t width, rows; /* Components in an element, and in one column of a matrix. */
    bool normalized;
} lp_accessor;

size_t lp_component_size(lp_component component);
/* glTF's name for an element of `width` components (1 to 4, or 16). */
const char *lp_accessor_type(int32_t width);

/* Reads what the accessor says of its elements, without looking for their data. */
lp_accessor lp_accessor_describe(lp_reader *reader, int32_t index);
lp_accessor lp_accessor_open(lp_reader *reader, int32_t index);
/* Opens the accessor that `reference` names. A `width` of 0 accepts any. */
lp_accessor lp_accessor_follow(lp_field reference, int32_t width);

/* count * width values in the asset's arena, or NULL after a fault. Floats may not be finite. */
float *lp_accessor_floats(lp_reader *reader, const lp_accessor *accessor);
uint32_t *lp_accessor_integers(lp_reader *reader, const lp_accessor *accessor);
/* As lp_accessor_floats, and a fault unless all are finite. */
float *lp_accessor_finite(lp_reader *reader, const lp_accessor *accessor);

/* Sets min and max from the data. */
void lp_accessor_bound(lp_reader *reader, int32_t index);

#endif
