"""Runs each job with the tool for Linux and with lope.exe under Wine, and compares the results."""
import json
import os
import shutil
import subprocess

from tool import LOPE, SHARED, ToolTest, pendulum

FOLDER, MODEL = "Mes modèles 馬", "héros ñ"
NATIVE, WINDOWS = [LOPE], ["wine", os.environ["LOPE_EXE"]]


class Compare(ToolTest):
    def setUp(self):
        super().setUp()
        self.sides = self.folder / "linux", self.folder / "windows"
        for side in self.sides:
            (side / FOLDER).mkdir(parents=True)
            (side / FOLDER / f"{MODEL}.gltf").write_text(json.dumps(pendulum()))

    def both(self, *arguments, status=0, typed=b""):
        """A bar in an argument stands for each system's own separator."""
        results = []
        for side, tool, slash in zip(self.sides, (NATIVE, WINDOWS), "/\\"):
            words = [word.replace("|", slash) for word in arguments]
            done = subprocess.run([*tool, *words], cwd=side, input=typed, capture_output=True,
                                  check=False)
            self.assertEqual(done.returncode, status, done.stderr.decode())
            results.append(done)
        return results

    def assert_same_files(self):
        linux, windows = ({str(path.relative_to(side)): path.read_bytes()
                           for path in side.rglob("*") if path.is_file()} for side in self.sides)
        self.assertEqual(sorted(linux), sorted(windows))
        self.assertEqual([name for name in linux if linux[name] != windows[name]], [])

    def assert_same_poses(self):
        """For files with pictures, which another zlib may compress to other bytes."""
        for model in self.sides[0].glob("*.glb"):
            linux, windows = (self.json("pose", side / model.name) for side in self.sides)
            self.assertEqual(linux, windows)

    def bring(self, sample):
        source = SHARED / sample
        if not source.exists():
            self.skipTest(f"there is no {source}")
        for side in self.sides:
            (shutil.copytree if source.is_dir() else shutil.copy)(source, side / FOLDER / source.name)
        return f"{FOLDER}|{source.name}"

    def test_animate_a_biped(self):
        self.both("animate", "builtin:human", "--sidecar", "-o", f"{FOLDER}|{MODEL}.glb")
        self.assert_same_files()

    def test_animate_a_horse_and_rider(self):
        self.both("animate", "builtin:horse", "--rider", "builtin:human", "--gait", "canter",
                  "--name", "galop à gauche", "-o", f"{FOLDER}|{MODEL}.glb")
        self.assert_same_files()

    def test_animate_a_model_in_place(self):
        model = self.bring("gltf/mocap/mocap67_full.glb")
        for side in self.sides:
            (side / model.replace("|", "/")).chmod(0o644)
        self.both("animate", model, "--gait", "run", "-o", model)
        self.assert_same_files()

    def test_convert_to_each_format_and_back(self):
        for ending in ".gltf", ".glb", ".lope":
            self.both("convert", f"{FOLDER}|{MODEL}.gltf", "-o", f"{FOLDER}|copie é{ending}")
            self.both("convert", f"{FOLDER}|copie é{ending}", "-o", f"retour{ending}.glb")
        self.both("convert", f"{FOLDER}|{MODEL}.gltf", "--to", "unity", "-o", f"{FOLDER}|Unité")
        self.both("convert", f"{FOLDER}|Unité", "-o", "unité.glb")
        self.both("convert", f"{FOLDER}|Unité|Unité.prefab", "-o", "prefab.glb")
        self.assert_same_files()

    def test_convert_unity_files(self):
        for sample in "bundles/shark-lzma.bundle", "bundles/drudge.bundle", "projects/statue":
            self.both("convert", self.bring(f"unity/{sample}"), "-o", f"{sample.split('/')[1]}.glb")
        self.assert_same_poses()

    def test_a_long_path(self):
        deep = "|".join(["dossier très long " * 3 + "é"] * 6)
        for side in self.sides:
            (side / deep.replace("|", "/")).mkdir(parents=True)
        self.both("convert", f"{FOLDER}|{MODEL}.gltf", "-o", f"{deep}|a.gltf")
        self.both("convert", f"{deep}|a.gltf", "-o", f"{deep}|a.gltf")
        self.assert_same_files()

    def test_printed_json(self):
        linux, windows = self.both("info", f"{FOLDER}|{MODEL}.gltf", "--json")
        self.assertEqual(linux.stdout, windows.stdout)

    def test_errors_name_the_file_in_utf8(self):
        for done in self.both("info", "absent é.glb", status=1):
            self.assertIn("absent é.glb: cannot read: No such file", done.stderr.decode())
        self.both("convert", "builtin:yard", "-o", "no|folder.glb", status=1)
        self.assert_same_files()

    def test_the_console(self):
        self.both("console", f"{FOLDER}|{MODEL}.gltf",
                  typed="anim.rotate Base up 90\r\nsave scène.glb\r\n".encode())
        self.assertTrue((self.sides[1] / "scène.glb").exists())
        self.assert_same_files()

    def test_a_script_writes_only_in_its_folder(self):
        for name, status in ("in.glb", 0), ("../out.glb", 1):
            for side, slash in zip(self.sides, "/\\"):
                (side / "a.lua").write_text(f"save([[{name.replace('/', slash)}]])")
            self.both("run", "a.lua", f"{FOLDER}|{MODEL}.gltf", "--allow-write", FOLDER, status=status)
        self.assertEqual([path.name for path in self.sides[1].rglob("*.glb")], ["in.glb"])

    def test_two_threads_and_the_clock(self):
        done = self.both("bench", "--only", "two_thread_frame_10000", "--json")[1]
        self.assertTrue(json.loads(done.stdout))
