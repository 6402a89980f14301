"""Scene blocks for Python-Markdown, and so for MkDocs and Zensical."""

import atexit
import functools
import logging
import sys
from pathlib import Path
from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from scenec._binary import SceneError, embed, module_arguments

# After snippets are included (32) and line endings settled (30); before fences become code (25).
_PRIORITY = 27

# MkDocs prints the warnings of the loggers under its own, and counts them for --strict.
_logger = logging.getLogger("mkdocs.extensions.scenec")


class ScenePreprocessor(Preprocessor):
    """Replaces each scene block with its figure."""

    def __init__(self, md: Markdown, root: str, module: str | bool) -> None:
        super().__init__(md)
        self.root = root
        self.module = module

    def run(self, lines: list[str]) -> list[str]:
        text = "\n".join(lines)
        if "scene" not in text.lower():
            return lines
        page, project = self._page_and_project()
        arguments = ["page", "--link-styles"] if self._search_indexes_css() else ["page"]
        try:
            answer = embed(page, project / self.root, [*self._site(), *arguments], text)
        except SceneError as error:
            if self._mkdocs() is None:
                raise
            from mkdocs.exceptions import PluginError

            # MkDocs prints a traceback for every other exception.
            raise PluginError(str(error)) from None
        self._warn(answer["warnings"])
        if "mkdocs_extract_anchors" in self.md.treeprocessors:
            # MkDocs checks links against these, and does not look in stashed HTML.
            anchors: Any = self.md.treeprocessors["mkdocs_extract_anchors"]
            anchors.present_anchor_ids.update(answer["names"])
        if (answer["files"] or answer["warnings"] or self.module) and self._zensical() is not None:
            _uncache_at_exit(project / ".cache")
        figures = (before + self.md.htmlStash.store(html) for before, html in answer["figures"])
        return "".join([*figures, answer["rest"]]).split("\n")

    def _warn(self, warnings: list[str]) -> None:
        for warning in warnings:
            _logger.warning("%s" if self._mkdocs() else "warning: %s", warning)
        # Zensical counts only its own warnings, and leaves its flag out of its configuration.
        zensical = self._zensical()
        if (
            warnings
            and zensical
            and (zensical.config["strict"] or {"-s", "--strict"} & {*sys.argv})
        ):
            raise SceneError("a scene has warnings, and the build is strict")

    def _page_and_project(self) -> tuple[Path, Path]:
        """Python-Markdown knows neither, but each host leaves them in a processor of its own."""
        if (zensical := self._zensical()) is not None:
            project = Path(zensical.config["root_dir"])
            return project / zensical.config["docs_dir"] / zensical.page.path, project
        if (mkdocs := self._mkdocs()) is not None:
            page = Path(mkdocs.config.docs_dir, mkdocs.file.src_path)
            return page, Path(mkdocs.config.config_file_path or "").parent
        return Path("<markdown>"), Path()

    def _site(self) -> list[str]:
        """Tells the compiler where figures that readers turn find their module."""
        if (zensical := self._zensical()) is not None:
            docs = Path(zensical.config["root_dir"], zensical.config["docs_dir"])
            # It takes the addresses in raw HTML to start from the source file, and adjusts them.
            address = Path(zensical.page.path).as_posix()
        elif (mkdocs := self._mkdocs()) is not None:
            docs, address = Path(mkdocs.config.docs_dir), mkdocs.file.url
        else:
            return module_arguments(self.module, "the extension's `module` to `/turn`")
        top = "../" * address.removeprefix("./").count("/")
        return module_arguments(self.module, "`module: turn` under `scenec.markdown`", docs, top)

    def _search_indexes_css(self) -> bool:
        """MkDocs's own search does; those of Material and Zensical do not."""
        plugins = mkdocs.config.plugins.values() if (mkdocs := self._mkdocs()) else []
        return any(type(plugin).__module__ == "mkdocs.contrib.search" for plugin in plugins)

    def _mkdocs(self) -> Any:
        processors = self.md.treeprocessors
        return next((it for it in processors if hasattr(it, "file") and hasattr(it, "files")), None)

    def _zensical(self) -> Any:
        processors = self.md.preprocessors
        return next(
            (it for it in processors if getattr(it, "name", "") == "rendering_context"), None
        )


@functools.cache
def _uncache_at_exit(cache: Path) -> None:
    """Zensical reuses a page while its Markdown is unchanged, and cannot be told of other files."""

    @atexit.register
    def drop_pages_with_figures() -> None:
        for entry in cache.glob("[0-9]*"):
            if entry.name.isdigit() and rb"<figure class=\"scene\"" in entry.read_bytes():
                entry.unlink()


class SceneExtension(Extension):
    """Draws fenced `scene` blocks."""

    def __init__(self, **options: Any) -> None:
        self.config = {
            "root": [".", "The folder that scenes may read, from the project's folder"],
            "module": ["", "scenec's `turn` folder, from the docs folder; or its address"],
        }
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        preprocessor = ScenePreprocessor(md, self.getConfig("root"), self.getConfig("module"))
        md.preprocessors.register(preprocessor, "scene", _PRIORITY)


def makeExtension(**options: Any) -> SceneExtension:
    """Python-Markdown's entry point."""
    return SceneExtension(**options)
