/* Telling FBX and COLLADA by their content. */
#include <string.h>

#include "io/assimp/assimp.h"

enum {
    HEAD_SIZE = 4096
};

static bool begins(lp_bytes bytes, const char *text)
{
    return bytes.size >= strlen(text) && memcmp(bytes.data, text, strlen(text)) == 0;
}

bool lp_bytes_contain(lp_bytes bytes, const char *text)
{
    for (size_t i = 0; i < bytes.size; i++)
        if (bytes.data[i] == (uint8_t)*text &&
            begins((lp_bytes){bytes.data + i, bytes.size - i}, text))
            return true;
    return false;
}

/* Only its visible ASCII, so that marks, spaces and UTF-16 make no difference. */
static lp_bytes plain_head(lp_bytes bytes, uint8_t head[HEAD_SIZE])
{
    size_t size = 0;
    for (size_t i = 0; i < bytes.size && i < HEAD_SIZE; i++)
        if (bytes.data[i] > ' ' && bytes.data[i] <= '~')
            head[size++] = bytes.data[i];
    return (lp_bytes){head, size};
}

lp_assimp_format lp_assimp_format_of(lp_bytes bytes)
{
    if (begins(bytes, "Kaydara FBX Binary"))
        return FORMAT_FBX_BINARY;
    if (begins(bytes, "PK\3\4"))
        return lp_bytes_contain(bytes, ".dae") || lp_bytes_contain(bytes, ".DAE")
                   ? FORMAT_COLLADA_ZIPPED
                   : FORMAT_OTHER;
    uint8_t room[HEAD_SIZE];
    const lp_bytes head = plain_head(bytes, room);
    if (begins(head, "<") && lp_bytes_contain(head, "<COLLADA"))
        return FORMAT_COLLADA;
    return begins(head, ";FBX") || begins(head, "FBXHeaderExtension:") ||
                   (begins(head, ";") && lp_bytes_contain(head, "FBXHeaderExtension:"))
               ? FORMAT_FBX_TEXT
               : FORMAT_OTHER;
}
