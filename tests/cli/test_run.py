"""lope run: Lua's bindings, and the sandbox's bounds."""
from tool import ToolTest


class RunTest(ToolTest):
    def run_lua(self, text, *options, status=0, name="mod.lua"):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.lope("run", name, "builtin:yard", *options, status=status)

    def fails(self, text, phrase, *options):
        self.assertIn(phrase, self.run_lua(text, *options, status=1).stderr, text)

    def test_commands_take_and_give_lua_values(self):
        done = self.run_lua("""
            local added = anim.spin("Propeller", {0, 0, 2}, nil, 1e3, {active = false})
            print(added.path, added.axis, added.target_speed, added.acceleration, added.active)
            anim.play("/", "Nod")
            print(step(1)[1].time, time(), #find("wheel"), tree("Boat")[2].path, remove_animations("Hull"))
            print(pcall(add_hover, "Hul"))""")
        self.assertEqual(done.stdout.splitlines(), [
            "Aircraft/Body/Propeller\tback\t360.0\t1000.0\tfalse", "0.5\t1.0\t6\tBoat/Hull\tfalse",
            "false\tadd_hover: no node 'Hul'; did you mean \"Boat/Hull\"?"])

    def test_every_path_that_is_given_finds_its_node(self):
        self.write({"asset": {"version": "2.0"}, "nodes": [{"name": "Twin"}, {"name": "Twin"}, {"name": "a b"}]})
        done = self.run_lua("""
            scene.open("model.gltf")
            for i, node in ipairs(tree()) do print(node.path, add_hover(node.path).path, find()[i]) end""")
        self.assertEqual(done.stdout, "#0\t#0\t#0\n#1\t#1\t#1\na b\ta b\ta b\n")

    def test_wrapped_functions_answer_as_lua_s_do(self):
        done = self.run_lua("""
            local co = coroutine.create(function() error("boom", 0) end)
            coroutine.resume(co)
            print(coroutine.close(co))""")
        self.assertEqual(done.stdout, "false\tboom\n")
        self.fails("setmetatable(1, {})", "bad argument #1 to 'setmetatable'")

    def test_a_script_that_runs_itself_is_told_so(self):
        self.fails("run('mod.lua')", "only 8 deep")

    def test_errors_give_the_script_and_the_line(self):
        for text, phrase in {"add_rotate('Hull', 'rigth')": "add_rotate: no axis 'rigth'; did you mean 'right'",
                             "add_bob('Hull', {tilt = 1})": "add_bob: no parameter 'tilt'",
                             "add_bob('Hull', 0/0)": "add_bob: amplitude: 'nan'", "get(print)": "get: path",
                             "get('Hull', 1)": "get: too many", "x = = 1": "unexpected symbol",
                             "error({})": "the error is a table", "error('plain', 0)": "plain",
                             "table.sort({1, {}})": "attempt to compare", "pairs(nil)()": "bad argument",
                             "local function f() return 1 + f() end f()": "stack overflow"}.items():
            self.fails("-- first\n" + text, "mod.lua:2: " + phrase)

    def test_scripts_as_editors_save_them(self):
        self.assertEqual(self.run_lua("\ufeff#!/usr/bin/env lope\r\nprint('é')\r\n").stdout, "é\n")
        self.assertEqual(self.run_lua("").stdout, "")
        self.fails("print(1)".encode("utf-16"), "UTF-8")
        self.assertNotIn("\x1b", self.run_lua(r"print('\27[2J')").stdout)

    def test_a_script_repeats_itself(self):
        text = "for key in pairs{pear = 1, fig = 1, apple = 1, 7, 8} do print(key) end print(math.random(1e9))"
        first, second = (self.run_lua(text).stdout for _ in range(2))
        self.assertEqual(first, second)
        self.assertEqual(first.split()[:5], ["1", "2", "apple", "fig", "pear"])

    def test_the_library_still_works(self):
        self.run_lua(r"""
            local text = ("key = value (a (b))\n"):rep(20000)
            local count = 0
            for line in text:gmatch("(.-)\n") do count = count + #line:match("%b()") end
            assert(count == 140000 and select(2, text:gsub("%f[%w]%w+", "%0")) == 80000)
            assert(("  a b "):match("^%s*(.-)%s*$") == "a b" and ("abab"):find("(ab)%1") and ("a.b"):find(".", 1, true) == 2)
            assert(("x]-1"):match("[]]%-?()[0-9]") == 4 and not pcall(string.find, "a", "[a") and not pcall(string.find, "a", "%"))
            local list = {3, 1, 2}
            table.sort(list) table.insert(list, 1, 0) table.remove(list)
            assert(table.concat(list) == "012" and load("return x", "", "t", {x = 4})() == 4)
            local counter = coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i, time()) end end)
            assert(counter() == 1 and counter() == 2 and select(2, xpcall(error, tostring, 5)) == "5")""")

    def test_any_pattern_can_be_counted(self):
        self.run_lua(r"""
            local function jumble(letters, most)
              local parts = {}
              for i = 1, math.random(0, most) do local at = math.random(#letters) parts[i] = letters:sub(at, at) end
              return table.concat(parts)
            end
            for _ = 1, 20000 do
              local text, pattern = jumble("ab(1)\0", 8), jumble("ab%%%[]^$()*+-?.bf1z\0", 8)
              pcall(string.gsub, text, pattern, "") pcall(string.find, text, pattern, math.random(-10, 10))
            end
            assert(not ("a"):find(("a?"):rep(5000) .. "x"))""")

    def test_nothing_reaches_outside(self):
        self.run_lua("""assert(not (io or os or debug or package or require or dofile or loadfile or string.dump))
                        assert(select(2, load("\\27Lua", "", "b")):find("binary chunk"))""")
        self.fails(b"\x1bLuaT\0", "bytecode")
        self.fails("setmetatable({}, {__gc = print})", "mod.lua:1: __gc")

    def test_every_endless_script_is_stopped(self):
        spin = "function() while true do end end"
        for text in ("while true do end", f"while true do pcall({spin}) end", f"xpcall({spin}, {spin})",
                     f"while true do coroutine.resume(coroutine.create({spin})) end",
                     f"coroutine.wrap(function() local x <close> = setmetatable({{}}, {{__close = {spin}}}) "
                     "while true do end end)()",
                     "('a'):rep(300):find('.-.-.-.-.-.-.-b')", "('a'):rep(60):gsub(('a?'):rep(60) .. 'b', '')",
                     "('a'):rep(1e5):find(('a'):rep(5e4) .. ')')", "(''):rep(math.maxinteger)",
                     "table.move({}, 1, 1e15, 2)", "while true do add_bob('Hull') end",
                     "scene.add('builtin:human') biped.drive('Human', 1) step(1e5)"):
            self.fails("\n" + text, "mod.lua:2: the script passed its limit of 2000000 instructions",
                       "--max-instructions", "2e6")
        self.fails("while true do end", "time limit", "--max-instructions", "1e15", "--max-seconds", "0.05")
        self.fails("table.insert(setmetatable({}, {__len = function() return 1e15 end}), 1, 1)", "__len")

    def test_memory_is_bounded(self):
        for text in ("local t = {} while true do t[#t + 1] = {} end", "local s = ('x'):rep(1e8)",
                     "for i = 1, 99 do scene.add('builtin:human', 'H' .. i) end",
                     "add_bob('Hull') add_bob('Body') bake('a.glb', 3600, 'Long', 1000)"):
            self.fails("\n" + text, "mod.lua:2: the script passed its memory limit of 4 MiB",
                       "--max-memory", "4", "--allow-write", ".")

    def test_writes_stay_in_the_allowed_folder(self):
        for folder in ("out", "out/sub", "private"):
            (self.folder / folder).mkdir()
        (self.folder / "private/kept.glb").write_text("kept")
        (self.folder / "out/door").symlink_to("../private")
        (self.folder / "out/link.glb").symlink_to("../private/kept.glb")
        self.fails("save('a.glb')", "--allow-write")
        for path in ("../a.glb", "sub/../../a.glb", f"{self.folder}/a.glb", "door/a.glb", "link.glb", "a.gltf"):
            self.fails(f"save('{path}')", "scripts may write only", "--allow-write", "out")
        self.run_lua("save('sub/a.glb')", "--allow-write", "out")
        self.assertEqual(list(self.folder.rglob("a.*")), [self.folder / "out/sub/a.glb"])
        self.assertEqual((self.folder / "private/kept.glb").read_text(), "kept")
        self.assertIn("may not write", self.lope("console", input="lua save('a.glb')", status=1).stderr)

    def test_reads_stay_beside_the_script(self):
        (self.folder / "mod").mkdir()
        (self.folder / "mod/helper.lua").write_text("shared = 3")
        (self.folder / "other.lua").write_text("print('read')")
        self.assertEqual(self.run_lua("run('helper.lua') print(shared)", name="mod/main.lua").stdout, "3\n")
        self.assertIn("may read only", self.run_lua("run('../other.lua')", name="mod/main.lua", status=1).stderr)
        self.fails("run('mod.lua')", "mod.lua:1: ")
