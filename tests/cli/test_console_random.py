"""Random sessions at the console: edits save and undo, and characters stay finite."""
import json

import numpy as np
from seeded import seeded
from tool import ToolTest

NODES = ["Vehicle", "Wheel_FL", "Body", "Propeller", "Hull", "SomeObject", "ChildObject", "Spine01", "Head", "Hand"]
CAST = ["scene.add builtin:human Man 3 0 0", "scene.add builtin:horse Mare", "scene.add builtin:human Knight"]


def edit(dice):
    node, axis = dice.choice(NODES), dice.choice(["right", "up", "back", "1,2,-3"])
    a, b, c = (f"{dice.uniform(0.1, 2):.4f}" for _ in range(3))
    angle = f"{dice.uniform(-360, 360):.2f}"
    return dice.choice([
        f"anim.rotate {node} {axis} {angle}", f"anim.hover {node} {a} {b} {axis}", f"anim.bob {node} {a} {b} 9 {c}",
        f"anim.spin {node} {axis} {angle} 50", f"anim.stop {node}",
        f"anim.oscillate {node} {dice.choice(['position', 'rotation', 'scale'])} {axis} 0.4 {b}",
        f"anim.play {dice.choice(['Armature', 'Spine01', 'UpperArm'])} {dice.choice(['Nod', 'Wave'])} "
        f"{dice.choice(['loop', 'clamp', 'ping_pong'])} {a}",
        f"ik.reach Hand {dice.choice(NODES[:7])} weight={dice.random():.3f}",
        f"ik.aim Head {dice.choice(NODES[:7])} forward up {dice.random():.3f} 80",
        f"node.move {node} {a} {b} {c}", f"node.turn {node} {axis} {angle}", f"node.scale {node} {a} {b} {c}",
        f"node.add {node} New{dice.randrange(10 ** 9)} {a} {b} {c}"])


def order(dice):
    """Some are out of range, or come when the character is busy."""
    a, b = (dice.choice([0, 1, -1, dice.uniform(0, 2), dice.uniform(0, 2), dice.uniform(-30, 30), 1e30])
            for _ in range(2))
    who = dice.choice(["Man", "Mare", "Knight"])
    return dice.choice([
        f"biped.drive Man {a} {b}", f"biped.jump Man {a}", f"biped.hit Man left {a}", f"biped.walk_factor Man {a}",
        f"biped.style Man {dice.choice(['planted', 'smooth', 'stepped'])}", f"biped.phase Man {a}",
        "biped.unlock Man", "biped.trial Man circle", f"biped.drive Knight {a}", f"tuning.set planted.bounce {a}",
        f"horse.drive Mare {a} {b}", f"horse.gait Mare {dice.choice(['walk', 'trot', 'gallop', 'back'])}",
        f"horse.turn Mare {a} {b}", f"horse.side_step Mare left {a}", f"horse.jump Mare {a} {b}",
        f"horse.{dice.choice(['rear', 'buck', 'accelerate', 'decelerate'])} Mare {a}",
        "rider.mount Knight Mare", "rider.mount Man Mare", "rider.set Knight attacking=true",
        f"character.home {who}", f"anim.stop {who}", f"node.turn {who} up {a}", f"rig.reset {who}",
        f"node.add {who} New{dice.randrange(10 ** 9)}", "undo", "redo", f"step {dice.uniform(0, 1.5)}"])


class Sessions(ToolTest):
    def places(self, file, lines, nodes):
        done = self.lope("console", file, input="\n".join([*lines, *(f"where {node}" for node in nodes)]))
        return [[x for part in json.loads(line).values() for x in part]
                for line in done.stdout.splitlines()[-len(nodes):]]

    @seeded(8)
    def test_a_saved_scene_moves_as_it_did(self, dice):
        edits, step = [edit(dice) for _ in range(15)], f"step {dice.uniform(0, 9)}"
        live = self.places("builtin:yard", [*edits, "save a.glb", step], NODES)
        np.testing.assert_allclose(self.places("a.glb", ["save b.glb", step], NODES), live, atol=1e-4, equal_nan=False)
        self.assertEqual(self.places("b.glb", [step], NODES), self.places("a.glb", [step], NODES))

    @seeded(8)
    def test_undoing_and_redoing_edits_leaves_no_trace(self, dice):
        edits = [f"anim.rotate {node}" for node in NODES] + [edit(dice) for _ in range(8)]
        edits = [line for line in edits if not line.startswith("anim.stop")]
        kept = dice.randint(len(NODES), len(edits))
        undone = len(edits) - kept
        for lines, same in (["undo"] * undone, edits[:kept]), (["undo"] * undone + ["redo"] * undone, edits):
            np.testing.assert_allclose(self.places("builtin:yard", [*edits, *lines, "step 1.3"], NODES),
                                       self.places("builtin:yard", [*same, "step 1.3"], NODES),
                                       atol=1e-5, equal_nan=False)

    @seeded(4)
    def test_characters_stay_finite_and_can_be_saved(self, dice):
        lines = [line for _ in range(30) for line in (order(dice), "step 0.1")]
        # The last line fails, so that the exit status is the same whatever else was refused.
        self.lope("console", "builtin:yard", status=1,
                  input="\n".join([*CAST, *lines, "save a.glb", "record", "step 0.3", "bake b.glb", "refuse"]))
        for file, moving in ("a.glb", ["--scene"]), ("b.glb", ["--clip", "Scene"]):
            world = self.json("pose", file, *moving, "--times", "0,0.3", "--no-vertices")["world"]
            self.assertLess(np.abs(np.array(world, float)).max(), 1e4)
            (self.folder / file).unlink()
