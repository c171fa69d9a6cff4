"""Every text that people save or type, as other editors and systems would have it."""
import base64
import json
import unicodedata

from mocap import ARM
from puppet import Puppet
from tool import ToolTest, pendulum

NAME = "Épaule gauche ずれ 한 ệ"
FOLDER = "Mes modèles"
MACHINE = {"version": 1, "name": "Clock", "layers": [{"name": "Base", "mask": ["Base/" + NAME], "states": [
    {"name": "Départ", "motion": NAME, "speed": 1.5}]}]}
SAVINGS = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "both, and no last newline": lambda text: text.rstrip().replace("\n", "\r\n").encode("utf-8-sig"),
}


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def as_json(value):
    return json.dumps(value, indent=1, ensure_ascii=False) + "\n"


def named_pendulum(name=NAME):
    model = pendulum()
    model["nodes"][1]["name"] = model["animations"][0]["name"] = name
    return model


class TextCase(ToolTest):
    def put(self, name, data):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return name

    def result(self, command, file):
        """What it prints, and what it writes."""
        output = self.folder / command[-1] if "-o" in command else None
        if "<" in command:
            with open(self.folder / file, "rb") as lines:
                return self.lope(*command[:-1], stdin=lines).stdout
        printed = self.lope(*(file if word == "{}" else word for word in command)).stdout
        return output.read_bytes() if output else printed

    def check(self, extension, text, command, refers=False, accents=True):
        """With `refers`, its names are another file's, so that their spelling must not matter."""
        wanted = self.result(command, self.put("plain/a" + extension, text))
        self.assertTrue(wanted)
        odd = f"{decomposed(FOLDER)}/a{extension.upper()}"
        for label, save in SAVINGS.items():
            with self.subTest(label):
                self.assertEqual(self.result(command, self.put(odd, save(text))), wanted)
        if refers:
            self.assertEqual(self.result(command, self.put(odd, text.replace(NAME, decomposed(NAME)))), wanted)
        for encoding in ["utf-16", "utf-16-le", "utf-16-be"] + ["latin-1"] * accents:
            with self.subTest(encoding), self.assertRaisesRegex(AssertionError, "1 != 0(.|\n)*UTF-8"):
                self.result(command, self.put(odd, text.encode(encoding, "replace")))


