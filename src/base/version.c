#include <lope/base.h>

const char *lope_version(void)
{
    return LP_VERSION;
}

int32_t lope_version_number(void)
{
    return LOPE_VERSION_NUMBER;
}
