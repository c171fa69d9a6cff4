"""lope animate on an animal: its commands, its set and its rider."""
import json
import math
import unittest

from baked import BakeTest, flat_distance
from pictures import read_png
from puppet import Puppet
from tool import SHARED

HORSE = "builtin:horse"
HOOVES = {f"footstep_{end}_{side}" for end in ("hind", "front") for side in ("left", "right")}


class HorseTest(BakeTest):
    def bake(self, *arguments, model=HORSE, out="out.glb"):
        return super().bake(*arguments, model=model, out=out)

    def body(self):
        return self.roles(HORSE)["hips"]["node"]

    def events(self, document, name, clip=-1):
        return [e["time"] for e in self.details(document, clip)["events"] if e["name"] == name]

    def assert_sound(self, *arguments, figures=("skate", "penetration")):
        report = self.json("check", "out.glb", "--json", *arguments)
        for name in figures:
            self.assertTrue(report["figures"][name]["ok"], (arguments, name, report["figures"][name]))
        return report


class OneClip(HorseTest):
    def test_each_gait_passes_the_origin_at_its_speed_and_loops(self):
        rest = self.json("pose", HORSE, "--no-vertices")["world"][0][self.body()][12:15]
        tempo = math.sqrt(self.json("rig", HORSE, "--json")["hip_height"] / 1.3)
        for gait, speed in ("walk", 1.5), ("trot", 4), ("canter", 6.5), ("gallop", 10), ("back", -.8):
            with self.subTest(gait):
                document = self.bake("--gait", gait)
                seconds = self.duration(document)
                start, end = self.path(self.body(), [0, seconds])
                self.assertLess(flat_distance(start, rest), 0.1)
                self.assertAlmostEqual((end[2] - start[2]) / seconds, speed * tempo, delta=0.02)
                self.assertTrue(self.details(document)["loop"])
                self.assertEqual({len(self.events(document, name)) for name in HOOVES}, {6})
                report = self.assert_sound(figures=("skate", "penetration", "seam"))
                self.assertEqual({f"footstep_{leg}" for leg in report["feet"]}, HOOVES)

    def test_legs_without_feet_rock_on_their_ends(self):
        beast = Puppet(biped=False)
        beast.part("body", None, (0, 1, 0), (-.25, 0, -.7), (.25, .4, .7))
        beast.part("head", "body", (0, .5, .7), (-.1, -.1, 0), (.1, .1, .4))
        for leg, (x, z) in enumerate([(.2, .6), (-.2, .6), (.2, -.6), (-.2, -.6)]):
            beast.part(f"upper{leg}", "body", (x, 0, z), (-.06, -.5, -.06), (.06, 0, .06))
            beast.part(f"lower{leg}", f"upper{leg}", (0, -.5, 0), (-.06, -.5, -.06), (.06, 0, .06))
        for gait in "walk", "gallop":
            self.bake("--gait", gait, "--seconds", 2, model=self.write(beast.model))
            self.assert_sound(figures=("skate", "penetration", "hover", "drag"))

    def test_a_slope_is_met_at_the_origin_while_turning(self):
        self.bake("--gait", "walk", "--ground", "slope:12", "--turn-rate", 20, "--seconds", 4)
        self.assert_sound()

    def test_the_lead_foreleg_lands_last(self):
        for lead, other in ("left", "right"), ("right", "left"):
            document = self.bake("--gait", "gallop", "--lead", lead)
            leading, trailing = (self.events(document, f"footstep_front_{side}")[2] for side in (lead, other))
            self.assertLess((leading - trailing) / (self.duration(document) / 6) % 1, 0.35)

    def test_thresholds_pick_the_gait(self):
        duties = []
        for preset in "game", "natural":
            self.bake("--gait", "auto", "--speed", 2.5, "--thresholds", preset)
            duties.append(self.json("check", "out.glb", "--json")["feet"]["hind_left"]["duty"])
        self.assertGreater(duties[0], duties[1] + 0.04)

    def test_commands_steer_it(self):
        def travel(gait, *commands):
            document = self.bake("--gait", gait, *(f"--at=0:{command}" for command in commands))
            end = self.duration(document)
            start, late, last = self.path(self.body(), [0, end - 1, end])
            return [b - a for a, b in zip(start, last)], [b - a for a, b in zip(late, last)]

        self.assertAlmostEqual(travel("idle", "strafe right 2")[0][0], -2, delta=0.05)
        self.assertAlmostEqual(travel("walk", "turn 90")[1][0], 1.5, delta=0.15)
        self.assertAlmostEqual(travel("trot", "accelerate 2", "decelerate 1")[1][2], 5, delta=0.15)
        self.assertAlmostEqual(travel("trot", "speed 0")[1][2], 0, delta=0.02)
        self.assertAlmostEqual(travel("idle", "gait back")[1][2], -0.8, delta=0.05)

    def test_a_jump_records_its_flight_and_its_fence(self):
        document = self.bake("--gait", "canter", "--at", "1:jump 1.4 4")
        (take_off,), (landing,) = (self.events(document, name) for name in ("take_off", "landing"))
        (fence,) = self.details(document)["fences"]
        self.assertAlmostEqual(fence["height"], 1.4, places=5)
        start, over, end = self.path(self.body(), [take_off, fence["time"], landing])
        self.assertAlmostEqual(end[2] - start[2], 4, delta=0.5)
        self.assertAlmostEqual(over[2], fence["position"][2], delta=0.8)
        times = [event["time"] for event in self.details(document)["events"]]
        self.assertEqual(times, sorted(times))

    def test_hooves_held_up_in_a_rear_do_not_count_as_down(self):
        self.bake("--gait", "idle", "--at", "0:rear", "--seconds", 2.5)
        feet = self.assert_sound("--chart", "chart.png", figures=["hover", "penetration"])["feet"]
        self.assertLess(feet["front_left"]["duty"], 0.5)
        self.assertGreater(feet["hind_left"]["duty"], 0.7)
        self.assertEqual(len(read_png((self.folder / "chart.png").read_bytes())), 800)

    def test_what_it_cannot_do_is_refused_with_what_it_can(self):
        for model, arguments, *phrases in [
                (HORSE, ["--gait", "run"], "biped's gait", "trot, canter, gallop"),
                (HORSE, ["--gait", "idle", "--at", "1:hit 0 1"], "biped's command", "rear and buck"),
                (HORSE, ["--gait", "idle", "--at", "1:kick left"], "hind or fore"),
                (HORSE, ["--gait", "idle", "--at", "1:rear", "--at", "2:buck"], "2:buck", "the rear before"),
                (HORSE, ["--gait", "idle", "--at", "1:rider attack on"], "--rider FILE"),
                (HORSE, ["--gait", "back", "--speed", 3], "too fast"),
                (HORSE, ["--gait", "walk", "--turn-rate", 400], "too fast a turn"),
                (HORSE, ["--gait", "walk", "--at", "1:jump 1 900"], "1:jump", "beyond"),
                (HORSE, ["--style", "stepped"], "--style is for bipeds", "4 legs"),
                (HORSE, ["--clips", "run"], "canter_left", "kick_hind"),
                (HORSE, ["--rider-scale", 2], "--rider FILE"),
                ("builtin:human", ["--gait", "idle", "--at", "1:rear 1"], "horse's command", "jump and hit"),
                ("builtin:human", ["--rider", "builtin:human"], "--rider is for animals")]:
            with self.subTest(arguments):
                self.refused(2, ["animate", model, *arguments, "-o", "out.glb"], *phrases)
        self.assertFalse((self.folder / "out.glb").exists())


