"""Scene blocks for Python-Markdown, and so for MkDocs and Zensical."""

import atexit
import functools
from pathlib import Path
from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from scenec._binary import SceneError, embed

# After snippets are included (32) and line endings settled (30); before fences become code (25).
_PRIORITY = 27


class ScenePreprocessor(Preprocessor):
    """Replaces each scene block with its figure."""

    def __init__(self, md: Markdown, root: str) -> None:
        super().__init__(md)
        self.root = root

    def run(self, lines: list[str]) -> list[str]:
        text = "\n".join(lines)
        if "scene" not in text.lower():
            return lines
        page, project = self._page_and_project()
        try:
            answer = embed(page, project / self.root, ["page"], text)
        except SceneError as error:
            if self._mkdocs() is None:
                raise
            from mkdocs.exceptions import PluginError

            # MkDocs prints a traceback for every other exception.
            raise PluginError(str(error)) from None
        if answer["files"] and self._zensical() is not None:
            _uncache_at_exit(project / ".cache")
        figures = (before + self.md.htmlStash.store(html) for before, html in answer["figures"])
        return "".join([*figures, answer["rest"]]).split("\n")

    def _page_and_project(self) -> tuple[Path, Path]:
        """Python-Markdown knows neither, but each host leaves them in a processor of its own."""
        if (zensical := self._zensical()) is not None:
            project = Path(zensical.config["root_dir"])
            return project / zensical.config["docs_dir"] / zensical.page.path, project
        if (mkdocs := self._mkdocs()) is not None:
            page = Path(mkdocs.config.docs_dir, mkdocs.file.src_path)
            return page, Path(mkdocs.config.config_file_path or "").parent
        return Path("<markdown>"), Path()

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
        self.config = {"root": [".", "The folder that scenes may read, from the project's folder"]}
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(ScenePreprocessor(md, self.getConfig("root")), "scene", _PRIORITY)


def makeExtension(**options: Any) -> SceneExtension:
    """Python-Markdown's entry point."""
    return SceneExtension(**options)
