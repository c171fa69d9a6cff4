"""lope render, judged by its pixels."""
import base64
import json
import math
import os
import unittest

import numpy as np

from pictures import Gif, read_png, write_png
from tool import SHARED, ToolTest

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


class Sign:
    """A red upright rectangle, 0.4 by 1, that stands on the origin and faces +Z."""

    def __init__(self, scale=1, unlit=True):
        self.model = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [],
                      "buffers": [], "animations": [], "extensionsUsed": ["KHR_materials_unlit"]}
        uvs = np.array([(0, 1), (1, 1), (1, 0), (0, 1), (1, 0), (0, 0)])
        corners = [((u - .5) * .4 * scale, (1 - v) * scale, 0) for u, v in uvs]
        self.attributes = {"POSITION": self.add(corners), "TEXCOORD_0": self.add(uvs)}
        self.colour = {"baseColorFactor": [1, 0, 0, 1]}
        self.material = {"pbrMetallicRoughness": self.colour,
                         "extensions": {"KHR_materials_unlit": {}} if unlit else {}}
        self.model.update(nodes=[{"mesh": 0}], materials=[self.material],
                          meshes=[{"primitives": [{"attributes": self.attributes, "material": 0}]}])

    def add(self, values):
        rows, index = np.array(values, "<f4").reshape(len(values), -1), len(self.model["buffers"])
        self.model["buffers"].append({"byteLength": rows.nbytes, "uri": data_uri(rows.tobytes())})
        self.model["bufferViews"].append({"buffer": index, "byteLength": rows.nbytes})
        self.model["accessors"].append({
            "bufferView": index, "componentType": 5126, "count": len(rows),
            "type": ["SCALAR", "VEC2", "VEC3", "VEC4"][rows.shape[1] - 1],
            "min": rows.min(0).tolist(), "max": rows.max(0).tolist()})
        return index

    def clip(self, path, keys, seconds=1, **details):
        times = self.add(np.linspace(0, seconds, len(keys)))
        self.model["animations"].append({
            "samplers": [{"input": times, "output": self.add(keys)}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": path}}],
            "extras": {"lope": {"version": 1, **details}} if details else {}})
        return self

    def topple(self, **details):
        return self.clip("rotation", [(0, 0, 0, 1), (0, 0, -math.sqrt(.5), math.sqrt(.5))], **details)

    def texture(self, file):
        self.colour.update(baseColorFactor=[1, 1, 1, 1], baseColorTexture={"index": 0})
        self.model.update(textures=[{"source": 0, "sampler": 0}], images=[{"uri": data_uri(file)}],
                          samplers=[{"magFilter": 9728}])
        return self


def ground(spec, forward=(0, 0, 1), level=0, unit=1):
    return {"spec": spec, "level": level, "unit": unit, "forward": forward}


def showing(picture, channel):
    """Where one of red, green and blue outweighs the others."""
    return picture[..., channel] - np.delete(picture, channel, -1).max(-1) > 60


def box(mask):
    """Left, top, right and bottom, inclusive."""
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max(), rows.max()])


def shadow(picture):
    """Darker than the grid's lines, and as blue-grey as the ground."""
    return (picture[..., 1] < 150) & (picture[..., 2] >= picture[..., 0])


class RenderTest(ToolTest):
    def render(self, model, output, *options, size="160x120"):
        name = model if isinstance(model, str) else self.write(model.model)
        sizing = ["--size", size] if size else []
        self.messages = self.lope("render", name, *sizing, *options, "-o", output).stderr
        return (self.folder / output).read_bytes()

    def still(self, model, *options, view="front", **size):
        return read_png(self.render(model, "out.png", "--view", view, *options, **size))

    def film(self, model, *options, view="front"):
        return Gif(self.render(model, "out.gif", "--view", view, *options, size="96x72"))


