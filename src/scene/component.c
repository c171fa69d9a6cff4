/* The five motion components. Each is a closed form of the time since it was last changed. */
#include "base/def.h"
#include "scene/scene.h"

LP_NO_TAIL_PADDING(lope_component_def, reserved);

/* No rate or size may pass this, which keeps every pose finite. */
static const double largest = 1e9;

void lope_component_def_init(lope_component_def *def, size_t size, lope_component_kind kind)
{
    lope_component_def defaults = {.speed = LP_TURN / 4,
                                   .acceleration = LP_TURN / 4,
                                   .frequency = 1,
                                   .tilt_frequency = 0.3,
                                   .amplitude = 0.5,
                                   .tilt_angle = 5 * LP_TURN / 360,
                                   .axis = {0, 1, 0},
                                   .tilt_axis = {-1, 0, 0},
                                   .kind = kind,
                                   .active = true};
    if (kind == LOPE_COMPONENT_ROTATE) {
        defaults.axis = v3(0, 0, 1);
    } else if (kind == LOPE_COMPONENT_BOB) {
        defaults.amplitude = 0.3;
        defaults.frequency = 0.5;
    } else if (kind == LOPE_COMPONENT_SPIN) {
        defaults.axis = v3(0, -1, 0);
        defaults.speed = LP_TURN;
    } else if (kind == LOPE_COMPONENT_OSCILLATE) {
        defaults.axis = v3(1, 0, 0);
        defaults.amplitude = 1;
    }
    def_write(def, size, &defaults, sizeof defaults);
}

static lope_status check_number(const char *name, double value, double least, lope_error *error)
{
    return value >= least && value <= largest
               ? LOPE_OK
               : LP_BAD_ARGUMENT(error, "%s: %g is not from %g to %g", name, value, least, largest);
}

static lope_status make_unit(const char *name, vec3 *axis, lope_error *error)
{
    /* One that is unit already keeps its bits, so that saving again changes nothing. */
    if (fabsf(v3_length(*axis) - 1) > 1e-6f)
        *axis = v3_unit(*axis);
    return v3_finite(*axis) && !v3_is_zero(*axis)
               ? LOPE_OK
               : LP_BAD_ARGUMENT(error, "%s: it must be finite, and not zero", name);
}

static lope_status read_def(const lope_component_def *def, lope_component_def *full,
                            lope_error *error)
{
    lope_component_def_init(full, sizeof *full, LOPE_COMPONENT_ROTATE);
    if (!def_read(full, sizeof *full, def))
        return LP_UNINITIALISED(error, lope_component_def);
    if ((uint32_t)full->kind > LOPE_COMPONENT_OSCILLATE ||
        (uint32_t)full->mode > LOPE_OSCILLATE_SCALE)
        return LP_BAD_ARGUMENT(error, "there is no such kind of component, or no such mode");
    LP_TRY(check_number("speed", full->speed, -largest, error));
    LP_TRY(check_number("acceleration", full->acceleration, 1 / largest, error));
    LP_TRY(check_number("frequency", full->frequency, 0, error));
    LP_TRY(check_number("tilt_frequency", full->tilt_frequency, 0, error));
    LP_TRY(check_number("amplitude", full->amplitude, -largest, error));
    LP_TRY(check_number("tilt_angle", full->tilt_angle, -largest, error));
    LP_TRY(make_unit("axis", &full->axis, error));
    return make_unit("tilt_axis", &full->tilt_axis, error);
}

static double within_a_turn(double turns)
{
    return turns - rint(turns);
}

static void wind_spin(lp_component_state *state, double seconds)
{
    const lope_component_def *const def = &state->def;
    const double wanted = def->active ? def->speed : 0, gap = wanted - state->speed;
    const double ramp = fmin(seconds, fabs(gap) / def->acceleration);
    const double reached =
        ramp < seconds ? wanted : state->speed + copysign(def->acceleration, gap) * ramp;
    state->turns += ((state->speed + reached) / 2 * ramp + wanted * (seconds - ramp)) / LP_TURN;
    state->speed = reached;
}

