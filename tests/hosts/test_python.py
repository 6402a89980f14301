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


def test_a_figure_is_fixed_when_it_is_rendered(project):
    formats = ["svg", "png", "pdf", "ppm"]
    project.write("work/part.scene", 'for row in csv("data.csv") { point (row.x, row.y, row.z) }')
    source = f'canvas 80 60; axes 3; include "{project.root / "work/part.scene"}"'
    project.write("figure.scene", source)
    tables = {"first": "x,y,z\n1,2,3\n", "second": "x,y,z\n3,1,0\n"}
    for name, table in tables.items():
        project.write("work/data.csv", table)
        project.run(["scenec", "figure.scene", *(f"-o{name}.{format}" for format in formats)])
    code = f"""
import os, pathlib, pickle, shutil
figures = {{}}
for name, table in {tables!r}.items():
    pathlib.Path("work/data.csv").write_text(table)
    figures[name] = scenec.render({source!r}, root="work")
figures["first"].save("early.png")
shutil.rmtree("work")
os.mkdir("saved")
os.chdir("saved")
for name, figure in pickle.loads(pickle.dumps(figures)).items():
    for format in {formats!r}:
        figure.save(f"{{name}}.{{format}}")
"""
    python(project, code)

    def contents(name):
        return (project.root / name).read_bytes()

    assert contents("early.png") == contents("first.png")
    for format in formats:
        assert contents(f"first.{format}") != contents(f"second.{format}")
        for name in tables:
            assert contents(f"saved/{name}.{format}") == contents(f"{name}.{format}")


def test_saving_spares_scenes_and_what_the_figure_read(project):
    for name in ["part.svg", "other.scene"]:
        project.write(name, "axes 1")
        said = python(project, f"scenec.render('include \"part.svg\"').save({name!r})", ok=False)
        assert f"SceneError: error: cannot write {name}" in said
        assert project.read(name) == "axes 1"


def test_a_broken_scene_raises_with_its_line(project):
    said = python(project, "scenec.render('\\nbx')", ok=False)
    assert "SceneError" in said
    assert ":2:1" in said


def test_a_warning_is_pythons_own_and_comes_once(project):
    code = "scenec.render('\\npoint (0,0,0) at=left').save('figure.svg')"
    said = python(project, code)
    assert said.count("SceneWarning: `at=` has no effect") == 1
    assert ":2:" in said
    assert python(project, "scenec.render('axes 1')") == ""


def test_plain_python_markdown_draws_blocks(project):
    page = "```scene\nbox (0,0,0) (1,1,1)\n```"
    code = f"import markdown; print(markdown.markdown({page!r}, extensions=['scenec.markdown']))"
    assert python(project, code).startswith('<figure class="scene"')
