"""Measures scenec against its targets and its peers, and prints the results as Markdown.

    cargo build --release && python benches/run.py [targets] [peers] [scaling]

It needs GNU time, and for `peers` gnuplot, Asymptote and matplotlib. `SCENEC` names another binary.
The exit status is 1 if a target is missed.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from inputs import write_mesh, write_scatter

BENCHES = Path(__file__).resolve().parent
SCENEC = str(Path(os.environ.get("SCENEC", BENCHES.parent / "target/release/scenec")).resolve())
OUTPUT = Path("out.svg")

Command = tuple[str, ...]
# A table's cells, and whether they meet their targets.
Row = tuple[list[str], bool]


@dataclass(frozen=True)
class Cost:
    ms: float
    megabytes: float
    kilobytes: float


@cache
def measure(command: Command) -> Cost:
    """The median time of the whole process, over 2 seconds of runs but no fewer than 3."""
    peak = Path("peak.txt")
    subprocess.run(["time", "-f%M", f"-o{peak}", *command], check=True, stdout=subprocess.DEVNULL)
    program, seconds = shutil.which(command[0]) or command[0], list[float]()
    while len(seconds) < 3 or sum(seconds) < 2:
        OUTPUT.unlink()
        start = time.perf_counter()
        # `subprocess` would add a good part of a millisecond.
        if os.waitpid(os.posix_spawn(program, command, os.environ), 0)[1]:
            sys.exit(f"failed: {' '.join(command)}")
        seconds.append(time.perf_counter() - start)
    megabytes = int(peak.read_text(encoding="utf-8")) * 1024 / 1e6
    return Cost(1000 * statistics.median(seconds), megabytes, OUTPUT.stat().st_size / 1000)


def scene(name: str, *definitions: str) -> Command:
    return (SCENEC, f"{name}.scene", "-o", str(OUTPUT), *(f"-D{each}" for each in definitions))


def gnuplot(name: str, n: int = 0) -> Command:
    return ("gnuplot", "-e", f"n={n}", str(BENCHES / f"gnuplot/{name}.gp"))


def asymptote(name: str) -> Command:
    return ("asy", "-f", "svg", "-render", "0", "-o", "out", str(BENCHES / f"asymptote/{name}.asy"))


def matplotlib(*arguments: str) -> Command:
    return (sys.executable, str(BENCHES / "with_matplotlib.py"), *arguments)


SURFACE, LARGE_SURFACE = scene("wire-surface"), scene("wire-surface", "n=316")
LARGE_MESH = scene("mesh", 'file="mesh-700000.stl"')

# The most milliseconds, megabytes and kilobytes allowed; 0 where there is no target.
TARGETS = {
    "`oblique-axes`": (scene("oblique-axes"), Cost(3, 0, 0)),
    "`three-planes`": (scene("three-planes"), Cost(3, 0, 3)),
    "`bloch`": (scene("bloch"), Cost(5, 0, 15)),
    "`bracket`": (scene("bracket"), Cost(20, 0, 10)),
    "`lattice`": (scene("lattice"), Cost(30, 0, 60)),
    "Flat plot of 2,000 points": (scene("flat-plot"), Cost(8, 0, 0)),
    "Six flat panels": (scene("panels"), Cost(25, 0, 0)),
    "`dipole`": (scene("dipole"), Cost(25, 0, 0)),
    "`lorenz`": (scene("lorenz"), Cost(60, 0, 0)),
    "`ice-cream`": (scene("ice-cream"), Cost(100, 0, 60)),
    "`genus-two`": (scene("genus-two"), Cost(100, 0, 60)),
    "`engraving`": (scene("engraving"), Cost(100, 0, 120)),
    "60-frame turn of a cube": (scene("turning-cube"), Cost(100, 0, 0)),
    "1,000 labels": (scene("labels"), Cost(100, 0, 0)),
    "41×41 boxes": (scene("boxes"), Cost(60, 0, 200)),
    "1,000 spheres": (scene("spheres"), Cost(300, 0, 0)),
    "10,000 crossing triangles": (scene("triangles"), Cost(1000, 0, 0)),
    "10,000 triangles, all overlapping": (scene("pile"), Cost(1000, 0, 0)),
    "100,000 lines": (scene("lines"), Cost(300, 150, 0)),
    "100,000 rows of CSV": (scene("cloud"), Cost(500, 0, 0)),
    "100² surface, lines": (SURFACE, Cost(0, 0, 130)),
    "316² surface, lines": (LARGE_SURFACE, Cost(0, 100, 500)),
    "100² surface, colour map": (scene("mapped-surface"), Cost(80, 0, 150)),
    "70,000-triangle mesh": (scene("mesh"), Cost(250, 0, 400)),
    "700,000-triangle mesh": (LARGE_MESH, Cost(0, 500, 0)),
}

# For each figure, our command, and each peer's with how many times slower it must be.
PEERS = {
    "Labelled cube": (
        scene("hidden-cube"),
        [(gnuplot("cube"), 0), (matplotlib("cube"), 100), (asymptote("cube"), 100)],
    ),
    "Bloch sphere": (scene("bloch"), [(matplotlib("bloch"), 100), (asymptote("bloch"), 100)]),
    "Three planes": (
        scene("three-planes"),
        [(matplotlib("planes"), 100), (asymptote("planes"), 100)],
    ),
    "100² surface": (
        SURFACE,
        [(gnuplot("wire-surface", 100), 10), (matplotlib("surface", "100"), 0)],
    ),
    "316² surface": (
        LARGE_SURFACE,
        [(gnuplot("wire-surface", 316), 20), (matplotlib("surface", "316"), 0)],
    ),
    "41×41 boxes": (scene("boxes"), [(gnuplot("boxes"), 2), (matplotlib("boxes"), 0)]),
    "1,000 spheres": (scene("spheres"), [(matplotlib("spheres"), 0)]),
    "70,000-triangle mesh": (scene("mesh"), [(matplotlib("mesh"), 0)]),
}

# Pairs whose second has ten times the input of the first.
SCALING = {
    "Lines, from 100,000": (scene("lines"), scene("lines", "n=1000000")),
    "Boxes, from 41×41": (scene("boxes"), scene("boxes", "n=130")),
    "Spheres, from 1,000": (scene("spheres"), scene("spheres", "n=10000")),
    "Surface, from 100²": (SURFACE, LARGE_SURFACE),
    "Mesh, from 70,000": (scene("mesh"), LARGE_MESH),
    "Detail in one corner, from 100²": (scene("corner"), scene("corner", "n=316")),
    "All overlapping, from 1,000": (scene("pile", "n=1000"), scene("pile")),
}
MOST_GROWTH = 13


def short(number: float) -> str:
    return f"{number:.1f}" if number < 20 else f"{number:,.0f}"


def targets() -> Iterator[Row]:
    yield ["Figure", "ms", "Memory, MB", "SVG, kB"], True
    for name, (command, limits) in TARGETS.items():
        pairs = list(zip(vars(measure(command)).values(), vars(limits).values(), strict=True))
        cells = [short(value) + (f" (< {limit:,})" if limit else "") for value, limit in pairs]
        yield [name, *cells], all(value < limit for value, limit in pairs if limit)


def peers() -> Iterator[Row]:
    yield ["Figure", "Program", "ms", "Memory, MB", "SVG, kB"], True
    for name, (command, others) in PEERS.items():
        ours = measure(command)
        yield [name, "scenec", *map(short, vars(ours).values())], True
        for other, least in others:
            theirs = measure(other)
            pairs = zip(vars(theirs).values(), vars(ours).values(), strict=True)
            cells = [f"{short(value)} ({short(value / own)}×)" for value, own in pairs]
            program = {"gnuplot": "gnuplot", "asy": "Asymptote"}.get(other[0], "matplotlib")
            yield ["", program, *cells], theirs.ms >= least * ours.ms


def scaling() -> Iterator[Row]:
    yield ["Ten times the input", "Time", "Memory"], True
    for name, commands in SCALING.items():
        small, large = map(measure, commands)
        growth = [large.ms / small.ms, large.megabytes / small.megabytes]
        yield [name, *(f"{short(factor)}×" for factor in growth)], max(growth) <= MOST_GROWTH


def main() -> int:
    tables = {table.__name__: table for table in [targets, peers, scaling]}
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for source in [BENCHES / "scenes", BENCHES.parent / "samples"]:
            shutil.copytree(source, ".", dirs_exist_ok=True)
        write_scatter(Path("scatter.csv"), 100_000)
        for triangles in [70_000, 700_000]:
            write_mesh(Path(f"mesh-{triangles}.stl"), triangles)
        for name in sys.argv[1:] or tables:
            for index, (cells, met) in enumerate(tables[name]()):
                print("| " + " | ".join(cells) + (" |" if met else " **missed** |"), flush=True)
                if index == 0:
                    print("|---" * len(cells) + "|")
                all_met &= met
            print()
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
