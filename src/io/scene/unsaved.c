/* Tells what a scene has that its file cannot hold. */
#include "io/scene/stored.h"
#include "motion/biped/biped.h"
#include "motion/horse/mount.h"

static void warn_of(const lope_asset *asset, bool lost, const char *what)
{
    if (lost)
        lp_warn(&asset->warner, "scene-unsaved", "a scene's file does not hold %s", what);
}

void lp_scene_warn_of_unsaved(const lope_asset *asset, const lope_scene *scene)
{
    bool ground = false, tuning = false, moves = false, profile = false;
    LP_EACH_DRIVER(driver, scene)
    {
        if (!driver->enabled || driver->kind != LOPE_DRIVER_CHARACTER)
            continue;
        const lp_character *const character = driver->character;
        const lope_biped *const biped = character->biped;
        ground = ground || (character->ground && !character->rider);
        tuning = tuning || (biped && !lp_tuning_equal(&biped->tuning, &biped->usual));
        moves = moves || (character->horse && character->moves);
        profile = profile || (character->horse && !lp_horse_goes_as_usual(character->horse));
    }
    warn_of(asset, ground, "the ground that its characters follow");
    warn_of(asset, tuning, "its bipeds' tuning; save that by itself, and load it again");
    warn_of(asset, moves, "its horses' added gaits and actions");
    warn_of(asset, profile, "its horses' own way of going");
}
