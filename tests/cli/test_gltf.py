"""lope convert --normalize, and real exports through a save."""
import json
import math
import subprocess
import unittest

from tool import LOPE, SHARED, ToolTest, pendulum

needs_shared = unittest.skipUnless(SHARED.is_dir(), f"{SHARED} is absent")


class Gltf(ToolTest):
    def points(self, model, *moment):
        surfaces = self.json("pose", model, *moment)["vertices"]
        return [point for key in sorted(surfaces) for point in surfaces[key][0]]

    def assert_points(self, got, expected, tolerance):
        self.assertEqual(len(got), len(expected))
        self.assertLess(max(abs(a - b) for p, q in zip(got, expected) for a, b in zip(p, q)),
                        tolerance)

    def test_a_model_without_a_biped_is_scaled_and_keeps_its_facing(self):
        done = self.lope("convert", self.write(pendulum()), "--normalize", "--unit", 0.5,
                         "-o", "out.glb")
        self.assertIn("keeps its facing", done.stderr)
        self.assert_points(self.points("out.glb", "--clip", "Swing", "--times", 1),
                           [[0, 0.5, 1], [0, 1, 1], [-0.5, 0.5, 1]], 1e-5)

    def test_a_biped_in_centimetres_facing_away_comes_back(self):
        self.lope("convert", "builtin:human", "-o", "human.gltf")
        model = self.read("human.gltf")
        scene = model["scenes"][0]
        model["nodes"].append({"children": scene["nodes"], "rotation": [0, 1, 0, 0],
                               "scale": [100] * 3})
        scene["nodes"] = [len(model["nodes"]) - 1]
        rig_map = self.write({"version": 1, "unit": 0.01}, "map.json")
        for options in ["--unit", 0.01], ["--rig", rig_map]:
            self.lope("convert", self.write(model), "--normalize", *options, "-o", "out.gltf")
            self.assert_points(self.points("out.gltf"), self.points("builtin:human"), 1e-5)
            self.assertEqual([node for node in self.read("out.gltf")["nodes"] if "scale" in node], [])

    def test_rig_options_are_not_ignored(self):
        convert = ["convert", "builtin:human", "-o", "out.glb"]
        self.refused(2, [*convert, "--unit", 0.01], "--normalize")
        self.refused(2, [*convert, "--normalize", "--unit", 0], "--unit")
        self.refused(1, [*convert, "--normalize", "--rig", "absent.json"], "absent.json")
        self.assertEqual(list(self.folder.iterdir()), [])

    @needs_shared
    def test_real_exports_pose_the_same_after_a_save(self):
        models = sorted((SHARED / "gltf/spec").glob("*.gl*"))
        self.assertTrue(models)
        for model in (model for model in models if "draco" not in model.name):
            with self.subTest(model.name):
                self.lope("convert", model, "-o", "out.gltf")
                moment = ["--clip", 0, "--times", 0.4] if self.json("info", model, "--json")["clips"] else []
                self.assertEqual(self.json("pose", "out.gltf", *moment), self.json("pose", model, *moment))

    @needs_shared
    def test_compressed_copies_match_their_plain_originals(self):
        for packed, plain in [("spec/fox_meshopt.glb", "quadrupeds/fox.glb"),
                              ("spec/kenney_skater_draco.gltf", "bipeds/kenney_skater.glb")]:
            if "draco" in packed and not self.has_draco(SHARED / "gltf" / packed):
                self.skipTest("this build has no Draco decoder")
            self.lope("convert", SHARED / "gltf" / packed, "-o", "out.glb")
            got, expected = self.points("out.glb"), self.points(SHARED / "gltf" / plain)
            # Packing welds and reorders vertices, so look for each among the originals.
            size = max(abs(value) for point in expected for value in point)
            for point in got[::10]:
                self.assertLess(min(math.dist(point, other) for other in expected), 1e-3 * size)

    def read(self, name):
        return json.loads((self.folder / name).read_text())

    @staticmethod
    def has_draco(model):
        done = subprocess.run([LOPE, "info", model], capture_output=True, text=True, check=False)
        return "LOPE_DRACO" not in done.stderr
