"""VRM avatars and animations."""
import json
import struct

from puppet import Puppet
from tool import SHARED, ToolTest

PARTS = {"UpperLeg": "thigh", "LowerLeg": "shin", "Foot": "foot", "UpperArm": "upper_arm",
         "LowerArm": "forearm", "Hand": "hand"}


def avatar(extension="VRMC_vrm", **changes):
    """Its names tell nothing, and its head is a hat, which no analysis would take for one."""
    puppet = Puppet().add_walk("Walk")
    puppet.part("hat", "chest", (0, .1, -.3), (0, 0, 0), (.02, .02, .02))
    bones = {"hips": "hips", "spine": "chest", "head": "hat",
             **{side + bone: f"{part}.{side[0].upper()}" for bone, part in PARTS.items() for side in ("left", "right")}}
    nodes = {**{bone: puppet.nodes[name] for bone, name in bones.items()}, **changes}
    for index, node in enumerate(puppet.model["nodes"]):
        node["name"] = f"b{index}"
    if extension == "VRM":
        puppet.model["nodes"][0]["rotation"] = [0, 1, 0, 0]
        humanoid = [{"bone": bone, "node": node} for bone, node in {"upperChest": -1, **nodes}.items()]
    else:
        humanoid = {bone: {"node": node} for bone, node in nodes.items()}
    return {**puppet.model, "extensionsUsed": [extension],
            "extensions": {extension: {"meta": {"name": "Doll"}, "humanoid": {"humanBones": humanoid}}}}


HEAD, HAT = 2, 15


class VrmTest(ToolTest):
    def head(self, *arguments):
        return self.json("rig", *arguments, "--json")["roles"]["head"]["node"]

    def document(self, path):
        data = (self.folder / path).read_bytes()
        self.assertEqual(data[:4], b"glTF")
        return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])

    def test_the_humanoid_settles_the_roles(self):
        self.assertEqual(self.head(self.write({**avatar(), "extensions": {}})), HEAD)
        for extension, forward in ("VRMC_vrm", "+Z"), ("VRM", "-Z"), ("VRMC_vrm_animation", "+Z"):
            file = self.write(avatar(extension), "doll.vrm")
            self.assertEqual(self.head(file), HAT)
            self.assertEqual(self.json("rig", file, "--json")["forward"], forward)

    def test_a_rig_map_wins(self):
        file = self.write(avatar(), "doll.vrm")
        self.assertEqual(self.head(file, "--rig", self.write({"version": 1, "roles": {"head": HEAD}}, "a.json")), HEAD)
        self.assertEqual(self.head(file, "--rig", self.write({"version": 1, "unit": 2}, "b.json")), HAT)
        swapped = {"version": 1, "roles": {"legs": {"left": {"upper": 9}, "right": {"upper": 3}}}}
        legs = self.json("rig", file, "--rig", self.write(swapped, "c.json"), "--json")["roles"]["legs"]
        self.assertEqual(legs["left"]["lower"]["node"], 10)

    def test_a_broken_humanoid_is_reported_and_passed_over(self):
        for changes in {"head": 999}, {"leftLowerLeg": 1}:
            file = self.write(avatar(**changes), "doll.vrm")
            self.assertIn("[vrm-humanoid]", self.lope("rig", file).stderr)
            self.assertEqual(self.head(file), HEAD)

    def test_it_stays_an_avatar(self):
        model = avatar("VRM")
        dance = self.write(avatar("VRMC_vrm_animation"), "dance.vrma")
        self.lope("convert", self.write(model), "-o", "a.vrm")
        self.lope("animate", "a.vrm", "--gait", "walk", "-o", "b.VRM")
        self.lope("retarget", "b.VRM", "--clips", dance, "-o", "c.vrm")
        saved = self.document("c.vrm")
        self.assertEqual((saved["extensions"], len(saved["animations"])), (model["extensions"], 3))
        self.refused(1, ["convert", "builtin:human", "-o", "no.vrm"], "only a VRM avatar")

    def test_a_published_avatar(self):
        path = SHARED / "gltf/bipeds/cool_loops_vrm.glb"
        if not path.exists():
            self.skipTest("the sample models are absent")
        self.lope("animate", path, "--gait", "run", "-o", "out.vrm")
        self.assertEqual(self.document("out.vrm")["extensions"], self.document(path)["extensions"])
        self.assertEqual(self.json("rig", "out.vrm", "--json")["forward"], "-Z")
