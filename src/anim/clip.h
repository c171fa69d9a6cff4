/* A clip is a constant pose, then frames over that, then keyed tracks over those.
 * An exact clip has no frames; a compressed one keeps keys only where frames would not do. */
#ifndef LP_CLIP_H
#define LP_CLIP_H

#include "anim/track.h"

/* The root joint's keys are always exact, so root motion is the same in every form of a clip. */
typedef struct lp_root {
    int32_t joint; /* LOPE_NONE: no root motion. */
    lope_root_motion mode;
    lope_matrix parent, parent_inverse; /* At rest, in model space. */
    lope_quat parent_rotation;
    lope_transform start;                     /* The joint's local transform at time 0. */
    const lope_track *translation, *rotation; /* NULL where constant. */
} lp_root;

struct lope_clip {
    lp_arena arena;
    const lope_skeleton *skeleton;
    float duration, measured_error;
    lp_frames frames;   /* Its centres are the constant pose. See layout.h. */
    float *morphs;      /* The constant weights. */
    lope_track *tracks; /* Those that keep their keys. */
    int32_t track_count;
    uint8_t *keyed; /* Per joint or morph: a bit for each lope_path that was given a track. */
    lope_event *events;
    int32_t event_count;
    lp_root root;
};

/* Covers whole blocks. */
static inline int32_t clip_keyed_size(const lope_skeleton *skeleton)
{
    const int32_t lanes = skeleton->block_count * BLOCK_WIDTH;
    return lanes > skeleton->morph_count ? lanes : skeleton->morph_count;
}

static inline bool clip_keys(const uint8_t *keyed, int32_t target, lope_path path)
{
    return keyed[target] >> path & 1;
}

/* Whether any part of the joint's transform is keyed. */
static inline bool clip_moves(const uint8_t *keyed, int32_t joint)
{
    return keyed[joint] & ~(1U << LOPE_PATH_MORPH);
}

static inline bool clip_is_all_frames(const lope_clip *clip)
{
    return clip->frames.row_count > 0 && clip->track_count == 0 && clip->root.joint == LOPE_NONE;
}

/* For a time that is a number, and a pose of the clip's skeleton. The parts flagged in `skipped`,
 * which may be NULL, come out undefined. */
void lp_clip_sample(const lope_clip *clip, float seconds, const struct lp_kernels *kernels,
                    const uint8_t *skipped, lope_pose *pose);

/* Likewise, for lope_clip_mix. */
void lp_clip_mix(const lope_clip *const clips[2], const float seconds[2], float share,
                 const uint8_t *skipped, lope_pose *scratch, lope_pose *pose);

/* Copies events in order of time. Check the arena for failure afterwards. */
void lp_clip_copy_events(lope_clip *clip, const lope_event *events, int32_t count);

/* For a clip with the same duration and events, but as yet no tracks or root joint. */
lope_clip_def lp_clip_def_like(const lope_clip *clip, const lope_skeleton *skeleton,
                               const lope_allocator *allocator);
/* Every track that an exact clip was given, the constant ones too. Check the arena afterwards. */
lope_track *lp_clip_all_tracks(const lope_clip *clip, lp_arena *arena, int32_t *count);
/* Holds the constant pose's value from the clip's start to its end. Check the arena afterwards. */
lope_track lp_clip_constant_track(const lope_clip *clip, int32_t target, lope_path path,
                                  lp_arena *arena);

/* Call once the clip's tracks are final. */
lope_status lp_root_bind(lope_clip *clip, int32_t joint, lope_root_motion mode, lope_error *error);
/* Takes the root motion out of a pose sampled at `seconds`. */
void lp_root_remove(const lp_root *root, float seconds, lp_pose_block *blocks);

#endif
