#include "base/def.h"
#include "motion/hold.h"

LP_NO_TAIL_PADDING(lope_hold_def, reserved);

/* Degrees: rolled about +Z, then pitched down about +X, then turned left about +Y. */
typedef struct angles {
    float yaw, pitch, roll;
} angles;

typedef struct preset_grip {
    vec3 position;
    angles turn;
    float curl, weight;
} preset_grip;

typedef struct preset_hold {
    vec3 position;
    angles turn;
    preset_grip left, right;
    float steady;
} preset_hold;

static const preset_hold presets[] = {
    [LOPE_HOLD_TORCH] = {.position = {0.45f, -0.1f, 0.42f},
                         .turn = {5, 0, -5},
                         .left = {.turn = {0, -18, 0}, .curl = 1, .weight = 1},
                         .steady = 0.7f},
    [LOPE_HOLD_SWORD] = {.position = {-0.45f, -0.6f, 0.35f},
                         .turn = {-3, 42, 0},
                         .right = {.turn = {0, -15, 0}, .curl = 1, .weight = 1},
                         .steady = 0.3f},
    [LOPE_HOLD_RIFLE] = {.position = {-0.17f, -0.3f, 0.2f},
                         .left = {{0, 0.09f, 0.33f}, {-45, -15, -65}, 0.75f, 1},
                         .right = {.turn = {15, -5, 0}, .curl = 1, .weight = 1},
                         .steady = 0.85f},
    [LOPE_HOLD_BOX] = {.position = {0, -0.5f, 0.35f},
                       .left = {{0.3f, -0.05f, 0}, {0, 15, 0}, 0.05f, 1},
                       .right = {{-0.3f, -0.05f, 0}, {0, 15, 0}, 0.05f, 1},
                       .steady = 0.3f},
};

static quat rotation_of(angles turn)
{
    return quat_mul(
        quat_about_y(turn.yaw * LP_DEGREE),
        quat_mul(quat_about_x(turn.pitch * LP_DEGREE), quat_about_z(turn.roll * LP_DEGREE)));
}

static lope_grip grip_of(const preset_grip *grip)
{
    return (lope_grip){grip->position, rotation_of(grip->turn), grip->curl, grip->weight};
}

void lope_hold_def_init(lope_hold_def *def, size_t size)
{
    const lope_grip unused = {.rotation = quat_identity(), .curl = 1};
    const lope_hold_def defaults = {
        .rotation = quat_identity(), .left = unused, .right = unused, .weight = 1};
    def_write(def, size, &defaults, sizeof defaults);
}

lope_status lope_hold_def_preset(lope_hold_def *def, lope_hold_preset preset)
{
    lope_hold_def full;
    if (!LP_READ_DEF(lope_hold_def, full, def) || (uint32_t)preset >= LP_COUNT(presets))
        return LOPE_ERROR_ARGUMENT;
    const preset_hold *const hold = &presets[preset];
    full.position = hold->position;
    full.rotation = rotation_of(hold->turn);
    full.left = grip_of(&hold->left);
    full.right = grip_of(&hold->right);
    full.steady = hold->steady;
    def_write(def, def->size, &full, sizeof full);
    return LOPE_OK;
}
