"""Draws one benchmark figure to out.svg with matplotlib: `with_matplotlib.py FIGURE [SIZE]`."""

import sys
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from mpl_toolkits.mplot3d.art3d import Poly3DCollection


def unit_sphere(steps: int) -> Any:
    around, down = np.meshgrid(np.linspace(0, 2 * np.pi, 2 * steps), np.linspace(0, np.pi, steps))
    return np.array([np.cos(around) * np.sin(down), np.sin(around) * np.sin(down), np.cos(down)])


def cube(axes: Any) -> None:
    axes.bar3d(0, 0, 0, 1, 1, 1, color=(0, 0, 0, 0), edgecolor="black")
    axes.plot([1, 0], [0, 1], [0, 1], "r--")
    corners = [(x, y, z) for z in (0, 1) for x, y in [(1, 0), (1, 1), (0, 1), (0, 0)]]
    for name, corner in zip("ABCDEFGH", corners, strict=True):
        axes.plot(*corner, "k.")
        axes.text(*corner, name)


def bloch(axes: Any) -> None:
    axes.plot_surface(*unit_sphere(20), color="skyblue", alpha=0.12)
    turn = np.linspace(0, 2 * np.pi, 100)
    axes.plot(np.cos(turn), np.sin(turn), 0, "k")
    tips = {"$x$": (1.4, 0, 0), "$y$": (0, 1.4, 0), "$z$": (0, 0, 1.4)}
    for name, tip in (tips | {r"$|\psi\rangle$": (0.35, 0.66, 0.67)}).items():
        axes.quiver(0, 0, 0, *tip, arrow_length_ratio=0.08)
        axes.text(*tip, name)
    axes.text(0, 0, 1, r"$|0\rangle$")
    axes.text(0, 0, -1, r"$|1\rangle$")
    axes.text(0, 0.1, 0.3, r"$\theta$")
    axes.text(0.3, 0.2, 0, r"$\varphi$")


def planes(axes: Any) -> None:
    square = np.array([(0, -1, -1), (0, 1, -1), (0, 1, 1), (0, -1, 1)])
    faces = [np.roll(square, axis, axis=1) for axis in range(3)]
    colors = ["tomato", "mediumseagreen", "cornflowerblue"]
    axes.add_collection3d(Poly3DCollection(faces, facecolors=colors, edgecolors="black"))


def surface(axes: Any) -> None:
    side = int(sys.argv[2])
    x, y = np.meshgrid(*[np.linspace(-10, 10, side)] * 2)
    z = 8 * np.sinc(np.hypot(x, y) / np.pi)
    axes.plot_surface(x, y, z, rcount=side, ccount=side, color="white", shade=False, ec="black")


def boxes(axes: Any) -> None:
    x, y = (grid.ravel() for grid in np.meshgrid(np.arange(1, 42), np.arange(1, 42)))
    axes.bar3d(x, y, 0, 0.8, 0.8, 4 + 3 * np.sin(x / 5) * np.cos(y / 5), edgecolor="black")


def spheres(axes: Any) -> None:
    ball = 0.04 * unit_sphere(8)
    for center in np.random.default_rng(1).random((1000, 3)):
        axes.plot_surface(*(ball + center[:, None, None]), color="skyblue")


def mesh(axes: Any) -> None:
    record = np.dtype([("normal", "<3f4"), ("corners", "<(3,3)f4"), ("spare", "<u2")])
    triangles = np.fromfile("mesh-70000.stl", record, offset=84)["corners"]
    axes.add_collection3d(Poly3DCollection(triangles, facecolors="#c9d6e8", shade=True))


def main() -> None:
    figure = Figure(figsize=(8, 6))
    axes = figure.add_subplot(projection="3d")
    axes.set_axis_off()
    drawers = [cube, bloch, planes, surface, boxes, spheres, mesh]
    {draw.__name__: draw for draw in drawers}[sys.argv[1]](axes)
    figure.savefig("out.svg")


if __name__ == "__main__":
    main()
