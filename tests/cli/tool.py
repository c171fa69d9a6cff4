"""What the command-line tests share: running lope, and a small model with known answers."""
import base64
import json
import math
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

LOPE = os.environ["LOPE"]
SHARED = Path(os.environ["LOPE_SHARED"])


def pendulum():
    """A triangle skinned to a joint 1 m up. In one second, "Swing" turns it 90 degrees about Z
    and takes a morph, which moves each vertex 2 m along Z, from 0 to 1."""
    half = math.sqrt(0.5)
    arrays = [
        ("VEC3", "f", [0, 0, 0, 1, 0, 0, 0, 1, 0], {"min": [0, 0, 0], "max": [1, 1, 0]}),
        ("VEC4", "B", [0] * 12, {}),
        ("VEC4", "f", [1, 0, 0, 0] * 3, {}),
        ("VEC3", "f", [0, 0, 2] * 3, {"min": [0, 0, 2], "max": [0, 0, 2]}),
        ("SCALAR", "f", [0, 1], {"min": [0], "max": [1]}),
        ("VEC4", "f", [0, 0, 0, 1, 0, 0, half, half], {}),
    ]
    data, views, accessors = b"", [], []
    for kind, code, values, bounds in arrays:
        packed = struct.pack(f"<{len(values)}{code}", *values)
        accessors.append({"bufferView": len(views), "componentType": {"f": 5126, "B": 5121}[code],
                          "type": kind, **bounds,
                          "count": len(values) // {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[kind]})
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data += packed
    swing = {
        "name": "Swing",
        "samplers": [{"input": 4, "output": 5}, {"input": 4, "output": 4}],
        "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}},
                     {"sampler": 1, "target": {"node": 2, "path": "weights"}}],
        "extras": {"lope": {"version": 1, "events": [{"time": 0.25, "name": "tick"}]}},
    }
    return {
        "asset": {"version": "2.0"},
        "nodes": [{"name": "Base", "children": [1]}, {"name": "Bob", "translation": [0, 1, 0]},
                  {"mesh": 0, "skin": 0}],
        "skins": [{"joints": [1]}],
        "meshes": [{"name": "Flag", "primitives": [
            {"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2},
             "targets": [{"POSITION": 3}]}]}],
        "animations": [swing],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(data).decode()}],
    }


class ToolTest(unittest.TestCase):
    """Each test runs lope in an empty folder of its own."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, model, name="model.gltf"):
        (self.folder / name).write_text(json.dumps(model))
        return name

    def lope(self, *arguments, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([LOPE, *map(str, arguments)], cwd=self.folder, text=True,
                              stderr=subprocess.PIPE, check=False, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json(self, *arguments):
        return json.loads(self.lope(*arguments).stdout)

    def refused(self, status, arguments, *phrases):
        done = self.lope(*arguments, status=status)
        self.assertEqual(done.stdout, "")
        for phrase in phrases:
            self.assertIn(phrase, done.stderr)
