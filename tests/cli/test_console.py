"""lope console: typed commands, saving, baking, characters, and the prompt."""
import json
import os
import pty
import re
import select
import subprocess
from pathlib import Path

import numpy as np
from tool import LOPE, ToolTest, pendulum

DOCS = Path(__file__).resolve().parents[2] / "docs"
ROBOT = {"version": 1, "parameters": [{"name": "greet", "type": "trigger"}, {"name": "pace", "default": 1}],
         "layers": [{"name": "Base", "states": [
             {"name": "Idle", "motion": "Nod", "speed": "pace",
              "transitions": [{"to": "Greet", "when": ["greet"], "duration": 0.2}]},
             {"name": "Greet", "motion": "Wave"}]}]}
BUSY_YARD = ("machine.load Armature robot.json", "machine.set Armature pace 0.5",
             "anim.rotate Wheel_FL right 360", "anim.hover Body", "anim.bob Hull", "anim.rotate Hull 1,2,3 20",
             "anim.spin Propeller forward 720 720", "anim.oscillate SomeObject scale up 0.5",
             "anim.play UpperArm Wave ping_pong 2", "node.move SomeObject 0.6 1.2 2.4",
             "ik.reach Hand SomeObject Vehicle 0.8 1", "ik.aim Head Body forward up 1 100")


class ConsoleTest(ToolTest):
    def type(self, *lines, file="builtin:yard", status=0):
        return self.lope("console", file, input="\n".join(lines), status=status)

    def answers(self, *lines, **options):
        return [json.loads(line) for line in self.type(*lines, **options).stdout.splitlines() if line[0] == "{"]

    def world(self, file, *options):
        return np.array(self.json("pose", file, "--no-vertices", *options)["world"])

    def saved(self, name):
        return json.loads((self.folder / name).read_text())


class CommandTest(ConsoleTest):
    def test_every_axis_word_turns_as_in_unity(self):
        axes = {"right": (1, 0, 0), "left": (-1, 0, 0), "up": (0, 1, 0), "down": (0, -1, 0), "forward": (0, 0, -1),
                "back": (0, 0, 1), "X": (1, 0, 0), "y": (0, 1, 0), "z": (0, 0, -1), "0,3,4": (0, .6, .8)}
        lines = [line for word in axes
                 for line in (f"ANIM.Rotate 'Main Camera' {word} 60 -- hi", "step 1", "get #0", "anim.stop #0")]
        for axis, got in zip(axes.values(), self.answers(*lines), strict=True):
            np.testing.assert_allclose(got["rotation"], [*np.multiply(axis, -.5), .75 ** .5], atol=1e-6)

    def test_mistakes_suggest_and_change_nothing(self):
        mistakes = {"anim.rotat Hull": "'anim.rotate'", "anim.bob Boat/Hul": '"Boat/Hull"',
                    "anim.rotate Hull rigth": "'right'", "anim.rotate Hull sideways": "up, down",
                    "anim.rotate Hull up 9O": "mean 90?", "anim.hover Hull 0,5": "mean 0.5?",
                    "anim.hover Hull nan": "not a number", "anim.hover Hull 1e999": "not a number",
                    "anim.hover Hull 1 -1": "nearest is 0", "anim.hover Wheel": '"SomeVehicle/Wheel"',
                    "anim.hover": "<path> is missing", 'get "Main': "never closed", "get Main Camera": "quotes",
                    "anim.hover /": "whole scene", "anim.play Armature Wav": "'Wave'", "step -1": "nearest is 0",
                    "anim.rotate Hull 0,0,0": "0,0,0", "ik.reach Vehicle Hull": "two-bone",
                    "anim.set Hull bob amplitude 1": "none to choose", "biped.drive Boat 1": '"Boat"',
                    "machine.load / absent.json": "absent.json", "scene.open absent.glb": "absent.glb",
                    "bake a.glb": "nothing is animated", "undo": "nothing to undo",
                    "anim.rotate Hull -X": "'left'", "anim.rotate Hull -up": "'down'",
                    "node.add Boat Hull": "already", "scene.add builtin:human Boat": "already"}
        done = self.type(*mistakes, "anim.list", "time", status=1)
        self.assertEqual(done.stdout, "Nothing is animated.\n0\n")
        for number, (error, phrase) in enumerate(zip(done.stderr.splitlines(), mistakes.values(), strict=True), 1):
            self.assertIn(f"line {number}: ", error)
            self.assertIn(phrase, error)

    def test_text_as_windows_saves_it(self):
        lines = "\ufeffanim.hover Body +.5 1.\r\n\r\n-- a comment\r\tstep 025e-2\r\nget Body\r\n"
        self.assertEqual(self.answers(lines)[0]["translation"], [0, 2.9, 0])
        self.assertIn("UTF-8", self.type("g\0e\0t\0", status=1).stderr)

    def test_the_manual_and_the_examples_match_the_table(self):
        names = [line.split()[0] for line in self.type("help").stdout.split("\n\n")[0].splitlines()]
        pages = self.type(*(f"help {name}" for name in names)).stdout
        usages = re.findall(r"(?:\A|(?<=\n))([a-z][a-z._]*(?: [<\[].*)?)\n", pages)
        self.assertEqual(re.findall(r"^\| `([a-z].*?)` \|[^|]*\|$", (DOCS / "commands/console.md").read_text().split("## Lua")[0], re.M),
                         usages)
        self.write(ROBOT, "robot.json")
        (self.folder / "mod.lua").write_text("step(1)")
        examples = re.findall(r"^Example: (.*)", pages, re.M)
        self.assertEqual(len(examples), len(names))
        last = [line for line in examples if line.startswith(("scene.", "undo", "redo", "quit"))]
        # These two need a model with morphs, and a window.
        lines = [step for line in examples if line not in last and not line.startswith(("morph.set", "export.picture"))
                 for step in ([line, "step 6"] if line.startswith("horse.") else [line])]
        self.type("scene.add builtin:horse", "scene.add builtin:human", "scene.add builtin:human Runner",
                  *lines, *last)


