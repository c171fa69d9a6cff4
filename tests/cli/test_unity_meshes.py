"""Meshes, skins, materials and textures, each read from text and from a binary file."""
import struct
import zlib

import numpy as np
import unity_files as u
from unity_case import UnityTest, png_pixels
from unity_files import NULL, Ref

TRIANGLE = np.array([[0, 0, -1], [1, 0, -1], [0, 2, -1]])
UVS = {4: (0, 0, "f", [0, 0, 1, 0, 0, 1])}
WEIGHTED = {12: (1, 0, "f", [1, 0, .25, .75, 0, 1]), 13: (1, 10, "I", [0, 1, 0, 1, 0, 1])}
BUILT_IN = "0000000000000000e000000000000000"
BINDS = [u.bind_pose(0, 0, 0), u.bind_pose(0, 1, 0)]


def skinned(shape, bones=(20, 30), **fields):
    """The second bone is bound at y = 1, and posed 4 further along z."""
    renderer = {"m_Mesh": Ref(1), "m_Bones": [Ref(bone) for bone in bones], **fields}
    return {1: shape,
            **u.node(10, "Body", children=[20], components=[("SkinnedMeshRenderer", renderer)]),
            **u.node(20, "Hip", parent=10, children=[30]), **u.node(30, "Knee", (0, 1, 4), 20)}


def shapes(full_weights):
    moves = [{"vertex": u.vector(0, 0, i + 1), "normal": u.vector(0, 0, 0),
              "tangent": u.vector(0, 0, 0), "index": 2} for i in range(len(full_weights))]
    return {"vertices": moves, "fullWeights": full_weights,
            "shapes": [{"firstVertex": i, "vertexCount": 1} for i in range(len(moves))],
            "channels": [{"name": "Smile", "frameIndex": 0, "frameCount": len(moves)}]}


