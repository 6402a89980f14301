"""A page that `scenec markdown` keeps up to date, in the hosts that draw its blocks themselves."""

import pytest

TYPED = [("", " Typed after."), ("Typed before: ", ""), ('<p align="center">Typed ', "</p>")]


def write_page(project):
    project.write(
        "docs/page.md", "# Page\n" + "\n```scene\nbox (0,0,0) (1,1,1)\n```\n" * len(TYPED)
    )
    project.run("scenec markdown docs/page.md")
    page = project.read("docs/page.md")
    line = page.splitlines()[-1]
    typed = [f"{before}{line}{after}" for before, after in TYPED]
    project.write("docs/page.md", page.replace(line, "{}").format(*typed))


def check(html):
    assert html.count('class="scene') == len(TYPED)
    assert "<picture" not in html
    assert all(words in html for words in ["Typed after.", "Typed before:", ">Typed"])


def test_words_typed_beside_a_reference_are_built_and_the_figure_shows_once(site):
    write_page(site)
    check(site.build().replace("\nTyped", "Typed"))


@pytest.mark.parametrize("reader", ["gfm", "commonmark_x"])
def test_so_they_are_when_pandoc_reads_raw_tags(project, reader):
    write_page(project)
    check(project.run(f"pandoc docs/page.md --from {reader} --filter scenec --wrap none"))


def test_a_warning_names_its_page_and_line_and_leaves_the_figure(project):
    project.write("page.md", "Text\n\n> ```scene\n> point (0,0,0) at=above\n> ```\n")
    for command in ["scenec markdown page.md", "scenec markdown --check page.md"]:
        said = project.run(command)
        assert said.startswith("warning: `at=` has no effect")
        assert "page.md:4:20" in said