class StoringTest(ConsoleTest):
    def setUp(self):
        super().setUp()
        self.write(ROBOT, "robot.json")

    def test_a_saved_scene_runs_as_it_did(self):
        probes = ["step 1.37"] + [f"where #{node}" for node in range(24)]
        before = self.answers(*BUSY_YARD, "save a.gltf", *probes)
        after = self.answers("save b.gltf", *probes, file="a.gltf")
        for a, b in zip(before, after, strict=True):
            np.testing.assert_allclose(sum(a.values(), []), sum(b.values(), []), atol=1e-5)
        a, b = self.saved("a.gltf"), self.saved("b.gltf")
        self.assertEqual((a["nodes"], a["extensions"]), (b["nodes"], b["extensions"]))
        self.assertNotIn("extensionsRequired", a)
        self.type("anim.stop /", "save c.glb", file="a.gltf")
        self.assertEqual(self.type("anim.list", file="c.glb").stdout, "Nothing is animated.\n")

    def test_a_saved_wheel_keeps_time_for_a_day(self):
        self.type("anim.rotate Wheel_FL right 3600", "save a.glb")
        turn = self.answers("step 86400.025", "get Wheel_FL", file="a.glb")[0]["rotation"]
        np.testing.assert_allclose(turn, [-.5 ** .5, 0, 0, .5 ** .5], atol=1e-5)

    def test_a_bake_is_a_plain_clip_of_the_same_motion(self):
        self.type(*BUSY_YARD, "save a.glb", "bake b.gltf 2")
        times = ("--times", "1.5,0,0.2,2")
        np.testing.assert_allclose(self.world("b.gltf", "--clip", "Scene", *times),
                                   self.world("a.glb", "--scene", *times), atol=1e-4)
        self.assertNotIn("LOPE_scene", (self.folder / "b.gltf").read_text())
        events = self.json("info", "b.gltf", "--json")["clips"][-1]["events"]
        np.testing.assert_allclose([event["time"] for event in events if event["name"] == "wave"], [.5, 1.5])

    def test_a_bake_picks_its_length_and_rate(self):
        self.assertIn("10 s at 30 frames", self.type("anim.bob Hull", "bake a.glb").stdout)
        self.assertIn("at 120 frames", self.type("anim.rotate Hull up 10000", "bake a.glb").stdout)
        self.assertIn("fps-low", self.type("anim.rotate Hull up 10000", "bake a.glb 1 fps=30").stderr)

    def test_a_recording_holds_morphs_and_changes(self):
        model = self.write(pendulum())
        self.type("anim.play / Swing", "record", "step 0.51", "anim.hover Base 1 1", "step 0.25", "bake a.glb",
                  file=model)
        self.assertAlmostEqual(self.json("info", "a.glb", "--json")["clips"][1]["duration"], 0.76, 5)
        baked, plain = (self.json("pose", file, "--clip", clip, "--times", "0.4,0.76")["vertices"]["2/0"]
                        for file, clip in (("a.glb", "Scene"), (model, "Swing")))
        np.testing.assert_allclose(baked, np.add(plain, [[[0, 0, 0]], [[0, 1, 0]]]), atol=1e-4)

    def with_extension(self, top, node):
        model = pendulum()
        model["extensions"] = {"LOPE_scene": {"version": 1, **top}}
        model["nodes"][0]["extensions"] = {"LOPE_scene": node}
        return self.write(model)

    def test_what_a_newer_lope_wrote_survives(self):
        later = {"components": [{"kind": "wobble", "by": 2}], "players": [{"clip": "Gone"}]}
        done = self.type("anim.stop /", "save a.gltf", file=self.with_extension({"version": 2}, later))
        self.assertEqual(re.findall(r"\[([a-z-]+)\]$", done.stderr, re.M), ["newer-version"] + ["driver-ignored"] * 2)
        self.assertEqual(self.saved("a.gltf")["nodes"][0]["extensions"]["LOPE_scene"], later)

    def test_a_stored_player_gives_the_defaults(self):
        file = self.with_extension({}, {"players": [{"clip": 0, "wrap": "clamp", "speed": 2, "playing": False}]})
        self.assertEqual(self.type("anim.list", "anim.play Base", file=file).stdout,
                         "Nothing is animated.\nBase: play clip=Swing wrap=clamp speed=2\n")

    def test_a_numbered_player_follows_its_clip_when_others_are_replaced(self):
        self.lope("animate", "builtin:human", "-o", "set.gltf")
        model = self.saved("set.gltf")
        model["animations"].append({key: model["animations"][0][key] for key in ("channels", "samplers")})
        model["extensions"] = {"LOPE_scene": {"version": 1, "players": [{"clip": len(model["animations"]) - 1}]}}
        self.lope("animate", self.write(model, "set.gltf"), "-o", "again.glb")
        self.assertIn("play clip=0 ", self.type("anim.list", file="again.glb").stdout)

    def test_damage_is_refused_with_its_place(self):
        cases = [({}, {"components": [{"kind": "rotate", "axis": [0, 0, 0]}]}, "components[0]: axis"),
                 ({}, {"components": [{"kind": "hover", "amplitude": "big"}]}, "components[0].amplitude"),
                 ({}, {"components": 3}, "must be an array"), ({}, {"components": [3]}, "must be an object"),
                 ({}, {"players": [{"clip": 0, "wrap": "twice"}]}, "players[0].wrap"),
                 ({"constraints": [{"kind": "aim", "node": 0, "target": 9}]}, {}, "constraints[0].target"),
                 ({"constraints": [{"kind": "two_bone", "end": 1, "target": 2}]}, {}, "two-bone"),
                 ({"characters": [{"kind": "rider", "node": 0, "mount": 2}]}, {}, "characters[0].mount"),
                 ({"characters": [{"kind": "biped"}]}, {}, "characters[0]")]
        for top, node, place in cases:
            self.refused(1, ["console", self.with_extension(top, node)], "model.gltf", place)


