#include <lope/binding.h>

#include "anim/clip.h"
#include "anim/joints.h"
#include "anim/paths.h"
#include "base/def.h"
#include "base/error.h"
#include "base/spelling.h"

LP_NO_TAIL_PADDING(lope_binding_def, target_morph_names);
_Static_assert((int)PATH_EXACT == LOPE_MATCH_EXACT_PATH &&
                   (int)PATH_IGNORING_CASE == LOPE_MATCH_IGNORING_CASE,
               "the two enums list the same rules");

struct lope_binding {
    lp_arena arena;
    const lope_skeleton *source, *target;
    lope_match *matches; /* Per source joint. */
    int32_t *morphs;     /* Per source morph. */
};

static const lope_match no_match = {LOPE_MATCH_NONE, LOPE_NONE, LOPE_NONE, LOPE_NONE};

void lope_binding_def_init(lope_binding_def *def, size_t size)
{
    const lope_binding_def defaults = {0};
    def_write(def, size, &defaults, sizeof defaults);
}

static int32_t *new_joints(lp_arena *arena, int32_t count)
{
    int32_t *const joints = LP_NEW(arena, int32_t, count);
    for (int32_t i = 0; joints && i < count; i++)
        joints[i] = LOPE_NONE;
    return joints;
}

static lope_match find_match(const lope_binding *binding, const lp_path_index *index, int32_t joint)
{
    /* A longer path loses its start, and so matches by its last segments. */
    char path[2048];
    lp_path_write(binding->source, joint, path, sizeof path);
    const lp_path_match found = lp_path_find(index, path);
    const char *const name = binding->source->names[joint];
    /* A joint with no name goes by its number, which means nothing in another hierarchy. */
    if (found.rule == PATH_UNMATCHED || (found.rule != PATH_EXACT && !(name && *name)))
        return no_match;
    return (lope_match){(lope_match_rule)found.rule, found.joint, found.rival, LOPE_NONE};
}

/* Lower is better: the earlier rule, and then a parent that drives the target's parent. */
static int32_t rank(const lope_binding *binding, int32_t joint)
{
    const lope_match *const match = &binding->matches[joint];
    const int32_t parent = binding->source->parents[joint];
    const bool in_line = parent != LOPE_NONE &&
                         binding->matches[parent].joint == binding->target->parents[match->joint];
    return 2 * (int32_t)match->rule + !in_line;
}

static void match_joints(lope_binding *binding, lp_arena *scratch)
{
    const lope_skeleton *const source = binding->source;
    const lp_path_index index = lp_path_index_make(binding->target, scratch);
    int32_t *const drivers = new_joints(scratch, binding->target->joint_count);
    for (int32_t joint = 0; !scratch->failed && joint < source->joint_count; joint++)
        binding->matches[joint] = find_match(binding, &index, joint);
    for (int32_t joint = 0; !scratch->failed && joint < source->joint_count; joint++) {
        const int32_t target = binding->matches[joint].joint;
        if (target != LOPE_NONE &&
            (drivers[target] == LOPE_NONE || rank(binding, joint) < rank(binding, drivers[target])))
            drivers[target] = joint;
    }
    for (int32_t joint = 0; !scratch->failed && joint < source->joint_count; joint++) {
        lope_match *const match = &binding->matches[joint];
        if (match->joint != LOPE_NONE && drivers[match->joint] != joint)
            *match = (lope_match){LOPE_MATCH_NONE, LOPE_NONE, LOPE_NONE, drivers[match->joint]};
    }
}

static const char *name_at(const char *const *names, int32_t morph)
{
    return names && morph != LOPE_NONE ? names[morph] : NULL;
}

/* Each target joint keeps a list of its morphs that are still free. */
static void match_morphs(lope_binding *binding, const lope_binding_def *def, lp_arena *scratch)
{
    const lope_skeleton *const source = binding->source, *const target = binding->target;
    int32_t *const first = new_joints(scratch, target->joint_count);
    int32_t *const next = new_joints(scratch, target->morph_count);
    for (int32_t morph = target->morph_count - 1; !scratch->failed && morph >= 0; morph--) {
        next[morph] = first[target->morph_joints[morph]];
        first[target->morph_joints[morph]] = morph;
    }
    for (int32_t morph = 0; !scratch->failed && morph < source->morph_count; morph++) {
        const int32_t joint = binding->matches[source->morph_joints[morph]].joint;
        if (joint == LOPE_NONE)
            continue;
        const char *const name = name_at(def->source_morph_names, morph);
        int32_t *link = &first[joint];
        while (name && name_at(def->target_morph_names, *link) &&
               !lp_same_name(name, def->target_morph_names[*link]))
            link = &next[*link];
        binding->morphs[morph] = *link;
        if (*link != LOPE_NONE)
            *link = next[*link];
    }
}

