#include "io/json_cost.h"

/* On a 64-bit system, with malloc's own overhead. */
enum {
    OBJECT_COST = 224,
    ARRAY_COST = 128,
    KEY_COST = 64,
    VALUE_COST = 48,
    TEXT_COST = 32,
};

/* Gives the place of the closing quote, or the end. */
static size_t end_of_string(lp_bytes text, size_t at)
{
    for (at++; at < text.size && text.data[at] != '"';)
        at += text.data[at] == '\\' ? 2 : 1;
    return at;
}

lp_json_cost lp_json_text_cost(lp_bytes text)
{
    lp_json_cost cost = {0, 0, 0};
    uint64_t depth = 0;
    size_t token_start = 0;
    for (size_t at = 0; at < text.size; at++) {
        const uint8_t mark = text.data[at];
        if (mark == '"') {
            const size_t end = end_of_string(text, at);
            cost.bytes += TEXT_COST + end - at;
            at = end;
        } else if (mark == '{' || mark == '[') {
            cost.bytes += mark == '{' ? OBJECT_COST + VALUE_COST : ARRAY_COST + VALUE_COST;
            depth++;
            cost.depth = depth > cost.depth ? depth : cost.depth;
        } else if (mark == '}' || mark == ']') {
            depth -= depth > 0;
        } else {
            cost.bytes += mark == ',' ? VALUE_COST : mark == ':' ? KEY_COST : 0;
        }
        if (at + 1 - token_start > cost.longest_token)
            cost.longest_token = at + 1 - token_start;
        if (mark <= ' ' || mark == ',' || mark == ':')
            token_start = at + 1;
    }
    return cost;
}

uint64_t lp_json_value_cost(const json_t *json)
{
    uint64_t bytes = KEY_COST + VALUE_COST + json_string_length(json);
    bytes += json_is_object(json) ? OBJECT_COST : json_is_array(json) ? ARRAY_COST : 0;
    for (size_t i = 0; i < json_array_size(json); i++)
        bytes += lp_json_value_cost(json_array_get(json, i)) - KEY_COST;
    json_t *const object = (json_t *)json; /* jansson's iterators take no const. */
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        bytes += lp_json_value_cost(json_object_iter_value(at));
    return bytes;
}

lope_status lp_json_admit(lope_asset *asset, lp_bytes text, lope_error *error)
{
    const lp_json_cost cost = lp_json_text_cost(text);
    LP_TRY(lp_limit_check(&asset->limits, LIMIT_NESTING, cost.depth, error));
    return lp_meter_claim(asset, cost.bytes, error);
}
