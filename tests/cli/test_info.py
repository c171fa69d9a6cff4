"""lope info."""
from tool import ToolTest, pendulum


class Info(ToolTest):
    def test_json(self):
        self.assertEqual(self.json("info", self.write(pendulum()), "--json"), {
            "nodes": [{"name": "Base", "parent": None}, {"name": "Bob", "parent": 0},
                      {"name": None, "parent": None}],
            "skins": [{"joints": [1]}],
            "meshes": [{"name": "Flag", "vertices": 3, "triangles": 1}],
            "clips": [{"name": "Swing", "duration": 1, "events": [{"time": 0.25, "name": "tick"}]}],
            "controllers": [],
        })

    def test_summary(self):
        self.assertEqual(self.lope("info", self.write(pendulum())).stdout.splitlines(), [
            "model.gltf: 3 nodes, 0 materials, 0 images, 1 clip",
            "skin 0: 1 joint",
            'mesh 0 "Flag": 3 vertices, 1 triangle, 1 morph target',
            'clip 0 "Swing": 1.000 s, 1 event',
        ])

    def test_names_stay_text(self):
        model = pendulum()
        name = model["animations"][0]["name"] = 'a"\\\n\x1b[2J%s 走'
        path = self.write(model)
        self.assertEqual(self.json("info", path, "--json")["clips"][0]["name"], name)
        self.assertIn('a"\\\\x0a\\x1b[2J%s 走', self.lope("info", path).stdout)

    def test_missing_file(self):
        self.refused(1, ["info", "absent.glb"], "absent.glb", "No such file")

    def test_bad_file_is_named_with_the_place(self):
        model = pendulum()
        model["skins"][0]["joints"] = [88]
        self.refused(1, ["info", self.write(model)], "model.gltf", "skins[0]", "88")
