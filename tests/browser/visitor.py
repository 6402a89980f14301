"""A site on a local port, and someone who uses it in either browser."""

import json
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from screens import wait_for

# Nothing may depend on being at the top of a site.
SUB_PATH = "/some/where/"


class Site:
    """Serves a folder. Each has its own port, and so its own storage in the browser."""

    def __init__(self, folder):
        self.requests = []
        # The names of files that are not to be found, and of those that wait for an event.
        self.missing, self.delayed = set(), {}
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                path = urlsplit(self.path).path
                name = path.removeprefix(SUB_PATH)
                site.requests.append(name)
                if name in site.delayed:
                    site.delayed[name].wait()
                if name == path or name in site.missing:
                    return self.send_error(404)
                self.path = f"/{name}"
                return super().do_GET()

            def end_headers(self):
                self.send_header("Access-Control-Allow-Origin", "*")
                self.send_header("Cache-Control", "no-store")
                super().end_headers()

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(
            ("127.0.0.1", 0), lambda *given: Handler(*given, directory=folder)
        )
        self.url = f"http://127.0.0.1:{self.server.server_port}{SUB_PATH}"
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def delay(self, name):
        """Holds a file back until the returned function is called."""
        self.delayed[name] = threading.Event()
        return self.delayed[name].set

    def close(self):
        for event in self.delayed.values():
            event.set()
        self.server.shutdown()
        self.server.server_close()


def found(selector):
    """An expression for an element. ` >> ` goes into a shadow root."""
    steps = (f"querySelector({json.dumps(step)})" for step in selector.split(" >> "))
    return "document." + "?.shadowRoot?.".join(steps)


class Visitor:
    def __init__(self, screen):
        self.screen = screen

    def get(self, selector, member):
        return self.screen.evaluate(f"{found(selector)}?.{member}")

    def words(self, selector):
        return self.get(selector, "textContent") or ""

    def until_words(self, selector, wanted):
        return wait_for(lambda: self.words(selector), lambda words: wanted in words)

    def sees(self, selector):
        return bool(self.get(selector, "checkVisibility({visibilityProperty: true})"))

    def has_focus(self, selector):
        return self.get(selector, "matches(':focus')")

    def box(self, selector):
        return self.get(selector, "getBoundingClientRect().toJSON()")

    def middle(self, selector):
        wait_for(lambda: self.sees(selector))
        self.get(selector, "scrollIntoView({block: 'nearest'})")
        box = self.box(selector)
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def click(self, selector):
        self.screen.move(*self.middle(selector))
        self.screen.button(True)
        self.screen.button(False)

    def grab(self, selector, right, down, between=lambda: None):
        """Drags in five moves, and keeps hold."""
        x, y = self.middle(selector)
        self.screen.move(x, y)
        self.screen.button(True)
        for step in range(1, 6):
            self.screen.move(x + right * step / 5, y + down * step / 5)
            between()

    def drag(self, selector, right, down):
        self.grab(selector, right, down)
        self.screen.button(False)


def swipe(page, start, end):
    """One real finger in Chromium, which decides for itself whether that scrolls."""
    session = page.context.new_cdp_session(page)
    for step in range(11):
        x, y = (a + (b - a) * step / 10 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.evaluate("new Promise(requestAnimationFrame)")
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
