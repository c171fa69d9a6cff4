/* The five components. A command's parameters are the component's properties. */
#include "io/files.h"
#include "script/commands/drivers.h"

static const lp_command *command_for(lope_component_kind kind)
{
    return &lp_component_commands[kind];
}

/* Between the library's radians and right-hand rule, and people's degrees, which are clockwise
 * seen from the axis's tip. */
static lope_component_def converted(lope_component_def def, double angle_factor)
{
    const bool swings = def.kind == LOPE_COMPONENT_OSCILLATE && def.mode == LOPE_OSCILLATE_ROTATION;
    if (swings || def.kind == LOPE_COMPONENT_ROTATE || def.kind == LOPE_COMPONENT_SPIN)
        def.axis = v3_scale(def.axis, -1);
    def.tilt_axis = v3_scale(def.tilt_axis, -1);
    def.speed *= angle_factor;
    def.acceleration *= angle_factor;
    def.tilt_angle *= angle_factor;
    def.amplitude *= swings ? angle_factor : 1;
    return def;
}

static void set_property(lope_component_def *def, const lp_parameter *property, lp_value value)
{
    void *const field = (char *)def + property->field;
    if (property->type == VALUE_NUMBER)
        *(double *)field = value.number;
    else if (property->type == VALUE_AXIS)
        *(vec3 *)field = value.axis;
    else if (property->type == VALUE_FLAG)
        *(bool *)field = value.index;
    else
        def->mode = (lope_oscillation)value.index;
}

static json_t *property_json(lp_call *call, const lope_component_def *def,
                             const lp_parameter *property)
{
    const void *const field = (const char *)def + property->field;
    if (property->type == VALUE_NUMBER)
        return lp_json_float((float)*(const double *)field);
    if (property->type == VALUE_AXIS)
        return json_string(lp_axis_text(call, *(const vec3 *)field));
    return property->type == VALUE_FLAG ? json_boolean(*(const bool *)field)
                                        : json_string(lp_oscillation_names[def->mode]);
}

json_t *lp_describe_component(lp_call *call, const lope_component_def *def)
{
    const lope_component_def typed = converted(*def, 1 / RADIANS_PER_DEGREE);
    const lp_command *const command = command_for(def->kind);
    json_t *const json = json_pack("{ss}", "kind", lp_component_names[def->kind]);
    for (int32_t i = 1; i < lp_parameter_count(command); i++) {
        const lp_parameter *const property = &command->parameters[i];
        call->arena.failed |=
            json_object_set_new(json, property->name, property_json(call, &typed, property)) != 0;
    }
    return json;
}

static lope_status add(lp_call *call)
{
    lope_component_def def;
    lope_component_def_init(&def, sizeof def, (lope_component_kind)call->command->variant);
    def = converted(def, 1 / RADIANS_PER_DEGREE);
    for (int32_t i = 1; i < lp_parameter_count(call->command); i++)
        set_property(&def, &call->command->parameters[i], call->values[i]);
    def = converted(def, RADIANS_PER_DEGREE);
    lope_driver_id driver;
    LP_TRY(lope_scene_add_component(call->scene, lp_node_of(call, 0), &def, &driver, call->error));
    return lp_keep_driver(call, driver);
}

static bool is_component(const lp_scene_driver *driver)
{
    return driver->enabled && driver->kind == LOPE_DRIVER_COMPONENT;
}

/* A node's second Rotate is "rotate2". */
static lope_status list_components(lp_call *call, lp_words *words)
{
    int32_t counts[LOPE_COMPONENT_OSCILLATE + 1] = {0};
    LP_EACH_ON_NODE(driver, call->scene, call->values[0].index)
    {
        if (!is_component(driver))
            continue;
        const lope_component_kind kind = driver->component.def.kind;
        const char *const name = lp_component_names[kind];
        lp_words_add(call, words,
                     counts[kind]++ ? lp_format(call, "%s%d", name, counts[kind]) : name);
    }
    return LOPE_OK;
}

static const lp_scene_driver *chosen_component(const lp_call *call)
{
    const lp_scene_driver *driver =
        driver_at(call->scene, call->scene->on_node[call->values[0].index].first);
    for (int32_t left = call->values[1].index; !is_component(driver) || left-- > 0;)
        driver = &call->scene->drivers[driver->next[LIST_NODE]];
    return driver;
}

static lope_status list_properties(lp_call *call, lp_words *words)
{
    const lp_command *const command = command_for(chosen_component(call)->component.def.kind);
    for (int32_t i = 1; i < lp_parameter_count(command); i++) {
        lp_words_add(call, words, command->parameters[i].name);
        if (command->parameters[i].alias)
            lp_words_add(call, words, command->parameters[i].alias);
    }
    return LOPE_OK;
}

