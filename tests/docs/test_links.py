"""The manual's links lead somewhere, and what it names exists."""
import re
import unittest

from pages import PAGES, ROOT, blocks, prose
from tool import ToolTest

SOURCES = [path for folder in ("include", "src", "apps", "bench", "tests", "examples", "fuzz", "cmake")
           for path in (ROOT / folder).rglob("*")
           if path.suffix in (".c", ".h", ".cpp", ".py", ".sh", ".cmake") and "compat" not in path.parts]


def anchors(page):
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            for title in re.findall(r"^#+ (.*)", prose(page), re.M)}


def links(page):
    for target, anchor in re.findall(r"\]\((?!\w+://)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / target).resolve() if target else page, anchor


class Links(unittest.TestCase):
    def test_each_leads_to_a_file_and_heading(self):
        self.assertEqual([f"{page.relative_to(ROOT)}: {target}#{anchor}"
                          for page in PAGES for target, anchor in links(page)
                          if not target.exists() or anchor and anchor not in anchors(target)], [])

    def test_the_readme_lists_every_page(self):
        listed = {target for target, _ in links(ROOT / "README.md")}
        self.assertEqual(set(ROOT.glob("docs/**/*.md")) - listed, set())

    def test_the_sources_name_pages_that_exist(self):
        self.assertEqual([f"{source}: {name}" for source in [*SOURCES, ROOT / "dev"]
                          for name in re.findall(r"\bdocs/[\w/-]+\.md", source.read_text(encoding="utf-8"))
                          if not (ROOT / name).exists()], [])

    def test_every_example_says_its_kind(self):
        """An indented or unmarked one would escape test_examples.py."""
        kinds = "sh", "console", "lua", "json", "c", "cmake", "text"
        self.assertEqual([block.place for page in PAGES for block in blocks(page) if block.kind not in kinds], [])
        self.assertEqual([f"{page.name}: {line}" for page in PAGES
                          for line in re.findall(r"\n\n    (\S.*)", prose(page))], [])


class Names(ToolTest):
    def test_the_c_names_in_the_text_exist(self):
        code = "".join(path.read_text(encoding="utf-8") for path in [*SOURCES, ROOT / "CMakeLists.txt"]
                       if path.parent.name != "docs")
        known = set(re.findall(r"\w+", code))
        self.assertEqual([f"{page.name}: {name}" for page in PAGES
                          for name in re.findall(r"`((?:lope|LOPE)_\w+)[`.]", prose(page)) if name not in known], [])

    def test_every_warning_code_is_explained(self):
        manual = "".join(map(prose, PAGES))
        codes = {code for path in SOURCES if path.relative_to(ROOT).parts[0] in ("src", "apps")
                 for code in re.findall(r'_warn\([^;"]*"([a-z]+(?:-[a-z]+)+)"', path.read_text(encoding="utf-8"))}
        self.assertIn("rig-unsure", codes)
        self.assertEqual({code for code in codes if f"`{code}`" not in manual}, set())

    def test_every_command_and_option_is_in_the_manual(self):
        manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
        for command in re.findall(r"^  (?!lope)(\w+) ", self.lope("--help").stdout, re.M):
            self.assertIn(f"[`{command}`]", manual)
            options = re.findall(r"^  (?:-\w, |    )(--[a-z-]+)", self.lope(command, "--help").stdout, re.M)
            self.assertEqual([option for option in options if not re.search(option + r"(?![\w-])", manual)], [],
                             command)
