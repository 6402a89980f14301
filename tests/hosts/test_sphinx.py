"""What is particular to Sphinx: reStructuredText, LaTeX and parallel builds."""

import re

import pytest

PAGE = """\
Page
====

See :numref:`cube`.

.. scene::
   :caption: A cube, 50% & a
      long caption
   :name: cube
   :width: 5cm
   :source:

   title "Cube"
   box (0,0,0) (1,1,1)

.. note::

   .. scene:: ball.scene
      :alt: A ball
"""


@pytest.fixture
def docs(project):
    project.write("conf.py", 'extensions = ["scenec.sphinx"]\nnumfig = True\nproject = "test"\n')
    project.write("index.rst", PAGE)
    project.write("ball.scene", 'title "Ball"\nsphere (0,0,0) 1\n')
    return project


def test_html_numbers_the_figure(docs):
    docs.run("sphinx-build -qW . site")
    page = docs.read("site/index.html")
    assert re.findall("<title>(Cube|Ball)</title>", page) == ["Cube", "Ball"]
    assert "A cube, 50% &amp; a long caption" in page
    assert page.count("Fig. 1") == 2


def test_latex_gets_pdf_figures_from_pages_that_html_read(docs):
    docs.run("sphinx-build -M html . build -qW")
    docs.run("sphinx-build -M latex . build -qW")
    tex = docs.read("build/latex/test.tex")
    figures = re.findall(r"\\sphinxincludegraphics\[width=(.*?)\]\{\{(.*?)\}\.pdf\}", tex)
    assert len(figures) == 2
    assert figures[0][0] == "5cm"
    assert r"\caption{A cube, 50\% \& a long caption}" in tex
    assert "sphinxVerbatim" in tex
    for _, name in figures:
        assert re.search(r"Pages:\s+1\n", docs.run(f"pdfinfo build/latex/{name}.pdf"))


@pytest.mark.parametrize("builder", ["html", "latex"])
def test_a_broken_scene_fails_a_parallel_build_until_it_is_mended(docs, builder):
    others = [f"other{number}" for number in range(8)]
    for name in others:
        docs.write(f"{name}.rst", PAGE.replace(":name: cube", f":name: {name}"))
    docs.write("index.rst", PAGE + "\n.. toctree::\n\n" + "".join(f"   {it}\n" for it in others))
    mended = docs.read("other5.rst")
    docs.write("other5.rst", mended.replace("box", "bx"))
    command = f"sphinx-build -q -j2 -b {builder} . site"
    for _ in range(2):
        said = docs.run(command, ok=False)
        assert "other5.rst:14:4" in said
        assert "Traceback" not in said
    docs.write("other5.rst", mended)
    assert docs.run(command) == ""


def test_scene_root_widens_what_scenes_may_read(docs):
    docs.write("../shared.scene", "box (0,0,0) (1,1,1)")
    docs.write("index.rst", "Page\n====\n\n.. scene:: ../shared.scene\n")
    assert "index.rst:4" in docs.run("sphinx-build -q . site", ok=False)
    docs.run("sphinx-build -qW -D scene_root=.. . site")


def directive(*lines, indent=""):
    return f"{indent}.. scene::\n" + "".join(f"{indent}   {line}\n" for line in lines) + "\n"


BOX = ["", "box (0,0,0) (1,1,1)"]


@pytest.mark.parametrize("theme", ["alabaster", "furo"])
def test_figures_stand_apart_and_shrink_in_a_table(docs, tab, theme):
    cells = [BOX, [":width: 500px", *BOX], [":source:", *BOX], [":caption: A", *BOX]]
    row = "".join("     - " + directive(*cell, indent=" " * 7).lstrip() for cell in cells)
    table = f".. list-table::\n\n   *{row[4:]}"
    docs.write("index.rst", f"Page\n====\n\n{directive(*BOX) * 2}{table}")
    docs.run(f"sphinx-build -qW -D html_theme={theme} . site")
    tab.goto((docs.root / "site/index.html").as_uri())
    first, second, *in_cells = [it.bounding_box() for it in tab.locator("figure svg").all()]
    assert second["y"] - first["y"] - first["height"] > 15
    column = tab.locator("section").first.bounding_box()
    assert len(in_cells) == 4
    for box in in_cells:
        assert box["width"] > 60
        assert box["x"] + box["width"] <= column["x"] + column["width"]


def test_arriving_from_a_search_leaves_a_dark_figure_whole(docs, tab, swatch):
    docs.write("conf.py", 'extensions = ["myst_parser", "scenec.sphinx"]\nhtml_theme = "furo"\n')
    docs.write("page.md", f"---\norphan: true\n---\n# Page\n\n{swatch.block}\nA color.\n")
    docs.run("sphinx-build -q . site")
    tab.emulate_media(color_scheme="dark")
    tab.goto((docs.root / "site/page.html").as_uri() + "?highlight=color")
    tab.locator("p .highlighted").wait_for(timeout=10_000)
    assert swatch.seen_in(tab) == swatch.dark


