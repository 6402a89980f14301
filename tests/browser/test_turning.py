"""Figures that readers turn, in a real book. `tests/hosts` tries one in every other host."""

import io
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from pixels import count, same
from screens import Chromium, until, wait_for
from visitor import Visitor, found, swipe

SHAPES = 'box (0,0,0) (1,2,3) skyblue hidden=dashed\npoint P = (1,2,3)\nline csv("path.csv")\n'
TABLE = "x,y,z\n0,0,0\n1,1,4\n"
DIAL = "let r = 1\nlet a = 30deg\ncanvas 300 200\nrotate z a { box (0,0,0) (1,1,1/(r - 1.5)) }\n"
KNOT = (Path(__file__).parents[2] / "samples/torus-knot.scene").read_text(encoding="utf-8")
PROSE = "\n\nSome words.\n" * 80
PAGES = {
    "brick": f":turn:\n:alt: A brick\nview orbit 30 20\n{SHAPES}",
    "dial": f":slider: r 1..2 step 0.25\n:slider: a 0deg..90deg step 5deg\n{DIAL}",
    "knot": f":turn:\n{KNOT}",
}
FIGURE = "scenec-figure"
STILL = f"{FIGURE} > svg"
HANDLE, FRAME, TURNED, RESET, MESSAGE, SLIDER = (
    f"{FIGURE} >> {part}"
    for part in ["#handle", "#frame", "#turned svg", "#reset", "#message", "input"]
)


