"""The npm package in Chromium and Firefox: as plain scripts, from another origin and bundled."""

import contextlib
import functools
import json
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import cases
import pytest
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright

LONGEST_SECONDS = 900


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()


def plain_page(origin):
    package = f"{origin}/node_modules/scenec"
    names = {"scenec": f"{package}/index.js", "scenec/worker": f"{package}/worker.js"}
    return f"""<!doctype html><script type="importmap">{json.dumps({"imports": names})}</script>
        <script type="module" src="page.js"></script>"""


@pytest.fixture(scope="module")
def site(project):

    (project / "index.html").write_text(
        '<!doctype html><script type="module" src="page.js"></script>'
    )
    vite = ["node_modules/.bin/vite", "build", "--outDir", "vite", "--base", "./"]
    subprocess.run(vite, cwd=project, check=True)
    subprocess.run(["node", "webpack.js"], cwd=project, check=True)
    (project / "webpack/index.html").write_text('<!doctype html><script src="main.js"></script>')
    with serving(project) as origin, serving(project) as other:
        (project / "plain.html").write_text(plain_page(origin))
        (project / "elsewhere.html").write_text(plain_page(other))
        yield origin


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def check(request, site, tmp_path_factory):
    """Opens a page, and gives the result of one of the checks in `page.js`."""
    if request.param == "chromium":
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            tab = browser.new_page()

            def in_chromium(page, call):
                tab.goto(f"{site}/{page}")
                return tab.evaluate(f"checks.{call}")

            yield in_chromium
            browser.close()
    else:
        program = shutil.which("firefox-esr") or shutil.which("firefox")
        log = str(tmp_path_factory.mktemp("firefox"))
        driver = Marionette(
            bin=program, port=0, headless=True, gecko_log=log, socket_timeout=LONGEST_SECONDS
        )
        driver.start_session({"timeouts": {"script": 1000 * LONGEST_SECONDS}})

        def in_firefox(page, call):
            driver.navigate(f"{site}/{page}")
            return driver.execute_script(f"return checks.{call}", sandbox=None)

        yield in_firefox
        driver.cleanup()


@pytest.mark.parametrize("page", ["plain.html", "elsewhere.html", "vite/", "webpack/"])
def test_the_package_finds_its_parts(check, page):
    assert check(page, "draw()") == [True, "svg", "svg", "png"]


@pytest.mark.parametrize(
    ("group", "thread"),
    [
        (cases.samples, "worker"),
        (cases.formats, "main"),
        (cases.nesting, "main"),
        (cases.nesting, "worker"),
    ],
)
def test_the_module_answers_as_the_program_does(check, answers, group, thread):
    count = len(answers(group))
    compared = check("plain.html", f"compare('{group.__name__}', '{thread}')")
    assert compared == {"count": count, "differences": []}
