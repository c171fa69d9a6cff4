/* The facts that every step of rig analysis works from: the tree of bones, where each bone is,
 * what flesh it moves and what its name says. */
#ifndef LP_RIG_SURVEY_H
#define LP_RIG_SURVEY_H

#include "base/error.h"
#include "base/matrix.h"
#include "motion/rig/names.h"
#include "motion/rig/rig.h"

typedef struct lp_extent {
    vec3 low, high;
    int32_t count;
} lp_extent;

/* Relations skip the nodes that are not bones. */
typedef struct lp_bone {
    int32_t parent, depth;
    int32_t first, last; /* Its place in `order`, and that of its last descendant. */
    int32_t chains;      /* Children that have children, such as a hand's fingers. */
    int32_t words;
    vec3 position;
    lp_extent own_flesh, branch_flesh, branch_joints;
} lp_bone;

typedef struct lp_survey {
    const lope_rig *rig;
    const lope_vec3 *points; /* In model space, in step with the rig's flesh. */
    lope_matrix *model;      /* Per joint, at rest. */
    lp_bone *bones;          /* Per joint. */
    int32_t *order;          /* The bones, each followed by its descendants. */
    int32_t count;
    bool has_flesh;
    bool names_ignored; /* They contradict the hierarchy. */
    float floor, height;
} lp_survey;

/* Also moves each of the rig's flesh points up from a mere node to its bone. */
lope_status lp_survey_make(lope_rig *rig, const lope_vec3 *points, lp_arena *scratch,
                           lp_survey *survey, lope_error *error);
/* Measures everything anew, in the space that `frame` takes model space to. */
void lp_survey_measure(lp_survey *survey, const lope_matrix *frame);

/* The nearest bone that both hang from, or LOPE_NONE. */
int32_t lp_survey_fork(const lp_survey *survey, int32_t a, int32_t b);

/* Whether `bone` is `top` or hangs from it. False if either is LOPE_NONE. */
static inline bool survey_within(const lp_survey *survey, int32_t bone, int32_t top)
{
    return bone != LOPE_NONE && top != LOPE_NONE &&
           survey->bones[bone].first >= survey->bones[top].first &&
           survey->bones[bone].first <= survey->bones[top].last;
}

static inline bool survey_related(const lp_survey *survey, int32_t a, int32_t b)
{
    return survey_within(survey, a, b) || survey_within(survey, b, a);
}

static inline bool bone_is_leaf(const lp_bone *bone)
{
    return bone->first == bone->last;
}

/* What a bone carries: its flesh, or failing that its joints. */
static inline const lp_extent *bone_extent(const lp_bone *bone)
{
    return bone->branch_flesh.count ? &bone->branch_flesh : &bone->branch_joints;
}

static inline vec3 extent_centre(const lp_extent *extent)
{
    return v3_lerp(extent->low, extent->high, 0.5f);
}

#endif
