"""lope bench: its report and its refusals, never its speed."""
import unittest

from tool import SHARED, ToolTest, pendulum

CONTRACT = {"play", "seek", "blend2", "palette", "frame_1", "frame_1000", "frame_10000", "skin"}


class Bench(ToolTest):
    def test_any_skinned_model_with_a_clip_is_measured(self):
        report = self.json("bench", self.write(pendulum()), "--json")
        self.assertIn(report["isa"], ("avx2", "portable"))
        self.assertEqual((report["joints"], report["vertices"]), (3, 3))
        self.assertEqual([clip["name"] for clip in report["clips"]], ["Swing"])
        self.assertLessEqual(report["clips"][0]["error"], 0.0005)
        self.assertLessEqual(CONTRACT, set(report["workloads"]))
        self.assertNotIn("ik", report["workloads"])
        for name, workload in report["workloads"].items():
            self.assertGreater(workload["ns"], 0, name)
        for name in CONTRACT:
            self.assertGreater(report["workloads"][name]["reference_ns"], 0, name)

    def test_with_no_file_it_measures_the_built_in_human(self):
        chosen = ["frame_1000", "layered_frame_1000", "far_frame_1000"]
        report = self.json("bench", "--json", "--isa", "portable",
                           *(f"--only={name}" for name in chosen))
        self.assertEqual(report["isa"], "portable")
        self.assertEqual([clip["name"] for clip in report["clips"]], ["walk", "jog", "run", "tour"])
        self.assertEqual(list(report["workloads"]), chosen)
        self.refused(2, ["bench", "--isa", "mmx"], "--isa", "portable")

    def test_the_table_takes_steps_which_the_reference_cannot_follow(self):
        model = pendulum()
        model["animations"][0]["samplers"][0]["interpolation"] = "STEP"
        table = self.lope("bench", self.write(model), "--only", "frame_1").stdout
        self.assertRegex(table, r"\nframe_1 +joint +[\d.]+ +[\d.]+ +[\d.]+x\n$")

    @unittest.skipUnless(SHARED.is_dir(), "the sample models are absent")
    def test_lope_and_the_reference_do_the_same_work(self):
        compared = CONTRACT - {"frame_10000"}
        report = self.json("bench", SHARED / "gltf/mocap/mocap67_full.glb", "--json", "--only=ik",
                           "--only=gait_biped", "--only=gait_horse",
                           *(f"--only={name}" for name in compared))
        self.assertEqual([clip["name"] for clip in report["clips"]],
                         ["walk", "jog", "run", "atlas"])
        self.assertLess(report["clips"][3]["bytes"], 126_000)
        self.assertLess(report["clips"][3]["error"], 0.0005)
        for name in compared:
            self.assertLess(report["workloads"][name]["difference"], 0.001, name)
        self.assertGreater(report["workloads"]["frame_1"]["difference"], 0)
        self.assertGreater(report["workloads"]["gait_biped"]["reference_ns"], 0)
        self.assertEqual(report["workloads"]["gait_horse"]["per"], "pair")
        self.assertIsNone(report["workloads"]["ik"]["reference_ns"])

    def test_a_model_without_a_skin_or_a_clip_is_refused(self):
        still, rigid = pendulum(), pendulum()
        del still["animations"], rigid["nodes"][2]["skin"]
        self.refused(1, ["bench", self.write(still)], "model.gltf", "no clip")
        self.refused(1, ["bench", self.write(rigid)], "model.gltf", "no skinned mesh")

    def test_a_workload_that_is_unknown_or_does_not_suit_is_refused(self):
        path = self.write(pendulum())
        self.refused(2, ["bench", path, "--only", "palete"], "--only", "palette")
        self.refused(1, ["bench", path, "--only", "ik"], "workload ik", "no leg")
