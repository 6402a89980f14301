"""Fixtures for tests in real editors.

`SCENEC` names the program, which is otherwise the debug build, and `EDITORS` a conda environment
with nvim, helix, tmux and code-server, which is otherwise the one that `.ci/run editors` makes.
"""

import os
import shlex
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", CHECKOUT / "target"))


@pytest.fixture(scope="session")
def target():
    return TARGET


@pytest.fixture(scope="session")
def editors():
    return Path(os.environ.get("EDITORS", TARGET / "ci/editors")).resolve()


@pytest.fixture(scope="session")
def environment(editors, tmp_path_factory):
    """With scenec and the editors on PATH, and none of the user's own settings."""
    scenec = Path(os.environ.get("SCENEC", TARGET / "debug/scenec")).resolve()
    path = os.pathsep.join([str(scenec.parent), str(editors / "bin"), os.defpath])
    home = tmp_path_factory.mktemp("home")
    # VS Code asks a login shell for its PATH.
    (home / ".profile").write_text(f"export PATH={shlex.quote(path)}\n")
    return {"PATH": path, "HOME": str(home), "LANG": "C.UTF-8"}


@pytest.fixture(scope="session")
def screenshots():
    folder = TARGET / "tmp/editors"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def manual_lines():
    """Gives the one block of docs/editors.md that is in a language."""

    def lines(language):
        [_, rest] = (CHECKOUT / "docs/editors.md").read_text().split(f"```{language}\n")
        return rest.split("```")[0]

    return lines
