/* A horse is tables and a body on top of the gait engine. Each tick runs:
 *
 *     drive -> travel -> stride -> footsteps -> action
 *
 * The pose is then a function of where those have got to:
 *
 *     hooves -> trunk -> neck -> legs -> hair
 *
 * The body's frame is character space, turned to the body's heading. */
#ifndef LP_HORSE_H
#define LP_HORSE_H

#include <lope/horse.h>

#include "motion/gait/ticks.h"
#include "motion/horse/curve.h"
#include "motion/horse/frame.h"
#include "motion/horse/mount.h"
#include "motion/horse/moves.h"

enum {
    MOST_HOOF_FALLS = 16,
    MOST_STRANDS = 5,
    HAIR_STAGES = 3
};

#define LP_MOST_BANK (20 * LP_DEGREE)
/* Metres a second, at the usual size. */
#define LP_TOP_SPEED 25.0f
#define LP_TOP_BACKING 1.0f
/* Seconds. An update steps through all of its time, so that must be bounded. */
#define LP_LONGEST_STEERING 60.0f

/* What it has been told, less what it has done of that. */
typedef struct lp_orders {
    int32_t gait;
    lope_side lead;
    float speed; /* Negative backward. */
    float turn_rate;
    float yaw, side; /* Still to go, to the left. */
    float banking, banking_seconds;
} lp_orders;

/* The speeds at which it steers itself. */
typedef struct lp_drive {
    float ramp; /* The forward speed, before it is eased. */
    lp_eased forward, left, turn;
    bool following; /* The host moves it instead. */
} lp_drive;

/* One gait on one lead, as a share of the body's motion. */
typedef struct lp_strand {
    int32_t gait;
    bool mirrored;
    lp_phase offset; /* The engine's phase at which the table's is 0. */
    lp_eased weight;
} lp_strand;

/* The blend of gaits at the present pace. */
typedef struct lp_horse_stride {
    lp_strand strands[MOST_STRANDS];
    int32_t newest; /* The strand that the feet are going over to. */
    float cadence, duty;
    float front_lift, hind_lift, sink, flourish;
    lp_eased active;            /* 0 standing, 1 stepping. */
    lp_eased vigour;            /* How fully the body joins in: less at a crawl. */
    lp_eased speed, left, turn; /* Unhurried. */
    lp_eased bank, surge;
    lp_eased slope_x, slope_z; /* In world axes. */
    lp_eased intensity;
    lp_phase idle_phase;
    /* Added to the newest table's phase, and run down, so that the phase told never jumps. */
    float phase_lag;
    bool wants_right_lead, right_lead; /* The latter changes only in the air. */
    bool resting;
} lp_horse_stride;

/* A jump's stages. */
enum {
    GATHER,
    PUSH,
    FLIGHT,
    LANDING,
    RECOVERY
};

typedef struct lp_leap {
    float height, speed;
    float flight;                  /* Seconds. */
    float stages[JUMP_STAGES + 1]; /* When each begins, and the last ends. */
    float cadence;                 /* While the jump times the legs. */
    float lifts[MOST_LEGS];        /* When each leg is next to leave the ground. */
    float take_off, climb;         /* The trunk's keyed height then, and its speed up. */
    float push, impact; /* How much that speed, and the landing's, exceed the keyed ones. */
    float fall;         /* Of the ground, each second of the flight. */
    bool timing_legs;
} lp_leap;

typedef struct lp_act {
    int32_t action; /* Or LOPE_NONE. */
    bool begun, from_a_stand;
    float waited; /* At rest. */
    float time, strength;
    lp_leap leap;
    float body[BODY_CHANNELS];
    float legs[MOST_LEGS][LEG_CHANNELS];
    float step_lifts[MOST_LEGS], step_rises[MOST_LEGS]; /* The hoof's arc, and the ground's. */
} lp_act;

