"""Quarto, through the filter that the manual gives."""

import functools
import http.server
import re
import threading

import pytest


@pytest.fixture
def quarto(project, checkout):
    manual = (checkout / "docs/pandoc.md").read_text()
    project.write("scenec.lua", re.search(r"```lua\n(.*?)```", manual, re.S)[1])
    project.write("_quarto.yml", "filters: [scenec.lua]\n")
    return project


@pytest.fixture
def address(project):
    """Serves the project, since a site's scripts do not run from files."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=project.root)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_typst_sets_figures_of_every_width_and_links_to_them(quarto):
    widths = ["", ":width: 200\n", ":width: 40%\n", ":width: 9em\n", ":width: 30mm\n"]
    blocks = [f"```scene\n:name: n{n}\n{it}point (0,0,0)\n```\n" for n, it in enumerate(widths)]
    numbered = "::: {#fig-cube}\n```scene\nbox (0,0,0) (1,1,1)\n```\n\nA cube\n:::\n"
    quarto.write("paper.qmd", "\n".join(["See @fig-cube and [it](#n0).\n", *blocks, numbered]))
    quarto.run("quarto render paper.qmd --to typst -M keep-typ:true")
    assert "width: 150pt" in quarto.read("paper.typ")
    assert re.search(r"See Figure\s1 and it", quarto.run("pdftotext paper.pdf -"))


def test_a_dark_site_has_dark_figures_also_after_a_search(quarto, tab, swatch, address):
    site = "project: {type: website}\nformat: {html: {theme: darkly}}\nfilters: [scenec.lua]\n"
    quarto.write("_quarto.yml", site + "website: {navbar: {search: true}}\n")
    doubtful = "```scene\npoint (0,0,0) at=above\n```\n"
    quarto.write("index.qmd", f"# Page\n\nA color.\n\n{swatch.block}\n{doubtful}")
    assert re.search(r"has no effect.*\n.*index.qmd:12:18", quarto.run("quarto render"))
    assert "currentColor" not in quarto.read("_site/search.json")
    tab.context.set_offline(False)
    tab.route(lambda url: not url.startswith(address), lambda route: route.abort())
    tab.goto(f"{address}/_site/index.html?q=color")
    tab.locator("p mark").wait_for()
    assert swatch.seen_in(tab) == swatch.dark


def test_dark_slides_have_dark_figures(quarto, tab, swatch):
    quarto.write("talk.qmd", f"## Slide\n\n{swatch.block}")
    quarto.write("_quarto.yml", "format: {revealjs: {theme: dark}}\nfilters: [scenec.lua]\n")
    quarto.run("quarto render talk.qmd")
    tab.goto((quarto.root / "talk.html").as_uri())
    assert swatch.seen_in(tab) == swatch.dark
