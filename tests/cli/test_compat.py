"""What users of release 0.1.0 typed, scripted and saved must go on working, and mean the same.
The files in tests/compat are never remade."""
import json
import math
import re
import shutil
import struct
from pathlib import Path

from tool import ToolTest

KEPT = Path(__file__).resolve().parents[1] / "compat"


def fields_of(value, path=""):
    """Each leaf of some JSON, as "clips[].events[].time: number". Null is any type's absence."""
    if isinstance(value, dict):
        return set().union(*(fields_of(item, f"{path}.{key}") for key, item in value.items()))
    if isinstance(value, list):
        return set().union(*(fields_of(item, f"{path}[]") for item in value))
    kind = {bool: "bool", str: "string", int: "number", float: "number"}.get(type(value))
    return {f"{path[1:]}: {kind}"} if kind else set()


class CompatTest(ToolTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(KEPT / "0.1.0", self.folder, dirs_exist_ok=True)
        shutil.copy(KEPT / "0.1.0.lope", self.folder / "doll.lope")

    def read(self, name):
        data = (self.folder / name).read_bytes()
        if name.endswith(".glb"):
            data = data[20:20 + struct.unpack_from("<I", data, 12)[0]]
        return json.loads(data)

    def rewrite_glb(self, name, model):
        data, text = (self.folder / name).read_bytes(), json.dumps(model).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + data[20 + struct.unpack_from("<I", data, 12)[0]:]
        (self.folder / name).write_bytes(data[:8] + struct.pack("<I", 12 + len(body)) + body)

    def assert_holds(self, now, then, path=""):
        """All of `then` is in `now`, which may have more members."""
        if isinstance(then, dict):
            for key, item in then.items():
                self.assertIn(key, now, path)
                self.assert_holds(now[key], item, f"{path}.{key}")
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then), path)
            for index, item in enumerate(then):
                self.assert_holds(now[index], item, f"{path}[{index}]")
        elif isinstance(then, float):
            self.assertAlmostEqual(now, then, delta=1e-5 * max(1, abs(then)), msg=path)
        else:
            self.assertEqual(now, then, path)

    def is_built(self, command):
        return re.search(rf"^  {command} ", self.lope("--help").stdout, re.M)

    def console(self, text, *arguments):
        if not self.is_built("console"):
            self.skipTest("built without the console")
        return self.lope("console", *arguments, input=text)


class Commands(CompatTest):
    def test_every_flag_is_still_taken(self):
        for command, flags in self.read("tool.json")["flags"].items():
            if command in ("console", "run", "render", "studio") and not self.is_built(command):
                continue
            listed = re.findall(r"(?<![\w-])--?[a-z][a-z-]*=?", self.lope(command, "--help").stdout)
            self.assertEqual(set(flags.split()) - set(listed), set(), command)

    def test_every_json_field_is_still_given(self):
        for line, fields in self.read("tool.json")["json"].items():
            self.assertEqual(set(fields) - fields_of(self.json(*line.split())), set(), line)

    def test_console_commands_keep_their_arguments(self):
        usages = self.read("tool.json")["console"]
        lines = self.console("".join(f"help {usage.split()[0]}\n" for usage in usages)).stdout
        for usage in usages:
            self.assertRegex(lines, rf"(?m)^{re.escape(usage)}( \[\w+\])*$")

    def test_the_scripts_use_every_command(self):
        typed, lua = ((self.folder / name).read_text() for name in ("commands.txt", "script.lua"))
        names = {usage.split()[0] for usage in self.read("tool.json")["console"]} - {"export.picture"}
        self.assertEqual(names - set(re.findall(r"^\S+", typed, re.M)), set())
        self.assertEqual(names - set(re.findall(r"([\w.]+)\(", lua)), {"lua", "run", "export.unity", "quit"})

    def check_what_the_scripts_wrote(self):
        self.assert_holds(self.json("info", "baked.glb", "--json")["clips"][-1], {"name": "Take", "duration": 1.0})
        self.assertEqual(len(self.read("saved.glb")["extensions"]["LOPE_scene"]["constraints"]), 2)
        self.assert_holds(self.read("mine.json"), {"planted": {"bounce": 0.97, "sway": 1.5}})
        self.assertIsNone(self.read("ann.json")["roles"]["head"])

    def test_a_console_script(self):
        (self.folder / "hello.lua").write_text('print("hello")')
        lines = self.console((self.folder / "commands.txt").read_text()).stdout.splitlines()
        wheel, camera, goal, machine, look, ann, mare = (json.loads(line) for line in lines if line.startswith("{"))
        self.assert_holds(wheel["rotation"], [0.0, -math.sqrt(0.5), 0.0, math.sqrt(0.5)])
        self.assert_holds(camera["scale"], [1.0, 1.5, 1.0])
        self.assert_holds(goal, {"translation": [1.0, 2.0, 3.0], "scale": [2.0, 2.0, 2.0]})
        self.assert_holds(machine["parameters"], {"speed": 0.75, "mood": 2, "armed": True})
        self.assert_holds(look, {"seed": 7, "cloth": [0xb3 / 255, 0x33 / 255, 0x1a / 255]})
        self.assertAlmostEqual(ann["speed"], 1.25, delta=0.01)
        self.assert_holds(mare, {"gait": "canter", "lead": "right"})
        self.assertLessEqual({"42", "hello"}, set(lines))
        self.assertTrue(any((self.folder / "exported").rglob("*.prefab")))
        self.check_what_the_scripts_wrote()

    def test_a_lua_script(self):
        self.console("")
        self.assertEqual(self.lope("run", "script.lua", "--allow-write", ".").stdout, "done\n")
        self.check_what_the_scripts_wrote()


