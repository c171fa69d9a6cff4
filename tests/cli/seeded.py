"""Property tests: one trial, run on many seeds, and the random models that they try.

A failure names its seed. LOPE_SEEDS=FIRST-LAST, or one number, runs those in place of the usual few.
"""
import base64
import functools
import os
import random

import numpy as np


def seeded(count):
    """Gives the test a random.Random for each seed."""
    def decorate(trial):
        @functools.wraps(trial)
        def test(self):
            chosen = os.environ.get("LOPE_SEEDS", f"0-{count - 1}").split("-")
            for seed in range(int(chosen[0]), int(chosen[-1]) + 1):
                with self.subTest(LOPE_SEEDS=seed):
                    trial(self, random.Random(seed))
        return test
    return decorate


def vector(dice, size, width=3):
    return [dice.uniform(-size, size) for _ in range(width)]


def unit(values):
    return list(np.array(values) / np.linalg.norm(values))


class Model:
    """A forest of nodes in no order, with a skinned mesh, a rigid one, morphs and clips."""

    def __init__(self, dice):
        self.dice, self.data = dice, b""
        self.document = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "meshes": []}
        self.add_nodes(dice.randint(3, 14))
        self.morphs = {}
        for node, skinned in zip(dice.sample(range(len(self.nodes)), 2), (True, False)):
            self.add_mesh(node, skinned)
        self.clips = [f"Clip{i}" for i in range(dice.randint(2, 3))]
        self.document["animations"] = [self.clip(name) for name in self.clips]
        self.document["buffers"] = [{"byteLength": len(self.data), "uri": "data:application/octet-stream;base64,"
                                     + base64.b64encode(self.data).decode()}]

    def accessor(self, rows, kind="<f4"):
        array = np.array(rows, kind).reshape(len(rows), -1)
        views, accessors = self.document["bufferViews"], self.document["accessors"]
        accessors.append({"bufferView": len(views), "componentType": {"<f4": 5126, "<u2": 5123}[kind],
                          "count": len(rows), "min": array.min(0).tolist(), "max": array.max(0).tolist(),
                          "type": {1: "SCALAR", 16: "MAT4"}.get(array.shape[1], f"VEC{array.shape[1]}")})
        views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": array.nbytes})
        self.data += array.tobytes() + b"\0" * (-array.nbytes % 4)
        return len(accessors) - 1

    def value(self, path):
        if path == "rotation":
            return unit(vector(self.dice, 1, 4))
        return vector(self.dice, 0.4) if path == "translation" else [1 + x for x in vector(self.dice, 0.2)]

    def add_nodes(self, count):
        dice = self.dice
        self.nodes = self.document["nodes"] = [
            {"name": dice.choice(["Bone", "bone ", "Épaule", "a.b:"]) + str(i),
             **{path: self.value(path) for path in ("translation", "rotation", "scale") if dice.random() < 0.7}}
            for i in range(count)]
        for node in self.nodes:
            if "scale" in node and dice.random() < 0.2:
                node["scale"][dice.randrange(3)] *= -1
        order, roots = dice.sample(range(count), count), dice.randint(1, 2)
        for at in range(roots, count):
            self.nodes[dice.choice(order[:at])].setdefault("children", []).append(order[at])
        self.document["scenes"] = [{"nodes": order[:roots]}]

    def add_skin(self, count):
        dice = self.dice
        joints = dice.sample(range(len(self.nodes)), dice.randint(1, len(self.nodes)))
        binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *vector(dice, 0.5), 1] for _ in joints]
        self.document["skins"] = [{"joints": joints, "inverseBindMatrices": self.accessor(binds)}]
        bones = [dice.sample(range(len(joints)), dice.randint(1, min(4, len(joints)))) for _ in range(count)]
        weights = [[dice.uniform(0.1, 1) for _ in row] for row in bones]
        return {"JOINTS_0": self.accessor([(row + [0] * 3)[:4] for row in bones], "<u2"),
                "WEIGHTS_0": self.accessor([np.array((row + [0] * 3)[:4]) / sum(row) for row in weights])}

    def add_mesh(self, node, skinned):
        count = 3 * self.dice.randint(1, 4)

        def positions(size):
            return {"POSITION": self.accessor([vector(self.dice, size) for _ in range(count)])}

        primitive = {"attributes": {**positions(0.5), **(self.add_skin(count) if skinned else {})}}
        mesh = {"name": f"Mesh{node}", "primitives": [primitive]}
        if morphs := self.dice.randint(0, 3):
            self.morphs[node] = morphs
            primitive["targets"] = [positions(0.2) for _ in range(morphs)]
            mesh["weights"] = [self.dice.choice([0, self.dice.random()]) for _ in range(morphs)]
        self.nodes[node].update(mesh=len(self.document["meshes"]), **({"skin": 0} if skinned else {}))
        self.document["meshes"].append(mesh)

    def sampler(self, node, path):
        dice = self.dice
        count = dice.choice([1, 2, 3, 9])
        times = dice.choice([0, 0, 0.2]) + np.cumsum([0] + [dice.uniform(0.05, 0.5) for _ in range(count - 1)])
        interpolation = dice.choice(["LINEAR", "STEP"] + ["CUBICSPLINE"] * (count > 1))
        rows, last = [], None
        for _ in times:
            value = [dice.random() for _ in range(self.morphs[node])] if path == "weights" else self.value(path)
            if interpolation == "CUBICSPLINE" and path == "rotation" and last and np.dot(last, value) < 0:
                value = [-x for x in value]  # Or the curve would pass near zero, where it means nothing.
            last, slopes = value, [vector(dice, 0.5, len(value)) for _ in range(2)]
            rows += [slopes[0], value, slopes[1]] if interpolation == "CUBICSPLINE" else [value]
        return {"input": self.accessor(times), "interpolation": interpolation,
                "output": self.accessor(np.ravel(rows) if path == "weights" else rows)}

    def clip(self, name):
        targets = [(node, path) for node in range(len(self.nodes)) for path in ("translation", "rotation", "scale")]
        targets = self.dice.sample(targets, self.dice.randint(1, 6))
        targets += [(node, "weights") for node in self.morphs if self.dice.random() < 0.5]
        samplers = [self.sampler(*target) for target in targets]
        end = max(self.document["accessors"][sampler["input"]]["max"][0] for sampler in samplers)
        times = sorted(self.dice.uniform(0, end) for _ in range(self.dice.randint(0, 2)))
        return {"name": name, "samplers": samplers,
                "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                             for i, (node, path) in enumerate(targets)],
                "extras": {"lope": {"version": 1, "events": [{"time": time, "name": f"event{i}"}
                                                             for i, time in enumerate(times)]}}}


