// Errors and warnings: underlined in the text, and listed under it for fingers and screen readers.

import { element } from "../viewer/dom.js";
import { withCode } from "./assistance.js";
import { SCENE_NAME } from "./language.js";
import { make } from "./parts.js";

/** @import { Diagnostic } from "../core/types.js" */
/** @import { Editor } from "./editor.js" */

/** @param {Diagnostic[]} diagnostics @param {Editor} editor */
export function showProblems(diagnostics, editor) {
  const problems = diagnostics.map((diagnostic) => {
    const { severity, hints, file, line, fix } = diagnostic;
    // One in an included file is shown at the line that led there.
    const place = [diagnostic, ...diagnostic.trace].find((it) => it.file === SCENE_NAME);
    const message = `${file && file !== SCENE_NAME ? `${file}:${line}: ` : ""}${diagnostic.message}`;
    const repair = fix?.file === SCENE_NAME ? fix : undefined;
    return { severity, message, hints, repair, place: place?.line ? place : undefined };
  });

  editor.underline(
    problems.flatMap(({ severity, message, hints, repair, place }) => {
      if (!place) return [];
      const from = editor.offsetOf(place.line, place.column);
      const to = editor.offsetOf(place.end_line, place.end_column);
      const lines = () => [message, ...hints].map((text) => make("div", {}, ...withCode(text)));
      const renderMessage = () => make("div", {}, ...lines());
      const actions = repair && [
        { name: `Use ${repair.replacement}`, apply: editor.mender(repair) },
      ];
      return { from, to, severity, message, renderMessage, actions };
    }),
  );

  const list = element("problems");
  // Left alone, the same list is not read out again.
  if (list.dataset.shown === JSON.stringify(problems)) return;
  list.dataset.shown = JSON.stringify(problems);
  list.replaceChildren(
    ...problems.map(({ severity, message, hints, place }) => {
      const onclick = () => place && editor.goTo(editor.offsetOf(place.line, place.column));
      const kind = severity === "error" ? "Error" : "Warning";
      const parts = [
        make("b", {}, place ? `${kind}, line ${place.line}` : kind),
        make("span", {}, ...withCode(message)),
        ...hints.map((hint) => make("small", {}, ...withCode(hint))),
      ];
      return make("li", { className: severity }, make("button", { onclick }, ...parts));
    }),
  );
  editor.keepCursorInSight();
}
