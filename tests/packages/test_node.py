"""The npm package in Node."""

import gzip
import json
import re
import subprocess

import cases
import pytest

# A tenth over its size, so that a dependency cannot swell it unnoticed.
LARGEST_DOWNLOAD = 2_700_000


def run(project, *command):
    done = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("group", "thread", "module"),
    [
        *((group, "main", "scenec-full.wasm") for group in cases.GROUPS),
        (cases.files_and_fonts, "worker", "scenec.wasm"),
        (cases.nesting, "worker", "scenec.wasm"),
    ],
)
def test_the_module_answers_as_the_program_does(project, answers, group, thread, module):
    count = len(answers(group))
    compared = json.loads(
        run(project, "node", "compare-in-node.js", group.__name__, thread, module)
    )
    assert compared == {"count": count, "differences": []}


@pytest.mark.parametrize("group", [cases.samples, cases.formats])
def test_what_is_compared_is_figures(answers, group):
    assert answers(group)
    assert [it["name"] for it in answers(group) if not it["sha256"]] == []


def test_the_api(project):
    run(project, "node", "--test", "api.test.js")


@pytest.mark.parametrize("module", ["nodenext", "preserve"])
def test_the_types(project, module):
    options = ["--noEmit", "--strict", "--target", "es2022", "--module", module]
    run(project, "node_modules/.bin/tsc", *options, "types.ts")


def test_the_manuals_examples_run(project):
    pages = [cases.CHECKOUT / "docs/javascript.md", project / "node_modules/scenec/README.md"]
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    examples = re.findall(r"^```js\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert len(examples) > 2
    for example in examples:
        assert "undefined" not in run(project, "node", "--input-type=module", "--eval", example)


def test_the_module_for_svg_holds_no_font_or_other_writer(project):
    package = project / "node_modules/scenec"
    small, full = ((package / name).read_bytes() for name in ["scenec.wasm", "scenec-full.wasm"])
    fonts = [font.read_bytes()[:64] for font in (package / "fonts").iterdir()]
    for part in [*fonts, b"%PDF-", b"tiny-skia"]:
        assert (part in small, part in full) == (False, True), part
    assert len(gzip.compress(small, 6)) < LARGEST_DOWNLOAD


def test_the_small_module_can_fetch_every_font(project):
    package = project / "node_modules/scenec"
    listed = re.findall(r'"\.\./fonts/(.+?)"', (package / "core/fonts.js").read_text())
    assert sorted(listed) == sorted(font.name for font in (package / "fonts").iterdir())


def test_the_licences_come_with_it(project):
    licences = (project / "node_modules/scenec/LICENCES.txt").read_text(encoding="utf-8")
    for credit in [
        "The scenec authors",
        "Libertinus",
        "Arimo",
        "KaTeX",
        "manifold-rust",
        "tiny-skia",
    ]:
        assert credit in licences
    assert "SIL OPEN FONT LICENSE" in licences
