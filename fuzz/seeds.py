"""Makes each target's seeds and dictionary: seeds.py LOPE FOLDER.

Most seeds are the files that the command-line tests give to lope, so that they keep up with the
tests. Dictionaries are the strings in each parser's source.
"""
import base64
import ctypes
import ctypes.util
import hashlib
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

ROOT = Path(__file__).resolve().parents[1]
FILE_MARK = b"\n==> "
LARGEST_SEED = 40_000
SOURCES = {
    "gltf": ["io/gltf/*.c", "io/extension.c", "io/scene/*.c", "io/machine/*.c", "io/bake/details.c"],
    "unity_text": ["io/unity/*.c", "io/unity/anim/*.c"],
    "unity_binary": ["io/unity/*.c", "io/unity/anim/*.c"],
    "bvh": ["io/bvh/*.c", "motion/rig/names.c"],
    "fbx": ["io/assimp/fbx_*.c", "io/assimp/collada.c"],
    "pack": ["pack/*.c", "motion/horse/channels.c"],
    "console": ["script/commands/*.c", "script/lua/*.c", "script/values.c"],
    "side_files": ["io/machine/*.c", "io/moves/*.c", "io/rig_*.c", "io/scene/*.c", "motion/tuning.c",
                   "motion/horse/channels.c", "motion/rig/roles.c"],
}
Files = dict[str, bytes]
Seeds = Iterator[tuple[str, bytes]]


def dictionary(patterns: list[str]) -> str:
    text = "".join(path.read_text() for pattern in patterns for path in (ROOT / "src").glob(pattern))
    words = set(re.findall(r'(?<!include )"([A-Za-z][\w./]{0,50})"', text))
    return "".join(f'"{word}"\n' for word in sorted(words))


