"""Scenes that the module must answer exactly as the program does, and the program's answers."""

import hashlib
import json
import os
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
SCENEC = Path(os.environ.get("SCENEC", CHECKOUT / "target/debug/scenec")).resolve()
PACKAGES = Path(os.environ.get("SCENEC_PACKAGES", CHECKOUT / "target/packages")).resolve()
SAMPLES = CHECKOUT / "samples"
FONTS = CHECKOUT / "tests/labels/fonts"
SEEDS = CHECKOUT / "tests/fuzz/seeds"


@dataclass
class Case:
    name: str
    source: str
    files: dict[str, bytes] = field(default_factory=dict)
    format: str = "svg"


def samples():
    for path in sorted(SAMPLES.glob("*.scene")):
        source = path.read_text(encoding="utf-8")
        named = [file for file in SAMPLES.iterdir() if f'"{file.name}"' in source]
        yield Case(path.stem, source, {file.name: file.read_bytes() for file in named})


def formats():
    for case in samples():
        if case.name in ("bloch", "hidden-cube", "sinc"):
            for format in ("png", "pdf", "ppm"):
                yield Case(f"{case.name}-{format}", case.source, case.files, format)


def files_and_fonts():
    for path in sorted((SEEDS / "mesh").iterdir()):
        yield Case(path.name, f'mesh "{path.name}" tan', {path.name: path.read_bytes()})
    label = 'label (0,0,0) "office Ж" '
    for path in sorted(FONTS.glob("*.tt?")):
        yield Case(path.name, f'font "{path.name}"\n{label}', {path.name: path.read_bytes()})
    maths = r"\mathbf{a}\mathcal{B}\mathfrak{c}\mathscr{D}\mathtt{e}\mathsf{f}\mathbb{R}\mathit{g}"
    large = r"\sum\Big(\bigg(\Bigg(\boldsymbol{x}\textbf{\textit{h}}"
    for family in ("serif", "sans"):
        labels = [f"{label}{style}" for style in ("", "bold", "italic", "bold italic")]
        labels += [f'label (0,0,0) "${maths}{large}$"', 'text (0,0,0) "solid"']
        yield Case(family, "\n".join([f"font {family}", *labels]))
    table = "名前,x,y\nあ,1,2\n".encode("shift_jis")
    scene = 'for r in csv("a.csv", encoding="shift_jis") { point (r.x, r.y) r[0] }'
    yield Case("shift-jis", scene, {"a.csv": table})


def nested(opening, inner, closing, depth):
    return opening * depth + inner + closing * depth


def nesting():
    point, box = "point (0,0,0)", "box (0,0,0) (1,1,1)"
    kinds = {
        "brackets": ("let a = ", "(", "1", ")"),
        "lists": ("let a = ", "[", "1", "]"),
        "signs": ("let a = ", "-", "1", ""),
        "powers": ("let a = ", "1^", "1", ""),
        "nots": ("let a = ", "not ", "true", ""),
        "calls": ("let a = ", "abs(", "1", ")"),
        "choices": ("let a = ", "if true then ", "1", " else 2"),
        "sums": ("let a = ", "1 + 1*(", "1", ")"),
        "comprehensions": ("let a = ", "[", "1", " for i in 1..1]"),
        "operators": ("let a = ", "true or true and 1 == 1 .. 1 + 1*abs(", "1", ")"),
        "ifs": ("", "if true { ", point, "}"),
        "groups": ("", 'group "g" { ', point, "}"),
        "moves": ("", "translate (1,0,0) { ", point, "}"),
        "cuts": ("", "cut (0,0,9) { ", box, "}"),
        "unions": ("", "union { ", box, "}"),
    }
    for name, (start, *parts) in kinds.items():
        for depth in (128, 129, 20_000):
            yield Case(f"{name}-{depth}", start + nested(*parts, depth))
    value = nested("1 + 1*abs(", "1", ")", 128)
    # The deepest blocks hold the deepest expressions, with all the operators that may be waiting.
    blocks = ["for i in 1..1 { ", "if false { } else { ", "if true { ", "rotate z 1 { "]
    brackets = [
        ("abs(", ")"),
        ("f(x=", ")"),
        ("(1, ", ").y"),
        ("[", "][0]"),
        ("[", " for i in 1..1][0]"),
        ("[1 for i in ", "]"),
        ("L[", "]"),
        ("if true then ", " else 1"),
        ("if ", " then 1 else 1"),
    ]
    for index, (opening, closing) in enumerate(brackets):
        inner = f"let a = {nested(f'0 + 0*{opening}', '0', closing, 128)}"
        for kind, block in enumerate(blocks):
            source = "let f(x) = x; let L = [0]\n" + nested(block, inner, "}", 128)
            yield Case(f"both-{index}-{kind}", source)
    body = nested("translate (1,0,0) {", "if n > 1 { d n - 1 }", "}", 120)
    for depth in (128, 129):
        yield Case(f"defs-{depth}", f"def d(n) {{ {body} }}\nd {depth}")
        yield Case(
            f"functions-{depth}", f"let f(n) = if n == 1 then 1 else f(n - 1)\nlet a = f({depth})"
        )
        chain = {str(i): f'include "{i + 1}"'.encode() for i in range(1, depth)}
        yield Case(
            f"includes-{depth}", 'include "1"', {**chain, str(depth): f"let a = {value}".encode()}
        )
        lists = "let a = 1\n" + "let a = [a]\n" * depth
        yield Case(f"values-{depth}", lists + "title str(a == a) + str(a)")
        nodes = [{"children": [i + 1]} for i in range(depth)] + [{}]
        tree = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": nodes}
        yield Case(f"gltf-{depth}", 'mesh "a.gltf"', {"a.gltf": json.dumps(tree).encode()})
    for depth in (15, 30, 33, 1000):
        for name, parts in {
            "fractions": (r"\frac{1}{", "x", "}"),
            "scripts": ("x^{", "x", "}"),
        }.items():
            yield Case(f"{name}-{depth}", f'label (0,0,0) "${nested(*parts, depth)}$"')


