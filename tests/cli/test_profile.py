"""--seed, --leather and --cloth."""
import hashlib
import json
import subprocess
import unittest
from pathlib import Path

from tool import LOPE, ToolTest

VALIDATOR = Path(LOPE).parent / "node-tools" / "validate.mjs"


class Profile(ToolTest):
    def horse(self, *options):
        """Its materials' colours by name, and its vertices."""
        done = self.lope("convert", "builtin:horse", *options, "-o", "horse.gltf")
        self.assertEqual(done.stderr, "")
        model = json.loads((self.folder / "horse.gltf").read_text())
        colours = {material["name"]: material["pbrMetallicRoughness"]["baseColorFactor"][:3]
                   for material in model["materials"]}
        return colours, (self.folder / "horse.bin").read_bytes()

    def test_a_seed_gives_the_same_bytes_on_every_machine(self):
        # Reshaping the model changes this on purpose; a compiler or a CPU must not.
        self.assertEqual(hashlib.sha256(self.horse("--seed", 12345)[1]).hexdigest()[:16], "9f7df46138d6f66e")

    def test_seeds_differ_from_each_other_and_from_the_usual_horse(self):
        options = [], ["--seed", 0], ["--seed", 1], ["--seed", 2**32 - 1]
        self.assertEqual(len({self.horse(*each)[1] for each in options}), len(options))

    def test_colours_change_the_tack_and_nothing_else(self):
        colours, vertices = self.horse("--leather", "#FF8000", "--cloth", "0,0.2,1")
        for name, linear in ("Leather", [1, 0.2159, 0]), ("Cloth", [0, 0.0331, 1]):
            for got, expected in zip(colours[name], linear):
                self.assertAlmostEqual(got, expected, 3)
        self.assertEqual(vertices, self.horse()[1])
        self.assertEqual(self.horse("--seed", 5, "--leather", "ff8000")[0]["Leather"],
                         colours["Leather"])

    def test_every_command_that_takes_a_file_takes_them(self):
        for command in "info", "pose", "convert", "rig", "animate", "check", "bench":
            self.assertIn("--leather=COLOUR", self.lope(command, "--help").stdout)
        poses = [self.json("pose", "builtin:horse", "--no-vertices", "--seed", n) for n in (1, 2)]
        self.assertNotEqual(*poses)

    def test_mistakes_are_refused(self):
        for seed in "", "-1", "1.5", "4294967296", "9" * 30, "bay":
            self.refused(2, ["info", "builtin:horse", f"--seed={seed}"], "--seed", "whole number")
        for colour in "", "red", "#fff", "#12345g", "1,1", "1,1,1,1", "255,0,0", "nan,0,0", "0,,0":
            self.refused(2, ["info", "builtin:horse", f"--cloth={colour}"], "--cloth", "not a colour")

    def test_another_model_says_that_they_do_nothing(self):
        for option in ["--seed", 1], ["--cloth", "#102030"]:
            self.assertIn("[profile-unused]", self.lope("info", "builtin:human", *option).stderr)

    @unittest.skipUnless(VALIDATOR.is_file(), f"{VALIDATOR} is absent")
    def test_the_khronos_validator_passes_it(self):
        self.lope("convert", "builtin:horse", "-o", "usual.glb")
        self.lope("convert", "builtin:horse", "--seed", 7, "-o", "cob.glb")
        done = subprocess.run(["node", VALIDATOR, "usual.glb", "cob.glb"], cwd=self.folder,
                              text=True, capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout)
