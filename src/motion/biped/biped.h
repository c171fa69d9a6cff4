/* A biped is a table and a body on top of the gait engine. Each update runs:
 *
 *     travel -> pace -> footsteps -> trunk -> feet -> pelvis height -> legs
 *
 * The first three step through time; the rest are functions of where those have got to.
 * The body's frame is character space, turned to the body's heading. */
#ifndef LP_BIPED_H
#define LP_BIPED_H

#include <lope/biped.h>

#include "motion/biped/anatomy.h"
#include "motion/gait/gait.h"
#include "motion/tuning.h"

enum {
    MOST_FOOTSTEPS = 8
};

/* The body's unhurried sense of how it is moving. */
typedef struct lp_pace {
    lp_eased forward, left, turn; /* Velocity and turn rate. */
    lp_eased run;                 /* 0 walking, 1 running. */
    lp_eased active;              /* 0 standing, 1 stepping. */
    lp_eased legs_yaw;            /* The hips turn towards sideways travel. */
    /* Tangents of the angles that would balance a change of speed, and a curve. */
    lp_eased lean_forward, lean_left, bank;
    lp_eased slope_x, slope_z; /* Of the way underfoot, in world axes. */
    lp_eased stepping_down;    /* How much of the fall ahead is in steps. */
    float idle_phase;
    bool running, backing; /* Latched, so that a speed on the threshold does not flicker. */
} lp_pace;

enum {
    STRIDE_INPUT_COUNT = 9
};

/* The shape of a stride at the present pace. */
typedef struct lp_stride {
    float shaped_for[STRIDE_INPUT_COUNT];
    float speed, froude, run;
    float length;     /* Of a whole cycle. */
    float shortening; /* By slopes, and by going sideways or back. */
    float duty;
    float vigour;   /* 0 on the spot, about 1 at a usual walk or run. */
    float forwards; /* 1 when the legs go forward, 0 when they back. */
    float lead;     /* See lp_gait_plan. */
    float land_pitch, lift_pitch;
    float height, bounce; /* Of the hips: the mean, and the excess at mid-stance. */
    float lift_knee, swing_knee, land_knee; /* Flexion at the swing's start, peak and end. */
    float lift_knee_rate;                   /* Radians a cycle. */
    float hip_yaw, hip_roll;                /* Amplitudes. */
    float width;
    vec3 slope; /* In the body's frame. */
} lp_stride;

/* What is left of a jolt to a foot: it fades, instead of the foot jumping. */
typedef struct lp_residue {
    lp_eased x, y, z, pitch;
} lp_residue;

typedef struct lp_reactions {
    lp_eased sink;           /* The hips' give on landing; negative. */
    lp_eased reel_x, reel_z; /* The chest's shift from a blow, in the body's frame. */
    lp_eased flight, tuck;   /* 0 to 1. */
    lp_eased look_yaw, look_pitch, looking;
    double take_off_level;
    lope_point floor; /* In the air, the ground below, if `over_floor`. */
    vec3 floor_slope;
    lp_residue feet[SIDE_COUNT];
    float wind_up_left, wind_up_seconds, wind_up_depth;
    lp_eased throw_arms; /* Negative behind for a jump, positive ahead after it. */
    bool airborne, fading, over_floor;
} lp_reactions;

/* A value that a spring trails. */
typedef struct lp_trailed {
    float value;
    lp_eased spring;
} lp_trailed;

typedef struct lp_foot_pose {
    vec3 ankle;
    float pitch;
} lp_foot_pose;

/* What steps through time, as it was at the last whole tick. */
typedef struct lp_tick {
    lp_travel travel;
    lp_pace pace;
    lp_stride stride;
    lp_gait gait;
    lp_reactions reactions;
    float host_heading;
    uint32_t landings;
} lp_tick;

/* All that changes. It holds no pointers, so saving it is a copy. */
typedef struct lp_biped_state {
    uint64_t fingerprint; /* Of the build, the rig and the style. */
    bool placed;
    float host_heading;
    float unspent; /* Seconds too few to step by. */
    lp_travel travel;
    lp_pace pace;
    lp_stride stride;
    lp_gait gait;
    lp_reactions reactions;
    lp_trailed shoulders[SIDE_COUNT], chest_pitch, chest_roll;
    lp_foot_pose feet[SIDE_COUNT];
    float hips_height;
    lp_bearing posture[HANDLE_COUNT];
    lope_footstep footsteps[MOST_FOOTSTEPS];
    int32_t footstep_count;
    uint32_t landings, landings_told; /* Counts since the start. */
    /* Seconds. Setting it to 0 makes the present a tick, which keeps any change made to it. */
    float since_tick;
    lp_tick tick;
} lp_biped_state;

