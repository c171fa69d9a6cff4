"""Measures with `lope bench --json`, then rewrites the tables and the chart of docs/performance.md.

    figures.py MODEL GCC_LOPE CLANG_LOPE [--runs N]

`./dev figures` builds the two programs and calls this.
"""
import argparse
import json
import math
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DOCS = Path(__file__).resolve().parent.parent / "docs"
CHARTED = ["play", "seek", "blend2", "palette", "frame_1", "frame_1000", "frame_10000", "skin"]

Report = dict[str, Any]


@dataclass(frozen=True)
class Timing:
    ns: float
    reference_ns: float | None
    per: str


Timings = dict[str, Timing]


def bench(command: list[str]) -> Report:
    print("figures:", *command, file=sys.stderr)
    report: Report = json.loads(subprocess.check_output([*command, "--json"]))
    return report


def least(reports: list[Report]) -> Timings:
    timings = {}
    for name, first in reports[0]["workloads"].items():
        runs = [report["workloads"][name] for report in reports]
        reference = first["reference_ns"] and min(run["reference_ns"] for run in runs)
        timings[name] = Timing(min(run["ns"] for run in runs), reference, first["per"])
    return timings


def figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def table(heads: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(cells) + " |" for cells in [heads, *rows]]
    return "\n".join([lines[0], "|---|" + "--:|" * (len(heads) - 1), *lines[1:]])


def speed_table(gcc: Timings, clang: Timings, portable: Timings) -> str:
    rows = []
    for name, own in gcc.items():
        rows.append([f"`{name}`" + ("" if own.per == "joint" else f", a {own.per}"), figure(own.ns),
                     figure(own.reference_ns),
                     f"{own.reference_ns / own.ns:.1f}" if own.reference_ns else "",
                     figure(clang[name].ns), figure(clang[name].reference_ns),
                     figure(portable[name].ns)])
    return table(["Workload", "lope, gcc", "Reference, gcc", "Times faster", "lope, clang",
                  "Reference, clang", "lope, gcc, SSE2 only"], rows)


def clip_table(report: Report) -> str:
    return table(["Clip", "kB", "Measured error, mm"],
                 [[clip["name"] or str(clip["index"]), f"{clip['bytes'] / 1000:.1f}",
                   f"{clip['error'] * 1000:.2f}"] for clip in report["clips"]])


def chart(reference: Timings, series: list[tuple[str, str, Timings]]) -> str:
    """Bars of each series' speed, as a multiple of the one reference's."""
    left, top, width, bar, gap = 110, 64, 560, 13, 14
    ratios = {name: [(reference[name].reference_ns or 0) / timings[name].ns
                     for _, _, timings in series] for name in CHARTED}
    most = 10 * math.ceil(max(max(row) for row in ratios.values()) / 10)
    pitch = bar * len(series) + gap
    bottom = top + pitch * len(CHARTED) - gap
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 {bottom + 32}" width="720" '
             'font-family="sans-serif" font-size="12" fill="#222">',
             '<rect width="100%" height="100%" fill="#fff"/>',
             f'<text x="{left}" y="22" font-size="15" font-weight="bold">'
             'Times faster than the scalar reference (gcc -O2)</text>']
    for index, (label, colour, _) in enumerate(series):
        x = left + 150 * index
        parts += [f'<rect x="{x}" y="35" width="11" height="11" fill="{colour}"/>',
                  f'<text x="{x + 16}" y="45">{label}</text>']
    for tick in range(0, most + 1, 10):
        x = left + width * tick // most
        parts += [f'<path d="M{x} {top - 6}V{bottom + 6}" stroke="#ddd"/>',
                  f'<text x="{x}" y="{bottom + 20}" text-anchor="middle">{tick}</text>']
    for row, name in enumerate(CHARTED):
        y = top + pitch * row
        parts.append(f'<text x="{left - 10}" y="{y + (pitch - gap) // 2 + 4}" '
                     f'text-anchor="end">{name}</text>')
        for (_, colour, _), ratio in zip(series, ratios[name]):
            length = round(width * ratio / most)
            parts += [f'<rect x="{left}" y="{y}" width="{length}" height="{bar - 1}" '
                      f'fill="{colour}"/>',
                      f'<text x="{left + length + 5}" y="{y + 10}" font-size="11">{ratio:.1f}</text>']
            y += bar
    return "\n".join([*parts, "</svg>", ""])


def replace_block(page: str, name: str, text: str) -> str:
    page, count = re.subn(f"(<!-- {name} -->\n).*?(<!-- end -->)",
                          lambda found: f"{found[1]}{text}\n{found[2]}", page, flags=re.DOTALL)
    if count != 1:
        sys.exit(f"figures: performance.md needs one block marked <!-- {name} -->")
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description="Rewrites the figures of docs/performance.md.")
    for name in ("model", "gcc", "clang"):
        parser.add_argument(name)
    parser.add_argument("--runs", type=int, default=5, help="of each program; the least time counts")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be 1 or more")
    commands = [[options.gcc, "bench", options.model], [options.clang, "bench", options.model],
                [options.gcc, "bench", options.model, "--isa", "portable"]]
    rounds = [[bench(command) for command in commands] for _ in range(options.runs)]
    gcc, clang, portable = (least(list(reports)) for reports in zip(*rounds))

    page = (DOCS / "performance.md").read_text(encoding="utf-8")
    page = replace_block(page, "speeds", speed_table(gcc, clang, portable))
    page = replace_block(page, "clips", clip_table(rounds[0][0]))
    drawing = chart(gcc, [("AVX2, gcc", "#0b5cad", gcc), ("AVX2, clang", "#6aaee8", clang),
                          ("SSE2 only, gcc", "#e08a1e", portable)])
    (DOCS / "performance.md").write_text(page, encoding="utf-8")
    (DOCS / "images/speed.svg").write_text(drawing, encoding="utf-8")
    print(speed_table(gcc, clang, portable))


if __name__ == "__main__":
    main()
