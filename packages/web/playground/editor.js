// The scene's text, in CodeMirror.

import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  currentCompletions,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory, undo } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { assistance } from "./assistance.js";
import { ask } from "./language.js";

/** @import { Diagnostic } from "@codemirror/lint" */
/** @import { AnnotationType } from "@codemirror/state" */
/** @import { Place } from "../core/types.js" */
/** @import { Files } from "./link.js" */

/** @type {AnnotationType<boolean>} */
const byTurning = Annotation.define();

const TYPING = {
  commentTokens: { line: "#" },
  closeBrackets: { brackets: ["(", "[", "{", '"'] },
  indentOnInput: /^\s*\}$/,
};

/** A line is indented as the one above, and once more inside a brace. */
const indentation = indentService.of((context, at) => {
  const { doc } = context.state;
  const line = doc.lineAt(at);
  const isNew = context.simulatedBreak === at;
  if (!isNew && line.number === 1) return 0;
  const above = isNew ? doc.sliceString(line.from, at) : doc.line(line.number - 1).text;
  const steps = Number(/\{\s*$/.test(above)) - Number(/^\s*\}/.test(context.lineAt(at, 1).text));
  return Math.max(context.countColumn(above, above.search(/\S|$/)) + steps * context.unit, 0);
});

export class Editor {
  #view;
  #extensions;
  /** When the present turn first changed the text. */
  #turnTime = 0;

  /**
   * @param {HTMLElement} parent
   * @param {{ files: () => Files, changed: (isTurn: boolean) => void }} host
   */
  constructor(parent, { files, changed }) {
    this.#extensions = [
      lineNumbers(),
      highlightSpecialChars(),
      highlightActiveLine(),
      history({ joinToEvent: (edit, isAdjacent) => edit.annotation(byTurning) ?? isAdjacent }),
      bracketMatching(),
      closeBrackets(),
      indentOnInput(),
      indentation,
      placeholder("Try: sphere (0,0,0) 1 tomato"),
      assistance(files),
      keymap.of([
        // With nothing to accept, Tab leaves the editor as it does any field.
        { key: "Tab", run: acceptCompletion },
        { key: "Shift-Alt-f", run: () => Boolean(this.#format()) },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      EditorState.languageData.of(() => [TYPING]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The scene's text" }),
      // Dropped files are the page's to deal with, and are not to be pasted in as text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged) changed(transactions.every((edit) => edit.annotation(byTurning)));
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  get isCompleting() {
    return currentCompletions(this.#view.state).length > 0;
  }

  /** Starts on another scene, with nothing to undo. @param {string} text */
  open(text) {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
  }

  /** Begins a step that one undo takes back, however many times {@link turnTo} is then called. */
  beginTurn() {
    this.#turnTime = 0;
  }

  /** @param {string} text The whole scene, with its new view. */
  turnTo(text) {
    if (text === this.text) return;
    // The history joins changes that are close in time, so all of a turn's are given the same.
    const isFirst = this.#turnTime === 0;
    this.#turnTime ||= Date.now();
    const annotations = [byTurning.of(true), Transaction.time.of(this.#turnTime)];
    this.#replace(text, isFirst ? [...annotations, isolateHistory.of("before")] : annotations);
  }

  /** @param {string[]} lines */
  append(lines) {
    const { text } = this;
    const start = text === "" || text.endsWith("\n") ? text : `${text}\n`;
    this.#replace(`${start}${lines.join("\n")}\n`, [isolateHistory.of("full")]);
  }

  undo() {
    undo(this.#view);
  }

  /** @param {number} line @param {number} column Both from 1, and the column in code points. */
  offsetOf(line, column) {
    const { doc } = this.#view.state;
    if (line > doc.lines) return doc.length;
    const { from, text } = doc.line(line);
    return from + [...text].slice(0, column - 1).join("").length;
  }

  /**
   * @param {Place & { replacement: string }} fix
   * @returns {() => void} Makes the change, unless the text has changed since it was proposed.
   */
  mender({ line, column, end_line, end_column, replacement }) {
    const { doc } = this.#view.state;
    const [from, to] = [this.offsetOf(line, column), this.offsetOf(end_line, end_column)];
    return () => {
      if (doc !== this.#view.state.doc) return;
      this.#view.dispatch({ changes: { from, to, insert: replacement } });
    };
  }

  /** @param {Diagnostic[]} diagnostics */
  underline(diagnostics) {
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** For when the editor has shrunk while its user types. */
  keepCursorInSight() {
    if (this.#view.hasFocus) this.#view.dispatch({ scrollIntoView: true });
  }

  /** @param {number} offset */
  goTo(offset) {
    this.#view.dispatch({ selection: { anchor: offset }, scrollIntoView: true });
    this.#view.focus();
  }

  async #format() {
    const source = this.text;
    const reply = await ask("format", { source });
    if (reply?.ok && source === this.text) this.#replace(reply.text, [isolateHistory.of("full")]);
  }

  /**
   * Changes only the stretch that differs, so that the cursor and the colours keep their places.
   * @param {string} text
   * @param {Annotation<unknown>[]} annotations
   */
  #replace(text, annotations) {
    const old = this.text;
    const shorter = Math.min(old.length, text.length);
    let [start, end] = [0, 0];
    while (start < shorter && old[start] === text[start]) start++;
    while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
    const insert = text.slice(start, text.length - end);
    this.#view.dispatch({ changes: { from: start, to: old.length - end, insert }, annotations });
  }
}