/* What steps through time. */
typedef struct lp_horse_tick {
    lp_orders orders;
    lp_drive drive;
    lp_travel travel;
    float host_heading;
    lp_horse_stride stride;
    lp_gait gait;
    lp_act act;
    uint32_t down;     /* A bit for each hoof. */
    uint32_t landings; /* Since the start. */
} lp_horse_tick;

/* Springs in a row, each trailing the one before. */
typedef struct lp_hair {
    float root;
    lp_eased stages[HAIR_STAGES];
} lp_hair;

/* All that changes. It holds no pointers, so saving it is a copy. */
typedef struct lp_horse_state {
    uint64_t fingerprint;
    lp_horse_tick now, last_tick;
    float
        since_tick; /* Seconds. Setting it to 0 makes the present a tick, which keeps any change. */
    float unspent;  /* Seconds too few to step by. */
    float intensity;
    bool placed; /* On the host's ground. */
    lp_hair tail_lift, tail_swing, mane;
    lp_mount mount;
    float bob;
    lp_bearing posture[MOST_HANDLES];
    lope_hoof_fall falls[MOST_HOOF_FALLS];
    int32_t fall_count;
    uint32_t landings_told;
} lp_horse_state;

struct lope_horse {
    lp_arena arena;
    const lope_rig *rig;
    const lope_moves *moves;
    lope_moves *own_moves;
    lope_horse_profile profile;
    lope_thresholds thresholds;
    lp_world world;
    lp_frame frame;
    vec3 origin_offset; /* From the model's origin to the character's, in metres. */
    float facing;       /* The model's own, as a heading. */
    lp_horse_state state;
};

static inline const lope_gait_def *horse_gait(const lope_horse *horse, int32_t gait)
{
    return &horse->moves->gaits[gait]->def;
}

static inline bool horse_has_gait(const lope_horse *horse, int32_t gait)
{
    return gait == LOPE_GAIT_IDLE || horse_gait(horse, gait)->leg_count == horse->frame.leg_count;
}

static inline lp_ground_view horse_view(const lope_horse *horse)
{
    return (lp_ground_view){&horse->world, horse->state.now.travel.origin,
                            0.8f * horse->frame.size};
}

/* The rise of the ground for each metre, in the body's frame. */
static inline vec3 horse_slope(const lope_horse *horse, sine_cosine heading)
{
    const lp_horse_stride *const stride = &horse->state.now.stride;
    return v3_unyaw(v3(stride->slope_x.value, 0, stride->slope_z.value), heading);
}

static inline bool horse_is_jumping(const lope_horse *horse)
{
    return horse->state.now.act.action == LOPE_ACTION_JUMP && horse->state.now.act.begun;
}

/* selection.c */
/* The gait for a speed, by exact thresholds, among those that suit the rig. */
int32_t lp_horse_gait_at(const lope_horse *horse, lope_thresholds thresholds, float speed);
/* The same for a measured speed, keeping to `before` near a threshold. */
int32_t lp_horse_gait_near(const lope_horse *horse, lope_thresholds thresholds, float speed,
                           int32_t before);
/* The gait that the legs should be in now; never the idle. */
int32_t lp_horse_choose_gait(const lope_horse *horse);

/* drive.c: returns how far it steers itself in a step, and turns `host_heading`. */
vec3 lp_horse_drive(lope_horse *horse, float dt);

/* stride.c */
void lp_horse_stride_begin(lope_horse *horse);
void lp_horse_stride_step(lope_horse *horse, float dt);
void lp_horse_stride_plan(const lope_horse *horse, lp_gait_plan *plan);
/* Sets the newest strand's offset to suit the legs as they are. */
void lp_horse_stride_align(lope_horse *horse);
void lp_horse_stride_sample(const lope_horse *horse, float weight, float channels[BODY_CHANNELS]);

/* balance.c: the lean into turns and changes of speed, and the lie of the land. */
void lp_horse_balance(lope_horse *horse, float dt);
vec3 lp_horse_survey_slope(const lope_horse *horse);

