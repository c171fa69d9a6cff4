/* The footfall chart: each foot's stances as bars, over the height of its sole. */
#ifndef CLI_CHECK_CHART_H
#define CLI_CHECK_CHART_H

#include "io/check/check.h"

lope_status cli_write_chart(const lp_check *check, const char *title, const char *path,
                            lope_error *error);

#endif
