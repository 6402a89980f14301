"""`--inline` figures in a page."""

import pytest
from pixels import count, same, shot

SCENE = """
sphere (0,0,0) 1
box (1,-1,-1) (2,0,0)
line (0,-2,2) (0,2,2) width=8
line (0,-2,-2) (0,2,-2) crimson width=8
label (0,2,0) "$x^2$ and text"
"""
CRIMSON = (220, 20, 60)
PAPER = {"light": (255, 250, 240), "dark": (10, 20, 40)}
ICON = """
<svg id="icon" width="40" height="40" viewBox="0 0 4 4">
  <g><path class="a" d="M0 0H2V2z"/><path class="b" d="M2 2H4V4" fill="none" stroke="teal"/></g>
  <circle class="c" cx="1" cy="3" r="1" fill="currentColor"/><text y="2" font-size="2">i</text>
</svg>
"""


@pytest.fixture(scope="module")
def figure(compile_svg):
    return compile_svg(SCENE, "--inline")


def show(page, body, theme="light", declared_by="color-scheme"):
    declaration = {
        "color-scheme": f'style="color-scheme: {theme}"',
        "data-theme": f'data-theme="{theme}"',
        "nothing": "",
    }[declared_by]
    page.set_content(f'<html {declaration}><body style="background: rgb{PAPER[theme]}">{body}')


@pytest.mark.parametrize("system", ["light", "dark"])
@pytest.mark.parametrize(
    "theme, declared_by",
    [
        ("light", "nothing"),
        ("light", "color-scheme"),
        ("light", "data-theme"),
        ("dark", "color-scheme"),
        ("dark", "data-theme"),
    ],
)
def test_a_figure_follows_the_page_not_the_system(page, figure, system, theme, declared_by):
    page.emulate_media(color_scheme=system)
    show(page, figure, theme, declared_by)
    picture = shot(page.locator("svg"))
    assert picture.getpixel((1, 1)) == PAPER[theme]
    assert count(picture, lambda colour: colour == CRIMSON) > 1000

    def is_ink(colour):
        return max(colour) < 40 if theme == "light" else min(colour) > 215

    assert count(picture.crop((0, 0, picture.width, picture.height // 5)), is_ink) > 1000


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_copy_hidden_in_closed_details_does_not_spoil_the_second(page, figure, theme):
    place = f'<div id="second" style="position: absolute; top: 100px">{figure}</div>'
    show(page, place, theme)
    alone = shot(page.locator("#second svg"))
    show(page, f"<details><summary>First</summary>{figure}</details>{place}", theme)
    assert same(shot(page.locator("#second svg")), alone)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_neighbouring_icon_is_unchanged(page, figure, theme):
    show(page, f"<div>{ICON}</div>", theme)
    alone = shot(page.locator("#icon"))
    show(page, f"<div>{ICON}</div>{figure}", theme)
    assert same(shot(page.locator("#icon")), alone)
