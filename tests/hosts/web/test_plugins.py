"""The remark and markdown-it plug-ins, from the packed npm package."""

import re
import shutil
import subprocess

from checkout import ENVIRONMENT
from playwright.sync_api import expect
from published import CUBE, GENERATORS, JAVASCRIPT, Published, install_package

PATIENCE = 120_000


def test_the_plug_ins_alone(project):
    install_package(project)
    shutil.copy(JAVASCRIPT / "plugins.test.js", project.root / "plugins.test.mjs")
    assert "# fail 0" in project.run("node --test --test-reporter=tap plugins.test.mjs")


def test_vitepress_shows_an_edit_at_once_and_finds_a_caption(project, chromium):
    site = Published(project, "vitepress", "", "<!--@include: ./more.md-->")
    project.write("docs/part/more.md", "```scene\n:caption: Zebra\n:file: dot.scene\n```\n")
    project.write("docs/part/dot.scene", "point (0,0,0)")
    command = [GENERATORS / ".bin/vitepress", "dev", "--host=127.0.0.1"]
    with subprocess.Popen(
        command, cwd=project.root, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            home = next(found[0] for it in server.stdout if (found := re.search(r"http\S+", it)))
            page = chromium.new_page()
            page.goto(home + site.deep)
            title = page.locator("scenec-figure > svg > title")
            expect(title).to_have_text("Filed", timeout=PATIENCE)
            project.write("figures/cube.scene", CUBE.format("Edited"))
            expect(title).to_have_text("Edited", timeout=PATIENCE)
            page.get_by_role("button", name="Search").click()
            page.get_by_role("searchbox").fill("zebra")
            expect(page.locator("#localsearch-list")).to_contain_text("Deep", timeout=PATIENCE)
        finally:
            server.terminate()


def test_vitepress_blames_the_true_line_after_front_matter_and_in_an_included_page(project):
    site = Published(project, "vitepress", "", "<!--@include: ./more.md-->")
    project.write("docs/part/more.md", "Text\n\n```scene\npoint (0,0,0)\nbx\n```\n")
    assert "docs/part/more.md:5:1" in site.build(ok=False)
    # Of two faulty pages, VitePress reports whichever it comes to first.
    project.write("docs/part/more.md", "Text\n")
    project.write("docs/part/deep.md", "---\ntitle: Deep\n---\n\n```scene gone.scene\n```\n")
    assert "docs/part/deep.md:5:1" in site.build(ok=False)
