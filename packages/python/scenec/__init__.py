"""3D figures from small text files, in notebooks, Sphinx and MkDocs."""

import os
import re
import subprocess
import sys
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from scenec._binary import SceneError, run
from scenec._data import encode

__all__ = ["Figure", "SceneError", "SceneWarning", "render"]


class SceneWarning(UserWarning):
    """A scene compiled, but perhaps not as its author meant. The message is the compiler's."""


@dataclass(frozen=True)
class Figure:
    """A drawn scene, which no later change to a file affects. A notebook shows it."""

    svg: str = field(repr=False)
    _source: str = field(repr=False)
    _options: tuple[str, ...] = field(repr=False)
    _data: bytes = field(repr=False)
    # The files that the scene read, as the compiler named its copies. It always gives the same
    # figure for the same input, so these fix every format without drawing any in advance.
    _snapshot: tuple[tuple[str, bytes], ...] = field(repr=False)

    def save(self, path: str | os.PathLike[str], *, zoom: float = 1) -> None:
        """Writes the figure as SVG, PNG, PDF or PPM, by the path's extension.

        `zoom` multiplies the pixels of a PNG or PPM, of which there are 96 to the inch.
        """
        with TemporaryDirectory() as copies:
            for name, contents in self._snapshot:
                Path(copies, name).write_bytes(contents)
            options = [f"--output={os.fspath(path)}", f"--zoom={zoom}", f"--root={copies}"]
            _compile(self._source, self._data, copies, [*options, *self._options])

    def _repr_svg_(self) -> str:
        return self.svg


def render(
    source: str,
    *,
    data: Mapping[str, object] | None = None,
    theme: Literal["light", "dark", "auto"] = "light",
    defines: Mapping[str, str | float] | None = None,
    root: str | os.PathLike[str] = ".",
) -> Figure:
    """Draws a scene, or raises `SceneError`.

    `data` gives the scene names for numbers, lists, arrays and data frames. `defines` replaces
    top-level `let` values with numbers or with expressions of the scene language. The scene names
    files from the working directory, and may read those under `root`.
    """
    options = [f"--theme={theme}"]
    for name, value in (defines or {}).items():
        options.append(
            f"--define={name}={str(value).lower() if isinstance(value, bool) else value}"
        )
    encoded = encode(data) if data is not None else b""
    with TemporaryDirectory() as copies:
        done = _compile(source, encoded, copies, [f"--root={os.fspath(root)}", *options])
        snapshot = tuple((copy.name, copy.read_bytes()) for copy in sorted(Path(copies).iterdir()))
    for message in re.split(r"(?m)^warning: ", done.stderr.decode(errors="replace"))[1:]:
        warnings.warn(message.rstrip(), SceneWarning, stacklevel=2)
    return Figure(done.stdout.decode(), source, tuple(options), encoded, snapshot)


def _compile(
    source: str, data: bytes, copies: str, options: list[str]
) -> subprocess.CompletedProcess[bytes]:
    arguments = ["-", f"--snapshot={copies}", *options]
    if not data:
        return run(arguments, source)
    with TemporaryDirectory() as folder:
        path = Path(folder, "data")
        path.write_bytes(data)
        return run([*arguments, f"--data={path}"], source)


def load_ipython_extension(shell: Any) -> None:
    """Adds `%%scene`. Importing the package in a notebook does so too."""
    from scenec._magic import register

    register(shell)


if _shell := getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)():
    load_ipython_extension(_shell)
