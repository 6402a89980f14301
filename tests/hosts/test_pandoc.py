"""Pandoc's formats other than HTML."""

import re
import zipfile

import pytest

PAGE = """\
```{.scene #fig:cube caption="50% of a $cube$" width=5cm}
box (0,0,0) (1,1,1)
```
"""


@pytest.fixture
def paper(project):
    project.write("paper.md", PAGE)
    return project


def test_latex_links_a_pdf(paper):
    tex = paper.run("pandoc paper.md --filter scenec -t latex")
    assert r"\caption{50\% of a \$cube\$}" in tex
    assert r"\label{fig:cube}" in tex
    [path] = re.findall(r"\\includegraphics\[.*?width=5cm.*?\]\{(.*?)\}", tex, re.S)
    assert re.search(r"Pages:\s+1\n", paper.run(f"pdfinfo {path}"))


def test_docx_holds_a_png_and_leaves_no_file(paper):
    paper.run("pandoc paper.md --filter scenec -o paper.docx")
    with zipfile.ZipFile(paper.root / "paper.docx") as docx:
        [image] = [name for name in docx.namelist() if "media/" in name]
        assert docx.read(image).startswith(b"\x89PNG")
        width = re.search(r'<wp:extent cx="(\d+)"', docx.read("word/document.xml").decode())[1]
    assert int(width) / 360_000 == pytest.approx(5, abs=0.01)
    assert sorted(path.name for path in paper.root.iterdir()) == ["paper.docx", "paper.md"]


def test_markdown_is_a_format_here_and_not_the_subcommand(paper):
    [path] = re.findall(
        r"scene-figures/[\w-]+\.svg", paper.run("pandoc paper.md -F scenec -t markdown")
    )
    assert "<svg" in paper.read(path)
    assert paper.read("paper.md") == PAGE


def test_twin_blocks_read_the_files_beside_their_own_pages(project):
    for name in ["one", "two"]:
        project.write(f"{name}/page.md", "```scene\n:file: figure.scene\n```\n")
        project.write(f"{name}/figure.scene", f'title "{name}"; point (0,0,0)')
    page = project.run("pandoc two/page.md one/page.md -F scenec")
    assert re.findall("<title>(.*?)</title>", page) == ["two", "one"]


def test_references_are_dropped_from_commonmark_too(project):
    project.write("page.md", "```scene\n:caption: Cube\nbox (0,0,0) (1,1,1)\n```\n")
    project.run("scenec markdown page.md")
    page = project.run("pandoc -f gfm page.md -F scenec")
    assert page.count("Cube") == 1
    assert "<picture>" not in page


def test_an_error_names_its_line_in_restructuredtext(project):
    project.write("page.rst", "Text\n\n.. code:: scene\n\n   point (0,0,0)\n   bx\n")
    assert "page.rst:6:4" in project.run("pandoc page.rst -F scenec", ok=False)
