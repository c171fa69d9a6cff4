"""FBX and COLLADA files that the tests write, with known answers."""
import base64
import random
import struct
import subprocess

import numpy as np
from fbx_files import Fbx, flag
from tool import LOPE
from unity_case import Model, UnityTest, png_pixels

PNG = b"\x89PNG\r\n\x1a\n and so on"
RED_TGA = struct.pack("<BBB9xHHBB", 0, 0, 2, 1, 1, 24, 0) + b"\0\0\xff"


def source(name, kind, values, stride, parameter):
    count = len(values.split())
    return (f'<source id="{name}"><{kind}_array id="{name}-a" count="{count}">{values}</{kind}_array>'
            f'<technique_common><accessor source="#{name}-a" count="{count // stride}" '
            f'stride="{stride}">{parameter}</accessor></technique_common></source>')


def animation(target, times, values):
    name = target.split("/")[0]
    number = '<param name="X" type="float"/>'
    return (f'<animation id="{name}-a">{source(name + "-t", "float", times, 1, number)}'
            f'{source(name + "-v", "float", values, 1, number)}<sampler id="{name}-s">'
            f'<input semantic="INPUT" source="#{name}-t"/><input semantic="OUTPUT" source="#{name}-v"/>'
            f'</sampler><channel source="#{name}-s" target="{target}"/></animation>')


def collada(extra="", clips=""):
    """The flag again, in half metres with Z up. Pole also slides, for twice as long."""
    xyz = "".join(f'<param name="{axis}" type="float"/>' for axis in "XYZ")
    binds = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 0 0 0 1 -2 0 0 0 1"
    return f"""<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
<library_lights><light id="sun"><technique_common><point><color>
  1 1 1
</color></point></technique_common></light></library_lights>
<library_geometries><geometry id="g"><mesh>{source("p", "float", "0 0 0 2 0 0 0 0 2", 3, xyz)}
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="1">
<input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>
</library_geometries>
<library_controllers><controller id="c"><skin source="#g">
{source("j", "Name", "a b", 1, '<param name="JOINT" type="name"/>')}
{source("m", "float", binds, 16, '<param name="TRANSFORM" type="float4x4"/>')}
{source("w", "float", "1", 1, '<param name="WEIGHT" type="float"/>')}
<joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#m"/></joints>
<vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/>
<input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1</vcount><v>0 0 1 0 1 0</v>
</vertex_weights></skin></controller></library_controllers>
<library_animations>{animation("n2/turn.ANGLE", "0 1", "0 90")}
{animation("n1/move.X", "0 1 2", "0 0 4")}</library_animations>{clips}
<library_visual_scenes><visual_scene id="s">
<node id="n1" sid="a" name="Mât" type="JOINT"><translate sid="move">0 0 0</translate>
<node id="n2" sid="b" name="Tip" type="JOINT"><translate>0 0 2</translate>
<rotate sid="turn">0 -1 0 0</rotate></node>{extra}</node>
<node id="n3" name="Tip"><instance_controller url="#c"/><instance_light url="#sun"/></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene>
</COLLADA>""".encode()


class Case(UnityTest):
    def load(self, data, name="model.fbx"):
        self.put(name, data)
        done = self.lope("convert", name, "-o", "out.glb")
        return Model(self.folder / "out.glb", done.stderr)

    def corners(self, time=None, name="out.glb"):
        options = [] if time is None else ["--clip", "0", "--times", time]
        return np.concatenate([v[0] for v in self.json("pose", name, *options)["vertices"].values()])

    def near(self, found, expected):
        np.testing.assert_allclose(found, expected, atol=1e-4)


