"""The packed extension in a real VS Code, which code-server shows in Chromium.

Run `packages/build vscode` first. Screenshots go to target/tmp/editors.
"""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 90_000

SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "git.enabled": False,
    "files.autoSave": "off",
    "files.hotExit": "off",
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
}

# To code-server's VS Code, the program is on a remote machine, which has settings of its own.
MACHINE_SETTINGS = "../data/Machine/settings.json"

TENT = """view orbit 30 20
# How tall the tent is.
let h = 8/5
point A = (0,0,h)
pyramid (1,1) (-1,1) (-1,-1) (1,-1) A gold hidden=dashed
"""

PAGE = """# Figures

```scene
:caption: A ball
:width: 160px
include "ball.scene"
label (0,0,1) "$N$"
```

- In a list:

  ```scene
  include "../secret.scene"
  ```
"""


class Window:
    def __init__(self, page, folder, screenshots):
        self.page, self.folder, self.screenshots = page, folder, screenshots
        self.keys = page.keyboard

    def find(self, selector, text=None):
        return self.page.locator(selector, has_text=text).first

    def see(self, selector, text=None):
        expect(self.find(selector, text)).to_be_visible(timeout=PATIENCE_MS)

    def lose(self, selector, text=None):
        expect(self.page.locator(selector, has_text=text)).to_have_count(0, timeout=PATIENCE_MS)

    def see_line(self, text):
        self.see(".view-line", text)

    def open(self, name):
        self.find(".explorer-item", name).dblclick()
        self.see(f'.monaco-editor.focused[data-uri$="{name}"]')

    def command(self, name):
        self.keys.press("F1")
        self.find(".quick-input-box input").fill(f">{name}")
        self.find(".quick-input-list .monaco-list-row", name).click()

    def word(self, text):
        return self.page.locator(".view-line span span", has_text=re.compile(rf"^\s*{text}\s*$"))

    def color_of(self, text):
        return self.word(text).first.evaluate("it => getComputedStyle(it).color")

    def webview(self):
        return self.page.frame_locator("iframe.webview").frame_locator("#active-frame")

    def screenshot(self, name):
        self.page.screenshot(path=self.screenshots / f"vscode-{name}.png", animations="disabled")


