"""Each writer meets a full disk and an interrupt at each step, and leaves its files whole or as
they were."""
import itertools
import os
import resource
import shutil
import signal
import stat
import subprocess

from tool import LOPE, ToolTest, pendulum

MACHINE = {"version": 1, "name": "m", "layers": [
    {"name": "base", "states": [{"name": "swing", "motion": {"clip": "Swing"}}]}]}


class Writes(ToolTest):
    def setUp(self):
        super().setUp()
        self.write(pendulum())
        self.out = self.folder / "out"

    def run_lope(self, arguments, typed, environment=None, **options):
        options.setdefault("stdout", subprocess.DEVNULL)
        options.setdefault("stderr", subprocess.PIPE)
        return subprocess.run([LOPE, *arguments], cwd=self.folder, input=typed, text=True,
                              env={**os.environ, "MESA_SHADER_CACHE_DISABLE": "true",
                                   **(environment or {})}, check=False, timeout=300, **options)

    def run_with_fault(self, arguments, typed, step, number):
        """`number` is a signal's, or None for a full disk."""
        return self.run_lope(arguments, typed, {
            "LD_PRELOAD": os.environ["LOPE_FAULTY_DISK"], "FAULT_AT": str(step),
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
            **({"FAULT_SIGNAL": str(int(number))} if number else {})},
            # Whatever started the tests may be ignoring it.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def contents(self):
        """None for a folder."""
        return {str(path.relative_to(self.out)): path.read_bytes() if path.is_file() else None
                for path in self.out.rglob("*")}

    def lay_out(self, contents):
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()
        for name, data in sorted(contents.items()):
            if data is None:
                (self.out / name).mkdir()
            else:
                (self.out / name).write_bytes(data)

    def write_whole(self, arguments, typed, before):
        self.lay_out(before)
        done = self.run_lope(arguments, typed)
        if "this build" in done.stderr:
            self.skipTest(done.stderr)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotEqual(self.contents(), before)
        return self.contents()

    def fail_each_step(self, arguments, typed, before, whole, between=()):
        """Gives the last step that failed. A folder's many files are alike, so it strides on."""
        last = 0
        for step in itertools.chain(range(1, 10), itertools.count(10, 5)):
            self.lay_out(before)
            done = self.run_with_fault(arguments, typed, step, None)
            if "fault\n" not in done.stderr:
                break
            self.assertEqual(done.returncode, 1, done.stderr)
            self.assertRegex(done.stderr, r"out/.*: No space left on device")
            self.assertIn(self.contents(), [before, *between], f"step {step}")
            last = step
        self.assertGreaterEqual(last, 3)
        self.assertEqual(self.contents(), whole)
        return last

    def interrupt(self, arguments, typed, before, outcomes, steps):
        for step, number in zip(steps, itertools.cycle([signal.SIGINT, signal.SIGTERM])):
            self.lay_out(before)
            done = self.run_with_fault(arguments, typed, step, number)
            self.assertEqual(done.returncode, -number, done.stderr)
            self.assertIn(self.contents(), outcomes, f"step {step}")

    def limit_size(self, arguments, typed, before):
        self.lay_out(before)
        done = self.run_lope(arguments, typed,
                             preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)))
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("File too large", done.stderr)
        self.assertEqual(self.contents(), before)

    def check(self, line, typed=""):
        arguments = line.split()
        whole = self.write_whole(arguments, typed, {})
        old = {name: data and b"old" for name, data in whole.items()}
        # With several files, taking new ones away is another matter than putting old ones back.
        for before in [old, {}] if len(whole) > 1 else [old]:
            steps = self.fail_each_step(arguments, typed, before, whole)
            self.interrupt(arguments, typed, before, [before, whole], {1, 2, steps // 2, steps})
        self.limit_size(arguments, typed, old)


class EachWriter(Writes):
    def test_glb(self):
        self.check("convert model.gltf -o out/a.glb")

    def test_gltf_and_bin(self):
        self.check("convert model.gltf -o out/a.gltf")

    def test_pack(self):
        self.check("convert model.gltf -o out/a.lope")

    def test_anim(self):
        self.check("convert model.gltf -o out/a.anim")

    def test_unity_folder(self):
        self.check("convert model.gltf --to unity -o out/Pendulum")

    def test_png(self):
        self.check("render model.gltf --size 32x32 -o out/a.png")

    def test_gif(self):
        self.check("render model.gltf --size 32x32 --fps 2 -o out/a.gif")

    def test_chart(self):
        self.lope("animate", "builtin:human", "--gait", "run", "--seconds", 0.5, "-o", "run.glb")
        self.check("check run.glb --chart out/a.png")

    def test_tuning(self):
        self.check("tuning -o out/a.json")

    def test_moves(self):
        self.check("moves -o out/a.json")

    def test_machine(self):
        self.lope("machine", "model.gltf", "--add", self.write(MACHINE, "m.json"), "-o", "m.glb")
        self.check("machine m.glb --extract m -o out/a.json")

    def test_console_save(self):
        self.check("console model.gltf", "save out/a.glb\n")

    def test_console_bake(self):
        self.check("console model.gltf", "anim.rotate Base up 90\nbake out/a.glb 0.1\n")

    def test_console_rig_map(self):
        self.check("console builtin:human", "character.attach Hips\nrig.save Hips out/a.json\n")

    def test_model_and_then_its_sidecar(self):
        arguments = "animate builtin:human --clips run --sidecar -o out/a.glb".split()
        whole = self.write_whole(arguments, "", {})
        model = {"a.glb": whole["a.glb"]}
        steps = self.fail_each_step(arguments, "", {}, whole, [model])
        self.interrupt(arguments, "", {}, [{}, model, whole], [1, steps])


class OverTheInput(Writes):
    def test_it_is_kept_or_replaced_by_a_sound_file(self):
        for name in "a.glb", "a.gltf", "a.lope":
            before = self.write_whole(["convert", "model.gltf", "-o", f"out/{name}"], "", {})
            self.write(MACHINE, "m.json")
            arguments = ["convert", f"out/{name}", "--omit", "clips", "-o", f"out/{name}"]
            if name != "a.lope":
                arguments = ["machine", f"out/{name}", "--add", "m.json", "-o", f"out/{name}"]
            whole = self.write_whole(arguments, "", before)
            self.assertEqual(self.json("info", f"out/{name}", "--json")["meshes"][0]["vertices"], 3)
            steps = self.fail_each_step(arguments, "", before, whole)
            self.interrupt(arguments, "", before, [before, whole], [1, steps])


class DevicesAndPipes(Writes):
    def closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        return writing

    def test_a_full_device_is_reported_and_its_partner_not_written(self):
        for full in "a.glb", "a.lope", "a.anim", "a.gltf":
            self.lay_out({})
            (self.out / full).symlink_to("/dev/full")
            self.refused(1, ["convert", "model.gltf", "-o", f"out/{full}"], "No space left")
            self.assertEqual(os.listdir(self.out), [full])
            self.assertTrue(stat.S_ISCHR((self.out / full).stat().st_mode))

    def test_a_reader_that_has_left_ends_the_tool_quietly(self):
        for line in "--help", "info model.gltf", "pose builtin:human", "tuning":
            done = self.run_lope(line.split(), "", stdout=self.closed_pipe())
            self.assertEqual((done.returncode, done.stderr), (1, ""))

    def test_files_are_written_though_nobody_reads_the_report(self):
        arguments = "convert model.gltf -o out/a.lope".split()
        whole = self.write_whole(arguments, "", {})
        self.lay_out({})
        done = self.run_lope(arguments, "", stdout=self.closed_pipe(), stderr=self.closed_pipe())
        self.assertEqual((done.returncode, self.contents()), (1, whole))

    def test_an_output_that_is_a_closed_pipe(self):
        done = self.run_lope("tuning -o /dev/stdout".split(), "", stdout=self.closed_pipe())
        self.assertEqual(done.returncode, 1)
        self.assertIn("/dev/stdout: cannot write: Broken pipe", done.stderr)
