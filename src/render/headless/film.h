/* Films an asset with no display, and gives the bytes of a picture file. */
#ifndef LP_FILM_H
#define LP_FILM_H

#include "render/shot.h"

typedef enum lp_film_kind {
    FILM_STILL, /* A PNG. */
    FILM_SHEET, /* A PNG of tiles. */
    FILM_GIF,
} lp_film_kind;

typedef struct lp_film_def {
    const lope_asset *asset;
    int32_t clip; /* Or LOPE_NONE, for the rest pose. */
    lp_film_kind kind;
    lp_view view;
    bool skeleton, fences;
    double start, seconds; /* The frames divide this span evenly, and leave out its end. */
    int32_t frame_count;
    int32_t colour_count;  /* Of a GIF, or 0 for the most. */
    int32_t width, height; /* Of the whole picture; 0 for the default. */
    const char *ground;    /* A terrain's spec, or NULL for the clip's own. */
    void (*progress)(const char *what, int64_t done, int64_t total); /* May be NULL. */
} lp_film_def;

/* A GIF plays `count` defs in turn, which share a size and a rate; other kinds take one.
 * LOPE_ERROR_ARGUMENT means that the ground or the size was wrongly given. */
lope_status lp_film(const lp_film_def *defs, int32_t count, lp_arena *arena, lp_bytes *file,
                    lope_error *error);

#endif
