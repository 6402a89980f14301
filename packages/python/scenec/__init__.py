"""3D figures from small text files, in notebooks, Sphinx and MkDocs."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from scenec._binary import SceneError, run

__all__ = ["Figure", "SceneError", "render"]


@dataclass(frozen=True)
class Figure:
    """A drawn scene. A notebook shows it as a picture."""

    svg: str = field(repr=False)
    _source: str = field(repr=False)
    _options: tuple[str, ...] = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the figure as SVG, PNG, PDF or PPM, by the path's extension."""
        run(["-", f"--output={os.fspath(path)}", *self._options], self._source)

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
    options = [f"--theme={theme}", f"--root={os.fspath(root)}"]
    for name, value in (defines or {}).items():
        options.append(
            f"--define={name}={str(value).lower() if isinstance(value, bool) else value}"
        )
    return Figure(run(["-", *options], source).decode(), source, tuple(options))
