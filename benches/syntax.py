"""Measures reading and formatting large generated scenes: processor time and peak memory.

    cargo build --release && python benches/syntax.py

`SCENEC` names another binary. Each scene ends in a mistake, so that it is evaluated and not drawn.
"""

import os
import random
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SCENEC = os.environ.get("SCENEC", str(ROOT / "target/release/scenec"))
LINES = 200_000
ROUNDS = 5


def point() -> str:
    return "({:.3f},{:.3f},{:.3f})".format(*(random.uniform(-9, 9) for _ in range(3)))


# What comes first, each line, and what comes last.
SCENES: dict[str, tuple[str, Callable[[], str], str]] = {
    "lines": ("", lambda: f"line {point()} {point()}\n", ""),
    "styled": ("", lambda: f'sphere {point()} 0.1 crimson opacity=0.5 "a"\n', ""),
    "one block": ("group {\n", lambda: f"  polygon {point()} {point()} {point()}\n", "}\n"),
    "one list": ("line [\n", lambda: f"  {point()},\n", "]\n"),
}


def measure(arguments: list[str], exit_code: int) -> str:
    usages = []
    for _ in range(ROUNDS):
        process = subprocess.Popen([SCENEC, *arguments], stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert os.waitstatus_to_exitcode(status) == exit_code, arguments
        usages.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    seconds, kilobytes = min(usages)
    return f"{seconds * 1000:6.0f} ms {kilobytes / 1024:5.0f} MB"


def main() -> None:
    random.seed(1)
    print(f"{LINES} lines{'evaluate':>17}{'format':>20}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.scene")
        for name, (first, line, last) in SCENES.items():
            with path.open("w") as file:
                file.write(first)
                file.writelines(line() for _ in range(LINES))
                file.write(f"{last}let stop = [][0]\n")
            evaluating = measure(["check", str(path)], 1)
            print(f"{name:<11}{evaluating}  {measure(['fmt', '--check', str(path)], 0)}")


if __name__ == "__main__":
    main()
