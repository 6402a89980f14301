"""The remark and markdown-it plug-ins, from the packed npm package."""

import shutil

from published import JAVASCRIPT, install_package


def test_the_plug_ins_alone(project):
    install_package(project)
    shutil.copy(JAVASCRIPT / "plugins.test.js", project.root / "plugins.test.mjs")
    assert "# fail 0" in project.run("node --test --test-reporter=tap plugins.test.mjs")
