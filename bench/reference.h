/* The plain scalar runtime that speeds are quoted against. It is a fixed yardstick: making it
 * faster or slower would make every published ratio meaningless. */
#ifndef BENCH_REFERENCE_H
#define BENCH_REFERENCE_H

#include <stdint.h>

enum {
    REFERENCE_TRANSLATION = 0,
    REFERENCE_ROTATION = 3,
    REFERENCE_SCALE = 7,
    REFERENCE_FLOATS = 10,
    REFERENCE_INFLUENCES = 4,
};

typedef struct reference_joint {
    float values[REFERENCE_FLOATS];
} reference_joint;

/* Column by column. */
typedef struct reference_matrix {
    float m[16];
} reference_matrix;

typedef struct reference_channel {
    float *times, *values;
    int32_t key_count;
    int32_t joint;
    int32_t part; /* Where it starts among a joint's values. */
} reference_channel;

typedef struct reference_clip {
    reference_channel *channels;
    int32_t channel_count;
    const reference_joint *rest;
    int32_t joint_count;
} reference_clip;

typedef struct reference_skeleton {
    int32_t *order; /* Parents before their children. */
    int32_t *parents;
    reference_matrix *inverse_binds;
    int32_t joint_count;
} reference_skeleton;

typedef struct reference_mesh {
    const float *positions, *normals; /* Three a vertex. */
    const int32_t *slots;             /* Four a vertex, as are the weights. */
    const float *weights;
    int32_t vertex_count;
} reference_mesh;

void reference_sample(const reference_clip *clip, float seconds, reference_joint *pose);
void reference_blend(reference_joint *const *poses, const float *weights, int32_t layer_count,
                     int32_t joint_count, reference_joint *out);
void reference_hierarchy(const reference_skeleton *skeleton, const reference_joint *pose,
                         reference_matrix *model);
void reference_palette(const reference_skeleton *skeleton, const reference_matrix *model,
                       reference_matrix *palette);
void reference_skin(const reference_mesh *mesh, const reference_matrix *palette, float *positions,
                    float *normals);

#endif