@pytest.fixture(scope="module")
def vscode(editors, environment, target, screenshots, tmp_path_factory):
    """Gives a window on a folder of some files, which VS Code has not been told to trust."""
    # The script that conda-forge wraps round this breaks its arguments apart.
    program = [editors / "bin/node", editors / "share/code-server/out/node/entry.js"]
    extensions = ["--extensions-dir", tmp_path_factory.mktemp("extensions")]
    [package] = (target / "packages").glob("*.vsix")
    environment = {**environment, "EXTENSIONS_GALLERY": "{}"}
    install = [*program, *extensions, "--install-extension", package]
    subprocess.run(install, env=environment, check=True)

    @contextmanager
    def window(files, settings):
        home = tmp_path_factory.mktemp("vscode")
        own = {"../data/User/settings.json": SETTINGS, MACHINE_SETTINGS: settings}
        files = files | {name: json.dumps(values) for name, values in own.items()}
        (home / "work").mkdir()
        for name, text in files.items():
            (home / "work" / name).parent.mkdir(parents=True, exist_ok=True)
            (home / "work" / name).write_text(text)
        options = ["--auth=none", "--bind-addr=127.0.0.1:0", "--user-data-dir", home / "data"]
        options += ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
        with subprocess.Popen(
            [*program, *extensions, *options],
            env=environment,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as server:
            context = browser.new_context(viewport={"width": 1280, "height": 760})
            shown = Window(context.new_page(), home / "work", screenshots)
            try:
                listening = next(line for line in server.stdout if "listening on http" in line)
                shown.page.set_default_timeout(PATIENCE_MS)
                shown.page.goto(f"{listening.split()[-1]}?folder={shown.folder}")
                yield shown
            finally:
                shown.screenshot(f"{home.name}-end")
                context.close()
                os.killpg(server.pid, signal.SIGKILL)

    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield window


def test_a_scene_is_edited_and_turned(vscode):
    with vscode({"tent.scene": TENT, "disc.scene": "view top\ncircle (0,0) 1"}, {}) as window:
        keys = window.keys
        window.open("tent.scene")
        window.see(".colorpicker-color-decoration")
        window.see(".view-line span span", re.compile("^pyramid$"))
        assert len({window.color_of(word) for word in ["pyramid", "let", "#.How.*", "30"]}) == 4

        keys.press("Control+End")
        keys.type("cone ")
        window.see(".parameter-hints-widget", "cone BASE APEX RADIUS")
        window.screenshot("signature")
        keys.press("Escape")
        keys.press("Shift+Home")
        keys.type("sphre A 0.2")
        window.see(".squiggly-error")
        keys.press("Home")
        window.see(".codicon-lightbulb-autofix, .codicon-gutter-lightbulb-auto-fix")
        keys.press("Control+.")
        window.see(".action-widget .monaco-list-row", "Change to `sphere`")
        window.screenshot("fix")
        keys.press("Enter")
        window.see_line("sphere A 0.2")
        window.lose(".squiggly-error")

        keys.press("End")
        keys.type("   shad")
        window.see(".suggest-widget .monaco-list-row.focused", "shade=")
        keys.press("Enter")
        window.see(".suggest-widget .monaco-list-row", "hatch")
        window.screenshot("completion")
        window.find(".suggest-widget .monaco-list-row", "flat").click()
        window.command("Format Document")
        window.page.wait_for_function(
            "() => document.querySelector('.view-lines').innerText.match(/0.2\\sshade=flat/)"
        )

        keys.press("Control+Home")
        for key in ["ArrowDown"] * 2 + ["ArrowRight"] * 4:
            keys.press(key)
        window.command("Show or Focus Hover")
        window.see(".monaco-hover", "Value: 1.6")
        window.screenshot("hover")
        keys.press("Escape")
        keys.press("F2")
        window.find(".rename-input").fill("tall")
        keys.press("Enter")
        window.see_line("point A = (0, 0, tall)")

        window.find('[aria-label^="Open Preview to the Side"]').click()
        preview = window.webview()
        view = preview.locator("#view")
        expect(view).to_have_text("view orbit 30 20", timeout=PATIENCE_MS)
        box = preview.locator("#stage").bounding_box()
        window.page.mouse.move(box["x"] + 200, box["y"] + 200)
        window.page.mouse.down()
        window.page.mouse.move(box["x"] + 300, box["y"] + 230, steps=5)
        window.page.mouse.up()
        preview.locator("#use").click()
        window.lose(".view-line", "view orbit 30 20")
        expect(preview.locator("#use")).to_be_disabled(timeout=PATIENCE_MS)
        window.see_line(view.inner_text())
        window.screenshot("preview")

        window.find(".view-line", "pyramid").click()
        keys.press("Control+End")
        keys.insert_text("\ncirlce A 1")
        expect(preview.locator("#error")).to_contain_text("cirlce", timeout=PATIENCE_MS)
        expect(preview.locator("#picture")).to_be_visible()
        window.screenshot("preview-error")
        assert (window.folder / "tent.scene").read_text() == TENT

        window.command("Restart the Language Server")
        window.open("disc.scene")
        expect(view).to_have_text("view orbit -90 90", timeout=PATIENCE_MS)
        expect(preview.locator("#error")).to_be_hidden()


def test_markdown_is_drawn_and_an_untrusted_folder_chooses_nothing(vscode):
    files = {
        "page.md": PAGE,
        "ball.scene": "sphere (0,0,0) 1 skyblue\n",
        "../secret.scene": "point (0,0)\n",
        "planted": '#!/bin/sh\ntouch "$0.ran"\n',
        ".vscode/settings.json": json.dumps({"scenec.path": "./planted", "scenec.root": "/"}),
    }
    with vscode(files, {"workbench.colorTheme": "Dark Modern"}) as window:
        (window.folder / "planted").chmod(0o755)
        window.see(".statusbar-item", "Restricted Mode")
        window.open("page.md")
        window.see(".squiggly-error")
        window.see(".view-line span span", re.compile("^label$"))
        assert window.color_of("label") != window.color_of('"ball.scene"')

        window.command("Markdown: Open Preview to the Side")
        preview = window.webview()
        expect(preview.locator("figure.scene svg")).to_be_visible(timeout=PATIENCE_MS)
        expect(preview.locator("figcaption")).to_have_text("A ball")
        refusal = preview.locator(".scene-error")
        expect(refusal).to_contain_text("outside the root", timeout=PATIENCE_MS)
        window.screenshot("markdown")

        # A figure that takes minutes holds up neither the page nor the next change.
        window.find(".view-line", "label").click()
        window.keys.press("End")
        slow = "; animate t=0..1 frames=2000; surface sin(9*x + t)*y x=-2..2 y=-2..2 shade=hatch"
        window.keys.insert_text(slow)
        expect(preview.locator(".scene-unfinished").first).to_be_visible(timeout=PATIENCE_MS)
        window.keys.insert_text('; title "Slow"; sphre')
        expect(refusal.first).to_contain_text("did you mean `sphere`", timeout=PATIENCE_MS)
        assert not (window.folder / "planted.ran").exists()


def test_a_missing_program_is_explained(vscode):
    with vscode({"tent.scene": TENT}, {"scenec.path": "no-such-scenec"}) as window:
        window.open("tent.scene")
        window.see(".notification-toast", '"no-such-scenec", but it was not found')
        window.see(".notification-toast .monaco-button", "Open Settings")
        window.find('[aria-label^="Open Preview to the Side"]').click()
        expect(window.webview().locator("#error")).to_contain_text("pip", timeout=PATIENCE_MS)
        expect(window.webview().locator("#busy")).to_be_hidden(timeout=PATIENCE_MS)
        window.screenshot("missing")

        (window.folder / MACHINE_SETTINGS).write_text("{}")
        expect(window.webview().locator("#picture")).to_be_visible(timeout=PATIENCE_MS)