/* action.c */
bool lp_horse_is_halted(const lope_horse *horse);
/* Before the feet step. */
void lp_horse_act(lope_horse *horse, lp_gait_plan *plan, float dt);

/* jump.c */
/* False if it would take too long to come down. */
bool lp_leap_aim(const lope_horse *horse, float height, float distance, lp_act *act);
bool lp_leap_is_due(const lope_horse *horse);
void lp_leap_begin(lope_horse *horse, const lp_gait_plan *plan);
void lp_leap_time_legs(lope_horse *horse, lp_gait_plan *plan, float dt);
/* How far the gait has given way to the jump, and how far the trunk has to gravity. */
float lp_leap_share(const lp_act *act);
float lp_leap_freedom(const lp_act *act);
/* What gravity adds to the keyed height of the trunk. */
float lp_leap_rise(const lope_horse *horse);
/* The height that a leg's hoof must keep above now. */
float lp_leap_floor(const lope_horse *horse, const lp_leg_frame *leg);

/* hooves.c: a hoof, as the ground would have it. In the body's frame. */
typedef struct lp_hoof {
    vec3 ground, normal;
    quat flat;
    float yaw;
    float pitch, pastern; /* Heel up, and towards upright. */
    quat sole_turn, pastern_turn;
    float raised; /* Off the ground, to clear it. */
    vec3 fetlock;
    float lift; /* The share of its length that the leg gives up at the top of a swing. */
    float arch; /* 0 to 1: how near to that top it is. */
    float free; /* 0 to 1: how far from bearing weight. */
    float carried;
} lp_hoof;

void lp_hooves_trace(const lope_horse *horse, sine_cosine heading, lp_hoof *hooves);
/* Sets its turns from its pitches, and returns where the fetlock is if it touches the ground. */
vec3 lp_hoof_roll(const lp_leg_frame *leg, lp_hoof *hoof);

/* trunk.c and neck.c write their handles of the posture. */
void lp_horse_pose_trunk(lope_horse *horse, const lp_hoof *hooves, sine_cosine heading);
void lp_horse_pose_neck(lope_horse *horse, sine_cosine heading);
/* legs.c */
void lp_horse_pose_legs(lope_horse *horse, lp_hoof *hooves);
/* hair.c: `dt` moves its springs on, and may be 0. */
void lp_horse_pose_hair(lope_horse *horse, float dt);
/* posture.c: all of those. */
void lp_horse_solve(lope_horse *horse, float dt);

/* Where a handle has taken a point that it carries. */
static inline vec3 horse_carry(const lope_horse *horse, int32_t handle, vec3 point)
{
    const lp_bearing *const bearing = &horse->state.posture[handle];
    return v3_add(
        bearing->position,
        quat_rotate(bearing->turn, v3_sub(point, horse->frame.handles[handle].rest_position)));
}

/* Turns a handle against its anchor. */
static inline void horse_turn(lope_horse *horse, int32_t handle, quat turn)
{
    lp_bearing *const posture = horse->state.posture;
    posture[handle].turn = quat_mul(posture[horse->frame.handles[handle].anchor].turn, turn);
}

/* The same, and finds where its anchor has put it. */
static inline void horse_hang(lope_horse *horse, int32_t handle, quat turn)
{
    const lp_handle *const hung = &horse->frame.handles[handle];
    horse_turn(horse, handle, turn);
    horse->state.posture[handle].position = horse_carry(horse, hung->anchor, hung->rest_position);
}

/* By about these small angles round X, Y and Z. */
static inline quat slight_turn(float x, float y, float z)
{
    return quat_scale((quat){x, y, z, 2}, 1 / sqrtf(x * x + y * y + z * z + 4));
}

/* update.c */
void lp_horse_put(lope_horse *horse, lp_placement place);

#endif
