"""A biped of rigid boxes with no skin, and clips for it whose faults are known exactly."""
import base64
import itertools
import math
import struct

HIP_HEIGHT = 1.0
SPEED = 1.2
DUTY = 0.6


class Puppet:
    def __init__(self, biped=True):
        self.data = b""
        self.model = {"asset": {"version": "2.0"}, "nodes": [], "meshes": [], "accessors": [],
                      "bufferViews": []}
        self.nodes = {}
        if biped:
            self.add_body()

    def add_body(self):
        self.part("hips", None, (0, 1.03, 0), (-.15, -.08, -.1), (.15, .2, .1))
        self.part("chest", "hips", (0, .27, 0), (-.17, -.05, -.1), (.17, .25, .1))
        self.part("head", "chest", (0, .3, 0), (-.09, 0, -.1), (.09, .24, .1))
        for side, x in ("L", 1), ("R", -1):
            down, out = ((-.05, -.45, -.05), (.05, 0, .05)), ((0, -.04, -.04), (.27 * x, .04, .04))
            self.part(f"thigh.{side}", "hips", (.1 * x, -.03, 0), *down)
            self.part(f"shin.{side}", f"thigh.{side}", (0, -.45, 0), *down)
            self.part(f"foot.{side}", f"shin.{side}", (0, -.45, 0), (-.05, -.1, -.06), (.05, 0, .18))
            self.part(f"upper_arm.{side}", "chest", (.2 * x, .2, 0), *out)
            self.part(f"forearm.{side}", f"upper_arm.{side}", (.27 * x, 0, 0), *out)
            self.part(f"hand.{side}", f"forearm.{side}", (.27 * x, 0, 0), out[0], (.12 * x, .02, .04))

    def accessor(self, rows):
        columns = list(zip(*rows))
        packed = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
        views, accessors = self.model["bufferViews"], self.model["accessors"]
        accessors.append({"bufferView": len(views), "componentType": 5126, "count": len(rows),
                          "type": "SCALAR" if len(columns) == 1 else f"VEC{len(columns)}",
                          "min": list(map(min, columns)), "max": list(map(max, columns))})
        views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        self.model["buffers"] = [{"byteLength": len(self.data), "uri": uri}]
        return len(accessors) - 1

    def part(self, name, parent, offset, *box):
        nodes, meshes = self.model["nodes"], self.model["meshes"]
        corners = self.accessor(list(itertools.product(*zip(*box))))
        meshes.append({"primitives": [{"attributes": {"POSITION": corners}, "mode": 5}]})
        self.nodes[name] = len(nodes)
        if parent:
            nodes[self.nodes[parent]].setdefault("children", []).append(len(nodes))
        nodes.append({"name": name, "translation": offset, "mesh": len(meshes) - 1})

    def add_walk(self, name, strides=1, travel=False, slip=0, sink=0, seam=0, turn=0, climb=0,
                 details=None):
        """Strides of a second each. The left foot lands at 0.25 s and the right at 0.75 s.

        A planted foot slips `slip` m/s and is `sink` m deep; the head ends `seam` m higher.
        The ground turns `turn` degrees a second under the body, and rises `climb` m in each metre.
        """
        rate = math.radians(turn)

        def foot(time, x, landing):
            phase = (time - landing) % 1
            stance = min(phase, DUTY) - DUTY / 2 if phase < DUTY else \
                DUTY / 2 - DUTY * (phase - DUTY) / (1 - DUTY)
            lift = -sink if phase <= DUTY else .1 * math.sin(math.pi * (phase - DUTY) / (1 - DUTY)) - sink
            if not rate:
                z = (slip - SPEED) * stance
                return [(0, lift - .45 + climb * z, z), (0, 0, 0, 1)]
            radius, angle = SPEED / rate - x, -rate * stance
            return [(radius * (1 - math.cos(angle)), lift - .45, radius * math.sin(angle)),
                    (0, math.sin(angle / 2), 0, math.cos(angle / 2))]

        times = [frame / 60 for frame in range(60 * strides + 1)]
        ahead = SPEED if travel else 0
        tracks = {("hips", "translation"): [(0, 1.03 + climb * ahead * t, ahead * t) for t in times],
                  ("head", "translation"): [(0, .3 + seam * t / strides, 0) for t in times]}
        for node, x, landing in ("foot.L", .1, .25), ("foot.R", -.1, .75):
            tracks[node, "translation"], tracks[node, "rotation"] = zip(*(foot(t, x, landing) for t in times))
        keys = self.accessor([(t,) for t in times])
        clip = {"name": name,
                "samplers": [{"input": keys, "output": self.accessor(rows)} for rows in tracks.values()],
                "channels": [{"sampler": i, "target": {"node": self.nodes[node], "path": path}}
                             for i, (node, path) in enumerate(tracks)]}
        if details:
            clip["extras"] = {"lope": {"version": 1, **details}}
        self.model.setdefault("animations", []).append(clip)
        return self
