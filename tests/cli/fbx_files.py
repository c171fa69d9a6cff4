"""Writes small FBX files, as text or binary, from one tree of (name, values, children)."""
import re
import struct

import numpy as np

TICKS = 46186158000


class Name(tuple):
    """(class, name), which the two forms spell differently."""


class Long(int):
    pass


def properties(**given):
    entries = []
    for key, value in given.items():
        key = key.replace("_", " ")
        kind, values = (("Vector3D", [float(v) for v in value]) if isinstance(value, tuple) else
                        ("KTime", [value]) if isinstance(value, Long) else
                        ("int", [value]) if isinstance(value, int) else ("double", [value]))
        entries.append(("P", [key, kind, "Time" * (kind == "KTime"), "A", *values], []))
    return "Properties70", [], entries


def array(name, values, kind="f8"):
    return name, [np.array(values, "<" + kind).ravel()], []


def spell(value):
    if isinstance(value, np.ndarray):
        return f"*{len(value)} {{\na: {','.join(map(str, value))}\n}}"
    if isinstance(value, Name):
        return '"' + "::".join(value) + '"'
    return f'"{value}"' if isinstance(value, str) else str(value)


def text_of(records):
    return "".join(f"{name}: {', '.join(map(spell, values))}"
                   + (f" {{\n{text_of(children)}}}\n" if children else "\n")
                   for name, values, children in records)


def pack(value):
    if isinstance(value, np.ndarray):
        letter = {"f8": b"d", "f4": b"f", "i4": b"i", "i8": b"l"}[value.dtype.str[1:]]
        return letter + struct.pack("<III", len(value), 0, value.nbytes) + value.tobytes()
    if isinstance(value, (Name, str)):
        data = ("\0\1".join(value[::-1]) if isinstance(value, Name) else value).encode()
        return b"S" + struct.pack("<I", len(data)) + data
    letter, code = ((b"L", "<q") if isinstance(value, Long) else
                    (b"I", "<i") if isinstance(value, int) else (b"D", "<d"))
    return letter + struct.pack(code, value)


def binary_of(records, start):
    data = b""
    for name, values, children in records:
        packed = b"".join(map(pack, values))
        inside = start + len(data) + 13 + len(name) + len(packed)
        below = binary_of(children, inside) if children else b""
        data += struct.pack("<IIIB", inside + len(below), len(values), len(packed), len(name))
        data += name.encode() + packed + below
    return data + bytes(13)


def binary_file(records, version):
    head = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", version)
    return head + binary_of(records, len(head)) + bytes(160)


class Fbx:
    """Objects are made by its methods, which give their ids. Lengths are centimetres by default."""

    def __init__(self, version=7400, **settings):
        self.version, self.settings = version, {"TimeMode": 6, **settings}
        self.objects, self.links = [], []

    def add(self, record, name, kind, parent, *children, slot=None):
        number = Long(7 ** (len(self.objects) % 5 + 3) * 1000 + len(self.objects))
        spelt = {"Deformer": "SubDeformer", "AnimationStack": "AnimStack"}.get(record, record)
        self.objects.append((record, [number, Name((spelt, name)), kind],
                             [("Version", [100], []), *children]))
        if parent is not None:
            self.link(number, parent, slot)
        return number

    def link(self, child, parent, slot=None):
        self.links.append(("C", ["OP" if slot else "OO", child, Long(parent), *[slot] * bool(slot)], []))

    def node(self, name, parent=0, **given):
        return self.add("Model", name, "Null", parent, properties(RotationActive=1, **given))

    def triangle(self, node, corners=((0, 0, 0), (100, 0, 0), (0, 100, 0))):
        uvs = ("LayerElementUV", [0], [("MappingInformationType", ["ByPolygonVertex"], []),
                                       ("ReferenceInformationType", ["Direct"], []),
                                       array("UV", [0, 0, 1, 0, 0, 1])])
        materials = ("LayerElementMaterial", [0], [
            ("MappingInformationType", ["AllSame"], []),
            ("ReferenceInformationType", ["IndexToDirect"], []), array("Materials", [0], "i4")])
        layer = ("Layer", [0], [("LayerElement", [], [("Type", [part[0]], []), ("TypedIndex", [0], [])])
                                for part in (uvs, materials)])
        return self.add("Geometry", "", "Mesh", node, array("Vertices", corners),
                        array("PolygonVertexIndex", [0, 1, -3], "i4"), uvs, materials, layer)

    def skin(self, geometry, bones):
        """Each bone is (node, where it was bound, {vertex: weight})."""
        skin = self.add("Deformer", "", "Skin", geometry)
        for node, place, weights in bones:
            bound = np.eye(4)
            bound[3, :3] = place
            self.link(node, self.add("Deformer", "", "Cluster", skin,
                                     array("Indexes", list(weights), "i4"),
                                     array("Weights", list(weights.values())),
                                     array("Transform", np.linalg.inv(bound)),
                                     array("TransformLink", bound)))

    def morph(self, geometry, name, shapes, percent=0.0):
        """In a deformer of its own. `shapes` is {full weight: how the first vertex moves}."""
        channel = self.add("Deformer", name, "BlendShapeChannel",
                           self.add("Deformer", "", "BlendShape", geometry),
                           ("DeformPercent", [percent], []), array("FullWeights", list(shapes)))
        for delta in shapes.values():
            self.add("Geometry", name, "Shape", channel, array("Indexes", [0], "i4"),
                     array("Vertices", delta), array("Normals", [0, 0, 0]))
        return channel

    def material(self, node, name, texture=None, content=None, **given):
        material = self.add("Material", name, "", node, properties(**given))
        if texture:
            names = ("FileName", [texture], []), ("RelativeFilename", [texture], [])
            picture = self.add("Texture", "", "", material, *names, slot="DiffuseColor")
            if content:
                self.add("Video", "", "Clip", picture, ("Type", ["Clip"], []), *names,
                         ("Content", [content], []))

    def take(self, name, start, stop, curves, flags=4):
        """`curves` is {(target, property): {component: {second: value}}}."""
        stack = self.add("AnimationStack", name, "", None,
                         properties(LocalStart=Long(start * TICKS), LocalStop=Long(stop * TICKS)))
        self.layer(stack, curves, flags)
        return stack

    def layer(self, stack, curves, flags=4):
        layer = self.add("AnimationLayer", "", "", stack)
        for (target, slot), components in curves.items():
            group = self.add("AnimationCurveNode", "", "", layer, properties(Unused=0))
            self.link(group, target, slot)
            for component, keys in components.items():
                self.add("AnimationCurve", "", "", group,
                         array("KeyTime", [round(time * TICKS) for time in keys], "i8"),
                         array("KeyValueFloat", list(keys.values()), "f4"),
                         array("KeyAttrFlags", [flags], "i4"), slot="d|" + component)

    def records(self):
        return [("FBXHeaderExtension", [], [("FBXVersion", [self.version], [])]),
                ("GlobalSettings", [], [properties(**self.settings)]),
                ("Objects", [], self.objects), ("Connections", [], self.links)]

    def text(self):
        return ("; FBX 7.4.0 project file\n" + text_of(self.records())).encode()

    def binary(self):
        return binary_file(self.records(), self.version)


