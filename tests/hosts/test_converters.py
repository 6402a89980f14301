"""Programs that take a figure's file as it is."""

import pytest
from PIL import Image

# A dot in one of four places, and a label that the first frame lacks.
STEPPING = """
canvas 200 50 scale=50 origin=(25,25)
view front
animate t=0..4 frames=4 fps=4
point (0,t,0) size=20
if t > 0 { label (0,3,0) "late" }
"""


@pytest.mark.parametrize("theme", ["light", "auto"])
@pytest.mark.parametrize("converter", ["inkscape", "rsvg-convert"])
def test_a_converter_draws_only_the_first_frame_in_the_light_theme(project, converter, theme):
    project.write("steps.scene", STEPPING)
    project.run(f"scenec steps.scene --theme {theme} -o steps.svg")
    project.run(f"{converter} steps.svg -o steps.png")
    picture = Image.open(project.root / "steps.png").convert("L")
    assert picture.getpixel((25, 25)) == 0
    assert picture.crop((50, 0, 200, 50)).getextrema() == (255, 255)


def test_pdflatex_includes_figures_without_a_warning(project):
    project.write("glass.scene", "sphere (0,0,0) 1 teal opacity=0.5; box (0,0,0) (1,1,1)")
    project.run("scenec glass.scene -o glass.pdf")
    figure = r"\includegraphics[width=3cm]{glass.pdf}"
    preamble = r"\documentclass{article}\usepackage{graphicx}"
    project.write("paper.tex", rf"{preamble}\begin{{document}}{figure}{figure}\end{{document}}")
    log = project.run("pdflatex -halt-on-error paper.tex")
    assert "glass.pdf" in log
    assert "warning" not in log.lower()
