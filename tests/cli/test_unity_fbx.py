"""Unity prefabs whose model is an FBX in the project."""
import unittest

import numpy as np
from fbx_files import Fbx, flag
from test_fbx import PNG, Case
from tool import SHARED
from unity_case import Model

GUID, OTHER = "ab" * 16, "cd" * 16
HEAD = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
# The same in every project: the root's GameObject, Transform and Animator, and "Take 001".
ROOT, ROOT_TRANSFORM, ANIMATOR = 919132149155446097, -8679921383154817045, 5866666021909216657
ROOT_IN_2019, FIRST_TAKE = -927199367670048503, 1827226128182048838
NEW = "  meshes:\n    fileIdsGeneration: 2\n    globalScale: 1\n    useFileScale: 1\n"


def part(number, guid=GUID):
    return f"{{fileID: {number}, guid: {guid}, type: 3}}"


def instance(*changes):
    listed = "".join(f"    - target: {part(target)}\n      propertyPath: {path}\n" + (
        f"      value: \n      objectReference: {value}\n" if str(value).startswith("{") else
        f"      value: {value}\n      objectReference: {{fileID: 0}}\n")
                     for target, path, value in changes)
    return (f"--- !u!1001 &1\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {{fileID: 0}}\n"
            f"    m_Modifications:\n{listed}  m_SourcePrefab: {part(100100000)}\n")


def thing(number, name, parent=0, children=(), components=(), y=0):
    """A GameObject, whose Transform has the next number."""
    listed = ", ".join(f"{{component: {{fileID: {n}}}}}" for n in (number + 1, *components))
    below = ", ".join(f"{{fileID: {n}}}" for n in children)
    return (f"--- !u!1 &{number}\nGameObject:\n  m_Name: {name}\n  m_Component: [{listed}]\n"
            f"--- !u!4 &{number + 1}\nTransform:\n  m_GameObject: {{fileID: {number}}}\n"
            f"  m_LocalPosition: {{x: 0, y: {y}, z: 0}}\n  m_LocalRotation: {{x: 0, y: 0, z: 0, w: 1}}\n"
            f"  m_LocalScale: {{x: 1, y: 1, z: 1}}\n  m_Father: {{fileID: {parent}}}\n"
            f"  m_Children: [{below}]\n")


def controller(clip):
    return f"""--- !u!91 &9100000
AnimatorController:
  m_Name: Moves
  m_AnimatorParameters: []
  m_AnimatorLayers:
  - {{m_Name: Base, m_StateMachine: {{fileID: 1}}}}
--- !u!1107 &1
AnimatorStateMachine:
  m_Name: Base
  m_ChildStates:
  - {{m_State: {{fileID: 2}}}}
  m_DefaultState: {{fileID: 2}}
--- !u!1102 &2
AnimatorState:
  m_Name: Only
  m_Motion: {part(clip)}
"""


