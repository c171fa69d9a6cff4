/* What assimp cannot take in sound COLLADA, mended beforehand. */
#include <string.h>

#include "io/assimp/scene.h"

/* assimp takes zeros for one that is left out. The file's own comes later, and so prevails. */
static const char usual_shape[] =
    "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>";

static bool is_among(uint8_t byte, const char *set)
{
    return byte != 0 && strchr(set, byte);
}

static bool opens_skin(const uint8_t *tag, size_t size)
{
    return size > strlen("<skin ") && memcmp(tag, "<skin", strlen("<skin")) == 0 &&
           is_among(tag[strlen("<skin")], " \t\r\n") && tag[size - 1] != '/';
}

/* Gives the size, and with NULL does no more. */
static size_t mend(lp_bytes text, uint8_t *mended)
{
    size_t size = 0, tag = 0;
    for (size_t at = 0; at < text.size; at++, size++) {
        if (mended)
            mended[size] = text.data[at];
        tag = text.data[at] == '<' ? at : tag;
        if (text.data[at] != '>')
            continue;
        const size_t added = opens_skin(text.data + tag, at - tag) ? sizeof usual_shape - 1 : 0;
        if (mended)
            memcpy(mended + size + 1, usual_shape, added);
        size += added;
        tag = at;
        /* Some of its numbers must follow their tag at once, which pretty-printers undo. */
        size_t next = at + 1;
        while (next < text.size && is_among(text.data[next], " \t\r\n"))
            next++;
        if (next < text.size && is_among(text.data[next], "0123456789+-."))
            at = next - 1;
    }
    return size;
}

lp_bytes lp_collada_mend(lp_arena *arena, lp_bytes text)
{
    uint8_t *const mended = LP_NEW(arena, uint8_t, (int64_t)mend(text, NULL));
    return (lp_bytes){mended, mended ? mend(text, mended) : 0};
}
