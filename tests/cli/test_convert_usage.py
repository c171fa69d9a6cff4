"""What lope convert accepts and refuses on its command line."""
from tool import ToolTest, pendulum


class Convert(ToolTest):
    def test_both_containers_pose_as_the_source_does(self):
        source, moment = self.write(pendulum()), ["--clip", "Swing", "--times", 0.3]
        for output, start in ("out.GLB", b"glTF"), ("out.gltf", b"{"):
            self.lope("convert", source, "-o", output)
            self.assertTrue((self.folder / output).read_bytes().startswith(start))
            self.assertEqual(self.json("pose", output, *moment), self.json("pose", source, *moment))

    def test_refusals_write_nothing(self):
        human = ["convert", "builtin:human"]
        self.refused(2, human, "-o")
        self.refused(2, [*human, "-o", "out.fbx"], "out.fbx", ".glb or .gltf")
        self.refused(1, [*human, "walk.glb", "run.glb", "-o", "out.glb"], "walk.glb")
        self.refused(1, [*human, "-o", "absent/out.glb"], "absent/out.glb")
        self.assertEqual(list(self.folder.iterdir()), [])
