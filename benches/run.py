"""Measures scenec and its peers, and prints the results as Markdown.

    cargo build --release && python benches/run.py [figures] [samples] [peers] [scaling]

It needs GNU time, and for `peers` gnuplot, Asymptote and matplotlib. `SCENEC` names another binary.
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
Row = list[str]


@dataclass(frozen=True)
class Cost:
    ms: float
    megabytes: float
    kilobytes: float


@cache
def measure(command: Command, duration: float = 1) -> Cost:
    """The median time of the whole process, over so many seconds of runs but no fewer than 3."""
    peak = Path("peak.txt")
    subprocess.run(["time", "-f%M", f"-o{peak}", *command], check=True, stdout=subprocess.DEVNULL)
    program, seconds = shutil.which(command[0]) or command[0], list[float]()
    while len(seconds) < 3 or sum(seconds) < duration:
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

FIGURES = {
    "`oblique-axes`": scene("oblique-axes"),
    "`three-planes`": scene("three-planes"),
    "`bloch`": scene("bloch"),
    "`bracket`": scene("bracket"),
    "`lattice`": scene("lattice"),
    "Flat plot of 2,000 points": scene("flat-plot"),
    "Six flat panels": scene("panels"),
    "`dipole`": scene("dipole"),
    "`lorenz`": scene("lorenz"),
    "`ice-cream`": scene("ice-cream"),
    "`genus-two`": scene("genus-two"),
    "`engraving`": scene("engraving"),
    "60-frame turn of a cube": scene("turning-cube"),
    "1,000 labels": scene("labels"),
    "41×41 boxes": scene("boxes"),
    "41×41 boxes, `fill=none`": scene("bare-boxes"),
    "1,000 spheres": scene("spheres"),
    "1,500 translucent spheres": scene("glass"),
    "10,000 crossing triangles": scene("triangles"),
    "10,000 triangles, all overlapping": scene("pile"),
    "100,000 lines": scene("lines"),
    "100,000 rows of CSV": scene("cloud"),
    "A million coloured dots": scene("dots", "n=1000000"),
    "`tan(x/y)`": scene("poles"),
    "100² surface, lines": SURFACE,
    "316² surface, lines": LARGE_SURFACE,
    "100² surface, colour map": scene("mapped-surface"),
    "70,000-triangle mesh": scene("mesh"),
    "700,000-triangle mesh": LARGE_MESH,
}

# For each figure, our command, and those of the peers.
PEERS = {
    "Labelled cube": (
        scene("hidden-cube"),
        [gnuplot("cube"), matplotlib("cube"), asymptote("cube")],
    ),
    "Bloch sphere": (scene("bloch"), [matplotlib("bloch"), asymptote("bloch")]),
    "Three planes": (
        scene("three-planes"),
        [matplotlib("planes"), asymptote("planes")],
    ),
    "100² surface": (
        SURFACE,
        [gnuplot("wire-surface", 100), matplotlib("surface", "100")],
    ),
    "316² surface": (
        LARGE_SURFACE,
        [gnuplot("wire-surface", 316), matplotlib("surface", "316")],
    ),
    "41×41 boxes": (scene("boxes"), [gnuplot("boxes"), matplotlib("boxes")]),
    "1,000 spheres": (scene("spheres"), [matplotlib("spheres")]),
    "70,000-triangle mesh": (scene("mesh"), [matplotlib("mesh")]),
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
    "Coloured dots, from 100,000": (scene("dots"), scene("dots", "n=1000000")),
    "Arrows of a field, from 12³": (scene("arrows"), scene("arrows", "n=26")),
    "Lines of a flow, from 100": (scene("streamlines"), scene("streamlines", "n=1000")),
    "Equations, from 10": (scene("equations"), scene("equations", "n=100")),
    "Labels, from 1,000": (scene("labels"), scene("labels", "n=10000")),
}


def short(number: float) -> str:
    return f"{number:.1f}" if number < 20 else f"{number:,.0f}"


def figures() -> Iterator[Row]:
    yield ["Figure", "ms", "Memory, MB", "SVG, kB"]
    for name, command in FIGURES.items():
        yield [name, *map(short, vars(measure(command)).values())]


def samples() -> Iterator[Row]:
    yield ["Still samples", "ms"]
    paths = sorted((BENCHES.parent / "samples").glob("*.scene"))
    stills = [path.stem for path in paths if "animate" not in path.read_text(encoding="utf-8")]
    times = sorted((measure(scene(name), 0.3).ms, name) for name in stills)
    yield [f"The median of {len(times)}", short(statistics.median(ms for ms, _ in times))]
    for ms, name in reversed(times[-5:]):
        yield [f"`{name}`", short(ms)]


def peers() -> Iterator[Row]:
    yield ["Figure", "Program", "ms", "Memory, MB", "SVG, kB"]
    for name, (command, others) in PEERS.items():
        ours = measure(command)
        yield [name, "scenec", *map(short, vars(ours).values())]
        for other in others:
            pairs = zip(vars(measure(other)).values(), vars(ours).values(), strict=True)
            cells = [f"{short(value)} ({short(value / own)}×)" for value, own in pairs]
            program = {"gnuplot": "gnuplot", "asy": "Asymptote"}.get(other[0], "matplotlib")
            yield ["", program, *cells]


def scaling() -> Iterator[Row]:
    yield ["Ten times the input", "Time", "Memory"]
    for name, commands in SCALING.items():
        small, large = map(measure, commands)
        growth = [large.ms / small.ms, large.megabytes / small.megabytes]
        yield [name, *(f"{short(factor)}×" for factor in growth)]


def main() -> None:
    tables = {table.__name__: table for table in [figures, samples, peers, scaling]}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for source in [BENCHES / "scenes", BENCHES.parent / "samples"]:
            shutil.copytree(source, ".", dirs_exist_ok=True)
        write_scatter(Path("scatter.csv"), 100_000)
        for triangles in [70_000, 700_000]:
            write_mesh(Path(f"mesh-{triangles}.stl"), triangles)
        for name in sys.argv[1:] or tables:
            for index, cells in enumerate(tables[name]()):
                print("| " + " | ".join(cells) + " |", flush=True)
                if index == 0:
                    print("|---" * len(cells) + "|")
            print()


if __name__ == "__main__":
    main()
