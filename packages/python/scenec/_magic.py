"""The `%%scene` cell magic of IPython and Jupyter."""

import argparse
import re
from typing import Any, NoReturn

import scenec


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise scenec.SceneError(f"error: {message}\n{self.format_usage().rstrip()}")


def _parser() -> _Parser:
    parser = _Parser("%%scene", add_help=False)
    parser.add_argument("data", nargs="*", metavar="NAME[=EXPRESSION]")
    parser.add_argument("-o", "--output", action="append", default=[], metavar="FILE")
    parser.add_argument("--zoom", type=float, default=1)
    parser.add_argument("--theme", choices=["light", "dark", "auto"], default="light")
    parser.add_argument("--root", default=".", metavar="DIR")
    return parser


def _words(line: str) -> list[str]:
    """Splits at spaces outside quotes. Quotes within a word stay, as `h=t["h"]` needs them."""
    words = re.findall(r"""(?:'[^']*'|"[^"]*"|\S)+""", line)
    return [word[1:-1] if word[0] == word[-1] in "'\"" else word for word in words]


def register(shell: Any) -> None:
    def scene(line: str, cell: str) -> scenec.Figure:
        """Draws the cell as a scene.

        %%scene [NAME[=EXPRESSION] ...] [-o FILE] [--zoom N] [--theme THEME] [--root DIR]

        Each NAME is given to the scene, with the value of that variable or expression.
        """
        options = _parser().parse_intermixed_args(_words(line))
        pairs = (word.partition("=") for word in options.data)
        data = {name: shell.ev(expression or name) for name, _, expression in pairs}
        # The magic's own line counts, so that messages number lines as the notebook does.
        figure = scenec.render("\n" + cell, data=data, theme=options.theme, root=options.root)
        for path in options.output:
            figure.save(path, zoom=options.zoom)
        return figure

    shell.register_magic_function(scene, "cell")
