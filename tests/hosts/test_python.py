"""The package without a site generator."""


def python(project, code, **options):
    return project.run(["python", "-c", f"import scenec\n{code}"], **options)


def test_a_figure_shows_in_a_notebook_and_saves(project):
    project.write("part.scene", "box (0,0,0) (1,1,1)")
    source = 'let n = 1\nlet on = false\ntitle "θ " + n\nif on { include "part.scene" }'
    code = f"""
figure = scenec.render({source!r}, defines={{"n": 3, "on": True}})
figure.save("figure.png")
print(figure._repr_svg_())
"""
    svg = python(project, code)
    assert "<title>θ 3</title>" in svg
    assert "<path" in svg
    assert (project.root / "figure.png").read_bytes().startswith(b"\x89PNG")


def test_a_broken_scene_raises_with_its_line(project):
    said = python(project, "scenec.render('\\nbx')", ok=False)
    assert "SceneError" in said
    assert ":2:1" in said


def test_plain_python_markdown_draws_blocks(project):
    page = "```scene\nbox (0,0,0) (1,1,1)\n```"
    code = f"import markdown; print(markdown.markdown({page!r}, extensions=['scenec.markdown']))"
    assert python(project, code).startswith('<figure class="scene"')
