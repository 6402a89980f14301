"""Builds small sites with the real hosts, which are on PATH. SCENEC names the program."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
SCENEC = Path(os.environ.get("SCENEC", CHECKOUT / "target/debug/scenec")).absolute()
ENVIRONMENT = {
    **os.environ,
    "SCENEC": str(SCENEC),
    "PATH": os.pathsep.join(
        [str(SCENEC.parent), str(Path(sys.executable).parent), os.environ["PATH"]]
    ),
    "PYTHONPATH": str(CHECKOUT / "packages/python"),
    "NO_COLOR": "1",
}

MKDOCS_YML = """\
site_name: Test
theme: {%s font: false}
markdown_extensions:
  - admonition
  - pymdownx.snippets
  - pymdownx.superfences
  - scenec.markdown
"""
HOSTS = {
    "mdbook": {
        "command": "mdbook build",
        "output": "book/page.html",
        "files": {
            "book.toml": '[book]\nsrc = "docs"\n[preprocessor.scene]\ncommand = "scenec mdbook"\n',
            "docs/SUMMARY.md": "- [Page](page.md)\n",
        },
    },
    "sphinx": {
        "command": "sphinx-build -q docs site",
        "output": "site/page.html",
        "files": {
            "docs/conf.py": 'extensions = ["myst_parser", "scenec.sphinx"]\n'
            'root_doc = "page"\nhtml_theme = "furo"\nexclude_patterns = ["part.*"]\n',
        },
    },
    "mkdocs": {
        "command": "mkdocs build -q",
        "output": "site/page/index.html",
        "files": {"mkdocs.yml": MKDOCS_YML % "name: material,"},
    },
    "zensical": {
        "command": "zensical build",
        "output": "site/page/index.html",
        "files": {"mkdocs.yml": MKDOCS_YML % ""},
    },
    "pandoc": {
        "command": "pandoc docs/page.md --filter scenec -s -M title=Test -o page.html",
        "output": "page.html",
        "files": {},
    },
}


class Project:
    def __init__(self, root):
        self.root = root

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def read(self, name):
        return (self.root / name).read_text()

    def run(self, command, *, ok=True, **environment):
        """What the command printed, once it has succeeded or failed as expected."""
        done = subprocess.run(
            command.split() if isinstance(command, str) else command,
            cwd=self.root,
            env={**ENVIRONMENT, **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == ok, done.stdout
        return done.stdout


class Site(Project):
    """A project whose one page is docs/page.md."""

    def __init__(self, root, host):
        super().__init__(root)
        self.host = host
        self.output = root / HOSTS[host]["output"]
        for name, text in HOSTS[host]["files"].items():
            self.write(name, text)

    def build(self):
        self.run(HOSTS[self.host]["command"])
        return self.output.read_text()

    def fail(self):
        return self.run(HOSTS[self.host]["command"], ok=False)


@pytest.fixture
def checkout():
    return CHECKOUT


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return Project(tmp_path / "project")


@pytest.fixture(params=HOSTS)
def site(request, project):
    return Site(project.root, request.param)
