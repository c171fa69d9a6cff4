#include "io/assimp/collada.h"

#include <string.h>

#include "base/number.h"
#include "base/vector.h"
#include "io/assimp/assimp.h"
#include "io/scratch.h"
#include "io/text.h"

/* assimp takes zeros for one that is left out. The file's own comes later, and so prevails. */
static const char usual_shape[] =
    "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>";

static bool is_among(uint8_t byte, const char *set)
{
    return byte != 0 && strchr(set, byte);
}

/* Tags are taken without their ">". */
static bool is_named(lp_bytes tag, const char *start)
{
    const size_t length = strlen(start);
    return tag.size >= length && memcmp(tag.data, start, length) == 0 &&
           (tag.size == length || is_among(tag.data[length], " \t\r\n"));
}

/* Whether contents follow. */
static bool opens(lp_bytes tag, const char *start)
{
    return is_named(tag, start) && tag.data[tag.size - 1] != '/';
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
        const size_t added =
            opens((lp_bytes){text.data + tag, at - tag}, "<skin") ? sizeof usual_shape - 1 : 0;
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

static char *unescape(char *text)
{
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    static const char letters[] = "&<>\"'";
    char *to = text;
    for (const char *from = text; *from; to++) {
        int32_t i = 0;
        while (i < LP_COUNT(entities) && strncmp(from, entities[i], strlen(entities[i])) != 0)
            i++;
        *to = *(i < LP_COUNT(entities) ? letters + i : from);
        from += i < LP_COUNT(entities) ? strlen(entities[i]) : 1;
    }
    *to = 0;
    return text;
}

/* "" if the tag lacks it. */
static const char *attribute_of(lp_arena *arena, const char *tag, const char *key)
{
    for (const char *at = tag; (at = strstr(at + 1, key)) != NULL;) {
        const char *const quote = at + strlen(key);
        const char *const end = is_among((uint8_t)*quote, "\"'") ? strchr(quote + 1, *quote) : NULL;
        char *const value = end ? LP_NEW(arena, char, end - quote) : NULL;
        if (value && is_among((uint8_t)at[-1], " \t\r\n"))
            return lp_text_clean(arena,
                                 unescape(memcpy(value, quote + 1, (size_t)(end - quote - 1))));
    }
    return "";
}

static lp_collada_clip read_clip(lp_arena *arena, const char *tag)
{
    lp_collada_clip clip = {.name = attribute_of(arena, tag, "name=")};
    if (!*clip.name)
        clip.name = attribute_of(arena, tag, "id=");
    lp_number_parse(attribute_of(arena, tag, "start="), &clip.start);
    lp_number_parse(attribute_of(arena, tag, "end="), &clip.end);
    return clip;
}

/* Steps past the next tag, and gives it without its ">". Empty at the end. */
static lp_bytes next_tag(lp_bytes text, size_t *at)
{
    const uint8_t *const start = memchr(text.data + *at, '<', text.size - *at);
    const uint8_t *const end =
        start ? memchr(start, '>', text.size - (size_t)(start - text.data)) : NULL;
    *at = end ? (size_t)(end - text.data) : text.size;
    return (lp_bytes){start, end ? (size_t)(end - start) : 0};
}

static const char *text_of(lp_arena *arena, lp_bytes tag)
{
    return lp_arena_format(arena, "%.*s", (int)tag.size, (const char *)tag.data);
}

lp_collada_clip *lp_collada_list_clips(lp_arena *arena, lp_bytes text, int32_t *count)
{
    lp_collada_clip *clips = NULL;
    int32_t capacity = 0;
    size_t at = 0;
    *count = 0;
    for (lp_bytes tag; (tag = next_tag(text, &at)).size > 0;) {
        if (opens(tag, "<animation_clip")) {
            lp_collada_clip *const grown =
                lp_arena_grow(arena, clips, *count, &capacity, sizeof *clips);
            if (!grown)
                break;
            clips = grown;
            clips[*count] = read_clip(arena, text_of(arena, tag));
            clips[(*count)++].members.data = text.data + at;
        } else if (*count > 0 && is_named(tag, "<instance_animation")) {
            lp_bytes *const members = &clips[*count - 1].members;
            members->size = (size_t)(text.data + at - members->data);
        }
    }
    return clips;
}

static bool is_member(lp_arena *arena, const lp_collada_clip *clip, lp_bytes tag)
{
    const char *const id = attribute_of(arena, text_of(arena, tag), "id=");
    return *id && (lp_bytes_contain(clip->members, lp_arena_format(arena, "#%s\"", id)) ||
                   lp_bytes_contain(clip->members, lp_arena_format(arena, "#%s'", id)));
}

lp_bytes lp_collada_single_out(lp_arena *arena, lp_bytes text, const lp_collada_clip *clip)
{
    uint8_t *const copy = LP_COPY(arena, uint8_t, text.data, (int64_t)text.size);
    int64_t depth = 0, member_depth = 0; /* Of animations; the second is 0 outside the clip's. */
    size_t at = 0;
    for (lp_bytes tag; copy && (tag = next_tag(text, &at)).size > 0;) {
        if (opens(tag, "<animation")) {
            depth++;
            member_depth = member_depth == 0 && is_member(arena, clip, tag) ? depth : member_depth;
        } else if (is_named(tag, "</animation")) {
            member_depth = member_depth == depth-- ? 0 : member_depth;
        } else if (member_depth == 0 && is_named(tag, "<channel")) {
            /* Without attributes it moves nothing. */
            const size_t kept = strlen("<channel");
            memset(copy + (tag.data - text.data) + kept, ' ',
                   tag.size - kept - (tag.data[tag.size - 1] == '/'));
        }
    }
    return (lp_bytes){copy, text.size};
}
