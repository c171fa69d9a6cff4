"""Follows docs/guides/modding.md from top to bottom, as typed."""
import re
import shlex
from pathlib import Path

from tool import ToolTest

PAGE = Path(__file__).resolve().parents[2] / "docs/guides/modding.md"


class ModdingTest(ToolTest):
    def shell(self, line):
        program, *arguments = shlex.split(line)
        self.assertEqual(program, "lope")
        if arguments[0] == "console":
            self.session = arguments, [], []
        elif arguments[0] != "render" or "\n  render " in self.lope("--help").stdout:
            self.printed = self.lope(*arguments).stdout

    def console(self, line):
        arguments, typed, shown = self.session
        if line.startswith("lope> "):
            typed.append(line.removeprefix("lope> "))
        else:
            shown.append(r"(.*\n)+" if line == "..." else re.escape(line + "\n"))
        if line == "lope> quit":
            done = self.lope(*arguments, input="\n".join(typed))
            self.assertEqual(done.stderr, "")
            self.assertTrue(re.fullmatch("".join(shown), done.stdout), done.stdout)
            self.session = None

    def test_the_page_works_as_typed(self):
        self.session = None
        blocks = re.findall(r"([^\n]*)\n\n```(\w+)\n(.*?)```", PAGE.read_text(), re.S)
        self.assertEqual(2 * len(blocks), PAGE.read_text().count("```"))
        for before, kind, body in blocks:
            if kind in ("sh", "console"):
                for line in body.splitlines():
                    (self.shell if kind == "sh" else self.console)(line)
            elif kind == "text":
                self.assertEqual(self.printed, body)
            else:
                (self.folder / re.search(r"Save this as `(.*)`:", before)[1]).write_text(body)
        self.assertIsNone(self.session)
