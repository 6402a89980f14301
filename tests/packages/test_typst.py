"""The Typst package, in real Typst."""

import hashlib
import json
import re
import subprocess

import cases
import pytest

[PACKAGE] = (cases.PACKAGES / "typst/local/scenec").iterdir()
IMPORT = f'#import "@local/scenec:{PACKAGE.name}": *\n'
FILES = "files: name => path(name)"
CUBE = "box (0,0,0) (1,1,1)"


def typst(folder, command, *arguments):
    packages = ["--package-path", cases.PACKAGES / "typst", "--root", folder]
    arguments = ["typst", command, "--ignore-system-fonts", *packages, *arguments]
    return subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.fixture
def build(tmp_path):
    """Compiles a document that stands in a subfolder of its project, with these files beside it."""

    def build(text, files=None, *options):
        for name, content in {"main.typ": IMPORT + text, **(files or {})}.items():
            (tmp_path / "paper" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "paper" / name).write_text(content, encoding="utf-8")
        return typst(tmp_path, "compile", *options, "paper/main.typ", "main.pdf")

    return build


@pytest.fixture
def images(build, tmp_path):
    """Gives the SVG, the width in points and the alt text of each image in a document."""

    def images(text, files=None):
        built = build(text, files)
        assert (built.returncode, built.stderr) == (0, "")
        each = "it => (svg: str(it.source), width: it.width.length.pt(), alt: it.alt)"
        found = typst(tmp_path, "eval", f"query(image).map({each})", "--in", "paper/main.typ")
        return json.loads(found.stdout)

    return images


def native(source, *options):
    command = [cases.SCENEC, "-", "--inline", "--theme", "light", *options]
    return subprocess.check_output(command, input=source, encoding="utf-8")


def words(folder):
    return subprocess.check_output(["pdftotext", "main.pdf", "-"], cwd=folder, encoding="utf-8")


def test_labels_have_the_size_of_the_text_round_them(images):
    scene = "axes 1"
    found = images(f"""#show: scene-blocks
        #set text(size: 9pt)
        #scene("{scene}")
        ```scene
        {scene}
        ```
        #text(14pt, scene(`{scene}`))
        #scene("{scene}", text-size: 2em)
        #scene("set fontsize=7pt; {scene}")""")
    expected = [native(f"set fontsize={size}pt; {scene}") for size in (9, 9, 14, 18, 7)]
    assert [it["svg"] for it in found] == expected


def test_a_figure_has_its_own_size_unless_that_is_too_wide(images):
    scenes = [CUBE, f"canvas 40mm; {CUBE}", f"canvas 600 100; {CUBE}"]
    shown = "".join(f'#scene("{scene}")' for scene in scenes)
    found = images(f'{shown}#block(width: 150pt)[{shown}]#scene("{CUBE}", width: 2cm)')
    own = 0.75 * float(re.search(r'width="(\d+)"', native(CUBE))[1])
    widths = [own, 113.386, 450, 150, 113.386, 150, 56.693]
    assert [it["width"] for it in found] == pytest.approx(widths, abs=0.01)
    assert found[3]["svg"] == native(f"canvas 200; {CUBE}")


def test_definitions_a_view_a_preamble_and_a_dark_page(images):
    scene = "let n=0; let a=0deg; let w=1; let c=red; let P=(0,0); "
    scene += "rotate z a { line O (n,0,0) P c width=w }"
    values = "n: -2.5, a: -30deg, w: 2pt, c: rgb(1, 2, 3), P: (1, 2, 3)"
    [found] = images(f"""#set text(fill: white)
        #scene("{scene}", defines: ({values}), view: "view top", preamble: `let O = (0,1,0)`)""")
    defines = ["n=-2.5", "a=-30deg", "w=2pt", "c=#010203", "P=(1,2,3)"]
    source = f"let O = (0,1,0); view top; {scene}"
    command = [cases.SCENEC, "-", "--inline", "--theme=dark", *(f"-D{it}" for it in defines)]
    assert found["svg"] == subprocess.check_output(command, input=source, encoding="utf-8")


def test_files_are_found_from_the_document_and_then_from_each_scene(images):
    files = {"figures/a.scene": 'include "parts/b.scene"', "figures/parts/b.scene": CUBE}
    found = images(
        f"""#show: scene-blocks.with({FILES})
        #scene(`include "figures/a.scene"`, {FILES})
        #scene(path("figures/a.scene"), {FILES})
        #scene(`include "figures/a.scene"`, files: name => read(name))
        #scene(`include "x"`, files: (x: "{CUBE}"))
        ```scene
        :file: figures/a.scene
        ```""",
        files,
    )
    assert [it["svg"] for it in found] == [native(CUBE)] * 5


