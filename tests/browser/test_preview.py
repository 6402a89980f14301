import re
import subprocess

import pytest
from pixels import same, shot
from playwright.sync_api import expect

SHAPES = 'box (0,0,0) (1,2,3) skyblue hidden=dashed\npoint P = (1,2,3)\ntitle "Brick"\n'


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

    def drag(self, right, down):
        self.page.mouse.move(500, 350)
        self.page.mouse.down()
        self.page.mouse.move(500 + right, 350 + down, steps=5)
        self.page.mouse.up()
        self.settle()


@pytest.fixture
def preview(scenec, page, tmp_path):
    preview = Preview(scenec, page, tmp_path / "figure.scene")
    yield preview
    preview.stop()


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
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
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
    line = page.evaluate("navigator.clipboard.readText()")
    assert line.split()[:2] == own.split()[:2]
    preview.save(f"{line}\n{SHAPES}".replace("Brick", "Pasted"))
    expect(preview.picture).to_have_attribute("alt", "Pasted")
    expect(page.locator("#reset")).to_be_disabled()
    assert same(shot(preview.picture), dragged)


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