class TheSet(HorseTest):
    LOOPS = ["idle", "walk", "trot", "canter_left", "canter_right", "gallop_left", "gallop_right",
             "back", "turn_left", "turn_right", "strafe_left", "strafe_right"]
    ACTIONS = ["rear", "kick_hind", "kick_fore", "buck", "jump"]

    def test_it_has_every_gait_and_action_in_whole_frames_on_the_same_channels(self):
        self.assertEqual(self.lope("animate", HORSE, "-o", "out.gltf", "--sidecar").stderr, "")
        document = json.loads((self.folder / "out.gltf").read_text())
        self.assertEqual(self.names(document), self.LOOPS + self.ACTIONS)
        self.assertEqual(len({json.dumps([channel["target"] for channel in clip["channels"]])
                              for clip in document["animations"]}), 1)
        clips = {clip["name"]: clip for clip in self.sidecar()["clips"]}
        for name, clip in clips.items():
            self.assertAlmostEqual(clip["duration"] * 30, round(clip["duration"] * 30), places=3)
            self.assertEqual(clip["loop"], name in self.LOOPS)
        for name in self.LOOPS[1:]:
            self.assertCountEqual([event["name"] for event in clips[name]["events"]], HOOVES, name)
            report = self.json("check", "out.gltf", "--clip", name, "--json")["figures"]
            self.assertTrue(report["seam"]["ok"] and report["skate"]["ok"], (name, report))
        self.assertGreater(clips["strafe_left"]["velocity"][0], 0.3)
        self.assertLess(clips["turn_right"]["turn_rate"], -30)
        self.assert_same_places(*(self.world([0], name, "out.gltf")[0] for name in ("idle", "rear")))

    def test_engine_names_and_root_motion_apply(self):
        document = self.bake("--clips", "canter_left,kick_hind", "--engine", "unreal", "--root-motion", "--sidecar")
        self.assertEqual(self.names(document), ["AS_CanterLeft", "AS_KickHind"])
        clip = self.sidecar()["clips"][0]
        start, end = self.path(self.sidecar()["root"]["node"], [0, clip["duration"]])
        self.assertAlmostEqual(end[2] - start[2], clip["speed"] * clip["duration"], places=2)


