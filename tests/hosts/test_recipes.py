"""Runs the files in docs/builds.md as they are printed."""

import os
import re
import shutil
import time

import pytest


@pytest.fixture
def recipe(checkout):
    blocks = re.findall(
        r"`([\w./]+)`:\n\n```\w+\n(.*?)```", (checkout / "docs/builds.md").read_text(), re.S
    )
    return dict(blocks)


def test_make_redraws_only_what_an_edit_reaches(project, recipe):
    project.write("Makefile", recipe["Makefile"])
    project.write("figures/cube.scene", 'include "parts/cube.scene"')
    project.write("figures/parts/cube.scene", "box (0,0,0) (1,1,1)")
    project.write("figures/ball.scene", "sphere (0,0,0) 1")
    assert project.run("make").count("scenec ") == 2
    assert "scenec " not in project.run("make")

    before = (project.root / "build/cube.pdf").read_bytes()
    project.write("figures/parts/cube.scene", "box (0,0,0) (1,1,2)")
    os.utime(project.root / "figures/parts/cube.scene", (time.time() + 2,) * 2)
    said = project.run("make")
    assert "cube" in said
    assert "ball" not in said
    assert (project.root / "build/cube.pdf").read_bytes() != before

    (project.root / "figures/parts/cube.scene").unlink()
    project.write("figures/cube.scene", "box (0,0,0) (1,1,1)")
    project.run("make")
    assert (project.root / "build/cube.pdf").read_bytes() == before


def test_make_settles_after_an_edit_that_changes_no_output(project, recipe):
    project.write("Makefile", recipe["Makefile"])
    project.write("figures/cube.scene", 'include "parts/cube.scene"')
    project.write("figures/parts/cube.scene", "box (0,0,0) (1,1,1)")
    project.run("make")
    before = (project.root / "build/cube.pdf").read_bytes()
    for edited in ["figures/cube.scene", "figures/parts/cube.scene"]:
        for file in project.root.rglob("*"):
            os.utime(file, (time.time() - 60,) * 2)
        os.utime(project.root / "build/cube.pdf", (time.time() - 30,) * 2)
        project.write(edited, project.read(edited) + "\n\n")
        assert "scenec " in project.run("make")
        project.run("make --question")
        assert (project.root / "build/cube.pdf").read_bytes() == before


def test_rustdoc_shows_a_figure_from_the_build_script(project, recipe, checkout):
    dependency = recipe["Cargo.toml"].replace("../scenec", str(checkout))
    package = '[package]\nname = "recipe"\nedition = "2024"\n[profile.dev]\ndebug = false\n'
    project.write("Cargo.toml", package + dependency)
    shutil.copy(checkout / "Cargo.lock", project.root)
    project.write("build.rs", recipe["build.rs"])
    project.write("src/lib.rs", recipe["src/lib.rs"])
    project.write("figures/frame.scene", 'include "part.scene"')
    target = checkout / os.environ.get("CARGO_TARGET_DIR", "target")
    for title in ["First", "Edited"]:
        project.write("figures/part.scene", f'title "{title} *as* typed"; axes 2')
        project.run("cargo doc --no-deps", CARGO_TARGET_DIR=str(target))
        page = (target / "doc/recipe/struct.Frame.html").read_text()
        assert f"<title>{title} *as* typed</title>" in page
    project.write("figures/part.scene", "bx")
    said = project.run("cargo doc --no-deps", ok=False, CARGO_TARGET_DIR=str(target))
    assert "--> figures/part.scene:1:1" in said