class Surfaces(RenderTest):
    def test_texture_is_upright_and_keeps_its_srgb_values(self):
        grey = (128, 90, 40, 255)
        picture = self.still(Sign().texture(write_png([[RED, GREEN], [BLUE, grey]])))
        red, green, blue = (box(showing(picture, channel)) for channel in range(3))
        self.assertLess(red[2], green[0])
        self.assertLess(red[3], blue[1])
        pixel = picture[(blue[1] + blue[3]) // 2, (green[0] + green[2]) // 2]
        np.testing.assert_allclose(pixel, grey[:3], atol=1)

    def test_vertex_colours_are_linear_and_multiply_the_material(self):
        sign = Sign()
        sign.colour["baseColorFactor"] = [.5, 1, 1, 1]
        sign.attributes["COLOR_0"] = sign.add([(1, .2, 0)] * 6)
        np.testing.assert_allclose(self.still(sign)[60, 80], (188, 124, 0), atol=1)

    def test_masked_texels_are_neither_drawn_nor_cast(self):
        sign = Sign().texture(write_png([[(0, 255, 0, 20)], [RED]]))
        opaque = self.still(sign, view="quarter")
        sign.material["alphaMode"] = "MASK"
        masked = self.still(sign, view="quarter")
        self.assertTrue(showing(opaque, 1).any())
        self.assertFalse(showing(masked, 1).any())
        self.assertTrue(showing(masked, 0).any())
        self.assertLess(shadow(masked).sum(), .7 * shadow(opaque).sum())

    def test_blended_surface_shows_what_is_behind(self):
        sign = Sign()
        sign.material["alphaMode"] = "BLEND"
        sign.colour["baseColorFactor"] = [1, 0, 0, .5]
        red, green, _ = self.still(sign)[25, 80]
        self.assertTrue(red > 230 and 150 < green < 185, (red, green))

    def test_mesh_without_normals_is_lit_by_its_faces(self):
        sign = Sign(unlit=False).clip("rotation", [(-.38, 0, 0, .92), (.38, 0, 0, .92)])
        up, down = (self.still(sign, "--time", time) for time in (0, 1))
        self.assertGreater(np.median(up[showing(up, 0), 0]), np.median(down[showing(down, 0), 0]) + 40)

    def test_slanted_edges_are_smoothed(self):
        green = self.still(Sign().topple(), "--time", .15)[20:50, :, 1]
        self.assertGreaterEqual(len(np.unique(green[(green > 20) & (green < 215)] // 16)), 3)

    def test_lines_are_left_out_with_a_warning(self):
        sign = Sign()
        sign.model["meshes"][0]["primitives"][0]["mode"] = 1
        self.assertFalse(showing(self.still(sign), 0).any())
        self.assertIn("points and lines are not drawn", self.messages)

    def test_damaged_texture_warns_once_and_is_left_out(self):
        sign = Sign().texture(write_png([[GREEN] * 8] * 8)[:-24])
        sign.colour["baseColorFactor"] = [1, 0, 0, 1]
        sign.model["nodes"].append({"mesh": 0})
        self.assertEqual(tuple(self.still(sign)[60, 80]), RED[:3])
        self.assertEqual(self.messages.count("model.gltf: images[0]: the PNG is damaged"), 1)


class Poses(RenderTest):
    def test_silhouette_moves_with_the_pose(self):
        sign = Sign().topple()
        upright, fallen = (box(showing(self.still(sign, "--time", t), 0)) for t in (0, 1))
        self.assertAlmostEqual((upright[2] - upright[0]) / (upright[3] - upright[1]), .4, delta=.04)
        self.assertAlmostEqual(fallen[2] - fallen[0], upright[3] - upright[1], delta=3)
        self.assertGreater(fallen[2], upright[2] + 20)

    def test_skinned_mesh_follows_its_joint_and_not_its_node(self):
        rigid, skinned = Sign().topple(), Sign().topple()
        joints = skinned.add([(0, 0, 0, 0)] * 6)
        skinned.model["accessors"][joints]["componentType"] = 5121
        skinned.attributes.update(JOINTS_0=joints, WEIGHTS_0=skinned.add([(1, 0, 0, 0)] * 6))
        skinned.model.update(nodes=[{}, {"mesh": 0, "skin": 0, "scale": [1, 3, 1]}],
                             skins=[{"joints": [0]}])
        np.testing.assert_array_equal(*(self.still(m, "--time", .5) for m in (rigid, skinned)))

    def test_default_clip(self):
        def is_upright(sign, *options):
            left, top, right, bottom = box(showing(self.still(sign, *options), 0))
            return bottom - top > right - left

        sign = Sign().clip("scale", [(5, 1, 1)] * 2)
        self.assertTrue(is_upright(sign))
        self.assertFalse(is_upright(sign, "--time", 0))
        sign.clip("scale", [(1, 2, 1)] * 2, gait="a").clip("scale", [(4, 1, 1)] * 2, gait="b")
        self.assertFalse(is_upright(sign.topple()))
        self.assertTrue(is_upright(sign, "--clip", 1))

    def test_skeleton_is_coloured_by_side_and_stands_in_for_a_mesh(self):
        sign = Sign()
        sign.model = {"asset": {"version": "2.0"}, "nodes": [
            {"translation": [0, 1, 0], "children": [1, 2]},
            {"translation": [.5, -1, 0]}, {"translation": [-.5, -1, 0]}]}
        picture = self.still(sign, size="320x240")
        self.assertGreater(box(showing(picture, 0))[0], 158)
        self.assertLess(box(showing(picture, 2))[2], 162)

    def test_skeleton_shows_through_the_body(self):
        plain, boned = (self.still("builtin:human", *more, size="160x240")
                        for more in ([], ["--skeleton"]))
        self.assertFalse(showing(plain, 2)[140:].any())
        self.assertGreater(showing(boned, 2)[140:].sum(), 20)


class Camera(RenderTest):
    def test_any_scale_and_place_is_framed_alike(self):
        usual = box(showing(self.still(Sign()), 0))
        self.assertTrue(3 < usual[1] < 12 and 105 < usual[3] < 116, usual)
        far = Sign()
        far.model["nodes"][0]["translation"] = [5000, -300, 2000]
        for sign in Sign(1e-4), Sign(1e4), far:
            np.testing.assert_allclose(box(showing(self.still(sign), 0)), usual, atol=1)

    def test_side_view_faces_right_whichever_way_is_forward(self):
        for way in 1, -1:
            sign = Sign().topple(ground=ground("flat", (way, 0, 0)))
            upright, fallen = (np.nonzero(showing(self.still(sign, "--time", t, view="side"), 0))[1]
                               for t in (0, 1))
            self.assertGreater(way * (fallen.mean() - upright.mean()), 20)

    def test_follows_travel_and_leaves_the_bob_in_the_picture(self):
        keys = [(4 * t, .2 * math.sin(2 * math.pi * t) ** 2, 0) for t in np.linspace(0, 2, 65)]
        frames = self.film(Sign().clip("translation", keys, 2), "--fps", 8).frames
        left, top, _, bottom = np.array([box(showing(frame, 0)) for frame in frames]).T
        self.assertLessEqual(np.ptp(left), 1)
        self.assertAlmostEqual(np.ptp(top) / np.mean(bottom - top), .2, delta=.03)
        self.assertTrue(top.min() > 0 and bottom.max() < 71)
        self.assertGreater(np.abs(frames[0] - frames[1])[:, -30:].max(), 10, "the grid moves")

    def test_holds_still_for_a_clip_in_place(self):
        sign = Sign().clip("translation", [(0, 0, 0), (.2, 0, 0), (0, 0, 0)], 4)
        frames = np.array(self.film(sign, "--fps", 1).frames)
        self.assertEqual(np.ptp(frames[:, :, -15:], axis=0).max(), 0)
        self.assertGreater(box(showing(frames[2], 0))[0], box(showing(frames[0], 0))[0] + 8)

    def test_orbit_goes_once_round(self):
        frames = self.film(Sign(), "--fps", 2, view="orbit").frames
        areas = np.array([showing(frame, 0).sum() for frame in frames])
        self.assertGreater(areas.max(), 4 * areas.min())
        np.testing.assert_allclose(areas[:4], areas[4:], atol=.05 * areas.max())


class Ground(RenderTest):
    def gap(self, picture):
        """Pixels from the sign's lowest row to its shadow's."""
        return abs(box(shadow(picture))[3] - box(showing(picture, 0))[3])

    def test_shadow_touches_what_stands_and_leaves_what_jumps(self):
        sign = Sign().clip("translation", [(0, 0, 0), (0, .15, 0)])
        for view in ("front", "quarter"):
            self.assertLessEqual(self.gap(self.still(sign, "--time", 0, view=view)), 2)
            self.assertGreaterEqual(self.gap(self.still(sign, "--time", 1, view=view)), 4)

    def test_clip_brings_its_own_ground(self):
        keys, sideways = [(0, 0, 0)] * 2, (1, 0, 0)
        flat, sloped = (Sign().clip("translation", keys, ground=ground(spec, sideways))
                        for spec in ("flat", "slope:25"))
        own = self.still(sloped, view="side")
        np.testing.assert_array_equal(own, self.still(flat, "--ground", "slope:25", view="side"))
        skyline = (np.abs(own - own[0, 0]).max(-1) > 8).argmax(0)
        self.assertAlmostEqual((skyline[110] - skyline[150]) / 40, math.tan(math.radians(25)),
                               delta=.06)

    def test_grid_slides_under_a_clip_in_place_as_if_it_travelled(self):
        level = ground("flat", (1, 0, 0))
        running = Sign().clip("translation", [(0, 0, 0), (3, 0, 0)], ground=level)
        belted = Sign().clip("translation", [(0, 0, 0)] * 2, ground=level, in_place=True,
                             velocity=[3, 0, 0])
        early, late, travelled = (self.still(sign, "--time", time, view="side")
                                  for sign, time in ((belted, 0), (belted, .41), (running, .41)))
        self.assertGreater(np.abs(late - early)[-8:].max(), 15)
        self.assertLess(np.abs(late - travelled)[-8:].max(), 3)

    def test_stairs_are_in_metres(self):
        small, large = (Sign(scale).clip("translation", [(1.1 * scale, .2 * scale, 0)] * 2,
                                         ground=ground("stairs:.2,.3", (1, 0, 0), unit=1 / scale))
                        for scale in (1, 100))
        pictures = [self.still(sign, view="side") for sign in (small, large)]
        self.assertLess(np.abs(pictures[0] - pictures[1]).mean(), .5)
        flat = self.still(small, "--ground", "flat", view="side")
        self.assertGreater(np.abs(pictures[0] - flat).mean(), 5)

    def test_ground_from_a_file_takes_the_shadow(self):
        floor = Sign(10)
        floor.model["nodes"][0].update(rotation=[-.7071, 0, 0, .7071], translation=[0, 0, 5])
        picture = self.still(Sign(), "--ground", self.write(floor.model, "floor.gltf"))
        self.assertLessEqual(self.gap(picture), 2)

    def test_lost_ground_warns_and_is_flat(self):
        os.mkfifo(self.folder / "pipe.glb")
        flat = self.still(Sign().topple(ground=ground("flat")))
        for spec in "gone.glb", "pipe.glb", "slope:steep":
            np.testing.assert_array_equal(self.still(Sign().topple(ground=ground(spec))), flat)
            self.assertIn(spec, self.messages)


class Files(RenderTest):
    def test_gif_loops_and_lasts_as_long_as_the_clip(self):
        sign = Sign().topple(seconds=.8)
        for options, count, total in (([], 20, 80), (["--fps", 30], 24, 80),
                                      (["--time", .4, "--fps", 10], 4, 40),
                                      (["--seconds", 1.6, "--fps", 5], 8, 160)):
            gif = self.film(sign, *options)
            self.assertEqual((len(gif.frames), sum(gif.delays), gif.loops), (count, total, 0))
            self.assertLessEqual(max(gif.delays) - min(gif.delays), 1)
        self.assertLess(np.abs(gif.frames[1] - gif.frames[5]).mean(), 1)

    def test_gif_is_close_to_the_full_colour_picture(self):
        still = self.still("builtin:human", size="96x72")
        error = np.abs(self.film("builtin:human").frames[0] - still)
        self.assertIn("no clips", self.messages)
        self.assertLess(error.mean(), 1)
        self.assertLess(error.max(), 20)

    def test_sheet_tiles_even_times_in_reading_order(self):
        sign = Sign().clip("scale", [(1, 1, 1), (1, .2, 1)])
        for options, shares in (([], [1, .8, .6, .4]),
                                (["--time", .5, "--seconds", .5], [1, 5 / 6, 4 / 6, 3 / 6])):
            sheet = self.still(sign, "--sheet", 4, *options, size="160x240")
            self.assertEqual(sheet.shape, (240, 160, 3))
            tiles = [tile for row in np.vsplit(sheet, 2) for tile in np.hsplit(row, 2)]
            areas = np.array([showing(tile, 0).sum() for tile in tiles])
            np.testing.assert_allclose(areas / areas[0], shares, atol=.03)

    def test_tiles_take_the_shape_of_the_subject(self):
        for stretch, tall in (1, True), (8, False):
            sign = Sign().clip("scale", [(stretch, 1, 1)] * 2)
            height, width, _ = self.still(sign, "--sheet", 1, size=None).shape
            self.assertGreater(height / width if tall else width / height, 1.8)

    def test_wrong_usage_writes_nothing(self):
        name = self.write(Sign().topple().model)
        for options, phrase in (
                ("", "-o OUT"), ("-o a.jpg", ".png or .gif"), ("-o a.gif --sheet 2", "--sheet"),
                ("-o a.png --fps 9", "--fps"), ("-o a.png --seconds 1", "--time"),
                ("-o a.png --size 640", "WxH"), ("-o a.png --size 99999x99", "4096"),
                ("-o a.png --view sied", "side"), ("-o a.png --sheet 2.5", "whole"),
                ("-o a.png --time nan", "not a number"), ("-o a.gif --fps 60", "50"),
                ("-o a.gif --seconds 9999", "3000"), ("-o a.png --ground slop:5", "slope:DEG"),
                ("-o a.png --sheet 400 --size 16x16", "do not fit")):
            self.refused(2, ["render", name, *options.split()], phrase)
        self.assertEqual(os.listdir(self.folder), [name])

    def test_failures_name_their_cause(self):
        sign = Sign().texture(b"")
        sign.model["images"][0]["uri"] = "sign.png"
        (self.folder / "sign.png").write_bytes(write_png([[RED]]))
        name = self.write(sign.model)
        self.refused(1, ["render", name, "-o", "sign.png"], "part of model.gltf")
        self.refused(1, ["render", name, "-o", "no/a.png"], "no/a.png")
        self.refused(1, ["render", name, "--ground", "gone.glb", "-o", "a.png"], "gone.glb")
        huge = Sign(1e30).clip("scale", [(1e30,) * 3] * 2).model
        self.refused(1, ["render", self.write(huge), "-o", "a.gif"], "too large")
        empty = self.write({"asset": {"version": "2.0"}})
        self.refused(1, ["render", empty, "-o", "a.png"], "nothing to draw")
        self.assertEqual(sorted(os.listdir(self.folder)), [name, "sign.png"])

    def test_no_driver_says_what_to_install(self):
        done = self.lope("render", "builtin:human", "-o", "a.png", status=1,
                         env={**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"})
        self.assertIn("libegl-mesa0", done.stderr)

    @unittest.skipUnless(SHARED.is_dir(), "the sample models are absent")
    def test_real_clip_is_whole_in_every_frame(self):
        frames = self.film(str(SHARED / "gltf/quadrupeds/fox.glb"), "--clip", "Run", "--fps", 8,
                           view="side").frames
        boxes = np.array([box(showing(frame, 0)) for frame in frames])
        self.assertTrue((boxes[:, :2] > 0).all() and (boxes[:, 2:] < (95, 71)).all(), boxes)
        self.assertGreater((boxes[:, 2] - boxes[:, 0]).min(), 48)


class Jumps(RenderTest):
    def test_a_fence_stands_where_the_clip_says(self):
        self.lope("animate", "builtin:horse", "--cloth", "0,0,1", "--gait", "canter", "--at", "0:jump 1 3",
                  "-o", "jump.glb", "--sidecar")
        (fence,) = json.loads((self.folder / "jump.lope.json").read_text())["clips"][0]["fences"]

        def change(time):
            bare, fenced = (read_png(self.render("jump.glb", "out.png", "--time", time, "--view", "side", *flag))
                            for flag in ([], ["--fences"]))
            return np.abs(bare.astype(int) - fenced).max(-1) > 40

        left, _, right, _ = box(change(fence["time"]))
        self.assertLess(left, change(0).shape[1] / 2)
        self.assertGreater(right, change(0).shape[1] / 2)
        self.assertFalse(change(fence["time"] + 2).any())

    def test_a_gif_plays_its_files_in_turn(self):
        for name, model in ("a.glb", "builtin:horse"), ("b.glb", "builtin:human"):
            self.lope("animate", model, "--gait", "walk", "--seconds", 0.2, "-o", name)
        first, second, both = self.film("a.glb"), self.film("b.glb"), self.film("a.glb", "b.glb")
        self.assertEqual(len(both.frames), len(first.frames) + len(second.frames))
        for shown, alone in (both.frames[0], first.frames[0]), (both.frames[-1], second.frames[-1]):
            self.assertLess(np.abs(shown.astype(int) - alone).mean(), 2)
        few = self.film("a.glb", "--colors", 16).frames
        self.assertLessEqual(len(np.unique(np.reshape(few, (-1, 3)), axis=0)), 16)
        self.assertLess(np.abs(few[-1].astype(int) - first.frames[-1]).mean(), 6)
        self.refused(2, ["render", "a.glb", "b.glb", "-o", "a.png"], "only a .gif")
