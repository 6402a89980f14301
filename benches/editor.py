"""Measures `scenec lsp` on every sample: completion, and from a keystroke to its errors.

    cargo build --release && python benches/editor.py

`SCENEC` names another binary. Each keystroke comes while the text before it is being drawn.
"""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SCENEC = os.environ.get("SCENEC", str(ROOT / "target/release/scenec"))
ROUNDS = 5
# A quick typist's pause between two keys.
PAUSE_SECONDS = 0.06
HEAVY = "animate t=0..1 frames=2000\nsurface sin(9*x + t)*cos(9*y) x=-2..2 y=-2..2\n"

Json = dict[str, Any]


class Editor:
    def __init__(self) -> None:
        pipe = subprocess.PIPE
        self.server = subprocess.Popen([SCENEC, "lsp"], stdin=pipe, stdout=pipe, cwd=ROOT)
        self.count = 0
        self.request_ms("initialize", {"capabilities": {}})

    def send(self, message: Json) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def ms_until(self, message: Json, is_reply: Callable[[Json], bool]) -> float:
        assert self.server.stdout
        start = time.perf_counter()
        self.send(message)
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            if is_reply(json.loads(self.server.stdout.read(len(b"\r\n") + length))):
                return (time.perf_counter() - start) * 1000

    def request_ms(self, method: str, params: Json) -> float:
        self.count += 1
        request = {"id": self.count, "method": method, "params": params}
        return self.ms_until(request, lambda it: it.get("id") == self.count and "result" in it)

    def open(self, uri: str, text: str) -> None:
        document = {"uri": uri, "languageId": "scene", "version": 0, "text": text}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def close(self, uri: str) -> None:
        self.send({"method": "textDocument/didClose", "params": {"textDocument": {"uri": uri}}})

    def change_ms(self, uri: str, text: str, is_broken: bool) -> float:
        time.sleep(PAUSE_SECONDS)
        self.count += 1
        document = {"uri": uri, "version": self.count}
        params = {"textDocument": document, "contentChanges": [{"text": text}]}

        def is_reply(message: Json) -> bool:
            told = message.get("params", {})
            if told.get("version") != self.count:
                return False
            assert any(it["severity"] == 1 for it in told["diagnostics"]) == is_broken, told
            return True

        return self.ms_until({"method": "textDocument/didChange", "params": params}, is_reply)


def measure(editor: Editor, sample: Path) -> dict[str, float]:
    """The median of each measure."""
    uri, text = sample.as_uri(), sample.read_text(encoding="utf-8")
    last_line = text.count("\n")

    def ask_ms(what: str, column: int) -> float:
        params = {
            "textDocument": {"uri": uri},
            "position": {"line": last_line, "character": column},
        }
        return editor.request_ms(f"textDocument/{what}", params)

    rounds = []
    editor.open(uri, text)
    for _ in range(ROUNDS):
        times = {"an error appears": editor.change_ms(uri, f"{text}let zz = 1 + qq", True)}
        times["an error clears"] = editor.change_ms(uri, f"{text}let zz = 1 + pi", False)
        times["completion"] = ask_ms("completion", len("let zz = 1 + p"))
        times["hover with a value"] = ask_ms("hover", len("let z"))
        rounds.append(times)
    editor.close(uri)
    return {name: statistics.median(it[name] for it in rounds) for name in rounds[0]}


def report(editor: Editor, title: str) -> None:
    samples = sorted((ROOT / "samples").glob("*.scene"))
    medians = {sample.stem: measure(editor, sample) for sample in samples}
    print(f"{title}, over {len(samples)} samples:")
    for name in medians[samples[0].stem]:
        slowest, stem = max((times[name], stem) for stem, times in medians.items())
        median = statistics.median(times[name] for times in medians.values())
        print(f"  {name:20} median {median:5.1f} ms, slowest {slowest:5.1f} ms ({stem})")


def main() -> None:
    editor = Editor()
    report(editor, "Alone")
    editor.open("untitled:heavy", HEAVY)
    report(editor, "Beside a scene that takes minutes to check")
    editor.request_ms("shutdown", {})
    editor.send({"method": "exit"})
    editor.server.wait()


if __name__ == "__main__":
    main()
