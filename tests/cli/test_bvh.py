"""BVH: its grammar, its faults, and the guesses that it needs."""
import itertools

import numpy as np
from mocap import ARM, ARM_AT_END, capture, matrices, turn
from tool import ToolTest


class BvhTest(ToolTest):
    def put(self, text, name="take.bvh"):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def posed(self, file, times, *options, clip="0"):
        return matrices(self.json("pose", file, "--clip", clip, "--no-vertices", "--times",
                                  ",".join(map(str, times)), *options))

    def at_end(self, text):
        return self.posed(self.put(text), [99], "--bvh-unit", 1, "--bvh-up", "y")[0]

    def close(self, got, want, tolerance=1e-5):
        np.testing.assert_allclose(got, want, atol=tolerance, rtol=0)


class GrammarTest(BvhTest):
    def test_joints_end_sites_and_times(self):
        self.close(self.at_end(ARM)[:, :3, 3], ARM_AT_END)
        info = self.json("info", self.put(ARM, "wave.txt"), "--json")
        self.assertEqual([(node["name"], node["parent"]) for node in info["nodes"]],
                         [("Shoulder", None), ("Elbow", 0), ("Elbow_end", 1)])
        self.assertEqual([(clip["name"], clip["duration"]) for clip in info["clips"]], [("wave", 1)])

    def test_every_order_of_channels(self):
        for order in [*itertools.permutations("XYZ"), "ZXZ"]:
            channels = " ".join(f"{axis}rotation {place}position" for axis, place in zip(order, "ZXY"))
            world = self.at_end(f"HIERARCHY ROOT a {{ OFFSET 9 9 9 CHANNELS 6 {channels} }} MOTION "
                                "Frames: 1 Frame Time: 0\n20 1 -395 2 130 3")[0]
            self.close(world[:3, :3], turn(order[0], 20) @ turn(order[1], -395) @ turn(order[2], 130))
            self.close(world[:3, 3], [2, 3, 1])

    def test_positions_and_scale_on_any_joint_of_several_roots(self):
        world = self.at_end("HIERARCHY\nROOT a\n{\nOFFSET 1 0 0\nJOINT b\n{\nOFFSET 0 2 3\nCHANNELS 2 "
                            "Yposition Xscale\nEnd Site\n{\nOFFSET 1 0 0\n}\n}\n}\nROOT c\n{\nOFFSET 0 0 0\n"
                            "CHANNELS 1 Zposition\n}\nMOTION\nFrames: 1\nFrame Time: 0.1\n5 2 7\n")
        self.close(world[:, :3, 3], [[1, 0, 0], [1, 5, 3], [3, 5, 3], [0, 0, 7]])

    def test_positions_near_zero_add_to_the_offsets(self):
        joint = "JOINT j {\nOFFSET 0 1 0 CHANNELS 3 Xposition Yposition Zposition\n"
        text = "HIERARCHY ROOT a {\nOFFSET 0 0 0\n" + 3 * joint + "} } } } MOTION Frames: 1 Frame Time: 1\n"
        self.close(self.at_end(text + "0 0 0 " * 3)[3, :3, 3], [0, 3, 0])
        self.assertIn("[bvh-positions]", self.lope("info", "take.bvh").stderr)
        self.close(self.at_end(text + "0 2 0 " * 3)[3, :3, 3], [0, 6, 0])

    def test_names_are_kept_as_they_are(self):
        for name in "Bip01 L Forearm", "rig:Elbow", "Shoulder", "{A1}", 'Cöude "gauche"', "End Site":
            info = self.json("info", self.put(ARM.replace("Elbow", name)), "--json")
            self.assertEqual([node["name"] for node in info["nodes"]], ["Shoulder", name, name + "_end"])

    def test_other_ways_to_lay_it_out(self):
        for text in (ARM.replace("\n", "\r"), ARM.replace(" ", " \t "), ARM.lower(), ARM.upper(),
                     ARM.replace("\n", "\n\n"), ARM.replace("\n", " "), ARM.replace("\n  {", "{"),
                     ARM.replace(": ", ":"), ARM.replace(":", " :"), ARM + "\x1a\0", "\n " + ARM.strip(),
                     ARM.replace("1 0 2 90", "+1. .0 2e0\n9E+1"), ARM.replace("End Site", "End Site tip")):
            with self.subTest(text):
                self.close(self.at_end(text)[:, :3, 3], ARM_AT_END)

    def test_a_wrong_count_of_frames_is_reported(self):
        for text, words, durations in (
                (ARM.replace("Frames: 3", "Frames: 2"), "line 17: it states 2 frames, but holds 3", [1]),
                (ARM.replace("Frames: 3", "Frames: 2000000000"), "but holds 3", [1]),
                (ARM[:-6], "line 21: the file is cut short", [0.5]),
                (ARM[:ARM.index("MOTION")], "no frames", [])):
            self.assertIn(words, self.lope("info", self.put(text)).stderr)
            self.assertEqual([c["duration"] for c in self.json("info", "take.bvh", "--json")["clips"]], durations)

    def test_faults_name_their_line(self):
        for old, new, words in (
                ("45.5 0 0", "45.5 0", "line 20: the frame has 8 numbers, but the joints have 9"),
                ("45.5 0 0", "45.5 0 0 0", "line 20: the frame has 10"),
                ("45.5 0 0\n", "45.5 0\n0 ", "line 20: the frame has 8"),
                ("45.5", "45,5", "line 20: expected a number, not '45,5'; write decimals with a point"),
                ("45.5", "nan", "line 20: expected a number"),
                ("45.5", "1e99", "line 20: expected a number below"),
                ("Time: 0.5", "Time: 0", "line 18: the frame time is 0"),
                ("Time: 0.5", "Time: 30", "line 18: the frame time is 30"),
                ("Frames: 3", "Frames: -3", "line 17: expected a count"),
                ("3 Zrotation", "3 Wrotation", "line 9: expected a channel"),
                ("3 Zrotation", "2 Zrotation", "line 9: expected JOINT"),
                ("0 1.5 0", "0 1.5", "line 9: expected a number"),
                ("}\nMOTION", "MOTION", "line 15: expected JOINT, End Site or the '}' of 'Shoulder'"),
                (ARM[ARM.index("    End"):], "", "line 10: the file is cut short")):
            for ending in "\n", "\r\n":
                self.refused(1, ["info", self.put(ARM.replace(old, new).replace("\n", ending))],
                             "take.bvh: " + words)