class SavedTest(TextCase):
    def test_gltf(self):
        self.check(".gltf", as_json(named_pendulum()), ["pose", "{}", "--clip", decomposed(NAME), "--times", "0.5"])

    def test_bvh(self):
        self.check(".bvh", ARM.replace("Elbow", NAME), ["pose", "{}", "--clip", "a", "--times", "0.7"])

    def test_unity_clip(self):
        self.lope("convert", self.write(named_pendulum("Bob")), "-o", "swing.anim")
        text = (self.folder / "swing.anim").read_text().replace("Base/Bob", "Base/" + NAME)
        self.check(".anim", text, ["convert", self.write(named_pendulum()), "{}", "-o", "out.glb"], refers=True)

    def test_rig_map(self):
        model = Puppet().model
        model["nodes"][2]["name"] = NAME
        self.check(".json", as_json({"version": 1, "unit": 1.5, "roles": {"head": NAME}}),
                   ["rig", self.write(model), "--json", "--rig", "{}"], refers=True)

    def test_tuning(self):
        self.check(".json", as_json({"version": 1, "planted": {"bounce": 1.25}}),
                   ["tuning", "{}", "-o", "out.json"], accents=False)

    def test_moves(self):
        self.check(".json", as_json({"version": 1, "actions": {"bow": {"curves": {
            "neck": [[0, 0], [0.5, -40], [1.2, 0]]}}}}), ["moves", "{}", "-o", "out.json"], accents=False)

    def test_machine(self):
        command = ["machine", self.write(named_pendulum()), "--add", "{}", "-o", "out.glb"]
        self.check(".json", as_json(MACHINE), command)
        self.result(command, self.put("a.json", decomposed(as_json(MACHINE))))
        self.assertIn("1 layer, 1 state", self.lope("info", "out.glb").stdout)

    def test_lua(self):
        self.check(".lua", f"-- A turn.\nadd_rotate('{NAME}', 'up', 45.5)\nstep(0.5)\n"
                   f"print(get('{NAME}').rotation[2], [[a\nb]])\n",
                   ["run", "{}", self.write(named_pendulum())], refers=True)

    def test_console(self):
        self.check(".txt", f'anim.rotate "Base/{NAME}" up 45.5\nstep 0.5 -- later\nget "{NAME}"\n',
                   ["console", self.write(named_pendulum()), "<"], refers=True)

    def test_a_unity_folder(self):
        (self.folder / "plain").mkdir()
        self.lope("convert", self.write(named_pendulum()), "--to", "unity", "-o", "plain/Doll")
        command = ["pose", "{}", "--clip", "0", "--times", "0.5"]
        files = [path for path in (self.folder / "plain").rglob("*") if path.is_file()]
        for path in files:
            name = path.name.partition(".")
            place = path.parent.relative_to(self.folder / "plain")
            self.put(f"{FOLDER}/{place}/{decomposed(name[0])}.{name[2].upper()}",
                     SAVINGS["both, and no last newline"](path.read_text()))
        self.assertEqual(self.result(command, FOLDER + "/Doll"), self.result(command, "plain/Doll"))
        for path in files:
            if path.suffix == ".meta":
                path.write_text(path.read_text(), "utf-16")
        self.assertRegex(self.lope("info", "plain/Doll").stderr, r"\.meta: the text is UTF-16")

    def test_a_buffer_whose_name_was_respelt(self):
        model = pendulum()
        wanted = self.json("pose", self.write(model))
        self.put(decomposed(f"{FOLDER}/clé.BIN"), base64.b64decode(model["buffers"][0]["uri"].split(",")[1]))
        model["buffers"][0]["uri"] = f"{FOLDER}/clé.bin"
        self.assertEqual(self.json("pose", self.write(model)), wanted)


class CommaTest(TextCase):
    ADVICE = "write decimals with a point, not a comma"

    def test_typed(self):
        walk = ["animate", "builtin:human", "--gait", "walk", "-o", "out.glb"]
        for more in (["--speed", "1,5"], ["--at", "1,5:speed 2"], ["--at", "1:speed 1,5"],
                     ["--ground", "slope:1,5"], ["--ground", "stairs:0,17,0,28"], ["--bvh-unit", "0,01"]):
            with self.subTest(more), self.assertRaisesRegex(AssertionError, self.ADVICE):
                self.lope(*walk, *more)
        self.assertIn(self.ADVICE, self.lope("console", "builtin:yard", input="step 1,5\n", status=1).stderr)

    def test_saved(self):
        self.refused(1, ["tuning", self.put("a.json", '{"version": 1,\n"planted": {"bounce": 1,25}}')],
                     "line 2", self.ADVICE)
        self.lope("convert", self.write(pendulum()), "-o", "a.anim")
        text = (self.folder / "a.anim").read_text()
        self.refused(1, ["info", self.put("a.anim", text.replace("time: 1\n", "time: 1,5\n"))], self.ADVICE)


class PastedTest(TextCase):
    def test_characters_that_only_look_right(self):
        self.refused(1, ["info", self.put("a.bvh", ARM.replace("0 1.5", "0\u00a01.5"))], "line 8", "no-break space")
        for text, words in (("{“version”: 1}", "curly quotes"), ('{"version": 1,}', "comma after the last"),
                            ('{"version": 1 // mine\n}', "no comments")):
            self.refused(1, ["tuning", self.put("a.json", text)], words)
        self.assertIn("minus sign", self.lope("console", "builtin:yard", input="anim.rotate Hull up \u22125\n",
                                              status=1).stderr)
