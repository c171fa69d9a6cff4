"""Animator controllers and rig constraints, in and out."""
import json
import math
import unittest

from tool import SHARED, pendulum
from unity_animation import (NULL, UnityAnimationTest, built_clip, crc, local, prefab,
                             read_objects, slide, vector)

PATHS = ["", "Hips", "Hips/Arm", "Hips/Arm/Hand"]
PARAMETERS = [("speed", 1), ("mode", 3), ("armed", 4), ("jump", 9)]
FADE = {"m_TransitionDuration": 0.25, "m_HasFixedDuration": 1}

# What the text and the built controller below both mean.
HERO = [
    {"name": "Base",
     "states": [
         {"name": "Move", "speed": {"parameter": "speed", "scale": 2},
          "motion": {"blend": "1d", "x": "speed", "children": [
              {"at": 0, "clip": "Walk"}, {"at": 3, "clip": "Walk", "time_scale": 2}]},
          "transitions": [{"to": "Air", "when": [["jump", "==", True]], "duration": 0.25}]},
         {"name": "Air",
          "states": [{"name": "Fall", "motion": {"clip": "Leap", "wrap": "clamp"}, "keep": True,
                      "transitions": [{"exit": True, "exit_time": 0.5, "duration": 0.5,
                                       "relative": True, "interruption": "target"}]}],
          "default": "Fall", "transitions": [{"to": "Move", "when": [["mode", "!=", 2]]}]}],
     "default": "Move",
     "any": [{"to": "Move", "when": [["speed", ">", 9], ["armed", "==", False]], "duration": 0.25}]},
    {"name": "Arms", "weight": 0.5, "additive": True, "mask": ["Hips/Arm"], "sync": "Base",
     "motions": {"Fall": "Walk"}}]


def text_controller(walk, leap, mask):
    def when(*conditions):
        return {"m_Conditions": [{"m_ConditionEvent": name, "m_ConditionMode": mode,
                                  "m_EventTreshold": value} for name, mode, value in conditions]}

    return [
        (91, 9100000, {"m_Name": "Hero", "m_AnimatorParameters": [
            {"m_Name": name, "m_Type": kind, "m_DefaultInt": 2} for name, kind in PARAMETERS],
            "m_AnimatorLayers": [
                {"m_Name": "Base", "m_StateMachine": local(1), "m_DefaultWeight": 0},
                {"m_Name": "Arms", "m_SyncedLayerIndex": 0, "m_DefaultWeight": 0.5, "m_Mask": mask,
                 "m_BlendingMode": 1, "m_Motions": [{"m_State": local(4), "m_Motion": walk}]}]}),
        (1107, 1, {"m_Name": "Base", "m_ChildStates": [{"m_State": local(3)}],
                   "m_ChildStateMachines": [{"m_StateMachine": local(2)}],
                   "m_DefaultState": local(3), "m_AnyStateTransitions": [local(13)],
                   "m_StateMachineTransitions": [{"first": local(2), "second": [local(12)]}]}),
        (1107, 2, {"m_Name": "Air", "m_ChildStates": [{"m_State": local(4)}],
                   "m_DefaultState": local(4)}),
        (1102, 3, {"m_Name": "Move", "m_Motion": local(5), "m_Speed": 2, "m_SpeedParameter": "speed",
                   "m_SpeedParameterActive": 1, "m_TimeParameter": "speed",
                   "m_Transitions": [local(14), local(15), local(10)]}),
        (1102, 4, {"m_Name": "Fall", "m_Motion": leap, "m_WriteDefaultValues": 0,
                   "m_Transitions": [local(11)]}),
        (206, 5, {"m_BlendType": 0, "m_BlendParameter": "speed", "m_Childs": [
            {"m_Motion": walk, "m_Threshold": 0},
            {"m_Motion": walk, "m_Threshold": 3, "m_TimeScale": 2}]}),
        (1102, 6, {"m_Name": "Orphan"}),
        (1101, 10, {**when(("jump", 1, 0)), "m_DstStateMachine": local(2), **FADE}),
        (1101, 11, {"m_IsExit": 1, "m_HasExitTime": 1, "m_ExitTime": 0.5,
                    "m_TransitionDuration": 0.5, "m_InterruptionSource": 2}),
        (1109, 12, {**when(("mode", 7, 2)), "m_DstState": local(3)}),
        (1101, 13, {**when(("speed", 3, 9), ("armed", 2, 0)), "m_DstState": local(3), **FADE,
                    "m_CanTransitionToSelf": 0}),
        (1101, 14, {**when(("armed", 1, 0)), "m_DstState": local(4), "m_Mute": 1}),
        (1101, 15, {"m_DstState": local(4)})]


