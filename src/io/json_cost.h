/* Estimates of what jansson takes from malloc, which no allocator of ours sees. */
#ifndef LP_JSON_COST_H
#define LP_JSON_COST_H

#include "io/asset.h"

typedef struct lp_json_cost {
    uint64_t bytes, depth, longest_token;
} lp_json_cost;

/* Of parsing the text, which need not be valid. */
lp_json_cost lp_json_text_cost(lp_bytes text);
/* Of a value, as a member of another. */
uint64_t lp_json_value_cost(const json_t *json);
/* Checks the nesting of a text that the asset is about to parse, and claims its memory. */
lope_status lp_json_admit(lope_asset *asset, lp_bytes text, lope_error *error);

#endif
