"""Runs the compiler, which holds all the logic that the adapters share."""

import functools
import importlib.metadata
import json
import os
import subprocess
from pathlib import Path
from typing import Any


class SceneError(Exception):
    """A scene did not compile. The message is the compiler's."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. The mistake is in the scene, so Python's frames would not help."""
        return str(self).splitlines()


@functools.cache
def _installed() -> str:
    # PATH lacks it whenever the environment is used without being activated.
    for file in importlib.metadata.files("scenec") or []:
        if file.name in ("scenec", "scenec.exe"):
            return str(file.locate())
    raise SceneError("the scenec program is missing; install the package again")


def run(arguments: list[str], text: str) -> subprocess.CompletedProcess[bytes]:
    """What the compiler prints, given `text`. The SCENEC variable names another build of it."""
    command = [os.environ.get("SCENEC") or _installed(), *arguments]
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    if done.returncode != 0:
        message = done.stderr.decode(errors="replace").rstrip()
        raise SceneError(message or f"scenec stopped with status {done.returncode}")
    return done


def embed(page: Path, root: Path, arguments: list[str], text: str) -> dict[str, Any]:
    """Draws text from `page`, letting its scenes read under `root`."""
    output = run(["embed", f"--page={page}", f"--root={root}", *arguments], text).stdout
    answer: dict[str, Any] = json.loads(output)
    return answer


def module_arguments(
    setting: str | bool, example: str, published: Path | None = None, top: str = ""
) -> list[str]:
    """The arguments of `embed` that let figures be turned. `top` leads to the top of the site."""
    if setting is False:
        return []
    arguments = [f"--module={setting}", f"--module-example={example}", f"--site-top={top}"]
    return [*arguments, f"--published={published}"] if published else arguments
