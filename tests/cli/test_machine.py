"""lope machine, and what lope info says of state machines."""
import json

from tool import ToolTest, pendulum

CLOCK = {
    "version": 1,
    "parameters": [{"name": "wound", "type": "bool", "default": True}],
    "layers": [{"name": "Base", "mask": ["Bob"], "states": [
        {"name": "Going", "states": [{"name": "Swing", "motion": "Swing"}]}]}],
}


class MachineTest(ToolTest):
    def add(self, *options):
        self.lope("machine", self.write(pendulum()), "--add", self.write(CLOCK, "clock.json"),
                  *options, "-o", "out.glb")

    def test_info_lists_an_added_machine_after_conversion(self):
        self.add("--node", "Base")
        self.lope("convert", "out.glb", "-o", "again.gltf")
        self.assertEqual(self.json("info", "again.gltf", "--json")["controllers"], [{
            "name": "clock", "node": 0, "layers": ["Base"], "parameters": CLOCK["parameters"],
            "states": [{"name": "Swing", "path": "Going/Swing", "layer": "Base"}]}])
        self.assertIn('machine 0 "clock": 1 layer, 1 state; set by wound',
                      self.lope("info", "out.glb").stdout)

    def test_a_machine_is_extracted_replaced_and_removed(self):
        self.add()
        self.lope("machine", "out.glb", "--extract", "0", "-o", "back.json")
        self.assertEqual(json.loads((self.folder / "back.json").read_text()),
                         {**CLOCK, "name": "clock"})
        self.lope("machine", "out.glb", "--add", "back.json", "-o", "out.glb")
        self.assertEqual(len(self.json("info", "out.glb", "--json")["controllers"]), 1)
        self.refused(1, ["machine", "out.glb", "--remove", "clok", "-o", "out.glb"], "'clock'")
        self.lope("machine", "out.glb", "--remove", "clock", "-o", "out.glb")
        self.assertEqual(self.json("info", "out.glb", "--json")["controllers"], [])

    def test_mistakes_are_refused_and_nothing_is_written(self):
        clock = self.write(CLOCK, "clock.json")
        start = ["machine", "builtin:human", "-o", "out.glb"]
        self.refused(1, start + ["--add", clock], "clock.json: layers[0].mask[0]", "Bob")
        self.refused(1, start + ["--add", clock, "--node", "Hisp"], "'Hips'")
        self.refused(2, start, "--add")
        self.refused(2, start + ["--extract", "clock"], ".json")
        self.assertFalse((self.folder / "out.glb").exists())

    def test_a_machine_that_cannot_play_gives_a_warning(self):
        model = pendulum()
        model["extensions"] = {"LOPE_scene": {"version": 1, "machines": [{"version": 1}]}}
        self.assertIn("layers: it is missing", self.lope("info", self.write(model)).stderr)
        gait = {"version": 1, "layers": [{"name": "Base", "states": [
            {"name": "Hop", "motion": {"procedural": "horse", "gait": "hop"}}]}]}
        done = self.lope("machine", "builtin:horse", "--add", self.write(gait, "hop.json"),
                         "-o", "out.glb")
        self.assertIn('no gait "hop"', done.stderr)

    def test_an_extracted_machine_goes_back_to_its_node(self):
        self.add("--node", "Base")
        self.lope("machine", "out.glb", "--extract", "0", "-o", "back.json")
        self.lope("machine", "out.glb", "--add", "back.json", "-o", "out.glb")
        machines = self.json("info", "out.glb", "--json")["controllers"]
        self.assertEqual([machine["node"] for machine in machines], [0])