struct lope_biped {
    lp_arena arena;
    const lope_rig *rig;
    lope_style style;
    lp_world world;
    lp_anatomy anatomy;
    lp_tuning_values tuning, usual;
    bool keys_tuned;    /* The legs' keys differ from the usual ones. */
    vec3 origin_offset; /* From the model's origin to the character's, in metres. */
    float facing;       /* The model's own, as a heading. */
    lope_pose *walking_hands, *running_hands;
    lp_biped_state state;
};

/* pace.c */
void lp_pace_step(lope_biped *biped, float walk_factor, float dt);

/* stride.c */
float lp_stride_length(const lope_biped *biped, float speed);
void lp_stride_shape(lope_biped *biped);
/* The same, unless the pace is as it was, which it is for most of any journey. */
void lp_stride_refresh(lope_biped *biped);
void lp_stride_plan(const lope_biped *biped, lp_gait_plan *plan);
/* A planted foot's pitch at a phase of its own cycle. */
float lp_stride_pitch(const lp_stride *stride, float phase);

/* The share of the stance after which the heel rises. */
static inline float lp_stride_heel_off(const lp_stride *stride)
{
    return lerpf(0.55f, 0.36f, stride->run);
}

/* How far the keys' phase is ahead of the right foot's. It puts the arms in time with the knees. */
static inline float lp_stride_key_offset(const lp_stride *stride)
{
    return lerpf(0.03f, 0.175f + 0.4f * (0.33f - minf(stride->duty, 0.4f)), stride->run);
}

/* stance.c: `direction` is the way as the legs see it, and `slope` the rise along it. */
void lp_stance_fit(const lope_biped *biped, vec3 direction, float slope, lp_stride *stride);

/* keys.c */
typedef struct lp_limb_angles {
    float shoulder, hip, knee; /* The knee's is flexion. */
} lp_limb_angles;

/* Interpolates smoothly; key n is at phase n / 4. */
void lp_keys_sample(const lp_tuning_values *tuning, float run, float phase,
                    lp_limb_angles angles[SIDE_COUNT]);
void lp_keyed_step(lope_biped *biped, vec3 shift, float dt);
void lp_keyed_solve(lope_biped *biped, float dt);

/* A keyed foot is down from halfway between its reach and the pass, for half a cycle. */
static inline int32_t lp_keyed_stance_side(lp_phase phase)
{
    return (phase - (1U << 29U)) >> 31U ? LEFT : RIGHT;
}

/* trunk.c */
typedef struct lp_attitude {
    float yaw, pitch, roll; /* Positive: to the left, forward, and to the right. */
} lp_attitude;

typedef struct lp_trunk_pose {
    vec3 shift; /* Of the hips, from where they would stand. */
    lp_attitude hips, chest, head;
    lp_arm_pose arms[SIDE_COUNT];
    float shoulder_drop; /* 0 to 1. */
} lp_trunk_pose;

/* Writes the turns of the hips, spine, neck and head, and returns the chest's. */
quat lp_trunk_bend(const lp_anatomy *anatomy, const lp_trunk_pose *trunk, lp_bearing *posture);
/* The same, with the arms. */
void lp_trunk_apply(const lp_anatomy *anatomy, const lp_trunk_pose *trunk, lp_bearing *posture);
/* Places the hips' joint, given the middle of the hips. */
void lp_trunk_place(const lp_anatomy *anatomy, vec3 middle, lp_bearing *posture);

/* carriage.c: how a living body holds itself. `dt` moves its springs on, and may be 0. */
lp_trunk_pose lp_carriage_pose(lope_biped *biped, float key_phase, float dt);

/* legs.c */
void lp_legs_solve(lope_biped *biped, const lp_trunk_pose *trunk, float key_phase);

/* reactions.c */
void lp_reactions_step(lope_biped *biped, const lope_biped_input *input, const lp_ground_view *view,
                       float dt);
void lp_reactions_land(lope_biped *biped, float falling_speed);
/* Keeps the feet and hips where they were before a change of footing, and lets that fade. */
void lp_reactions_bridge(lope_biped *biped, const lp_foot_pose before[SIDE_COUNT],
                         float hips_before);
/* How far the hips are lowered, 0 or less. */
float lp_reactions_crouch(const lope_biped *biped);

/* update.c */
/* Puts it somewhere, at the pace that it has. */
void lp_biped_place(lope_biped *biped, lope_point origin, float heading);
void lp_biped_solve(lope_biped *biped, float dt);

#endif
