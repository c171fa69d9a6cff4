"""Writes the table of calls that misuse.c runs, from the public headers: for every function one
sound call, and then that call with each argument, and each field of its def, spoilt in turn.

    misuse.py INCLUDE_FOLDER OUT.c

A new function is covered with no change here, unless it takes a new type or needs an exception.
"""
import sys
from pathlib import Path

from headers import Api

# Sound arguments by "function.parameter", then by "type name", then by type. Other objects, defs
# and inputs are the members of the kit (misuse.h) that have their type's name.
SOUND = {
    "lope_error *": "&k->error", "lope_allocator *": "NULL", "void * user": "NULL",
    "int32_t": "0", "uint32_t": "0", "float": "0.5f", "double": "0.5", "bool": "true",
    "size_t": "sizeof k->room", "char *": '"name"', "char * path": '"misuse.glb"',
    "void *": "k->room", "char * text": "(char *)k->room", "float *": "(float *)k->room",
    "int32_t *": "(int32_t *)k->room", "lope_matrix *": "k->model",
    "lope_matrix * palette": "(lope_matrix *)k->room", "lope_driver_id *": "&k->new_driver",
    "lope_print_fn *": "ignore_line", "lope_pose * scratch": "k->second_pose",
    "lope_side": "LOPE_SIDE_LEFT", "lope_vec3": "(lope_vec3){0, 0, 1}",
    "lope_point": "(lope_point){0, 0, 0}", "lope_role": "(lope_role){0}",
    "lope_node_id": "k->node", "lope_driver_id": "k->component",
    "int32_t count": "MOST_JOINTS", "int32_t model_count": "MOST_JOINTS",
    "int32_t palette_count": "MOST_JOINTS", "int32_t capacity": "1",
    "int32_t gait": "LOPE_GAIT_TROT", "int32_t action": "LOPE_ACTION_BUCK",
    "lope_pose_blend.count": "1", "lope_crowd_run.count": "1",
    "lope_retargeter_create_clip.fps": "30", "lope_horse_pose.pose": "k->horse_pose",
    "lope_rider_pose.horse_pose": "k->horse_pose",
    "lope_tuning_set.value": "lope_tuning_parameter(0)->usual",
    "lope_pack_load.bytes": "k->pack_bytes.data", "lope_pack_load.size": "k->pack_bytes.size",
    "lope_asset_load_memory.bytes": "k->pack_bytes.data",
    "lope_asset_load_memory.size": "k->pack_bytes.size",
    "lope_asset_load_file.path": '"builtin:human"', "lope_console_open.path": '"builtin:human"',
    "lope_asset_load_machine.path": '"machine.json"', "lope_asset_save_unity.folder": '"unity"',
    "lope_tuning_load_file.path": '"empty.json"', "lope_moves_load_file.path": '"empty.json"',
    "void * text": "EMPTY_JSON", "lope_tuning_load_memory.size": "strlen(EMPTY_JSON)",
    "lope_moves_load_memory.size": "strlen(EMPTY_JSON)", "char * line": '"time"',
    "lope_console_run_lua.text": '"x = 1"', "lope_console_run_lua.size": "5",
    "lope_asset_add_machine.node": "LOPE_NONE", "lope_asset_load_machine.node": "LOPE_NONE",
    "lope_scene_add_character.node": "k->whole", "lope_asset_add_character.node": "k->whole",
    "lope_scene_add_character.scene": "k->empty_scene",
    "lope_asset_add_character.scene": "k->empty_scene",
    "lope_scene_steer.scene": "k->walking_scene", "lope_scene_steer.driver": "k->walker",
    "lope_scene_jump.scene": "k->walking_scene", "lope_scene_jump.driver": "k->walker",
    "lope_scene_set_rider_input.scene": "k->riding_scene",
    "lope_scene_set_rider_input.driver": "k->riding",
    "lope_graph_finish.graph": "k->open_graph",
    **{f"lope_graph_add_{kind}.graph": "k->open_graph"
       for kind in ("parameter", "layer", "state", "motion", "transition")},
    **{f"lope_{kind}_restore.state": f"(lope_{kind}_save(k->{kind}, k->room, sizeof k->room), "
                                     "k->room)"
       for kind in ("biped", "horse", "rider", "planter", "spring", "machine")},
}

# What may be NULL, by name or by "function.parameter".
OPTIONAL = {
    "error", "allocator", "user", "miss", "prop", "driver", "horse_pose", "fired",
    "lope_clip_compress.def", "lope_pack_load.def", "lope_asset_load_file.def",
    "lope_asset_load_memory.def", "lope_asset_create_rig.def", "lope_asset_save_pack.def",
    "lope_asset_bake_scene.def", "lope_asset_add_character.def", "lope_rider_update.input",
    "lope_asset_add_clip.name", "lope_console_run_lua.name",
}

# A lookup may give one of these as NULL, so every function takes that. Others come from a create.
LOOKED_UP = {"lope_asset", "lope_biped", "lope_clip", "lope_graph", "lope_horse", "lope_machine",
             "lope_moves", "lope_rider", "lope_rig", "lope_tuning"}
# Likewise never NULL.
REQUIRED = {"lope_pose_set.local", "lope_holder_socket.matrix", "lope_retargeter_motion.motion",
            "lope_scene_path.text"}

