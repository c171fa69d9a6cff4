/* Each bone has a mass on a damped spring, anchored where the animation puts the bone's end.
 * Anchors move in straight lines during a step, so the masses have a closed form. Nothing feeds
 * back from the bent pose or its limits, which is what keeps that form exact. */
#include <lope/spring.h>

#include "anim/joints.h"
#include "base/def.h"
#include "base/error.h"

LP_NO_TAIL_PADDING(lope_spring_def, reserved);
LP_NO_TAIL_PADDING(lope_spring_input, reserved);

static const double teleport_speed = 100;
/* Over less time than this, rounding would pass for speed. */
static const float shortest_step = 1e-6f;

enum {
    STATE_TAG = 0x73707231
};

typedef enum known_motion {
    KNOWN_NOTHING,
    KNOWN_PLACE,
    KNOWN_PACE
} known_motion;

/* In metres, along the world's axes. */
typedef struct mass {
    vec3 anchor; /* From the model's origin. */
    vec3 anchor_velocity;
    vec3 offset, velocity; /* Relative to the anchor. */
} mass;

typedef struct chain_state {
    int32_t tag, first, last;
    int32_t known; /* A known_motion. */
    lope_point position;
    double heading;
} chain_state;

typedef struct bone {
    int32_t joint;
    float rate; /* Radians a second, undamped. */
    float bend; /* Radians for each metre of offset. */
} bone;

struct lope_spring {
    lp_arena arena;
    lope_spring_def def;
    int32_t bone_count;
    bone *bones;
    chain_state state;
    mass *masses;
};

/* What one update does to the whole chain. */
typedef struct chain_step {
    float dt;
    bool travelled;
    vec3 travel;
    sine_cosine heading, turn;
} chain_step;

void lope_spring_def_init(lope_spring_def *def, size_t size)
{
    const lope_spring_def defaults = {.first = LOPE_NONE,
                                      .last = LOPE_NONE,
                                      .frequency = 2,
                                      .damping = 0.4f,
                                      .taper = 0.3f,
                                      .max_angle = 30 * LP_DEGREE,
                                      .unit = 1};
    def_write(def, size, &defaults, sizeof defaults);
}

void lope_spring_input_init(lope_spring_input *input, size_t size)
{
    const lope_spring_input defaults = {0};
    def_write(input, size, &defaults, sizeof defaults);
}

static lope_status check_range(const char *name, float value, float low, float high,
                               lope_error *error)
{
    if (value >= low && value <= high)
        return LOPE_OK;
    return LP_BAD_ARGUMENT(error, "%s: %g is not from %g to %g", name, (double)value, (double)low,
                           (double)high);
}

static lope_status check_def(const lope_spring_def *def, lope_error *error)
{
    if (!def->skeleton || !skeleton_has_joint(def->skeleton, def->last) ||
        !lp_skeleton_within(def->skeleton, def->last, def->first))
        return LP_BAD_ARGUMENT(
            error,
            "a spring needs a skeleton, and a `last` joint that is `first` or hangs from it");
    if (!v3_finite(def->tip) || !v3_finite(def->gravity) || !(def->unit > 0 && isfinite(def->unit)))
        return LP_BAD_ARGUMENT(error, "tip, gravity and unit must be finite, and unit over 0");
    LP_TRY(check_range("frequency", def->frequency, 0.01f, 1000, error));
    LP_TRY(check_range("damping", def->damping, 0, 1, error));
    LP_TRY(check_range("taper", def->taper, 0, 0.9f, error));
    return check_range("max_angle", def->max_angle, 0, LP_PI, error);
}

static vec3 usual_tip(const lope_skeleton *skeleton, int32_t last)
{
    const lope_transform rest = block_get_transform(skeleton->rest, last);
    lope_matrix inverse = lp_matrix_compose(&rest);
    lp_matrix_invert(&inverse, &inverse);
    return matrix_direction(&inverse, rest.translation);
}

/* In the space of the bone's own joint. */
static vec3 bone_end(const lope_spring *spring, const lp_pose_block *blocks, int32_t index)
{
    return index + 1 < spring->bone_count
               ? block_get_vec3(blocks, spring->bones[index + 1].joint, ROW_TRANSLATION)
               : spring->def.tip;
}

static float rest_length(const lope_spring *spring, int32_t index)
{
    const lope_skeleton *const skeleton = spring->def.skeleton;
    const lope_matrix model =
        lp_joint_matrix(skeleton, skeleton->rest, spring->bones[index].joint, LOPE_NONE);
    return spring->def.unit *
           v3_length(matrix_direction(&model, bone_end(spring, skeleton->rest, index)));
}

