"""Reads a JSON list of scenes, and prints each as pairs of a text and the class Pygments gives."""

import json
import sys
from pathlib import Path

from pygments.token import Comment, Error, Keyword, Name, Number, Operator, String

sys.path.insert(0, str(Path(__file__).parents[3] / "packages/python"))
from scenec.lexer import SceneLexer

CLASSES = {
    Comment: "comment",
    Keyword: "keyword",
    Name.Tag: "statement",
    Name.Attribute: "option",
    Name.Builtin: "function",
    Name.Function: "function",
    Name.Constant: "constant",
    Number: "number",
    String: "string",
    Operator: "operator",
    Error: "error",
}


def pieces(scene):
    return [
        [text, next((name for kind, name in CLASSES.items() if token in kind), "")]
        for token, text in SceneLexer().get_tokens(scene)
    ]


json.dump([pieces(scene) for scene in json.load(sys.stdin.buffer)], sys.stdout)
