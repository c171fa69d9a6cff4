"""lope animate without --gait: the clips of a blend tree."""
import json
import math

from baked import BakeTest, flat_distance


def channels(clip):
    return {(channel["target"]["node"], channel["target"]["path"]) for channel in clip["channels"]}


class Set(BakeTest):
    def with_own_clip(self, name):
        self.lope("animate", "builtin:human", "--gait", "walk", "--seconds", 1, "--name", name, "-o", "own.gltf")
        model = json.loads((self.folder / "own.gltf").read_text())
        del model["animations"][0]["extras"]
        return self.write(model, "own.gltf")

    def test_clips_are_whole_frames_of_the_same_channels(self):
        document = self.bake("--fps", 24)
        self.assertEqual(len(set(self.names(document))), 15)
        for index, clip in enumerate(document["animations"]):
            frames = self.duration(document, index) * 24
            self.assertAlmostEqual(frames, round(frames), places=3)
            self.assertEqual(channels(clip), channels(document["animations"][0]))
            self.assertNotIn("scale", {path for _, path in channels(clip)})

    def test_loops_are_seamless_and_start_on_the_right_foot(self):
        self.assertEqual(self.lope("animate", "builtin:human", "--sidecar", "-o", "out.glb").stderr, "")
        loops = [clip for clip in self.sidecar()["clips"] if clip["loop"]]
        self.assertEqual(len(loops), 12)
        for clip in loops:
            self.assert_same_places(*self.world([0, clip["duration"]], clip["name"]), 1e-5)
            steps = [(event["name"], round(event["time"] / clip["duration"], 1)) for event in clip["events"]]
            self.assertEqual(steps, [] if clip["name"] == "idle" else [("footstep_right", 0), ("footstep_left", 0.5)])

    def test_the_stored_velocity_holds_a_foot_still_between_frames(self):
        self.bake("--clips", "walk,run,back,strafe_left,back_right", "--sidecar")
        toe = self.roles()["legs"]["right"]["toe"]["node"]
        for clip in self.sidecar()["clips"]:
            times = [clip["duration"] * (0.14 + i / 400) for i in range(30)]
            path = [[p + v * time for p, v in zip(place, clip["velocity"])]
                    for place, time in zip(self.path(toe, times, clip["name"]), times)]
            self.assertLess(max(flat_distance(place, path[0]) for place in path), 0.004, clip["name"])

    def test_the_parts_of_the_jump_join_and_stay_at_ground_level(self):
        self.bake("--clips", "jump_start,jump_air,jump_land", "--root-motion", "--sidecar")
        for before, after in (0, 1), (1, 2):
            self.assert_same_places(self.world([9], before)[0], self.world([0], after)[0])
        self.assertLess(math.dist(self.path(self.sidecar()["root"]["node"], [0.3], 1)[0], [0, 0, 0]), 1e-4)

    def test_root_motion_goes_the_way_that_each_clip_says(self):
        self.bake("--root-motion", "--sidecar")
        ways = {"walk": 0, "forward_left": 45, "strafe_left": 90, "back_left": 135,
                "back_right": -135, "strafe_right": -90, "forward_right": -45}
        for clip in self.sidecar()["clips"]:
            root = self.world([clip["duration"]], clip["name"])[0][self.sidecar()["root"]["node"]]
            self.assertLess(math.dist(root[12:15], [v * clip["duration"] for v in clip["velocity"]]), 1e-3)
            if clip["name"] in ways:
                self.assertAlmostEqual(math.degrees(math.atan2(root[12], root[14])), ways[clip["name"]], places=2)
            self.assertAlmostEqual(root[8], math.sin(math.radians(clip["turn_rate"] * clip["duration"])), places=3)

    def rootless(self):
        """The human with its root joint in the air, where it is no use for root motion."""
        model = self.human()
        root = model["nodes"][next(n for n in model["scenes"][0]["nodes"] if "mesh" not in model["nodes"][n])]
        root["translation"] = [0, 0.5, 0]
        for child in root["children"]:
            model["nodes"][child]["translation"][1] -= 0.5
        return self.write(model), len(model["nodes"])

    def test_a_root_is_added_once_and_a_second_run_replaces_the_first(self):
        model, count = self.rootless()
        first = self.bake("--clips", "walk,run", "--root-motion", "--sidecar", model=model)
        self.assertEqual(self.sidecar()["root"]["node"], count)
        size = (self.folder / "out.glb").stat().st_size
        second = self.bake("--clips", "walk,run", "--root-motion", model="out.glb")
        self.assertEqual((second["nodes"], self.names(second)), (first["nodes"], ["walk", "run"]))
        self.assertLess((self.folder / "out.glb").stat().st_size, 1.02 * size)

    def test_unreal_gets_a_root_even_in_place(self):
        model, count = self.rootless()
        self.assertEqual(len(self.bake("--clips", "walk", "--engine", "unreal", model=model)["nodes"]), count + 1)
        self.assertEqual(len(self.bake("--clips", "walk", "--engine", "godot", model=model)["nodes"]), count)

    def test_normalize_bakes_in_metres_facing_z(self):
        model = self.wrapped(rotation=[0, 1, 0, 0], scale=[100, 100, 100])
        self.bake("--clips", "walk", "--root-motion", "--sidecar", "--normalize", "--unit", 0.01, model=model)
        clip = self.sidecar()["clips"][0]
        self.assertLess(math.dist(clip["velocity"], [0, 0, clip["speed"]]), 1e-4)
        hips = self.path(self.roles()["hips"]["node"], [clip["duration"]])[0]
        self.assertLess(math.dist(hips, [0, 0.92, clip["speed"] * clip["duration"]]), 0.15)

    def test_the_models_own_clips_keep_their_names(self):
        model = self.with_own_clip("Walk")
        self.assertEqual(self.names(self.bake("--clips", "walk,run", model=model)), ["Walk", "walk_lope", "run"])
        self.assertEqual(self.names(self.bake("--clips", "walk", model="out.glb")), ["Walk", "walk_lope"])
        self.assertEqual(self.names(self.bake("--gait", "walk", model="out.glb")), ["Walk", "walk_lope", "walk_lope2"])
        self.refused(2, ["animate", model, "--clips", "run=walk", "-o", "out.glb"], "collides with the clip 'Walk'")

    def test_engines_name_clips_their_own_way(self):
        model = self.with_own_clip("Walk_Loop")
        for engine, names in [("godot", ["walk_lope-loop", "jump_start"]), ("unity", ["Walk", "JumpStart"]),
                              ("unreal", ["AS_Walk", "AS_JumpStart"])]:
            self.assertEqual(self.names(self.bake("--clips", "walk,jump_start", "--engine", engine, model=model))[1:], names)

    def test_picking_and_renaming(self):
        self.assertEqual(self.names(self.bake("--clips", "run, walk = run")), ["run_lope", "run"])
        self.assertEqual(self.names(self.bake("--clips", "all,run=Jog", "--style", "smooth")), ["idle", "walk", "Jog", "back"])
        for arguments, phrase in [(["--clips", "strafe_lfet"], "did you mean 'strafe_left'"),
                                  (["--clips", "walk,walk"], "twice"),
                                  (["--clips", "walk=a,run=A"], "collides"),
                                  (["--clips", "jump_air", "--style", "stepped"], "planted"),
                                  (["--clips", "walk", "--gait", "walk"], "without --gait")]:
            self.refused(2, ["animate", "builtin:human", *arguments, "-o", "bad.glb"], phrase)

    def test_the_sidecar_agrees_with_the_file_and_spares_inputs(self):
        details = self.details(self.bake("--clips", "run", "--sidecar"))
        self.assertEqual(self.sidecar()["version"], details.pop("version"))
        self.assertLessEqual(details.items(), self.sidecar()["clips"][0].items())
        self.refused(2, ["animate", "builtin:human", "--sidecar", "--tuning", "out.lope.json", "-o", "out.glb"], "overwrite")
