"""The text of a PDF, as qpdf and Poppler read it, alone and within a document."""

import shutil

import pytest
from PIL import Image, ImageChops, ImageFilter

FLAT = "view top; canvas 400 200 scale=40\n"
SAMPLER = r"""
label (0,2) "Office flotsam, Größe, γωνία" at=center
label (0,1) "bold" bold at=left; label (0,1) "italic" italic at=right crimson
label (0,0) "$\sqrt{x^2 + 1} \neq \dfrac{\alpha}{\vec v}$" at=center
label (-4,0) "upward" rotate=90 at=center; label (3.5,-1) "aslant" rotate=35 at=center
box (-1,-2,0) (0,-1,1) black; label (0,-1.5,2) "haloed" at=center opacity=0.8
label (-2.5,-1.5) "שָׁלוֹם" at=center
"""


@pytest.fixture
def paper(project, checkout):
    """A project with the tests' fonts in it."""
    for font in (checkout / "tests/labels/fonts").glob("*.tt?"):
        shutil.copy(font, project.root)
    shutil.copy(
        checkout / "src/text/libertinus/LibertinusSerif-Italic.otf", project.root / "cff.otf"
    )
    return project


def draw(project, scene, name="a"):
    project.write(f"{name}.scene", FLAT + scene)
    project.run(f"scenec {name}.scene -o {name}.pdf")
    assert "No syntax or stream encoding errors" in project.run(f"qpdf --check {name}.pdf")


def text_of(project, name="a"):
    """Without the marks that Poppler puts round right-to-left words."""
    text = project.run(f"pdftotext {name}.pdf -")
    return " ".join(text.replace("\u202b", "").replace("\u202c", "").split())


def fonts_of(project, name="a"):
    """The names of its fonts, once each is known to be embedded, a subset and mapped to Unicode."""
    rows = [row.split() for row in project.run(f"pdffonts {name}.pdf").splitlines()[2:]]
    assert all(row[-5:-2] == ["yes"] * 3 for row in rows), rows
    return sorted(row[0] for row in rows)


def untagged(names):
    return sorted(name.split("+")[1] for name in names)


def assert_looks_like_the_png(project):
    project.run("scenec a.scene --zoom 4 -o outlines.png")
    assert project.run("pdftoppm -r 384 -gray -singlefile a.pdf text") == ""
    outlines, text = (
        Image.open(project.root / n).convert("L") for n in ("outlines.png", "text.pgm")
    )
    assert outlines.getextrema() == (0, 255)
    # Nothing in either is much darker than all that the other has within half a canvas pixel.
    for one, other in [(outlines, text), (text, outlines)]:
        darkest_near = other.filter(ImageFilter.MinFilter(5))
        assert ImageChops.subtract(darkest_near, one).getextrema()[1] < 100


@pytest.mark.parametrize("family", ["serif", "sans"])
@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ('"Office flotsam, affix"', "Office flotsam, affix"),
        ('"Größe γωνία скорость" bold italic', "Größe γωνία скорость"),
        ('"x\u0323\u0301 and e\u0301"', "x\u0323\u0301 and e\u0301"),
        (r'"$\alpha + \sin x \neq 2$"', "α + sin x ≠ 2"),
        ('"שלום עולם"', "שלום עולם"),
        ('"שָׁלוֹם"', "שָׁלוֹם"),
        ('"two\\nlines"', "two lines"),
        ("-2.5", "−2.5"),
        ('"a) (b \\ c"', "a) (b \\ c"),
    ],
)
def test_a_label_reads_as_typed(project, family, label, expected):
    draw(project, f"font {family}; label (0,0), {label} at=center")
    assert text_of(project) == expected


@pytest.mark.parametrize("angle", [5, 30, 45, 90, 135, 180, 250, 270, 340])
def test_turned_text_is_read_whole(project, angle):
    draw(project, f'label (0,0) "Depth of office (m)" rotate={angle} at=center')
    assert text_of(project) == "Depth of office (m)"


