/* What a joint's name says about it, in the conventions of the common tools. */
#ifndef LP_RIG_NAMES_H
#define LP_RIG_NAMES_H

#include <stdint.h>

typedef enum lp_word {
    WORD_LEFT = 1 << 0,
    WORD_RIGHT = 1 << 1,
    WORD_LEG = 1 << 2,
    WORD_ARM = 1 << 3,
    /* Which part of that limb. */
    WORD_GIRDLE = 1 << 4,
    WORD_UPPER = 1 << 5,
    WORD_LOWER = 1 << 6,
    WORD_END = 1 << 7,
    WORD_DIGIT = 1 << 8,
    WORD_NECK = 1 << 9,
    WORD_HEAD = 1 << 10,
    WORD_HELPER = 1 << 11,    /* A control, a twist bone or the marker of a bone's tip. */
    WORD_ACCESSORY = 1 << 12, /* Hair, cloth, wings, props, tack and the face. */
    WORD_FRONT = 1 << 13,
    WORD_HIND = 1 << 14,
    WORD_TAIL = 1 << 15,
    WORD_EAR = 1 << 16,
    WORD_MANE = 1 << 17,
    /* What kind of animal has such a part. */
    WORD_HORSE = 1 << 18,
    WORD_PAWED = 1 << 19,
    WORD_THUMB = 1 << 20,
    WORD_LINK = 1 << 21, /* In 3ds Max, any beast's hock is a "HorseLink". */

    WORD_ANY_SIDE = WORD_LEFT | WORD_RIGHT,
    WORD_ANY_LIMB = WORD_LEG | WORD_ARM,
    WORD_ANY_PART = WORD_GIRDLE | WORD_UPPER | WORD_LOWER | WORD_END | WORD_DIGIT,
} lp_word;

/* A set of lp_word. Accepts NULL. */
int32_t lp_name_words(const char *name);

#endif
