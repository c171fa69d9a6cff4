"""lope pose."""
import math
import random

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from tool import ToolTest, pendulum


class Pose(ToolTest):
    def test_rest_pose_without_a_clip(self):
        pose = self.json("pose", self.write(pendulum()))
        self.assertEqual(pose["times"], [0])
        self.assertEqual(pose["names"], ["Base", "Bob", None])
        self.assertEqual(pose["world"][0][1], [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1])
        self.assertEqual(pose["vertices"], {"2/0": [[[0, 1, 0], [1, 1, 0], [0, 2, 0]]]})

    def test_morphs_and_skins_at_clamped_times(self):
        pose = self.json("pose", self.write(pendulum()), "--clip", "Swing", "--times", "-1,0.25,7")
        self.assertEqual(pose["times"], [-1, 0.25, 7])
        cos, sin = math.cos(math.pi / 8), math.sin(math.pi / 8)
        assert_allclose([frame[1] for frame in pose["vertices"]["2/0"]],
                        [[1, 1, 0], [cos, 1 + sin, 0.5], [0, 2, 2]], atol=1e-6)

    def test_no_vertices(self):
        self.assertEqual(self.json("pose", self.write(pendulum()), "--no-vertices")["vertices"], {})

    def test_a_name_comes_before_a_number(self):
        model = pendulum()
        swing = model["animations"][0]
        model["animations"].append({**swing, "name": "0", "channels": swing["channels"][1:]})
        path = self.write(model)
        named, numbered, turned = (self.json("pose", path, "--clip", clip, "--times", 1)
                                   for clip in ("0", "1", "Swing"))
        self.assertEqual(named, numbered)
        self.assertNotEqual(named, turned)

    def test_numbers_read_back_as_the_same_floats(self):
        dice = random.Random(1)
        values = [dice.uniform(-1, 1) * 10 ** dice.uniform(-12, 12) for _ in range(3000)]
        values += [sign * 10.0 ** power for power in range(-15, 15) for sign in (1, -1, 1 - 6e-8)]
        points = np.float32(values).reshape(-1, 3)
        nodes = [{"translation": point} for point in points.tolist()]
        pose = self.json("pose", self.write({"asset": {"version": "2.0"}, "nodes": nodes}))
        assert_array_equal(np.float32(pose["world"][0])[:, 12:15], points)

    def test_names_stay_text(self):
        model = pendulum()
        name = model["nodes"][0]["name"] = '"],\\\n走'
        self.assertEqual(self.json("pose", self.write(model))["names"][0], name)

    def test_unknown_clips(self):
        path = self.write(pendulum())
        self.refused(1, ["pose", path, "--clip", "swign"], path, "did you mean 'Swing'")
        for clip in "1", "9" * 30, "":
            self.refused(1, ["pose", path, "--clip", clip], f"no clip '{clip}'")
        self.refused(1, ["pose", "builtin:human", "--clip", "0"], "has no clips")

    def test_bad_times(self):
        for times in "", "1,", "1;2", "soon", "nan", "inf", "1e300":
            self.refused(2, ["pose", "builtin:human", "--times", times], "--times")

    def test_overflow_prints_no_json(self):
        model = pendulum()
        for node in model["nodes"][:2]:
            node["scale"] = [1e30] * 3
        self.refused(1, ["pose", self.write(model)], "model.gltf", "nodes[1]")
        model = pendulum()
        model["meshes"][0]["weights"] = [3e38]
        self.refused(1, ["pose", self.write(model)], "model.gltf", "nodes[2]")
