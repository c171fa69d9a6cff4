"""The man page and the completion scripts, tried in the shells themselves."""
import os
import pty
import re
import select
import shutil
import subprocess
import unittest

from tool import ToolTest


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"there is no {program}")


class Printed(ToolTest):
    def options(self):
        """Each command's long options, from its help."""
        commands = re.findall(r"^  (?!lope)(\w+) ", self.lope("--help").stdout, re.M)
        return {command: set(re.findall(r"^  (?:-\w, |    )(--[a-z-]+)",
                                        self.lope(command, "--help").stdout, re.M))
                for command in commands}

    def shell(self, *arguments):
        done = subprocess.run(arguments, cwd=self.folder, text=True, capture_output=True, check=True,
                              env={**os.environ, "HOME": str(self.folder)})
        self.assertEqual(done.stderr, "")
        return done.stdout


class ManPage(Printed):
    @needs("groff")
    def test_it_is_sound_and_has_every_option(self):
        (self.folder / "lope.1").write_text(self.lope("--man").stdout)
        text = self.shell("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=2000n", "lope.1")
        sections = dict(re.findall(r"^   (\w+)\n(.*?)Examples:", text, re.M | re.S))
        for command, options in self.options().items():
            listed = re.findall(r"^ +(?:-\w, )?(--[a-z-]+)", sections[command], re.M)
            self.assertEqual({"--help", *listed}, options)


class Offers:
    """For a shell whose `offers` gives what may finish the end of a line."""

    def setUp(self):
        super().setUp()
        (self.folder / "script").write_text(self.lope("--completion", self.name).stdout)

    def test_commands_and_their_options(self):
        options = self.options()
        self.assertEqual(self.offers("lope "), set(options))
        for command, wanted in options.items():
            self.assertEqual(self.offers(f"lope {command} a.glb --"), wanted)

    def test_values(self):
        self.assertEqual(self.offers("lope animate a.glb --style s"), {"smooth", "stepped"})
        self.assertEqual(self.offers("lope info a.glb --mirror "), {"z", "x"})
        self.assertEqual(self.offers("lope info builti"),
                         {"builtin:human", "builtin:horse", "builtin:yard"})


class Bash(Offers, Printed):
    name = "bash"

    def offers(self, line):
        return set(self.shell("bash", "-c", """source ./script; compopt() { echo "<$2>"; }
            COMP_LINE=$1 COMP_POINT=${#1}; _lope; echo "${COMPREPLY[@]}" """, "-", line).split()
                   ) - ({"<default>"} if "built" in line else set())

    def test_files_are_left_to_the_shell(self):
        for line in "lope info ", "lope convert a.glb -o ", "lope rig a.glb --rig=m":
            self.assertEqual(self.offers(line), {"<default>"})
        self.assertEqual(self.offers("lope animate a.glb --speed "), set())

    def test_a_colon_is_not_typed_twice(self):
        self.assertEqual(self.offers("lope info builtin:h"), {"human", "horse"})

    def test_the_words_offered_are_those_accepted(self):
        script = (self.folder / "script").read_text()
        lists = [(command, option, words)
                 for command, body in re.findall(r"^    (\w+)\)\n(.*?);;", script, re.M | re.S)
                 for option, words in re.findall(r"== (--[a-z-]+) \]\] && words='([^']+)'", body)]
        self.assertGreater(len(lists), 8)
        for command, option, words in lists:
            if option in ("--gait", "--mirror") and command != "info":
                continue
            output = {"animate": "a.glb", "convert": "a.lope", "render": "a.png"}.get(command)
            model = "a.bundle" if option == "--mirror" else "builtin:horse"
            done = self.lope(command, model, option, "?", *(["-o", output] if output else []),
                             *(["--gait", "canter"] if command == "animate" else []), status=2)
            accepted = re.search(r"is not one of ([a-z, ]+)", done.stderr)[1]
            self.assertEqual(set(words.split()), set(accepted.split(", ")), option)

    def test_another_shell(self):
        self.refused(2, ["--completion", "csh"], "bash, zsh, fish")
        self.refused(2, ["--completion"], "needs a shell")


@needs("fish")
class Fish(Offers, Printed):
    name = "fish"

    def offers(self, line):
        found = self.shell("fish", "--no-config", "-c", "source ./script; complete -C $argv[1]", line)
        return {row.split("\t")[0] for row in found.splitlines()}


@needs("zsh")
class Zsh(Offers, Printed):
    """zsh completes only at a terminal. Each offer is printed as it is added."""
    name = "zsh"
    start = """autoload compinit; compinit -D -u; source ./script; PS1=
        compadd() {
            if [[ " $*" == *' -'[OAD]' '* ]]; then builtin compadd "$@"; return; fi
            local -a found; builtin compadd -O found "$@"; print -l -- '<'$^found'>'
        }
        finish() { zle complete-word; print "<<end>>"; BUFFER=; }
        zle -N finish; bindkey '^I' finish"""

    def setUp(self):
        super().setUp()
        (self.folder / ".zshrc").write_text(self.start)
        self.terminal, other = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        zsh = subprocess.Popen(["zsh", "-d", "-i"], stdin=other, stdout=other, stderr=other,
                               cwd=self.folder, start_new_session=True,
                               env={**os.environ, "ZDOTDIR": str(self.folder), "TERM": "vt100"})
        os.close(other)
        self.addCleanup(zsh.wait)
        self.addCleanup(zsh.kill)

    def offers(self, line):
        os.write(self.terminal, f"{line}\t".encode())
        text = ""
        while "<<end>>" not in text:
            self.assertTrue(select.select([self.terminal], [], [], 60)[0], text)
            text += os.read(self.terminal, 1 << 16).decode()
        return set(re.findall(r"<([^<>]+)>\r", text)) - {"-h", "-o"}
