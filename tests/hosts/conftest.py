"""Builds small sites with the real hosts, which are on PATH."""

import io
import shutil
import subprocess
from pathlib import Path

import pytest
from checkout import CHECKOUT, ENVIRONMENT
from PIL import Image
from playwright.sync_api import sync_playwright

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

    def check_epub(self, name):
        # Debian's command is the jar itself. So short a run is quicker without Java's optimiser.
        program = Path(shutil.which("epubcheck")).resolve()
        java = ["java", "-XX:TieredStopAtLevel=1", "-jar"] if program.suffix == ".jar" else []
        assert "0 errors / 0 warnings" in self.run([*java, program, name])


class Site(Project):
    """A project whose one page is docs/page.md."""

    def __init__(self, root, host):
        super().__init__(root)
        self.host = host
        self.command = HOSTS[host]["command"]
        self.output = root / HOSTS[host]["output"]
        for name, text in HOSTS[host]["files"].items():
            self.write(name, text)

    def build(self):
        self.run(self.command)
        return self.output.read_text()

    def fail(self):
        return self.run(self.command, ok=False)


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


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def tab(chromium):
    """A browser's page with no network."""
    page = chromium.new_page(viewport={"width": 1000, "height": 800}, offline=True)
    yield page
    page.close()


class Swatch:
    """A figure that shows its default fill on the left and its default ink on the right."""

    block = """\
```scene
title "The color of a swatch"; canvas 200 100 scale=100 origin=(0,50); view front
polygon (0,0,-1) (0,1,-1) (0,1,1) (0,0,1) shade=none
line (0,1.4,0) (0,1.6,0) width=40
```
"""
    light = [(0xC9, 0xD6, 0xE8), (0, 0, 0)]
    dark = [(0x55, 0x65, 0x7F), (0xE8, 0xEA, 0xED)]

    @staticmethod
    def seen_in(tab):
        shot = tab.locator("figure svg[role=img]").first.screenshot()
        picture = Image.open(io.BytesIO(shot)).convert("RGB")
        return [picture.getpixel((picture.width * n // 4, picture.height // 2)) for n in (1, 3)]


@pytest.fixture
def swatch():
    return Swatch