def along_x(name):
    """As in rigs whose every bone lies along its own X axis."""
    limb = "Arm" in name or "Hand" in name or "Shoulder" in name
    return turn("Z", -88 if "Leg" in name else 178 * ("Right" in name) if limb else 88) @ turn("X", 20)


class BodyTest(BvhTest):
    TIMES = [round(0.04 * frame, 2) for frame in range(55)]

    def setUp(self):
        super().setUp()
        self.lope("animate", "builtin:human", "--gait", "walk", "--turn-rate", 20, "--seconds", 2.2, "-o", "walk.glb")
        nodes = self.json("info", "walk.glb", "--json")["nodes"]
        self.names = [node["name"] for node in nodes[1:-1]]
        self.parents = [node["parent"] - 1 if node["parent"] else None for node in nodes[1:-1]]
        self.rest = matrices(self.json("pose", "walk.glb", "--no-vertices"))[0, 1:-1]
        self.walk = self.posed("walk.glb", self.TIMES)[:, 1:-1]

    def places(self, file, times, *options):
        """Of the joints, without the end sites."""
        names = self.json("pose", file)["names"]
        return self.posed(file, times, *options)[:, [names.index(name) for name in self.names]][..., :3, 3]

    def take(self, frames=None, **manner):
        return self.put(capture(self.names, self.parents, self.rest,
                                self.walk if frames is None else frames, **manner))

    def test_units_and_up_are_guessed_aloud(self):
        for unit, words in ((1, "in metres"), (0.1, "decimetres"), (0.0254 / 0.45, "CMU"),
                            (0.0254, "inches"), (0.01, "centimetres"), (0.001, "millimetres")):
            for degrees in 0, 90, 180:
                file = self.take(unit=unit, space=turn("X", degrees))
                self.close(self.places(file, self.TIMES), self.walk[..., :3, 3], 1e-4)
                warnings = self.lope("info", file).stderr
                self.assertIn(words, warnings)
                self.assertEqual("[bvh-up]" in warnings, degrees != 0)

    def test_a_body_that_lies_down_is_still_y_up(self):
        lying = np.eye(4)
        lying[:3, :3] = turn("X", -90)
        self.assertNotIn("[bvh-up]", self.lope("info", self.take([lying @ self.rest] * 2)).stderr)

    def test_guesses_can_be_overruled(self):
        file = self.take()
        self.close(self.places(file, [1], "--bvh-unit", 0.02, "--bvh-up", "z")[0],
                   2 * self.walk[25, :, :3, 3] @ turn("X", 90), 1e-4)
        for word, space in ("x", turn("Z", -90)), ("-x", turn("Z", 90)), ("-z", turn("X", -90)):
            self.close(self.places(self.take(space=space), [1], "--bvh-up", word)[0], self.walk[25, :, :3, 3], 1e-4)
        file = self.take()
        self.assertEqual(self.lope("info", file, "--bvh-unit", 0.01).stderr, "")
        usual = self.json("rig", file, "--json")["hip_height"]
        self.close(self.json("rig", file, "--unit", 0.005, "--json")["hip_height"], usual / 2)
        self.refused(2, ["info", file, "--bvh-up", "w"], "y, z")

    def retargeted(self, file, times):
        self.lope("retarget", "builtin:human", "--clips", file, "--fps", 25, "-o", "out.glb")
        return self.posed("out.glb", times)[:, 1:-1]

    def assert_walks_alike(self, got, tolerance):
        """Ponytails have no roles, and the path may be scaled a little."""
        joints = [i for i, name in enumerate(self.names) if "Pony" not in name]
        ours, theirs = got[:, joints, :3, 3], self.walk[:, joints, :3, 3]
        flat = np.array([1, 0, 1])
        self.close(ours - ours[:, :1] * flat, theirs - theirs[:, :1] * flat, tolerance)
        for name in "LeftFoot", "RightFoot", "Head", "UpperChest":
            at = self.names.index(name)
            self.close(got[:, at, :3, :3], self.walk[:, at, :3, :3], 0.15)

    def test_any_zero_pose_retargets(self):
        def splayed(name):
            leg = "Leg" in name or "Foot" in name or "Toes" in name
            return turn("Z", leg * (-20 if "Left" in name else 20))

        for label, axes, made in (("T pose", None, False), ("legs apart", splayed, False),
                                  ("on its back", lambda name: turn("X", 90), False),
                                  ("bones along X", along_x, True),
                                  ("legs up", lambda name: turn("X", 180 * ("Leg" in name)), True)):
            with self.subTest(label):
                file = self.take(axes=axes)
                self.assertEqual("[bvh-rest]" in self.lope("info", file).stderr, made)
                self.close(self.places(file, self.TIMES), self.walk[..., :3, 3], 1e-4)
                self.assert_walks_alike(self.retargeted(file, self.TIMES), 0.05 if made else 0.03)

    def test_a_first_frame_of_t_pose_is_the_rest_pose_and_is_not_retargeted(self):
        file = self.take([self.rest, *self.walk], axes=along_x)
        self.assertIn("the first frame", self.lope("info", file).stderr)
        self.close(self.places(file, [0])[0], self.rest[:, :3, 3], 1e-4)
        got = self.retargeted(file, [*self.TIMES, 2.2])
        self.close(got[0], got[1], 1e-3)
        self.assert_walks_alike(got[1:], 0.03)

    def test_every_command_takes_it(self):
        file = self.take()
        self.lope("convert", file, self.put((self.folder / file).read_text(), "again.bvh"), "-o", "both.glb")
        self.close(self.posed("both.glb", [1], clip="again"), self.posed(file, [1]))
        self.lope("convert", "builtin:human", file, "-o", "bound.glb")
        self.close(self.posed("bound.glb", [1])[0, 1:-1], self.walk[25], 1e-4)
        self.lope("convert", file, "-o", "take.lope")
        self.assertEqual(self.json("rig", "take.lope", "--json")["roles"]["head"]["name"], "Head")
        self.lope("animate", file, "--gait", "run", "-o", "run.glb")
        self.assertEqual(len(self.json("info", "run.glb", "--json")["clips"]), 2)
        self.assertIn("take", self.lope("check", file).stdout)
