"""A scratch folder to run hosts in, and a figure that shows which theme it is in."""

import io
import os
import shutil
import subprocess
import time
from pathlib import Path

from checkout import ENVIRONMENT
from PIL import Image


class Project:
    def __init__(self, root):
        self.root = root
        self.edits = 0

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def edit(self, name, text):
        """Writes a file so that it is surely newer than the last build."""
        self.write(name, text)
        self.edits += 1
        os.utime(self.root / name, (time.time() + 2 * self.edits,) * 2)

    def read(self, name):
        return (self.root / name).read_text()

    def run(self, command, *, ok=True, **environment):
        """What the command printed, once it has succeeded or failed as expected."""
        done = subprocess.run(
            command.split() if isinstance(command, str) else command,
            cwd=self.root,
            env={**ENVIRONMENT, **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == ok, done.stdout
        return done.stdout

    def check_epub(self, name):
        # Debian's command is the jar itself. So short a run is quicker without Java's optimiser.
        program = Path(shutil.which("epubcheck")).resolve()
        java = ["java", "-XX:TieredStopAtLevel=1", "-jar"] if program.suffix == ".jar" else []
        assert "0 errors / 0 warnings" in self.run([*java, program, name])


class Swatch:
    """A figure that shows its default fill on the left and its default ink on the right."""

    block = """\
```scene
title "The color of a swatch"; canvas 200 100 scale=100 origin=(0,50); view front
polygon (0,0,-1) (0,1,-1) (0,1,1) (0,0,1) shade=none
line (0,1.4,0) (0,1.6,0) width=40
```
"""
    light = [(0xC9, 0xD6, 0xE8), (0, 0, 0)]
    dark = [(0x55, 0x65, 0x7F), (0xE8, 0xEA, 0xED)]

    @staticmethod
    def seen_in(tab, figure=None):
        shot = (figure or tab.locator("figure svg[role=img]").first).screenshot()
        picture = Image.open(io.BytesIO(shot)).convert("RGB")
        return [picture.getpixel((picture.width * n // 4, picture.height // 2)) for n in (1, 3)]