class FbxTest(Case):
    def test_a_skin_a_morph_and_a_take_in_either_form(self):
        text = flag().text()
        for data in (flag().binary(), text, text.replace(b"\n", b"\r"),
                     b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")):
            model = self.load(data, "told by content é.BIN")
            self.assertEqual(model.warnings, "")
            self.assertEqual(model.names[:3], ["Pole", "Tip", "Cloth"])
            self.assertEqual(model.node("Tip"), {"name": "Tip", "translation": [0, 1, 0]})
            self.assertEqual(model["meshes"][0]["extras"]["targetNames"], ["Billow"])
            self.assertEqual(model["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"],
                             [1, 0, 0, 1])
            clip = self.json("info", "out.glb", "--json")["clips"][0]
            self.assertEqual((clip["name"], clip["duration"]), ("Wave", 1))
            self.near(self.corners(), [[0, 0, 0], [1, 0, 0], [0, 1, 0]])
            self.near(self.corners(1), [[0, 0, 1], [1, 2, 0], [0, 1, 0]])

    def test_a_model_with_clips_rests_in_its_bind_pose(self):
        fbx = Fbx()
        hip = fbx.node("Hip", Lcl_Translation=(0, 100, 300))
        knee = fbx.node("Knee", hip, Lcl_Translation=(0, -100, 0), Lcl_Rotation=(0, 0, 90))
        fbx.skin(fbx.triangle(fbx.node("Leg"), ((0, 200, 0), (0, 100, 0), (0, 0, 0))),
                 [(hip, (0, 200, 0), {0: 1}), (knee, (0, 100, 0), {1: 1, 2: 1})])
        saved = [[0, 1, 3], [0, 0, 3], [1, 0, 3]]
        self.load(fbx.text())
        self.near(self.corners(), saved)
        fbx.take("Slide", 0, 1, {(hip, "Lcl Translation"): {"X": {0: 0, 1: 100}}})
        self.load(fbx.text())
        self.near(self.corners(), [[0, 2, 0], [0, 1, 0], [0, 0, 0]])
        self.near(self.corners(0), saved)

    def test_units_and_axes(self):
        z_up = {"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1}
        for settings, expected in (({"UnitScaleFactor": 2.54}, [2.54, 5.08, 7.62]), (z_up, [1, 3, -2]),
                                   ({"CoordAxisSign": -1}, [-1, 2, 3])):
            fbx = Fbx(**settings)
            fbx.triangle(fbx.node("A", Lcl_Translation=(100, 200, 300)))
            self.load(fbx.text())
            self.near(self.corners()[0], expected)

    def test_an_exporters_scale_is_taken_out_of_the_nodes(self):
        fbx = Fbx()
        fbx.triangle(fbx.node("B", fbx.node("A", Lcl_Scaling=(100, 100, 100)),
                              Lcl_Translation=(0, 2, 0)), np.eye(3))
        model = self.load(fbx.text())
        self.assertFalse(any("scale" in node for node in model["nodes"]))
        self.near(self.corners(), np.eye(3) + [0, 2, 0])

    def test_pivots_and_geometric_transforms_at_rest_and_between_keys(self):
        fbx = Fbx()
        door = fbx.node("Door", RotationPivot=(100, 0, 0), PreRotation=(0, 0, 90),
                        PostRotation=(0, 0, 90), GeometricTranslation=(0, 0, 300),
                        Lcl_Translation=(0, 500, 0))
        fbx.triangle(door)
        fbx.node("Knob", door)
        fbx.take("Open", 0, 1, {(door, "Lcl Rotation"): {"Z": {0: 0, 1: 120}},
                                (door, "Lcl Translation"): {"X": {0: 0}}})
        self.assertEqual(self.load(fbx.binary()).names, ["Door", "Knob"])
        self.near(self.corners()[:2], [[0, 5, 3], [1, 5, 3]])
        self.near(self.corners(0.5)[:2], [[0.5, 5 - 0.75 ** 0.5, 3], [1, 5, 3]])
        self.near(self.json("pose", "out.glb")["world"][0][1][12:15], [0, 5, 0])

    def test_a_mirror_keeps_its_axis_in_a_clip(self):
        fbx = Fbx()
        node = fbx.node("A", Lcl_Scaling=(1, -1, 1))
        fbx.triangle(node)
        fbx.take("Stay", 0, 1, {(node, "Lcl Translation"): {"X": {0: 0, 1: 100}}})
        self.assertEqual(self.load(fbx.text()).node("A"), {"name": "A", "scale": [1, -1, 1], "mesh": 0})
        self.near(self.corners(1), [[1, 0, 0], [2, 0, 0], [1, -1, 0]])

    def test_an_angle_that_wraps_between_frames_does_not_spin(self):
        fbx = Fbx()
        node = fbx.node("A")
        fbx.triangle(node)
        fbx.take("Wrap", 0, 1, {(node, "Lcl Rotation"): {"Z": {0: 179, 1 / 30: -179}}})
        self.load(fbx.text())
        self.near(self.corners(1 / 60)[1], [-1, 0, 0])

    def test_nodes_of_one_name_and_more_than_four_bones(self):
        fbx = Fbx()
        mesh = fbx.node("Head")
        bones = [fbx.node("Head", mesh) for _ in range(6)]
        fbx.skin(fbx.triangle(mesh), [(bone, (0, 0, 0), {0: 0.5}) for bone in bones])
        fbx.take("Nod", 0, 1, {(bones[5], "Lcl Translation"): {"Z": {0: 0, 1: 600}}})
        for data in (fbx.text(), fbx.binary()):
            self.assertEqual(self.load(data).names, ["Head"] * 7)
            self.near(self.corners(1), [[0, 0, 1], [1, 0, 0], [0, 1, 0]])

    def test_morphs_in_several_deformers_with_in_betweens_and_a_weight_at_rest(self):
        fbx = Fbx()
        geometry = fbx.triangle(fbx.node("Face"))
        fbx.morph(geometry, "Blink", {100: (100, 0, 0)}, 25.0)
        jaw = fbx.morph(geometry, "Jaw", {40: (0, 100, 0), 100: (0, 0, 100)})
        fbx.take("Talk", 0, 1, {(jaw, "DeformPercent"): {"DeformPercent": {0: 0, 1: 100}}})
        for data in (fbx.text(), fbx.binary()):
            self.assertEqual(self.load(data)["meshes"][0]["extras"]["targetNames"],
                             ["Blink", "Jaw@40", "Jaw"])
            self.near(self.corners(0.4)[0], [0.25, 1, 0])
            self.near(self.corners(1)[0], [0.25, 0, 1])

    def test_a_takes_range_cuts_its_keys_unless_it_misses_most_of_them(self):
        for start, stop, length, first in ((5, 8, 3, 1), (1, 2, 4, 0), (0, 0, 4, 0), (0, 8, 8, 0)):
            fbx = Fbx()
            node, other = fbx.node("A"), fbx.node("B")
            fbx.triangle(node)
            fbx.take("Go", start, stop, {(node, "Lcl Translation"): {"X": {4: 0, 8: 400}},
                                         (other, "Lcl Translation"): {"X": {4: 0}}})
            for data in (fbx.text(), fbx.binary()):
                self.assertEqual("[keys-dropped]" in self.load(data).warnings, start == 5)
                self.near(self.json("info", "out.glb", "--json")["clips"][0]["duration"], length)
                self.near(self.corners(0)[0], [first, 0, 0])

    def test_an_upper_layer_does_not_replace_the_first(self):
        fbx = Fbx()
        node = fbx.node("A")
        fbx.triangle(node)
        take = fbx.take("Go", 0, 1, {(node, "Lcl Translation"): {"X": {0: 0, 1: 100}}})
        fbx.layer(take, {(node, "Lcl Translation"): {"X": {0: 1}}})
        self.assertIn("[layers-dropped]", self.load(fbx.binary()).warnings)
        self.near(self.corners(1)[0], [1, 0, 0])

    def test_a_number_with_very_many_digits(self):
        self.load(flag().text().replace(b"a: 0.0,0.0,0.0,100.0", b"a: 0,0,0,100." + b"0" * 60, 1))
        self.near(self.corners()[1], [1, 0, 0])

    def test_mixamos_clips_take_their_files_names(self):
        self.put("Hero.fbx", flag("mixamo.com").binary())
        self.put("Silly Dance.fbx", flag("mixamo.com").binary())
        self.lope("convert", "Hero.fbx", "Silly Dance.fbx", "-o", "out.glb")
        self.assertEqual([clip["name"] for clip in self.json("info", "out.glb", "--json")["clips"]],
                         ["Hero", "Silly Dance"])

    def test_what_is_left_out_is_reported(self):
        fbx = Fbx()
        node = fbx.node("A", Lcl_Scaling=(2, 2, 2))
        fbx.node("B", node, InheritType=2)
        fbx.add("Constraint", "Aim", "Aim", None)
        fbx.take("Blink", 0, 1, {(node, "Visibility"): {"Visibility": {0: 0, 1: 1}},
                                 (node, "Lcl Rotation"): {"X": {0: 0, 1: 90}}}, flags=8)
        warnings = self.load(fbx.text().replace(b"::B", b"::\xe9")).warnings
        for phrase in ("[name-repaired]", "Visibility [property-dropped]", "[constraints-dropped]",
                       "[curves-straightened]", "[scale-inherited]"):
            self.assertIn(phrase, warnings)


class TextureTest(Case):
    def textured(self, path, content=None):
        fbx = Fbx()
        node = fbx.node("A")
        fbx.triangle(node)
        fbx.material(node, "Skin", path, content, DiffuseColor=(0.5, 0.5, 0.5))
        model = self.load(fbx.text(), "hero/model.fbx")
        return model, [model.view(image["bufferView"]) for image in model.get("images", [])]

    def test_embedded(self):
        model, images = self.textured("C:\\art\\skin.png", base64.b64encode(PNG).decode())
        self.assertEqual(images, [PNG])
        self.assertEqual(model["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"], [1] * 4)
        self.near(model.attribute("TEXCOORD_0"), [[0, 1], [1, 1], [0, 0]])

    def test_found_by_name_below_the_model(self):
        self.put("hero/textures/Skin é.PNG", PNG)
        self.put("hero/model.fbm/eye.tga", RED_TGA)
        for path in ("C:\\art\\Skin é.PNG", "..\\..\\skin é.png", "Skin é.psd"):
            self.assertEqual(self.textured(path)[1], [PNG])
        self.assertEqual(png_pixels(self.textured("D:/eye.tga")[1][0]).tolist(), [[[255, 0, 0, 255]]])

    def test_never_outside_the_models_folder(self):
        self.put("outside.png", PNG)
        for path in ("../outside.png", "..\\outside.png", str(self.folder / "outside.png")):
            model, images = self.textured(path)
            self.assertEqual(images, [])
            self.assertRegex(model.warnings, r"outside\.png.*\[image-missing\]")
            self.assertEqual(model["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"][0], 0.5)


class ColladaTest(Case):
    def test_names_units_a_skin_and_one_clip_of_all_animations(self):
        for data in (collada(), b"\xef\xbb\xbf" + collada().replace(b"\n", b"\r\n")):
            model = self.load(data, "Flag.xml")
            self.assertEqual(model.names[:3], ["Mât", "Tip", "Tip"])
            self.assertIn("[lights-dropped]", model.warnings)
            clips = self.json("info", "out.glb", "--json")["clips"]
            self.assertEqual([(clip["name"], clip["duration"]) for clip in clips], [("Flag", 2)])
            self.near(self.corners(), [[0, 0, 0], [1, 0, 0], [0, 1, 0]])
            self.near(self.corners(2), [[2, 0, 0], [3, 2, 0], [2, 1, 0]])

    def test_clips_have_their_names_and_ranges(self):
        both = '<instance_animation url="#n1-a"/><instance_animation url="#n2-a"/></animation_clip>'
        self.load(collada(clips=f'<library_animation_clips><animation_clip id="Up" start="0" end="1">{both}'
                                f'<animation_clip id="c2" name="Up &amp; Off" start="1.5" end="2">{both}'
                                '<animation_clip id="Turn"><instance_animation url="#n2-a"/>'
                                '</animation_clip></library_animation_clips>'))
        clips = self.json("info", "out.glb", "--json")["clips"]
        self.assertEqual([(clip["name"], clip["duration"]) for clip in clips],
                         [("Up", 1), ("Up & Off", 0.5), ("Turn", 1)])
        self.near(self.json("pose", "out.glb", "--clip", "1")["world"][0][0][12:15], [1, 0, 0])


class DamageTest(Case):
    def rejected(self, data, *phrases):
        self.put("bad.fbx", data)
        self.refused(1, ["info", "bad.fbx"], "bad.fbx", *phrases)

    def test_the_cause_is_named(self):
        self.rejected(flag().binary()[:1000], "offset", "cut short")
        self.rejected(flag().text()[:1000], "line", "cut short")
        self.rejected(flag(version=6100).binary(), "6100", "export it again")
        self.rejected(flag(UnitScaleFactor=0.0).text(), "unit")
        self.rejected(flag().text().decode().encode("utf-16"), "UTF-16")
        self.rejected(collada()[:1000], "XML")

    def test_what_crashes_assimp_is_an_error(self):
        self.rejected(collada('<instance_node url="#n1"/>'), "damaged")

    def test_changed_bytes_never_crash(self):
        chance = random.Random(1)
        for whole in (flag().binary(), flag().text(), collada()):
            for _ in range(15):
                data = bytearray(whole)
                data[chance.randrange(100, len(data))] ^= 1 << chance.randrange(8)
                self.put("bad.fbx", data)
                done = subprocess.run([LOPE, "pose", "bad.fbx"], cwd=self.folder, check=False,
                                      capture_output=True)
                self.assertIn(done.returncode, (0, 1), done.stderr)
                self.assertTrue(done.stdout if done.returncode == 0 else b"bad.fbx" in done.stderr)
