/* Turns the host's input into eased intentions, and those into a posture. */
#include "base/def.h"
#include "motion/rider/rider.h"

LP_NO_TAIL_PADDING(lope_rider_input, reserved);

static const float gallop_speed = 10;
static const float most_added_bob = 0.2f;
static const float target_tension = 0.25f, attack_tension = 0.35f;
/* Radians a second. Trends must be well below any stride's rate. */
static const float intent_stiffness = 9, trend_stiffness = 3;

void lope_rider_input_init(lope_rider_input *input, size_t size)
{
    const lope_rider_input defaults = {.speed = LOPE_BY_SPEED, .weapon_side = LOPE_SIDE_RIGHT};
    def_write(input, size, &defaults, sizeof defaults);
}

static float speed_of(const lope_rider *rider, const lope_rider_input *input)
{
    const float horse = fabsf(lope_horse_current_speed(rider->horse));
    return clampf(
        input->speed == LOPE_BY_SPEED ? horse / (gallop_speed * rider->tempo) : input->speed, 0, 1);
}

typedef struct gaze {
    float yaw, pitch;
} gaze;

static gaze gaze_of(const lope_rider *rider, const lope_rider_input *input)
{
    const float weight = clampf(input->look_weight, 0, 1);
    if (weight == 0)
        return (gaze){0, 0};
    const lope_rig *const rig = rider->saddle.rig;
    const lope_point from = lope_horse_position(rider->horse), to = input->look_at;
    const double far = 1e9;
    const vec3 world =
        v3((float)fmin(fmax(to.x - from.x, -far), far), (float)fmin(fmax(to.y - from.y, -far), far),
           (float)fmin(fmax(to.z - from.z, -far), far));
    const vec3 model =
        v3_scale(v3_unyaw(world, sin_cos(lope_horse_heading(rider->horse))), 1 / rig->unit);
    const vec3 line = v3_sub(matrix_point(&rig->to_character, model),
                             v3_madd(rider->fit.origin, rider->anatomy.eyes, rider->fit.scale));
    /* What is right behind is let go, or the head would whip from one shoulder to the other. */
    const float yaw = arc_tangent(line.x, line.z),
                seen = weight * smoothstep(LP_PI, 2.5f, fabsf(yaw));
    return (gaze){seen * clampf(yaw, -1.9f, 1.9f),
                  seen * clampf(arc_tangent(-line.y, v3_length(v3_flat(line))), -0.7f, 0.7f)};
}

static void intend(lp_eased *spring, float target, lp_easing by)
{
    if (by.dt < 0)
        *spring = (lp_eased){target, 0};
    else
        ease(spring, target, by);
}

void lp_rider_step(lope_rider *rider, const lope_rider_input *input, float dt)
{
    lp_rider_state *const state = &rider->state;
    const float speed = speed_of(rider, input);
    state->tension = minf(speed + (input->has_target ? target_tension : 0) +
                              (input->attacking ? attack_tension : 0),
                          1);
    lp_horse_set_intensity(rider->horse, 1 + most_added_bob * speed);

    const lp_easing quickly = easing_for(intent_stiffness / rider->tempo, dt);
    const gaze look = gaze_of(rider, input);
    const float armed = input->weapon_side == LOPE_SIDE_LEFT ? 1.0f : -1.0f;
    intend(&state->contact, state->tension, quickly);
    intend(&state->attack, input->attacking ? armed : 0, quickly);
    intend(&state->sitting, input->sitting || input->attacking ? 1.0f : 0, quickly);
    intend(&state->look_yaw, look.yaw, quickly);
    intend(&state->look_pitch, look.pitch, quickly);

    /* The reins let an action's toss of the head go by, and so are the same length after it. */
    const float slip = lope_horse_action(rider->horse) == LOPE_NONE ? 1 : 0.25f;
    lp_ride ride = {.mount = lp_horse_mount(rider->horse),
                    .trend = easing_for(trend_stiffness / rider->tempo, dt),
                    .slip = easing_for(slip * trend_stiffness / rider->tempo, dt)};
    lp_rider_balance(rider, &ride);
    lp_rider_place_legs(rider, &ride);
    lp_rider_take_reins(rider, &ride);
}

static bool is_sound(const lope_rider_input *input)
{
    return isfinite(input->look_at.x) && isfinite(input->look_at.y) && isfinite(input->look_at.z) &&
           isfinite(input->look_weight) && isfinite(input->speed) &&
           (input->weapon_side == LOPE_SIDE_LEFT || input->weapon_side == LOPE_SIDE_RIGHT);
}

lope_status lope_rider_update(lope_rider *rider, const lope_rider_input *input, float dt)
{
    if (!rider)
        return LOPE_ERROR_ARGUMENT;
    lope_rider_input full;
    lope_rider_input_init(&full, sizeof full);
    if ((input && !def_read(&full, sizeof full, input)) || !is_sound(&full) || !isfinite(dt) ||
        dt < 0)
        return LOPE_ERROR_ARGUMENT;
    /* Every spring has long settled by then. */
    lp_rider_step(rider, &full, minf(dt, 60));
    return LOPE_OK;
}