def large_numbers():
    """Each would wrap round, or stop at another value, in a 32-bit size."""
    scenes = [
        "let a = len(1..N); title str(a)",
        "let a = (1..N)[N - 1]; title str(a)",
        "let a = [1, 2][N]",
        "let a = [i for i in 1..N]",
        "for i in 1..N { }",
        "line (1..N, 1..N)",
        "surface x x=0..1 y=0..1 samples=N",
        "surface x x=0..1 y=0..1 lines=N",
        "curve (t, t, t) t=0..1 samples=N",
        "revolve 1 z=0..1 samples=N",
        "field (x, y, z) x=0..1 y=0..1 z=0..1 arrows=N",
        "grid x=0..N y=0..N step=1",
        "spring (0,0,0) (1,0,0) turns=N",
        "axes ticks=0..N",
        "animate t=0..1 frames=N",
        "layout columns=N; panel { point (0,0,0) }; panel span=N { point (0,0,0) }",
        "canvas N N",
        'point csv("a.csv", skip=N)',
        'title str(csv("a.csv")[N])',
        "title str(random(N))",
    ]
    for number in (1626, 2**16, 2**32 + 1, 2**40):
        for index, scene in enumerate(scenes):
            # Small counts matter only where several are multiplied together.
            if number > 2**16 or "field" in scene or number == 2**16 and "surface x" in scene:
                source = scene.replace("N", str(number))
                yield Case(f"count-{index}-{number}", source, {"a.csv": b"x,y\n1,2\n"})
    for number in (85_899_346, 2**31, 2**32 - 1, 2**32 + 1):
        word = struct.pack("<I", min(number, 2**32 - 1))
        corners = "0 0 0\n1 0 0\n0 1 0\n"
        ply = f"element vertex {number}\n" + "".join(f"property float {it}\n" for it in "xyz")
        meshes = {
            "a.stl": bytes(80) + word + bytes(4),
            "a.glb": b"glTF" + struct.pack("<II", 2, 24) + word + b"JSON{}  ",
            "a.off": f"OFF\n{number} {number} 0\n{corners}".encode(),
            "b.off": f"OFF\n3 1 0\n{corners}3 0 1 {number}\n".encode(),
            "a.obj": f"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 {number}\n".encode(),
            "a.ply": f"ply\nformat binary_little_endian 1.0\n{ply}end_header\n".encode(),
        }
        sheet = (SEEDS / "mesh/sheet.gltf").read_text()
        for part, key in [
            ("accessors", "count"),
            ("accessors", "byteOffset"),
            ("bufferViews", "byteOffset"),
            ("bufferViews", "byteLength"),
            ("bufferViews", "byteStride"),
        ]:
            tree = json.loads(sheet)
            tree[part][0][key] = number
            meshes[f"{part}-{key}.gltf"] = json.dumps(tree).encode()
        for name, content in meshes.items():
            yield Case(f"{number}-{name}", f'mesh "{name}"', {name: content})


def limits():
    scenes = {
        "steps": "let f(n) = if n < 1 then 0 else f(n - 1) + f(n - 1)\nlet a = f(100)",
        "elements": "let a = [0 for i in 1..20000001]",
        "characters": 'let a = "ab"\n' + "let a = a + a\n" * 60,
        "faces": "let P = [(i,0,0) for i in 1..10000]\nfor i in 1..600 { line P }",
        "spheres": "for i in 1..100000 { sphere (0,0,0) 1 }",
        "corners": "polygon [polar(1, i*tau/20001) for i in 0..20000]",
        "labels": 'animate t=0..1 frames=2000\nfor i in 0..200 { label (0,0,0) "i" }',
    }
    yield from (Case(name, source) for name, source in scenes.items())
    yield Case("raster", "canvas 65536 65536\npoint (0,0,0)", format="png")


GROUPS = [samples, formats, files_and_fonts, nesting, large_numbers, limits]


def answer(case, folder):
    """Writes a case into a folder of its own, and gives what the program makes of it there."""
    folder.mkdir(parents=True)
    for name, content in {"case.scene": case.source.encode(), **case.files}.items():
        (folder / name).write_bytes(content)
    output = folder / f"native.{case.format}"
    command = [SCENEC, "case.scene", "-o", output.name, "--message-format", "json"]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert run.returncode in (0, 1), f"{case.name}: {run.stderr}"
    return {
        "name": case.name,
        "files": list(case.files),
        "format": case.format,
        "sha256": hashlib.sha256(output.read_bytes()).hexdigest() if run.returncode == 0 else None,
        "said": [json.loads(line)["rendered"] for line in run.stderr.split("\n") if line],
    }


def write(group, folder):
    """Writes a group's cases under `folder`, with an `index.json` of the answers."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        answers = list(pool.map(lambda case: answer(case, folder / case.name), group()))
    (folder / "index.json").write_text(json.dumps(answers))
    return answers