static lope_status set(lp_call *call)
{
    const lp_scene_driver *const driver = chosen_component(call);
    const lp_command *const command = command_for(driver->component.def.kind);
    const lp_parameter *const property =
        &command->parameters[lp_parameter_find(command, call->values[2].text)];
    lp_value value;
    LP_TRY(lp_value_read(call, property, call->values[3].text, &value));
    lope_component_def def = converted(driver->component.def, 1 / RADIANS_PER_DEGREE);
    set_property(&def, property, value);
    const lp_change change = {.kind = CHANGE_COMPONENT,
                              .driver = driver_id(call->scene, driver),
                              .component = converted(def, RADIANS_PER_DEGREE)};
    LP_TRY(lp_history_do(call->console, change, call->error));
    return lp_give(call, lp_report_driver(call, driver));
}

static lope_status remove_one(lp_call *call)
{
    return lp_drop_driver(call, chosen_component(call));
}

#define FIELD(member) .field = offsetof(lope_component_def, member)
#define AXIS(usual) OF_TYPE(AXIS, "axis", usual, FIELD(axis))
#define HERTZ(label, usual, ...) NUMBER(label, usual, "Hz", 0, 1e4, __VA_ARGS__)
#define SIGNED(label, usual, unit, ...) NUMBER(label, usual, unit, -1e6, 1e6, __VA_ARGS__)

/* The first five are in the order of lope_component_kind. */
const lp_command lp_component_commands[] = {
    {"anim.rotate",
     "Turns a node steadily",
     "Vehicle/Wheel_FL right 360",
     add,
     {NODE("path"), AXIS("forward"), SIGNED("speed", "90", "degrees a second", FIELD(speed))},
     .alias = "add_rotate",
     .variant = LOPE_COMPONENT_ROTATE},
    {"anim.hover",
     "Floats a node up and down",
     "Aircraft/Body 0.5 1",
     add,
     {NODE("path"), SIGNED("amplitude", "0.5", "units", FIELD(amplitude)),
      HERTZ("frequency", "1", FIELD(frequency)), AXIS("up")},
     .alias = "add_hover",
     .variant = LOPE_COMPONENT_HOVER},
    {"anim.bob",
     "Floats and rocks a node, like a boat",
     "Boat/Hull 0.3 0.5 tilt_angle=10",
     add,
     {NODE("path"), SIGNED("amplitude", "0.3", "units", FIELD(amplitude), .alias = "bob_amplitude"),
      HERTZ("frequency", "0.5", FIELD(frequency), .alias = "bob_frequency"),
      SIGNED("tilt_angle", "5", "degrees", FIELD(tilt_angle)),
      HERTZ("tilt_frequency", "0.3", FIELD(tilt_frequency)),
      OF_TYPE(AXIS, "tilt_axis", "right", FIELD(tilt_axis)), AXIS("up")},
     .alias = "add_bob",
     .variant = LOPE_COMPONENT_BOB},
    {"anim.spin",
     "Spins a node up to speed, and down again when it is not active",
     "Propeller forward 1440 720",
     add,
     {NODE("path"), AXIS("up"),
      SIGNED("target_speed", "360", "degrees a second", FIELD(speed), .alias = "speed"),
      NUMBER("acceleration", "90", "degrees a second squared", 1e-3, 1e9, FIELD(acceleration)),
      OF_TYPE(FLAG, "active", "true", FIELD(active))},
     .alias = "add_spin",
     .variant = LOPE_COMPONENT_SPIN},
    {"anim.oscillate",
     "Swings a node's position, rotation or scale to and fro",
     "ChildObject rotation up 45 0.5",
     add,
     {NODE("path"), OF_TYPE(WORD, "mode", "position", .words = lp_oscillation_names), AXIS("right"),
      SIGNED("magnitude", "1", "units, degrees, or a share of its size", FIELD(amplitude),
             .alias = "amplitude"),
      HERTZ("frequency", "1", FIELD(frequency))},
     .alias = "add_oscillate",
     .variant = LOPE_COMPONENT_OSCILLATE},
    {"anim.set", "Changes one property of a component, without a jump",
     "Propeller spin active false", set,
     .parameters = {NODE("path"), OF_TYPE(WORD, "component", NULL, .list = list_components),
                    OF_TYPE(WORD, "property", NULL, .list = list_properties),
                    OF_TYPE(TEXT, "value", NULL, )}},
    {"anim.remove", "Removes one of a node's components", "Propeller spin", remove_one,
     .parameters = {NODE("path"), OF_TYPE(WORD, "component", NULL, .list = list_components)}},
    {0},
};
