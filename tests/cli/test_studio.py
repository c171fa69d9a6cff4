"""lope studio, in a real window."""
import json
import os

import numpy as np
import pictures
from test_console import ROBOT
from tool import ToolTest, pendulum
from window import PATIENCE, Screen, WindowTest


class WithoutDisplayTest(ToolTest):
    def test_it_points_to_render(self):
        bare = {name: value for name, value in os.environ.items()
                if name not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}
        for environment in (bare, {**bare, "SDL_VIDEODRIVER": "dummy"}):
            message = self.lope("studio", status=1, env=environment).stderr
            self.assertIn("no display", message)
            self.assertIn("lope render", message)

    def test_wrong_options(self):
        self.refused(2, ["studio", "--size", "100x100"], "--size")
        self.refused(2, ["studio", "--scale", "9"], "--scale")


class StudioTest(WindowTest):
    def saved(self, name):
        return json.loads((self.folder / name).read_text())

    def test_the_tuning_workflow(self):
        (self.folder / "pose.png").write_bytes(pictures.write_png(np.full((8, 8, 4), 255, np.uint8)))
        studio = self.studio("builtin:human")
        studio.key("p")
        studio.click("Tabs/Gait", "Gait/Key", "Gait/Run: PASS-LEFT", "Gait/Lock pose")
        state = studio.ask("character.get /")
        self.assertEqual((state["locked"], state["phase"]), (True, 0.25))
        studio.click("Gait/Load image...")
        studio.enter("pose.png")
        self.assertTrue(studio.shows("Gait/Opacity"))

        studio.click("Gait/Mirror edits")
        studio.drag("Gait/Left knee", 0.5, 0.4, 0.25)
        self.assertTrue(studio.report["title"].startswith("*"))
        studio.click("Gait/Save tuning")
        studio.enter("mine")
        run = self.saved("mine.json")["run"]
        self.assertAlmostEqual(run["pass_left"]["left_knee"], 60, delta=3)
        self.assertEqual(run["pass_right"]["right_knee"], run["pass_left"]["left_knee"])
        self.assertFalse(studio.report["title"].startswith("*"))
        self.lope("tuning", "mine.json")

        # The whole drag was one edit.
        studio.key("ctrl+z")
        self.assertEqual(studio.run("tuning.get run.pass_left.left_knee"), ["run.pass_left.left_knee = 90"])
        studio.click("Gait/Lock pose", "Time/Pause")
        state = studio.ask("character.get /")
        self.assertFalse(state["locked"])
        self.assertGreater(state["speed"], 3)

        studio.key("ctrl+q")
        studio.click("Unsaved/Cancel")
        studio.key("ctrl+q")
        studio.send("mousemove", *studio.place("Unsaved/Save"), "click", 1)
        self.assertEqual(studio.process.wait(PATIENCE), 0)
        self.assertEqual(self.saved("mine.json")["run"]["pass_left"]["left_knee"], 90)

    def test_driving_on_the_course(self):
        studio = self.studio()
        studio.click("Drive/Circle", "Time/Pause")
        self.assertLess(studio.ask("character.get Runner")["turn_rate"], 0)
        studio.key("x", "c", "w", "w", "p")
        self.assertEqual(studio.ask("character.get Horse")["gait"], "trot")
        studio.click("Tabs/Horse", "Horse/Canter", "Horse/Attacking", "Horse/Seed")
        studio.enter("7")
        self.assertEqual(studio.ask("lua print('[' .. horse.look('Horse').seed .. ',\"' .. "
                                    "character.get('Horse').gait .. '\",' .. "
                                    "tostring(character.get('Rider').attacking) .. ']')"), [7, "canter", True])
        # Sent up the slope, a biped ends on the deck.
        top = studio.run("scene.add builtin:human Climber 6.5 0 0", "biped.drive Climber 1.4", "step 5.2",
                         "where Climber")
        self.assertAlmostEqual(json.loads(top[0])["translation"][1], 0.8, delta=0.01)

    def test_the_console_turns_the_view(self):
        studio = self.studio("builtin:yard")
        studio.key("p")
        studio.run("export.picture before.png")
        studio.key("grave")
        studio.send("type", "anim.rot")
        studio.key("Tab")
        studio.enter('"Main Camera" up 30')
        studio.enter("step 1")
        studio.key("Up", "Return")
        studio.enter("export.picture after.png")
        studio.enter("export.picture turn.gif 0.2")
        studio.key("grave")
        self.assertIn("Main Camera: rotate axis=up speed=30", studio.report["log"])
        # Two steps and the GIF's fifth of a second make 66 degrees.
        self.assertAlmostEqual(studio.ask('get "Main Camera"')["rotation"][1], -np.sin(np.radians(33)), places=3)
        before, after = (pictures.read_png((self.folder / name).read_bytes()) for name in ("before.png", "after.png"))
        self.assertGreater(np.mean(np.abs(before - after).max(axis=2) > 30), 0.02)
        self.assertEqual(len(pictures.Gif((self.folder / "turn.gif").read_bytes()).frames), 5)

        studio.click("Hierarchy/Search")
        studio.enter("prop")
        studio.click("Hierarchy/Propeller", "Inspector/Add a component", "Inspector/Spin", "Inspector/Active")
        self.assertIn("active=false", studio.run("anim.list Propeller")[0])
        self.write(ROBOT, "robot.json")
        studio.run("machine.load Armature robot.json")
        studio.click("Tabs/Clips", "Clips/greet")
        studio.run("step 0.5")
        self.assertTrue(studio.shows("Clips/State: Greet"))

    def test_clips_and_files(self):
        model = pendulum()
        studio = self.studio(self.write(model))
        studio.click("Clips/Timeline")
        self.assertAlmostEqual(studio.ask("anim.seek /"), 0.5, delta=0.02)

        (self.folder / "model.gltf").write_text("{")
        studio.wait("the error", lambda report: "model.gltf" in report.get("problem", ""))
        self.assertTrue(studio.shows("Clips/Swing"))
        model["animations"][0]["name"] = "Sway"
        self.write(model)
        studio.place("Clips/Sway")
        self.assertNotIn("problem", studio.report)

        studio.click("Clips/Stop", "Clips/0")
        studio.key("ctrl+s")
        self.assertAlmostEqual(self.saved("model.gltf")["nodes"][2]["weights"][0], 0.5, delta=0.02)

    def test_a_role_is_picked_on_the_model(self):
        studio = self.studio("builtin:human")
        studio.click("Time/Pause", "View/Picture")
        self.assertTrue(studio.shows("Inspector/Position"))
        studio.click("Tabs/Rig", "Camera/Front", "Rig/head", "View/Neck", "Rig/Save rig map...")
        studio.enter("map.json")
        self.assertEqual(self.json("rig", "builtin:human", "--rig", "map.json", "--json")["roles"]["head"]["name"], "Neck")

    def test_a_crowd_is_drawn_on_a_dense_screen(self):
        screen = Screen("1920x1080", dpi=144)
        self.addCleanup(screen.close)
        studio = self.studio("builtin:yard", "--size", "1200x700", screen=screen)
        _, top, _, bottom = studio.report["controls"]["Tabs/Crowd"]
        self.assertEqual(bottom - top, 48)
        studio.click("Time/Pause", "Tabs/Crowd")
        self.assertTrue(studio.shows("Crowd/Animation"))
        studio.run("export.picture crowd.png")
        pixels = pictures.read_png((self.folder / "crowd.png").read_bytes())
        # The floor and the sky are bluish; skin is not.
        self.assertGreater(np.mean(pixels[..., 0] > pixels[..., 2] + 20), 0.01)
