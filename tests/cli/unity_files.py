"""Makes Unity's files from plain Python values: as text, as serialized files and as bundles."""
import json
import lzma
import struct
from collections import namedtuple

Ref = namedtuple("Ref", "id file", defaults=[None])  # `file` is a GUID, or a file's name.
Long = namedtuple("Long", "value")
NULL = Ref(0)
CLASSES = {"GameObject": 1, "Transform": 4, "Material": 21, "MeshRenderer": 23, "Texture2D": 28,
           "MeshFilter": 33, "Mesh": 43, "BoxCollider": 65, "Avatar": 90, "Animator": 95,
           "SkinnedMeshRenderer": 137, "AssetBundle": 142, "PrefabInstance": 1001}


def vector(*values, names="xyzw"):
    return dict(zip(names, map(float, values)))


def flow(value):
    if isinstance(value, Ref):
        return f"{{fileID: {value.id}" + (f", guid: {value.file}, type: 2}}" if value.file else "}")
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}": {flow(item)}' for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    return json.dumps(value.hex() if isinstance(value, bytes) else value)


def text(objects):
    """`objects` maps ids to (type, fields). Fields with an m_PrefabInstance are a stand-in's."""
    lines = ["%YAML 1.1", "%TAG !u! tag:unity3d.com,2011:"]
    for number, (kind, fields) in objects.items():
        lines += [f"--- !u!{CLASSES[kind]} &{number}" + " stripped" * ("m_PrefabInstance" in fields),
                  kind + ":", *(f"  {key}: {flow(value)}" for key, value in fields.items())]
    return ("\n".join(lines) + "\n").encode()


def padded(data, alignment):
    return data + bytes(-len(data) % alignment)


def encode(name, value, depth, externals):
    """Gives the type tree's rows, as (depth, is array, type, name, size, aligned), and the data."""
    if isinstance(value, Ref):
        if value.file and value.file not in externals:
            externals.append(value.file)
        value = {"m_FileID": externals.index(value.file) + 1 if value.file else 0,
                 "m_PathID": Long(value.id)}
    if isinstance(value, dict):
        parts = [encode(key, item, depth + 1, externals) for key, item in value.items()]
        return ([(depth, 0, "Fields", name, -1, 0)] + [row for rows, _ in parts for row in rows],
                b"".join(data for _, data in parts))
    if isinstance(value, (list, str, bytes)):
        if isinstance(value, list):
            items = [encode("data", item, depth + 2, externals) for item in value or [0]]
            element, data = items[0][0], b"".join(data for _, data in items[:len(value)])
        else:
            element = [(depth + 2, 0, "char", "data", 1, 0)]
            data = value.encode(errors="surrogateescape") if isinstance(value, str) else value
        rows = [(depth, 0, "string" if isinstance(value, str) else "vector", name, -1, 0),
                (depth + 1, 1, "Array", "Array", -1, 1), (depth + 2, 0, "int", "size", 4, 0)]
        count = len(value if isinstance(value, list) else data)
        return rows + element, padded(struct.pack("<i", count) + data, 4)
    if isinstance(value, Long):
        return [(depth, 0, "SInt64", name, 8, 0)], struct.pack("<q", value.value)
    if isinstance(value, float):
        return [(depth, 0, "float", name, 4, 0)], struct.pack("<f", value)
    return [(depth, 0, "int", name, 4, 0)], struct.pack("<I", value & 0xFFFFFFFF)


def type_tree(rows, version):
    table = names = b""
    for index, (depth, array, kind, name, size, aligned) in enumerate(rows):
        table += struct.pack("<HBBIIiiI", 1, depth, array, len(names), len(names) + len(kind) + 1,
                             size, index, 0x4000 * aligned) + bytes(8 * (version >= 19))
        names += f"{kind}\0{name}\0".encode()
    tree = struct.pack("<ii", len(rows), len(names)) + table + names
    if version >= 23:
        tree = struct.pack("<16xi4si", len(tree) + 8, b"mhtt", version) + tree
    return tree + bytes(4 * (version >= 21))


def serialized(objects, version=22, editor="2022.3.9f1", trees=True):
    externals, places, body = [], [], b""
    table = editor.encode() + struct.pack("<xiBi", 19, trees, len(objects))
    for number, (kind, fields) in objects.items():
        rows, data = encode("Base", fields, 0, externals)
        rows[0] = (0, 0, kind, "Base", -1, 0)
        table += struct.pack("<i", CLASSES[kind]) + bytes(16 + (version >= 16) + 2 * (version >= 17))
        table += type_tree(rows, version) * trees
        place = struct.pack("<qqI" if version >= 22 else "<qII", number, len(body), len(data))
        place += (struct.pack("<i", len(places)) if version >= 16
                  else struct.pack("<ih", CLASSES[kind], CLASSES[kind]))
        places.append(place + bytes({14: 2, 15: 3, 16: 3}.get(version, 0)))
        body = padded(body + data, 8)
    table += struct.pack("<i", len(places))
    for place in places:
        table = padded(table, 4) + place
    table += struct.pack("<ii", 0, len(externals))
    table += b"".join(bytes(21) + f"archive:/{name}/{name}\0".encode() for name in externals)
    start = (48 if version >= 22 else 20) + len(table)
    sizes = len(table), start + len(body), start
    if version >= 22:
        return struct.pack(">8xI8xIqq8x", version, *sizes) + table + body
    return struct.pack(">IIII4x", *sizes[:2], version, start) + table + body


