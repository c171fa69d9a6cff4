"""Moves files: lope moves, --moves, and the examples of docs/formats/moves.md as they are typed there."""
import json
import re
import shlex
from pathlib import Path

from baked import BakeTest
from puppet import Puppet

PAGE = (Path(__file__).parents[2] / "docs/formats/moves.md").read_text()


def beetle():
    """Six legs of rigid boxes, with the knees bent."""
    bug = Puppet(biped=False)
    bug.part("thorax", None, (0, .5, 0), (-.18, -.06, -.55), (.18, .16, .55))
    bug.part("skull", "thorax", (0, .05, .6), (-.1, -.08, 0), (.1, .08, .2))
    for pair, z in enumerate((.45, 0, -.45), 1):
        for side, x in ("L", 1), ("R", -1):
            femur, tibia, tarsus = (f"{bone}{pair}.{side}" for bone in ("femur", "tibia", "tarsus"))
            bug.part(femur, "thorax", (.2 * x, 0, z), (-.03, -.22, -.03), (.03, 0, .1))
            bug.part(tibia, femur, (0, -.22, .12), (-.02, -.24, -.1), (.02, 0, .02))
            bug.part(tarsus, tibia, (0, -.24, -.12), (-.02, -.04, -.02), (.02, 0, .04))
    return bug.model


