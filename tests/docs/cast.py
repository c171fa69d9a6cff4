"""Stand-ins for the reader's own files, by the names that the manual gives them."""
import json
import shutil
import subprocess

from fbx_files import Fbx
from mocap import capture, matrices
from puppet import Puppet
from test_moves import beetle
from test_vrm import avatar
from tool import LOPE


class Cast:
    """Each is made once, when it is first asked for."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.makers = {name: maker for names, maker in {
            "hero.glb": self.human,
            "knight.gltf": lambda name: self.put(name, json.dumps(Puppet().add_walk("Walk").model)),
            "knight.glb mannequin.glb": self.human_with_clips,
            "walk.glb run.glb": self.one_gait,
            "horse.glb mare.glb": lambda name: self.lope("convert", "builtin:horse", "-o", name),
            "Walk.anim": lambda name: self.lope("convert", self.get("knight.glb"), "--clip", "Walk", "-o", name),
            "knight.json": self.machine,
            "enemy.bundle": lambda name: self.unity(name, ".", "Enemy"),
            "MyGame City": lambda name: self.unity(name, "Assets", "Knight"),
            "take_03.bvh": self.take,
            "avatar.vrm wave.vrma": lambda name: self.put(name, json.dumps(avatar())),
            "beetle.gltf": lambda name: self.put(name, json.dumps(beetle())),
            "hero.fbx Walking.fbx Running.fbx Dance.fbx": self.fbx,
        }.items() for name in names.split()}

    def bring(self, name, folder):
        if name in self.makers:
            source = self.folder / self.get(name)
            (shutil.copytree if source.is_dir() else shutil.copy)(source, folder / name)

    def get(self, name):
        if not (self.folder / name).exists():
            self.makers[name](name)
        return name

    def lope(self, *arguments):
        return subprocess.run([LOPE, *arguments], cwd=self.folder, capture_output=True, check=True).stdout

    def put(self, name, text):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def human(self, name):
        self.lope("convert", "builtin:human", "-o", name)

    def human_with_clips(self, name):
        self.lope("animate", "builtin:human", "--clips", "idle=Idle,walk=Walk,run=Run", "-o", name)

    def one_gait(self, name):
        self.lope("animate", "builtin:human", "--gait", name[:-4], "--seconds", "0.4", "-o", name)

    def machine(self, name):
        self.put(name, json.dumps({"version": 1, "layers": [
            {"name": "Base", "states": [{"name": "Idle", "motion": "Idle"}]}]}))

    def unity(self, name, below, prefab):
        """A folder of text assets serves for a bundle too; tests/cli/test_unity_files.py reads real ones."""
        (self.folder / name / below).mkdir(parents=True, exist_ok=True)
        self.lope("convert", self.get("knight.glb"), "--to", "unity", "--mirror", "x", "-o", f"{name}/{below}/{prefab}")

    def fbx(self, name):
        """The built-in human's skeleton in centimetres, nodding."""
        fbx, made = Fbx(), {}
        bones = json.loads(self.lope("info", "builtin:human", "--json"))["nodes"][:-1]
        places = 100 * matrices(json.loads(self.lope("pose", "builtin:human", "--no-vertices")))[0, :, :3, 3]
        for index, bone in enumerate(bones):
            offset = places[index] - places[bone["parent"] or 0]
            made[index] = fbx.node(bone["name"], made.get(bone["parent"], 0), Lcl_Translation=tuple(offset.tolist()))
        head = made[[bone["name"] for bone in bones].index("Head")]
        fbx.take("mixamo.com", 0, 1, {(head, "Lcl Rotation"): {"X": {0: 0, 1: 20}}})
        self.put(name, fbx.text())

    def take(self, name):
        def posed(*options):
            return matrices(json.loads(self.lope("pose", "walk.glb", "--no-vertices", *options)))[:, 1:-1]

        bones = json.loads(self.lope("info", self.get("walk.glb"), "--json"))["nodes"][1:-1]
        self.put(name, capture([bone["name"] for bone in bones],
                               [bone["parent"] - 1 if bone["parent"] else None for bone in bones], posed()[0],
                               posed("--clip", "0", "--times", "0,0.04,0.08,0.12")))
