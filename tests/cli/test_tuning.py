"""lope tuning."""
import json

from tool import ToolTest


class Tuning(ToolTest):
    def test_a_partial_file_is_resolved_in_degrees(self):
        self.write({"version": 1, "run": {"elbow": 72.5}}, "part.json")
        self.lope("tuning", "part.json", "-o", "full.json")
        full = json.loads((self.folder / "full.json").read_text())
        self.assertEqual(full["version"], 1)
        self.assertEqual(full["run"]["elbow"], 72.5)
        self.assertEqual(full["run"]["reach_right"]["right_shoulder"], -50)
        self.lope("tuning", "full.json", "-o", "again.json")
        self.assertEqual((self.folder / "again.json").read_text(), (self.folder / "full.json").read_text())

    def test_the_list_shows_a_files_values(self):
        self.write({"version": 1, "planted.bounce": 1.25}, "part.json")
        self.assertRegex(self.lope("tuning", "part.json").stdout, r"planted\.bounce +1\.25 +0 to 2 ")

    def test_a_bad_file_is_named_and_nothing_is_written(self):
        self.write({"version": 1, "planted": {"bonce": 1}}, "bad.json")
        self.refused(1, ["tuning", "bad.json", "-o", "out.json"], "bad.json: planted.bonce", "'planted.bounce'")
        self.assertFalse((self.folder / "out.json").exists())