# Spoilt values that are rightly accepted.
ACCEPTED = {
    # Longer arrays.
    "count=INT32_MAX", "model_count=INT32_MAX", "palette_count=INT32_MAX",
    # These only write to the def.
    "lope_scene_get_component.def", "lope_hold_def_preset.def",
    # There is always a name, and a kernel.
    "status=(lope_status)99", "isa=(lope_isa)99",
    "lope_pack_def.isa", "lope_skeleton_def.isa", "lope_mesh_def.isa",
    # Unused by the kit's calls: its file is no BVH, it has no morphs, and its motion is a clip.
    "lope_load_def.bvh_unit", "lope_load_def.bvh_up", "lope_deform_def.morph_count",
    *(f"lope_graph_motion_def.{field}" for field in (
        "x_parameter", "y_parameter", "speed.scale", "strafe.scale", "turn_rate.scale",
        "strength.scale", "distance.scale")),
}

# Lengths that would be lies.
NOT_SPOILT = {"lope_pose_blend.count=INT32_MAX", "lope_clip_events.capacity=INT32_MAX"}

FIELD_FAULTS = {"float": "", "double": "", "lope_vec3": ".x", "lope_quat": ".x", "lope_point": ".x",
                "lope_amount": ".scale"}


class Arguments(Api):
    def sound(self, function, type_name, name):
        base = type_name.rstrip(" *")
        if function.endswith("_init") and name == "size":
            return f"sizeof({function[:-len('_init')]})"
        for key in (f"{function}.{name}", f"{type_name} {name}", type_name):
            if key in SOUND:
                return SOUND[key]
        if type_name.endswith("**"):
            return f"({base} **)&k->made"
        if base in self.enums:
            return f"({base})0"
        return ("k->" if base in self.objects else "&k->") + base[len("lope_"):]

    def spoilt(self, function, type_name, name):
        """Bad values for one parameter."""
        if type_name.endswith("**"):
            return []
        if type_name.endswith("*"):
            foreign = {"lope_pose *": ["k->foreign_pose"], "lope_clip *": ["k->foreign_clip"]}
            required = (type_name[:-2] in self.objects - LOOKED_UP
                        and not function.endswith("_destroy") or f"{function}.{name}" in REQUIRED)
            return (([] if required else ["NULL"])
                    + (foreign.get(type_name, []) if self.pairs(function) else []))
        if type_name in self.enums:
            return [f"({type_name})99"]
        return {"int32_t": ["-2", "INT32_MAX"], "float": ["NAN"], "double": ["NAN"],
                "lope_vec3": ["(lope_vec3){NAN, 0, 0}"], "lope_point": ["(lope_point){NAN, 0, 0}"],
                "lope_role": ["(lope_role){(lope_part)99, (lope_side)99, -2}"],
                "lope_node_id": ["(lope_node_id){12345}"],
                "lope_driver_id": ["(lope_driver_id){12345}"]}.get(type_name, [])

    def pairs(self, function):
        """Whether it takes two objects, which must then be of one skeleton."""
        parameters = next(each for _, name, each in self.functions if name == function)
        return sum(type_name[:-2] in self.objects for type_name, _ in parameters) > 1

    def spoilt_fields(self, base):
        """Statements that each spoil one field of the kit's def."""
        for type_name, field in self.fields.get(base, []):
            if type_name in FIELD_FAULTS:
                yield f"{field}{FIELD_FAULTS[type_name]}", "NAN"
            elif type_name in self.enums:
                yield field, f"({type_name})99"
            elif type_name == "int32_t" and field != "reserved":
                yield field, "-2"
            elif field == "size":
                yield field, "0"


def cases(api, result, function, parameters):
    """(label, statement before, arguments, expectation)"""
    sound = [api.sound(function, *parameter) for parameter in parameters]
    judged = result == "lope_status"
    yield function, "", sound, "SUCCEEDS" if judged else "SURVIVES"
    for index, (type_name, name) in enumerate(parameters):
        for value in api.spoilt(function, type_name, name):
            label = f"{function}.{name}={value}"
            optional = value == "NULL" and {name, f"{function}.{name}"} & OPTIONAL
            accepted = optional or {label, f"{name}={value}"} & ACCEPTED
            refuses = (judged or result.endswith("*")) and not accepted
            if label not in NOT_SPOILT:
                yield (label, "", sound[:index] + [value] + sound[index + 1:],
                       "FAILS" if refuses else "SUCCEEDS" if judged and optional else "SURVIVES")
        base = type_name.rstrip(" *")
        for field, value in api.spoilt_fields(base) if judged and type_name.endswith(" *") else []:
            if base.endswith(("_def", "_input")):
                accepted = {f"{base}.{field}", f"{function}.{name}"} & ACCEPTED
                yield (f"{function}: {base}.{field}={value}",
                       f"{sound[index][1:]}.{field} = {value};", sound,
                       "SURVIVES" if accepted else "FAILS")


def main(folder, out):
    api = Arguments(folder)
    code, table = ['#include "api/misuse.h"'], []
    for result, function, parameters in api.functions:
        for label, before, arguments, expectation in cases(api, result, function, parameters):
            call = f"{function}({', '.join(arguments)})"
            worked = (f"{call} == LOPE_OK" if result == "lope_status" else
                      f"{call} != NULL" if result.endswith("*") else f"{call}, true")
            if "&k->made" in call and expectation == "FAILS":  # It must also write NULL there.
                before, worked = f"{before} k->made = k;", f"{worked} || k->made"
            code.append(f"static bool call_{len(table)}(kit *k) "
                        f"{{ (void)k; {before} return {worked}; }}")
            table.append(f'{{"{label}", call_{len(table)}, {expectation}}},')
    code += ["const misuse misuses[] = {", *table, "{0}};", ""]
    Path(out).write_text("\n".join(code))


if __name__ == "__main__":
    main(*sys.argv[1:])
