"""What is particular to Python-Markdown, in MkDocs and Zensical."""

import json
import re

import pytest

CONFIG = """\
site_name: Test
theme: {%s}
validation: {anchors: warn}
markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - pymdownx.details
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
  - scenec.markdown
"""
HOSTS = {
    "mkdocs": ("mkdocs", "name: mkdocs, highlightjs: false, color_mode: dark"),
    "material": ("mkdocs", "name: material, font: false, palette: {scheme: slate}"),
    "zensical": ("zensical", "font: false, palette: {scheme: slate}"),
}

# What opens each container, how far its content is indented, and the HTML that holds that.
CONTAINERS = [
    ("!!!note", 4, ".admonition"),
    ("???note", 4, "details"),
    ('???+note "Open"', 4, "details"),
    ('???+ "Open"', 4, "details"),
    ("- !!! note", 8, "li .admonition"),
    ("1. ??? note", 8, "li details"),
    ("- One\n\n    * !!! note", 12, "li li .admonition"),
    ("Term\n: A", 4, "dd"),
    ("Term\n:   !!! note", 8, "dd .admonition"),
    ('===!+ "Tab"', 4, ".tabbed-block"),
    ('===+! "Tab"', 4, ".tabbed-block"),
]


@pytest.fixture(params=HOSTS)
def build(request, project):
    program, theme = HOSTS[request.param]
    project.write("mkdocs.yml", CONFIG % theme)

    def build(page):
        project.write("docs/index.md", page)
        project.run(f"{program} build --strict")
        return (project.root / "site/index.html").as_uri()

    return build


def test_a_block_is_drawn_inside_every_container(build, tab):
    page = ""
    for number, (opening, indent, _) in enumerate(CONTAINERS):
        lines = ["```scene", f":name: in{number}", "point (0,0,0)", "```"]
        page += f"# Part {number}\n\n{opening}\n\n"
        page += "".join(f"{' ' * indent}{line}\n" for line in lines) + "\n"
    tab.goto(build(page))
    for number, (opening, _, holder) in enumerate(CONTAINERS):
        assert tab.locator(f"{holder} figure#in{number} svg").count() == 1, opening


def test_names_and_titles_on_the_fence_work_in_a_strict_build(build, project, tab):
    project.write("docs/other.md", "[A](index.md#first) [B](index.md#second)\n")
    page = """\
[C](#third)

```scene title="The source file, cube.scene"
:name: first
point (0,0,0)
```

``` {.scene #second title="A width=1 name"}
point (0,0,0)
```

```{#third .scene caption="Third" width=5cm}
point (0,0,0)
```
"""
    tab.goto(build(page))
    captions = [tab.inner_text(f"#{name} figcaption") for name in ["first", "second", "third"]]
    assert captions == ["The source file, cube.scene", "A width=1 name", "Third"]


def test_search_finds_labels_but_no_css_or_ticks(build, project, tab, swatch):
    plot = 'axes box; line (0,0,0) (7000,7000,7000); label (0,0,7000) "summit"'
    tab.goto(build(f"# Page\n\n{swatch.block}\n```scene\n:caption: A climb\n{plot}\n```\n"))
    [index] = project.root.glob("site/**/search*.json")
    index = json.loads(index.read_text())
    text = " ".join(entry["text"] for entry in index.get("docs") or index["items"])
    assert set(re.findall(r"\w+", re.sub("<[^>]*>", " ", text))) - {"Page"} == set(
        ["The", "color", "of", "a", "swatch", "x", "y", "z", "summit", "A", "climb"]
    )
    assert swatch.seen_in(tab) == swatch.dark


@pytest.mark.parametrize("folders", ["true", "false"])
@pytest.mark.parametrize("command", ["mkdocs build --strict", "zensical build"])
def test_every_page_finds_the_module_whatever_its_address(project, command, folders):
    extension = "markdown_extensions: [{scenec.markdown: {module: js/turn}}]"
    project.write("mkdocs.yml", f"site_name: T\nuse_directory_urls: {folders}\n{extension}\n")
    project.write("docs/js/turn/turn.js", "")
    project.write("docs/js/turn/version", project.run("scenec --version").split()[1])
    for name in ["index", "page", "a/README", "a/b/page"]:
        project.write(f"docs/{name}.md", "```scene\n:turn:\nbox (0,0,0) (1,1,1)\n```\n")
    project.run(command)
    scripts = [
        (page.parent / address).resolve()
        for page in (project.root / "site").rglob("*.html")
        for address in re.findall(r'href="([^"]*turn.js)\?', page.read_text())
    ]
    assert scripts == [(project.root / "site/js/turn/turn.js").resolve()] * 4
    assert scripts[0].is_file()
