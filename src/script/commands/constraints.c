/* IK constraints. */
#include "io/files.h"
#include "script/commands/drivers.h"

static json_t *path_json(lp_call *call, lope_node_id node)
{
    return node.bits ? lp_name_json(lp_node_path(call, lope_scene_joint(call->scene, node))) : NULL;
}

json_t *lp_describe_constraint(lp_call *call, const lope_constraint_def *def)
{
    if (def->kind == LOPE_CONSTRAINT_TWO_BONE)
        return json_pack("{sssoso*soso}", "kind", "reach", "target", path_json(call, def->target),
                         "pole", path_json(call, def->pole), "weight", lp_json_float(def->weight),
                         "rotation_weight", lp_json_float(def->rotation_weight));
    return json_pack("{sssossss*soso}", "kind", "aim", "target", path_json(call, def->target),
                     "axis", lp_axis_text(call, v3_unit(def->forward)), "up",
                     v3_is_zero(def->up) ? NULL : lp_axis_text(call, v3_unit(def->up)), "weight",
                     lp_json_float(def->weight), "max_angle",
                     lp_json_float(minf(def->max_angle, LP_PI) / LP_DEGREE));
}

static lope_status add(lp_call *call, lope_constraint_def *def)
{
    lope_driver_id driver;
    def->target = lp_node_of(call, 1);
    LP_TRY(lope_scene_add_constraint(call->scene, lp_node_of(call, 0), def, &driver, call->error));
    return lp_keep_driver(call, driver);
}

static lope_status reach(lp_call *call)
{
    lope_constraint_def def;
    lope_constraint_def_init(&def, sizeof def);
    def.pole = lp_node_of(call, 2);
    def.weight = (float)call->values[3].number;
    def.rotation_weight = (float)call->values[4].number;
    def.middle = lp_node_of(call, 5);
    def.upper = lp_node_of(call, 6);
    return add(call, &def);
}

static lope_status aim(lp_call *call)
{
    lope_constraint_def def;
    lope_constraint_def_init(&def, sizeof def);
    def.kind = LOPE_CONSTRAINT_AIM;
    def.forward = call->values[2].axis;
    def.up = call->values[3].axis;
    def.weight = (float)call->values[4].number;
    def.max_angle = (float)call->values[5].number * LP_DEGREE;
    return add(call, &def);
}

#define SHARE(label, usual) NUMBER(label, usual, NULL, 0, 1, )

const lp_command lp_constraint_commands[] = {
    {"ik.reach", "Bends the two joints above a hand or foot so that it reaches a target",
     "Hand SomeObject", reach,
     .parameters = {NODE("path"), NODE("target"), OF_TYPE(NODE, "pole", "", ), SHARE("weight", "1"),
                    SHARE("rotation_weight", "0"), OF_TYPE(NODE, "middle", "", ),
                    OF_TYPE(NODE, "upper", "", )}},
    {"ik.aim", "Points one of a node's axes at a target, keeping another upright",
     "Head Aircraft/Body forward up", aim,
     .parameters = {NODE("path"), NODE("target"), OF_TYPE(AXIS, "axis", "forward", ),
                    OF_TYPE(AXIS, "up", "", ), SHARE("weight", "1"),
                    NUMBER("max_angle", "180", "degrees", 0, 180, )}},
    {0},
};