class PrefabTest(Case):
    def project(self, prefab, settings=NEW, fbx=None, name="Flag.fbx"):
        self.put("Assets/Art/" + name, (fbx or flag("Take 001")).binary())
        self.put(f"Assets/Art/{name}.meta",
                 f"fileFormatVersion: 2\nguid: {GUID}\nModelImporter:\n{settings}".encode())
        self.put("Assets/Hero.prefab", (HEAD + prefab).encode(), "ef" * 16)
        done = self.lope("convert", "Assets/Hero.prefab", "--mirror", "x", "-o", "out.glb")
        return Model(self.folder / "out.glb", done.stderr)

    def playing(self, clip):
        self.put("Assets/Moves.controller", (HEAD + controller(clip)).encode(), OTHER)
        return instance((ANIMATOR, "m_Controller", part(9100000, OTHER)))

    def test_an_instance_with_overrides(self):
        model = self.project(instance((ROOT, "m_Name", "Hero"), (ROOT_TRANSFORM, "m_LocalPosition.y", 5)))
        self.assertEqual(model.warnings, "")
        self.assertEqual(model.children("Hero"), ["Pole", "Cloth"])
        self.assertEqual(model["materials"][0]["name"], "Red")
        self.near(self.corners(), [[0, 5, 0], [1, 5, 0], [0, 6, 0]])

    def test_a_take_in_a_controller_is_named_by_its_file(self):
        model = self.project(self.playing(FIRST_TAKE), name="Flag@Wave.fbx")
        self.assertEqual([clip["name"] for clip in model["animations"]], ["Wave"])
        self.near(self.corners(1), [[0, 0, 1], [1, 2, 0], [0, 1, 0]])

    def test_a_clip_cut_from_a_take(self):
        cut = ("  animations:\n    clipAnimations:\n    - name: Late\n      takeName: Take 001\n"
               "      firstFrame: 45\n      lastFrame: 60\n      loopTime: 1\n      events:\n"
               "      - {time: 0.5, functionName: Snap}\n")
        tables = ("  fileIDToRecycleName:\n    7400002: Late\n",
                  "  internalIDToNameTable:\n  - first:\n      74: 7400002\n    second: Late\n")
        for table in tables:
            model = self.project(self.playing(7400002), table + cut + NEW)
            self.assertTrue(model["animations"][0]["extras"]["lope"]["loop"])
            clip = self.json("info", "out.glb", "--json")["clips"][0]
            self.assertEqual((clip["name"], clip["duration"], clip["events"]),
                             ("Late", 0.5, [{"time": 0.25, "name": "Snap"}]))
            self.near(self.corners(0)[:2], [[0, 0, 0.5], [2 ** 0.5, 1, 0]])

    def test_scale_settings_and_unity_2019s_ids(self):
        for settings, size in (("globalScale: 2\n    useFileScale: 1", 2),
                               ("globalScale: 0.03\n    useFileScale: 0", 3), ("globalScale: 0.04", 4)):
            model = self.project(instance((ROOT_IN_2019, "m_Name", "Hero")), f"  meshes:\n    {settings}\n")
            self.assertEqual(model.names[0], "Hero")
            self.near(self.corners()[2], [0, size, 0])

    def test_a_renderer_of_its_own_lists_the_bones_in_any_order(self):
        renderer = (f"--- !u!137 &9\nSkinnedMeshRenderer:\n  m_GameObject: {{fileID: 10}}\n"
                    f"  m_Mesh: {part(4300000)}\n  m_Bones: [{{fileID: 31}}, {{fileID: 21}}]\n"
                    f"  m_BlendShapeWeights: [50]\n")
        model = self.project(thing(10, "Hero", 0, [21], [9]) + thing(20, "Pole", 11, [31])
                             + thing(30, "Tip", 21, y=3) + renderer,
                             "  fileIDToRecycleName:\n    4300000: Cloth\n" + NEW)
        self.assertEqual(model.warnings, "")
        self.near(self.corners(), [[0, 0, 0.5], [1, 2, 0], [0, 3, 0]])

    def test_a_lone_node_is_the_root_and_its_material_is_found_or_replaced(self):
        fbx = Fbx()
        node = fbx.node("Box")
        fbx.triangle(node)
        fbx.material(node, "Wood", "C:\\art\\wood.png")
        self.put("Assets/Textures/Wood.png", PNG, "12" * 16)
        self.put("Assets/Oak.mat", (HEAD + "--- !u!21 &2100000\nMaterial:\n  m_Name: Oak\n").encode(), OTHER)
        model = self.project(instance(), fbx=fbx)
        self.assertEqual(model.names, ["Flag"])
        self.assertEqual(model.view(model["images"][0]["bufferView"]), PNG)
        remap = ("  externalObjects:\n  - first: {type: 'UnityEngine:Material', name: Wood}\n"
                 f"    second: {part(2100000, OTHER)}\n")
        model = self.project(instance(), remap + NEW + "    preserveHierarchy: 1\n", fbx)
        self.assertEqual(model.names, ["Flag", "Box"])
        self.assertEqual([material["name"] for material in model["materials"]], ["Oak"])

    def test_an_id_that_matches_nothing_is_reported(self):
        self.assertRegex(self.project(self.playing(123)).warnings, r"123 of .*Flag\.fbx.*\[model-file\]")

    @unittest.skipUnless((SHARED / "unity").is_dir(), "the shared Unity files are absent")
    def test_a_real_project_against_the_bundle_that_unity_built_from_it(self):
        sources = [SHARED / "unity/projects/drudge/DrudgeEnemyPrefab.prefab",
                   SHARED / "unity/bundles/drudge.bundle"]
        for options in ([], ["--clip", "WalkCycle", "--times", "0.4"]):
            ours, built = (self.json("pose", source, *options) for source in sources)
            self.assertEqual(sorted(ours["names"]), sorted(built["names"]))
            for name, world in zip(ours["names"], ours["world"][0]):
                self.assertLess(min(np.abs(np.subtract(world, other)).max() / max(np.abs(other))
                                    for twin, other in zip(built["names"], built["world"][0])
                                    if twin == name), 1e-4, name)
            a, b = (np.concatenate([v[0] for v in pose["vertices"].values()]) for pose in (ours, built))
            self.assertEqual(len(a), len(b))
            self.assertLess(np.linalg.norm(a[:, None] - b, axis=2).min(axis=0).max(), 1e-3)
