"""lope rig, and rig maps."""
import json
import math
import random
import shutil
import struct
import unittest

from puppet import HIP_HEIGHT, Puppet
from tool import SHARED, ToolTest


def roles_of(rig):
    """Every role by its place, such as "legs.left.upper"."""
    roles = rig["roles"]
    found = {key: roles[key] for key in ("hips", "spine_top", "head")}
    for group, keys in ("legs", "upper lower foot toe"), ("arms", "upper lower hand"):
        for side, limb in roles[group].items():
            found.update({f"{group}.{side}.{key}": limb[key] for key in keys.split()})
    return found


class RigMaps(ToolTest):
    def setUp(self):
        super().setUp()
        self.puppet = Puppet()
        self.file = self.write(self.puppet.model)

    def mapped(self, rig_map, *more):
        return ["rig", self.file, "--json", "--rig", self.write(rig_map, "map.json"), *more]

    def test_a_model_of_rigid_parts_is_found_quietly(self):
        done = self.lope("rig", self.file, "--json")
        rig = json.loads(done.stdout)
        self.assertEqual((done.stderr, rig["kind"], rig["forward"]), ("", "biped", "+Z"))
        self.assertAlmostEqual(rig["hip_height"], HIP_HEIGHT, 5)
        self.assertEqual([joint["name"] for joint in rig["roles"]["legs"]["right"]["chain"]],
                         ["thigh.R", "shin.R", "foot.R"])
        self.assertEqual(rig["roles"]["arms"]["left"]["hand"],
                         {"node": self.puppet.nodes["hand.L"], "name": "hand.L"})
        self.assertRegex(self.lope("rig", self.file).stdout, r"roles.legs.left.lower +'shin.L'")

    def test_the_output_is_a_map_that_changes_nothing(self):
        self.puppet.model["nodes"][0]["rotation"] = [0, math.sin(.3), 0, math.cos(.3)]
        self.write(self.puppet.model)
        rig = self.json("rig", self.file, "--json", "--unit", 2)
        again = self.json(*self.mapped(rig))
        self.assertEqual((again["roles"], again["unit"]), (rig["roles"], 2))
        for forward in rig["forward"], again["forward"]:
            self.assertLess(math.dist(forward, (math.sin(.6), 0, math.cos(.6))), 1e-5)

    def test_roles_are_set_by_name_number_or_null(self):
        legs = {"left": {"lower": None, "foot": self.puppet.nodes["shin.L"]}}
        done = self.lope(*self.mapped({"roles": {"head": None, "spine_top": "head", "arms": None,
                                                 "legs": legs}}))
        roles = roles_of(json.loads(done.stdout))
        names = [roles[key] and roles[key]["name"] for key in (
            "head", "spine_top", "arms.right.upper", "legs.left.upper", "legs.left.lower",
            "legs.left.foot")]
        self.assertEqual(names, [None, "head", None, "thigh.L", None, "shin.L"])
        self.assertNotIn("rig-missing", done.stderr)

    def test_forward_decides_the_sides_and_the_flag_decides_the_unit(self):
        rig = self.json(*self.mapped({"version": 1, "forward": "-Z", "unit": 3}, "--unit", .5))
        self.assertEqual(rig["roles"]["legs"]["left"]["upper"]["name"], "thigh.R")
        self.assertAlmostEqual(rig["hip_height"], HIP_HEIGHT / 2, 5)

    def test_a_name_outranks_a_stale_number(self):
        done = self.lope(*self.mapped({"roles": {"head": {"node": 0, "name": "head"}}}))
        self.assertIn("went by the name", done.stderr)
        self.assertEqual(json.loads(done.stdout)["roles"]["head"]["node"], self.puppet.nodes["head"])

    def test_a_shared_name_needs_a_number(self):
        self.puppet.model["nodes"][1]["name"] = "head"
        self.write(self.puppet.model)
        self.refused(1, self.mapped({"roles": {"head": "head"}}), "nodes 1 and 2 are both named")

    def test_faults_are_placed(self):
        for rig_map, phrase in [
            ([], "must be an object"),
            ({"version": 2, "novelty": 1}, "newer lope"),
            ({"kind": "snake"}, "kind must be"),
            ({"froward": "+Z"}, "did you mean 'forward'"),
            ({"forward": "+Y"}, "forward must be"),
            ({"forward": [0, 0, 0]}, "forward must be"),
            ({"unit": "cm"}, "unit must be"),
            ({"roles": {"legs": {"left": {"uper": 3}}}}, "roles.legs.left: there is no key 'uper'"),
            ({"roles": {"head": "haed"}}, "did you mean 'head'"),
            ({"roles": {"head": 99}}, "roles.head must be"),
            ({"roles": {"head": 1.5}}, "roles.head must be"),
            ({"roles": {"arms": {"left": {"upper": None, "hand": "hand.L"}}}}, "no arm leads to"),
            ({"roles": {"legs": None}}, "roles.legs.left.upper: a biped cannot do without"),
            ({"roles": {"head": "hand.L", "arms": {"left": {"hand": "hand.L"}}}}, "cannot be both"),
        ]:
            with self.subTest(rig_map):
                self.refused(1, self.mapped(rig_map), "map.json", phrase)
        self.refused(1, ["rig", self.file, "--rig", "absent.json"], "absent.json")
        self.refused(2, ["rig", self.file, "--unit", 0], "--unit")


