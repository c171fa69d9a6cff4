"""Input past a limit, or with a cycle, is refused by name within 1 GB of address space."""
import base64
import resource
import struct
import subprocess
import zlib

import unity_animation as ua
import unity_files as u
from tool import LOPE, pendulum
from unity_case import UnityTest
from unity_files import Ref

GLTF = {"asset": {"version": "2.0"}}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


# AddressSanitizer reserves terabytes, and cannot start under the cap.
CAP = cap if subprocess.run([LOPE, "--version"], preexec_fn=cap, capture_output=True,
                            check=False).returncode == 0 else None


def buffer(data):
    return {"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}


def points(count, **more):
    """A mesh whose accessor has no data, and so is all zeros."""
    return {**GLTF, "accessors": [{"componentType": 5126, "type": "VEC3", "count": count}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, **more}]}]}


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def instances(source, count):
    return {100 + i: ("PrefabInstance", {"m_Modification": {"m_TransformParent": Ref(10)},
                                         "m_SourcePrefab": Ref(100100000, source)})
            for i in range(count)}


def guid(number):
    return "a" * 24 + f"{number:08}"


class Capped(UnityTest):
    def lope(self, *arguments, **options):
        return super().lope(*arguments, preexec_fn=CAP, timeout=120, **options)

    def over(self, name, limit, *options):
        self.refused(1, ["convert", name, *options, "-o", "never.glb"], name,
                     f"the {limit} limit is", f"--limit {limit}=N")
        self.assertFalse((self.folder / "never.glb").exists())


class Option(Capped):
    def test_each_limit_refuses_just_past_itself(self):
        model = pendulum()
        model["extras"] = [[[[[[[[[]]]]]]]]]
        name = self.write(model)
        size = (self.folder / name).stat().st_size
        for limit, needed in {"file-size": size, "nesting": 10, "nodes": 3, "vertices": 3,
                              "keys": 4, "clips": 1}.items():
            self.over(name, limit, "--limit", f"{limit}={needed - 1}")
            self.lope("info", name, "--limit", f"{limit}={needed}")
        self.over(name, "memory", "--limit", "nodes=none", "--limit", "memory=8k")
        self.lope("info", name, "--limit", "memory=1M")

    def test_it_reaches_clip_files_grounds_and_the_console(self):
        self.write(points(100000), "large.gltf")
        name, limit = self.write(pendulum()), ["--limit", "vertices=99999"]
        for command in (["convert", name, "large.gltf", "-o", "never.glb"],
                        ["animate", "builtin:human", "--gait", "walk", "--ground", "large.gltf",
                         "-o", "never.glb"], ["console", "large.gltf"]):
            if command[0] in self.lope("--help").stdout:
                self.refused(1, command + limit, "large.gltf", "100000 vertices")

    def test_mistakes_are_explained(self):
        for text, phrase in (("node=5", "did you mean 'nodes'"), ("nodes", "nodes=N"),
                             ("nodes=", "whole number"), ("nodes=-1", "whole number"),
                             ("memory=1.5G", "whole number"), ("nesting=9999", "2000")):
            self.refused(2, ["info", "builtin:human", "--limit", text], phrase)


