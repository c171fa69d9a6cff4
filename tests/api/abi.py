"""Checks the public interface against the baseline, with abidiff. `./dev abi` runs it.

    abi.py BUILD_FOLDER [--update]

abidiff is shown a stand-in library, compiled from the headers with an empty body for each function.
Its debug information thus holds the public types and no others, and needs no second build of lope.
The real libraries are compiled against the same headers, and must export just those functions.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from headers import Api

ROOT = Path(__file__).resolve().parents[2]
BASELINE = ROOT / "tests/compat/lope.abi"
LIBRARIES = ("lope", "lope_io", "lope_script")

# Besides those that start with `size`. The library owns these, or is told their size.
GROWABLE = {"lope_footstep", "lope_ground", "lope_hoof_fall", "lope_layer_status",
            "lope_machine_event", "lope_match", "lope_material", "lope_member", "lope_parameter",
            "lope_scene_event", "lope_surface"}

# Indentation, and attributes that are the same throughout.
NOISE = re.compile(r"^ +| (visibility|binding|access|mangled-name)='[^']*'", re.M)


def run(*command, **options):
    return subprocess.run(list(map(str, command)), text=True, stdout=subprocess.PIPE, check=True,
                          **options).stdout


def export_faults(include, build):
    for library in LIBRARIES:
        listing = run("nm", "--dynamic", "--defined-only", "--format=just-symbols",
                      Path(build) / f"lib{library}.so")
        exported, declared = set(listing.split()), set(Api(include, library).prototypes)
        yield from (f"lib{library} lacks {name}\n" for name in sorted(declared - exported))
        yield from (f"lib{library} exports {name}, which lope/{library}.h does not declare\n"
                    for name in sorted(exported - declared))


def stand_in_source(api):
    constants = "".join(f"{name}_ = (int){name},\n" for name in api.constants)
    return ("#include <lope/lope_script.h>\n"
            f"enum constants {{\n{constants}}} lope_constants;\n"
            + "".join(f"{each} {{ __builtin_trap(); }}\n" for each in api.prototypes.values()))


def version_script(include):
    """Tags each function with the lowest library that has it, so that none can move up."""
    script, taken = "", set()
    for library in LIBRARIES:
        names = set(Api(include, library).prototypes) - taken
        script += f"{library} {{ global: {'; '.join(sorted(names))}; }};\n"
        taken |= names
    return script


def describe(include):
    """abidw's XML for these headers."""
    api = Api(include)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "lope.c").write_text(stand_in_source(api))
        Path(scratch, "lope.map").write_text(version_script(include))
        run("gcc", "-std=c11", "-g", "-shared", "-fPIC", "-nostdlib", "-I", include, "lope.c",
            "-Wl,--version-script=lope.map", "-o", "lope.so", cwd=scratch)
        xml = run("abidw", "--no-architecture", "--no-corpus-path", "--no-comp-dir-path",
                  "--no-show-locs", "--no-elf-needed", "--no-parameter-names",
                  "--no-write-default-sizes", "--type-id-style", "hash", "lope.so", cwd=scratch)
    unseen = [name for name in [*api.fields, *api.enums] if f"name='{name}'" not in xml]
    assert not unseen, f"no function leads to {unseen}, so abidiff would not see them"
    return NOISE.sub("", xml)


def by_name(tree, tag):
    return {element.get("name"): element for element in tree.iter(tag)}


def field_name(member):
    return member.find("var-decl").get("name")


def offset(member):
    return int(member.get("layout-offset-in-bits"))


def without_growth(new, old):
    """Takes out appended fields and new enum values, so that any difference left is a fault.
    A suppression would not do: it hides every other change to a struct that has grown."""
    structs = by_name(new, "class-decl")
    for name, before in by_name(old, "class-decl").items():
        fields, now = before.findall("data-member"), structs.get(name)
        if now is None or not fields or not (name in GROWABLE or field_name(fields[0]) == "size"):
            continue
        known = set(map(field_name, fields))
        for member in now.findall("data-member"):
            if field_name(member) not in known and offset(member) > offset(fields[-1]):
                now.remove(member)
                now.set("size-in-bits", before.get("size-in-bits"))
    enums = by_name(new, "enum-decl")
    for name, before in by_name(old, "enum-decl").items():
        known = by_name(before, "enumerator")
        for value in enums[name].findall("enumerator") if name in enums else []:
            if value.get("name") not in known:
                enums[name].remove(value)
    return new


def breaks(baseline, xml):
    """abidiff's report, or "" if all that the baseline has is still there, as it was."""
    new = without_growth(ElementTree.fromstring(xml), ElementTree.parse(baseline).getroot())
    with tempfile.NamedTemporaryFile(suffix=".abi") as file:
        ElementTree.ElementTree(new).write(file.name)
        # Renames count as harmless to abidiff, but they break source.
        done = subprocess.run(["abidiff", "--no-added-syms", "--harmless", str(baseline), file.name],
                              text=True, capture_output=True, check=False)
    return f"{done.stdout}{done.stderr}abidiff gave {done.returncode}\n" if done.returncode else ""


def main(build, *options):
    if options not in ((), ("--update",)):
        sys.exit("usage: ./dev abi [--update]")
    faults = "".join(export_faults(ROOT / "include", build))
    xml = describe(ROOT / "include")
    broken = breaks(BASELINE, xml)
    print(faults + broken, end="")
    if faults or (broken and not options):
        sys.exit("abi: this would break what is released; docs/api.md says what may change")
    if options:
        BASELINE.write_text(xml)
        print(f"abi: wrote {BASELINE.relative_to(ROOT)}" + (", DESPITE THE ABOVE" if broken else ""))
    else:
        print(f"abi: all that {BASELINE.relative_to(ROOT)} records is as it was")


if __name__ == "__main__":
    main(*sys.argv[1:])
