#include "io/settings_file.h"

#include "io/files.h"
#include "io/json_cost.h"

enum {
    MOST_MEBIBYTES = 16,
    MOST_BYTES = MOST_MEBIBYTES << 20,
    MOST_PARSED_BYTES = 16 * MOST_BYTES
};

static lope_status refuse(lope_error *error)
{
    return LP_FAIL(error, LOPE_ERROR_MEMORY,
                   "it is too large for a file of settings, whose limit is %d MiB of text and %d "
                   "MiB once parsed; is it the right file?",
                   MOST_MEBIBYTES, MOST_PARSED_BYTES >> 20);
}

lope_status lp_settings_read(const char *path, lp_arena *arena, lp_bytes *text, lope_error *error)
{
    if (lp_system_facts(path).size > MOST_BYTES) {
        const lope_status status = refuse(error);
        lp_error_prefix(error, "%s", path);
        return status;
    }
    arena->limit = (size_t)4 * MOST_BYTES; /* Stops a pipe, whose buffer doubles as it fills. */
    return lp_file_read(path, arena, text, error);
}

lope_status lp_settings_parse(lp_bytes text, json_t **json, lope_error *error)
{
    *json = NULL;
    if (text.size > MOST_BYTES || lp_json_text_cost(text).bytes > MOST_PARSED_BYTES)
        return refuse(error);
    return lp_json_parse(text, JSON_REJECT_DUPLICATES, json, error);
}
