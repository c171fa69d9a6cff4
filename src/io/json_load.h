/* jansson's parser, made safe for when malloc fails. */
#ifndef LP_JSON_LOAD_H
#define LP_JSON_LOAD_H

#include "io/asset.h"

/* As json_loadb, but if memory ran out, the fault's text is empty. */
json_t *lp_json_load(lp_bytes text, size_t flags, json_error_t *fault);

#endif