class Meshes(UnityTest):
    def both(self, objects, *options, **binary):
        for data in u.text(objects), u.serialized(objects, **binary):
            yield self.convert(self.put("input", data), *options)

    def test_either_mirror_applies_to_everything(self):
        shape = u.mesh({1: (0, 0, "f", [.6, 0, .8] * 3), 2: (0, 0, "f", [.8, 0, -.6, 1] * 3),
                        **UVS, **WEIGHTED}, m_BindPose=[u.bind_pose(1, 2, 3)] * 2,
                       m_Shapes=shapes([100.]))
        objects = skinned(shape)
        objects[30][1]["m_LocalRotation"] = u.vector(.5, .5, .5, .5)
        for axis, signs, turn in ("z", (1, 1, -1), (-1, -1, 1, 1)), ("x", (-1, 1, 1), (1, -1, -1, 1)):
            for model in self.both(objects, "--mirror", axis):
                primitive = model["meshes"][0]["primitives"][0]
                self.close(model.attribute("POSITION")[1], np.multiply((1, 0, 1), signs))
                self.close(model.attribute("NORMAL")[0], np.multiply((.6, 0, .8), signs))
                self.close(model.attribute("TANGENT")[0], np.multiply((.8, 0, -.6, 1), (*signs, -1)))
                self.close(model.attribute("TEXCOORD_0"), [0, 1, 1, 1, 0, 0])
                self.close(model.array(primitive["indices"]), [0, 2, 1])
                self.close(model.array(primitive["targets"][0]["POSITION"])[2], (0, 0, signs[2]))
                self.close(model.array(model["skins"][0]["inverseBindMatrices"])[0, 12:15],
                           np.multiply((-1, -2, -3), signs))
                self.close(model.node("Knee")["rotation"], np.multiply(turn, .5))

    def test_every_vertex_format(self):
        cases = [("f", 1.5, 1.5), ("e", -2.25, -2.25), ("B", 51, .2), ("b", -127, -1),
                 ("H", 13107, .2), ("h", -32768, -1), ("B", 200, 200), ("b", -3, -3),
                 ("H", 60000, 60000), ("h", -300, -300), ("I", 70000, 70000), ("i", -70000, -70000)]
        for code, (letter, stored, value) in enumerate(cases):
            for model in self.both({1: u.mesh({4: (1, code, letter, [stored, 0, 0, 0] * 3)})}):
                self.close(model.attribute("TEXCOORD_0")[2], (value, 1))

    def test_the_channels_and_weights_of_2017(self):
        channels = {**u.POSITIONS, 1: (0, 0, "f", [0, 1, 0] * 3), 2: (0, 2, "B", [255, 0, 51, 255] * 3),
                    3: (0, 3, "B", [255, 0, 0, 0] * 3), 7: (0, 0, "f", [1, 0, 0, 1] * 3)}
        entry = {**{f"weight[{i}]": float(i == 0) for i in range(4)},
                 **{f"boneIndex[{i}]": 1 for i in range(4)}}
        shape = u.mesh(m_VertexData=u.vertex_data(channels, slots=8), serializedVersion=8,
                       m_Skin=[entry] * 3, m_BindPose=BINDS)
        for model in self.both(skinned(shape), version=17, editor="2017.4.33f1"):
            self.close(model.attribute("COLOR_0")[0], (1, 0, .2, 1))
            self.close(model.attribute("TEXCOORD_0")[0], (1, 1))
            self.close(model.attribute("TANGENT")[0], (1, 0, 0, -1))
            self.close(self.posed("out.glb"), TRIANGLE - (0, 0, 4))

    def test_the_channels_of_unity_4(self):
        data = u.vertex_data({**u.POSITIONS, 2: (0, 2, "B", [255, 0, 51, 255] * 3),
                              5: (1, 0, "f", [1, 0, 0, 1] * 3), 1: (1, 0, "f", [0, 1, 0] * 3)}, slots=6)
        data["m_Channels"][2]["dimension"] = 1
        model = self.convert(self.put("input", u.text({1: u.mesh(m_VertexData=data, serializedVersion=8)})))
        self.close(model.attribute("COLOR_0")[2], (1, 0, .2, 1))
        self.close(model.attribute("TANGENT")[2], (1, 0, 0, -1))

    def test_built_in_meshes_have_unitys_sizes_and_face_outwards(self):
        for number, extent, area in ((10202, (.5, .5, .5), 6), (10206, (.5, 1, .5), 2.5 * np.pi),
                                     (10207, (.5, .5, .5), np.pi), (10208, (.5, 1, .5), 2 * np.pi),
                                     (10209, (5, 0, 5), 100), (10210, (.5, .5, 0), 1)):
            model = self.convert(self.put("input", u.text(u.node(10, "Prop", components=u.drawn(Ref(number, BUILT_IN))))))
            points, normals = model.attribute("POSITION"), model.attribute("NORMAL")
            corners = model.array(model["meshes"][0]["primitives"][0]["indices"]).reshape(-1, 3).T
            faces = np.cross(points[corners[1]] - points[corners[0]], points[corners[2]] - points[corners[0]])
            self.close([points.max(0), -points.min(0)], [extent] * 2)
            self.close(np.linalg.norm(faces, axis=1).sum() / 2 / area, 1, .02)
            self.assertGreater(np.sum(faces * normals[corners[0]], axis=1).min(), 0)
            self.assertGreaterEqual(np.sum(points * normals, axis=1).min(), 0)
        self.close(normals[0], (0, 0, 1))

    def test_built_in_meshes_that_are_only_markers_are_left_out(self):
        for layer, enabled, kept in (9, 1, True), (14, 1, False), (9, 0, False):
            objects = {**u.node(10, "Top", children=[20]),
                       **u.node(20, "Dot", parent=10, components=u.drawn(Ref(10207, BUILT_IN), [NULL] * 2))}
            objects[11][1]["m_Layer"], objects[21][1]["m_Layer"], objects[23][1]["m_Enabled"] = 9, layer, enabled
            model = self.convert(self.put("input", u.text(objects)))
            self.assertEqual("meshes" in model, kept)
            self.assertIn("[materials-dropped]" if kept else "[built-in-resource]", model.warnings)

    def test_submeshes_keep_their_materials_and_topologies(self):
        data = u.vertex_data({0: (0, 0, "f", [v for i in range(5) for v in (i, i * i, 0)])}, count=5)
        shape = u.mesh(m_VertexData=data, m_IndexFormat=1,
                       m_IndexBuffer=struct.pack("<6I", 0, 1, 2, 3, 0, 1),
                       m_SubMeshes=[u.submesh(0, 4, topology=2), u.submesh(16, 2, 3, base=3)])
        objects = {1: shape, 2: u.material(colour=(.5, 0, 1, .5), _Mode=2), 3: u.material(_Mode=1),
                   **u.node(10, "Prop", components=u.drawn(Ref(1), [Ref(2), Ref(3)]))}
        for model in self.both(objects):
            quad, line = model["meshes"][0]["primitives"]
            self.close(model.array(quad["indices"]), [0, 2, 1, 0, 3, 2])
            self.assertEqual((line["mode"], quad["material"], line["material"]), (1, 0, 1))
            self.close(model.attribute("POSITION", 1)[:, 0], [3, 4])
            self.assertEqual([m["alphaMode"] for m in model["materials"]], ["BLEND", "MASK"])
            self.close(model["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"],
                       (.21404, 0, 1, .5))

    def test_a_compressed_mesh(self):
        packed = {
            "m_Vertices": u.packed_bits([0, 0, 5, 5, 0, 5, 0, 10, 5], 4, m_Start=0., m_Range=3.),
            "m_UV": u.packed_bits([0, 1] * 3, 1, m_Start=.25, m_Range=.5), "m_UVInfo": 5,
            "m_Normals": u.packed_bits([1, 0] * 3, 1, m_Start=0., m_Range=.6),
            "m_NormalSigns": u.packed_bits([1, 0, 1], 1),
            "m_Weights": u.packed_bits([31, 10, 10, 10, 11, 20], 5),
            "m_BoneIndices": u.packed_bits([1, 0, 0, 0, 1, 1, 0], 3),
            "m_Triangles": u.packed_bits([2, 1, 0], 2)}
        shape = u.mesh(m_VertexData={**u.vertex_data({}), "m_VertexCount": 0}, m_IndexBuffer=b"",
                       m_CompressedMesh=packed, m_BindPose=BINDS)
        for model in self.both(skinned(shape)):
            self.close(model.attribute("NORMAL")[:2], [.6, 0, -.8, .6, 0, .8])
            self.close(model.attribute("TEXCOORD_0")[0], (.25, .25))
            self.close(self.posed("out.glb"), TRIANGLE - np.outer([31, 1, 11], (0, 0, 4 / 31)))

    def test_a_compressed_mesh_of_unity_4(self):
        bind = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1]
        packed = {"m_Weights": u.packed_bits([31] * 3, 5), "m_BoneIndices": u.packed_bits([0] * 3, 0),
                  "m_Vertices": u.packed_bits([0, 0, 1, 1, 0, 1, 0, 2, 1], 2, m_Start=0., m_Range=3.),
                  "m_BindPoses": u.packed_bits(bind, 2, m_Start=0., m_Range=3.),
                  "m_Colors": u.packed_bits([0xFF3300FF] * 3, 32)}
        shape = u.mesh(m_VertexData=u.vertex_data({}, slots=6), m_CompressedMesh=packed, m_Shapes=[1])
        for model in self.both(skinned(shape, [20])):
            self.close(model.attribute("COLOR_0")[1], (1, 0, .2, 1))
            self.close(self.posed("out.glb"), TRIANGLE + (2, 0, 0))
            self.assertIn("[shapes-dropped]", model.warnings)

    def test_more_than_four_influences(self):
        data = struct.pack("<19I", 4, 9, 14, 19, *[13107 << 16 | bone for bone in range(5)] * 3)
        shape = u.mesh({12: (1, 0, "f", [.25] * 12), 13: (1, 10, "I", [0, 1, 2, 3] * 3)},
                       m_BindPose=BINDS[:1] * 5, m_VariableBoneCountWeights={"m_Data": data})
        model = self.convert(self.put("input", u.text({1: shape})))
        self.close(model.attribute("WEIGHTS_1")[1], (.2, 0, 0, 0))
        self.close(model.attribute("JOINTS_1")[1], (4, 0, 0, 0))

    def test_null_surplus_and_repeated_bones_keep_their_weights(self):
        shape = u.mesh(WEIGHTED, m_BindPose=BINDS)
        for bones, moves in ((30, 0), [1, .25, 0]), ((30,), [1, .25, 0]), ((30, 30), None):
            for model in self.both(skinned(shape, bones)):
                self.assertEqual(len(set(model["skins"][0]["joints"])), 2)
                self.assertEqual("[bones-missing]" in model.warnings, bool(moves))
                want = np.outer(moves, (0, 1, -4)) if moves else [(0, y, -4) for y in (1, .25, 0)]
                self.close(self.posed("out.glb"), TRIANGLE + want)

    def test_bones_under_several_roots_get_one(self):
        objects = {**skinned(u.mesh(WEIGHTED, m_BindPose=BINDS), (20, 40)), **u.node(40, "Far")}
        for model in self.both(objects):
            self.assertEqual(model.children("input"), ["Body", "Far"])
            self.assertEqual(model["scenes"][0]["nodes"], [model.names.index("input")])

    def test_optimised_bones_are_rebuilt_from_the_avatar(self):
        paths = ["", "Hip", "Hip/Knee"]
        hashes = [zlib.crc32(path.encode()) for path in paths]
        poses = [{"t": u.vector(*t), "q": u.vector(0, 0, 0, 1), "s": u.vector(1, 1, 1)}
                 for t in ((0, 0, 0), (0, 0, 0), (0, 1, 4))]
        avatar = {"m_Avatar": {"m_AvatarSkeleton": {"data": {
            "m_Node": [{"m_ParentId": i} for i in (-1, 0, 1)], "m_ID": hashes}},
            "m_DefaultPose": {"data": {"m_X": poses}}},
            "m_TOS": [{"first": h, "second": path} for h, path in zip(hashes, paths)]}
        animator = "Animator", {"m_Avatar": Ref(2), "m_HasTransformHierarchy": 0}
        objects = {1: u.mesh(WEIGHTED, m_BindPose=BINDS, m_BoneNameHashes=hashes[1:]),
                   2: ("Avatar", avatar), **u.node(10, "Top", children=[20, 30], components=[animator]),
                   **u.node(20, "Skin", parent=10, components=[("SkinnedMeshRenderer", {"m_Mesh": Ref(1)})]),
                   **u.node(30, "Knee", parent=10, children=[40]), **u.node(40, "Pad", parent=30)}
        for model in self.both(objects):
            self.assertEqual([model.children(name) for name in ("Top", "Hip", "Knee")],
                             [["Hip", "Skin"], ["Knee"], ["Pad"]])
            self.close(self.posed("out.glb"), TRIANGLE - np.outer([0, .75, 1], (0, 0, 4)))

    def test_in_between_shapes_blend_piecewise_and_return_to_unity(self):
        objects = skinned(u.mesh(m_Shapes=shapes([40., 80.])), (), m_BlendShapeWeights=[50.])
        for model in self.both(objects):
            self.assertEqual(model["meshes"][0]["extras"]["targetNames"], ["Smile@40", "Smile"])
            self.close(self.posed("out.glb")[2], (0, 2, -2.25))
        self.lope("convert", "out.glb", "--to", "unity", "-o", "Face")
        self.assertIn("frameCount: 2", (self.folder / "Face/Meshes/Shape.asset").read_text())
        self.close(self.convert("Face").node("Body")["weights"], (.75, .25))

    def test_inconsistent_meshes_are_refused(self):
        for fields, phrase in (({"m_IndexBuffer": struct.pack("<3H", 0, 1, 3)}, "vertex 3 of 3"),
                               ({"m_SubMeshes": [u.submesh(2, 3)]}, "3 indices from 1"),
                               ({"m_VertexData": {**u.vertex_data(u.POSITIONS), "m_VertexCount": 10**8}},
                                "100000000 vertices need"),
                               ({"m_CompressedMesh": {"m_Vertices": {**u.packed_bits([1], 8),
                                                                     "m_NumItems": 2 * 10**9}}}, "do not fit")):
            objects = {7: u.mesh(**fields)}
            self.rejects(self.put("a.asset", u.text(objects)), 'Mesh "Shape" (object 7), line', phrase)
            self.rejects(self.put("a.asset", u.serialized(objects)), "(object 7), offset", phrase)

    def picture(self, number, width, height, data):
        texture = {"m_Width": width, "m_Height": height, "m_TextureFormat": number, "image data": data}
        objects = {1: u.mesh(UVS), 2: u.material(Ref(3), scale=(2, 3)), 3: ("Texture2D", texture),
                   **u.node(10, "Prop", components=u.drawn(Ref(1), [Ref(2)]))}
        model = self.convert(self.put("input", u.serialized(objects)))
        if "images" not in model:
            return model.warnings
        info = model["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
        self.assertEqual(info["extensions"]["KHR_texture_transform"], {"offset": [0, -2], "scale": [2, 3]})
        return png_pixels(model.view(model["images"][0]["bufferView"]))

    def test_plain_textures_are_turned_over(self):
        for number, orange in ((3, "ff8800"), (4, "ff8800ff"), (5, "ffff8800"), (14, "0088ffff"),
                               (2, "80ff"), (13, "0ff8"), (74, "ffff88880000ffff")):
            pixel = bytes.fromhex(orange)
            rows = self.picture(number, 1, 2, bytes(len(pixel)) + pixel)
            self.close(rows[:, 0, :3], [255, 136, 0, 0, 0, 0])

    def test_block_textures(self):
        colours = struct.pack("<HH4B", 0xF800, 0x001F, 0b11100100, 0, 0, 0)
        self.close(self.picture(10, 4, 3, colours)[-1, :, ::2], [255, 0, 0, 255, 170, 85, 85, 170])
        clear = struct.pack("<HH4B", 0x001F, 0xF800, 0b11100100, 0, 0, 0)
        self.close(self.picture(10, 4, 1, clear)[0, :, 3], [255, 255, 255, 0])
        alphas = bytes([210, 0]) + (0o7210).to_bytes(6, "little")
        self.close(self.picture(12, 4, 1, alphas + colours)[0, :, 3], [210, 0, 180, 30])
        # A block in each of BC7's modes. The sum is of the pixels that Pillow 9.4 decodes.
        blocks = b"".join(bytes([1 << mode]) + bytes((89 * mode + 37 * i * i) % 256 for i in range(15))
                          for mode in range(8))
        self.assertEqual(zlib.crc32(self.picture(25, 32, 4, blocks).astype(np.uint8).tobytes()), 316890919)

    def test_other_texture_formats_are_named(self):
        self.assertIn("(ASTC)", self.picture(48, 4, 4, bytes(16)))
