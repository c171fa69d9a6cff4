#include "motion/tuning.h"

#include "base/error.h"
#include "base/vector.h"

struct lope_tuning {
    lp_arena arena;
    lp_tuning_values values;
};

typedef struct entry {
    lope_parameter parameter;
    size_t offset;
} entry;

// clang-format off
#define ANGLE(name, field, low, high, usual, help) \
    {{name, help, (low) * LP_DEGREE, (high) * LP_DEGREE, (usual) * LP_DEGREE, true}, \
     offsetof(lp_tuning_values, field)}
#define FACTOR(name, field, low, high, help) \
    {{name, help, low, high, 1, false}, offsetof(lp_tuning_values, field)}
/* NOLINTBEGIN(bugprone-macro-parentheses): `key` is a member's name. */
#define LIMBS(name, key, side, shoulder_at, hip_at, knee_at) \
    ANGLE(name "shoulder", key.shoulder[side], -120, 120, shoulder_at, "Upper arm ahead of straight down"), \
    ANGLE(name "hip", key.hip[side], -90, 120, hip_at, "Thigh ahead of straight down"), \
    ANGLE(name "knee", key.knee[side], 20, 180, knee_at, "Inside angle of the knee; 180 degrees is straight")
/* NOLINTEND(bugprone-macro-parentheses) */
#define KEY(name, key, right_shoulder, left_shoulder, right_hip, left_hip, right_knee, left_knee) \
    LIMBS(name ".right_", key, RIGHT, right_shoulder, right_hip, right_knee), \
    LIMBS(name ".left_", key, LEFT, left_shoulder, left_hip, left_knee)

static const entry entries[] = {
    KEY("run.reach_right",   run[0],  -50,  50,  40, -40, 170, 100),
    KEY("run.pass_left",     run[1],   20, -20,  10,   0, 150,  90),
    KEY("run.reach_left",    run[2],   50, -50, -40,  40, 100, 170),
    KEY("run.pass_right",    run[3],  -20,  20,   0,  10,  90, 150),
    ANGLE("run.elbow", run_elbow, 0, 150, 90, "Bend of the elbows in a run"),
    KEY("walk.stride_right", walk[0], -20,  20,  24, -16, 175, 165),
    KEY("walk.neutral",      walk[1],   0,   0,   3,  16, 172, 122),
    KEY("walk.stride_left",  walk[2],  20, -20, -16,  24, 165, 175),
    ANGLE("walk.elbow", walk_elbow, 0, 150, 20, "Bend of the elbows in a walk"),
    FACTOR("body.stride", stride, 0.5f, 1.3f, "Stride length; shorter means quicker steps"),
    ANGLE("body.arm_spread", arm_spread, -20, 45, 0, "Arms further out than the body's width needs"),
    FACTOR("planted.bounce", bounce, 0, 2, "Rise and fall of the hips"),
    FACTOR("planted.sway", sway, 0, 3, "Sideways shift and roll of the hips"),
    FACTOR("planted.twist", twist, 0, 3, "Turn of the hips, and of the chest against them"),
    FACTOR("planted.lean", lean, 0, 2, "Lean into speed, turns and acceleration"),
    FACTOR("planted.arm_swing", arm_swing, 0, 2, "Swing of the arms"),
    FACTOR("planted.step_width", step_width, 0.3f, 3, "Distance between the feet's tracks"),
    FACTOR("planted.step_height", step_height, 0.5f, 1.5f, "Fold of the knee in the swing"),
    FACTOR("planted.follow_through", follow_through, 0, 3, "Lag of the forearms and head"),
    FACTOR("planted.grip", grip, 0, 1.5f, "Curl of the fingers"),
};
// clang-format on

_Static_assert(LP_COUNT(entries) * sizeof(float) == sizeof(lp_tuning_values),
               "a value has no name");

static float *value_of(lp_tuning_values *values, int32_t index)
{
    return (float *)((char *)values + entries[index].offset);
}

int32_t lope_tuning_parameter_count(void)
{
    return LP_COUNT(entries);
}

const lope_parameter *lope_tuning_parameter(int32_t index)
{
    return index >= 0 && index < LP_COUNT(entries) ? &entries[index].parameter : NULL;
}

int32_t lope_tuning_find(const char *name)
{
    for (int32_t i = 0; name && i < LP_COUNT(entries); i++)
        if (strcmp(entries[i].parameter.name, name) == 0)
            return i;
    return LOPE_NONE;
}

lp_tuning_values lp_tuning_resolve(const lope_tuning *tuning)
{
    if (tuning)
        return tuning->values;
    lp_tuning_values values;
    for (int32_t i = 0; i < LP_COUNT(entries); i++)
        *value_of(&values, i) = entries[i].parameter.usual;
    return values;
}

void lp_tuning_assign(lope_tuning *tuning, const lp_tuning_values *values)
{
    tuning->values = *values;
}

bool lp_tuning_equal(const lp_tuning_values *a, const lp_tuning_values *b)
{
    lp_tuning_values first = *a, second = *b;
    for (int32_t i = 0; i < LP_COUNT(entries); i++)
        if (*value_of(&first, i) != *value_of(&second, i))
            return false;
    return true;
}

lope_status lope_tuning_create(const lope_allocator *allocator, lope_tuning **tuning,
                               lope_error *error)
{
    *tuning = lp_owner_create(allocator, sizeof **tuning);
    if (!*tuning)
        return LP_NO_MEMORY(error);
    (*tuning)->values = lp_tuning_resolve(NULL);
    return LOPE_OK;
}

void lope_tuning_destroy(lope_tuning *tuning)
{
    lp_owner_destroy(tuning);
}

float lope_tuning_get(const lope_tuning *tuning, int32_t index)
{
    if (!tuning)
        return 0;
    lp_tuning_values values = tuning->values;
    return lope_tuning_parameter(index) ? *value_of(&values, index) : 0;
}

lope_status lope_tuning_set(lope_tuning *tuning, int32_t index, float value)
{
    if (!tuning)
        return LOPE_ERROR_ARGUMENT;
    const lope_parameter *const parameter = lope_tuning_parameter(index);
    /* The allowance is for degrees that were converted with different rounding. */
    if (!parameter || !(value >= parameter->low - 1e-6f && value <= parameter->high + 1e-6f))
        return LOPE_ERROR_ARGUMENT;
    *value_of(&tuning->values, index) = clampf(value, parameter->low, parameter->high);
    return LOPE_OK;
}
