/* When jansson cannot grow its buffer for a token, it drops a byte and goes on, to misread the text
 * or to run off the buffer's end. So the text is parsed as the second item of ["    ", TEXT], after
 * a string that makes the buffer as large as it will need to be, where a failure does no harm. */
#include "io/json_load.h"

#include <errno.h>
#include <string.h>

#include "io/json_cost.h"

typedef enum part {
    PART_OPENING,
    PART_PADDING,
    PART_BETWEEN,
    PART_TEXT,
    PART_CLOSING,
    PART_COUNT
} part;

typedef struct feeder {
    lp_bytes parts[PART_COUNT]; /* What is left of each. */
    int32_t next;
    bool starved;
} feeder;

static lp_bytes literal(const char *text)
{
    return (lp_bytes){(const uint8_t *)text, strlen(text)};
}

static size_t feed(void *buffer, size_t capacity, void *user)
{
    feeder *const f = user;
    f->starved |= f->next <= PART_PADDING && errno == ENOMEM;
    while (f->next < PART_COUNT && f->parts[f->next].size == 0)
        f->next++;
    if (f->starved || f->next == PART_COUNT)
        return 0;
    lp_bytes *const left = &f->parts[f->next];
    const size_t size = left->size < capacity ? left->size : capacity;
    if (f->next == PART_PADDING) {
        memset(buffer, ' ', size);
    } else {
        memcpy(buffer, left->data, size);
        left->data += size;
    }
    left->size -= size;
    return size;
}

/* The buffer doubles, so just past half of what is needed will do. */
static size_t padding_for(lp_bytes text)
{
    const uint64_t needed = lp_json_text_cost(text).longest_token + 2;
    size_t half = 16;
    while (2 * (uint64_t)half <= needed)
        half *= 2;
    return half + 2;
}

json_t *lp_json_load(lp_bytes text, size_t flags, json_error_t *fault)
{
    feeder f = {
        .parts = {literal("[\""), {NULL, padding_for(text)}, literal("\","), text, literal("\n]")}};
    errno = 0;
    json_t *const pair = json_load_callback(feed, &f, flags, fault);
    bool starved = f.starved || (!pair && errno == ENOMEM);
    json_t *json = json_array_size(pair) == 2 ? json_incref(json_array_get(pair, 1)) : NULL;
    json_decref(pair);
    if (json_is_object(json) || json_is_array(json) || (json && (flags & JSON_DECODE_ANY)))
        return json;
    json_decref(json);
    json = NULL;
    if (!starved) { /* The text is at fault, and its own lines and columns must say where. */
        json = json_loadb((const char *)text.data, text.size, flags, fault);
        starved = !json && errno == ENOMEM;
    }
    if (starved)
        fault->text[0] = '\0';
    return json;
}
