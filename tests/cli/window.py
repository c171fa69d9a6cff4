"""Runs `lope studio` in a virtual X server, and works it with real clicks and keys.

The studio describes each frame in the file that LOPE_STUDIO_REPORT names, so nothing here sleeps
for a set time: it waits for a control to appear, or for the frames that take in an event.
"""
import json
import os
import re
import shutil
import subprocess
import time
import unittest

from tool import LOPE, ToolTest

PATIENCE = 200  # Seconds. Only a failure takes this long.


class Screen:
    def __init__(self, size="1280x720", dpi=96):
        if not (shutil.which("Xvfb") and shutil.which("xdotool")):
            raise unittest.SkipTest("the window's tests need Xvfb and xdotool")
        reader, writer = os.pipe()
        # A held key must not repeat, however long the machine keeps its release waiting.
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-dpi", str(dpi), "-r",
             "-nolisten", "tcp", "-noreset"], pass_fds=[writer], stderr=subprocess.DEVNULL)
        os.close(writer)
        with os.fdopen(reader) as number:
            self.environment = {**os.environ, "DISPLAY": ":" + number.readline().strip(), "SDL_VIDEODRIVER": "x11"}

    def close(self):
        self.server.terminate()
        self.server.wait()


class Studio:
    def __init__(self, screen, folder, *arguments):
        self.file = folder / ".report.json"
        self.file.unlink(missing_ok=True)
        self.environment = {**screen.environment, "LOPE_STUDIO_REPORT": str(self.file)}
        # X11, D-Bus and Mesa keep memory until the process ends, in libraries that are unloaded by then.
        self.environment["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        self.process = subprocess.Popen([LOPE, "studio", *arguments], cwd=folder, env=self.environment)
        self.report, self.corner = {}, (0, 0)

    def wait(self, what, condition):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and self.process.poll() is None:
            if self.file.exists():
                self.report = json.loads(self.file.read_text())
                if result := condition(self.report):
                    return result
            time.sleep(0.01)
        raise AssertionError(f"waited in vain for {what}; the studio's status is {self.process.poll()}, "
                             f"and it last reported {self.report}")

    def start(self):
        self.wait("the first frames", lambda report: report["frame"] > 2)
        window = self.send("search", "--sync", "--onlyvisible", "--name", "lope studio").split()[0]
        self.corner = [int(number) for number in re.findall(r"^[XY]=(-?\d+)", self.send(
            "getwindowgeometry", "--shell", window), re.M)]
        # With no window manager, nothing else gives it the keyboard.
        self.send("windowfocus", "--sync", window)
        return self.settle()

    def send(self, *words):
        return subprocess.check_output(["xdotool", *map(str, words)], env=self.environment, text=True, timeout=PATIENCE)

    def settle(self):
        """Until all that was sent has been taken in, and what it changed has been laid out."""
        quiet_from = self.wait("a report", lambda report: report)["frame"] + 3

        def quiet(report):
            nonlocal quiet_from
            if report["busy"]:
                quiet_from = max(quiet_from, report["frame"] + 2)
            return report["frame"] >= quiet_from

        self.wait("the input to be taken", quiet)
        return self

    def do(self, *words):
        self.send(*words)
        self.settle()

    def place(self, control, across=0.5, down=0.5):
        left, top, right, bottom = self.wait(control, lambda report: report["controls"].get(control))
        return (self.corner[0] + round(left + across * (right - left)),
                self.corner[1] + round(top + down * (bottom - top)))

    def click(self, *controls, across=0.5):
        for control in controls:
            self.do("mousemove", *self.place(control, across), "click", 1)

    def drag(self, control, *shares, button=1):
        self.do("mousemove", *self.place(control, shares[0]), "mousedown", button)
        for share in shares[1:]:
            self.do("mousemove", *self.place(control, share))
        self.do("mouseup", button)

    def key(self, *keys):
        # SDL takes a key that is pressed again within 2 ms for one that is held.
        self.do("key", "--delay", 20, *keys)

    def enter(self, text):
        self.wait("a text field", lambda report: report["typing"])
        self.send("type", "--delay", 1, "--", text)
        self.key("Return")

    def run(self, *lines):
        """Types lines in the console, and gives what the last one printed."""
        self.key("grave")
        for line in lines:
            before = self.report["log_count"]
            self.enter(line)
            self.wait(line, lambda report, before=before: report["log_count"] > before)
        printed = self.report["log"][before - self.report["log_count"]:][1:]
        self.key("grave")
        return printed

    def ask(self, line):
        return json.loads(self.run(line)[0])

    def shows(self, control):
        return control in self.settle().report["controls"]

    def close(self):
        self.process.kill()
        self.process.wait()


class WindowTest(ToolTest):
    @classmethod
    def setUpClass(cls):
        cls.screen = Screen()
        cls.addClassCleanup(cls.screen.close)

    def studio(self, *arguments, screen=None):
        studio = Studio(screen or self.screen, self.folder, *arguments)
        self.addCleanup(studio.close)
        return studio.start()
