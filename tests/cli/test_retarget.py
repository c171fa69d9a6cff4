"""Clips from other files: by bone name with lope convert, and by roles with lope retarget."""
import json
import unittest

from baked import BakeTest
from puppet import Puppet
from tool import SHARED, ToolTest, pendulum


def still(**names):
    """The pendulum with no clip, under one more node, and with some nodes renamed."""
    model = pendulum()
    del model["animations"]
    model["nodes"][2]["name"] = "Flag"
    for node in model["nodes"]:
        node["name"] = names.get(node["name"], node["name"])
    return model


class ByName(ToolTest):
    def setUp(self):
        super().setUp()
        self.source = pendulum()
        self.source["nodes"][2]["name"] = "Flag"

    def bind(self, model, *options, **expected):
        return self.lope("convert", self.write(model), self.write(self.source, "clips.gltf"),
                         "-o", "out.gltf", *options, **expected)

    def saved(self):
        return json.loads((self.folder / "out.gltf").read_text())

    def test_each_rule_gives_the_same_motion(self):
        for names, rule in ({}, "exact_path"), ({"Base": "Rig"}, "last_segment"), ({"Bob": "BOB"}, "ignoring_case"):
            with self.subTest(rule):
                report, = json.loads(self.bind(still(**names), "--json").stdout)["bindings"]
                self.assertEqual([node["rule"] for node in report["nodes"]], [rule, "exact_path"])
                self.assertEqual((report["file"], report["clips"]), ("clips.gltf", [{"index": 0, "name": "Swing"}]))
                posed, wanted = (self.json("pose", file, "--clip", "Swing", "--times", "0,0.4,1")["vertices"]
                                 for file in ("out.gltf", "clips.gltf"))
                self.assertEqual(posed, wanted)

    def test_events_and_interpolation_are_kept(self):
        self.source["animations"][0]["samplers"][0]["interpolation"] = "STEP"
        self.bind(still())
        clip, = self.saved()["animations"]
        self.assertEqual(clip["extras"]["lope"]["events"], [{"time": 0.25, "name": "tick"}])
        self.assertEqual([sampler["interpolation"] for sampler in clip["samplers"]], ["STEP", "LINEAR"])

    def test_morphs_go_by_name(self):
        self.source["meshes"][0]["extras"] = {"targetNames": ["wave"]}
        model = still()
        model["meshes"][0]["primitives"][0]["targets"].insert(0, {"POSITION": 0})
        model["meshes"][0]["extras"] = {"targetNames": ["grow", "wave"]}
        self.bind(model)
        self.assertEqual(*(self.json("pose", file, "--clip", 0, "--times", "0.5")["vertices"]
                           for file in ("out.gltf", "clips.gltf")))
        model["meshes"][0]["extras"] = {"targetNames": ["grow", "shrink"]}
        self.assertIn("[bind-morphs]", self.bind(model).stderr)

    def test_doubts_are_reported(self):
        model = still(Base="Rig", Flag="Banner")
        model["nodes"].append({"name": "Bob"})
        done = self.bind(model)
        self.assertEqual(done.stdout.splitlines(), [
            "clips.gltf: added 1 clip. Nodes: 0 by exact path, 1 by last segment, 0 ignoring case, 1 unmatched.",
            "  ambiguous: Base/Bob drives Rig/Bob, not Bob", "  unmatched: Flag"])
        for code in "[bind-ambiguous]", "[bind-unmatched]":
            self.assertIn(code, done.stderr)

    def test_other_proportions_are_pointed_to_retarget(self):
        model = still()
        self.assertEqual(self.bind(model).stderr, "")
        model["nodes"][1]["translation"] = [1, 0, 0]
        self.assertIn("[bind-rest-differs]", self.bind(model).stderr)

    def test_a_clip_keeps_its_length_when_its_longest_track_is_lost(self):
        self.source["accessors"] += [{**self.source["accessors"][4], "count": 1, "max": [0]},
                                     {**self.source["accessors"][5], "count": 1}]
        self.source["animations"][0]["samplers"][0] = {"input": 6, "output": 7}
        self.bind(still(Flag="Banner"))
        self.assertEqual(self.json("info", "out.gltf", "--json")["clips"][0]["duration"], 1)

    def test_a_name_that_is_taken_gets_a_number(self):
        self.assertIn("[clip-renamed]", self.bind(self.source).stderr)
        self.assertEqual([clip["name"] for clip in self.saved()["animations"]], ["Swing", "Swing_2"])

    def test_nothing_to_add_writes_nothing(self):
        self.assertIn("lope retarget", self.bind(still(Bob="A", Flag="B"), status=1).stderr)
        self.source = still()
        self.assertIn("clips.gltf: it has no clips", self.bind(still(), status=1).stderr)
        self.assertFalse((self.folder / "out.gltf").exists())