def test_alt_text(images):
    found = images(f"""#scene("{CUBE}") #scene(`title "T"`) #scene(`title "T"; describe "D"`)
        #scene(`describe "D"`, alt: "A")""")
    assert [it["alt"] for it in found] == ["3D figure", "T", "D", "A"]


def test_an_accessible_pdf_can_be_made(build):
    built = build(f'#set document(title: "T")\n#scene("{CUBE}")', None, "--pdf-standard", "ua-1")
    assert (built.returncode, built.stderr) == (0, "")


def test_a_blocks_options(images, tmp_path):
    [found] = images(f"""#set text(lang: "de")
        #show: scene-blocks
        Siehe @cube.
        ```scene
        :caption: A *cube* #1
        :name: cube
        :alt: Six faces
        :width: 96px
        :source:
        {CUBE}
        ```""")
    assert (found["width"], found["alt"]) == (72, "Six faces")
    for text in ["Siehe Abbildung 1.", CUBE, "Abbildung 1: A *cube* #1"]:
        assert text in words(tmp_path).replace("\xa0", " ")


def test_labels_can_be_searched_in_a_pdf_image(build, tmp_path):
    assert build('#scene(`label (0,0,0) "apex"`, format: "pdf")').returncode == 0
    assert "apex" in words(tmp_path)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f'#scene("{CUBE}\\nsphre")', ["<scene>:2:1", "2 | sphre", "`sphere`", "main.typ:2"]),
        ("#show: scene-blocks\n```scene\n:alt: a\n\nsphre\n```", ["<scene>:3:1", "main.typ:3"]),
        ("#show: scene-blocks\n```scene\n:alt: a\n:widht: 1\n```", ["<scene>:2", "`:width:`"]),
        (f'#scene(path("bad.scene"), {FILES})', ["/paper/bad.scene:2:1"]),
        ('#scene(`mesh "a.obj"`)', ["<scene>:1:6", f"add `{FILES}`"]),
        (f'#scene("\\n\\nmesh \\"a.obj\\"", {FILES})', ["paper/a.obj", "read-for-line-3"]),
        ('#scene(`mesh "a.obj"`, files: (:))', ["<scene>:1:6", "no such file"]),
        (f'#scene(`include "../../a"`, {FILES})', ["project root"]),
        ('#scene("let a = 1", defines: (a: [b]))', ["`a` cannot be defined"]),
        ('#scene("", theme: "blue")', ["`theme` must be"]),
        ("#scene[box]", ["a scene is a string"]),
        ('#scene("legend", deny-warnings: true)', ["<scene>:1:1", "no effect"]),
    ],
)
def test_a_mistake_stops_the_document_and_says_where(build, text, said):
    built = build(text, {"bad.scene": "\nsphre"})
    assert built.returncode == 1
    assert [part for part in said if part not in built.stderr] == [], built.stderr


def test_a_warning_is_printed(build):
    built = build(f'#scene("{CUBE}\\nlegend")')
    assert built.returncode == 0
    assert "<scene>:2: `legend` has no effect" in built.stderr


def test_the_manuals_examples_compile(build):
    pages = [cases.CHECKOUT / "docs/typst.md", PACKAGE / "README.md"]
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    examples = re.findall(r"^(`{3,})typst\n(.*?)^\1$", text, re.MULTILINE | re.DOTALL)
    assert len(examples) > 2
    files = {"figures/cone.scene": "let h = 1; cone (0,0,0) (0,0,h) 1", "data.csv": "x,y\n0,1\n2,3"}
    built = build("\n".join(f"#[{example}]" for _, example in examples), files)
    assert (built.returncode, built.stderr) == (0, "")


def test_the_plugin_answers_deep_scenes_as_the_program_does(project, answers):
    """Typst's interpreter allows fewer nested calls than any JavaScript engine."""
    expected = answers(cases.nesting)
    (project / "nesting.typ").write_text(f"""{IMPORT}
        #for (name, files) in json("cases/nesting/index.json") {{
          let own(file) = read("cases/nesting/" + name + "/" + file, encoding: none)
          let given = files.map(file => (file, own(file))).to-dict()
          let request = (call: "compile", name: "case.scene")
          let reply = module.call(request, source: own("case.scene"), files: given)
          let said = reply.at("errors", default: ()) + reply.at("warnings", default: ())
          metadata((svg: str(reply.bytes), said: said.map(it => it.rendered)))
        }}""")
    found = typst(project, "eval", "query(metadata).map(it => it.value)", "--in", "nesting.typ")
    assert found.returncode == 0, found.stderr
    for reply, case in zip(json.loads(found.stdout), expected, strict=True):
        digest = hashlib.sha256(reply["svg"].encode()).hexdigest() if reply["svg"] else None
        assert (digest, reply["said"]) == (case["sha256"], case["said"]), case["name"]
