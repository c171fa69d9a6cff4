"""The commands behind the studio's panels, which need no window."""
import json

import numpy as np
from test_console import ConsoleTest
from tool import pendulum

HUMAN, HORSE = {"file": "builtin:human"}, {"file": "builtin:horse"}


class TuningTest(ConsoleTest):
    def angles(self, *lines):
        """Of the right thigh ahead of straight down, and inside the right knee."""
        hip, knee, ankle = (np.array(answer["translation"]) for answer in self.answers(
            *lines, "where RightUpperLeg", "where RightLowerLeg", "where RightFoot", **HUMAN)[-3:])
        thigh, shin = (np.degrees(np.arctan2(way[2], -way[1])) for way in (knee - hip, ankle - knee))
        return thigh, 180 - (thigh - shin)

    def test_a_locked_key_shows_its_own_angles(self):
        for lines, wanted in ((["biped.lock / reach_right"], (40, 170)),
                              (["biped.drive / 3", "biped.lock / pass_right", "step 1"], (0, 90)),
                              (["biped.lock / stride_left"], (-16, 165)),
                              (["biped.style / stepped", "biped.phase / 0.74"], (-40, 100)),
                              (["biped.lock / reach_right", "tuning.set run.reach_right.right_hip 60"], (60, 170)),
                              (["biped.lock / reach_right", "tuning.set run.reach_right.right_hip 60", "undo"], (40, 170))):
            np.testing.assert_allclose(self.angles(*lines), wanted, atol=0.5, err_msg=str(lines))

    def test_a_phase_is_the_pose_that_the_style_passes_through(self):
        running = ("biped.drive / 3.5", "step 6")
        phase = self.answers(*running, "character.get /", **HUMAN)[0]["phase"]
        np.testing.assert_allclose(self.angles(f"biped.phase / {phase}"), self.angles(*running), atol=1)

    def test_mirroring_resetting_and_files(self):
        self.type("tuning.set walk.stride_right.left_hip -30", "tuning.mirror walk.stride_right",
                  "tuning.set planted.bounce 1.5", "tuning.save a.json", "tuning.reset planted", "tuning.save b.json",
                  "tuning.load a.json", "tuning.save c.json")
        a, b, c = (json.loads((self.folder / f"{name}.json").read_text()) for name in "abc")
        self.assertEqual(a["walk"]["stride_left"]["right_hip"], -30)
        self.assertEqual((a["planted"]["bounce"], b["planted"]["bounce"], b["walk"]), (1.5, 1, a["walk"]))
        self.assertEqual(a, c)

    def test_mistakes_change_nothing(self):
        (self.folder / "bad.json").write_text('{"version": 1, "planted": {"sway": 2, "bounce": 9}}')
        mistakes = {"tuning.set planted.bounc 1": "planted.bounce", "tuning.set run.elbow 200": "150",
                    "tuning.reset legs": "legs", "tuning.load bad.json": "bad.json", "tuning.save a.glb": ".json",
                    "lua tuning.save('a.json')": "--allow-write", "export.picture a.png": "lope render",
                    "morph.set Hull 0 1": "no morph", "rig.get Hull": "character.attach", "anim.seek Hull 1": "anim.play"}
        done = self.type("tuning.set planted.sway 3", *mistakes, "tuning.get planted.sway", status=1)
        for error, phrase in zip(done.stderr.splitlines(), mistakes.values(), strict=True):
            self.assertIn(phrase, error)
        self.assertEqual(done.stdout, "planted.sway = 3\n" * 2)

    def test_the_trials(self):
        def speeds(trial):
            lines = [line for seconds in (0.9, 1, 0.15) for line in (f"step {seconds}", "character.get /")]
            answers = self.answers(f"biped.trial / {trial} 3", *lines, **HUMAN)
            return [round(answer["current_speed"], 2) for answer in answers], answers[-1]["heading"] != 0

        self.assertEqual(speeds("straight"), ([3, 3, 3], False))
        self.assertEqual(speeds("circle"), ([3, 3, 3], True))
        self.assertEqual(speeds("start"), ([0, 3, 3], False))
        self.assertEqual(speeds("stop"), ([3, 3, 0], False))

    def test_a_new_style_carries_on_from_where_it_was(self):
        walked, hips, factor = self.answers("biped.drive / 2", "step 2", "where Hips", "biped.style / smooth",
                                            "biped.walk_factor / 0.5", "step 3", "where Hips", "character.get /", **HUMAN)
        self.assertAlmostEqual(hips["translation"][2] - walked["translation"][2], 6, delta=0.1)
        self.assertEqual((factor["style"], round(factor["walk_factor"], 2)), ("smooth", 0.5))


class ModelTest(ConsoleTest):
    def test_a_corrected_role_is_saved_with_the_scene_and_as_a_map(self):
        self.type("scene.add builtin:human", "character.attach Human", "rig.set Human head Human_Neck",
                  "save a.glb", "rig.save Human map.json")
        head = json.loads((self.folder / "map.json").read_text())["roles"]["head"]
        self.assertEqual(self.json("info", "a.glb", "--json")["nodes"][head["node"]]["name"], "Human_Neck")
        for lines, count in (([], 1), (["rig.reset Human"], 0), (["rig.reset Human", "rig.load Human map.json"], 1)):
            roles = self.type(*lines, "rig.get Human", file="a.glb").stdout
            self.assertEqual(roles.count("Human_Neck"), count, lines)

    def test_a_look_is_the_horse_of_that_seed(self):
        self.type("horse.look / 3", "horse.look / 7 cloth=#b3331a", "anim.stop /", "save a.glb", **HORSE)
        self.lope("convert", "builtin:horse", "--seed", 7, "--cloth", "#b3331a", "-o", "b.glb")
        a, b = (self.json("pose", name) for name in ("a.glb", "b.glb"))
        self.assertEqual(a, b)
        sizes = [(self.folder / name).stat().st_size for name in ("a.glb", "b.glb")]
        self.assertLess(sizes[0], 1.01 * sizes[1])
        self.assertNotIn("seed", self.answers("horse.look / 7", "undo", "horse.look /", **HORSE)[-1])

    def test_seeking_and_morphs(self):
        model = self.write(pendulum())
        turn = self.answers("anim.play /", "step 0.2", "anim.seek / 0.4", "step 0.1", "get Bob", file=model)[0]
        np.testing.assert_allclose(turn["rotation"], [0, 0, np.sin(np.pi / 8), np.cos(np.pi / 8)], atol=1e-5)
        self.type("morph.set #2 0 0.25", "morph.set #2 0 1", "undo", "save a.glb", file=model)
        self.assertEqual(self.type("morph.list", file="a.glb").stdout, "#2: 0 = 0.25\n")
