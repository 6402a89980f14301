"""Fixtures for tests in real Chromium.

They need `pytest`, `playwright` and `pillow` from PyPI, and `chromium` on PATH. `SCENEC` names the
binary, which is otherwise the debug build.
"""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]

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
