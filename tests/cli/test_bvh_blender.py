"""BVH as lope reads it, against Blender's import of the same files."""
import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

import numpy as np
from mocap import matrices
from tool import SHARED, ToolTest

SAMPLES = Path(os.environ.get("LOPE_BVH_SAMPLES", "/usr/share/assimp/models/BVH"))
EXPORTS = [("bipeds/cesium_man.glb", {"rotate_mode": "YZX"}), ("bipeds/kaykit_knight.glb", {}),
           ("bipeds/gdquest_mannequiny.glb", {"root_transform_only": True, "global_scale": 100}),
           ("quadrupeds/fox.glb", {"rotate_mode": "XZY"})]


@unittest.skipUnless(shutil.which("blender"), "Blender is not installed")
class BlenderTest(ToolTest):
    def compare(self, jobs):
        if not jobs:
            self.skipTest("the sample files are absent")
        path = self.folder / self.write(jobs, "jobs.json")
        subprocess.run(["blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P",
                        Path(__file__).with_name("blender_bvh.py"), "--", path],
                       check=True, stdout=subprocess.DEVNULL)
        for job in json.loads(path.read_text()):
            with self.subTest(job["file"]):
                gap = self.gap(job["file"], job["shots"])
                print(f"{Path(job['file']).name}: {gap:.1e} of its size")
                self.assertLess(gap, 1e-3)

    def gap(self, file, shots):
        """The worst of its joints, as a share of the skeleton's size."""
        step = float(re.search(r"Frame Time:\s*(\S+)", Path(file).read_text())[1])
        pose = self.json("pose", file, "--clip", 0, "--bvh-unit", 1, "--bvh-up", "y", "--times",
                         ",".join(str(int(frame) * step) for frame in shots))
        gaps = []
        for world, bones in zip(matrices(pose), shots.values()):
            ours = world[[pose["names"].index(name) for name in bones]][:, :3, 3]
            theirs = np.array(list(bones.values()))
            gaps.append(np.linalg.norm(ours - theirs, axis=1).max() / np.ptp(theirs, axis=0).max())
        return max(gaps)

    def test_captures(self):
        self.compare([{"file": str(path)} for path in sorted(SAMPLES.glob("*.bvh"))])

    def test_blenders_own_exports(self):
        self.compare([{"model": str(SHARED / "gltf" / model), "options": options,
                       "file": str(self.folder / f"{Path(model).stem}.bvh")}
                      for model, options in EXPORTS if (SHARED / "gltf" / model).exists()])