class Files(CompatTest):
    """Each is read into the library's own structs and written anew, and nothing may be missing.
    tests/pack/test_compat.c looks through the pack."""

    def test_a_rig_map(self):
        rig = self.json("rig", "doll.lope", "--rig", "rig.json", "--json")
        def named(**roles):
            return {role: name and {"name": name} for role, name in roles.items()}
        self.assert_holds(rig, {"forward": "-Z", "unit": 0.5, "roles": {
            **named(hips="hips", spine_top="chest", head=None),
            "legs": {"left": named(upper="thigh.R", lower="shin.R", foot="foot.R", toe=None),
                     "right": named(upper="thigh.L", lower="shin.L", foot="foot.L")},
            "arms": {"left": named(upper="upper_arm.R", lower="forearm.R", hand=None),
                     "right": named(upper="upper_arm.L", lower="forearm.L", hand="hand.L")}}})

    def test_a_tuning_and_moves(self):
        for kind in "tuning", "moves":
            self.lope(kind, f"{kind}.json", "-o", "again.json")
            self.assert_holds(self.read("again.json"), self.read(f"{kind}.json"))

    def test_a_machine(self):
        self.lope("machine", "doll.lope", "--add", "machine.json", "-o", "with.glb")
        self.lope("convert", "with.glb", "-o", "with.lope")  # Which keeps no JSON.
        self.lope("machine", "with.lope", "--extract", "Every", "-o", "again.json")
        self.assert_holds(self.read("again.json"), self.read("machine.json"))

    def test_a_scene(self):
        done = self.console("save again.glb\nstep 1\nget Fan\nget Lamp\ncharacter.get Mare\n", "scene.glb")
        self.assertEqual(done.stderr, "")
        then, now = self.read("scene.glb"), self.read("again.glb")
        self.assert_holds(now["extensions"], then["extensions"])
        self.assert_holds(*([node.get("extensions", {}) for node in model["nodes"]] for model in (now, then)))
        fan, lamp, mare = map(json.loads, done.stdout.splitlines()[-3:])
        # 45 degrees about one axis, and 30 about another.
        self.assertAlmostEqual(fan["rotation"][3], math.cos(math.pi / 8) * math.cos(math.pi / 12), places=5)
        self.assertAlmostEqual(lamp["scale"][1], 1.5, places=5)
        self.assertGreater(mare["current_speed"], 0.5)

    def test_a_clips_extras(self):
        details = self.read("stroll.glb")["animations"][-1]["extras"]["lope"]
        self.assert_holds(self.json("info", "stroll.glb", "--json")["clips"][-1]["events"], details["events"])
        self.lope("convert", "stroll.glb", "-o", "stroll.lope")
        self.lope("convert", "stroll.lope", "-o", "again.glb")
        self.assert_holds(self.read("again.glb")["animations"][-1]["extras"]["lope"], details)

    def test_a_sidecar(self):
        """Only engines read it, so what must last is its fields and their meaning."""
        then = self.read("stroll.lope.json")
        self.lope("animate", "doll.lope", "--gait", "walk", "--speed", then["clips"][0]["speed"], "--seconds", 1,
                  "--fps", 10, "--ground", "slope:5", "--turn-rate", 10, "--name", "Stroll", "--sidecar", "-o", "new.glb")
        now = self.read("new.lope.json")
        self.assertEqual(fields_of(then) - fields_of(now), set())
        for gait_made in "events", "velocity", "speed":
            self.assertTrue(then["clips"][0].pop(gait_made))
        self.assert_holds(now, then)
        self.assertAlmostEqual(now["clips"][0]["speed"], 1.37, delta=0.01)
        self.assertEqual({event["name"] for event in now["clips"][0]["events"]}, {"footstep_left", "footstep_right"})


class LaterVersions(CompatTest):
    def test_files_of_our_own_are_refused(self):
        for name, line in (("rig.json", "rig doll.lope --rig rig.json"), ("tuning.json", "tuning tuning.json"),
                           ("moves.json", "moves moves.json"),
                           ("machine.json", "machine doll.lope --add machine.json -o out.glb")):
            self.write({**self.read(name), "version": 999}, name)
            self.assertRegex(self.lope(*line.split(), status=1).stderr, rf"{name}.*(newer|update) lope")

    def test_a_pack_is_refused(self):
        data = (self.folder / "doll.lope").read_bytes()
        (self.folder / "doll.lope").write_bytes(data[:8] + struct.pack("<I", 999) + data[12:])
        self.assertRegex(self.lope("info", "doll.lope", status=1).stderr, r"doll.lope.*999.*(newer|update) lope")

    def test_a_model_still_opens_with_a_warning(self):
        """What lope adds to glTF is optional, so it is no reason to refuse the model."""
        model = self.read("stroll.glb")
        model["animations"][-1]["extras"]["lope"]["version"] = 999
        self.rewrite_glb("stroll.glb", model)
        self.assertIn("[newer-version]", self.lope("info", "stroll.glb").stderr)
        model = self.read("scene.glb")
        model["extensions"]["LOPE_scene"]["version"] = 999
        self.rewrite_glb("scene.glb", model)
        self.assertIn("[newer-version]", self.lope("pose", "scene.glb", "--scene", "--no-vertices").stderr)
