import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pixels import same, shot
from playwright.sync_api import expect

SHAPES = 'box (0,0,0) (1,2,3) skyblue hidden=dashed\npoint P = (1,2,3)\ntitle "Brick"\n'
SAMPLES = Path(__file__).parents[2] / "samples"


class Preview:
    def __init__(self, scenec, page, file):
        self.scenec, self.page, self.file = scenec, page, file
        self.picture, self.error = page.locator("#picture"), page.locator("#error")
        self.view = page.locator("#view")
        self.process = None

    def serve(self, port=0):
        command = [self.scenec, "preview", self.file, "--port", str(port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().split()[-1]

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def open(self, scene):
        self.save(scene)
        self.serve()
        self.page.goto(self.url)
        expect(self.page.locator("#name")).to_contain_text(self.file.name)
        self.settle()

    def save(self, scene):
        self.file.write_text(scene, encoding="utf-8")

    def settle(self):
        expect(self.page.locator("#stage")).to_have_attribute("aria-busy", "false")

    def press_and_move(self, right, down):
        self.page.mouse.move(500, 350)
        self.page.mouse.down()
        self.page.mouse.move(500 + right, 350 + down, steps=5)

    def drag(self, right, down):
        self.press_and_move(right, down)
        self.page.mouse.up()
        self.settle()

    def touch(self, *moments):
        """Plays real touches: each moment lists where the fingers are, and then all lift."""
        session = self.page.context.new_cdp_session(self.page)
        before = []
        for fingers in [*moments, []]:
            points = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(fingers)]
            if len(points) < len(before):
                event = {"type": "touchEnd", "touchPoints": before[len(points) :]}
            else:
                kind = "touchStart" if len(points) > len(before) else "touchMove"
                event = {"type": kind, "touchPoints": points}
            session.send("Input.dispatchTouchEvent", event)
            self.page.evaluate("new Promise(requestAnimationFrame)")
            before = points
        self.settle()

    def place(self):
        """The picture's centre and width."""
        box = self.picture.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"]

    def share_of_stage(self):
        picture, stage = self.picture.bounding_box(), self.page.locator("#stage").bounding_box()
        return max(picture[side] / stage[side] for side in ["width", "height"])

    def hold(self, pattern):
        """Delays the requests that match until the returned function is called."""
        held, released = [], []
        self.page.route(
            pattern, lambda route: route.continue_() if released else held.append(route)
        )

        def release():
            released.append(True)
            for route in held:
                route.continue_()

        return release

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")


@pytest.fixture
def preview(scenec, page, tmp_path):
    preview = Preview(scenec, page, tmp_path / "figure.scene")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    yield preview
    preview.stop()


@pytest.fixture
def phone(scenec, browser, tmp_path):
    screen = {"width": 390, "height": 700}
    page = browser.new_page(viewport=screen, has_touch=True, is_mobile=True)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    phone = Preview(scenec, page, tmp_path / "a-figure-with-rather-a-long-name.scene")
    yield phone
    phone.stop()
    page.close()
    assert not errors


def test_a_save_updates_the_picture(preview):
    preview.open(SHAPES)
    before = shot(preview.picture)
    preview.save(SHAPES.replace("skyblue", "gold").replace("Brick", "Ingot"))
    expect(preview.picture).to_have_attribute("alt", "Ingot")
    assert not same(shot(preview.picture), before)


def test_an_error_lies_over_the_last_good_picture_as_text(preview):
    preview.open(SHAPES)
    before = shot(preview.picture)
    markup = "<img id=injected src=x>"
    preview.save(f'cirlce (0,0,0) 1 "{markup}"')
    for _ in range(2):
        expect(preview.error).to_contain_text("figure.scene:1:1")
        expect(preview.error).to_contain_text(markup)
        expect(preview.picture).to_be_visible()
        expect(preview.page.locator("#injected")).to_have_count(0)
        preview.page.reload()
    preview.save(SHAPES)
    expect(preview.page.locator("html")).to_have_attribute("data-status", "live")
    expect(preview.error).to_be_hidden()
    assert same(shot(preview.picture), before)


@pytest.mark.parametrize("broken", ["part.scene", "figure.scene"])
def test_the_last_good_scene_turns_while_a_file_has_a_mistake(preview, compile_svg, broken):
    preview.file.with_name("part.scene").write_text(SHAPES)
    preview.open('view orbit 30 20\ninclude "part.scene"')
    preview.file.with_name(broken).write_text("bx")
    expect(preview.error).to_contain_text(f"{broken}:1:1")
    preview.drag(100, 50)
    expect(preview.view).to_have_text("view orbit -10 40")
    expect(preview.error).to_contain_text(f"{broken}:1:1")
    turned = ElementTree.fromstring(compile_svg("view orbit -10 40\n" + SHAPES))
    size = preview.picture.evaluate("image => [image.naturalWidth, image.naturalHeight]")
    assert size == [int(turned.get(side)) for side in ["width", "height"]]


def test_a_scene_that_starts_broken_can_be_mended(preview):
    preview.open("box (0,0,0)")
    expect(preview.error).to_be_visible()
    preview.save(SHAPES)
    expect(preview.picture).to_be_visible()
    expect(preview.error).to_be_hidden()


@pytest.mark.parametrize(
    "own",
    [
        "view orbit 30 20",
        "view oblique 20 35",
        "view perspective Z=12 rot x -20 rot y 30",
        "view orthographic rot x -20",
        "view camera (7,5,6) (0,1,1)",
    ],
)
def test_pasting_the_view_line_gives_the_dragged_picture(preview, own):
    page = preview.page
    preview.open(f"{own}\n{SHAPES}")
    page.click("#zoom")
    expect(page.locator("#zoom")).to_have_text("100%")
    before = shot(preview.picture)
    preview.drag(43, 17)
    dragged = shot(preview.picture)
    assert not same(dragged, before)
    assert preview.file.read_text() == f"{own}\n{SHAPES}"

    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    line = preview.clipboard()
    assert line.split()[:2] == own.split()[:2]
    preview.save(f"{line}\n{SHAPES}".replace("Brick", "Pasted"))
    expect(preview.picture).to_have_attribute("alt", "Pasted")
    expect(preview.view).to_have_text(line)
    assert same(shot(preview.picture), dragged)
    page.click("#zoom")
    expect(page.locator("#reset")).to_be_disabled()


def test_a_turn_survives_other_edits_until_it_is_reset(preview):
    preview.open(SHAPES)
    own = preview.view.inner_text()
    preview.page.keyboard.press("ArrowRight")
    expect(preview.view).not_to_have_text(own)
    turned = preview.view.inner_text()
    preview.save(SHAPES.replace("Brick", "Edited"))
    expect(preview.picture).to_have_attribute("alt", "Edited")
    expect(preview.view).to_have_text(turned)
    preview.page.click("#reset")
    expect(preview.view).to_have_text(own)


def test_dragging_back_from_past_the_pole_answers_at_once(preview):
    preview.open("view orbit 30 60\n" + SHAPES)
    preview.drag(0, 250)
    expect(preview.view).to_have_text("view orbit 30 90")
    preview.drag(0, -25)
    expect(preview.view).to_have_text("view orbit 30 80")


def test_an_oblique_view_stops_while_it_is_solid_and_comes_back_at_once(preview):
    preview.open("view oblique 30 30\n" + SHAPES)
    for drag, view in [
        ((0, 300), "60 60"),
        ((450, 0), "0 120"),
        ((-50, 0), "10 110"),
        ((0, -50), "0 100"),
    ]:
        preview.drag(*drag)
        expect(preview.view).to_have_text(f"view oblique {view}")


def test_a_fitted_figure_stays_in_the_window_and_fits_again(preview):
    preview.page.set_viewport_size({"width": 1280, "height": 800})
    preview.open((SAMPLES / "conic-sections.scene").read_text(encoding="utf-8"))
    zoom = preview.page.locator("#zoom")
    fitted = zoom.inner_text()
    preview.press_and_move(200, 60)
    preview.settle()
    assert preview.share_of_stage() < 1
    preview.page.mouse.up()
    assert 0.9 < preview.share_of_stage() < 1
    expect(zoom).not_to_have_text(fitted)

    # On the way back it keeps its scale until it is let go.
    preview.press_and_move(-200, -60)
    preview.settle()
    expect(zoom).not_to_have_text(fitted)
    preview.page.mouse.up()
    expect(zoom).to_have_text(fitted)


@pytest.mark.parametrize("keys", [["ArrowDown"] * 12, ["+"], ["0"], ["Shift+ArrowLeft"]])
def test_reset_restores_the_turn_the_zoom_and_the_pan(preview, keys):
    preview.open(SHAPES)
    reset = preview.page.locator("#reset")
    before = preview.place(), preview.view.inner_text()
    expect(reset).to_be_disabled()
    for key in keys:
        preview.page.keyboard.press(key)
    preview.settle()
    assert preview.place() != before[0]
    reset.click()
    preview.settle()
    expect(reset).to_be_disabled()
    assert (preview.place(), preview.view.inner_text()) == before


def test_shift_with_the_arrows_or_a_drag_pans(preview):
    preview.open(SHAPES)
    own, (x, y, width) = preview.view.inner_text(), preview.place()
    preview.page.keyboard.down("Shift")
    for key in ["ArrowRight", "ArrowRight", "ArrowUp"]:
        preview.page.keyboard.press(key)
    assert preview.place() == pytest.approx((x + 80, y - 40, width), abs=0.1)
    preview.drag(-30, 10)
    assert preview.place() == pytest.approx((x + 50, y - 30, width), abs=0.1)
    expect(preview.view).to_have_text(own)


def test_one_finger_turns(phone):
    phone.open("view orbit 30 20\n" + SHAPES)
    phone.touch([(100, 300)], [(105, 300)], [(130, 310)], [(150, 325)])
    expect(phone.view).to_have_text("view orbit 10 30")


def test_two_fingers_pan_and_pinch_but_never_turn(phone):
    phone.open("view orbit 30 20\n" + SHAPES)
    x, y, width = phone.place()
    # One finger lands and slips before the other, and one lifts and leaves the other moving.
    phone.touch(
        [(100, 300)],
        [(104, 300)],
        [(100, 300)],
        [(100, 300), (200, 300)],
        [(120, 340), (220, 340)],
        [(120, 340)],
        [(130, 360)],
    )
    assert phone.place() == pytest.approx((x + 30, y + 60, width), abs=0.5)

    phone.page.tap("#reset")
    phone.touch([(100, 200)], [(100, 200), (160, 280)], [(70, 160), (190, 320)])
    still_x, still_y = 130, 240
    assert phone.place() == pytest.approx((2 * x - still_x, 2 * y - still_y, 2 * width), abs=0.5)
    assert phone.page.evaluate("visualViewport.scale") == 1
    expect(phone.view).to_have_text("view orbit 30 20")


CUT_OFF = """(screenWidth) => [...document.querySelectorAll("h1, #size, button, code, pre, p")]
    .filter((element) => {
        if (!element.checkVisibility()) return false;
        const box = element.getBoundingClientRect();
        const around = element.parentElement.getBoundingClientRect();
        return box.left < 0 || box.right > Math.min(screenWidth, around.right + 0.5)
            || box.bottom > innerHeight || box.width === 0
            || element.scrollWidth > element.clientWidth + 1;
    })
    .map((element) => element.id || element.textContent)"""


@pytest.mark.parametrize("width", [320, 390, 600, 800])
def test_nothing_is_cut_off_on_a_narrow_screen(phone, width):
    phone.page.set_viewport_size({"width": width, "height": 640})
    view = "view camera (7.125,5.125,6.125) (0.25,1.25,1.25) up=(0,0.125,1) fov=40\n"
    phone.open(view + SHAPES + "point (0,0,0) at=left")
    phone.save(f'cirlce (0,0,0) 1 "{"long" * 30}"')
    for shown in ["#error", "#warnings", "#name", "#size", "#touch-help", "#reset", "#dark"]:
        expect(phone.page.locator(shown)).to_be_visible()
    assert phone.page.evaluate(CUT_OFF, width) == []


def test_a_slow_picture_is_announced_and_copy_waits_for_it(preview):
    page = preview.page
    preview.open("view orbit 30 20\n" + SHAPES)
    expect(page.locator("#busy")).to_be_hidden()
    page.evaluate("navigator.clipboard.writeText('old')")
    release = preview.hold("**/picture?*")
    preview.press_and_move(50, 25)
    page.mouse.up()
    page.click("#copy")
    expect(page.locator("#busy")).to_be_visible()
    expect(preview.view).to_have_text("view orbit 30 20")
    assert preview.clipboard() == "old"
    release()
    expect(page.locator("#copy")).to_have_text("Copied")
    assert preview.clipboard() == "view orbit 10 30"
    expect(page.locator("#busy")).to_be_hidden()


def test_a_slow_save_is_announced(preview, tmp_path):
    preview.open(SHAPES)
    # A pipe in the scene's place keeps the compiler waiting.
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "pipe").replace(preview.file)
    expect(preview.page.locator("#busy")).to_be_visible()


