"""Random models, clips and settings mean the same after a trip through each format."""
import json
import math
import re
import shutil
import unittest

import numpy as np
from baked import BakeTest
from seeded import Machine, Model, seeded
from tool import SHARED


class TripTest(BakeTest):
    def read(self, name):
        return (self.folder / name).read_bytes()

    def by_name(self, file, *options):
        """Each node's matrices, and its vertices."""
        posed = self.json("pose", file, *options)
        found = {name: np.array(posed["world"])[:, node] for node, name in enumerate(posed["names"])}
        return found | {f"mesh of {posed['names'][int(key.split('/')[0])]}": np.array(frames)
                        for key, frames in posed["vertices"].items()}

    def assert_posed_alike(self, source, copy, options, tolerance):
        got = self.by_name(copy, *options)
        for name, want in self.by_name(source, *options).items():
            np.testing.assert_allclose(got[name], want, atol=tolerance, rtol=0, equal_nan=False,
                                       err_msg=f"{name} in {copy}, {options}")

    def times(self, dice, end=2.5):
        return "--times", ",".join(f"{time:.5f}" for time in sorted(dice.uniform(0, end) for _ in range(6)))

    def to_unity_and_back(self, source, dice):
        mirror = "--mirror", dice.choice("zx")
        shutil.rmtree(self.folder / "Trip", ignore_errors=True)
        self.lope("convert", source, "--to", "unity", *mirror, "-o", "Trip")
        self.lope("convert", "Trip", *mirror, "-o", "back.glb")
        return "back.glb"


class Models(TripTest):
    def assert_same_model(self, model, copy, dice, tolerance):
        self.assert_posed_alike("model.gltf", copy, [], tolerance)
        for clip in model.clips:
            self.assert_posed_alike("model.gltf", copy, ["--clip", clip, *self.times(dice)], tolerance)
        want, got = ({clip["name"]: clip for clip in self.json("info", file, "--json")["clips"]}
                     for file in ("model.gltf", copy))
        for name, clip in want.items():
            self.assertAlmostEqual(got[name]["duration"], clip["duration"], 5)
            self.assertEqual(got[name]["events"], clip["events"])

    @seeded(6)
    def test_gltf_is_exact_and_settles_at_once(self, dice):
        model = Model(dice)
        for source, copy in (self.write(model.document), "a.glb"), ("a.glb", "b.gltf"), ("b.gltf", "c.glb"):
            self.lope("convert", source, "-o", copy)
        self.assert_same_model(model, "c.glb", dice, 0)
        self.assertEqual(self.read("a.glb"), self.read("c.glb"))

    @seeded(6)
    def test_a_pack_keeps_to_its_tolerance(self, dice):
        model, tolerance = Model(dice), dice.choice([0, 1e-4, 1e-3])
        self.lope("convert", self.write(model.document), "--tolerance", tolerance, "-o", "a.lope")
        self.lope("convert", "a.lope", "-o", "back.glb")
        # Error is measured 10 cm or so along a joint's axes, and a matrix holds a whole metre of them.
        for copy in "a.lope", "back.glb":
            self.assert_same_model(model, copy, dice, 40 * tolerance + 1e-5)

    @seeded(6)
    def test_unity_keeps_the_motion(self, dice):
        model = Model(dice)
        self.assert_same_model(model, self.to_unity_and_back(self.write(model.document), dice), dice, 2e-3)


class Machines(TripTest):
    def add(self, dice, for_unity):
        model = Model(dice)
        machine = self.write(Machine(dice, model, for_unity).document, "machine.json")
        self.lope("machine", self.write(model.document), "--add", machine, "-o", "a.glb")
        return ["--scene", *self.times(dice, 6)]

    @seeded(8)
    def test_its_file_and_a_pack_keep_it(self, dice):
        moments = self.add(dice, False)
        self.lope("convert", "a.glb", "--tolerance", 0, "-o", "a.lope")
        self.assert_posed_alike("a.glb", "a.lope", moments, 1e-4)
        for source in "a.glb", "a.lope":
            self.lope("machine", source, "--extract", 0, "-o", "taken.json")
            self.lope("machine", "model.gltf", "--add", "taken.json", "-o", "b.glb")
            self.assert_posed_alike("a.glb", "b.glb", moments, 0)

    @seeded(8)
    def test_a_controller_plays_alike(self, dice):
        moments = self.add(dice, True)
        self.assert_posed_alike("a.glb", self.to_unity_and_back("a.glb", dice), moments, 5e-3)


