"""Random --at scripts keep the feet planted."""
from baked import BakeTest
from seeded import seeded


def biped_order(dice):
    """A command, and the seconds before another may follow."""
    number = dice.uniform
    return dice.choice([
        (f"speed {number(0, 5):.2f}", 0), ("speed 0", 0), (f"turn-rate {number(-60, 60):.1f}", 0),
        (f"gait {dice.choice(['idle', 'walk', 'run', 'back', 'auto'])}", 0),
        (f"strafe {dice.choice(['left', 'right'])} {number(0.1, 2):.2f}", 0),
        (f"jump {number(0.1, 0.8):.2f} {number(0, 2.5):.2f}", 1.3),
        (f"hit {number(-180, 180):.0f} {number(0, 2):.2f}", 0)])


def horse_order(dice):
    number = dice.uniform
    return dice.choice([
        (f"speed {number(0, 1):.2f}", 0), (f"turn-rate {number(-50, 50):.1f}", 0),
        (f"gait {dice.choice(['idle', 'walk', 'trot', 'canter', 'gallop', 'back'])}", 0),
        (f"{dice.choice(['accelerate', 'decelerate'])} {number(0, 3):.2f}", 0),
        (f"lead {dice.choice(['left', 'right', 'auto'])}", 0), (f"turn {number(-120, 120):.0f}", 0),
        (f"strafe {dice.choice(['left', 'right'])} {number(0.1, 2):.2f}", 0),
        (f"jump {number(0.3, 1.5):.2f} {number(1, 4):.2f}", 7),
        (f"{dice.choice(['rear', 'kick hind', 'kick fore', 'buck'])} {number(0, 1):.2f}", 7)])


class Scripts(BakeTest):
    def assert_planted(self, dice, model, order, *options):
        time, script = 0, []
        while time < 4:
            command, wait = order(dice)
            script += ["--at", f"{time:.3f}:{command}"]
            time += wait + dice.uniform(0, 1.5)
        ground = dice.choice(["flat", f"slope:{dice.uniform(-12, 12):.1f}"])
        self.bake(*options, *script, "--ground", ground, model=model)
        figures = self.json("check", "out.glb", "--json")["figures"]
        for name in "skate", "penetration":
            self.assertLessEqual(figures[name]["percent"] or 0, figures[name]["limit"],
                                 (name, figures[name]["time"], ground, *options, *script))

    @seeded(8)
    def test_a_biped(self, dice):
        self.assert_planted(dice, "builtin:human", biped_order, "--gait", dice.choice(["idle", "walk", "run"]))

    @seeded(4)
    def test_a_horse(self, dice):
        self.assert_planted(dice, "builtin:horse", horse_order, "--seed", dice.randrange(1000),
                            "--gait", dice.choice(["idle", "walk", "trot", "canter"]))
