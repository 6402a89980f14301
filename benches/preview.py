"""Measures `scenec preview` in Chromium: from save to new picture, and frames a second in a drag.

    cargo build --release && python benches/preview.py

It needs `playwright` from PyPI and `chromium` on PATH. `SCENEC` names another binary.
"""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
SCENE = (ROOT / "samples/bloch.scene").read_text(encoding="utf-8")
SAVES = 30
DRAG_SECONDS = 3

# Notes the wall-clock time of each screen refresh that has a new picture.
RECORD_FRAMES = """() => {
    let shown = PICTURE;
    window.shownAt = [];
    (function look() {
        if (PICTURE !== shown) {
            shown = PICTURE;
            window.shownAt.push(Date.now());
            window.onshown?.();
        }
        requestAnimationFrame(look);
    })();
}"""
NEXT_FRAME = """() => new Promise((resolve) => {
    window.onshown = () => window.shownAt.length && resolve(window.shownAt.pop());
    window.onshown();
})"""


def record_frames(page: Page, picture: str) -> None:
    """`picture` is an expression that has another value for each picture."""
    page.evaluate(RECORD_FRAMES.replace("PICTURE", picture))


def save_latencies_ms(page: Page, file: Path) -> list[float]:
    latencies = []
    for save in range(SAVES):
        # Uneven pauses, so that saves fall at every phase of the watcher and the screen.
        time.sleep(0.1 + save * 0.0013)
        start = time.time()
        file.write_text(f'{SCENE}label (0,0,0) "{save}"\n', encoding="utf-8")
        latencies.append(page.evaluate(NEXT_FRAME) - start * 1000)
    return latencies


def drag_frames_per_second(page: Page, start_at: tuple[float, float]) -> float:
    x, y = start_at
    page.evaluate("window.onshown = null")
    page.mouse.move(x, y)
    page.mouse.down()
    start = time.monotonic()
    while (elapsed := time.monotonic() - start) < DRAG_SECONDS:
        page.mouse.move(x + 250 * elapsed, y + 20 * elapsed)
    page.mouse.up()
    times: list[float] = page.evaluate("window.shownAt")
    return (len(times) - 1) * 1000 / (times[-1] - times[0])


def main() -> None:
    scenec = os.environ.get("SCENEC", ROOT / "target/release/scenec")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "bloch.scene")
        file.write_text(SCENE, encoding="utf-8")
        server = subprocess.Popen(
            [scenec, "preview", file, "--port", "0"], stdout=subprocess.PIPE, text=True
        )
        try:
            assert server.stdout
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(server.stdout.readline().split()[-1])
            page.wait_for_selector("[aria-busy=false] #picture")
            record_frames(page, "picture.src")
            latencies = save_latencies_ms(page, file)
            median, worst = statistics.median(latencies), max(latencies)
            print(f"save to picture: median {median:.0f} ms, worst {worst:.0f} ms of {SAVES}")
            print(f"dragging: {drag_frames_per_second(page, (100, 300)):.0f} frames a second")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
