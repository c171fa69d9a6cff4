/* Watches a scene as it runs, and makes a plain clip of what it did. */
#ifndef LP_RECORDING_H
#define LP_RECORDING_H

#include "io/scene/stored.h"

#define LP_MOST_BAKED_FPS 1000.0

typedef struct lp_recording lp_recording;

/* The frames a second that the scene's fastest component needs, and at least 30. */
double lp_scene_usual_fps(const lope_scene *scene);
/* The seconds in which its clips and components all come round, if that is soon; otherwise the
 * longest of their periods, within reason. 0 if the scene has no driver. */
double lp_scene_usual_seconds(const lope_scene *scene);

/* Takes the first frame. An `fps` of 0 is the usual. The scene must outlive the recording. */
lope_status lp_recording_create(const lope_asset *asset, lope_scene *scene, double fps,
                                lp_recording **recording, lope_error *error);
void lp_recording_destroy(lp_recording *recording);
double lp_recording_fps(const lp_recording *recording);
double lp_recording_seconds(const lp_recording *recording);
/* Updates the scene as far as the next frame at most, and takes that much from `seconds`. */
lope_status lp_recording_step(lp_recording *recording, double *seconds, lope_error *error);
/* Gives a copy of the asset, as lp_scene_store does, with the clip and without drivers. */
lope_status lp_recording_store(lp_recording *recording, const char *name, lope_asset **copy,
                               lope_error *error);

/* The same, for the scene's next seconds. */
lope_status lp_scene_bake(const lope_asset *asset, lope_scene *scene,
                          const lope_scene_bake_def *def, lope_asset **copy, lope_error *error);

#endif
