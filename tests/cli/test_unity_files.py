"""Bundles, project folders and nested prefabs, whole and damaged."""
import random
import struct
import subprocess

import unity_files as u
from tool import LOPE
from unity_case import UnityTest, png_pixels
from unity_files import NULL, Ref

A, B, C = "a" * 32, "1234567890" * 3 + "12", "c" * 32
PROP = {1: u.mesh(), **u.node(10, "Prop", (1, 2, 3), components=u.drawn(Ref(1)))}
PLACED = [1, 2, -4, 2, 2, -4, 1, 4, -4]


def instance(source, parent=0, changes=(), **lists):
    listed = [{"target": Ref(target, source), "propertyPath": path,
               "value": "" if isinstance(value, Ref) else value,
               "objectReference": value if isinstance(value, Ref) else NULL}
              for target, path, value in changes]
    return "PrefabInstance", {"m_Modification": {"m_TransformParent": Ref(parent),
                                                 "m_Modifications": listed, **lists},
                              "m_SourcePrefab": Ref(100100000, source)}


def stand_in(kind, source, owner):
    return kind, {"m_CorrespondingSourceObject": source, "m_PrefabInstance": Ref(owner)}


class Bundles(UnityTest):
    def test_each_container_and_compression(self):
        for version, editor, layout in ((17, "2017.4.1f1", {"version": 6, "flags": 0x40}),
                                        (21, "2019.4.9f1", {"version": 7, "flags": 0xC0}),
                                        (22, "6000.0.1f1", {})):
            for method in range(3):
                members = {"CAB-1": u.serialized(PROP, version, editor)}
                self.put("named.glb", u.bundle(members, method, editor=editor, **layout))
                self.close(self.posed("named.glb"), PLACED)

    def test_each_version_of_serialized_files(self):
        for version in 14, 15, 16, 17, 19, 21, 22, 23:
            self.close(self.posed(self.put("file", u.serialized(PROP, version))), PLACED)

    def test_a_pipe(self):
        done = subprocess.run([LOPE, "info", "/dev/stdin"], capture_output=True, check=True,
                              input=u.bundle({"CAB-1": u.serialized(PROP)}))
        self.assertIn(b'prefab "Prop"', done.stdout)

    def test_references_and_streamed_data_in_a_bundle_beside_it(self):
        prefab = u.node(10, "Prop", (1, 2, 3), components=u.drawn(Ref(1, "CAB-2")))
        self.put("prop.bundle", u.bundle({"CAB-1": u.serialized(prefab)}))
        self.put("broken.bundle", u.bundle({"CAB-3": u.serialized(prefab)})[:90])
        self.assertRegex(self.convert("prop.bundle").warnings, r"CAB-2.*\[missing-dependency\]")
        data = u.vertex_data(u.POSITIONS)
        stream = {"offset": 5, "size": len(data["m_DataSize"]), "path": "archive:/CAB-2/CAB-2.resS"}
        shape = u.mesh(m_VertexData={**data, "m_DataSize": b""}, m_StreamData=stream)
        self.put("shared", u.bundle({"CAB-2": u.serialized({1: shape}),
                                     "CAB-2.resS": bytes(5) + data["m_DataSize"]}, 1))
        self.close(self.posed("prop.bundle"), PLACED)

    def test_large_blocks_that_are_read_backwards(self):
        data = u.vertex_data(u.POSITIONS)
        stream = {"offset": 70000, "size": len(data["m_DataSize"]), "path": "archive:/CAB-1/a.resource"}
        shape = u.mesh(m_VertexData={**data, "m_DataSize": b""}, m_StreamData=stream)
        members = {"a.resource": bytes(70000) + data["m_DataSize"] + bytes(300000),
                   "CAB-1": u.serialized({**PROP, 1: shape})}
        for method in 1, 2:
            self.close(self.posed(self.put("large", u.bundle(members, method, block=200000))), PLACED)

    def test_listing_and_picking_prefabs(self):
        listed = [{"first": f"assets/{name}.prefab", "second": {"asset": Ref(number)}}
                  for name, number in (("prop", 11), ("a/twin", 21), ("b/twin", 31))]
        objects = {**PROP, **u.node(20, "Twin"), **u.node(30, "Twin", (5, 0, 0)),
                   2: ("AssetBundle", {"m_Container": listed})}
        self.put("many", u.bundle({"CAB-1": u.serialized(objects)}))
        contents = self.json("info", "many", "--json")["unity"]
        self.assertEqual(contents["prefabs"], ["Prop", "Twin", "Twin"])
        self.assertEqual(contents["assets"][0], {"path": "assets/prop.prefab", "type": "GameObject"})
        self.assertEqual((contents["compression"], contents["objects"]["Transform"]), ("LZ4", 3))
        self.assertEqual(self.convert("many", "--prefab", "PROP").names, ["Prop"])
        picked = self.convert("many", "--prefab", "b/Twin.prefab")
        self.assertEqual([node["translation"][0] for node in picked["nodes"]], [5])
        self.refused(1, ["info", "many", "--prefab", "Twin"], "a/twin.prefab, assets/b/twin.prefab")
        self.refused(1, ["info", "many", "--prefab", "Prap"], "did you mean 'Prop'")
        self.refused(2, ["info", "many", "--mirror", "y"], "--mirror")

    def test_what_cannot_be_read_is_named(self):
        members = {"CAB-1": u.serialized(PROP)}
        for data, phrase in ((u.bundle({"CAB-1": u.serialized(PROP, trees=False)}), "no type trees"),
                             (u.bundle(members, flags=0x640), "encrypted"),
                             (u.bundle(members, flags=0x240, editor="2019.4.1f1"), "encrypted"),
                             (random.Random(1).randbytes(999), "encrypted"),
                             (u.bundle(members)[:-1], "cut short"),
                             (u.serialized(PROP, version=9), "version 9"),
                             (u.serialized(PROP, version=26), "version 26"),
                             (b"version https://git-lfs", "Git LFS"),
                             (u.text({1: u.material()}), "holds no Unity prefab")):
            self.rejects(self.put("bad.bundle", data), phrase)

    def test_a_count_is_checked_against_its_object(self):
        data = u.serialized(PROP)
        at = data.index(b"\x04\0\0\0Prop")
        self.put("bad", data[:at] + b"\xFF\xFF\xFF\x7F" + data[at + 4:])
        self.rejects("bad", f"GameObject (object 11), offset {at}: m_Name: 2147483647 items")

    def test_names_that_are_not_utf8_are_mended(self):
        self.put("odd", u.serialized(u.node(10, "caf\udce9")))
        self.assertEqual(self.convert("odd").names, ["caf\ufffd"])


