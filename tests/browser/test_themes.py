"""Figures that follow a theme, in Chromium and in Firefox."""

import base64
import io
import itertools
import subprocess

import pytest
from PIL import Image
from pixels import count, same
from screens import Chromium, Firefox

SCENE = """
sphere (0,0,0) 1
box (1,-1,-1) (2,0,0)
line (0,-2,2) (0,2,2) width=8
line (0,-2,-2) (0,2,-2) crimson width=8
label (0,2,0) "$x^2$ and text"
"""
CRIMSON = (220, 20, 60)
PAPER = {"light": (255, 250, 240), "dark": (10, 20, 40)}
TEXT = {"light": "#333", "dark": "#ccc"}
ICON = """
<svg id="icon" width="40" height="40" viewBox="0 0 4 4">
  <g><path class="a" d="M0 0H2V2z"/><path class="b" d="M2 2H4V4" fill="none" stroke="teal"/></g>
  <circle class="c" cx="1" cy="3" r="1" fill="currentColor"/><text y="2" font-size="2">i</text>
</svg>
"""


@pytest.fixture(scope="module")
def figure(compile_svg):
    return compile_svg(SCENE, "--inline")


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def screens(request, launch, tmp_path_factory):
    """A browser for each setting of the reader's system."""
    screens = {}
    for system in PAPER:
        if request.param == "chromium":
            screen = Chromium(launch, system)
        else:
            screen = Firefox(tmp_path_factory.mktemp("firefox"), system)
        request.addfinalizer(screen.close)
        screens[system] = screen
    return screens


@pytest.fixture
def show(screens, tmp_path):
    numbers = itertools.count()

    def show(body, theme="light", text=None, root="", system="light"):
        style = f"background: rgb{PAPER[theme]}; color: {text or TEXT[theme]}"
        path = tmp_path / f"{next(numbers)}.html"
        path.write_text(f'<!doctype html><html {root}><body style="{style}">{body}')
        screen = screens[system]
        screen.open(path)
        assert screen.evaluate(f"matchMedia('(prefers-color-scheme: {system})').matches")
        return screen

    return show


def top_line(picture, test):
    """How many pixels pass the test where only the line in default ink is drawn."""
    return count(picture.crop((0, 0, picture.width, picture.height // 5)), test)


def is_black(colour):
    return max(colour) < 40


def is_pale(colour):
    return min(colour) > 215


@pytest.mark.parametrize("system", PAPER)
@pytest.mark.parametrize("theme", PAPER)
@pytest.mark.parametrize(
    "root", ["", 'data-theme="dark" style="color-scheme: dark"', 'data-theme="light"']
)
def test_a_figure_follows_the_text_whatever_the_theme_is_called(
    show, figure, compile_svg, system, theme, root
):
    screen = show(figure, theme, root=root, system=system)
    picture = screen.shot("svg")
    assert picture.getpixel((1, 1)) == PAPER[theme]
    assert count(picture, lambda colour: colour == CRIMSON) > 1000
    assert top_line(picture, is_black if theme == "light" else is_pale) > 1000

    screen = show(compile_svg(SCENE, "--inline", f"--theme={theme}"), theme)
    assert same(picture, screen.shot("svg"))


@pytest.mark.parametrize(
    "theme, text, ink",
    [
        ("light", "rgb(0 0 0 / 54%)", (0, 0, 0)),
        ("light", "#00e", (0, 0, 0)),
        ("light", "#999", (153, 153, 153)),
        ("dark", "#777", (119, 119, 119)),
        ("dark", "red", (255, 0, 0)),
        ("dark", "oklch(90% 0.1 90 / 60%)", (232, 234, 237)),
    ],
)
def test_ink_can_be_seen_wherever_the_text_can(show, figure, theme, text, ink):
    screen = show(figure, theme, text)
    assert top_line(screen.shot("svg"), lambda colour: colour == ink) > 1000


def test_ink_follows_the_text_without_the_style_sheet(show, figure):
    screen = show(figure, "dark")
    screen.evaluate("document.querySelector('svg style').remove()")
    assert top_line(screen.shot("svg"), lambda colour: colour == (204, 204, 204)) > 1000


def test_a_variable_sets_the_ink(show, figure):
    screen = show(f'<div style="--scene-ink: lime">{figure}</div>', "dark")
    assert top_line(screen.shot("svg"), lambda colour: colour == (0, 255, 0)) > 1000


@pytest.mark.parametrize("backgrounds", [False, True])
@pytest.mark.parametrize("ink", ["", "--scene-ink: currentColor"])
def test_a_dark_page_prints_black_ink_on_white(show, figure, backgrounds, ink):
    screen = show(f'<div style="position: absolute; inset: 0; {ink}">{figure}</div>', "dark")
    width, height = screen.shot("svg").size
    pdf = screen.pdf(backgrounds)
    ppm = subprocess.check_output(["pdftoppm", "-r", "96", "-l", "1"], input=pdf)
    picture = Image.open(io.BytesIO(ppm)).crop((2, 2, width - 2, height - 2))
    assert picture.getpixel((1, 1)) == (255, 255, 255)
    assert top_line(picture, is_black) > 1000


@pytest.mark.parametrize("theme", PAPER)
def test_an_auto_file_in_an_image_follows_the_pages_color_scheme(show, compile_svg, theme):
    def image(option):
        data = base64.b64encode(compile_svg(SCENE, option).encode()).decode()
        tag = f'<img src="data:image/svg+xml;base64,{data}">'
        screen = show(tag, root=f'style="color-scheme: {theme}"')
        return screen.shot("img")

    assert same(image("--theme=auto"), image(f"--theme={theme}"))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_copy_hidden_in_closed_details_does_not_spoil_the_second(show, figure, theme):
    place = f'<div id="second" style="position: absolute; top: 100px">{figure}</div>'
    screen = show(place, theme)
    alone = screen.shot("#second svg")
    screen = show(f"<details><summary>First</summary>{figure}</details>{place}", theme)
    assert same(screen.shot("#second svg"), alone)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_neighbouring_icon_is_unchanged(show, figure, theme):
    screen = show(f"<div>{ICON}</div>", theme)
    alone = screen.shot("#icon")
    screen = show(f"<div>{ICON}</div>{figure}", theme)
    assert same(screen.shot("#icon"), alone)
