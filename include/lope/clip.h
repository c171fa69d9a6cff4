/* A clip is keyed motion for one skeleton. It never changes once built and keeps no playback
 * state: a playing clip is just a time, which may run on past the end, jump or go backwards.
 *
 *     const double before = time;
 *     time += dt * speed;
 *     lope_clip_sample(clip, lope_clip_wrap(clip, LOPE_WRAP_LOOP, time), pose);
 *     int32_t fired[8];
 *     const int64_t count = lope_clip_events(clip, LOPE_WRAP_LOOP, before, time, fired, 8);
 *     const lope_transform moved = lope_clip_root_motion(clip, LOPE_WRAP_LOOP, before, time);
 *
 * A new clip evaluates its keys exactly. lope_clip_compress makes the form that plays fast.
 */
#ifndef LOPE_CLIP_H
#define LOPE_CLIP_H

#include <lope/pose.h>

typedef struct lope_clip lope_clip;

typedef enum lope_path {
    LOPE_PATH_TRANSLATION = 0, /**< Three floats a value. */
    LOPE_PATH_ROTATION = 1,    /**< Four; any sign, and any length but zero. */
    LOPE_PATH_SCALE = 2,       /**< Three. */
    LOPE_PATH_MORPH = 3,       /**< One. */
} lope_path;

typedef enum lope_interpolation {
    LOPE_LINEAR = 0, /**< Rotations take the shorter arc at a constant rate. */
    LOPE_STEP = 1,
    LOPE_CUBICSPLINE = 2, /**< Three values a key: in-tangent, value, out-tangent, as in glTF. */
} lope_interpolation;

/** Outside its keys a track holds its first or last value. */
typedef struct lope_track {
    const float *times; /**< Seconds, 0 or more, never decreasing. */
    const float *values;
    int32_t key_count;
    int32_t target; /**< A joint, or for LOPE_PATH_MORPH a morph. */
    lope_path path;
    lope_interpolation interpolation;
} lope_track;

typedef struct lope_event {
    const char *name;
    float time; /**< Seconds, from 0 to the clip's duration. */
} lope_event;

/** What a clip takes out of its root joint's motion and gives through lope_clip_root_motion. */
typedef enum lope_root_motion {
    LOPE_ROOT_TRAVEL = 0,         /**< Movement along the ground. */
    LOPE_ROOT_TRAVEL_AND_YAW = 1, /**< That, and turning about +Y. */
} lope_root_motion;

typedef struct lope_clip_def {
    size_t size;
    const lope_allocator *allocator;
    const lope_skeleton *skeleton;
    /** At most one for each target and path. What has none stays at rest. */
    const lope_track *tracks;
    const lope_event *events;
    int32_t track_count;
    int32_t event_count;
    /** Seconds. Default 0: the time of the last key. */
    float duration;
    /** The joint to take root motion from; its ancestors count as at rest. Default LOPE_NONE. */
    int32_t root_joint;
    /** Default LOPE_ROOT_TRAVEL. */
    lope_root_motion root_motion;
    int32_t reserved; /**< Leave as it is. */
} lope_clip_def;

LOPE_API void lope_clip_def_init(lope_clip_def *def, size_t size);
LOPE_API lope_status lope_clip_create(const lope_clip_def *def, lope_clip **clip,
                                      lope_error *error);
/** Makes a copy of an exact clip, such as a file's, that gives this joint's root motion; or none,
 *  for LOPE_NONE. */
LOPE_API lope_status lope_clip_create_with_root(const lope_clip *source, int32_t root_joint,
                                                lope_root_motion root_motion,
                                                const lope_allocator *allocator, lope_clip **clip,
                                                lope_error *error);
LOPE_API void lope_clip_destroy(lope_clip *clip);

typedef struct lope_compress_def {
    size_t size;
    const lope_allocator *allocator;
    /** How far a point may stray from the source, in model units, > 0. Default 0.0005. */
    float tolerance;
    /** How far from each joint, along each of its axes, points are measured: roughly the
     *  thickness of the flesh, in model units, > 0. Default 0.1. */
    float shell;
} lope_compress_def;

LOPE_API void lope_compress_def_init(lope_compress_def *def, size_t size);
/** Makes an independent copy of an exact clip that samples many times faster. Tracks that cannot
 *  meet the tolerance as evenly spaced frames, such as STEP ones, keep their keys.
 *  `def` may be NULL. */
LOPE_API lope_status lope_clip_compress(const lope_clip *source, const lope_compress_def *def,
                                        lope_clip **clip, lope_error *error);

LOPE_API float lope_clip_duration(const lope_clip *clip);
/** The largest model-space error that compression measured; 0 for an exact clip. */
LOPE_API float lope_clip_measured_error(const lope_clip *clip);
/** Bytes held. */
LOPE_API size_t lope_clip_memory(const lope_clip *clip);

/** Writes the whole pose at `seconds`, which clamps to the clip. */
LOPE_API lope_status lope_clip_sample(const lope_clip *clip, float seconds, lope_pose *pose);

/** Samples two clips and blends them, with `share` from 0 to 1 for the second. The result is that
 *  of lope_pose_blend, but compressed clips mostly get there in one pass. `scratch` is another
 *  pose, which may be overwritten. */
LOPE_API lope_status lope_clip_mix(const lope_clip *first, float first_seconds,
                                   const lope_clip *second, float second_seconds, float share,
                                   lope_pose *scratch, lope_pose *pose);

typedef enum lope_wrap {
    LOPE_WRAP_CLAMP = 0,
    LOPE_WRAP_LOOP = 1,
    LOPE_WRAP_PING_PONG = 2,
} lope_wrap;

/** The time within the clip after playing for `time` seconds, which may be negative. */
LOPE_API float lope_clip_wrap(const lope_clip *clip, lope_wrap wrap, double time);

/** Events are numbered in order of time. */
LOPE_API int32_t lope_clip_event_count(const lope_clip *clip);
/** NULL if there is no such event. */
LOPE_API const lope_event *lope_clip_event(const lope_clip *clip, int32_t index);

/** Returns how many events playback passes between two unwrapped times, and writes the numbers of
 *  the first `capacity`, in the order met. However a span is cut into steps, each pass is reported
 *  once. An event at 0 fires as playback leaves 0; one at the end of a clamped clip, on arrival. */
LOPE_API int64_t lope_clip_events(const lope_clip *clip, lope_wrap wrap, double from, double to,
                                  int32_t *fired, int32_t capacity);

/** How the character moves between two unwrapped times, in its model space at `from`, through any
 *  number of loops: multiply its placement by this on the right. Identity without a root_joint. */
LOPE_API lope_transform lope_clip_root_motion(const lope_clip *clip, lope_wrap wrap, double from,
                                              double to);

#endif
