"""Writes the benchmark's large input files."""

import random
import struct
from math import cos, isqrt, sin, tau
from pathlib import Path


def write_mesh(path: Path, triangles: int) -> None:
    """A binary STL of a bumpy, wavy ring with about this many triangles."""
    rows = isqrt(triangles // 7)
    columns = triangles // 2 // rows

    def vertex(u: float, v: float) -> tuple[float, float, float]:
        tube = 1 + 0.12 * sin(14 * u) * sin(7 * v)
        reach = 3 + tube * cos(v)
        return reach * cos(u), reach * sin(u), tube * sin(v) + 0.5 * sin(3 * u)

    grid = [
        [vertex(tau * i / columns, tau * j / rows) for j in range(rows)] for i in range(columns)
    ]
    with path.open("wb") as file:
        file.write(bytes(80) + struct.pack("<I", 2 * rows * columns))
        for i in range(columns):
            for j in range(rows):
                a, b, c, d = grid[i - 1][j - 1], grid[i][j - 1], grid[i][j], grid[i - 1][j]
                file.write(struct.pack("<12x9f2x12x9f2x", *a, *b, *c, *a, *c, *d))


def write_scatter(path: Path, rows: int) -> None:
    normal = random.Random(1).gauss
    lines = (",".join(f"{normal(0, 1):.4f}" for _ in range(3)) for _ in range(rows))
    path.write_text("\n".join(["x,y,z", *lines, ""]), encoding="utf-8")