static lp_component_state wound_to(lp_component_state state, double time)
{
    const double seconds = time - state.since;
    if (state.def.kind == LOPE_COMPONENT_SPIN)
        wind_spin(&state, seconds);
    else if (state.def.kind == LOPE_COMPONENT_ROTATE)
        state.turns += state.def.speed / LP_TURN * seconds;
    else
        state.turns += state.def.frequency * seconds;
    state.turns = within_a_turn(state.turns);
    state.tilt_turns = within_a_turn(state.tilt_turns + state.def.tilt_frequency * seconds);
    state.since = time;
    return state;
}

static double wave(double peak, double turns)
{
    return peak * sine((float)(turns * LP_TURN));
}

static void turn(lope_transform *local, vec3 axis, double angle)
{
    local->rotation = quat_unit(quat_mul(local->rotation, quat_about(axis, wrap_turns(angle))));
}

static void oscillate(lope_transform *local, lope_oscillation mode, vec3 axis, double amount)
{
    if (mode == LOPE_OSCILLATE_POSITION) {
        local->translation = v3_madd(local->translation, axis, (float)amount);
    } else if (mode == LOPE_OSCILLATE_ROTATION) {
        turn(local, axis, amount);
    } else {
        const vec3 along = v3(fabsf(axis.x), fabsf(axis.y), fabsf(axis.z));
        const vec3 scale = v3_mul(local->scale, v3_madd(v3(1, 1, 1), along, (float)amount));
        local->scale = v3_finite(scale) ? scale : local->scale;
    }
}

void lp_component_apply(lope_scene *scene, lp_scene_driver *driver)
{
    const lp_component_state now = wound_to(driver->component, scene->time);
    const lope_component_def *const def = &now.def;
    lope_transform local = block_get_transform(scene->pose->blocks, driver->node);
    if (def->kind == LOPE_COMPONENT_ROTATE || def->kind == LOPE_COMPONENT_SPIN)
        turn(&local, def->axis, now.turns * LP_TURN);
    else
        oscillate(&local,
                  def->kind == LOPE_COMPONENT_OSCILLATE ? def->mode : LOPE_OSCILLATE_POSITION,
                  def->axis, wave(def->amplitude, now.turns));
    if (def->kind == LOPE_COMPONENT_BOB)
        turn(&local, def->tilt_axis, wave(def->tilt_angle, now.tilt_turns));
    block_set_transform(scene->pose->blocks, driver->node, &local);
}

lope_status lope_scene_add_component(lope_scene *scene, lope_node_id node,
                                     const lope_component_def *def, lope_driver_id *driver,
                                     lope_error *error)
{
    lp_scene_driver added = {.kind = LOPE_DRIVER_COMPONENT, .component = {.since = scene->time}};
    LP_TRY(lp_scene_need_node(scene, node, "node", false, &added.node, error));
    LP_TRY(read_def(def, &added.component.def, error));
    return lp_driver_add(scene, added, driver, error);
}

lope_status lope_scene_get_component(const lope_scene *scene, lope_driver_id driver,
                                     lope_component_def *def)
{
    const lp_scene_driver *const found = lp_driver_find(scene, driver, LOPE_DRIVER_COMPONENT);
    if (!found || !def || def->size < sizeof def->size || def->size > sizeof *def)
        return LOPE_ERROR_ARGUMENT;
    def_write(def, def->size, &found->component.def, sizeof *def);
    return LOPE_OK;
}

lope_status lope_scene_set_component(lope_scene *scene, lope_driver_id driver,
                                     const lope_component_def *def, lope_error *error)
{
    lp_scene_driver *const found = lp_driver_find(scene, driver, LOPE_DRIVER_COMPONENT);
    lope_component_def full;
    LP_TRY(read_def(def, &full, error));
    if (!found || found->component.def.kind != full.kind)
        return LP_BAD_ARGUMENT(error, "the driver is not a component of that kind");
    found->component = wound_to(found->component, scene->time);
    found->component.def = full;
    return LOPE_OK;
}