class GrowingTest(ConsoleTest):
    """The commands that make a new scene."""

    def assert_unnoticed(self, before, growth, nodes, **options):
        probes = [line for seconds in (0, .05, 1.3) for line in (f"step {seconds}", *(f"where {n}" for n in nodes))]
        plain, grown = (self.answers(*before, *middle, *probes, **options) for middle in ([], growth))
        for a, b in zip(plain, grown, strict=True):
            np.testing.assert_allclose(sum(a.values(), []), sum(b.values(), []), atol=1e-5)

    def test_components_clips_and_machines_carry_on(self):
        self.write(ROBOT, "robot.json")
        self.write({"version": 1, "layers": [{"name": "Base", "states": [{"name": "Still"}]}]}, "still.json")
        before = (*BUSY_YARD, "step 0.4", "anim.hover Vehicle", "anim.stop Hull", "anim.bob Hull 1 2",
                  "anim.set Propeller spin active off", "machine.set Armature greet", "step 0.1")
        nodes = [f"#{node}" for node in range(24)]
        for growth in (["node.add / Target"], ["scene.add builtin:human"], ["machine.load Boat still.json"],
                       ["node.add Hand Cup", "undo", "redo"]):
            with self.subTest(growth):
                self.assert_unnoticed(before, growth, nodes)

    def test_a_horse_in_mid_jump_and_its_rider_carry_on(self):
        before = ("scene.add builtin:horse Mare", "scene.add builtin:human Knight", "node.move Mare 3 0 1",
                  "node.turn Mare up 40", "rider.mount Knight Mare", "horse.drive Mare 6 20", "step 3",
                  "horse.jump Mare", "step 0.6")
        self.assert_unnoticed(before, ["node.add RightHand Sword", "node.add Saddle Bag"], ["Saddle", "RightHand"])

    def test_a_biped_carries_on_by_itself_or_in_a_machine(self):
        self.write({"version": 1, "layers": [{"name": "Base", "states": [
            {"name": "Stand", "transitions": [{"to": "Go", "exit_time": .1, "duration": 2, "inertial": True}]},
            {"name": "Go", "motion": {"procedural": "biped", "speed": 2, "turn_rate": 30}}]}]}, "go.json")
        for order in "biped.drive / 3 30", "biped.lock / reach_right", "machine.load Root go.json":
            self.assert_unnoticed((order, "step 1.5"), ["node.add RightHand Sword", "scene.add builtin:yard"],
                                  ["LeftFoot", "RightHand"], file="builtin:human")

    def test_undo_takes_back_the_node_but_not_the_time(self):
        done = self.type("anim.hover Body", "step 0.1", "node.add / Target", "step 0.15", "undo", "time", "get Body",
                         "scene.open builtin:yard", "time").stdout.splitlines()
        self.assertEqual((done[-4], json.loads(done[-3])["translation"], done[-1]), ("0.25", [0, 2.9, 0], "0"))

    def test_a_model_brings_its_clips(self):
        model = self.write(pendulum())
        done = self.type(f"scene.add {model} A", f"scene.add {model} B", "anim.play B", "step 0.5", "save a.glb")
        self.assertEqual(done.stderr, "")
        self.assertIn("B: play clip=B_Swing", done.stdout)
        self.assertIn("0.250 s: tick, on B", done.stdout)
        self.assertEqual([clip["name"] for clip in self.json("info", "a.glb", "--json")["clips"]],
                         ["Nod", "Wave", "Swing", "B_Swing"])
        own, added = (self.json("pose", file, "--clip", clip, "--times", "0.4")["vertices"]
                      for file, clip in ((model, "Swing"), ("a.glb", "B_Swing")))
        np.testing.assert_allclose(added["30/0"], own["2/0"], atol=1e-6)


