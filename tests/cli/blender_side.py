"""Runs inside Blender, on the list of jobs in the JSON file after "--". A job with "output" exports
a glTF model; any other imports a file, and records its vertices and bones at rest and in clips."""
import json
import sys

import bpy
import numpy

LONGEST_NAME = 63
numpy.bool = bool  # Blender 3.4's glTF importer is older than Debian's numpy.


def upright(points):
    return [[x, z, -y] for x, y, z in points]


def snapshot():
    graph = bpy.context.evaluated_depsgraph_get()
    vertices, bones = [], {}
    for item in bpy.context.scene.objects:
        item = item.evaluated_get(graph)
        if item.type == "MESH":
            used = {loop.vertex_index for loop in item.data.loops}
            vertices += upright(item.matrix_world @ item.data.vertices[i].co for i in used)
        elif item.type == "ARMATURE":
            for bone in item.pose.bones:
                bones[bone.name] = upright([item.matrix_world @ bone.head])[0]
    return {"vertices": vertices, "bones": bones}


def owners():
    """What can be animated, with the name that the FBX importer gives its actions."""
    return [(item, item.name + "|") for item in [*bpy.data.objects, *bpy.data.shape_keys]]


def play(take):
    """Gives the frames that the take spans. None stands for all that is playing already."""
    for item, prefix in owners() if take else []:
        wanted = (prefix + take + "|")[:LONGEST_NAME]
        found = [action for action in bpy.data.actions if (action.name + "|").startswith(wanted)]
        item.animation_data_create().action = found[0] if found else None
    keys = [key.co.x for item, _ in owners() if item.animation_data and item.animation_data.action
            for curve in item.animation_data.action.fcurves for key in curve.keyframe_points]
    return (min(keys), max(keys)) if keys else None


def record(job):
    fbx = job["file"].lower().endswith(".fbx")
    if fbx:
        bpy.ops.import_scene.fbx(filepath=job["file"], use_anim=bool(job["clips"]), anim_offset=0)
    else:
        bpy.ops.wm.collada_import(filepath=job["file"], keep_bind_info=True)
    scene = bpy.context.scene
    rate = scene.render.fps / scene.render.fps_base
    shots = []
    for take in job["clips"]:
        span = play(take if fbx else None)
        for share in (0, 0.3, 0.8) if span else ():
            first, last = span
            frame = first + round(share * (last - first))
            scene.frame_set(int(frame // 1), subframe=frame % 1)
            shots.append({"clip": take, "time": (frame - first) / rate, **snapshot()})
    return shots or [snapshot()]


def export(job):
    bpy.context.scene.render.fps = 30
    bpy.ops.import_scene.gltf(filepath=job["file"])
    for action in list(bpy.data.actions)[2:]:
        bpy.data.actions.remove(action)
    if job["output"].endswith(".fbx"):
        bpy.ops.export_scene.fbx(filepath=job["output"], path_mode="COPY", embed_textures=True,
                                 bake_anim_use_nla_strips=False, **job["options"])
    else:
        bpy.ops.wm.collada_export(filepath=job["output"], **job["options"])


def main():
    path = sys.argv[sys.argv.index("--") + 1]
    results = []
    with open(path, encoding="utf-8") as jobs:
        for job in json.load(jobs):
            bpy.ops.wm.read_homefile(use_empty=True)
            try:
                results.append(export(job) if "output" in job else record(job))
            except RuntimeError as refusal:
                results.append(str(refusal))
    with open(path, "w", encoding="utf-8") as output:
        json.dump(results, output)


main()
