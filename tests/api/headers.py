"""Reads the declarations of the public headers, which keep to a few plain shapes."""
import re
from pathlib import Path


def plain(type_name):
    return " ".join(re.sub(r"\bconst\b", "", type_name).split())


def parameter(text):
    type_name, name = re.fullmatch(r"(.*?)(\w+)", text.strip(), re.S).groups()
    return plain(type_name), name


def plain_fields(body):
    """(type, name) of those that are neither pointers nor arrays."""
    return [(type_name, name.strip())
            for type_name, names in re.findall(r"^\s*(\w+) ([\w, ]+);", body, re.M)
            for name in names.split(",")]


def included(folder, header, seen):
    if header in seen:
        return ""
    seen.add(header)
    text = (Path(folder) / header).read_text()
    return "".join(included(folder, other, seen)
                   for other in re.findall(r"^#include <(lope/\w+\.h)>", text, re.M)) + text


class Api:
    """What a library's own header declares, with all that it includes."""

    def __init__(self, folder, library="lope_script"):
        source = re.sub(r"/\*.*?\*/", "", included(folder, f"lope/{library}.h", set()), flags=re.S)
        text = re.sub(r"^#(?:\\\n|[^\n])*", "", source, flags=re.M)
        self.enums = set(re.findall(r"typedef enum (\w+)", text))
        self.objects = set(re.findall(r"typedef struct (\w+) \1;", text))
        self.fields = {name: plain_fields(body)
                       for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text, re.S)}
        # Those of no named type.
        self.constants = re.findall(r"^#define (LOPE_\w+) \(-?[\d.]+f?\)", source, re.M) + [
            name for body in re.findall(r"^enum \{(.*?)\}", text, re.S | re.M)
            for name in re.findall(r"(\w+) =", body)]
        found = re.findall(r"LOPE_API\s+(([\w\s*]+?)(lope_\w+)\((.*?)\));", text, re.S)
        assert len(found) == text.count("LOPE_API"), "a prototype was not understood"
        self.prototypes = {name: whole for whole, _, name, _ in found}
        self.functions = [
            (plain(result), name, [] if listed == "void" else list(map(parameter, listed.split(","))))
            for _, result, name, listed in found]
