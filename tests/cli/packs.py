"""A model with some of everything that a pack holds, and the format as docs/formats/packs.md gives it."""
import base64
import json
import math
import struct
import zlib

from puppet import Puppet

SIGNATURE = b"\x89LOPE\r\n\x1a"
MACHINE = {
    "version": 1, "name": "Doll", "root_motion": {"joint": "hips"},
    "parameters": [{"name": "speed", "default": 0.5}, {"name": "wave", "type": "trigger"},
                   {"name": "stroll", "type": "bool"}],
    "layers": [
        {"name": "Body", "states": [
            {"name": "Move", "speed": {"parameter": "speed", "scale": 2},
             "motion": {"blend": "1d", "x": "speed", "children": [
                 {"clip": "March", "at": 0, "time_scale": 0.5}, {"clip": "March", "at": 1}]},
             "transitions": [{"to": "Away", "when": ["stroll", ["speed", ">=", 0.25]],
                              "duration": 0.2, "interruption": "source"}]},
            {"name": "Away", "states": [
                {"name": "Stroll", "motion": {"procedural": "biped", "speed": 1.2}}]}]},
        {"name": "Arm", "additive": True, "weight": 0.75, "mask": ["upper_arm.L"],
         "states": [{"name": "Rest"},
                    {"name": "Wave", "motion": {"clip": "Wave", "wrap": "clamp", "reference": "Wave",
                                                "reference_time": 0.25}}],
         "any": [{"to": "Wave", "when": ["wave"], "duration": 0.1, "inertial": True}]}]}
TUNING = {"version": 1, "planted": {"bounce": 1.25}}
MOVES = {"version": 1, "actions": {"nod": {"curves": {"neck": [[0, 0], [0.5, -40], [1.25, 0]]}}}}


def png():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(b"\0\xff\x80\0")) + chunk(b"IEND", b""))


def doll():
    """The puppet, with a skinned and morphed cape. "March" travels 1.2 m in a second. In "Wave",
    of a second, the left arm turns 1 radian about Z, the head steps up 0.1 m at 0.5 s, the right
    hand eases out 0.1 m on a cubic, and the cape's "Billow" goes from 0 to 1."""
    puppet = Puppet().add_walk("March", travel=True, details={"loop": True})
    model, add, nodes = puppet.model, puppet.accessor, puppet.nodes
    corners = [(-.2, 1.5, -.12), (.2, 1.5, -.12), (-.2, 1, -.12), (.2, 1, -.12)]
    model["asset"]["copyright"] = "The lope authors"
    model["images"] = [{"uri": "data:image/png;base64," + base64.b64encode(png()).decode()}]
    model["samplers"], model["textures"] = [{"wrapS": 33071}], [{"source": 0, "sampler": 0}]
    model["materials"] = [{"name": "Étoffe", "doubleSided": True, "pbrMetallicRoughness": {
        "baseColorFactor": [1, .5, .25, 1], "metallicFactor": 0, "baseColorTexture": {"index": 0}}}]
    model["meshes"].append({"name": "Cape", "extras": {"targetNames": ["Billow", "Sag"]}, "primitives": [{
        "mode": 5, "material": 0,
        "attributes": {"POSITION": add(corners), "NORMAL": add([(0, 0, -1)] * 4),
                       "TEXCOORD_0": add([(0, 0), (1, 0), (0, 1), (1, 1)]),
                       "COLOR_0": add([(1, 1, 1, 1)] * 4), "JOINTS_0": add([(0, 1, 0, 0)] * 4),
                       "WEIGHTS_0": add([(0, 1, 0, 0)] * 2 + [(.75, .25, 0, 0)] * 2)},
        "targets": [{"POSITION": add([(0, 0, 0)] * 2 + [(0, 0, -.25)] * 2)},
                    {"POSITION": add([(0, -.125, 0)] * 4)}]}]})
    heights = [1.03, 1.3] + [0] * (len(nodes) - 2)  # Only the hips and the chest have weights.
    binds = add([(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1) for y in heights])
    model["accessors"][binds]["type"] = "MAT4"
    model["skins"] = [{"joints": list(nodes.values()), "inverseBindMatrices": binds}]
    model["nodes"].append({"name": "cape", "mesh": len(model["meshes"]) - 1, "skin": 0})

    thirty, ends, still = [i / 30 for i in range(31)], add([(0,), (1,)]), (0, 0, 0)
    tracks = [
        (nodes["upper_arm.L"], "rotation", "LINEAR", add([(t,) for t in thirty]),
         [(0, 0, math.sin(t / 2), math.cos(t / 2)) for t in thirty]),
        (nodes["head"], "translation", "STEP", add([(0,), (.5,)]), [(0, .3, 0), (0, .4, 0)]),
        (nodes["hand.R"], "translation", "CUBICSPLINE", ends,
         [still, (-.27, 0, 0), still, still, (-.37, 0, 0), still]),
        (nodes["hand.L"], "scale", "LINEAR", ends, [(1.5, 1.5, 1.5)] * 2),
        (nodes["chest"], "rotation", "LINEAR", ends, [(0, 0, 0, 1)] * 2),
        (len(model["nodes"]) - 1, "weights", "LINEAR", ends, [(0,), (.5,), (1,), (.5,)])]
    model["animations"].append({
        "name": "Wave", "extras": {"lope": {"version": 1, "events": [{"time": .25, "name": "hello"}]}},
        "samplers": [{"input": times, "output": add(rows), "interpolation": how}
                     for _, _, how, times, rows in tracks],
        "channels": [{"sampler": i, "target": {"node": node, "path": path}}
                     for i, (node, path, *_) in enumerate(tracks)]})
    model["extensionsUsed"] = ["LOPE_scene"]
    model["extensions"] = {"LOPE_scene": {"version": 1, "machines": [MACHINE]}}
    return model


def write_sources(folder):
    """Returns the arguments of `lope convert` that pack them all."""
    for name, content in ("doll.gltf", doll()), ("bouncy.json", TUNING), ("nod.json", MOVES):
        (folder / name).write_text(json.dumps(content))
    return ["doll.gltf", "--tuning", "bouncy.json", "--moves", "nod.json", "--seed", "7"]


def take_number(data, at):
    number = shift = 0
    while True:
        number |= (data[at] & 127) << shift
        at, shift = at + 1, shift + 7
        if data[at - 1] < 128:
            return number, at


def number(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)


def split(record):
    chunks, at = [], 0
    while at < len(record):
        size, at = take_number(record, at)
        name = record[at:at + size].decode()
        size, at = take_number(record, at + size)
        chunks.append((name, record[at:at + size]))
        at += size
    return chunks


def join(chunks):
    return b"".join(number(len(name)) + name.encode() + number(len(data)) + data for name, data in chunks)


def integers(data):
    values, at = [], 0
    while at < len(data):
        value, at = take_number(data, at)
        values.append(value - 1)
    return values


def floats(data):
    return list(struct.unpack(f"<{len(data) // 4}f", data))


def seal(body, version=1):
    rest = struct.pack("<Q", 24 + len(body)) + body
    return SIGNATURE + struct.pack("<II", version, zlib.crc32(rest)) + rest


def edit(record, path, change):
    """Passes the payload of the first chunk at a dotted path through `change`."""
    if not path:
        return change(record)
    first, _, rest = path.partition(".")
    chunks = split(record)
    at = [name for name, _ in chunks].index(first)
    chunks[at] = first, edit(chunks[at][1], rest, change)
    return join(chunks)
