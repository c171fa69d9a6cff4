/* Unity's materials hold sRGB colours, and glTF's linear ones. Both are from 0 to 1. */
#ifndef LP_UNITY_SRGB_H
#define LP_UNITY_SRGB_H

#include <math.h>

static inline float srgb_decode(float c)
{
    return c <= 0.04045f ? c / 12.92f : c >= 1 ? 1 : powf((c + 0.055f) / 1.055f, 2.4f);
}

static inline float srgb_encode(float c)
{
    return c <= 0.0031308f ? c * 12.92f : c >= 1 ? 1 : 1.055f * powf(c, 1 / 2.4f) - 0.055f;
}

#endif