class Rider(HorseTest):
    RIDE = ["--gait", "trot", "--turn-rate", 30, "--seconds", 2, "--rider", "builtin:human"]

    def rider_node(self, *path):
        role = self.roles()
        for key in path:
            role = role[key]
        return len(self.json("info", HORSE, "--json")["nodes"]) + role["node"]

    def test_it_is_appended_with_names_of_its_own(self):
        alone, both = self.bake("--gait", "idle", "--seconds", .1), self.bake(*self.RIDE)
        for key in "nodes", "meshes", "skins", "materials":
            self.assertEqual(both[key][:len(alone[key])], alone[key])
            names = [entry["name"] for entry in both[key] if "name" in entry]
            self.assertEqual(len(names), len(set(names)), key)
        self.assertEqual(len(both["skins"]), len(alone["skins"]) + 1)
        self.assertEqual(self.json("rig", "out.glb", "--json")["roles"], self.roles(HORSE))
        self.assert_sound()
        self.refused(1, ["animate", "out.glb", "-o", "again.glb"], "has a rider")
        self.refused(1, ["retarget", "out.glb", "--clips", "out.glb", "-o", "again.glb"], "has a rider")

    def test_it_stays_in_the_saddle_however_the_travel_is_carried(self):
        hips, gaps = self.rider_node("hips"), []
        for travel in [], ["--root-motion"], ["--in-place"]:
            self.bake(*self.RIDE, *travel)
            gaps.append(math.dist(self.path(hips, [2])[0], self.path(self.body(), [2])[0]))
        self.assertLess(max(gaps), 1.2)
        self.assertAlmostEqual(max(gaps), min(gaps), places=3)

    def test_an_attack_raises_the_weapon_hand(self):
        self.bake("--gait", "walk", "--rider", "builtin:human", "--at", "1:rider attack on",
                  "--at", "1:rider target on", "--at", "1:rider speed 0.5")
        before, during = self.path(self.rider_node("arms", "right", "hand"), [0.5, 3])
        self.assertGreater(during[1], before[1] + 0.25)

    def test_the_set_carries_it_too(self):
        document = self.bake("--clips", "idle,gallop_left", "--rider", "builtin:human")
        head = self.rider_node("head")
        self.assertGreater(self.path(head, [0], 1)[0][2], self.path(head, [0], 0)[0][2] + 0.15)
        self.assert_same_places(*self.world([0, self.duration(document)], 1))

    def test_textures_come_along_and_what_cannot_is_reported(self):
        model = Puppet().add_walk("Walk").model
        self.lope("render", HORSE, "--size", "16x16", "-o", "cloth.png")
        model.update(images=[{"uri": "unused.png"}, {"uri": "cloth.png"}], textures=[{"source": 1}],
                     materials=[{"name": "unused"}, {"emissiveTexture": {"index": 0},
                                                     "extensions": {"KHR_materials_unlit": {}}}],
                     extensionsUsed=["KHR_materials_unlit", "ACME_tag"])
        model["meshes"][0]["primitives"][0]["material"] = 1
        model["nodes"][0]["extensions"] = {"ACME_tag": {"node": 2}}
        done = self.lope("animate", HORSE, "--gait", "walk", "--rider", self.write(model), "-o", "out.gltf")
        for phrase in "ACME_tag", "[extension-dropped]", "[clips-dropped]":
            self.assertIn(phrase, done.stderr)
        both = json.loads((self.folder / "out.gltf").read_text())
        hips = next(node for node in both["nodes"] if node["name"] == "hips")
        material = both["materials"][both["meshes"][hips["mesh"]]["primitives"][0]["material"]]
        image = both["images"][both["textures"][material["emissiveTexture"]["index"]]["source"]]
        self.assertEqual(both["bufferViews"][image["bufferView"]]["byteLength"],
                         (self.folder / "cloth.png").stat().st_size)
        self.assertEqual(both["extensionsUsed"], ["KHR_materials_unlit"])

    def test_an_animal_cannot_ride(self):
        self.refused(1, ["animate", HORSE, "--rider", HORSE, "-o", "out.glb"], "a rider is a biped")

    @unittest.skipUnless(SHARED.is_dir(), "the sample models are absent")
    def test_other_peoples_models_ride_and_are_ridden(self):
        rigs = json.loads((SHARED / "gltf/rigs.json").read_text())
        horses = [name for name, rig in rigs.items() if rig.get("species") == "horse"]
        riders = [name for name, rig in rigs.items() if rig["kind"] == "biped"]
        for horse, rider in zip(horses, riders):
            with self.subTest(horse=horse, rider=rider):
                self.bake("--gait", "canter", "--rider", SHARED / "gltf" / rider, "--root-motion",
                          model=SHARED / "gltf" / horse)
                self.assert_sound(figures=["seam"])