class ByRole(BakeTest):
    def test_rates_scale_and_events_stay(self):
        source = self.bake("--gait", "walk", "--seconds", 2, "--in-place", out="walk.glb")
        self.lope("retarget", self.wrapped(scale=[2, 2, 2], rotation=[0, 1, 0, 0]), "--clips", "walk.glb",
                  "--fps", 10, "-o", "out.gltf")
        saved = json.loads((self.folder / "out.gltf").read_text())
        before, after = self.details(source), self.details(saved)
        self.assertEqual((after["events"], after["in_place"]), (before["events"], True))
        self.assertAlmostEqual(after["speed"], 2 * before["speed"], 3)
        self.assertAlmostEqual(after["velocity"][2], -2 * before["velocity"][2], 3)
        self.assertEqual(saved["accessors"][saved["animations"][0]["samplers"][0]["input"]]["count"], 21)

    def test_scale_keys_are_reported_unless_they_are_at_rest(self):
        for scale, reported in (1.0001, False), (1.2, True):
            puppet = Puppet().add_walk("Walk")
            clip, = puppet.model["animations"]
            clip["channels"].append({"sampler": len(clip["samplers"]),
                                     "target": {"node": puppet.nodes["head"], "path": "scale"}})
            clip["samplers"].append({"input": puppet.accessor([(0,)]), "output": puppet.accessor([(1, scale, 1)])})
            done = self.lope("retarget", "builtin:human", "--clips", self.write(puppet.model), "-o", "out.glb")
            self.assertEqual("[retarget-scale]" in done.stderr and "'head'" in done.stderr, reported, done.stderr)

    def test_travel_goes_on_the_root_that_a_bake_would_use(self):
        """Its root is level with the model's origin, and the soles are well below."""
        model = self.human()
        root = next(i for i, node in enumerate(model["nodes"]) if node.get("name") == "Root")
        model["nodes"][self.roles()["hips"]["node"]]["translation"][1] -= 0.5
        self.bake("--gait", "walk", "--seconds", 1, "--root-motion", model=self.write(model), out="walk.glb")
        self.lope("retarget", "model.gltf", "--clips", "walk.glb", "-o", "out.glb")
        self.assertAlmostEqual(self.path(root, [1], file="walk.glb")[0][2], 1.3, 2)
        self.assertAlmostEqual(self.path(root, [1])[0][2], 1.3, 2)

    def test_refusals_write_nothing(self):
        self.bake("--gait", "walk", "--seconds", 1, out="walk.glb")
        command = ["retarget", "builtin:human", "-o", "out.glb", "--clips"]
        self.refused(2, command[:-1], "--clips")
        self.refused(2, [*command, "walk.glb", "--fps", 0], "--fps")
        self.refused(1, [*command, "builtin:human"], "no clips")
        self.refused(1, [*command, "builtin:horse"], "4 legs", "with 2")
        self.refused(1, [*command, "walk.glb", "--clip", 0, "--clip", "wlak"], "wlak")
        self.refused(1, [*command, "walk.glb", "--clips-rig", "absent.json"], "absent.json")
        self.assertFalse((self.folder / "out.glb").exists())


@unittest.skipUnless(SHARED.is_dir(), "the sample models are absent")
class SampleModels(BakeTest):
    def expect_planted(self, source, gait, models):
        self.bake("--gait", gait, "--seconds", 3, "--turn-rate", 30, model=source, out="source.glb")
        for name in models:
            with self.subTest(name):
                self.lope("retarget", SHARED / "gltf" / name, "--clips", "source.glb", "-o", "out.glb")
                figures = self.json("check", "out.glb", "--json")["figures"]
                self.assertTrue(all(figures[key]["ok"] for key in ("skate", "penetration")), figures)

    def test_feet_stay_planted(self):
        self.expect_planted("builtin:human", "walk", [
            "bipeds/cesium_man.glb", "bipeds/cool_loops_vrm.glb", "bipeds/quaternius_robot.glb",
            "bipeds/rocketbox_male.glb"])

    def test_hooves_stay_planted(self):
        self.expect_planted("builtin:horse", "trot", [
            "quadrupeds/quaternius_farm_horse.gltf", "quadrupeds/quaternius_wolf.glb"])
