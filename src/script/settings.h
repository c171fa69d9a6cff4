/* What a console gives the characters that it makes, and which no scene's file holds. */
#ifndef LP_SETTINGS_H
#define LP_SETTINGS_H

#include <lope/console.h>

#include "motion/tuning.h"

typedef struct lp_settings {
    lp_tuning_values tuning;
    lope_horse_profile profile;
    int64_t seed; /* Of the profile; negative if it did not come from one. */
} lp_settings;

/* Starts from what the host's def gave. */
lope_status lp_settings_start(lope_console *console, lope_error *error);
/* Retunes the scene's bipeds too. */
void lp_settings_apply(lope_console *console, const lp_settings *settings);
bool lp_tuning_unsaved(const lope_console *console);

#endif
