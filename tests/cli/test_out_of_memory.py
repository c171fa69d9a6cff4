"""The main jobs with one call to malloc failing. Each must then give its usual result, or fail
with a message and leave every file as it was; and it must neither crash nor leak.

A first run lists one request from each place in the code. A seeded few of those are tried, or
all of them with LOPE_EVERY_PLACE=1."""
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from collections import namedtuple

import unity_files as u
from puppet import Puppet
from tool import LOPE, SHARED, pendulum
from unity_case import UnityTest
from unity_files import Ref

SHIM = os.environ.get("LOPE_FAILING_MALLOC")
SAMPLE = 12
Outcome = namedtuple("Outcome", "status stdout stderr files places callers held")

MACHINE = {"version": 1, "name": "Hero", "parameters": [{"name": "speed"}], "layers": [{
    "name": "Base", "states": [
        {"name": "Idle", "motion": "Swing", "transitions": [{"to": "Move", "when": [["speed", ">", 1]]}]},
        {"name": "Move", "motion": {"blend": "1d", "x": "speed", "children": [
            {"clip": "Swing", "at": 1}, {"clip": "Swing", "at": 3}]}}]}]}
BVH = (b"HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation "
       b"Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.1\n"
       b"0 1 0 0 0 0\n0 1 1 9 0 0\n")