static lope_status fill(lope_binding *binding, const lope_binding_def *def, lope_error *error)
{
    binding->source = def->source;
    binding->target = def->target;
    binding->matches = LP_NEW(&binding->arena, lope_match, def->source->joint_count);
    binding->morphs = new_joints(&binding->arena, def->source->morph_count);
    if (binding->arena.failed)
        return LP_NO_MEMORY(error);
    lp_arena scratch = lp_arena_make(def->allocator);
    match_joints(binding, &scratch);
    match_morphs(binding, def, &scratch);
    const bool failed = scratch.failed;
    lp_arena_release(scratch);
    return failed ? LP_NO_MEMORY(error) : LOPE_OK;
}

lope_status lope_binding_create(const lope_binding_def *def, lope_binding **binding,
                                lope_error *error)
{
    lope_binding_def full;
    *binding = NULL;
    if (!LP_READ_DEF(lope_binding_def, full, def))
        return LP_UNINITIALISED(error, lope_binding_def);
    if (!full.source || !full.target)
        return LP_BAD_ARGUMENT(error, "a binding needs a source skeleton and a target");
    lope_binding *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    *binding = lp_owner_keep(made, status);
    return status;
}

void lope_binding_destroy(lope_binding *binding)
{
    lp_owner_destroy(binding);
}

const lope_match *lope_binding_match(const lope_binding *binding, int32_t source_joint)
{
    return skeleton_has_joint(binding->source, source_joint) ? &binding->matches[source_joint]
                                                             : NULL;
}

int32_t lope_binding_morph(const lope_binding *binding, int32_t source_morph)
{
    const bool exists = source_morph >= 0 && source_morph < binding->source->morph_count;
    return exists ? binding->morphs[source_morph] : LOPE_NONE;
}

static lope_status bind_clip(const lope_binding *binding, const lope_clip *source,
                             lp_arena *scratch, lope_clip **clip, lope_error *error)
{
    int32_t count = 0;
    lope_track *const tracks = lp_clip_all_tracks(source, scratch, &count);
    if (scratch->failed)
        return LP_NO_MEMORY(error);
    lope_clip_def def = lp_clip_def_like(source, binding->target, &binding->arena.allocator);
    def.tracks = tracks;
    for (int32_t i = 0; i < count; i++) {
        lope_track track = tracks[i];
        track.target = track.path == LOPE_PATH_MORPH ? binding->morphs[track.target]
                                                     : binding->matches[track.target].joint;
        if (track.target != LOPE_NONE)
            tracks[def.track_count++] = track;
    }
    if (source->root.joint != LOPE_NONE)
        def.root_joint = binding->matches[source->root.joint].joint;
    return lope_clip_create(&def, clip, error);
}

lope_status lope_binding_create_clip(const lope_binding *binding, const lope_clip *source,
                                     lope_clip **clip, lope_error *error)
{
    *clip = NULL;
    if (!source || source->skeleton != binding->source)
        return LP_BAD_ARGUMENT(error, "the clip is not for the binding's source skeleton");
    if (source->frames.row_count > 0)
        return LP_BAD_ARGUMENT(error, "a compressed clip has no keys to bind; bind it first, or "
                                      "sample it and use lope_binding_copy_pose");
    lp_arena scratch = lp_arena_make(&binding->arena.allocator);
    const lope_status status = bind_clip(binding, source, &scratch, clip, error);
    lp_arena_release(scratch);
    return status;
}

lope_status lope_binding_copy_pose(const lope_binding *binding, const lope_pose *source,
                                   lope_pose *target)
{
    if (source->skeleton != binding->source || target->skeleton != binding->target)
        return LOPE_ERROR_ARGUMENT;
    for (int32_t joint = 0; joint < binding->source->joint_count; joint++) {
        const lope_transform local = block_get_transform(source->blocks, joint);
        if (binding->matches[joint].joint != LOPE_NONE)
            block_set_transform(target->blocks, binding->matches[joint].joint, &local);
    }
    for (int32_t morph = 0; morph < binding->source->morph_count; morph++)
        if (binding->morphs[morph] != LOPE_NONE)
            target->morphs[binding->morphs[morph]] = source->morphs[morph];
    return LOPE_OK;
}
