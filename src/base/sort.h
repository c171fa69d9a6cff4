#ifndef LP_SORT_H
#define LP_SORT_H

#include <stdlib.h>

static inline int compare_floats(const void *a, const void *b)
{
    const float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

/* Ascending. None may be NaN. */
static inline void sort_floats(float *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_floats);
}

#endif
