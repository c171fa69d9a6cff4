"""FBX and COLLADA as lope reads them, against Blender's import of the same files."""
import json
import shutil
import subprocess
import unittest
from pathlib import Path

import numpy as np
from fbx_files import text_to_binary
from tool import SHARED, ToolTest

SAMPLES = Path("/usr/share/assimp/models")
Z_UP = {"axis_up": "Z", "axis_forward": "Y", "apply_scale_options": "FBX_SCALE_ALL"}
EXPORTS = [("bipeds/cesium_man.glb", ".fbx", {}), ("quadrupeds/fox.glb", ".dae", {}),
           ("bipeds/quaternius_robot.glb", ".fbx", {}), ("bipeds/kenney_skater.glb", ".fbx", Z_UP),
           ("quadrupeds/fox.glb", ".fbx", {}), ("spec/animated_morph_cube.glb", ".fbx", {})]
# Blender imports no triangles from these.
BEYOND_BLENDER = {"ConcavePolygon.dae", "cube_tristrips.dae", "earthCylindrical.DAE", "teapots.DAE"}
REFUSED = {"transparentTest.fbx": "damaged", "cube_UTF16LE.dae": "UTF-16"}


def is_fbx(file):
    return file.suffix.lower() == ".fbx"


def distance(first, second):
    """How far some point of either set is from the other set, of up to 300 points of each."""
    return max(np.linalg.norm(b - point, axis=1).min()
               for a, b in ((first, second), (second, first)) for point in a[::len(a) // 300 + 1])


@unittest.skipUnless(shutil.which("blender"), "Blender is not installed")
class BlenderTest(ToolTest):
    def blender(self, jobs):
        path = self.folder / self.write(jobs, "jobs.json")
        done = subprocess.run(["blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P",
                               Path(__file__).with_name("blender_side.py"), "--", path],
                              check=False, capture_output=True, text=True, errors="replace")
        self.assertEqual(done.returncode, 0, done.stdout[-500:] + done.stderr[-1500:])
        return json.loads(path.read_text())

    def gap(self, file, shot):
        """The worst of its vertices and joints, as a share of the model's size."""
        clip = ["--clip", shot["clip"], "--times", shot["time"]] if "clip" in shot else []
        pose = self.json("pose", file, *clip)
        ours = np.array([v for part in pose["vertices"].values() for v in part[0]])
        theirs = np.array(shot["vertices"])
        self.assertEqual(len(ours) > 0, len(theirs) > 0)
        if len(ours) == 0:
            return 0
        gaps = [distance(ours, theirs)]
        # From COLLADA, Blender makes bones of its own out of the bind poses.
        for name, head in shot["bones"].items() if is_fbx(file) else ():
            places = [world[12:15] for other, world in zip(pose["names"], pose["world"][0])
                      if other == name]
            gaps += [np.linalg.norm(np.array(places) - head, axis=1).min()] if places else []
        return max(gaps) / np.ptp(theirs, axis=0).max()

    def for_blender(self, file):
        data = file.read_bytes()
        if not data.startswith(b"; FBX"):
            return file
        (self.folder / ("binary " + file.name)).write_bytes(text_to_binary(data.decode("latin-1")))
        return self.folder / ("binary " + file.name)

    def compare(self, files):
        # Blender has no clips in COLLADA, and plays the first.
        jobs = [{"file": str(self.for_blender(file)),
                 "clips": [clip["name"] for clip in self.json("info", file, "--json")["clips"]]
                 [:3 if is_fbx(file) else 1]}
                for file in files]
        for file, shots in zip(files, self.blender(jobs)):
            with self.subTest(file.name):
                self.assertIsInstance(shots, list)
                worst = max(self.gap(file, shot) for shot in shots)
                print(f"{file.name}: {worst:.1e}")
                self.assertLess(worst, 1e-3)

    @unittest.skipUnless((SAMPLES / "FBX").is_dir(), "assimp-testmodels is not installed")
    def test_assimps_samples(self):
        files = [file for kind in ("FBX", "Collada") for file in sorted((SAMPLES / kind).rglob("*"))
                 if file.suffix.lower() in (".fbx", ".dae")]
        for file in files:
            if file.name in REFUSED:
                self.refused(1, ["info", file], REFUSED[file.name])
            elif file.name in BEYOND_BLENDER:
                self.assertTrue(self.json("pose", file)["vertices"])
        self.compare([file for file in files if file.name not in {*REFUSED, *BEYOND_BLENDER}])

    @unittest.skipUnless((SHARED / "gltf").is_dir(), "the shared models are absent")
    def test_what_blender_exports(self):
        files = [self.folder / (Path(name).stem + kind) for name, kind, _ in EXPORTS]
        self.blender([{"file": str(SHARED / "gltf" / name), "output": str(file), "options": options}
                      for (name, _, options), file in zip(EXPORTS, files)])
        self.compare(files + sorted((SHARED / "unity").rglob("*.fbx")))
