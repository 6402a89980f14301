"""The `scene` directive for Sphinx, in reStructuredText and MyST."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from scenec._binary import SceneError, embed

_logger = logging.getLogger(__name__)

# How the line starts that `scenec markdown` keeps under a block.
_REFERENCE = '<span data-scenec="">'


class scene(nodes.General, nodes.Element):
    """A block's picture. Builders share what was read, so its format is chosen on writing."""


def _draw(node: scene, env: BuildEnvironment, *options: str) -> dict[str, Any]:
    root = Path(env.srcdir, env.config.scene_root)
    arguments = ["block", f"--line={node['line']}", *options]
    return embed(Path(node["page"]), root, arguments, node["text"])


class SceneDirective(SphinxDirective):
    """Declares no options, so that they reach the compiler as written, with the rest."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        source, line = self.get_source_info()
        page = (source or str(self.env.doc2path(self.env.docname))).split(":docstring of ")[0]
        node = scene(page=page, line=line or 0, text="\n".join(self.content))
        self.set_source_info(node)
        try:
            drawn = _draw(node, self.env)
        except SceneError as error:
            # Sphinx would take the page for up to date, and pass the next build.
            self.env.note_reread()
            node["error"] = str(error)
            return [node]
        for file in drawn["files"]:
            self.env.note_dependency(str(Path(file).absolute()))
        node["html"] = drawn["picture"]
        node["code"] = drawn["source"]

        figure = nodes.figure("", node, classes=["scene"])
        self.set_source_info(figure)
        if drawn["caption"]:
            figure += nodes.caption(drawn["caption"], drawn["caption"])
        if drawn["name"]:
            self.options["name"] = drawn["name"]
            self.add_name(figure)
        return [figure]


class DropReferences(SphinxTransform):
    """Drops what `scenec markdown` left in the page, or the figures would show twice."""

    default_priority = 100

    def apply(self, **_: Any) -> None:
        for raw in list(self.document.findall(nodes.raw)):
            parent, html = raw.parent, raw.astext()
            if html == _REFERENCE:
                # Inside a paragraph each tag is a node, and the author's words may lie around them.
                start = parent.index(raw)
                while start < len(parent) and parent.pop(start).astext() != "</span>":
                    pass
                if isinstance(parent, nodes.paragraph) and not parent.children:
                    parent.parent.remove(parent)
            elif _REFERENCE in html:
                raw[:] = [nodes.Text(re.sub(f"{_REFERENCE}.*?</span>", "", html))]


def _write_scenes(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for node in list(doctree.findall(scene)):
        try:
            if "error" in node:
                raise SceneError(node["error"])
            if app.builder.format == "html":
                node.replace_self(nodes.raw("", node["html"], format="html"))
            else:
                _replace_with_image(app, node, docname)
        except SceneError as error:
            _logger.error("%s", str(error).removeprefix("error: "), location=node)
            app.statuscode = 1
            node.parent.remove(node)


def _replace_with_image(app: Sphinx, node: scene, docname: str) -> None:
    format = "pdf" if "application/pdf" in app.builder.supported_image_types else "png"
    folder = Path(app.doctreedir, "scene-figures")
    drawn = _draw(node, app.env, f"--format={format}", f"--out-dir={folder}")
    path = drawn["picture"]
    app.env.images.add_file(docname, path)
    if code := node["code"]:
        figure = node.parent
        listing = nodes.literal_block(code, code, language="none")
        figure.parent.insert(figure.parent.index(figure), listing)
    image = nodes.image(uri=path, candidates={"*": path}, alt=drawn["alt"], width=drawn["width"])
    node.replace_self(image)


def _claim_myst_fences(_: Sphinx, config: Config) -> None:
    if "myst_fence_as_directive" in config:
        config["myst_fence_as_directive"] = {*config["myst_fence_as_directive"], "scene"}


def setup(app: Sphinx) -> ExtensionMetadata:
    """Sphinx's entry point."""
    app.add_config_value("scene_root", ".", "env", types=[str])
    app.add_directive("scene", SceneDirective)
    app.add_node(scene)
    app.add_transform(DropReferences)
    app.connect("config-inited", _claim_myst_fences)
    app.connect("doctree-resolved", _write_scenes)
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