def test_with_no_picture_there_is_nothing_to_copy(preview):
    preview.open("box (0,0,0)")
    preview.page.evaluate("navigator.clipboard.writeText('old')")
    expect(preview.page.locator("#copy")).to_be_disabled()
    preview.page.click("#copy", force=True)
    assert preview.clipboard() == "old"


def test_a_refused_clipboard_leaves_the_line_selected(preview):
    preview.open("view orbit 30 20\n" + SHAPES)
    preview.page.evaluate("() => { navigator.clipboard.write = () => Promise.reject(); }")
    preview.page.click("#copy")
    expect(preview.page.locator("#copy")).to_have_text("Refused")
    assert preview.page.evaluate("String(getSelection())") == "view orbit 30 20"


def test_the_view_line_is_always_that_of_the_picture(preview):
    preview.open("view camera (3,0,0) (0,0,0)\nline (0,-9,0) (0,9,0)")
    before = shot(preview.picture).size, preview.view.inner_text()
    preview.page.mouse.move(500, 350)
    preview.page.mouse.down()
    preview.page.mouse.move(725, 350)
    preview.page.mouse.up()
    expect(preview.error).to_contain_text("eye")
    assert (shot(preview.picture).size, preview.view.inner_text()) == before


def test_warnings_lie_beside_the_picture_as_text(preview):
    warnings = preview.page.locator("#warnings")
    markup = "<img id=injected src=x>"
    preview.open(f'{SHAPES}point (0,0,0) at=left; describe "{markup}"')
    for _ in range(2):
        expect(warnings).to_contain_text("warning: `at=` has no effect")
        expect(warnings).to_contain_text("figure.scene:4:")
        expect(warnings).to_contain_text(markup)
        preview.drag(20, 0)
    expect(preview.error).to_be_hidden()
    picture = preview.picture.bounding_box()
    assert picture["y"] + picture["height"] < warnings.bounding_box()["y"]
    preview.save(SHAPES)
    expect(warnings).to_be_hidden()


def test_zoom_and_theme(preview):
    preview.open("canvas 200 100\n" + SHAPES)
    preview.page.click("#zoom")
    assert preview.picture.bounding_box()["width"] == 200
    preview.page.click("#zoom-in")
    assert preview.picture.bounding_box()["width"] == 250
    for theme, is_light in [("#dark", False), ("#light", True)]:
        preview.page.click(theme)
        preview.settle()
        paper = shot(preview.picture).getpixel((3, 3))
        assert (min(paper) > 200) == is_light
        assert shot(preview.page.locator("#stage")).getpixel((9, 9)) == paper


def test_the_page_loads_nothing_from_elsewhere(preview):
    urls = []
    preview.page.on("request", lambda request: urls.append(request.url))
    preview.open(SHAPES)
    assert urls and all(url.removeprefix("blob:").startswith(preview.url) for url in urls)


def test_the_page_outlives_a_restart(preview):
    preview.open(SHAPES)
    preview.stop()
    expect(preview.error).to_contain_text("Disconnected")
    preview.save(SHAPES.replace("Brick", "Back"))
    preview.serve(re.search(r":(\d+)/", preview.url)[1])
    expect(preview.picture).to_have_attribute("alt", "Back")
    expect(preview.error).to_be_hidden()
