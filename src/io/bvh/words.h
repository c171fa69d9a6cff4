/* BVH text as words, with the lines that they are on. */
#ifndef LP_BVH_WORDS_H
#define LP_BVH_WORDS_H

#include "io/asset.h"

typedef struct lp_bvh_words {
    const char *at, *end; /* What follows the current word. */
    const char *word;
    size_t size; /* 0 at the end of the text. */
    int32_t line;
    lope_error *error;
} lp_bvh_words;

/* The first word is current. */
lp_bvh_words lp_bvh_words_of(lp_bytes text, lope_error *error);
/* Braces and colons are words of their own. */
void lp_bvh_next(lp_bvh_words *words);
/* Whether the current word is this one, in any case. `keyword` is in small letters. */
bool lp_bvh_is(const lp_bvh_words *words, const char *keyword);
/* The same, and steps past it if so. */
bool lp_bvh_take(lp_bvh_words *words, const char *keyword);
/* Steps past the current word and the rest of its line, up to an opening brace, and gives that. */
lp_bytes lp_bvh_take_name(lp_bvh_words *words);
lope_status lp_bvh_take_number(lp_bvh_words *words, double *value);
lope_status lp_bvh_take_count(lp_bvh_words *words, int32_t most, const char *what, int32_t *count);
/* Fails, saying what was expected in place of the current word. */
lope_status lp_bvh_expected(const lp_bvh_words *words, const char *what);

#endif
