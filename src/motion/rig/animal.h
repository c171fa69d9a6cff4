/* The steps that find the rig of an animal with four legs or more. Its plane of symmetry gives the
 * sides; its legs are the chains that run from beside that plane to the ground; and the rest
 * follows from where they join the trunk. */
#ifndef LP_RIG_ANIMAL_H
#define LP_RIG_ANIMAL_H

#include "motion/rig/analysis.h"

enum {
    MOST_PATH_JOINTS = 32,
    MOST_LEGS = SIDE_COUNT * MOST_PAIRS
};

/* Bones that each hang directly from the one before. */
typedef struct lp_bone_path {
    int32_t joints[MOST_PATH_JOINTS], count;
} lp_bone_path;

/* A leg's roles as the caller chose them: each a joint, LOPE_NONE or UNSETTLED. */
typedef struct lp_leg_choices {
    int32_t blade, upper, lower, foot, toe;
} lp_leg_choices;

/* Sets the legs and `forward`. Leaves leg_count 0 if nothing says or shows that it is an animal. */
lope_status lp_animal_find(lp_analysis *analysis, lope_error *error);

/* Measures the survey with x = 0 on the plane of symmetry, and returns the direction that became
 * +Z, which may be the front or the back. */
vec3 lp_animal_align(lp_analysis *analysis, lope_matrix *frame);
/* Above 0 if the animal faces +Z as now measured; 1 is a clear vote. */
float lp_animal_facing_vote(const lp_analysis *analysis);

/* The tops of the chains that reach the ground on one side, hindmost first, with their ends. */
int32_t lp_animal_list_legs(const lp_survey *survey, int32_t side, lp_bone_path *paths,
                            int32_t capacity);
/* The path from `top` to wherever below it comes nearest to standing on the ground. */
lp_bone_path lp_animal_path_down(const lp_survey *survey, int32_t top);
/* A foot near `tip` that is an IK target and hangs from no leg, or LOPE_NONE. */
int32_t lp_animal_loose_foot(const lp_survey *survey, int32_t top, vec3 tip);
/* Where the bone's flesh comes lowest, or where it would end if it were as long as its parent. */
vec3 lp_animal_bone_end(const lp_survey *survey, int32_t joint);
/* Gives the joints of a path their roles. */
lp_animal_leg lp_animal_make_leg(const lp_survey *survey, const lp_bone_path *path,
                                 const lp_leg_choices *chosen, bool foreleg);

/* In character space: everything but the legs. */
lope_status lp_animal_find_trunk(lp_analysis *analysis, lope_error *error);
void lp_animal_find_ears_and_mane(lp_analysis *analysis);
bool lp_animal_is_horse(const lp_analysis *analysis);
/* Whether the roles hang together. */
lope_status lp_animal_check(const lp_analysis *analysis, lope_error *error);

/* From below `top` (LOPE_NONE: from the root) down to `bottom`; of a long one, the lower part. */
lp_bone_path lp_bone_path_below(const lp_survey *survey, int32_t top, int32_t bottom);
/* Evenly spaced joints, with the first and the last. */
lp_joint_list lp_joint_list_thin(const int32_t *joints, int32_t count);
/* False if the caller left the list to be found. */
bool lp_joint_list_chosen(const lp_choices *choices, lope_part part, lp_joint_list *list);

static inline bool joint_list_has(const lp_joint_list *list, int32_t joint)
{
    for (int32_t i = 0; i < list->count; i++)
        if (list->joints[i] == joint)
            return true;
    return false;
}

static inline int32_t path_last(const lp_bone_path *path)
{
    return path->joints[path->count - 1];
}

static inline void path_remove(lp_bone_path *path, int32_t at)
{
    path->count--;
    for (; at < path->count; at++)
        path->joints[at] = path->joints[at + 1];
}

static inline vec3 leg_top(const lp_survey *survey, const lp_animal_leg *leg)
{
    return survey->bones[leg->bones[0]].position;
}

/* For the code that it shares with a biped's. */
static inline lp_limb leg_as_limb(const lp_animal_leg *leg)
{
    const int32_t lower = leg->bone_count > 1 ? leg->bones[leg->bone_count - 1] : LOPE_NONE;
    return (lp_limb){leg->bones[0], lower, leg->foot, leg->toe, leg->detached, leg->tip};
}

/* Whether it moves any vertex. With no mesh, every bone may. */
static inline bool bone_shows(const lp_survey *survey, const lp_bone *bone)
{
    return survey->has_flesh ? bone->branch_flesh.count > 0 : !(bone->words & WORD_HELPER);
}

#endif