@unittest.skipUnless(SHIM, "malloc cannot be replaced here")
class Jobs(UnityTest):
    def snapshot(self):
        return {str(path.relative_to(self.folder)): path.is_file() and path.read_bytes()
                for path in self.folder.rglob("*")}

    def restore(self, before, now):
        for name in sorted(now.keys() - before.keys(), reverse=True):
            (os.rmdir if now[name] is False else os.remove)(self.folder / name)
        for name, data in before.items():
            if now.get(name) != data:
                self.put(name, data)

    def attempt(self, arguments, typed, before, fail_at):
        with tempfile.TemporaryFile("w+") as report:
            options = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
            done = subprocess.run(
                [LOPE, *arguments], cwd=self.folder, input=typed, capture_output=True, text=True,
                errors="replace", timeout=120, check=False, pass_fds=[report.fileno()],
                env={**os.environ, "LD_PRELOAD": SHIM, "ASAN_OPTIONS": options,
                     "FAIL_AT": str(fail_at), "FAIL_REPORT": str(report.fileno())})
            report.seek(0)
            rows = [line.split() for line in report]
        files = self.snapshot()
        self.restore(before, files)
        return Outcome(done.returncode, done.stdout, done.stderr, files,
                       [int(number) for word, number in rows if word == "place"],
                       [hex(int(number)) for word, number in rows if word == "caller"],
                       sum(int(number) for word, number in rows if word == "held"))

    def judge(self, got, usual, before):
        self.assertIn(got.status, (0, 1), got.stderr)
        if got.status == 0:
            self.assertEqual([name for name in {*got.files, *usual.files}
                              if got.files.get(name) != usual.files.get(name)], [], got.stderr)
            self.assertEqual(got.stdout, usual.stdout, got.stderr)
        else:
            self.assertRegex(got.stderr, "(?i)memory")
            # A report that cannot be printed is a failure too, after the files are in place.
            self.assertTrue(got.files in (before, usual.files), got.stderr)
        # The option parser ends the program itself. A sanitizer does its own counting.
        if "virtual memory exhausted" not in got.stderr and not self.sanitized:
            self.assertLessEqual(got.held, usual.held + 1, got.stderr)  # The 1 is stdout's buffer.

    def sweep(self, command, typed=""):
        arguments = command.split()
        if arguments[0] not in self.lope("--help").stdout:
            self.skipTest(f"this build has no {arguments[0]}")
        self.sanitized = "AddressSanitizer" in self.lope(
            "--version", env={**os.environ, "ASAN_OPTIONS": "help=1"}).stderr
        self.put("out.glb", b"earlier work")
        before = self.snapshot()
        usual = self.attempt(arguments, typed, before, 0)
        self.assertEqual(usual.status, 0, usual.stderr)
        if not usual.places:
            self.skipTest("this build has a malloc of its own")
        every = os.environ.get("LOPE_EVERY_PLACE")
        for request in usual.places if every else random.Random(1).sample(usual.places, SAMPLE):
            got = self.attempt(arguments, typed, before, request)
            with self.subTest(request=request, addr2line=" ".join(got.callers)):
                self.judge(got, usual, before)

    def machined(self):
        self.write(MACHINE, "hero.json")
        self.lope("machine", self.write(pendulum()), "--add", "hero.json", "-o", "hero.glb")

    def test_gltf(self):
        self.sweep(f"convert {self.write(pendulum())} model.gltf -o out.gltf")

    def test_draco(self):
        model = SHARED / "gltf/spec/kenney_skater_draco.gltf"
        if not model.exists() or subprocess.run([LOPE, "info", model], capture_output=True,
                                                check=False).returncode:
            self.skipTest("it needs the sample models, and a Draco decoder")
        for path in model.parent.glob(model.stem + "*"):
            shutil.copy(path, self.folder)
        self.sweep(f"info {model.name} --json")

    def test_bvh(self):
        self.sweep(f"convert {self.put('a.bvh', BVH)} -o out.glb")

    def test_bundle(self):
        texture = {"m_Width": 1, "m_Height": 1, "m_TextureFormat": 4, "image data": b"1234"}
        objects = {1: u.mesh({4: (0, 0, "f", [0] * 6)}), 2: u.material(Ref(3)),
                   3: ("Texture2D", texture), **u.node(10, "Prop", components=u.drawn(Ref(1), [Ref(2)]))}
        self.sweep(f"convert {self.put('a.bundle', u.bundle({'CAB-1': u.serialized(objects)}, 1))} -o out.glb")

    def test_machine(self):
        self.machined()
        self.sweep("machine model.gltf --add hero.json -o out.glb")

    def test_to_unity(self):
        self.machined()
        self.sweep("convert hero.glb --to unity -o Hero")

    def test_from_unity(self):
        self.machined()
        self.lope("convert", "hero.glb", "--to", "unity", "-o", "Hero")
        self.sweep("convert Hero -o out.glb")

    def test_to_pack(self):
        self.machined()
        self.sweep("convert hero.glb -o out.lope")

    def test_from_pack(self):
        self.machined()
        self.lope("convert", "hero.glb", "-o", "hero.lope")
        self.sweep("convert hero.lope -o out.glb")

    def test_animate(self):
        self.write({"version": 1, "planted": {"bounce": 1.3}}, "tuning.json")
        self.sweep(f"animate {self.write(Puppet().model)} --gait walk --seconds 0.2 "
                   "--tuning tuning.json -o out.glb")

    def test_retarget(self):
        self.write(Puppet().add_walk("Walk").model, "walk.gltf")
        self.sweep(f"retarget {self.write(Puppet().model)} --clips walk.gltf -o out.glb")

    def test_rig_map_and_moves(self):
        self.write(self.json("rig", self.write(Puppet().model), "--json"), "map.json")
        self.sweep("rig model.gltf --rig map.json --json")
        self.sweep("moves -o moves.json")

    def test_pose(self):
        self.sweep(f"pose {self.write(pendulum())} --clip Swing")

    def test_script(self):
        self.put("a.lua", b'anim.rotate("Base", "up", 90)\nstep(0.5)\n'
                          b'print(get("Base").rotation[2])\nsave("out.glb")\n')
        self.sweep(f"run a.lua {self.write(pendulum())} --allow-write .")

    def test_console(self):
        # It goes on after an error, so what it saves may lack a command, and nothing is saved here.
        self.sweep(f"console {self.write(pendulum())}",
                   "anim.play Base Swing\nnode.add Base Lamp\nanim.hover Lamp\nstep 0.5\nget Lamp\nundo\n")
