/* Gives the reference a clip's keys. */
#ifndef BENCH_KEYS_H
#define BENCH_KEYS_H

#include "bench/subject.h"

/* Fills `clip->plain` with every key of every joint's channel in the file. */
lope_status bench_copy_keys(bench_subject *subject, bench_clip *clip, lope_error *error);

/* Roughly how far plain linear interpolation of those keys can stray from the clip, as a share of
 * the model's size. Infinite for steps and splines. */
float bench_linear_error(const lope_clip *clip);

#endif
