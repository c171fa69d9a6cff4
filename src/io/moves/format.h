/* What reading and writing a moves file share. */
#ifndef LP_MOVES_FORMAT_H
#define LP_MOVES_FORMAT_H

#include <stddef.h>

#include <lope/moves_file.h>

#include "base/vector.h"
#include "io/files.h"
#include "motion/horse/moves.h"
#include "motion/rig/roles.h"

enum {
    MOVES_VERSION = 1
};

/* A float of lope_gait_def. */
typedef struct lp_gait_number {
    const char *key;
    size_t offset;
    double unit; /* Of the file's. */
} lp_gait_number;

static const lp_gait_number gait_numbers[] = {
    {"speed", offsetof(lope_gait_def, speed), 1},
    {"stride_time", offsetof(lope_gait_def, stride_time), 1},
    {"duty", offsetof(lope_gait_def, duty), 1},
    {"quickening", offsetof(lope_gait_def, quickening), 1},
    {"front_lift", offsetof(lope_gait_def, front_lift), 1},
    {"hind_lift", offsetof(lope_gait_def, hind_lift), 1},
    {"sink", offsetof(lope_gait_def, sink), LP_DEGREE},
    {"flourish", offsetof(lope_gait_def, flourish), 1},
};

static inline float *gait_number(lope_gait_def *def, const lp_gait_number *number)
{
    return (float *)(void *)((char *)def + number->offset);
}

#endif