class Gltf(Capped):
    def test_a_huge_file_is_not_read(self):
        with open(self.folder / "huge.glb", "wb") as file:
            file.truncate(3 << 30)
        self.over("huge.glb", "file-size")

    def test_a_scene_of_many_props_takes_little_memory(self):
        name = self.write({**points(3), "nodes": [{"mesh": 0}] * 10000})
        self.lope("convert", name, "--limit", "memory=40M", "-o", "a.lope")

    def test_counts_without_data(self):
        self.over(self.write(points(100_000_000)), "vertices")
        self.over(self.write(points(40_000_000)), "expansion")

    def test_one_accessor_used_many_times(self):
        self.over(self.write(points(1_000_000, targets=[{"POSITION": 0}] * 1000)), "expansion")

    def test_json_that_is_deep_or_all_brackets(self):
        for text, limit in (("[" * 100000, "nesting"), ("[" + "{}," * 9_000_000, "memory")):
            self.over(self.put("bad.gltf", b'{"extras":' + text.encode()), limit)

    def test_meshopt_data_unpacked_many_times(self):
        count = 1 << 20
        packed = b"\xA0" + bytes(count // 16 + 32)  # Every byte is as it was in the last vertex.
        view = {"buffer": 0, "byteLength": 4 * count, "extensions": {"EXT_meshopt_compression": {
            "buffer": 0, "byteLength": len(packed), "byteStride": 4, "count": count,
            "mode": "ATTRIBUTES"}}}
        self.over(self.write({**GLTF, "buffers": [buffer(packed)], "bufferViews": [view] * 400}),
                  "expansion")

    def test_draco_counts_are_not_believed(self):
        for method in b"\0\0\0", b"\1\0\0\0":
            packed = b"DRACO\2\2\1" + method + varint(90_000_000) * 2 + bytes(99)
            model = points(3, extensions={"KHR_draco_mesh_compression": {
                "bufferView": 0, "attributes": {"POSITION": 0}}})
            name = self.write({**model, "buffers": [buffer(packed)],
                               "bufferViews": [{"buffer": 0, "byteLength": len(packed)}]})
            if "LOPE_DRACO" in self.lope("info", name, status=1).stderr:
                self.skipTest("this build has no Draco decoder")
            self.over(name, "expansion")

    def test_a_picture_is_measured_before_it_is_decoded(self):
        if "render" not in self.lope("--help").stdout:
            self.skipTest("this build cannot render")
        header = b"IHDR" + struct.pack(">IIBBBBB", 16000, 16000, 8, 6, 0, 0, 0)
        png = b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header))
        model = pendulum()
        model["accessors"].append({"componentType": 5126, "type": "VEC2", "count": 3})
        primitive = model["meshes"][0]["primitives"][0]
        primitive.update(material=0, attributes={**primitive["attributes"], "TEXCOORD_0": 6})
        model.update(images=[{"uri": buffer(png + b"\0\0\0\0IDAT")["uri"]}], textures=[{"source": 0}],
                     materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])
        # The OpenGL driver maps more than the cap by itself.
        done = UnityTest.lope(self, "render", self.write(model), "--size", "64x64", "-o", "a.png")
        self.assertIn("--limit pixels=N", done.stderr)


class Unity(Capped):
    def test_prefabs_that_multiply(self):
        for level in range(10):
            inner = instances(guid(level - 1), 10) if level else {}
            name = self.put(f"Assets/{level}.prefab", u.text({**u.node(10, "N"), **inner}), guid(level))
        self.over(name, "expansion")
        self.over("Assets/3.prefab", "nodes", "--limit", "nodes=1110")
        self.assertEqual(len(self.convert("Assets/3.prefab", "--limit", "nodes=1111").names), 1111)

    def test_prefabs_nested_deep(self):
        for level in range(300):
            inner = instances(guid(level - 1), 1) if level else {}
            name = self.put(f"Assets/{level}.prefab", u.text({**u.node(10, "N"), **inner}), guid(level))
        self.over(name, "nesting")
        self.assertEqual(len(self.convert(name, "--limit", "nesting=300").names), 300)

    def test_a_bundle_that_unpacks_to_far_more(self):
        stream = {"offset": 300 << 20, "size": 36, "path": "CAB-1.resS"}
        shape = u.mesh(m_VertexData={**u.vertex_data(u.POSITIONS), "m_DataSize": b""},
                       m_StreamData=stream)
        objects = {1: shape, **u.node(10, "Prop", components=u.drawn(Ref(1)))}
        self.put("blank", u.bundle({"CAB-1": u.serialized(objects), "CAB-1.resS": bytes(301 << 20)}, 1))
        self.over("blank", "expansion")
        self.lope("info", "blank", "--limit", "expansion=10000")

    def test_textures(self):
        shape = u.mesh({4: (0, 0, "f", [0] * 6)})
        prop = u.node(10, "Prop", components=u.drawn(Ref(1), [Ref(2)]))
        texture = {"m_Width": 16000, "m_Height": 16000, "m_TextureFormat": 4, "image data": b"1234"}
        self.over(self.put("built", u.serialized({1: shape, 2: u.material(Ref(3)), **prop,
                                                  3: ("Texture2D", texture)})), "pixels")
        self.put("Assets/a.tga", struct.pack("<2xB9xHHBx", 10, 16000, 16000, 32) + bytes(11 << 20), guid(1))
        self.over(self.put("Assets/a.prefab", u.text({1: shape, 2: u.material(Ref(2800000, guid(1))),
                                                      **prop}), guid(2)), "pixels")


