"""The manual's pages, and the fenced blocks in them."""
import re
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.S | re.M)

# `file` is set after "Save this as `NAME`", and `excuse` after "<!-- not run: WHY -->".
Block = namedtuple("Block", "place kind body file excuse")


def blocks(page):
    text = page.read_text(encoding="utf-8")
    for found in FENCE.finditer(text):
        before = text[:found.start()]
        lead = before.rstrip().rpartition("\n\n")[2]
        file = re.search(r"[Ss]ave\s+this\s+as\s+`([^`]+)`", lead)
        excuse = re.search(r"<!-- not run: (.+) -->$", lead)
        line = before.count("\n") + 1
        yield Block(f"{page.relative_to(ROOT)}:{line}", found[1], found[2], file and file[1],
                    excuse and excuse[1])


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))
