"""Tests of what `packages/build` makes, used as its users would. `SCENEC_PACKAGES` says where.

They need npm, `typst`, Poppler, Chromium and Firefox on PATH, and the program to compare with.
"""

import functools
import shutil
import subprocess
from pathlib import Path

import cases
import pytest


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A JavaScript project that has installed the tarball."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copytree(Path(__file__).parent / "project", folder, dirs_exist_ok=True)
    [tarball] = cases.PACKAGES.glob("scenec-*.tgz")
    install = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", tarball]
    subprocess.run(install, cwd=folder, check=True)
    return folder


@pytest.fixture(scope="session")
def answers(project):
    """Writes a group's cases into the project once, and gives the program's answers to them."""
    return functools.cache(lambda group: cases.write(group, project / "cases" / group.__name__))
