/* Finds joints by slash paths, such as "Armature/Spine/Head", without scanning the skeleton.
 * A joint with no name is called "#" and its number. */
#ifndef LP_PATHS_H
#define LP_PATHS_H

#include "anim/layout.h"

/* In the order that they are tried. */
typedef enum lp_path_rule {
    PATH_UNMATCHED,
    PATH_EXACT,
    PATH_LAST_SEGMENT,
    PATH_IGNORING_CASE,
} lp_path_rule;

typedef struct lp_path_chains {
    int32_t *first; /* Per bucket. */
    int32_t *next;  /* Per joint. */
} lp_path_chains;

typedef struct lp_path_index {
    const lope_skeleton *skeleton;
    uint32_t *hashes; /* Per joint: of its whole path. */
    lp_path_chains by_path, by_name;
    uint32_t bucket_mask;
} lp_path_index;

typedef struct lp_path_match {
    lp_path_rule rule;
    int32_t joint;    /* The lowest-numbered of the best, or LOPE_NONE. */
    int32_t rival;    /* Another that matches as well, or LOPE_NONE. */
    int32_t compared; /* How many joints were looked at. */
} lp_path_match;

/* Check the arena for failure afterwards. */
lp_path_index lp_path_index_make(const lope_skeleton *skeleton, lp_arena *arena);
/* Among joints of one name, the best is the one whose ancestors fit most of the path. */
lp_path_match lp_path_find(const lp_path_index *index, const char *path);
/* Like snprintf, gives the whole length; but a path that does not fit loses its start. */
size_t lp_path_write(const lope_skeleton *skeleton, int32_t joint, char *text, size_t size);

#endif