class Others(Capped):
    def test_bvh_frames(self):
        self.over(self.put("a.bvh", b"HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation "
                           b"Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 9\n"
                           b"Frame Time: 0.1\n" + b"0 0 0\n" * 9), "keys", "--limit", "keys=8")

    def test_a_pack(self):
        self.lope("convert", self.write(pendulum()), "-o", "a.lope")
        self.over("a.lope", "memory", "--limit", "memory=6k")

    def test_files_of_settings(self):
        self.put("long.json", b" " * (17 << 20))
        self.put("full.json", b"[" + b"{}," * 5_000_000)
        for name in "long.json", "full.json":
            for command in (["rig", "builtin:human", "--rig", name],
                            ["animate", "builtin:human", "--tuning", name, "-o", "never.glb"],
                            ["animate", "builtin:horse", "--moves", name, "-o", "never.glb"],
                            ["machine", "builtin:human", "--add", name, "-o", "never.glb"]):
                self.refused(1, command, name, "16 MiB")

    def test_a_bake_too_long_to_hold(self):
        self.refused(1, ["animate", "builtin:human", "--gait", "walk", "--seconds", 3600,
                         "--fps", 240, "--limit", "memory=500M", "-o", "never.glb"],
                     "--seconds", "--limit memory=N")


class Cycles(Capped):
    def test_gltf_nodes(self):
        for length in 1, 2, 10000:
            ring = [{"children": [(i + 1) % length]} for i in range(length)]
            self.rejects(self.write({**GLTF, "nodes": ring}), "cycle")

    def test_transforms(self):
        ring = {**u.node(10, "A", parent=20, children=[20]), **u.node(20, "B", parent=10, children=[10])}
        hook = {**u.node(10, "A", children=[20]), **u.node(20, "B", parent=10, children=[10])}
        for objects in ring, hook:
            for write in u.text, u.serialized:
                self.rejects(self.put("a.prefab", write({**u.node(30, "Sound"), **objects})), "cycle")

    def test_prefabs_that_contain_each_other(self):
        for own, other in (0, 1), (1, 0):
            name = self.put(f"Assets/{own}.prefab",
                            u.text({**u.node(10, "N"), **instances(guid(other), 2)}), guid(own))
        self.rejects(name, "contains itself")


class ControllerCycles(ua.UnityAnimationTest):
    def check(self, objects, phrase):
        controller = (91, 9100000, {"m_Name": "Hero", "m_AnimatorLayers": [
            {"m_Name": "Base", "m_StateMachine": ua.local(1)}]})
        self.save("a.controller", [controller, *objects])
        self.refused(1, ["info", "project/a.controller"], "a.controller", phrase)

    def test_state_machines(self):
        self.check([(1107, own, {"m_Name": "M", "m_ChildStateMachines": [
            {"m_StateMachine": ua.local(3 - own)}] * 2}) for own in (1, 2)], "holds itself")

    def test_blend_trees(self):
        trees = [(206, own, {"m_BlendType": 0, "m_Childs": [{"m_Motion": ua.local(7 - own)}] * 2})
                 for own in (3, 4)]
        self.check([(1107, 1, {"m_Name": "M", "m_ChildStates": [{"m_State": ua.local(2)}]}),
                    (1102, 2, {"m_Name": "S", "m_Motion": ua.local(3)}), *trees], "holds itself")

    def test_blend_trees_that_multiply(self):
        trees = [(206, own, {"m_BlendType": 0, "m_Childs": [{"m_Motion": ua.local(own + 1)}] * 9
                             if own < 20 else []}) for own in range(3, 21)]
        self.check([(1107, 1, {"m_Name": "M", "m_ChildStates": [{"m_State": ua.local(2)}]}),
                    (1102, 2, {"m_Name": "S", "m_Motion": ua.local(3)}), *trees], "more than")

    def test_override_controllers(self):
        self.check([(1107, 1, {"m_Name": "M"}),
                    (221, 2, {"m_Name": "Over", "m_Controller": ua.local(2)})], "overrides itself")
