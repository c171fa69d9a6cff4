#include "motion/horse/profile.h"
#include "script/console.h"

lope_status lp_settings_start(lope_console *console, lope_error *error)
{
    lp_settings settings = {lp_tuning_resolve(console->characters.tuning), .seed = -1};
    LP_TRY(lp_horse_profile_read(console->characters.profile, &settings.profile, error));
    LP_TRY(lope_tuning_create(NULL, &console->tuning, error));
    lp_tuning_assign(console->tuning, &settings.tuning);
    console->settings = settings;
    console->saved_tuning = settings.tuning;
    console->characters.tuning = console->tuning;
    console->characters.profile = &console->settings.profile;
    return LOPE_OK;
}

void lp_settings_apply(lope_console *console, const lp_settings *settings)
{
    console->settings = *settings;
    lp_tuning_assign(console->tuning, &settings->tuning);
    LP_EACH_DRIVER(driver, console->world.scene)
    {
        if (driver->kind != LOPE_DRIVER_CHARACTER || !driver->character->biped)
            continue;
        lope_biped_tune(driver->character->biped, console->tuning);
        /* If memory runs out, it keeps the pose that it had. */
        if (driver->character->lock.on)
            lp_character_pose_locked(driver->character, console->tuning, NULL);
    }
}

bool lp_tuning_unsaved(const lope_console *console)
{
    return !lp_tuning_equal(&console->settings.tuning, &console->saved_tuning);
}
