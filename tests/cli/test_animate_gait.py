"""lope animate --gait: one clip that follows a script."""
import math

from baked import BakeTest, flat_distance
from puppet import Puppet
from tool import pendulum


class OneClip(BakeTest):
    def setUp(self):
        super().setUp()
        self.hips = self.roles()["hips"]["node"]

    def root_path(self, times, *arguments, **options):
        self.bake("--root-motion", "--sidecar", "--fps", 100, *arguments, **options)
        return self.path(self.sidecar()["root"]["node"], times)

    def test_it_leaves_the_origin_at_full_speed(self):
        document = self.bake("--gait", "run", "--speed", 3, "--seconds", 2.01, "--fps", 24)
        start, soon, end = self.path(self.hips, [0, 0.25, 2])
        self.assertLess(flat_distance(start, [0, 0, 0]), 0.15)
        self.assertAlmostEqual(soon[2] - start[2], 0.75, delta=0.05)
        self.assertAlmostEqual(end[2] - start[2], 6, delta=0.05)
        self.assertAlmostEqual(self.duration(document), 2.01, places=5)
        self.assertEqual(self.details(document)["velocity"], [0, 0, 3])

    def test_a_slanting_shin_with_no_foot_stays_out_of_the_ground(self):
        pegs = Puppet(biped=False)
        pegs.part("hips", None, (0, 1, 0), (-.15, -.08, -.1), (.15, .6, .1))
        for side, x in ("L", 1), ("R", -1):
            pegs.part(f"thigh.{side}", "hips", (.1 * x, 0, 0), (-.02, -.5, -.02), (.02, 0, .02))
            pegs.part(f"shin.{side}", f"thigh.{side}", (0, -.5, .3), (0, 0, 0), (0, 0, 0))
            pegs.model["meshes"][-1]["primitives"][0]["attributes"]["POSITION"] = pegs.accessor(
                [(a, y, b + .6 * y) for y in (0, -.5) for a in (-.02, .02) for b in (-.02, .02)])
        self.bake("--gait", "walk", model=self.write(pegs.model))
        self.assertLess(self.json("check", "out.glb", "--json")["figures"]["penetration"]["percent"], 2)

    def test_by_default_it_loops_with_alternate_footsteps(self):
        document = self.bake("--gait", "walk", "--in-place")
        details = self.details(document)
        self.assertTrue(details["loop"] and details["in_place"])
        self.assert_same_places(*self.world([0, self.duration(document)]))
        feet = [event["name"] for event in details["events"]]
        self.assertIn(feet, (["footstep_left", "footstep_right"] * 6, ["footstep_right", "footstep_left"] * 6))

    def test_the_frame_rate_does_not_change_the_motion(self):
        for fps in 4, 120:
            self.bake("--gait", "auto", "--at", "0.3:speed 3", "--seconds", 2, "--fps", fps, out=f"{fps}.glb")
        self.assert_same_places(self.world([1.75], file="4.glb")[0], self.world([1.75], file="120.glb")[0], 0.005)

    def test_a_positive_turn_circles_to_the_left(self):
        quarter, half = self.root_path([1, 2], "--gait", "walk", "--speed", math.pi / 2, "--turn-rate", 90)
        self.assertLess(math.dist(quarter, [1, 0, 1]), 1e-3)
        self.assertLess(math.dist(half, [2, 0, 0]), 1e-3)

    def test_directions(self):
        for arguments, end in (["back"], [0, 0, -1]), (["walk", "--direction", -90], [-1, 0, 0]):
            self.assertLess(math.dist(self.root_path([1], "--speed", 1, "--gait", *arguments)[0], end), 1e-3)

    def test_speed_ramps_except_when_stepped(self):
        stop = ["--gait", "run", "--speed", 4, "--at", "1:speed 0"]
        self.assertAlmostEqual(self.root_path([3], *stop)[0][2], 4 + 4**2 / (2 * 4), places=3)
        self.assertAlmostEqual(self.root_path([3], *stop, "--style", "stepped")[0][2], 4, places=3)

    def test_stepped_keys_are_steps(self):
        samplers = self.bake("--gait", "run", "--style", "stepped")["animations"][0]["samplers"]
        self.assertEqual({sampler["interpolation"] for sampler in samplers}, {"STEP"})

    def test_commands_run_in_order_of_time_whatever_their_case(self):
        end = self.root_path([9], "--gait", "idle", "--at", "2:Strafe  RIGHT 0.25", "--at", "0.5: strafe left 1")
        self.assertLess(math.dist(end[0], [0.75, 0, 0]), 1e-3)

    def test_a_jump_is_ballistic(self):
        script = "--gait", "run", "--at", "1:jump 0.5 2.5"
        times = {event["name"]: event["time"] for event in self.details(self.bake(*script))["events"]}
        up, down = times["take_off"], times["landing"]
        self.assertAlmostEqual(down - up, 2 * math.sqrt(2 * 0.5 / 9.81), places=4)
        start, peak, end = self.root_path([up, (up + down) / 2, down], *script)
        self.assertAlmostEqual(peak[1] - start[1], 0.5, delta=0.01)
        self.assertAlmostEqual(end[2] - start[2], 2.5, delta=0.01)

    def test_a_jump_lands_on_a_slope(self):
        script = "--gait", "run", "--ground", "slope:10", "--at", "0.5:jump 0.3 2"
        times = {event["name"]: event["time"] for event in self.details(self.bake(*script))["events"]}
        end = self.root_path([times["landing"] - 0.005], *script)[0]
        self.assertAlmostEqual(end[1], end[2] * math.tan(math.radians(10)), delta=0.03)

    def test_a_hit_from_the_left_pushes_the_head_right(self):
        head, times = self.roles()["head"]["node"], [0.6, 0.65, 0.7]
        self.bake("--gait", "idle", "--seconds", 1, out="calm.glb")
        self.bake("--gait", "idle", "--at", "0.5:hit 90 2")
        pushed = [a[0] - b[0] for a, b in zip(self.path(head, times), self.path(head, times, file="calm.glb"))]
        self.assertLess(min(pushed), -0.02)

    def test_the_root_climbs_stairs_as_one_ramp(self):
        path = self.root_path([2 + i / 20 for i in range(20)], "--gait", "walk", "--speed", 0.6,
                              "--ground", "stairs:0.15,0.3")
        for before, after in zip(path, path[1:]):
            self.assertAlmostEqual(after[1] - before[1], 0.015, places=3)
        self.assertEqual(self.sidecar()["clips"][0]["ground"]["spec"], "stairs:0.15,0.3")

    def test_a_mesh_is_followed_to_its_edge(self):
        model = pendulum()
        del model["skins"], model["animations"], model["meshes"][0]["primitives"][0]["targets"]
        tilt = math.radians(80) / 2  # Lays the upright triangle down, to rise 10 degrees ahead.
        model["nodes"] = [{"mesh": 0, "translation": [-1, 0, 0], "scale": [4, 4, 4],
                           "rotation": [math.sin(tilt), 0, 0, math.cos(tilt)]}]
        walk = "--gait", "walk", "--speed", 1, "--seconds", 4, "--ground", self.write(model)
        self.assertAlmostEqual(self.root_path([1.5], *walk)[0][1], 1.5 * math.tan(math.radians(10)), delta=0.01)
        self.assertIn("[no-ground]", self.lope("animate", "builtin:human", *walk, "-o", "out.glb").stderr)

    def test_travel_passes_through_a_turned_scaled_or_mirrored_parent(self):
        half = math.sqrt(0.5)
        for scale in [50, 50, 50], [-50, 50, 50]:
            model = self.wrapped(rotation=[0, half, 0, half], scale=scale, translation=[0, 7, 0])
            self.bake("--gait", "walk", "--unit", 0.02, "--speed", math.pi / 2, "--turn-rate", 90, model=model)
            start, end = (matrices[self.hips] for matrices in self.world([0, 1]))
            self.assertLess(flat_distance(end[12:15], [50, 0, -50]), 12)
            self.assertAlmostEqual(end[13], start[13], delta=3)
            self.assertLess(math.dist([-end[2], end[1], end[0]], start[:3]), 15)

    def test_a_bone_outside_the_hierarchy_travels_too(self):
        model = self.human()
        target = len(model["nodes"])
        model["nodes"].append({"name": "Pole", "translation": [0, 0.5, 1]})
        model["scenes"][0]["nodes"].append(target)
        model["skins"].append({"joints": [target]})
        for carrier in [], ["--root-motion"]:
            self.bake("--gait", "walk", "--speed", math.pi / 2, "--turn-rate", 90, *carrier, model=self.write(model))
            self.assertLess(math.dist(self.path(target, [1])[0], [2, 0.5, 1]), 1e-3)

    def test_a_turn_that_would_shear_is_refused(self):
        turn = ["animate", self.wrapped(scale=[1.3, 1, 1]), "--gait", "walk", "--turn-rate", 45, "-o", "out.glb"]
        self.refused(1, turn, "scaled unevenly")
        self.lope(*turn, "--in-place")

    def test_a_second_run_replaces_only_the_clip_of_its_name(self):
        self.bake("--gait", "walk", "--seconds", 1)
        self.bake("--gait", "walk", "--seconds", 1, "--name", 'slow "é"', model="out.glb")
        document = self.bake("--gait", "walk", "--seconds", 2, model="out.glb")
        self.assertEqual(self.names(document), ['slow "é"', "walk"])
        self.assertEqual(self.duration(document), 2)

    def test_a_tuning_shows(self):
        self.write({"version": 1, "body": {"stride": 0.7}}, "short.json")
        usual, short = (self.duration(self.bake("--gait", "walk", *more)) for more in ([], ["--tuning", "short.json"]))
        self.assertAlmostEqual(short / usual, 0.7, delta=0.05)

    def test_a_spring_swings_its_chain_and_still_loops(self):
        def keyed(document):
            nodes = {channel["target"]["node"] for channel in document["animations"][-1]["channels"]}
            return {document["nodes"][node]["name"] for node in nodes}

        rigid, sprung = self.bake("--gait", "run"), self.bake("--gait", "run", "--spring", "Ponytail1")
        self.assertEqual(keyed(sprung) - keyed(rigid), {"Ponytail1", "Ponytail2", "Ponytail3"})
        self.assertTrue(self.details(sprung)["loop"])

    def test_a_late_command_is_reported(self):
        done = self.lope("animate", "builtin:human", "--gait", "walk", "--seconds", 1, "--at", "2:speed 0", "-o", "out.glb")
        self.assertIn("[late-command]", done.stderr)

    def test_wrong_usage_writes_nothing(self):
        for arguments, phrase in [
            (["--gait", "trot"], "a biped's are idle, walk"),
            (["--gait", "wlak"], "did you mean 'walk'"),
            (["--gait", "idle", "--speed", 1], "--gait auto"),
            (["--gait", "run", "--speed", 50], "--unit"),
            (["--gait", "run", "--speed", "nan"], "not a number"),
            (["--gait", "run", "--ground", "slope:steep"], "slope:DEG"),
            (["--gait", "run", "--in-place", "--root-motion"], "not both"),
            (["--gait", "run", "--name", ""], "cannot be empty"),
            (["--gait", "run", "--at", "1:rear 1"], "a biped's are speed"),
            (["--gait", "run", "--at", "speed 1"], "SECONDS:COMMAND"),
            (["--gait", "run", "--at", "1,5:speed 1"], "the time is '1,5'"),
            (["--gait", "run", "--at", "1:jump 1"], "jump HEIGHT DISTANCE"),
            (["--gait", "run", "--at", "1:speed 1 2 3 4"], "speed M/S"),
            (["--gait", "run", "--at", "1:strafe up 1"], "left or right"),
            (["--gait", "run", "--at", "1:jump 1 2", "--at", "1.5:jump 1 2"], "lasts until"),
            (["--gait", "run", "--style", "smooth", "--at", "1:hit 0 1"], "planted"),
            (["--gait", "run", "--spring", "ponytial1"], 'did you mean "Ponytail1"'),
            (["--gait", "run", "--spring", "Hips"], "moves a leg"),
            (["--speed", 1], "needs --gait"),
        ]:
            self.refused(2, ["animate", "builtin:human", *arguments, "-o", "out.glb"], phrase)
        self.refused(2, ["animate", "builtin:human"], "-o OUT.glb")
        self.refused(2, ["animate", "builtin:human", "-o", "out.fbx"], ".glb or .gltf")
        self.assertEqual(list(self.folder.iterdir()), [])