def test_captions_and_alt_text_are_translated(docs):
    docs.run("sphinx-build -qW -b gettext . messages")
    words = {"A cube, 50% & a long caption": "Ein Würfel", "A ball": "Eine Kugel"}
    assert all(f'msgid "{it}"' in docs.read("messages/index.pot") for it in words)
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
    entries = "".join(f'\nmsgid "{old}"\nmsgstr "{new}"\n' for old, new in words.items())
    docs.write("locales/de/LC_MESSAGES/index.po", header + entries)
    for builder, page in [("html", "index.html"), ("text", "index.txt")]:
        docs.run(f"sphinx-build -qW -b {builder} -D language=de . {builder}")
        for old, new in words.items():
            assert new in docs.read(f"{builder}/{page}")
            assert old not in docs.read(f"{builder}/{page}")


@pytest.mark.parametrize("builder", ["text", "man", "gettext", "xml", "dummy"])
def test_a_builder_without_pictures_needs_no_font(docs, builder):
    docs.write(
        "index.rst", "Page\n====\n\n" + directive(":alt: Origin", "", 'label (0,0,0) "原点"')
    )
    docs.run(f"sphinx-build -qW -b {builder} . out")
    pages = [path.read_text() for path in (docs.root / "out").iterdir() if path.is_file()]
    assert builder == "dummy" or "Origin" in pages[0]


def test_the_epub_is_valid(docs):
    docs.write("conf.py", docs.read("conf.py") + 'version = "1"\ncopyright = "None"\n')
    docs.write("ball.scene", 'title "T"; describe "D"; sphere (0,0,0) 1 opacity=0.5; axes box')
    moving = 'animate t=0..4 frames=4; sphere (0,t,0) 1 navy; label (0,t,0.9) "a long way to 原点"'
    docs.write("index.rst", PAGE + "\n" + directive("", moving))
    docs.run("sphinx-build -M epub . build -qW")
    docs.check_epub("build/epub/test.epub")
    assert docs.read("build/epub/index.xhtml").count('.svg"') == 3


def test_a_name_may_hold_spaces_or_start_from_the_source_folder(docs):
    docs.write("conf.py", 'extensions = ["myst_parser", "scenec.sphinx"]\n')
    docs.write("my figures/a ball.scene", 'include "../ball.scene"')
    names = ["/ball.scene", "/my figures/a ball.scene", "../my figures/a ball.scene"]
    names.append(f"{docs.root}/ball.scene")
    rst = [f".. scene:: {it}\n   :width: 5cm\n\n" + directive(f":file: {it}") for it in names]
    docs.write("part/one.rst", ":orphan:\n\n" + "".join(rst))
    myst = [f"```{{scene}} {it}\n```\n\n```scene\n:file: {it}\n```\n\n" for it in names]
    docs.write("part/two.md", "---\norphan: true\n---\n" + "".join(myst))
    docs.write("index.rst", "Page\n====\n")
    docs.run("sphinx-build -qW . site")
    for page in ["one", "two"]:
        assert docs.read(f"site/part/{page}.html").count("<title>Ball</title>") == 8

    docs.write("../outside.scene", "point (0,0,0)")
    docs.write("index.rst", "Page\n====\n\n.. scene:: /../outside.scene\n")
    assert "outside the root" in docs.run("sphinx-build -q . site", ok=False)


def test_latex_and_epub_need_no_module_and_colour_the_listing(docs):
    docs.write("index.rst", "Page\n====\n\n" + directive(":turn:", ":source:", *BOX))
    docs.run("sphinx-build -qW -b latex . latex")
    assert re.search(r"\\PYG\{n\+nt\}\{box\}", docs.read("latex/test.tex"))
    docs.run("sphinx-build -q -b epub . epub")
    assert re.search(r'<span class="nt">box</span>', docs.read("epub/index.xhtml"))
    assert "scenec-figure" not in docs.read("epub/index.xhtml")


def test_a_figure_that_turns_needs_the_module_in_every_build(docs):
    docs.write("index.rst", "Page\n====\n\n" + directive(":turn:", *BOX))
    for _ in range(2):
        said = docs.run("sphinx-build -q . site", ok=False)
        assert 'set `scene_module = "turn"`' in said and "index.rst:" in said
    docs.write("conf.py", 'extensions = ["scenec.sphinx"]\nscene_module = False\n')
    docs.run("sphinx-build -qW . site")
    assert "scenec-figure" not in docs.read("site/index.html")
