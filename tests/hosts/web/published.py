"""One small site in each host that can turn figures, to be served under a base path."""

import os
import shutil
import tarfile
from pathlib import Path

from checkout import CHECKOUT

PACKAGES = Path(os.environ.get("SCENEC_PACKAGES", CHECKOUT / "target/packages"))
GENERATORS = Path(os.environ.get("SITE_GENERATORS", CHECKOUT / "target/ci/sites/node_modules"))
JAVASCRIPT = Path(__file__).parent / "generators"

CAPTION = '<b>a</b> & "q" *a* {{ d }}'
LABEL = "{{ 1 + 1 }}  <i>"
UNREAD = "a table that no scene reads"
HOME = "# Home\n\n[Go deep](part/deep.md#turning)\n"
DEEP = f"""\
---
title: Deep
---

# Deep

```scene
:turn:
:slider: r 0.2..0.6
:slider: a 0deg..90deg
:name: turning
:caption: {CAPTION}
:alt: A ball on a cube
:source:
let r = 0.4  # the ball's radius
let a = 30deg
include "../../figures/cube.scene"
sphere (0.5,0.5,1.2) r gold
label (cos(a),0,1.5) "{LABEL}"
```

[Go home](../index.md)

{{swatch}}
"""
CUBE = 'title "{}"; for p in csv("corners.csv") {{ box (0,0,0) (p.x,1,1) skyblue hidden=dashed }}\n'

MKDOCS_YML = """\
site_name: Test
site_url: %s
theme:
  %s
  font: false
  features: [navigation.instant]
  palette:
    - {scheme: default, toggle: {icon: material/brightness-7, name: Darken}}
    - {scheme: slate, toggle: {icon: material/brightness-4, name: Lighten}}
markdown_extensions:
  - pymdownx.superfences
  - scenec.markdown: {module: turn}
"""
BOOK_TOML = """\
[book]
src = "docs"
[build]
build-dir = "site"
[preprocessor.scene]
command = "scenec mdbook"
module = "turn"
"""
CONF_PY = """\
extensions = ["myst_parser", "scenec.sphinx"]
html_theme = "furo"
myst_heading_anchors = 1
scene_root = ".."
scene_module = "turn"
"""

# The command, where the module goes, the nested page's address, and what to click for dark.
HOSTS = {
    "mdbook": (
        "mdbook build",
        "docs",
        "part/deep.html",
        ["[id$=theme-toggle]", "button[id$=navy]"],
    ),
    "sphinx": (
        "sphinx-build -q -b dirhtml -d cache docs site",
        "docs",
        "part/deep/",
        [".theme-toggle"],
    ),
    "mkdocs": ("mkdocs build -q", "docs", "part/deep/", ["[title=Darken]"]),
    "zensical": ("zensical build", "docs", "part/deep/", ["[title=Darken]"]),
    "docusaurus": (
        "docusaurus build --out-dir site",
        "static",
        "part/deep/",
        ["[class*=toggleButton]"],
    ),
    "vitepress": ("vitepress build", "docs/public", "part/deep.html", [".VPSwitchAppearance"]),
}


def install_package(project):
    """Unpacks the npm package in the project, with the site generators a folder above it."""
    assert GENERATORS.is_dir(), f"`.ci/run sites` installs {GENERATORS}"
    (project.root.parent / "node_modules").symlink_to(GENERATORS.resolve())
    [tarball] = PACKAGES.glob("scenec-*.tgz")
    with tarfile.open(tarball) as archive:
        archive.extractall(project.root / "node_modules", filter="data")
    (project.root / "node_modules/package").rename(project.root / "node_modules/scenec")


class Published:
    """A site whose home page has no figure, and whose nested page has one that turns."""

    def __init__(self, project, host, address, swatch):
        self.project, self.host, self.home = project, host, address
        self.command, published, deep, self.dark_switch = HOSTS[host]
        self.deep = address + deep
        self.module = project.root / published / "turn"
        self.output = project.root / "site"
        project.write("docs/index.md", HOME)
        project.write("docs/part/deep.md", DEEP.replace("{swatch}", swatch))
        project.write("figures/cube.scene", CUBE.format("Filed"))
        project.write("figures/corners.csv", "x\n1\n")
        project.write("figures/unread.csv", UNREAD)
        shutil.copytree(self._configure(), self.module)

    def _configure(self):
        """Returns the folder that a user of this host would copy."""
        write = self.project.write
        if self.host == "mdbook":
            write("book.toml", BOOK_TOML)
            # The first chapter is also the book's index.html, at another depth.
            write("docs/SUMMARY.md", "- [Deep](part/deep.md)\n- [Home](home.md)\n")
            (self.project.root / "docs/index.md").rename(self.project.root / "docs/home.md")
            self.home += "home.html"
        elif self.host == "sphinx":
            write("docs/conf.py", CONF_PY)
            write(
                "docs/index.md", HOME.replace("part/deep.md", "") + "```{toctree}\npart/deep\n```\n"
            )
        elif self.host in ("mkdocs", "zensical"):
            theme = "name: material" if self.host == "mkdocs" else ""
            write("mkdocs.yml", MKDOCS_YML % (self.home, theme))
        else:
            install_package(self.project)
            config = (
                "docusaurus.config.js" if self.host == "docusaurus" else ".vitepress/config.mjs"
            )
            write(config, (JAVASCRIPT / f"{self.host}.config.js").read_text())
            write("package.json", "{}")
            self.command = f"{GENERATORS / '.bin'}/{self.command}"
            if self.host == "docusaurus":
                # The one page is Markdown there, and this one MDX.
                write(
                    "docs/other.mdx",
                    "# Other {1 + 1}\n\n:::note\n\n```scene\n:name: noted\n"
                    'label (0,0,0) "{a} <b>"\n```\n\n:::\n\n[Up](#noted)\n',
                )
            return self.project.root / "node_modules/scenec/turn"
        return PACKAGES / "turn"

    def build(self, *, ok=True):
        return self.project.run(self.command, ok=ok, NO_UPDATE_NOTIFIER="1")

    def text(self):
        """Everything that was published, but for the module."""
        files = [path for path in self.output.rglob("*") if path.is_file()]
        return b"".join(path.read_bytes() for path in files if path.suffix != ".wasm")
