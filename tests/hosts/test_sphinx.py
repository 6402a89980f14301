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
