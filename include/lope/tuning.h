/* A tuning is a set of named numbers that shape a biped's gaits: the angles of each key pose, and
 * the planted style's manner. With lope_io, <lope/tuning_file.h> reads and writes it as JSON.
 *
 *     lope_tuning_create(NULL, &tuning, &error);
 *     lope_tuning_set(tuning, lope_tuning_find("planted.bounce"), 1.3f);
 *     def.tuning = tuning;
 */
#ifndef LOPE_TUNING_H
#define LOPE_TUNING_H

#include <lope/base.h>

typedef struct lope_tuning lope_tuning;

/** The library owns these, and later releases may add fields. */
typedef struct lope_parameter {
    const char *name; /**< Such as "run.reach_right.left_knee". */
    const char *help;
    float low, high, usual;
    bool angle; /**< Radians here; degrees in files and tools. */
} lope_parameter;

/** Names last from one release to the next; numbers may not. */
LOPE_API int32_t lope_tuning_parameter_count(void);
/** NULL if there is no such parameter. */
LOPE_API const lope_parameter *lope_tuning_parameter(int32_t index);
/** LOPE_NONE if there is no such parameter. */
LOPE_API int32_t lope_tuning_find(const char *name);

/** The new tuning holds the usual values. */
LOPE_API lope_status lope_tuning_create(const lope_allocator *allocator, lope_tuning **tuning,
                                        lope_error *error);
LOPE_API void lope_tuning_destroy(lope_tuning *tuning);
/** 0 if there is no such parameter. */
LOPE_API float lope_tuning_get(const lope_tuning *tuning, int32_t index);
/** Refuses a value outside the parameter's range. */
LOPE_API lope_status lope_tuning_set(lope_tuning *tuning, int32_t index, float value);

#endif