def flag(take="Wave", **settings):
    """A triangle skinned to Pole/Tip, 1 m up. From 1 s to 2 s, Tip turns 90 degrees about Z."""
    fbx = Fbx(**settings)
    pole = fbx.node("Pole")
    tip = fbx.node("Tip", pole, Lcl_Translation=(0, 100, 0))
    cloth = fbx.node("Cloth")
    geometry = fbx.triangle(cloth)
    fbx.skin(geometry, [(pole, (0, 0, 0), {0: 1}), (tip, (0, 100, 0), {1: 1, 2: 1})])
    fbx.material(cloth, "Red", DiffuseColor=(1, 0, 0))
    smile = fbx.morph(geometry, "Billow", {100: (0, 0, 100)})
    fbx.take(take, 1, 2, {(tip, "Lcl Rotation"): {"Z": {1: 0, 2: 90}},
                          (smile, "DeformPercent"): {"DeformPercent": {1: 0, 2: 100}}})
    return fbx


def retyped(name, values):
    """Gives what text leaves open the type that a binary file has."""
    if name == "P":
        whole = values[1] in ("int", "enum", "bool", "Bool", "Integer", "KTime", "ULongLong")
        kind = Long if values[1] in ("KTime", "ULongLong") else int if whole else float
        return values[:4] + [v if isinstance(v, str) else kind(v) for v in values[4:]]
    if name == "C" or (len(values) == 3 and "::" in str(values[1])):
        return [Long(v) if isinstance(v, int) else Name(v.split("::", 1)) if "::" in v else v
                for v in values]
    return [Long(v) if isinstance(v, int) and abs(v) >= 2 ** 31 else v for v in values]


def parse(words):
    """Takes records off the end of a list of words."""
    records = []
    while words and (name := words.pop()) != "}":
        values, children = [], []
        while words and words[-1] not in "{}" and not words[-1].endswith(":"):
            word = words.pop()
            values.append(int(word) if re.fullmatch(r"-?\d+", word) else
                          float(word) if word[0] in "-0123456789" else word.strip('"'))
        if words and words[-1] == "{":
            words.pop()
            children = parse(words)
        if children and children[0][0] == "a":
            whole = re.search("Index|Materials|Edges|Smoothing|Flags|Count", name)
            records.append(array(name[:-1], children[0][1], "i4" if whole else "f8"))
        elif name != "Content:":
            records.append((name[:-1], retyped(name[:-1], values), children))
    return records


def text_to_binary(text):
    """For Blender, which reads no text. Embedded pictures are left out."""
    words = re.findall(r'"[^"]*"|;.*|[{}]|[^\s,{}:]+:?', text)
    return binary_file(parse([word for word in reversed(words) if word[0] != ";"]), 7400)