def built_controller(walk, leap):
    names = {}

    def named(text):
        names[crc(text)] = text
        return crc(text)

    def data(*items):
        return [{"data": item} for item in items]

    def when(*conditions):
        return {"m_ConditionConstantArray": data(*(
            {"m_EventID": named(name), "m_ConditionMode": mode, "m_EventThreshold": value}
            for name, mode, value in conditions))}

    def selector(path, entry, *transitions):
        return {"m_FullPathID": named(path), "m_IsEntry": entry,
                "m_TransitionConstantArray": data(*transitions)}

    def tree(*nodes):
        return {"m_NodeArray": data(*nodes)}

    states = data(
        {"m_NameID": named("Move"), "m_FullPathID": named("Base.Move"), "m_Speed": 2,
         "m_SpeedParamID": named("speed"), "m_BlendTreeConstantIndexArray": [0, -1],
         "m_BlendTreeConstantArray": data(tree(
             {"m_BlendType": 0, "m_BlendEventID": named("speed"), "m_ChildIndices": [1, 2],
              "m_Blend1dData": {"data": {"m_ChildThresholdArray": [0, 3]}}},
             {"m_ClipID": 0, "m_Duration": 1}, {"m_ClipID": 0, "m_Duration": 0.5})),
         "m_TransitionConstantArray": data(
             {**when(("jump", 1, 0)), "m_DestinationState": 30002, **FADE})},
        {"m_NameID": named("Fall"), "m_FullPathID": named("Base.Air.Fall"), "m_WriteDefaultValues": 0,
         "m_BlendTreeConstantIndexArray": [0, 1],
         "m_BlendTreeConstantArray": data(tree({"m_ClipID": 1}), tree({"m_ClipID": 0})),
         "m_TransitionConstantArray": data(
             {"m_DestinationState": 30003, "m_HasExitTime": 1, "m_ExitTime": 0.5,
              "m_TransitionDuration": 0.5, "m_InterruptionSource": 2})})
    controller = {
        "m_LayerArray": data(
            {"m_Binding": named("Base"), "m_StateMachineIndex": 0},
            {"m_Binding": named("Arms"), "m_StateMachineIndex": 0, "m_DefaultWeight": 0.5,
             "m_StateMachineSynchronizedLayerIndex": 1, "(int&)m_LayerBlendingMode": 1,
             "m_SkeletonMask": {"data": {"m_Data": [
                 {"m_PathHash": crc(path), "m_Weight": int("Arm" in path)} for path in PATHS]}}}),
        "m_StateMachineArray": data({
            "m_StateConstantArray": states,
            "m_AnyStateTransitionConstantArray": data(
                {**when(("speed", 3, 9), ("armed", 2, 0)), "m_DestinationState": 0, **FADE,
                 "m_CanTransitionToSelf": 0}),
            "m_SelectorStateConstantArray": data(
                selector("Base", 1, {"m_Destination": 0}),
                selector("Base", 0, {"m_Destination": 30000}),
                selector("Base.Air", 1, {"m_Destination": 1}),
                selector("Base.Air", 0, {**when(("mode", 7, 2)), "m_Destination": 0},
                         {"m_Destination": 30000}))}),
        "m_Values": {"data": {"m_ValueArray": [
            {"m_ID": named(name), "m_Type": kind, "m_Index": int(kind == 9)}
            for name, kind in PARAMETERS]}},
        "m_DefaultValues": {"data": {"m_FloatValues": [0], "m_IntValues": [2],
                                     "m_BoolValues": [0, 0]}}}
    return [(91, 9100000, {"m_Name": "Hero", "m_Controller": controller,
                           "m_AnimationClips": [walk, leap],
                           "m_TOS": [{"first": key, "second": text} for key, text in names.items()]})]


def by_name(value):
    """The order of states means nothing once a default is given."""
    if isinstance(value, list):
        return [by_name(item) for item in value]
    if isinstance(value, dict):
        return {key: {s["name"]: by_name(s) for s in item} if key == "states" else by_name(item)
                for key, item in value.items()}
    return value