class Settings(TripTest):
    def assert_holds(self, got, want):
        """All that `want` has, to the six digits that are written."""
        if isinstance(want, dict):
            for key, value in want.items():
                self.assert_holds(got[key], value)
        else:
            np.testing.assert_allclose(got, want, rtol=2e-5, atol=1e-6)

    def assert_kept(self, command, settings, model, *orders):
        """In the file that `command` writes, and in a pack."""
        self.lope(command, self.write(settings, "mine.json"), "-o", "full.json")
        self.lope(command, "full.json", "-o", "again.json")
        self.assertEqual(self.read("again.json"), self.read("full.json"))
        self.lope("convert", model, f"--{command}", "full.json", "-o", "a.lope")
        orders += ("--seconds", 1, "--fps", 10)
        self.bake(*orders, f"--{command}", "full.json", model=model, out="a.glb")
        self.bake(*orders, model="a.lope", out="b.glb")
        self.assert_same_places(self.world([0.7], file="a.glb")[0], self.world([0.7], file="b.glb")[0], 1e-5)
        return json.loads(self.read("full.json"))

    @seeded(3)
    def test_a_tuning(self, dice):
        ranges = re.findall(r"^(\w+\.\S+) +\S+ +(\S+) to (\S+)", self.lope("tuning").stdout, re.M)
        tuning = {name: dice.choice([float(low), float(high), dice.uniform(float(low), float(high))])
                  for name, low, high in dice.sample(ranges, 20)}
        full = self.assert_kept("tuning", {"version": 1, **tuning}, "builtin:human", "--gait", "run")
        for name, value in tuning.items():
            for key in reversed(name.split(".")):
                value = {key: value}
            self.assert_holds(full, value)

    @seeded(3)
    def test_moves(self, dice):
        def curves(channels, size, last, closed):
            return {channel: [[0, 0]] * closed + [[last * (i + dice.uniform(0.1, 0.9)) / 3, dice.uniform(-size, size)]
                                                  for i in range(3)] + [[last, 0]] * closed
                    for channel in dice.sample(channels, 2)}

        def all_curves(*span):
            return (curves(["croup", "withers", "sway", "rider.rise"], 0.05, *span)
                    | curves(["neck", "head", "tail", "roll", "rider.lean"], 15, *span))

        ranges = {"speed": (0.5, 9), "stride_time": (0.4, 1.5), "duty": (0.1, 0.9), "quickening": (0, 0.9),
                  "front_lift": (0, 0.6), "hind_lift": (0, 0.6), "sink": (0, 57), "flourish": (0, 1)}
        gait = {name: dice.choice([*ends, dice.uniform(*ends)]) for name, ends in ranges.items()}
        gait |= {"leads": dice.random() < 0.5, "curves": all_curves(1, False), "touchdowns": {
            f"{end}_{side}": dice.uniform(0, 0.999) for end in ("hind", "front") for side in ("left", "right")}}
        moves = {"version": 1, "gaits": {"odd": gait},
                 "actions": {"odder": {"halts": dice.random() < 0.5, "curves": all_curves(dice.uniform(0.5, 3), True)}}}
        self.assert_holds(self.assert_kept("moves", moves, "builtin:horse", "--gait", "odd", "--at", "0:odder"), moves)


class RigMaps(TripTest):
    def assert_its_map_changes_nothing(self, source, dice):
        self.lope("convert", source, "-o", "turned.gltf")
        model, half = json.loads(self.read("turned.gltf")), dice.uniform(-math.pi, math.pi) / 2
        scene = model["scenes"][model.get("scene", 0)]
        model["nodes"].append({"children": scene["nodes"], "rotation": [0, math.sin(half), 0, math.cos(half)],
                               "translation": [dice.uniform(-2, 2) for _ in range(3)],
                               "scale": [dice.choice([-1, 1]), 1, 1]})
        scene["nodes"] = [len(model["nodes"]) - 1]
        file = self.write(model, "turned.gltf")
        rig = self.json("rig", file, "--json")
        self.assertEqual(self.json("rig", file, "--json", "--rig", self.write(rig, "map.json")), rig)
        orders = "--gait", "walk", "--seconds", 0.3
        self.bake(*orders, model=file, out="a.glb")
        self.bake(*orders, "--rig", "map.json", model=file, out="b.glb")
        self.assertTrue(self.read("a.glb") == self.read("b.glb"), source)

    @seeded(2)
    def test_the_built_in_models(self, dice):
        for source in "builtin:human", "builtin:horse":
            self.assert_its_map_changes_nothing(source, dice)

    @unittest.skipUnless(SHARED.is_dir(), "the sample models are absent")
    @seeded(6)
    def test_the_sample_models(self, dice):
        self.assert_its_map_changes_nothing(dice.choice(sorted(SHARED.glob("gltf/*peds/*.gl*"))), dice)