@pytest.mark.parametrize("opacity", [1, 0.5])
def test_a_halo_does_not_double_the_text(project, opacity):
    label = f'label (0,0,2) "haloed" at=center opacity={opacity}'
    draw(project, f"box (-2,-1,0) (0,1,1) black; {label}")
    project.run("scenec a.scene -o a.svg")
    assert "aria-hidden" in project.read("a.svg")
    assert project.run("pdftotext -raw a.pdf -").split() == ["haloed"]
    project.run("qpdf --qdf a.pdf plain.pdf")
    assert (project.root / "plain.pdf").read_bytes().count(b"BT\n") == 1


@pytest.mark.parametrize("family", ["serif", "sans"])
def test_text_looks_like_the_outlines(project, family):
    draw(project, f"font {family}{SAMPLER}")
    assert_looks_like_the_png(project)


@pytest.mark.parametrize(
    ("font", "style", "text", "name"),
    [
        ('"regular.ttf"', "", "HIo", "Unnamed"),
        ('"regular.ttf"', "bold italic", "HIo", "Unnamed-Thickened-Slanted"),
        ('"variable.ttf" weight=800', "", "HIo", "Unnamed_800wght"),
        ('"family.ttc" index=1', "", "HIo", "Arimo-Bold"),
        ('"cff.otf"', "", "office", "LibertinusSerif-Italic"),
        ('"scripts.ttf"', "", "سلم", "Unnamed"),
        ('"scripts.ttf"', "", "कि", "Unnamed"),
    ],
)
def test_each_kind_of_font_is_embedded(paper, font, style, text, name):
    draw(paper, f'font {font}; label (0,0) "{text}" at=center fontsize=60 {style}')
    assert untagged(fonts_of(paper)) == [name]
    assert text_of(paper) == text
    assert_looks_like_the_png(paper)


@pytest.mark.parametrize(
    ("permissions", "is_embedded"),
    [(0x2, False), (0x100, False), (0x200, False), (0x4, True), (0x8, True), (0x6, True)],
)
def test_a_font_that_forbids_embedding_is_drawn_as_outlines(paper, permissions, is_embedded):
    font = bytearray((paper.root / "regular.ttf").read_bytes())
    record = font.index(b"OS/2")
    fs_type = int.from_bytes(font[record + 8 : record + 12]) + 8
    font[fs_type : fs_type + 2] = permissions.to_bytes(2)
    (paper.root / "licensed.ttf").write_bytes(font)
    draw(paper, 'font "licensed.ttf"; label (0,0) "HIab" at=center fontsize=60 rotate=90')
    assert untagged(fonts_of(paper)) == ["LibertinusSerif-Regular"] + ["Unnamed"] * is_embedded
    assert text_of(paper) == ("HIab" if is_embedded else "ab")
    assert_looks_like_the_png(paper)


def test_each_glyph_is_stored_once(project):
    draw(project, 'for i in 0..399 { label (i/50 - 4, sin(i)) "sample " + i at=center }')
    assert len(fonts_of(project)) == 1
    assert (project.root / "a.pdf").stat().st_size < 12_000


DOCUMENTS = {
    "pdflatex -halt-on-error paper.tex": (
        r"\documentclass{article}\usepackage{graphicx}\pagestyle{empty}\begin{document}"
        r"\includegraphics{a.pdf}\par\includegraphics[width=6cm]{b.pdf}\end{document}"
    ),
    "typst compile paper.typ": '#image("a.pdf")\n#image("b.pdf", width: 6cm)',
}


@pytest.mark.parametrize("command", DOCUMENTS)
def test_text_survives_in_a_document(project, command):
    draw(project, SAMPLER, "a")
    draw(project, 'label (0,0) "Quartz jugs"', "b")
    project.write(command.split()[-1], DOCUMENTS[command])
    assert "warning" not in project.run(command).lower()
    project.run("qpdf --check paper.pdf")
    # Two subsets of one font must not be taken for the same.
    assert set(fonts_of(project, "paper")) == {*fonts_of(project, "a"), *fonts_of(project, "b")}
    assert not {*fonts_of(project, "a")} & {*fonts_of(project, "b")}
    text = text_of(project, "paper")
    for words in ["Office flotsam, Größe, γωνία", "upward", "aslant", "haloed", "Quartz jugs"]:
        assert text.count(words) == 1, text
