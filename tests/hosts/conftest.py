"""Builds small sites with the real hosts, which are on PATH."""

import shutil

import pytest
from checkout import CHECKOUT
from playwright.sync_api import sync_playwright
from project import Project, Swatch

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


@pytest.fixture
def swatch():
    return Swatch
