"""Converts made-up Unity files, and reads the glTF that comes out."""
import json
import struct
import zlib

import numpy as np
from tool import ToolTest


def png_pixels(data):
    """Of 8-bit RGBA, by rows from the top."""
    width, height = struct.unpack(">II", data[16:24])
    at, packed = 8, b""
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8:at + 8 + size] * (kind == b"IDAT")
        at += size + 12
    rows = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(height, -1).astype(int)
    out = np.zeros((height + 1, 4 * width + 4), int)
    for y, x in np.ndindex(height, 4 * width):
        left, up, corner = out[y + 1, x], out[y, x + 4], out[y, x]
        paeth = min((left, up, corner), key=lambda v, guess=left + up - corner: abs(guess - v))
        out[y + 1, x + 4] = (rows[y, x + 1] + (0, left, up, (left + up) // 2, paeth)[rows[y, 0]]) % 256
    return out[1:, 4:].reshape(height, width, 4)


class Model(dict):
    def __init__(self, path, warnings):
        data = path.read_bytes()
        size = struct.unpack_from("<I", data, 12)[0]
        super().__init__(json.loads(data[20:20 + size]))
        self.binary, self.warnings = data[28 + size:], warnings
        self.names = [node.get("name") for node in self["nodes"]]

    def view(self, index):
        view = self["bufferViews"][index]
        return self.binary[view.get("byteOffset", 0):][:view["byteLength"]]

    def array(self, index):
        accessor = self["accessors"][index]
        kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        return np.frombuffer(self.view(accessor["bufferView"]), kind).reshape(accessor["count"], -1)

    def attribute(self, name, primitive=0):
        return self.array(self["meshes"][0]["primitives"][primitive]["attributes"][name])

    def node(self, name):
        return self["nodes"][self.names.index(name)]

    def children(self, name):
        return [self.names[child] for child in self.node(name).get("children", [])]


class UnityTest(ToolTest):
    def put(self, name, data, guid=None):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        if guid:
            self.put(name + ".meta", f"fileFormatVersion: 2\nguid: {guid}\n".encode())
        return name

    def convert(self, name, *options):
        done = self.lope("convert", name, *options, "-o", "out.glb")
        return Model(self.folder / "out.glb", done.stderr)

    def rejects(self, name, *phrases):
        self.refused(1, ["convert", name, "-o", "never.glb"], name, *phrases)
        self.assertFalse((self.folder / "never.glb").exists())

    def posed(self, name, *options):
        vertices = self.json("pose", name, *options)["vertices"]
        return np.concatenate([frames[0] for frames in vertices.values()])

    def close(self, got, want, tolerance=1e-5):
        np.testing.assert_allclose(np.ravel(got), np.ravel(want), atol=tolerance, rtol=0)
