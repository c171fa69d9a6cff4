"""Small Unity clips, controllers and prefabs, made in code. Bodies are JSON, which is YAML too.
Built data is written this way as well: text and binary files feed the same object model."""
import hashlib
import json
import math
import re
import struct
import zlib

import yaml
from tool import ToolTest

NULL = {"fileID": 0}
TYPES = {1: "GameObject", 4: "Transform", 74: "AnimationClip", 90: "Avatar",
         91: "AnimatorController", 95: "Animator", 111: "Animation", 114: "MonoBehaviour",
         206: "BlendTree", 221: "AnimatorOverrideController", 319: "AvatarMask",
         1101: "AnimatorStateTransition", 1102: "AnimatorState", 1107: "AnimatorStateMachine",
         1109: "AnimatorTransition"}


def local(number):
    return {"fileID": number}


def crc(text):
    return zlib.crc32(text.encode())


def vector(values):
    return dict(zip("xyzw", values)) if isinstance(values, (tuple, list)) else values


def curve(keys, **more):
    """Straight lines through (time, value)."""
    def slope(a, b):
        if isinstance(a[1], (tuple, list)):
            return [slope((a[0], x), (b[0], y)) for x, y in zip(a[1], b[1])]
        return (b[1] - a[1]) / (b[0] - a[0]) if b[0] != a[0] else 0

    return {"m_Curve": [{"time": key[0], "value": vector(key[1]),
                         "inSlope": vector(slope(keys[max(i - 1, 0)], key)),
                         "outSlope": vector(slope(key, keys[min(i + 1, len(keys) - 1)]))}
                        for i, key in enumerate(keys)], **more}


def float_curve(path, attribute, class_id, keys):
    return {"curve": curve(keys), "path": path, "attribute": attribute, "classID": class_id}


def clip(name, stop=1, loop=False, **fields):
    return {"m_Name": name, "m_SampleRate": 30, "m_AnimationClipSettings": {
        "m_StartTime": 0, "m_StopTime": stop, "m_LoopTime": int(loop)}, **fields}


def slide(name, path, end, **fields):
    """Moves one object from the origin to `end` in a second."""
    return clip(name, m_PositionCurves=[{"path": path, "curve": curve([(0, (0, 0, 0)), (1, end)])}],
                **fields)


def built_clip(name, bindings, streamed=(), dense=(), constant=(), stop=1):
    """`bindings` are (path, class, attribute, custom type). `streamed` has a list of (time, a, b,
    c, d) for each curve, and `dense` a row for each frame, at 2 a second."""
    frames = {-3.4028234663852886e38: [(i, 0, 0, 0, keys[0][4]) for i, keys in enumerate(streamed)],
              math.inf: []}
    for i, keys in enumerate(streamed):
        for time, *terms in keys:
            frames.setdefault(time, []).append((i, *terms))
    data = b"".join(struct.pack("<fI", time, len(keys))
                    + b"".join(struct.pack("<i4f", *key) for key in keys)
                    for time, keys in sorted(frames.items()))
    return {"m_Name": name, "m_SampleRate": 30,
            "m_MuscleClip": {"m_StartTime": 0, "m_StopTime": stop, "m_Clip": {"data": {
                "m_StreamedClip": {"data": list(struct.unpack(f"<{len(data) // 4}I", data)),
                                   "curveCount": len(streamed)},
                "m_DenseClip": {"m_FrameCount": len(dense), "m_SampleRate": 2, "m_BeginTime": 0,
                                "m_CurveCount": len(dense[0]) if dense else 0,
                                "m_SampleArray": [x for row in dense for x in row]},
                "m_ConstantClip": {"data": list(constant)}}}},
            "m_ClipBindingConstant": {"genericBindings": [
                {"path": crc(path), "typeID": class_id, "attribute": attribute, "customType": custom}
                for path, class_id, attribute, custom in bindings]}}


def prefab(paths, components):
    """Objects at `paths`, the first being "" for the root. The Transform of the nth is 100 n + 101.
    `components` are (path, id, class, fields)."""
    ids = {path: 100 * i + 100 for i, path in enumerate(paths)}
    objects = []
    for path, number in ids.items():
        own = [c for c in components if c[0] == path]
        above = {p: p.rpartition("/")[0] for p in paths if p}
        objects += [
            (1, number, {"m_Name": path.rpartition("/")[2] or "Model", "m_IsActive": 1,
                         "m_Component": [{"component": local(n)}
                                         for n in [number + 1] + [c[1] for c in own]]}),
            (4, number + 1, {"m_GameObject": local(number), "m_LocalPosition": vector((0, 0, 0)),
                             "m_LocalRotation": vector((0, 0, 0, 1)),
                             "m_LocalScale": vector((1, 1, 1)),
                             "m_Father": local(ids[above[path]] + 1) if path else NULL,
                             "m_Children": [local(ids[p] + 1) for p in above if above[p] == path]})]
        objects += [(class_id, n, {"m_GameObject": local(number), "m_Enabled": 1, **fields})
                    for _, n, class_id, fields in own]
    return objects


def read_objects(path):
    """(type, fields) for each object of a text asset, with every scalar a string."""
    bodies = re.split(r"^--- !u!.*$", path.read_text(), flags=re.M)[1:]
    return [yaml.load(body, Loader=yaml.BaseLoader).popitem() for body in bodies]


class UnityAnimationTest(ToolTest):
    def save(self, name, objects):
        """Writes a file of (class, id, fields) in the project, and refers to its first object."""
        path = self.folder / "project" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + "".join(
            f"--- !u!{class_id} &{number}\n{TYPES[class_id]}:\n"
            + "".join(f"  {key}: {json.dumps(value)}\n" for key, value in fields.items())
            for class_id, number, fields in objects))
        guid = hashlib.sha256(name.encode()).hexdigest()[:32]
        path.with_name(name + ".meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n")
        return {"fileID": objects[0][1], "guid": guid, "type": 2}

    def save_clip(self, fields):
        return self.save(fields["m_Name"] + ".anim", [(74, 7400000, fields)])

    def convert(self, *arguments):
        """The glTF document, and the warnings."""
        done = self.lope("convert", *arguments, "-o", "out.gltf")
        return json.loads((self.folder / "out.gltf").read_text()), done.stderr

    def matrix(self, file, node, time, clip_name=0):
        pose = self.json("pose", file, "--clip", clip_name, "--times", time, "--no-vertices")
        return pose["world"][0][pose["names"].index(node)]

    def assert_near(self, got, want, tolerance=2e-4):
        self.assertEqual(len(got), len(want))
        self.assertLess(max(abs(a - b) for a, b in zip(got, want)), tolerance, f"{got} != {want}")
