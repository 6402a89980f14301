"""An mdBook preprocessor that fits pages written for GitHub into the book.

If `packages/build` has made them, it also brings in the playground and the module that turns
figures, and links each example to the playground.
"""

import base64
import json
import os
import re
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

DOCS = Path(__file__).resolve().parents[1]
PACKAGES = Path(os.environ.get("CARGO_TARGET_DIR", DOCS.parent / "target")) / "packages"
PLAYGROUND_HEADING = "# The playground\n"

FENCE_OR_LINK = re.compile(
    r"^(?P<fence>`{3,})(?P<info>.*)\n(?P<body>(?s:.*?))^(?P=fence)$"
    r'(?P<copy>\n\n<span data-scenec="">.*)?'
    r"|\[(?P<text>[^\[\]]+)\]\((?P<target>(?:\.\./|docs/)[^)]*)\)",
    re.MULTILINE,
)
THUMBNAIL = re.compile(r'<img src="(?P<name>[^"]*)-light\.svg" (?P<rest>height=[^>]*>)(?=</a>)')
# The book's style sheet shows the one that suits its theme, and the other is never fetched.
THUMBNAIL_PAIR = (
    r'<img class="pale" loading="lazy" src="\g<name>-light.svg" \g<rest>'
    r'<img class="dark" loading="lazy" src="\g<name>-dark.svg" \g<rest>'
)


def bring_in(name: str) -> None:
    """mdBook copies what a link in its folder leads to, and fails at one that leads nowhere."""
    link, built = DOCS / name, PACKAGES / name
    if link.is_symlink() and not (link.exists() and link.readlink() == built):
        link.unlink()
    if not built.is_dir():
        print(
            f"The manual will lack {name}/, which `packages/build {name}` makes.", file=sys.stderr
        )
    elif not link.exists():
        link.symlink_to(built)


def playground_link(block: str) -> str:
    named = re.search(r"^:file: (.*)", block, re.MULTILINE)
    path = DOCS / (named[1] if named else "figure.scene")
    scene = path.read_text(encoding="utf-8") if named else re.sub(r"\A(:.*\n)*", "", block)
    parts = {"scene": scene.encode()}
    for name in re.findall(r'"([\w.-]+)"', scene):
        if (file := path.parent / name).is_file():
            parts[f"file.{name}"] = file.read_bytes()
    packed = {
        key: base64.urlsafe_b64encode(zlib.compress(it)).rstrip(b"=") for key, it in parts.items()
    }
    address = f"playground/index.html#{urlencode(packed)}".replace("&", "&amp;")
    return f'<p class="try"><a href="{address}">Open in the playground</a></p>'


def example(fence: str, block: str, copy: str) -> str:
    link = f"\n\n{playground_link(block)}" if (DOCS / "playground").exists() else ""
    # GitHub always shows a block's text, and the pages rely on that.
    if not block.startswith(":"):
        block = f":source:\n{block}"
    if not (DOCS / "turn").exists():
        block = re.sub(r"^:(turn|slider):.*\n", "", block, flags=re.MULTILINE)
    return f"{fence}scene\n{block}{fence}{copy}{link}"


def listing(scene: str) -> str:
    """A scene that is only shown, in colour."""
    command = ["scenec", "embed", "--page=.", "--root=.", "listing"]
    return str(json.loads(subprocess.check_output(command, input=scene.encode()))["html"])


def download(file: Path, text: str) -> str:
    """A link that holds its file, since the book has no copy of what is outside its folder."""
    address = f"data:application/octet-stream;base64,{base64.b64encode(file.read_bytes()).decode()}"
    return f'<a download="{file.name}" href="{address}">{text}</a>'


def adapted(found: re.Match[str]) -> str:
    if found["info"] == "scene":
        return example(found["fence"], found["body"], found["copy"] or "")
    if found["info"] == "text scene":
        return listing(found["body"])
    if found["fence"]:
        return found[0]
    # The reference lies beside the other chapters here, and the rest of the checkout is absent.
    target = found["target"]
    if target.startswith(("docs/", "../grammar.md")):
        return f"[{found['text']}]({target.partition('/')[2] or 'index.md'})"
    if target.startswith("../samples/") and (DOCS / target).is_file():
        return download(DOCS / target, found["text"])
    return found["text"]


def adapt(items: list[Any]) -> None:
    for item in items:
        if "Chapter" in item:
            chapter = item["Chapter"]
            text = THUMBNAIL.sub(THUMBNAIL_PAIR, chapter["content"])
            if (DOCS / "playground").exists() and text.startswith(PLAYGROUND_HEADING):
                link = "\n**[Open the playground](playground/index.html)**\n"
                text = text.replace(PLAYGROUND_HEADING, PLAYGROUND_HEADING + link, 1)
            chapter["content"] = FENCE_OR_LINK.sub(adapted, text)
            adapt(chapter["sub_items"])


if __name__ == "__main__" and sys.argv[1:2] != ["supports"]:
    _, book = json.load(sys.stdin.buffer)
    bring_in("playground")
    bring_in("turn")
    adapt(book["items"])
    json.dump(book, sys.stdout)
