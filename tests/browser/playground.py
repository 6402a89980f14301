"""Someone at the playground."""

import base64
import json
import zlib
from urllib.parse import urlencode

from screens import until, wait_for
from visitor import Visitor

BRICK = 'title "Brick"\nview orbit 30 20\nbox (0,0,0) (1,2,3) skyblue hidden=dashed\n'

# A picture's own text can be read only as it is made, since the page may fetch no blob.
KEEP_PICTURES = """(() => {
    const create = URL.createObjectURL;
    window.blobs = {};
    URL.createObjectURL = (blob) => {
        const address = create(blob);
        blobs[address] = blob;
        return address;
    };
})()"""


def packed(content):
    content = content.encode() if isinstance(content, str) else content
    return base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def link(text, files=None):
    """The fragment as the manual describes it."""
    named = {f"file.{name}": packed(content) for name, content in (files or {}).items()}
    return "#" + urlencode({"scene": packed(text), **named})


class Playground(Visitor):
    def __init__(self, screen, site):
        super().__init__(screen)
        self.site = site

    def open(self, fragment=""):
        self.screen.open(self.site.url + fragment)
        self.ready()

    def follow(self, fragment):
        """As if pasted into the address bar of the open page."""
        self.screen.evaluate(f"void (location.hash = {json.dumps(fragment)})")

    def reload(self):
        self.screen.reload()
        self.ready()

    def ready(self):
        wait_for(lambda: self.sees("#picture") or self.sees("#error") or self.words("#problems"))
        self.settle()

    def watch_pictures(self):
        self.screen.evaluate(KEEP_PICTURES)

    def settle(self):
        wait_for(lambda: self.get("#stage", "ariaBusy") == "false")

    def text(self):
        lines = "[...document.querySelectorAll('.cm-line')]"
        text = "(it) => it.querySelector('.cm-placeholder') ? '' : it.textContent"
        return "\n".join(self.screen.evaluate(f"{lines}.map({text})"))

    def until_text(self, wanted):
        until(self.text, wanted)

    def until_title(self, wanted):
        until(lambda: self.sees("#picture") and self.get("#picture", "alt"), wanted)
        self.settle()

    def svg(self):
        return self.screen.evaluate("blobs[document.getElementById('picture').src]?.text()")

    def until_svg(self, wanted):
        until(self.svg, wanted)

    def go_to_end(self):
        self.get(".cm-content", "focus()")
        self.screen.press("Control+End")

    def add(self, text):
        self.go_to_end()
        self.screen.type(text)

    def replace(self, text):
        """Selects all and pastes."""
        self.get(".cm-content", "focus()")
        self.screen.press("Control+a")
        self.screen.evaluate(f"document.execCommand('insertText', false, {json.dumps(text)})")
        self.until_text(text)

    def drop(self, files):
        contents = {name: list(content) for name, content in files.items()}
        self.screen.evaluate(f"""(() => {{
            const dataTransfer = new DataTransfer();
            for (const [name, bytes] of Object.entries({json.dumps(contents)})) {{
                dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
            }}
            const event = {{ dataTransfer, bubbles: true, cancelable: true }};
            document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", event));
        }})()""")

    def download(self, format):
        self.click("#download")
        return self.screen.download(lambda: self.click(f"#formats [value={format}]"))

    def share(self):
        """The link that would have been copied."""
        self.screen.evaluate("""void (navigator.clipboard.write = async ([item]) => {
            window.copied = await (await item.getType("text/plain")).text();
        })""")
        self.click("#share")
        self.until_words("#notice", "copied")
        return self.screen.evaluate("window.copied")

    def saved(self):
        """The opening lines of each saved scene, as the dialog shows them."""
        self.click("#open-saved")
        cards = "[...document.querySelectorAll('#saved code')].map((it) => it.textContent)"
        texts = self.screen.evaluate(cards)
        self.screen.press("Escape")
        return texts