class Machine:
    """A state machine for a Model. With `for_unity`, it has only what a controller can hold."""

    def __init__(self, dice, model, for_unity):
        self.dice, self.model, self.for_unity = dice, model, for_unity
        self.document = {"version": 1, "name": "Made", "parameters": [
            {"name": "x", "default": self.number(-1, 1)}, {"name": "y", "default": self.number(-1, 1)},
            {"name": "n", "type": "int", "default": dice.randint(0, 3)},
            {"name": "b", "type": "bool", "default": dice.random() < 0.5}, {"name": "t", "type": "trigger"}],
            "layers": [self.layer(i) for i in range(dice.randint(1, 3))]}

    def number(self, low, high):
        return round(self.dice.uniform(low, high), 3)

    def some(self, **members):
        return {key: value for key, value in members.items() if self.dice.random() < 0.3}

    def child(self, depth, **place):
        motion = self.motion(depth + 1)
        timing = self.some(time_scale=self.number(0.5, 2), cycle_offset=self.number(0, 1))
        return motion | place | ({} if self.for_unity and "blend" in motion else timing)

    def motion(self, depth=0):
        dice = self.dice
        kind = dice.choice(["clip"] * (4 + 20 * depth) + [
            "1d", "direct", "simple_directional", "freeform_directional", "freeform_cartesian"])
        count = dice.randint(2, 4)
        if kind == "clip":
            return {"clip": dice.choice(self.model.clips),
                    **self.some(wrap=dice.choice(["clamp"] + ["ping_pong"] * (not self.for_unity)))}
        if kind == "direct":
            return {"blend": kind, **self.some(normalise=True), "children": [
                self.child(depth, weight=dice.choice(["x", "y", self.number(0, 1)])) for _ in range(count)]}
        if kind == "1d":
            return {"blend": kind, "x": "x",
                    "children": [self.child(depth, at=self.number(i - 1, i - 0.1)) for i in range(count)]}
        places = dice.sample([[0, 0], [1, 0], [0, 1], [-1, 0.25], [0.5, -1]], count)
        return {"blend": kind, "x": "x", "y": "y", "children": [self.child(depth, at=at) for at in places]}

    def transition(self, names):
        dice = self.dice
        conditions = ["t", ["b", "==", dice.random() < 0.5], ["n", dice.choice(["==", "!=", "<", ">="]), 2],
                      [dice.choice("xy"), dice.choice(["<", ">", "<=", ">="]), self.number(-1, 1)]]
        when = dice.sample(conditions, dice.randint(0, 2))
        made = {"to": dice.choice(names), "duration": self.number(0.05, 0.6),
                **self.some(offset=self.number(0, 1), relative=True, ordered=False,
                            interruption=dice.choice(["source", "target", "target_then_source"])),
                **({} if self.for_unity else self.some(inertial=True))}
        if when:
            made["when"] = when
        if not when or dice.random() < 0.3:
            made["exit_time"] = self.number(0.1, 1.5)
        return made

    def layer(self, index):
        dice = self.dice
        names = [f"S{i}" for i in range(dice.randint(1, 5))]
        states = [{"name": name, "motion": self.motion(),
                   "transitions": [self.transition(names) for _ in range(dice.randint(0, 2))],
                   **self.some(speed=self.number(0.5, 2), cycle_offset=self.number(0, 1), keep=True)}
                  for name in names]
        if len(states) > 2 and dice.random() < 0.5:
            states[-2:] = [{"name": "Group", "states": states[-2:]}]
        mask = dice.sample(range(len(self.model.nodes)), 2)
        return {"name": f"L{index}", "states": states, **self.some(any=[self.transition(names)]),
                **(self.some(weight=self.number(0, 1), additive=True, mask=mask) if index else {})}
