"""Figures that readers turn, and coloured listings, in each real host's site and in a browser."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect
from project import Project, Swatch
from published import CAPTION, CUBE, HOSTS, LABEL, UNREAD, Published
from screens import Firefox, wait_for
from visitor import Site

expect.set_options(timeout=60_000)

COLOUR = """(element) => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d');
    canvas.fillStyle = getComputedStyle(element).color;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
}"""


@pytest.fixture(scope="module", params=HOSTS)
def published(request, tmp_path_factory):
    root = tmp_path_factory.mktemp(request.param) / "project"
    root.mkdir()
    server = Site(root / "site")
    site = Published(Project(root), request.param, server.url, Swatch.block)
    site.build()
    yield site
    server.close()


@pytest.fixture
def visit(chromium, published):
    """Opens a page that may reach only the site, and whose scripts must raise no error."""
    context, errors = [], []

    def visit(address, **options):
        context.append(chromium.new_context(viewport={"width": 1400, "height": 900}, **options))
        context[-1].route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        page = context[-1].new_page()
        page.fetched = []
        context[-1].on("request", lambda request: page.fetched.append(request.url))
        page.on("pageerror", errors.append)
        # React and Vue only log that the page is not the one they built.
        mismatch = re.compile("hydrat|React error", re.IGNORECASE)
        page.on("console", lambda said: mismatch.search(said.text) and errors.append(said.text))
        page.goto(address)
        return page

    yield visit
    for each in context:
        each.close()
    assert not errors


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    browser = Firefox(tmp_path_factory.mktemp("firefox"), "light")
    yield browser
    browser.close()


def turned(page):
    return page.locator("scenec-figure #turned svg")


def settled(page):
    """The picture that lies over the still one, once it is drawn in full."""
    expect(turned(page)).to_be_visible()
    expect(page.locator("scenec-figure #frame")).to_have_attribute("aria-busy", "false")
    return turned(page).inner_html()


def drag(page):
    handle = page.locator("scenec-figure [role=application]")
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + 70, box["y"] + box["height"] / 2 + 20, steps=3)
    page.mouse.up()
    picture = settled(page)
    assert "<title>Filed</title>" in picture
    return picture


def test_the_module_loads_at_the_first_drag_and_a_slider_redraws(published, visit):
    page = visit(published.deep)
    slider = page.get_by_role("slider", name="r", exact=True)
    expect(slider).to_have_value("0.4")
    expect(page.get_by_role("slider", name="a", exact=True)).to_have_value("30")
    page.wait_for_load_state("networkidle")
    assert not [url for url in page.fetched if re.search(r"\.wasm|turn/worker", url)]
    dragged = drag(page)
    assert [url for url in page.fetched if "/where/turn/scenec.wasm" in url]
    slider.press("End")
    page.wait_for_function(
        "(old) => document.querySelector('scenec-figure').shadowRoot"
        ".querySelector('#turned svg').innerHTML != old",
        arg=dragged,
    )
    assert page.url.startswith(published.deep)
    # mdBook copies a chapter into pages at another depth.
    for name in ["index.html", "print.html"] if published.host == "mdbook" else []:
        drag(visit(urljoin(published.home, name)))


def test_it_turns_after_the_site_itself_changes_page(published, visit):
    page = visit(published.home)
    page.wait_for_load_state("networkidle")
    assert not [url for url in page.fetched if "/turn/" in url]
    page.evaluate("window.stayed = true")
    page.get_by_role("link", name="Go deep").click()
    drag(page)
    assert page.evaluate("'stayed' in window") == (published.host not in ("mdbook", "sphinx"))
    page.go_back()
    page.get_by_role("link", name="Go deep").click()
    expect(page.get_by_role("slider", name="r", exact=True)).to_be_visible()
    expect(turned(page)).to_have_count(0)
    drag(page)


def test_it_turns_in_firefox_too(published, firefox):
    inside = "document.querySelector('scenec-figure')?.shadowRoot?.querySelector"
    firefox.open(published.home)
    firefox.driver.find_element("link text", "Go deep").click()
    wait_for(lambda: firefox.evaluate(f"{inside}('#handle') != null"))
    firefox.evaluate(f"{inside}('#handle').focus()")
    firefox.press("ArrowRight")
    wait_for(lambda: firefox.evaluate(f"{inside}('#turned svg path') != null"))


def test_without_scripts_it_is_the_still_figure_with_its_words_intact(published, visit):
    page = visit(published.deep, java_script_enabled=False)
    figure = page.locator("figure#turning")
    expect(figure.get_by_role("img", name="A ball on a cube")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_count(0)
    caption = re.sub("[“”]", '"', figure.locator("figcaption").text_content())
    assert CAPTION in caption
    assert LABEL in figure.locator("svg").text_content()
    assert f'label (cos(a),0,1.5) "{LABEL}"' in figure.locator("pre").text_content()


def test_figures_and_listings_follow_the_sites_own_dark_switch(published, visit):
    page = visit(published.deep)
    expect(page.get_by_role("slider", name="r", exact=True)).to_be_visible()
    page.wait_for_load_state("networkidle")
    words = [
        page.locator("figure pre span", has_text=re.compile(f"^{it}")).last
        for it in ["let", "0.4", "#"]
    ]
    swatch = page.locator("figure svg[role=img]").nth(1)
    assert Swatch.seen_in(page, swatch) == Swatch.light
    light = [word.evaluate(COLOUR) for word in words]
    for control in published.dark_switch:
        page.locator(control).locator("visible=true").first.click()
    page.wait_for_function(f"({COLOUR})(document.querySelector('figure pre code'))[1] > 160")
    page.wait_for_function("!document.getAnimations().some((it) => it.playState == 'running')")
    assert Swatch.seen_in(page, swatch) == Swatch.dark
    dark = [word.evaluate(COLOUR) for word in words]
    assert len({tuple(colour) for colour in light + dark}) == 6
    assert all(sum(before) < sum(after) for before, after in zip(light, dark, strict=True))


def test_a_script_that_does_not_load_is_named_under_the_figure(published, visit):
    hidden = (published.output / "turn").rename(published.output / "hidden")
    try:
        figure = visit(published.deep).locator("figure#turning")
        expect(figure).to_contain_text(
            re.compile(r"stays still: .*/where/turn/turn.js\S* did not load")
        )
    finally:
        hidden.rename(published.output / "turn")


def test_nothing_is_published_but_what_the_scene_read(published):
    text = published.text()
    assert b"corners.csv" in text
    assert UNREAD.encode() not in text and b"unread.csv" not in text
    assert str(published.project.root.parent).encode() not in text


def test_the_next_build_sees_an_edited_file_and_then_a_module_of_another_version(published):
    """It changes the site, so it comes last."""
    published.project.edit("figures/cube.scene", CUBE.format("Edited") + "point (0,0,0) at=above")
    published.command = published.command.replace("build -q", "build")
    said = published.build()
    assert re.search(r"has no effect without a label\s+--> \S*figures/cube.scene:2:18", said)
    assert b"<title>Edited</title>" in published.text()
    assert b"<title>Filed</title>" not in published.text()

    published.project.edit("figures/cube.scene", CUBE.format("Filed"))
    published.project.edit(published.module / "version", "0.0.1\n")
    said = published.build(ok=False)
    assert re.search(r"turn is of scenec 0.0.1, not \S+\s+--> docs/part/deep.md:8:1", said)
