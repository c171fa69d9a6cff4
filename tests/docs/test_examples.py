"""Follows each page of the manual from top to bottom, as typed, in a folder of its own.

    sh        is run by bash, and must succeed. `lope console` opens the next `console` blocks
    console   is `$ ` commands or `lope> ` lines, with what they print. `...` stands for any text
    lua       is run on builtin:yard
    json      must parse
    c         is compiled as a function's body, with the variables of snippet.h
A block after "Save this as `NAME`" is saved instead, and one after "<!-- not run: WHY -->" is left.
"""
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from cast import Cast
from pages import PAGES, ROOT, blocks
from tool import LOPE

LOPE_PC = f"""Name: lope
Description: The core, as built
Version: 0
Cflags: -I{shlex.quote(str(ROOT / "include"))} -std=c11 -Wall -Wextra -Werror
Libs: {shlex.quote(os.environ["LOPE_CORE"])}
"""


class Examples(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        (cls.scratch / "lope").symlink_to(LOPE)
        (cls.scratch / "lope.pc").write_text(LOPE_PC)
        cls.cast = Cast(cls.scratch / "cast")

    def follow(self, page):
        self.folder = Path(tempfile.mkdtemp(dir=self.scratch))
        self.session, self.met = None, set()
        for block in blocks(page):
            with self.subTest(block.place):
                if block.file:
                    (self.folder / block.file).write_text(block.body, encoding="utf-8")
                    self.met.add(block.file)
                elif not block.excuse and block.kind not in ("cmake", "text"):
                    getattr(self, f"try_{block.kind}")(block.body)
        self.assertIsNone(self.session, "a console was left without `quit`")

    def bash(self, script, typed=""):
        """The reader's own models are brought in as the page first names them."""
        self.assertRegex(script, r"^(lope |cc |\./(?!dev\b))", "other programs need <!-- not run: WHY -->")
        for name in re.findall(r"[\w.-]+", re.sub(r"#.*| -o [\w.-]+(?![\w./-])", " ", script)):
            if name not in self.met and not (self.folder / name).exists():
                self.cast.bring(name, self.folder)
            self.met.add(name)
        done = subprocess.run(["bash", "-ec", script], cwd=self.folder, input=typed, encoding="utf-8",
                              capture_output=True, check=False,
                              env={**os.environ, "PATH": f"{self.scratch}{os.pathsep}{os.environ['PATH']}",
                                   "PKG_CONFIG_PATH": str(self.scratch)})
        self.assertEqual(done.returncode, 0, f"{script}\n{done.stderr}")
        return done

    def assert_shows(self, printed, shown):
        pattern = re.escape(shown).replace(re.escape("...\n"), "(?s:.*)").replace(re.escape("..."), ".*")
        self.assertTrue(re.fullmatch(pattern, printed), f"it printed:\n{printed}")

    def try_sh(self, body):
        if re.fullmatch(r"lope console \S+\n", body):
            self.session = body, [], []
        else:
            for line in body.replace("\\\n", "").splitlines():
                self.bash(line)

    def try_console(self, body):
        if body.startswith("$ "):
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.M):
                self.assert_shows(self.bash(command).stdout, shown)
            return
        command, typed, shown = self.session
        typed += re.findall(r"^lope> (.*\n)", body, re.M)
        shown.append(re.sub(r"^lope> .*\n", "", body, flags=re.M))
        if typed[-1] == "quit\n":
            self.session = None
            done = self.bash(command, "".join(typed))
            self.assertEqual(done.stderr, "")
            self.assert_shows(done.stdout, "".join(shown))

    def try_lua(self, body):
        (self.folder / "snippet.lua").write_text(body, encoding="utf-8")
        self.bash("lope run snippet.lua builtin:yard")

    def try_json(self, body):
        json.loads(body if body.startswith("{") else "{" + body + "}")

    def try_c(self, body):
        body = re.sub(r"^#include .*", "", body, flags=re.M)
        (self.folder / "snippet.c").write_text(f'#include "snippet.h"\nvoid snippet(void)\n{{\n{body}}}\n')
        shutil.copy(Path(__file__).with_name("snippet.h"), self.folder)
        self.bash("cc -fsyntax-only $(pkg-config --cflags lope) -Wno-unused-variable snippet.c")


for each in PAGES:
    setattr(Examples, "test_" + re.sub(r"\W", "_", str(each.relative_to(ROOT).with_suffix(""))),
            lambda self, page=each: self.follow(page))
