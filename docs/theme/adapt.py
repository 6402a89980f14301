"""An mdBook preprocessor that fits pages written for GitHub into the book."""

import json
import re
import sys
from typing import Any

FENCE_OR_LINK = re.compile(
    r"^(?P<fence>`{3,})(?P<info>.*)\n(?P<body>(?s:.*?))^(?P=fence)$"
    r"|\[(?P<text>[^\[\]]+)\]\((?P<target>(?:\.\./|docs/)[^)]*)\)",
    re.MULTILINE,
)


def adapted(found: re.Match[str]) -> str:
    if found["fence"]:
        # GitHub always shows a block's text, and the pages rely on that.
        if found["info"] == "scene" and not found["body"].startswith(":"):
            return found[0].replace("\n", "\n:source:\n", 1)
        return found[0]
    # The reference lies beside the other chapters here, and the rest of the checkout is absent.
    target = found["target"]
    if target.startswith(("docs/", "../grammar.md")):
        return f"[{found['text']}]({target.partition('/')[2] or 'index.md'})"
    return found["text"]


def adapt(items: list[Any]) -> None:
    for item in items:
        if "Chapter" in item:
            chapter = item["Chapter"]
            chapter["content"] = FENCE_OR_LINK.sub(adapted, chapter["content"])
            adapt(chapter["sub_items"])


if __name__ == "__main__" and sys.argv[1:2] != ["supports"]:
    _, book = json.load(sys.stdin.buffer)
    adapt(book["items"])
    json.dump(book, sys.stdout)
