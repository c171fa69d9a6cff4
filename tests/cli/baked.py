"""What the tests of lope animate share: a human to alter, and the paths of its joints."""
import json
import math
import struct

from tool import ToolTest


def flat_distance(a, b):
    return math.hypot(a[0] - b[0], a[2] - b[2])


class BakeTest(ToolTest):
    def human(self):
        """The built-in human's document, whose buffer lies in this test's folder."""
        self.lope("convert", "builtin:human", "-o", "human.gltf")
        return json.loads((self.folder / "human.gltf").read_text())

    def roles(self, model="builtin:human"):
        return self.json("rig", model, "--json")["roles"]

    def wrapped(self, **transform):
        """The human, with its skeleton under one more node."""
        model = self.human()
        scene = model["scenes"][0]["nodes"]
        bones = [node for node in scene if "mesh" not in model["nodes"][node]]
        scene[:] = [node for node in scene if node not in bones] + [len(model["nodes"])]
        model["nodes"].append({"name": "Armature", "children": bones, **transform})
        return self.write(model, "wrapped.gltf")

    def bake(self, *arguments, model="builtin:human", out="out.glb"):
        """Returns the document written."""
        self.lope("animate", model, *arguments, "-o", out)
        data = (self.folder / out).read_bytes()
        return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])

    def sidecar(self):
        return json.loads((self.folder / "out.lope.json").read_text())

    def names(self, document):
        return [clip["name"] for clip in document["animations"]]

    def details(self, document, clip=-1):
        return document["animations"][clip]["extras"]["lope"]

    def duration(self, document, clip=-1):
        return document["accessors"][document["animations"][clip]["samplers"][0]["input"]]["max"][0]

    def world(self, times, clip=0, file="out.glb"):
        return self.json("pose", file, "--clip", clip, "--no-vertices",
                         "--times", ",".join(map(str, times)))["world"]

    def path(self, node, times, clip=0, file="out.glb"):
        return [matrices[node][12:15] for matrices in self.world(times, clip, file)]

    def assert_same_places(self, first, second, tolerance=1e-3):
        """Compares the joints that two lists of world matrices both have."""
        for a, b in zip(first, second):
            self.assertLess(math.dist(a[12:15], b[12:15]), tolerance)