def turn(model, degrees, scale):
    nodes = model["nodes"]
    children = {child for node in nodes for child in node.get("children", [])}
    half = math.radians(degrees) / 2
    nodes.append({"children": [i for i in range(len(nodes)) if i not in children],
                  "rotation": [0, math.sin(half), 0, math.cos(half)], "scale": [scale] * 3,
                  "translation": [3 * scale, -2 * scale, scale]})
    model["scenes"], model["scene"] = [{"nodes": [len(nodes) - 1]}], 0


def strip_names(model):
    for node in model["nodes"]:
        node.pop("name", None)


def shuffle_names(model):
    names = [node.get("name", "") for node in model["nodes"]]
    random.Random(1).shuffle(names)
    for node, name in zip(model["nodes"], names):
        node["name"] = name


class Animals(ToolTest):
    def found(self, rig_map, model="builtin:horse"):
        return self.json("rig", model, "--json", "--rig", self.write(rig_map, "map.json"))

    def test_the_built_in_horse(self):
        rig = self.json("rig", "builtin:horse", "--json")
        self.assertEqual((rig["kind"], rig["species"]), ("quadruped", "horse"))
        fore = rig["roles"]["legs"]["front_left"]
        self.assertEqual([joint["name"] for joint in (fore["blade"], *fore["chain"])], [
            "scapula.L", "humerus.L", "forearm.L", "fore_cannon.L", "fore_pastern.L", "fore_hoof.L"])
        self.assertEqual(self.found(rig), rig)
        self.assertRegex(self.lope("rig", "builtin:horse").stdout, r"(?s)A horse .*roles\.tail\[0\] +'tail1'")

    def test_names_are_not_needed(self):
        def nodes(value):
            if isinstance(value, dict):
                return {key: nodes(item) for key, item in value.items() if key != "name"}
            return [nodes(item) for item in value] if isinstance(value, list) else value

        self.maxDiff = None
        for seed in 1, 2:
            self.lope("convert", "builtin:horse", "--seed", seed, "-o", "horse.gltf")
            model = json.loads((self.folder / "horse.gltf").read_text())
            strip_names(model)
            self.assertEqual(nodes(self.json("rig", self.write(model), "--json")),
                             nodes(self.json("rig", "horse.gltf", "--json")))

    def test_a_map_overrides_only_what_it_names(self):
        rig = self.found({"species": None, "roles": {
            "tail": ["tail2", "tail4"], "mane": None, "ears": {"left": None},
            "legs": {"front_right": {"chain": ["forearm.R"], "toe": None}}}})
        roles = rig["roles"]
        self.assertIsNone(rig["species"])
        self.assertEqual([joint["name"] for joint in roles["tail"]], ["tail2", "tail4"])
        self.assertEqual((roles["mane"], roles["ears"]["left"], roles["ears"]["right"]["name"]), ([], None, "ear.R"))
        self.assertEqual([len(roles["legs"][leg]["chain"]) for leg in ("front_right", "front_left")], [3, 5])

    def test_six_legs_that_do_not_stand_come_from_a_map_alone(self):
        nodes, legs = [{"name": "body", "children": []}], {}
        for z, pair in enumerate(("hind", "middle", "front")):
            for x, side in (1, "left"), (-1, "right"):
                name = f"{pair}_{side}"
                nodes[0]["children"].append(len(nodes))
                nodes += [{"name": name + "1", "translation": [.2 * x, 1, z], "children": [len(nodes) + 1]},
                          {"name": name + "2", "translation": [.6 * x, 0, 0], "children": [len(nodes) + 2]},
                          {"name": name + "3", "translation": [.6 * x, -.2, 0]}]
                legs[name] = {"upper": name + "1", "lower": name + "2", "foot": name + "3"}
        model = self.write({"asset": {"version": "2.0"}, "nodes": nodes})
        self.lope("rig", model, status=1)
        rig = self.found({"roles": {"legs": legs}}, model)
        self.assertEqual((rig["kind"], rig["forward"]), ("hexapod", "+Z"))
        self.assertEqual({name: {role: leg[role]["name"] for role in legs[name]}
                          for name, leg in rig["roles"]["legs"].items()}, legs)

    def test_faults_in_a_map_are_named(self):
        for rig_map, phrase in [
                ({"kind": "quadruped", "roles": {"legs": {"front_lfet": {}}}}, "did you mean 'front_left'"),
                ({"kind": "quadruped", "roles": {"arms": None}}, "no key 'arms'"),
                ({"kind": "hexapod"}, "too few legs"),
                ({"roles": {"legs": {"hind_left": None}}}, "roles.legs.hind_left must be an object"),
                ({"roles": {"tail": "tail1"}}, "roles.tail must be a list"),
                ({"roles": {"tail": ["tail1"] * 9}}, "at most 8"),
                ({"roles": {"tail": ["tail3", "tail1"]}}, "must hang from roles.tail[0]"),
                ({"forward": "-Z", "roles": {"legs": {"hind_left": {"upper": "thigh.L"}}}}, "roles.legs.")]:
            with self.subTest(phrase):
                self.refused(1, ["rig", "builtin:horse", "--rig", self.write(rig_map, "map.json")], phrase)