class Projects(UnityTest):
    def setUp(self):
        super().setUp()
        self.put("Game/Assets/Art/Shape.asset", u.text({1: u.mesh({4: (0, 0, "f", [0] * 6)})}), C)
        self.put("Game/Assets/Lamp.prefab", u.text({
            **u.node(10, "Lamp", children=[20, 30]), **u.node(30, "Cord", parent=10),
            **u.node(20, "Bulb", (0, 1, 0), 10, components=u.drawn(Ref(1, C)))}), A)

    def test_nested_prefabs_and_variants(self):
        self.put("Game/Assets/Rooms/Desk.prefab", u.text({
            **u.node(10, "Desk", children=[50]), **u.node(40, "Moth", parent=51),
            1000: instance(A, 10, [(11, "m_Name", "Left"), (10, "m_LocalPosition.x", -2)],
                           m_RemovedGameObjects=[Ref(30, A)]),
            2000: instance(A, 10, [(11, "m_Name", "Right"), (21, "m_Name", "Dead")],
                           m_RemovedComponents=[Ref(23, A)]),
            50: stand_in("Transform", Ref(10, A), 1000), 51: stand_in("Transform", Ref(20, A), 1000),
            52: stand_in("GameObject", Ref(11, A), 2000),
            53: ("BoxCollider", {"m_GameObject": Ref(52)})}), B)
        variant = self.put("Game/Assets/Rooms/Red.prefab", u.text({
            5: u.material(colour=(1, 0, 0, 1)),
            7: instance(B, 0, [(1000 ^ 23, "m_Materials.Array.data[0]", Ref(5)),
                               (1000 ^ 23, "m_Materials.Array.size", 1),
                               (1000 ^ 20, "m_LocalPosition.y", 5), (999, "m_Name", "Stale")])}), "d" * 32)
        for model in self.convert(variant), self.convert("Game", "--prefab", "red"):
            self.assertEqual([model.children(name) for name in ("Desk", "Left", "Bulb", "Right")],
                             [["Left", "Right"], ["Bulb"], ["Moth"], ["Dead", "Cord"]])
            self.assertEqual(model["meshes"][0]["primitives"][0]["material"], 0)
            self.assertIn("1 BoxCollider", model.warnings)
            self.close(self.posed("out.glb"), [-2, 5, -1, -1, 5, -1, -2, 7, -1])
        self.assertEqual(self.json("info", "Game", "--json")["unity"]["prefabs"], ["Lamp", "Desk", "Desk"])

    def test_a_prefab_that_contains_itself(self):
        self.rejects(self.put("Game/Assets/Loop.prefab", u.text({7: instance(B)}), B), "contains itself")

    def test_a_model_file_is_named_and_the_rest_converted(self):
        self.put("Game/Assets/Hero.fbx", b"Kaydara FBX Binary", B)
        self.put("Game/Assets/Hero.prefab", u.text({7: instance(B)}))
        model = self.convert("Game")
        self.assertRegex(model.warnings, r"Hero\.fbx.*cannot be read.*\[model-file\]")
        self.assertEqual(model.names, ["Lamp", "Bulb", "Cord"])

    def test_a_file_that_is_too_old_does_not_stop_the_rest(self):
        self.put("Game/Assets/Art/Shape.asset", u.serialized({1: u.mesh()}, version=9))
        self.put("Game/Assets/old.unity3d", b"UnityWeb" + bytes(99))
        for name in "Game", "Game/Assets/Lamp.prefab":
            model = self.convert(name)
            self.assertEqual(model.names, ["Lamp", "Bulb", "Cord"])
            self.assertRegex(model.warnings, r"Shape\.asset: .*version 9.*\[file-unsupported\]")
            self.assertEqual("old.unity3d" in model.warnings, name == "Game")

    def test_the_dictionaries_of_unity_5(self):
        prefab = u.text(u.node(10, "Log", components=u.drawn(Ref(1, C), [Ref(2)]))) + b"""--- !u!21 &2
Material:
  m_SavedProperties:
    m_Colors:
      data:
        first:
          name: _EmissionColor
        second: {r: 0, g: 0, b: 0, a: 1}
      data:
        first:
          name: _Color
        second: {r: 1, g: 0, b: 1, a: 1}
"""
        model = self.convert(self.put("Game/Assets/Log.prefab", prefab))
        self.close(model["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"], (1, 0, 1, 1))

    def test_a_custom_shaders_main_texture_is_found_by_its_name(self):
        self.put("Game/Assets/Wood.jpg", b"\xFF\xD8\xFF\xE0 not decoded", B)
        prefab = u.text({2: u.material(Ref(2800000, B)),
                         **u.node(10, "Log", components=u.drawn(Ref(1, C), [Ref(2)]))})
        for slot, found in (b"g_DiffuseSampler", True), (b"_DetailAlbedoMap", False), (b"_Ramp", False):
            model = self.convert(self.put("Game/Assets/Log.prefab", prefab.replace(b"_MainTex", slot)))
            self.assertEqual(("images" in model, "[textures-dropped]" in model.warnings), (found, not found))

    def test_tga_files(self):
        name = self.put("Game/Assets/Log.prefab", u.text({
            2: u.material(Ref(2800000, B)), **u.node(10, "Log", components=u.drawn(Ref(1, C), [Ref(2)]))}))

        def convert(kind, bits, order, data, colours=""):
            head = struct.pack("<3BHHB4xHHBB", 1, bool(colours), kind, 0, len(colours) // 6, 24, 2, 2, bits, order)
            self.put("Game/Assets/Wood.TGA", head + bytes.fromhex("00" + colours + data), B)
            return self.convert(name)

        red, blue = [255, 0, 0, 255], [0, 0, 255, 255]
        for case, want in (((2, 24, 0, "ff0000" * 3 + "0000ff"), blue + red + blue * 2),
                           ((10, 32, 0x28, "82ff0000ff 000000ff07"), blue * 3 + [255, 0, 0, 7]),
                           ((2, 16, 0x30, "007c" + "1f00" * 3), blue + red + blue * 2),
                           ((9, 8, 0x20, "010100 8101", "0000ffff0000"), blue + red + blue * 2),
                           ((11, 8, 0, "8340"), [64, 64, 64, 255] * 4)):
            model = convert(*case)
            self.close(png_pixels(model.view(model["images"][0]["bufferView"])), want)
        for case in (2, 24, 0, "ff0000"), (10, 24, 0, "80ff0000"), (1, 8, 0, "00000001", "0000ff"):
            self.assertRegex(convert(*case).warnings, r"Wood\.TGA.*damaged.*\[texture-format\]")

    def test_picture_files_pass_through(self):
        picture = b"\xFF\xD8\xFF\xE0 not decoded"
        self.put("Game/Assets/Wood.jpg", picture)
        self.put("Game/Assets/Wood.jpg.meta", f"guid: {B}\r\nTextureImporter:\r\n    wrapU: 1\r\n".encode())
        name = self.put("Game/Assets/Log.prefab", u.text({
            2: u.material(Ref(2800000, B)), **u.node(10, "Log", components=u.drawn(Ref(1, C), [Ref(2)]))}))
        model = self.convert(name)
        self.assertEqual(model.view(model["images"][0]["bufferView"]), picture)
        self.assertEqual(model["samplers"], [{"wrapS": 33071, "wrapT": 10497}])
        self.put("Game/Assets/Wood.jpg", b"8BPS, a layered picture")
        self.assertRegex(self.convert(name).warnings, r"Wood\.jpg.*\[texture-format\]")

    def test_text_as_people_save_it(self):
        data = u.text(u.node(10, "y \U0001F600 \\ud83d"))
        self.put("odd.txt", b"\xEF\xBB\xBF" + data.replace(b"\n", b"\r\n"))
        self.assertEqual(self.convert("odd.txt").names, ["y \U0001F600 \\ud83d"])
        for old, new, phrase in ((b"  m_Name", b"<<<<<<< ours\n  m_Name", "line 6: it has an unresolved merge"),
                                 (b'"x": 1.0', b'"x": one', 'line 13: x: expected a number, not "one"'),
                                 (b"&10", b"&11", "two objects have the id 11"),
                                 (b"&10", b"&", "line 8: expected a header"),
                                 (b"m_IsActive: 1", b"m_IsActive: " + b"[" * 9999, "nesting limit")):
            self.rejects(self.put("bad.prefab", data.replace(old, new)), phrase)
