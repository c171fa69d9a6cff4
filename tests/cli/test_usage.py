"""Help, and what a mistyped command line is told."""
import os
import re

from tool import ToolTest


class Usage(ToolTest):
    def test_version(self):
        self.assertRegex(self.lope("--version").stdout, r"^lope \d+\.\d+\.\d+\n$")

    def test_every_command_has_help_with_examples_of_its_own_options(self):
        commands = re.findall(r"^  (\w+)  ", self.lope("--help").stdout, re.M)
        self.assertLessEqual({"info", "pose", "convert"}, set(commands))
        for command in commands:
            text = self.lope(command, "--help").stdout
            self.assertEqual(text, self.lope("help", command).stdout)
            options, examples = text.split("Examples:\n")
            self.assertIn(f"  lope {command} ", examples)
            own = [line for line in examples.splitlines() if f"lope {command} " in line]
            for flag in re.findall(r" (--[a-z-]+)", " ".join(own)):
                self.assertIn(flag, options)

    def test_no_command(self):
        self.refused(2, [], "Usage:")

    def test_nearest_command(self):
        self.refused(2, ["covnert"], "did you mean 'convert'")

    def test_nearest_option(self):
        for typed in "--tims", "--time=1", "-times":
            self.refused(2, ["pose", "builtin:human", typed], "did you mean '--times'")

    def test_nearest_built_in_model(self):
        self.refused(1, ["info", "builtin:humna"], "did you mean 'builtin:human'")

    def test_missing_value(self):
        self.refused(2, ["pose", "builtin:human", "--clip"], "--clip needs a value")

    def test_too_few_and_too_many_files(self):
        self.refused(2, ["info"], "FILE is missing")
        self.refused(2, ["info", "a.glb", "b.glb"], "unexpected argument 'b.glb'")

    def test_last_of_a_repeated_option_wins(self):
        pose = self.json("pose", "builtin:human", "--no-vertices", "--times", "1", "--times=2")
        self.assertEqual(pose["times"], [2])

    def test_options_may_follow_the_file_in_a_posix_environment(self):
        done = self.lope("info", "builtin:human", "--json", env={**os.environ, "POSIXLY_CORRECT": "1"})
        self.assertEqual(done.stdout[0], "{")

    def test_lost_output_is_a_failure(self):
        for arguments in ["--help"], ["pose", "builtin:human"], ["info", "builtin:human", "--json"]:
            with open("/dev/full", "w") as full:
                self.assertIn("cannot write", self.lope(*arguments, status=1, stdout=full).stderr)
