/* What `lope info` says of a model's state machines. One that cannot be read gives a warning. */
#ifndef CLI_CONTROLLERS_H
#define CLI_CONTROLLERS_H

#include "io/asset.h"

/* NULL if memory ran out. */
json_t *cli_controller_json(const lope_asset *asset, int32_t index);

#endif
