"""lope check, on clips whose faults are known."""
import math
import re
import struct
import subprocess
import sys
import unittest
import zlib

from puppet import DUTY, SPEED, Puppet
from tool import SHARED, ToolTest

# Skate is measured over this much of a stance of 36 samples.
MIDDLE_SECONDS = 26 / 60


def read_png(path):
    """The rows of an RGB picture."""
    data, packed, at = path.read_bytes(), b"", 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8:at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    raw, stride = zlib.decompress(packed), 3 * struct.unpack_from(">I", data, 16)[0]
    rows = [bytes(3 + stride)]
    for start in range(0, len(raw), stride + 1):
        method, above, row = raw[start], rows[-1], bytearray(3) + raw[start + 1:start + 1 + stride]
        for i in range(3, len(row)) if method else ():
            a, b, c = row[i - 3], above[i], above[i - 3]
            guess = min(a, b, c, key=lambda v: abs(a + b - c - v)) if method == 4 else (a, b, (a + b) // 2)[method - 1]
            row[i] = (row[i] + guess) % 256
        rows.append(row)
    return rows


class KnownFaults(ToolTest):
    def check(self, *options, **walk):
        report = self.json("check", self.write(Puppet().add_walk("Walk", **walk).model), "--json", *options)
        return report, {key: figure["percent"] for key, figure in report["figures"].items()}

    def test_all_gives_each_clip_a_verdict(self):
        self.lope("animate", "builtin:human", "--clips", "walk,jump_start", "-o", "set.glb")
        self.lope("animate", "set.glb", "--gait", "run", "--style", "smooth", "-o", "set.glb")
        self.assertRegex(self.lope("check", "set.glb", "--all").stdout,
                         r"^walk +ok\njump_start +ok\nrun +OVER: .*%.*\n$")
        self.assertEqual(self.json("check", "set.glb", "--all", "--json")["clips"],
                         [self.json("check", "set.glb", "--clip", i, "--json") for i in range(3)])
        self.refused(2, ["check", "set.glb", "--all", "--clip", "walk"], "--all")

    def test_a_sound_loop_has_its_speed_and_footfalls_found(self):
        report, percent = self.check()
        self.assertEqual((report["speed_source"], report["loops"]), ("estimated", True))
        self.assertAlmostEqual(report["speed"], SPEED, 3)
        for key in "skate", "drag", "penetration", "hover", "seam":
            self.assertLess(percent[key], .01, key)
        for side, down, up in ("left", .25, .85), ("right", .75, .35):
            [stance] = report["feet"][side]["stances"]
            self.assertLess(math.dist((stance["down"], stance["up"]), (down, up)), 1e-4)
            self.assertAlmostEqual(report["feet"][side]["duty"], DUTY, 3)

    def test_a_travelling_clip_loops_once_its_travel_is_taken_out(self):
        report, percent = self.check(travel=True, strides=3, slip=.06, sink=.02)
        self.assertEqual((report["speed_source"], report["loops"]), ("clip", True))
        self.assertAlmostEqual(percent["skate"], 6 * MIDDLE_SECONDS, 1)
        self.assertAlmostEqual(percent["penetration"], 2, 2)
        self.assertFalse(report["figures"]["skate"]["ok"])
        self.assertEqual(len(report["feet"]["right"]["stances"]), 3)

    def test_a_given_speed_outranks_a_stored_one(self):
        stored = {"in_place": True, "velocity": [0, 0, SPEED + .06], "turn_rate": 0}
        report, percent = self.check(details=stored)
        self.assertEqual(report["speed_source"], "stored")
        self.assertAlmostEqual(percent["skate"], 6 * MIDDLE_SECONDS, 1)
        report, percent = self.check("--speed", 2 * SPEED, "--unit", 2, details=stored)
        self.assertEqual(report["speed_source"], "given")
        self.assertLess(percent["skate"], .01)

    def test_feet_that_never_hold_do_not_pass(self):
        report, percent = self.check("--speed", 3 * SPEED)
        self.assertEqual((percent["skate"], report["figures"]["skate"]["ok"]), (None, False))
        self.assertGreater(percent["drag"], 30)

    def test_a_stored_turn_is_followed(self):
        stored = {"in_place": True, "velocity": [0, 0, SPEED]}
        self.assertLess(self.check(turn=45, details={**stored, "turn_rate": 45})[1]["skate"], .05)
        self.assertGreater(self.check(turn=45, details={**stored, "turn_rate": 0})[1]["skate"], 1)

    def test_a_seam_is_measured_and_placed(self):
        report, percent = self.check(seam=.05, sink=-.03)
        self.assertAlmostEqual(percent["seam"], 5, 2)
        self.assertAlmostEqual(percent["hover"], 3, 2)
        self.assertFalse(report["loops"])
        self.assertEqual([(s["down"] is None, s["up"] is None) for s in report["feet"]["right"]["stances"]],
                         [(True, False), (False, True)])
        self.assertRegex(self.lope("check", "model.gltf").stdout, r"seam +5.00% .* OVER .*'head'")

    def test_the_ground_can_slope(self):
        self.assertGreater(self.check(travel=True, climb=.02)[1]["hover"], 1.5)
        report, percent = self.check("--ground", f"slope:{math.degrees(math.atan(.02))}", travel=True, climb=.02)
        self.assertTrue(report["loops"])
        # The feet stay level, so their toes, 0.18 m ahead, dig in.
        self.assertAlmostEqual(percent["penetration"], 18 * .02, 2)

    def test_a_baked_clip_is_checked_on_its_own_ground(self):
        self.lope("animate", "builtin:human", "--gait", "walk", "--ground", "slope:12", "-o", "up.glb")
        for arguments, holds in ([], True), (["--ground", "flat"], False):
            report = self.json("check", "up.glb", "--json", *arguments)
            self.assertEqual(report["figures"]["hover"]["ok"], holds)

    def test_a_chart_draws_stances_by_length_and_by_fault(self):
        for slip, colour in (0, (38, 110, 178)), (.06, (204, 92, 12)):
            self.check("--chart", "chart.png", travel=True, slip=slip)
            rows = read_png(self.folder / "chart.png")
            # Of a plot 1050 pixels wide.
            self.assertAlmostEqual(max(row.count(bytes(colour)) for row in rows), DUTY * 1050, delta=3)

    def test_mistakes_are_refused(self):
        self.refused(1, ["check", self.write(Puppet().model)], "no clips")
        file = self.write(Puppet().add_walk("Walk", travel=True).add_walk(
            "Odd", details={"in_place": True, "velocity": "fast"}).model)
        self.refused(1, ["check", file, "--clip", "Wlak"], "Walk")
        self.refused(1, ["check", file, "--clip", "Odd"], "animations[1]", "velocity")
        self.refused(1, ["check", file, "--clip", 0, "--speed", 1], "travels by itself")
        self.refused(1, ["check", file, "--clip", 0, "--chart", "absent/chart.png"], "absent/chart.png")
        self.refused(2, ["check", file, "--chart", "chart.gif"], ".png")
        self.refused(2, ["check", file, "--ground", "slope:steep"], "slope")


@unittest.skipUnless(SHARED.is_dir(), "the sample models are absent")
class SampleClips(ToolTest):
    def test_figures_agree_with_the_independent_checker(self):
        for name, clip in [("quaternius_mannequin.gltf", "Walk_Loop"), ("kaykit_knight.glb", "Walking_A"),
                           ("quaternius_robot.glb", "Robot_Walking")]:
            with self.subTest(name):
                path = SHARED / "gltf/bipeds" / name
                report = self.json("check", path, "--clip", clip, "--json")
                theirs = subprocess.run(
                    [sys.executable, "-B", SHARED / "tools/gait_check.py", path, "--rig", f"bipeds/{name}",
                     "--gait", "any", "--clip", clip, "--belt", str(report["speed"]), "--loops", "6"],
                    capture_output=True, text=True, check=False)
                if "No module named" in theirs.stderr:
                    self.skipTest("numpy is absent")
                for key in "skate", "penetration":
                    value = float(re.search(rf"^{key} % +(\S+)", theirs.stdout, re.M)[1])
                    self.assertAlmostEqual(report["figures"][key]["percent"], max(value, 0), delta=.05)
