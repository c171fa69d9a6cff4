/* A binding pairs one skeleton's joints with another's by name, so that a game's own clips drive a
 * modder's model. Keys are copied as they are, so the bones must have the same axes; where they do
 * not, see <lope/retarget.h>. It never changes once built.
 *
 *     lope_binding_def def;
 *     lope_binding_def_init(&def, sizeof def);
 *     def.source = game_skeleton;
 *     def.target = mod_skeleton;
 *     lope_binding_create(&def, &binding, &error);
 *     lope_binding_create_clip(binding, game_walk, &mod_walk, &error);
 */
#ifndef LOPE_BINDING_H
#define LOPE_BINDING_H

#include <lope/clip.h>

typedef struct lope_binding lope_binding;

/** In the order that they are tried. A path is the names from a root down, joined by slashes. */
typedef enum lope_match_rule {
    LOPE_MATCH_NONE = 0,
    LOPE_MATCH_EXACT_PATH = 1,
    LOPE_MATCH_LAST_SEGMENT = 2,
    LOPE_MATCH_IGNORING_CASE = 3,
} lope_match_rule;

/** What became of a source joint. The binding owns it, and later releases may add fields. */
typedef struct lope_match {
    lope_match_rule rule;
    /** The target joint that it drives, or LOPE_NONE. */
    int32_t joint;
    /** If the match is ambiguous: another target joint that fits as well. Or LOPE_NONE. */
    int32_t rival;
    /** If it drives nothing because another source joint fits its target better: that one. */
    int32_t displaced_by;
} lope_match;

typedef struct lope_binding_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *source, *target;
    /** Per morph; an entry may be NULL. The morphs of two matched joints pair by name where both
     *  have names. Default NULL: in order. */
    const char *const *source_morph_names, *const *target_morph_names;
} lope_binding_def;

LOPE_API void lope_binding_def_init(lope_binding_def *def, size_t size);
LOPE_API lope_status lope_binding_create(const lope_binding_def *def, lope_binding **binding,
                                         lope_error *error);
LOPE_API void lope_binding_destroy(lope_binding *binding);

/** NULL if the source has no such joint. */
LOPE_API const lope_match *lope_binding_match(const lope_binding *binding, int32_t source_joint);
/** The target morph that a source morph drives, or LOPE_NONE. */
LOPE_API int32_t lope_binding_morph(const lope_binding *binding, int32_t source_morph);

/** Makes a clip for the target from an exact one for the source, with its events and root motion.
 *  It takes the binding's allocator, and may outlive it. */
LOPE_API lope_status lope_binding_create_clip(const lope_binding *binding, const lope_clip *source,
                                              lope_clip **clip, lope_error *error);
/** Copies the matched joints and morphs, and leaves the rest of `target` as it is. */
LOPE_API lope_status lope_binding_copy_pose(const lope_binding *binding, const lope_pose *source,
                                            lope_pose *target);

#endif
