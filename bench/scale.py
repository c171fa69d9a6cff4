"""Times the main commands on a usual character, and on ones with more joints, vertices, clips or
keys, and prints the table of docs/limits.md.

    scale.py LOPE [--factor 10] [--runs 3] [--grow joints ...] [--job pack ...] [--keep FOLDER]
"""
import argparse
import json
import shutil
import struct
import subprocess
import tempfile
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Json = dict[str, Any]

# In this order, since some read what an earlier one wrote.
JOBS = {
    "info": "info in.glb",
    "pose": "pose in.glb --clip 0",
    "convert": "convert in.glb -o out.glb",
    "add clips": "convert in.glb in.glb -o out.glb",
    "pack": "convert in.glb -o out.lope",
    "from pack": "convert out.lope -o out.glb",
    "to Unity": "convert in.glb --to unity -o unity",
    "from Unity": "convert unity -o out.glb",
    "animate": "animate in.glb -o out.glb",
    "retarget": "retarget in.glb --clips in.glb -o out.glb",
}
CHAIN_LENGTH = 5


@dataclass(frozen=True)
class Size:
    joints: int = 100
    vertices: int = 10000
    clips: int = 4
    keys: int = 30


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float


class Character:
    """The built-in human, with strands of hair for further joints and a cape for further vertices.
    Each clip sways every joint."""

    def __init__(self, human: bytes, size: Size) -> None:
        length = struct.unpack_from("<I", human, 12)[0]
        self.model: Json = json.loads(human[20:20 + length])
        self.data = bytearray(human[28 + length:])
        self.joints: list[int] = list(self.model["skins"][0]["joints"])
        own = sum(self.model["accessors"][primitive["attributes"]["POSITION"]]["count"]
                  for mesh in self.model["meshes"] for primitive in mesh["primitives"])
        self.add_cape(size.vertices - own, self.add_hair(size.joints - len(self.joints)))
        self.model["animations"] = [self.clip(i, size.keys) for i in range(size.clips)]

    def accessor(self, values: NDArray[Any], stored: str = "<f4") -> int:
        rows = values.reshape(len(values), -1).astype(stored)
        views, accessors = self.model["bufferViews"], self.model["accessors"]
        accessors.append({"bufferView": len(views), "count": len(rows),
                          "componentType": {"<f4": 5126, "<u4": 5125, "<u2": 5123}[stored],
                          "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4"}[rows.shape[1]],
                          "min": rows.min(0).tolist(), "max": rows.max(0).tolist()})
        views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes})
        self.data += rows.tobytes()
        return len(accessors) - 1

    def add_hair(self, count: int) -> list[int]:
        nodes = self.model["nodes"]
        head = next(i for i in self.joints if nodes[i]["name"].lower() == "head")
        added = list(range(len(nodes), len(nodes) + count))
        for number, node in enumerate(added):
            parent = node - 1 if number % CHAIN_LENGTH else head
            nodes[parent].setdefault("children", []).append(node)
            nodes.append({"name": f"hair_{number}", "translation": [0.01 * np.sin(number), -0.02, -0.02]})
        self.joints += added
        return added

    def add_cape(self, count: int, joints: list[int]) -> None:
        width = 50
        at = np.arange(count)
        positions = np.stack([at % width / width * 0.4 - 0.2, -at / count * 0.5, 0 * at - 0.05], 1)
        corner = at[:-width][at[:-width] % width < width - 1][:-1]
        indices = corner[:, None] + [0, width, 1, 1, width, width + 1]
        attributes = {
            "POSITION": self.accessor(positions),
            "JOINTS_0": self.accessor((at[:, None] * len(joints) // count + range(4)) % len(joints), "<u2"),
            "WEIGHTS_0": self.accessor(np.full((count, 4), 0.25))}
        self.model["meshes"].append({"primitives": [
            {"attributes": attributes, "indices": self.accessor(indices.ravel(), "<u4")}]})
        self.model["skins"].append({"joints": joints})
        self.model["scenes"][0]["nodes"].append(len(self.model["nodes"]))
        self.model["nodes"].append({"name": "cape", "mesh": len(self.model["meshes"]) - 1,
                                    "skin": len(self.model["skins"]) - 1})

    def clip(self, number: int, keys: int) -> Json:
        seconds = np.arange(keys) / 30
        times = self.accessor(seconds)
        samplers = []
        for joint in self.joints:
            x, y, z, w = self.model["nodes"][joint].get("rotation", [0, 0, 0, 1])
            half = 0.05 * np.sin(6 * seconds + joint + number)
            turns = np.outer(np.cos(half), [x, y, z, w]) + np.outer(np.sin(half), [w, z, -y, -x])
            samplers.append({"input": times, "output": self.accessor(turns)})
        return {"name": f"sway_{number}", "samplers": samplers,
                "channels": [{"sampler": i, "target": {"node": joint, "path": "rotation"}}
                             for i, joint in enumerate(self.joints)]}

    def glb(self) -> bytes:
        self.model["buffers"] = [{"byteLength": len(self.data)}]
        text = json.dumps(self.model).encode()
        text += b" " * (-len(text) % 4)
        return (struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.data), len(text), b"JSON")
                + text + struct.pack("<I4s", len(self.data), b"BIN\0") + self.data)


def run(lope: Path, job: str, folder: Path) -> Cost:
    """Through GNU time, since a child of this process would start with its peak memory."""
    done = subprocess.run(["time", "-f", "%U %S %M", lope, *job.split()], cwd=folder, text=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if done.returncode:
        raise SystemExit(f"lope {job}:\n{done.stderr}")
    user, system, kibibytes = map(float, done.stderr.splitlines()[-1].split())
    return Cost(user + system, kibibytes / 1024)


def measure(options: argparse.Namespace, size: Size, folder: Path) -> dict[str, Cost]:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(folder / "unity", ignore_errors=True)
    run(options.lope, "convert builtin:human -o in.glb", folder)
    model = folder / "in.glb"
    model.write_bytes(Character(model.read_bytes(), size).glb())
    return {name: min((run(options.lope, job, folder) for _ in range(options.runs)),
                      key=lambda cost: cost.seconds)
            for name, job in JOBS.items() if name in options.job}


def main() -> None:
    counts = [field.name for field in fields(Size)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lope", type=lambda text: Path(text).resolve())
    parser.add_argument("--factor", type=int, default=10)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--grow", nargs="+", choices=counts, default=counts)
    parser.add_argument("--job", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--keep", type=Path, help="leave the models in this folder")
    options = parser.parse_args()
    usual = Size()
    sizes = {"Usual": usual} | {
        f"{options.factor} × {count}": replace(usual, **{count: options.factor * getattr(usual, count)})
        for count in options.grow}
    with tempfile.TemporaryDirectory() as scratch:
        costs = [measure(options, size, (options.keep or Path(scratch)) / title.split()[-1])
                 for title, size in sizes.items()]
    print("| Job | " + " | ".join(sizes) + " |\n|---" + "|--:" * len(sizes) + "|")
    for name in costs[0]:
        print(f"| {name} | " + " | ".join(f"{column[name].seconds:.2f} s, {column[name].mebibytes:.0f} MiB"
                                         for column in costs) + " |")


if __name__ == "__main__":
    main()
