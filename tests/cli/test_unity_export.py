"""lope convert --to unity, checked by reading the folder back and by a YAML parser of its own."""
import re
import unittest

import yaml
from tool import SHARED, pendulum
from unity_case import UnityTest


def objects(path):
    bodies = re.split(r"^--- .*\n", path.read_text(), flags=re.M)[1:]
    return [next(iter(yaml.load(body, yaml.BaseLoader).items())) for body in bodies]


class Export(UnityTest):
    def export(self, source, *options, folder="Thing", status=0):
        return self.lope("convert", source, *options, "--to", "unity", "-o", folder, status=status)

    def files(self):
        return {str(path.relative_to(self.folder / "Thing")): path.read_bytes()
                for path in (self.folder / "Thing").rglob("*") if path.is_file()}

    def test_skin_morph_and_clip_come_back_by_either_mirror(self):
        moment = "--clip", "Swing", "--times", "0.5"
        source = self.write(pendulum())
        for axis in "zx":
            self.export(source, "--mirror", axis)
            self.close(self.posed("Thing", "--mirror", axis, *moment), self.posed(source, *moment), 2e-3)

    def test_the_way_back_needs_no_flag(self):
        self.export("builtin:human")
        before = self.posed("Thing")
        self.convert("Thing", "--mirror", "x")
        self.export("out.glb", folder="Again")
        self.close(self.posed("Again"), before)

    def test_writing_again_gives_the_same_files_and_keeps_the_users(self):
        self.export(self.write(pendulum()))
        self.put("Thing/notes.txt", b"mine")
        meta = self.folder / "Thing/Thing.prefab.meta"
        meta.write_text(meta.read_text().replace("assetBundleName: ", "assetBundleName: things"))
        before = self.files()
        self.export("model.gltf")
        self.assertEqual(self.files(), before)
        guids = [re.search(rb"guid: (\w{32})\n", data)[1] for name, data in before.items()
                 if name.endswith(".meta")]
        self.assertEqual(len(set(guids)), len(guids))
        for name, data in before.items():
            self.assertTrue(name.endswith((".meta", ".txt")) or name + ".meta" in before, name)
            self.assertLessEqual(set(re.findall(rb"guid: (\w{32}), type: [23]", data)), set(guids))

    def test_names_stay_text(self):
        names = ["a: b", "- x", "#c", "two\nlines\n--- !u!1 &1", 'q"\\', "é\U0001F600", " pad ", "{a}"]
        model = pendulum()
        model["nodes"] += [{"name": name} for name in names + ["a/b", "Base"]]
        model["meshes"][0]["name"] = "../../up"
        self.assertIn("[node-renamed]", self.export(self.write(model)).stderr)
        written = [fields["m_Name"] for kind, fields in objects(self.folder / "Thing/Thing.prefab")
                   if kind == "GameObject"]
        self.assertEqual(written[3:-1], names + ["a_b", "Base 1"])
        self.assertIn("Meshes/_._.._up.asset", self.files())
        self.assertEqual(set(self.convert("Thing").names), set(written))

    def test_materials_and_pictures_come_back(self):
        model = pendulum()
        model["accessors"].append({"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": 3})
        model["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = len(model["accessors"]) - 1
        model["meshes"][0]["primitives"][0]["material"] = 0
        model.update(images=[{"uri": "data:image/png;base64,iVBORw0KGgoA"}], textures=[{"source": 0}],
                     materials=[{"alphaMode": "MASK", "alphaCutoff": .25, "pbrMetallicRoughness": {
                         "baseColorFactor": [.2, .4, .6, 1], "baseColorTexture": {"index": 0}}}])
        self.export(self.write(model))
        back = self.convert("Thing")
        self.close(back["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"], [.2, .4, .6, 1])
        self.assertEqual(back["materials"][0]["alphaCutoff"], .25)
        self.assertEqual(back.view(back["images"][0]["bufferView"]), b"\x89PNG\r\n\x1a\n\0")
        self.close(back.attribute("TEXCOORD_0"), [0, 0, 0, 1, 0, 0])

    def test_a_failure_leaves_the_folder_as_it_was(self):
        (self.folder / "Thing/Thing.prefab").mkdir(parents=True)
        self.assertIn("Thing.prefab", self.export(self.write(pendulum()), status=1).stderr)
        self.assertEqual([path.name for path in (self.folder / "Thing").iterdir()], ["Thing.prefab"])

    def test_it_does_not_overwrite_its_input(self):
        self.export(self.write(pendulum()))
        self.assertIn("another folder", self.export("Thing", status=1).stderr)

    @unittest.skipUnless((SHARED / "unity").is_dir(), "the sample models are absent")
    def test_a_real_project_comes_back_with_fields_as_unity_orders_them(self):
        project = SHARED / "unity/projects/dcl-avatar"
        moment = "--clip", "Run", "--times", "0.2"
        self.convert(project)
        self.export("out.glb")
        self.close(self.posed("Thing", *moment), self.posed("out.glb", *moment), 1e-4)
        real = SHARED / "unity/projects/simpleskin/Models/SimpleSkin/SkinnedMesh.mesh"
        ours = next((self.folder / "Thing/Meshes").glob("*.asset"))
        self.assertEqual(list(objects(ours)[0][1]), list(objects(real)[0][1]))
