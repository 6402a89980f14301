"""The `scene` directive for Sphinx, in reStructuredText and MyST."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from scenec._binary import SceneError, embed, module_arguments
from scenec.lexer import SceneLexer

_logger = logging.getLogger(__name__)

# How the line starts that `scenec markdown` keeps under a block.
_REFERENCE = '<span data-scenec="">'

# Sphinx's marking of a search's words stops with an exception at a match in a figure's unseen text.
_SPARE_UNSEEN_TEXT = (
    'document.addEventListener("DOMContentLoaded", () => document'
    '.querySelectorAll(".scene svg :is(title, desc)")'
    '.forEach((text) => text.classList.add("nohighlight")));'
)
# Sphinx's own scripts have priority 200.
_BEFORE_SPHINX = 100

# The builders whose pages a browser gets from a server. The others of HTML make help files.
_BROWSED = ("html", "dirhtml", "singlehtml")


class scene(nodes.General, nodes.Element, addnodes.translatable):
    """A block's picture. Builders share what was read, so its format is chosen on writing."""

    def preserve_original_messages(self) -> None:
        """A translation is kept beside the alt text, which stays as it is."""

    def extract_original_messages(self) -> Sequence[str]:
        return [self["alt"]] if "alt" in self else []

    def apply_translated_message(self, original_message: str, translated_message: str) -> None:
        self["translated_alt"] = translated_message


def _draw(
    node: scene, env: BuildEnvironment, *options: str, site: Sequence[str] = ()
) -> dict[str, Any]:
    root = Path(env.srcdir, env.config.scene_root)
    arguments = [*site, "block", f"--line={node['line']}", f"--top={env.srcdir}", *options]
    if "translated_alt" in node:
        arguments.append(f"--alt={node['translated_alt']}")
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
        if drawn["warnings"] or drawn["is_live"]:
            # Or only the first build would fail with -W, or for want of the module.
            self.env.note_reread()
        node.attributes.update(
            html=drawn["picture"],
            code=drawn["source"],
            alt=drawn["alt"],
            is_live=drawn["is_live"],
            warnings=drawn["warnings"],
        )

        figure = nodes.figure("", node, classes=["scene"])
        self.set_source_info(figure)
        if drawn["caption"]:
            caption = nodes.caption(drawn["caption"], drawn["caption"])
            # Text with no source is not translated.
            self.set_source_info(caption)
            figure += caption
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
            for warning in node["warnings"]:
                _logger.warning("%s", warning, location=node, type="scene")
            if app.builder.name == "gettext":
                continue  # It takes messages only from the nodes that were read.
            if format := _image_format(app.builder):
                _replace_with_image(app, node, docname, format)
            else:
                node.replace_self(nodes.raw("", _html(app, node, docname), format="html"))
        except SceneError as error:
            _logger.error("%s", str(error).removeprefix("error: "), location=node)
            app.statuscode = 1
            node.parent.remove(node)


def _html(app: Sphinx, node: scene, docname: str) -> str:
    """The address of the module depends on the builder, so a live figure is drawn again."""
    if node["is_live"] and app.builder.name in _BROWSED:
        top = "../" * app.builder.get_target_uri(docname).partition("#")[0].count("/")
        example = '`scene_module = "turn"` in conf.py'
        site = module_arguments(app.config.scene_module, example, Path(app.srcdir), top)
        return str(_draw(node, app.env, site=site)["picture"])
    return str(_draw(node, app.env)["picture"] if "translated_alt" in node else node["html"])


def _publish_module(app: Sphinx, error: Exception | None) -> None:
    """Sphinx copies only the files that it is told of."""
    name = Path(app.config.scene_module or "")
    is_inside = name.parts and not name.anchor and ".." not in name.parts
    source = Path(app.srcdir, name)
    if not error and app.builder.name in _BROWSED and is_inside and (source / "turn.js").is_file():
        shutil.copytree(source, Path(app.outdir, name), dirs_exist_ok=True)


def _image_format(builder: Builder) -> str | None:
    """The kind of file that a builder needs, or None if it takes inline SVG."""
    if builder.format == "html":
        # An EPUB must declare each page that holds SVG, and Sphinx has no way to.
        return "svg" if hasattr(builder, "build_epub") else None
    if "application/pdf" in builder.supported_image_types:
        return "pdf"
    # SVG needs no font for its labels, so it cannot fail a builder that shows only the alt text.
    return "png" if "image/png" in builder.supported_image_types else "svg"


def _replace_with_image(app: Sphinx, node: scene, docname: str, format: str) -> None:
    folder = Path(app.doctreedir, "scene-figures")
    drawn = _draw(node, app.env, f"--format={format}", f"--out-dir={folder}")
    path = drawn["picture"]
    app.env.images.add_file(docname, path)
    if code := node["code"]:
        figure = node.parent
        listing = nodes.literal_block(code, code, language="scene")
        figure.parent.insert(figure.parent.index(figure), listing)
    image = nodes.image(uri=path, candidates={"*": path}, alt=drawn["alt"], width=drawn["width"])
    node.replace_self(image)


def _spare_unseen_text(app: Sphinx, _: str, __: str, context: dict[str, Any], ___: Any) -> None:
    if _image_format(app.builder) is None and "<svg" in context.get("body", ""):
        app.add_js_file(None, body=_SPARE_UNSEEN_TEXT, priority=_BEFORE_SPHINX)


def _claim_myst_fences(_: Sphinx, config: Config) -> None:
    if "myst_fence_as_directive" in config:
        config["myst_fence_as_directive"] = {*config["myst_fence_as_directive"], "scene"}


def setup(app: Sphinx) -> ExtensionMetadata:
    """Sphinx's entry point."""
    app.add_config_value("scene_root", ".", "env", types=[str])
    app.add_config_value("scene_module", "", "html", types=[str, bool])
    app.add_directive("scene", SceneDirective)
    app.add_lexer("scene", SceneLexer)
    app.add_node(scene)
    app.add_transform(DropReferences)
    app.connect("config-inited", _claim_myst_fences)
    app.connect("doctree-resolved", _write_scenes)
    app.connect("html-page-context", _spare_unseen_text)
    app.connect("build-finished", _publish_module)
    return {"env_version": 3, "parallel_read_safe": True, "parallel_write_safe": True}
