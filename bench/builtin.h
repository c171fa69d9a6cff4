/* What is measured when no file is named. */
#ifndef BENCH_BUILTIN_H
#define BENCH_BUILTIN_H

#include <lope/asset.h>

/* The built-in human, with a walk, a jog, a run and a long clip baked at 30 Hz. */
lope_status bench_builtin_create(lope_asset **asset, lope_error *error);

#endif