class Moves(BakeTest):
    def follow(self, heading):
        """Saves a section's files and runs its commands."""
        section = PAGE.split(heading)[1].split("\n## ")[0]
        for name, text in re.findall(r"Save this as `(\S+)`[^{]*?```json\n(.*?)```", section, re.S):
            (self.folder / name).write_text(text)
        commands = re.findall(r"^lope (.*)", section, re.M)
        self.assertTrue(commands)
        for command in commands:
            self.lope(*shlex.split(command))

    def moves(self, **members):
        return self.write({"version": 1, **members}, "moves.json")

    def test_the_docs_add_a_bow(self):
        self.follow("## Add an action")
        head = self.roles("builtin:horse")["head"]["node"]
        before, during, after = (y for _, y, _ in self.path(head, [0, 2.6, 6], file="bow.glb"))
        self.assertLess(during, before - 0.7)
        self.assertAlmostEqual(after, before, delta=0.08)
        figures = self.json("check", "bow.glb", "--json")["figures"]
        for name in "skate", "penetration", "hover":
            self.assertTrue(figures[name]["ok"], figures)
        document = self.bake("--moves", "bow.json", "--clips", "bow", model="builtin:horse")
        self.assertEqual(self.names(document), ["bow"])
        self.assertGreaterEqual(self.duration(document), 4)

    def test_the_docs_make_six_legs_walk(self):
        self.write(beetle(), "beetle.gltf")
        self.follow("## Add a gait")
        report = self.json("check", "beetle.glb", "--rig", "beetle.json", "--json")
        for name in "skate", "penetration", "hover":
            self.assertTrue(report["figures"][name]["ok"], report["figures"])
        self.assertAlmostEqual(report["speed"], 1.2 * (0.5 / 1.3) ** 0.5, delta=0.02)
        period = 0.9 * (0.5 / 1.3) ** 0.5
        landed = {leg: foot["stances"][2]["down"] / period for leg, foot in report["feet"].items()}
        table = json.loads((self.folder / "tripod.json").read_text())["gaits"]["walk"]["touchdowns"]
        self.assertEqual(set(landed), set(table))
        for leg, phase in table.items():
            self.assertAlmostEqual((landed[leg] - landed["hind_left"] - phase + .5) % 1, .5, delta=.06)
        beetles = ["animate", "beetle.gltf", "--rig", "beetle.json", "--moves", "tripod.json"]
        self.refused(2, [*beetles, "--gait", "trot", "-o", "out.glb"], "idle, walk and auto")
        self.assertIn("turn_left", self.lope(*beetles, "-o", "out.glb").stdout)

    def test_the_docs_list_every_channel_that_the_horse_uses(self):
        self.lope("moves", "-o", "all.json")
        file = json.loads((self.folder / "all.json").read_text())
        for move in [*file["gaits"].values(), *file["actions"].values()]:
            for name in [*move, *move["curves"]]:
                self.assertIn("`" + re.sub(r"^(front|hind)\w*\.", "", name) + "`", PAGE)

    def test_the_written_moves_read_back_as_the_same_horse(self):
        self.lope("moves", "-o", "all.json")
        self.lope("moves", "all.json", "-o", "again.json")
        self.assertEqual(*((self.folder / name).read_text() for name in ("all.json", "again.json")))
        script = ["--gait", "canter", "--at", "0:buck", "--seconds", 1]
        self.bake(*script, model="builtin:horse", out="own.glb")
        self.bake(*script, "--moves", "all.json", model="builtin:horse")
        self.assert_same_places(self.world([.6])[0], self.world([.6], file="own.glb")[0])

    def test_a_gait_can_start_from_another(self):
        pace = {"from": "trot", "speed": 3, "curves": {"neck": [[0, 20]], "tail": []},
                "touchdowns": {"hind_left": 0, "front_left": 0, "hind_right": .5, "front_right": .5}}
        path = self.moves(gaits={"pace": pace})
        self.lope("moves", path, "-o", "all.json")
        gaits = json.loads((self.folder / "all.json").read_text())["gaits"]
        self.assertEqual(gaits["pace"]["duty"], gaits["trot"]["duty"])
        self.assertEqual(gaits["pace"]["curves"]["neck"], [[0, 20]])
        self.assertEqual(set(gaits["trot"]["curves"]) - set(gaits["pace"]["curves"]), {"tail"})
        document = self.bake("--moves", path, "--clips", "pace", model="builtin:horse")
        times = {event["name"]: event["time"] for event in self.details(document)["events"]}
        self.assertAlmostEqual(times["footstep_hind_right"], times["footstep_front_right"], delta=.02)

    def test_mistakes_are_named_with_their_place(self):
        def nod(**curves):
            return {"actions": {"nod": {"curves": curves}}}

        for members, *phrases in [
                ({"version": 2}, "update lope"),
                ({"version": None}, '"version": 1'),
                ({"gait": {}}, "did you mean 'gaits'"),
                ({"gaits": []}, "gaits: write an object"),
                ({"gaits": {"My Gait": {}}}, "My Gait", "a-z"),
                ({"gaits": {"amble": {}}}, '"amble"', "touchdowns"),
                ({"gaits": {"amble": {"from": "strut"}}}, '"amble"', "from"),
                ({"gaits": {"amble": {"from": "walk", "duty": "0.5"}}}, "duty", "number"),
                ({"gaits": {"amble": {"from": "walk", "duty": 2}}}, "duty is 2"),
                ({"gaits": {"amble": {"from": "walk", "sink": 90}}}, "sink", "degrees"),
                ({"gaits": {"amble": {"from": "walk", "leads": 1}}}, "leads", "true or false"),
                ({"gaits": {"amble": {"touchdowns": {"hind_left": 0}}}}, "hind_right is missing"),
                (nod(nek=[[0, 0]]), '"nod"', "did you mean 'neck'"),
                (nod(neck=[[0, 0], [1]]), "neck", "key 1"),
                (nod(neck=[[0, 0], [1, 30]]), "neck", "first and last"),
                (nod(neck=[[1, 0], [0, 0]]), "neck", "not later")]:
            with self.subTest(members):
                self.refused(1, ["moves", self.moves(**members)], "moves.json", *phrases)
        (self.folder / "moves.json").write_text('{"version": 1,\n "gaits": {,}}')
        self.refused(1, ["animate", "builtin:horse", "--moves", "moves.json", "-o", "out.glb"], "line 2")