class Controllers(UnityAnimationTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        self.walk = self.save_clip(slide("Walk", "Hips", (0, 0, 2), loop=True))
        self.leap = self.save_clip(slide("Leap", "", (0, 1, 4)))
        mask = self.save("Arms.mask", [(319, 31900000, {"m_Elements": [
            {"m_Path": path, "m_Weight": int("Arm" in path)} for path in PATHS]})])
        self.text = text_controller(self.walk, self.leap, mask)

    def animate(self, controller, **fields):
        self.save("Model.prefab", prefab(PATHS, [("", 1, 95, {"m_Controller": controller, **fields})]))
        return self.machine("project/Model.prefab")

    def machine(self, source):
        model, self.warnings = self.convert(source)
        return by_name(model["extensions"]["LOPE_scene"]["machines"][0])

    def add(self, layers, parameters=PARAMETERS):
        """Puts a machine written by hand in out.gltf, in place of the controller's."""
        types = {1: "float", 3: "int", 4: "bool", 9: "trigger"}
        self.write({"version": 1, "name": "Hero", "layers": layers, "parameters": [
            {"name": name, "type": types[kind], "default": 2 if kind == 3 else 0}
            for name, kind in parameters]}, "hero.json")
        self.lope("machine", "out.gltf", "--add", "hero.json", "--node", "Model", "-o", "hand.glb")

    def trip(self, source):
        """The machine after going to Unity and back, and the warnings on the way there."""
        warnings = self.lope("convert", source, "--to", "unity", "-o", "trip").stderr
        return self.machine("trip"), warnings

    def test_text_built_and_handwritten_agree_and_survive_the_trip(self):
        text = self.animate(self.save("Hero.controller", self.text))
        self.assertEqual(self.warnings, "")
        self.assertEqual(self.animate(self.save("Hero.controller",
                                                built_controller(self.walk, self.leap))), text)
        self.assertEqual(self.warnings, "")
        self.add(HERO)
        self.assertEqual(self.trip("hand.glb"), (text, ""))
        self.assertEqual(set(text["layers"][0]["states"]), {"Move", "Air"})

    def test_a_built_reference_pose_becomes_a_clip(self):
        walk = built_clip("Walk", [("Hips", 1, crc("m_IsActive"), 0), ("Hips", 4, 1, 0)], constant=(1, 7, 8, 9))
        walk["m_MuscleClip"]["m_ValueArrayReferencePose"] = [1, 2, 3, 4]
        machine = self.animate(self.save("Hero.controller", built_controller(self.save_clip(walk), self.leap)))
        self.assertNotIn("reference", json.dumps(machine["layers"][0]))
        self.assertIn("Walk (reference pose)", json.dumps(machine["layers"][1]))
        self.assert_near(self.matrix("out.gltf", "Hips", 0, "Walk (reference pose)")[12:15], (2, 3, -4))

    def test_a_mask_of_the_old_class(self):
        controller = self.save("Hero.controller", self.text)
        want = self.animate(controller)
        mask = self.folder / "project/Arms.mask"
        mask.write_text(mask.read_text().replace("!u!319", "!u!1011"))
        self.assertEqual(self.animate(controller), want)

    def test_root_motion_follows_the_animator(self):
        controller = self.save("Hero.controller", self.text)
        self.assertNotIn("root_motion", self.animate(controller))
        self.assertEqual(self.animate(controller, m_ApplyRootMotion=1)["root_motion"],
                         {"joint": "Model", "yaw": True})
        self.assertEqual(self.trip("out.gltf")[0]["root_motion"], {"joint": "Model", "yaw": True})
        avatar = self.save("Hero.asset", [(90, 9000000, {"m_Avatar": {
            "m_RootMotionBoneIndex": 1, "m_AvatarSkeleton": {"data": {"m_ID": [0, crc("Hips")]}}}})])
        self.assertEqual(self.animate(controller, m_ApplyRootMotion=1, m_Avatar=avatar)
                         ["root_motion"]["joint"], "Hips")
        self.assertIn("root motion of 'Hips'", self.trip("out.gltf")[1])

    def test_bake_into_pose_is_heeded_where_the_clips_agree_and_else_reported(self):
        def root_motion(*settings):
            clips = [slide(name, "", (0, 0, 1)) for name in ("Walk", "Leap")]
            for clip, baked in zip(clips, settings):
                clip["m_AnimationClipSettings"].update({"m_LoopBlend" + part: 1 for part in baked})
            walk, leap = (self.save(clip["m_Name"] + "2.anim", [(74, 7400000, clip)]) for clip in clips)
            controller = self.save("Hero.controller", text_controller(walk, leap, NULL))
            return self.animate(controller, m_ApplyRootMotion=1).get("root_motion"), self.warnings

        turn, both = ["Orientation"], ["Orientation", "PositionXZ"]
        for settings, yaw, unheeded in [((turn, turn), False, None), ((both, both), None, None),
                                        ((turn, []), True, "turning of 'Walk',"),
                                        ((turn, both), False, "travel of 'Leap',")]:
            with self.subTest(settings):
                taken, warnings = root_motion(*settings)
                self.assertEqual(taken and taken["yaw"], yaw)
                self.assertEqual("[bake-into-pose]" in warnings, unheeded is not None)
                self.assertIn(unheeded or "", warnings)

    def test_an_override_replaces_even_a_missing_clip(self):
        limp = self.save_clip(slide("Limp", "Hips", (0, 0, 1), loop=True))
        base = self.save("Hero.controller", self.text)
        override = self.save("Hurt.overrideController", [(221, 22100000, {
            "m_Name": "Hurt", "m_Controller": base,
            "m_Clips": [{"m_OriginalClip": self.walk, "m_OverrideClip": limp},
                        {"m_OriginalClip": self.leap, "m_OverrideClip": NULL}]})])
        for path in (self.folder / "project").glob("Walk.*"):
            path.unlink()
        machine = json.dumps(self.animate(override))
        self.assertEqual([machine.count(f'"{name}"') for name in ("Hurt", "Limp", "Leap", "Walk")],
                         [1, 3, 1, 0])

    def test_faults_within_a_controller_are_named(self):
        self.text[7][2]["m_Conditions"][0]["m_ConditionEvent"] = "gone"
        machine = self.animate(self.save("Hero.controller", self.text))
        self.assertIn("missing parameter 'gone'", self.warnings)
        self.assertNotIn("transitions", machine["layers"][0]["states"]["Move"])
        self.text[5][2]["m_Childs"][0]["m_Motion"] = local(5)
        self.save("Hero.controller", self.text)
        self.refused(1, ["info", "project/Hero.controller"], "Hero.controller", "holds itself")

    def test_a_transition_to_the_layer_takes_its_entries(self):
        self.text[8][2].update(m_IsExit=0, m_DstStateMachine=local(1))
        self.text[1][2]["m_EntryTransitions"] = [local(12)]
        machine = self.animate(self.save("Hero.controller", self.text))
        ways = machine["layers"][0]["states"]["Air"]["states"]["Fall"]["transitions"]
        self.assertEqual([len(way.get("when", [])) for way in ways], [1, 0])

    def test_what_unity_cannot_say_is_rephrased_or_named(self):
        self.animate(self.save("Hero.controller", self.text))
        self.add([{"name": "Base", "states": [
            {"name": "A", "motion": {"clip": "Walk", "wrap": "clamp"}, "transitions": [
                {"to": "B", "when": [["mode", ">=", 2], ["speed", "<=", 1]], "inertial": True},
                {"to": "B", "when": [["speed", "!=", 4]]}]},
            {"name": "G", "any": [{"to": "A", "when": ["jump"]}], "states": [
                {"name": "B", "motion": {"blend": "direct",
                                         "children": [{"clip": "Walk", "weight": 0.25}]}}]}]}])
        machine, warnings = self.trip("hand.glb")
        self.assertIn("inertial", warnings)
        states = machine["layers"][0]["states"]
        first, below, above = (way["when"] for way in states["A"]["transitions"])
        self.assertEqual((first[0], first[1][1]), (["mode", ">", 1], "<"))
        self.assertTrue(1 < first[1][2] < 1.000001)
        self.assertEqual(below + above, [["speed", "<", 4], ["speed", ">", 4]])
        self.assertEqual(len(states["G"]["states"]["B"]["transitions"]), 1)
        self.assertEqual(machine["parameters"][-1]["default"], 0.25)
        loops = [read_objects(path)[0][1]["m_AnimationClipSettings"]["m_LoopTime"]
                 for path in (self.folder / "trip").rglob("Walk*.anim")]
        self.assertEqual(sorted(loops), ["0", "1"])


@unittest.skipUnless((SHARED / "unity").is_dir(), "the sample files are not there")
class RealFiles(UnityAnimationTest):
    maxDiff = None

    def machines(self, source):
        return by_name(self.convert(source)[0]["extensions"]["LOPE_scene"]["machines"])

    def test_a_built_controller_equals_its_source(self):
        text, = self.machines(SHARED / "unity/projects/drudge")
        built, = self.machines(SHARED / "unity/bundles/drudge.bundle")
        self.assertEqual({**built, "node": 0}, {**text, "node": 0})

    def test_controllers_survive_the_trip(self):
        for path in sorted((SHARED / "unity/controllers").glob("*.controller")):
            if "unity4" in path.name:
                self.refused(1, ["convert", path, "-o", "no.glb"], "Unity 4")
                continue
            before = self.machines(path)
            self.lope("convert", "out.gltf", "--to", "unity", "-o", path.stem)
            self.assertEqual(self.machines(path.stem), before, path.name)

    def test_the_avatar_plays_its_controller(self):
        done = self.lope("console", SHARED / "unity/projects/dcl-avatar", input=(
            "machine.set AvatarBase/AvatarBase MovementBlend 3\nstep 0.6\n"
            "machine.set AvatarBase/AvatarBase IsJumping true\nstep 0.3\n"
            "machine.get AvatarBase/AvatarBase\n"))
        self.assertIn("AnimEvent_LeftStep", done.stdout)
        self.assertEqual(json.loads(done.stdout.splitlines()[-1])["state"], "Jump State/Up")


class Constraints(UnityAnimationTest):
    def test_a_rig_becomes_constraints_in_the_builders_order(self):
        paths = [*PATHS, "Goal", "Reach", "Reach/IK", "Look", "Look/Aim", "Look/Twist"]
        at = {path: local(100 * i + 101) for i, path in enumerate(paths)}
        self.save("Model.prefab", prefab(paths, [
            ("", 1, 114, {"m_RigLayers": [{"m_Rig": local(n), "m_Active": 1} for n in (3, 2)]}),
            ("Reach", 2, 114, {"m_Weight": 0.5, "m_Effectors": []}),
            ("Look", 3, 114, {"m_Weight": 1, "m_Effectors": []}),
            ("Reach/IK", 4, 114, {"m_Weight": 0.5, "m_Data": {
                "m_Root": at["Hips"], "m_Mid": at["Hips/Arm"], "m_Tip": at["Hips/Arm/Hand"],
                "m_Target": at["Goal"], "m_Hint": at["Look"], "m_TargetRotationWeight": 0.75}}),
            ("Look/Aim", 5, 114, {"m_Weight": 1, "m_Data": {
                "m_ConstrainedObject": at["Hips"], "m_AimAxis": 4, "m_UpAxis": 2, "m_WorldUpType": 1,
                "m_MaxLimit": 90,
                "m_SourceObjects": {"m_Length": 1, "m_Item0": {"transform": at["Goal"]}}}}),
            ("Look/Twist", 6, 114, {"m_Weight": 1, "m_Data": {"m_RootTarget": NULL}})]))
        model, warnings = self.convert("project")
        self.assertIn("'Twist'", warnings)
        aim, reach = model["extensions"]["LOPE_scene"]["constraints"]
        self.assertEqual((aim["node"], aim["target"], aim["forward"], aim["up"]),
                         (1, 4, [0, 0, -1], [0, 1, 0]))
        self.assertAlmostEqual(aim["max_angle"], math.pi / 2, places=5)
        self.assertEqual(reach, {"kind": "two_bone", "upper": 1, "middle": 2, "end": 3, "target": 4,
                                 "pole": 7, "weight": 0.25, "rotation_weight": 0.75})
        self.lope("convert", "out.gltf", "--to", "unity", "-o", "trip")
        again, _ = self.convert("trip")
        self.assertEqual(again["extensions"]["LOPE_scene"]["constraints"], [aim, reach])

    def test_a_kept_offset_leaves_the_tip_where_it_is(self):
        objects = prefab([*PATHS, "Goal"], [("Goal", 1, 114, {"m_Weight": 1, "m_Data": {
            "m_Root": local(201), "m_Mid": local(301), "m_Tip": local(401), "m_Target": local(501),
            "m_MaintainTargetPositionOffset": 1, "m_MaintainTargetRotationOffset": 1}})])
        transforms = {number: fields for _, number, fields in objects}
        transforms[401]["m_LocalPosition"] = vector((1, 2, 3))
        transforms[501].update(m_LocalPosition=vector((0, 1, 0)), m_LocalScale=vector((2, 2, 2)),
                               m_LocalRotation=vector((0, 0.6, 0, 0.8)))
        self.save("Model.prefab", objects)
        reach, = self.convert("project")[0]["extensions"]["LOPE_scene"]["constraints"]
        self.assert_near(self.json("pose", "out.gltf")["world"][0][reach["target"]],
                         (2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 2, -3, 1))

    def test_constraints_alone_still_get_an_animator(self):
        model = pendulum()
        del model["animations"]
        model["extensions"] = {"LOPE_scene": {
            "version": 1, "constraints": [{"kind": "aim", "node": 1, "target": 2}]}}
        self.lope("convert", self.write(model), "--to", "unity", "-o", "trip")
        kinds = [kind for kind, _ in read_objects(next((self.folder / "trip").rglob("*.prefab")))]
        self.assertEqual((kinds.count("Animator"), kinds.count("MonoBehaviour")), (1, 3))