/* Bones bend in proportion to their length, and together move the tip as far as a mass has moved.
 * So a chain swings alike however many joints it is cut into. */
static lope_status share_out_bending(lope_spring *spring, lope_error *error)
{
    float length = 0, leverage = 0;
    for (int32_t i = spring->bone_count - 1; i >= 0; i--) {
        spring->bones[i].bend = rest_length(spring, i);
        length += spring->bones[i].bend;
        leverage += spring->bones[i].bend * length;
    }
    if (!isnormal(leverage))
        return LP_BAD_ARGUMENT(error, "the chain has no length; set `tip` to where it ends");
    float along = 0;
    for (bone *b = spring->bones; b < spring->bones + spring->bone_count; b++) {
        b->rate = LP_TAU * spring->def.frequency * (1 - spring->def.taper * along / length);
        along += b->bend;
        b->bend /= leverage;
    }
    return LOPE_OK;
}

static lope_status fill(lope_spring *spring, const lope_spring_def *def, lope_error *error)
{
    const int32_t *const parents = def->skeleton->parents;
    spring->def = *def;
    if (v3_is_zero(def->tip))
        spring->def.tip = usual_tip(def->skeleton, def->last);
    spring->state = (chain_state){.tag = STATE_TAG, .first = def->first, .last = def->last};
    for (int32_t joint = def->last; joint != parents[def->first]; joint = parents[joint])
        spring->bone_count++;
    spring->bones = LP_NEW(&spring->arena, bone, spring->bone_count);
    spring->masses = LP_NEW(&spring->arena, mass, spring->bone_count);
    if (spring->arena.failed)
        return LP_NO_MEMORY(error);
    for (int32_t i = spring->bone_count - 1, joint = def->last; i >= 0; i--, joint = parents[joint])
        spring->bones[i].joint = joint;
    return share_out_bending(spring, error);
}

lope_status lope_spring_create(const lope_spring_def *def, lope_spring **spring, lope_error *error)
{
    lope_spring_def full;
    *spring = NULL;
    if (!LP_READ_DEF(lope_spring_def, full, def))
        return LP_UNINITIALISED(error, lope_spring_def);
    LP_TRY(check_def(&full, error));
    lope_spring *const made = lp_owner_create(full.allocator, sizeof *made);
    const lope_status status = made ? fill(made, &full, error) : LP_NO_MEMORY(error);
    *spring = lp_owner_keep(made, status);
    return status;
}

void lope_spring_destroy(lope_spring *spring)
{
    lp_owner_destroy(spring);
}

static chain_step plan_step(const chain_state *state, const lope_spring_input *input, float dt)
{
    const double x = input->position.x - state->position.x,
                 y = input->position.y - state->position.y,
                 z = input->position.z - state->position.z;
    const float heading = wrap_angle(input->heading);
    chain_step step = {
        .dt = dt, .heading = sin_cos(heading), .turn = sin_cos(heading - (float)state->heading)};
    step.travelled = state->known != KNOWN_NOTHING && !input->teleported && dt >= shortest_step &&
                     sqrt(x * x + y * y + z * z) <= fmin(teleport_speed * (double)dt, 1e30);
    if (step.travelled)
        step.travel = v3((float)x, (float)y, (float)z);
    return step;
}

static void move_anchor(mass *m, vec3 anchor, const chain_step *step, bool pace_known)
{
    if (step->travelled) {
        const vec3 pace = v3_scale(v3_add(step->travel, v3_sub(anchor, m->anchor)), 1 / step->dt);
        if (pace_known)
            m->velocity = v3_add(m->velocity, v3_sub(m->anchor_velocity, pace));
        m->anchor_velocity = pace;
    } else {
        m->anchor_velocity = v3_yaw(m->anchor_velocity, step->turn);
        m->offset = v3_yaw(m->offset, step->turn);
        m->velocity = v3_yaw(m->velocity, step->turn);
    }
    m->anchor = anchor;
}

/* Solves x'' = gravity - rate^2 x - 2 damping rate x'. */
static void swing(mass *m, const lope_spring_def *def, float rate, float dt)
{
    const float decay = def->damping * rate, ringing = rate * complement(def->damping);
    const sine_cosine phase = sin_cos(wrap_angle(ringing * dt));
    const float fade = exponential(-decay * dt), even = fade * phase.cos,
                odd = fade * (ringing > 0 ? phase.sin / ringing : dt);
    const vec3 sag = v3_scale(def->gravity, 1 / squared(rate)), stretch = v3_sub(m->offset, sag);
    m->offset = v3_madd(v3_madd(sag, stretch, even + decay * odd), m->velocity, odd);
    m->velocity = v3_madd(v3_scale(m->velocity, even - decay * odd), stretch, -squared(rate) * odd);
    /* Absurd input that overflows must not spoil every later frame. */
    if (!v3_finite(m->offset) || !v3_finite(m->velocity))
        *m = (mass){.anchor = m->anchor};
}

