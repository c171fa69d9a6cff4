/* Short forms for reading one field of a map. */
#ifndef LP_UNITY_FIELDS_H
#define LP_UNITY_FIELDS_H

#include "io/unity/object.h"

static inline bool flag_at(lp_unity_value map, const char *field, bool fallback)
{
    return lp_unity_integer(lp_unity_get(map, field), fallback) != 0;
}

static inline int64_t integer_at(lp_unity_value map, const char *field, int64_t fallback)
{
    return lp_unity_integer(lp_unity_get(map, field), fallback);
}

/* A fault unless it is finite. */
static inline float number_at(lp_unity_value map, const char *field, float fallback)
{
    return lp_unity_finite(lp_unity_get(map, field), fallback);
}

static inline const char *text_at(lp_unity_value map, const char *field)
{
    return lp_unity_text(lp_unity_get(map, field), "");
}

#endif
