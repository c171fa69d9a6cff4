"""Tries the ABI check on edited copies of the headers. `./dev abi` runs it."""
import shutil
import tempfile
import unittest
from pathlib import Path

import abi

APPEND_TO_DEF = ("ik.h", "} lope_aim_def;", "double extra; } lope_aim_def;")
RESET = "LOPE_API void lope_pose_reset(lope_pose *pose);"

ALLOWED = [
    ("pose.h", RESET, RESET + "\nLOPE_API void lope_pose_new(lope_pose *pose);"),
    APPEND_TO_DEF,
    ("surface.h", "} lope_surface;", "bool extra; const float *tangents; } lope_surface;"),
    ("crowd.h", "} lope_member;", "void *extra; } lope_member;"),
    ("clip.h", "} lope_wrap;", "LOPE_WRAP_NEW = 3, } lope_wrap;"),
    ("moves.h", "LOPE_GAIT_BACK = 5,", "LOPE_GAIT_BACK = 5, LOPE_GAIT_NEW = 6,"),
]

# Each with a word that the report must have.
FORBIDDEN = {
    "removed function": ("lope_pose_reset", ("pose.h", RESET, "")),
    "function moved up a library": ("lope_pose_reset", ("pose.h", RESET, ""),
                                    ("asset.h", "#endif", RESET + "\n#endif")),
    "changed parameter": ("lope_clip_sample", ("clip.h", "*clip, float seconds", "*clip, double s")),
    "added parameter": ("lope_pose_reset", ("pose.h", RESET, RESET.replace(");", ", int more);"))),
    "changed result": ("lope_clip_duration", ("clip.h", "float lope_clip_dur", "double lope_clip_dur")),
    "changed callback": ("lope_warn_fn", ("base.h", "const char *code", "int code")),
    "reordered fields": ("middle", ("ik.h", "upper, middle, end", "middle, upper, end")),
    "reordered in a def that grew": ("offset changed", APPEND_TO_DEF,
                                     ("ik.h", "lope_vec3 offset;", ""),
                                     ("ik.h", "lope_vec3 up;", "lope_vec3 up, offset;")),
    "inserted field": ("extra", ("ik.h", "float max_angle;", "double extra; float max_angle;")),
    "field inserted in padding": ("extra", ("asset.h", "lope_mirror mirror;", "lope_mirror mirror; int extra;")),
    "removed field": ("max_angle", ("ik.h", "float max_angle;", "")),
    "renamed field": ("max_angle", ("ik.h", "float max_angle;", "float most;")),
    "retyped field": ("max_angle", ("ik.h", "float max_angle;", "int32_t max_angle;")),
    "fixed struct that grew": ("lope_layer", ("pose.h", "} lope_layer;", "void *extra; } lope_layer;")),
    "changed enum value": ("LOPE_WRAP_LOOP", ("clip.h", "LOPE_WRAP_LOOP = 1", "LOPE_WRAP_LOOP = 7")),
    "removed enum value": ("LOPE_PART_EAR", ("rig.h", "LOPE_PART_EAR = 15,", "")),
    "changed constant": ("LOPE_GAIT_BACK", ("moves.h", "LOPE_GAIT_BACK = 5", "LOPE_GAIT_BACK = 6")),
    "changed macro": ("LOPE_NONE", ("base.h", "LOPE_NONE (-1)", "LOPE_NONE (-2)")),
}


class AbiTest(unittest.TestCase):
    def report_after(self, *edits):
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(abi.ROOT / "include/lope", Path(scratch, "lope"))
            for header, old, new in edits:
                path = Path(scratch, "lope", header)
                self.assertIn(old, path.read_text())
                path.write_text(path.read_text().replace(old, new, 1))
            return abi.breaks(abi.BASELINE, abi.describe(scratch))

    def test_growth_is_accepted(self):
        self.assertEqual(self.report_after(*ALLOWED), "")

    def test_breaks_are_named(self):
        for name, (word, *edits) in FORBIDDEN.items():
            with self.subTest(name):
                self.assertIn(word, self.report_after(*edits))

    def test_a_library_must_export_what_its_header_declares(self):
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(abi.ROOT / "include/lope", Path(scratch, "lope"))
            path = Path(scratch, "lope/pose.h")
            path.write_text(path.read_text().replace("lope_pose_reset", "lope_pose_clear"))
            report = "".join(abi.export_faults(scratch, abi.ROOT / "build"))
        self.assertIn("liblope lacks lope_pose_clear", report)
        self.assertIn("liblope_io exports lope_pose_reset", report)

    def test_the_baseline_holds_nothing_private(self):
        self.assertNotRegex(abi.BASELINE.read_text(), r"'lp_|path='/")
