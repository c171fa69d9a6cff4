"""Runs inside Blender, on the jobs in the JSON file after "--". A job with "model" first exports
that glTF file's first clip as its BVH file. Each then records the joints as Blender imports them."""
import json
import sys

import bpy
import numpy
from io_anim_bvh import import_bvh

# Blender 3.4's importers are older than Debian's numpy and Python.
numpy.bool = bool
import_bvh.open = lambda path, mode: open(path, encoding="utf-8")


def export(job):
    bpy.ops.import_scene.gltf(filepath=job["model"])
    bpy.context.view_layer.objects.active = next(o for o in bpy.data.objects if o.type == "ARMATURE")
    bpy.ops.export_anim.bvh(filepath=job["file"], frame_start=0, frame_end=20, **job["options"])
    bpy.ops.wm.read_homefile(use_empty=True)


def record(job):
    """In the file's own axes and unit, by frame."""
    bpy.ops.import_anim.bvh(filepath=job["file"], axis_up="Z", axis_forward="Y", frame_start=1)
    body = bpy.context.object
    last = int(body.animation_data.action.frame_range[1]) - 1
    shots = {}
    for frame in {round(last * share / 8) for share in range(9)}:
        bpy.context.scene.frame_set(frame + 1)
        shots[frame] = {bone.name: list(body.matrix_world @ bone.head) for bone in body.pose.bones}
    return shots


def main():
    path = sys.argv[sys.argv.index("--") + 1]
    with open(path, encoding="utf-8") as text:
        jobs = json.load(text)
    for job in jobs:
        bpy.ops.wm.read_homefile(use_empty=True)
        if "model" in job:
            export(job)
        job["shots"] = record(job)
    with open(path, "w", encoding="utf-8") as text:
        json.dump(jobs, text)


main()
