/* The little of Draco's C++ interface that reading needs. */
#ifndef LP_GLTF_DRACO_BRIDGE_H
#define LP_GLTF_DRACO_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lp_draco_mesh lp_draco_mesh;

/* The larger of the counts of faces and points that the header states; 0 if it is damaged. */
uint32_t lp_draco_stated_size(const uint8_t *data, size_t size);
/* NULL if the data is damaged, or else with `*no_memory` set. */
lp_draco_mesh *lp_draco_create(const uint8_t *data, size_t size, uint32_t *point_count,
                               uint32_t *face_count, bool *no_memory);
void lp_draco_destroy(lp_draco_mesh *mesh);
/* Three for each face. */
void lp_draco_indices(const lp_draco_mesh *mesh, uint32_t *indices);
/* Writes an element of `width` components of glTF's `component_type` for each point.
 * False if there is no such attribute, or its values do not fit. */
bool lp_draco_attribute(const lp_draco_mesh *mesh, uint32_t id, int32_t component_type,
                        int32_t width, size_t stride, uint8_t *elements);

#ifdef __cplusplus
}
#endif

#endif
