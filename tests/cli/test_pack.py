"""lope convert to .lope, and packs as the FILE of other commands."""
import json
import math
import struct
import unittest
from pathlib import Path

import packs
from puppet import Puppet
from tool import SHARED, ToolTest, pendulum

TIMES = "0,0.123,0.499,0.5,0.77,1"


def furthest(a, b):
    return max(math.dist(p, q) for key in a["vertices"]
               for ours, theirs in zip(a["vertices"][key], b["vertices"][key]) for p, q in zip(ours, theirs))


class PackTest(ToolTest):
    def pack(self, *options, name="doll.lope"):
        return self.json("convert", *packs.write_sources(self.folder), *options, "--json", "-o", name)["pack"]

    def error(self, source, copy, clip, times=TIMES):
        return furthest(*(self.json("pose", file, "--clip", clip, "--times", times) for file in (source, copy)))


class Converting(PackTest):
    def test_it_prints_the_size_and_the_error(self):
        done = self.lope("convert", *packs.write_sources(self.folder), "-o", "doll.lope")
        self.assertIn(f"doll.lope: {(self.folder / 'doll.lope').stat().st_size} bytes", done.stdout)
        self.assertRegex(done.stdout, r"biped rig\nlargest error in model space: 0\.[0-4]\d\d mm, of 0.5 mm")
        self.assertEqual(done.stderr, "")

    def test_the_tolerance_holds_and_buys_bytes(self):
        sizes = []
        for tolerance in 0.01, 0.0005, 0.00002:
            report = self.pack("--tolerance", tolerance)
            sizes.append(report["parts"]["clips"])
            for clip in report["clips"]:
                self.assertLess(clip["error"], tolerance)
                self.assertLess(self.error("doll.gltf", "doll.lope", clip["name"]), tolerance)
        self.assertEqual(sizes, sorted(set(sizes)))

    def test_no_tolerance_keeps_every_key(self):
        self.assertEqual([clip["error"] for clip in self.pack("--tolerance", 0)["clips"]], [0, 0])
        self.assertLess(self.error("doll.gltf", "doll.lope", "Wave"), 1e-6)

    def test_the_tolerance_is_in_metres(self):
        report = self.pack("--unit", 0.01, "--tolerance", 0.0001)
        self.assertTrue(0.0005 < self.error("doll.gltf", "doll.lope", "Wave") < 0.01)
        self.assertAlmostEqual(report["tolerance"], 0.0001)

    def test_the_tip_of_a_long_lance_is_held_to_it(self):
        knight = Puppet()
        knight.part("lance", "foot.L", (0, 0, 0), (0, 0, 0), (.02, .02, 8))
        model = self.write(knight.add_walk("Turn", turn=60).model)
        self.lope("convert", model, "--tolerance", 0.001, "-o", "knight.lope")
        self.assertLess(self.error(model, "knight.lope", 0, ",".join(str(i / 60) for i in range(61))), 0.001)

    def test_scenery_does_not_coarsen_a_character(self):
        scene = Puppet()
        scene.part("ground", None, (0, 0, 0), (-50, -1, -50), (50, 0, 50))
        report = self.json("convert", self.write(scene.add_walk("Walk").model), "--json", "-o", "scene.lope")
        self.assertAlmostEqual(report["pack"]["tolerance"], 0.0005)

    def test_scenery_raises_no_doubts_about_a_rig(self):
        self.assertNotIn("[rig-", self.lope("convert", "builtin:yard", "-o", "yard.lope").stderr)
        self.assertIn("[rig-size]", self.lope("convert", "builtin:human", "--unit", 10, "-o", "giant.lope").stderr)

    def test_the_same_input_gives_the_same_bytes(self):
        self.pack(name="a.lope")
        self.pack(name="b.LOPE")
        self.assertEqual((self.folder / "a.lope").read_bytes(), (self.folder / "b.LOPE").read_bytes())

    def test_parts_and_clips_can_be_left_out(self):
        packs.write_sources(self.folder)
        done = self.lope("convert", "doll.gltf", "--clip", "Wave", "--omit", "meshes", "-o", "wave.lope")
        self.assertIn('leaves out machine "Doll"', done.stderr)
        info = self.json("info", "wave.lope", "--json")
        self.assertEqual(([clip["name"] for clip in info["clips"]], info["meshes"], info["controllers"]),
                         (["Wave"], [], []))
        self.assertEqual(self.json("rig", "wave.lope", "--json"), self.json("rig", "doll.gltf", "--json"))
        self.assertIsNone(self.pack("--omit", "rig", "--omit", "images")["rig"])
        self.assertIn("1 material, 0 images", self.lope("info", "doll.lope").stdout)

    def test_what_is_dropped_is_reported(self):
        model = pendulum()
        model["cameras"] = [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]
        model["meshes"][0]["primitives"][0]["attributes"]["TANGENT"] = 2
        model["materials"] = [{"emissiveFactor": [1, 0, 0]}]
        model["nodes"][0].update(extras={"health": 3}, extensions={"LOPE_scene": {"components": []}})
        model["extensionsUsed"] = ["KHR_lights_punctual", "LOPE_scene"]
        warning = self.lope("convert", self.write(model), "-o", "out.lope").stderr
        for lost in ("cameras", "TANGENT", "emissiveFactor", "extras of nodes", "KHR_lights_punctual",
                     "scene's components", "[pack-dropped]"):
            self.assertIn(lost, warning)

    def test_a_rig_map_and_a_unit_are_kept(self):
        rig_map = self.write({"version": 1, "roles": {"head": None}}, "map.json")
        self.pack("--rig", rig_map, "--unit", 0.5)
        rig = self.json("rig", "doll.lope", "--json")
        self.assertEqual((rig["roles"]["head"], rig["unit"], rig["hip_height"]), (None, 0.5, 0.5))
        self.pack("--rig", rig_map, "--unit", 0.5, "--normalize")
        rig = self.json("rig", "doll.lope", "--json")
        self.assertEqual((rig["roles"]["head"], rig["unit"], rig["hip_height"]), (None, 1, 0.5))

    def test_wrong_options_are_refused(self):
        packs.write_sources(self.folder)
        for status, options, phrase in [
                (2, ["--tolerance", "-1"], "--tolerance"), (2, ["--omit", "mesh"], "meshes"),
                (2, ["--root-yaw"], "--root-joint"), (1, ["--root-joint", "tail"], "'tail'"),
                (1, ["--clip", "wave"], "did you mean 'Wave'"), (1, ["--tuning", "nod.json"], "nod.json"),
                (1, ["--moves", "nod.json", "--moves", "./nod.json"], "already named 'nod'")]:
            self.refused(status, ["convert", "doll.gltf", *options, "-o", "out.lope"], phrase)
        self.refused(2, ["convert", "doll.gltf", "--tolerance", "1", "-o", "out.glb"], ".lope file")
        self.assertEqual(list(self.folder.glob("out.*")), [])

    @unittest.skipUnless(SHARED.is_dir(), "the sample models are absent")
    def test_a_long_clip_is_small(self):
        report = self.json("convert", SHARED / "gltf/mocap/mocap67_full.glb", "--clip", "atlas", "--omit",
                           "meshes", "--omit", "rig", "--json", "-o", "atlas.lope")["pack"]
        self.assertLess(report["bytes"], 1.6 * 79000)
        self.assertLess(report["clips"][0]["error"], 0.0005)


