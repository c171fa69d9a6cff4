"""A file cannot make lope read outside its folder or project, or write outside the output's."""
import base64
import os
import struct

import unity_files as u
from puppet import Puppet
from tool import pendulum
from unity_case import UnityTest
from unity_files import Ref

PNG = b"\x89PNG\r\n\x1a\nPRIVATE"
A, B = "a" * 32, "b" * 32


class Contained(UnityTest):
    def lope(self, *arguments, **options):
        return super().lope(*arguments, timeout=120, **options)  # A pipe would wait for ever.

    def link(self, name, target):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).symlink_to(self.folder / target)

    def files(self, folder):
        return sorted(str(path.relative_to(self.folder / folder))
                      for path in (self.folder / folder).rglob("*") if path.is_file())


class Gltf(Contained):
    def setUp(self):
        super().setUp()
        self.model = pendulum()
        data = base64.b64decode(self.model["buffers"][0]["uri"].partition(",")[2])
        for folder in "private", "mod-2", "mod/data":
            self.put(f"{folder}/a.bin", data)
            self.put(f"{folder}/a.png", PNG)
        for extension in "bin", "png":
            self.link(f"mod/link.{extension}", f"private/a.{extension}")
            self.link(f"mod/near.{extension}", f"mod-2/a.{extension}")
            self.link(f"mod/inner.{extension}", f"mod/data/a.{extension}")
            os.mkfifo(self.folder / f"mod/pipe.{extension}")
        self.link("mod/door", "private")
        self.ways_out = ["../private/a", "data/../../private/a", "%2e%2e/private/a",
                         "..%2Fprivate%2Fa", "..\\private\\a", "..%5Cprivate%5Ca", "C:/private/a",
                         "./C:a", "\\private\\a", f"{self.folder}/private/a",
                         f"file://{self.folder}/private/a", "data/a.bin%00", "link", "near",
                         "door/a", "pipe"]

    def test_buffers(self):
        for stem in self.ways_out:
            self.model["buffers"][0]["uri"] = stem + ".bin"
            self.rejects(self.write(self.model, "mod/a.gltf"), "buffers[0].uri")

    def test_images(self):
        self.model["images"] = [{"uri": stem + ".png"} for stem in self.ways_out]
        done = self.convert(self.write(self.model, "mod/a.gltf"))
        self.assertEqual(done.warnings.count("[image-missing]"), len(self.ways_out))
        self.assertNotIn(b"PRIVATE", done.binary)

    def test_what_stays_inside_is_read(self):
        self.link("alias", "mod")
        for stem in "data/a", "data/../data/a", "data\\a", "inner":
            self.model["buffers"][0]["uri"] = stem + ".bin"
            self.model["images"] = [{"uri": stem + ".png"}]
            self.write(self.model, "mod/a.gltf")
            self.assertIn(b"PRIVATE", self.convert("alias/a.gltf").binary)

    def test_a_link_in_the_place_of_the_bin_is_left_alone(self):
        self.link("out/a.bin", "private/a.png")
        self.link("out/a-2.bin", "private/new")
        os.mkfifo(self.folder / "out/a-3.bin")
        self.lope("convert", self.write(self.model), "-o", "out/a.gltf")
        self.assertEqual((self.folder / "private/a.png").read_bytes(), PNG)
        self.assertEqual(self.files("private"), ["a.bin", "a.png"])
        self.assertIn('"a-4.bin"', (self.folder / "out/a.gltf").read_text())
        self.lope("info", "out/a.gltf")


class RecordedGround(Contained):
    def walker(self, spec):
        return self.write(Puppet().add_walk("Walk", details={"ground": {"spec": spec}}).model,
                          "mod/a.gltf")

    def test_only_a_ground_in_the_models_folder_is_opened(self):
        for folder in "private", "mod":
            self.put(f"{folder}/ground.gltf", b"{ opened")
        self.link("mod/link.gltf", "private/ground.gltf")
        os.mkfifo(self.folder / "mod/pipe.gltf")
        self.refused(1, ["check", self.walker("mod/ground.gltf")], "opened")
        renders = "render" in self.lope("--help").stdout
        for spec in "private/ground.gltf", f"{self.folder}/private/ground.gltf", "mod/link.gltf":
            self.refused(1, ["check", self.walker(spec)], "below the model's folder", "--ground")
        if renders:
            done = self.lope("render", "mod/a.gltf", "--clip", 0, "--size", "64x64", "-o", "a.png")
            self.assertIn("below the model's folder", done.stderr)
        self.refused(1, ["check", self.walker("mod/pipe.gltf")], "not a plain file")
        self.lope("check", "mod/a.gltf", "--ground", "flat")