@unittest.skipUnless(SHARED.is_dir(), "the sample models are absent")
class SampleModels(ToolTest):
    maxDiff = None

    def known(self, kind):
        rigs = json.loads((SHARED / "gltf/rigs.json").read_text())
        return {SHARED / "gltf" / name: rig for name, rig in rigs.items() if rig["kind"] == kind}

    def edited(self, path, edit):
        data = path.read_bytes()
        size = struct.unpack_from("<I", data, 12)[0]
        binary = data.startswith(b"glTF")
        model = json.loads(data[20:20 + size] if binary else data)
        edit(model)
        text = json.dumps(model).encode()
        if binary:
            text += b" " * (-len(text) % 4)
            body = struct.pack("<I4s", len(text), b"JSON") + text + data[20 + size:]
            text = struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
        for buffer in model["buffers"]:
            if not buffer.get("uri", "data:").startswith("data:"):
                shutil.copyfile(path.parent / buffer["uri"], self.folder / buffer["uri"])
        (self.folder / path.name).write_bytes(text)
        return path.name

    def expect_known_roles(self, found, known):
        self.assertEqual({key: role and role["node"] for key, role in roles_of(found).items()},
                         {key: name and known["nodes"][name] for key, name in roles_of(known).items()})

    def test_every_role_is_found_without_doubt(self):
        for path, known in self.known("biped").items():
            with self.subTest(path.name):
                done = self.lope("rig", path, "--json")
                found = json.loads(done.stdout)
                self.expect_known_roles(found, known)
                self.assertEqual(found["forward"], known["forward"])
                self.assertAlmostEqual(found["hip_height"], known["hip_height"] - known["ground"], 2)
                self.assertEqual(found["roles"]["legs"]["left"]["foot_follows_lower"],
                                 known["roles"]["legs"]["left"].get("foot_follows_lower", True))
                self.assertNotRegex(done.stderr, "rig-(unsure|facing|missing|names)")
                self.assertEqual(self.json("rig", path, "--json", "--rig", self.write(found, "map.json")), found)

    def test_names_and_placing_do_not_matter(self):
        edits = {"stripped": strip_names, "shuffled": shuffle_names,
                 "centimetres": lambda model: turn(model, 90, 100),
                 "askew": lambda model: (strip_names(model), turn(model, -40, .01))}
        for path, known in self.known("biped").items():
            for name, edit in edits.items():
                with self.subTest(f"{path.name} {name}"):
                    self.expect_known_roles(self.json("rig", self.edited(path, edit), "--json"), known)

    def test_motion_capture_is_found_with_or_without_a_mesh(self):
        for path in SHARED.glob("gltf/mocap/*.glb"):
            with self.subTest(path.name):
                roles = roles_of(self.json("rig", path, "--json"))
                names = [roles[key]["name"] for key in (
                    "hips", "spine_top", "head", "legs.left.lower", "legs.right.foot", "arms.left.lower")]
                self.assertEqual(names, ["Pelvis", "Spine3", "Head", "LeftLeg", "RightFoot", "LeftForeArm"])

    def test_quadrupeds_with_and_without_names(self):
        for path, known in self.known("quadruped").items():
            for model in path, self.edited(path, strip_names):
                with self.subTest(path.name, named=model is path):
                    found = self.json("rig", model, "--json")
                    self.assertEqual((found["kind"], found["forward"]), ("quadruped", known["forward"]))
                    self.assertEqual(found["species"] == "horse", known["species"] == "horse")
                    for role in "hips", "spine_top", "head":
                        self.assertEqual(found["roles"][role]["node"], known["nodes"][known["roles"][role]])
                    for name, leg in known["roles"]["legs"].items():
                        self.assertEqual([joint["node"] for joint in found["roles"]["legs"][name]["chain"]],
                                         [known["nodes"][joint] for joint in leg["chain"]])
