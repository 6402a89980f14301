"""The manual as mdBook builds it, in Chromium. It needs mdBook on PATH."""

import os
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
SMALL_PHONE = {"width": 360, "height": 740}
TOO_WIDE = """() => [...document.querySelectorAll(".table-wrapper")]
    .filter((it) => it.scrollWidth > it.clientWidth + 1)
    .map((it) => it.textContent.trim().slice(0, 60))"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(scope="module")
def book(scenec, tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    path = f"{scenec.parent}{os.pathsep}{os.environ['PATH']}"
    command = ["mdbook", "build", ROOT / "docs", "--dest-dir", folder]
    subprocess.run(command, check=True, env={**os.environ, "PATH": path})
    return folder


@pytest.fixture
def manual(serve, book):
    return serve(book).url


@pytest.mark.parametrize(
    "word, heading",
    [
        ("let", "Names with let"),
        ("for", "loops with for"),
        ("if", "Choices with if"),
        ("springs", "Springs"),
    ],
)
def test_search_finds_a_words_section_first(page, manual, word, heading):
    page.goto(manual)
    page.click("#mdbook-search-toggle")
    page.locator("#mdbook-searchbar").press_sequentially(word)
    expect(page.locator("#mdbook-searchresults a").first).to_contain_text(heading)


def test_every_table_fits_a_phone(page, manual, book):
    page.set_viewport_size(SMALL_PHONE)
    names = [it.name for it in book.glob("*.html") if b"<table" in it.read_bytes()]
    assert "grammar.html" in names
    for name in sorted(set(names) - {"print.html"}):
        page.goto(manual + name)
        page.evaluate(TWO_FRAMES)
        assert page.evaluate(TOO_WIDE) == [], name


def test_a_table_of_prose_has_columns_only_where_there_is_room(page, manual):
    page.set_viewport_size(SMALL_PHONE)
    page.goto(f"{manual}limits.html")
    expect(page.locator("table.stacked").first).to_be_attached()
    page.set_viewport_size({"width": 1500, "height": 900})
    expect(page.locator("table.stacked")).to_have_count(0)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_gallery_opens_with_a_thumbnail_of_each_figure(page, manual, theme):
    page.emulate_media(color_scheme=theme)
    page.goto(f"{manual}gallery.html")
    headings = page.locator("main h3").evaluate_all("all => all.map((it) => `#${it.id}`)")
    links = page.locator(".thumbnails a").evaluate_all("all => all.map((it) => it.hash)")
    assert [*map(unquote, links)] == headings
    shown = page.locator(".thumbnails img:visible")
    expect(shown.first).to_be_in_viewport()
    sources = shown.evaluate_all("all => all.map((it) => it.src)")
    assert len(set(sources)) == len(headings)
    assert all(it.endswith(f"-{theme}.svg") and page.request.get(it).ok for it in sources)


def test_the_gallery_offers_the_files_that_its_scenes_read(page, manual):
    page.goto(f"{manual}gallery.html")
    needed = [it for it in (ROOT / "samples").iterdir() if it.suffix != ".scene"]
    assert needed
    for file in needed:
        with page.expect_download() as download:
            page.get_by_role("link", name=file.name).click()
        assert download.value.suggested_filename == file.name
        assert download.value.path().read_bytes() == file.read_bytes()
