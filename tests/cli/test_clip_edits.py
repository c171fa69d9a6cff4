"""lope convert --replace, --remove and --rename."""
import json

from tool import ToolTest


def machine(*motions):
    return {"version": 1, "name": "Hero", "layers": [{"name": "Base", "states": [
        {"name": f"S{i}", "motion": motion} for i, motion in enumerate(motions)]}]}


class ClipEdits(ToolTest):
    def setUp(self):
        super().setUp()
        self.lope("animate", "builtin:human", "--clips", "walk,run,back", "-o", "in.glb")
        self.before = self.json("info", "in.glb", "--json")["clips"]

    def edit(self, *options):
        self.lope("convert", "in.glb", *options, "-o", "out.glb")
        return self.json("info", "out.glb", "--json")["clips"]

    def store(self, *motions):
        self.lope("machine", "in.glb", "--add", self.write(machine(*motions), "m.json"), "-o", "in.glb")

    def played(self):
        self.lope("machine", "out.glb", "--extract", "0", "-o", "back.json")
        states = json.loads((self.folder / "back.json").read_text())["layers"][0]["states"]
        return [state["motion"] for state in states]

    def pose(self, file, clip):
        return self.json("pose", file, "--clip", clip, "--times", "0.3", "--no-vertices")["world"]

    def test_a_replacement_has_the_old_name_number_and_events(self):
        for old, new, names in (0, 1, ["walk", "back"]), (2, 1, ["walk", "back"]):
            was, source = self.before[old], self.before[new]
            clips = self.edit("--replace", f"{was['name']}={source['name']}")
            self.assertEqual([clip["name"] for clip in clips], names)
            self.assertEqual(self.pose("out.glb", was["name"]), self.pose("in.glb", new))
            events = clips[names.index(was["name"])]["events"]
            self.assertEqual([e["name"] for e in events], [e["name"] for e in was["events"]])
            for event, earlier in zip(events, was["events"]):
                self.assertAlmostEqual(event["time"] / source["duration"], earlier["time"] / was["duration"], 5)

    def test_a_replacement_outlasts_a_new_set(self):
        self.edit("--replace", "walk=run")
        self.lope("animate", "out.glb", "--clips", "back", "-o", "out.glb")
        self.assertEqual(self.pose("out.glb", "walk"), self.pose("in.glb", "run"))

    def test_machines_follow_names_and_numbers(self):
        self.store("walk", "run", 0, 1, 2)
        self.edit("--replace", "walk=run", "--rename", "walk=Stroll")
        self.assertEqual(self.played(), ["Stroll", "Stroll", 0, "Stroll", 1])

    def test_removal_goes_by_the_first_numbers_and_frees_the_keys(self):
        self.assertEqual(self.edit("--remove", "0", "--remove", "1"), self.before[2:])
        self.assertLess((self.folder / "out.glb").stat().st_size, (self.folder / "in.glb").stat().st_size)
        self.assertEqual(self.edit("--remove", "0", "--remove", "1", "--remove", "2"), [])

    def test_mistakes_write_nothing(self):
        self.store("walk")
        for status, option, value, phrase in (
                (2, "--replace", "walk", "'='"), (2, "--rename", "walk=", "'='"),
                (1, "--replace", "walk=rnu", "'run'"), (1, "--replace", "walk=0", "twice"),
                (1, "--rename", "walk=run", "already"), (1, "--remove", "walk", '"Hero"')):
            self.refused(status, ["convert", "in.glb", option, value, "-o", "out.glb"], phrase)
        self.assertFalse((self.folder / "out.glb").exists())