@pytest.fixture(scope="module")
def book(scenec, packages, tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    shutil.copytree(packages / "turn", root / "src/turn")
    (root / "book.toml").write_text(
        '[preprocessor.scene]\ncommand = "scenec mdbook"\nmodule = "turn"\n'
        "[output.html.search]\nenable = false\n"
    )
    (root / "src/path.csv").write_text(TABLE)
    (root / "src/SUMMARY.md").write_text("".join(f"- [{it}]({it}.md)\n" for it in PAGES))
    for name, block in PAGES.items():
        page = f'```scene\n{block}```\n\n<p id="after">After.</p>{PROSE}'
        (root / f"src/{name}.md").write_text(page, encoding="utf-8")
    environment = {**os.environ, "PATH": f"{scenec.parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["mdbook", "build", root], check=True, env=environment)
    return root / "book"


class Reader(Visitor):
    def __init__(self, screen, site):
        super().__init__(screen)
        self.site = site

    def open(self, name):
        self.screen.open(f"{self.site.url}{name}.html")
        wait_for(lambda: self.sees(FRAME))
        self.screen.evaluate("document.fonts.ready.then(() => true)")

    def settle(self):
        wait_for(lambda: self.get(FRAME, "ariaBusy") == "false")

    def size(self):
        return [round(self.get(STILL, f"viewBox.baseVal.{it}")) for it in ["width", "height"]]

    def paths(self):
        """What is drawn in the live picture."""
        return self.screen.evaluate(
            f"[...{found(TURNED)}?.querySelectorAll('[d]') ?? []].map((it) => it.getAttribute('d'))"
        )

    def until_paths(self, wanted):
        until(self.paths, wanted)

    def loaded(self):
        return {name for name in self.site.requests if re.fullmatch("turn/[^/]+", name)}


@pytest.fixture
def reader(screen, serve, book):
    return Reader(screen, serve(book))


@pytest.fixture
def paths_of(compile_svg, tmp_path):
    """What the command draws for a scene, on a canvas of this size."""
    (tmp_path / "path.csv").write_text(TABLE)

    def paths_of(scene, size, *options):
        scene = scene.replace("path.csv", str(tmp_path / "path.csv"))
        svg = compile_svg(
            f"{scene}canvas {size[0]} {size[1]}", "--inline", "--root", tmp_path, *options
        )
        return re.findall(r' d="([^"]*)"', svg)

    return paths_of


def test_the_module_loads_at_the_first_drag_and_that_drag_counts(reader, paths_of):
    reader.open("brick")
    reader.click(HANDLE)
    reader.screen.press("Escape")
    reader.settle()
    assert reader.loaded() == {"turn/turn.js"}

    release = reader.site.delay("turn/scenec.wasm")
    before = reader.box(FIGURE), reader.box("#after")
    reader.drag(HANDLE, 100, 50)
    wait_for(lambda: reader.sees(f"{FIGURE} >> #busy"))
    release()
    reader.until_paths(paths_of(f"view orbit -10 40\n{SHAPES}", reader.size()))
    assert reader.loaded() == {"turn/turn.js", "turn/worker.js", "turn/scenec.wasm"}
    assert (reader.box(FIGURE), reader.box("#after")) == before
    assert reader.box(TURNED) == pytest.approx(reader.box(STILL), abs=0.1)


def test_a_slow_figure_is_coarse_in_a_drag_and_exact_after_it(reader, paths_of):
    reader.open("knot")
    reader.grab(HANDLE, 50, 0, between=reader.settle)
    exact = paths_of(KNOT.replace("orbit 25", "orbit 5"), reader.size())
    assert reader.paths() != exact
    reader.screen.button(False)
    reader.until_paths(exact)


def test_keys_turn_the_figure_and_not_the_page_and_are_announced(reader, paths_of):
    reader.open("brick")
    assert reader.get(HANDLE, "ariaLabel") == "Turn the figure: A brick"
    reader.get(HANDLE, "focus()")
    for key in ["ArrowRight", "ArrowRight", "ArrowUp"]:
        reader.screen.press(key)
    reader.until_paths(paths_of(f"view orbit 20 15\n{SHAPES}", reader.size()))
    reader.until_words(f"{FIGURE} >> #spoken", "10° right and 5° up")
    assert reader.screen.evaluate("[location.href, scrollY]") == [f"{reader.site.url}brick.html", 0]

    reader.screen.press("Tab")
    assert reader.has_focus(RESET)
    reader.screen.press("Enter")
    reader.until_paths([])
    assert reader.has_focus(HANDLE) and not reader.sees(RESET)
    reader.screen.press("Tab")
    assert not reader.get(FIGURE, "matches(':focus-within')")


def test_reset_gives_back_the_very_still(reader):
    reader.open("brick")
    reader.screen.move(1, 1)
    still = reader.screen.shot(STILL)
    lower = (0, 40, *still.size)
    reader.drag(HANDLE, 60, 0)
    wait_for(reader.paths)
    assert not same(reader.screen.shot(STILL).crop(lower), still.crop(lower))
    reader.click(RESET)
    reader.until_paths([])
    reader.get(HANDLE, "blur()")
    assert same(reader.screen.shot(STILL).crop(lower), still.crop(lower))


def test_a_turned_figure_follows_the_pages_theme(reader):
    reader.open("brick")
    reader.drag(HANDLE, 60, 0)
    wait_for(reader.paths)
    inks = f"[...{found(TURNED)}.querySelectorAll('[d]')].map((it) => getComputedStyle(it).stroke)"
    still = inks.replace(found(TURNED), found(STILL))
    seen = []
    for theme in ["light", "coal"]:
        reader.screen.evaluate(f"document.documentElement.className = 'js {theme}'")
        seen.append(set(reader.screen.evaluate(inks)))
        assert seen[-1] >= set(reader.screen.evaluate(still))
    assert seen[0] != seen[1]


def test_sliders_set_their_names_and_a_bad_value_keeps_the_last_picture(reader, paths_of):
    reader.open("dial")
    values = (
        f"[...{found(FIGURE)}.shadowRoot.querySelectorAll('input')].map((it) => it.ariaValueText)"
    )
    assert reader.screen.evaluate(values) == ["1", "30°"]
    assert not reader.sees(HANDLE) and reader.loaded() == {"turn/turn.js"}
    reader.get(SLIDER, "focus()")
    for key in ["ArrowRight", "Tab", "ArrowLeft"]:
        reader.screen.press(key)
    reader.until_paths(good := paths_of(DIAL, [300, 200], "-Dr=1.25", "-Da=25deg"))
    assert reader.screen.evaluate(values) == ["1.25", "25°"]

    reader.click(SLIDER)
    reader.until_words(MESSAGE, "Not drawn")
    assert reader.paths() == good
    reader.click(RESET)
    reader.until_paths([])
    assert (reader.screen.evaluate(values), reader.words(MESSAGE)) == (["1", "30°"], "")


def test_the_script_moves_nothing_when_it_arrives(reader):
    release = reader.site.delay("turn/turn.js")
    reader.screen.open(f"{reader.site.url}toc.html")
    reader.screen.evaluate("void setTimeout(() => location.assign('dial.html'))")
    wait_for(lambda: "turn/turn.js" in reader.site.requests and reader.sees("#after"))
    before = reader.box(FIGURE)["height"]
    release()
    wait_for(lambda: reader.sees(SLIDER))
    figure, slider = reader.box(FIGURE), reader.box(SLIDER)
    assert figure["height"] == before
    assert reader.box(FRAME)["bottom"] <= slider["top"] + 0.1 < slider["bottom"] < figure["bottom"]


def test_the_wheel_scrolls_the_page(reader):
    reader.open("brick")
    reader.drag(HANDLE, 60, 0)
    reader.screen.wheel(*reader.middle(HANDLE), 120)
    wait_for(lambda: reader.screen.evaluate("scrollY"))


def test_a_finger_scrolls_up_and_down_and_turns_sideways(phone_screen, serve, book, paths_of):
    reader = Reader(phone_screen, serve(book))
    reader.open("brick")
    x, y = reader.middle(HANDLE)
    swipe(phone_screen.page, (x - 50, y), (x + 50, y + 25))
    reader.until_paths(turned := paths_of(f"view orbit -10 30\n{SHAPES}", reader.size()))
    assert phone_screen.evaluate("scrollY") == 0
    swipe(phone_screen.page, (x, y + 60), (x + 15, y - 90))
    wait_for(lambda: phone_screen.evaluate("scrollY"))
    reader.settle()
    assert reader.paths() == turned


def first_page(screen):
    command = ["pdftoppm", "-png", "-r", "60", "-l", "1", "-"]
    return Image.open(
        io.BytesIO(subprocess.check_output(command, input=screen.pdf(False)))
    ).convert("RGB")


def test_print_has_just_the_still(reader):
    reader.open("dial")
    still = first_page(reader.screen)
    assert count(still, lambda colour: colour != (255, 255, 255)) > 1000
    reader.get(SLIDER, "focus()")
    reader.screen.press("End")
    wait_for(reader.paths)
    assert same(first_page(reader.screen), still)


def test_without_scripts_it_is_the_still(launch, serve, book):
    site, screen = serve(book), Chromium(launch, "light", java_script_enabled=False)
    screen.open(f"{site.url}dial.html")
    assert screen.page.locator(STILL).is_visible()
    assert screen.page.locator(f"{FIGURE} input").count() == 0
    screen.close()


@pytest.mark.parametrize("name", ["scenec.wasm", "worker.js"])
def test_a_missing_file_is_reported_once_and_tried_again(reader, name):
    reader.open("brick")
    reader.site.missing.add(f"turn/{name}")
    reader.grab(HANDLE, 100, 0, between=lambda: reader.until_words(MESSAGE, "cannot move"))
    reader.screen.button(False)
    reader.settle()
    assert name.removesuffix(".js") in reader.words(MESSAGE)
    assert reader.paths() == [] and reader.site.requests.count(f"turn/{name}") <= 2
    reader.site.missing.clear()
    reader.drag(HANDLE, 20, 0)
    wait_for(reader.paths)
    wait_for(lambda: reader.words(MESSAGE) == "")


@pytest.mark.parametrize("names", [["brick.html"], ["brick.html", "turn/turn.js"]])
def test_another_version_is_named_and_leaves_the_still(screen, serve, book, tmp_path, names):
    """Either the whole folder is of another version than the page, or only its module is."""
    version = (book / "turn/version").read_bytes().strip()
    other = re.sub(rb"\d", b"9", version)
    shutil.copytree(book, tmp_path, dirs_exist_ok=True)
    for name in names:
        (tmp_path / name).write_bytes((book / name).read_bytes().replace(version, other))
    reader = Reader(screen, serve(tmp_path))
    reader.open("brick")
    reader.drag(HANDLE, 50, 0)
    assert version.decode() in reader.until_words(MESSAGE, other.decode())
    assert reader.paths() == []


def test_the_folder_may_be_on_another_origin(screen, serve, book, tmp_path):
    folder = serve(book / "turn")
    page = (book / "brick.html").read_text(encoding="utf-8")
    figure = re.search(rf"<{FIGURE}.*</{FIGURE}>", page)[0]
    script = f'<script type="module" src="{folder.url}turn.js"></script>'
    (tmp_path / "two.html").write_text(
        f"<!doctype html><div style='width:200px'>{figure * 2}</div>{script}"
    )
    reader = Reader(screen, serve(tmp_path))
    reader.open("two")
    for figure in [f"{FIGURE}:first-child", f"{FIGURE}:last-child"]:
        reader.drag(f"{figure} >> #handle", 50, 0)
    for figure in [f"{FIGURE}:first-child", f"{FIGURE}:last-child"]:
        wait_for(lambda figure=figure: reader.sees(f"{figure} >> #turned svg"))
    assert folder.requests.count("scenec.wasm") == 1
