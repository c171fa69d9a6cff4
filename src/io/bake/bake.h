/* Bakes a character's gaits into an asset's clips. */
#ifndef LP_BAKE_H
#define LP_BAKE_H

#include <lope/asset_rig.h>

#include "io/asset.h"
#include "io/bake/stage.h"

typedef enum lp_travel_on {
    TRAVEL_NONE,
    TRAVEL_ON_TOPS, /* Each bone that hangs from no other. */
    TRAVEL_ON_ROOT  /* One joint on the ground, added if there is none. */
} lp_travel_on;

typedef enum lp_engine {
    ENGINE_GODOT,
    ENGINE_UNITY,
    ENGINE_UNREAL,
    ENGINE_ANY
} lp_engine;

typedef struct lp_bake_def {
    lope_asset_rig_def rig;
    const lope_tuning *tuning;
    lp_breeding breeding;
    const lope_asset *rider; /* Or NULL. */
    lope_asset_rig_def rider_rig;
    float rider_scale;
    /* An option that was given, and that only this kind of character takes; or NULL. */
    const char *biped_option, *animal_option;
    const char *clips;          /* Picks from the set, as typed; or NULL for all. */
    const char *gait;           /* Of one clip; or NULL for the set. */
    lp_script script;           /* The one clip's, but for its gait and cues. */
    const char *const *cues;    /* As typed; ends with NULL, or is NULL. */
    const char *name;           /* The one clip's, or NULL. */
    const char *const *springs; /* Names of joints; ends with NULL, or is NULL. */
    const char *ground;         /* A terrain's spec. */
    double seconds;             /* Of a script, or 0 for its usual length. */
    double fps;                 /* Or 0 for the usual. */
    lope_style style;
    lp_travel_on travel;
    lp_engine engine;
    bool normalise;
    void (*progress)(const char *what, int64_t done, int64_t total); /* Or NULL. */
} lp_bake_def;

/* Appends the clips, in place of those that they supersede, and describes them in `summary`, which
 * the caller releases. LOPE_ERROR_ARGUMENT means that the def does not suit the model. After any
 * failure, the asset is fit only to be destroyed. */
lope_status lp_bake(lope_asset *asset, const lp_bake_def *def, json_t **summary, lope_error *error);

#endif