/* The turn, in the parent's space, that leans `along` towards `pull`. Both are in model space. */
static quat lean(const lope_matrix *parent, vec3 along, vec3 pull, float max_angle)
{
    lope_matrix inward;
    const float wanted = v3_length(v3_cross(v3_unit(along), pull));
    if (!(wanted > 1e-12f && isfinite(wanted)) || !lp_matrix_invert(parent, &inward))
        return quat_identity();
    const vec3 axis = v3_unit(v3_cross(v3_unit(matrix_direction(&inward, along)),
                                       v3_unit(matrix_direction(&inward, pull))));
    return quat_about(axis, max_angle / sqrtf(1 + squared(max_angle / wanted)));
}

static void update_bones(lope_spring *spring, const chain_step *step, lp_pose_block *blocks)
{
    const lope_spring_def *const def = &spring->def;
    lope_matrix parent =
        lp_joint_matrix(def->skeleton, blocks, def->skeleton->parents[def->first], LOPE_NONE);
    for (int32_t i = 0; i < spring->bone_count; i++) {
        const bone *const b = &spring->bones[i];
        mass *const m = &spring->masses[i];
        const lope_transform animated = block_get_transform(blocks, b->joint);
        const lope_matrix local = lp_matrix_compose(&animated);
        const lope_matrix model = lp_matrix_mul(&parent, &local);
        const vec3 along = matrix_direction(&model, bone_end(spring, blocks, i));
        const vec3 end = v3_scale(v3_add(matrix_origin(&model), along), def->unit);
        move_anchor(m, v3_yaw(end, step->heading), step, spring->state.known == KNOWN_PACE);
        if (step->dt > 0)
            swing(m, def, b->rate, step->dt);
        const vec3 pull = v3_scale(v3_unyaw(m->offset, step->heading), b->bend);
        const quat turn = lean(&parent, along, pull, def->max_angle);
        block_set_rotation(blocks, b->joint, quat_unit(quat_mul(turn, animated.rotation)));
        parent = model;
    }
}

lope_status lope_spring_update(lope_spring *spring, const lope_spring_input *input, float dt,
                               lope_pose *pose)
{
    lope_spring_input full;
    if (!LP_READ_DEF(lope_spring_input, full, input) || pose->skeleton != spring->def.skeleton ||
        !(dt >= 0 && isfinite(dt)) || !isfinite(full.heading) || !isfinite(full.position.x) ||
        !isfinite(full.position.y) || !isfinite(full.position.z))
        return LOPE_ERROR_ARGUMENT;
    chain_state *const state = &spring->state;
    const chain_step step = plan_step(state, &full, dt);
    update_bones(spring, &step, pose->blocks);
    state->known = step.travelled ? KNOWN_PACE : maxi(state->known, KNOWN_PLACE);
    state->position = full.position;
    state->heading = (double)wrap_angle(full.heading);
    return LOPE_OK;
}

static size_t mass_bytes(const lope_spring *spring)
{
    return (size_t)spring->bone_count * sizeof *spring->masses;
}

size_t lope_spring_state_size(const lope_spring *spring)
{
    return sizeof spring->state + mass_bytes(spring);
}

lope_status lope_spring_save(const lope_spring *spring, void *state, size_t size)
{
    if (!state || size < lope_spring_state_size(spring))
        return LOPE_ERROR_ARGUMENT;
    memcpy(state, &spring->state, sizeof spring->state);
    memcpy((char *)state + sizeof spring->state, spring->masses, mass_bytes(spring));
    return LOPE_OK;
}

lope_status lope_spring_restore(lope_spring *spring, const void *state, size_t size)
{
    if (!state || size < lope_spring_state_size(spring))
        return LOPE_ERROR_ARGUMENT;
    if (memcmp(state, &spring->state, offsetof(chain_state, known)) != 0)
        return LOPE_ERROR_DATA;
    memcpy(&spring->state, state, sizeof spring->state);
    memcpy(spring->masses, (const char *)state + sizeof spring->state, mass_bytes(spring));
    return LOPE_OK;
}
