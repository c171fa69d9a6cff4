"""Unity's clips, in and out."""
import math

from tool import pendulum
from unity_animation import (NULL, UnityAnimationTest, built_clip, clip, crc, curve, float_curve,
                             local, prefab, read_objects, slide)

TURN = math.sqrt(0.5)


def packed(values, bits, **more):
    number = sum(value << bits * i for i, value in enumerate(values))
    return {"m_NumItems": len(values), **more,
            "m_Data": number.to_bytes((len(values) * bits + 7) // 8, "little").hex()}


class Reading(UnityAnimationTest):
    def test_a_lone_clip_gets_a_node_for_each_path_in_either_mirror(self):
        self.save_clip(slide("Reach", "Arm/Hand", (2, 4, 6)))
        for mirror, want in ("z", (1, 2, -3)), ("x", (-1, 2, 3)):
            model, warnings = self.convert("project/Reach.anim", "--mirror", mirror)
            self.assertEqual([node["name"] for node in model["nodes"]], ["Reach", "Arm", "Hand"])
            self.assertEqual(warnings, "")
            self.assert_near(self.matrix("out.gltf", "Hand", 0.5)[12:15], want)

    def test_the_range_is_cut_and_starts_at_zero(self):
        fields = slide("Part", "", (8, 0, 0), m_Events=[{"time": 0.5, "functionName": "Tick"}])
        fields["m_AnimationClipSettings"].update(m_StartTime=0.25, m_StopTime=0.75)
        self.save_clip(fields)
        about = self.json("info", "project/Part.anim", "--json")["clips"][0]
        self.assertEqual((about["duration"], about["events"][0]["time"]), (0.5, 0.25))
        self.assert_near(self.matrix("project/Part.anim", "Part", 0)[12:15], (2, 0, 0))

    def test_a_quaternion_curve_wins_over_euler_angles(self):
        self.save_clip(clip("Both", m_EulerCurves=[{"path": "A", "curve": curve([(0, (40, 0, 0))])}],
                            m_RotationCurves=[{"path": "A",
                                               "curve": curve([(0, (0, TURN, 0, TURN))])}]))
        self.assert_near(self.matrix("project/Both.anim", "A", 0)[0:3], (0, 0, 1))

    def test_compressed_rotations(self):
        def word(x, y, z):  # With w left out, x has 9 bits and the others 10.
            return 3 | round((x + 1) * 255.5) << 3 | round((y + 1) * 511.5) << 12 \
                | round((z + 1) * 511.5) << 22

        self.save_clip({"m_Name": "Packed", "m_Legacy": 1, "m_CompressedRotationCurves": [{
            "m_Path": "A", "m_Times": packed([0, 50, 100], 7, m_BitSize=7),
            "m_Values": packed([word(0, 0, 0), word(0, TURN, 0), word(0, 0, 0)], 32),
            "m_Slopes": packed([0] * 12, 6, m_BitSize=6, m_Start=0, m_Range=1)}]})
        self.assertEqual(self.json("info", "project/Packed.anim", "--json")["clips"][0]["duration"],
                         1.5)
        self.assert_near(self.matrix("project/Packed.anim", "A", 0.5)[0:3], (0, 0, 1), 0.01)
        self.assert_near(self.matrix("project/Packed.anim", "A", 1)[0:3], (TURN, 0, TURN), 0.01)

    def built(self):
        return built_clip(
            "Built", [("A", 4, 1, 0), ("A", 1, crc("m_IsActive"), 0), ("A/B", 4, 1, 0),
                      ("C", 4, 4, 0), ("C", 4, 3, 0)],
            streamed=[[(0, 8, 0, 0, 0), (1, 0, 0, 0, 8)], [(0, 0, 0, 0, 1), (0.75, 0, 0, 0, 5)],
                      [(0, 0, 0, 2, 0), (0.25, 0, 0, 0, -1)], [(0, 0, 0, 0, 1)]],
            dense=[(0, 0, 0), (4, 0, 0), (4, 8, 0)], constant=(90, 90, 0, 2, 2, 2))

    def test_built_clips_find_their_paths_by_hash(self):
        self.save_clip(self.built())
        self.save("Model.prefab", prefab(["", "A", "A/B", "C"], []))
        _, warnings = self.convert("project")
        self.assertIn("m_IsActive", warnings)
        self.assert_near(self.matrix("out.gltf", "A", 0.2)[12:15], (0.064, 1, -0.4))
        self.assert_near(self.matrix("out.gltf", "A", 0.5)[12:15], (1, 1, 1))
        self.assert_near(self.matrix("out.gltf", "B", 0.75)[12:15], (3.375 + 4, 5 + 4, 1))
        # About X and then Y, which takes Y to X. Unity's usual order would too, but not Z to -Y.
        self.assert_near(self.matrix("out.gltf", "C", 0)[4:11], (2, 0, 0, 0, 0, 2, 0))

    def test_unity_5_counts_rotation_orders_from_ten(self):
        self.save("Model.prefab", prefab(["", "C"], []))
        for order, z_axis in (10, (0, 1, 0)), (15, (-1, 0, 0)):
            self.save_clip(built_clip("Turn", [("C", 4, 4, order)], constant=(90, 90, 0)))
            self.convert("project")
            self.assert_near(self.matrix("out.gltf", "C", 0)[8:11], z_axis)

    def test_unresolved_hashes_are_named_and_a_model_resolves_them(self):
        self.save_clip(self.built())
        _, warnings = self.convert("project/Built.anim")
        self.assertIn(f"hash:{crc('A/B')}", warnings)
        model = {"asset": {"version": "2.0"}, "nodes": [
            {"name": "Top", "children": [1, 3]}, {"name": "A", "children": [2]}, {"name": "B"},
            {"name": "C"}]}
        self.convert(self.write(model), "project/Built.anim")
        self.assert_near(self.matrix("out.gltf", "B", 0.75)[12:15], (7.375, 9, 1))

    def test_the_empty_path_binds_to_the_node_above_the_others(self):
        fields = slide("Go", "", (0, 0, 2), m_Events=[
            {"time": 1, "functionName": "Stop", "data": "now"}])
        fields["m_ScaleCurves"] = [{"path": "A", "curve": curve([(0, (1, 1, 1))])}]
        self.save_clip(fields)
        model, _ = self.convert(self.write({"asset": {"version": "2.0"}, "nodes": [
            {"name": "Go", "children": [1]}, {"name": "Rig", "children": [2]}, {"name": "A"}]}),
            "project/Go.anim")
        self.assertEqual([self.matrix("out.gltf", name, 1)[14] for name in ("Go", "Rig")], [0, -2])
        self.assertEqual(model["animations"][0]["extras"]["lope"]["events"][0]["string"], "now")

    def test_clips_are_read_in_the_mirror_that_the_model_came_by(self):
        self.save("Model.prefab", prefab(["", "A"], []))
        self.lope("convert", "project", "--mirror", "x", "-o", "model.glb")
        self.save_clip(slide("Go", "A", (1, 0, 2)))
        self.convert("model.glb", "project/Go.anim")
        self.assert_near(self.matrix("out.gltf", "A", 1)[12:15], (-1, 0, 2))

    def test_clips_bind_to_a_model_with_their_blend_shapes(self):
        model = pendulum()
        model["nodes"][2]["name"] = "Flag"
        model["meshes"][0]["extras"] = {"targetNames": ["Wave"]}
        self.save_clip(slide("Gust", "Bob", (0, 2, 0), m_FloatCurves=[
            float_curve("Flag", "blendShape.Wave", 137, [(0, 0), (1, 150)])]))
        self.convert(self.write(model), "project/Gust.anim")
        pose = self.json("pose", "out.gltf", "--clip", "Gust", "--times", 0.5)
        self.assert_near(pose["vertices"]["2/0"][0][0], (0, 1, 1.5))

    def test_what_cannot_be_converted_is_never_a_still_pose(self):
        self.save_clip(clip("Wave", m_FloatCurves=[
            float_curve("", "Left Arm Down-Up", 95, [(0, 0), (1, 1)])]))
        self.save_clip(built_clip("Bow", [("", 95, 42, 8)], constant=[0.5]))
        self.save_clip(clip("Fade", m_FloatCurves=[float_curve("", "m_Alpha", 225, [(0, 1)])]))
        for name, word in ("Wave", "humanoid"), ("Bow", "humanoid"), ("Fade", "m_Alpha"):
            self.refused(1, ["convert", f"project/{name}.anim", "-o", "no.glb"], name, word)
        self.assertFalse((self.folder / "no.glb").exists())
        self.save_clip(slide("Step", "Leg", (1, 0, 0)))
        model, warnings = self.convert("project")
        self.assertEqual([animation["name"] for animation in model["animations"]], ["Step"])
        self.assertEqual(warnings.count("is left out"), 3)

    def test_paths_that_a_model_lacks_are_named(self):
        self.lope("convert", self.write(pendulum()), "--to", "unity", "-o", "project")
        fields = slide("Other", "Base/Bob", (1, 0, 0))
        fields["m_PositionCurves"].append({"path": "Tail", "curve": curve([(0, (0, 0, 0))])})
        self.save_clip(fields)
        model, warnings = self.convert("project")
        self.assertIn("left out: 'Tail'", warnings)
        self.assertNotIn("Tail", [node["name"] for node in model["nodes"]])

    def test_damaged_clips_are_refused_with_the_cause(self):
        def streamed(fields):
            return fields["m_MuscleClip"]["m_Clip"]["data"]["m_StreamedClip"]

        cut, short, thin = self.built(), self.built(), self.built()
        del streamed(cut)["data"][-4:]
        short["m_MuscleClip"]["m_Clip"]["data"]["m_ConstantClip"]["data"].pop()
        thin["m_MuscleClip"]["m_Clip"]["data"]["m_DenseClip"]["m_FrameCount"] = 2 ** 31 - 1
        back = curve([(1, (0, 0, 0)), (0, (1, 0, 0))])
        for fields, cause in [
                (cut, "runs past the end"), (short, "run out"), (thin, "frames"),
                (slide("X", "A", (math.inf, 0, 0)), "not finite"),
                (clip("X", m_ScaleCurves=[{"path": "A", "curve": back}]), "earlier than"),
                (clip("X", stop=-1), "before it starts"),
                (clip("X", m_EulerCurves=[{"path": "A", "curve": curve(
                    [(0, (0, 0, 0))], m_RotationOrder=6)}]), "rotation order")]:
            self.save("bad.anim", [(74, 7400000, fields)])
            self.refused(1, ["info", "project/bad.anim"], "bad.anim", cause)

    def test_the_legacy_component_gives_players_that_go_back(self):
        clips = [self.save_clip(slide(name, "A", (1, 0, 0), m_Legacy=1, m_WrapMode=mode))
                 for name, mode in (("Usual", 0), ("Sway", 4), ("Hold", 8))]
        self.save("Model.prefab", prefab(["", "A"], [("", 1, 111, {
            "m_Animation": clips[1], "m_Animations": [*clips, NULL], "m_WrapMode": 2,
            "m_PlayAutomatically": 1})]))
        for source in "project", "again":
            model, _ = self.convert(source)
            players = model["nodes"][0]["extensions"]["LOPE_scene"]["players"]
            self.assertEqual([(p["clip"], p.get("wrap", "loop"), p.get("playing", True))
                              for p in players],
                             [("Sway", "ping_pong", True), ("Usual", "loop", False),
                              ("Hold", "clamp", False)])
            self.lope("convert", "out.gltf", "--to", "unity", "-o", "again")

    def test_one_clip_on_two_objects_makes_two_animations(self):
        spin = self.save_clip(slide("Lift", "", (0, 2, 0), m_Legacy=1))
        self.save("Model.prefab", prefab(["", "A", "B"], [
            (path, i, 111, {"m_Animation": spin}) for i, path in ((1, "A"), (2, "B"))]))
        self.convert("project")
        self.assertEqual(self.matrix("out.gltf", "B", 1, "Lift")[13], 0)
        self.assertEqual(self.matrix("out.gltf", "B", 1, "Lift (2)")[13], 2)


class Writing(UnityAnimationTest):
    def written(self, *arguments):
        self.lope("convert", *arguments, "-o", "out.anim")
        (kind, fields), = read_objects(self.folder / "out.anim")
        self.assertEqual(kind, "AnimationClip")
        return fields

    def test_events_and_blend_shapes_come_back_as_they_were(self):
        event = {"time": 0.25, "functionName": "Say: 'hi'", "data": "- no\n#", "intParameter": -3,
                 "floatParameter": 0.5, "objectReferenceParameter": local(0)}
        self.save_clip(clip("Face", loop=True, m_Events=[event], m_FloatCurves=[
            float_curve("Head", "blendShape.a.b", 137, [(0, 0), (1, 120)])]))
        self.convert("project/Face.anim")
        fields = self.written("out.gltf")
        for key in "time", "functionName", "data", "intParameter", "floatParameter":
            self.assertEqual(fields["m_Events"][0][key], str(event[key]))
        shape, = fields["m_FloatCurves"]
        self.assertEqual((shape["path"], shape["attribute"]), ("Head", "blendShape.a.b"))
        self.assertAlmostEqual(float(shape["curve"]["m_Curve"][-1]["value"]), 120, places=4)
        self.assertEqual(fields["m_AnimationClipSettings"]["m_LoopTime"], "1")
        self.assertEqual(fields["m_ClipBindingConstant"]["genericBindings"][0]["attribute"],
                         str(crc("a.b")))

    def test_a_clip_keeps_to_the_shapes_that_it_drives(self):
        for name in "Blink", "Smile":
            self.save_clip(clip(name, m_FloatCurves=[
                float_curve("Head", f"blendShape.{name}", 137, [(0, 0), (1, 100)])]))
        model, _ = self.convert("project")
        self.assertEqual(model["meshes"][0]["extras"]["targetNames"], ["Blink", "Smile"])
        fields = self.written("out.gltf", "--clip", "Smile")
        self.assertEqual([c["attribute"] for c in fields["m_FloatCurves"]], ["blendShape.Smile"])
        self.assertIn("--clip", self.lope("convert", "out.gltf", "-o", "first.anim").stderr)

    def test_a_clip_without_curves_keeps_its_length_and_stays_empty(self):
        self.save_clip(clip("Wait", stop=2))
        fields = self.written("project/Wait.anim")
        self.assertEqual(fields["m_AnimationClipSettings"]["m_StopTime"], "2")
        self.assertEqual(fields["m_ScaleCurves"], [])

    def test_the_way_back_uses_the_mirror_that_it_came_by(self):
        self.save_clip(slide("Reach", "Hand", (2, 4, 6)))
        self.convert("project/Reach.anim", "--mirror", "x")
        for flags, want in ([], "2 4 6"), (["--mirror", "z"], "-2 4 -6"):
            keys = self.written("out.gltf", *flags)["m_PositionCurves"][0]["curve"]["m_Curve"]
            self.assertEqual(" ".join(keys[-1]["value"].values()), want)

    def test_a_gltf_clip_plays_the_same_from_a_unity_folder(self):
        name = self.write(pendulum())
        self.lope("convert", name, "--to", "unity", "-o", "project")
        for time in 0.3, 1:
            before, after = (list(self.json("pose", file, "--clip", "Swing", "--times", time)
                                  ["vertices"].values())[0][0] for file in (name, "project"))
            self.assert_near(sum(after, []), sum(before, []))
        about = self.json("info", "project", "--json")
        self.assertEqual(about["clips"][0]["events"], [{"time": 0.25, "name": "tick"}])
        self.assertEqual([state["name"] for state in about["controllers"][0]["states"]], ["Swing"])

    def test_steps_become_infinite_slopes(self):
        model = pendulum()
        model["animations"][0]["samplers"][0]["interpolation"] = "STEP"
        key = self.written(self.write(model))["m_RotationCurves"][0]["curve"]["m_Curve"][0]
        self.assertEqual(set(key["outSlope"].values()), {"Infinity"})

    def test_a_model_without_clips_has_no_anim(self):
        self.refused(1, ["convert", "builtin:human", "-o", "out.anim"], "no clip")
        self.refused(2, ["convert", "builtin:human", "--clip", "0", "-o", "out.glb"], "--clip")
