/* An AnimationClip, whether it was stored as curves or built. */
#ifndef LP_UNITY_CLIP_H
#define LP_UNITY_CLIP_H

#include "io/unity/anim/fit.h"
#include "io/unity/anim/names.h"
#include "io/unity/object.h"

#define SHAPE_PREFIX "blendShape."
#define LONGEST_CLIP 1e7F /* Seconds. Floats cannot tell its frames apart any longer. */

/* A binding's customType. */
enum {
    CUSTOM_ANIMATOR = 8,
    CUSTOM_BLEND_SHAPE = 20
};

/* Unity's WrapMode. */
enum {
    WRAP_DEFAULT = 0,
    WRAP_ONCE = 1,
    WRAP_LOOP = 2,
    WRAP_PING_PONG = 4,
    WRAP_HOLD = 8
};

/* A built clip keeps only the hash. */
typedef struct lp_unity_label {
    const char *text; /* Or NULL. */
    uint32_t hash;
} lp_unity_label;

typedef struct lp_unity_track {
    lp_curve_kind kind;
    lp_unity_label path;
    lp_unity_label shape; /* For weights, which have one curve. */
    int32_t euler_order;
    lp_curve curves[4];
    const float *reference; /* Per curve, the additive reference pose of a built clip; or NULL. */
} lp_unity_track;

typedef struct lp_unity_clip {
    const lp_unity_object *object;
    const char *name;
    lp_unity_track *tracks; /* Where two drive one property, the first wins. */
    int32_t track_count;
    float start, stop;
    bool legacy;
    int32_t wrap_mode;
    lp_unity_value settings; /* Absent for a legacy clip. */
    int32_t muscle_count;    /* Curves of a humanoid's muscles and goals. */
    lp_name_list others;     /* Properties that glTF has no place for. */
} lp_unity_clip;

static inline int32_t curve_count_of(lp_curve_kind kind)
{
    return kind == CURVES_WEIGHTS ? 1 : kind == CURVES_QUATERNION ? 4 : 3;
}

static inline lope_wrap wrap_of_mode(int32_t mode)
{
    return mode == WRAP_LOOP        ? LOPE_WRAP_LOOP
           : mode == WRAP_PING_PONG ? LOPE_WRAP_PING_PONG
                                    : LOPE_WRAP_CLAMP;
}

/* One of a clip's settings that is carried there and back, without being acted on. */
typedef struct lp_clip_setting {
    const char *field;
    float usual;
} lp_clip_setting;

/* Ends with a NULL field. */
extern const lp_clip_setting lp_clip_settings[];

/* Mirrors one value or slope of a track, in place. */
void lp_mirror_value(lope_mirror mirror, lope_path path, float *value);

/* Faults go to the store. Without one, every curve is checked, and clamps. */
void lp_unity_read_clip(const lp_unity_object *object, lp_arena *arena, lp_unity_clip *clip);
/* A build keeps an additive reference pose as values. This makes a still clip of them, which has no
 * object. False if there are none that can be used. */
bool lp_unity_reference_pose(const lp_unity_clip *clip, lp_arena *arena, lp_unity_clip *pose);
/* The tracks of the two forms. */
void lp_unity_read_curves(lp_unity_clip *clip, lp_arena *arena);
void lp_unity_read_built(lp_unity_clip *clip, lp_arena *arena);

#endif
