"""Pandoc's formats other than plain HTML. REVEAL_JS names a copy of reveal.js."""

import json
import os
import re
import zipfile
from pathlib import Path

import pytest
from PIL import Image

PAGE = """\
```{.scene #fig:cube caption="50% of a $cube$" width=5cm}
box (0,0,0) (1,1,1)
```
"""

# Pandoc's own template needs much more of TeX Live.
BARE_LATEX = r"""
\documentclass{article}\usepackage{graphicx,hyperref}\begin{document}$body$\end{document}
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


CUBE = "box (0,0,0) (1,1,1)"


@pytest.mark.parametrize("options", [":source:", ":source:\n:name: a", ":source:\n:caption: A"])
def test_a_slide_has_both_the_source_and_the_picture(project, options):
    project.write("talk.md", f"# Slide\n\n```scene\n{options}\n{CUBE}\n```\n")
    project.run("pandoc talk.md -F scenec -o talk.pptx")
    with zipfile.ZipFile(project.root / "talk.pptx") as pptx:
        slide = pptx.read("ppt/slides/slide1.xml").decode()
    assert CUBE in slide
    assert slide.count("<p:pic>") == 1


@pytest.mark.parametrize("options", ["", ":caption: A cube\n", ":source:\n"])
def test_a_link_finds_a_name_in_latex_and_typst(project, options):
    project.write("paper.md", f"See [it](#cube).\n\n```scene\n:name: cube\n{options}{CUBE}\n```\n")
    project.run("pandoc paper.md -F scenec -o paper.typ")
    project.run("typst compile paper.typ")

    project.write("bare.latex", BARE_LATEX)
    project.run("pandoc paper.md -F scenec --template bare.latex -o paper.tex")
    project.run("pdflatex -halt-on-error paper.tex")
    assert "warning" not in project.run("pdflatex -halt-on-error paper.tex").lower()


LISTED = r"""# 100% of $x_1 & ~y^2 -- `a` <b> */ ]
for i in 1..2 {

    label (i,0,0) "$\alpha$ \end{flushleft} #x"
}"""


@pytest.mark.parametrize("format", ["latex", "typst"])
def test_a_listing_on_paper_is_in_colour_and_keeps_its_text_and_indent(project, format):
    project.write("paper.md", f"```scene\n:source:\n:turn:\n:width: 1cm\n{LISTED}\n```\n")
    project.write("bare.latex", BARE_LATEX.replace("graphicx", "graphicx,color"))
    if format == "typst":
        project.run("pandoc paper.md -F scenec -s -o paper.typ")
        project.run("typst compile paper.typ")
    else:
        project.run("pandoc paper.md -F scenec --template bare.latex -o paper.tex")
        project.run("pdflatex -halt-on-error paper.tex")
    lines = project.run("pdftotext -layout paper.pdf -").splitlines()
    lines = [line for line in lines if line.strip()][:4]
    # LaTeX's default fonts draw an underscore as a rule.
    assert re.sub(r"[\s_]", "", "".join(lines)) == re.sub(r"[\s_]", "", LISTED)
    assert lines[2].index("label") > lines[1].index("for")
    project.run("pdftoppm -r 150 -png -singlefile paper.pdf page")
    picture = Image.open(project.root / "page.png").convert("HSV")
    hues = {hue // 32 for _, (hue, strength, _) in picture.getcolors(1 << 24) if strength > 150}
    assert len(hues) >= 3


def test_a_listing_in_docx_is_in_colour_and_is_still_code(project):
    project.write("paper.md", f"```scene\n:source:\n{LISTED}\n```\n")
    project.run("pandoc paper.md -F scenec -o paper.docx")
    with zipfile.ZipFile(project.root / "paper.docx") as docx:
        assert (
            len(set(re.findall(r'<w:color w:val="\w+"', str(docx.read("word/document.xml"))))) > 3
        )
    blocks = json.loads(project.run("pandoc paper.docx -t json"))["blocks"]
    assert blocks[0] == {"t": "CodeBlock", "c": [["", [], []], LISTED]}


@pytest.mark.parametrize("format", ["epub2", "epub3"])
def test_an_epub_is_valid(project, format):
    blocks = [
        ':caption: A\n:alt: B\n:name: c\ntitle "T"; describe "D"; box (0,0,0) (1,1,1); axes box',
        ':source:\nanimate t=0..4 frames=4; sphere (0,t,0) 1 opacity=0.5; label (0,t,0) "原点"',
    ]
    project.write("book.md", "# One\n" + "".join(f"\n```scene\n{it}\n```\n" for it in blocks))
    project.run(f"pandoc book.md -F scenec -M title=T -M lang=en -t {format} -o book.epub")
    project.check_epub("book.epub")


def test_a_title_attribute_is_the_caption(project):
    project.write("page.md", f'```{{.scene title="The source file"}}\n{CUBE}\n```\n')
    assert ">The source file</figcaption>" in project.run("pandoc page.md -F scenec")


@pytest.mark.parametrize("theme, look", [("black", "dark"), ("white", "light")])
def test_slides_follow_their_theme(project, checkout, tab, swatch, theme, look):
    reveal = Path(os.environ.get("REVEAL_JS", checkout / "target/ci/slides/node_modules/reveal.js"))
    project.write("talk.md", f"# Slide\n\n{swatch.block}")
    variables = f"-V theme={theme} -V revealjs-url={reveal.as_uri()}"
    project.run(f"pandoc talk.md -F scenec -s -t revealjs {variables} -o talk.html")
    tab.goto((project.root / "talk.html").as_uri())
    assert swatch.seen_in(tab) == getattr(swatch, look)
