"""3D figures from small text files, in notebooks, Sphinx and MkDocs."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from scenec._binary import SceneError, run

__all__ = ["Figure", "SceneError", "SceneWarning", "render"]


class SceneWarning(UserWarning):
    """A scene compiled, but perhaps not as its author meant. The message is the compiler's."""


@dataclass(frozen=True)
class Figure:
    """A drawn scene, which no later change to a file affects. A notebook shows it."""

    svg: str = field(repr=False)
    _source: str = field(repr=False)
    _options: tuple[str, ...] = field(repr=False)
    # The files that the scene read, as the compiler named its copies. It always gives the same
    # figure for the same input, so these fix every format without drawing any in advance.
    _snapshot: tuple[tuple[str, bytes], ...] = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the figure as SVG, PNG, PDF or PPM, by the path's extension."""
        with TemporaryDirectory() as copies:
            for name, contents in self._snapshot:
                Path(copies, name).write_bytes(contents)
            only_copies = [f"--snapshot={copies}", f"--root={copies}"]
            run(["-", f"--output={os.fspath(path)}", *only_copies, *self._options], self._source)

    def _repr_svg_(self) -> str:
        return self.svg


def render(
    source: str,
    *,
    theme: Literal["light", "dark", "auto"] = "light",
    defines: Mapping[str, str | float] | None = None,
    root: str | os.PathLike[str] = ".",
) -> Figure:
    """Draws a scene, or raises `SceneError`.

    `defines` replaces top-level `let` values with numbers or with expressions of the scene
    language. The scene names files from the working directory, and may read those under `root`.
    """
    options = [f"--theme={theme}"]
    for name, value in (defines or {}).items():
        options.append(
            f"--define={name}={str(value).lower() if isinstance(value, bool) else value}"
        )
    with TemporaryDirectory() as copies:
        done = run(["-", f"--snapshot={copies}", f"--root={os.fspath(root)}", *options], source)
        snapshot = tuple((copy.name, copy.read_bytes()) for copy in sorted(Path(copies).iterdir()))
    if done.stderr:
        warnings.warn(done.stderr.decode(errors="replace").rstrip(), SceneWarning, stacklevel=2)
    return Figure(done.stdout.decode(), source, tuple(options), snapshot)