def read_folder(folder: Path) -> Files:
    return {path.name: path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def joined(files: Files) -> bytes:
    return b"".join(FILE_MARK + name.encode() + b"\n" + data for name, data in files.items())


def files_of_tests(pattern: str) -> list[Files]:
    """Runs each test only as far as its first use of lope, and takes the files that it has made."""
    found = []

    def stop(*_: Any, cwd: Path | None = None, **__: Any) -> None:
        found.append(read_folder(Path(cwd)) if cwd else {})
        raise unittest.SkipTest

    loader = unittest.TestLoader()
    with mock.patch("subprocess.Popen", stop):
        loader.discover(str(ROOT / "tests/cli"), pattern).run(unittest.TestResult())
    if loader.errors:
        sys.exit("".join(loader.errors))
    return found


def as_glb(model: dict[str, Any]) -> bytes:
    data = base64.b64decode(model["buffers"][0].pop("uri").partition(",")[2])
    text = json.dumps(model, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def unity_seeds() -> Seeds:
    """What a test writes as text is made in binary too."""
    import unity_files

    with mock.patch("unity_files.text", wraps=unity_files.text) as text:
        folders = files_of_tests("test_unity_*.py")
    for number, call in enumerate(text.call_args_list):
        data = unity_files.serialized(call.args[0], version=(22, 17, 15, 23)[number % 4])
        yield "unity_binary", unity_files.bundle({"CAB-a": data}, method=0) if number % 3 == 0 else data
    for files in folders:
        binary = any(data.startswith((b"UnityFS", b"\0")) for data in files.values())
        if binary or any(data.startswith(b"%YAML") for data in files.values()):
            kept = [data for name, data in files.items() if not name.endswith(".meta")]
            yield "unity_binary" if binary else "unity_text", kept[0] if len(kept) == 1 else joined(files)


def other_test_seeds() -> Seeds:
    for files in files_of_tests("test_bvh.py"):
        yield from (("bvh", data) for name, data in files.items() if name.lower().endswith(".bvh"))
    for files in files_of_tests("test_fbx.py"):
        yield from (("fbx", data) for name, data in files.items() if name.lower().endswith((".fbx", ".dae")))
    for test in "gltf", "info", "machine", "pack", "pose", "vrm":
        for files in files_of_tests(f"test_{test}.py"):
            yield from (("gltf", data) for name, data in files.items() if name.endswith((".gltf", ".vrm")))


def picture_seeds() -> Seeds:
    """A seed for each decoder, since a fuzzer would seldom hit on a format and data of its size."""
    import unity_files as u

    noise = hashlib.shake_128().digest(16 * 16)
    prop = {1: u.mesh({4: (0, 0, "f", [0, 0, 1, 0, 0, 1])}),
            **u.node(10, "Prop", components=u.drawn(u.Ref(1), [u.Ref(2)]))}
    for number in 2, 10, 12, 17, 20, 25:
        texture = {"m_Width": 4, "m_Height": 4, "m_TextureFormat": number, "image data": noise}
        objects = {**prop, 2: u.material(u.Ref(3)), 3: ("Texture2D", texture)}
        yield "unity_binary", u.serialized(objects)
    for kind, bits in (9, 8), (10, 32), (3, 16):
        tga = struct.pack("<3BHHB4xHHBB", 0, kind == 9, kind, 0, 2, 24, 3, 2, bits, 0) + b"\x81\1\0" * 20
        yield "unity_binary", joined({"a.prefab": u.text({**prop, 2: u.material(u.Ref(2800000, "a" * 32))}),
                                      "a.tga.meta": b"guid: " + b"a" * 32, "a.tga": tga})
    for number in range(10206, 10211):
        yield "unity_text", u.text(u.node(10, "Prop", components=u.drawn(u.Ref(number, f"{'0' * 16}e{'0' * 15}"))))


def meshopt_seed(model: dict[str, Any]) -> bytes:
    """The first view is compressed, and the last accessor is made sparse."""
    head, _, text = model["buffers"][0]["uri"].partition(",")
    data, packed = base64.b64decode(text), ctypes.create_string_buffer(1000)
    library = ctypes.CDLL(ctypes.util.find_library("meshoptimizer"))
    size = library.meshopt_encodeVertexBuffer(packed, ctypes.c_size_t(1000), data, *map(ctypes.c_size_t, (3, 12)))
    model["bufferViews"][0]["extensions"] = {"EXT_meshopt_compression": {
        "buffer": 0, "byteOffset": len(data), "byteLength": size, "byteStride": 12, "count": 3,
        "mode": "ATTRIBUTES", "filter": "NONE"}}
    model["extensionsUsed"] = ["EXT_meshopt_compression"]
    model["accessors"][-1]["sparse"] = {"count": 1, "indices": {"bufferView": 1, "componentType": 5121},
                                        "values": {"bufferView": 2}}
    model["buffers"] = [{"byteLength": len(data) + size,
                         "uri": f"{head},{base64.b64encode(data + packed.raw[:size]).decode()}"}]
    return as_glb(model)


def bvh_of(nodes: list[dict[str, Any]], channels: str) -> bytes:
    """The first node and those below it, in centimetres, with three frames."""
    def joint(node: dict[str, Any]) -> str:
        offset = " ".join(f"{100 * x:g}" for x in node["translation"])
        below = "".join("JOINT " + joint(nodes[child]) for child in node.get("children", []))
        return (f"{node['name']}\n{{\nOFFSET {offset}\nCHANNELS {len(channels.split())} {channels}\n"
                + (below or "End Site\n{\nOFFSET 0 -5 9\n}\n") + "}\n")

    tree = joint(nodes[0])
    count = tree.count("CHANNELS") * len(channels.split())
    frames = "".join(" ".join(str(frame * i % 7) for i in range(count)) + "\n" for frame in range(3))
    return f"HIERARCHY\nROOT {tree}MOTION\nFrames: 3\nFrame Time: 0.1\n{frames}".encode()


def written_seeds() -> Seeds:
    import puppet

    for channels in "Zrotation Xrotation Yrotation", "Xposition Yposition Zposition Yrotation Xscale":
        yield "bvh", bvh_of(puppet.Puppet().model["nodes"], channels)
        yield "bvh", bvh_of([{"name": "One", "translation": [0, 1, 0]}], channels)
    for script in (ROOT / "fuzz/console_seeds.txt").read_text().split("\n\n"):
        yield "console", script.encode()
    for page in sorted((ROOT / "docs").rglob("*.md")):
        for block in re.findall(r"^```json\n(\{.*?)^```", page.read_text(), re.M | re.S):
            yield "side_files", block.encode()


def converted_seeds(folder: Path) -> Seeds:
    """What lope itself writes. The fixtures can be imported only once the environment is set."""
    import packs
    import tool

    def lope(*arguments: str, typed: str = "") -> bytes:
        return subprocess.run([tool.LOPE, *arguments], cwd=folder, input=typed.encode(), check=True,
                              capture_output=True).stdout

    def scene(*lines: str, model: str) -> bytes:
        lope("console", model, typed="\n".join([*lines, "save scene.gltf"]))
        saved = json.loads((folder / "scene.gltf").read_text())
        for node in saved["nodes"]:
            node.pop("mesh", None)
            node.pop("skin", None)
        saved["extensions"]["LOPE_scene"]["machines"] = []  # Their clips are left out.
        return json.dumps({key: saved[key] for key in ("asset", "nodes", "extensions")}).encode()

    (folder / "small.gltf").write_text(json.dumps(tool.pendulum()))
    lope("convert", *packs.write_sources(folder), "-o", "doll.lope")
    lope("convert", "small.gltf", "-o", "small.lope")
    lope("convert", "small.gltf", "--to", "unity", "-o", "small")
    yield from (("pack", path.read_bytes()) for path in sorted(folder.glob("*.lope")))
    yield "pack", (ROOT / "tests/compat/0.1.0.lope").read_bytes()
    yield "unity_text", joined(read_folder(folder / "small"))
    yield from (("gltf", as_glb(model)) for model in (packs.doll(), tool.pendulum()))
    yield "gltf", meshopt_seed(tool.pendulum())
    yield from (("side_files", json.dumps(side).encode()) for side in (packs.MACHINE, packs.TUNING, packs.MOVES))
    yield "side_files", lope("rig", "doll.gltf", "--json")
    yield "side_files", lope("rig", "builtin:horse", "--json")
    yield "side_files", scene("anim.bob head", "anim.spin chest", "anim.oscillate hand.L", "ik.reach hand.L head",
                              "ik.aim head hand.R", "biped.drive hips 1 20", model="doll.gltf")
    yield "side_files", scene("horse.drive / 4 20", model="builtin:horse")


def main(lope: str, out: Path) -> None:
    shutil.rmtree(out, ignore_errors=True)
    for target, patterns in SOURCES.items():
        (out / target).mkdir(parents=True)
        (out / f"{target}.dict").write_text(dictionary(patterns))
    sys.path.insert(0, str(ROOT / "tests/cli"))
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(LOPE=os.path.abspath(lope), LOPE_SHARED=os.path.join(scratch, "none"))
        for target, data in (*unity_seeds(), *other_test_seeds(), *picture_seeds(), *written_seeds(),
                             *converted_seeds(Path(scratch))):
            if len(data) <= LARGEST_SEED:
                (out / target / hashlib.sha1(data).hexdigest()).write_bytes(data)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