class UnityInput(Contained):
    def setUp(self):
        super().setUp()
        self.put("private/a.png", PNG, B)
        self.put("private/b.prefab", u.text(u.node(10, "Private")), "c" * 32)
        self.prefab = self.put("Game/Assets/a.prefab", u.text({
            1: u.mesh({4: (0, 0, "f", [0] * 6)}), 2: u.material(Ref(2800000, B)),
            **u.node(10, "Prop", components=u.drawn(Ref(1), [Ref(2)]))}), A)
        (self.folder / "Game/ProjectSettings").mkdir()

    def assert_kept_out(self, *inputs):
        for name in inputs or (self.prefab, "Game"):
            model = self.convert(name)
            self.assertEqual(model.names, ["Prop"])
            self.assertNotIn(b"PRIVATE", model.binary)
        return model.warnings

    def test_links_to_files(self):
        self.link("Game/Assets/a.png", "private/a.png")
        self.put("Game/Assets/a.png.meta", f"guid: {B}\n".encode())
        self.link("Game/Assets/b.prefab", "private/b.prefab")
        os.mkfifo(self.folder / "Game/Assets/pipe.prefab")
        os.mkfifo(self.folder / "Game/Assets/pipe.prefab.meta")
        self.assertRegex(self.assert_kept_out(), r"a\.png is not read.*\[link-ignored\]")

    def test_a_link_to_a_meta(self):
        self.put("Game/Assets/a.png", PNG)
        self.link("Game/Assets/a.png.meta", "private/a.png.meta")
        self.assert_kept_out()

    def test_links_to_folders(self):
        for name in "Game/Assets/Art", "Game/Packages", "Game/Library/PackageCache", "Other/Assets":
            self.link(name, "private")
        self.assert_kept_out()
        (self.folder / "Other/Packages").mkdir()
        self.rejects("Other", "link-ignored")

    def test_a_link_within_the_project_is_followed(self):
        self.put("Game/Art/a.png", PNG)
        self.link("Game/Assets/a.png", "Game/Art/a.png")
        self.put("Game/Assets/a.png.meta", f"guid: {B}\n".encode())
        self.assertIn(b"PRIVATE", self.convert(self.prefab).binary)

    def test_a_folder_does_not_reach_into_the_one_above(self):
        self.put("private/Mod/a.prefab", (self.folder / self.prefab).read_bytes(), A)
        self.assert_kept_out("private/Mod")

    def test_streamed_data(self):
        self.put("private/a.resS", struct.pack("<9f", *range(9)))
        self.link("mod/link.resS", "private/a.resS")
        os.mkfifo(self.folder / "mod/pipe.resS")
        for path in ("../private/a.resS", f"{self.folder}/private/a.resS", "..\\private\\a.resS",
                     "archive:/../../private/a.resS", "link.resS", "pipe.resS"):
            shape = u.mesh(m_VertexData={**u.vertex_data(u.POSITIONS), "m_DataSize": b""},
                           m_StreamData={"offset": 0, "size": 36, "path": path})
            self.put("mod/a", u.serialized({1: shape, **u.node(10, "Prop", components=u.drawn(Ref(1)))}))
            model = self.convert("mod/a")
            self.assertNotIn("meshes", model)
            self.assertIn("[missing-dependency]", model.warnings)


class UnityOutput(Contained):
    def export(self, names, status=0):
        model = pendulum()
        model["animations"] = [{**model["animations"][0], "name": name} for name in names]
        model["meshes"][0]["name"] = model["nodes"][0]["name"] = names[0]
        (self.folder / "deep").mkdir(exist_ok=True)
        return self.lope("convert", self.write(model), "--to", "unity", "-o", "deep/out", status=status)

    def clips(self):
        return [path.stem for path in (self.folder / "deep/out").rglob("*.anim")]

    def test_names_become_plain_file_names(self):
        names = ["../../../a", f"{self.folder}/b", "..\\..\\c", "C:d", "..", ".", "e\nf", "g" * 999]
        self.export(names)
        self.assertEqual([name for name in self.files(".") if not name.startswith("deep/out/")],
                         ["model.gltf"])
        self.assertEqual(len(self.clips()), len(names))
        for name in self.clips():
            self.assertRegex(name, r"^[^.\\:\n][^\\:\n]{0,100}$")

    def test_windows_devices_are_avoided(self):
        devices = ["CON", "nul.x", "Aux .y", "com1", "LPT\u00b2", "CONOUT$"]
        self.export([*devices, "console", "com", "com10"])
        self.assertCountEqual(self.clips(), ["_" + name for name in devices] + ["console", "com", "com10"])

    def test_names_that_differ_in_case_get_files_of_their_own(self):
        names = ["Run", "RUN", "run 1", "\u00c9t\u00e9", "\u00e9t\u00c9", "\u0411\u0435\u0433",
                 "\u0431\u0435\u0433", "a/b", "a:b"]
        self.export(names)
        self.assertEqual(len({name.lower() for name in self.clips()}), len(names))

    def test_links_in_the_folder_do_not_lead_out(self):
        self.export(["Run"])
        clip = next((self.folder / "deep/out").rglob("Run.anim"))
        self.put("private/a", b"mine")
        for path, target in (clip, "private/a"), (clip, "private/new"), (clip.parent, "private"):
            path.rename(self.folder / "aside")
            self.link(path, target)
            self.assertIn("leads out of the folder", self.export(["Run"], 1).stderr)
            self.assertEqual(self.files("private"), ["a"])
            self.assertEqual((self.folder / "private/a").read_bytes(), b"mine")
            path.unlink()
            (self.folder / "aside").rename(path)
        clip.unlink()
        os.mkfifo(clip)
        self.assertIn("pipe", self.export(["Run"], 1).stderr)