class AsAFile(PackTest):
    def test_it_is_told_by_content_and_lists_as_its_model_does(self):
        self.pack()
        (self.folder / "doll.lope").rename(self.folder / "doll.glb")
        info = self.json("info", "doll.glb", "--json")
        self.assertEqual(info.pop("pack"),
                         {"rig": "biped", "tunings": ["bouncy"], "moves": ["nod"], "horse_profile": True})
        self.assertEqual(info, self.json("info", "doll.gltf", "--json"))

    def test_it_converts_back(self):
        self.pack("--root-joint", "hips", "--root-yaw")
        warnings = self.lope("convert", "doll.lope", "-o", "back.gltf").stderr
        for lost in "rig", "tunings", "moves", "horse profile", "root joint":
            self.assertIn(lost, warnings)
        before, after = packs.doll(), json.loads((self.folder / "back.gltf").read_text())
        self.assertEqual(after["asset"]["copyright"], before["asset"]["copyright"])
        self.assertEqual(after["meshes"][-1]["extras"], before["meshes"][-1]["extras"])
        for ours, theirs in zip(before["animations"], after["animations"], strict=True):
            self.assertEqual(*(sorted(tuple(channel["target"].values()) for channel in clip["channels"])
                               for clip in (ours, theirs)))
            self.assertEqual(ours["extras"], theirs["extras"])
            self.assertLess(self.error("doll.gltf", "back.gltf", ours["name"]), 0.0005)

    def test_a_machine_runs_as_it_did(self):
        self.pack()
        runs = [self.json("pose", file, "--scene", "--times", TIMES) for file in ("doll.gltf", "doll.lope")]
        self.assertLess(furthest(*runs), 0.0005)
        self.assertNotEqual(runs[1]["world"][0], runs[1]["world"][2])

    def test_packing_again_keeps_what_gltf_cannot_hold(self):
        self.pack("--root-joint", "hips")
        self.write(packs.TUNING, "proud.json")
        self.lope("convert", "doll.lope", "--tuning", "proud.json", "--moves", "nod.json", "-o", "doll.lope")
        self.assertEqual(self.json("info", "doll.lope", "--json")["pack"],
                         {"rig": "biped", "tunings": ["proud", "bouncy"], "moves": ["nod"], "horse_profile": True})
        clip = dict(packs.split((self.folder / "doll.lope").read_bytes()[24:]))["clip"]
        self.assertEqual(packs.integers(dict(packs.split(clip))["root_joint"]), [0])

    def test_animate_takes_its_tuning(self):
        self.pack()
        walk = ["--gait", "walk", "--seconds", 1, "-o"]
        self.lope("animate", "doll.lope", *walk, "packed.glb")
        self.lope("animate", "doll.gltf", "--tuning", "bouncy.json", *walk, "tuned.glb")
        self.lope("animate", "doll.gltf", *walk, "plain.glb")
        self.assertLess(self.error("tuned.glb", "packed.glb", 2), 1e-5)
        self.assertGreater(self.error("plain.glb", "packed.glb", 2), 1e-3)

    def test_odd_clips_survive(self):
        puppet = Puppet().add_walk("Twin").add_walk("Twin")
        times, places = puppet.accessor([(0,), (.5,), (.5,), (1,)]), puppet.accessor([(0, y, 0) for y in (1, 1, 2, 2)])
        puppet.model["animations"].append({"samplers": [{"input": times, "output": places}], "channels": [
            {"sampler": 0, "target": {"node": 0, "path": "translation"}}]})
        self.lope("convert", self.write(puppet.model), "-o", "odd.lope")
        self.assertEqual([clip["name"] for clip in self.json("info", "odd.lope", "--json")["clips"]],
                         ["Twin", "Twin", None])
        self.assertLess(self.error("model.gltf", "odd.lope", 2), 0.0005)

    def test_the_first_release_s_pack_still_opens(self):
        packs.write_sources(self.folder)
        kept = Path(__file__).parents[1] / "compat" / "0.1.0.lope"
        self.assertLess(self.error("doll.gltf", kept, "Wave"), 0.0005)


