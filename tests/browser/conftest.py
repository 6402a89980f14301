"""Fixtures for tests in real Chromium and Firefox.

They need the packages of `.ci/requirements.txt`, and both browsers on PATH. `SCENEC` names the
binary, which is otherwise the debug build. The playground and turned figures are those of
`packages/build`.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playground import Playground
from playwright.sync_api import expect, sync_playwright
from screens import Chromium, Firefox
from visitor import Site

ROOT = Path(__file__).resolve().parents[2]
PHONE = {"width": 390, "height": 740}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def scenec():
    return Path(os.environ.get("SCENEC", ROOT / "target/debug/scenec")).resolve()


@pytest.fixture(scope="session")
def compile_svg(scenec):
    def compile_svg(scene, *options):
        command = [scenec, "-", *options]
        return subprocess.check_output(command, input=scene, encoding="utf-8")

    return compile_svg


@pytest.fixture(scope="session")
def launch():
    """Starts Chromium with extra flags."""
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic", *flags]
        )


@pytest.fixture(scope="session")
def browser(launch):
    return launch()


@pytest.fixture
def page(browser):
    """A page whose scripts must raise no error."""
    context = browser.new_context(viewport={"width": 1000, "height": 700})
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert not errors


@pytest.fixture(scope="session")
def packages():
    folder = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "packages"
    assert (folder / "turn").is_dir(), "run `packages/build turn playground` first"
    return folder


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def either_browser(request, launch, tmp_path_factory):
    if request.param == "chromium":
        screen = Chromium(launch, "light")
    else:
        screen = Firefox(tmp_path_factory.mktemp("firefox"), "light")
    yield screen
    screen.close()


@pytest.fixture
def screen(either_browser):
    """A tab in each browser in turn."""
    yield either_browser
    either_browser.start_afresh()


@pytest.fixture
def phone_screen(launch):
    """Only Chromium can pass for a phone."""
    screen = Chromium(launch, "light", viewport=PHONE, has_touch=True, is_mobile=True)
    yield screen
    screen.close()


@pytest.fixture
def serve(request):
    def serve(folder):
        site = Site(folder)
        request.addfinalizer(site.close)
        return site

    return serve


@pytest.fixture
def playground(screen, serve, packages):
    return Playground(screen, serve(packages / "playground"))
