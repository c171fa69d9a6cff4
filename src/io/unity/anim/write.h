/* Clips and state machines, as Unity's text assets. */
#ifndef LP_UNITY_WRITE_H
#define LP_UNITY_WRITE_H

#include <lope/graph.h>

#include "io/unity/export.h"

enum {
    CLIP_FILE_ID = 7400000
};

/* Unity keeps in a clip what lope keeps with its player, so one clip may make several files. */
typedef struct lp_clip_use {
    int32_t clip;
    int32_t root; /* The part from which its paths count. */
    int32_t wrap_mode;
    bool legacy;
    int32_t reference; /* The clip that an additive layer subtracts, or LOPE_NONE. */
    float reference_time;
} lp_clip_use;

typedef struct lp_clip_shelf {
    lp_unity_export *export;
    struct lp_clip_file *files;
} lp_clip_shelf;

/* Whether `part` is `root` or below it. */
bool lp_part_is_within(const lp_unity_export *export, int32_t part, int32_t root);
/* Of a part that is within `root`. */
const char *lp_part_path(const lp_unity_export *export, int32_t part, int32_t root);
/* Whether all that the clip drives is within `root`. */
bool lp_clip_is_within(const lp_unity_export *export, int32_t clip, int32_t root);

/* As the clip plays when nothing else says how. */
lp_clip_use lp_clip_usual_use(const lp_unity_export *export, int32_t clip, int32_t root);
/* A setting that came from Unity, or the fallback. */
float lp_clip_kept_setting(const lope_asset *asset, int32_t clip, const char *field,
                           float fallback);
const char *lp_clip_title(lp_unity_export *export, int32_t clip);
lp_bytes lp_write_clip(lp_unity_export *export, const lp_clip_use *use, const char *name,
                       lp_unity_reference reference_pose);

/* Writes the file, unless the same use has one already. */
lp_unity_reference lp_shelf_clip(lp_clip_shelf *shelf, lp_clip_use use);
bool lp_shelf_has(const lp_clip_shelf *shelf, int32_t clip);

/* Adds the controller's file, and those of its clips and masks. */
lp_unity_reference lp_write_controller(lp_clip_shelf *shelf, const lope_graph *graph, int32_t root);

/* One clip as a .anim file. */
lope_status lp_unity_save_clip(const lope_asset *asset, int32_t clip, const char *path,
                               lope_mirror mirror, lope_error *error);

#endif