class CharacterTest(ConsoleTest):
    def test_a_biped_walks_from_where_it_is_placed(self):
        start, end = self.answers("scene.add builtin:human Man 5 0 1", "node.turn Man up -90", "biped.drive Man 2",
                                  "step 2", "where Man", "step 3", "where Man")
        np.testing.assert_allclose(start["translation"], [5 + 3.5, 0, 1], atol=1e-3)
        np.testing.assert_allclose(end["translation"], [5 + 9.5, 0, 1], atol=1e-3)

    def test_a_scaled_character_is_saved_as_it_moves(self):
        probes = ["step 2", "where Saddle", "where Knight/Root/Hips"]
        live = self.answers("scene.add builtin:horse Mare", "scene.add builtin:human Knight", "rider.mount Knight Mare",
                            "node.scale Mare 0.5", "node.turn Mare up 30", "node.move Mare 1 2 3",
                            "horse.drive Mare 4 20", "save a.glb", *probes)
        for a, b in zip(live, self.answers(*probes, file="a.glb"), strict=True):
            np.testing.assert_allclose(a["translation"], b["translation"], atol=2e-3)
        tilted = self.type("node.turn Mare right 20", "save b.glb", file="a.glb")
        self.assertIn("[character-tilted]", tilted.stderr)

    def test_a_save_says_what_it_leaves_out(self):
        def left_out(*lines):
            return re.findall(r"does not hold (\w+ \w+).*scene-unsaved", self.type(*lines, "save a.glb").stderr)

        man, mare = ["scene.add builtin:human Man", "biped.drive Man 1"], ["scene.add builtin:horse Mare"]
        self.assertEqual(left_out(*man, *mare, "horse.drive Mare 1"), [])
        self.assertEqual(left_out(*man, "tuning.set planted.bounce 1.2"), ["its bipeds"])
        self.assertIn("The time is not saved", self.type(*man, "step 1", "save a.glb").stdout)
        self.assertEqual(left_out(*mare, "horse.look Mare 7", "horse.drive Mare 1"), ["its horses"])

    def test_speed_picks_the_gait_and_actions_go_by_name(self):
        done = self.type("horse.gait / trot", "horse.accelerate / 2", "horse.decelerate / 1",
                         "horse.perform / buck", file="builtin:horse")
        self.assertEqual(re.findall(r"gait=(\w+) speed=(\d)", done.stdout)[:3],
                         [("trot", "4"), ("canter", "6"), ("trot", "5")])
        self.assertIn("action=buck", done.stdout)

    def test_a_machine_names_hooves_as_a_character_does(self):
        self.write({"version": 1, "layers": [{"name": "Base", "states": [
            {"name": "Go", "motion": {"procedural": "horse", "speed": 1.5}}]}]}, "go.json")
        for order in "machine.load / go.json", "horse.drive / 1.5":
            steps = re.findall(r"footstep_(\w+)", self.type(order, "step 3", file="builtin:horse").stdout)
            self.assertEqual(set(steps), {"hind_left", "hind_right", "front_left", "front_right"})

    def test_wheels_are_not_legs(self):
        for order in "horse.drive Vehicle 2", "biped.drive Vehicle 2":
            self.assertEqual(self.type(order, "anim.list", status=1).stdout, "Nothing is animated.\n")

    def test_a_biped_jumps_as_high_as_asked(self):
        steps = ["step 0.02", "where Root"] * 60
        heights = [at["translation"][1] for at in self.answers("biped.jump / 0.5", *steps, file="builtin:human")]
        self.assertAlmostEqual(max(heights), 0.5, 2)
        self.assertAlmostEqual(heights[-1], 0, 5)

    def test_characters_agree_at_any_step(self):
        for file, order, node in (("builtin:human", "biped.drive Human 3 30", "LeftFoot"),
                                  ("builtin:horse", "horse.drive / 4 30", "Head")):
            whole, cut = (self.answers(order, *steps, f"where {node}", file=file)[0]["translation"]
                          for steps in (["step 3"], ["step 0.007", "step 0.093"] * 30))
            self.assertGreater(np.linalg.norm(whole), 3)
            np.testing.assert_allclose(whole, cut, atol=5e-3)

    def test_a_rider_stays_in_the_saddle_and_is_saved(self):
        probes = ["step 3", "where Knight/Root/Hips", "where Saddle"]
        hips, saddle = self.answers("scene.add builtin:human Knight 9 0 9", "scene.add builtin:horse Mare -4 0 0",
                                    "rider.mount Knight Mare", "horse.drive Mare 6 20", "anim.hover Mare 2 0.1",
                                    "rider.set Knight attacking=on", "save a.glb", *probes)
        self.assertLess(np.linalg.norm(np.subtract(hips["translation"], saddle["translation"])), 0.35)
        self.assertGreater(saddle["translation"][1], 3)
        again = self.answers(*probes, "anim.stop Mare", "undo", "character.get Knight", file="a.glb")
        np.testing.assert_allclose(again[0]["translation"], hips["translation"], atol=1e-3)
        self.assertTrue(again[2]["attacking"])

    def test_a_machine_s_gait_carries_its_node(self):
        self.write({"version": 1, "parameters": [{"name": "speed"}], "layers": [{"name": "Base", "states": [
            {"name": "Go", "motion": {"procedural": "biped", "speed": "speed"}}]}]}, "go.json")
        a, b = self.answers("machine.load Root go.json", "machine.set / speed 2", "step 3", "where Root", "step 1",
                            "where Root", file="builtin:human")
        np.testing.assert_allclose(np.subtract(b["translation"], a["translation"]), [0, 0, 2], atol=1e-2)


class TerminalTest(ToolTest):
    def press(self, keys, awaited):
        os.write(self.terminal, keys.encode())
        seen = ""
        while not re.search(awaited, seen, re.S):
            self.assertTrue(select.select([self.terminal], [], [], 60)[0], seen)
            seen += os.read(self.terminal, 4096).decode()

    def test_history_and_completion(self):
        self.terminal, inner = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        with subprocess.Popen([LOPE, "console", "builtin:yard"], stdin=inner, stdout=inner, stderr=inner,
                              env={**os.environ, "TERM": "dumb"}) as console:
            os.close(inner)
            try:
                self.press("", "lope> ")
                self.press("anim.ro\tma\t ri\t 30\r", r"Main Camera: rotate axis=right speed=30\s+\*lope> ")
                self.press("get veh\t/\t\t", r"Vehicle/Wheel_RR.*lope> get Vehicle/Wheel_")
                self.press("FL\r", r"translation.*lope> ")
                self.press("\x1b[A\x1b[A\r", r"speed=30\s+\*lope> ")
                self.press("oops\r", r"no command 'oops'.*lope> ")
                os.write(self.terminal, b"quit\r")
                self.assertEqual(console.wait(60), 0)
            finally:
                console.kill()
