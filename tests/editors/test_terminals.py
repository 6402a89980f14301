"""Neovim and Helix, set up with the manual's own lines, typed at in a terminal."""

import re
import subprocess
import time

import pytest

PATIENCE_SECONDS = 90


class Terminal:
    def __init__(self, folder, environment):
        self.folder, self.environment = folder, environment

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-S", "tmux.socket", *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=self.environment, text=True)

    def start(self, *command):
        settings = f"XDG_CONFIG_HOME={self.folder / 'config'}"
        self.tmux("new-session", "-d", "-x", "100", "-y", "28", "-e", settings, *command)

    def type(self, *keys):
        """Each is text, or a key's name such as `Enter`."""
        self.tmux("send-keys", *keys)

    def screen(self, *options):
        return self.tmux("capture-pane", "-p", *options)

    def wait(self, is_done):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_done():
            assert time.monotonic() < deadline, self.screen()
            time.sleep(0.05)

    def see(self, pattern):
        self.wait(lambda: re.search(pattern, self.screen(), re.MULTILINE))

    def lose(self, pattern):
        self.wait(lambda: not re.search(pattern, self.screen(), re.MULTILINE))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def saved(self, name, text):
        self.wait(lambda: (self.folder / name).read_bytes() == text.encode())


@pytest.fixture
def terminal(tmp_path, environment, screenshots, request):
    terminal = Terminal(tmp_path, environment)
    (tmp_path / ".git").mkdir()
    yield terminal
    (screenshots / f"{request.node.name}.ansi").write_text(terminal.screen("-e"))
    terminal.tmux("kill-server")


@pytest.fixture
def neovim(terminal, manual_lines):
    terminal.write("config/nvim/init.lua", manual_lines("lua"))
    return terminal


def test_neovim_fixes_completes_and_explains(neovim):
    neovim.write("a.scene", '\ufefflet r = 2/4\r\nlabel (0,0) "𝛼é" crimsn\r\n')
    neovim.start("nvim", "a.scene")
    neovim.see("^E label")
    neovim.type("]d", "gra")
    neovim.see("1: Change to `crimson`")
    neovim.type("1", "Enter")
    neovim.see('^label .* "𝛼é" crimson')

    neovim.type("osphere (0,0,0) r hidden=", "C-x", "C-o")
    neovim.see(r"faint\s+EnumMember")
    neovim.type("C-n", "C-y", " ", "C-s")
    neovim.see("sphere CENTER RADIUS")
    neovim.type("BSpace", "C-\\", "C-n", ":write", "Enter")
    wanted = 'let r = 2/4\nlabel (0,0) "𝛼é" crimson\nsphere (0,0,0) r hidden=dashed\n'
    neovim.saved("a.scene", "\ufeff" + wanted.replace("\n", "\r\n"))

    neovim.type("Fr", "K")
    neovim.see(r"Value: `?0\.5")
    neovim.wait(lambda: re.search(r"\x1b\[[\d;]+msphere\x1b\[", neovim.screen("-e")))


def test_neovim_renames_across_files_and_formats(neovim):
    neovim.write("parts.scene", "def peg(P, h=1) { sphere P h }\n")
    neovim.write("sub/a.scene", 'peg   (0,0)\ninclude "../parts.scene"\npeg (1,1) h=2\n')
    neovim.start("nvim", "sub/a.scene")
    neovim.see("^E peg")
    neovim.type("ddGp", "kfh", "grn")
    neovim.see("New Name: h")
    neovim.type("eight", "Enter")
    neovim.see("height=2")
    neovim.type(":wall", "Enter")
    neovim.saved("parts.scene", "def peg(P, height=1) { sphere P height }\n")
    neovim.type(":lua vim.lsp.buf.format({timeout_ms = 60000})", "Enter", ":write", "Enter")
    neovim.saved("sub/a.scene", 'include "../parts.scene"\npeg (1,1) height=2\npeg (0,0)\n')
    neovim.type("G0", "C-]")
    neovim.see("def peg")


def test_neovim_checks_a_block_in_markdown(neovim):
    neovim.write("a.md", "sphre\n\n> ```scene\n> sphre (0,0) 1\n> ```\n")
    neovim.start("nvim", "a.md")
    neovim.see("^  sphre\n.*\n.*\nE > sphre")
    neovim.type("]d", "C-w", "d")
    neovim.see("did you mean `sphere`")


def test_helix_fixes_and_completes(terminal, manual_lines):
    terminal.write("config/helix/languages.toml", manual_lines("toml"))
    terminal.write("a.scene", "sphre (0,0,0) 1\n")
    terminal.start("hx", "a.scene")
    terminal.see("unknown statement `sphre`")
    terminal.type("Space", "a")
    terminal.see("Change to `sphere`")
    terminal.type("Enter")
    terminal.lose("sphre")
    terminal.type("A hidden=")
    terminal.see(r"faint\s+enum_member")