class Format(PackTest):
    def setUp(self):
        super().setUp()
        self.pack()
        self.whole = (self.folder / "doll.lope").read_bytes()

    def changed(self, path, change):
        (self.folder / "changed.lope").write_bytes(packs.seal(packs.edit(self.whole[24:], path, change)))
        return "changed.lope"

    def test_frames_decode_as_documented(self):
        self.assertEqual(packs.seal(self.whole[24:]), self.whole)
        wave = packs.split(dict(packs.split(self.whole[24:]))["clip"])
        grid = dict(packs.split(dict(wave)["frames"]))
        turns = next(fields for name, data in wave if name == "channels"
                     and (fields := dict(packs.split(data)))["path"] == b"rotation")
        self.assertEqual((packs.integers(turns["framed"]), packs.integers(turns["at_rest"])), ([6], [1]))
        (count,), ranges = packs.integers(grid["count"]), packs.floats(turns["ranges"])
        levels = int.from_bytes(turns["levels"], "little")
        for frame in range(count):
            value = []
            for bits, low, high in zip(packs.integers(turns["bits"]), ranges[::2], ranges[1::2]):
                value.append(low + (high - low) * (levels % 2 ** bits) / max(2 ** bits - 1, 1))
                levels >>= bits
            self.assertAlmostEqual(2 * math.atan2(value[2], value[3]), frame / (count - 1), delta=1e-3)

    def test_unknown_chunks_are_skipped_and_order_is_free(self):
        want = self.json("pose", "doll.lope", "--clip", "March", "--times", TIMES)
        novelty = packs.join([("novelty", b"\xff" * 200)])
        changes = [(path, lambda record: novelty + record + novelty)
                   for path in ("", "skeleton", "clip.channels", "mesh.primitive", "graph.state", "tuning.values")]
        changes.append(("", lambda record: packs.join(sorted(packs.split(record), key=lambda chunk: chunk[0]))))
        for path, change in changes:
            self.assertEqual(self.json("pose", self.changed(path, change), "--clip", "March", "--times", TIMES), want)

    def test_what_needs_a_newer_lope_says_so(self):
        self.refused(1, ["info", self.changed("clip", lambda record: record + packs.join([("!zstd", b"")]))],
                     "changed.lope: clip[0], at byte", '"!zstd"', "newer lope")
        self.refused(1, ["info", self.changed("graph.motion.kind", lambda _: b"dragon")],
                     "graph[0].motion[0].kind", '"dragon"')
        (self.folder / "new.lope").write_bytes(packs.seal(self.whole[24:], version=2))
        self.refused(1, ["info", "new.lope"], "version 2")

    def test_damage_is_refused_with_its_place_and_cause(self):
        for path, change, phrase in [
                ("skeleton.parents", lambda data: b"\x64" + data[1:], "skeleton.parents, at byte"),
                ("skeleton.parents", lambda data: b"\x02" + data[1:], "cycle"),
                ("skeleton.rest", lambda data: struct.pack("<f", math.nan) + data[4:], "not finite"),
                ("skeleton", lambda record: record + record, "only one"),
                ("clip.name", lambda _: b"\xc0\x80", "UTF-8"),
                ("clip.frames.count", lambda _: packs.number(5000), "its frames need"),
                ("clip.channels.bits", lambda data: b"\x20" + data[1:], "from 0 to 24"),
                ("clip.channels.framed", lambda data: data[:1] * len(data), "same target"),
                ("clip.duration", lambda _: struct.pack("<f", 0.5), "after its end"),
                ("clip", lambda record: record + packs.join([("root_joint", b"\x06")]), "must keep its keys"),
                ("mesh.primitive.triangles", lambda data: b"\x09" + data[1:], "is 8, and must be from 0 to 7"),
                ("instance.mesh", lambda _: b"\x10", "lacks a morph"),
                ("skin", lambda _: packs.join([("joints", b"\x01"), ("inverse_binds", bytes(48))]), "slot 1"),
                ("rig.role.joint", lambda _: b"\x64", "rig[0], at byte"),
                ("graph.transition.to", lambda _: b"\x64", "graph[0].transition[0]")]:
            with self.subTest(path):
                self.refused(1, ["info", self.changed(path, change)], "changed.lope", phrase)

    def test_a_bad_copy_is_refused(self):
        for data, phrase in [(self.whole[:-1], "cut short"), (self.whole + b"\n", "too long"),
                             (self.whole[:-1] + bytes([self.whole[-1] ^ 1]), "checksum"),
                             (self.whole.replace(b"\r\n", b"\n"), "as binary")]:
            (self.folder / "bad.lope").write_bytes(data)
            self.refused(1, ["convert", "bad.lope", "-o", "out.glb"], "bad.lope: header", phrase)
