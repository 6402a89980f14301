"""What every host must do alike."""

import html
import re

import pytest

HOSTILE = '<script>alert(1)</script> & "q" *a* [b](c) {{ d }}'
ADMONITIONS = {
    "mdbook": "> [!NOTE]\n> ```scene\n> {}\n> ```",
    "sphinx": "````{{note}}\n```scene\n{}\n```\n````",
    "mkdocs": "!!! note\n\n    ```scene\n    {}\n    ```",
    "zensical": "!!! note\n\n    ```scene\n    {}\n    ```",
    "pandoc": "::: note\n```scene\n{}\n```\n:::",
}
INCLUDES = {
    "mdbook": "{{#include part.md}}",
    "sphinx": "```{include} part.md\n```",
    "mkdocs": '--8<-- "docs/part.md"',
    "zensical": '--8<-- "docs/part.md"',
}


def scene(title):
    return f'title "{title}"; box (0,0,0) (1,1,1) skyblue'


def tour(host):
    return f"""\
# Page

```scene
:caption: {HOSTILE}
:alt: {HOSTILE}
:width: 60%
:name: first

{scene("Plain")}

label (0,0,1.3) "*a* -- {{{{b}}}}"
```

1.  An item

    ```scene
    :source:
    {scene("Listed")}
    ```

2.  Another

> ```scene
> :file: cube.scene
> ```

{ADMONITIONS[host].format(scene("Noted"))}

````markdown
```scene
no such statement
```
````

```scene
title "Turning"; animate t=0deg..360deg frames=4 fps=4
view orbit t 20; box (0,0,0) (1,2,1)
```
*The end.*
"""


def titles(page):
    return re.findall(r"<title>(Plain|Listed|Filed|Noted|Turning|Edited)</title>", page)


def write_tour(site, convert=lambda text: text):
    site.write("docs/page.md", convert(tour(site.host)))
    site.write("docs/cube.scene", convert(scene("Filed") + "\n"))


@pytest.mark.parametrize("saved_on", ["unix", "windows"])
def test_blocks_become_figures(site, saved_on):
    windows = saved_on == "windows"
    write_tour(site, lambda text: "\ufeff" + text.replace("\n", "\r\n") if windows else text)
    page = site.build()
    assert titles(page) == ["Plain", "Listed", "Filed", "Noted", "Turning"]
    assert "no such statement" in re.sub("<[^>]*>", "", page)
    assert "<em>The end.</em>" in page
    assert "<script>alert" not in re.sub('aria-label="[^"]*"', "", page)
    assert scene("Listed") in html.unescape(re.sub("</?span[^>]*>", "", page))


def test_a_page_that_scenec_markdown_processed_shows_each_figure_once(site):
    write_tour(site)
    site.run("scenec markdown docs/page.md")
    assert site.read("docs/page.md").count("<picture>") >= 4
    page = site.build()
    assert titles(page) == ["Plain", "Listed", "Filed", "Noted", "Turning"]
    assert "scene-figures" not in page


def test_a_broken_scene_fails_every_build_at_its_line(site):
    front_matter = "---\ntitle: Page\nauthor: Me\n---\n"
    good, bad = "point A = (0,0,0)\nline A (1,0,0)", "line A (1,0,0)"
    listed = f"- Item\n\n    ```scene\n    :caption: Bad\n    {bad}\n    ```\n"
    site.write("docs/page.md", f"{front_matter}\n# Page\n\n```scene\n{good}\n```\n\n{listed}")
    for _ in range(2):
        assert "docs/page.md:17:10" in site.fail()


STRICT = {"sphinx": "-W", "mkdocs": "--strict", "zensical": "--strict"}


def test_a_warning_is_the_hosts_own_in_every_build(site):
    blocks = "```scene\n:alt: A\npoint (0,0,0) at=above\n```\n\n```scene\n:file: dot.scene\n```\n"
    site.write("docs/page.md", f"---\ntitle: Page\n---\n\n# Page\n\n{blocks}")
    site.write("docs/dot.scene", "\npoint (0,0,0) offset=(1,1)")
    command = site.command.replace("build -q", "build")
    for _ in range(2):
        said = site.run(command)
        assert said.count("has no effect without a label") == 2
        assert re.search(
            r"docs/page.md:9:18(?s:.*)docs/dot.scene:2:22(?s:.*)docs/page.md:13:1", said
        )
    assert site.output.read_text().count('role="img"') >= 2
    if site.host in STRICT:
        assert "has no effect" in site.run(f"{command} {STRICT[site.host]}", ok=False)
        site.write("docs/page.md", "# Page\n\n```scene\npoint (0,0,0)\n```\n")
        site.run(f"{command} {STRICT[site.host]}")


