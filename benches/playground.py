"""Measures the playground's first figure, and frames a second there and in a page, in Chromium.

    cargo build --release && packages/build turn playground && python benches/playground.py

It needs `playwright` from PyPI, and `chromium` and `mdbook` on PATH. `SCENEC` names another binary.
"""

import os
import shutil
import statistics
import subprocess
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from preview import ROOT, drag_frames_per_second, record_frames

PACKAGES = ROOT / "target/packages"
SAMPLES = ["bloch", "torus-knot"]
VISITS = 7

# Notes when the first screen refresh with a figure in it is due.
NOTE_FIRST_FIGURE = """window.firstFigure = new Promise(function look(resolve) {
    const picture = document.getElementById("picture");
    if (picture?.naturalWidth && !picture.hidden) resolve(performance.now());
    else requestAnimationFrame(() => look(resolve));
})"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def build_site(folder: Path) -> Path:
    """A book with a page for each sample, and the playground in it."""
    scenec = os.environ.get("SCENEC", ROOT / "target/release/scenec")
    for name in ["turn", "playground"]:
        shutil.copytree(PACKAGES / name, folder / "src" / name)
    settings = f"[preprocessor.scene]\ncommand = '{scenec} mdbook'\nmodule = 'turn'\n"
    (folder / "book.toml").write_text(settings)
    (folder / "src/SUMMARY.md").write_text("".join(f"- [{it}]({it}.md)\n" for it in SAMPLES))
    for name in SAMPLES:
        scene = (ROOT / f"samples/{name}.scene").read_text(encoding="utf-8")
        (folder / f"src/{name}.md").write_text(f"```scene\n:turn:\n{scene}```\n", encoding="utf-8")
    subprocess.run(["mdbook", "build", folder], check=True, capture_output=True)
    return folder / "book"


def first_figure_ms(browser: Browser, address: str) -> float:
    """Each page has a context of its own, so nothing is cached."""
    with browser.new_page() as page:
        page.add_init_script(NOTE_FIRST_FIGURE)
        page.goto(address, wait_until="commit")
        return float(page.evaluate("window.firstFigure"))


def frames_per_second(page: Page, handle: str, picture: str) -> float:
    # The first turn loads the module.
    page.locator(handle).press("ArrowRight")
    page.wait_for_timeout(1500)
    box = page.locator(handle).bounding_box()
    assert box
    record_frames(page, picture)
    return drag_frames_per_second(page, (box["x"] + 20, box["y"] + box["height"] / 2))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        handler = partial(Quiet, directory=build_site(Path(folder)))
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        times = [first_figure_ms(browser, f"{site}/playground/") for _ in range(VISITS)]
        median, worst = statistics.median(times), max(times)
        print(f"first figure: median {median:.0f} ms, worst {worst:.0f} ms of {VISITS}")

        live = "document.querySelector('scenec-figure').shadowRoot.querySelector('#turned svg')"
        for name in SAMPLES:
            for place, path, handle, picture in [
                ("in a page", f"{name}.html", "#handle", live),
                ("in the playground", f"playground/#example={name}", "#stage", "picture.src"),
            ]:
                with browser.new_page() as page:
                    page.goto(f"{site}/{path}", wait_until="networkidle")
                    rate = frames_per_second(page, handle, picture)
                    print(f"{name} {place}: {rate:.0f} frames a second")


if __name__ == "__main__":
    main()
