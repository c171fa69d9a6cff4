#include "io/builtin/builtin.h"

lope_status lp_builtin_load(const char *name, const lope_load_def *def, lope_asset **asset,
                            lope_error *error)
{
    (void)def;
    *asset = NULL;
    return LP_FAIL(error, LOPE_ERROR_FILE, "%s: no such built-in model", name);
}
