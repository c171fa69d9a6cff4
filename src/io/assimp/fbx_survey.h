/* What assimp gets wrong or leaves out of an FBX file, read beforehand.
 *
 * The survey also changes the bytes, in place, to keep assimp from its faults:
 * - assimp tells nodes apart by name, so "Model::Head" becomes "0002a::Head", with its number here;
 * - its pivots and pre- and post-rotations are wrong in clips, so they are hidden from it;
 * - it numbers morphs anew in each of a mesh's deformers, so all are moved into one;
 * - it aborts on a curve with no key in its take's range, so the range is widened;
 * - it lets a layer replace those below it, so only the first is left to it. */
#ifndef LP_FBX_SURVEY_H
#define LP_FBX_SURVEY_H

#include "base/matrix.h"
#include "io/assimp/fbx_records.h"

typedef struct lp_fbx_channel {
    const char *name;
    float percent;
    const float *full_weights; /* Per shape; ascending, and above 0. */
    int32_t shape_count;
    struct lp_fbx_channel *next;
} lp_fbx_channel;

typedef struct lp_fbx_model {
    quat pre_rotation, post_rotation;
    vec3 rotation_offset, rotation_pivot, scaling_offset, scaling_pivot;
    vec3 scaling;
    lope_transform geometric; /* Moves its mesh, and not its children. */
    bool is_bone, ignores_parent_scale;
    const lp_fbx_channel *channels;
} lp_fbx_model;

typedef struct lp_fbx_survey {
    lope_matrix axes; /* To +Y up and +Z front. */
    float unit;
    lp_fbx_model *models;
    int32_t model_count;
    json_t *spans;   /* By name, a list of takes not yet claimed. */
    bool has_curves; /* Some keys are joined by other than straight lines. */
} lp_fbx_survey;

/* Warns of what assimp will leave out. The caller releases `spans`, even after a failure. */
lope_status lp_fbx_survey_file(lope_asset *asset, uint8_t *bytes, size_t size, bool binary,
                               lp_fbx_survey *survey, lope_error *error);
/* Seconds on the file's timeline. */
typedef struct lp_fbx_span {
    double origin;      /* From which assimp counts. */
    double start, stop; /* Equal if it has no range. */
} lp_fbx_span;

/* Of the next take with that name. */
lp_fbx_span lp_fbx_claim_span(const lp_fbx_survey *survey, const char *name);
/* Steps `name`, which assimp gave to a node, past its number. NULL if it has none. */
const lp_fbx_model *lp_fbx_model_of(const lp_fbx_survey *survey, const char **name);
/* From Lcl Translation, Rotation and Scaling to the place in its parent. */
lope_transform lp_fbx_place(const lp_fbx_model *model, lope_transform local);

#endif