def compress(data, method):
    if method == 1:
        options = {"id": lzma.FILTER_LZMA1, "preset": 0, "dict_size": 1 << 16}
        return struct.pack("<BI", 0x5D, 1 << 16) + lzma.compress(data, lzma.FORMAT_RAW,
                                                                 filters=[options])
    if method == 0:
        return data
    extra = len(data) - 15  # LZ4, as one run of literals.
    return (bytes([len(data) << 4]) if extra < 0
            else b"\xF0" + b"\xFF" * (extra // 255) + bytes([extra % 255])) + data


def bundle(members, method=2, version=8, flags=0x240, editor="2022.3.9f1", block=1000):
    """`members` maps names to bytes. `method` is 0 for none, 1 for LZMA and 2 for LZ4."""
    data = b"".join(members.values())
    block = len(data) if method == 1 else block
    pieces = [data[at:at + block] for at in range(0, len(data), block)]
    packed = [compress(piece, method) for piece in pieces]
    table = bytes(16) + struct.pack(">i", len(pieces))
    table += b"".join(struct.pack(">IIH", len(a), len(b), method) for a, b in zip(pieces, packed))
    table += struct.pack(">i", len(members))
    start = 0
    for name, member in members.items():
        table += struct.pack(">qqI", start, len(member), 4 * ("." not in name)) + name.encode() + b"\0"
        start += len(member)
    packed_table = compress(table, 2)

    def whole(size):
        head = b"UnityFS\0" + struct.pack(">I", version) + f"5.x.x\0{editor}\0".encode()
        head += struct.pack(">qIII", size, len(packed_table), len(table), flags | 2)
        head = padded(head, 16 if version >= 7 else 1)
        before, after = (b"", packed_table) if flags & 0x80 else (packed_table, b"")
        return padded(head + before, 16 if flags & 0x200 else 1) + b"".join(packed) + after
    return whole(len(whole(0)))


def packed_bits(values, width, **range_fields):
    number = sum(value << width * index for index, value in enumerate(values))
    return {"m_NumItems": len(values), **range_fields, "m_BitSize": width,
            "m_Data": number.to_bytes((len(values) * width + 7) // 8, "little")}


def vertex_data(channels, count=3, slots=14):
    """`channels` maps a channel's number to (stream, format, struct code, flat values)."""
    listed = [{"stream": 0, "offset": 0, "format": 0, "dimension": 0} for _ in range(slots)]
    data = b""
    for stream in range(4):
        rows = [b""] * count
        for number, (where, code, letter, values) in channels.items():
            if where == stream:
                width = len(values) // count
                listed[number] = {"stream": stream, "offset": len(rows[0]), "format": code,
                                  "dimension": width}
                rows = [row + struct.pack(f"<{width}{letter}", *values[i * width:(i + 1) * width])
                        for i, row in enumerate(rows)]
        data = padded(data, 16) + b"".join(rows)
    return {"m_VertexCount": count, "m_Channels": listed, "m_DataSize": data}


POSITIONS = {0: (0, 0, "f", [0, 0, 1, 1, 0, 1, 0, 2, 1])}


def submesh(first_byte, count, topology=0, base=0):
    return {"firstByte": first_byte, "indexCount": count, "topology": topology, "baseVertex": base}


def mesh(channels=None, **fields):
    """A triangle at z = 1."""
    return "Mesh", {"m_Name": "Shape", "serializedVersion": 10, "m_SubMeshes": [submesh(0, 3)],
                    "m_IndexBuffer": struct.pack("<3H", 0, 1, 2),
                    "m_VertexData": vertex_data({**POSITIONS, **(channels or {})}), **fields}


def bind_pose(x, y, z):
    rows = [[1, 0, 0, -x], [0, 1, 0, -y], [0, 0, 1, -z], [0, 0, 0, 1]]
    return {f"e{r}{c}": float(rows[r][c]) for r in range(4) for c in range(4)}


def node(number, name, position=(0, 0, 0), parent=0, children=(), components=()):
    """The Transform is `number`, its GameObject the next id, and the components follow."""
    own = [number, *range(number + 2, number + 2 + len(components))]
    objects = {
        number + 1: ("GameObject", {"m_Component": [{"component": Ref(i)} for i in own],
                                    "m_Name": name, "m_IsActive": 1}),
        number: ("Transform", {"m_GameObject": Ref(number + 1),
                               "m_LocalRotation": vector(0, 0, 0, 1),
                               "m_LocalPosition": vector(*position), "m_LocalScale": vector(1, 1, 1),
                               "m_Children": [Ref(i) for i in children], "m_Father": Ref(parent)})}
    for i, (kind, fields) in zip(own[1:], components):
        objects[i] = kind, {"m_GameObject": Ref(number + 1), **fields}
    return objects


def drawn(shape, materials=()):
    return [("MeshFilter", {"m_Mesh": shape}), ("MeshRenderer", {"m_Materials": list(materials)})]


def material(texture=NULL, colour=(1, 1, 1, 1), scale=(1, 1), **floats):
    slot = {"m_Texture": texture, "m_Scale": vector(*scale), "m_Offset": vector(0, 0)}
    return "Material", {"m_Name": "Paint", "m_SavedProperties": {
        "m_TexEnvs": [{"first": "_MainTex", "second": slot}],
        "m_Floats": [{"first": name, "second": float(value)} for name, value in floats.items()],
        "m_Colors": [{"first": "_Color", "second": vector(*colour, names="rgba")}]}}