def test_lines_are_true_after_and_inside_an_included_page(site):
    if site.host not in INCLUDES:
        pytest.skip("this host includes no pages")
    site.write("docs/part.md", "Text.\n\n" * 5 + "```scene\nbx (0,0,0) (1,1,1)\n```\n")
    site.write("docs/page.md", f"# Page\n\n{INCLUDES[site.host]}\n\n```scene\nspher\n```\n")
    said = site.fail()
    assert "docs/part.md:12:1" in said
    assert f"docs/page.md:{7 if site.host == 'sphinx' else 6}:1" in said


def test_editing_a_file_that_a_scene_reads_rebuilds_the_page(site):
    site.write("docs/page.md", "# Page\n\n```scene\n:file: parts/outer.scene\n```\n")
    site.write("docs/parts/outer.scene", 'include "inner.scene"\n')

    site.write("docs/parts/inner.scene", scene("Filed"))
    assert titles(site.build()) == ["Filed"]
    site.edit("docs/parts/inner.scene", scene("Edited"))
    assert titles(site.build()) == ["Edited"]
    site.edit("docs/parts/inner.scene", "\nbx")
    said = site.fail()
    assert "inner.scene:2:1" in said
    assert "docs/page.md:4" in said


@pytest.mark.parametrize("line", [":file: ../../outside.scene", 'include "link.scene"'])
def test_a_scene_reads_nothing_outside_the_project(site, line):
    site.write("../outside.scene", scene("Filed"))
    site.write("docs/page.md", f"# Page\n\n```scene\n{line}\n```\n")
    (site.root / "docs/link.scene").symlink_to(site.root.parent / "outside.scene")
    assert "outside the root" in site.fail()


DARKEN = {
    "mdbook": "document.documentElement.classList.replace('light', 'navy')",
    "sphinx": "document.body.dataset.theme = 'dark'",
    "mkdocs": "document.body.dataset.mdColorScheme = 'slate'",
    "zensical": "document.body.dataset.mdColorScheme = 'slate'",
    "pandoc": "document.body.style.color = 'white'",
}
INK = """() => {
    const svg = [...document.querySelectorAll('figure svg')].pop();
    const strokes = [...svg.querySelectorAll('path')].map(path => getComputedStyle(path).stroke);
    const canvas = new OffscreenCanvas(1, 1).getContext('2d');
    canvas.fillStyle = strokes.findLast(stroke => stroke != 'none');
    canvas.fillRect(0, 0, 1, 1);
    return canvas.getImageData(0, 0, 1, 1).data[0];
}"""
MOVES = """() => {
    const svg = [...document.querySelectorAll('figure svg')].pop();
    return svg.getAnimations({subtree: true}).length + svg.querySelectorAll('animate, set').length;
}"""


def test_figures_fit_the_column_and_follow_the_theme(site, tab):
    write_tour(site)
    if site.host in ("mkdocs", "zensical"):
        palette = site.read("mkdocs.yml").replace("font:", "palette: {scheme: default}, font:")
        site.write("mkdocs.yml", palette)
    site.build()
    tab.set_viewport_size({"width": 320, "height": 800})
    tab.goto(site.output.as_uri())
    boxes = [svg.bounding_box() for svg in tab.locator("figure svg[role=img]").all()]
    assert len(boxes) == 5
    assert all(box["width"] > 100 and box["x"] + box["width"] <= 320 for box in boxes)

    first = tab.locator("figure#first")
    assert boxes[0]["width"] == pytest.approx(0.6 * first.bounding_box()["width"], abs=1)
    assert first.locator("div[role=img]").get_attribute("aria-label") == HOSTILE
    assert "<script>alert(1)</script> &" in first.locator("figcaption").inner_text()
    assert "*a* [b](c) {{ d }}" in first.locator("figcaption").inner_text()
    assert tab.evaluate(MOVES) > 0

    assert tab.evaluate(INK) < 100
    tab.evaluate(DARKEN[site.host])
    assert tab.evaluate(INK) > 150
