#include "bench/reference.h"

#include <math.h>
#include <string.h>

static float dot4(const float *a, const float *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void normalise(float *q)
{
    const float scale = 1 / sqrtf(dot4(q, q));
    for (int32_t i = 0; i < 4; i++)
        q[i] *= scale;
}

static void sample_channel(const reference_channel *channel, float seconds, float *out)
{
    int32_t lo = 0, hi = channel->key_count - 1;
    while (hi - lo > 1) {
        const int32_t middle = (lo + hi) / 2;
        if (channel->times[middle] <= seconds)
            lo = middle;
        else
            hi = middle;
    }
    const float span = channel->times[hi] - channel->times[lo];
    float t = span > 0 ? (seconds - channel->times[lo]) / span : 0;
    t = t < 0 ? 0 : t > 1 ? 1 : t;
    if (channel->part == REFERENCE_ROTATION) {
        const float *const a = channel->values + 4 * lo, *const b = channel->values + 4 * hi;
        const float toward = dot4(a, b) < 0 ? -t : t;
        for (int32_t i = 0; i < 4; i++)
            out[i] = a[i] * (1 - t) + b[i] * toward;
        normalise(out);
    } else {
        const float *const a = channel->values + 3 * lo, *const b = channel->values + 3 * hi;
        for (int32_t i = 0; i < 3; i++)
            out[i] = a[i] + (b[i] - a[i]) * t;
    }
}

void reference_sample(const reference_clip *clip, float seconds, reference_joint *pose)
{
    if (clip->channel_count < 3 * clip->joint_count)
        memcpy(pose, clip->rest, (size_t)clip->joint_count * sizeof *pose);
    for (int32_t i = 0; i < clip->channel_count; i++) {
        const reference_channel *const channel = &clip->channels[i];
        sample_channel(channel, seconds, pose[channel->joint].values + channel->part);
    }
}

void reference_blend(reference_joint *const *poses, const float *weights, int32_t layer_count,
                     int32_t joint_count, reference_joint *out)
{
    for (int32_t joint = 0; joint < joint_count; joint++) {
        const float *const first = poses[0][joint].values + REFERENCE_ROTATION;
        reference_joint sum = {{0}};
        for (int32_t layer = 0; layer < layer_count; layer++) {
            const float *const values = poses[layer][joint].values;
            const float weight = weights[layer];
            const float turned = dot4(first, values + REFERENCE_ROTATION) < 0 ? -weight : weight;
            for (int32_t i = 0; i < 3; i++) {
                sum.values[REFERENCE_TRANSLATION + i] += values[REFERENCE_TRANSLATION + i] * weight;
                sum.values[REFERENCE_SCALE + i] += values[REFERENCE_SCALE + i] * weight;
            }
            for (int32_t i = 0; i < 4; i++)
                sum.values[REFERENCE_ROTATION + i] += values[REFERENCE_ROTATION + i] * turned;
        }
        normalise(sum.values + REFERENCE_ROTATION);
        out[joint] = sum;
    }
}

static void compose(const reference_joint *joint, float *m)
{
    const float *const t = joint->values, *const s = t + REFERENCE_SCALE;
    const float x = t[3], y = t[4], z = t[5], w = t[6];
    m[0] = (1 - 2 * (y * y + z * z)) * s[0];
    m[1] = 2 * (x * y + z * w) * s[0];
    m[2] = 2 * (x * z - y * w) * s[0];
    m[4] = 2 * (x * y - z * w) * s[1];
    m[5] = (1 - 2 * (x * x + z * z)) * s[1];
    m[6] = 2 * (y * z + x * w) * s[1];
    m[8] = 2 * (x * z + y * w) * s[2];
    m[9] = 2 * (y * z - x * w) * s[2];
    m[10] = (1 - 2 * (x * x + y * y)) * s[2];
    m[3] = m[7] = m[11] = 0;
    m[12] = t[0];
    m[13] = t[1];
    m[14] = t[2];
    m[15] = 1;
}

static void multiply(const float *restrict a, const float *restrict b, float *restrict out)
{
    for (int32_t column = 0; column < 4; column++)
        for (int32_t row = 0; row < 4; row++)
            out[4 * column + row] = a[row] * b[4 * column] + a[4 + row] * b[4 * column + 1] +
                                    a[8 + row] * b[4 * column + 2] +
                                    a[12 + row] * b[4 * column + 3];
}

void reference_hierarchy(const reference_skeleton *skeleton, const reference_joint *pose,
                         reference_matrix *model)
{
    for (int32_t i = 0; i < skeleton->joint_count; i++) {
        const int32_t joint = skeleton->order[i], parent = skeleton->parents[joint];
        reference_matrix local;
        compose(&pose[joint], local.m);
        if (parent < 0)
            model[joint] = local;
        else
            multiply(model[parent].m, local.m, model[joint].m);
    }
}

void reference_palette(const reference_skeleton *skeleton, const reference_matrix *model,
                       reference_matrix *palette)
{
    for (int32_t joint = 0; joint < skeleton->joint_count; joint++)
        multiply(model[joint].m, skeleton->inverse_binds[joint].m, palette[joint].m);
}

void reference_skin(const reference_mesh *mesh, const reference_matrix *palette, float *positions,
                    float *normals)
{
    for (size_t vertex = 0; vertex < (size_t)mesh->vertex_count; vertex++) {
        const float *const p = mesh->positions + 3 * vertex, *const n = mesh->normals + 3 * vertex;
        float position[3] = {0}, normal[3] = {0};
        for (size_t i = 0; i < REFERENCE_INFLUENCES; i++) {
            const float *const m = palette[mesh->slots[REFERENCE_INFLUENCES * vertex + i]].m;
            const float weight = mesh->weights[REFERENCE_INFLUENCES * vertex + i];
            for (int32_t row = 0; row < 3; row++) {
                position[row] +=
                    weight * (m[row] * p[0] + m[4 + row] * p[1] + m[8 + row] * p[2] + m[12 + row]);
                normal[row] += weight * (m[row] * n[0] + m[4 + row] * n[1] + m[8 + row] * n[2]);
            }
        }
        memcpy(positions + 3 * vertex, position, sizeof position);
        memcpy(normals + 3 * vertex, normal, sizeof normal);
    }
}
