"""Chromium and Firefox behind one interface. Playwright drives only its own build of Firefox."""

import base64
import io
import shutil

from marionette_driver.marionette import Marionette
from PIL import Image
from pixels import shot


class Chromium:
    def __init__(self, launch, system):
        self.browser = launch()
        self.page = self.browser.new_page(color_scheme=system)

    def open(self, path):
        self.page.goto(path.as_uri())

    def evaluate(self, expression):
        return self.page.evaluate(expression)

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
        preferences = {
            "ui.systemUsesDarkTheme": int(system == "dark"),
            "layout.css.prefers-color-scheme.content-override": int(system == "light"),
        }
        self.driver = Marionette(
            bin=program, port=0, headless=True, prefs=preferences, gecko_log=str(folder)
        )
        self.driver.start_session()

    def open(self, path):
        self.driver.navigate(path.as_uri())

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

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
