/* Parameters of every type are held as doubles. */
#ifndef LP_MACHINE_PARAMETER_H
#define LP_MACHINE_PARAMETER_H

#include <float.h>
#include <math.h>

#include <lope/graph.h>

/* False, with nothing written, if the type cannot hold the value. */
static inline bool parameter_take(lope_parameter_type type, double value, double *held)
{
    if (!(fabs(value) <= FLT_MAX) ||
        (type == LOPE_PARAMETER_INT &&
         (value != floor(value) || value < INT32_MIN || value > INT32_MAX)))
        return false;
    *held = type == LOPE_PARAMETER_FLOAT ? (double)(float)value
            : type == LOPE_PARAMETER_INT ? value
                                         : value != 0;
    return true;
}

/* Bounded, so that no product of speeds or weights overflows. */
static inline float amount_of(lope_amount amount, const double *values)
{
    const double most = 1e6;
    const double value =
        (double)amount.scale * (amount.parameter == LOPE_NONE ? 1 : values[amount.parameter]);
    return (float)(value < -most ? -most : value > most ? most : value);
}

#endif
