"""Chromium and Firefox behind one interface. Playwright drives only its own build of Firefox.

Keys have the DOM's names, joined by `+`. The mouse, fingers and keys are the browser's own, so a
page cannot tell them from a user's.
"""

import base64
import io
import shutil
import time
from pathlib import Path

from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from PIL import Image
from pixels import shot

# Long enough for a slow machine. A test that passes never waits this out.
PATIENCE_SECONDS = 90


def wait_for(read, is_right=bool):
    """Gives the first value from `read` that is right."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_right(value := read()):
        assert time.monotonic() < deadline, f"it stayed {value!r}"
        time.sleep(0.03)
    return value


def until(read, wanted):
    wait_for(read, lambda value: value == wanted)


def address_of(page):
    return page.as_uri() if isinstance(page, Path) else page


class Chromium:
    def __init__(self, launch, system, **device):
        self.browser = launch()
        self.context = self.browser.new_context(color_scheme=system, **device)
        self.errors = []
        self.context.on("weberror", lambda it: self.errors.append(it.error))
        self.page = self.context.new_page()

    def open(self, page):
        self.page.goto(address_of(page))

    def reload(self):
        self.page.reload()

    def new_tab(self):
        """Goes to a new tab, and gives the one that was left."""
        left, self.page = self.page, self.context.new_page()
        return left

    def go_to_tab(self, tab):
        left, self.page = self.page, tab
        tab.bring_to_front()
        return left

    def start_afresh(self):
        self.new_tab()
        for page in self.context.pages[:-1]:
            page.close()
        errors, self.errors = self.errors, []
        assert not errors

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def move(self, x, y):
        self.page.mouse.move(x, y)

    def button(self, is_down):
        (self.page.mouse.down if is_down else self.page.mouse.up)()

    def wheel(self, x, y, down):
        self.move(x, y)
        self.page.mouse.wheel(0, down)

    def press(self, keys):
        self.page.keyboard.press(keys)

    def type(self, text):
        self.page.keyboard.type(text)

    def pick(self, selector, paths):
        self.page.set_input_files(selector, paths)

    def download(self, start):
        """The name and bytes of the file that `start` leads to."""
        with self.page.expect_download(timeout=PATIENCE_SECONDS * 1000) as download:
            start()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def shot(self, selector):
        return shot(self.page.locator(selector))

    def pdf(self, backgrounds):
        return self.page.pdf(print_background=backgrounds)

    def close(self):
        self.browser.close()


class Firefox:
    def __init__(self, folder, system):
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        assert program, "Firefox is not on PATH"
        self.downloads = folder / "downloads"
        preferences = {
            "ui.systemUsesDarkTheme": int(system == "dark"),
            "layout.css.prefers-color-scheme.content-override": int(system == "light"),
            "browser.download.folderList": 2,
            "browser.download.dir": str(self.downloads),
            "browser.download.alwaysOpenPanel": False,
            "pdfjs.disabled": True,
        }
        self.driver = Marionette(
            bin=program, port=0, headless=True, prefs=preferences, gecko_log=str(folder)
        )
        self.driver.start_session()

    def open(self, page):
        self.driver.navigate(address_of(page))

    def reload(self):
        self.driver.refresh()

    def new_tab(self):
        return self.go_to_tab(self.driver.open(type="tab")["handle"])

    def go_to_tab(self, tab):
        left = self.driver.current_window_handle
        self.driver.switch_to_window(tab)
        return left

    def start_afresh(self):
        self.driver.actions.release()
        old = self.driver.window_handles
        new = self.driver.open(type="tab")["handle"]
        for tab in old:
            self.driver.switch_to_window(tab)
            self.driver.close()
        self.driver.switch_to_window(new)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def mouse(self):
        return self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    def move(self, x, y):
        self.mouse().pointer_move(round(x), round(y)).perform()

    def button(self, is_down):
        (self.mouse().pointer_down() if is_down else self.mouse().pointer_up()).perform()

    def wheel(self, x, y, down):
        wheel = self.driver.actions.sequence("wheel", "wheel")
        wheel.scroll(round(x), round(y), 0, down).perform()

    def press(self, keys):
        keyboard = self.driver.actions.sequence("key", "keyboard")
        codes = [key_code(name) for name in keys.split("+")]
        for code in codes:
            keyboard.key_down(code)
        for code in reversed(codes):
            keyboard.key_up(code)
        keyboard.perform()

    def type(self, text):
        keyboard = self.driver.actions.sequence("key", "keyboard")
        keyboard.send_keys(text.replace("\n", Keys.RETURN)).perform()

    def pick(self, selector, paths):
        # Marionette reaches only a field that is on show.
        self.evaluate(f"document.querySelector('{selector}').hidden = false")
        self.driver.find_element("css selector", selector).send_keys("\n".join(map(str, paths)))

    def download(self, start):
        shutil.rmtree(self.downloads, ignore_errors=True)
        self.downloads.mkdir()
        start()

        def is_whole(files):
            return len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size

        [file] = wait_for(lambda: list(self.downloads.iterdir()), is_whole)
        return file.name, file.read_bytes()

    def shot(self, selector):
        element = self.driver.find_element("css selector", selector)
        png = self.driver.screenshot(element, format="binary")
        return Image.open(io.BytesIO(png)).convert("RGB")

    def pdf(self, backgrounds):
        margin = dict.fromkeys(["top", "right", "bottom", "left"], 0)
        options = {"background": backgrounds, "margin": margin}
        return base64.b64decode(self.driver._send_message("WebDriver:Print", options, key="value"))

    def close(self):
        self.driver.cleanup()


def key_code(name):
    if len(name) == 1:
        return name
    return Keys.RETURN if name == "Enter" else getattr(Keys, name.upper().removeprefix("ARROW"))
