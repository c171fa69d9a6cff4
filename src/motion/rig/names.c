#include "motion/rig/names.h"

#include <string.h>

#include "base/vector.h"

enum {
    TOKEN_SIZE = 24
};

/* Each token has a space on both sides. */
static const struct {
    const char *tokens;
    int32_t words;
} vocabulary[] = {
    {" l lf lt left ", WORD_LEFT},
    {" r rt right ", WORD_RIGHT},
    {" leg ", WORD_LEG},
    {" arm ", WORD_ARM},
    {" up upper ", WORD_UPPER},
    {" lo low lower ", WORD_LOWER},
    {" fore ", WORD_LOWER | WORD_FRONT},
    {" front foreleg ", WORD_FRONT},
    {" hind rear hindleg ", WORD_HIND},
    {" thigh upleg upperleg femur ", WORD_LEG | WORD_UPPER},
    {" shin calf knee lowleg lowerleg tibia ", WORD_LEG | WORD_LOWER},
    {" foot ankle ", WORD_LEG | WORD_END},
    {" toe toes toebase ball ", WORD_LEG | WORD_DIGIT},
    {" clavicle collar collarbone scapula ", WORD_ARM | WORD_GIRDLE},
    {" uparm upperarm shldr humerus bicep ", WORD_ARM | WORD_UPPER},
    {" forearm lowarm lowerarm elbow radius ", WORD_ARM | WORD_LOWER},
    {" hand wrist ", WORD_ARM | WORD_END},
    {" finger fingers index pinky ", WORD_ARM | WORD_DIGIT},
    {" thumb ", WORD_ARM | WORD_DIGIT | WORD_THUMB},
    {" link ", WORD_LINK},
    {" neck ", WORD_NECK},
    {" head skull ", WORD_HEAD},
    {" ik fk ctrl ctl control pole target mch org vis tweak twist roll end nub tip top socket ",
     WORD_HELPER},
    {" tail ", WORD_ACCESSORY | WORD_TAIL},
    {" ear ", WORD_ACCESSORY | WORD_EAR},
    {" mane forelock hair ", WORD_ACCESSORY | WORD_MANE},
    {" saddle stirrup stirrups rein reins bridle halter girth blanket bit ", WORD_ACCESSORY},
    {" horse pony mare stallion foal donkey mule zebra unicorn hoof pastern fetlock gaskin ",
     WORD_HORSE},
    {" paw claw wolf fox dog cat lion tiger bear ", WORD_PAWED},
    {" skirt dress coat cape cloak cloth sleeve ribbon scarf ponytail pigtail wing "
     "breast bust weapon sword shield prop nose jaw lip eye lid brow forehead chin cheek tongue "
     "teeth ",
     WORD_ACCESSORY},
};

/* Not <ctype.h>, whose answers depend on the locale. */
static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_small(char c)
{
    return c >= 'a' && c <= 'z';
}

/* "LeftUpLeg", "LThigh" and "kneeIK" each break where a reader would break them. */
static size_t token_length(const char *text)
{
    size_t length = 1;
    while (is_small(text[length]) || (is_capital(text[length]) && is_capital(text[length - 1]) &&
                                      !is_small(text[length + 1])))
        length++;
    return length;
}

static int32_t look_up(const char *text, size_t length)
{
    char token[TOKEN_SIZE] = " ";
    if (length + 3 > sizeof token)
        return 0;
    for (size_t i = 0; i < length; i++)
        token[i + 1] = (char)(is_capital(text[i]) ? text[i] - 'A' + 'a' : text[i]);
    token[length + 1] = ' ';
    for (int32_t i = 0; i < LP_COUNT(vocabulary); i++)
        if (strstr(vocabulary[i].tokens, token))
            return vocabulary[i].words;
    return 0;
}

/* Also reads a side that is run together with the next word: "lefthand", "rfemur". */
static int32_t token_words(const char *text, size_t length)
{
    const int32_t whole = look_up(text, length);
    for (size_t split = 1; !whole && split < length && split <= strlen("right"); split++) {
        const int32_t side = look_up(text, split) & WORD_ANY_SIDE;
        const int32_t rest = side ? look_up(text + split, length - split) : 0;
        if (rest & WORD_ANY_LIMB)
            return side | rest;
    }
    return whole;
}

int32_t lp_name_words(const char *name)
{
    int32_t words = 0;
    while (name && *name) {
        const bool letter = is_small(*name) || is_capital(*name);
        const size_t length = letter ? token_length(name) : 1;
        words |= letter ? token_words(name, length) : 0;
        name += length;
    }
    if (!(words & WORD_ANY_LIMB))
        words &= ~WORD_ANY_PART; /* "UpperChest" */
    if (words & WORD_LINK)
        words &= ~WORD_HORSE;
    if (words & WORD_DIGIT)
        words &= ~WORD_END; /* "LeftHandIndex1" */
    if ((words & WORD_ANY_SIDE) == WORD_ANY_SIDE)
        words &= ~WORD_ANY_SIDE;
    return words;
}
