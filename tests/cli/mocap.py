"""BVH files made from a motion whose answers are known."""
import numpy as np

ARM = """HIERARCHY
ROOT Shoulder
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Elbow
  {
    OFFSET 0 1.5 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 0 0.5 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.5
0 0 0 0 0 0 0 0 0
0.25 0 0 0 0 0 45.5 0 0
1 0 2 90 0 0 0 90 0
"""
ARM_AT_END = [[1, 0, 2], [-0.5, 0, 2], [-0.5, 0, 2.5]]


def turn(axis, degrees):
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    i = "XYZ".index(axis)
    j, k = (i + 1) % 3, (i + 2) % 3
    matrix = np.eye(3)
    matrix[j, j], matrix[j, k], matrix[k, j], matrix[k, k] = c, -s, s, c
    return matrix


def matrices(pose):
    """By time and node, from the JSON of `lope pose`."""
    return np.reshape(pose["world"], (len(pose["times"]), -1, 4, 4)).transpose(0, 1, 3, 2)


def zyx(m):
    return np.degrees([np.arctan2(m[1, 0], m[0, 0]), -np.arcsin(np.clip(m[2, 0], -1, 1)),
                       np.arctan2(m[2, 1], m[2, 2])])


def capture(names, parents, rest, frames, unit=0.01, space=np.eye(3), axes=None):
    """`rest` and each frame hold a matrix for each joint, parents first. `space` turns the world, and
    `axes(name)` a joint's own axes, which changes the zero pose and not the motion."""
    own = [axes(name) if axes else space.T for name in names]

    def local(world, joint):
        rotation, position = space @ world[joint, :3, :3] @ own[joint], space @ world[joint, :3, 3]
        parent = parents[joint]
        if parent is None:
            return rotation, position / unit
        above = space @ world[parent, :3, :3] @ own[parent]
        return above.T @ rotation, above.T @ (position - space @ world[parent, :3, 3]) / unit

    def numbers(values):
        return " ".join(f"{value:.6f}" for value in values)

    def block(joint):
        root = parents[joint] is None
        channels = "6 Xposition Yposition Zposition" if root else "3"
        tip = own[joint].T @ np.array([0, -0.02, 0.07]) / unit
        return (f"{'ROOT' if root else 'JOINT'} {names[joint]}\n{{\n"
                f"OFFSET {numbers(local(rest, joint)[1] * (not root))}\n"
                f"CHANNELS {channels} Zrotation Yrotation Xrotation\n"
                + "".join(block(child) for child in range(len(names)) if parents[child] == joint)
                + f"End Site\n{{\nOFFSET {numbers(tip)}\n}}\n" * ("Toes" in names[joint]) + "}\n")

    rows = [numbers([*local(frame, 0)[1], *(a for j in range(len(names)) for a in zyx(local(frame, j)[0]))])
            for frame in frames]
    return f"HIERARCHY\n{block(0)}MOTION\nFrames: {len(rows)}\nFrame Time: 0.04\n" + "\n".join(rows) + "\n"
